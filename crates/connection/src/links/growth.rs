//! The links from one side, the smallest first.

use posgame_kernel::Bits;
use posgame_model::Vertex;

use super::link::{How, Id, Link, MOST_LINKS, MOST_SEMIS};
use super::list::List;
use crate::view::View;

/// What a node could still use.
#[derive(Clone, Copy)]
pub(super) struct Want<const W: usize> {
    /// The cells that are in all its links, the queued ones too.
    needed: Bits<W>,
    /// The cells that two semi-links avoid, of which one has not been combined.
    spared: Bits<W>,
}

impl<const W: usize> Want<W> {
    pub const ALL: Self = Self { needed: Bits::FULL, spared: Bits::EMPTY };
}

pub(super) struct Growth<'a, const W: usize> {
    pub view: &'a View<W>,
    pub side: u8,
    pub all: &'a mut Vec<Link<W>>,
    pub full: &'a mut [List<W, MOST_LINKS>],
    pub semis: &'a mut [List<W, MOST_SEMIS>],
    pub wants: &'a mut [Want<W>],
    pub queue: &'a mut [Vec<Id>],
    /// The nodes that can use another link.
    pub targets: Bits<W>,
    /// Those that have no room for another semi-link.
    pub crowded: Bits<W>,
    /// Those whose latest semi-links have not been combined.
    pub fresh: Bits<W>,
    /// That of the links which are being grown.
    pub size: usize,
}

impl<const W: usize> Growth<'_, W> {
    /// Returns the nodes that have a link.
    #[inline(always)]
    pub fn run(mut self) -> Bits<W> {
        let (nodes, mut reached) = (self.view.free | self.view.groups, Bits::EMPTY);
        for node in nodes.iter() {
            self.full[node as usize].clear();
            self.semis[node as usize].clear();
            self.wants[node as usize] = Want::ALL;
        }
        let touching = self.view.touching[usize::from(self.side)];
        for node in touching.iter() {
            self.enqueue(node, Bits::EMPTY, How::Touch(self.side));
        }
        self.targets = nodes - touching;
        while self.size <= self.view.free.len() as usize {
            while let Some(id) = self.queue[self.size].pop() {
                let Link { node, carrier, .. } = self.all[id as usize];
                let list = &mut self.full[node as usize];
                if list.gains_by(carrier) && !list.is_full() {
                    list.push(carrier, id);
                    self.targets =
                        self.targets - only(node, list.is_full() | list.common.is_empty());
                    reached = reached.with(node);
                    self.extend(node, carrier, id);
                }
            }
            // A new semi-link makes only larger links, so those of one size are combined together.
            for node in (std::mem::take(&mut self.fresh) & self.targets).iter() {
                self.combine(node);
            }
            self.size += usize::from(self.queue[self.size].is_empty());
        }
        reached
    }

    #[inline(always)]
    fn extend(&mut self, node: Vertex, carrier: Bits<W>, id: Id) {
        let view = self.view;
        let (is_group, near) = (view.groups.has(node), view.near[node as usize]);
        let (carrier, targets) = match is_group {
            true => (carrier, self.targets.without(node)),
            false => (carrier.with(node), self.targets - self.crowded),
        };
        let stones = view.around(node) - carrier;
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        for stone in stones.iter() {
            twice |= once & view.near[stone as usize];
            once |= view.near[stone as usize];
        }
        // One pass without branches leaves out most of those that gain nothing.
        let mut gaining = Bits::EMPTY;
        for to in (((near | twice) & targets) - carrier).iter() {
            gaining |= only(to, self.gains(to, carrier));
        }
        for to in (gaining & near).iter() {
            self.offer(is_group, to, carrier, How::Step(id));
        }
        for to in (gaining - near).iter() {
            let between = stones & view.near[to as usize];
            for (index, one) in between.iter().take(3).enumerate() {
                for other in between.iter().take(index) {
                    let carrier = carrier.with(one).with(other);
                    if self.gains(to, carrier) {
                        self.offer(is_group, to, carrier, How::Bridge(id, [one, other]));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn gains(&self, node: Vertex, carrier: Bits<W>) -> bool {
        !self.wants[node as usize].needed.is_within(carrier)
    }

    #[inline(always)]
    fn offer(&mut self, is_full: bool, node: Vertex, carrier: Bits<W>, how: How) {
        if is_full {
            return self.enqueue(node, carrier, how);
        }
        let semis = &mut self.semis[node as usize];
        if semis.covers(carrier) | semis.is_full() {
            return;
        }
        self.wants[node as usize].spared |= Bits::FULL - semis.common - carrier;
        semis.push(carrier, self.all.len() as Id);
        self.all.push(Link { node, carrier, how });
        self.crowded |= only(node, semis.is_full());
        self.fresh |= only(node, semis.common.is_empty());
    }

    /// Makes a link if the node has none, and for each cell that all its links need, one without it.
    #[inline(always)]
    fn combine(&mut self, node: Vertex) {
        let mut spared = std::mem::take(&mut self.wants[node as usize].spared);
        loop {
            let (needed, mut avoided) = (self.wants[node as usize].needed, Bits::EMPTY);
            if needed != Bits::FULL {
                let Some(cell) = (needed & spared).first() else { return };
                (spared, avoided) = (spared.without(cell), avoided.with(cell));
            }
            if let Some((places, carrier)) = self.semis[node as usize].alternatives(avoided) {
                self.enqueue(node, carrier, How::Either(self.side, places));
            }
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, node: Vertex, carrier: Bits<W>, how: How) {
        self.wants[node as usize].needed &= carrier;
        // Nothing may be left in the queue for the next position.
        self.queue[self.size.max(carrier.len() as usize)].push(self.all.len() as Id);
        self.all.push(Link { node, carrier, how });
    }
}

#[inline(always)]
fn only<const W: usize>(node: Vertex, is_so: bool) -> Bits<W> {
    if is_so { Bits::EMPTY.with(node) } else { Bits::EMPTY }
}
