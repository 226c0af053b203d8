//! Has the checker verify what another search has sent, to find out which result was false.

use indexmap::IndexSet;
use posgame_kernel::journal::needed;
use posgame_model::{Game, Hypergraph, Player, Rules};
use posgame_proof::CheckErrorKind::Rejected;
use posgame_proof::{CheckError, CheckLimits, LemmaChecker, LemmaClaim, Step};
use rustc_hash::FxHashMap;

use super::Exchange;
use crate::position::Position;
use crate::proof::{Lemma, rewired, step_at};
use crate::searcher::{Finding, Note, Searcher};

/// Succeeds if each lemma follows from its steps, and is what its note takes it for.
pub(crate) fn audit<const W: usize>(
    searcher: &Searcher<W>,
    exchange: &Exchange,
    notes: &[Note<W>],
    limits: &CheckLimits,
) -> Result<(), CheckError> {
    let board = searcher.shared.board;
    let sets = board.set_ids().map(|id| Vec::from_iter(board.set(id).iter()));
    let sets = Hypergraph::numbered(board.vertex_count(), Vec::from_iter(sets));
    let game = Game::new(sets.expect("it is smaller than its game"), Rules::MakerBreaker);
    searcher.prover.journal.flush();
    let pages = searcher.prover.journal.archive().expect("steps are kept").pages();
    let symmetries = exchange.receiver.all_symmetries(board);

    for winner in Player::BOTH {
        let wins = notes.iter().flat_map(|note| note.lemmas().iter().map(move |win| (note, win)));
        let wins = Vec::from_iter(wins.filter(|(_, win)| win.winner == winner));
        let (proofs, mut slots) =
            (Vec::from_iter(wins.iter().map(|(_, win)| win.proof)), FxHashMap::default());
        let is_new = |step| {
            let unused = slots.len() as u32;
            *slots.entry(step).or_insert(unused) == unused
        };
        let order = Vec::from_iter(needed(&proofs, |step| step_at(&pages, step).1, is_new));
        // A false result may have brought false symmetries, which are no fault of the others.
        let used =
            IndexSet::<u32>::from_iter(order.iter().filter_map(
                |&step| match step_at(&pages, step).0 {
                    Step::Image { symmetry, .. } => Some(symmetry),
                    _ => None,
                },
            ));
        let permutations =
            Vec::from_iter(used.iter().map(|&symmetry| symmetries[symmetry as usize]));
        let number = |symmetry| used.get_index_of(&symmetry).map(|at| at as u32);
        LemmaChecker::lend(&game, winner, &permutations, limits, |checker| {
            for reference in order {
                let (step, premises) = step_at(&pages, reference);
                let premises = Vec::from_iter(premises.iter().map(|premise| slots[premise]));
                checker.step(
                    slots[&reference],
                    rewired(step, &premises, number).expect("it is kept"),
                )?;
            }
            wins.iter().try_for_each(|&(note, win)| {
                if !fits(note, win) {
                    return Err(Rejected.because("a lemma does not fit its position"));
                }
                let open = Position::with_supersets(board, note.key).sets;
                let core = match winner {
                    Player::MAKER => win.needs.iter().collect(),
                    Player::BREAKER => open.into_iter().map(u32::from).collect(),
                };
                let (zone, first) = (win.zone.iter().collect(), win.first.is_some());
                checker.confirm(slots[&win.proof], &LemmaClaim { core, zone, first })
            })
        })?;
    }
    Ok(())
}

fn fits<const W: usize>(Note { key, finding, .. }: &Note<W>, win: &Lemma<W>) -> bool {
    let is_in_turn = match finding {
        Finding::Solved(_) => win.first.is_none() || win.winner == key.mover,
        Finding::Open(..) => win.winner != key.mover,
    };
    let room = if win.winner == Player::MAKER { key.unblocked() } else { key.free };
    is_in_turn && win.needs.is_within(key.owned) && win.zone.is_within(room)
}
