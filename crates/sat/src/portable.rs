//! One run of BatSat, which needs no C++ compiler and gives no refutation.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use posgame_proof::Formula;

use crate::{Answer, Halt, Settings};

/// Generous sizes, since the solver does not tell what it holds.
const BYTES_PER_VARIABLE: usize = 128;
const BYTES_PER_CLAUSE: usize = 48;
const BYTES_PER_LITERAL: usize = 8;

struct Watch<'a> {
    settings: Settings<'a>,
    conflicts: u32,
    bytes: usize,
    halt: Option<Halt>,
}

fn bytes_of(clause: &[Lit]) -> usize {
    BYTES_PER_CLAUSE + clause.len() * BYTES_PER_LITERAL
}

impl Callbacks for Watch<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind != ClauseKind::Learnt {
            return;
        }
        self.conflicts = self.conflicts.saturating_add(1);
        self.bytes += bytes_of(clause);
        let Settings { conflicts, memory, stop, .. } = self.settings;
        self.halt = (self.halt)
            .or((self.bytes > memory).then_some(Halt::Memory))
            .or(conflicts.filter(|&most| self.conflicts > most).map(|_| Halt::Conflicts))
            .or_else(|| stop().then_some(Halt::Stopped));
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(bytes_of(clause));
    }

    fn stop(&self) -> bool {
        self.halt.is_some()
    }
}

pub(crate) fn solve(formula: &Formula, settings: &Settings) -> Result<Answer, Halt> {
    let bytes = formula.variable_count() * BYTES_PER_VARIABLE
        + formula.clauses().len() * BYTES_PER_CLAUSE
        + formula.literal_count() * BYTES_PER_LITERAL;
    if bytes > settings.memory {
        return Err(Halt::Memory);
    }
    let watch = Watch { settings: *settings, conflicts: 0, bytes, halt: None };
    let mut solver = Solver::new(SolverOpts::default(), watch);
    let variables = Vec::from_iter((0..formula.variable_count()).map(|_| solver.new_var_default()));
    for clause in formula.clauses() {
        let literals = clause
            .iter()
            .map(|&literal| Lit::new(variables[literal.unsigned_abs() as usize - 1], literal > 0));
        solver.add_clause_reuse(&mut literals.collect());
    }
    let found = solver.solve_limited(&[]);
    if found == lbool::TRUE {
        let values = variables.iter().map(|&variable| solver.value_var(variable) == lbool::TRUE);
        Ok(Answer::Satisfied(values.collect()))
    } else if found == lbool::FALSE {
        Ok(Answer::Refuted(None))
    } else {
        Err(solver.cb().halt.unwrap_or(Halt::Conflicts))
    }
}
