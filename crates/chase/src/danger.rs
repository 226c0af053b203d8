//! The jumps that single blocks cannot stop.
//!
//! A jump is dangerous if it reaches a goal, or if two dangerous jumps may follow it. After any other
//! the keeper blocks the one dangerous jump each time, and wins. So only the cells on a run of
//! dangerous jumps from the runner are live, and the rest are as good as blocked.

use std::array::from_fn;

use posgame_kernel::Bits;

use crate::arena::{Arena, Cell};

/// Stands for a number of turns when there is no bound.
pub(crate) const UNBOUNDED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Danger<const W: usize> {
    /// The landings of the runner's dangerous jumps.
    pub threats: Bits<W>,
    pub live: Bits<W>,
    /// How many dangerous jumps the runner can come to make.
    pub jumps: u32,
}

/// A loop that is sure to be unrolled, so that its arrays stay in registers.
#[inline(always)]
fn each_way(mut visit: impl FnMut(usize)) {
    visit(0);
    visit(1);
    visit(2);
    visit(3);
    visit(4);
    visit(5);
}

impl<const W: usize> Arena<W> {
    /// For a runner on an inner cell, who has `turns` moves. With `due` threats or fewer, only they
    /// are worked out.
    #[inline(always)]
    pub fn danger(&self, cell: Cell, free: Bits<W>, due: u32, turns: u32) -> Danger<W> {
        if self.is_ring && turns == UNBOUNDED {
            self.danger_in_ring(cell, free, due)
        } else {
            self.danger_of_any_jumps(cell, free, due, turns)
        }
    }

    /// Plain Chat Noir, in registers: a step is followed by itself or one beside it.
    #[inline(always)]
    fn danger_in_ring(&self, cell: Cell, free: Bits<W>, due: u32) -> Danger<W> {
        let shifts: [u32; 3] = from_fn(|way| self.shifts[way] as u32);
        let forward = |cells: Bits<W>, way: usize| {
            if way < 3 { cells.raised(shifts[way]) } else { cells.lowered(shifts[way - 3]) }
        };
        let beyond = free - self.near[cell as usize];
        let (goals, inner) = (free & self.rim, free & self.inner);
        let mut landings = [goals; 6];
        let mut starts: [_; 6] = from_fn(|way| forward(goals & beyond, (way + 3) % 6));
        loop {
            let mut news = Bits::EMPTY;
            each_way(
                #[inline(always)]
                |way| {
                    let (left, ahead, right) =
                        (starts[(way + 5) % 6], starts[way], starts[(way + 1) % 6]);
                    let grown = goals | (inner & ((left & right) | (ahead & (left | right))));
                    news |= grown - landings[way];
                    landings[way] = grown;
                    starts[way] = forward(grown & beyond, (way + 3) % 6);
                },
            );
            if news.is_empty() {
                break;
            }
        }
        let runner = Bits::EMPTY.with(cell);
        let mut reached: [_; 6] = from_fn(|way| forward(runner, way) & landings[way]);
        let threats = union(&reached);
        if threats.len() <= due {
            return Danger { threats, live: threats, jumps: 0 };
        }
        loop {
            let mut news = Bits::EMPTY;
            each_way(
                #[inline(always)]
                |way| {
                    let from =
                        (reached[(way + 5) % 6] | reached[way] | reached[(way + 1) % 6]) & inner;
                    let next = forward(from, way) & landings[way] & beyond;
                    news |= next - reached[way];
                    reached[way] |= next;
                },
            );
            if news.is_empty() {
                let jumps = reached.iter().map(|cells| cells.len()).sum();
                return Danger { threats, live: union(&reached), jumps };
            }
        }
    }

    fn danger_of_any_jumps(&self, cell: Cell, free: Bits<W>, due: u32, turns: u32) -> Danger<W> {
        if turns == 0 {
            return Danger { threats: Bits::EMPTY, live: Bits::EMPTY, jumps: 0 };
        }
        let beyond = free - self.near[cell as usize];
        let layers = self.layers(free, beyond, turns);
        let mut in_time = (0..turns as usize).rev().map(|rank| &layers[rank.min(layers.len() - 1)]);
        let runner = Bits::EMPTY.with(cell);
        let firsts = self.shifts.iter().zip(in_time.next().into_iter().flatten());
        let mut newest: Vec<_> =
            firsts.map(|(&shift, &landings)| runner.shifted(shift) & landings).collect();
        let threats = union(&newest);
        if threats.len() <= due {
            return Danger { threats, live: threats, jumps: 0 };
        }
        let (mut reached, mut starts) = (newest.clone(), newest.clone());
        for landings in in_time {
            starts.fill(Bits::EMPTY);
            for (&cells, onward) in
                newest.iter().zip(&self.onward).filter(|(cells, _)| !cells.is_empty())
            {
                onward.iter().for_each(|&way| starts[way] |= cells);
            }
            for (way, &shift) in self.shifts.iter().enumerate() {
                let next = (starts[way] & self.inner).shifted(shift) & landings[way] & beyond;
                newest[way] = next - reached[way];
                reached[way] |= next;
            }
            if union(&newest).is_empty() {
                break;
            }
        }
        Danger {
            threats,
            live: union(&reached),
            jumps: reached.iter().map(|cells| cells.len()).sum(),
        }
    }

    /// For each number of further moves below `turns`, until nothing changes, and for each jump:
    /// the landings at which it is dangerous.
    fn layers(&self, free: Bits<W>, beyond: Bits<W>, turns: u32) -> Vec<Vec<Bits<W>>> {
        let (goals, inner) = (free & (self.rim | self.ways_out), free & self.inner);
        let mut layers = vec![vec![free & self.rim; self.shifts.len()]];
        while layers.len() < turns as usize {
            let last = &layers[layers.len() - 1];
            let back = |(&landings, &shift): (&Bits<W>, &i32)| (landings & beyond).shifted(-shift);
            let starts: Vec<_> = last.iter().zip(&self.shifts).map(back).collect();
            let grown = |onward: &Vec<usize>| {
                let count = |(once, twice), &way: &usize| {
                    (once | starts[way], twice | (once & starts[way]))
                };
                goals | (inner & onward.iter().fold((Bits::EMPTY, Bits::EMPTY), count).1)
            };
            let next: Vec<_> = self.onward.iter().map(grown).collect();
            if next == *last {
                break;
            }
            layers.push(next);
        }
        layers
    }
}

#[inline(always)]
fn union<const W: usize>(sets: &[Bits<W>]) -> Bits<W> {
    sets.iter().fold(Bits::EMPTY, |all, &cells| all | cells)
}
