//! `posgame colour`.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::json;

use crate::cli::answer::{Answer, Failure};
use crate::cli::findings::{self, Outputs};
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::GameOptions;
use crate::cli::setup::Asking;
use crate::{Colouring, Limit, Outcome, printable, quoted};

fn methods() -> PossibleValuesParser {
    let helps = [
        "Conditional expectations, one vertex at a time",
        "Moser and Tardos's resampling",
        "The SAT solver, which can also show that there is no colouring",
    ];
    let methods = Colouring::NAMES.into_iter().zip(helps);
    PossibleValuesParser::new(methods.map(|(name, help)| PossibleValue::new(name).help(help)))
}

#[derive(Args)]
pub struct Colour {
    /// Use only this method [default: each in turn]
    #[arg(long, value_parser = methods())]
    method: Option<String>,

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
        let named = |name| Colouring::named(name, self.seed.unwrap_or(0));
        let method = self.method.as_deref().map_or(Ok(Colouring::Any), named)?;
        if self.seed.is_some() && !matches!(method, Colouring::LocalLemma(_)) {
            return Err(Failure::Message("--seed is for --method local-lemma".into()));
        }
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
        let mut answer = findings::answer(&self.game.game, &headline, &argument, keys, job);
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
        findings::unknown(&self.game.game, limit, keys, job)
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}
