//! Virtual connections, grown outwards from each side (Anshelevich's rules).
//!
//! A *link* joins a side to a node even if the opponent moves first, using only the cells of its
//! *carrier*. A *semi-link* needs the first move, on its *key*. A link grows by a step or a bridge: from
//! a group into a link, and from a free cell into a semi-link with that key. Semi-links whose carriers
//! share no cell make a link. Links from all sides that meet at a node, and nowhere else, win.

use posgame_kernel::Bits;
use posgame_model::Vertex;

use crate::view::View;

pub(crate) type Id = u32;
pub(crate) const NONE: Id = Id::MAX;

const MOST_LINKS: usize = 8;
const MOST_SEMIS: usize = 12;
const MOST_WINS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) enum How {
    /// The node touches this side.
    Touch(usize),
    /// From another link's node, which touches this one.
    Step(Id),
    /// From another link's node, by either of two cells.
    Bridge(Id, [Vertex; 2]),
    /// By one of these semi-links.
    Either([Id; 4]),
    /// A win, by links from all sides to the node.
    Meet([Id; 3]),
}

#[derive(Clone, Copy)]
pub(crate) struct Link<const W: usize> {
    pub node: Vertex,
    /// That of a semi-link holds its key.
    pub carrier: Bits<W>,
    pub how: How,
}

/// Carriers of which none holds an earlier one.
#[derive(Clone)]
pub(crate) struct List<const W: usize, const N: usize> {
    carriers: [Bits<W>; N],
    ids: [Id; N],
    len: usize,
    /// The cells that are in all of them.
    pub common: Bits<W>,
}

impl<const W: usize, const N: usize> List<W, N> {
    const EMPTY: Self =
        Self { carriers: [Bits::FULL; N], ids: [NONE; N], len: 0, common: Bits::EMPTY };

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Bits<W>, Id)> + Clone {
        self.carriers[..self.len].iter().copied().zip(self.ids)
    }

    #[inline(always)]
    fn covers(&self, carrier: Bits<W>) -> bool {
        // Without branches. The unused places hold every cell, and so cover nothing.
        let mut is_covered = false;
        for known in &self.carriers {
            is_covered |= known.is_within(carrier);
        }
        is_covered
    }

    /// Past `usual` many, only a carrier that avoids a cell which all the others need.
    #[inline(always)]
    fn wants(&self, carrier: Bits<W>, usual: usize) -> bool {
        (self.len < usual || (self.len < N && !self.common.is_within(carrier)))
            && !self.covers(carrier)
    }

    #[inline(always)]
    fn clear(&mut self) {
        (self.carriers, self.len) = ([Bits::FULL; N], 0);
    }

    #[inline(always)]
    fn push(&mut self, carrier: Bits<W>, id: Id) {
        self.common = if self.len == 0 { carrier } else { self.common & carrier };
        (self.carriers[self.len], self.ids[self.len]) = (carrier, id);
        self.len += 1;
    }
}

/// One player's links in one position.
pub(crate) struct Links<const W: usize> {
    pub all: Vec<Link<W>>,
    /// By side, then by node.
    pub full: Vec<Vec<List<W, MOST_LINKS>>>,
    /// By node, for the side at hand.
    semis: Vec<List<W, MOST_SEMIS>>,
    /// The links that are yet to be grown, by the size of their carrier. Small ones go first.
    queue: Vec<Vec<Id>>,
    /// The wins with the first move, whose key is their node. Small ones come first.
    pub wins: List<W, MOST_WINS>,
    /// A win without it.
    pub sure_win: Option<Id>,
}

impl<const W: usize> Links<W> {
    pub fn new(cells: usize, sides: usize) -> Self {
        Self {
            all: Vec::new(),
            full: vec![vec![List::EMPTY; cells]; sides],
            semis: vec![List::EMPTY; cells],
            queue: vec![Vec::new(); cells + 1],
            wins: List::EMPTY,
            sure_win: None,
        }
    }

    #[inline(always)]
    pub fn find(&mut self, view: &View<W>) {
        self.all.clear();
        for side in 0..self.full.len() {
            self.grow_from(view, side);
        }
        self.meet(view);
    }

    #[inline(always)]
    fn add(&mut self, node: Vertex, carrier: Bits<W>, how: How) -> Id {
        self.all.push(Link { node, carrier, how });
        self.all.len() as Id - 1
    }

