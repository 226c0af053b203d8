//! The grammar of a list of sets. A line is a declaration, the names of one set, or any number of
//! sets in brackets; one more pair of brackets may enclose all the sets of the file. A player's
//! keyword holds for the sets on its line or, if there are none, up to the next one.

use std::borrow::Cow;
use std::collections::HashSet;

use posgame_model::{Player, limits};

use super::ranges;
use super::token::Token;
use super::tokens::{QUOTE_IT, Tokens};
use crate::formats::Warnings;
use crate::formats::table::{Entry, Kind, Row, Table, names_vertices};
use crate::{Error, size};

/// So many lines that are no sets may yet be titles and footers.
const MOST_FAULTS: usize = 20;

/// What the rows do not show.
#[derive(Default)]
pub(crate) struct Listing {
    pub(super) has_declaration: bool,
    /// Whether the file has a player's keyword.
    pub(super) has_owners: bool,
    /// Whether one pair of brackets encloses all the sets.
    pub(super) enclosed: bool,
    /// The first line that holds several sets in round brackets.
    pub(crate) several_round: Option<usize>,
    /// The first line with a vertex such as `[0, 1]`.
    pub(super) square_coordinates: Option<usize>,
}

/// How far a pair of brackets around several sets must reach.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Line,
    File,
}

struct Parser<'a, 't> {
    tokens: Tokens<'a>,
    table: &'t mut Table<'a>,
    listing: Listing,
    has_bracketed_set: bool,
    incidences: usize,
    /// The last player's keyword, and its line if sets stood beside it.
    owner: Option<(Option<Player>, Option<usize>)>,
}

/// Adds a row to the table for each set.
pub(crate) fn parse<'a>(
    text: &'a str,
    declared: &'a HashSet<String>,
    table: &mut Table<'a>,
    warnings: &mut Warnings,
) -> Result<Listing, Error> {
    let (listing, has_bracketed_set, incidences, owner) = Default::default();
    let tokens = Tokens::new(text, declared);
    let mut parser = Parser { tokens, table, listing, has_bracketed_set, incidences, owner };
    // Excel may name its separator on a first line of its own.
    if text.starts_with("sep=") && text.lines().next().is_some_and(|line| line.len() == 5) {
        warnings.skipped(1, parser.tokens.skip_line(), "Excel's note of the separator");
    }
    let mut faults = Vec::new();
    loop {
        let (before, rows) = (parser.tokens.clone(), parser.table.rows.len());
        match parser.line().map_err(|error| error.at(parser.tokens.line)) {
            Ok(true) => {}
            Ok(false) => return Ok(parser.listing),
            Err(fault) => {
                parser.tokens = before;
                parser.table.rows.truncate(rows);
                faults.push(fault.clone());
                if faults.len() > MOST_FAULTS || !parser.add_as_words(fault)? {
                    return Err(faults.swap_remove(if faults.len() > MOST_FAULTS {
                        0
                    } else {
                        faults.len() - 1
                    }));
                }
            }
        }
        if let Some((line, comment)) = parser.tokens.comment.take() {
            warnings.skipped(line, comment, "a comment");
        }
    }
}

