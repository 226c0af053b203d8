//! Takes `NAME[:ARG,...][@BOARD]` apart. What the parts mean is up to each family.

use crate::error::excerpt;
use crate::names::is_blank;
use crate::{Error, ErrorKind, NamedGraph, suggest};

/// The parts of a spec, in lower case.
pub(crate) struct Spec {
    pub(crate) family: String,
    arguments: Vec<String>,
    options: Vec<(String, String)>,
    board: Option<String>,
    typed_board: String,
    /// Whether the board may be the name of a file.
    pub(crate) may_read_files: bool,
    /// Stands in for the board.
    pub(crate) graph: Option<NamedGraph>,
    /// The arguments in their own case, which matters in graph6.
    pub(crate) typed_arguments: String,
}

impl Spec {
    /// Among a family's options: it reads its arguments itself, with any `=` in them.
    pub(crate) const ANY_OPTION: &str = "*";

    pub(crate) fn parse(text: &str) -> Self {
        let tidy = |part: &str| part.trim_matches(is_blank).to_lowercase();
        let (head, board) = match text.split_once('@') {
            Some((head, board)) => (head, Some(tidy(board))),
            None => (text, None),
        };
        let (family, list) = head.split_once(':').unwrap_or((head, ""));
        let typed_board =
            text.split_once('@').map_or("", |(_, board)| board.trim_matches(is_blank)).into();
        let mut spec = Self {
            family: tidy(family),
            arguments: vec![],
            options: vec![],
            board,
            typed_board,
            may_read_files: false,
            graph: None,
            typed_arguments: list.trim_matches(is_blank).into(),
        };
        if tidy(list).is_empty() {
            return spec;
        }
        let mut depth = 0;
        let ends_argument = |c| {
            depth += i64::from(c == '(') - i64::from(c == ')');
            c == ',' && depth == 0
        };
        for part in list.split(ends_argument).map(tidy) {
            match (part.split_once('='), spec.options.last_mut()) {
                (Some((key, value)), _) => spec.options.push((tidy(key), tidy(value))),
                // The comma in `dirs=(1,0),(0,1)` continues the option.
                (None, Some((_, value))) if part.starts_with('(') => value.push_str(&part),
                (None, _) => spec.arguments.push(part),
            }
        }
        spec
    }

    /// The plain arguments, of which there must be exactly `N`.
    pub(crate) fn arguments<const N: usize>(&self) -> Result<[&str; N], Error> {
        let arguments: Vec<&str> = self.arguments.iter().map(String::as_str).collect();
        arguments.try_into().map_err(|found: Vec<_>| {
            let plural = if N == 1 { "" } else { "s" };
            Error::invalid(format!("expected {N} argument{plural}, found {}", found.len()))
        })
    }

    /// Refuses an option that is not among `known`, or that is given twice.
    pub(crate) fn check_options(&self, known: &[&str]) -> Result<(), Error> {
        for (index, (key, _)) in
            self.options.iter().enumerate().filter(|_| known != [Self::ANY_OPTION])
        {
            if !known.contains(&key.as_str()) {
                return Err(Error::invalid(format!("there is no option {}", excerpt(key)))
                    .suggesting(suggest(key, known.iter().copied())));
            }
            if self.options[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(Error::invalid(format!("the option `{key}` is given twice")));
            }
        }
        Ok(())
    }

    pub(crate) fn option(&self, key: &str) -> Option<&str> {
        self.options.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// What follows the `@`, for a family that needs it.
    pub(crate) fn board(&self) -> Result<&str, Error> {
        let board = self.board.as_deref().filter(|board| !board.is_empty());
        board.ok_or_else(|| Error::invalid("the board is missing"))
    }

    /// The same in its own case, which matters in graph6 and in the name of a file.
    pub(crate) fn board_as_typed(&self) -> &str {
        &self.typed_board
    }

    pub(crate) fn has_board(&self) -> bool {
        self.board.is_some()
    }

    /// Refuses an `@`, for a family whose arguments fix the board.
    pub(crate) fn no_board(&self) -> Result<(), Error> {
        match self.board {
            Some(_) => Err(Error::invalid("this family takes no `@BOARD`")),
            None => Ok(()),
        }
    }
}

/// Reads a whole number; `what` names it in the error.
pub(crate) fn whole_number(text: &str, what: &str) -> Result<u64, Error> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Error::invalid(format!(
            "{what} must be a whole number, not {}",
            excerpt(text)
        )));
    }
    let too_large = |_| format!("{what} is too large: {}", excerpt(text));
    text.parse().map_err(too_large).map_err(|cause| Error::new(ErrorKind::TooLarge, cause))
}

/// Reads a whole number that is `least` or more.
pub(crate) fn at_least(least: u64, text: &str, what: &str) -> Result<u64, Error> {
    match whole_number(text, what)? {
        number if number < least => Err(Error::invalid(format!("{what} must be at least {least}"))),
        number => Ok(number),
    }
}
