//! `posgame colour`.

use clap::{Args, ValueEnum};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Question};
use crate::cli::findings::{self, Outputs};
use crate::cli::options::{GameOptions, Limits};
use crate::cli::setup::Asking;
use crate::cli::supervisor::{Command, Job};
use crate::{Colouring, Limit, Outcome, printable, quoted};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// Conditional expectations, one vertex at a time
    Potential,
    /// Moser and Tardos's resampling
    LocalLemma,
    /// The SAT solver, which can also show that there is no colouring
    Sat,
}

#[derive(Args)]
pub struct Colour {
    /// Use only this method [default: each in turn]
    #[arg(long)]
    method: Option<Method>,

    /// The seed of --method local-lemma [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Ask for equally many vertices of each colour, or one more of one
    #[arg(long)]
    balanced: bool,

    #[command(flatten)]
    outputs: Outputs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: Limits,
}

impl Command for Colour {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let method = match (self.method, self.seed) {
            (Some(Method::LocalLemma), seed) => Colouring::LocalLemma(seed.unwrap_or(0)),
            (_, Some(_)) => {
                return Err(Failure::Message("--seed is for --method local-lemma".into()));
            }
            (Some(Method::Potential), _) => Colouring::Potential,
            (Some(Method::Sat), _) => Colouring::Sat,
            (None, _) => Colouring::Any,
        };
        let game = self.game.load(&Asking::nothing(), job)?;
        let files = self.outputs.prepare(job)?;
        job.step("colouring");
        let solver = job.solver().certify(self.outputs.proof.is_some());
        let argument = solver.colour(game, method, self.balanced)?;
        let kind = if self.balanced { "balanced proper 2-colouring" } else { "proper 2-colouring" };
        let (status, headline) = match argument.finding()? {
            Some(Outcome::Colourable(true)) => ("found", format!("there is a {kind}")),
            Some(_) => ("none", format!("there is no {kind}")),
            None => ("unknown", format!("this method finds no {kind}, but there may be one")),
        };
        let colours = argument.colours();
        let [red, blue] = [0, 1].map(|colour| colours.as_ref().map(|colours| &colours[colour]));
        let keys = json!({ "status": status, "red": red, "blue": blue });
        let question = Question::new(&self.game.game, job);
        let mut answer = findings::answer(&question, &headline, &argument, keys, job);
        if !self.json {
            for (colour, names) in ["Red", "Blue"].into_iter().zip(colours.iter().flatten()) {
                let names: Vec<_> = names.iter().map(|name| printable(&quoted(name))).collect();
                answer.text += &format!("\n{colour}: {}", names.join(" "));
            }
            answer.text += &findings::picture(&argument);
        }
        files.save(Some(&argument), answer, job)
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        let keys = json!({ "red": null, "blue": null });
        findings::unknown(&Question::new(&self.game.game, job), limit, keys, job)
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}
