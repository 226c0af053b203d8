//! The order in which the decision diagram colours the vertices.
//!
//! A layer of the diagram must tell apart the ways in which the coloured vertices can leave the
//! sets that are partly coloured. So an order is good if it keeps few sets partly coloured.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use posgame_kernel::{Budget, Limit, Technique};
use posgame_model::{Game, Vertex};

/// A game's open sets, with each vertex replaced by its place in an order.
pub(super) struct Ordered {
    pub order: Vec<Vertex>,
    /// Each in increasing order.
    pub sets: Vec<Vec<u32>>,
}

fn poll(budget: &Budget) -> Result<(), Limit> {
    budget.check()
}

impl Ordered {
    pub fn new(game: &Game, budget: &Budget) -> Result<Self, Limit> {
        let (techniques, count) = (budget.settings.techniques, game.board().vertex_count());
        let open_sets = game.open_sets().map(|(_, set)| poll(budget).map(|()| set));
        let mut sets = open_sets.collect::<Result<Vec<_>, _>>()?;
        if sets.iter().any(Vec::is_empty) {
            return Ok(Self { order: Vec::new(), sets: vec![Vec::new()] });
        }
        if techniques.has(Technique::Supersets) {
            sets = without_supersets(sets, count, budget)?;
        }
        let mut through = vec![Vec::new(); count];
        for (index, set) in sets.iter().enumerate() {
            set.iter().for_each(|&vertex| through[vertex as usize].push(index));
        }
        let mut order: Vec<_> =
            game.board().vertices().filter(|&v| !through[v as usize].is_empty()).collect();
        if techniques.has(Technique::Evaluation) {
            let rivals = [sweep(&order, &sets, &through, budget)?, transposed(&order, &sets)];
            for rival in rivals {
                if cost(&rival, &sets, count) < cost(&order, &sets, count) {
                    order = rival;
                }
            }
        }
        let places = places(&order, count);
        for set in &mut sets {
            set.iter_mut().for_each(|vertex| *vertex = places[*vertex as usize]);
            set.sort_unstable();
        }
        Ok(Self { order, sets })
    }
}

fn places(order: &[Vertex], count: usize) -> Vec<u32> {
    let mut places = vec![0; count];
    (0..).zip(order).for_each(|(place, &vertex)| places[vertex as usize] = place);
    places
}

/// Whether one list in increasing order lies within another.
pub(super) fn is_within(small: &[u32], large: &[u32]) -> bool {
    let mut rest = large.iter();
    small.len() <= large.len()
        && small.iter().all(|member| rest.find(|&v| v >= member) == Some(member))
}

/// A colouring that gives Maker a set also gives Maker every set within it.
fn without_supersets(
    mut sets: Vec<Vec<Vertex>>,
    count: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Vertex>>, Limit> {
    sets.sort_by_key(Vec::len);
    let mut minimal: Vec<Vec<Vertex>> = Vec::new();
    let mut starting_at: Vec<Vec<usize>> = vec![Vec::new(); count];
    for set in sets {
        poll(budget)?;
        let mut candidates = set.iter().flat_map(|&vertex| &starting_at[vertex as usize]);
        if !candidates.any(|&index| is_within(&minimal[index], &set)) {
            starting_at[set[0] as usize].push(minimal.len());
            minimal.push(set);
        }
    }
    Ok(minimal)
}

/// The most sets that one layer cuts, and the sum over all layers.
fn cost(order: &[Vertex], sets: &[Vec<Vertex>], count: usize) -> (i64, i64) {
    let places = places(order, count);
    let mut changes = vec![0; order.len()];
    for set in sets {
        let span = || set.iter().map(|&vertex| places[vertex as usize] as usize);
        changes[span().min().unwrap_or(0)] += 1;
        changes[span().max().unwrap_or(0)] -= 1;
    }
    let cuts = changes.iter().scan(0, |cut, change| {
        *cut += change;
        Some(*cut)
    });
    cuts.fold((0, 0), |(widest, sum), cut| (cut.max(widest), sum + cut))
}

/// Takes next the vertex that is most tied to the coloured ones. This finishes one part of the
/// board before it starts another, whatever the numbering.
fn sweep(
    live: &[Vertex],
    sets: &[Vec<Vertex>],
    through: &[Vec<usize>],
    budget: &Budget,
) -> Result<Vec<Vertex>, Limit> {
    // A vertex's key is the number of sets that it would start, less the number already started.
    let mut keys: Vec<i64> = through.iter().map(|sets| sets.len() as i64).collect();
    let mut heap: BinaryHeap<_> =
        live.iter().map(|&v| Reverse((true, keys[v as usize], v))).collect();
    let (mut is_started, mut is_placed) = (vec![false; sets.len()], vec![false; through.len()]);
    let mut order = Vec::new();
    while let Some(Reverse((_, _, vertex))) = heap.pop() {
        poll(budget)?;
        if std::mem::replace(&mut is_placed[vertex as usize], true) {
            continue;
        }
        order.push(vertex);
        for &index in &through[vertex as usize] {
            if !std::mem::replace(&mut is_started[index], true) {
                for &other in sets[index].iter().filter(|&&other| !is_placed[other as usize]) {
                    keys[other as usize] -= 2;
                    heap.push(Reverse((false, keys[other as usize], other)));
                }
            }
        }
    }
    Ok(order)
}

/// A grid that is numbered row by row, taken column by column. The width is guessed as the
/// middle one of the steps, other than 1, between neighbours in a set.
fn transposed(live: &[Vertex], sets: &[Vec<Vertex>]) -> Vec<Vertex> {
    let steps = sets.iter().flat_map(|set| set.windows(2).map(|pair| pair[1] - pair[0]));
    let mut steps: Vec<_> = steps.filter(|&step| step > 1).collect();
    let mut order = live.to_vec();
    if !steps.is_empty() {
        let middle = steps.len() / 2;
        let width = *steps.select_nth_unstable(middle).1;
        order.sort_by_key(|vertex| vertex % width);
    }
    order
}
