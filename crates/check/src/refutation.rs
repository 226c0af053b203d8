//! Proofs that a formula has no solution, in LRAT without its RAT steps. The checker builds the formula.

use hashbrown::{HashMap, HashSet};

use crate::{Budget, Lines, Result, Words};

/// A variable, counted from 1, or its negation.
pub type Literal = i64;

/// Clauses that are given or derived, by their numbers from 1.
pub struct Formula<'a> {
    variables: Literal,
    clauses: HashMap<usize, Box<[Literal]>>,
    last: usize,
    budget: &'a Budget<'a>,
}

const BYTES_PER_CLAUSE: usize = 96;

impl<'a> Formula<'a> {
    pub fn new(variables: usize, budget: &'a Budget<'a>) -> Self {
        Self { variables: variables as Literal, clauses: HashMap::new(), last: 0, budget }
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) -> Result<()> {
        let clause: Box<[_]> = clause.into_iter().collect();
        self.budget.reserve(1, BYTES_PER_CLAUSE + size_of_val(&*clause))?;
        self.last += 1;
        self.clauses.insert(self.last, clause);
        self.budget.spend(64)
    }

    /// Each literal but the last gets a new variable that says "this one, or one before it".
    pub fn add_at_most_one(&mut self, literals: &[Literal]) -> Result<()> {
        for (index, step) in literals.windows(2).enumerate() {
            self.variables += 1;
            let so_far = self.variables;
            self.add([-step[0], so_far])?;
            if index > 0 {
                self.add([-(so_far - 1), so_far])?;
            }
            self.add([-so_far, -step[1]])?;
        }
        Ok(())
    }

    /// After each literal come new variables that say "at least 1, 2, ... up to here", to `most`.
    pub fn add_at_most(
        &mut self,
        most: usize,
        literals: impl Iterator<Item = Literal>,
    ) -> Result<()> {
        let mut before: Vec<Literal> = Vec::new();
        for literal in literals {
            let so_far = Vec::from_iter((self.variables + 1..).take(most.min(before.len() + 1)));
            self.variables += so_far.len() as Literal;
            for count in 0..=before.len() {
                let reached = count.checked_sub(1).map(|less| -before[less]);
                self.add([-literal].into_iter().chain(reached).chain(so_far.get(count).copied()))?;
            }
            before.iter().zip(&so_far).try_for_each(|(&old, &new)| self.add([-old, new]))?;
            before = so_far;
        }
        Ok(())
    }

    /// Checks the lines from `lrat` to `end`.
    pub fn refute(mut self, lines: &mut Lines) -> Result<()> {
        lines.expect("lrat")?.end()?;
        let mut is_refuted = false;
        while !lines.flag("end")? {
            let mut words = lines.words()?;
            let number = words.number()?;
            if words.skip("d") {
                for number in until_zero(&mut words)? {
                    self.budget.release(BYTES_PER_CLAUSE + size_of_val(self.clause(number)?));
                    self.clauses.remove(&(number as usize));
                }
            } else {
                let (clause, hints) = (until_zero(&mut words)?, until_zero(&mut words)?);
                require!(
                    number > self.last,
                    "a new clause needs a number above {}, not {number}",
                    self.last
                );
                self.require_conflict(&clause, &hints)?;
                (self.last, is_refuted) = (number - 1, is_refuted || clause.is_empty());
                self.add(clause)?;
            }
            words.end()?;
        }
        require!(is_refuted, "the refutation has not derived the empty clause");
        Ok(())
    }

    /// With all literals of the clause false, the hints must force one literal each, up to a contradiction.
    fn require_conflict(&self, clause: &[Literal], hints: &[i64]) -> Result<()> {
        let mut refuted = HashSet::with_capacity(clause.len() + hints.len());
        for &literal in clause {
            require!(
                literal.abs() <= self.variables,
                "the formula has no variable {}",
                literal.abs()
            );
            require!(
                !refuted.contains(&-literal),
                "the clause holds both {literal} and its negation"
            );
            refuted.insert(literal);
        }
        for &hint in hints {
            let clause = self.clause(hint)?;
            self.budget.spend(4 * clause.len())?;
            let mut alive = clause.iter().filter(|&literal| !refuted.contains(literal));
            let Some(&unit) = alive.next() else { return Ok(()) };
            require!(
                alive.all(|&other| other == unit),
                "clause {hint} has two literals that are not false"
            );
            refuted.insert(-unit);
        }
        reject!("the hints lead to no contradiction")
    }

    fn clause(&self, number: i64) -> Result<&[Literal]> {
        match usize::try_from(number).ok().and_then(|number| self.clauses.get(&number)) {
            Some(clause) => Ok(clause),
            None => reject!("there is no clause {number}"),
        }
    }
}

fn until_zero(words: &mut Words) -> Result<Vec<i64>> {
    let numbers = std::iter::repeat_with(|| words.integer(u32::MAX as usize, "as a number"));
    numbers.take_while(|number| *number != Ok(0)).collect()
}
