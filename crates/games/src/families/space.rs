//! The infinite boards that a spec can name.

use std::fmt;

use posgame_model::lattice::{Cell, axes, box_cells, limits};

use crate::spec::at_least;
use crate::{Error, size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Space {
    Plane,
    HexPlane,
    TrianglePlane,
    /// So many dimensions, with lines along the axes unless others are given.
    Axes(usize),
}

impl Space {
    /// `None` if the text is not the name of an infinite board.
    pub(super) fn parse(text: &str) -> Option<Result<Self, Error>> {
        match text {
            "plane" => Some(Ok(Self::Plane)),
            "hex-plane" => Some(Ok(Self::HexPlane)),
            "triangle-plane" => Some(Ok(Self::TrianglePlane)),
            "space" => Some(Ok(Self::Axes(3))),
            _ => {
                let digits = text.strip_prefix("space")?;
                digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| {
                    let dimension = at_least(1, digits, "the dimension")?;
                    size::at_most(dimension, limits::DIMENSION, "dimensions").map(Self::Axes)
                })
            }
        }
    }

    pub fn dimension(self) -> usize {
        if let Self::Axes(dimension) = self { dimension } else { 2 }
    }

    pub fn usual_directions(self) -> Vec<Cell> {
        let planar = DIRECTIONS.iter().map(|&(x, y)| vec![x, y]);
        match self {
            Self::Plane | Self::TrianglePlane => planar.collect(),
            Self::HexPlane => planar.take(3).collect(),
            Self::Axes(dimension) => axes(dimension),
        }
    }

    /// The steps to every cell that touches a cell, one of each two opposite ones.
    pub fn all_directions(self) -> Result<Vec<Cell>, Error> {
        let Self::Axes(dimension) = self else { return Ok(self.usual_directions()) };
        let count = 3u64.checked_pow(dimension as u32).map_or(u64::MAX, |cells| cells / 2);
        let count = size::at_most(count, MOST_DIRECTIONS, "directions")?;
        let steps = box_cells(&vec![3; dimension]).skip(count + 1);
        Ok(steps.map(|cell| cell.iter().map(|x| x - 1).collect()).collect())
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => f.write_str("plane"),
            Self::HexPlane => f.write_str("hex-plane"),
            Self::TrianglePlane => f.write_str("triangle-plane"),
            Self::Axes(3) => f.write_str("space"),
            Self::Axes(dimension) => write!(f, "space{dimension}"),
        }
    }
}

/// Across, down and the two diagonals; `dirs=N` keeps the first N.
pub(super) const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

pub(super) const MOST_DIRECTIONS: usize = 100;
