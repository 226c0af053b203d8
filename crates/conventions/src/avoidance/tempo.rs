//! A count of safe moves, with one stone a turn.
//!
//! A vertex is *fatal* to a player if it completes a set of theirs. The *loser* can take none of those, and
//! must leave one vertex of each of some disjoint sets of two. Call the loser's other vertices *shared*.
//! The *winner* keeps to vertices that hold no set of the winner's. Of those the winner takes the shared
//! ones first, and gets half, each of which costs the loser a move. The ones fatal to the loser can wait.

use posgame_kernel::Bits;

use super::position::{Position, Role, Schedule};

/// Whether the hunter succeeds, if one player is sure to outlast the other.
pub(super) fn outcome<const W: usize>(position: &Position<W>, schedule: &Schedule) -> Option<bool> {
    // Against a hunter with no sets it sees little that a count of the fatal vertices misses.
    if !position.has_single_turns(schedule) || position.sets_of(Role::Hunter).is_empty() {
        return None;
    }
    let fatal = position.sets.each_ref().map(|family| family.singles());
    let outlasts =
        |winner| (!position.has_clock(winner)).then(|| last_stone(position, fatal, winner))?;
    // The prey is also saved by a full board, but the hunter needs room for the prey's last stone.
    if outlasts(Role::Hunter).is_some_and(|stones| stones <= position.vertices.len()) {
        return Some(true);
    }
    outlasts(Role::Prey).map(|_| false)
}

/// The stones of both players within which the loser completes a set, if the winner is safe for so long.
fn last_stone<const W: usize>(
    position: &Position<W>,
    fatal: [Bits<W>; 2],
    winner: Role,
) -> Option<u32> {
    let loser = winner.opponent();
    let reserve = fatal[loser as usize];
    let (mut shared, mut pairs) = (position.vertices - reserve, 0);
    for &set in position.sets_of(loser).sets() {
        if set.tail().tail().is_empty() && set.is_within(shared) {
            (shared, pairs) = (shared - set, pairs + 1);
        }
    }
    let mut safe = (shared | reserve) - fatal[winner as usize];
    for &set in position.sets_of(winner).sets() {
        if set.is_within(safe) {
            safe = safe.without((set & shared).first().or(set.first())?);
        }
    }
    let lead = u32::from(position.mover == winner);
    let snatched = ((safe & shared).len() + lead) / 2;
    let losers_moves = shared.len() + pairs - snatched;
    (snatched + (safe & reserve).len() >= losers_moves + lead)
        .then_some(2 * losers_moves + lead + 1)
}
