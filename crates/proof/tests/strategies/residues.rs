//! Tries every way to prove an answer on residues, true or not. So if a rule is unsound, a false one gets through.

use std::collections::HashMap;

use fastrand::Rng;
use posgame_check::game::{self, Aim, Header, Move};
use posgame_check::walk::{Advice, Guide, Spot, Walk};
use posgame_check::{Bits, Budget, CheckError, Lines};
use posgame_model::{Game, Hypergraph, Player, Question, Rules, Turns};
use posgame_proof::{CertificateWriter, Verdict};

use crate::games::{random_game, spread};
use crate::minimax::Minimax;

const RULES: [Rules; 5] = [
    Rules::Misere,
    Rules::AvoiderEnforcer,
    Rules::PickerChooser,
    Rules::ChooserPicker,
    Rules::PickerPainter,
];

struct Prover<'a> {
    walk: Walk<'a>,
    /// By normal form. One on the path is not proved.
    known: HashMap<Vec<u8>, bool>,
    rng: Rng,
    /// How often `only`, `parts`, `forced` and `zone` have proved a position.
    uses: [u32; 4],
}

struct NoLines;

impl Guide for NoLines {
    fn advice(&mut self, _: &Walk, _: &Spot) -> Result<Advice, CheckError> {
        unreachable!("the walk is not run")
    }

    fn lemma(&mut self, _: usize, _: &Spot) -> Result<(Bits, bool), CheckError> {
        unreachable!("no lemma is cited")
    }
}

impl<'a> Prover<'a> {
    fn proves(&mut self, spot: &Spot<'a>) -> bool {
        let candidates = match spot.unsettled() {
            Ok(Some(candidates)) => candidates,
            settled => return settled.is_ok(),
        };
        if let Some(vertex) = spot.spare_move() {
            return self.proves(&spot.after(Move::Take(vertex)).unwrap());
        }
        let form = spot.normal_form(&self.walk.fixed, None);
        if let Some(&known) = form.as_ref().and_then(|form| self.known.get(form)) {
            return known;
        }
        self.known.extend(form.clone().map(|form| (form, false)));
        let is_proved = self.lines(spot).into_iter().any(|(kind, advice)| {
            let Ok(rest) = self.walk.rest(&advice, spot, candidates.clone(), &mut NoLines) else {
                return false;
            };
            let mut moved = rest.moves.iter().map(|&step| spot.after(step));
            let holds = rest.others.iter().all(|other| self.proves(other))
                && moved.all(|next| next.is_ok_and(|next| self.proves(&next)));
            self.uses.get_mut(kind).into_iter().for_each(|uses| *uses += u32::from(holds));
            holds
        });
        self.known.extend(form.map(|form| (form, is_proved)));
        is_proved
    }

    /// The shortcuts first, whatever the rules, each with its place in `uses`.
    fn lines(&mut self, spot: &Spot) -> Vec<(usize, Advice)> {
        let (free, mut lines) = (Vec::from_iter(spot.position.owned_by(None)), Vec::new());
        // With no normal form, `only` could go in a circle.
        for one_in in [2, 2, 3, 4, 100].into_iter().filter(|_| spot.position.offer.is_none()) {
            let some = Vec::from_iter(free.iter().copied().filter(|_| self.rng.u8(..one_in) == 0));
            lines.extend([
                (0, Advice::Only(some.clone())),
                (1, Advice::Parts(some.clone())),
                (3, Advice::Zone(some)),
            ]);
        }
        let moves = spot.game.moves(&spot.position, spot.budget).unwrap();
        for &step in &moves {
            if let Move::Offer(offer) = step {
                lines.push((2, Advice::Forced(offer)));
            }
        }
        lines.extend(
            moves.into_iter().map(Advice::Move).chain([Advice::All]).map(|line| (usize::MAX, line)),
        );
        lines
    }
}

/// Whether the answer is provable, and how often each shortcut has served.
fn provable(game: &Game, question: Question, answer: bool, seed: u64) -> (bool, [u32; 4]) {
    let writer = CertificateWriter::stating(Vec::new(), game, None, &Verdict::Win(Player::Lead));
    let (text, budget) = (writer.unwrap().close().unwrap(), Budget::unlimited());
    let mut lines = Lines::new(&text[..], &budget).unwrap();
    let Header { game, start, .. } =
        Header::read(game::read_preamble(&mut lines).unwrap().0, &mut lines).unwrap();
    let (seeker, within) =
        (game::BOTH[question.seeker as usize], question.within.map(|turns| turns as usize));
    let aim = Aim::Answer(game::Question { seeker, within }, answer);
    let spot = Spot::new(&game, start.clone(), aim, &budget).unwrap().on_residues().unwrap();
    let walk = Walk::new(&game, &start, aim, &budget);
    let mut prover =
        Prover { walk, known: HashMap::new(), rng: Rng::with_seed(seed), uses: [0; 4] };
    (prover.proves(&spot), prover.uses)
}

#[test]
fn just_the_true_answers_can_be_proved() {
    let mut uses = [0; 4];
    for seed in 0..20_000 {
        let mut rng = Rng::with_seed(seed);
        let mut game = random_game(&mut rng, RULES[seed as usize % RULES.len()]).0;
        if game.rules().picker().is_none() && rng.u8(..8) == 0 {
            game = spread(&game);
        }
        let question = Question {
            seeker: Player::BOTH[rng.usize(..2)],
            within: rng.bool().then(|| rng.u32(..=4)),
        };
        let truth = Minimax::default().answer(&game, question);
        for answer in [truth, !truth] {
            let (is_proved, used) = provable(&game, question, answer, seed);
            assert_eq!(
                is_proved,
                answer == truth,
                "seed {seed}: {answer} to {question:?} in {game:?}"
            );
            uses = std::array::from_fn(|kind| uses[kind] + used[kind]);
        }
    }
    assert!(uses.iter().all(|&count| count > 20), "{uses:?}");
}

/// With monotone turns, one line of play drops its bound where another has spent it.
#[test]
fn a_spent_bound_is_not_taken_for_none() {
    let sets = (0..1_u32 << 11)
        .filter(|set| set.count_ones() == 6)
        .map(|set| Vec::from_iter((0..11).filter(|v| set >> v & 1 == 1)));
    let mut game = Game::new(Hypergraph::numbered(11, sets).unwrap(), Rules::AvoiderEnforcer);
    game.set_turns(Turns { monotone: true, ..Turns::default() });
    // Avoider takes one vertex a turn, and completes a set with the sixth.
    for (turns, wins) in [(4, false), (5, true)] {
        let question = Question { seeker: Player::Other, within: Some(turns) };
        assert_eq!(
            [true, false].map(|answer| provable(&game, question, answer, 0).0),
            [wins, !wins]
        );
    }
}
