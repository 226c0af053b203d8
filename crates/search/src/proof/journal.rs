//! A compact record of every step that a search derives.
//!
//! Saved findings hold steps in the same form, so it must not change. Each thread fills pages of its own. A step is a word that holds its kind in the
//! low three bits and a number above them, and then the words in brackets:
//!
//! ```text
//! Set        set
//! Pairs      pairs     [vertex vertex]...
//! Potential  vertices  [sets] [vertex]... [set]...
//! Take       vertex    [then]
//! Cases      lemmas    [pairs] [lemma]... [weak strong]...
//! Union      lemmas    [lemma]...
//! Image      symmetry  [of]
//! ```

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use parking_lot::{Mutex, MutexGuard};
use posgame_proof::Step;
use rustc_hash::FxBuildHasher;

use crate::findings::Reader;

/// Where a step starts: its page times [`PAGE`], plus its place on the page.
pub(crate) type Reference = u32;

/// Steps start within this many words of a page's start; the last one may run on.
const PAGE: usize = 1 << 12;
/// How many short steps are remembered, so that the same one is not recorded again.
const REMEMBERED: usize = 1 << 14;
/// The most words of such a step.
const SHORT: usize = 6;

const SET: u32 = 0;
const PAIRS: u32 = 1;
const POTENTIAL: u32 = 2;
const TAKE: u32 = 3;
const CASES: u32 = 4;
const UNION: u32 = 5;
const IMAGE: u32 = 6;

/// The finished pages of all threads.
#[derive(Debug)]
pub(crate) struct Archive {
    pages: Mutex<Pages>,
    bytes: AtomicUsize,
    capacity: usize,
    overflowed: AtomicBool,
}

impl Archive {
    pub fn new(capacity: usize) -> Self {
        Self {
            pages: Mutex::default(),
            bytes: AtomicUsize::new(0),
            capacity,
            overflowed: AtomicBool::new(false),
        }
    }

    /// Whether the steps have outgrown the memory allowed, or the range of a [`Reference`].
    pub fn is_full(&self) -> bool {
        self.overflowed.load(Relaxed)
    }

    pub fn into_pages(self) -> Pages {
        self.pages.into_inner()
    }

    /// Only the steps of journals that have been flushed are all there.
    pub fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock()
    }

    fn reserve_page(&self) -> usize {
        let pages = &mut self.pages.lock().0;
        pages.push(Box::default());
        if pages.len() >= Reference::MAX as usize / PAGE {
            self.overflowed.store(true, Relaxed);
        }
        pages.len() - 1
    }

    fn file(&self, page: usize, words: &[u32]) {
        self.pages.lock().0[page] = words.into();
        if self.bytes.fetch_add(size_of_val(words), Relaxed) > self.capacity {
            self.overflowed.store(true, Relaxed);
        }
    }
}

/// One thread's way into an [`Archive`]. Dropping it files its last page.
pub(crate) struct Journal<'a> {
    archive: Option<&'a Archive>,
    page: usize,
    words: Vec<u32>,
    remembered: Vec<([u32; SHORT], Reference)>,
}

impl<'a> Journal<'a> {
    /// Without an archive, nothing is recorded.
    pub fn new(archive: Option<&'a Archive>) -> Self {
        Self {
            archive,
            page: archive.map_or(0, Archive::reserve_page),
            words: Vec::new(),
            remembered: vec![
                ([u32::MAX; SHORT], 0);
                if archive.is_some() { REMEMBERED } else { 0 }
            ],
        }
    }

    #[inline(always)]
    pub fn is_kept(&self) -> bool {
        self.archive.is_some()
    }

    /// Records a step whose slots are references to earlier steps.
    #[inline(always)]
    pub fn record(&mut self, step: Step) -> Reference {
        match self.archive {
            Some(archive) => self.append(archive, step),
            None => 0,
        }
    }

    /// Files the page that is being filled, as far as it goes.
    pub fn flush(&self) {
        if let Some(archive) = self.archive {
            archive.pages.lock().0[self.page] = self.words.as_slice().into();
        }
    }

    fn append(&mut self, archive: &Archive, step: Step) -> Reference {
        if self.words.len() >= PAGE {
            archive.file(self.page, &self.words);
            self.words.clear();
            self.page = archive.reserve_page();
        }
        let start = self.words.len();
        let reference = (self.page * PAGE + start) as Reference;
        encode(step, &mut self.words);

        let mut short = [0; SHORT];
        if let Some(used) = short.get_mut(..self.words.len() - start) {
            used.copy_from_slice(&self.words[start..]);
            let slot = &mut self.remembered[FxBuildHasher.hash_one(short) as usize % REMEMBERED];
            if slot.0 == short {
                self.words.truncate(start);
                return slot.1;
            }
            *slot = (short, reference);
        }
        reference
    }
}

impl Drop for Journal<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

pub(crate) fn encode(step: Step, words: &mut Vec<u32>) {
    let mut put = |kind: u32, number: usize, lists: &[&[u32]]| {
        words.push((number as u32) << 3 | kind);
        lists.iter().for_each(|list| words.extend_from_slice(list));
    };
    match step {
        Step::Set(set) => put(SET, set as usize, &[]),
        Step::Pairs(pairs) => put(PAIRS, pairs.len(), &[pairs.as_flattened()]),
        Step::Potential { zone, sets } => {
            put(POTENTIAL, zone.len(), &[&[sets.len() as u32], zone, sets]);
        }
        Step::Take { vertex, then } => put(TAKE, vertex as usize, &[&[then]]),
        Step::Cases { lemmas, dominated } => {
            put(
                CASES,
                lemmas.len(),
                &[&[dominated.len() as u32], lemmas, dominated.as_flattened()],
            );
        }
        Step::Union(lemmas) => put(UNION, lemmas.len(), &[lemmas]),
        Step::Image { symmetry, of } => put(IMAGE, symmetry as usize, &[&[of]]),
    }
}

/// The steps that have been filed.
#[derive(Debug, Default)]
pub(crate) struct Pages(Vec<Box<[u32]>>);

impl Pages {
    /// A step, and the references among its words.
    pub fn step(&self, reference: Reference) -> (Step<'_>, &[Reference]) {
        let mut words = Reader(&self.0[reference as usize / PAGE][reference as usize % PAGE..]);
        decode(&mut words).expect("it was recorded")
    }
}

/// The next step, and the references among its words.
pub(crate) fn decode<'a>(words: &mut Reader<'a>) -> Option<(Step<'a>, &'a [Reference])> {
    let head = words.word()?;
    let number = head >> 3;
    let pairs =
        |words: &mut Reader<'a>, count: u32| Some(words.take(count.checked_mul(2)?)?.as_chunks().0);
    Some(match head & 7 {
        SET => (Step::Set(number), &[]),
        PAIRS => (Step::Pairs(pairs(words, number)?), &[]),
        POTENTIAL => {
            let sets = words.word()?;
            (Step::Potential { zone: words.take(number)?, sets: words.take(sets)? }, &[])
        }
        TAKE => words.take(1).map(|then| (Step::Take { vertex: number, then: then[0] }, then))?,
        CASES => {
            let (dominated, lemmas) = (words.word()?, words.take(number)?);
            (Step::Cases { lemmas, dominated: pairs(words, dominated)? }, lemmas)
        }
        UNION => words.take(number).map(|lemmas| (Step::Union(lemmas), lemmas))?,
        IMAGE => words.take(1).map(|of| (Step::Image { symmetry: number, of: of[0] }, of))?,
        _ => return None,
    })
}
