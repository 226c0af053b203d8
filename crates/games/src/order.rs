//! An order on the vertices, as people write it: chains such as `a < b < c`.

use std::io::Read;

use posgame_model::{Hypergraph, Order, OrderError, Vertex};

use crate::error::excerpt;
use crate::formats::lines;
use crate::names::{Index, closing_quote, is_separator, split_quoted};
use crate::{Error, ErrorKind, Layout, read_text};

/// The most relations that are read.
const MOST_RELATIONS: usize = 4_000_000;

/// The order with these relations, or an error that names the vertex at fault.
fn of(board: &Hypergraph, relations: &[[Vertex; 2]]) -> Result<Order, Error> {
    Order::new(board.vertex_count(), relations).map_err(|cause| match cause {
        OrderError::Cycle(vertex) => {
            Error::invalid(format!("the order has a cycle through {}", excerpt(board.name(vertex))))
        }
        OrderError::TooLarge => Error::new(ErrorKind::TooLarge, cause.to_string()),
        OrderError::NoSuchVertex => Error::invalid(cause.to_string()),
    })
}

/// The order in which each cell lies above the one in the next row.
pub fn gravity(board: &Hypergraph, layout: Option<Layout>) -> Result<Order, Error> {
    let layout = layout.filter(|layout| {
        matches!(layout, Layout::Grid { .. } | Layout::Cube { dimension: 2.., .. })
    });
    let layout = layout.ok_or_else(|| {
        Error::invalid("gravity needs a grid or a cube; give any other board an order")
    })?;
    let cells = board.vertices().filter(|&cell| layout.place(cell).row > 0);
    of(board, &Vec::from_iter(cells.map(|cell| [cell, cell - layout.columns() as Vertex])))
}

/// The order in which the first vertex of each pair lies below the second.
pub fn order_of_pairs(board: &Hypergraph, pairs: &[[String; 2]]) -> Result<Order, Error> {
    let index = Index::new(board);
    let relations = pairs.iter().map(|[low, high]| Ok([index.find(low)?, index.find(high)?]));
    of(board, &relations.collect::<Result<Vec<_>, Error>>()?)
}

/// Reads a file of chains for a board. `name` is for messages.
pub fn read_order(input: impl Read, name: &str, board: &Hypergraph) -> Result<Order, Error> {
    let text = read_text(input, name)?;
    let chains = lines(&text)
        .map(|(number, line)| (number, crate::formats::after_label(line, "order").unwrap_or(line)));
    let order = of_lines(board, chains).and_then(|order| match order.covers() {
        [] => Err(Error::invalid("there is no relation in it, such as `a < b`")),
        _ => Ok(order),
    });
    order.map_err(|error| error.within(name))
}

/// The order of some lines, each with its number.
pub(crate) fn of_lines<'a>(
    board: &Hypergraph,
    chains: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Order, Error> {
    let (index, mut relations) = (Index::new(board), Vec::new());
    for (number, line) in chains {
        add_line(line, &index, &mut relations).map_err(|error| error.at(number))?;
    }
    of(board, &relations)
}

/// Each name before a `<` lies below each one after it, up to the next sign or `;`.
fn add_line(line: &str, index: &Index, relations: &mut Vec<[Vertex; 2]>) -> Result<(), Error> {
    let is_sign = |c| matches!(c, '<' | '>' | '≺' | '≻' | ';' | '#');
    let (mut rest, mut groups, mut rises) = (line, vec![Vec::new()], Vec::new());
    loop {
        rest = rest.trim_start_matches(|c| is_separator(c) && c != ';');
        let first = rest.chars().next().unwrap_or('#');
        let after = rest.get(first.len_utf8()..).unwrap_or("");
        rest = match first {
            '<' | '>' | '≺' | '≻' => {
                rises.push(matches!(first, '<' | '≺'));
                groups.push(Vec::new());
                after
            }
            ';' | '#' => {
                add_chain(
                    &std::mem::replace(&mut groups, vec![Vec::new()]),
                    &std::mem::take(&mut rises),
                    relations,
                )?;
                if first == '#' {
                    return Ok(());
                }
                after
            }
            _ => {
                let bare = rest
                    .split_at(rest.find(|c| is_separator(c) || is_sign(c)).unwrap_or(rest.len()));
                let quoted =
                    closing_quote(first).map(|closing| split_quoted(after, closing, |_| false));
                let (name, after) = quoted.transpose()?.unwrap_or((bare.0.to_owned(), bare.1));
                if name.ends_with('-') && after.starts_with('>') && !index.has(&name) {
                    return Err(Error::invalid(
                        "an arrow may point up or down; write `a < b` if a must be taken first",
                    ));
                }
                groups.last_mut().expect("there is a group").push(index.find(&name)?);
                after
            }
        };
    }
}

fn add_chain(
    groups: &[Vec<Vertex>],
    rises: &[bool],
    relations: &mut Vec<[Vertex; 2]>,
) -> Result<(), Error> {
    let inner = groups.get(1..groups.len() - 1).unwrap_or_default();
    if rises.is_empty() && !groups[0].is_empty() {
        return Err(Error::invalid(
            "these names are not related; write `a < b` if a must be taken first",
        ));
    } else if !rises.is_empty() && groups.iter().any(Vec::is_empty) {
        return Err(Error::invalid("a `<` or `>` needs a vertex on each side"));
    } else if inner.iter().any(|group| group.len() > 1) {
        return Err(Error::invalid(
            "`a < b, c < d` may be one chain or two; put `;` between two, or give `a < b c; b c < d`",
        ));
    }
    for (two, &is_rising) in groups.windows(2).zip(rises) {
        crate::size::at_most(
            (relations.len() + two[0].len() * two[1].len()) as u64,
            MOST_RELATIONS,
            "relations",
        )?;
        let pairs = two[0].iter().flat_map(|&left| two[1].iter().map(move |&right| (left, right)));
        relations.extend(
            pairs.map(|(left, right)| if is_rising { [left, right] } else { [right, left] }),
        );
    }
    Ok(())
}
