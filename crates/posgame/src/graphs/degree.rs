//! Games whose score is a degree.

use std::collections::BTreeMap;

use posgame_conventions::{self as conventions, Report, Value};
use posgame_experiments::degree::{self, Opponent};
use posgame_kernel::Instant;
use posgame_model::{Ending, Player as Side, Rules};
use posgame_theory::Halt;

use super::graph::Graph;
use crate::certificate::proof_of_text;
use crate::text::choose;
use crate::{Error, Game, Limit, Limited, Loader, Result, Solution, Solver};

/// The players take a graph's edges. The score is the least degree among those of Maker, Avoider or the like.
/// Under picker-painter it is the largest lead of one colour at a node, which Painter wants.
///
/// ```
/// use posgame::graphs::{DegreeGame, Graph};
/// use posgame::{Loader, Solver};
///
/// let game = DegreeGame::new(&Graph::load("K5")?, &Loader::new(), None)?;
/// assert_eq!(Solver::new().degree_value(&game, |_, _, _| Ok(()))?.value(), Some(1));
/// # Ok::<(), posgame::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DegreeGame {
    graph: Graph,
    loader: Loader,
    sample: Game,
}

/// The answer of [`Solver::degree_value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DegreeValue {
    /// What can be forced.
    pub at_least: u32,
    /// What came before it was shown that no more can.
    pub limit: Option<Limit>,
}

impl DegreeValue {
    /// The value, if it is known.
    pub fn value(self) -> Option<u32> {
        self.limit.is_none().then_some(self.at_least)
    }
}

impl DegreeGame {
    /// Under the loader's rules and turns, with this player or else the lead to start.
    pub fn new(graph: &Graph, loader: &Loader, first: Option<&str>) -> Result<Self> {
        let mut sample = loader.sets([0, 1], [[0, 1]])?;
        first.iter().try_for_each(|player| sample.set_to_move(player))?;
        let rules = sample.position.rules();
        if rules.has_draws() || rules.is_scored() || rules == Rules::RandomTurn {
            return Err(Error::input(format!("{} has no degree game", rules.name())));
        }
        Ok(Self { graph: graph.clone(), loader: loader.clone(), sample })
    }

    /// A tiny game with the same rules, turns and players.
    pub fn convention(&self) -> &Game {
        &self.sample
    }

    /// Whether the score is Painter's.
    pub fn is_painted(&self) -> bool {
        self.sample.position.rules() == Rules::PickerPainter
    }

    /// What the potential strategy promises, where there is one: for Painter, and for Maker at 1:1.
    pub fn guarantee(&self) -> Option<u32> {
        let (graph, position) = (&self.graph.simple, &self.sample.position);
        if self.is_painted() {
            return Some(degree::painters_guarantee(graph));
        }
        position.is_plain().then(|| degree::makers_guarantee(graph, position.to_move()).0)
    }

    /// The game in which the score must reach a degree.
    fn reaching(&self, degree: u32) -> Result<Game> {
        let mut game = self.graph.game(&format!("min-degree:{degree}"), &self.loader)?;
        if game.to_move() != self.sample.to_move() {
            game.set_to_move(self.sample.to_move())?;
        }
        Ok(game)
    }
}

impl Solver {
    /// The score under perfect play. The limits are for each degree. `each` hears of every degree that is
    /// solved, with the score that is sure by then, and can end the work with an error.
    pub fn degree_value(
        &self,
        game: &DegreeGame,
        mut each: impl FnMut(u32, u32, &Solution) -> Result<()>,
    ) -> Result<DegreeValue> {
        let (graph, mut at_least) = (&game.graph.simple, game.guarantee().unwrap_or(0));
        let degrees = (0..graph.node_count()).map(|node| graph.around(node).len() as u32);
        let (most, seeker) = match game.is_painted() {
            true => (degrees.max(), Some(Side::Other)),
            false => (degrees.min(), game.sample.position.rules().winner_by_set(Side::Lead)),
        };
        for wanted in at_least.max(1)..=most.unwrap_or(0) {
            let (solution, players) = if game.is_painted() {
                (self.solve_leads(game, wanted)?, game.sample.players())
            } else {
                let reaching = game.reaching(wanted)?;
                (self.solve(&reaching)?, reaching.players())
            };
            if let limit @ Some(_) = solution.outcome().limit() {
                return Ok(DegreeValue { at_least, limit });
            }
            let is_forced = solution.winner() == seeker.map(|side| players[side as usize]);
            at_least = wanted - u32::from(!is_forced);
            each(wanted, at_least, &solution)?;
            if !is_forced {
                break;
            }
        }
        Ok(DegreeValue { at_least, limit: None })
    }

    /// Whether Painter can force a lead.
    fn solve_leads(&self, game: &DegreeGame, lead: u32) -> Result<Solution> {
        let start = Instant::now();
        let report = self.within_budget(|budget| {
            let outcome = match degree::painter_forces(&game.graph.simple, lead, budget) {
                Ok((forces, text)) => {
                    let value =
                        Value::Ends(Ending::Win(if forces { Side::Other } else { Side::Lead }));
                    Ok(conventions::Solution {
                        proof: text.map(proof_of_text),
                        ..conventions::Solution::of(value, "search")
                    })
                }
                Err(Halt::Limit(limit)) => Err(limit),
                Err(refusal) => return Err(refusal),
            };
            Ok(Report::new(outcome, budget.nodes()))
        })?;
        Ok(Solution::new(
            &game.sample,
            report.expect("a limit is in the report"),
            start.elapsed(),
            &self.control,
        ))
    }

    /// Plays the potential strategy in so many games against a `random` or a `greedy` opponent, and gives how
    /// often it got each score.
    pub fn play_degree(
        &self,
        game: &DegreeGame,
        opponent: &str,
        games: u32,
        seed: u64,
    ) -> Result<Limited<BTreeMap<u32, u32>>> {
        let opponent = choose(
            "opponent",
            opponent,
            [("random", Opponent::Random), ("greedy", Opponent::Greedy)],
        )?;
        if game.guarantee().is_none() {
            return Err(Error::input(
                "the potential strategies are for maker-breaker at 1:1, and for picker-painter",
            ));
        }
        let (graph, starter) = (&game.graph.simple, game.sample.position.to_move());
        let (mut random, mut scores) = (fastrand::Rng::with_seed(seed), BTreeMap::new());
        self.within_limits(|effort| {
            for _ in 0..games {
                let score = match game.is_painted() {
                    true => degree::play_painter(graph, opponent, &mut random, effort)?,
                    false => degree::play_maker(graph, starter, opponent, &mut random, effort)?,
                };
                *scores.entry(score).or_default() += 1;
            }
            Ok(scores)
        })
    }
}
