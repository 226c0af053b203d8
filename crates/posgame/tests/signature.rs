//! The nodes that each engine takes on one thread. A change that is meant to leave the searches as they
//! are must leave these; one that is not brings them up to date.
//!
//! Other platforms round some functions differently, and so take other nodes.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use posgame::{Loader, Solver};

const SIGNATURE: [(&str, &str, u64); 18] = [
    ("mnk:7,4,4", "maker-breaker", 790),
    ("hj:4,3", "maker-breaker", 239),
    ("strip:11", "maker-breaker", 46),
    ("random:26,50,5,seed=1", "maker-breaker", 131),
    ("row:5@torus6x6", "maker-breaker", 550),
    ("hj:7,3", "maker-breaker", 333),
    ("mnk:40,40,4", "maker-breaker", 1),
    ("mnk:6,5,4", "maker-maker", 232),
    ("mnk:15,15,4", "maker-maker", 368),
    ("mnk:4,4,3", "misere", 6_999),
    ("mnk:5,4,4", "avoider-enforcer", 87),
    ("mnk:5,4,4", "picker-chooser", 8_193),
    ("mnk:4,4,3", "picker-painter", 23),
    ("mnk:4,4,3", "random-turn", 1_049),
    ("hex:6", "maker-breaker", 37),
    ("y:6", "maker-breaker", 3),
    ("hamilton-cycle@K7", "maker-breaker", 44),
    ("chat-noir:13", "chat-noir", 41_048),
];

#[test]
fn each_engine_takes_the_nodes_that_it_did() {
    let nodes = |spec, rules: &str| {
        let game = Loader::new().rules(rules.parse().unwrap()).spec(spec).unwrap();
        Solver::new().threads(1).memory(1 << 30).solve(&game).unwrap().nodes()
    };
    assert_eq!(SIGNATURE.map(|(spec, rules, _)| (spec, rules, nodes(spec, rules))), SIGNATURE);
}

#[test]
fn advice_wins_a_hard_opening_of_gomoku() {
    // Without it, the game is still unknown after so many.
    const NODES: u64 = 850_000;
    let mut game = Loader::new().spec("gomoku").unwrap();
    game.play_list("h8 i9 g9 i7").unwrap();
    let solver = Solver::new().threads(1).memory(4 << 30).node_limit(NODES);
    assert_eq!(solver.solve(&game).unwrap().winner(), Some(game.to_move()));
}
