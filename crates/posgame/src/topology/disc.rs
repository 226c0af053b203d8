//! Coloured triangulations of a disc: the connector theorem and Sperner's lemma.

use std::collections::{BTreeMap, HashMap};

use posgame_model::Groups;

use super::{Drawing, Witness};
use crate::picture::diagram::{Diagram, Ink, Point};
use crate::{Error, Result};

/// A triangulated disc with three corners on its boundary, and a colour from 1 on each vertex.
#[derive(Clone, Debug)]
pub struct Disc {
    names: Vec<String>,
    colours: Vec<u8>,
    triangles: Vec<[usize; 3]>,
    edges: Vec<[usize; 2]>,
    /// Each runs from a corner to the next along the boundary, and holds both.
    sides: [Vec<usize>; 3],
    /// Where the vertices lie, if they were drawn.
    pub(super) places: Option<Vec<Point>>,
}

impl Disc {
    /// Vertices are named as they print. An error says why the triangles make no disc.
    pub fn new<V: ToString>(
        triangles: impl IntoIterator<Item = [V; 3]>,
        corners: [V; 3],
        colours: impl IntoIterator<Item = (V, u8)>,
    ) -> Result<Self> {
        let (mut names, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |vertex: V| {
            *numbers.entry(vertex.to_string()).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() - 1
            })
        };
        let triangles: Vec<_> =
            triangles.into_iter().map(|triangle| triangle.map(&mut number)).collect();
        if triangles.is_empty() {
            return Err(Error::input("there is no triangle"));
        }
        let known = |vertex: V| {
            let name = vertex.to_string();
            numbers
                .get(&name)
                .copied()
                .ok_or_else(|| Error::input(format!("`{name}` is in no triangle")))
        };
        let mut painted = vec![None; names.len()];
        for (vertex, colour) in colours {
            let vertex = known(vertex)?;
            if painted[vertex].replace(colour).is_some_and(|earlier| earlier != colour) {
                return Err(Error::input(format!("`{}` has two colours", names[vertex])));
            }
        }
        let colour = |(name, colour): (&String, Option<u8>)| {
            colour.ok_or_else(|| Error::input(format!("`{name}` has no colour")))
        };
        let colours = names.iter().zip(painted).map(colour).collect::<Result<_>>()?;
        let [a, b, c] = corners.map(known);
        let (edges, boundary) = outline(&triangles, &names)
            .map_err(|cause| Error::input(format!("the triangles make no disc: {cause}")))?;
        let sides = sides(boundary, [a?, b?, c?], &names)?;
        Ok(Self { names, colours, triangles, edges, sides, places: None })
    }

    /// With the colours 1 and 2: connected vertices of one colour that meet all three sides.
    pub fn connector(&self) -> Result<Witness> {
        self.require_colours(2)?;
        let mut groups = Groups::new(self.names.len() as u32);
        let alike =
            self.edges.iter().filter(|&&[one, other]| self.colours[one] == self.colours[other]);
        alike.for_each(|&[one, other]| _ = groups.unite(one as u32, other as u32));
        let mut touched = vec![0_u8; self.names.len()];
        for (index, side) in self.sides.iter().enumerate() {
            side.iter()
                .for_each(|&vertex| touched[groups.leader(vertex as u32) as usize] |= 1 << index);
        }
        let leader =
            touched.iter().position(|&sides| sides == 0b111).expect("a disc has a connector");
        let members: Vec<_> = (0..self.names.len())
            .filter(|&vertex| groups.leader(vertex as u32) as usize == leader)
            .collect();
        let colour = self.colours[leader].to_string();
        Ok(Witness {
            colour: Some(colour.clone()),
            ..self.witness(&format!("Colour {colour} has a connector"), members, false)
        })
    }

    /// With the colours 1, 2 and 3, one at each corner, and along each side only those of its ends: a
    /// triangle with all three, in the order of their colours.
    pub fn sperner(&self) -> Result<Witness> {
        self.require_colours(3)?;
        for side in &self.sides {
            let ends = [side[0], side[side.len() - 1]];
            let ([one, other], allowed) =
                (ends.map(|end| &self.names[end]), ends.map(|end| self.colours[end]));
            if allowed[0] == allowed[1] {
                return Err(Error::input(format!(
                    "the corners must have three colours, and `{one}` and `{other}` have the same"
                )));
            }
            if let Some(&odd) =
                side.iter().find(|&&vertex| !allowed.contains(&self.colours[vertex]))
            {
                let odd = &self.names[odd];
                return Err(Error::input(format!(
                    "`{odd}` is on the side from `{one}` to `{other}`, and must have the colour of one of them"
                )));
            }
        }
        let is_motley = |triangle: &&[usize; 3]| {
            triangle.iter().fold(0, |seen, &vertex| seen | 1 << self.colours[vertex]) == 0b1110
        };
        let mut triangle =
            *self.triangles.iter().find(is_motley).expect("Sperner's lemma gives one");
        triangle.sort_by_key(|&vertex| self.colours[vertex]);
        Ok(self.witness("A triangle has all three colours", triangle.into(), true))
    }

    fn require_colours(&self, count: u8) -> Result<()> {
        let odd =
            self.names.iter().zip(&self.colours).find(|(_, colour)| !(1..=count).contains(colour));
        odd.map_or(Ok(()), |(name, colour)| {
            Err(Error::input(format!(
                "the colours must be 1 to {count}, and `{name}` has {colour}"
            )))
        })
    }

    fn witness(&self, claim: &str, members: Vec<usize>, is_patch: bool) -> Witness {
        let (disc, names) = (
            self.clone(),
            Vec::from_iter(members.iter().map(|&vertex| self.names[vertex].clone())),
        );
        let draw = move || {
            let places = disc.places.clone().unwrap_or_else(|| disc.relaxed());
            let mut is_member = vec![false; places.len()];
            members.iter().for_each(|&vertex| is_member[vertex] = true);
            let ink = |ends: &[usize; 2]| {
                if ends.iter().all(|&end| is_member[end]) { Ink::Strong } else { Ink::Faint }
            };
            let dot = |(vertex, &place): (usize, &Point)| {
                (
                    place,
                    Ink::Colour(usize::from(disc.colours[vertex] - 1)),
                    disc.names[vertex].clone(),
                )
            };
            Diagram {
                notes: Vec::new(),
                patches: Vec::from_iter(
                    is_patch.then(|| members.iter().map(|&vertex| places[vertex]).collect()),
                ),
                lines: disc
                    .edges
                    .iter()
                    .map(|ends| (ends.map(|end| places[end]), ink(ends), String::new()))
                    .collect(),
                dots: places.iter().enumerate().map(dot).collect(),
            }
        };
        let statement = format!(
            "{claim}: {}.",
            Vec::from_iter(names.iter().map(|name| crate::quoted(name))).join(" ")
        );
        Witness {
            statement,
            members: names,
            colour: None,
            point: None,
            drawing: Drawing::Diagram(Box::new(draw)),
        }
    }

    /// Tutte's drawing: the boundary on a circle, and each other vertex amid its neighbours.
    fn relaxed(&self) -> Vec<Point> {
        const ROUNDS: usize = 500;
        let mut fixed = vec![None; self.names.len()];
        for (index, side) in self.sides.iter().enumerate() {
            for (step, &vertex) in side.iter().enumerate() {
                let turn = (index as f64 + step as f64 / (side.len() - 1) as f64) / 3.0;
                let (sine, cosine) = (std::f64::consts::TAU * turn).sin_cos();
                fixed[vertex] = Some([0.5 + sine / 2.0, 0.5 - cosine / 2.0]);
            }
        }
        let mut places: Vec<Point> = fixed.iter().map(|place| place.unwrap_or([0.5; 2])).collect();
        for _ in 0..ROUNDS {
            let mut sums = vec![([0.0; 2], 0.0); places.len()];
            for [from, to] in
                self.edges.iter().flat_map(|&[one, other]| [[one, other], [other, one]])
            {
                sums[to] =
                    ([0, 1].map(|axis| sums[to].0[axis] + places[from][axis]), sums[to].1 + 1.0);
            }
            places = fixed
                .iter()
                .zip(sums)
                .map(|(place, (sum, count))| place.unwrap_or(sum.map(|at| at / count)))
                .collect();
        }
        places
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }
}

