//! Which jumps the keeper cannot stop by blocking the runner's one good move each time.
//!
//! A jump has rank 0 if it lands on a goal, and rank 1 if it lands where a jump leaves the
//! field. Any other has one more than the second lowest rank of the jumps that may follow it.
//! After a jump the runner needs at least its rank in moves, and after one without a rank it is held.

use std::collections::VecDeque;

use super::Field;
use crate::{Bits, Budget, Result, Vertex};

const UNRANKED: usize = usize::MAX;

/// A jump is known by its landing and its direction, as `landing * directions + direction`.
pub(super) struct Danger {
    directions: usize,
    /// For each cell and direction, where that jump from the cell lands.
    ahead: Vec<Option<Vertex>>,
    /// For each jump, where it starts.
    behind: Vec<Option<Vertex>>,
    /// For two directions, whether the second may follow the first: one jump does not do for both.
    may_follow: Vec<bool>,
    /// The moves that a runner on each cell still needs, if no block can stop it.
    pub moves_to_win: Vec<Option<usize>>,
}

impl Danger {
    pub fn new(field: &Field, fence: &[usize], budget: &Budget) -> Result<Self> {
        let (jumps, cells) = (&field.jumps, 0..field.size());
        budget.reserve((field.size() + jumps.len()) * jumps.len(), 128)?;
        let table = |sign: i64| {
            let from =
                |cell| jumps.iter().map(move |jump| field.landing(cell, jump.map(|x| sign * x)));
            cells.clone().flat_map(from).collect()
        };
        let sums = jumps.iter().flat_map(|a| jumps.iter().map(|b| [a[0] + b[0], a[1] + b[1]]));
        let may_follow =
            sums.map(|sum| sum != [0, 0] && jumps.binary_search(&sum).is_err()).collect();
        let needed = |cell| {
            if field.is_border(cell) { Some(0) } else { field.has_way_out(cell).then_some(1) }
        };
        let mut moves_to_win = Vec::from_iter(cells.clone().map(needed));
        fence
            .iter()
            .try_for_each(|&cell| field.cell(cell).map(|cell| moves_to_win[cell] = Some(0)))?;
        Ok(Self {
            directions: jumps.len(),
            ahead: table(1),
            behind: table(-1),
            may_follow,
            moves_to_win,
        })
    }

    /// Each landing, with its direction.
    pub fn jumps_from(&self, cell: Vertex) -> impl Iterator<Item = (Vertex, usize)> {
        let landings = &self.ahead[cell * self.directions..][..self.directions];
        landings.iter().enumerate().filter_map(|(direction, to)| Some(((*to)?, direction)))
    }

    /// The cells that matter to a runner on `cell` with `turns` moves, if the keeper is to move.
    /// `None` if one block is plainly enough.
    pub fn live_cells(
        &self,
        cell: Vertex,
        free: &Bits,
        turns: Option<usize>,
        budget: &Budget,
    ) -> Result<Option<Bits>> {
        budget.spend(self.ahead.len() * self.directions)?;
        let (mut beyond, count) = (free.clone(), self.directions);
        self.jumps_from(cell).for_each(|(near, _)| _ = beyond.remove(near));
        let ranks = self.ranks(free, &beyond);
        // A jump is timely if its rank is less than the moves that were left before it.
        let is_timely = |&(to, way, left): &(Vertex, usize, usize)| ranks[to * count + way] < left;
        let firsts = self.jumps_from(cell).map(|(to, way)| (to, way, turns.unwrap_or(UNRANKED)));
        let mut queue = VecDeque::from_iter(firsts.filter(is_timely));
        if queue.len() <= 1 {
            return Ok(None);
        }
        let (mut live, mut is_seen) =
            (Bits::of(self.moves_to_win.len(), []), vec![false; ranks.len()]);
        while let Some((from, came, left)) = queue.pop_front() {
            live.insert(from);
            for (to, way) in self.jumps_from(from).filter(|_| self.moves_to_win[from].is_none()) {
                let (next, is_open) = (
                    (to, way, left - 1),
                    beyond.contains(to) && self.may_follow[came * count + way],
                );
                if is_open
                    && is_timely(&next)
                    && !std::mem::replace(&mut is_seen[to * count + way], true)
                {
                    queue.push_back(next);
                }
            }
        }
        Ok(Some(live))
    }

    /// Of the jumps onto `free` cells. Only those onto cells `beyond` may follow another.
    fn ranks(&self, free: &Bits, beyond: &Bits) -> Vec<usize> {
        let (count, mut queue) = (self.directions, VecDeque::new());
        let (mut ranks, mut ways_on) =
            (vec![UNRANKED; self.ahead.len()], vec![0_u16; self.ahead.len()]);
        for rank in [0, 1] {
            for goal in free.iter().filter(|&cell| self.moves_to_win[cell] == Some(rank)) {
                ranks[goal * count..][..count].fill(rank);
                queue.extend((0..count).map(|way| (goal, way)));
            }
        }
        while let Some((to, way)) = queue.pop_front() {
            let is_inner = |&from: &Vertex| {
                beyond.contains(to) && free.contains(from) && self.moves_to_win[from].is_none()
            };
            let Some(from) = self.behind[to * count + way].filter(is_inner) else { continue };
            for came in (0..count).filter(|came| self.may_follow[came * count + way]) {
                ways_on[from * count + came] += 1;
                if ways_on[from * count + came] == 2 {
                    ranks[from * count + came] = ranks[to * count + way] + 1;
                    queue.push_back((from, came));
                }
            }
        }
        ranks
    }
}
