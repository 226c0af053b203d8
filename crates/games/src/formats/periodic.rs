//! A periodic pairing, as one JSON object with the keys `period` and `pairs`.

use std::io::Read;

use posgame_model::lattice::Cell;
use serde::Deserialize;
use serde_json::{Deserializer, Number};

use super::decode;
use crate::Error;

/// A pairing as a file gives it: nothing but its syntax has been checked.
#[derive(Debug)]
pub struct PeriodicPairs {
    /// The translations under which it repeats.
    pub period: Vec<Cell>,
    /// The pairs of one period.
    pub pairs: Vec<[Cell; 2]>,
}

#[derive(Deserialize)]
struct Object {
    version: Option<Whole>,
    period: Option<Vec<Vec<Whole>>>,
    pairs: Option<Vec<Vec<Vec<Whole>>>>,
}

/// Numerical libraries write 3 as `3.0`.
#[derive(Deserialize)]
#[serde(try_from = "Number")]
struct Whole(i64);

impl TryFrom<Number> for Whole {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        // The cast saturates, and a coordinate that large is refused later.
        let whole = number.as_f64().filter(|value| value.fract() == 0.0).map(|value| value as i64);
        whole.map(Self).ok_or_else(|| format!("{number} is not a whole number"))
    }
}

fn cells(lists: Vec<Vec<Whole>>) -> Vec<Cell> {
    lists.into_iter().map(|list| list.into_iter().map(|Whole(x)| x).collect()).collect()
}

/// Reads a pairing. `name` is for messages.
pub fn read_pairing(input: impl Read, name: &str) -> Result<PeriodicPairs, Error> {
    let text = decode::text(input);
    text.and_then(|text| parse(&text)).map_err(|error| error.within(name))
}

fn parse(text: &str) -> Result<PeriodicPairs, Error> {
    let mut objects = Deserializer::from_str(text).into_iter::<Object>();
    let Some(object) = objects.next().filter(|_| text.trim_start().starts_with('{')) else {
        return Err(Error::invalid("expected a JSON object with the keys `period` and `pairs`"));
    };
    let object =
        object.map_err(|cause| Error::invalid(format!("not a periodic pairing: {cause}")))?;
    let rest = text[objects.byte_offset()..].trim_start();
    if !rest.is_empty() {
        let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
        let cause =
            "more follows the first pairing; take one line of an export, as with `sed -n 5p`";
        return Err(Error::invalid(cause).at(line));
    }
    if let Some(Whole(version)) = object.version.filter(|version| version.0 != 1) {
        return Err(Error::invalid(format!("this is version {version}, and only 1 is known")));
    }
    let missing = |key| Error::invalid(format!("`{key}` is missing or null"));
    let pair = |(number, cells): (u32, Vec<Cell>)| {
        let cause = format!("pair {number} must have two cells, not {}", cells.len());
        cells.try_into().map_err(|_| Error::invalid(cause))
    };
    let pairs =
        (1..).zip(object.pairs.ok_or_else(|| missing("pairs"))?.into_iter().map(cells)).map(pair);
    Ok(PeriodicPairs {
        pairs: pairs.collect::<Result<_, _>>()?,
        period: object.period.map(cells).ok_or_else(|| missing("period"))?,
    })
}
