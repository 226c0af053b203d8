//! Games on graphs and matroids, against the engines for listed sets and against their definition.

use std::collections::BTreeSet;

use fastrand::Rng;
use posgame_conventions::{Ask, Solution, Value};
use posgame_kernel::{Monitor, Settings, Technique, Techniques};
use posgame_model::{Ending, Game, Goal, Hypergraph, Matroid, Player, Rules, Turns};
use posgame_plan::solve;
use posgame_proof::{CheckLimits, Claim, check};

use crate::support::RULES;

fn named(spec: &str) -> Game {
    let board = posgame_games::from_spec(spec).unwrap();
    board.setup.start(board.hypergraph.clone()).unwrap()
}

fn on(matroid: Matroid) -> Game {
    let mut game = Game::new(
        Hypergraph::numbered(matroid.elements().len(), [[0; 0]; 0]).unwrap(),
        Rules::MakerBreaker,
    );
    game.set_goal(Goal::Span(matroid));
    game
}

fn solved(game: &Game, ask: Ask, techniques: Techniques, prove: bool) -> Solution {
    solve(game, ask, &Settings { techniques, prove, ..Settings::default() }, &Monitor::default())
        .unwrap()
        .outcome
        .unwrap()
}

fn text_of(solution: &Solution) -> String {
    let mut text = Vec::new();
    solution.proof.as_ref().unwrap().write(&mut text, None, &Monitor::default()).unwrap();
    String::from_utf8(text).unwrap()
}

fn checked(text: &str) -> Option<Claim> {
    check(text.as_bytes(), &CheckLimits::default()).ok()
}

fn searched(game: &Game) -> Value {
    solved(game, Ask::Value, Techniques::default().without(Technique::Theorems), false).value
}

fn assert_lehman_is_right(game: &Game) {
    let solution = solved(game, Ask::Value, Techniques::default(), true);
    let text = text_of(&solution);
    assert_eq!(solution.value, searched(game), "{text}");
    assert_eq!(checked(&text).map(|claim| claim.game).as_ref(), Some(game), "{text}");
    if let Some(turn) = solution.best_turn {
        let mut next = game.clone();
        next.make(turn[0]).unwrap();
        assert_eq!(searched(&next), solution.value, "{turn:?} in {text}");
    }
}

#[test]
fn lehman_agrees_with_the_search_on_every_graph_of_up_to_five_nodes() {
    for nodes in 2..=5 {
        let pairs: Vec<_> =
            (0..nodes).flat_map(|one| (0..one).map(move |other| [other, one])).collect();
        for chosen in 0..1 << pairs.len() {
            let edges: Vec<_> =
                (0..pairs.len()).filter(|at| chosen >> at & 1 == 1).map(|at| pairs[at]).collect();
            for terminals in [None, Some([0, 1])] {
                let mut game = on(Matroid::Graphic { nodes, edges: edges.clone(), terminals });
                for mover in Player::BOTH {
                    game.set_to_move(mover);
                    assert_lehman_is_right(&game);
                }
            }
        }
    }
}

fn random_matroid(rng: &mut Rng, size: u32) -> Game {
    let nodes = rng.u32(size / 2..=size / 2 + 2).max(1);
    let mut game = on(match rng.u8(..5) {
        0 => Matroid::Uniform { rank: rng.u32(..=size), size },
        1 => Matroid::Binary((0..size).map(|_| rng.u128(..) >> (128 - nodes.min(100))).collect()),
        _ => {
            let mut pair = || [rng.u32(..nodes), rng.u32(..nodes)];
            Matroid::Graphic {
                nodes,
                edges: (0..size).map(|_| pair()).collect(),
                terminals: Some(pair()).filter(|_| rng.bool()),
            }
        }
    });
    for _ in 0..rng.u32(..4) {
        _ = game.place(Player::BOTH[rng.usize(..2)], rng.u32(..size));
    }
    game.set_to_move(Player::BOTH[rng.usize(..2)]);
    game
}

