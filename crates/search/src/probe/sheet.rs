//! A position as bit sets of *sets*, in which a move takes a few instructions however many sets it touches.

use posgame_kernel::Bits;

use crate::board::{Board, SetId};
use crate::evaluation::scales::Scale;
use crate::outline::SIZES;

/// The weight 1 on the scale of Erdős and Selfridge.
pub(super) const ONE: u32 = 1 << SIZES;
/// Their scale. It overrates the largest sets, which can only make the criterion fail.
pub(super) const POTENTIAL: Scale = [64, 32, 16, 8, 4, 2, 1];

/// Up to `64 * S` of the board's sets, numbered afresh.
pub(super) struct Sheet<const W: usize, const S: usize> {
    through: [[[u64; S]; 64]; W],
    sets: [[Bits<W>; 64]; S],
    ids: [[SetId; 64]; S],
    /// Whether a set may have more free vertices than [`SIZES`].
    has_large_sets: bool,
}

#[derive(Clone, Copy)]
pub(super) struct State<const W: usize, const S: usize> {
    pub free: Bits<W>,
    /// Maker's stones.
    pub owned: Bits<W>,
    /// The open sets, by their free vertices less one. The last holds all larger ones too.
    pub sized: [Bits<S>; SIZES],
}

impl<const W: usize, const S: usize> Sheet<W, S> {
    pub const BLANK: Self = Self {
        through: [[[0; S]; 64]; W],
        sets: [[Bits::EMPTY; 64]; S],
        ids: [[0; 64]; S],
        has_large_sets: false,
    };

    /// Fills a blank sheet with sets that each have a free vertex, and gives them to a state.
    #[inline(always)]
    pub fn fill(&mut self, state: &mut State<W, S>, ids: &[SetId], board: &Board<W>) {
        let mut sized = [[0; S]; SIZES];
        for (block, ids) in (0..S).zip(ids.chunks(64)) {
            let (mut classes, mut squares) = ([0; SIZES], [[0; 64]; W]);
            for (place, &id) in (0..64).zip(ids) {
                let set = board.set(id);
                let size = (set & state.free).len() as usize;
                self.has_large_sets |= size > SIZES;
                classes[size.clamp(1, SIZES) - 1] |= 1 << place;
                (self.sets[block][place], self.ids[block][place]) = (set, id);
                (0..W).for_each(|word| squares[word][place] = set.words()[word]);
            }
            (0..SIZES).for_each(|size| sized[size][block] = classes[size]);
            for (square, through) in squares.iter_mut().zip(&mut self.through) {
                transpose(square);
                (0..64).for_each(|vertex| through[vertex][block] = square[vertex]);
            }
        }
        state.sized = sized.map(Bits::of_words);
    }

    #[inline(always)]
    pub fn through(&self, vertex: u32) -> Bits<S> {
        Bits::of_words(self.through.as_flattened()[vertex as usize % (64 * W)])
    }

    #[inline(always)]
    pub fn set(&self, number: u32) -> Bits<W> {
        self.sets.as_flattened()[number as usize % (64 * S)]
    }

    #[inline(always)]
    pub fn id(&self, number: u32) -> SetId {
        self.ids.as_flattened()[number as usize % (64 * S)]
    }

    /// Those of some vertices that lie in one of these sets.
    #[inline(always)]
    pub fn among(&self, vertices: Bits<W>, sets: Bits<S>) -> Bits<W> {
        vertices.filtered(
            #[inline(always)]
            |vertex| self.through(vertex).meets(sets),
        )
    }

    /// The sets that hold all of these vertices.
    #[inline(always)]
    fn through_all(&self, vertices: &[u32]) -> Bits<S> {
        vertices.iter().fold(Bits::FULL, |all, &vertex| all & self.through(vertex))
    }
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller quarters.
#[inline(always)]
fn transpose(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap<const HALF: usize>(square: &mut [u64; 64]) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for rows in square.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = rows.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let unlike = (*upper >> HALF ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ unlike << HALF, *lower ^ unlike);
            }
        }
    }
    swap::<32>(square);
    swap::<16>(square);
    swap::<8>(square);
    swap::<4>(square);
    swap::<2>(square);
    swap::<1>(square);
}

