//! `posgame degree`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::{Limit, Outcome, printable};
use clap::{Args, value_parser};
use posgame_experiments::degree::{self, Opponent};
use posgame_model::{Graph, Player};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::experiment::{attempt, bad_input, search, simple_graph};
use crate::cli::files::Force;
use crate::cli::options::{Engine, Limits, one_of};
use crate::cli::setup::Convention;
use crate::cli::supervisor::{Command, Job};

#[derive(Args)]
#[command(
    after_help = "The score is the least degree among the edges of Maker, Avoider or the like. Under \
    picker-painter it is the largest lead of one colour at a node, which Painter wants."
)]
pub struct Degree {
    /// A graph such as K7, or a file
    #[arg(value_name = "GRAPH", value_hint = clap::ValueHint::FilePath)]
    game: String,

    /// Who starts
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,

    /// Solve nothing, and play Maker's or Painter's potential strategy against this opponent
    #[arg(long, value_name = "STYLE", ignore_case = true, value_parser = one_of([("random", Opponent::Random), ("greedy", Opponent::Greedy)]))]
    against: Option<Opponent>,

    /// How many such games
    #[arg(long, value_name = "N", default_value_t = 10, requires = "against", value_parser = value_parser!(u32).range(1..))]
    games: u32,

    /// The seed of their choices
    #[arg(long, value_name = "N", default_value_t = 0, requires = "against")]
    seed: u64,

    /// Keep a certificate of each degree that is tried, in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "against")]
    proofs: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    convention: Convention,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,

    /// What an interrupted run still reports.
    #[arg(skip)]
    at_least: AtomicU32,
}

impl Command for Degree {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let (_, graph) = simple_graph(&self.game, job)?;
        let rules = self.convention.rules.as_ref().map_or("maker-breaker", |rules| rules.name());
        let mut sample = self.convention.loader().sets([0, 1], [[0, 1]])?;
        self.first.iter().try_for_each(|player| sample.set_to_move(player))?;
        let starter = Player::BOTH[usize::from(sample.to_move() != sample.players()[0])];
        let is_painted = rules == "picker-painter";
        let guarantee = match rules {
            "maker-maker" | "misere" | "random-turn" => {
                return Err(bad_input(format!("{rules} has no degree game")));
            }
            "picker-painter" => Some(degree::painters_guarantee(&graph)),
            "maker-breaker" if self.convention.has_single_turns() => {
                Some(degree::makers_guarantee(&graph, starter).0)
            }
            _ => None,
        };
        self.at_least.store(guarantee.unwrap_or(0), Relaxed);
        if let Some(opponent) = self.against {
            let no_potential = || {
                bad_input(
                    "the potential strategies are for maker-breaker at 1:1, and for picker-painter",
                )
            };
            let maker = (!is_painted).then_some(starter);
            return self.play(&graph, maker, opponent, guarantee.ok_or_else(no_potential)?, job);
        }
        let (value, score) = if is_painted {
            self.proofs
                .is_none()
                .then_some(())
                .ok_or_else(|| bad_input("--proofs: Painter's score has no certificate"))?;
            job.step("searching");
            let value =
                search(&self.engine.solver(job), |budget| degree::painters_value(&graph, budget))?;
            (value, format!("Painter can force a lead of {value} for one colour at some node"))
        } else {
            let (value, [lead, other]) = (self.least_degree(&graph, job)?, sample.players());
            let forces = if rules == "avoider-enforcer" {
                format!("{other} can force on {lead}")
            } else {
                format!("{lead} can force")
            };
            (value, format!("{forces} a degree of {value} at every node"))
        };
        let promise = guarantee.map(|least| format!(" The potential strategy promises {least}."));
        let text = format!(
            "{} on {}: {score}, and no more.{}",
            sample.describe_rules(),
            printable(&self.game),
            promise.unwrap_or_default()
        );
        let json = json!({ "graph": self.game, "rules": rules, "status": "solved", "value": value, "guarantee": guarantee });
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        let least = self.at_least.load(Relaxed);
        let json = json!({ "graph": self.game, "status": "unknown", "limit": limit.name(), "value": null, "at_least": least });
        Answer {
            text: format!("The value is unknown, because {limit}. It is at least {least}."),
            json,
            status: Status::Unknown,
        }
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Degree {
    fn least_degree(&self, graph: &Graph, job: &Job) -> Result<u32, Failure> {
        let proofs = self.force.proofs_of_one_run(self.proofs.as_deref(), "degree-")?;
        let most =
            (0..graph.node_count()).map(|node| graph.around(node).len() as u32).min().unwrap_or(0);
        for wanted in self.at_least.load(Relaxed).max(1)..=most {
            job.step(format!("degree {wanted}"));
            let mut game =
                self.convention.loader().load(&format!("min-degree:{wanted}@{}", self.game))?;
            self.first.iter().try_for_each(|player| game.set_to_move(player))?;
            let solver = self.engine.solver(job).certify(self.proofs.is_some());
            let solution = solver.solve(&game).map_err(|cause| {
                let least = self.at_least.load(Relaxed);
                bad_input(format!("{cause}\nThe value is at least {least}. `--against greedy` plays the potential strategy at any size."))
            })?;
            if let Some((proofs, certificate)) = proofs.as_ref().zip(solution.certificate()) {
                proofs.save(&format!("degree-{wanted}"), certificate)?;
            }
            let seeker = game.players()[usize::from(game.rules().name() == "avoider-enforcer")];
            match solution.outcome() {
                Outcome::Unknown(limit) => return Err(Failure::Limit(limit)),
                outcome if outcome.winner() != Some(seeker) => return Ok(wanted - 1),
                _ => self.at_least.store(wanted, Relaxed),
            }
        }
        Ok(most)
    }

    /// `starter` is `None` in Painter's game.
    fn play(
        &self,
        graph: &Graph,
        starter: Option<Player>,
        opponent: Opponent,
        guarantee: u32,
        job: &Job,
    ) -> Result<Answer, Failure> {
        let (mut random, mut scores) =
            (fastrand::Rng::with_seed(self.seed), BTreeMap::<u32, u32>::new());
        for number in 1..=self.games {
            job.step(format!("game {number}"));
            let score = attempt(&job.solver(), |effort| match starter {
                Some(starter) => degree::play_maker(graph, starter, opponent, &mut random, effort),
                None => degree::play_painter(graph, opponent, &mut random, effort),
            })?;
            *scores.entry(score).or_default() += 1;
        }
        let (player, score) =
            if starter.is_some() { ("Maker", "least degree") } else { ("Painter", "largest lead") };
        let counts =
            Vec::from_iter(scores.iter().map(|(score, games)| format!("{score} in {games}")));
        let text = format!(
            "{player}'s potential strategy on {} promises a {score} of {guarantee}.\nOf {} games it got {}.",
            printable(&self.game),
            self.games,
            counts.join(", ")
        );
        let json = json!({ "graph": self.game, "status": "played", "guarantee": guarantee, "scores": scores, "seed": self.seed });
        Ok(Answer { text, json, status: Status::Answered })
    }
}
