//! Hands chases to their own solver, whose proofs are no strategies to be replayed.

use posgame_chase::Solver;
use posgame_model::{Game, Move, Player, Question};
use posgame_proof::{Verdict, chase_sections, with_head_start};
use posgame_search::{Budget, Limit, on_large_stack};

use crate::dispatch::answer;
use crate::engine::Engine;
use crate::{Ask, Proof, Solution, verdict};

impl Engine for Solver<'_> {
    fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        Solver::answer(self, game, question)
    }

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        Solver::good_move(self, game, question)
    }
}

pub(crate) fn solve(game: &Game, ask: Ask, budget: &Budget) -> Result<Solution, Limit> {
    on_large_stack(|| {
        let solver = &mut Solver::new(game.field().expect("the game is a chase"), budget);
        let verdict = match ask {
            Ask::LeastHeadStart => least_head_start(solver, game)?,
            _ => verdict::find(solver, game, ask, budget.settings.techniques)?,
        };
        let mut solution = match verdict {
            Verdict::LeastHeadStart(blocks) => {
                let won = Verdict::Win(Player::KEEPER);
                let solution = verdict::solution(solver, &with_head_start(game, blocks), &won)?;
                Solution { head_start: Some(blocks), ..solution }
            }
            _ => verdict::solution(solver, game, &verdict)?,
        };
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

/// Blocks on all the runner's landings always win, unless it has won or can jump off the field.
fn least_head_start(solver: &mut Solver, game: &Game) -> Result<Verdict, Limit> {
    let question = Question { seeker: Player::KEEPER, within: None };
    for blocks in 0..game.owned_by(None).count() as u32 {
        if answer(solver, &with_head_start(game, blocks), question)? {
            return Ok(Verdict::LeastHeadStart(blocks));
        }
    }
    Ok(Verdict::Win(Player::RUNNER))
}
