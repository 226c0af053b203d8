//! Finite sets of points: by name, in a list, or from a file.

use indexmap::IndexSet;

use super::{Point, Surd};
use crate::error::excerpt;
use crate::formats::table::{Kind, refuse_failed_formulas};
use crate::formats::{Warnings, decode, foreign, lines};
use crate::names::{is_blank, is_separator};
use crate::spec::at_least;
use crate::{Error, Layout, size};

/// Every two are compared, in exact arithmetic.
const MOST_POINTS: usize = 1_024;

/// Distinct points, in order.
#[derive(Clone, Debug, Default)]
pub struct PointSet {
    /// As it stands in a canonical spec.
    pub name: String,
    /// The points.
    pub points: Vec<Point>,
    /// Their shape, if they are the cells of a board.
    pub layout: Option<Layout>,
    /// Whether the name is a file's.
    pub is_from_file: bool,
    /// What the user should hear.
    pub warnings: Vec<String>,
}

impl PointSet {
    /// Reads `triangle`, `square`, `hexagon`, `5x4`, `Y4`, `(0,0)(1,0)(0,2)`, or perhaps a file's name.
    pub fn parse(typed: &str, may_read_files: bool) -> Result<Self, Error> {
        let text = typed.trim().to_lowercase();
        let is_size =
            |size: &str| !size.is_empty() && size.bytes().all(|byte| byte.is_ascii_digit());
        let size = |size| size::at_most(at_least(1, size, "the size")?, MOST_POINTS, "points");
        let corners = match text.as_str() {
            "triangle" => "(0,0)(1,0)(1/2,sqrt3/2)",
            "square" => "(0,0)(1,0)(1,1)(0,1)",
            "hexagon" => "(0,0)(1,0)(3/2,sqrt3/2)(1,sqrt3)(0,sqrt3)(-1/2,sqrt3/2)",
            _ => "",
        };
        if !corners.is_empty() {
            Ok(Self { name: text, ..Self::listed(corners)? })
        } else if text.starts_with('(') {
            Self::listed(&text)
        } else if let Some((columns, rows)) =
            text.split_once(['x', '×']).filter(|sizes| is_size(sizes.0) && is_size(sizes.1))
        {
            let (columns, rows) = (size(columns)?, size(rows)?);
            Self::of_layout(
                format!("{columns}x{rows}"),
                Layout::Grid { columns, rows, torus: false },
            )
        } else if let Some(side) = text.strip_prefix('y').filter(|side| is_size(side)) {
            Self::of_layout(format!("Y{}", size(side)?), Layout::Triangle { side: size(side)? })
        } else if may_read_files
            && (text.contains(['.', '/']) || std::path::Path::new(typed).exists())
        {
            Self::read(typed).map_err(|error| error.within(typed))
        } else {
            Err(Error::invalid(format!(
                "expected points such as triangle, square, hexagon, 5x4, Y4 or \
                 (0,0)(1,0)(0,2), or a file, not {}",
                excerpt(typed)
            )))
        }
    }

    /// What each point is called: a cell by its usual name, and any other by its number from 1.
    pub fn names(&self) -> Vec<String> {
        let name =
            |at: u32| self.layout.map_or_else(|| (at + 1).to_string(), |layout| layout.name(at));
        (0..self.points.len() as u32).map(name).collect()
    }

    fn of_layout(name: String, layout: Layout) -> Result<Self, Error> {
        let cells = || {
            (0..layout.rows())
                .flat_map(|row| (0..layout.row_length(row)).map(move |column| (column as i64, row)))
        };
        size::at_most(cells().count() as u64, MOST_POINTS, "points")?;
        let point = |(column, row): (i64, usize)| match layout.shift(row) {
            Some(shift) => Point([
                Surd::ratio(2 * column + shift as i64, 2),
                &Surd::root(3) * &Surd::ratio(-(row as i64), 2),
            ]),
            None => Point([Surd::ratio(column, 1), Surd::ratio(-(row as i64), 1)]),
        };
        Ok(Self {
            name,
            points: cells().map(point).collect(),
            layout: Some(layout),
            ..Self::default()
        })
    }

