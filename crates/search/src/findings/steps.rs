//! Moves the steps of lemmas from one record to another. Steps are numbered along a *chain* of
//! messages, so that one which the receiver has already is not sent again.

use std::hash::{BuildHasher, RandomState};

use posgame_kernel::journal::{Archive, Encode, Journal, Reference, needed};
use posgame_kernel::words::{Reader, put_list};
use posgame_proof::Step;
use rustc_hash::FxHashMap;

use crate::board::Board;
use crate::proof::{Recorded, decode, rewired, step_at};

/// The clock is read once for so many steps.
const STEPS_PER_LOOK: u32 = 1 << 10;

/// Stands for a step of a message that never came, or one that rests on such a step.
pub(crate) const LOST: Reference = Reference::MAX;
const MOST_LOST: usize = 1 << 26;

pub(crate) struct Sender {
    chain: [u32; 2],
    pub numbers: FxHashMap<Reference, u32>,
}

impl Sender {
    pub fn new() -> Self {
        Self {
            chain: [0, 1].map(|half| RandomState::new().hash_one(half) as u32),
            numbers: FxHashMap::default(),
        }
    }

    /// The chain, and its length.
    pub fn state(&self) -> [u32; 3] {
        [self.chain[0], self.chain[1], self.numbers.len() as u32]
    }

    /// Writes the new steps that these lemmas rest on, and then the symmetries that those use.
    pub fn write(
        &mut self,
        archive: &Archive,
        symmetries: &[&[u32]],
        lemmas: &[Reference],
        out: &mut Vec<u32>,
    ) {
        out.extend(self.state());
        let (pages, count_at, before) = (archive.pages(), out.len(), self.numbers.len());
        out.push(0);
        let (mut used, mut numbers) = (Vec::new(), Vec::new());
        // Each gets its number once its premises have theirs.
        let is_new =
            |step| !self.numbers.contains_key(&step) && self.numbers.insert(step, 0).is_none();
        let order = Vec::from_iter(needed(lemmas, |step| step_at(&pages, step).1, is_new));
        for (number, reference) in (before as u32..).zip(order) {
            let (step, premises) = step_at(&pages, reference);
            numbers.splice(.., premises.iter().map(|premise| self.numbers[premise]));
            let place = |symmetry| {
                if !used.contains(&symmetry) {
                    used.push(symmetry);
                }
                used.iter().position(|&known| known == symmetry).map(|at| at as u32)
            };
            Recorded(rewired(step, &numbers, place).expect("it has a place")).encode(out);
            self.numbers.insert(reference, number);
        }
        out[count_at] = (self.numbers.len() - before) as u32;
        out.push(used.len() as u32);
        used.into_iter().for_each(|symmetry| put_list(out, symmetries[symmetry as usize]));
    }
}

#[derive(Default)]
pub(crate) struct Receiver {
    pub chains: FxHashMap<[u32; 2], Vec<Reference>>,
    /// Symmetries that this board's own list lacks. Their numbers follow that list's.
    pub foreign: Vec<Vec<u32>>,
}

impl Receiver {
    /// Records the steps, and returns the chain's state and the reference of each of its steps.
    /// `go_on` is asked now and then.
    pub fn read<const W: usize>(
        &mut self,
        board: &Board<W>,
        journal: &mut Journal,
        words: &mut Reader,
        go_on: &dyn Fn() -> Option<()>,
    ) -> Option<([u32; 3], &[Reference])> {
        let [low, high, before, count] = words.array()?;
        let mut steps = Reader(words.0);
        for number in before..before.checked_add(count)? {
            let (step, premises) = decode(words)?;
            (fits(board, step) && premises.iter().all(|&premise| premise < number)).then_some(())?;
        }
        let symmetries = words.items(|words| self.symmetry(board, words.list()?))?;
        let chain = self.chains.entry([low, high]).or_default();
        if !(chain.len()..chain.len() + MOST_LOST).contains(&(before as usize)) {
            return None;
        }
        chain.resize(before as usize, LOST);
        let mut references = Vec::new();
        for number in 0..count {
            if number % STEPS_PER_LOOK == 0 {
                go_on()?;
            }
            let (step, premises) = decode(&mut steps)?;
            references.splice(.., premises.iter().map(|&premise| chain[premise as usize]));
            let step = rewired(step, &references, |at| symmetries.get(at as usize).copied())?;
            chain.push(if references.contains(&LOST) {
                LOST
            } else {
                journal.record(Recorded(step))
            });
        }
        Some(([low, high, before + count], chain))
    }

    fn symmetry<const W: usize>(&mut self, board: &Board<W>, images: &[u32]) -> Option<u32> {
        let count = board.vertex_count();
        (images.len() == count && images.iter().all(|&image| (image as usize) < count))
            .then_some(())?;
        let all = self.all_symmetries(board);
        let (known, unused) = (all.iter().position(|&known| known == images), all.len());
        self.foreign.extend(known.is_none().then(|| images.to_vec()));
        Some(known.unwrap_or(unused) as u32)
    }

    pub fn all_symmetries<'a, const W: usize>(&'a self, board: &'a Board<W>) -> Vec<&'a [u32]> {
        board.symmetries.permutations().iter().chain(&self.foreign).map(Vec::as_slice).collect()
    }
}

/// Whether a step names only what the board has. Whether it is true is for the checker.
fn fits<const W: usize>(board: &Board<W>, step: Step) -> bool {
    let are_vertices =
        |listed: &[u32]| listed.iter().all(|&vertex| (vertex as usize) < board.vertex_count());
    let are_sets = |listed: &[u32]| listed.iter().all(|&set| (set as usize) < board.set_count());
    match step {
        Step::Set(set) => are_sets(&[set]),
        Step::Pairs(pairs) | Step::Cases { dominated: pairs, .. } => {
            are_vertices(pairs.as_flattened())
        }
        Step::Potential { zone, sets } => are_vertices(zone) && are_sets(sets),
        Step::Take { vertex, .. } => are_vertices(&[vertex]),
        Step::Union(_) | Step::Image { .. } => true,
    }
}
