//! Games for points. The score is narrowed down by asking whether the lead can reach a target.

mod guarantee;
mod position;
mod search;
#[cfg(test)]
mod tests;

use posgame_kernel::team::Team;
use posgame_kernel::threads::on_large_stack;
use posgame_kernel::{Budget, Limit, Saves, Technique, TooLarge, depth_first};
use posgame_model::{Ending, Game, Move, Player};
use posgame_proof::{Pointer, Sight, Verdict};

use self::position::{Ground, Position};
use self::search::Search;
use crate::record::replayed;
use crate::reduced::{NARROW, Numbering, WIDE};
use crate::{Bounds, MovesReport, Report, Solution, Value};

pub(crate) fn solve(game: &Game, budget: &Budget) -> Result<Report, TooLarge> {
    let mut bounds = Bounds::default();
    let outcome = with_scorer(game, budget, |scorer| {
        let score = score(scorer, game, budget, &mut bounds)?;
        let (mut position, mut turn) = (game.clone(), Vec::new());
        while position.to_move() == game.to_move() && position.ending().is_none() {
            let step = scorer.good_move(&position, score)?;
            position.make(step).expect("the move is legal");
            turn.push(step);
        }
        let advise = |sight: &Sight| {
            let position = sight.game();
            match scorer.twins(&position) {
                Some(twins) => Ok(Pointer::Twins(twins)),
                None if sight.is_provers_move() => {
                    scorer.good_move(&position, score).map(Pointer::Move)
                }
                None => Ok(Pointer::All),
            }
        };
        let proof =
            budget.settings.prove.then(|| replayed(game, &Verdict::Score(score), budget, advise));
        let method = if turn.is_empty() { "position" } else { "search" };
        Ok(Solution {
            best_turn: Some(turn).filter(|turn| !turn.is_empty()),
            proof: proof.transpose()?,
            ..Solution::of(Value::Ends(Ending::Score(score)), method)
        })
    })?;
    if outcome.is_err() && budget.uses(Technique::Potential) {
        bounds.at_least = bounds.at_least.max(guarantee::least_score(game));
    }
    Ok(Report { bounds, ..Report::new(outcome, budget.nodes()) })
}

pub(crate) fn solve_moves(game: &Game, budget: &Budget) -> Result<MovesReport, TooLarge> {
    let mut values = Vec::from_iter(game.legal_moves().into_iter().map(|step| (step, None)));
    let done = with_scorer(game, budget, |scorer| {
        values.iter_mut().try_for_each(|(step, value)| {
            let mut next = game.clone();
            next.make(*step).expect("the move is legal");
            *value = Some(Value::Ends(Ending::Score(score(
                scorer,
                &next,
                budget,
                &mut Bounds::default(),
            )?)));
            Ok(())
        })
    })?;
    Ok(MovesReport { values, limit: done.err(), nodes: budget.nodes() })
}

/// Targets far from the score are easy, so it is closed in on from whichever side has cost less so far.
fn score(
    scorer: &mut dyn Scorer,
    game: &Game,
    budget: &Budget,
    bounds: &mut Bounds,
) -> Result<i32, Limit> {
    let ([mut least, mut most], mut costs) = (scorer.plain_bounds(game), [0, 0]);
    loop {
        (bounds.at_least, bounds.at_most) = (Some(least.into()), Some(most.into()));
        if least == most {
            return Ok(least);
        }
        let (from_above, before) = (costs[1] < costs[0], budget.nodes());
        let target = if from_above { most } else { least + 1 };
        if scorer.reaches(game, target)? {
            least = target
        } else {
            most = target - 1
        }
        costs[usize::from(from_above)] += 1 + budget.nodes() - before;
    }
}

/// A solver for one game and the positions that follow it.
trait Scorer {
    /// The least and the most that the score can be, with no search.
    fn plain_bounds(&self, game: &Game) -> [i32; 2];

    /// Whether the lead can force this score or more.
    fn reaches(&mut self, game: &Game, target: i32) -> Result<bool, Limit>;

    /// A move that gets the mover this score or a better one, which must be within reach.
    fn good_move(&mut self, game: &Game, score: i32) -> Result<Move, Limit>;

    fn twins(&self, game: &Game) -> Option<[u32; 2]>;
}

fn with_scorer<T: Send>(
    game: &Game,
    budget: &Budget,
    task: impl FnOnce(&mut dyn Scorer) -> Result<T, Limit> + Send,
) -> Result<Result<T, Limit>, TooLarge> {
    let numbering = Numbering::of_open_sets(game, budget)?;
    let run = move || match numbering.is_narrow() {
        true => Searching::<NARROW>::run(&Ground::new(game, numbering, budget), budget, task),
        false => Searching::<WIDE>::run(&Ground::new(game, numbering, budget), budget, task),
    };
    Ok(on_large_stack(run).flatten())
}

struct Searching<'a, const W: usize> {
    ground: &'a Ground<W>,
    team: Team<Search<'a, W>>,
    saves: Saves<'a>,
}

impl<'a, const W: usize> Searching<'a, W> {
    fn run<T>(
        ground: &'a Ground<W>,
        budget: &'a Budget<'a>,
        task: impl FnOnce(&mut dyn Scorer) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let mut team = Team::new(Search::new(ground, budget));
        let mut scorer = Self { saves: Saves::resume(budget, &mut team)?, ground, team };
        let found = task(&mut scorer);
        scorer.saves.save(&mut scorer.team);
        found
    }
}

impl<const W: usize> Scorer for Searching<'_, W> {
    fn plain_bounds(&self, game: &Game) -> [i32; 2] {
        let position = Position::of(game, 0, self.ground);
        let [leads, others] = Player::BOTH.map(|owner| position.most_points(owner, self.ground));
        [game.score() - others, game.score() + leads]
    }

    fn reaches(&mut self, game: &Game, target: i32) -> Result<bool, Limit> {
        let position = Position::of(game, target, self.ground);
        self.saves.during(&mut self.team, |team| {
            depth_first::solve(team, |search| search.reaches(&position))
        })
    }

    fn good_move(&mut self, game: &Game, score: i32) -> Result<Move, Limit> {
        let position =
            Position::of(game, score + i32::from(game.to_move() == Player::Other), self.ground);
        if position.sets.iter().all(Vec::is_empty) {
            return Ok(game.legal_moves()[0]);
        }
        let found = self.saves.during(&mut self.team, |team| {
            depth_first::solve(team, |search| search.good_move(&position))
        })?;
        Ok(Move::Take(self.ground.numbering.vertex(found.expect("the score is within reach"))))
    }

    fn twins(&self, game: &Game) -> Option<[u32; 2]> {
        let twins = Position::of(game, 0, self.ground).twins(self.ground)?;
        Some(twins.map(|number| self.ground.numbering.vertex(number)))
    }
}
