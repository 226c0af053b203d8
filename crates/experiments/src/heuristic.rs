//! The random heuristic: perfect players are expected to do about as well as random ones.

use std::f64::consts::LOG2_E;

use fastrand::Rng;
use posgame_model::{Game, Goal, Matroid, Player, Property, Rules};
use posgame_theory::{Effort, Halt};

use crate::matches::holds;

const MOST_SAMPLES: usize = 4_001;
const FEWEST_SAMPLES: usize = 11;
/// The vertices and members of sets that are looked at, over all samples.
const WORK: usize = 50_000_000;

/// The density at which random vertices are as likely as not to hold a set, and the number of
/// samples whose median that is. `None` if not even all free vertices do.
pub fn critical_density(
    game: &Game,
    seed: u64,
    effort: &Effort,
) -> Result<Option<(f64, usize)>, Halt> {
    let (count, mut random) = (game.board().vertex_count(), Rng::with_seed(seed));
    let members: usize = game.board().sets().map(<[_]>::len).sum();
    let size = if game.goal().is_some() { 100 * count } else { count + members };
    let samples = (WORK / (size + 1)).clamp(FEWEST_SAMPLES, MOST_SAMPLES) | 1;
    let mut densities = Vec::new();
    for _ in 0..samples {
        effort.poll()?;
        let mut arrival = |vertex| {
            game.owner(vertex)
                .map_or_else(|| random.f64(), |owner| [0.0, f64::INFINITY][owner as usize])
        };
        let arrivals = Vec::from_iter(game.board().vertices().map(&mut arrival));
        densities.push(match game.goal() {
            Some(goal) => {
                let mut times = Vec::from_iter(
                    arrivals.iter().copied().chain([0.0]).filter(|time| time.is_finite()),
                );
                times.sort_by(f64::total_cmp);
                let is_early = |&time: &f64| {
                    holds(goal, Player::Lead, |vertex| arrivals[vertex as usize] <= time)
                        != Some(true)
                };
                times.get(times.partition_point(is_early)).copied().unwrap_or(f64::INFINITY)
            }
            None => {
                let complete = |set: &[u32]| {
                    set.iter().map(|&vertex| arrivals[vertex as usize]).fold(0.0, f64::max)
                };
                game.board().sets().map(complete).fold(f64::INFINITY, f64::min)
            }
        });
    }
    densities.sort_by(f64::total_cmp);
    Ok(Some((densities[samples / 2], samples)).filter(|(median, _)| median.is_finite()))
}

/// The number of nodes, if the game is on the edges of a complete graph, and all are free.
fn complete_order(game: &Game) -> Option<u32> {
    game.board().vertices().all(|vertex| game.owner(vertex).is_none()).then_some(())?;
    match game.goal()? {
        Goal::Build(graph, property) => {
            (graph.is_complete() && !property.takes_nodes()).then(|| graph.node_count())
        }
        Goal::Span(Matroid::Graphic { nodes, edges, terminals: None }) => {
            posgame_model::Graph::new(*nodes, edges.clone())?.is_complete().then_some(*nodes)
        }
        _ => None,
    }
    .filter(|&nodes| nodes > 2)
}

/// The formula of the threshold in G(n, p) for large n, and its value here.
pub fn asymptotic_density(game: &Game) -> Option<(String, f64)> {
    let n = f64::from(complete_order(game)?);
    match game.property().map(|(_, property)| property) {
        Some(&Property::Clique(size)) => {
            let exponent = match size - 1 {
                1 => "2".into(),
                2 => "1".into(),
                even if even % 2 == 0 => format!("1/{}", even / 2),
                odd => format!("2/{odd}"),
            };
            Some((format!("n^(-{exponent})"), n.powf(-2.0 / f64::from(size - 1))))
        }
        Some(&Property::Diameter(most @ 2..)) => Some((
            format!("(2n ln n)^(1/{most}) / n"),
            (2.0 * n * n.ln()).powf(1.0 / f64::from(most)) / n,
        )),
        None
        | Some(
            Property::HamiltonCycle
            | Property::HamiltonPath
            | Property::Matching
            | Property::MinDegree(_),
        ) => Some(("ln n / n".into(), n.ln() / n)),
        _ => None,
    }
}

/// Beck's number, if this is Maker's clique game on a complete graph: if that is large, Maker gets
/// a clique of the number's whole part at 1:1, and none larger.
pub fn clique_number(game: &Game) -> Option<f64> {
    let wants_clique = matches!(game.property(), Some((_, Property::Clique(_))));
    let log = f64::from(complete_order(game)?).log2();
    (wants_clique && game.rules() == Rules::MakerBreaker)
        .then(|| 2.0 * log - 2.0 * log.log2() + 2.0 * LOG2_E - 3.0)
}
