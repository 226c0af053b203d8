//! Judges a row that may be no data by how it differs from the rows that surely are.

use std::collections::HashSet;

use super::rows::{Row, Subject, Table};
use super::words::{self, Kind};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Data,
    Doubt,
    Heading,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Head,
    Middle,
    Foot,
}

/// The rows that are surely data.
pub(super) struct Body<'t> {
    table: &'t Table<'t>,
    rows: usize,
    uses: Vec<usize>,
    vertices: usize,
    kinds: HashSet<Kind>,
    sizes: HashSet<usize>,
    forms: HashSet<Form>,
    has_capitals: bool,
    has_lower_case: bool,
    has_column_words: bool,
    has_plain_labels: bool,
    /// Its first line, if no blank line parts its rows.
    block: Option<usize>,
    /// Whether each row shares a name with another.
    is_linked: bool,
    /// Whether each row has a number.
    has_numbers: bool,
}

/// Whether a row has brackets, a label, and cells.
type Form = [bool; 3];

fn form(row: &Row) -> Form {
    [row.bracket.is_some(), row.label.is_some(), row.has_cells()]
}

fn is_capitalised(name: &str) -> bool {
    Kind::of(name) == Kind::Word && name.starts_with(char::is_uppercase)
}

fn is_lower_case(name: &str) -> bool {
    Kind::of(name) == Kind::Word && name.starts_with(char::is_lowercase)
}

/// How one row compares with the body.
struct Traits<'t> {
    names: Vec<&'t str>,
    /// How many of its names the body has, or could have where no vertex is a word.
    shared: usize,
    /// Whether the body has none of them.
    is_apart: bool,
    is_head: bool,
    is_graph: bool,
    has_cells: bool,
    has_title_word: bool,
    /// Whether it starts a word with a capital, and no vertex does.
    has_odd_capital: bool,
    /// Whether no row of the body has its size, or its form.
    is_unlike: bool,
    /// Whether a blank line stands between it and the body, and nowhere else.
    is_set_off: bool,
}

impl<'t> Body<'t> {
    pub(super) fn of(table: &'t Table, rows: Vec<&'t Row>) -> Self {
        let uses = table.uses(rows.iter().copied());
        let is_vertex = |&name: &usize| uses[name] > 0 || table.declared[name];
        let names =
            Vec::from_iter((0..uses.len()).filter(is_vertex).map(|name| &*table.names[name]));
        let has = |row: &Row, kind| row.entries.iter().any(|e| Kind::of(table.name(e)) == kind);
        Self {
            table,
            rows: rows.len(),
            vertices: names.len(),
            kinds: names.iter().map(|name| Kind::of(name)).collect(),
            sizes: rows.iter().map(|row| row.entries.len()).collect(),
            forms: rows.iter().map(|row| form(row)).collect(),
            has_capitals: names.iter().any(|name| is_capitalised(name)),
            has_lower_case: names.iter().any(|name| is_lower_case(name)),
            has_plain_labels: rows.iter().any(|row| row.has_plain_label()),
            block: rows
                .first()
                .map(|row| row.line)
                .filter(|_| rows.windows(2).all(|two| two[1].line <= two[0].line + 1)),
            has_column_words: names.iter().any(|name| words::heads_column(name)),
            is_linked: rows.iter().all(|row| row.entries.iter().any(|e| uses[e.name as usize] > 1)),
            has_numbers: rows.iter().all(|row| has(row, Kind::Number)),
            uses,
        }
    }

    pub(super) fn judge(&self, row: &Row, sign: Sign, place: Place) -> Verdict {
        if sign == Sign::None {
            return Verdict::Data;
        }
        let traits = self.traits(row, sign, place);
        let has_words = traits.names.iter().any(|name| Kind::of(name) == Kind::Word);
        match sign {
            Sign::Certain if traits.shared < 2 => Verdict::Heading,
            Sign::Certain => Verdict::Doubt,
            Sign::Sentence | Sign::Columns if self.rows == 0 => self.of_all_there_is(sign),
            _ if self.rows == 0 || self.vertices == 0 => Verdict::Data,
            Sign::Setting => self.of_setting(&traits, row.label.unwrap_or("")),
            Sign::Columns => self.of_columns(&traits),
            // Brackets make a set, unless they are the only ones, as around `(2 rows)`.
            _ if row.bracket.is_some() && self.forms.iter().any(|form| form[0]) => Verdict::Data,
            _ if !has_words => self.of_symbols(&traits),
            _ if self.kinds.contains(&Kind::Word) => self.among_words(&traits, sign, place),
            _ => self.among_symbols(&traits, place),
        }
    }

