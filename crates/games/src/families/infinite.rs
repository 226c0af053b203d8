//! Rows and animals on the infinite boards `plane`, `hex-plane`, `triangle-plane` and `spaceN`.

use posgame_model::lattice::{Cell, LatticeBoard, cell_name, limits};

use super::animals::{Animal, Lattice};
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
    let generate: fn(&Spec, Space) -> _ = match family.name {
        "row" => rows,
        "polyomino" => polyominoes,
        name => Lattice::of_family(name).map(|_| animals)?,
    };
    let space = Space::parse(spec.board().ok()?)?;
    let board = spec.check_options(family.options).and_then(|()| generate(&spec, space?));
    Some(board.map_err(|error| error.within(text)))
}

fn rows(spec: &Spec, space: Space) -> Result<InfiniteBoard, Error> {
    if space == Space::TrianglePlane {
        return Err(Error::invalid(
            "a row of triangles is an animal, as in polyiamond:I4@triangle-plane",
        ));
    }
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

fn animals(spec: &Spec, space: Space) -> Result<InfiniteBoard, Error> {
    let lattice = Lattice::of_family(&spec.family).expect("the family is one of animals");
    let (own, is_hex) = (lattice.space(), lattice == Lattice::Hexagonal);
    if space != own && space != Space::Plane || space.dimension() != own.dimension() {
        return Err(Error::invalid(format!("a {} lies on `{own}`, not on `{space}`", spec.family)));
    }
    let animal = Animal::parse(lattice, spec)?;
    // The rows of `hex-plane` lean the other way than those of a Hex board.
    let place: fn(&Cell) -> Cell =
        if is_hex { |cell| vec![cell[0] + cell[1], cell[1]] } else { Clone::clone };
    let (name, warnings) = (format!("{}@{own}", animal.name), Vec::from_iter(animal.doubt()));
    Ok(InfiniteBoard { lattice: animal.board(place)?, is_hex, name, warnings })
}
