//! Why a check did not succeed.

use std::{fmt, io};

/// The sort of failure. None of them says anything about who wins the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckErrorKind {
    /// The certificate is malformed or incomplete, or does not prove its claim.
    Rejected,
    /// The input could not be read, or is no certificate of a known version and rule set.
    Unreadable,
    /// The certificate passes one of the fixed [`limits`](crate::limits).
    TooLarge,
    /// The check needs more memory than it was allowed.
    OutOfMemory,
    /// The caller asked the check to stop.
    Stopped,
}

/// A failed check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckError {
    /// The sort of failure.
    pub kind: CheckErrorKind,
    /// The line being read, counted from 1 in the unpacked text.
    pub line: u64,
    /// What went wrong. Text quoted from the certificate is escaped, so this is safe to print.
    pub cause: String,
}

pub(crate) type Result<T> = std::result::Result<T, CheckError>;

impl CheckError {
    /// An error on the first line; [`check`](crate::check) fills in the real one.
    #[cold]
    pub(crate) fn new(kind: CheckErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, line: 1, cause: cause.to_string() }
    }

    /// A failure of the kind [`Rejected`](CheckErrorKind::Rejected).
    pub fn rejected(cause: impl fmt::Display) -> Self {
        Self::new(CheckErrorKind::Rejected, cause)
    }

    pub(crate) fn unreadable(cause: impl fmt::Display) -> Self {
        Self::new(CheckErrorKind::Unreadable, cause)
    }

    pub(crate) fn too_large(limit: usize, what: &str) -> Self {
        Self::new(CheckErrorKind::TooLarge, format!("more than {limit} {what}, which is the limit"))
    }

    /// Our own readers pass their errors through the gzip decoder as I/O errors.
    pub(crate) fn from_io(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::unreadable(format!("cannot read: {error}")))
    }
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for CheckError {}

/// Rejects the certificate, with a formatted cause, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::CheckError::rejected(format_args!($($cause)+)));
        }
    };
}
pub(crate) use require;
