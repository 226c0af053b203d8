//! One token of a list of sets.

use std::borrow::Cow;

use posgame_model::Player;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A name in quotes is owned.
    Name(Cow<'a, str>),
    /// What a set is called, as in `e1:` or `blocks :=`.
    Label(&'a str),
    /// `vertices:` at the start of a line.
    Declaration,
    /// `first:`, `second:` or `both:` at the start of a line.
    Owner(Option<Player>),
    Open(char),
    /// Closes the last open bracket, whose kind it has.
    Close,
    /// The end of a line or of the text, outside all brackets.
    LineEnd,
}
