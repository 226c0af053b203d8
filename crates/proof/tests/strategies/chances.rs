//! Decision diagrams give the value of play with a coin.

use std::convert::Infallible;

use fastrand::Rng;
use num_bigint::BigUint;
use posgame_model::{Game, Hypergraph, Rules};
use posgame_proof::CheckErrorKind::Rejected;
use posgame_proof::{CertificateWriter, RecordError, Verdict, record_chance};

use crate::games::random_game;
use crate::minimax::{Minimax, makers_chance};
use crate::outcomes::{assert_fails, checked};
use crate::prover::prove;

#[test]
fn any_order_of_branching_proves_the_true_chance_and_no_other() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let game = random_game(&mut rng, Rules::RandomTurn);
        let chance = makers_chance(&game.0);
        let mut check = |chance: &str| {
            let verdict = Verdict::Chance(chance.into());
            checked(prove(&game, &verdict, &mut Minimax::default(), &mut rng).unwrap())
        };
        assert_eq!(check(&chance).unwrap().verdict, Verdict::Chance(chance.clone()));
        for other in ["0", "1", "1/2", "2/4", "0/1"].into_iter().filter(|&other| other != chance) {
            assert_fails(check(other), Rejected, "the diagram gives the chance");
        }
    }
}

/// The chance that a sweep records and the checker accepts, and the number of lines.
fn swept(vertices: usize, sets: impl Iterator<Item = Vec<u32>>) -> (String, u64) {
    let game = Game::new(Hypergraph::numbered(vertices, sets).unwrap(), Rules::RandomTurn);
    let diagram = record_chance(&game, |sets| sets[0][0], |_| Ok::<_, Infallible>(())).unwrap();
    let verdict = Verdict::Chance(diagram.chance().into());
    let mut writer = CertificateWriter::stating(Vec::new(), &game, None, &verdict).unwrap();
    writer.diagram(&diagram).unwrap();
    assert_eq!(checked(writer.close().unwrap()).unwrap().verdict, verdict);
    (diagram.chance().into(), diagram.lines())
}

#[test]
fn large_games_with_small_diagrams_are_exact() {
    let (whole, misses) = (BigUint::from(4u8).pow(2000), BigUint::from(3u8).pow(2000));
    let disjoint_pairs = (0..2000).map(|pair| vec![pair, 2000 + pair]);
    assert_eq!(swept(4000, disjoint_pairs), (format!("{}/{whole}", &whole - misses), 4000));

    // The colourings of a path on n vertices with no two neighbours Maker's number F(n + 2).
    let fibonacci = (0..102).fold((0u128, 1), |(this, next), _| (next, this + next)).0;
    let (chance, lines) = swept(100, (0..99).map(|vertex| vec![vertex, vertex + 1]));
    assert_eq!(chance, format!("{}/{}", ((1 << 100) - fibonacci) / 8, 1u128 << 97));
    assert!(lines < 300, "{lines}");
}

#[test]
fn the_recorder_reports_a_bad_choice_and_obeys_a_stop() {
    let game = Game::new(Hypergraph::numbered(3, [[0, 1]]).unwrap(), Rules::RandomTurn);
    let refuted = record_chance(&game, |_| 2, |_| Ok::<_, ()>(())).unwrap_err();
    assert!(matches!(refuted, RecordError::Refuted(cause) if cause.contains("vertex 2")));
    let stopped = record_chance(&game, |sets| sets[0][0], |_| Err("stop")).unwrap_err();
    assert_eq!(stopped, RecordError::Adviser("stop"));
}
