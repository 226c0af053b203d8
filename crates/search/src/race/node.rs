//! The states of a race in the table, and in a checkpoint.

use posgame_kernel::proof_numbers::{Branch, Costs, put_branches, read_branches};
use posgame_kernel::words::{Reader, put_bits};
use posgame_kernel::{Bits, Budget, Stored, dfpn};
use posgame_model::Player;

use super::clock::Clock;
use super::state::Key;

const MOST_SAVED: usize = 2_000_000;

pub(super) type Entry<const W: usize> = dfpn::Entry<Node<W>>;
pub(super) type Outcome<const W: usize> = dfpn::Outcome<Node<W>>;
pub(super) type Table<const W: usize> = posgame_kernel::Table<Key<W>, Entry<W>>;

/// An unsolved state.
#[derive(Default)]
pub(super) struct Node<const W: usize> {
    pub branches: Vec<Branch>,
    /// The free vertices of each part, if its branches are those and not moves.
    pub parts: Box<[Bits<W>]>,
    /// The builder's moves that the relaxation may yet refute.
    pub doubtful: Bits<W>,
    /// The move by which the mover has won.
    pub win: Option<u16>,
    /// Whether it is only there to find that move, and has no place in the table.
    pub is_root: bool,
    pub work: u32,
}

impl<const W: usize> dfpn::Node for Node<W> {
    type Lemma = Player;
    type Costs = Costs;

    fn branches(&mut self) -> &mut Vec<Branch> {
        &mut self.branches
    }

    fn work(&mut self) -> &mut u32 {
        &mut self.work
    }

    fn bytes(&self) -> usize {
        let lists = size_of::<Branch>() * self.branches.capacity() + size_of_val(&*self.parts);
        size_of::<Self>() + 48 + lists
    }
}

/// Writes the entries that took most work, for a board of `count` vertices.
pub(super) fn save<const W: usize>(table: &Table<W>, count: usize, out: &mut Vec<u32>) {
    let count_at = out.len();
    out.push(0);
    table.each_worth_saving(MOST_SAVED, |key, entry| {
        // Its parts are saved, and it is soon made again from those.
        if entry.node().is_some_and(|node| !node.lock().parts.is_empty()) {
            return;
        }
        out[count_at] += 1;
        key.masks.into_iter().for_each(|mask| put_bits(out, mask, count));
        out.extend(key.clock.words().into_iter().chain([entry.work()]));
        match entry {
            Entry::Solved { lemma: winner, .. } => out.extend([0, *winner as u32]),
            Entry::Open { node, .. } => {
                let node = node.lock();
                out.push(1);
                put_branches(out, &node.branches);
                put_bits(out, node.doubtful, count);
            }
        }
    });
}

pub(super) fn restore<const W: usize>(
    table: &Table<W>,
    count: usize,
    words: &mut Reader,
    budget: &Budget,
) -> Option<()> {
    let mut room = table.room();
    for _ in 0..words.word()? {
        let masks = [words.bits(count)?, words.bits(count)?, words.bits(count)?];
        let (key, work) = (Key { masks, clock: Clock::read(words)? }, words.word()?);
        let entry = match words.word()? {
            0 => Entry::Solved { lemma: words.player()?, work },
            _ => {
                let (branches, doubtful) = (read_branches(words)?, words.bits(count)?);
                Entry::open(Node { branches, doubtful, work, ..Node::default() })
            }
        };
        budget.may_restore(room.admit(table.weight_of(&entry)))?;
        table.replace(key, entry);
    }
    Some(())
}
