//! K in a row on a rectangle or a torus, along chosen directions.

use super::space::DIRECTIONS;
use super::space::MOST_DIRECTIONS;
use posgame_model::lattice::cell_name;

use super::family::Family;
use super::grid::{Cell, Grid, PATTERN_CELLS};
use crate::error::excerpt;
use crate::names::is_blank;
use crate::spec::{Spec, at_least};
use crate::{Board, Error, size};

pub(super) const FAMILY: Family = Family {
    name: "row",
    syntax: "row:K[,dirs=DIRECTIONS]@BOARD",
    example: "row:4,dirs=3@torus5x5",
    description: "K in a row on a rectangle, a torus, plane, hex-plane or space, along any directions",
    options: &["dirs"],
    generate,
};

fn generate(spec: &Spec) -> Result<Board, Error> {
    let [length] = spec.arguments()?;
    let length = at_least(1, length, "the length of a line")?;
    let directions = spec.option("dirs").map_or(Ok(DIRECTIONS.to_vec()), parse_directions)?;
    let grid = Grid::parse(spec.board()?)?;
    let option = if directions == DIRECTIONS {
        String::new()
    } else if DIRECTIONS.starts_with(&directions) {
        format!(",dirs={}", directions.len())
    } else {
        let steps: Vec<_> = directions.iter().map(|(x, y)| format!("{x}:{y}")).collect();
        format!(",dirs={}", steps.join("/"))
    };
    grid.board_of(format!("row:{length}{option}@{grid}"), &lines(length, &directions)?)
}

/// A line of `length` cells along each direction.
pub(super) fn lines(length: u64, directions: &[Cell]) -> Result<Vec<Vec<Cell>>, Error> {
    let length = size::at_most(length, PATTERN_CELLS, "cells in a line")? as i64;
    Ok(directions.iter().map(|&(x, y)| (0..length).map(|i| (i * x, i * y)).collect()).collect())
}

fn parse_directions(text: &str) -> Result<Vec<Cell>, Error> {
    let steps = parse_steps(text, &DIRECTIONS.map(|(x, y)| vec![x, y]))?;
    Ok(steps.iter().map(|step| (step[0], step[1])).collect())
}

/// Reads `3`, which keeps three of the usual steps, `(1,0)(2,1)`, or `1:0/2:1`, which a shell
/// leaves alone.
pub(super) fn parse_steps(text: &str, usual: &[Vec<i64>]) -> Result<Vec<Vec<i64>>, Error> {
    let dimension = usual[0].len();
    let malformed = || {
        let [one, other] = [['1', '0'], ['2', '1']]
            .map(|[first, later]| format!("{first}{}", format!(":{later}").repeat(dimension - 1)));
        let bracketed = format!("({one})({other})").replace(':', ",");
        Error::invalid(format!(
            "dirs must be a number from 1 to {}, or a list such as {one}/{other} or {bracketed}, \
             not {}",
            usual.len(),
            excerpt(text)
        ))
    };
    if let Ok(count) = text.parse::<usize>() {
        return usual.get(..count).filter(|_| count > 0).map(<[_]>::to_vec).ok_or_else(malformed);
    }
    let packed = text.replace(is_blank, "");
    let (steps, comma): (Vec<&str>, char) =
        match packed.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')) {
            Some(inner) => (inner.split(")(").collect(), ','),
            None => (packed.split('/').collect(), ':'),
        };
    size::at_most(steps.len() as u64, MOST_DIRECTIONS, "directions")?;
    let parse_step = |step: &str| {
        let coordinates = step.split(comma).map(|x| x.parse::<i32>().ok().map(i64::from));
        coordinates.collect::<Option<Vec<_>>>().filter(|step| step.len() == dimension)
    };
    let steps: Vec<_> =
        steps.into_iter().map(parse_step).collect::<Option<_>>().ok_or_else(malformed)?;
    match steps.iter().find(|step| step.iter().all(|&x| x == 0)) {
        Some(zero) => Err(Error::invalid(format!("{} is not a direction", cell_name(zero)))),
        None => Ok(steps),
    }
}
