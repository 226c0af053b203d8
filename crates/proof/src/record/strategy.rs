//! Records one section's strategy.

use std::cell::LazyCell;

use posgame_check::walk::{Advice, Guide, Spot, Walk};
use posgame_check::{Bits, Budget, CheckError, game};
use posgame_model::{Game, Question, Vertex};

use super::adviser::{Adviser, Citation, Interruption, RecordError};
use super::images::{ImageFinder, declare_group};
use super::tape::Tape;
use crate::Aim;
use crate::translate::{from_aim, from_position, narrowed, to_aim, to_game, to_move, to_pairs};

/// The advice that proves one answer, ready for
/// [`CertificateWriter::strategy`](crate::CertificateWriter::strategy).
#[derive(Clone, Debug)]
pub struct Strategy {
    /// Those that the advice uses, in the order of first use.
    pub(crate) symmetries: Vec<Vec<Vertex>>,
    pub(crate) tape: Tape,
    lines: u64,
}

impl Strategy {
    /// The number of lines of advice, which is the number of positions that need one.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// The memory that it takes.
    pub fn bytes_held(&self) -> usize {
        let images = self.symmetries.len() * self.symmetries.first().map_or(0, Vec::len);
        self.tape.bytes_held() + images * size_of::<Vertex>()
    }
}

/// Records the proof that `question` has this `answer` in `game`.
///
/// `symmetries` are candidates, as images of all the vertices. Those that do not fit the game
/// and its position are dropped, and the rest are multiplied, so generators are enough.
pub fn record<A: Adviser + ?Sized>(
    game: &Game,
    question: Question,
    answer: bool,
    symmetries: &[Vec<Vertex>],
    adviser: &mut A,
) -> Result<Strategy, RecordError<A::Error>> {
    game.validate().map_err(RecordError::Refuted)?;
    if !game.is_classical() || game.rules().play() == posgame_model::Play::Coin {
        return Err(RecordError::Refuted(
            "a strategy takes no order, score or random turns".into(),
        ));
    }
    let ((checkers, start), budget) = (to_game(game), Budget::unlimited());
    let mut walk = Walk::new(&checkers, &start, to_aim(Aim::Answer(question, answer)), &budget);
    Interruption::around(|interruption| {
        declare_group(symmetries, &mut walk)?;
        let mut recorder = Recorder {
            game,
            adviser,
            interruption,
            images: ImageFinder::default(),
            numbers: vec![None; walk.symmetries.len()],
            cited: Vec::new(),
            strategy: Strategy { symmetries: Vec::new(), tape: Tape::default(), lines: 0 },
        };
        walk.run(&mut recorder).map(|()| recorder.strategy)
    })
}

/// The lines between two calls of [`Adviser::go_on`].
pub(super) const LINES_BETWEEN_CALLS: u64 = 64;
/// The adviser is asked before a line whose moves take more memory than this.
const UNANNOUNCED_BYTES: usize = 1 << 20;

struct Recorder<'a, A: Adviser + ?Sized> {
    game: &'a Game,
    adviser: &'a mut A,
    interruption: &'a mut Interruption<A::Error>,
    images: ImageFinder,
    /// The number that each symmetry goes by in the certificate, once it has been used.
    numbers: Vec<Option<usize>>,
    /// The lemmas of the last line.
    cited: Vec<Citation>,
    strategy: Strategy,
}

impl<A: Adviser + ?Sized> Recorder<'_, A> {
    /// Tries what ends the line of play before what goes on with it, and the cheap first.
    fn choose(&mut self, walk: &Walk, spot: &Spot) -> Result<Advice, A::Error> {
        let Aim::Answer(question, _) = from_aim(spot.aim) else { unreachable!("it has no score") };
        let game = LazyCell::new(|| from_position(self.game, &spot.position));
        if spot.position.turns.first_moves.is_none() {
            if spot.potential_holds() {
                return Ok(Advice::Potential);
            }
            if spot.is_trapped() {
                return Ok(Advice::Fatal);
            }
            if let Some(symmetry) = self.images.find(walk, spot) {
                return Ok(Advice::Image(symmetry));
            }
            if spot.admits_pairs()
                && let Some(pairs) =
                    self.adviser.pairing(&game, question).map(|pairs| to_pairs(&pairs))
                && spot.check_pairs(&pairs).is_ok()
            {
                return Ok(Advice::Pairs(pairs));
            }
            if spot.admits_lemmas() {
                self.cited = self.adviser.lemmas(&game, question)?;
                let ends_the_line = |lemma: &Citation| !lemma.first || spot.is_provers_move();
                if let Some(index) = self.cited.iter().position(ends_the_line) {
                    self.cited = vec![self.cited.swap_remove(index)];
                }
                if !self.cited.is_empty() {
                    return Ok(Advice::Lemmas(
                        self.cited.iter().map(|lemma| lemma.slot as usize).collect(),
                    ));
                }
            }
        }
        if spot.is_provers_move() {
            self.adviser.good_move(&game, question).map(|step| Advice::Move(to_move(step)))
        } else {
            Ok(Advice::All)
        }
    }

    fn number_of(&mut self, symmetry: usize, walk: &Walk) -> usize {
        *self.numbers[symmetry].get_or_insert_with(|| {
            self.strategy.symmetries.push(narrowed(&walk.symmetries[symmetry]));
            self.strategy.symmetries.len() - 1
        })
    }
}

/// The most memory that the walk needs for the list of the opponent's moves.
fn bytes_for_all_moves(spot: &Spot) -> usize {
    let (at, free) = (&spot.position, spot.free_count());
    let tokens = at.turns.tokens.map_or(0, |_| at.owned_by(Some(at.mover)).count());
    let is_offering = spot.game.rules.picker() == Some(at.mover);
    let moves = (free + 1).saturating_mul(if is_offering { free / 2 } else { tokens.max(1) });
    moves.saturating_mul(2 * size_of::<game::Move>())
}

impl<A: Adviser + ?Sized> Guide for Recorder<'_, A> {
    fn advice(&mut self, walk: &Walk, spot: &Spot) -> Result<Advice, CheckError> {
        let advice = self.choose(walk, spot).map_err(|error| self.interruption.by(error))?;
        let may_branch = !spot.is_provers_move()
            && (advice == Advice::All
                || matches!(advice, Advice::Lemmas(_)) && self.cited[0].first);
        let ahead = if may_branch { bytes_for_all_moves(spot) } else { 0 };
        if self.strategy.lines.is_multiple_of(LINES_BETWEEN_CALLS) || ahead > UNANNOUNCED_BYTES {
            let held = spot.budget.reserved.get() as usize
                + self.strategy.bytes_held()
                + self.images.bytes_held();
            self.adviser
                .go_on(held.saturating_add(ahead))
                .map_err(|error| self.interruption.by(error))?;
        }
        if let Advice::Image(symmetry) = advice {
            let number = self.number_of(symmetry, walk);
            self.strategy.tape.push(&Advice::Image(number));
        } else {
            self.strategy.tape.push(&advice);
        }
        self.strategy.lines += 1;
        Ok(advice)
    }

    fn lemma(&mut self, slot: usize, spot: &Spot) -> Result<(Bits, bool), CheckError> {
        let lemma =
            self.cited.iter().find(|lemma| lemma.slot as usize == slot).expect("it was just cited");
        let zone = lemma.zone.iter().map(|&vertex| spot.position.vertex(vertex as usize));
        Ok((
            Bits::of(spot.position.owners.len(), zone.collect::<Result<Vec<_>, _>>()?),
            lemma.first,
        ))
    }
}
