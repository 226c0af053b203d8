//! The pairings, tilings and criteria of the position before the moves, and playing by them.

use posgame_games::Notation;
use posgame_model::lattice::{Cell, minus, plus};
use posgame_theory::{Plan, players};

use super::request::Request;
use super::stage::Stage;
use crate::counting::Pairing;
use crate::{AnyGame, Argument, Error, Game, Question, Result, Solver, Strategy};

/// The game before its moves, as the theorems take it.
pub fn subject(stage: &Stage) -> Result<AnyGame> {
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
pub fn argument(stage: &Stage, request: &Request, name: &str, solver: &Solver) -> Result<Argument> {
    let tiling = stage.infinite.as_ref().and_then(|infinite| infinite.tiling.as_ref());
    let argument = solver.find_argument(subject(stage)?, name, tiling)?;
    Ok(if name == "pairing" { slid(argument, request.slides)?.0 } else { argument })
}

/// A strategy's move and its reason, in a position on the stage's board.
pub fn follow(
    stage: &Stage,
    game: &Game,
    strategy: &Strategy,
    solver: &Solver,
) -> Result<Option<(String, &'static str)>> {
    let position = &game.position;
    Ok(match stage.endless() {
        Some(infinite) => solver
            .within_limits(|effort| {
                players::reply(&strategy.plan, position, &infinite.cells, effort)
            })?
            .map_err(Error::at)?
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
) -> Result<bool> {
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

/// A periodic pairing after so many seeded slides, and the places in its list of the pairs that the last one moved.
///
/// A domino that leaves the cell x keeps its partner p, and takes 2p - x from another, which is pushed in turn.
pub fn slid(mut argument: Argument, slides: u8) -> Result<(Argument, Vec<usize>)> {
    let (mut random, mut moved) = (fastrand::Rng::with_seed(1), Vec::new());
    let (Some(Plan::Periodic(periodic)), AnyGame::Infinite(game), 1..) =
        (&mut argument.inner.plan, &argument.game, slides)
    else {
        return Ok((argument, moved));
    };
    let no_slides =
        || Error::input("slides need dominoes that cover the board, as for row:9@plane");
    for _ in 0..slides {
        let (period, pairs) = (&periodic.period, periodic.pairs.clone());
        let ends = |cell: &Cell| {
            let mut all = (0..pairs.len()).flat_map(|at| [(at, 0), (at, 1)]);
            all.find(|&(at, end)| period.class_of(&pairs[at][end]) == period.class_of(cell))
        };
        let taken = |(at, end): (usize, usize)| {
            plus(&pairs[at][1 - end], &minus(&pairs[at][1 - end], &pairs[at][end]))
        };
        let (mut pushed, mut next) =
            (Vec::new(), (random.choice(0..pairs.len()).ok_or_else(no_slides)?, random.usize(..2)));
        while !pushed.contains(&next) {
            pushed.push(next);
            next = ends(&taken(next)).ok_or_else(no_slides)?;
        }
        let cycle = Vec::from_iter(pushed.into_iter().skip_while(|&push| push != next));
        cycle.iter().for_each(|&(at, end)| periodic.pairs[at][end] = taken((at, end)));
        moved = cycle.into_iter().map(|push| push.0).collect();
    }
    let unblocked =
        Pairing::new(periodic.period.basis().into(), periodic.pairs.clone()).unblocked_set(game);
    matches!(unblocked, Ok(None)).then_some((argument, moved)).ok_or_else(no_slides)
}
