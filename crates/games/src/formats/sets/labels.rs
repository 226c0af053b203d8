//! What may stand before a set: a keyword of the format, or a label of the author's.

use std::collections::HashSet;

use posgame_model::Player;

use super::token::Token;
use crate::formats::lines::is_line_end;
use crate::names::{is_blank, is_separator};

/// `vertices:` or a player's keyword at the start of a line, and what follows it.
pub(super) fn split_keyword(line: &str) -> Option<(Token<'static>, &str)> {
    let keywords = [
        ("vertices", Token::Declaration),
        ("first", Token::Owner(Some(Player::Lead))),
        ("second", Token::Owner(Some(Player::Other))),
        ("both", Token::Owner(None)),
    ];
    keywords.into_iter().find_map(|(keyword, token)| Some((token, after_keyword(line, keyword)?)))
}

/// What follows `LABEL:` at the start of a line.
pub(crate) fn after_label<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    after_keyword(line.trim_start_matches(is_blank), label)
}

/// What follows `KEYWORD:`, which a spreadsheet may have put in quotes.
fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let quoted = line.strip_prefix('"');
    let (word, rest) = quoted.unwrap_or(line).split_at_checked(keyword.len())?;
    let rest = rest.trim_start_matches(|c| is_blank(c) && !is_line_end(c)).strip_prefix(':')?;
    let rest = if quoted.is_some() {
        rest.strip_prefix('"')?
    } else {
        rest.strip_prefix("= ").unwrap_or(rest)
    };
    (word.eq_ignore_ascii_case(keyword) && !(quoted.is_some() && rest.starts_with('"')))
        .then_some(rest)
}

/// A label such as `e1:`, `Line 1:`, `blocks :=`, `1.` or a bullet, and what follows it.
pub(super) fn split_label<'a>(
    text: &'a str,
    declared: &HashSet<String>,
) -> Option<(&'a str, &'a str)> {
    const LONGEST: usize = 80;
    let word_at = |at: usize| {
        text[text[..at].trim_end_matches(|c| !is_separator(c)).len()..].split(is_separator).next()
    };
    let is_name = |at: usize| word_at(at).is_some_and(|word| declared.contains(word));
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let marks = if digits == 0 { &['-', '•'] } else { &['.', ')'] };
    if let Some(rest) =
        text[digits..].strip_prefix(marks).filter(|rest| rest.starts_with([' ', '\t']))
    {
        // NumPy prints the set {1, 2} as `1. 2.`.
        let next = rest.trim_start_matches([' ', '\t']).split(is_separator).next().unwrap_or("");
        let is_label = !next.is_empty() && !next.ends_with('.') && !is_name(0);
        return is_label.then(|| (&text[..text.len() - rest.len()], rest));
    }
    let ends = |c: char| {
        is_line_end(c) || matches!(c, ':' | '=' | '"' | '“' | '#' | ',' | ';' | '{' | '[')
    };
    let (at, _) = text.char_indices().take(LONGEST).find(|&(_, c)| ends(c))?;
    let rest = [":=", ":", "="].iter().find_map(|mark| text[at..].strip_prefix(mark))?;
    let label = text[..at].trim_matches(is_blank);
    let is_phrase = label.starts_with(char::is_alphabetic)
        || label.starts_with(|c: char| c.is_alphanumeric() || c == '|')
            && !label.contains(is_blank);
    let stands_apart =
        rest.is_empty() || rest.starts_with(|c| is_separator(c) || "{[(".contains(c));
    let is_closed = label.matches('(').count() == label.matches(')').count();
    // pandas calls a column `Unnamed: 0`.
    (is_phrase && label != "Unnamed" && stands_apart && is_closed && !is_name(at))
        .then_some((label, rest))
}
