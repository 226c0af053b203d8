//! Maker's win inside a dense piece of a large board. It is a win of the game, since Breaker's moves
//! outside the piece are passes there.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use posgame_conventions::{Proof, Report, Solution};
use posgame_kernel::{Budget, Limit, Settings, Technique};
use posgame_model::{Game, Player, Vertex};
use posgame_theory::Trace;

use crate::attacks;
use crate::parts::{Part, joined, winner};
use crate::task::{Attempt, Role, Task, capped, less};

/// The vertices of each window. The first three fill the search's bit sets, and the last suits an attack.
const SIZES: [usize; 4] = [32, 64, 128, 256];
/// The first makes a round patch of a grid, the second a band, and the third a subcube of a cube.
const GROWTHS: [Growth; 3] = [
    Growth { pull: 1.2, fading: 0.99 },
    Growth { pull: 1.5, fading: 1.0 },
    Growth { pull: 4.0, fading: 1.0 },
];
/// The nodes for each window where nothing else can search the game. They are few, since a refusal must come soon.
const FIRST_NODES: u64 = 2_000;
/// The attack after them may look hopeful for ever. Five in a row takes about 150,000.
const MOST_ATTACK_NODES: u64 = 250_000;
/// Up to so many vertices, an attack's node costs about as much as a window's. Then it grows with the board.
const CHEAP_VERTICES: usize = 256;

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
    parts: Vec<Part>,
    /// The vertices in open sets.
    live: usize,
    /// How many of the first are known to be Breaker's.
    too_small: AtomicUsize,
}

/// For a game that nothing else can search: a round, and then an attack in the largest window.
pub(crate) fn alone(task: &Task, settings: &Settings) -> Attempt {
    let spent = match round(task, settings, FIRST_NODES) {
        Attempt::Passed(nodes) => nodes,
        ended => return ended,
    };
    let largest = Windows::of_task(task).open().last();
    let Some(part) = largest.filter(|_| settings.techniques.has(Technique::Attack)) else {
        return Attempt::Passed(spent);
    };
    let (game, own) =
        (part.game(task.game.to_move()), capped(&less(settings, spent), MOST_ATTACK_NODES));
    match attacks::while_hopeful(&task.about(&game, Role::Window), &own, FIRST_NODES) {
        Attempt::Ended(Report { outcome: Ok(solution), nodes, .. }) => {
            Attempt::of(placed(task.game, solution, part, settings).map(Some), spent + nodes)
        }
        Attempt::Ended(Report { nodes, .. }) | Attempt::Passed(nodes) => {
            passed(task, settings, spent + nodes)
        }
        refused => refused,
    }
}

/// A turn that is worth so many of an attack's nodes on the whole board.
pub(crate) fn turn(task: &Task, settings: &Settings, nodes: u64) -> Attempt {
    let factor = (Windows::of_task(task).live / CHEAP_VERTICES).max(1);
    round(task, settings, nodes.saturating_mul(factor as u64))
}

/// Gives each window so many nodes.
fn round(task: &Task, settings: &Settings, nodes: u64) -> Attempt {
    let (windows, mut spent) = (Windows::of_task(task), 0);
    for (at, part) in windows.parts.iter().enumerate().skip(windows.too_small.load(Relaxed)) {
        let own = capped(&less(settings, spent), nodes);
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
    passed(task, settings, spent)
}

/// A window's own limit is none of the game's.
fn passed(task: &Task, settings: &Settings, spent: u64) -> Attempt {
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
    fn of_task<'a>(task: &'a Task) -> &'a Self {
        task.windows.get_or_init(|| Self::of(task.game))
    }

    /// Those that are not known to be Breaker's.
    fn open(&self) -> &[Part] {
        &self.parts[self.too_small.load(Relaxed)..]
    }

    fn of(game: &Game) -> Self {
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
