//! Why there is no count.

use std::fmt;

use posgame_kernel::Limit;
use posgame_model::lattice::LatticeError;

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The question is malformed or too large.
    Refused(String),
    /// A limit came first.
    Limit(Limit),
}

impl Error {
    pub(crate) fn refused(cause: impl Into<String>) -> Self {
        Self::Refused(cause.into())
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<LatticeError> for Error {
    fn from(error: LatticeError) -> Self {
        Self::refused(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(cause) => f.write_str(cause),
            Self::Limit(_) => f.write_str("a limit came first"),
        }
    }
}

impl std::error::Error for Error {}

pub(crate) fn at_most(count: usize, limit: usize, what: &str) -> Result<(), Error> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::refused(format!("there are {count} {what}, and the limit is {limit}")))
}
