//! The lines of a graph's file, and their words.

use crate::names::is_separator;

pub(super) type Line<'a> = (usize, &'a str);

pub(super) fn words(line: &str) -> Vec<&str> {
    line.split(is_separator).filter(|word| !word.is_empty()).collect()
}
