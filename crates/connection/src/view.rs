//! A position as one player sees it: the opponent's stones are gone, and the player's own join
//! whatever they touch.

use posgame_kernel::Bits;
use posgame_model::{Player, Vertex};

use crate::board::{Board, Position};

/// A *node* is a free cell, or a group of the player's, which goes by its first stone.
pub(crate) struct View<const W: usize> {
    pub free: Bits<W>,
    pub groups: Bits<W>,
    /// For each node, the other nodes that it touches, itself or through a group.
    pub near: Vec<Bits<W>>,
    /// For each node, the sides that it so touches.
    pub sides: Vec<u8>,
    /// For each side, the nodes that touch it.
    pub touching: [Bits<W>; 3],
    side_count: usize,
}

/// What a free cell is worth to the player.
pub(crate) enum Life<const W: usize> {
    /// Its neighbours are joined to each other and to its sides without it.
    Dead,
    /// That would be so if the opponent had any one of these.
    Killers(Bits<W>),
}

impl<const W: usize> View<W> {
    pub fn new(board: &Board<W>) -> Self {
        let (near, sides) = (vec![Bits::EMPTY; board.len()], vec![0; board.len()]);
        Self {
            free: Bits::EMPTY,
            groups: Bits::EMPTY,
            near,
            sides,
            touching: [Bits::EMPTY; 3],
            side_count: board.side_count,
        }
    }

    #[inline(always)]
    pub fn look(&mut self, board: &Board<W>, position: &Position<W>, player: Player) {
        (self.free, self.groups) = (board.free(position), Bits::EMPTY);
        for cell in self.free.iter().map(|cell| cell as usize) {
            self.near[cell] = board.neighbours[cell] & self.free;
            self.sides[cell] = board.sides_at[player as usize][cell];
        }
        let mut stones = position.stones_of(player);
        while let Some(first) = stones.first() {
            let group = board.group(player, first, stones);
            let around = group.around & self.free;
            (stones, self.groups) = (stones - group.members, self.groups.with(first));
            (self.near[first as usize], self.sides[first as usize]) = (around, group.sides);
            for cell in around.iter() {
                self.near[cell as usize] |= around.without(cell).with(first);
                self.sides[cell as usize] |= group.sides;
            }
        }
        self.touching = [Bits::EMPTY; 3];
        for node in (self.free | self.groups).iter().filter(|&node| self.sides[node as usize] != 0)
        {
            for side in
                (0..self.side_count).filter(|side| self.sides[node as usize] >> side & 1 == 1)
            {
                self.touching[side] = self.touching[side].with(node);
            }
        }
    }

    /// The free cells that a node touches.
    #[inline(always)]
    pub fn around(&self, node: Vertex) -> Bits<W> {
        self.near[node as usize] & self.free
    }

    #[inline(always)]
    pub fn life(&self, cell: Vertex) -> Life<W> {
        let (around, sides) = (self.around(cell), self.sides[cell as usize]);
        let mut killers = around;
        let mut is_dead = sides.count_ones() < self.side_count as u32;
        if !is_dead {
            return Life::Killers(Bits::EMPTY);
        }
        for near in around.iter() {
            let own_sides = self.sides[near as usize];
            let mut strangers = (around - self.near[near as usize]).without(near);
            // With two sides, a side joins all that touches it.
            for side in (0..2).filter(|side| self.side_count == 2 && own_sides >> side & 1 == 1) {
                strangers = strangers - self.touching[side];
            }
            let lacks_side = sides & !own_sides != 0;
            if lacks_side || !strangers.is_empty() {
                let is_lone = !lacks_side && strangers.tail().is_empty();
                killers &= if is_lone { strangers } else { Bits::EMPTY }.with(near);
                is_dead = false;
                if killers.is_empty() {
                    break;
                }
            }
        }
        if is_dead { Life::Dead } else { Life::Killers(killers) }
    }
}
