//! A board on which Maker builds a congruent copy of a shape.

use posgame_games::plane::{Construction, PointSet};

use crate::{Error, Result};

const MOST_CORNERS: u32 = 1_024;

/// A finite set of points, and the board for it: a sum of turned copies, on which Beck's criterion lets Maker build
/// one. The game on that board is `congruent:SHAPE`.
///
/// ```
/// let shape = posgame::plane::Shape::load("triangle")?;
/// assert_eq!(shape.corners(), 3);
/// # Ok::<(), posgame::Error>(())
/// ```
pub struct Shape {
    corners: u32,
    /// Empty if only their number is known.
    places: PointSet,
    construction: Construction,
}

impl Shape {
    /// `triangle`, `square`, `hexagon`, points such as `(0,0)(1,0)(0,2)`, a file, or only a number of points.
    pub fn load(shape: &str) -> Result<Self> {
        let count = shape.trim().parse::<u32>().ok();
        let places = count
            .map_or_else(|| PointSet::parse(shape, true), |_| Ok(PointSet::default()))
            .map_err(Error::input)?;
        let corners = count.unwrap_or(places.points.len() as u32);
        if !(1..=MOST_CORNERS).contains(&corners) {
            return Err(Error::input(format!("a shape has from 1 to {MOST_CORNERS} points")));
        }
        Ok(Self { corners, places, construction: Construction::new(corners) })
    }

    /// How many points the shape has.
    pub fn corners(&self) -> u32 {
        self.corners
    }

    /// How many copies are added up, in decimal digits, which can be many.
    pub fn summands(&self) -> String {
        self.construction.summands.to_string()
    }

    /// The same less one: each summand gives the corners to this power as copies.
    pub fn other_summands(&self) -> String {
        (&self.construction.summands - 1u32).to_string()
    }

    /// How many points the board has, if that fits.
    pub fn point_count(&self) -> Option<u64> {
        u64::from(self.corners).checked_pow(u32::try_from(&self.construction.summands).ok()?)
    }

    /// The board's points exactly, each as `x,y`.
    pub fn points(&self) -> Result<Vec<String>> {
        if self.places.points.is_empty() {
            return Err(Error::input(
                "the board's points need the places of the shape's, and not only their number",
            ));
        }
        let (_, points) = self.construction.points(&self.places.points).map_err(Error::input)?;
        Ok(points.iter().map(|(_, point)| point.to_string().replace(['(', ')'], "")).collect())
    }

    /// What was doubtful about the points.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.places.warnings.iter().map(String::as_str)
    }
}
