//! `posgame games`.

use crate::Family;
use clap::Args;
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure};
use crate::cli::job::{Command, Job};

#[derive(Args)]
pub struct Games {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Command for Games {
    fn run(&self, _: &Job) -> Result<Answer, Failure> {
        let entry = |family: Family| {
            let (syntax, example) = (family.syntax(), family.example());
            format!("{syntax}\n    {}\n    example: {example}\n", family.description())
        };
        let text = Family::all().map(entry).collect::<String>()
            + "\nA game may also be a file, or - for standard input.";
        let object = |family: Family| {
            json!({
                "name": family.name(),
                "syntax": family.syntax(),
                "example": family.example(),
                "description": family.description(),
            })
        };
        let json = json!({ "games": Family::all().map(object).collect::<Value>() });
        Ok(Answer { text, json, ..Answer::default() })
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}