    #[inline(always)]
    fn grow_from(&mut self, view: &View<W>, side: usize) {
        for node in (view.free | view.groups).iter() {
            self.full[side][node as usize].clear();
            self.semis[node as usize].clear();
        }
        for node in view.touching[side].iter() {
            let id = self.add(node, Bits::EMPTY, How::Touch(side));
            self.full[side][node as usize].push(Bits::EMPTY, id);
        }
        let targets = (view.free | view.groups) - view.touching[side];
        for id in (self.all.len() as Id - view.touching[side].len())..self.all.len() as Id {
            self.extend(view, side, targets, id);
        }
        for size in 0..=view.free.len() as usize {
            while let Some(id) = self.queue[size].pop() {
                let Link { node, carrier, .. } = self.all[id as usize];
                let list = &mut self.full[side][node as usize];
                if list.wants(carrier, MOST_LINKS / 2) {
                    list.push(carrier, id);
                    self.extend(view, side, targets, id);
                }
            }
        }
    }

    #[inline(always)]
    fn extend(&mut self, view: &View<W>, side: usize, targets: Bits<W>, id: Id) {
        let Link { node, carrier, .. } = self.all[id as usize];
        let (is_group, near) = (view.groups.has(node), view.near[node as usize]);
        let carrier = if is_group { carrier } else { carrier.with(node) };
        let (targets, stones) = (targets.without(node) - carrier, view.around(node) - carrier);
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        for stone in stones.iter() {
            twice |= once & view.near[stone as usize];
            once |= view.near[stone as usize];
        }
        for to in (near & targets).iter() {
            self.offer(side, is_group, to, carrier, How::Step(id));
        }
        for to in ((twice & targets) - near).iter() {
            let between = stones & view.near[to as usize];
            for (index, one) in between.iter().take(3).enumerate() {
                for other in between.iter().take(index) {
                    self.offer(
                        side,
                        is_group,
                        to,
                        carrier.with(one).with(other),
                        How::Bridge(id, [one, other]),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, side: usize, is_full: bool, node: Vertex, carrier: Bits<W>, how: How) {
        if is_full {
            return self.enqueue(side, node, carrier, how);
        }
        let semis = &self.semis[node as usize];
        if !semis.wants(carrier, MOST_SEMIS) || self.full[side][node as usize].covers(carrier) {
            return;
        }
        let id = self.add(node, carrier, how);
        let semis = &mut self.semis[node as usize];
        let count = semis.len;
        semis.push(carrier, id);
        if semis.common.is_empty() {
            self.combine(side, node, count);
        }
    }

    /// Tries a node's newest semi-link with one, two or three of the `count` before it.
    #[inline(always)]
    fn combine(&mut self, side: usize, node: Vertex, count: usize) {
        let List { carriers, ids, .. } = self.semis[node as usize];
        let newest = carriers[count];
        for a in 0..count {
            let (common, all) = (newest & carriers[a], newest | carriers[a]);
            if common.is_empty() {
                self.enqueue(side, node, all, How::Either([ids[count], ids[a], NONE, NONE]));
                continue;
            }
            for b in (0..a).filter(|&b| newest.meets(carriers[b]) && !common.is_within(carriers[b]))
            {
                let (common, all) = (common & carriers[b], all | carriers[b]);
                if common.is_empty() {
                    self.enqueue(side, node, all, How::Either([ids[count], ids[a], ids[b], NONE]));
                    continue;
                }
                for c in (0..b).filter(|&c| !common.meets(carriers[c])) {
                    self.enqueue(
                        side,
                        node,
                        all | carriers[c],
                        How::Either([count, a, b, c].map(|at| ids[at])),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, side: usize, node: Vertex, carrier: Bits<W>, how: How) {
        if self.full[side][node as usize].wants(carrier, MOST_LINKS / 2) {
            let id = self.add(node, carrier, how);
            self.queue[carrier.len() as usize].push(id);
        }
    }

    #[inline(always)]
    fn meet(&mut self, view: &View<W>) {
        let first = self.all.len();
        for node in (view.free | view.groups).iter() {
            let key = Bits::EMPTY.with(node) & view.free;
            for (one, a) in self.full[0][node as usize].iter() {
                for (other, b) in
                    self.full[1][node as usize].iter().filter(|(other, _)| !other.meets(one))
                {
                    let carrier = one | other | key;
                    let Some(third) = self.full.get(2) else {
                        self.all.push(Link { node, carrier, how: How::Meet([a, b, NONE]) });
                        continue;
                    };
                    let apart =
                        third[node as usize].iter().filter(|(third, _)| !third.meets(carrier));
                    self.all.extend(apart.map(|(third, c)| Link {
                        node,
                        carrier: carrier | third,
                        how: How::Meet([a, b, c]),
                    }));
                }
            }
        }
        self.all[first..].sort_by_cached_key(|win| win.carrier.len());
        self.wins.clear();
        self.sure_win = None;
        for (id, win) in (first as Id..).zip(&self.all[first..]) {
            if view.groups.has(win.node) {
                self.sure_win = Some(id);
                return;
            } else if self.wins.wants(win.carrier, MOST_WINS / 2) {
                self.wins.push(win.carrier, id);
            }
        }
    }
}
