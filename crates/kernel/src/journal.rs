//! A compact record of every step that a search derives. Each thread fills pages of its own.
//!
//! A step is a few words, whose meaning is its engine's. Some of them refer to earlier steps.

use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxBuildHasher;

/// Where a step starts: its page times the size of a page, plus its place on the page.
pub type Reference = u32;

/// Steps start within this many words of a page's start; the last one may run on.
const PAGE: usize = 1 << 12;
/// How many short steps are remembered, so that the same one is not recorded again.
const REMEMBERED: usize = 1 << 14;
/// The most words of such a step.
const SHORT: usize = 6;

/// The finished pages of all threads.
#[derive(Debug)]
pub struct Archive {
    pages: Mutex<Pages>,
    bytes: AtomicUsize,
    capacity: usize,
    overflowed: AtomicBool,
}

impl Archive {
    /// One that is full at so many bytes.
    pub fn new(capacity: usize) -> Arc<Self> {
        let (pages, bytes, overflowed) = Default::default();
        Arc::new(Self { pages, bytes, capacity, overflowed })
    }

    /// Whether the steps have outgrown the memory allowed, or the range of a [`Reference`].
    pub fn is_full(&self) -> bool {
        self.overflowed.load(Relaxed)
    }

    /// Whether they take at most one of so many equal parts of it.
    pub fn is_within(&self, parts: usize) -> bool {
        self.bytes.load(Relaxed) <= self.capacity / parts
    }

    /// Only the steps of journals that have been flushed or dropped are all there.
    pub fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock()
    }

    /// Takes the pages out, once no journal writes any more.
    pub fn take_pages(&self) -> Pages {
        std::mem::take(&mut self.pages())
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
pub struct Journal {
    archive: Option<Arc<Archive>>,
    page: usize,
    words: Vec<u32>,
    remembered: Vec<([u32; SHORT], Reference)>,
}

impl Journal {
    /// Without an archive, nothing is recorded.
    pub fn new(archive: Option<&Arc<Archive>>) -> Self {
        let remembered = if archive.is_some() { REMEMBERED } else { 0 };
        Self {
            archive: archive.cloned(),
            page: archive.map_or(0, |archive| archive.reserve_page()),
            words: Vec::new(),
            remembered: vec![([u32::MAX; SHORT], 0); remembered],
        }
    }

    /// Its archive, if steps are kept.
    #[inline(always)]
    pub fn archive(&self) -> Option<&Arc<Archive>> {
        self.archive.as_ref()
    }

    /// Records a step, or gives 0 if none are kept.
    #[inline(always)]
    pub fn record(&mut self, step: impl Encode) -> Reference {
        if self.archive.is_some() { self.append(step) } else { 0 }
    }

    /// Files the page that is being filled, as far as it goes.
    pub fn flush(&self) {
        if let Some(archive) = &self.archive {
            archive.pages.lock().0[self.page] = self.words.as_slice().into();
        }
    }

    fn append(&mut self, step: impl Encode) -> Reference {
        if let Some(archive) = self.archive.as_ref().filter(|_| self.words.len() >= PAGE) {
            archive.file(self.page, &self.words);
            self.words.clear();
            self.page = archive.reserve_page();
        }
        let start = self.words.len();
        let reference = (self.page * PAGE + start) as Reference;
        step.encode(&mut self.words);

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

impl Drop for Journal {
    fn drop(&mut self) {
        self.flush();
    }
}

/// A step that can be recorded.
pub trait Encode {
    /// Appends its words, which must show their own length.
    fn encode(self, words: &mut Vec<u32>);
}

/// The steps that have been filed.
#[derive(Debug, Default)]
pub struct Pages(Vec<Box<[u32]>>);

impl Pages {
    /// A number above every reference.
    pub fn end(&self) -> usize {
        self.0.len() * PAGE
    }

    /// The words from the start of a step on.
    #[inline]
    pub fn from(&self, reference: Reference) -> &[u32] {
        &self.0[reference as usize / PAGE][reference as usize % PAGE..]
    }
}

/// The steps that some conclusions rest on, each after its premises. `is_new` is asked at each use of a
/// step, and must say yes at most once for it.
pub fn needed<'a>(
    conclusions: &'a [Reference],
    premises: impl Fn(Reference) -> &'a [Reference],
    mut is_new: impl FnMut(Reference) -> bool,
) -> impl Iterator<Item = Reference> {
    let mut path = vec![(None, conclusions.iter())];
    std::iter::from_fn(move || {
        loop {
            match path.last_mut()?.1.find(|&&premise| is_new(premise)) {
                Some(&premise) => path.push((Some(premise), premises(premise).iter())),
                None => return path.pop()?.0,
            }
        }
    })
}
