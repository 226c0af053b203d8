//! A finite board on which Maker builds a congruent copy of any shape.
//!
//! With the shape S and a rotation t as complex numbers, the board is S + tS + ... + t^(r-1) S. If
//! these k^r sums differ, varying one summand gives a turned and shifted copy of S. There are
//! r k^(r-1) of those, and no two share two points. Beck's criterion asks for r k^(r-1) / 2^k > k^r / 8.

use std::collections::HashSet;

use num_bigint::BigUint;
use posgame_model::{Hypergraph, Vertex};

use super::{Point, Surd};
use crate::{Error, Layout, size};

/// The board for a shape of some number of points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Construction {
    /// The points of the shape, k.
    pub corners: u32,
    /// The least number of summands, r, that meets Beck's criterion.
    pub summands: BigUint,
}

impl Construction {
    /// For a shape of at least one point.
    pub fn new(corners: u32) -> Self {
        Self { corners, summands: (BigUint::from(corners) << corners) / 8u32 + 1u32 }
    }

    /// The board has k^r points, named by the summands that they take: `1.3.2.1`.
    pub(crate) fn board(&self) -> Result<(Hypergraph, Layout), Error> {
        let Self { corners, summands } = self;
        let dimension = u32::try_from(summands).unwrap_or(u32::MAX);
        let count = size::vertices(u64::from(*corners).saturating_pow(dimension)).map_err(|error| Error {
            cause: format!("for {corners} points the board has {corners}^{summands}, which is too many; give points to play on, after an @"),
            ..error
        })? as Vertex;
        let layout = Layout::Cube { side: *corners as usize, dimension: dimension as usize };
        let mut board = Hypergraph::new((0..count).map(|point| layout.name(point)).collect())?;
        for step in (0..dimension).map(|axis| corners.pow(axis)) {
            for start in (0..count).filter(|point| point / step % corners == 0) {
                board
                    .add_set(&Vec::from_iter((0..*corners).map(|corner| start + corner * step)))?;
            }
        }
        Ok((board, layout))
    }

    /// A rotation that keeps the sums apart, and then the name and place of each point of the board.
    ///
    /// Two sums agree only at the roots of a polynomial, so all but finitely many rotations do.
    pub fn points(&self, shape: &[Point]) -> Result<(Point, Vec<(String, Point)>), Error> {
        let (board, layout) = self.board()?;
        let Layout::Cube { dimension, .. } = layout else { unreachable!("the board is a cube") };
        let sums = |slope: i64| {
            let scale = slope * slope + 1;
            let rotation = Point([Surd::ratio(scale - 2, scale), Surd::ratio(2 * slope, scale)]);
            let (mut sums, mut turned) = (vec![Point::default()], shape.to_vec());
            for _ in 0..dimension {
                sums = sums
                    .iter()
                    .flat_map(|sum| turned.iter().map(|corner| sum.plus(corner)))
                    .collect();
                (HashSet::<&Point>::from_iter(&sums).len() == sums.len()).then_some(())?;
                turned = turned.iter().map(|corner| corner.times(&rotation)).collect();
            }
            Some((rotation, board.names().iter().cloned().zip(sums).collect()))
        };
        Ok((2..).find_map(sums).expect("the range has no end"))
    }
}
