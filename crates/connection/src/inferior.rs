//! Cells that need not be played.
//!
//! A *dead* cell never decides the game, so either player may be given it. A player has *captured* two
//! cells if each is dead once the player has the other, and may be given both. A move is *vulnerable*
//! if the opponent can kill it, and *dominated* by a move of the same player's that kills it.

use posgame_kernel::Bits;
use posgame_model::{Player, Vertex};

use crate::board::{Board, Position};
use crate::view::{Life, View};

#[derive(Clone, Copy)]
pub(crate) enum Fill {
    Dead(Player, Vertex),
    Captured(Player, [Vertex; 2]),
}

/// Both players' views of one position.
pub(crate) struct Survey<const W: usize> {
    pub views: [View<W>; 2],
    /// For each player and free cell, the moves of that player's that kill it.
    pub killers: [Vec<Bits<W>>; 2],
}

impl<const W: usize> Survey<W> {
    pub fn new(board: &Board<W>) -> Self {
        Self {
            views: [(); 2].map(|()| View::new(board)),
            killers: [(); 2].map(|()| vec![Bits::EMPTY; board.len()]),
        }
    }

    /// Gives away dead and captured cells until none is left, and leaves the survey up to date.
    /// With a `taker`, nobody else gets any, and the survey is of no further use.
    #[inline(always)]
    pub fn fill(
        &mut self,
        board: &Board<W>,
        position: &mut Position<W>,
        taker: Option<Player>,
        fills: &mut Vec<Fill>,
    ) {
        loop {
            let known = fills.len();
            for &viewer in board.joiners {
                let (view, killer) = (&mut self.views[viewer as usize], viewer.opponent());
                view.look(board, position, viewer);
                let killers = &mut self.killers[killer as usize];
                let mut free = view.free;
                // A dead cell stays dead as others are filled, so one view serves for the whole round.
                for cell in view.free.iter() {
                    let Life::Killers(found) = view.life(cell) else {
                        position.place(taker.unwrap_or(killer), cell);
                        fills.push(Fill::Dead(taker.unwrap_or(killer), cell));
                        free = free.without(cell);
                        continue;
                    };
                    killers[cell as usize] = found;
                    let is_mutual =
                        |&other: &Vertex| other < cell && killers[other as usize].has(cell);
                    if let Some(other) =
                        (found & free).iter().find(is_mutual).filter(|_| taker != Some(viewer))
                    {
                        [cell, other].into_iter().for_each(|cell| position.place(killer, cell));
                        fills.push(Fill::Captured(killer, [cell, other]));
                        free = free.without(cell).without(other);
                    }
                }
            }
            if fills.len() == known {
                return;
            }
        }
    }

    /// The moves among these that the mover can do without, each with the move that shows it: the
    /// dominated ones, then the vulnerable ones.
    pub fn excuses(&self, mover: Player, moves: Bits<W>) -> [Vec<[Vertex; 2]>; 2] {
        let killers = |player: Player, cell: Vertex| self.killers[player as usize][cell as usize];
        let killed: Vec<_> = moves
            .iter()
            .filter_map(|cell| Some([cell, killers(mover.opponent(), cell).first()?]))
            .collect();
        let mut excused: Bits<W> = killed.iter().map(|&[cell, _]| cell).collect();
        let (mut dominated, mut relied_on) = (Vec::new(), Bits::<W>::EMPTY);
        for cell in (moves - excused).iter() {
            if let Some(better) =
                (killers(mover, cell) - excused).first().filter(|_| !relied_on.has(cell))
            {
                dominated.push([cell, better]);
                (excused, relied_on) = (excused.with(cell), relied_on.with(better));
            }
        }
        [dominated, killed]
    }
}

/// Whether a stone would be dead if it were a free cell.
#[inline(always)]
pub(crate) fn is_dead_stone<const W: usize>(
    board: &Board<W>,
    position: &Position<W>,
    stone: Vertex,
) -> bool {
    let free = board.free(position);
    board.joiners.iter().any(|&player| {
        let stones = position.stones_of(player).without(stone);
        let group = board.group(player, stone, stones);
        let around = group.around & free;
        let is_joined = |near: Vertex| {
            let own = board.group(player, near, stones);
            let shares_side = |other| {
                board.side_count == 2 && own.sides & board.group(player, other, stones).sides != 0
            };
            group.sides & !own.sides == 0
                && (around - own.around).without(near).iter().all(shares_side)
        };
        group.sides != board.all_sides() && around.iter().all(is_joined)
    })
}
