//! `posgame pairing find`.

use clap::Args;
use serde_json::json;

use super::periodic::Period;
use crate::cli::answer::{Answer, Failure};
use crate::cli::findings::{self, Outputs};
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions};
use crate::cli::setup::{Asking, Loaded};
use crate::text::cell_names;
use crate::{Argument, Limit, Outcome, printable, quoted, words};

#[derive(Args)]
pub struct Find {
    /// On an infinite board, search only these periods: 8, 4x6 or 7:0/4:1
    #[arg(long, value_parser = Period::parse, allow_hyphen_values = true)]
    period: Option<Period>,

    /// Whose pairing: Breaker's or the like, or Maker's, who wins with any one vertex of each pair
    #[arg(long = "for", value_name = "PLAYER", conflicts_with = "period")]
    player: Option<String>,

    #[command(flatten)]
    outputs: Outputs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
}

impl Command for Find {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = self.game.load_any(&Asking::nothing(), job)?;
        let files = self.outputs.prepare(job)?;
        job.step("searching");
        let solver = self.engine.solver(job).certify(self.outputs.proof.is_some());
        let argument = match (game, &self.period, &self.player) {
            (Loaded::Finite(game), None, Some(player)) => solver.find_pairing_for(game, player)?,
            (Loaded::Infinite(game), None, Some(player))
                if game.player(player)? == game.players()[0] =>
            {
                return Err(Failure::Message(
                    "--for: on an infinite board, only the blocker has a pairing".into(),
                ));
            }
            (_, None, _) => solver.find_pairing(game)?,
            (Loaded::Infinite(game), Some(period), _) => {
                solver.find_pairing_with_period(game, &period.vectors(game.dimension())?)?
            }
            (Loaded::Finite(_), Some(_), _) => {
                return Err(Failure::Message(
                    "--period is for an infinite board, such as plane".into(),
                ));
            }
        };
        let (is_period_ruled_out, blocker) = (argument.name() == "period", argument.blocker());
        let (status, headline) = match argument.finding()? {
            None if is_period_ruled_out => {
                ("unknown", format!("{blocker} has no pairing with these periods"))
            }
            None => ("unknown", format!("whether there is a pairing for {blocker} is unknown")),
            Some(outcome @ Outcome::Pairable(is_found)) => {
                (if is_found { "found" } else { "none" }, words::finding(&outcome, &argument))
            }
            Some(outcome) => {
                ("found", format!("there is a pairing, so {}", words::finding(&outcome, &argument)))
            }
        };
        let pairs =
            argument.cell_pairs().map_or_else(|| json!(argument.pairs()), |pairs| json!(pairs));
        let mut keys = json!({ "status": status, "player": blocker.name(), "pairs": pairs });
        if matches!(game, Loaded::Infinite(_)) {
            keys["period"] = json!(argument.period());
            keys["none_with_period"] = is_period_ruled_out.into();
        }
        let mut answer = findings::answer(&self.game.game, &headline, &argument, keys, job);
        if !self.json {
            answer.text += &(listed(&argument) + &findings::picture(&argument));
        }
        files.save(Some(&argument), answer, job)
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        findings::unknown(&self.game.game, limit, json!({ "player": null, "pairs": null }), job)
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

/// The pairs as offers are written, on lines of their own.
fn listed(argument: &Argument) -> String {
    let cell = |cell: &Vec<i64>| cell_names(std::slice::from_ref(cell));
    let cells = argument.cell_pairs().into_iter().flatten().map(|pair| pair.each_ref().map(cell));
    let names =
        argument.pairs().into_iter().flatten().map(|pair| pair.map(|v| printable(&quoted(v))));
    let pairs: Vec<_> = cells.chain(names).map(|pair| pair.join("/")).collect();
    pairs.chunks(8).map(|line| format!("\n{}", line.join(" "))).collect()
}
