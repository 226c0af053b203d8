//! Places for the nodes of a graph, or for points of the plane.

use std::f64::consts::TAU;

/// Named dots in a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// What each is called.
    pub names: Vec<String>,
    /// To the right and down, in units of one [`SIDE`](Self::SIDE)th of the square.
    places: Vec<[u32; 2]>,
    /// Whether the dots are a graph's nodes, and lie on a circle only for want of better places.
    is_makeshift: bool,
}

impl Drawing {
    const SIDE: f64 = 1e6;

    /// Scales the points, whose second coordinate runs down, to fit. With none, the dots lie on a circle.
    pub fn new(names: Vec<String>, mut points: Vec<[f64; 2]>) -> Self {
        if points.is_empty() {
            points.extend(
                (0..names.len()).map(|dot| on_circle(dot as f64 / names.len() as f64, 1.0)),
            );
        }
        let [across, down] = [0, 1].map(|axis| {
            let along = || points.iter().map(|point| point[axis]);
            [along().fold(f64::INFINITY, f64::min), along().fold(f64::NEG_INFINITY, f64::max)]
        });
        let span = (across[1] - across[0]).max(down[1] - down[0]).max(f64::MIN_POSITIVE);
        let scaled = |at: f64, [least, most]: [f64; 2]| {
            ((0.5 + (at - (least + most) / 2.0) / span) * Self::SIDE) as u32
        };
        Self {
            names,
            places: points.iter().map(|&[x, y]| [scaled(x, across), scaled(y, down)]).collect(),
            is_makeshift: false,
        }
    }

    /// The same for the nodes of a graph, which without points can be [`arranged`](Self::arranged).
    pub fn of_graph(names: Vec<String>, points: Vec<[f64; 2]>) -> Self {
        Self { is_makeshift: points.is_empty(), ..Self::new(names, points) }
    }

    /// With places that show these edges, unless it has places of its own. It may take a second.
    #[must_use]
    pub fn arranged(&self, edges: &[[u32; 2]]) -> Self {
        let points =
            self.is_makeshift.then(|| crate::graphs::arrange(self.names.len(), edges)).flatten();
        points.map_or_else(|| self.clone(), |points| Self::new(self.names.clone(), points))
    }

    /// Where a dot lies: to the right and down, from 0 to 1.
    pub fn place(&self, dot: u32) -> [f64; 2] {
        self.places[dot as usize].map(|at| f64::from(at) / Self::SIDE)
    }
}

/// Clockwise from the top.
pub(crate) fn on_circle(turns: f64, radius: f64) -> [f64; 2] {
    let (sine, cosine) = (TAU * turns).sin_cos();
    [radius * sine, -radius * cosine]
}
