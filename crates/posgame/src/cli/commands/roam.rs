//! `posgame roam`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job};
use crate::cli::prompt;
use crate::{Limit, Roaming};

const HELP: &str = "Type a cell as x,y with x to the right and y up, or `show`, `help` or `quit`.";

#[derive(Args)]
pub struct Roam {
    /// The computer's strategy
    #[arg(value_parser = strategies(), ignore_case = true)]
    strategy: String,

    /// Let the computer play the other side too, in this style [default: you play it]
    #[arg(long, value_name = "STYLE", value_parser = PossibleValuesParser::new(Roaming::styles()), ignore_case = true, group = "alone")]
    against: Option<String>,

    /// How many moves the runner makes at most
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "against", value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,

    /// The seed of the other side's choices
    #[arg(long, value_name = "N", default_value_t = 0, requires = "against")]
    seed: u64,

    /// Try a keeper's or devil's strategy against every reply
    #[arg(long, group = "alone")]
    verify: bool,

    /// Print one JSON object
    #[arg(long, requires = "alone")]
    json: bool,
}

fn strategies() -> impl TypedValueParser<Value = String> {
    let names =
        Roaming::strategies().map(|(name, description)| PossibleValue::new(name).help(description));
    PossibleValuesParser::new(names).map(|name| name.to_lowercase())
}

impl Command for Roam {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let mut chase = Roaming::new(&self.strategy)?;
        let style = match &self.against {
            _ if self.verify => return verify(&self.strategy, &chase),
            Some(style) => style,
            None => return play(chase, job).map(|()| Answer::default()),
        };
        chase.play_out(style, self.seed, self.rounds as usize, &job.control)?;
        let json = json!({
            "strategy": self.strategy,
            "status": if chase.is_caught() { "caught" } else { "free" },
            "rounds": chase.rounds(),
            "invariant": chase.invariant(),
            "moves": Vec::from_iter(chase.moves()),
        });
        let text = format!(
            "{}The invariant held after every move: {}.",
            chase.to_text(),
            chase.invariant()
        );
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        let json = json!({ "strategy": self.strategy, "status": "unknown", "limit": limit.name() });
        Answer { text: "\nThe game is left unfinished.".into(), json, status: Status::Unknown }
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

fn verify(name: &str, chase: &Roaming) -> Result<Answer, Failure> {
    let endless = || {
        Failure::Message(format!(
            "{name} has infinitely many replies to meet; try it with --against"
        ))
    };
    let (status, word, statement) = match chase.verify().ok_or_else(endless)? {
        Ok(statement) => (Status::Answered, "verified", statement),
        Err(cause) => (Status::Rejected, "rejected", cause),
    };
    let json = json!({ "strategy": name, "status": word, "statement": statement });
    Ok(Answer { text: format!("{name} is {word}: {statement}."), json, status })
}

fn play(mut chase: Roaming, job: &Job) -> Result<(), Failure> {
    let [own, human] = chase.players();
    job.print(&format!("You play {human}. {HELP}\n"))?;
    let mut is_shown = false;
    loop {
        if chase.is_due() {
            let (x, y) = chase.follow()?;
            job.print(&format!("{own} plays {x},{y}; {}.\n", chase.invariant()))?;
        }
        let is_read = is_shown || job.print(&format!("\n{}", chase.to_text()))?;
        if chase.is_caught() || !is_read {
            return Ok(());
        }
        let line = prompt::ask(job, human)?.unwrap_or("quit".into()).to_lowercase();
        let remark = match line.as_str() {
            "quit" | "exit" => return job.print("The game is left unfinished.\n").map(drop),
            "show" => None,
            "" | "help" | "?" => Some(HELP.to_owned()),
            _ => parse_point(&line)
                .and_then(|cell| chase.play(cell).map_err(|cause| cause.to_string()))
                .err()
                .map(|cause| format!("No move was made: {cause}.")),
        };
        is_shown = remark.is_some();
        job.print(&remark.map(|remark| remark + "\n").unwrap_or_default())?;
    }
}

fn parse_point(text: &str) -> Result<(i32, i32), String> {
    let text = text.replace('\u{2212}', "-");
    let numbers = text.split([',', ' ', '\t', '(', ')', ';']).filter(|word| !word.is_empty());
    match numbers.map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(x), Ok(y)] => Ok((x, y)),
        _ => Err("a cell is two whole numbers, as in 2,-1".into()),
    }
}
