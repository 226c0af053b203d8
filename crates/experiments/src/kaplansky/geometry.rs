//! Rational points and lines, in homogeneous whole coordinates.
//!
//! Lines are drawn only through points that are [small](Point::is_small). So a line has coordinates
//! below 2^40, a crossing below 2^81, and their product fits in 128 bits.

use std::fmt;

use num_integer::Integer;

/// The most that a small point's coordinates are.
pub const LARGEST: i128 = 500_000;

/// (x/w, y/w) as `[x, y, w]`, in lowest terms and with w above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point([i128; 3]);

/// ax + by + c = 0, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Line([i128; 3]);

/// Divides out the common factor, and makes the last coordinate that is not 0 positive.
fn reduced(triple: [i128; 3]) -> [i128; 3] {
    let common = triple[0].gcd(&triple[1]).gcd(&triple[2]);
    let sign = triple.iter().rfind(|&&at| at != 0).map_or(1, |at| at.signum());
    triple.map(|at| at / (sign * common.max(1)))
}

fn cross([a, b, c]: [i128; 3], [x, y, z]: [i128; 3]) -> [i128; 3] {
    reduced([b * z - c * y, c * x - a * z, a * y - b * x])
}

impl Point {
    /// The point with these two fractions as coordinates, if it is small.
    pub fn new([(x, under_x), (y, under_y)]: [(i64, i64); 2]) -> Option<Self> {
        let [x, under_x, y, under_y] = [x, under_x, y, under_y].map(i128::from);
        Some(Self(reduced([x * under_y, y * under_x, under_x * under_y])))
            .filter(|point| point.0[2] > 0 && point.is_small())
    }

    pub(super) fn homogeneous(self) -> [i128; 3] {
        self.0
    }

    pub(super) fn height(self) -> i128 {
        self.0.iter().map(|at| at.abs()).max().unwrap_or(0)
    }

    pub(super) fn is_small(self) -> bool {
        self.height() <= LARGEST
    }

    /// The line through two different small points.
    pub(super) fn join(self, other: Self) -> Line {
        Line(cross(self.0, other.0))
    }

    /// The lines across, down and along the diagonals.
    pub(super) fn four_lines(self) -> [Line; 4] {
        [[1, 0, 0], [0, 1, 0], [1, 1, 0], [1, -1, 0]]
            .map(|direction| Line(cross(self.0, direction)))
    }
}

impl Line {
    pub(super) fn holds(self, point: Point) -> bool {
        (0..3).map(|axis| self.0[axis] * point.0[axis]).sum::<i128>() == 0
    }

    /// `None` if they are parallel.
    pub(super) fn crossing(self, other: Self) -> Option<Point> {
        Some(Point(cross(self.0, other.0))).filter(|point| point.0[2] != 0)
    }

    /// Ever more points of the line, on both sides of one of them.
    pub(super) fn points_from(self, Point([x, y, w]): Point) -> impl Iterator<Item = Point> {
        let [across, up, _] = reduced([self.0[1], -self.0[0], 0]);
        (1..)
            .flat_map(|step| [step, -step])
            .map(move |step| Point(reduced([x + step * across, y + step * up, w])))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = |at: i128| match (at.gcd(&self.0[2]), self.0[2]) {
            (common, under) if common == under => (at / common).to_string(),
            (common, under) => format!("{}/{}", at / common, under / common),
        };
        write!(f, "{},{}", fraction(self.0[0]), fraction(self.0[1]))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0[0] == 0 { self.0[1].signum() } else { self.0[0].signum() };
        let [a, b, c] = self.0.map(|at| at * sign);
        let term = |factor: i128, name| {
            if factor.abs() == 1 { String::from(name) } else { format!("{}{name}", factor.abs()) }
        };
        match (a, b) {
            (0, _) => write!(f, "{} = {}", term(b, "y"), -c),
            (_, 0) => write!(f, "{} = {}", term(a, "x"), -c),
            _ => write!(
                f,
                "{} {} {} = {}",
                term(a, "x"),
                if b < 0 { '-' } else { '+' },
                term(b, "y"),
                -c
            ),
        }
    }
}
