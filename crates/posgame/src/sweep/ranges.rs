//! Ranges in braces, and the grid of all their combinations.

use crate::{Error, Result};

/// The most cells of a sweep.
pub const MOST_CELLS: usize = 100_000;
/// What ranges without a name are called, if there are several.
const LETTERS: &str = "mnkpqrstuvwxyz";

/// One direction of a sweep's table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Axis {
    /// A letter, the name of an option, or `game`.
    pub name: String,
    pub values: Vec<String>,
    /// The values as a table shows them: `1:3` for the 3 of `--bias 1:{1..4}`.
    pub labels: Vec<String>,
}

impl Axis {
    pub fn of(name: &str, values: Vec<String>) -> Self {
        Self { name: name.into(), labels: values.clone(), values }
    }

    pub fn is_numeric(&self) -> bool {
        self.values.iter().all(|value| value.parse::<i64>().is_ok())
    }
}

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    /// The index of an axis.
    Value(usize),
}

/// A game or an option's value, with its ranges taken out.
#[derive(Clone, Debug)]
pub(super) struct Template(Vec<Piece>);

impl Template {
    /// Adds its ranges to `axes`. Braces that hold no range are text, as in graph6.
    pub fn parse(text: &str, option: Option<&str>, axes: &mut Vec<Axis>) -> Result<Self> {
        let (mut pieces, mut rest, first_new) = (Vec::new(), text, axes.len());
        while let Some(end) = rest.find('}') {
            let start = rest[..end].rfind('{');
            let inner = start.map(|start| rest[start + 1..end].trim());
            let axis = inner
                .map(|inner| axis_of(inner, axes))
                .transpose()
                .map_err(|cause| cause.within(text))?
                .flatten();
            pieces.push(Piece::Text(
                rest[..start.filter(|_| axis.is_some()).unwrap_or(end + 1)].into(),
            ));
            pieces.extend(axis.map(Piece::Value));
            rest = &rest[end + 1..];
        }
        if rest.split_once('{').is_some_and(|(_, open)| open.contains("..")) {
            return Err(Error::input("a `{` is not closed").within(text));
        }
        pieces.push(Piece::Text(rest.into()));
        let template = Self(pieces);
        // An option with one range of its own gives that its name.
        if let (Some(option), [axis], [_]) =
            (option, &mut axes[first_new..], &Vec::from_iter(template.axes())[..])
            && axis.name.is_empty()
        {
            axis.labels = axis.values.iter().map(|value| template.with(|_| value)).collect();
            axis.name = option.into();
        }
        Ok(template)
    }

    pub fn axes(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .filter_map(|piece| if let Piece::Value(axis) = piece { Some(*axis) } else { None })
    }

    /// The text, with a value for each axis.
    pub fn with<'a>(&'a self, value: impl Fn(usize) -> &'a str) -> String {
        let text = |piece: &'a Piece| match piece {
            Piece::Text(text) => text.as_str(),
            Piece::Value(axis) => value(*axis),
        };
        self.0.iter().map(text).collect()
    }
}

/// The axis of `1..9`, `2..10..2`, `a,b`, `n=1..9` or `n`, which is added if it is new.
fn axis_of(inner: &str, axes: &mut Vec<Axis>) -> Result<Option<usize>> {
    let is_letter =
        |name: &str| name.len() == 1 && name.starts_with(|c: char| c.is_ascii_alphabetic());
    let named = inner
        .split_once('=')
        .map(|(name, range)| (name.trim(), range.trim()))
        .filter(|(name, _)| is_letter(name));
    let (name, range) = named.unwrap_or(("", inner));
    let known = |name: &str| axes.iter().position(|axis| is_letter(name) && axis.name == name);
    if named.is_none() && !inner.contains("..") && !inner.contains(',') {
        return Ok(known(inner));
    } else if known(name).is_some() {
        return Err(Error::input(format!(
            "`{name}` is given two ranges; write {{{name}}} to use the first again"
        )));
    }
    let mut values = Vec::new();
    for item in range.split(',').map(str::trim) {
        if item.is_empty() {
            return Err(Error::input(format!("{{{inner}}} has an empty item")));
        }
        values.extend(if item.contains("..") && !item.contains('/') {
            numbers(item)?
        } else {
            vec![item.to_owned()]
        });
        require_size(values.len() as u128)?;
    }
    axes.push(Axis::of(name, values));
    Ok(Some(axes.len() - 1))
}

fn numbers(range: &str) -> Result<Vec<String>> {
    let parts = range
        .split("..")
        .map(|part| part.trim().parse::<i64>().ok().map(i128::from))
        .collect::<Option<Vec<_>>>();
    let (first, last, step) = match parts.as_deref() {
        Some(&[first, last]) => (first, last, 1),
        Some(&[first, last, step]) if step > 0 => (first, last, step),
        _ => {
            return Err(Error::input(format!(
                "a range is of whole numbers, as in {{1..9}} or {{2..10..2}}, not `{range}`"
            )));
        }
    };
    let count = (last - first).abs() / step + 1;
    require_size(count as u128)?;
    Ok((0..count).map(|at| (first + (last - first).signum() * at * step).to_string()).collect())
}

pub(super) fn require_size(cells: u128) -> Result<usize> {
    let refusal = || {
        Error::input(format!(
            "a sweep has at most {MOST_CELLS} cells, and this one has {cells} or more"
        ))
    };
    (cells <= MOST_CELLS as u128).then_some(cells as usize).ok_or_else(refusal)
}

/// Gives a letter to each axis that has no name.
pub(super) fn name_all(axes: &mut [Axis]) {
    let is_lone = axes.iter().filter(|axis| axis.name.is_empty()).count() == 1;
    let letters = LETTERS[usize::from(is_lone)..]
        .chars()
        .map(String::from)
        .chain((1..).map(|at| format!("n{at}")));
    let taken = Vec::from_iter(axes.iter().map(|axis| axis.name.clone()));
    let unnamed = axes.iter_mut().filter(|axis| axis.name.is_empty());
    unnamed
        .zip(letters.filter(|letter| !taken.contains(letter)))
        .for_each(|(axis, letter)| axis.name = letter);
}

/// The place of a cell along each axis. The last runs fastest.
pub(super) fn place(axes: &[Axis], cell: usize) -> Vec<usize> {
    (0..axes.len()).map(|axis| cell / stride(axes, axis) % axes[axis].values.len()).collect()
}

/// How many cells lie between neighbours along an axis.
pub(super) fn stride(axes: &[Axis], axis: usize) -> usize {
    axes[axis + 1..].iter().map(|later| later.values.len()).product()
}
