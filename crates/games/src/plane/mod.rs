//! Points of the Euclidean plane, in exact arithmetic.

mod construction;
mod point_sets;
mod surd;

use std::fmt;

pub use self::construction::Construction;
pub use self::point_sets::PointSet;
pub use self::surd::Surd;
use crate::Error;
use crate::error::excerpt;
use crate::names::is_separator;

/// To the right, and up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(pub [Surd; 2]);

impl Point {
    /// Reads two numbers, perhaps in brackets.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_matches(is_separator);
        let brackets = [['(', ')'], ['[', ']']]
            .iter()
            .find_map(|&[open, close]| text.strip_prefix(open)?.strip_suffix(close));
        let inside = brackets.unwrap_or(text);
        // With a semicolon or a tab between them, a comma in a number is a decimal point.
        let between =
            [';', '\t', ','].into_iter().find(|&mark| inside.contains(mark)).unwrap_or(' ');
        let numbers = inside
            .split(between)
            .map(|number| number.trim_matches(|c| is_separator(c) || c == '"'));
        match Vec::from_iter(numbers.filter(|number| !number.is_empty()))[..] {
            [x, y] if ![x, y].iter().any(|number| has_gap(number)) => {
                Ok(Self([Surd::parse(&x.replace(',', "."))?, Surd::parse(&y.replace(',', "."))?]))
            }
            _ => Err(Error::invalid(format!(
                "a point is two numbers, as in 1/2,sqrt3/2, not {}",
                excerpt(text)
            ))),
        }
    }

    fn plus(&self, other: &Self) -> Self {
        Self([0, 1].map(|axis| &self.0[axis] + &other.0[axis]))
    }

    /// The product as complex numbers.
    fn times(&self, other: &Self) -> Self {
        let ([a, b], [c, d]) = (&self.0, &other.0);
        Self([&(a * c) - &(b * d), &(a * d) + &(b * c)])
    }

    pub(crate) fn squared_distance(&self, other: &Self) -> Surd {
        let [x, y] = [0, 1].map(|axis| &self.0[axis] - &other.0[axis]);
        &(&x * &x) + &(&y * &y)
    }

    /// For a picture, whose second axis runs down.
    pub(crate) fn drawn(&self) -> [f64; 2] {
        [self.0[0].rounded(), -self.0[1].rounded()]
    }
}

/// Whether only blanks stand between two digits, which are then not one number.
fn has_gap(number: &str) -> bool {
    let words = Vec::from_iter(number.split_whitespace());
    words.windows(2).any(|two| {
        two[0].ends_with(|c: char| c.is_ascii_digit())
            && two[1].starts_with(|c: char| c.is_ascii_digit())
    })
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.0[0], self.0[1])
    }
}
