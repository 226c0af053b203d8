//! Pouzet's lemma from the Hex theorem, and Brouwer's theorem from that.
//!
//! Colour each arrow by its axis. A chain of upright arrows from top to bottom starts by pointing down
//! and ends by pointing up, so somewhere two neighbours point opposite ways; and likewise across.

use std::ops::ControlFlow::{Break, Continue};

use posgame_games::column_letters;
use posgame_model::Player as Side;

use super::walk::{Cell, walk};
use super::{Drawing, Witness};
use crate::picture::diagram::{Diagram, Ink, Point};
use crate::{Error, Result};

/// A step to the next cell of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the four directions")]
pub enum Arrow {
    Left,
    Right,
    Up,
    Down,
}

impl Arrow {
    fn step(self) -> Cell {
        [[-1, 0], [1, 0], [0, -1], [0, 1]][self as usize]
    }
}

/// Two opposite arrows that touch, unless `arrow` ends the search. None may point out of the box.
fn opposite_pair<T>(
    size: Cell,
    mut arrow: impl FnMut(Cell) -> std::result::Result<Arrow, T>,
) -> std::result::Result<[Cell; 2], T> {
    let mut last_arrows = [None; 2];
    let found = walk(size, |cell, last| {
        let arrow = match arrow(cell) {
            Ok(arrow) => arrow,
            Err(end) => return Break(Err(end)),
        };
        let side = Side::BOTH[usize::from(arrow.step()[1] == 0)];
        match last[side as usize].zip(last_arrows[side as usize].replace(arrow)) {
            Some((before, other)) if other != arrow => Break(Ok([before, cell])),
            _ => Continue(side),
        }
    });
    found.break_value().expect("a chain across the box turns round somewhere")
}

/// In rows of arrows of which none points out of the box: two opposite ones that touch, if only at a corner.
pub fn pouzet(rows: &[Vec<Arrow>]) -> Result<Witness> {
    let size = [rows.first().map_or(0, Vec::len) as i64, rows.len() as i64];
    let name = |[column, row]: Cell| format!("{}{}", column_letters(column as usize), row + 1);
    if let Some(row) = rows.iter().position(|row| row.len() != rows[0].len()) {
        return Err(Error::input(format!(
            "row {} has {} arrows, and the first has {}",
            row + 1,
            rows[row].len(),
            size[0]
        )));
    } else if size.contains(&0) {
        return Err(Error::input("there is no arrow"));
    }
    let arrows: Vec<_> = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &arrow)| ([x, y], arrow)))
        .collect();
    let leaves = |(cell, arrow): &&(Cell, Arrow)| {
        (0..2).any(|axis| !(0..size[axis]).contains(&(cell[axis] + arrow.step()[axis])))
    };
    if let Some(&(cell, _)) = arrows.iter().find(leaves) {
        return Err(Error::input(format!(
            "no arrow may point out of the box, and the one on {} does",
            name(cell)
        )));
    }
    let Ok(pair) =
        opposite_pair::<std::convert::Infallible>(size, |[x, y]| Ok(rows[y as usize][x as usize]));
    let draw = move || {
        let place = |cell: Cell, step: Cell| {
            [0, 1].map(|axis| {
                (cell[axis] as f64 + 0.4 * step[axis] as f64) / (size[0].max(size[1]) - 1) as f64
            })
        };
        let ink = |cell, arrow: Arrow| {
            if pair.contains(&cell) {
                Ink::Strong
            } else {
                Ink::Colour(usize::from(arrow.step()[1] == 0))
            }
        };
        Diagram {
            notes: Vec::new(),
            patches: pair
                .map(|cell| {
                    [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|corner| place(cell, corner)).into()
                })
                .into(),
            lines: arrows
                .iter()
                .map(|&(cell, arrow)| {
                    (
                        [place(cell, [0, 0]), place(cell, arrow.step())],
                        ink(cell, arrow),
                        String::new(),
                    )
                })
                .collect(),
            dots: arrows
                .iter()
                .map(|&(cell, arrow)| (place(cell, [0, 0]), ink(cell, arrow), String::new()))
                .collect(),
        }
    };
    let members = Vec::from(pair.map(name));
    let statement = format!("Two neighbours point opposite ways: {}.", members.join(" "));
    Ok(Witness {
        statement,
        members,
        colour: None,
        point: None,
        drawing: Drawing::Diagram(Box::new(draw)),
    })
}