#[test]
fn lehman_agrees_on_random_positions_and_a_changed_witness_proves_nothing_false() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let size = rng.u32(1..=12);
        let game = random_matroid(&mut rng, size);
        assert_lehman_is_right(&game);
        let text = text_of(&solved(&game, Ask::Value, Techniques::default(), true));
        let number = format!(" {}", rng.u32(..size));
        let changes = [
            ("to-move maker", "to-move breaker"),
            ("to-move breaker", "to-move maker"),
            ("winner maker", "winner breaker"),
            ("winner breaker", "winner maker"),
            (&number, " 0"),
        ];
        for claim in changes.iter().filter_map(|(from, to)| checked(&text.replacen(from, to, 1))) {
            assert_eq!(
                searched(&claim.game),
                Value::Ends(Ending::Win(claim.verdict.winner().unwrap())),
                "{text}"
            );
        }
    }
}

#[test]
fn lehmans_witness_is_verified_on_large_positions() {
    let mut rng = Rng::with_seed(2);
    let sizes: Vec<_> = (0..600).map(|_| rng.u32(20..300)).collect();
    let games = sizes.into_iter().map(|size| random_matroid(&mut rng, size));
    for game in games.chain(["bridgit:40", "connectivity@grid30x30", "connectivity@K60"].map(named))
    {
        assert!(
            checked(&text_of(&solved(&game, Ask::Value, Techniques::default(), true))).is_some()
        );
    }
}

fn random_position(rng: &mut Rng) -> Game {
    let specs = [
        "hex:3",
        "hex:4,2",
        "y:4",
        "hex:2,dim=3",
        "join:0,7@petersen",
        "connectivity@K4",
        "switching:0,5@K3,3",
        "uniform:3,6",
        "clique:3@K5",
        "subgraph:C4@K3,3",
        "hamilton-cycle@K5",
        "hamilton-path@K3,3",
        "path:3@K4",
        "matching@K5",
        "matching@K3,3",
        "min-degree:2@K5",
        "diameter:2@K5",
        "diameter:3@K3,3",
        "component:4@K3,3",
        "domination@petersen",
    ];
    let mut game = named(specs[rng.usize(..specs.len())]);
    for _ in 0..rng.u32(..4) {
        _ = game.play(rng.u32(game.board().vertices()));
    }
    game
}

#[test]
fn the_listed_sets_are_the_minimal_ones_that_meet_the_goal() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..400 {
        let mut game = random_position(&mut rng);
        game.set_rules(Rules::Misere);
        let (listed, free) = (
            game.listed(posgame_model::Conclusion::Play).unwrap(),
            Vec::from_iter(game.owned_by(None)),
        );
        for owner in Player::BOTH {
            let all = (0..1 << free.len()).map(|chosen: u32| {
                Vec::from_iter(
                    (0..free.len()).filter(|at| chosen >> at & 1 == 1).map(|at| free[at]),
                )
            });
            let meets = |set: &[u32], but| {
                game.goal().unwrap().is_met(owner, |v| {
                    game.owner(v) == Some(owner) || (set.contains(&v) && Some(v) != but)
                })
            };
            let minimal =
                all.filter(|set| meets(set, None) && set.iter().all(|&v| !meets(set, Some(v))));
            let mut sets: Vec<_> = listed.board_of(owner).sets().map(<[u32]>::to_vec).collect();
            if game.property().is_some() && free.len() < game.board().vertex_count() {
                // What is left of one copy may hold what is left of another.
                assert!(sets.iter().all(|set| meets(set, None)));
                sets.retain(|set| set.iter().all(|&v| !meets(set, Some(v))));
            }
            assert_eq!(BTreeSet::from_iter(sets.clone()).len(), sets.len());
            assert_eq!(BTreeSet::from_iter(sets), minimal.collect());
        }
    }
}

