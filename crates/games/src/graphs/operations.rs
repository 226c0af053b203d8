//! Graphs made from others, as in `cartesian(P3,C5)`. Their nodes are numbered afresh.

use posgame_model::limits;

use super::graph::NamedGraph;
use crate::error::excerpt;
use crate::names::is_blank;
use crate::{Error, size};

const MOST_DEPTH: usize = 16;
const MOST_OPERANDS: usize = 64;

/// The number of nodes, and the edges.
type Plain = (u64, Vec<[u32; 2]>);
/// Reads an operand, which may be any graph.
type Parse<'a> = &'a dyn Fn(&str) -> Result<NamedGraph, Error>;

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Cartesian,
    Strong,
    Direct,
    Lexicographic,
    Corona,
    Join,
    Union,
    Complement,
}

/// The usual name of each comes first.
const NAMES: [(&str, Operation); 11] = [
    ("cartesian", Operation::Cartesian),
    ("strong", Operation::Strong),
    ("direct", Operation::Direct),
    ("lexicographic", Operation::Lexicographic),
    ("corona", Operation::Corona),
    ("join", Operation::Join),
    ("union", Operation::Union),
    ("complement", Operation::Complement),
    ("box", Operation::Cartesian),
    ("tensor", Operation::Direct),
    ("lex", Operation::Lexicographic),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> + Clone {
    NAMES.iter().map(|(name, _)| *name)
}

/// `None` if the text does not start with an operation and a bracket.
pub(super) fn graph(text: &str, parse: Parse) -> Option<Result<NamedGraph, Error>> {
    let (name, rest) = text.split_once('(')?;
    let &(_, operation) =
        NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim_matches(is_blank)))?;
    Some(operands(rest).and_then(|operands| apply(operation, &operands, parse)))
}

/// A comma before a number belongs to a name, as in `K3,4`.
fn operands(text: &str) -> Result<Vec<&str>, Error> {
    let unmatched =
        || Error::invalid(format!("the brackets do not match in {}", excerpt(&format!("({text}"))));
    let inner = text.trim_end_matches(is_blank).strip_suffix(')').ok_or_else(unmatched)?;
    let (mut operands, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, sign) in inner.match_indices(['(', ')', ',']) {
        let next = inner[at + 1..].trim_start_matches(is_blank);
        let next = &next[..next.find([',', ')']).unwrap_or(next.len())];
        match sign {
            "(" => {
                depth = size::at_most(depth as u64 + 1, MOST_DEPTH, "brackets within each other")?
            }
            ")" => depth = depth.checked_sub(1).ok_or_else(unmatched)?,
            _ if depth > 0 || next.trim_start_matches("seed=").trim().parse::<f64>().is_ok() => {}
            _ => operands.push(&inner[std::mem::replace(&mut start, at + 1)..at]),
        }
    }
    operands.push(&inner[start..]);
    size::at_most(operands.len() as u64, MOST_OPERANDS, "graphs in one operation")?;
    (depth == 0).then_some(operands).ok_or_else(unmatched)
}

fn apply(operation: Operation, operands: &[&str], parse: Parse) -> Result<NamedGraph, Error> {
    let name = NAMES[operation as usize].0;
    if (operation == Operation::Complement) != (operands.len() == 1) {
        let count =
            if operation == Operation::Complement { "one graph" } else { "two graphs or more" };
        return Err(Error::invalid(format!("`{name}` takes {count}")));
    }
    let (mut whole, mut names, mut sources, mut warnings) =
        (None, Vec::new(), Vec::new(), Vec::new());
    for operand in operands {
        let mut part = parse(operand.trim_matches(is_blank))?;
        part.make_simple();
        sources.extend(part.files());
        warnings.append(&mut part.warnings);
        names.push(part.name);
        let part = (part.nodes.len() as u64, part.edges);
        whole = Some(match whole {
            Some(earlier) => combined(operation, &earlier, &part)?,
            None if operation == Operation::Complement => complement(&part)?,
            None => part,
        });
    }
    let (count, mut edges) = whole.ok_or_else(|| Error::invalid("a graph is missing"))?;
    edges.iter_mut().for_each(|ends| ends.sort_unstable());
    edges.sort_unstable();
    Ok(NamedGraph {
        sources,
        warnings,
        ..NamedGraph::numbered(format!("{name}({})", names.join(",")), count as u32, edges)
    })
}

fn complement((count, edges): &Plain) -> Result<Plain, Error> {
    size::at_most(
        count * count.saturating_sub(1) / 2 - edges.len() as u64,
        limits::VERTICES,
        "edges",
    )?;
    let known = std::collections::HashSet::<_>::from_iter(
        edges.iter().flat_map(|&[u, v]| [[u, v], [v, u]]),
    );
    let pairs = (0..*count as u32).flat_map(|high| (0..high).map(move |low| [low, high]));
    Ok((*count, pairs.filter(|pair| !known.contains(pair)).collect()))
}

/// In a product, node g of the first graph and node h of the second make g times the second's size plus h. Otherwise
/// the first graph's nodes come first.
fn combined(operation: Operation, (n, first): &Plain, (m, second): &Plain) -> Result<Plain, Error> {
    use Operation::{Cartesian, Complement, Corona, Direct, Join, Lexicographic, Strong, Union};
    let [n, m, e, f] = [*n, *m, first.len() as u64, second.len() as u64];
    let [count, edge_count] = match operation {
        Cartesian => [n * m, n * f + e * m],
        Strong => [n * m, n * f + e * m + 2 * e * f],
        Direct => [n * m, 2 * e * f],
        Lexicographic => [n * m, n * f + e * m * m],
        Corona => [n + n * m, e + n * (f + m)],
        Join => [n + m, e + f + n * m],
        Union | Complement => [n + m, e + f],
    };
    size::vertices(count)?;
    let mut edges = Vec::with_capacity(size::at_most(edge_count, limits::VERTICES, "edges")?);
    let (n, m) = (n as u32, m as u32);
    let copy = |start: u32| second.iter().map(move |ends| ends.map(|h| start + h));
    let across = |edges: &mut Vec<_>, [h, other]: [u32; 2]| {
        edges.extend(first.iter().map(|&[g, far]| [g * m + h, far * m + other]))
    };
    if matches!(operation, Cartesian | Strong | Lexicographic) {
        edges.extend((0..n).flat_map(|g| copy(g * m)));
        (0..m).for_each(|h| across(&mut edges, [h, h]));
    }
    match operation {
        Cartesian => {}
        Strong | Direct => second
            .iter()
            .flat_map(|&[u, v]| [[u, v], [v, u]])
            .take_while(|_| e > 0)
            .for_each(|ends| across(&mut edges, ends)),
        Lexicographic => {
            let pairs =
                (0..m).flat_map(|h| (0..m).map(move |other| [h, other])).take_while(|_| e > 0);
            pairs.filter(|[h, other]| h != other).for_each(|ends| across(&mut edges, ends));
        }
        Corona => {
            edges.extend(first);
            edges.extend(
                (0..n).flat_map(|g| copy(n + g * m).chain((0..m).map(move |h| [g, n + g * m + h]))),
            );
        }
        Join | Union | Complement => {
            edges.extend(first.iter().copied().chain(copy(n)));
            edges.extend(
                (0..n)
                    .flat_map(|g| (n..n + m).map(move |h| [g, h]))
                    .take_while(|_| operation == Join),
            );
        }
    }
    Ok((count, edges))
}
