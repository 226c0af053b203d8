//! The pairings, tilings and criteria of the position before the moves, and playing by them.

use posgame_games::Notation;
use posgame_theory::players;

use super::overlay::slid;
use super::request::Request;
use super::stage::Stage;
use crate::cli::answer::Failure;
use crate::cli::commands::explain;
use crate::cli::experiment::{attempt, bad_input};
use crate::{AnyGame, Argument, Game, Question, Solver, Strategy};

/// The game before its moves, as the theorems take it.
pub fn subject(stage: &Stage) -> Result<AnyGame, Failure> {
    let mut start = stage.start.clone();
    start.set_question(Question::Value)?;
    Ok(stage.infinite.as_ref().map_or(AnyGame::Finite(start), |infinite| (&infinite.game).into()))
}

/// Says what the [`subject`] is.
pub fn before_moves(stage: &Stage) -> &'static str {
    match () {
        () if stage.infinite.is_some() => "On the empty infinite board:",
        () if stage.game.rules().has_random_turns() => "Before the first toss:",
        () if stage.has_bound() => "Before the first move, and with no bound:",
        () => "Before the first move:",
    }
}

/// The pairing, the tiling or the criterion with this name.
pub fn argument(
    stage: &Stage,
    request: &Request,
    name: &str,
    solver: &Solver,
) -> Result<Argument, Failure> {
    Ok(match (name, &stage.infinite) {
        ("pairing", _) => slid(solver.find_pairing(subject(stage)?)?, request.slides)?.0,
        ("tiling", None) => {
            return Err(bad_input("a tiling is for an infinite board, as in row:8@plane"));
        }
        ("tiling", Some(infinite)) => match &infinite.tiling {
            Some(tiling) => solver.check_tiling(&infinite.game, tiling)?,
            None => solver.find_tiling(&infinite.game)?,
        },
        _ => explain::named(solver.explain_quickly(subject(stage)?)?.criteria(), name)?.clone(),
    })
}

/// A strategy's move and its reason, in a position on the stage's board.
pub fn follow(
    stage: &Stage,
    game: &Game,
    strategy: &Strategy,
    solver: &Solver,
) -> Result<Option<(String, &'static str)>, Failure> {
    let position = &game.position;
    Ok(match stage.endless() {
        Some(infinite) => attempt(solver, |effort| {
            players::reply(&strategy.plan, position, &infinite.cells, effort)
        })?
        .map(|(step, reason)| (Notation::new(position).name(step), reason)),
        None => solver.follow(strategy, game)?.map(|reply| (reply.name, reply.reason)),
    })
}

/// Whether play has kept to a strategy since the position for which it is proved.
pub fn is_kept(
    stage: &Stage,
    moves: &[String],
    strategy: &Strategy,
    solver: &Solver,
) -> Result<bool, Failure> {
    if stage.is_set_up_infinite() {
        return Ok(false);
    }
    let mut game = stage.start.clone();
    game.set_question(Question::Value)?;
    for (name, &mover) in moves.iter().zip(&stage.movers) {
        if game.rules().has_random_turns() {
            game.position.set_to_move(mover);
        }
        let mut due = game.clone();
        game.play(name)?;
        if mover == strategy.side {
            match follow(stage, &due, strategy, solver)? {
                Some((_, players::SPARE)) => continue,
                Some((name, _)) => due.play(&name)?,
                None => return Ok(false),
            }
            if due.position != game.position {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
