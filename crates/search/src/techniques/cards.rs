//! Maker's wins, kept for reuse. A win rests only on the stones that it needs and
//! the zone that it plays in, so it holds in every position that offers both,
//! whatever lies elsewhere. If one stone is missing, Maker wins by taking it.

use posgame_kernel::{Bits, Cpu, Deck, Feed};

use crate::position::Key;
use crate::proof::Lemma;

/// On a board of one word. Older cards seldom fit, and every new node scans them all.
const MOST_CARDS: usize = 2048;

/// Maker's latest wins that hold whoever moves, of all threads.
pub(crate) struct Cards<const W: usize> {
    pub feed: Feed<Lemma<W>>,
    room: usize,
}

impl<const W: usize> Cards<W> {
    /// They take at most about `bytes`, with the hands of so many threads.
    pub fn new(bytes: usize, threads: usize) -> Self {
        let room = (bytes / (4 * size_of::<Lemma<W>>() * (threads + 1))).clamp(1, MOST_CARDS / W);
        Self { feed: Feed::new(room), room }
    }
}

/// Whether Maker, to move, wins by a card with these stones and this zone.
#[inline(always)]
pub(crate) fn fits<const W: usize>([needs, zone]: [Bits<W>; 2], key: &Key<W>) -> bool {
    ((needs - key.owned).tail() | (zone - key.unblocked())).is_empty()
}

/// One thread's copy of the cards.
#[derive(Default)]
pub(crate) struct Hand<const W: usize> {
    deck: Deck<[Bits<W>; 2], Lemma<W>>,
    /// How many cards there have been.
    pub seen: u64,
}

impl<const W: usize> Hand<W> {
    /// Copies the new cards, and returns their faces.
    pub fn draw(&mut self, cards: &Cards<W>) -> &[[Bits<W>; 2]] {
        let before = self.seen;
        cards
            .feed
            .draw(&mut self.seen, |card| self.deck.add([card.needs, card.zone], *card, cards.room));
        self.deck.latest((self.seen - before) as usize).0
    }

    /// The cards that fit a position, among those after the first `since`.
    pub fn matches(&self, cpu: Cpu, key: &Key<W>, since: u64) -> Vec<Lemma<W>> {
        const BLOCK: usize = 32;
        let (faces, cards) = self.deck.latest(self.seen.saturating_sub(since) as usize);
        let (key, mut found) = (*key, Vec::new());
        cpu.run(
            #[inline(always)]
            || {
                for (faces, cards) in faces.chunks(BLOCK).zip(cards.chunks(BLOCK)) {
                    if faces.iter().map(|&face| u64::from(fits(face, &key))).sum::<u64>() > 0 {
                        found.extend(cards.iter().filter(|c| fits([c.needs, c.zone], &key)));
                    }
                }
            },
        );
        found
    }
}
