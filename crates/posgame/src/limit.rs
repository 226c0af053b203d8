//! What can end work before it has an answer.

use std::fmt;

/// A result, or the limit that came first.
pub type Limited<T> = Result<T, Limit>;

/// What ended a search before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The node limit.
    Nodes,
    /// A call of [`Control::stop`].
    Stopped,
}

impl Limit {
    /// The spelling in JSON: `time`, `memory`, `nodes` or `stopped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Nodes => "nodes",
            Self::Stopped => "stopped",
        }
    }

    pub(crate) fn new(limit: posgame_kernel::Limit) -> Self {
        match limit {
            posgame_kernel::Limit::Time => Self::Time,
            posgame_kernel::Limit::Memory => Self::Memory,
            posgame_kernel::Limit::Nodes => Self::Nodes,
            posgame_kernel::Limit::Stopped => Self::Stopped,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Nodes => "the node limit was reached",
            Self::Stopped => "the work was interrupted",
        })
    }
}
