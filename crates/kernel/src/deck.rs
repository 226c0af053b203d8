//! Cards: wins that are kept for reuse, in every position that they fit.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

/// The latest cards, oldest first. A card's *face* is what tells at a glance whether it fits; the faces lie
/// side by side, since a search looks through far more of them than it uses.
pub struct Deck<F, C> {
    faces: Vec<F>,
    cards: Vec<C>,
    /// How many have left the front.
    dropped: usize,
}

impl<F, C> Default for Deck<F, C> {
    fn default() -> Self {
        Self { faces: Vec::new(), cards: Vec::new(), dropped: 0 }
    }
}

impl<F: Copy, C> Deck<F, C> {
    /// Adds a card. If there are `room` already, the oldest quarter goes.
    pub fn add(&mut self, face: F, card: C, room: usize) {
        if self.cards.len() >= room {
            let count = self.cards.len().min(room / 4 + 1);
            self.faces.drain(..count);
            self.cards.drain(..count);
            self.dropped += count;
        }
        self.faces.push(face);
        self.cards.push(card);
    }

    /// How many it has ever been given.
    pub fn added(&self) -> usize {
        self.dropped + self.cards.len()
    }

    /// The faces and the cards among the last so many.
    #[inline(always)]
    pub fn latest(&self, count: usize) -> (&[F], &[C]) {
        let start = self.cards.len().saturating_sub(count);
        (&self.faces[start..], &self.cards[start..])
    }

    /// All faces and cards.
    #[inline(always)]
    pub fn all(&self) -> (&[F], &[C]) {
        (&self.faces, &self.cards)
    }

    /// The place of the last card before `end` that passes both tests.
    #[inline(always)]
    pub fn last_before(
        &self,
        end: usize,
        fits: impl Fn(F) -> bool,
        suits: impl Fn(&C) -> bool,
    ) -> Option<usize> {
        let mut end = end.min(self.faces.len());
        loop {
            end = self.faces[..end].iter().rposition(|&face| fits(face))?;
            if suits(&self.cards[end]) {
                return Some(end);
            }
        }
    }

    /// The last card that passes both tests. It moves halfway to the end, to be found sooner and kept longer.
    #[inline(always)]
    pub fn find(
        &mut self,
        fits: impl Fn(F) -> bool,
        suits: impl Fn(&C) -> bool,
    ) -> Option<(F, &C)> {
        let at = self.last_before(usize::MAX, fits, suits)?;
        let nearer = (at + self.faces.len()) / 2;
        self.faces.swap(at, nearer);
        self.cards.swap(at, nearer);
        Some((self.faces[nearer], &self.cards[nearer]))
    }
}

/// The latest cards of all threads, in one order. Each thread copies them into decks that need no lock.
pub struct Feed<C> {
    latest: Mutex<VecDeque<C>>,
    posted: AtomicU64,
    room: usize,
}

impl<C> Feed<C> {
    /// One that holds so many.
    pub fn new(room: usize) -> Self {
        Self { latest: Mutex::default(), posted: AtomicU64::new(0), room }
    }

    /// Adds a card.
    pub fn post(&self, card: C) {
        let mut latest = self.latest.lock();
        if latest.len() == self.room {
            latest.pop_front();
        }
        latest.push_back(card);
        self.posted.fetch_add(1, Ordering::Release);
    }

    /// Hands over the cards after the first `seen`, as far as it still has them, and brings `seen` up to date.
    #[inline]
    pub fn draw(&self, seen: &mut u64, take: impl FnMut(&C)) {
        if self.posted.load(Ordering::Acquire) != *seen {
            let latest = self.latest.lock();
            let before = std::mem::replace(seen, self.posted.load(Ordering::Acquire));
            latest.range(latest.len().saturating_sub((*seen - before) as usize)..).for_each(take);
        }
    }
}
