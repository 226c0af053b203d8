//! What is asked of a solver, and what it answers.

use posgame_proof::Refutation;

/// What a solver may use, and what is wanted of it.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// Whether "no solution" comes with a refutation.
    pub prove: bool,
    /// Give up after this many conflicts. Unlike time, it is the same on every run.
    pub conflicts: Option<u32>,
    /// The most bytes for the solver's copy of the formula, and the refutation.
    pub memory: usize,
    /// Called every few milliseconds, on the caller's thread; true ends the work.
    pub stop: &'a dyn Fn() -> bool,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self { prove: false, conflicts: None, memory: usize::MAX, stop: &|| false }
    }
}

/// Whether a formula has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It has this one. The value of variable `v` has index `v - 1`.
    Satisfied(Vec<bool>),
    /// It has none. The refutation is there if [`Settings::prove`] asked for it, and CaDiCaL has run.
    Refuted(Option<Refutation>),
}

/// What came before an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// [`Settings::stop`] returned true.
    Stopped,
    /// [`Settings::memory`] was used up.
    Memory,
    /// [`Settings::conflicts`] were used up.
    Conflicts,
}