/// Plain minimax on the game with its goal.
fn can_win(game: &Game, question: posgame_model::Question) -> bool {
    question.answer_at(game).unwrap_or_else(|| {
        let wanted = game.to_move() == question.seeker;
        let gets_it = game.legal_moves().into_iter().any(|step| {
            let mut next = game.clone();
            let left = question.after(&mut next, step).unwrap();
            can_win(&next, left) == wanted
        });
        gets_it == wanted
    })
}

#[test]
fn other_rules_and_bounds_agree_with_minimax_and_are_certified() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..1000 {
        let mut game = random_position(&mut rng);
        while game.owned_by(None).count() > 7 && game.ending().is_none() {
            _ = game.play(rng.u32(game.board().vertices()));
        }
        game.set_rules(RULES[rng.usize(..RULES.len())]);
        if game.rules().takes_bias() && rng.bool() {
            game.set_turns(Turns { bias: [rng.u32(1..3), rng.u32(1..3)], ..Turns::default() });
        }
        let (seeker, within) = (Player::BOTH[rng.usize(..2)], rng.bool().then(|| rng.u32(..4)));
        let solution = solved(
            &game,
            within.map_or(Ask::Value, |turns| Ask::Within(seeker, turns)),
            Techniques::default(),
            true,
        );
        let text = text_of(&solution);
        assert_eq!(
            solution.value == Value::Ends(Ending::Win(seeker)),
            can_win(&game, posgame_model::Question { seeker, within }),
            "{text}"
        );
        assert!(checked(&text).is_some(), "{text}");
    }
}

#[test]
fn the_theorems_on_empty_boards_agree_with_the_search() {
    for spec in [
        "hex:1", "hex:2", "hex:3", "hex:4", "hex:4,3", "hex:2,5", "y:1", "y:2", "y:3", "y:4", "y:5",
    ] {
        for (rules, mover) in [Rules::MakerBreaker, Rules::Misere]
            .into_iter()
            .flat_map(|rules| Player::BOTH.map(|mover| (rules, mover)))
        {
            let mut game = named(spec);
            game.set_rules(rules);
            game.set_to_move(mover);
            if let Some((_, winner)) = posgame_proof::BoardTheorem::deciding(&game) {
                assert_eq!(searched(&game), Value::Ends(Ending::Win(winner)), "{spec} {rules:?}");
            }
        }
    }
}

/// The definition, by trying every order of the nodes.
fn has_property(family: &str, nodes: usize, edges: &[[u32; 2]]) -> bool {
    let joins = |one: usize, other: usize| {
        edges.iter().any(|&[a, b]| [[one, other], [other, one]].contains(&[a as usize, b as usize]))
    };
    let mut orders = vec![Vec::new()];
    for node in 0..nodes {
        let with_node = |order: &Vec<usize>| {
            Vec::from_iter((0..=node).map(|at| [&order[..at], &[node], &order[at..]].concat()))
        };
        orders = orders.iter().flat_map(with_node).collect();
    }
    let has_copy = |pattern: &[(usize, usize)]| {
        orders.iter().any(|order| pattern.iter().all(|&(a, b)| joins(order[a], order[b])))
    };
    let path = |length: usize| Vec::from_iter((0..length).map(|at| (at, at + 1)));
    let cycle = |length: usize| [path(length - 1), vec![(length - 1, 0)]].concat();
    let near = |from: usize, steps: usize| {
        let grow = |near: Vec<usize>, _| {
            Vec::from_iter(
                (0..nodes).filter(|&to| near.iter().any(|&at| at == to || joins(at, to))),
            )
        };
        (0..steps).fold(vec![from], grow).len()
    };
    match family {
        "clique:3" => has_copy(&cycle(3)),
        "subgraph:C4" => has_copy(&cycle(4)),
        "hamilton-cycle" => has_copy(&cycle(nodes)),
        "hamilton-path" => has_copy(&path(nodes - 1)),
        "path:3" => has_copy(&path(3)),
        "matching" => has_copy(&Vec::from_iter((0..nodes / 2).map(|at| (2 * at, 2 * at + 1)))),
        "min-degree:2" => (0..nodes).all(|node| near(node, 1) > 2),
        "diameter:2" => (0..nodes).all(|node| near(node, 2) == nodes),
        "diameter:3" => (0..nodes).all(|node| near(node, 3) == nodes),
        "component:4" => (0..nodes).any(|node| near(node, nodes) >= 4),
        _ => unreachable!("{family}"),
    }
}

