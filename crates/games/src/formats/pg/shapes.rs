//! The dialect of `.pg` that gives Black's sets as shapes on a grid.

use std::collections::{BTreeSet, HashMap};

use posgame_model::Vertex;

use super::sections::Row;
use crate::Error;
use crate::error::excerpt;

/// Stands for a neighbour beyond the edge.
const NONE: &str = "na";
/// The cells of one shape are joined by at most so many steps.
const MOST_STEPS: usize = 100;

/// A step up (0) or to the side (1), and the two cells of the shape that it joins.
type Step<'a> = (usize, &'a str, &'a str);

/// For each direction, the neighbour of each vertex, and the vertex whose neighbour it is.
pub(super) struct Grid([[HashMap<Vertex, Vertex>; 2]; 2]);

impl Grid {
    /// Each row has a vertex, the one above it, and the one to its right.
    pub(super) fn of(
        rows: &[Row],
        vertex: impl Fn(usize, &str) -> Result<Vertex, Error>,
    ) -> Result<Self, Error> {
        let mut grid = Self(Default::default());
        for row in rows {
            let [own, up, side] = row.words[..] else {
                return Err(Error::invalid(
                    "with shapes, a line has a vertex, the one above it and the one to its right",
                )
                .at(row.line));
            };
            for ([forth, back], name) in
                grid.0.iter_mut().zip([up, side]).filter(|(_, name)| *name != NONE)
            {
                let (from, to) = (vertex(row.line, own)?, vertex(row.line, name)?);
                if *forth.entry(from).or_insert(to) != to || *back.entry(to).or_insert(from) != from
                {
                    return Err(Error::invalid(format!(
                        "an earlier line puts {} or {} elsewhere",
                        excerpt(own),
                        excerpt(name)
                    ))
                    .at(row.line));
                }
            }
        }
        Ok(grid)
    }

    /// Every copy of a shape such as `up(p0,p1) side(p1,p2)`.
    pub(super) fn copies(
        &self,
        shape: &Row,
        vertex_count: usize,
    ) -> Result<BTreeSet<Vec<Vertex>>, Error> {
        let steps = steps(&shape.words).ok_or_else(|| {
            Error::invalid(
                "a shape is steps such as `up(p0,p1) side(p1,p2)`, which join all its cells",
            )
            .at(shape.line)
        })?;
        let copy = |start: Vertex| {
            let mut cells = HashMap::from([(steps[0].1, start)]);
            for &(direction, from, to) in &steps {
                let (known, way, next) =
                    if cells.contains_key(from) { (from, 0, to) } else { (to, 1, from) };
                let reached = *self.0[direction][way].get(&cells[known])?;
                (*cells.entry(next).or_insert(reached) == reached).then_some(())?;
            }
            Some(Vec::from_iter(BTreeSet::from_iter(cells.into_values())))
        };
        Ok((0..vertex_count as Vertex).filter_map(copy).collect())
    }
}

/// The steps, ordered so that each starts or ends at a cell of an earlier one.
fn steps<'a>(words: &[&'a str]) -> Option<Vec<Step<'a>>> {
    let step = |two: &[&'a str]| {
        let (direction, from) = two[0].split_once('(')?;
        Some((
            ["up", "side"].iter().position(|known| *known == direction)?,
            from,
            two.get(1)?.strip_suffix(')')?,
        ))
    };
    let mut left: Vec<Step> = words
        .chunks(2)
        .map(step)
        .collect::<Option<_>>()
        .filter(|_| words.len() <= 2 * MOST_STEPS)?;
    let mut steps = vec![left.remove(0)];
    while !left.is_empty() {
        let is_reached = |cell| steps.iter().any(|step| step.1 == cell || step.2 == cell);
        let next = left.iter().position(|step| is_reached(step.1) || is_reached(step.2))?;
        steps.push(left.remove(next));
    }
    Some(steps)
}
