//! `posgame puzzle`.

use std::sync::Mutex;

use clap::{Args, value_parser};
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job, Limits};
use crate::puzzles::{self, MOST_TRIES};
use crate::{Difficulty, Limit};

#[derive(Args)]
#[command(
    after_help = "A puzzle is a spec, for `posgame play`. It is easy if every first block wins, \
                        medium if five or more do, hard if two to four do, and expert if one does."
)]
pub struct Puzzle {
    /// A chat-noir or angel spec with no seed, such as chat-noir:9,blocks=6
    #[arg(default_value = "chat-noir:11")]
    game: String,

    /// Only puzzles that are easy, medium, hard or expert
    #[arg(long)]
    difficulty: Option<Difficulty>,

    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,

    /// The first seed to try [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Also print the first blocks that win
    #[arg(long)]
    solutions: bool,

    /// Print one JSON object, with the solutions
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,

    /// Those found, which an interrupted run still reports.
    #[arg(skip)]
    puzzles: Mutex<Vec<Value>>,
}

impl Command for Puzzle {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        job.step("looking for puzzles");
        let mut seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        for _ in 0..self.count {
            let found = job.solver().find_puzzle(&self.game, self.difficulty, seed)?;
            let Some(puzzles::Puzzle { game, difficulty, winning_moves: winning, seed: own }) =
                found.map_err(Failure::Limit)?
            else {
                let text =
                    format!("No further puzzle of that kind was found in {MOST_TRIES} starts.");
                return Ok(self.answer(Some(text)));
            };
            seed = own.wrapping_add(1);
            let (name, blocks) = (game.name().unwrap_or_default(), game.stones().count() - 1);
            let solution =
                self.solutions.then(|| format!("Winning first blocks: {}\n", winning.join(" ")));
            let text = format!(
                "{}Difficulty: {difficulty}.\n{}\n",
                game.to_text(),
                solution.unwrap_or_default()
            );
            let puzzle = json!({ "game": name, "blocks": blocks, "difficulty": difficulty.name(), "winning_moves": winning });
            self.puzzles.lock().unwrap().push(puzzle);
            if !self.json && !job.print_early(&text)? {
                break;
            }
        }
        Ok(self.answer(None))
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        self.answer(Some(format!("No further puzzle was found, because {limit}.")))
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Puzzle {
    fn answer(&self, shortfall: Option<String>) -> Answer {
        let (status, word) = if shortfall.is_some() {
            (Status::Unknown, "unknown")
        } else {
            (Status::Answered, "found")
        };
        let json = json!({ "status": word, "puzzles": *self.puzzles.lock().unwrap() });
        Answer { text: shortfall.unwrap_or_default(), json, status }
    }
}
