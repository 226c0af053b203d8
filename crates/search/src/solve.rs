//! The way in: from a game to a search of the right width, and back.

use posgame_model::{Game, Player, Vertex};

use crate::at_sight::at_sight;
use crate::board::Board;
use crate::each_move::after_moves;
use crate::evaluation::Networks;
use crate::findings::{Ledger, kinds};
use crate::position::Position;
use crate::proof::{Archive, Derivation, Lemma};
use crate::report::Verdict;
use crate::residual::Residual;
use crate::shared::{Budget, Shared};
use crate::team::{self, Team};
use crate::{Limit, Method, Monitor, MovesReport, Proof, Report, Settings, Solution, TooLarge};

/// Finds out who wins.
pub fn solve(game: &Game, settings: &Settings, monitor: &Monitor) -> Result<Report, TooLarge> {
    // Half of the memory is the table's; writing the certificate out needs that half again.
    let archive = settings.keeps_steps().then(|| Archive::new(settings.memory / 8 * 3));
    let budget = Budget::new(settings, monitor, archive.as_ref());
    let analysis = analyse(game, &budget, false)?;
    let nodes = budget.nodes();
    let archive = archive.filter(|_| settings.prove);
    let outcome = analysis.map(|(residual, verdict)| solution(game, residual, verdict, archive));
    Ok(Report { outcome, nodes })
}

/// The answer, without a proof, if it needs no search.
pub fn solve_at_sight(game: &Game, budget: &Budget) -> Option<Solution> {
    let residual = Residual::of(game, || budget.exhausted().is_some())?;
    let verdict = at_sight(&residual, game.to_move() == Player::BREAKER, budget)?;
    Some(solution(game, residual, verdict, None))
}

pub(crate) fn solution(
    game: &Game,
    residual: Residual,
    verdict: Verdict,
    archive: Option<Archive>,
) -> Solution {
    let Verdict { winner, first, method, proof, symmetries, .. } = verdict;
    // With a win that does not need the move, any move will do.
    let best_move = (first.map(|vertex| residual.vertices[vertex as usize]))
        .or_else(|| residual.vertices.first().copied())
        .or_else(|| game.owned_by(None).next())
        .filter(|_| winner == game.to_move() && game.ending().is_none());
    let proof = archive.map(|archive| {
        let derivation =
            Derivation::new(residual, symmetries, archive, vec![proof], !game.is_plain());
        Proof { game: game.clone(), winner, parts: vec![derivation] }
    });
    Solution { winner, best_move, method, proof }
}

/// Finds out who wins after each legal move. No proof is kept.
pub fn solve_moves(
    game: &Game,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<MovesReport, TooLarge> {
    let moves: Vec<Vertex> = game.owned_by(None).collect();
    if game.ending().is_some() {
        return Ok(MovesReport { winners: Vec::new(), limit: None, nodes: 0 });
    }
    let settings = Settings { prove: false, ..settings.clone() };
    let budget = Budget::new(&settings, monitor, None);
    let analysis = analyse(game, &budget, true)?;
    let winner_after = |vertex| {
        let (residual, verdict) = analysis.as_ref().ok()?;
        match &verdict.after_moves {
            Some(after) => {
                residual.number(vertex).map_or(after.pass, |number| after.vertices[number as usize])
            }
            None => Some(verdict.winner),
        }
    };
    let winners: Vec<_> = moves.into_iter().map(|vertex| (vertex, winner_after(vertex))).collect();
    let limit = budget.exhausted().filter(|_| winners.iter().any(|(_, winner)| winner.is_none()));
    Ok(MovesReport { winners, limit, nodes: budget.nodes() })
}

type Analysis = Result<(Residual, Verdict), Limit>;

fn analyse(game: &Game, budget: &Budget, each_move: bool) -> Result<Analysis, TooLarge> {
    let Some(residual) = Residual::of(game, || budget.exhausted().is_some()) else {
        return Ok(Err(budget.exhausted().unwrap_or(Limit::Stopped)));
    };
    let mover = game.to_move();
    // One first move of Breaker's would say nothing of the others.
    if let Some(verdict) = at_sight(&residual, mover == Player::BREAKER && !each_move, budget) {
        return Ok(Ok((residual, verdict)));
    }
    residual.check_size()?;
    let run = match residual.vertices.len().div_ceil(64) {
        ..=1 => search::<1>,
        2 => search::<2>,
        3..=4 => search::<4>,
        5..=8 => search::<8>,
        _ => search::<16>,
    };
    let verdict = team::on_large_stack(|| run(&residual, mover, budget, each_move)).flatten();
    Ok(verdict.map(|verdict| (residual, verdict)))
}

fn search<const W: usize>(
    residual: &Residual,
    mover: Player,
    budget: &Budget,
    each_move: bool,
) -> Result<Verdict, Limit> {
    let board = Board::<W>::new(residual, budget.settings.techniques);
    let shared = Shared::new(&board, budget, Networks::fitted());
    let start = Position::start(&board, mover);
    let mut team = Team::new(&shared);
    let mut ledger = Ledger::new(residual.fingerprint());
    let restored = budget.restore(|words| {
        words.expect(&[kinds::LEMMAS]).and_then(|()| ledger.restore(&mut team.leader, words))
    });
    let write = |(team, ledger): &mut (&mut Team<W>, &mut Ledger)| {
        let mut words = vec![kinds::LEMMAS];
        ledger.save(&team.leader, &mut words);
        words
    };
    let found = restored.and_then(|()| {
        budget.with_saves(&mut (&mut team, &mut ledger), |(team, _)| team.solve(&start), write)
    });
    let result = found.map(|lemma| {
        let needed_move = lemma.first.filter(|_| each_move && lemma.winner == mover);
        (
            lemma,
            needed_move.and_then(|vertex| after_moves(&mut team, &board, &start, vertex.into())),
        )
    });
    drop(team);
    shared.table.discard();

    let (lemma, after_moves) = result?;
    Ok(Verdict { after_moves, ..verdict(lemma, board, ledger) })
}

pub(crate) fn verdict<const W: usize>(lemma: Lemma<W>, board: Board<W>, ledger: Ledger) -> Verdict {
    Verdict {
        winner: lemma.winner,
        first: lemma.first.map(u32::from),
        method: Method::Search,
        proof: lemma.proof,
        symmetries: [board.symmetries.into_permutations(), ledger.into_symmetries()].concat(),
        after_moves: None,
    }
}
