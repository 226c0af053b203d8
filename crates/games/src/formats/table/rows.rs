//! The rows of a table, and the names in them.

use indexmap::IndexSet;
use posgame_model::{Player, Vertex, limits};

use super::words::{self, Kind};
use crate::error::excerpt;
use crate::formats::lines::is_line_end;
use crate::names::is_separator;
use crate::{Error, quote_name, size};

/// What each row stands for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Subject {
    #[default]
    Sets,
    Edges,
}

/// One mention of a name.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) name: u32,
    /// How many commas, semicolons and tabs stand before it.
    pub(crate) cell: u32,
    pub(crate) is_quoted: bool,
}

#[derive(Default)]
pub(crate) struct Row<'a> {
    pub(crate) line: usize,
    /// The text from the start of that line on.
    pub(crate) source: &'a str,
    /// `e1` in `e1: a b`.
    pub(crate) label: Option<&'a str>,
    pub(crate) bracket: Option<char>,
    pub(crate) entries: Vec<Entry>,
    /// Whose set it is, unless it is both players'.
    pub(crate) owner: Option<Player>,
    /// Why it is no set. It may still be a title.
    pub(crate) fault: Option<Box<Error>>,
}

impl<'a> Row<'a> {
    pub(crate) fn text(&self) -> &'a str {
        self.source.split(is_line_end).next().unwrap_or("").trim_matches(is_separator)
    }

    /// Whether it has a label such as `top` or `n`, which is not one of a numbered series.
    pub(super) fn has_plain_label(&self) -> bool {
        let is_plain = |label| Kind::of(label) != Kind::Other && words::numbered(label).is_none();
        self.bracket.is_none() && self.label.is_some_and(is_plain)
    }

    /// Whether more than spaces stand between its names.
    pub(crate) fn has_cells(&self) -> bool {
        self.entries.windows(2).any(|two| two[0].cell != two[1].cell)
    }
}

#[derive(Default)]
pub(crate) struct Table<'a> {
    pub(crate) subject: Subject,
    /// Whether the user has named the format, and so wants what is in doubt read as it stands.
    pub(crate) is_literal: bool,
    /// Whether the file's name says that it has cells, which may hold spaces.
    pub(crate) is_spreadsheet: bool,
    /// Whether a heading such as `#,a,b` has passed for a comment.
    pub(crate) is_numbered: bool,
    pub(crate) rows: Vec<Row<'a>>,
    pub(super) names: IndexSet<String>,
    /// Each name of a `vertices:` line, after the number of that line.
    pub(super) declarations: Vec<(usize, u32)>,
    pub(super) declared: Vec<bool>,
    /// A program that quotes every cell means nothing by it.
    pub(super) quotes_all: bool,
}

impl<'a> Table<'a> {
    pub(crate) fn of(subject: Subject) -> Self {
        Self { subject, ..Self::default() }
    }

    pub(crate) fn intern(&mut self, name: &str) -> Result<u32, Error> {
        if let Some(known) = self.names.get_index_of(name) {
            return Ok(known as u32);
        }
        size::at_most(name.len() as u64, limits::NAME_BYTES, "bytes in a vertex name")?;
        // Row numbers and weights are names too, until they are known for what they are.
        size::at_most(self.names.len() as u64 + 1, 4 * limits::VERTICES, "names")?;
        self.declared.push(false);
        Ok(self.names.insert_full(name.to_owned()).0 as u32)
    }

    pub(crate) fn declare(&mut self, line: usize, entries: &[Entry]) {
        for entry in entries {
            self.declared[entry.name as usize] = true;
            self.declarations.push((line, entry.name));
        }
    }

    pub(crate) fn name(&self, entry: &Entry) -> &str {
        &self.names[entry.name as usize]
    }

    pub(crate) fn names_in(&self, row: &Row) -> Vec<&str> {
        row.entries.iter().map(|entry| self.name(entry)).collect()
    }

    pub(crate) fn is_declared(&self, entry: &Entry) -> bool {
        self.declared[entry.name as usize]
    }

    /// Whether the author has said that this is a name.
    pub(crate) fn is_meant(&self, entry: &Entry) -> bool {
        self.is_declared(entry) || (entry.is_quoted && !self.quotes_all)
    }

    /// For each name, the number of these rows that have it.
    pub(crate) fn uses<'r>(&self, rows: impl IntoIterator<Item = &'r Row<'r>>) -> Vec<usize> {
        let (mut uses, mut last) = (vec![0; self.names.len()], vec![usize::MAX; self.names.len()]);
        for (index, row) in rows.into_iter().enumerate() {
            for name in row.entries.iter().map(|entry| entry.name as usize) {
                uses[name] += usize::from(std::mem::replace(&mut last[name], index) != index);
            }
        }
        uses
    }

    pub(super) fn noun(&self) -> &'static str {
        if self.subject == Subject::Sets { "a winning set" } else { "part of the graph" }
    }

    /// Refuses a line with two readings. `other` is the first, with what to type for it; the second
    /// is that `entries` are vertices.
    pub(crate) fn doubt(&self, line: usize, other: &str, entries: &[Entry]) -> Result<(), Error> {
        if self.is_literal || entries.iter().all(|entry| self.is_declared(entry)) {
            return Ok(());
        }
        let names = IndexSet::<_>::from_iter(entries.iter().map(|e| quote_name(self.name(e))));
        let declaration = format!("vertices: {}", Vec::from_iter(names).join(" "));
        let remedy = match excerpt(&declaration) {
            whole if whole.contains(&declaration) => format!("add the line {whole}"),
            _ => "list the names on a line that starts with `vertices:`".into(),
        };
        Err(Error::invalid(format!("{other}; to read it as it stands, {remedy}")).at(line))
    }

    /// The names in the order in which they first appear, and the place in it of each entry's name.
    pub(crate) fn vertices(
        &self,
    ) -> Result<(Vec<String>, impl Fn(&Entry) -> Vertex + use<>), Error> {
        let mut first = vec![None; self.names.len()];
        let in_rows =
            self.rows.iter().flat_map(|row| row.entries.iter().map(|e| (row.line, e.name)));
        for (order, (line, name)) in self.declarations.iter().copied().chain(in_rows).enumerate() {
            let earliest = first[name as usize].get_or_insert((line, order));
            *earliest = (line, order).min(*earliest);
        }
        let mut used = Vec::from_iter((0..first.len()).filter(|&name| first[name].is_some()));
        size::vertices(used.len() as u64)?;
        used.sort_unstable_by_key(|&name| first[name]);
        let mut places = vec![0; first.len()];
        (0..).zip(&used).for_each(|(place, &name)| places[name] = place);
        let names = used.iter().map(|&name| self.names[name].clone()).collect();
        Ok((names, move |entry: &Entry| places[entry.name as usize]))
    }
}
