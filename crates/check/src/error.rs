//! Why a check did not succeed.

use std::fmt;

/// The sort of failure. None of them says anything about who wins the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckErrorKind {
    /// The certificate is malformed or incomplete, or does not prove its claim.
    Rejected,
    /// The input could not be read, or is no certificate of a known version and rule set.
    Unreadable,
    /// The certificate passes one of the fixed [`limits`](crate::limits).
    TooLarge,
    OutOfMemory,
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckError {
    pub kind: CheckErrorKind,
    /// The line being read, counted from 1 in the unpacked text.
    pub line: u64,
    /// Text quoted from the certificate is escaped, so this is safe to print.
    pub cause: String,
}

pub type Result<T> = std::result::Result<T, CheckError>;

impl CheckErrorKind {
    /// An error on the first line; [`verify`](crate::verify) fills in the real one.
    #[cold]
    pub fn because(self, cause: impl fmt::Display) -> CheckError {
        CheckError { kind: self, line: 1, cause: cause.to_string() }
    }
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for CheckError {}

/// Rejects the certificate, with a formatted cause.
#[macro_export]
macro_rules! reject {
    ($($cause:tt)+) => {
        return Err($crate::CheckErrorKind::Rejected.because(format_args!($($cause)+)))
    };
}

/// The same, unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            $crate::reject!($($cause)+);
        }
    };
}
