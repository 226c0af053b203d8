//! Formulas in conjunctive normal form.

use posgame_check::Result;
use posgame_check::limits::{BALANCED_VERTICES, within};
use posgame_model::{Game, Player, Vertex};

/// A variable, counted from 1, or its negation.
pub type Literal = i32;

/// Clauses that must all hold, numbered from 1 in the order in which they are added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    variables: Literal,
    literals: Vec<Literal>,
    ends: Vec<usize>,
}

impl Formula {
    /// A formula with the variables 1 to `variables`, and no clauses yet.
    pub fn new(variables: usize) -> Self {
        let variables = variables.try_into().expect("the limits on a game bound its variables");
        Self { variables, ..Self::default() }
    }

    /// Adds a clause, whose variables must exist.
    pub fn add_clause(&mut self, clause: impl IntoIterator<Item = Literal>) {
        for literal in clause {
            assert!((1..=self.variables).contains(&literal.abs()), "no variable for {literal}");
            self.literals.push(literal);
        }
        self.ends.push(self.literals.len());
    }

    /// Lets at most one of the literals hold.
    ///
    /// Each but the last gets a new variable that says "this one, or one before it".
    pub fn add_at_most_one(&mut self, literals: &[Literal]) {
        let mut before: Option<Literal> = None;
        for step in literals.windows(2) {
            self.variables += 1;
            let so_far = self.variables;
            self.add_clause([-step[0], so_far]);
            if let Some(before) = before {
                self.add_clause([-before, so_far]);
            }
            self.add_clause([-so_far, -step[1]]);
            before = Some(so_far);
        }
    }

    /// Lets at most `most` of the literals hold.
    ///
    /// After each literal come new variables that say "at least 1, 2, ... up to here", to `most`.
    pub fn add_at_most(&mut self, most: usize, literals: impl IntoIterator<Item = Literal>) {
        let mut before: Vec<Literal> = Vec::new();
        for literal in literals {
            let first = self.variables + 1;
            self.variables += most.min(before.len() + 1) as Literal;
            let so_far = Vec::from_iter(first..=self.variables);
            for count in 0..=before.len() {
                let reached = count.checked_sub(1).map(|less| -before[less]);
                let next = so_far.get(count).copied();
                self.add_clause([-literal].into_iter().chain(reached).chain(next));
            }
            before.iter().zip(&so_far).for_each(|(&old, &new)| self.add_clause([-old, new]));
            before = so_far;
        }
    }

    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        self.variables as usize
    }

    /// The sum of the lengths of the clauses.
    pub fn literal_count(&self) -> usize {
        self.literals.len()
    }

    /// The clause with this index, which is one less than its number.
    pub fn clause(&self, index: usize) -> &[Literal] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start..self.ends[index]]
    }

    /// Every clause, in order.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Literal]> {
        (0..self.ends.len()).map(|index| self.clause(index))
    }
}

/// The formula that has a solution if and only if there is such a colouring. Variable `v + 1`
/// says that vertex `v` is the lead's.
pub fn colouring_formula(game: &Game, is_balanced: bool) -> Result<Formula> {
    let count = game.board().vertex_count();
    within(
        if is_balanced { count } else { 0 },
        BALANCED_VERTICES,
        "vertices to be balanced by SAT",
    )?;
    let mut formula = Formula::new(count);
    for (owner, sign) in [(Player::Lead, 1), (Player::Other, -1)] {
        let owns = move |vertex: Vertex| sign * (vertex as Literal + 1);
        game.owned_by(Some(owner)).for_each(|vertex| formula.add_clause([owns(vertex)]));
        for set in game.board_of(owner).sets() {
            formula.add_clause(set.iter().map(|&vertex| -owns(vertex)));
        }
        if is_balanced {
            formula.add_at_most(count.div_ceil(2), game.board().vertices().map(owns));
        }
    }
    Ok(formula)
}
