//! Virtual connections, grown outwards from each side (Anshelevich's rules).
//!
//! A *link* joins a side to a node even if the opponent moves first, using only the cells of its
//! *carrier*. A *semi-link* needs the first move, on its *key*. A link grows by a step or a bridge: from
//! a group into a link, and from a free cell into a semi-link with that key. Semi-links whose carriers
//! share no cell make a link. Links from all sides that meet at a node, and nowhere else, win.
//!
//! A node keeps a further link only if that avoids a cell which all its others need.

mod growth;
mod link;
mod list;

use posgame_kernel::{Bits, SortByRank};

pub(crate) use self::link::{How, Id, Link, NONE};
use self::link::{MOST_LINKS, MOST_SEMIS};
use crate::view::View;
use growth::{Growth, Want};
use list::List;

const MOST_WINS: usize = 32;

/// One player's links in one position.
pub(crate) struct Links<const W: usize> {
    pub all: Vec<Link<W>>,
    /// By side, then by node.
    pub full: Vec<Vec<List<W, MOST_LINKS>>>,
    pub semis: Vec<Vec<List<W, MOST_SEMIS>>>,
    /// The nodes that have a link.
    pub reached: Bits<W>,
    wants: Vec<Want<W>>,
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
            semis: vec![vec![List::EMPTY; cells]; sides],
            reached: Bits::EMPTY,
            wants: vec![Want::ALL; cells],
            queue: vec![Vec::new(); cells + 1],
            wins: List::EMPTY,
            sure_win: None,
        }
    }

    #[inline(always)]
    pub fn find(&mut self, view: &View<W>) {
        self.all.clear();
        self.reached = Bits::EMPTY;
        for side in 0..self.full.len() {
            let Self { all, full, semis, wants, queue, .. } = self;
            let (full, semis) = (&mut full[side][..], &mut semis[side][..]);
            let (targets, crowded, fresh, size) = Default::default();
            let side = side as u8;
            let growth = Growth {
                view,
                side,
                all,
                full,
                semis,
                wants,
                queue,
                targets,
                crowded,
                fresh,
                size,
            };
            self.reached |= growth.run();
        }
        self.meet(view);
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
        self.all[first..].sort_by_rank(|win| win.carrier.len().into());
        self.wins.clear();
        self.sure_win = None;
        for (id, win) in (first as Id..).zip(&self.all[first..]) {
            if view.groups.has(win.node) {
                self.sure_win = Some(id);
                return;
            }
            let has_room = self.wins.len() < MOST_WINS / 2
                || (!self.wins.is_full() && self.wins.gains_by(win.carrier));
            if has_room && !self.wins.covers(win.carrier) {
                self.wins.push(win.carrier, id);
            }
        }
    }
}
