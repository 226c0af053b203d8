//! What a census says of one line, and of all.

use crate::{Outcome, Player};

pub(super) type ParsedGraph = Result<(u32, Vec<[u32; 2]>), posgame_games::Error>;

/// One line of a census.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub(super) line: u64,
    pub(super) text: String,
    /// For a line that depends on the one before it.
    pub(super) graph: Option<Box<ParsedGraph>>,
    pub(super) starts: usize,
    pub(super) outcomes: [Option<Outcome>; 2],
    pub(super) lengths: [Option<u32>; 2],
    pub(super) sets: Option<Vec<Vec<u32>>>,
    pub(super) rivals: [Option<Outcome>; 2],
    pub(super) remark: Option<String>,
    pub(super) is_bad: bool,
    pub(super) is_unknown: bool,
    pub(super) is_kept: bool,
}

impl Entry {
    /// The number of the line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The line as it was read, without blanks and headers.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The result for each of the [`starters`](super::Census::starters), or `None` if it is unknown.
    pub fn outcomes(&self) -> &[Option<Outcome>] {
        &self.outcomes[..self.starts]
    }

    /// If they were asked for, the winner's least number of turns for each.
    pub fn lengths(&self) -> &[Option<u32>] {
        &self.lengths[..self.starts]
    }

    /// The sets, if the line is a graph that stands for a hypergraph.
    pub fn sets(&self) -> Option<&[Vec<u32>]> {
        self.sets.as_deref()
    }

    /// The outcomes by the rule set or criterion of [`disagree`](super::Census::disagree); `None` also
    /// where that says nothing.
    pub fn rivals(&self) -> &[Option<Outcome>] {
        &self.rivals[..self.starts]
    }

    /// Why the line could not be read.
    pub fn error(&self) -> Option<&str> {
        self.remark.as_deref().filter(|_| self.is_bad)
    }

    /// Why a result is unknown, or a doubt about the line.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref().filter(|_| !self.is_bad)
    }

    /// Whether the line was read, and a result is missing.
    pub fn is_unknown(&self) -> bool {
        self.is_unknown
    }

    /// Whether it passes the filters, or is bad or unknown.
    pub fn is_kept(&self) -> bool {
        self.is_kept
    }
}

/// Counts of lines. Each that is read is solved, unknown or bad.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Those that are neither blank nor comments.
    pub read: u64,
    /// Those with every result.
    pub solved: u64,
    /// Those that lack one.
    pub unknown: u64,
    /// Those that could not be read.
    pub bad: u64,
    /// Those that were handed out.
    pub kept: u64,
    /// How often each list of winners has come up, in the order of first appearance.
    pub patterns: Vec<(Vec<Outcome>, u64)>,
    /// For [`extremal`](super::Census::extremal), those so far.
    pub records: Vec<Record>,
}

/// The extreme length or score for one starter and one winner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Who starts.
    pub starter: Player,
    /// Who wins; `None` for a score.
    pub winner: Option<Player>,
    /// The number.
    pub value: i64,
    /// How many lines have it.
    pub lines: u64,
}

impl Totals {
    pub(super) fn count(&mut self, entry: &Entry) {
        self.read += 1;
        self.kept += u64::from(entry.is_kept);
        if entry.is_bad || entry.is_unknown {
            *if entry.is_bad { &mut self.bad } else { &mut self.unknown } += 1;
            return;
        }
        self.solved += 1;
        let outcomes = || entry.outcomes().iter().flatten();
        match self.patterns.iter_mut().find(|(known, _)| known.iter().eq(outcomes())) {
            Some((_, count)) => *count += 1,
            // Chances are too many to keep.
            None if outcomes().any(|outcome| matches!(outcome, Outcome::Chance(_))) => {}
            None => self.patterns.push((outcomes().cloned().collect(), 1)),
        }
    }
}
