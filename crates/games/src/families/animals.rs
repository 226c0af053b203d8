//! Animals on the hexagonal, triangular and cubic lattices: build a shape, turned or flipped in any way.

use std::collections::BTreeSet;

use posgame_model::Hypergraph;
use posgame_model::lattice::{Cell, LatticeBoard, limits, plus};

use super::family::Family;
use super::polyomino::{is_drawing, marked_cells, parse_shape};
use super::space::Space;
use crate::error::excerpt;
use crate::spec::{Spec, at_least};
use crate::{Board, Error, Layout, size, suggest};

pub(super) const POLYHEX: Family = Family {
    name: "polyhex",
    syntax: "polyhex:SHAPE@BOARD",
    example: "polyhex:bee@4x4",
    description: "copies of a shape of hexagons, named (bar, bee) or drawn, on a rhombus or on hex-plane",
    options: &[],
    generate: |spec| finite(Lattice::Hexagonal, spec),
};

pub(super) const POLYIAMOND: Family = Family {
    name: "polyiamond",
    syntax: "polyiamond:SHAPE@BOARD",
    example: "polyiamond:I3@5x3",
    description: "copies of a shape of triangles, named (I4, T4) or drawn, in rows or on triangle-plane",
    options: &[],
    generate: |spec| finite(Lattice::Triangular, spec),
};

pub(super) const POLYCUBE: Family = Family {
    name: "polycube",
    syntax: "polycube:SHAPE@BOARD",
    example: "polycube:tripod@3x3x3",
    description: "copies of a shape of cubes, named (snaky, screw) or drawn in layers (xx/x.//x), in a box or in space",
    options: &[],
    generate: |spec| finite(Lattice::Cubic, spec),
};

/// Hexagons have the coordinates of a Hex board. The triangle (x, y) points up if x + y is even.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lattice {
    Hexagonal,
    Triangular,
    Cubic,
}

/// A shape, with its canonical spelling.
pub(super) struct Animal {
    lattice: Lattice,
    pub name: String,
    cells: Vec<Cell>,
}

impl Lattice {
    pub fn of_family(name: &str) -> Option<Self> {
        [Self::Hexagonal, Self::Triangular, Self::Cubic]
            .into_iter()
            .find(|lattice| lattice.family() == name)
    }

    fn family(self) -> &'static str {
        ["polyhex", "polyiamond", "polycube"][self as usize]
    }

    /// Its infinite board.
    pub fn space(self) -> Space {
        [Space::HexPlane, Space::TrianglePlane, Space::Axes(3)][self as usize]
    }

    /// Names and their drawings, besides the straight lines `I1`, `I2` and so on.
    fn shapes(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Hexagonal => &[
                ("triangle", "xx/x"),
                ("bend", "xx/.x"),
                ("bar", "xxxx"),
                ("worm", "xxx/..x"),
                ("pistol", "xxx/x"),
                ("propeller", ".x/.xx/x"),
                ("arch", ".xx/x.x"),
                ("bee", "xx/xx"),
                ("wave", "xx/.xx"),
            ],
            Self::Triangular => &[("T4", "..x/.xxx"), ("C4", "xxx/x"), ("hexagon", "xxx/xxx")],
            Self::Cubic => &[("tripod", "xx/x//x"), ("screw", "xx/x//.x")],
        }
    }

    fn neighbours(self, cell: &[i64]) -> Vec<Cell> {
        let steps = match self {
            Self::Hexagonal => {
                vec![vec![1, 0], vec![-1, 0], vec![0, 1], vec![0, -1], vec![1, -1], vec![-1, 1]]
            }
            Self::Triangular => {
                vec![vec![1, 0], vec![-1, 0], vec![0, 1 - 2 * (cell[0] + cell[1]).rem_euclid(2)]]
            }
            Self::Cubic => (0..6)
                .map(|way| {
                    (0..3).map(|axis| i64::from(axis == way / 2) * (1 - 2 * (way % 2))).collect()
                })
                .collect(),
        };
        steps.iter().map(|step| plus(cell, step)).collect()
    }

    /// A cell under each of some symmetries, which generate all that keep a point.
    fn images(self, cell: &[i64]) -> Vec<Cell> {
        let (x, y) = (cell[0], cell[1]);
        match self {
            Self::Hexagonal => vec![vec![-y, x + y], vec![y, x]],
            Self::Triangular => {
                // A sixth of a turn about the top of (0, 0). The centre is x half sides right, and `down` thirds of a row down.
                let down = 3 * y + 2 - (x + y).rem_euclid(2);
                vec![vec![(x - down) / 2, ((3 * x + down) / 2).div_euclid(3)], vec![-x, y]]
            }
            Self::Cubic => vec![vec![y, cell[2], x], vec![y, x, cell[2]], vec![-x, y, cell[2]]],
        }
    }
}

