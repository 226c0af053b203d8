//! Cuts a list of sets into names, brackets and line ends.

use std::borrow::Cow;
use std::collections::HashSet;

use super::token::Token;

use super::labels::{split_keyword, split_label};
use crate::Error;
use crate::error::excerpt;
use crate::formats::lines::is_line_end;
use crate::formats::lines::lines;
use crate::formats::table::Kind;
use crate::names::{closing_quote, is_separator, split_list, split_quoted, text_after_quote};

const OPENING: [char; 3] = ['{', '[', '('];
const CLOSING: [char; 3] = ['}', ']', ')'];

/// A list, a set, and a vertex written as its coordinates.
const DEEPEST: usize = 3;

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The line of the last token.
    pub(super) line: usize,
    /// The text from the start of that line on.
    pub(super) source: &'a str,
    /// The commas, semicolons and tabs before the last token on that line.
    pub(super) cell: u32,
    /// The last comment in another language's style, and its line.
    pub(super) comment: Option<(usize, &'a str)>,
    /// These are names, whatever they look like.
    declared: &'a HashSet<String>,
    at_line_start: bool,
    takes_label: bool,
    /// Each bracket that is still open, and its line.
    open: Vec<(char, usize)>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str, declared: &'a HashSet<String>) -> Self {
        let (line, cell, comment, takes_label, open) = Default::default();
        Self {
            rest: text,
            line,
            source: text,
            cell,
            comment,
            declared,
            at_line_start: true,
            takes_label,
            open,
        }
    }

    /// Passes over the next line, and returns it.
    pub(super) fn skip_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_once(is_line_end).unwrap_or((self.rest, ""));
        (self.source, self.rest) = (self.rest, rest);
        self.line += 1;
        line
    }

    /// The next token; `None` comes only after a [`Token::LineEnd`].
    pub(super) fn next(&mut self) -> Result<Option<Token<'a>>, Error> {
        if self.at_line_start {
            if self.rest.is_empty() {
                return Ok(None);
            }
            (self.at_line_start, self.takes_label) = (false, true);
            (self.source, self.cell) = (self.rest, 0);
            self.line += 1;
            self.skip_separators();
            if let Some((keyword, rest)) = split_keyword(self.rest) {
                self.rest = rest;
                self.takes_label = keyword != Token::Declaration;
                return Ok(Some(keyword));
            }
        }
        if std::mem::take(&mut self.takes_label) {
            self.skip_separators();
            if !self.is_at_comment()
                && let Some((label, rest)) = split_label(self.rest, self.declared)
            {
                self.rest = rest;
                return Ok(Some(Token::Label(label)));
            }
        }
        self.within_line().map(Some).map_err(|error| error.at(self.line))
    }

    /// Whether `%` or `//` starts a comment here.
    fn is_at_comment(&self) -> bool {
        let word = || self.rest.split(is_separator).next().unwrap_or("");
        (self.rest.starts_with("//")
            || self.rest.starts_with('%') && word().bytes().all(|byte| byte == b'%'))
            && !self.declared.contains(word())
    }

    fn within_line(&mut self) -> Result<Token<'a>, Error> {
        loop {
            self.skip_separators();
            if self.rest.starts_with('#') || self.is_at_comment() {
                let (comment, rest) =
                    self.rest.split_at(self.rest.find(is_line_end).unwrap_or(self.rest.len()));
                self.comment =
                    self.comment.or((!comment.starts_with('#')).then_some((self.line, comment)));
                self.rest = rest;
            }
            let first = self.rest.chars().next();
            let after = &self.rest[first.map_or(0, char::len_utf8)..];
            match (first, self.open.last()) {
                (None, Some(&(bracket, line))) => {
                    return Err(Error::invalid(format!("this `{bracket}` is not closed")).at(line));
                }
                (Some(c), Some(_)) if is_line_end(c) => {
                    (self.rest, self.source) = (after, after);
                    self.line += 1;
                }
                (Some(c), _) if OPENING.contains(&c) => return self.open(c, after),
                (Some(c), _) if CLOSING.contains(&c) => return self.close(c, after),
                (Some(c), _) if !is_line_end(c) => match self.name(c, after)? {
                    // A spreadsheet that quotes every cell writes an empty one as "".
                    name if name.is_empty() && self.open.is_empty() => {}
                    name => return Ok(Token::Name(name)),
                },
                _ => {
                    self.rest = after;
                    self.at_line_start = true;
                    return Ok(Token::LineEnd);
                }
            }
        }
    }

    fn skip_separators(&mut self) {
        let rest = self.rest.trim_start_matches(|c| is_separator(c) && !is_line_end(c));
        self.cell += self.rest[..self.rest.len() - rest.len()]
            .matches([',', ';', '\t', '，', '；'])
            .count() as u32;
        self.rest = rest;
    }

    fn open(&mut self, bracket: char, after: &'a str) -> Result<Token<'a>, Error> {
        if self.open.len() == DEEPEST {
            return Err(Error::invalid("the brackets are nested too deeply for a list of sets"));
        }
        self.open.push((bracket, self.line));
        self.rest = after;
        Ok(Token::Open(bracket))
    }

    fn close(&mut self, bracket: char, after: &'a str) -> Result<Token<'a>, Error> {
        let cause = match self.open.pop() {
            Some((opening, _))
                if OPENING.into_iter().zip(CLOSING).any(|p| p == (opening, bracket)) =>
            {
                self.takes_label = self.open.is_empty();
                // A full stop may end a sentence that lists the sets.
                self.rest = after.strip_prefix('.').filter(|_| self.takes_label).unwrap_or(after);
                return Ok(Token::Close);
            }
            Some((opening, line)) => {
                format!("`{bracket}` does not close the `{opening}` of line {line}")
            }
            None => format!("this `{bracket}` closes nothing; {QUOTE_IT}"),
        };
        Err(Error::invalid(cause))
    }

    fn name(&mut self, first: char, after: &'a str) -> Result<Cow<'a, str>, Error> {
        // Python prints its strings in single quotes; outside brackets those are primes.
        let python_quote = (first == '\'' && !self.open.is_empty()).then_some(first);
        let Some(closing) = closing_quote(first).or(python_quote) else {
            return self.bare_name().map(Cow::Borrowed);
        };
        let (name, rest) = split_quoted(after, closing, is_line_end)?;
        if rest.starts_with(|c| !is_separator(c) && c != '#' && !CLOSING.contains(&c)) {
            return Err(text_after_quote(&name));
        }
        self.rest = rest;
        Ok(Cow::Owned(name))
    }

    /// A name may hold brackets of its own, as in `x[3]`, if it closes them.
    fn bare_name(&mut self) -> Result<&'a str, Error> {
        let mut depth = 0;
        let ends_name = |c: char| {
            depth += i64::from(OPENING.contains(&c)) - i64::from(CLOSING.contains(&c));
            depth < 0 || is_separator(c) || c == '#'
        };
        let (name, rest) = self.rest.split_at(self.rest.find(ends_name).unwrap_or(self.rest.len()));
        if depth > 0 {
            let cause = format!("the name {} leaves a bracket open; {QUOTE_IT}", excerpt(name));
            return Err(Error::invalid(cause));
        }
        // Nobody calls a vertex `2#`, but `C#` is a name.
        if rest.starts_with('#')
            && (Kind::of(name) != Kind::Number && !self.declared.contains(name)
                || self.declared.contains(&format!("{name}#"))
                || rest[1..].starts_with(|c: char| c.is_ascii_digit()))
        {
            return Err(Error::invalid(format!(
                "the `#` after {} may start a comment or belong to the name; put a space before a \
                 comment, and such a name in double quotes",
                excerpt(name)
            )));
        }
        self.rest = rest;
        Ok(name)
    }
}

pub(super) const QUOTE_IT: &str = "a name with a bracket or a separator goes in double quotes";

/// The names on the `vertices:` lines.
pub(crate) fn declared_names(text: &str) -> HashSet<String> {
    let list =
        |(_, line): (usize, &str)| match split_keyword(line.trim_start_matches(is_separator))? {
            (Token::Declaration, names) => split_list(names).ok(),
            _ => None,
        };
    lines(text).filter_map(list).flatten().collect()
}
