//! What the builder's runs of forcing moves mean for a race.

use posgame_kernel::Bits;

use super::state::{State, Track};
use crate::techniques::runs::{Run, Runs, Stones};

/// The most moves to try in one position.
const RUN_MOVES: u32 = 1000;

/// A run that wins if the builder moves now, with at most `left` stones.
pub(super) fn find<const W: usize>(
    track: &Track<W>,
    state: &State<W>,
    left: u32,
) -> Option<Run<W>> {
    let players = [state.clock.builder, state.clock.builder.opponent()];
    if players.iter().any(|&player| track.nearest(state, player, 1).is_some()) {
        return None;
    }
    let boards = players.map(|player| track.board(player));
    let rests = state.side(players[0]).rests(boards[0]).map(|(_, rest)| rest);
    let twos = rests.filter(|rest| rest.tail().tail().is_empty()).collect();
    let stones =
        Stones { free: state.free(), owned: players.map(|p| state.side(p).key.owned), left };
    Runs::find(boards, stones, twos, RUN_MOVES)
}

/// The moves of the opponent's that might spoil a run: those in its zone, and those
/// in a set that the move and the forced replies would turn into a threat.
pub(super) fn defences<const W: usize>(
    run: &Run<W>,
    track: &Track<W>,
    state: &State<W>,
) -> Bits<W> {
    let opponent = state.clock.builder.opponent();
    (state.side(opponent).rests(track.board(opponent)))
        .filter(|&(_, rest)| (rest - run.replies).tail().tail().is_empty())
        .fold(run.zone, |defences, (_, rest)| defences | rest)
}