/// The least `N` members of a set that has so many.
#[inline(always)]
pub(super) fn least<const W: usize, const N: usize>(mut set: Bits<W>) -> [u32; N] {
    let mut members = [0; N];
    for member in &mut members {
        *member = set.lowest();
        set = set.tail();
    }
    members
}

impl<const W: usize, const S: usize> State<W, S> {
    pub fn without_sets(free: Bits<W>, owned: Bits<W>) -> Self {
        Self { free, owned, sized: [Bits::EMPTY; SIZES] }
    }

    #[inline(always)]
    pub fn open(&self) -> Bits<S> {
        self.sized.iter().fold(Bits::EMPTY, |open, &sets| open | sets)
    }

    /// What the open ones among these sets weigh. None may be down to one vertex.
    #[inline(always)]
    pub fn weight(&self, sets: Bits<S>, scale: &Scale) -> u32 {
        let mut sum = 0;
        for (&sized, weight) in self.sized.iter().zip(scale).skip(1) {
            // On a narrow sheet, counting is cheaper than asking.
            if S <= 2 || !sized.is_empty() {
                sum += (sized & sets).len() * weight;
            }
        }
        sum
    }

    #[inline(always)]
    pub fn close(&mut self, sets: Bits<S>) {
        self.sized.iter_mut().for_each(|sized| *sized = *sized - sets);
    }

    /// Counts one free vertex fewer in these sets, and in the largest ones too few.
    #[inline(always)]
    pub fn shrink(&mut self, sets: Bits<S>) {
        for size in 0..SIZES {
            let larger = self.sized.get(size + 1).map_or(Bits::EMPTY, |&larger| larger & sets);
            self.sized[size] = (self.sized[size] - sets) | larger;
        }
    }

    #[inline(always)]
    pub fn block(&mut self, sheet: &Sheet<W, S>, vertex: u32) {
        self.free = self.free.without(vertex);
        self.close(sheet.through(vertex));
    }

    /// The move may not complete a set.
    #[inline(always)]
    pub fn give_maker(&mut self, sheet: &Sheet<W, S>, vertex: u32) {
        (self.free, self.owned) = (self.free.without(vertex), self.owned.with(vertex));
        let mut shrunk = sheet.through(vertex);
        if sheet.has_large_sets {
            let is_large = |set| (sheet.set(set) & self.free).len() as usize >= SIZES;
            shrunk = shrunk - (shrunk & self.sized[SIZES - 1]).filtered(is_large);
        }
        self.shrink(shrunk);
    }

    /// Drops the sets that contain one which Maker's move has brought down to two or three vertices.
    #[inline(always)]
    pub fn drop_supersets(&mut self, sheet: &Sheet<W, S>, vertex: u32) {
        let (shrunk, mut supersets) = (sheet.through(vertex), Bits::EMPTY);
        for set in (self.sized[1] & shrunk).iter() {
            supersets |= sheet.through_all(&least::<W, 2>(sheet.set(set) & self.free));
        }
        for set in (self.sized[2] & shrunk).iter() {
            supersets |= sheet.through_all(&least::<W, 3>(sheet.set(set) & self.free));
        }
        self.close(supersets - shrunk);
    }

    /// The other vertices that lie in all open sets of a live one.
    #[inline(always)]
    pub fn dominators(&self, sheet: &Sheet<W, S>, open: Bits<S>, vertex: u32) -> Bits<W> {
        let sets = sheet.through(vertex) & open;
        (sheet.set(sets.lowest()) & self.free).without(vertex).filtered(
            #[inline(always)]
            |other| sets.is_within(sheet.through(other)),
        )
    }
}
