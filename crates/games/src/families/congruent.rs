//! Congruent copies of a shape, among points of the plane.

use std::collections::HashMap;

use indexmap::IndexSet;
use posgame_model::{Hypergraph, Vertex};

use super::family::Family;
use crate::plane::{Construction, Point, PointSet};
use crate::spec::Spec;
use crate::{Board, Drawing, Error, Setup, size};

const MOST_CORNERS: usize = 64;
/// A larger board is not drawn anyway.
const MOST_POINTS_DRAWN: usize = 1_024;

pub(super) const FAMILY: Family = Family {
    name: "congruent",
    syntax: "congruent:SHAPE[@POINTS]",
    example: "congruent:triangle@Y4",
    description: "each congruent copy of a shape among some points, by default on a board where Maker wins",
    options: &[],
    generate,
};

fn generate(spec: &Spec) -> Result<Board, Error> {
    let shape = PointSet::parse(&spec.typed_arguments, spec.may_read_files)?;
    let corners = size::at_most(shape.points.len() as u64, MOST_CORNERS, "points in the shape")?;
    let mut files = Vec::from_iter(shape.is_from_file.then(|| shape.name.clone()));
    let (hypergraph, among) = if spec.has_board() {
        let among = PointSet::parse(spec.board_as_typed(), spec.may_read_files)?;
        files.extend(among.is_from_file.then(|| among.name.clone()));
        let hypergraph =
            Hypergraph::with_sets(among.names(), copies(&shape.points, &among.points))?;
        (hypergraph, PointSet { name: format!("@{}", among.name), ..among })
    } else {
        let construction = Construction::new(corners as u32);
        let (hypergraph, _) = construction.board()?;
        let is_drawn = hypergraph.vertex_count() <= MOST_POINTS_DRAWN;
        let named = if is_drawn { construction.points(&shape.points)?.1 } else { Vec::new() };
        (
            hypergraph,
            PointSet {
                points: named.into_iter().map(|(_, point)| point).collect(),
                ..PointSet::default()
            },
        )
    };
    let drawing = (!among.points.is_empty()).then(|| {
        Drawing::new(hypergraph.names().into(), among.points.iter().map(Point::drawn).collect())
    });
    Ok(Board {
        name: format!("congruent:{}{}", shape.name, among.name),
        layout: among.layout,
        warnings: [shape.warnings, among.warnings].concat(),
        setup: Setup { drawing, files, ..Setup::default() },
        hypergraph,
    })
}

/// Two sets of points are congruent, perhaps by a reflection, exactly if their distances agree.
fn copies(shape: &[Point], points: &[Point]) -> IndexSet<Vec<Vertex>> {
    let mut lengths = HashMap::new();
    let mut number = |length| {
        let next = lengths.len();
        *lengths.entry(length).or_insert(next)
    };
    let mut to_earlier = |points: &[Point]| -> Vec<Vec<usize>> {
        let row = |at: usize| {
            points[..at]
                .iter()
                .map(|earlier| number(earlier.squared_distance(&points[at])))
                .collect()
        };
        (0..points.len()).map(row).collect()
    };
    let (wanted, known) = (to_earlier(shape), to_earlier(points));
    let distance =
        |one: Vertex, other: Vertex| known[one.max(other) as usize].get(one.min(other) as usize);
    let (mut found, mut partial) = (IndexSet::new(), vec![Vec::new()]);
    while let Some(mut copy) = partial.pop() {
        let Some(lengths) = wanted.get(copy.len()) else {
            copy.sort_unstable();
            found.insert(copy);
            continue;
        };
        let fits = |&next: &Vertex| {
            copy.iter()
                .zip(lengths)
                .all(|(&earlier, length)| distance(earlier, next) == Some(length))
        };
        partial.extend(
            (0..points.len() as Vertex)
                .rev()
                .filter(fits)
                .map(|next| [&copy[..], &[next]].concat()),
        );
    }
    found
}
