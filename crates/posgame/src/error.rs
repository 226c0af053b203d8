//! The one error type.

use std::path::Path;
use std::{fmt, io};

use posgame_games::printable;

use crate::limit::Limit;

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure, with a one-line message that is safe to print.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    limit: Option<Limit>,
}

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A spec, file, name, move or option is wrong, too large or not supported.
    Input,
    /// A file or stream could not be read or written.
    Io,
    /// A file holds something else than is to be written, and so is not replaced.
    Exists,
    /// A certificate is malformed, proves nothing, or is about another game.
    Rejected,
    /// [`Control::stop`](crate::Control::stop) was called first.
    Stopped,
    /// A check needs more memory than it is allowed.
    OutOfMemory,
}

impl Error {
    /// What sort of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The limit that has ended the work, if it was one.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    pub(crate) fn at(limit: Limit) -> Self {
        let kind = if limit == Limit::Memory { ErrorKind::OutOfMemory } else { ErrorKind::Stopped };
        Self { limit: Some(limit), ..Self::new(kind, limit) }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let limit = match kind {
            ErrorKind::Stopped => Some(Limit::Stopped),
            ErrorKind::OutOfMemory => Some(Limit::Memory),
            ErrorKind::Input | ErrorKind::Io | ErrorKind::Exists | ErrorKind::Rejected => None,
        };
        Self { kind, message: printable(&message.to_string()), limit }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Not `From`, which would make the internal type part of the interface.
    pub(crate) fn of_games(error: posgame_games::Error) -> Self {
        let is_io = matches!(error.kind, posgame_games::ErrorKind::Io(_));
        Self::new(if is_io { ErrorKind::Io } else { ErrorKind::Input }, error)
    }

    pub(crate) fn rejected(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Rejected, message)
    }

    /// Names the file in which the failure was found.
    pub(crate) fn within(self, file: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("{file}: {self}"))
    }

    pub(crate) fn stopped() -> Self {
        Self::new(ErrorKind::Stopped, "stopped before the end")
    }

    pub(crate) fn reading(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot write {}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
