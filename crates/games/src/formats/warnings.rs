//! What a reader skipped, and remarks on what it read. A doubt is an error, never one of these.

use std::panic::Location;

use crate::Error;
use crate::error::excerpt;
use crate::names::is_separator;

#[derive(Default)]
pub(crate) struct Warnings(Vec<Warning>);

struct Warning {
    raised_at: Option<&'static Location<'static>>,
    line: Option<usize>,
    message: String,
    repeats: usize,
}

impl Warnings {
    pub(super) const EMPTY_SET: &str = "this winning set is empty, so it is complete already";

    /// Each call site warns once and then only counts, so that a habit repeated on every line
    /// does not bury the other warnings.
    #[track_caller]
    pub(crate) fn add(&mut self, line: Option<usize>, message: impl Into<String>) {
        let raised_at = Some(Location::caller());
        match self.0.iter_mut().find(|warning| warning.raised_at == raised_at) {
            Some(first) => first.repeats += 1,
            None => self.0.push(Warning { raised_at, line, message: message.into(), repeats: 0 }),
        }
    }

    /// Names `text`, which is left out as `what`.
    pub(crate) fn skipped(&mut self, line: usize, text: &str, what: &str) {
        const MOST_NAMED: usize = 100;
        let message = format!("{} is skipped as {what}", excerpt(text.trim_matches(is_separator)));
        if self.0.len() < MOST_NAMED {
            self.0.push(Warning { raised_at: None, line: Some(line), message, repeats: 0 });
        } else {
            self.add(Some(line), message);
        }
    }

    /// The sentences, each with its place in the form that errors have.
    pub(crate) fn about(self, file_name: &str) -> Vec<String> {
        let sentence = |Warning { line, message, repeats, .. }| {
            let placed = Error { line, ..Error::invalid(message).within(file_name) };
            match repeats {
                0 => placed.to_string(),
                _ => format!("{placed} (and {repeats} more like it)"),
            }
        };
        self.0.into_iter().map(sentence).collect()
    }
}
