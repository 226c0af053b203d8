//! Records one section's strategy.

use posgame_model::{Game, Question, Vertex};

use super::adviser::{Adviser, Citation, RecordError};
use super::images::{ImageFinder, group_of};
use super::tape::Tape;
use crate::Slot;
use crate::bits::Bits;
use crate::budget::Budget;
use crate::strategy::{Advice, Arena, Guide, Spot, walk};

/// The advice that proves one answer, ready for
/// [`CertificateWriter::strategy`](crate::CertificateWriter::strategy).
#[derive(Clone, Debug)]
pub struct Strategy {
    /// Those that the advice uses, in the order of first use.
    pub(crate) symmetries: Vec<Vec<Vertex>>,
    tape: Tape,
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

    pub(crate) fn advice(&self) -> impl Iterator<Item = Advice> {
        self.tape.iter()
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
    let budget = Budget::unlimited();
    let mut arena = Arena::new(game, question, answer, &budget)?;
    for symmetry in group_of(symmetries, &mut arena) {
        arena.declare_symmetry(&symmetry)?;
    }
    let mut recorder = Recorder {
        adviser,
        budget: &budget,
        images: ImageFinder::default(),
        numbers: vec![None; arena.symmetries().len()],
        cited: Vec::new(),
        strategy: Strategy { symmetries: Vec::new(), tape: Tape::default(), lines: 0 },
    };
    walk(game, &arena, &mut recorder)?;
    Ok(recorder.strategy)
}

/// The lines between two calls of [`Adviser::go_on`].
pub(super) const LINES_BETWEEN_CALLS: u64 = 64;
/// The adviser is asked before a line whose moves take more memory than this.
const UNANNOUNCED_BYTES: usize = 1 << 20;

struct Recorder<'a, A: ?Sized> {
    adviser: &'a mut A,
    budget: &'a Budget<'a>,
    images: ImageFinder,
    /// The number that each symmetry goes by in the certificate, once it has been used.
    numbers: Vec<Option<u32>>,
    /// The lemmas of the last line.
    cited: Vec<Citation>,
    strategy: Strategy,
}

impl<A: Adviser + ?Sized> Recorder<'_, A> {
    /// Tries what ends the line of play before what goes on with it, and the cheap first.
    fn choose(&mut self, spot: &mut Spot) -> Result<Advice, A::Error> {
        if spot.is_unrestricted() {
            if spot.potential_holds() {
                return Ok(Advice::Potential);
            }
            if spot.is_trapped() {
                return Ok(Advice::Fatal);
            }
            if let Some(symmetry) = self.images.find(spot) {
                return Ok(Advice::Image(symmetry));
            }
            if spot.admits_pairs()
                && let Some(pairs) = self.adviser.pairing(spot.game, spot.question)
                && spot.check_pairs(&pairs).is_ok()
            {
                return Ok(Advice::Pairs(pairs));
            }
            if spot.admits_pairs()
                && let Some(swaps) = self.adviser.mirror(spot.game, spot.question)
                && spot.check_mirror(&swaps).is_ok()
            {
                return Ok(Advice::Mirror(swaps));
            }
            if spot.admits_lemmas() {
                self.cited = self.adviser.lemmas(spot.game, spot.question)?;
                let ends_the_line = |lemma: &Citation| !lemma.first || spot.is_provers_move();
                if let Some(index) = self.cited.iter().position(ends_the_line) {
                    self.cited = vec![self.cited.swap_remove(index)];
                }
                if !self.cited.is_empty() {
                    return Ok(Advice::Lemmas(self.cited.iter().map(|lemma| lemma.slot).collect()));
                }
            }
        }
        if spot.is_provers_move() {
            self.adviser.good_move(spot.game, spot.question).map(Advice::Move)
        } else {
            Ok(Advice::All)
        }
    }

    fn number_of(&mut self, symmetry: u32, arena: &Arena) -> u32 {
        *self.numbers[symmetry as usize].get_or_insert_with(|| {
            self.strategy.symmetries.push(arena.symmetries()[symmetry as usize].clone());
            self.strategy.symmetries.len() as u32 - 1
        })
    }
}

impl<A: Adviser + ?Sized> Guide for Recorder<'_, A> {
    type Error = RecordError<A::Error>;

    fn advice(&mut self, spot: &mut Spot) -> Result<Advice, Self::Error> {
        let advice = self.choose(spot).map_err(RecordError::Adviser)?;
        let may_branch = !spot.is_provers_move()
            && (advice == Advice::All
                || matches!(advice, Advice::Lemmas(_)) && self.cited[0].first);
        let ahead = if may_branch { spot.bytes_for_all_moves() } else { 0 };
        if self.strategy.lines.is_multiple_of(LINES_BETWEEN_CALLS) || ahead > UNANNOUNCED_BYTES {
            let held =
                self.budget.reserved() + self.strategy.bytes_held() + self.images.bytes_held();
            self.adviser.go_on(held.saturating_add(ahead)).map_err(RecordError::Adviser)?;
        }
        if let Advice::Image(symmetry) = advice {
            let number = self.number_of(symmetry, spot.arena);
            self.strategy.tape.push(&Advice::Image(number));
        } else {
            self.strategy.tape.push(&advice);
        }
        self.strategy.lines += 1;
        Ok(advice)
    }

    fn lemma(&mut self, slot: Slot, spot: &Spot, zone: &mut Bits) -> Result<bool, Self::Error> {
        let lemma = self.cited.iter().find(|lemma| lemma.slot == slot).expect("it was just cited");
        for &vertex in &lemma.zone {
            zone.insert(spot.arena.vertex(vertex)?);
        }
        Ok(lemma.first)
    }
}
