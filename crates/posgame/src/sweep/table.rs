//! The results of a sweep as a table: the last range makes the columns, if there are several, and the others the rows.

use indexmap::IndexSet;

use super::Cell;
use super::grid::Grid;
use super::ranges::{self, Axis};
use crate::latex::escaped;
use crate::picture::chart::{self, Entry, LINE_COLOURS};
use crate::words::capitalised;
use crate::{Error, Result};

/// A chart of more cells is unreadable.
const MOST_DRAWN: usize = 10_000;

/// The answer of [`Sweep::run`](super::Sweep::run).
#[derive(Clone, Debug)]
pub struct Table {
    title: String,
    axes: Vec<Axis>,
    cells: Vec<Cell>,
    /// The axis along which it stopped at a change.
    along: Option<usize>,
}

/// A way to draw a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chart {
    /// A plot if the cells have numbers and there are few columns, and otherwise a heat map.
    Fitting,
    /// A line for each column.
    Plot,
    /// A tint for each winner, which is deeper for a larger number.
    HeatMap,
}

impl Table {
    pub(super) fn new(
        Grid { title, mut axes, .. }: Grid,
        cells: Vec<Cell>,
        along: Option<usize>,
    ) -> Self {
        if let Some(axis) = axes.iter().position(|axis| axis.name == "first") {
            let mut names = vec![IndexSet::new(); axes[axis].values.len()];
            for (index, cell) in cells.iter().enumerate() {
                names[ranges::place(&axes, index)[axis]].extend(cell.keys["first"].as_str());
            }
            for (label, names) in
                axes[axis].labels.iter_mut().zip(names).filter(|(_, names)| !names.is_empty())
            {
                *label = Vec::from_iter(names).join("/");
            }
        }
        Self { title, axes, cells, along }
    }

    /// Every cell, in the order of the ranges, of which the last runs fastest.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The axes of the rows, and that of the columns.
    fn split(&self) -> (&[Axis], Option<&Axis>) {
        match self.axes.split_last() {
            Some((last, rest @ [_, ..])) => (rest, Some(last)),
            _ => (&self.axes, None),
        }
    }

    /// The winner of every cell that has one, if they all have a number too.
    fn implied_winner(&self) -> Option<&str> {
        let mut won = self.cells.iter().filter(|cell| cell.winner().is_some());
        let has_number = |cell: &Cell| cell.number().is_some() || cell.keys["at_least"].is_number();
        let first = won.clone().next()?.winner();
        first.filter(|_| won.all(|cell| cell.winner() == first && has_number(cell)))
    }

