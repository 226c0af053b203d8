//! Users' text: matched against known names, and made safe to show.

pub(crate) use posgame_model::counted;
#[cfg(feature = "cli")]
pub(crate) use posgame_model::lattice::cell_names;

use crate::{Error, Result};

/// The text with control characters spelled as escapes, such as `\n` and `\u{1b}`.
///
/// Vertex names, file names and certificates come from strangers. Passed
/// through this, they cannot move a terminal's cursor, start a line of their
/// own or reverse the text around them.
///
/// ```
/// assert_eq!(posgame::printable("é\u{1b}[2J"), r"é\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    posgame_games::printable(text)
}

/// A vertex's name as it stands in a list: in double quotes if it could be misread.
///
/// ```
/// assert_eq!(posgame::quoted("b2"), "b2");
/// assert_eq!(posgame::quoted("New York"), r#""New York""#);
/// ```
pub fn quoted(name: &str) -> String {
    posgame_games::quote_name(name).into_owned()
}

/// The choice with this name, in any case, or an error that suggests and lists the others.
pub(crate) fn choose<T>(
    what: &str,
    typed: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let mut names = Vec::new();
    for (name, choice) in choices {
        if name.eq_ignore_ascii_case(typed.trim()) {
            return Ok(choice);
        }
        names.push(name);
    }
    let known = format!("there is no {what} `{typed}` (choose from {})", names.join(", "));
    Err(Error::input(match posgame_games::suggest(typed, names) {
        Some(meant) => format!("{known}; did you mean `{meant}`?"),
        None => known,
    }))
}

/// Reads a bias such as `2:1`.
pub(crate) fn parse_bias(text: &str) -> std::result::Result<(u32, u32), &'static str> {
    let size = |number: &str| number.trim().parse().ok().filter(|&size| size > 0);
    let bias = text.split_once(':').and_then(|(lead, other)| Some((size(lead)?, size(other)?)));
    bias.ok_or("expected two whole numbers from 1, as in 2:1")
}
