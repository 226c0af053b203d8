//! `posgame play`.

pub mod opponent;
mod session;
pub mod tiger;

use std::time::Duration;

use clap::{Args, value_parser};

use self::opponent::Opponent;
use self::session::Session;
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job};
use crate::cli::options::GameOptions;
use crate::cli::setup::Asking;
use crate::cli::units;
use crate::{Coin, Limit, Solver};

#[derive(Args)]
#[command(after_help = "During play, `help` lists what can be typed.")]
pub struct Play {
    /// Your side: a player, `both` or `neither` [default: whoever moves first]
    #[arg(long = "as", value_name = "PLAYER")]
    side: Option<String>,

    /// The seed of the coin under random-turn [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How long the computer may think about each move or hint
    #[arg(long, value_name = "TIME", default_value = "3s", value_parser = units::parse_time)]
    time_limit: Duration,

    /// The most memory for the computer's search [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,

    /// How many threads search [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    opponent: Opponent,
    #[command(flatten)]
    game: GameOptions,
}

impl Command for Play {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        if self.game.game == "-" {
            let message = "the moves are read from standard input, so the game cannot be";
            return Err(Failure::Message(message.into()));
        }
        let loaded = self.game.load_any(&Asking::nothing(), job)?;
        let solver = Solver::new()
            .control(&job.control)
            .time_limit(self.time_limit)
            .threads(self.threads.map_or(0, usize::from));
        let solver = self.memory.into_iter().fold(solver, Solver::memory);
        let lineup = self.opponent.line_up(loaded, self.side.as_deref(), &solver, job)?;
        job.end_progress();
        let has_coin = lineup.game.rules().has_random_turns();
        if self.seed.is_some() && !has_coin {
            return Err(Failure::Message("--seed is for the coin of random-turn games".into()));
        }
        Session::new(job, lineup, solver, has_coin.then(|| Coin::new(self.seed))).run()?;
        Ok(Answer::default())
    }

    fn cut_short(&self, _: &Job, _: Limit) -> Answer {
        let text = "\nThe game is left unfinished.".into();
        Answer { text, status: Status::Unknown, ..Answer::default() }
    }
}
