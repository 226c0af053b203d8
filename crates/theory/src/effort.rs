//! How long a search for a reason may go on.

use posgame_conventions::{Ask, Solution, Solve};
use posgame_kernel::{Budget, Limit, Monitor, Settings, Technique};
use posgame_model::Game;
use posgame_pairings::Shortcut;

/// The limits of a task. A search that might never end has a fixed amount of work, the same on
/// every machine, unless a deadline is set: then it goes on until the deadline.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The deadline, the memory and the techniques.
    pub settings: &'a Settings,
    /// Stops the task.
    pub monitor: &'a Monitor,
    /// Solves the finite games that an argument rests on.
    pub solve: Solve,
}

/// Why a task has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// A limit came first.
    Limit(Limit),
    /// The task cannot be taken on, as this sentence says.
    Refused(String),
}

impl Effort<'_> {
    /// Fails once a limit is reached.
    pub fn poll(&self) -> Result<(), Halt> {
        let reached = Budget::unspent(self.settings, self.monitor).exhausted();
        reached.map_or(Ok(()), |limit| Err(Halt::Limit(limit)))
    }

    /// The fixed amount, or `None` if the deadline takes its place.
    pub(crate) fn unless_timed<T>(&self, amount: T) -> Option<T> {
        self.settings.deadline.is_none().then_some(amount)
    }

    /// The rounds of a search, each with about four times the work of the last.
    pub(crate) fn rounds(&self, fixed: u32) -> std::ops::Range<u32> {
        const MORE_THAN_ANYONE_CAN_WAIT_FOR: u32 = 16;
        0..self.unless_timed(fixed).unwrap_or(MORE_THAN_ANYONE_CAN_WAIT_FOR)
    }

    /// Runs a search for pairings, or the SAT solver. `None` if its rounds ran out.
    pub(crate) fn pairings<T>(
        &self,
        rounds: Option<u32>,
        task: impl FnOnce(&posgame_pairings::Settings) -> Result<T, posgame_pairings::Halt>,
    ) -> Result<Option<T>, Halt> {
        let switches = [
            (Technique::Matching, Shortcut::Matching),
            (Technique::Counting, Shortcut::Counting),
            (Technique::StrongPairs, Shortcut::StrongPairs),
        ];
        let off =
            switches.iter().filter(|(technique, _)| !self.settings.techniques.has(*technique));
        let settings = posgame_pairings::Settings {
            prove: self.settings.prove,
            rounds,
            memory: self.settings.memory,
            stop: &|| self.poll().is_err(),
            without: &off.map(|&(_, shortcut)| shortcut).collect::<Vec<_>>(),
        };
        match task(&settings) {
            Ok(found) => Ok(Some(found)),
            Err(posgame_pairings::Halt::Effort) => Ok(None),
            Err(posgame_pairings::Halt::Stopped) => self.poll().map(|()| None),
            Err(posgame_pairings::Halt::Memory) => Err(Halt::Limit(Limit::Memory)),
            Err(posgame_pairings::Halt::TooLarge(cause)) => Err(Halt::Refused(cause)),
        }
    }

    /// Solves a finite game. `None` if the nodes ran out; with a limit on them, one thread
    /// searches, so that every run is the same.
    pub(crate) fn solve(
        &self,
        game: &Game,
        ask: Ask,
        nodes: Option<u64>,
    ) -> Result<Option<Solution>, Halt> {
        let threads = if nodes.is_some() { 1 } else { self.settings.threads };
        let node_limit = nodes.into_iter().chain(self.settings.node_limit).min();
        // The arguments that ask look for patterns and windows themselves.
        let techniques =
            self.settings.techniques.without(Technique::Periods).without(Technique::Windows);
        let settings = Settings { node_limit, threads, techniques, ..self.settings.clone() };
        let report = (self.solve)(game, ask, &settings, self.monitor);
        match report.map_err(|cause| Halt::Refused(cause.to_string()))?.outcome {
            Ok(solution) => Ok(Some(solution)),
            Err(Limit::Nodes) if nodes.is_some() => Ok(None),
            Err(limit) => Err(Halt::Limit(limit)),
        }
    }
}

/// For one method among several: a game that is too large for it is no error.
pub(crate) fn or_pass<T>(result: Result<Option<T>, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Refused(_)) => Ok(None),
        other => other,
    }
}
