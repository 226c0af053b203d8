//! What runs of forcing moves mean for a race. They are tried on bit sets alone, which costs far less
//! than a node.

use posgame_kernel::{Bits, Technique};
use posgame_model::Player;

use super::state::State;
use super::track::Track;
use crate::board::Board;
use crate::techniques::runs::{Run, Runs, Stones};

/// The most moves to try in one position.
const RUN_MOVES: u32 = 200;
/// A certificate must find the search's runs again, though it meets the sets in another order.
const LONG_RUN_MOVES: u32 = 2000;

/// One player's view of a state with single stones, in which nobody has a threat.
pub(super) struct Runner<'a, const W: usize> {
    state: &'a State<W>,
    player: Player,
    boards: [&'a Board<W>; 2],
    stones: Stones<W>,
    twos: Vec<Bits<W>>,
}

impl<const W: usize> Track<'_, W> {
    /// `None` if the state is of another kind, or the player cannot force.
    pub fn runner<'a>(&'a self, state: &'a State<W>, player: Player) -> Option<Runner<'a, W>> {
        let (clock, players) = (state.clock, [player, player.opponent()]);
        if !self.uses(Technique::Threats) || !self.schedule.is_single(clock) {
            return None;
        }
        let boards = players.map(|player| self.board(player));
        let rests = state.side(player).rests(boards[0]).map(|(_, rest)| rest);
        let twos = Vec::from_iter(rests.filter(|rest| rest.tail().tail().is_empty()));
        if twos.is_empty() || players.iter().any(|&p| self.nearest(state, p, 1).is_some()) {
            return None;
        }
        // A bound on the opponent, who only replies and then loses, does not matter.
        let is_bounded = clock.bound.is_some_and(|(bounded, _)| bounded == player);
        let left = if is_bounded { self.schedule.stones(clock)[player as usize] } else { u32::MAX };
        let owned = players.map(|player| state.side(player).key.owned);
        Some(Runner {
            state,
            player,
            boards,
            stones: Stones { free: state.free(), owned, left },
            twos,
        })
    }
}

impl<const W: usize> Runner<'_, W> {
    /// A run that wins if the player moves now.
    pub fn run(&self) -> Option<Run<W>> {
        Runs::find(self.boards, self.stones, self.twos.clone(), RUN_MOVES)
    }

    /// The same with more effort.
    pub fn long_run(&self) -> Option<Run<W>> {
        Runs::find(self.boards, self.stones, self.twos.clone(), LONG_RUN_MOVES)
    }

    /// Those of the opponent's `moves` that spoil this run, and leave no other. A run that survives one move
    /// wins without it too, and so answers all that do not spoil it. Forcing moves are left to the search.
    pub fn defences(&self, run: &Run<W>, mut moves: Bits<W>) -> Bits<W> {
        moves &= self.spoilers(run);
        for defence in (moves - self.spoilers_by(Bits::EMPTY)).iter() {
            if moves.has(defence) {
                let Stones { free, owned: [own, others], left } = self.stones;
                let stones = Stones {
                    free: free.without(defence),
                    owned: [own, others.with(defence)],
                    left,
                };
                if let Some(run) = Runs::find(self.boards, stones, self.twos.clone(), RUN_MOVES) {
                    moves &= self.spoilers(&run).without(defence);
                }
            }
        }
        moves
    }

    /// The moves of the opponent's that might spoil a run: those in its zone, and those
    /// in a set that the move and the forced replies would turn into a threat.
    fn spoilers(&self, run: &Run<W>) -> Bits<W> {
        run.zone | self.spoilers_by(run.replies)
    }

    /// The moves that would make a threat, with these other stones.
    fn spoilers_by(&self, replies: Bits<W>) -> Bits<W> {
        (self.state.side(self.player.opponent()).rests(self.boards[1]))
            .filter(|&(_, rest)| (rest - replies).tail().tail().is_empty())
            .fold(Bits::EMPTY, |spoilers, (_, rest)| spoilers | rest)
    }
}
