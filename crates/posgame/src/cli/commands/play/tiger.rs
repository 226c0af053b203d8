//! `posgame tiger`: Trap the Tiger, a run of Chat Noir games with ever fewer blocks.

use crate::{Game, Limit, Outcome, Solver, Strategy};
use clap::{Args, ValueEnum, value_parser};

use super::coin::Coin;
use super::opponent::Lineup;
use super::session::Session;
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::supervisor::{Command, Job};

const FIRST_LEVEL: u32 = 30;
/// Each move fewer than this earns points.
const SLOW_MOVES: usize = 50;
/// After so many starts that the keeper loses, the levels have run out.
const MOST_TRIES: u64 = 1000;

#[derive(Args)]
#[command(
    after_help = "A level scores (31 - blocks) x (50 - your moves), and at least 31 - blocks."
)]
pub struct Tiger {
    /// The blocks on the first board
    #[arg(long, value_name = "BLOCKS", default_value_t = FIRST_LEVEL, value_parser = value_parser!(u32).range(1..=i64::from(FIRST_LEVEL)))]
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
            let Some(game) = level(&solver, blocks, seed)? else { break };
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
            let points = points(blocks, moves);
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

/// What a level scores.
pub fn points(blocks: u32, moves: usize) -> usize {
    (FIRST_LEVEL + 1).saturating_sub(blocks) as usize * SLOW_MOVES.saturating_sub(moves).max(1)
}

/// The first start from a seed on that the keeper wins.
pub fn level(solver: &Solver, blocks: u32, seed: u64) -> Result<Option<Game>, Failure> {
    // Each level has seeds of its own, so that no two look alike.
    let first = seed
        .wrapping_mul(u64::from(FIRST_LEVEL))
        .wrapping_add(u64::from(blocks))
        .wrapping_mul(MOST_TRIES);
    for tried in 0..MOST_TRIES {
        let game = Game::from_spec(&format!(
            "chat-noir:11,blocks={blocks},seed={}",
            first.wrapping_add(tried)
        ))?;
        match solver.solve(&game)?.outcome() {
            Outcome::Unknown(limit) => return Err(Failure::Limit(limit)),
            Outcome::Win(winner) if winner == game.to_move() => return Ok(Some(game)),
            _ => {}
        }
    }
    Ok(None)
}
