//! Plays seeded games on all cores, and counts how they end.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use posgame_kernel::Limit;
use posgame_kernel::threads::{on_each, on_large_stack};
use posgame_model::Ending;
use posgame_theory::{Effort, Halt};

/// One game.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    /// `None` if it could not be told whether the goal was met.
    pub ending: Option<Ending>,
    /// The moves of a perfect player that were only guesses.
    pub guesses: u64,
}

/// Many games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The wins of the lead, and of the other.
    pub wins: [u64; 2],
    /// The draws.
    pub draws: u64,
    /// The games whose end could not be judged.
    pub undecided: u64,
    /// The moves of a perfect player that were only guesses.
    pub guesses: u64,
    /// What kept the other games from being played.
    pub limit: Option<Limit>,
}

/// Each game's choices depend only on the seed and its number, so the threads change nothing.
pub fn tally(
    games: u64,
    seed: u64,
    effort: &Effort,
    play: impl Fn(&mut Rng) -> Result<Played, Halt> + Sync,
) -> Result<Tally, String> {
    let (next, base) = (AtomicU64::new(0), Rng::with_seed(seed).u64(..));
    let work = || {
        let mut tally = Tally::default();
        for number in std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&number| number < games)
        {
            let mut random = Rng::with_seed(base.wrapping_add(number)).fork();
            match effort.poll().and_then(|()| play(&mut random)) {
                Ok(Played { ending, guesses }) => {
                    tally.guesses += guesses;
                    *match ending {
                        Some(Ending::Win(winner)) => &mut tally.wins[winner as usize],
                        Some(Ending::Draw | Ending::Score(_)) => &mut tally.draws,
                        None => &mut tally.undecided,
                    } += 1;
                }
                Err(Halt::Limit(limit)) => return Ok(Tally { limit: Some(limit), ..tally }),
                Err(Halt::Refused(cause)) => return Err(cause),
            }
        }
        Ok(tally)
    };
    let threads = games.min(effort.settings.threads as u64) as usize;
    let parts = on_large_stack(|| on_each(threads, work)).map_err(|_| "cannot start a thread")?;
    parts.into_iter().try_fold(Tally::default(), |sum, part| {
        let part = part?;
        Ok(Tally {
            wins: [0, 1].map(|side| sum.wins[side] + part.wins[side]),
            draws: sum.draws + part.draws,
            undecided: sum.undecided + part.undecided,
            guesses: sum.guesses + part.guesses,
            limit: sum.limit.or(part.limit),
        })
    })
}
