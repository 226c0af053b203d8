//! Maker's win inside a dense piece of a large board. It is a win of the game, since Breaker's moves
//! outside the piece are passes there.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use posgame_conventions::{Proof, Report, Solution};
use posgame_model::{Game, Player, Vertex};
use posgame_search::{Budget, Limit, Settings};
use posgame_theory::Trace;

use crate::parts::{Part, joined, winner};
use crate::task::{Attempt, Role, Task, capped, less};

/// The vertices of each window. The first three fill the search's bit sets, and the last suits an attack.
const SIZES: [usize; 4] = [32, 64, 128, 256];
/// A window grows by the vertex whose sets it has most of, where each vertex inside multiplies a set's
/// worth by one of these. The low one makes a round patch of a grid, and the high one a subcube of a cube.
const PULLS: [f64; 2] = [1.5, 4.0];
/// The nodes for each window in each round, where nothing else can search the game.
const ROUNDS: [u64; 3] = [2_000, 8_000, 32_000];

/// A game's windows, from the smallest.
pub(crate) struct Windows {
    parts: Vec<Part>,
    /// The vertices in open sets.
    live: usize,
    /// How many of the first are known to be Breaker's.
    too_small: AtomicUsize,
}

/// The rounds for a game that nothing else can search.
pub(crate) fn in_rounds(task: &Task, settings: &Settings) -> Attempt {
    let mut spent = 0;
    for nodes in ROUNDS {
        match round(task, &less(settings, spent), |_| nodes) {
            Attempt::Passed(nodes) => spent += nodes,
            Attempt::Ended(report) => {
                return Attempt::Ended(Report { nodes: spent + report.nodes, ..report });
            }
            refused => return refused,
        }
    }
    Attempt::Passed(spent)
}

/// A turn that is worth so many nodes on the whole board. A node costs about as much as its board is large.
pub(crate) fn turn(task: &Task, settings: &Settings, nodes: u64) -> Attempt {
    round(task, settings, |smaller| nodes.saturating_mul(smaller as u64))
}

/// `nodes` gives a window's nodes, from how many times smaller than the board it is.
fn round(task: &Task, settings: &Settings, nodes: impl Fn(usize) -> u64) -> Attempt {
    let (windows, mut spent) = (task.windows.get_or_init(|| Windows::of(task.game)), 0);
    for (at, part) in windows.parts.iter().enumerate().skip(windows.too_small.load(Relaxed)) {
        let own =
            capped(&less(settings, spent), nodes(windows.live / part.placement.vertices.len()));
        let Ok(report) = task.about(&part.game(task.game.to_move()), Role::Window).solve(&own)
        else {
            continue;
        };
        spent += report.nodes;
        match report.outcome {
            Ok(solution) if winner(&solution) == Player::MAKER => {
                return Attempt::of(placed(task.game, solution, part, settings).map(Some), spent);
            }
            Ok(_) => _ = windows.too_small.compare_exchange(at, at + 1, Relaxed, Relaxed),
            Err(_) => {}
        }
    }
    Attempt::of(
        Budget::unspent(&less(settings, spent), task.monitor).exhausted().map_or(Ok(None), Err),
        spent,
    )
}

/// A symmetry of the window is none of the game, so the proof must do without.
fn placed(
    game: &Game,
    mut solution: Solution,
    part: &Part,
    settings: &Settings,
) -> Result<Solution, Limit> {
    let lemmas = solution.proof.as_ref().and_then(Proof::lemmas);
    solution.proof =
        lemmas.map(|proof| proof.unfolded(settings.memory / 2)).transpose()?.map(Proof::from);
    Ok(joined(game, &[(&solution, &part.placement)], "window"))
}

impl Windows {
    fn of(game: &Game) -> Self {
        let sets: Vec<Trace> = game.open_sets().collect();
        let mut through = vec![Vec::new(); game.board().vertex_count()];
        for (at, (_, set)) in sets.iter().enumerate() {
            set.iter().for_each(|&vertex| through[vertex as usize].push(at as u32));
        }
        let live = through.iter().filter(|sets| !sets.is_empty()).count();
        let sizes = || SIZES.into_iter().filter(|size| 2 * size <= live);
        let orders = PULLS.map(|pull| grown(&sets, &through, pull, sizes().max().unwrap_or(0)));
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

fn weight(set: &[Vertex]) -> f64 {
    0.5_f64.powi(set.len().min(300) as i32)
}

/// So many live vertices, each the one that is most drawn to those before it.
fn grown(sets: &[Trace], through: &[Vec<u32>], pull: f64, count: usize) -> Vec<Vertex> {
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
        for &at in &through[next] {
            let gain = worths[at as usize] * (pull - 1.0);
            worths[at as usize] += gain;
            sets[at as usize].1.iter().for_each(|&vertex| draws[vertex as usize] += gain);
        }
        order.push(next as Vertex);
    }
    order
}
