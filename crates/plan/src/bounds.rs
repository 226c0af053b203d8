//! What can still be proved of a length or a head start, once the search for the least one has met a limit.
//!
//! That search works upwards, and so gives a lower bound. The last of the limits goes to the upper one.

use posgame_conventions::{Ask, Bounds, Refusal, Report, Value};
use posgame_kernel::{Instant, Monitor, Settings};
use posgame_model::{Ending, Game, Play, Player};
use posgame_proof::with_head_start;

/// One part in so many of the time and the nodes is kept back.
const RESERVE: u32 = 8;
/// What a try may take if only the memory has run out.
const NODES: u64 = 100_000;

/// As [`solve`](crate::solve), but makes the most of the report's bounds if a limit comes first.
pub fn solve_or_bound(
    game: &Game,
    ask: Ask,
    settings: &Settings,
    monitor: &Monitor,
) -> Result<Report, Refusal> {
    if !matches!(ask, Ask::Shortest | Ask::LeastHeadStart) {
        return crate::solve(game, ask, settings, monitor);
    }
    let first = Settings {
        deadline: settings
            .deadline
            .map(|end| Instant::now() + end.left() / RESERVE * (RESERVE - 1)),
        node_limit: settings.node_limit.map(|nodes| nodes - nodes / u64::from(RESERVE)),
        ..settings.clone()
    };
    let mut report = crate::solve(game, ask, &first, monitor)?;
    if report.outcome.is_err() {
        let settings = &Settings { prove: false, checkpoint: None, ..settings.clone() };
        let (mut tries, bounds) =
            (Tries { settings, monitor, nodes: report.nodes }, &mut report.bounds);
        if ask == Ask::Shortest {
            bound_length(game, bounds, &mut tries)
        } else {
            bound_head_start(game, bounds, &mut tries)
        }
        report.nodes = tries.nodes;
    }
    Ok(report)
}

struct Tries<'a> {
    settings: &'a Settings,
    monitor: &'a Monitor,
    nodes: u64,
}

impl Tries<'_> {
    /// Each gets half of what is left.
    fn solve(&mut self, game: &Game, ask: Ask) -> Option<Value> {
        let Settings { deadline, node_limit, .. } = *self.settings;
        let half = Settings {
            deadline: deadline.map(|end| Instant::now() + end.left() / 2),
            node_limit: (node_limit.map(|all| all.saturating_sub(self.nodes) / 2))
                .or(deadline.is_none().then_some(NODES)),
            ..self.settings.clone()
        };
        let report = (!self.monitor.is_stopped())
            .then(|| crate::solve(game, ask, &half, self.monitor).ok())??;
        self.nodes += report.nodes;
        report.outcome.ok().map(|solution| solution.value)
    }
}

fn bound_length(game: &Game, bounds: &mut Bounds, tries: &mut Tries) {
    bounds.winner = bounds.winner.or_else(|| match tries.solve(game, Ask::Value)? {
        Value::Ends(Ending::Win(winner)) => Some(winner),
        _ => None,
    });
    let Some(winner) = bounds.winner else { return };
    bounds.at_most = bounds.at_most.or(turns_until_full(game, winner));
    narrow(game, bounds, |turns| {
        Some(tries.solve(game, Ask::Within(winner, turns))? != Value::NoWinWithinBound)
    });
}

fn bound_head_start(game: &Game, bounds: &mut Bounds, tries: &mut Tries) {
    let won = Value::Ends(Ending::Win(Player::KEEPER));
    narrow(game, bounds, |blocks| {
        Some(tries.solve(&with_head_start(game, blocks), Ask::Value)? == won)
    });
    bounds.winner = bounds.at_most.map(|_| Player::KEEPER);
}

/// Bisects. Above a number that is too hard, it looks for one that is enough.
fn narrow(game: &Game, bounds: &mut Bounds, mut is_enough: impl FnMut(u32) -> Option<bool>) {
    let mut low = *bounds.at_least.get_or_insert(0);
    let mut high = bounds.at_most.unwrap_or((2 * low + 16).min(game.owned_by(None).count() as i64));
    while low < high {
        let middle = (low + high) / 2;
        match is_enough(middle as u32) {
            Some(true) => (high, bounds.at_most) = (middle, Some(middle)),
            Some(false) => (low, bounds.at_least) = (middle + 1, Some(middle + 1)),
            None => low = middle + 1,
        }
    }
}

/// The most turns that a player has, if play must end.
fn turns_until_full(game: &Game, player: Player) -> Option<i64> {
    let (turns, mut free) = (game.turns(), game.owned_by(None).count());
    match game.rules().play() {
        Play::Turns => {
            let (mut mover, mut opening, mut own) = (game.to_move(), turns.opening.iter(), 0);
            while free > 0 {
                free =
                    free.saturating_sub(
                        *opening.next().unwrap_or(&turns.bias[mover as usize]) as usize
                    );
                (own, mover) = (own + i64::from(mover == player), mover.opponent());
            }
            Some(own)
        }
        Play::Offers(_) | Play::Painting => Some(free.div_ceil(2) as i64),
        Play::Coin | Play::Tokens | Play::Chase(_) => None,
    }
}
