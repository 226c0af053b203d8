//! `posgame threshold`.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use clap::Args;
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::files::Force;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions};
use crate::cli::setup::Asking;
use crate::json::{self, merged};
use crate::{Game, Limit, Outcome, Prediction, words};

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
    solved: Mutex<crate::Threshold>,
    #[arg(skip)]
    prediction: OnceLock<Prediction>,
}

impl Command for Threshold {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = self.game.load(&Asking::nothing(), job)?;
        game.clone().set_bias(1, 2)?;
        let proofs = self.force.proofs_of_one_run(self.proofs.as_deref(), "bias-")?;
        job.step("sampling random boards");
        // A random board knows no order.
        if (self.predict || game.require_sets().is_ok())
            && let Some(prediction) = job.solver().predict(game, self.seed)?
        {
            self.prediction.get_or_init(|| prediction);
        }
        if self.predict {
            return Ok(self.answer(job, None));
        }
        job.step(format!("bias {}", spelt(game.bias())));
        let found = self.engine.solver(job).certify(proofs.is_some()).threshold(
            game,
            |so_far, solution| {
                let ([lead, other], _) = so_far.biases[so_far.biases.len() - 1];
                if let Some((proofs, certificate)) = proofs.as_ref().zip(solution.certificate()) {
                    proofs.save(&format!("bias-{lead}-{other}"), certificate)?;
                }
                job.step(format!("the bias after {lead}:{other}"));
                self.solved.lock().unwrap().clone_from(so_far);
                Ok(())
            },
        )?;
        found.limit.map_or_else(|| Ok(self.answer(job, None)), |limit| Err(Failure::Limit(limit)))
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
    fn answer(&self, job: &Job, limit: Option<Limit>) -> Answer {
        let (solved, game) = (self.solved.lock().unwrap(), job.game.get());
        let (mut lines, mut predicted) = (Vec::new(), json!({}));
        let (runs, ends) =
            (solved.runs(), solved.upper().zip(solved.lower()).filter(|_| limit.is_none()));
        let bounds = solved.bounds().filter(|_| limit.is_some());
        if let Some(game) = game {
            for (at, run) in runs.iter().enumerate() {
                let [from, to] = [run[0].0, run[run.len() - 1].0].map(spelt);
                let span = match () {
                    () if at + 1 == runs.len() && limit.is_none() => {
                        let raised = solved.raised.expect("a bias is solved");
                        format!("{from}, and any larger turn of {raised}'s")
                    }
                    () if from == to => from,
                    () => format!("{from} to {to}"),
                };
                lines.push(format!("At {span}: {}.", words::words(game, &run[0].1, None)));
            }
            lines.extend(match (limit, ends) {
                (Some(limit), _) => {
                    let range = bounds.map(|(least, most)| {
                        let most = most.map(|most| format!(" and at most {}", spelt(most)));
                        format!(" It is at least {}{}.", spelt(least), most.unwrap_or_else(|| ", if there is one".into()))
                    });
                    Some(format!("The threshold is unknown, because {limit}.{}", range.unwrap_or_default()))
                }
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
        let row = |(bias, outcome): &([u32; 2], Outcome)| json!({ "bias": bias, "winner": json::outcome_keys(game, outcome)["winner"] });
        let json = json!({
            "game": self.game.game,
            "status": if limit.is_some() { "unknown" } else if self.predict { "predicted" } else { "solved" },
            "limit": limit.map(Limit::name),
            "threshold": ends.map(|ends| ends.0),
            "lower_threshold": ends.map(|ends| ends.1),
            "at_least": bounds.map(|bounds| bounds.0),
            "at_most": bounds.and_then(|bounds| bounds.1),
            "biases": Vec::from_iter(solved.biases.iter().map(row)),
        });
        let status = if limit.is_some() { Status::Unknown } else { Status::Answered };
        Answer { text: lines.join("\n"), json: merged(json, predicted), status }
    }
}

fn spelt([lead, other]: [u32; 2]) -> String {
    format!("{lead}:{other}")
}

fn predictions(game: &Game, prediction: &Prediction, lines: &mut Vec<String>) -> Value {
    let own = f64::from(game.bias()[0]);
    let kind = if game.rules().is_avoidance() { "losing" } else { "winning" };
    let board = if game.stones().next().is_some() { "the free vertices" } else { "the board" };
    let whose = if game.has_two_boards() || game.stones().next().is_some() {
        format!(" of {}'s", game.players()[0])
    } else {
        String::new()
    };
    let ratio = |density| prediction.bias_for(density);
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
