//! A refutation on its way from a solver to a certificate.

use std::io::{self, Write};

use posgame_check::{Budget, Lines, Result};

use crate::{Formula, Literal};

/// Derived clauses, each with the numbers of the clauses that it follows from.
///
/// They are numbered on from the clauses of the formula.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refutation {
    given: u32,
    literals: Vec<Literal>,
    hints: Vec<u32>,
    /// Where each step ends in `literals` and in `hints`.
    ends: Vec<(usize, usize)>,
}

impl Refutation {
    /// No steps yet, for a formula of this many clauses.
    pub fn new(clauses: usize) -> Self {
        Self { given: clauses as u32, ..Self::default() }
    }

    /// Adds a clause, and returns its number.
    pub fn derive(&mut self, clause: &[Literal], hints: impl IntoIterator<Item = u32>) -> u32 {
        self.literals.extend(clause);
        self.hints.extend(hints);
        self.ends.push((self.literals.len(), self.hints.len()));
        self.given + self.ends.len() as u32
    }

    /// The number of derived clauses.
    pub fn step_count(&self) -> usize {
        self.ends.len()
    }

    /// The memory that the steps take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.literals) + size_of_val(&*self.hints) + size_of_val(&*self.ends)
    }

    /// Writes the steps that the last one rests on, as LRAT text.
    ///
    /// A derived clause is deleted after its last use, which keeps the checker's memory small.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        let last_uses = self.last_uses();
        for index in (0..self.ends.len()).filter(|&index| last_uses[index].is_some()) {
            let (number, (clause, hints)) = (self.given as usize + 1 + index, self.step(index));
            write!(out, "{number}")?;
            clause.iter().try_for_each(|literal| write!(out, " {literal}"))?;
            write!(out, " 0")?;
            hints.iter().try_for_each(|hint| write!(out, " {hint}"))?;
            writeln!(out, " 0")?;

            let is_spent = |&&hint: &&u32| {
                self.index_of(hint).is_some_and(|used| last_uses[used] == Some(index))
            };
            let mut spent: Vec<_> = hints.iter().filter(is_spent).collect();
            spent.sort_unstable();
            spent.dedup();
            if !spent.is_empty() && !clause.is_empty() {
                write!(out, "{number} d")?;
                spent.iter().try_for_each(|hint| write!(out, " {hint}"))?;
                writeln!(out, " 0")?;
            }
        }
        out.flush()
    }

    /// For each step that is needed, the last needed step that cites it.
    fn last_uses(&self) -> Vec<Option<usize>> {
        let mut last_uses = vec![None; self.ends.len()];
        if let Some(last) = last_uses.last_mut() {
            *last = Some(self.ends.len());
        }
        for index in (0..self.ends.len()).rev() {
            if last_uses[index].is_some() {
                for used in self.step(index).1.iter().filter_map(|&hint| self.index_of(hint)) {
                    last_uses[used].get_or_insert(index);
                }
            }
        }
        last_uses
    }

    fn index_of(&self, number: u32) -> Option<usize> {
        number.checked_sub(self.given + 1).map(|index| index as usize)
    }

    fn step(&self, index: usize) -> (&[Literal], &[u32]) {
        let start = index.checked_sub(1).map_or((0, 0), |before| self.ends[before]);
        let end = self.ends[index];
        (&self.literals[start.0..end.0], &self.hints[start.1..end.1])
    }
}

/// Checks a refutation of any formula, through its text. This is for testing a solver.
pub fn check_refutation(formula: &Formula, refutation: &Refutation) -> Result<()> {
    let (budget, mut text) = (Budget::unlimited(), b"lrat\n".to_vec());
    refutation.write(&mut text).expect("memory can be written");
    text.extend(b"end");
    let mut given = posgame_check::refutation::Formula::new(formula.variable_count(), &budget);
    formula
        .clauses()
        .try_for_each(|clause| given.add(clause.iter().map(|&literal| literal.into())))?;
    given.refute(&mut Lines::new(&text[..], &budget)?)
}
