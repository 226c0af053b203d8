//! The searches and the promises of the strategies, against the definitions, on seeded random games.

use std::collections::HashMap;

use fastrand::Rng;
use posgame_experiments::bandwidth::{self, Labelling, Mirror};
use posgame_experiments::degree::{self, Opponent};
use posgame_experiments::kaplansky::{self, Move, Point, Position, Rules};
use posgame_kernel::{Budget, Monitor, Settings, Technique, Techniques};
use posgame_model::{Ending, Graph, Player};
use posgame_theory::Effort;

fn random_graph(rng: &mut Rng, nodes: u32, density: f64) -> Graph {
    let pairs = (0..nodes).flat_map(|far| (0..far).map(move |near| [near, far]));
    Graph::new(nodes, pairs.filter(|_| rng.f64() < density).collect()).unwrap()
}

/// Runs a search with some techniques off.
fn searched<T>(rng: &mut Rng, search: impl FnOnce(&Budget) -> T) -> T {
    let off = Technique::ALL.iter().filter(|_| rng.u8(..4) == 0);
    let techniques = off.fold(Techniques::default(), |on, &(off, _)| on.without(off));
    search(&Budget::unspent(&Settings { techniques, ..Settings::default() }, &Monitor::default()))
}

fn width_of(graph: &Graph, order: &[u32]) -> u32 {
    let place = |node: u32| order.iter().position(|&other| other == node).unwrap() as u32;
    graph.edges().iter().map(|&[one, other]| place(one).abs_diff(place(other))).max().unwrap_or(0)
}

fn least_width(graph: &Graph, order: &[u32]) -> u32 {
    let left = (0..graph.node_count()).filter(|node| !order.contains(node));
    let widths = left.map(|node| least_width(graph, &[order, &[node]].concat()));
    widths.min().unwrap_or_else(|| width_of(graph, order))
}

#[test]
fn the_bandwidth_is_the_least_over_all_orders() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let (nodes, density) = (rng.u32(1..=7), rng.f64());
        let graph = random_graph(&mut rng, nodes, density);
        let (width, order) = searched(&mut rng, |budget| bandwidth::exact(&graph, budget)).unwrap();
        assert_eq!([width, width_of(&graph, &order)], [least_width(&graph, &[]); 2], "{graph:?}");
    }
}

fn after<'a>(position: &Labelling<'a>, step: (u32, u32)) -> Labelling<'a> {
    let mut next = position.clone();
    next.play(step);
    next
}

fn mover_wins(position: &Labelling) -> bool {
    position
        .moves()
        .any(|step| position.clash(step).is_none() && !mover_wins(&after(position, step)))
}

fn mirror_holds(mirror: &Mirror, position: &Labelling) -> bool {
    position.moves().filter(|&step| position.clash(step).is_none()).all(|step| {
        let (next, reply) = (after(position, step), mirror.reply(Some(step)).unwrap());
        next.is_legal(reply)
            && next.clash(reply).is_none()
            && mirror_holds(mirror, &after(&next, reply))
    })
}

#[test]
fn the_labelling_game_and_the_mirror_agree_with_minimax() {
    let (mut rng, mut mirrors) = (Rng::with_seed(2), 0);
    for _ in 0..300 {
        let nodes = rng.u32(2..=6);
        let graph = random_graph(&mut rng, nodes, 0.5);
        if graph.edges().is_empty() {
            continue;
        }
        let mut start = Labelling::new(&graph, least_width(&graph, &[]));
        let found = searched(&mut rng, |budget| start.winning_move(budget)).unwrap();
        assert_eq!(found.is_some(), mover_wins(&start), "{graph:?}");
        assert!(found.is_none_or(|step| !mover_wins(&after(&start, step))), "{graph:?}");
        if let Some(mirror) = Mirror::find(&graph) {
            assert_eq!(mirror.player() == Player::Lead, found.is_some(), "{graph:?}");
            mirror.reply(None).into_iter().for_each(|middle| start.play(middle));
            assert!(mirror_holds(&mirror, &start), "{graph:?}");
            mirrors += 1;
        }
    }
    assert!(mirrors > 20, "{mirrors}");
}

