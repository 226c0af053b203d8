//! Entries of a Maker-Breaker table, written and read.

use posgame_kernel::journal::{Archive, Reference};
use posgame_kernel::proof_numbers::{put_branches, read_branches};
use posgame_kernel::words::{Reader, put_bits};

use super::steps::{LOST, Receiver, Sender};
use crate::position::Key;
use crate::proof::Lemma;
use crate::searcher::{Finding, Note, Searcher};
use crate::shared::Shared;

/// Taking up an open position costs a node, so this many take seconds.
const MOST_SAVED: usize = 300_000;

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
        first: words.option(count)?.map(|vertex| vertex as u16),
        size: f32::from_bits(words.word()?),
        proof: *steps.get(words.word()? as usize)?,
        zone: words.bits(count)?,
        needs: words.bits(count)?,
    })
}

pub(super) fn read_note<const W: usize>(
    words: &mut Reader,
    count: usize,
    steps: &[Reference],
) -> Option<Note<W>> {
    let (key, work) = (read_key(words, count)?, words.word()?);
    let lemmas = words.items(|words| read_lemma(words, count, steps))?;
    let finding = match words.word()? {
        0 => Finding::Solved(*lemmas.first()?),
        _ => Finding::Open(read_branches(words)?, lemmas),
    };
    Some(Note { key, work, finding })
}

/// One search's traffic with others, and with its own earlier runs.
pub(crate) struct Exchange {
    fingerprint: u32,
    sender: Sender,
    pub(super) receiver: Receiver,
}

impl Exchange {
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
        searcher: &Searcher<W>,
        notes: &[Note<W>],
        out: &mut Vec<u32>,
    ) {
        let (board, count) = (searcher.shared.board, searcher.shared.board.vertex_count());
        searcher.prover.journal.flush();
        out.push(self.fingerprint);
        let lemmas = Vec::from_iter(notes.iter().flat_map(Note::lemmas).map(|lemma| lemma.proof));
        let archive = searcher.shared.archive.as_ref().expect("steps are kept");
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

    /// The notes, and the state of their chain. What rests on a message that was lost is left out.
    pub fn read<const W: usize>(
        &mut self,
        searcher: &mut Searcher<W>,
        words: &mut Reader,
    ) -> Option<(Vec<Note<W>>, [u32; 3])> {
        let (shared, journal) = (searcher.shared, &mut searcher.prover.journal);
        words.expect(&[self.fingerprint])?;
        let (chain, steps) = self.receiver.read(shared.board, journal, words, &|| Some(()))?;
        let notes = words.items(|words| read_note(words, shared.board.vertex_count(), steps))?;
        let whole = |mut note: Note<W>| {
            if let Finding::Open(_, answers) = &mut note.finding {
                answers.retain(|answer| answer.proof != LOST);
            }
            note.lemmas().iter().all(|lemma| lemma.proof != LOST).then_some(note)
        };
        Some((notes.into_iter().filter_map(whole).collect(), chain))
    }

    /// Writes the entries that took most work, in a chain of their own.
    pub fn save<const W: usize>(&mut self, searcher: &Searcher<W>, out: &mut Vec<u32>) {
        let mut notes = Vec::new();
        let table = &searcher.shared.table;
        table.each_worth_saving(MOST_SAVED, |key, entry| notes.push(Note::of(*key, entry)));
        self.write(searcher, &notes, out);
        self.sender = Sender::new();
    }

    /// Takes up what [`save`](Self::save) wrote.
    pub fn restore<const W: usize>(
        &mut self,
        searcher: &mut Searcher<W>,
        words: &mut Reader,
    ) -> Option<()> {
        let Shared { board, budget, table, archive, .. } = searcher.shared;
        let go_on = || budget.may_restore(!archive.as_deref().is_some_and(Archive::is_full));
        words.expect(&[self.fingerprint])?;
        let (_, steps) = self.receiver.read(board, &mut searcher.prover.journal, words, &go_on)?;
        let mut room = table.room();
        for _ in 0..words.word()? {
            let note = read_note(words, board.vertex_count(), steps)?;
            let key = note.key;
            searcher.absorb(note);
            budget.may_restore(
                room.admit(table.get(&key).map_or(0, |entry| table.weight_of(&entry))),
            )?;
        }
        self.receiver.chains.clear();
        Some(())
    }
}