    fn traits(&self, row: &Row, sign: Sign, place: Place) -> Traits<'t> {
        let names = self.table.names_in(row);
        let is_like = |name: u32| {
            !self.kinds.contains(&Kind::Word)
                && self.kinds.contains(&Kind::of(&self.table.names[name as usize]))
        };
        let is_known = |&name: &u32| {
            self.uses[name as usize] > 0 || self.table.declared[name as usize] || is_like(name)
        };
        let shared = HashSet::<u32>::from_iter(row.entries.iter().map(|e| e.name).filter(is_known));
        let (size, largest) = (names.len(), self.sizes.iter().copied().max().unwrap_or(0));
        let is_uniform = self.sizes.len() == 1 && self.rows > 1;
        let odd_size =
            !self.sizes.contains(&size) && (is_uniform || size == 1 || size > 2 * largest);
        let odd_form = self.rows > 1 && self.forms.len() == 1 && !self.forms.contains(&form(row));
        Traits {
            shared: shared.len(),
            is_apart: row.entries.iter().all(|entry| self.uses[entry.name as usize] == 0),
            is_head: place == Place::Head,
            is_graph: self.table.subject == Subject::Edges,
            has_cells: row.has_cells(),
            has_title_word: matches!(sign, Sign::Title | Sign::Sentence),
            has_odd_capital: !self.has_capitals && names.iter().any(|name| is_capitalised(name)),
            is_unlike: odd_size || odd_form || row.fault.is_some(),
            is_set_off: self.rows > 1 && self.block.is_some_and(|start| start > row.line + 1),
            names,
        }
    }

    /// Nothing but sentences and headings is hardly a game.
    fn of_all_there_is(&self, sign: Sign) -> Verdict {
        let is_alone = self.table.rows.len() == 1;
        if sign == Sign::Sentence || is_alone { Verdict::Doubt } else { Verdict::Data }
    }

    fn of_setting(&self, row: &Traits, label: &str) -> Verdict {
        let is_count =
            |count| [self.rows, self.vertices].contains(&count) || self.sizes == [count].into();
        let counts = matches!(label, "n" | "m" | "v" | "k") || words::is_title_word(label);
        match row.names[0].parse() {
            _ if self.has_plain_labels => {
                if counts {
                    Verdict::Doubt
                } else {
                    Verdict::Data
                }
            }
            Ok(count) if is_count(count) => Verdict::Heading,
            Err(_) if !self.kinds.contains(&Kind::of(row.names[0])) => Verdict::Heading,
            _ => Verdict::Doubt,
        }
    }

    fn of_columns(&self, row: &Traits) -> Verdict {
        let stem = words::counts_up(&row.names);
        let has_stem = |(name, &uses): (&String, &usize)| {
            uses > 0 && words::numbered(name).map(|n| n.0) == stem
        };
        if stem.is_some() && self.table.names.iter().zip(&self.uses).any(has_stem) {
            return Verdict::Data;
        }
        let is_usual = words::are_ends(&row.names);
        let is_title =
            row.names.iter().all(|name| Kind::of(name) == Kind::Word && words::is_title_word(name));
        match (row.shared, self.has_column_words) {
            (0, false) if row.is_head || is_usual || is_title => Verdict::Heading,
            (0, false) => Verdict::Doubt,
            _ if row.is_head && row.has_cells && (is_usual || row.shared == 0) => Verdict::Heading,
            _ if row.is_head && (is_usual || row.is_apart) => Verdict::Doubt,
            _ => Verdict::Data,
        }
    }

    /// A first row of numbers, letters or codes that no other row has.
    fn of_symbols(&self, row: &Traits) -> Verdict {
        let stem = words::counts_up(&row.names);
        let is_foreign = row.names.iter().all(|name| !self.kinds.contains(&Kind::of(name)));
        let over_numbers = self.kinds == [Kind::Number].into();
        if row.names.iter().all(|name| Kind::of(name) == Kind::Number) {
            return match (is_foreign && stem.is_some(), row.has_cells, row.names[0] == "0") {
                (true, true, true) => Verdict::Heading,
                (true, true, _) | (true, _, true) => Verdict::Doubt,
                // One that counts the rows is a header.
                _ if is_foreign && row.is_unlike && !self.is_counted_by(row) => Verdict::Doubt,
                _ => Verdict::Data,
            };
        }
        let is_table = (row.has_cells || row.is_graph)
            && row.names.len() > 1
            && (self.rows > 1 || row.is_graph);
        let is_usual = row.is_graph
            && (row.has_cells || matches!(row.names[..], ["u", "v"] | ["i", "j"]))
            || matches!(stem, Some("v" | "V" | "X")) && row.has_cells;
        match (is_foreign, over_numbers || stem.is_some() || is_usual) {
            (true, true) if is_table => Verdict::Heading,
            (true, true) => Verdict::Doubt,
            (true, false) if row.is_unlike || is_table && self.is_linked => Verdict::Doubt,
            _ if is_usual && self.is_linked => Verdict::Doubt,
            _ if row.is_unlike && self.rows > 1 && self.lacks_a_shape_of(row) => Verdict::Doubt,
            _ => Verdict::Data,
        }
    }

    fn is_counted_by(&self, row: &Traits) -> bool {
        row.names.iter().any(|name| name.parse() == Ok(self.rows))
    }

    fn lacks_a_shape_of(&self, row: &Traits) -> bool {
        let vertices = self.table.names.iter().zip(&self.uses).filter(|(_, uses)| **uses > 0);
        let shapes = HashSet::<_>::from_iter(vertices.map(|(name, _)| words::shape(name)));
        row.names.iter().any(|name| !shapes.contains(&words::shape(name)))
    }

    /// A row with words, where no vertex is a word.
    fn among_symbols(&self, row: &Traits, place: Place) -> Verdict {
        let is_marked = row.has_odd_capital || row.is_unlike;
        if row.shared > 0 {
            let words = row.names.iter().filter(|name| Kind::of(name) == Kind::Word).count();
            let is_prose = words > 2 * row.shared && is_capitalised(row.names[0]);
            return match (row.has_title_word, is_marked) {
                (true, true) if row.shared == 1 || is_prose && row.is_head => Verdict::Heading,
                (false, true) if place == Place::Middle && !row.is_unlike => Verdict::Data,
                (false, false) if !row.is_head || row.is_graph && !row.is_apart => Verdict::Data,
                _ => Verdict::Doubt,
            };
        }
        let is_phrase = row.has_odd_capital && row.names.iter().any(|name| is_lower_case(name));
        let heads_table = row.names.len() > 1 && (row.has_cells || row.is_graph) && self.rows > 1;
        let over_numbers = self.kinds == [Kind::Number].into();
        let is_title = row.is_unlike && (row.has_odd_capital || over_numbers && !row.is_graph);
        let is_lone_vertex = row.is_graph && row.names.len() == 1 && !row.has_odd_capital;
        if row.has_title_word
            || is_phrase
            || row.is_head && (is_title || heads_table && (over_numbers || row.has_odd_capital))
        {
            Verdict::Heading
        } else if row.is_head || is_marked && !is_lone_vertex {
            Verdict::Doubt
        } else {
            Verdict::Data
        }
    }

    /// A row with words, where vertices are words too.
    fn among_words(&self, row: &Traits, sign: Sign, place: Place) -> Verdict {
        let is_marked = row.has_odd_capital || row.is_unlike;
        if row.shared > 0 {
            let is_odd = row.has_title_word && is_marked && place != Place::Middle;
            return if is_odd { Verdict::Doubt } else { Verdict::Data };
        }
        let heads_table = row.is_head && row.has_cells && self.rows > 1;
        let heads_numbers = heads_table
            && self.has_numbers
            && row.names.iter().all(|name| Kind::of(name) != Kind::Number);
        let is_title = row.has_title_word
            && (!self.has_column_words
                || sign == Sign::Sentence
                || row.has_odd_capital
                || row.is_head && row.is_unlike);
        let stands_out = match place {
            Place::Head => {
                row.has_odd_capital
                    || row.is_set_off
                    || self.has_capitals
                        && !self.has_lower_case
                        && row.names.iter().any(|name| is_lower_case(name))
                    || row.is_unlike && (row.names.len() == 1 || self.is_linked)
                    || self.is_linked && self.rows > 2
            }
            _ => {
                row.is_unlike
                    && (row.has_odd_capital
                        || row.names.len() == 1 && !row.is_graph && self.sizes.len() == 1)
            }
        };
        // A vertex may be called `plane`, beside one called `boat`.
        let is_worded =
            is_capitalised(row.names[0]) || row.names.iter().all(|name| words::is_title_word(name));
        if heads_numbers || is_title && is_marked && is_worded {
            Verdict::Heading
        } else if stands_out || is_title && place != Place::Middle {
            Verdict::Doubt
        } else {
            Verdict::Data
        }
    }
}

/// How strongly a row suggests, by itself, that it is no data.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    None,
    /// It shares no word with another row.
    Apart,
    /// It has a word that titles have.
    Title,
    /// It names columns.
    Columns,
    /// It gives one value, as `n = 7` does.
    Setting,
    Sentence,
    /// It is a ruled line, or ends in a colon.
    Certain,
}
