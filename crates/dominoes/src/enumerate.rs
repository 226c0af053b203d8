//! Finds the least pairing of every class.
//!
//! The first lines, the *head*, are laid in order, and a head is dropped as soon as a symmetry
//! makes it smaller, since no least pairing begins that way. They are the lines of one direction,
//! which most symmetries keep together. The rest is an exact cover, scarcest need first.

use posgame_kernel::threads::each_task;
use posgame_kernel::{Budget, Limit, Technique};

use crate::Error;
use crate::cover::{Cover, Meter, Next, OnCover, State};
use crate::lines::Lines;
use crate::orbits::Orbits;
use crate::work::Room;

/// A longer head would delay the cover's pruning, and has next to no symmetry left to break.
const LONGEST_HEAD: usize = 10;
const FEWEST_TASKS: usize = 2000;
const PROBES: u32 = 1000;
/// Weeks of work for one core.
const MOST_NODES: f64 = 1e14;

#[derive(Default)]
pub(crate) struct Tally {
    pub labelled: u64,
    pub classes: u64,
    /// In increasing order, one after another, if they are kept.
    pub representatives: Vec<u8>,
}

pub(crate) struct Enumeration<'a> {
    pub lines: &'a Lines,
    pub orbits: &'a Orbits,
    pub keep: bool,
    pub budget: &'a Budget<'a>,
    pub room: &'a Room,
}

impl OnCover for Enumeration<'_> {
    type Output = Result<Tally, Error>;

    fn run<const W: usize, const S: usize>(self, cover: &Cover<W, S>) -> Self::Output {
        let nodes = self.estimated_nodes(cover) / self.orbits.order() as f64;
        if nodes > MOST_NODES {
            return Err(Error::refused(format!(
                "these pairings are too many to count, at about 10^{:.0} steps; try a smaller period",
                nodes.log10()
            )));
        }
        let heads = self.tasks(cover);
        let shares = each_task(heads.len(), self.budget, |task| self.below(cover, &heads[task]))?;
        let mut total = Tally::default();
        total.representatives.reserve_exact(shares.iter().map(|s| s.representatives.len()).sum());
        for share in shares {
            total.labelled += share.labelled;
            total.classes += share.classes;
            total.representatives.extend(share.representatives);
        }
        Ok(total)
    }
}

impl Enumeration<'_> {
    fn head_length(&self) -> usize {
        let lines = &self.lines.lines;
        lines
            .iter()
            .take(LONGEST_HEAD)
            .take_while(|line| line.direction == lines[0].direction)
            .count()
    }

    fn may_be_least(&self, head: &[u8]) -> bool {
        !self.budget.uses(Technique::Symmetry) || self.orbits.stabiliser_if_least(head).is_some()
    }

    fn after<const W: usize, const S: usize>(
        &self,
        cover: &Cover<W, S>,
        head: &[u8],
    ) -> State<W, S> {
        let mut laid = head.to_vec();
        let lay = |state, (line, &layout): (usize, &u8)| {
            cover.lay(&state, line, layout.into(), &mut laid)
        };
        head.iter().enumerate().fold(cover.start, lay)
    }

    /// The beginnings of heads, in increasing order.
    fn tasks<const W: usize, const S: usize>(&self, cover: &Cover<W, S>) -> Vec<Vec<u8>> {
        let mut heads = vec![Vec::new()];
        for line in 0..self.head_length() {
            if heads.len() >= FEWEST_TASKS {
                break;
            }
            let longer = |head: Vec<u8>| {
                let layouts = self.after(cover, &head).slots(line);
                layouts.map(move |layout| [&head[..], &[layout as u8]].concat())
            };
            heads =
                heads.into_iter().flat_map(longer).filter(|head| self.may_be_least(head)).collect();
        }
        heads
    }

    fn below<const W: usize, const S: usize>(
        &self,
        cover: &Cover<W, S>,
        head: &[u8],
    ) -> Result<Tally, Limit> {
        let mut tally = Tally::default();
        let mut found = |pairing: &[u8]| {
            let Some(fixing) = self.orbits.stabiliser_if_least(pairing) else { return Ok(()) };
            tally.classes += 1;
            tally.labelled += (self.orbits.order() / fixing) as u64;
            if self.keep {
                // Once here and once in the total, and a reference for sorting.
                self.room.take(2 * pairing.len() + size_of::<&[u8]>())?;
                tally.representatives.extend(pairing);
            }
            Ok(())
        };
        let mut pairing = head.to_vec();
        pairing.resize(self.lines.len(), 0);
        let (state, meter) = (self.after(cover, head), &mut Meter::new(self.budget));
        self.extend(
            cover,
            &state,
            head.len()..self.head_length(),
            &mut pairing,
            meter,
            &mut found,
        )?;
        let mut sorted: Vec<_> = tally.representatives.chunks(self.lines.len()).collect();
        sorted.sort_unstable();
        Ok(Tally { representatives: sorted.concat(), ..tally })
    }

    fn extend<const W: usize, const S: usize>(
        &self,
        cover: &Cover<W, S>,
        state: &State<W, S>,
        mut rest_of_head: std::ops::Range<usize>,
        pairing: &mut [u8],
        meter: &mut Meter,
        found: &mut impl FnMut(&[u8]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let Some(line) = rest_of_head.next() else {
            return cover.finish(state, pairing, meter, found);
        };
        for layout in state.slots(line) {
            meter.tick()?;
            let state = cover.lay(state, line, layout, pairing);
            if self.may_be_least(&pairing[..=line]) {
                self.extend(cover, &state, rest_of_head.clone(), pairing, meter, found)?;
            }
        }
        Ok(())
    }

    /// Knuth's estimate of the whole tree: the product of the choices along seeded random paths.
    fn estimated_nodes<const W: usize, const S: usize>(&self, cover: &Cover<W, S>) -> f64 {
        let mut random = fastrand::Rng::with_seed(0);
        let mut pairing = vec![0; self.lines.len()];
        let mut nodes = 0.0;
        for _ in 0..PROBES {
            let (mut state, mut width) = (cover.start, 1.0);
            while let Next::Meet(need) = state.next() {
                let count = state.slots(need).len();
                let slot = state.slots(need).nth(random.u32(..count as u32) as usize);
                state =
                    cover.lay(&state, need, slot.expect("it is within the count"), &mut pairing);
                width *= count as f64;
                nodes += width;
            }
        }
        nodes / f64::from(PROBES)
    }
}