/// The edges, and the boundary in order. A surface in one piece with one boundary and Euler
/// characteristic 1 is a disc; pinching two vertices together would lower that number.
fn outline(
    triangles: &[[usize; 3]],
    names: &[String],
) -> std::result::Result<(Vec<[usize; 2]>, Vec<usize>), String> {
    let mut faces: BTreeMap<[usize; 2], Vec<u32>> = BTreeMap::new();
    for (face, &[a, b, c]) in (0..).zip(triangles) {
        for [one, other] in [[a, b], [b, c], [c, a]] {
            let beside = faces.entry([one.min(other), one.max(other)]).or_default();
            beside.push(face);
            if one == other {
                return Err(format!("one has `{}` twice", names[one]));
            } else if beside.len() > 2 {
                return Err(format!(
                    "the edge from `{}` to `{}` is in more than two",
                    names[one], names[other]
                ));
            }
        }
    }
    let (mut pieces, mut along) =
        (Groups::new(triangles.len() as u32), vec![Vec::new(); names.len()]);
    for (&[one, other], beside) in &faces {
        if let [left, right] = beside[..] {
            pieces.unite(left, right);
        } else {
            along[one].push(other);
            along[other].push(one);
        }
    }
    if (pieces.size(0) as usize) < triangles.len() {
        return Err("they are not joined, edge to edge, in one piece".into());
    } else if let Some(pinch) = along.iter().position(|ends| ends.len() > 2) {
        return Err(format!("the boundary touches itself at `{}`", names[pinch]));
    }
    let start = along.iter().position(|ends| !ends.is_empty()).ok_or("they have no boundary")?;
    let onward = |&(from, at): &(usize, usize)| {
        (at != start).then(|| (at, along[at][0] + along[at][1] - from))
    };
    let boundary: Vec<_> = std::iter::successors(Some((start, along[start][0])), onward)
        .map(|(from, _)| from)
        .collect();
    let has_one_boundary = boundary.len() == along.iter().filter(|ends| !ends.is_empty()).count();
    let is_flat = names.len() + triangles.len() == faces.len() + 1;
    (has_one_boundary && is_flat)
        .then(|| (faces.into_keys().collect(), boundary))
        .ok_or("it has a hole, a handle, a twist or a pinch".into())
}

fn sides(
    mut boundary: Vec<usize>,
    corners: [usize; 3],
    names: &[String],
) -> Result<[Vec<usize>; 3]> {
    let mut places = [0; 3];
    for (place, corner) in places.iter_mut().zip(corners) {
        let inner =
            || Error::input(format!("the corner `{}` is not on the boundary", names[corner]));
        *place = boundary.iter().position(|&vertex| vertex == corner).ok_or_else(inner)?;
    }
    places.sort_unstable();
    if places[0] == places[1] || places[1] == places[2] {
        return Err(Error::input("the three corners must differ"));
    }
    let ends = [places[1], places[2], places[0] + boundary.len()];
    boundary.extend_from_within(..);
    Ok([0, 1, 2].map(|side| boundary[places[side]..=ends[side]].to_vec()))
}
