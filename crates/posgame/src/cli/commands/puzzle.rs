//! `posgame puzzle`.

use std::sync::Mutex;

use crate::{Difficulty, Game, Grade, Limit};
use clap::{Args, value_parser};
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::options::Limits;
use crate::cli::supervisor::{Command, Job};

/// After so many seeds in a row without a puzzle, the search gives up.
const MOST_TRIES: u64 = 2000;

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

/// The start that a seed gives in a family of chases, such as `chat-noir:11` or `angel:1@7x7`.
pub fn seeded(spec: &str, seed: u64) -> Result<Game, Failure> {
    let (family, board) = spec.split_at(spec.find('@').unwrap_or(spec.len()));
    Ok(Game::from_spec(&format!("{family},seed={seed}{board}"))?)
}

impl Command for Puzzle {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        if !Game::from_spec(&self.game)?.is_chase() || self.game.to_lowercase().contains("seed") {
            let cause =
                "puzzles come from a chat-noir or angel spec with no seed, such as chat-noir:11";
            return Err(Failure::Message(cause.into()));
        }
        job.step("looking for puzzles");
        let mut seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        for _ in 0..self.count {
            let Some((game, difficulty, winning)) = self.next_puzzle(&mut seed, job)? else {
                let text =
                    format!("No further puzzle of that kind was found in {MOST_TRIES} starts.");
                return Ok(self.answer(Some(text)));
            };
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
    fn next_puzzle(
        &self,
        seed: &mut u64,
        job: &Job,
    ) -> Result<Option<(Game, Difficulty, Vec<String>)>, Failure> {
        for _ in 0..MOST_TRIES {
            let game = seeded(&self.game, std::mem::replace(seed, seed.wrapping_add(1)))?;
            if game.to_move() != game.players()[0] {
                continue;
            }
            match job.solver().grade(&game)? {
                Grade::Unknown(limit) => return Err(Failure::Limit(limit)),
                Grade::Puzzle(difficulty, winning)
                    if self.difficulty.is_none_or(|wanted| wanted == difficulty) =>
                {
                    return Ok(Some((game, difficulty, winning)));
                }
                _ => {}
            }
        }
        Ok(None)
    }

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
