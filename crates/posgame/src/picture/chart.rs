//! A table of results as a heat map, or as a plot with a line for each column.

use svg::Node;
use svg::node::element::{Group, Line, Polyline};

use super::canvas::{
    self, BLUE, Figure, INK, MUTED, ORANGE, PAPER, RULED, centred_text, text, text_width,
};
use super::overlay::TINTS;

const MARGIN: usize = 20;
const TOP: usize = 56;
const ROW: usize = 28;
const PLOT: [usize; 2] = [480, 280];
/// With these, a colour-blind reader can tell the lines apart (Okabe and Ito).
pub(crate) const LINE_COLOURS: [&str; 6] = [BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", INK];

/// One result.
pub(crate) struct Entry {
    pub text: String,
    /// Entries of one kind have one tint. An unknown one has none.
    pub kind: Option<String>,
    pub number: Option<f64>,
}

pub(crate) struct Chart {
    pub title: String,
    /// What the rows stand for, and what the numbers are.
    pub headings: [String; 2],
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row.
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
}

impl Chart {
    fn range(&self) -> [f64; 2] {
        let numbers = || self.entries.iter().filter_map(|entry| entry.number);
        [numbers().reduce(f64::min).unwrap_or(0.0), numbers().reduce(f64::max).unwrap_or(0.0)]
    }

    fn page(&self, mut group: Group, [width, height]: [usize; 2]) -> String {
        group.append(text(MARGIN, 24, &self.title).set("font-weight", "bold"));
        for (at, note) in self.notes.iter().enumerate() {
            group.append(text(MARGIN, height + MARGIN + at * MARGIN, note).set("fill", MUTED));
        }
        let words = self.notes.iter().chain([&self.title]).map(|words| text_width(words) + MARGIN);
        let (width, height) =
            (words.fold(width, usize::max) + MARGIN, height + (self.notes.len() + 1) * MARGIN);
        canvas::document(Figure { group, width, height }, &self.title)
    }

    pub fn heat_map(&self) -> String {
        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|own| text_width(own)).max().unwrap_or(0) + 12
        };
        let left = MARGIN + widest(&mut self.rows.iter().chain([&self.headings[0]]));
        let width =
            widest(&mut self.columns.iter().chain(self.entries.iter().map(|entry| &entry.text)))
                .max(ROW);
        let ([least, most], top, mut kinds) = (self.range(), TOP + ROW / 2, Vec::new());
        let mut group =
            Group::new().add(text(MARGIN, top - ROW / 2, &self.headings[0]).set("fill", MUTED));
        for (at, label) in self.columns.iter().enumerate() {
            group.append(centred_text(left + at * width + width / 2, top - ROW / 2, label));
        }
        for (at, label) in self.rows.iter().enumerate() {
            group.append(text(MARGIN, top + at * ROW + ROW / 2, label));
        }
        for (at, entry) in self.entries.iter().enumerate() {
            let (x, y) =
                (left + at % self.columns.len() * width, top + at / self.columns.len() * ROW);
            kinds.extend(entry.kind.as_ref().filter(|kind| !kinds.contains(kind)));
            let kind = kinds.iter().position(|&known| Some(known) == entry.kind.as_ref());
            let tint =
                kind.map_or(PAPER, |kind| [1, 5, 2, 4, 6, 3, 0].map(|at| TINTS[at])[kind % 7]);
            let share = entry
                .number
                .filter(|_| most > least)
                .map_or(1.0, |number| 0.3 + 0.7 * (number - least) / (most - least));
            group.append(
                canvas::rectangle(x, y, width, ROW, tint).set("opacity", format!("{share:.2}")),
            );
            group.append(canvas::rectangle(x, y, width, ROW, "none").set("stroke", RULED));
            group.append(centred_text(x + width / 2, y + ROW / 2, &entry.text));
        }
        self.page(group, [left + width * self.columns.len(), top + ROW * self.rows.len()])
    }

    /// An entry with no number breaks its line, and is marked `?` or `-` at the top.
    pub fn plot(&self) -> String {
        let ([least, most], left, bottom) = (self.range(), 3 * MARGIN, TOP + MARGIN + PLOT[1]);
        let is_whole = self
            .entries
            .iter()
            .filter_map(|entry| entry.number)
            .all(|number| number.fract() == 0.0);
        let mut steps =
            (-2..12).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * 10_f64.powi(power)));
        let step = steps
            .find(|&step| (most - least) / step <= 12.0 && (step >= 1.0 || !is_whole))
            .unwrap_or(1.0);
        let ticks = (least / step).floor() as i64
            ..=((most / step).ceil() as i64).max((least / step).floor() as i64 + 1);
        let [low, high] = [*ticks.start(), *ticks.end()].map(|tick| tick as f64 * step);
        let y_of = |number: f64| {
            bottom - ((number - low) / (high - low) * PLOT[1] as f64).round() as usize
        };
        let x_of = |row: usize| left + (2 * row + 1) * PLOT[0] / (2 * self.rows.len());
        let mut group =
            Group::new().add(text(MARGIN, TOP - 8, &self.headings[1]).set("fill", MUTED)).add(
                centred_text(left + PLOT[0] / 2, bottom + 36, &self.headings[0]).set("fill", MUTED),
            );
        for number in ticks.map(|tick| tick as f64 * step) {
            let y = y_of(number);
            group.append(
                Line::new()
                    .set("x1", left)
                    .set("x2", left + PLOT[0])
                    .set("y1", y)
                    .set("y2", y)
                    .set("stroke", RULED),
            );
            group.append(
                text(left - 8, y, &format!("{number:.*}", if step < 1.0 { 2 } else { 0 }))
                    .set("text-anchor", "end"),
            );
        }
        let label_width = self.rows.iter().map(|label| text_width(label) + 6).max().unwrap_or(0);
        for (row, label) in self
            .rows
            .iter()
            .enumerate()
            .step_by((label_width * self.rows.len()).div_ceil(PLOT[0]).max(1))
        {
            group.append(centred_text(x_of(row), bottom + 16, label));
        }
        let legend = left + PLOT[0] + MARGIN;
        for ((column, label), colour) in
            self.columns.iter().enumerate().zip(LINE_COLOURS.into_iter().cycle())
        {
            let entries = Vec::from_iter(
                self.entries.iter().skip(column).step_by(self.columns.len()).enumerate(),
            );
            // Each line's dots are smaller than the last one's, so that equal values all show.
            let radius = 3 + (self.columns.len() - 1 - column).min(4) * 2;
            for run in
                entries.split(|(_, entry)| entry.number.is_none()).filter(|run| !run.is_empty())
            {
                let points = Vec::from_iter(
                    run.iter().filter_map(|(row, entry)| Some((x_of(*row), y_of(entry.number?)))),
                );
                let path = Vec::from_iter(points.iter().map(|(x, y)| format!("{x},{y}"))).join(" ");
                group.append(
                    Polyline::new()
                        .set("points", path)
                        .set("fill", "none")
                        .set("stroke", colour)
                        .set("stroke-width", 2),
                );
                points.into_iter().for_each(|(x, y)| {
                    group.append(canvas::circle(x, y, radius).set("fill", colour))
                });
            }
            for (row, entry) in entries.iter().filter(|(_, entry)| entry.number.is_none()) {
                let sign = if entry.kind.is_none() { "?" } else { "-" };
                group.append(
                    centred_text(x_of(*row) + 8 * column, TOP + 8, sign)
                        .set("fill", colour)
                        .set("font-weight", "bold"),
                );
            }
            if self.columns.len() > 1 {
                group.append(
                    canvas::circle(legend, TOP + MARGIN + column * ROW, radius).set("fill", colour),
                );
                group.append(text(legend + 16, TOP + MARGIN + column * ROW, label));
            }
        }
        let widest = self
            .columns
            .iter()
            .map(|label| text_width(label) + 16)
            .max()
            .filter(|_| self.columns.len() > 1);
        self.page(group, [legend + widest.unwrap_or(0), bottom + 44])
    }
}
