//! Rows of names, as a list of sets or of edges has them. Any text is a name, so a title or a slip
//! would change the game instead of breaking the file. Each module here accounts for one kind of
//! thing that is no data: it takes the reading that is plain to a person, or refuses the file.

mod cells;
mod columns;
mod counts;
mod declarations;
mod first_column;
mod margins;
mod rows;
mod verdict;
mod words;

pub(crate) use self::cells::refuse_failed_formulas;
pub(crate) use self::counts::is_regular;
pub(crate) use self::rows::{Entry, Row, Subject, Table};
pub(crate) use self::words::{Kind, counts_up, heads_extra, is_title_word, names_vertices};
use super::Warnings;
use super::lookalikes::{self, Spelling};
use crate::Error;

impl<'a> Table<'a> {
    /// Takes out all that is no data, and returns the heading of the columns if there is one.
    pub(crate) fn trim(&mut self, warnings: &mut Warnings) -> Result<Option<Row<'a>>, Error> {
        let is_quoted =
            |row: &Row| row.bracket.is_none() && row.entries.iter().all(|e| e.is_quoted);
        self.quotes_all = self.rows.iter().all(is_quoted) && self.rows.iter().any(Row::has_cells);
        declarations::take(self)?;
        cells::join_words(self)?;
        let heading = margins::remove(self, warnings)?;
        let heading = columns::remove_extras(self, heading, warnings)?;
        counts::remove(self, warnings)?;
        counts::refuse_lone_numbers(self)?;
        Ok(heading)
    }

    /// Settles what each name stands for, once the rows hold only vertices.
    pub(crate) fn settle_names(&mut self) -> Result<(), Error> {
        cells::remove_padding(self);
        cells::refuse_placeholders(self)?;
        let mut spellings: Vec<_> = (self.names.iter().zip(&self.declared))
            .map(|(name, &is_declared)| Spelling {
                is_used: is_declared,
                ..Spelling::new(name, is_declared)
            })
            .collect();
        for (row, entry) in
            self.rows.iter().flat_map(|row| row.entries.iter().map(move |e| (row, e)))
        {
            let spelling = &mut spellings[entry.name as usize];
            spelling.is_used = true;
            spelling.is_quoted |= entry.is_quoted;
            spelling.is_meant |= self.is_meant(entry);
            spelling.line.get_or_insert(row.line);
        }
        let are_together = |two: [usize; 2]| {
            let has = |row: &Row, name| row.entries.iter().any(|e| e.name as usize == name);
            self.rows.iter().any(|row| two.iter().all(|&name| has(row, name)))
        };
        let respelled = lookalikes::respell(&spellings);
        if !self.is_literal {
            let remedy = "list both on a line that starts with `vertices:`";
            lookalikes::refuse(&spellings, &respelled, are_together, remedy)?;
        }
        let respelled = Vec::from_iter(respelled.into_iter().map(String::from));
        let numbers: Vec<_> =
            respelled.iter().map(|name| self.intern(name)).collect::<Result<_, _>>()?;
        for entry in self.rows.iter_mut().flat_map(|row| &mut row.entries) {
            entry.name = numbers[entry.name as usize];
        }
        Ok(())
    }
}
