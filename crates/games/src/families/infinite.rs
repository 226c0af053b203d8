//! Rows and polyominoes on the infinite boards `plane`, `hex-plane` and `spaceN`.

use posgame_model::lattice::{Cell, LatticeBoard, cell_name, limits};

use super::space::Space;
use super::{FAMILIES, polyomino, row};
use crate::error::excerpt;
use crate::spec::{Spec, at_least};
use crate::{Error, size};

/// What a spec with an infinite board describes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InfiniteBoard {
    /// The dimension and the shapes.
    pub lattice: LatticeBoard,
    /// Whether cells are hexagons, with the neighbours ±(1,0), ±(0,1) and ±(1,1).
    pub is_hex: bool,
    /// The canonical spec, which generates this very board again.
    pub name: String,
    /// What the user should hear before trusting an answer, one sentence each.
    pub warnings: Vec<String>,
}

/// Generates the board that a spec such as `row:9@plane` names.
///
/// `None` unless the text names a family that has infinite boards, and one of those boards.
pub fn infinite_from_spec(text: &str) -> Option<Result<InfiniteBoard, Error>> {
    let spec = Spec::parse(text);
    let family = FAMILIES.iter().find(|family| family.name == spec.family)?;
    let generate = match family.name {
        "row" => rows,
        "polyomino" => polyominoes,
        _ => return None,
    };
    let space = Space::parse(spec.board().ok()?)?;
    let board = spec.check_options(family.options).and_then(|()| generate(&spec, space?));
    Some(board.map_err(|error| error.within(text)))
}

fn rows(spec: &Spec, space: Space) -> Result<InfiniteBoard, Error> {
    let [length] = spec.arguments()?;
    let length = at_least(1, length, "the length of a line")?;
    let length = size::at_most(length, limits::SHAPE_CELLS, "cells in a line")?;
    let usual = space.usual_directions();
    let directions = match spec.option("dirs") {
        None => usual.clone(),
        Some("all") => space.all_directions()?,
        Some(text) => row::parse_steps(text, &usual)?,
    };
    let option = if directions == usual {
        String::new()
    } else if usual.starts_with(&directions) {
        format!(",dirs={}", directions.len())
    } else if space.all_directions().is_ok_and(|all| all == directions) {
        ",dirs=all".to_owned()
    } else if space.dimension() == 1 {
        // A bare number would be a count.
        format!(",dirs={}", directions.iter().map(|step| cell_name(step)).collect::<String>())
    } else {
        let spelled = |step: &Cell| step.iter().map(i64::to_string).collect::<Vec<_>>().join(":");
        format!(",dirs={}", directions.iter().map(spelled).collect::<Vec<_>>().join("/"))
    };
    Ok(InfiniteBoard {
        lattice: LatticeBoard::rows(space.dimension(), length, &directions)?,
        is_hex: space == Space::HexPlane,
        name: format!("row:{length}{option}@{space}"),
        warnings: Vec::new(),
    })
}

fn polyominoes(spec: &Spec, space: Space) -> Result<InfiniteBoard, Error> {
    if space != Space::Plane {
        let board = excerpt(&space.to_string());
        return Err(Error::invalid(format!("a polyomino lies on `plane`, not on {board}")));
    }
    let [shape] = spec.arguments()?;
    let (name, cells) = polyomino::parse_shape(shape)?;
    let shapes = polyomino::orientations(&cells).into_iter();
    let shapes = shapes.map(|shape| shape.into_iter().map(|(x, y)| vec![x, y]).collect());
    Ok(InfiniteBoard {
        lattice: LatticeBoard::new(2, shapes)?,
        is_hex: false,
        warnings: polyomino::doubt(&name, &cells).into_iter().collect(),
        name: format!("polyomino:{name}@plane"),
    })
}
