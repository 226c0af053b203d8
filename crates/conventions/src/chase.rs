//! Hands chases to their own solver, whose proofs are no strategies to be replayed.

use posgame_chase::Solver;
use posgame_kernel::threads::on_large_stack;
use posgame_kernel::{Budget, Limit, Technique};
use posgame_model::{Game, Move, Player, Question};
use posgame_proof::{Verdict, chase_sections, with_head_start};

use crate::engine::{Engine, answer, with_saves};
use crate::{Ask, Bounds, Proof, Solution, verdict};

impl Engine for Solver<'_> {
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        Solver::answer(self, game, question)
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        Solver::good_move(self, game, question)
    }
}

pub(crate) fn solve(
    game: &Game,
    ask: Ask,
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<Solution, Limit> {
    on_large_stack(|| {
        let solver = &mut Solver::new(game.field().expect("the game is a chase"), budget);
        let mut task = |solver: &mut dyn Engine| decide(solver, game, ask, budget, bounds);
        // With no cards there is nothing to save, and a save would wipe out an earlier one.
        let is_saved = budget.uses(Technique::Cards);
        let (verdict, mut solution) =
            if is_saved { with_saves(solver, budget, task) } else { task(solver) }?;
        if budget.settings.prove {
            let sections = chase_sections(game, &verdict).into_iter();
            let sections = sections.map(|(game, question, answer)| {
                Ok((question, answer, solver.prove(&game, question)?))
            });
            let sections = sections.collect::<Result<Vec<_>, Limit>>()?;
            solution.proof = Some(Proof::stating(game, &verdict, move |writer| {
                sections.iter().try_for_each(|(question, answer, proof)| {
                    writer.section(*question, *answer)?;
                    writer.chase(proof)
                })
            }));
        }
        Ok(solution)
    })?
}

fn decide(
    solver: &mut dyn Engine,
    game: &Game,
    ask: Ask,
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<(Verdict, Solution), Limit> {
    let verdict = match ask {
        Ask::LeastHeadStart => least_head_start(solver, game, bounds)?,
        _ => verdict::find_noting(solver, game, ask, budget.settings.techniques, bounds)?,
    };
    let Verdict::LeastHeadStart(blocks) = verdict else {
        return verdict::solution(solver, game, &verdict).map(|solution| (verdict, solution));
    };
    let won =
        verdict::solution(solver, &with_head_start(game, blocks), &Verdict::Win(Player::KEEPER))?;
    Ok((verdict, Solution { head_start: Some(blocks), ..won }))
}

/// Blocks on all the runner's landings always win, unless it has won or can jump off the field.
fn least_head_start(
    solver: &mut dyn Engine,
    game: &Game,
    bounds: &mut Bounds,
) -> Result<Verdict, Limit> {
    let question = Question { seeker: Player::KEEPER, within: None };
    for blocks in 0..game.owned_by(None).count() as u32 {
        bounds.at_least = Some(blocks.into());
        if answer(solver, &with_head_start(game, blocks), question)? {
            return Ok(Verdict::LeastHeadStart(blocks));
        }
    }
    Ok(Verdict::Win(Player::RUNNER))
}
