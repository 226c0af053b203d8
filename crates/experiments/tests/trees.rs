//! The certificates of the games without winning sets. The searches are compared with minimax in `naive.rs`.

use fastrand::Rng;
use posgame_experiments::bandwidth::{Labelling, Mirror};
use posgame_experiments::degree::painter_forces;
use posgame_experiments::kaplansky::{self, Point, Rules};
use posgame_kernel::{Budget, Monitor, Settings, Technique, Techniques};
use posgame_model::{Graph, Player};
use posgame_proof::{AnyClaim, CheckLimits, check_any};

fn random_graph(rng: &mut Rng, nodes: u32) -> Graph {
    let pairs = (0..nodes).flat_map(|far| (0..far).map(move |near| [near, far]));
    Graph::new(nodes, pairs.filter(|&[_, far]| far == 1 || rng.bool()).take(7).collect()).unwrap()
}

/// The shape comes from `seed`, and the rest from `rng`, so that games with one seed are alike.
fn certificate(seed: u64, rng: &mut Rng) -> String {
    let off = Technique::ALL.iter().filter(|_| rng.u8(..4) == 0);
    let techniques = off.fold(Techniques::default(), |on, &(off, _)| on.without(off));
    let (settings, monitor) =
        (Settings { techniques, prove: true, ..Settings::default() }, Monitor::default());
    let (budget, mut shape) = (Budget::unspent(&settings, &monitor), Rng::with_seed(seed));
    let nodes = shape.u32(2..=5);
    let graph = random_graph(if rng.bool() { &mut shape } else { &mut *rng }, nodes);
    let found = match seed % 4 {
        0 => painter_forces(&graph, rng.u32(1..=3), &budget).unwrap().1,
        1 => {
            let mirror = Mirror::find(&graph).filter(|_| rng.bool());
            Labelling::new(&graph, rng.u32(1..=3)).certificate(mirror.as_ref(), &budget).unwrap()
        }
        _ => {
            let mut points = Vec::from_iter(
                (0..12).map(|at| Point::new([(at % 4, 2), (at / 4 - 1, 2)]).unwrap()),
            );
            let (mut shape, has_tokens) = (Rng::with_seed(seed), seed % 16 == 2);
            shape.shuffle(&mut points);
            points.truncate(if has_tokens { 6 } else { shape.usize(3..=10) });
            let rules = Rules {
                length: rng.u32(2..=3),
                has_four_directions: rng.bool(),
                is_race: seed % 4 == 3,
                bias: [[1, 1], [1, 1], [2, 1], [1, 2], [2, 2]][rng.usize(..5)],
                tokens: has_tokens.then(|| rng.u32(1..=3)),
                among: None,
            };
            kaplansky::solve(&rules, &points, Player::BOTH[rng.usize(..2)], &budget)
                .unwrap()
                .certificate
        }
    };
    found.unwrap()
}

/// The game, the result and the proof.
fn parts(certificate: &str) -> [&str; 3] {
    let result = certificate.find("\nwinner").or(certificate.find("\ndraw")).unwrap() + 1;
    let (game, rest) = certificate.split_at(result);
    let (result, proof) = rest.split_at(rest.find('\n').unwrap() + 1);
    [game, result, proof]
}

fn is_verified(certificate: &str) -> bool {
    matches!(check_any(certificate.as_bytes(), &CheckLimits::default()), Ok(AnyClaim::Tree(_)))
}

#[test]
fn a_true_result_is_certified_and_no_proof_serves_a_false_one() {
    let rounds = std::env::var("MUTANTS").map_or(20_000, |count| count.parse().unwrap()) / 40;
    let (mut rng, mut forgeries) = (Rng::with_seed(1), 0);
    for seed in 0..rounds {
        let alike = [(); 4].map(|()| certificate(seed, &mut rng));
        for own in &alike {
            assert!(is_verified(own), "{own}");
            if let Ok(folder) = std::env::var("PROOFS") {
                std::fs::write(format!("{folder}/tree-{seed}.cert"), own).unwrap();
            }
        }
        let pairs =
            alike.iter().flat_map(|one| alike.iter().map(|other| (parts(one), parts(other))));
        for ([game, truth, _], [_, result, proof]) in
            pairs.filter(|(one, other)| one[1] != other[1])
        {
            let mut lines = Vec::from_iter(proof.split_inclusive('\n'));
            for _ in 0..10 {
                let forged = format!("{game}{result}{}", lines.concat());
                assert!(!is_verified(&forged), "{truth}{forged}");
                forgeries += 1;
                let [one, other] = [(); 2].map(|()| rng.usize(..lines.len()));
                match rng.u8(..3) {
                    0 => lines.insert(one, lines[other]),
                    1 if lines.len() > 2 => _ = lines.remove(one),
                    _ => lines.swap(one, other),
                }
            }
        }
    }
    println!("{forgeries} forgeries");
    assert!(forgeries > 20 * rounds);
}
