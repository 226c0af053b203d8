//! Block designs: finite geometries, transversal designs, and cyclic designs from base blocks.

use std::collections::HashMap;

use posgame_model::{Hypergraph, Vertex};

use super::family::Family;
use super::field::{Field, prime_powers};
use super::grid::Grid;
use super::numbers::residues;
use crate::names::is_blank;
use crate::spec::{Spec, at_least, whole_number};
use crate::{Board, Error, Layout, size};

pub(super) const AFFINE: Family = Family {
    name: "affine",
    syntax: "affine:DIMENSION,ORDER",
    example: "affine:2,4",
    description: "the lines of an affine space over a finite field",
    options: &[],
    generate: affine,
};

pub(super) const PROJECTIVE: Family = Family {
    name: "projective",
    syntax: "projective:DIMENSION,ORDER",
    example: "projective:2,3",
    description: "the lines of a projective space over a finite field",
    options: &[],
    generate: projective,
};

pub(super) const TRANSVERSAL: Family = Family {
    name: "transversal",
    syntax: "transversal:GROUPS,ORDER",
    example: "transversal:4,4",
    description: "the blocks of a transversal design, each with one cell of every column",
    options: &[],
    generate: transversal,
};

pub(super) const CYCLIC: Family = Family {
    name: "cyclic",
    syntax: "cyclic:BLOCKS@N",
    example: "cyclic:0:1:4/0:2:7@13",
    description: "the translates modulo N of some base blocks",
    options: &[],
    generate: cyclic,
};

/// The dimension, the field, and how many vectors there are.
fn space(spec: &Spec) -> Result<(u32, Field, u64), Error> {
    let [dimension, order] = spec.arguments()?;
    spec.no_board()?;
    let dimension =
        size::at_most(at_least(1, dimension, "the dimension")?, 20, "dimensions")? as u32;
    let field = Field::new(at_least(2, order, "the order")?)?;
    let vectors = size::vertices(u64::from(field.order).saturating_pow(dimension))? as u64;
    Ok((dimension, field, vectors))
}

fn digits(number: u32, base: u32, count: u32) -> Vec<u32> {
    (0..count).rev().map(|place| number / base.pow(place) % base).collect()
}

/// The vectors whose first entry that is not 0 is 1.
fn directions(field: &Field, length: u32) -> Vec<Vec<u32>> {
    let starts = (0..length).map(|place| field.order.pow(place));
    starts
        .flat_map(|start| start..2 * start)
        .map(|number| digits(number, field.order, length))
        .collect()
}

fn leading(vector: &[u32]) -> usize {
    vector.iter().take_while(|&&entry| entry == 0).count()
}

/// The points `start + t * step`.
fn along(field: &Field, start: &[u32], step: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    let point =
        move |t| start.iter().zip(step).map(move |(&x, &d)| field.sum(x, field.product(t, d)));
    (0..field.order).map(move |t| point(t).collect())
}

fn affine(spec: &Spec) -> Result<Board, Error> {
    let (dimension, field, points) = space(spec)?;
    let (order, name) = (field.order, format!("affine:{dimension},{}", field.order));
    size::uniform_sets(
        points / u64::from(order) * ((points - 1) / u64::from(order - 1)),
        order.into(),
    )?;
    let side = order as usize;
    let layout = match dimension {
        2 => Layout::Grid { columns: side, rows: side, torus: false },
        _ => Layout::Cube { side, dimension: dimension as usize },
    };
    let mut hypergraph =
        Hypergraph::new((0..points as Vertex).map(|point| layout.name(point)).collect())?;
    for step in directions(&field, dimension) {
        let starts = (0..points as u32).map(|point| digits(point, order, dimension));
        for start in starts.filter(|start| start[leading(&step)] == 0) {
            let number =
                |point: Vec<u32>| point.iter().fold(0, |number, digit| number * order + digit);
            hypergraph.add_set(&Vec::from_iter(along(&field, &start, &step).map(number)))?;
        }
    }
    Ok(Board { name, layout: Some(layout), ..Board::of(hypergraph) })
}