impl<'a> Parser<'a, '_> {
    fn next(&mut self) -> Result<Token<'a>, Error> {
        Ok(self.tokens.next()?.unwrap_or(Token::LineEnd))
    }

    /// Keeps a line that is no set, if it may be a title such as `The plane PG(2,2)`.
    fn add_as_words(&mut self, fault: Error) -> Result<bool, Error> {
        let line = self.tokens.skip_line();
        let words = Vec::from_iter(
            line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(100),
        );
        let lettered = words.iter().filter(|word| Kind::of(word) == Kind::Word).count();
        let is_title = fault.kind == crate::ErrorKind::Invalid
            && lettered > 0
            && !line.contains(['{', '[', '#'])
            && super::labels::split_keyword(line).is_none();
        if !is_title || words.iter().any(|word| word.len() > limits::NAME_BYTES) {
            return Ok(false);
        }
        // What stands in its brackets is no vertex of the file's.
        let is_outside = |word: &&str| {
            Kind::of(word) == Kind::Word
                || line.split('(').next().is_some_and(|head| head.contains(word))
        };
        let entry =
            |word: &str| Ok(Entry { name: self.table.intern(word)?, cell: 0, is_quoted: false });
        let entries =
            words.into_iter().filter(is_outside).map(entry).collect::<Result<_, Error>>()?;
        let row = Row { entries, fault: Some(Box::new(fault)), ..self.row(None, None) };
        self.table.rows.push(row);
        Ok(true)
    }

    /// Reads a line, if there is one.
    fn line(&mut self) -> Result<bool, Error> {
        let Some(first) = self.tokens.next()? else { return Ok(false) };
        match (first, self.owner) {
            (Token::LineEnd, _) => {}
            (Token::Declaration, _) => self.declaration()?,
            (Token::Owner(owner), _) => {
                let first = self.next()?;
                let has_sets = first != Token::LineEnd;
                self.owner = Some((owner, has_sets.then_some(self.tokens.line)));
                self.listing.has_owners = true;
                if has_sets {
                    self.sets_of_line(first)?;
                }
            }
            (_, Some((Some(_), Some(line)))) => {
                return Err(Error::invalid(format!(
                    "this set may belong to the player of line {line} or to both; start it with \
                     `first:`, `second:` or `both:`"
                )));
            }
            (first, _) => self.sets_of_line(first)?,
        }
        Ok(true)
    }

    fn sets_of_line(&mut self, first: Token<'a>) -> Result<(), Error> {
        let (mut token, line, mut round) = (first, self.tokens.line, 0);
        for index in 0.. {
            let mut label = None;
            if let Token::Label(text) = token {
                (label, token) = (Some(text), self.next()?);
            }
            let scope = if self.owner.is_some() { Scope::Line } else { Scope::File };
            match token {
                Token::LineEnd if label.is_none() => break,
                Token::Open(_) if self.encloses(scope)? => {
                    self.listing.enclosed = true;
                    loop {
                        match self.next()? {
                            Token::Open(bracket) => self.set(None, Some(bracket), None)?,
                            Token::Close => break,
                            _ => return Err(mixed()),
                        }
                    }
                }
                Token::Open(bracket) => {
                    round += usize::from(bracket == '(' && label.is_none());
                    self.set(label, Some(bracket), None)?;
                }
                token if index == 0 => return self.set(label, None, Some(token)),
                _ => return Err(mixed()),
            }
            token = self.next()?;
        }
        if round > 1 {
            self.listing.several_round.get_or_insert(line);
        }
        Ok(())
    }

    fn declaration(&mut self) -> Result<(), Error> {
        self.listing.has_declaration = true;
        let (mut first, row) = (self.next()?, self.row(Some("vertices"), None));
        let mut entries = Vec::new();
        if matches!(first, Token::Open('{' | '[')) {
            first = self.next()?;
            entries = self.members(first, Token::Close)?;
            entries = ranges::members(self.table, &entries)?.unwrap_or(entries);
            first = self.next()?;
        }
        entries.append(&mut self.members(first, Token::LineEnd)?);
        self.table.declare(row.line, &entries);
        // The vertices may follow on lines of their own.
        self.table.rows.extend(entries.is_empty().then_some(row));
        Ok(())
    }

    /// Whether the bracket just opened starts with a bracket and holds the other sets of `scope`.
    fn encloses(&self, scope: Scope) -> Result<bool, Error> {
        let mut ahead = self.tokens.clone();
        match ahead.next()? {
            // No vertex is written in braces.
            Some(Token::Open('{')) => return Ok(true),
            Some(Token::Open(_)) if scope == Scope::Line || !self.has_bracketed_set => {}
            _ => return Ok(false),
        }
        let (mut depth, mut is_aside) = (2, false);
        loop {
            match ahead.next() {
                Err(error) if depth > 0 => return Err(error),
                Err(_) | Ok(None) => return Ok(true),
                Ok(Some(Token::LineEnd)) if scope == Scope::Line => return Ok(true),
                Ok(Some(Token::LineEnd)) => is_aside = false,
                Ok(Some(Token::Declaration)) => is_aside = true,
                Ok(Some(Token::Label(label))) => is_aside = names_vertices(label),
                _ if is_aside => {}
                Ok(Some(Token::Open(_))) if depth == 0 => return Ok(false),
                Ok(Some(Token::Open(_))) => depth += 1,
                Ok(Some(Token::Close)) => depth -= 1,
                Ok(Some(Token::Name(_) | Token::Owner(_))) => {}
            }
        }
    }

    fn row(&self, label: Option<&'a str>, bracket: Option<char>) -> Row<'a> {
        let (line, source, owner) =
            (self.tokens.line, self.tokens.source, self.owner.and_then(|(owner, _)| owner));
        Row { line, source, label, bracket, owner, ..Row::default() }
    }

    /// Reads a set after its opening bracket, or from its `first` token to the end of the line.
    fn set(
        &mut self,
        label: Option<&'a str>,
        bracket: Option<char>,
        first: Option<Token<'a>>,
    ) -> Result<(), Error> {
        let row = self.row(label, bracket);
        let first = first.map_or_else(|| self.next(), Ok)?;
        let mut entries =
            self.members(first, if bracket.is_some() { Token::Close } else { Token::LineEnd })?;
        self.has_bracketed_set |= bracket.is_some() && !label.is_some_and(names_vertices);
        if let Some(members) = ranges::members(self.table, &entries)? {
            entries = members;
        }
        self.incidences += entries.len();
        size::incidences(self.incidences as u64)?;
        size::at_most(
            self.table.rows.len() as u64,
            limits::SETS + MOST_FAULTS,
            "or more winning sets",
        )?;
        // A row of empty cells is no set.
        if !entries.is_empty() || bracket.is_some() || label.is_some() {
            self.table.rows.push(Row { entries, ..row });
        }
        Ok(())
    }

    /// The vertices from `first` up to `end`.
    fn members(&mut self, first: Token, end: Token) -> Result<Vec<Entry>, Error> {
        let mut members = Vec::new();
        let mut token = first;
        while token != end {
            let (name, is_quoted) = match token {
                Token::Name(name) => (self.table.intern(&name)?, matches!(name, Cow::Owned(_))),
                Token::Open(bracket @ ('(' | '[')) if end == Token::Close => {
                    (self.coordinates(bracket)?, false)
                }
                _ => return Err(mixed()),
            };
            members.push(Entry { name, cell: self.tokens.cell, is_quoted });
            size::at_most(members.len() as u64, limits::INCIDENCES, "names in one list")?;
            token = self.next()?;
        }
        Ok(members)
    }

    /// A vertex written like `(0, 1)` inside a set, after its opening bracket.
    fn coordinates(&mut self, bracket: char) -> Result<u32, Error> {
        if bracket == '[' {
            self.listing.square_coordinates.get_or_insert(self.tokens.line);
        }
        let mut name = String::from("(");
        loop {
            match self.next()? {
                Token::Name(part) => name.extend([&part, ","]),
                Token::Close if name.pop() == Some(',') => break,
                _ => return Err(mixed()),
            }
        }
        name.push(')');
        self.table.intern(&name)
    }
}

fn mixed() -> Error {
    Error::invalid(format!("names and sets in brackets are mixed here; {QUOTE_IT}"))
}
