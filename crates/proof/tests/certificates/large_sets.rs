//! The paths that only larger games take: exact sums, and sets that are spread over many words.

use fastrand::Rng;
use posgame_model::{Game, Hypergraph, Player, Rules, Vertex};
use posgame_proof::{CheckLimits, LemmaChecker, LemmaClaim, Step};

/// Whether the checker takes a step, and then confirms a claim about it.
fn derives(vertices: u32, sets: &[Vec<Vertex>], step: Step, claim: Option<LemmaClaim>) -> bool {
    let game =
        Game::new(Hypergraph::numbered(vertices as usize, sets).unwrap(), Rules::MakerBreaker);
    let trial = |checker: &mut LemmaChecker| {
        checker.step(0, step)?;
        claim.map_or(Ok(()), |claim| checker.confirm(0, &claim))
    };
    LemmaChecker::lend(&game, Player::BREAKER, &[], &CheckLimits::default(), trial).is_ok()
}

fn is_below_one(vertices: u32, sets: &[Vec<Vertex>]) -> bool {
    let [zone, all] = [vertices, sets.len() as u32].map(|count| Vec::from_iter(0..count));
    derives(vertices, sets, Step::Potential { zone: &zone, sets: &all }, None)
}

#[test]
fn the_potential_is_exact_to_the_last_bit() {
    for largest in [5, 53, 64, 99, 100, 101, 128, 300] {
        // Disjoint sets of 2, 2, 3, 4, ... vertices: with the heaviest vertex, 1 - 2^-largest.
        let mut sets = Vec::new();
        let mut count = 0;
        for size in [2].into_iter().chain(2..=largest).chain([largest]) {
            sets.push(Vec::from_iter(count..count + size));
            count += size;
        }
        assert!(!is_below_one(count, &sets), "{largest}: exactly 1");
        sets.pop();
        assert!(is_below_one(count, &sets), "{largest}: just below 1");
        // The heaviest vertex is now the one that also has the lightest set.
        sets.last_mut().unwrap()[0] = 3;
        assert!(!is_below_one(count, &sets), "{largest}: exactly 1 at one vertex");
    }
}

#[test]
fn a_set_of_negligible_weight_does_not_change_the_verdict() {
    let mut rng = Rng::with_seed(1);
    let mut verdicts = [0, 0];
    for _ in 0..2000 {
        let mut set = |_| (0..rng.usize(3..8)).map(|_| rng.u32(..12)).collect();
        let mut sets: Vec<Vec<_>> = (0..8).map(&mut set).collect();
        let scaled = is_below_one(150, &sets);
        sets.push((0..150).collect());
        assert_eq!(is_below_one(150, &sets), scaled, "{sets:?}");
        verdicts[usize::from(scaled)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn sets_are_found_by_definition_however_many_there_are() {
    let mut rng = Rng::with_seed(2);
    for set_count in (10..900).step_by(45) {
        let mut set = |_| (0..rng.usize(4..12)).map(|_| rng.u32(..16)).collect();
        let sets: Vec<Vec<_>> = (0..set_count).map(&mut set).collect();
        let cut =
            sets.iter().position(|set| (0..3).filter(|v| set.contains(v)).count() == 2).unwrap();
        let pair = Vec::from_iter((0..3).filter(|vertex| sets[cut].contains(vertex)));
        let (holding, others): (Vec<u32>, Vec<u32>) =
            (0..set_count).partition(|&set| pair.iter().all(|v| sets[set as usize].contains(v)));
        let steps = [
            (Step::Pairs(&[[pair[0], pair[1]]]), pair.clone()),
            (Step::Potential { zone: &[0, 1, 2], sets: &[cut as u32] }, vec![0, 1, 2]),
        ];
        for (step, zone) in steps {
            let blocks = |core| {
                derives(
                    16,
                    &sets,
                    step,
                    Some(LemmaClaim { core, zone: zone.clone(), first: false }),
                )
            };
            assert!(blocks(holding.clone()), "{set_count}: {step:?}");
            assert!(
                rng.choose_multiple(others.iter(), 8).into_iter().all(|&set| !blocks(vec![set]))
            );
        }
    }
}
