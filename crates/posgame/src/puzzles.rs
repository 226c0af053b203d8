//! Starts of a chase that the keeper can win: graded puzzles, and the levels of Trap the Tiger.

use std::fmt;
use std::str::FromStr;

use posgame_conventions::Ask;
use posgame_model::Player as Side;

use crate::text::choose;
use crate::{Error, Game, Limit, Limited, Outcome, Result, Solver};

/// After so many seeds in a row without a puzzle, the search for one gives up.
pub const MOST_TRIES: u64 = 2_000;
/// The blocks on the first board of Trap the Tiger.
pub const FIRST_TIGER_LEVEL: u32 = 30;
/// Each move fewer than this earns points.
const SLOW_MOVES: usize = 50;
/// After so many starts that the keeper loses, the levels have run out.
const SEEDS_PER_LEVEL: u64 = 1_000;

/// The start that a seed gives in a family of chases, such as `chat-noir:11` or `angel:1@7x7`.
pub fn seeded(spec: &str, seed: u64) -> Result<Game> {
    let (family, board) = spec.split_at(spec.find('@').unwrap_or(spec.len()));
    Game::from_spec(&format!("{family},seed={seed}{board}"))
}

/// What a level of Trap the Tiger scores, if it is won in so many moves.
pub fn tiger_points(blocks: u32, moves: usize) -> usize {
    (FIRST_TIGER_LEVEL + 1).saturating_sub(blocks) as usize
        * SLOW_MOVES.saturating_sub(moves).max(1)
}

/// The answer of [`Solver::find_puzzle`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The start, whose name is its spec.
    pub game: Game,
    /// Its seed.
    pub seed: u64,
    /// Its grade.
    pub difficulty: Difficulty,
    /// The first blocks that win.
    pub winning_moves: Vec<String>,
}

/// How hard a start is for the keeper, by how many first blocks win. It is parsed from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// Every first block wins.
    Easy,
    /// Five or more do, but not all.
    Medium,
    /// Two to four do.
    Hard,
    /// Exactly one does.
    Expert,
}

impl Difficulty {
    /// The spelling that is parsed, such as `easy`.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];
        choose("difficulty", name, all.map(|difficulty| (difficulty.name(), difficulty)))
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The answer of [`Solver::grade`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// The keeper wins, after these first blocks and no others.
    Puzzle(Difficulty, Vec<String>),
    /// The runner wins, so it is no puzzle.
    Lost,
    /// A limit came first.
    Unknown(Limit),
}

impl Solver {
    /// Grades a chase with the keeper to move as a puzzle.
    pub fn grade(&self, game: &Game) -> Result<Grade> {
        game.require_chase("a grade")?;
        if game.position.to_move() != Side::KEEPER {
            return Err(Error::input("a puzzle starts with a block"));
        }
        let game = Game { ask: Ask::Value, ..game.clone() };
        let (moves, mut winning) = (self.moves(&game)?, Vec::new());
        for (name, outcome) in moves.iter() {
            match outcome {
                Outcome::Unknown(limit) => return Ok(Grade::Unknown(limit)),
                Outcome::Win(player) if player == game.to_move() => winning.push(name.to_owned()),
                _ => {}
            }
        }
        let difficulty = match winning.len() {
            0 => return Ok(Grade::Lost),
            all if all == moves.iter().count() => Difficulty::Easy,
            1 => Difficulty::Expert,
            2..=4 => Difficulty::Hard,
            _ => Difficulty::Medium,
        };
        Ok(Grade::Puzzle(difficulty, winning))
    }

    /// The first puzzle from a seed on in a family of chases, perhaps of one difficulty. `None` after
    /// [`MOST_TRIES`] seeds. The limits are for each seed.
    pub fn find_puzzle(
        &self,
        spec: &str,
        wanted: Option<Difficulty>,
        seed: u64,
    ) -> Result<Limited<Option<Puzzle>>> {
        if !Game::from_spec(spec)?.is_chase() || spec.to_lowercase().contains("seed") {
            return Err(Error::input(
                "puzzles come from a chat-noir or angel spec with no seed, such as chat-noir:11",
            ));
        }
        for seed in (0..MOST_TRIES).map(|tried| seed.wrapping_add(tried)) {
            let game = seeded(spec, seed)?;
            match (game.position.to_move() == Side::KEEPER)
                .then(|| self.grade(&game))
                .transpose()?
            {
                Some(Grade::Unknown(limit)) => return Ok(Err(limit)),
                Some(Grade::Puzzle(difficulty, winning_moves))
                    if wanted.is_none_or(|wanted| wanted == difficulty) =>
                {
                    return Ok(Ok(Some(Puzzle { game, seed, difficulty, winning_moves })));
                }
                _ => {}
            }
        }
        Ok(Ok(None))
    }

    /// The level of Trap the Tiger with so many blocks, for a seed: a start that the keeper wins. `None` if none is found.
    pub fn tiger_level(&self, blocks: u32, seed: u64) -> Result<Limited<Option<Game>>> {
        // Each level has seeds of its own, so that no two look alike.
        let first = seed
            .wrapping_mul(FIRST_TIGER_LEVEL.into())
            .wrapping_add(blocks.into())
            .wrapping_mul(SEEDS_PER_LEVEL);
        for tried in 0..SEEDS_PER_LEVEL {
            let game = seeded(&format!("chat-noir:11,blocks={blocks}"), first.wrapping_add(tried))?;
            match self.solve(&game)?.outcome() {
                Outcome::Unknown(limit) => return Ok(Err(limit)),
                Outcome::Win(winner) if winner == game.to_move() => return Ok(Ok(Some(game))),
                _ => {}
            }
        }
        Ok(Ok(None))
    }
}
