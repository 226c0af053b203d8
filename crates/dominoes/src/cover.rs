//! Pairings as exact covers: each line needs one layout, and no two layouts share a cell.
//!
//! A *need* is a line or, when no cell is spare, a cell. The layouts that meet a need sit in its
//! slots. A state has one bit for each slot of each need, set while that layout still fits:
//!
//! ```text
//!            need 0 1 2 3 4 ...
//!   slot 0        1 0 0 1 0        Adding the rows counts the choices of all needs at once.
//!   slot 1        0 0 1 1 0        Laying a layout is one AND with a mask made beforehand.
//!   ...
//! ```

use posgame_kernel::{Budget, Limit};

use crate::Error;
use crate::lines::Lines;
use crate::work::Room;

const NODES_BETWEEN_CHECKS: u64 = 1 << 14;

/// One layout of one line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    pub line: u16,
    pub layout: u8,
}

/// For each need, the layouts that meet it.
pub(crate) struct Needs(Vec<Vec<Choice>>);

impl Needs {
    /// With `by_area`, cells are needs if none is spare: a pairing then covers them all.
    pub fn new(lines: &Lines, by_area: bool) -> Self {
        let mut needs: Vec<Vec<_>> =
            (0..lines.len()).map(|line| choices(lines, line).collect()).collect();
        if by_area && lines.spare_cells == Some(0) {
            needs.extend(users_of_cells(lines));
        }
        Self(needs)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn most_slots(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }
}

fn choices(lines: &Lines, line: usize) -> impl Iterator<Item = Choice> + use<> {
    (0..lines.layouts_of(line).len() as u8).map(move |layout| Choice { line: line as u16, layout })
}

fn cells_of(lines: &Lines, choice: Choice) -> impl Iterator<Item = usize> {
    lines.dominoes(choice.line.into(), choice.layout.into()).flatten()
}

fn users_of_cells(lines: &Lines) -> Vec<Vec<Choice>> {
    let mut users = vec![Vec::new(); lines.torus.index()];
    for choice in (0..lines.len()).flat_map(|line| choices(lines, line)) {
        cells_of(lines, choice).for_each(|cell| users[cell].push(choice));
    }
    users
}

/// A partial pairing, of up to 64 W needs with up to S slots each.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct State<const W: usize, const S: usize> {
    fitting: [[u64; W]; S],
    unmet: [u64; W],
}

/// What a state calls for.
pub(crate) enum Next {
    Finished,
    Stuck,
    /// The need with the fewest choices left.
    Meet(usize),
}

impl<const W: usize, const S: usize> State<W, S> {
    #[inline(always)]
    fn and(mut self, mask: &Self) -> Self {
        for (own, mask) in
            self.fitting.as_flattened_mut().iter_mut().zip(mask.fitting.as_flattened())
        {
            *own &= mask;
        }
        self.unmet = std::array::from_fn(|word| self.unmet[word] & mask.unmet[word]);
        self
    }

    /// The slots of a need whose layouts still fit. Those of a line are numbered as its layouts.
    #[inline(always)]
    pub fn slots(&self, need: usize) -> Slots {
        let (word, bit) = (need / 64 % W, need % 64);
        Slots((0..S).fold(0, |slots, slot| slots | (self.fitting[slot][word] >> bit & 1) << slot))
    }

    #[inline(always)]
    pub fn next(&self) -> Next {
        // `more_than[n]` holds the needs with more than n choices.
        let mut more_than = [[0u64; W]; 4];
        for row in &self.fitting {
            for level in (1..4).rev() {
                for word in 0..W {
                    more_than[level][word] |= more_than[level - 1][word] & row[word];
                }
            }
            for word in 0..W {
                more_than[0][word] |= row[word];
            }
        }
        let first_outside = |set: &[u64; W]| {
            let rest = |word: usize| self.unmet[word] & !set[word];
            let word = (0..W).find(|&word| rest(word) != 0)?;
            Some(64 * word + rest(word).trailing_zeros() as usize)
        };
        if first_outside(&more_than[0]).is_some() {
            return Next::Stuck;
        }
        let scarcest = more_than[1..].iter().chain([&[0; W]]).find_map(first_outside);
        scarcest.map_or(Next::Finished, Next::Meet)
    }
}

/// The numbers of the set bits.
pub(crate) struct Slots(u64);

