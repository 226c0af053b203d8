//! The lines of a census on which a length or a score is extreme.

use super::{Entry, Record, Totals};
use crate::{Outcome, Player};

/// Of the lines that share a record, only so many are kept. All are counted.
const MOST_HELD: usize = 100_000;

/// Which end of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    /// The greatest.
    Max,
    /// The least.
    Min,
}

/// For each of the totals' records, the lines that hold it.
#[derive(Default)]
pub(super) struct Holders(Vec<Vec<Entry>>);

impl Holders {
    pub fn note(
        &mut self,
        entry: &Entry,
        extreme: Extreme,
        starters: &[Player],
        totals: &mut Totals,
    ) {
        for ((&starter, outcome), length) in
            starters.iter().zip(entry.outcomes()).zip(entry.lengths)
        {
            let (winner, value) = match (outcome, length) {
                (&Some(Outcome::Win(winner)), Some(length)) => (Some(winner), length.into()),
                (&Some(Outcome::Score(score)), _) => (None, score.into()),
                _ => continue,
            };
            let known = totals
                .records
                .iter()
                .position(|record| (record.starter, record.winner) == (starter, winner));
            let at = known.unwrap_or_else(|| {
                totals.records.push(Record { starter, winner, value, lines: 0 });
                self.0.push(Vec::new());
                self.0.len() - 1
            });
            let (record, held) = (&mut totals.records[at], &mut self.0[at]);
            if if extreme == Extreme::Max { value > record.value } else { value < record.value } {
                (record.value, record.lines, *held) = (value, 0, Vec::new());
            }
            if value == record.value {
                record.lines += 1;
                held.extend((held.len() < MOST_HELD).then(|| entry.clone()));
            }
        }
    }

    /// In order, and each once.
    pub fn into_entries(self) -> Vec<Entry> {
        let mut entries = self.0.concat();
        entries.sort_by_key(Entry::line);
        entries.dedup_by_key(|entry| entry.line());
        entries
    }
}