/// A point that a continuous map of the unit square into itself moves by at most `epsilon`, which is
/// from 1e-6 to 1.
///
/// Each cell of a grid gets the arrow of its larger displacement. The grid is refined until the walk meets
/// such a point, which it must before a pair of opposite arrows once the cells are small enough.
pub fn brouwer(map: impl Fn([f64; 2]) -> [f64; 2], epsilon: f64) -> Result<Witness> {
    const FINEST: u32 = 24;
    const MOST_STEPS: u64 = 100_000_000;
    /// A picture shows the walk on the finest grid on which it is no longer than this.
    const MOST_DRAWN: usize = 2_000;
    if !(1e-6..=1.0).contains(&epsilon) {
        return Err(Error::input("epsilon must be from 1e-6 to 1"));
    }
    let (mut steps, mut drawn, mut gap) = (0, Vec::new(), [0.0; 2]);
    for cells in (2..=FINEST).map(|power| 1_i64 << power) {
        let (place, mut trail) = (|cell: Cell| cell.map(|at| at as f64 / cells as f64), Vec::new());
        let found = opposite_pair([cells + 1; 2], |cell| {
            let (point @ [x, y], image @ [u, v]) = (place(cell), map(place(cell)));
            let [right, down] = [0, 1].map(|axis| image[axis].clamp(0.0, 1.0) - point[axis]);
            steps += 1;
            if !image.iter().all(|at| (-1e-12..=1.0 + 1e-12).contains(at)) {
                return Err(Err(format!(
                    "the map must keep to the unit square, and it takes ({x}, {y}) to ({u}, {v})"
                )));
            } else if (u - x).hypot(v - y) <= epsilon {
                return Err(Ok(point));
            } else if steps > MOST_STEPS {
                return Err(Err(format!(
                    "no such point was found in {MOST_STEPS} steps; try a larger epsilon"
                )));
            }
            let is_across = right.abs() >= down.abs();
            trail.extend((trail.len() <= MOST_DRAWN).then_some((
                point,
                Ink::Colour(usize::from(is_across)),
                String::new(),
            )));
            Ok(match is_across {
                true => {
                    if right > 0.0 {
                        Arrow::Right
                    } else {
                        Arrow::Left
                    }
                }
                false => {
                    if down > 0.0 {
                        Arrow::Down
                    } else {
                        Arrow::Up
                    }
                }
            })
        });
        drawn = if trail.len() <= MOST_DRAWN { trail } else { drawn };
        match found {
            Ok([cell, _]) => gap = place(cell),
            Err(Ok(point)) => return Ok(fixed_point(point, map(point), drawn)),
            Err(Err(cause)) => return Err(Error::input(cause)),
        }
    }
    Err(Error::input(format!(
        "the map must be continuous, and near ({:.6}, {:.6}) it jumps, or is too steep for this epsilon",
        gap[0], gap[1]
    )))
}

fn fixed_point(point @ [x, y]: Point, [u, v]: Point, trail: Vec<(Point, Ink, String)>) -> Witness {
    let draw = move || {
        // In a picture of a map, y points up.
        let flipped = |[x, y]: Point| [x, 1.0 - y];
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]];
        let frame = corners.windows(2).map(|ends| ([ends[0], ends[1]], Ink::Faint, String::new()));
        let cross = [[[x - 0.03, y], [x + 0.03, y]], [[x, y - 0.03], [x, y + 0.03]]]
            .map(|ends| (ends.map(flipped), Ink::Strong, String::new()));
        let dots =
            trail.iter().map(|(point, ink, name)| (flipped(*point), *ink, name.clone())).collect();
        Diagram {
            patches: Vec::new(),
            lines: frame.chain(cross).collect(),
            dots,
            notes: Vec::new(),
        }
    };
    let statement = format!("The point ({x}, {y}) is moved by only {:.3e}.", (u - x).hypot(v - y));
    Witness {
        statement,
        members: Vec::new(),
        colour: None,
        point: Some(point),
        drawing: Drawing::Diagram(Box::new(draw)),
    }
}
