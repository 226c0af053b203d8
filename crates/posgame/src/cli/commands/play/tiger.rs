//! `posgame tiger`: Trap the Tiger, a run of Chat Noir games with ever fewer blocks.

use clap::{Args, ValueEnum, value_parser};

use super::opponent::Lineup;
use super::session::Session;
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job};
use crate::puzzles::{FIRST_TIGER_LEVEL, tiger_points};
use crate::{Coin, Limit, Outcome, Solver, Strategy};

#[derive(Args)]
#[command(
    after_help = "A level scores (31 - blocks) x (50 - your moves), and at least 31 - blocks."
)]
pub struct Tiger {
    /// The blocks on the first board
    #[arg(long, value_name = "BLOCKS", default_value_t = FIRST_TIGER_LEVEL, value_parser = value_parser!(u32).range(1..=i64::from(FIRST_TIGER_LEVEL)))]
    level: u32,

    /// The seed of the boards [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How the tiger plays
    #[arg(long, value_name = "STRATEGY", default_value = "shortest-path")]
    against: Runner,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Runner {
    ShortestPath,
    Perfect,
}

impl Command for Tiger {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let (seed, solver) = (Coin::new(self.seed).seed, Solver::new().control(&job.control));
        job.print(&format!(
            "Trap the Tiger, with the seed {seed}. You are the Keeper, and the tiger is the Cat.\n\
             Every level can be won. Type a cell to block it, or `help`.\n"
        ))?;
        let mut score = 0;
        for blocks in (1..=self.level).rev() {
            let Some(game) = solver.tiger_level(blocks, seed)?.map_err(Failure::Limit)? else {
                break;
            };
            job.print(&format!("\nLevel of {blocks} blocks. Score so far: {score}.\n"))?;
            let keeper = game.to_move();
            let strategy =
                (self.against == Runner::ShortestPath).then(|| Strategy::shortest_path(&game));
            let lineup = Lineup {
                strategies: Vec::from_iter(strategy.transpose()?),
                humans: vec![keeper],
                game,
            };
            let (game, moves) = Session::new(job, lineup, solver.clone(), None).run_scored()?;
            if game.ending() != Some(Outcome::Win(keeper)) {
                let escape = if game.is_over() { "The tiger has escaped. " } else { "" };
                return Ok(Answer {
                    text: format!("{escape}Final score: {score}."),
                    ..Answer::default()
                });
            }
            let points = tiger_points(blocks, moves);
            score += points;
            job.print(&format!("Trapped in {moves} moves, for {points} points.\n"))?;
        }
        let text = format!("No further level that can be won was found. Final score: {score}.");
        Ok(Answer { text, ..Answer::default() })
    }

    fn cut_short(&self, _: &Job, _: Limit) -> Answer {
        let text = "\nThe game is left unfinished.".into();
        Answer { text, status: Status::Unknown, ..Answer::default() }
    }
}
