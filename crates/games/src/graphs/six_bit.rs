//! McKay's graph6 and sparse6, which pack six bits into each character.

use std::collections::BTreeSet;

use posgame_model::limits;

use crate::{Error, size};

pub(super) fn without_header(line: &str) -> &str {
    line.trim().trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<")
}

/// Reads plain graph6 of up to 62 nodes without allocating, and gives the neighbours of each node
/// as bits. `None` for all else, which [`parse`] reads or refuses.
pub fn neighbour_masks<'a>(line: &str, masks: &'a mut [u64; 64]) -> Option<&'a mut [u64]> {
    let (&first, data) = line.as_bytes().split_first()?;
    let count = usize::from(first.checked_sub(b'?').filter(|&count| count < 63)?);
    let fits = data.len() == (count * count.saturating_sub(1) / 2).div_ceil(6);
    (fits && data.iter().all(|byte| (b'?'..=b'~').contains(byte))).then_some(())?;
    let (mut bytes, mut pending, mut known) = (data.iter(), 0u128, 0);
    for node in 0..count {
        while known < node {
            pending |= u128::from((bytes.next()? - b'?').reverse_bits() >> 2) << known;
            known += 6;
        }
        let mut earlier = pending as u64 & ((1 << node) - 1);
        (pending, known, masks[node]) = (pending >> node, known - node, earlier);
        while earlier != 0 {
            masks[earlier.trailing_zeros() as usize] |= 1 << node;
            earlier &= earlier - 1;
        }
    }
    Some(&mut masks[..count])
}

/// A line of incremental sparse6, after its `;`, lists the edges that differ from the last graph's.
pub(super) fn changed((count, edges): &Edges, changes: &str) -> Result<Edges, Error> {
    let size =
        (0..6).rev().map(|digit| char::from(b'?' + (u64::from(*count) >> (6 * digit) & 63) as u8));
    let (_, changes) = parse(&format!(":~~{}{changes}", String::from_iter(size)))?;
    let [before, changes] = [edges, &changes]
        .map(|edges| BTreeSet::from_iter(edges.iter().map(|&[one, other]| [other, one])));
    Ok((*count, before.symmetric_difference(&changes).map(|&[other, one]| [one, other]).collect()))
}

/// The number of nodes, and the edges.
pub(super) type Edges = (u32, Vec<[u32; 2]>);

/// Reads one graph in either format: its number of nodes, and its edges.
pub fn parse(line: &str) -> Result<Edges, Error> {
    let line = without_header(line);
    if line.starts_with('&') || line.starts_with(">>digraph6<<") {
        return Err(Error::invalid("this is digraph6, and games are played on undirected graphs"));
    }
    let (is_sparse, data) = line.strip_prefix(':').map_or((false, line), |data| (true, data));
    let format = if is_sparse { "sparse6" } else { "graph6" };
    if let Some(odd) = data.chars().find(|c| !('?'..='~').contains(c)) {
        return Err(Error::invalid(format!("`{}` cannot occur in {format}", odd.escape_debug())));
    }
    let (skipped, width) = if data.starts_with("~~") {
        (2, 36)
    } else if data.starts_with('~') {
        (1, 18)
    } else {
        (0, 6)
    };
    let mut bits = data
        .bytes()
        .skip(skipped)
        .flat_map(|byte| (0..6).rev().map(move |bit| u64::from((byte - b'?') >> bit & 1)));
    let mut number =
        |width: u32| (0..width).try_fold(0, |number, _| Some(2 * number + bits.next()?));
    let count = number(width).ok_or_else(|| {
        Error::invalid(format!("this {format} text lacks its number of vertices"))
    })?;
    let count = size::vertices(count)? as u64;
    let mut edges = Vec::new();
    let mut add = |one: u64, other: u64| {
        edges.push([one as u32, other as u32]);
        size::at_most(edges.len() as u64, limits::VERTICES, "edges").map(drop)
    };
    if is_sparse {
        let (width, mut node) = (count.next_power_of_two().ilog2(), 0);
        // Padding reads as a node that does not exist.
        while let Some((advance, other)) =
            number(1).zip(number(width)).filter(|&(advance, _)| node + advance < count)
        {
            node += advance;
            if other <= node {
                add(other, node)?;
            }
            node = node.max(other);
        }
    } else {
        let length = skipped as u64
            + u64::from(width / 6)
            + (count * count.saturating_sub(1) / 2).div_ceil(6);
        if data.len() as u64 != length {
            return Err(Error::invalid(format!(
                "graph6 for {count} vertices has {length} characters, not {}",
                data.len()
            )));
        }
        let pairs = (0..count).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        pairs
            .filter(|_| number(1) == Some(1))
            .try_for_each(|(earlier, later)| add(earlier, later))?;
    }
    Ok((count as u32, edges))
}
