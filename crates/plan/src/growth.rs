//! The windows of a large board: dense pieces, each grown from one vertex.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use posgame_model::{Game, Vertex};
use posgame_theory::Trace;

use crate::part::Part;

/// The vertices of each window. The first three fill the search's bit sets, and the last suits an attack.
const SIZES: [usize; 4] = [32, 64, 128, 256];

/// The first makes a round patch of a grid, the second a band, and the third a subcube of a cube.
const GROWTHS: [Growth; 3] = [
    Growth { pull: 1.2, fading: 0.99 },
    Growth { pull: 1.5, fading: 1.0 },
    Growth { pull: 4.0, fading: 1.0 },
];

/// A window grows by the vertex whose sets it has most of.
#[derive(Clone, Copy)]
struct Growth {
    /// Each vertex inside multiplies the worth of its sets by this.
    pull: f64,
    /// Each vertex draws this much as strongly as the one before it, which keeps the window near its start.
    fading: f64,
}

/// A game's windows, from the smallest.
pub(crate) struct Windows {
    pub parts: Vec<Part>,
    /// The vertices in open sets.
    pub live: usize,
    /// How many of the first are known to be Breaker's.
    pub too_small: AtomicUsize,
}

fn weight(set: &[Vertex]) -> f64 {
    0.5_f64.powi(set.len().min(300) as i32)
}

/// So many live vertices, each the one that is most drawn to those before it.
fn grown(sets: &[Trace], through: &[Vec<u32>], growth: Growth, count: usize) -> Vec<Vertex> {
    /// A vertex's own weight chooses the start, and after that only breaks ties.
    const OWN_SHARE: f64 = 1e-6;
    let mut worths = Vec::from_iter(sets.iter().map(|(_, set)| weight(set)));
    let own = |sets: &Vec<u32>| OWN_SHARE * sets.iter().map(|&at| worths[at as usize]).sum::<f64>();
    let mut draws = Vec::from_iter(through.iter().map(own));
    let mut order = Vec::new();
    while order.len() < count {
        let next = (0..draws.len()).rev().max_by(|&a, &b| draws[a].total_cmp(&draws[b]));
        let next = next.expect("there are more vertices than the count");
        draws[next] = f64::NEG_INFINITY;
        let strength = growth.fading.powi(order.len() as i32);
        for &at in &through[next] {
            let gain = worths[at as usize] * (growth.pull - 1.0);
            worths[at as usize] += gain;
            sets[at as usize]
                .1
                .iter()
                .for_each(|&vertex| draws[vertex as usize] += gain * strength);
        }
        order.push(next as Vertex);
    }
    order
}

impl Windows {
    /// Those that are not known to be Breaker's.
    pub fn open(&self) -> &[Part] {
        &self.parts[self.too_small.load(Relaxed)..]
    }

    pub fn of(game: &Game) -> Self {
        let sets: Vec<Trace> = game.open_sets().collect();
        let mut through = vec![Vec::new(); game.board().vertex_count()];
        for (at, (_, set)) in sets.iter().enumerate() {
            set.iter().for_each(|&vertex| through[vertex as usize].push(at as u32));
        }
        let live = through.iter().filter(|sets| !sets.is_empty()).count();
        let sizes = || SIZES.into_iter().filter(|size| 2 * size <= live);
        let orders =
            GROWTHS.map(|growth| grown(&sets, &through, growth, sizes().max().unwrap_or(0)));
        let inside = |vertices: &[Vertex]| {
            let mut vertices = vertices.to_vec();
            vertices.sort_unstable();
            // Each set is met once, at its first vertex.
            let starting = |&first: &Vertex| {
                let own = through[first as usize].iter().map(|&at| &sets[at as usize]);
                own.filter(move |(_, set)| set[0] == first)
            };
            let is_inside =
                |(_, set): &&Trace| set.iter().all(|vertex| vertices.binary_search(vertex).is_ok());
            Vec::from_iter(vertices.iter().flat_map(starting).filter(is_inside).cloned())
        };
        let potential = |sets: &Vec<Trace>| sets.iter().map(|(_, set)| weight(set)).sum::<f64>();
        let densest = |size| {
            let windows = orders.iter().map(|order| inside(&order[..size]));
            windows.max_by(|one, other| potential(one).total_cmp(&potential(other)))
        };
        let parts =
            sizes().filter_map(densest).filter(|sets| !sets.is_empty()).map(Part::of).collect();
        Self { parts, live, too_small: AtomicUsize::new(0) }
    }
}