    /// What the cells hold.
    fn quantity(&self) -> &'static str {
        let has = |key: &str| self.cells.iter().any(|cell| cell.keys.get(key).is_some());
        let kinds = [
            ("length", "turns"),
            ("score", "score"),
            ("probability", "probability"),
            ("least_head_start", "head start"),
        ];
        kinds.into_iter().find(|(key, _)| has(key)).map_or("winner", |(_, name)| name)
    }

    fn column_labels(&self) -> Vec<String> {
        let Some(axis) = self.split().1 else { return vec![self.quantity().into()] };
        let label = |label: &String| match axis.name.as_str() {
            "first" => format!("{label} starts"),
            name if name.len() == 1 => format!("{name}={label}"),
            "rules" | "game" => label.clone(),
            name => format!("{name} {label}"),
        };
        axis.labels.iter().map(label).collect()
    }

    /// Each row's index and cells. Rows and last columns that are all skipped are left out.
    fn shown(&self) -> Vec<(usize, &[Cell])> {
        let is_shown = |cell: &Cell| cell.status() != "skipped";
        let lines = self.cells.chunks(self.column_labels().len());
        let last = lines.clone().filter_map(|cells| cells.iter().rposition(is_shown)).max();
        let lines = lines.enumerate().filter(|(_, cells)| cells.iter().any(is_shown));
        lines.map(|(index, cells)| (index, &cells[..=last.unwrap_or(0)])).collect()
    }

    /// The heading, and then each row with its labels first. Rows and columns that are all skipped are left out.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let (axes, shown, implied) = (self.split().0, self.shown(), self.implied_winner());
        let row = |&(index, cells): &(usize, &[Cell])| {
            let labels = axes
                .iter()
                .zip(ranges::place(axes, index))
                .map(|(axis, at)| axis.labels[at].clone());
            labels.chain(cells.iter().map(|cell| cell.text(implied))).collect()
        };
        let width = shown.first().map_or(0, |(_, cells)| cells.len());
        let columns = self.column_labels().into_iter().take(width);
        let heading = axes.iter().map(|axis| axis.name.clone()).chain(columns).collect();
        [heading].into_iter().chain(shown.iter().map(row)).collect()
    }

    /// Sentences that belong under it: what its signs mean, and where the winner changes.
    pub fn notes(&self) -> Vec<String> {
        let any = |test: fn(&Cell) -> bool| self.cells.iter().any(test);
        let implied = self.implied_winner().map(capitalised);
        let notes = [
            implied.map(|winner| {
                format!("{winner} wins; the numbers are the least {}.", self.quantity())
            }),
            any(|cell| cell.keys["at_least"].is_number())
                .then(|| "? (a..b): unknown, but proved to be at least a and at most b.".into()),
            any(|cell| cell.status() == "no-win-within-bound")
                .then(|| "no win: none within the bound.".into()),
            any(|cell| cell.inferred_from().is_some())
                .then(|| "*: not solved, but inferred from a neighbour by monotonicity.".into()),
        ];
        notes
            .into_iter()
            .flatten()
            .chain(self.along.into_iter().flat_map(|axis| self.changes(axis)))
            .collect()
    }

    fn changes(&self, axis: usize) -> impl Iterator<Item = String> {
        let (stride, Axis { name, labels, .. }) =
            (ranges::stride(&self.axes, axis), &self.axes[axis]);
        (0..self.cells.len()).filter(move |cell| cell / stride % labels.len() == 0).map(
            move |start| {
                let line = Vec::from_iter(
                    self.cells[start..]
                        .iter()
                        .step_by(stride)
                        .take(labels.len())
                        .map(Cell::verdict),
                );
                let others = self
                    .axes
                    .iter()
                    .zip(ranges::place(&self.axes, start))
                    .enumerate()
                    .filter(|(at, _)| *at != axis);
                let scope =
                    String::from_iter(others.map(|(_, (other, at))| {
                        format!("{} = {}: ", other.name, other.labels[at])
                    }));
                let first = line.iter().flatten().next();
                let change =
                    line.iter().position(|verdict| verdict.is_some() && verdict.as_ref() != first);
                let has_gap = line[..change.unwrap_or(line.len())].contains(&None);
                let doubt = if has_gap { " Some cells before that are unknown." } else { "" };
                let sentence = match change.zip(first) {
                    Some((at, first)) => {
                        let at_most = if has_gap { " at the latest" } else { "" };
                        format!(
                            "the winner changes at {name} = {}{at_most}, from {first} to {}.",
                            labels[at],
                            line[at].unwrap_or_default()
                        )
                    }
                    None => format!(
                        "no change of winner was found up to {name} = {}.",
                        labels[labels.len() - 1]
                    ),
                };
                let sentence =
                    if scope.is_empty() { capitalised(&sentence) } else { scope + &sentence };
                sentence + doubt
            },
        )
    }

    /// A `tabular` for `\input`, which needs the package `booktabs`.
    pub fn to_latex(&self) -> String {
        let (rows, labels) = (self.rows(), self.split().0.len());
        let is_number = |text: &str| text.parse::<i64>().is_ok();
        let cell = |text: &String| match text.split_once('=') {
            Some((name, value)) if name.len() == 1 && is_number(value) => {
                format!("${name}={value}$")
            }
            _ if is_number(text)
                || self.axes.iter().any(|axis| axis.name == *text && text.len() == 1) =>
            {
                format!("${text}$")
            }
            _ => escaped(text),
        };
        let line = |row: &Vec<String>| {
            format!("{} \\\\\n", Vec::from_iter(row.iter().map(cell)).join(" & "))
        };
        let notes = self
            .notes()
            .into_iter()
            .map(|note| format!("\\par\\smallskip{{\\footnotesize {}}}\n", escaped(&note)));
        format!(
            "% posgame sweep {}\n% It needs \\usepackage{{booktabs}}.\n\\begin{{tabular}}{{{}{}}}\n\\toprule\n{}\\midrule\n{}\\bottomrule\n\\end{{tabular}}\n{}",
            crate::printable(&self.title).replace('^', "^ ").replace(|c: char| !c.is_ascii(), "?"),
            "l".repeat(labels),
            "c".repeat(rows[0].len() - labels),
            line(&rows[0]),
            String::from_iter(rows[1..].iter().map(line)),
            String::from_iter(notes)
        )
    }

    /// A chart as an SVG document.
    pub fn to_svg(&self, kind: Chart) -> Result<String> {
        let (mut rows, labels, implied) =
            (self.rows(), self.split().0.len(), self.implied_winner());
        let has_numbers = self.cells.iter().any(|cell| cell.number().is_some());
        if self.cells.len() > MOST_DRAWN {
            return Err(Error::input(format!("a chart has at most {MOST_DRAWN} cells")));
        } else if kind == Chart::Plot && !has_numbers {
            return Err(Error::input(
                "a plot needs numbers, such as those of --shortest; a heat map shows winners",
            ));
        }
        let heading = rows.remove(0);
        let entry = |cell: &Cell| Entry {
            text: cell.text(implied),
            kind: cell.is_settled().then(|| cell.verdict().unwrap_or_default().into()),
            number: cell.number(),
        };
        let chart = chart::Chart {
            title: self.title.clone(),
            headings: [heading[..labels].join(", "), self.quantity().into()],
            rows: rows.iter().map(|row| row[..labels].join(", ")).collect(),
            columns: heading[labels..].into(),
            entries: self.shown().into_iter().flat_map(|(_, cells)| cells).map(entry).collect(),
            notes: self.notes(),
        };
        // A plot cannot say whose win a length is.
        let is_plain = implied.is_some() || self.cells.iter().all(|cell| cell.winner().is_none());
        let fits = has_numbers
            && is_plain
            && labels == 1
            && chart.columns.len() <= LINE_COLOURS.len()
            && self.split().1.is_none_or(|axis| axis.name.len() != 1);
        Ok(if kind == Chart::Plot || kind == Chart::Fitting && fits {
            chart.plot()
        } else {
            chart.heat_map()
        })
    }
}
