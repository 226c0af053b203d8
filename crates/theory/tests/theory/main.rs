//! Arguments against the checker, the solvers and brute force.

mod classes;
mod criteria;
mod infinite;

use fastrand::Rng;
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Hypergraph, Vertex};
use posgame_proof::{AnyClaim, CheckLimits, check_any};
use posgame_theory::{Argument, Effort, Halt};

fn run<T>(task: impl FnOnce(&Effort) -> Result<T, Halt>) -> T {
    let settings = &Settings { prove: true, ..Settings::default() };
    task(&Effort { settings, monitor: &Monitor::default(), solve: posgame_plan::solve }).unwrap()
}

#[track_caller]
fn checked(argument: &Argument) -> AnyClaim {
    let mut text = Vec::new();
    let proof = argument.proof.as_ref().unwrap_or_else(|| panic!("no proof in {argument:?}"));
    proof.write(&mut text, None, &Monitor::default()).unwrap();
    check_any(&text[..], &CheckLimits::default())
        .unwrap_or_else(|error| panic!("{error} {argument:?}\n{}", String::from_utf8_lossy(&text)))
}

/// From sparse to dense, and now and then with a symmetry or a repeated set.
fn random_board(random: &mut Rng, count: usize) -> Hypergraph {
    let mut vertices = Vec::from_iter(0..count as Vertex);
    let (size, most) = (random.usize(1..=5), [2, 4, 8, 24][random.usize(..4)]);
    let mut sets: Vec<Vec<Vertex>> = Vec::new();
    for _ in 0..random.usize(..=most) {
        random.shuffle(&mut vertices);
        sets.push(vertices[..(size + random.usize(..2)).min(count)].to_vec());
    }
    if random.u8(..3) == 0 {
        let mirrored = |set: &Vec<Vertex>| set.iter().map(|v| count as Vertex - 1 - v).collect();
        sets.extend(sets.iter().map(mirrored).collect::<Vec<_>>());
    }
    Hypergraph::numbered(count, sets).unwrap()
}
