//! What has been proved, kept by the runner's cell.
//!
//! A block never helps the runner. So the runner's win holds wherever its zone is free, and the
//! keeper's wherever no more cells are live.

use std::iter::repeat;

use posgame_kernel::journal::Reference;
use posgame_kernel::{Bits, Deck};

use crate::arena::Cell;

/// A win of the runner's.
#[derive(Clone, Copy)]
pub(crate) struct Run<const W: usize> {
    /// The cells that must be free.
    pub zone: Bits<W>,
    /// The moves that an escape takes, or the keeper's turns that the runner outlasts.
    pub turns: u32,
    pub proof: Reference,
}

/// A win of the keeper's.
#[derive(Clone, Copy)]
pub(crate) struct Keep {
    /// Without one, or if it is blocked already, any block will do.
    pub block: Option<Cell>,
    pub proof: Reference,
}

#[derive(Clone, Copy)]
pub(crate) enum Outcome<const W: usize> {
    Runner(Run<W>),
    Keeper(Keep),
}

impl<const W: usize> Outcome<W> {
    pub fn proof(self) -> Reference {
        let (Self::Runner(Run { proof, .. }) | Self::Keeper(Keep { proof, .. })) = self;
        proof
    }

    pub fn run_or_block(self) -> Result<Run<W>, Option<Cell>> {
        match self {
            Self::Runner(run) => Ok(run),
            Self::Keeper(keep) => Err(keep.block),
        }
    }
}

/// Which question a card is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    /// Whether the runner gets out.
    Escape,
    /// Whether the keeper catches it in time.
    Catch,
}

/// The runner on a cell, with the keeper to make `due` blocks, at least one.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Position<const W: usize> {
    pub topic: Topic,
    pub cell: Cell,
    pub due: u32,
    pub live: Bits<W>,
    pub turns: u32,
}

/// The wins on one cell, with the keeper to make some number of blocks. Each has its turns.
#[derive(Default)]
pub(crate) struct Hand<const W: usize> {
    pub runs: Deck<Bits<W>, (u32, Reference)>,
    pub keeps: Deck<Bits<W>, (u32, Keep)>,
}

/// One thread's cards.
pub(crate) struct Cards<const W: usize> {
    /// By cell, then by the blocks that are due, then by topic.
    hands: Vec<Vec<[Hand<W>; 2]>>,
    /// The most cards in a deck; 0 if they are switched off.
    pub room: usize,
}

impl<const W: usize> Cards<W> {
    /// A longer deck costs more to look through than it saves.
    const MOST_IN_DECK: usize = 1 << 12;

    /// The room in each deck, for cards that take at most so many bytes in all.
    pub fn room(cells: usize, bytes: usize) -> usize {
        let bytes_each = size_of::<Bits<W>>() + size_of::<(u32, Keep)>();
        // Each cell has four decks, whose vectors double, and a head start has more.
        (bytes / (16 * cells * bytes_each)).clamp(1, Self::MOST_IN_DECK)
    }

    pub fn new(cells: usize, room: usize) -> Self {
        Self { hands: (0..cells).map(|_| Vec::new()).collect(), room }
    }

    pub fn add(
        &mut self,
        Position { topic, cell, due, live, turns }: Position<W>,
        outcome: Outcome<W>,
    ) {
        let room = self.room;
        match outcome {
            _ if room == 0 => {}
            Outcome::Runner(run) => {
                self.hand(topic, cell, due).runs.add(run.zone, (run.turns, run.proof), room)
            }
            Outcome::Keeper(keep) => {
                self.hand(topic, cell, due).keeps.add(live, (turns, keep), room)
            }
        }
    }

    /// The outcome of a position, if a card shows it.
    #[inline(always)]
    pub fn find(
        &mut self,
        Position { topic, cell, due, live, turns }: Position<W>,
    ) -> Option<Outcome<W>> {
        let (Hand { runs, keeps }, is_escape) =
            (self.hand(topic, cell, due), topic == Topic::Escape);
        let is_enough = |&(own, _): &(u32, _)| if is_escape { own <= turns } else { own > turns };
        if let Some((zone, &(turns, proof))) = runs.find(|zone| zone.is_within(live), is_enough) {
            return Some(Outcome::Runner(Run { zone, turns, proof }));
        }
        let is_enough = |&(own, _): &(u32, _)| if is_escape { own >= turns } else { own == turns };
        keeps
            .find(|free| live.is_within(free), is_enough)
            .map(|(_, &(_, keep))| Outcome::Keeper(keep))
    }

    #[inline(always)]
    pub fn hand(&mut self, topic: Topic, cell: Cell, due: u32) -> &mut Hand<W> {
        let hands = &mut self.hands[cell as usize];
        if hands.len() < due as usize {
            hands.resize_with(due as usize, Default::default);
        }
        &mut hands[due as usize - 1][topic as usize]
    }

    /// Visits each card as it was added, the older ones of a deck first.
    pub fn each(&self, mut visit: impl FnMut(Position<W>, Outcome<W>)) {
        let by_cell = (0..).zip(&self.hands);
        for (cell, (due, hands)) in by_cell.flat_map(|(cell, all)| repeat(cell).zip((1..).zip(all)))
        {
            for (topic, Hand { runs, keeps }) in
                [Topic::Escape, Topic::Catch].into_iter().zip(hands)
            {
                let at = |live, turns| Position { topic, cell, due, live, turns };
                for (&zone, &(turns, proof)) in runs.all().0.iter().zip(runs.all().1) {
                    visit(at(zone, turns), Outcome::Runner(Run { zone, turns, proof }));
                }
                for (&live, &(turns, keep)) in keeps.all().0.iter().zip(keeps.all().1) {
                    visit(at(live, turns), Outcome::Keeper(keep));
                }
            }
        }
    }
}
