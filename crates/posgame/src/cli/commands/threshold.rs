//! `posgame threshold`.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use crate::{Game, Limit, Outcome, Prediction};
use clap::Args;
use posgame_model::Player as Side;
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure, Status, merged};
use crate::cli::files::{Force, Proofs};
use crate::cli::options::{Engine, GameOptions, Limits};
use crate::cli::setup::Asking;
use crate::cli::supervisor::{Command, Job};
use crate::cli::verdict;

#[derive(Args)]
#[command(after_help = "The search starts at the game's bias, or at --bias.")]
pub struct Threshold {
    /// Keep a certificate of each bias in this folder
    #[arg(long, value_name = "FOLDER")]
    proofs: Option<PathBuf>,

    /// Solve nothing, and give only the predictions
    #[arg(long, conflicts_with = "proofs")]
    predict: bool,

    /// The seed of the random heuristic's samples
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,

    /// What an interrupted run still reports.
    #[arg(skip)]
    solved: Mutex<Vec<([u32; 2], Outcome)>>,
    #[arg(skip)]
    prediction: OnceLock<Prediction>,
}

impl Command for Threshold {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = self.game.load(&Asking::nothing(), job)?;
        let mut biased = game.clone();
        biased.set_bias(1, 2)?;
        let proofs = self.force.proofs_of_one_run(self.proofs.as_deref(), "bias-")?;
        job.step("sampling random boards");
        if let Some(prediction) = job.solver().predict(game, self.seed)? {
            self.prediction.get_or_init(|| prediction);
        }
        let free = (game.vertices().count() - game.stones().count()) as u32;
        let (mut bias, mut first) = (game.bias(), None);
        if self.predict {
            return Ok(self.answer(job, None));
        }
        loop {
            biased.set_bias(bias[0], bias[1])?;
            let outcome = self.solve(&biased, proofs.as_ref(), job)?;
            self.solved.lock().unwrap().push((bias, outcome.clone()));
            let first = first.get_or_insert_with(|| outcome.clone());
            let raised = self.raised(game, first);
            // A turn of all free vertices is as large as any.
            if (outcome != *first && self.is_monotone(game)) || bias[raised] >= free {
                break;
            }
            bias[raised] += 1;
        }
        Ok(self.answer(job, None))
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        self.answer(job, Some(limit))
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Threshold {
    /// Whether a larger turn only ever helps one of the players, so that the winner changes at most once.
    fn is_monotone(&self, game: &Game) -> bool {
        game.rules().name() == "maker-breaker" || self.game.setup.convention.is_monotone()
    }

    /// The side whose turn grows: the one by which the first result can be overturned.
    fn raised(&self, game: &Game, first: &Outcome) -> usize {
        let gains_by_own_turn = game.rules().name() == "maker-breaker";
        let lead_wins = first.winner() == Some(game.players()[0]);
        usize::from(!self.is_monotone(game) || lead_wins == gains_by_own_turn)
    }

    fn solve(&self, game: &Game, proofs: Option<&Proofs>, job: &Job) -> Result<Outcome, Failure> {
        let [lead, other] = game.bias();
        job.step(format!("bias {lead}:{other}"));
        let solution = self.engine.solver(job).certify(self.proofs.is_some()).solve(game)?;
        if let Some((proofs, certificate)) = proofs.zip(solution.certificate()) {
            proofs.save(&format!("bias-{lead}-{other}"), certificate)?;
        }
        let outcome = solution.outcome();
        verdict::limit_of(&outcome).map_or(Ok(outcome), |limit| Err(Failure::Limit(limit)))
    }

    fn answer(&self, job: &Job, limit: Option<Limit>) -> Answer {
        let (solved, game) = (self.solved.lock().unwrap(), job.game.get());
        let (mut lines, mut predicted) = (Vec::new(), json!({}));
        let runs = Vec::from_iter(solved.chunk_by(|one, next| one.1 == next.1));
        // The least bias from which the winner stays the same, and the greatest up to which.
        let ends = (runs.len() > 1 && limit.is_none())
            .then(|| (runs[runs.len() - 1][0].0, runs[0][runs[0].len() - 1].0));
        if let Some(game) = game {
            for (at, run) in runs.iter().enumerate() {
                let [from, to] = [run[0].0, run[run.len() - 1].0].map(spelt);
                let span = match () {
                    () if at + 1 == runs.len() && limit.is_none() => {
                        let raised = game.players()[self.raised(game, &runs[0][0].1)];
                        format!("{from}, and any larger turn of {raised}'s")
                    }
                    () if from == to => from,
                    () => format!("{from} to {to}"),
                };
                lines.push(format!("At {span}: {}.", verdict::words(game, &run[0].1, None)));
            }
            lines.extend(match (limit, ends) {
                (Some(limit), _) => Some(format!("The threshold is unknown, because {limit}.")),
                (_, Some((upper, _))) if runs.len() == 2 => Some(format!("The threshold bias is {}.", spelt(upper))),
                (_, Some((upper, lower))) => Some(format!("The winner changes more than once: the lower threshold is {}, and the upper {}.", spelt(lower), spelt(upper))),
                _ => (!self.predict).then(|| "There is no threshold.".into()),
            });
            predicted = self
                .prediction
                .get()
                .map_or(predicted, |prediction| predictions(game, prediction, &mut lines));
        } else {
            lines.extend(limit.map(|limit| format!("The threshold is unknown, because {limit}.")));
        }
        let row = |(bias, outcome): &([u32; 2], Outcome)| json!({ "bias": bias, "winner": verdict::keys(game, outcome)["winner"] });
        let json = json!({
            "game": self.game.game,
            "status": if limit.is_some() { "unknown" } else if self.predict { "predicted" } else { "solved" },
            "limit": limit.map(Limit::name),
            "threshold": ends.map(|ends| ends.0),
            "lower_threshold": ends.map(|ends| ends.1),
            "biases": Vec::from_iter(solved.iter().map(row)),
        });
        let status = if limit.is_some() { Status::Unknown } else { Status::Answered };
        Answer { text: lines.join("\n"), json: merged(json, predicted), status }
    }
}

fn spelt([lead, other]: [u32; 2]) -> String {
    format!("{lead}:{other}")
}

/// At bias a:b the lead gets a / (a + b) of the board.
fn predictions(game: &Game, prediction: &Prediction, lines: &mut Vec<String>) -> Value {
    let own = f64::from(game.bias()[0]);
    let rules = game.position.rules();
    // In a race the other's sets count too, so the lead's share says nothing of the winner.
    let is_race = rules.winner_by_set(Side::Other).is_some();
    let kind = if rules.is_avoidance() { "losing" } else { "winning" };
    let board = if game.stones().next().is_some() { "the free vertices" } else { "the board" };
    let whose = if game.position.has_two_boards() || game.stones().next().is_some() {
        format!(" of {}'s", game.players()[0])
    } else {
        String::new()
    };
    let ratio = |density: f64| {
        (!is_race && density > 0.0 && density < 1.0).then(|| own * (1.0 - density) / density)
    };
    let suggestion = |density| match ratio(density) {
        Some(other) if other >= own => format!(", which suggests {own}:{other:.2}"),
        Some(other) => format!(", which suggests {:.2}:{own}", own * own / other),
        None => String::new(),
    };
    lines.extend((!lines.is_empty()).then(String::new));
    lines.push("Predictions, which prove nothing:".into());
    lines.push(match prediction.density {
        Some(density) => format!(
            "A random share of {density:.4} of {board} completes a {kind} set{whose} half the time ({} samples){}.",
            prediction.samples,
            suggestion(density)
        ),
        None => format!("Not even the whole free board completes a {kind} set{whose}."),
    });
    lines.extend(prediction.asymptotic.as_ref().map(|(formula, density)| {
        format!("For large n that share is {formula}, here {density:.4}{}.", suggestion(*density))
    }));
    lines.extend(prediction.clique_number.map(|number| {
        format!("Beck's clique number 2 log n - 2 log log n + 2 log e - 3, for large n at 1:1, is here {number:.2}.")
    }));
    let asymptotic = prediction.asymptotic.as_ref().map(|(formula, density)| json!({ "formula": formula, "density": density, "bias": ratio(*density) }));
    json!({
        "heuristic": { "density": prediction.density, "samples": prediction.samples, "bias": prediction.density.and_then(ratio) },
        "asymptotic": asymptotic,
        "clique_number": prediction.clique_number,
    })
}