fn projective(spec: &Spec) -> Result<Board, Error> {
    let (dimension, field, vectors) = space(spec)?;
    let order = u64::from(field.order);
    let count = size::vertices((vectors * order - 1) / (order - 1))? as u64;
    size::uniform_sets(count * (count - 1) / (order * (order + 1)), order + 1)?;
    let points = directions(&field, dimension + 1);
    let numbers: HashMap<&Vec<u32>, Vertex> = points.iter().zip(0..).collect();
    let name = |point: &Vec<u32>| {
        Vec::from_iter(point.iter().map(u32::to_string)).join(if order <= 10 { "" } else { "." })
    };
    let mut hypergraph = Hypergraph::new(points.iter().map(name).collect())?;
    // A line has one basis in reduced echelon form.
    for step in &points {
        for start in points
            .iter()
            .filter(|start| leading(start) < leading(step) && start[leading(step)] == 0)
        {
            let line = along(&field, start, step).map(|point| numbers[&point]);
            hypergraph.add_set(&Vec::from_iter(line.chain([numbers[step]])))?;
        }
    }
    Ok(Board { name: format!("projective:{dimension},{order}"), ..Board::of(hypergraph) })
}

/// The block (a, b) has the row a * g + b of the column g, in each field whose order is a factor. With one more
/// column than the least field has elements, the last one has the row a. That is MacNeish's product.
fn transversal(spec: &Spec) -> Result<Board, Error> {
    let [groups, order] = spec.arguments()?;
    spec.no_board()?;
    let (groups, order) =
        (at_least(2, groups, "the number of groups")?, at_least(2, order, "the order")?);
    let mut board =
        Grid::new(groups, order, false)?.empty_board(format!("transversal:{groups},{order}"))?;
    size::uniform_sets(order * order, groups)?;
    let (groups, order) = (groups as u32, order as u32);
    let fields = prime_powers(order).into_iter().map(|(_, power)| Field::new(power.into()));
    let fields = fields.collect::<Result<Vec<_>, _>>()?;
    if let Some(most) =
        fields.iter().map(|field| field.order + 1).filter(|&most| most < groups).min()
    {
        return Err(Error::invalid(format!(
            "of order {order}, designs with at most {most} groups are built"
        )));
    }
    for (slope, offset) in
        (0..order).flat_map(|slope| (0..order).map(move |offset| (slope, offset)))
    {
        let cell = |group| {
            let (mut row, mut place) = (0, 1);
            for field in &fields {
                let [a, b] = [slope, offset].map(|number| number / place % field.order);
                row += place
                    * if group == field.order { a } else { field.sum(field.product(a, group), b) };
                place *= field.order;
            }
            row * groups + group
        };
        board.hypergraph.add_set(&Vec::from_iter((0..groups).map(cell)))?;
    }
    Ok(board)
}

/// Blocks are written `0:1:4/0:2:7`, `0,1,4/0,2,7` or `(0,1,4)(0,2,7)`, also in other brackets.
fn cyclic(spec: &Spec) -> Result<Board, Error> {
    let modulus = spec.board()?;
    let modulus =
        size::vertices(at_least(1, modulus.strip_prefix('z').unwrap_or(modulus), "the modulus")?)?
            as u64;
    let mut blocks = Vec::new();
    for block in spec.typed_arguments.split(['/', ';', '(', ')', '{', '}', '[', ']']) {
        let members =
            block.split(|c| c == ':' || c == ',' || is_blank(c)).filter(|word| !word.is_empty());
        let members = members
            .map(|word| whole_number(word, "a member of a block").map(|member| member % modulus));
        let mut members = members.collect::<Result<Vec<_>, _>>()?;
        members.sort_unstable();
        if members.windows(2).any(|two| two[0] == two[1]) {
            return Err(Error::invalid(format!(
                "a block has two members that are equal modulo {modulus}"
            )));
        }
        blocks.extend(Some(members).filter(|members| !members.is_empty()));
    }
    if blocks.is_empty() {
        return Err(Error::invalid("the base blocks are missing"));
    }
    size::sets(modulus * blocks.len() as u64)?;
    size::incidences(modulus * blocks.iter().map(|block| block.len() as u64).sum::<u64>())?;
    let translate = |block: &Vec<u64>, shift| {
        block.iter().map(|member| ((member + shift) % modulus) as Vertex).collect()
    };
    let sets =
        blocks.iter().flat_map(|block| (0..modulus).map(move |shift| translate(block, shift)));
    let spelled = |block: &Vec<u64>| Vec::from_iter(block.iter().map(u64::to_string)).join(":");
    let name = format!("cyclic:{}@{modulus}", Vec::from_iter(blocks.iter().map(spelled)).join("/"));
    residues(name, modulus, sets)
}
