//! Maker's extra stones on a large board. Any choice of them that leaves a plain win will do, and the
//! middle of the board is the likeliest.

use posgame_conventions::{Ask, Proof, Report, Solution, Value};
use posgame_kernel::Settings;
use posgame_model::{Ending, Game, Move, Player, Rules, Vertex};
use posgame_proof::Verdict;

use crate::task::{Attempt, Task, capped};

/// On fewer vertices the full search is quick.
const FEWEST_VERTICES: usize = 64;
const MOST_STONES: u32 = 16;
/// Each round lets a vertex feel the border from one set further away.
const ROUNDS: usize = 8;

pub(crate) fn applies(&Task { game, ask, .. }: &Task) -> bool {
    let turns = game.turns();
    (ask, game.rules(), game.to_move()) == (Ask::Value, Rules::MakerBreaker, Player::MAKER)
        && matches!(turns.opening[..], [2..=MOST_STONES])
        && (turns.bias, &turns.first_moves) == ([1, 1], &None)
        && game.owned_by(None).count() >= FEWEST_VERTICES
        && game.open_sets().next().is_some()
        && game.open_sets().all(|(_, set)| set.len() > turns.opening[0] as usize)
}

pub(crate) fn by_central_stones(task: &Task, settings: &Settings) -> Attempt {
    let (mut game, mut line) = (task.game.clone(), Vec::new());
    while !game.is_plain() {
        let step = Move::Take(central(&game));
        line.push((game.clone(), step));
        game.make(step).expect("the vertex is free");
    }
    let report =
        match (task.planner.solve)(&game, Ask::Value, &capped(settings, u64::MAX), task.monitor) {
            Ok(report) => report,
            Err(cause) => return Attempt::Refused(cause),
        };
    let won = match report.outcome {
        Ok(won) if won.value == Value::Ends(Ending::Win(Player::MAKER)) => won,
        Ok(_) => return Attempt::Passed(report.nodes),
        Err(_) => return Attempt::Ended(report),
    };
    let best_turn =
        won.best_turn.map(|rest| line.iter().map(|(_, step)| *step).chain(rest).collect());
    let split = |inner: Proof, &(ref before, step): &(Game, Move)| {
        Proof::watched(before, &Verdict::Win(Player::MAKER), move |writer, monitor| {
            writer.split(&[step], |_, out| inner.write(out, None, monitor))
        })
    };
    let proof = won.proof.map(|proof| line.iter().rev().fold(proof, split));
    Attempt::Ended(Report::new(Ok(Solution { best_turn, proof, ..won }), report.nodes))
}

/// The vertex whose sets weigh most, where a set weighs more if its vertices do.
fn central(game: &Game) -> Vertex {
    let (sets, mut weights) =
        (Vec::from_iter(game.open_sets()), vec![1.0; game.board().vertex_count()]);
    for _ in 0..ROUNDS {
        let mut next = vec![0.0_f64; weights.len()];
        for (_, set) in &sets {
            let mean =
                set.iter().map(|&vertex| weights[vertex as usize]).sum::<f64>() / set.len() as f64;
            set.iter().for_each(|&vertex| {
                next[vertex as usize] += mean * 0.25_f64.powi(set.len() as i32)
            });
        }
        let heaviest = next.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        weights = next.into_iter().map(|weight| weight / heaviest).collect();
    }
    let free = game.owned_by(None);
    free.max_by(|&one, &other| weights[one as usize].total_cmp(&weights[other as usize]))
        .expect("some are free")
}
