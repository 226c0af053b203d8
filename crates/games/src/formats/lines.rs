//! The lines of a text, however they end.

/// Unicode's own line ends. JSON may hold them inside a name, so they are left for the formats
/// that are made of lines.
pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Each line with its number.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.split(is_line_end))
}