const PROPERTIES: [&str; 10] = [
    "clique:3",
    "subgraph:C4",
    "hamilton-cycle",
    "hamilton-path",
    "path:3",
    "matching",
    "min-degree:2",
    "diameter:2",
    "diameter:3",
    "component:4",
];

#[test]
fn a_property_holds_as_its_definition_says() {
    let mut rng = Rng::with_seed(5);
    for family in PROPERTIES {
        let mut seen = [0; 2];
        for _ in 0..200 {
            let (nodes, density) = (rng.usize(4..=6), rng.f64());
            let game = named(&format!("{family}@K{nodes}"));
            let edges = game.property().unwrap().0.edges();
            let owned = Vec::from_iter((0..edges.len() as u32).filter(|_| rng.f64() < density));
            let own_edges = Vec::from_iter(owned.iter().map(|&edge| edges[edge as usize]));
            let holds = game.goal().unwrap().is_met(Player::MAKER, |edge| owned.contains(&edge));
            assert_eq!(holds, has_property(family, nodes, &own_edges), "{family} {own_edges:?}");
            seen[usize::from(holds)] += 1;
        }
        assert!(seen.iter().all(|&count| count > 10), "{family} {seen:?}");
    }
}

#[test]
fn cuts_and_the_diameter_pairing_agree_with_the_plain_search_and_prove_nothing_false() {
    let (mut rng, mut uses) = (Rng::with_seed(6), [0; 2]);
    let plain = Techniques::default().without(Technique::Duality).without(Technique::Theorems);
    for seed in 0..1200 {
        let family = ["domination", "min-degree:1", "min-degree:2", "diameter:2", "diameter:3"];
        let (family, nodes) = (family[seed % family.len()], rng.u32(3..=6));
        let mut game = named(&format!("{family}@gnp{nodes},0.85,seed={seed}"));
        let count = game.board().vertex_count() as u32;
        for _ in 0..rng.u32(..=count / 2) {
            _ = game.place(Player::BOTH[usize::from(rng.u8(..4) == 0)], rng.u32(..count));
        }
        game.set_to_move(Player::BOTH[rng.usize(..2)]);
        if seed % 4 == 0 {
            game.set_turns(Turns { bias: [rng.u32(1..3), rng.u32(1..3)], ..Turns::default() });
        }
        let solution = solved(&game, Ask::Value, Techniques::default(), true);
        let text = text_of(&solution);
        assert_eq!(solution.value, solved(&game, Ask::Value, plain, false).value, "{text}");
        assert_eq!(checked(&text).map(|claim| claim.game).as_ref(), Some(&game), "{text}");
        uses[0] += usize::from(text.contains("\ndual\n"));
        uses[1] += usize::from(text.contains("theorem diameter-pairing"));
        let changes = [
            ("to-move breaker", "to-move maker"),
            ("to-move maker", "to-move breaker"),
            ("winner breaker", "winner maker"),
            ("diameter 2", "diameter 3"),
            ("min-degree 2", "min-degree 1"),
            ("min-degree 1", "min-degree 2"),
        ];
        for claim in changes.iter().filter_map(|(from, to)| checked(&text.replacen(from, to, 1))) {
            let claimed = Value::Ends(Ending::Win(claim.verdict.winner().unwrap()));
            assert_eq!(solved(&claim.game, Ask::Value, plain, false).value, claimed, "{text}");
        }
    }
    assert!(uses.iter().all(|&count| count > 50), "{uses:?}");
}