impl Animal {
    pub fn parse(lattice: Lattice, spec: &Spec) -> Result<Self, Error> {
        let [text] = spec.arguments()?;
        let line =
            text.strip_prefix('i').and_then(|count| count.parse().ok()).filter(|&count| count > 0);
        let line = line
            .map(|count| size::at_most(count, limits::SHAPE_CELLS, "cells in a shape"))
            .transpose()?;
        let (name, cells) = if let Some(&(name, drawing)) =
            lattice.shapes().iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            (name.to_owned(), drawn(lattice, drawing))
        } else if let Some(count) = line {
            (format!("I{count}"), drawn(lattice, &"x".repeat(count)))
        } else if is_drawing(text) {
            (text.replace(['#', '*', '1'], "x").replace(['_', '0'], "."), drawn(lattice, text))
        } else if lattice == Lattice::Cubic
            && let Ok((name, flat)) = parse_shape(text)
        {
            (name, flat.into_iter().map(|(x, y)| vec![x, y, 0]).collect())
        } else {
            let names = || lattice.shapes().iter().map(|(name, _)| *name);
            let cause = format!(
                "{} is neither a drawing, such as xxx/x, nor one of I1, I2, ..., {}",
                excerpt(text),
                Vec::from_iter(names()).join(", ")
            );
            return Err(Error::invalid(cause).suggesting(suggest(text, names())));
        };
        size::at_most(text.len() as u64, limits::SHAPE_CELLS, "marks in a drawing")?;
        if cells.is_empty() {
            return Err(Error::invalid("the shape has no cells"));
        }
        Ok(Self { lattice, name: format!("{}:{name}", lattice.family()), cells })
    }

    /// Every copy of it, on the whole lattice in the coordinates that `place` gives.
    pub fn board(&self, place: fn(&Cell) -> Cell) -> Result<LatticeBoard, Error> {
        let (mut copies, mut next) = (vec![self.cells.clone()], 0);
        while let Some(copy) = copies.get(next) {
            let images = Vec::from_iter(copy.iter().map(|cell| self.lattice.images(cell)));
            for symmetry in 0..images[0].len() {
                let image = Vec::from_iter(images.iter().map(|all| all[symmetry].clone()));
                copies.extend((!copies.contains(&image)).then_some(image));
            }
            next += 1;
        }
        let copies = copies.iter().map(|copy| copy.iter().map(place).collect());
        Ok(LatticeBoard::with_parity(
            self.cells[0].len(),
            copies,
            self.lattice == Lattice::Triangular,
        )?)
    }

    /// The warning about a drawing that is no animal.
    pub fn doubt(&self) -> Option<String> {
        let mut unreached = BTreeSet::from_iter(self.cells.iter().cloned());
        let mut frontier = Vec::from_iter(unreached.pop_first());
        while let Some(cell) = frontier.pop() {
            frontier.extend(
                self.lattice.neighbours(&cell).into_iter().filter(|near| unreached.remove(near)),
            );
        }
        (!unreached.is_empty())
            .then(|| format!("the cells of {} are not joined side to side", excerpt(&self.name)))
    }
}

/// For cubes, `//` starts the next layer.
fn drawn(lattice: Lattice, drawing: &str) -> Vec<Cell> {
    if lattice != Lattice::Cubic {
        return marked_cells(drawing).into_iter().map(|(x, y)| vec![x, y]).collect();
    }
    let layer = |(z, layer)| marked_cells(layer).into_iter().map(move |(x, y)| vec![x, y, z]);
    (0..).zip(drawing.split("//")).flat_map(layer).collect()
}

fn finite(lattice: Lattice, spec: &Spec) -> Result<Board, Error> {
    let (animal, text) = (Animal::parse(lattice, spec)?, spec.board()?);
    let (dimension, form) = if lattice == Lattice::Cubic { (3, "4x4x4") } else { (2, "6x5") };
    let sides = text
        .split(['x', '×'])
        .map(|side| at_least(1, side.trim(), "a side"))
        .collect::<Result<Vec<_>, _>>();
    let sides = sides.ok().filter(|sides| sides.len() == dimension).ok_or_else(|| {
        Error::invalid(format!(
            "the board must be a finite one such as {form} here, not {}",
            excerpt(text)
        ))
    })?;
    let count = size::vertices(sides.iter().fold(1, |count, &side| side.saturating_mul(count)))?;
    let (sides, board) =
        (Vec::from_iter(sides.iter().map(|&side| side as usize)), animal.board(Clone::clone)?);
    size::uniform_sets((count * board.shapes().len()) as u64, animal.cells.len() as u64)?;
    let (columns, rows) = (sides[0], sides[1]);
    let layout = match lattice {
        Lattice::Hexagonal => Some(Layout::Rhombus { columns, rows }),
        Lattice::Triangular => Some(Layout::Triangles { columns, rows }),
        Lattice::Cubic => (sides == [rows; 3]).then_some(Layout::Cube { side: rows, dimension }),
    };
    let name = |cell: usize| {
        let coordinates = || {
            format!(
                "{}.{}.{}",
                cell / columns / rows + 1,
                cell / columns % rows + 1,
                cell % columns + 1
            )
        };
        layout.map_or_else(coordinates, |layout| layout.name(cell as u32))
    };
    let hypergraph =
        Hypergraph::with_sets((0..count).map(name).collect(), board.window(&sides)?.sets())?;
    let name =
        format!("{}@{}", animal.name, Vec::from_iter(sides.iter().map(usize::to_string)).join("x"));
    Ok(Board { name, layout, warnings: Vec::from_iter(animal.doubt()), ..Board::of(hypergraph) })
}