impl Slots {
    pub fn len(&self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Iterator for Slots {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let slot = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

pub(crate) struct Cover<const W: usize, const S: usize> {
    pub start: State<W, S>,
    /// For each need and slot.
    choices: Vec<[Choice; S]>,
    /// For each line and layout, what is left once it is laid.
    masks: Vec<[State<W, S>; S]>,
}

impl<const W: usize, const S: usize> Cover<W, S> {
    pub fn fits(needs: &Needs) -> bool {
        needs.count() <= 64 * W && needs.most_slots() <= S
    }

    pub fn bytes(lines: &Lines) -> usize {
        lines.len() * size_of::<[State<W, S>; S]>()
    }

    pub fn new(lines: &Lines, needs: &Needs) -> Self {
        let mut start = State { fitting: [[0; W]; S], unmet: [0; W] };
        let mut table = vec![[Choice::default(); S]; needs.count()];
        let mut seats = vec![vec![Vec::new(); S]; lines.len()];
        for (need, meeting) in needs.0.iter().enumerate() {
            start.unmet[need / 64] |= 1 << (need % 64);
            for (slot, &choice) in meeting.iter().enumerate() {
                start.fitting[slot][need / 64] |= 1 << (need % 64);
                table[need][slot] = choice;
                seats[usize::from(choice.line)][usize::from(choice.layout)].push((need, slot));
            }
        }
        let seats = |choice: Choice| &seats[usize::from(choice.line)][usize::from(choice.layout)];
        let users = users_of_cells(lines);
        let mut masks = vec![[start; S]; lines.len()];
        for (line, masks) in masks.iter_mut().enumerate() {
            for (mask, choice) in masks.iter_mut().zip(choices(lines, line)) {
                let overlapping = cells_of(lines, choice).flat_map(|cell| &users[cell]).copied();
                for &(need, slot) in overlapping.chain(choices(lines, line)).flat_map(seats) {
                    mask.fitting[slot][need / 64] &= !(1 << (need % 64));
                }
                for (need, _) in seats(choice) {
                    mask.unmet[need / 64] &= !(1 << (need % 64));
                }
            }
        }
        Self { start, choices: table, masks }
    }

    /// Lays the layout in one slot of a need, and notes it in `pairing`.
    #[inline(always)]
    pub fn lay(
        &self,
        state: &State<W, S>,
        need: usize,
        slot: usize,
        pairing: &mut [u8],
    ) -> State<W, S> {
        let Choice { line, layout } = self.choices[need][slot % S];
        pairing[usize::from(line)] = layout;
        state.and(&self.masks[usize::from(line)][usize::from(layout) % S])
    }

    /// Calls `found` with every way to finish a partial pairing.
    pub fn finish(
        &self,
        state: &State<W, S>,
        pairing: &mut [u8],
        meter: &mut Meter,
        found: &mut impl FnMut(&[u8]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        match state.next() {
            Next::Finished => found(pairing),
            Next::Stuck => Ok(()),
            Next::Meet(need) => self.meet(state, need, pairing, meter, found),
        }
    }

    fn meet(
        &self,
        state: &State<W, S>,
        need: usize,
        pairing: &mut [u8],
        meter: &mut Meter,
        found: &mut impl FnMut(&[u8]) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        for slot in state.slots(need) {
            meter.tick()?;
            let state = self.lay(state, need, slot, pairing);
            match state.next() {
                Next::Finished => found(pairing)?,
                Next::Stuck => {}
                Next::Meet(need) => self.meet(&state, need, pairing, meter, found)?,
            }
        }
        Ok(())
    }
}

/// Counts one thread's nodes, and looks at the limits now and then.
pub(crate) struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self { budget, nodes: 0 }
    }

    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        if self.nodes < NODES_BETWEEN_CHECKS { Ok(()) } else { self.report() }
    }

    #[cold]
    fn report(&mut self) -> Result<(), Limit> {
        self.budget.spend(std::mem::take(&mut self.nodes));
        self.budget.check()
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.spend(self.nodes);
    }
}

/// Work that is compiled for each size of [`Cover`].
pub(crate) trait OnCover {
    type Output;

    fn run<const W: usize, const S: usize>(self, cover: &Cover<W, S>) -> Self::Output;
}

/// Runs `work` on the smallest cover that holds the needs.
pub(crate) fn on_cover<Work: OnCover>(
    lines: &Lines,
    needs: &Needs,
    room: &Room,
    work: Work,
) -> Result<Work::Output, Error> {
    macro_rules! first_that_fits {
        ($(($words:literal, $slots:literal)),*) => {$(
            if Cover::<$words, $slots>::fits(needs) {
                room.take(Cover::<$words, $slots>::bytes(lines))?;
                return Ok(work.run(&Cover::<$words, $slots>::new(lines, needs)));
            }
        )*};
    }
    first_that_fits!((2, 8), (4, 8), (4, 16), (2, 64), (8, 16), (8, 64));
    let cause = format!("{} layouts hold one cell, and the limit is 64", needs.most_slots());
    Err(Error::refused(cause))
}