    fn listed(text: &str) -> Result<Self, Error> {
        let mut depth = 0;
        let ends_point = |c| {
            depth += i64::from(c == '(') - i64::from(c == ')');
            c == ')' && depth == 0
        };
        let mut points = IndexSet::new();
        for part in text.trim_end_matches(is_separator).split_inclusive(ends_point) {
            add(&mut points, Point::parse(part)?)?;
        }
        Ok(Self {
            name: points.iter().map(Point::to_string).collect(),
            points: Vec::from_iter(points),
            ..Self::default()
        })
    }

    fn read(path: &str) -> Result<Self, Error> {
        let text = decode::text(std::fs::File::open(path)?)?;
        foreign::refuse_own(&text)?;
        refuse_failed_formulas(&text)?;
        let (mut points, mut warnings, mut columns) = (IndexSet::new(), Warnings::default(), None);
        for (number, line) in lines(&text) {
            let line = line.split('#').next().unwrap_or(line);
            let point = match columns {
                _ if line.trim_matches(is_separator).is_empty() => continue,
                Some(columns) => in_columns(line, columns),
                None => Point::parse(line),
            };
            let is_numbered = number == 1 && has_numbered_heading(&text);
            if is_numbered || point.is_err() && points.is_empty() && is_heading(line) {
                let column = |axis| cells(line).position(|name| name.eq_ignore_ascii_case(axis));
                columns = column("x")
                    .zip(column("y"))
                    .map(|(x, y)| [x, y])
                    .filter(|_| column("z").is_none());
                warnings.skipped(number, line, "a title or heading");
            } else {
                point
                    .and_then(|point| add(&mut points, point))
                    .map_err(|error| error.at(number))?;
            }
        }
        if points.is_empty() {
            return Err(Error::invalid("the file holds no point"));
        }
        Ok(Self {
            name: path.into(),
            points: Vec::from_iter(points),
            layout: None,
            is_from_file: true,
            warnings: warnings.about(path),
        })
    }
}

/// The cells of a table's row. Beside semicolons or tabs, a comma is a decimal point.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let between = [';', '\t', ','].into_iter().find(|&mark| line.contains(mark));
    let cells = line
        .split(between.unwrap_or(' '))
        .map(|cell| cell.trim_matches(|c| is_blank(c) || c == '"'));
    cells.filter(move |cell| between.is_some() || !cell.is_empty())
}

/// The point under the headings `x` and `y`.
fn in_columns(line: &str, columns: [usize; 2]) -> Result<Point, Error> {
    match columns.map(|column| cells(line).nth(column)) {
        [Some(x), Some(y)] if columns != [0, 1] || cells(line).count() > 2 => {
            Point::parse(&format!("{x};{y}"))
        }
        _ => Point::parse(line),
    }
}

/// Whether a line that is no point is words, and not a point with a slip in it.
fn is_heading(line: &str) -> bool {
    let is_value = |word: &str| {
        Kind::of(word) == Kind::Number || Surd::parse(word).is_ok() || word.parse::<f64>().is_ok()
    };
    !line
        .split(|c| is_separator(c) || "\"()[]".contains(c))
        .any(|word| !word.is_empty() && is_value(word))
}

/// pandas heads unnamed columns `0,1`, and writes every coordinate below with a point.
fn has_numbered_heading(text: &str) -> bool {
    text.strip_prefix("0,1\n").is_some_and(|rest| {
        !rest.is_empty() && rest.lines().flat_map(cells).all(|cell| cell.contains('.'))
    })
}

fn add(points: &mut IndexSet<Point>, point: Point) -> Result<(), Error> {
    match points.insert_full(point) {
        (at, false) => Err(Error::invalid(format!("the point {} is given twice", points[at]))),
        (at, true) => size::at_most(at as u64 + 1, MOST_POINTS, "or more points").map(drop),
    }
}