fn painters_best(free: &[[u32; 2]], leads: [i32; 5]) -> u32 {
    let painted = |mut leads: [i32; 5], edge: [u32; 2], sign| {
        edge.iter().for_each(|&node| leads[node as usize] += sign);
        leads
    };
    let best = |paint: &dyn Fn(i32) -> u32| paint(1).max(paint(-1));
    match free {
        [] => leads.iter().map(|lead| lead.unsigned_abs()).max().unwrap(),
        &[last] => best(&|sign| painters_best(&[], painted(leads, last, sign))),
        _ => {
            let offers = (0..free.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
            let value = |(one, other)| {
                let mut rest = free.to_vec();
                let (red, blue) = (rest.remove(one), rest.remove(other));
                best(&|sign| painters_best(&rest, painted(painted(leads, red, sign), blue, -sign)))
            };
            offers.map(value).min().unwrap()
        }
    }
}

#[test]
fn painters_value_agrees_with_minimax_and_keeps_the_promise() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let graph = random_graph(&mut rng, 5, 0.55);
        if graph.edges().len() <= 8 {
            let mut forces = |lead| {
                searched(&mut rng, |budget| degree::painter_forces(&graph, lead, budget)).unwrap().0
            };
            let value = (1..).take_while(|&lead| forces(lead)).count() as u32;
            assert_eq!(value, painters_best(graph.edges(), [0; 5]), "{graph:?}");
            assert!(value >= degree::painters_guarantee(&graph), "{graph:?}");
        }
    }
}

#[test]
fn the_potential_strategies_get_what_they_promise() {
    let (mut rng, mut most) = (Rng::with_seed(4), 0);
    let effort = Effort {
        settings: &Settings::default(),
        monitor: &Monitor::default(),
        solve: posgame_plan::solve,
    };
    for round in 0..80 {
        let (nodes, density) = (rng.u32(2..70), 0.5 + rng.f64());
        let graph = random_graph(&mut rng, nodes, density);
        let (starter, opponent) =
            (Player::BOTH[round % 2], [Opponent::Random, Opponent::Greedy][round / 40]);
        let promised = degree::makers_guarantee(&graph, starter).0;
        assert!(
            degree::play_maker(&graph, starter, opponent, &mut rng, &effort).unwrap() >= promised
        );
        let lead = degree::play_painter(&graph, opponent, &mut rng, &effort).unwrap();
        assert!(lead >= degree::painters_guarantee(&graph));
        most = most.max(promised);
    }
    assert!(most > 10, "{most}");
}

type Seen = HashMap<[Vec<bool>; 2], Ending>;

fn kaplanskys_value(position: &Position, points: &[Point], seen: &mut Seen) -> Ending {
    let key = Player::BOTH.map(|player| {
        Vec::from_iter(points.iter().map(|point| position.stones(player).contains(point)))
    });
    if let Some(known) = position.ending().or(seen.get(&key).copied()) {
        return known;
    }
    let values = points.iter().filter_map(|&to| {
        let mut next = position.clone();
        next.make(Move { from: None, to }).ok().map(|()| kaplanskys_value(&next, points, seen))
    });
    let worth = |ending: &Ending| match *ending {
        Ending::Win(winner) => 2 * u8::from(winner == position.to_move()),
        Ending::Draw | Ending::Score(_) => 1,
    };
    let value = values.max_by_key(worth).unwrap();
    seen.insert(key, value);
    value
}

#[test]
fn kaplanskys_game_agrees_with_minimax() {
    let (mut rng, mut endings) = (Rng::with_seed(5), HashMap::<_, u32>::new());
    for _ in 0..400 {
        let mut points =
            Vec::from_iter((0..12).map(|at| Point::new([(at % 4, 2), (at / 4, 2)]).unwrap()));
        rng.shuffle(&mut points);
        points.truncate(rng.usize(3..=9));
        let rules = Rules {
            length: rng.u32(2..=3),
            has_four_directions: rng.bool(),
            is_race: rng.bool(),
            bias: [[1, 1], [1, 1], [2, 1], [1, 2], [2, 2]][rng.usize(..5)],
            tokens: None,
            among: Some(points.clone()),
        };
        let (starter, mut seen) = (Player::BOTH[rng.usize(..2)], Seen::new());
        let kaplansky::Solved { ending, first, .. } =
            searched(&mut rng, |budget| kaplansky::solve(&rules, &points, starter, budget))
                .unwrap();
        let mut position = Position::new(&rules, starter);
        assert_eq!(
            ending,
            kaplanskys_value(&position, &points, &mut seen),
            "{rules:?} {starter:?}"
        );
        assert_eq!(first.is_none(), ending == Ending::Win(starter.opponent()), "{rules:?}");
        first.into_iter().for_each(|to| position.make(Move { from: None, to }).unwrap());
        assert_eq!(ending, kaplanskys_value(&position, &points, &mut seen), "{rules:?} {first:?}");
        *endings.entry(format!("{ending:?}")).or_default() += 1;
    }
    assert!(endings.len() == 3 && endings.values().all(|&count| count > 20), "{endings:?}");
}
