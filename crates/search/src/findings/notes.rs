//! Entries of a Maker-Breaker table, written and read.

use super::steps::{Receiver, Sender};
use super::{Reader, put_bits, put_branches};
use crate::branch::Branch;
use crate::node::Kind;
use crate::position::Key;
use crate::proof::{Archive, Lemma, Reference};
use crate::shared::Shared;
use crate::table::Entry;
use crate::worker::Worker;

/// Taking up an open position costs a node, so this many take seconds.
const MOST_SAVED: usize = 300_000;

pub(crate) enum Finding<const W: usize> {
    Solved(Lemma<W>),
    /// The moves that are left, and the opponent's wins that have answered the rest.
    Open(Vec<Branch>, Vec<Lemma<W>>),
}

pub(crate) struct Note<const W: usize> {
    pub key: Key<W>,
    pub work: u32,
    pub finding: Finding<W>,
}

impl<const W: usize> Note<W> {
    pub fn of(key: Key<W>, entry: &Entry<W>) -> Self {
        let finding = match entry {
            Entry::Solved { lemma, .. } => Finding::Solved(*lemma),
            Entry::Open { node, .. } => {
                let node = node.lock();
                match &node.kind {
                    Kind::Solved(lemma) => Finding::Solved(*lemma),
                    Kind::Moves { answers, .. } => {
                        Finding::Open(node.branches.clone(), answers.lemmas().into())
                    }
                    Kind::Parts { .. } => Finding::Open(node.branches.clone(), Vec::new()),
                }
            }
        };
        Self { key, work: entry.work(), finding }
    }

    fn lemmas(&self) -> &[Lemma<W>] {
        match &self.finding {
            Finding::Solved(lemma) => std::slice::from_ref(lemma),
            Finding::Open(_, answers) => answers,
        }
    }
}

pub(crate) fn put_key<const W: usize>(out: &mut Vec<u32>, key: &Key<W>, count: usize) {
    out.push(key.mover as u32);
    [key.free, key.owned].into_iter().for_each(|bits| put_bits(out, bits, count));
}

pub(crate) fn read_key<const W: usize>(words: &mut Reader, count: usize) -> Option<Key<W>> {
    Some(Key { mover: words.player()?, free: words.bits(count)?, owned: words.bits(count)? })
}

fn read_lemma<const W: usize>(
    words: &mut Reader,
    count: usize,
    steps: &[Reference],
) -> Option<Lemma<W>> {
    Some(Lemma {
        winner: words.player()?,
        first: words
            .word()
            .filter(|&first| first as usize <= count)?
            .checked_sub(1)
            .map(|vertex| vertex as u16),
        size: f32::from_bits(words.word()?),
        proof: *steps.get(words.word()? as usize)?,
        zone: words.bits(count)?,
        needs: words.bits(count)?,
    })
}

fn read_note<const W: usize>(
    words: &mut Reader,
    count: usize,
    steps: &[Reference],
) -> Option<Note<W>> {
    let (key, work) = (read_key(words, count)?, words.word()?);
    let lemmas = words.items(|words| read_lemma(words, count, steps))?;
    let finding = match words.word()? {
        0 => Finding::Solved(*lemmas.first()?),
        _ => Finding::Open(words.branches()?, lemmas),
    };
    Some(Note { key, work, finding })
}

/// One search's traffic with others, and with its own earlier runs.
pub(crate) struct Ledger {
    fingerprint: u32,
    sender: Sender,
    receiver: Receiver,
}

impl Ledger {
    pub fn new(fingerprint: u32) -> Self {
        Self { fingerprint, sender: Sender::new(), receiver: Receiver::default() }
    }

    /// The symmetries that were read, beyond the board's own.
    pub fn into_symmetries(self) -> Vec<Vec<u32>> {
        self.receiver.foreign
    }

    /// Starts a new chain, unless the receiver has all of this one.
    pub fn follow(&mut self, received: &[u32]) {
        if received != self.sender.state() {
            self.sender = Sender::new();
        }
    }

    pub fn write<const W: usize>(
        &mut self,
        worker: &Worker<W>,
        notes: &[Note<W>],
        out: &mut Vec<u32>,
    ) {
        let (board, count) = (worker.shared.board, worker.shared.board.vertex_count());
        worker.prover.journal.flush();
        out.push(self.fingerprint);
        let lemmas = Vec::from_iter(notes.iter().flat_map(Note::lemmas).map(|lemma| lemma.proof));
        let archive = worker.shared.archive.expect("steps are kept");
        self.sender.write(archive, &self.receiver.all_symmetries(board), &lemmas, out);
        out.push(notes.len() as u32);
        for note in notes {
            put_key(out, &note.key, count);
            out.extend([note.work, note.lemmas().len() as u32]);
            for lemma in note.lemmas() {
                let first = lemma.first.map_or(0, |vertex| u32::from(vertex) + 1);
                out.extend([
                    lemma.winner as u32,
                    first,
                    lemma.size.to_bits(),
                    self.sender.numbers[&lemma.proof],
                ]);
                [lemma.zone, lemma.needs].into_iter().for_each(|bits| put_bits(out, bits, count));
            }
            match &note.finding {
                Finding::Solved(_) => out.push(0),
                Finding::Open(branches, _) => {
                    out.push(1);
                    put_branches(out, branches);
                }
            }
        }
    }

    /// The notes, and the state of their chain.
    pub fn read<const W: usize>(
        &mut self,
        worker: &mut Worker<W>,
        words: &mut Reader,
    ) -> Option<(Vec<Note<W>>, [u32; 3])> {
        let (shared, journal) = (worker.shared, &mut worker.prover.journal);
        words.expect(&[self.fingerprint])?;
        let (chain, steps) = self.receiver.read(shared.board, journal, words, &|| Some(()))?;
        let notes = words.items(|words| read_note(words, shared.board.vertex_count(), steps))?;
        Some((notes, chain))
    }

    /// Writes the entries that took most work, in a chain of their own.
    pub fn save<const W: usize>(&mut self, worker: &Worker<W>, out: &mut Vec<u32>) {
        let (table, mut notes) = (&worker.shared.table, Vec::new());
        let least = table.room().least_work(MOST_SAVED, |count| {
            table.each(|_, entry| count(entry.work(), table.weight_of(entry)))
        });
        table.each(|key, entry| {
            notes.extend((entry.work() >= least).then(|| Note::of(*key, entry)))
        });
        self.write(worker, &notes, out);
        self.sender = Sender::new();
    }

    /// Takes up what [`save`](Self::save) wrote.
    pub fn restore<const W: usize>(
        &mut self,
        worker: &mut Worker<W>,
        words: &mut Reader,
    ) -> Option<()> {
        let Shared { board, budget, table, archive, .. } = worker.shared;
        let go_on = || budget.may_restore(!archive.is_some_and(Archive::is_full));
        words.expect(&[self.fingerprint])?;
        let (_, steps) = self.receiver.read(board, &mut worker.prover.journal, words, &go_on)?;
        let mut room = table.room();
        for _ in 0..words.word()? {
            let note = read_note(words, board.vertex_count(), steps)?;
            let key = note.key;
            worker.absorb(note);
            budget.may_restore(
                room.admit(table.get(&key).map_or(0, |entry| table.weight_of(&entry))),
            )?;
        }
        self.receiver.chains.clear();
        Some(())
    }
}
