//! Designs and equations, against the properties that define them.

use std::collections::{BTreeMap, BTreeSet};

use posgame_games::from_spec;

use crate::{NamedSet, named_sets};

/// The number of points, the sizes of the blocks, and how many pairs lie in so many blocks.
fn parameters(spec: &str) -> (usize, BTreeSet<usize>, BTreeMap<usize, usize>) {
    let board = from_spec(spec).unwrap().hypergraph;
    let mut pairs = BTreeMap::new();
    for set in board.sets() {
        for (at, one) in set.iter().enumerate() {
            set[..at].iter().for_each(|other| *pairs.entry((one, other)).or_insert(0) += 1);
        }
    }
    let mut counts = BTreeMap::new();
    pairs.values().for_each(|&blocks| *counts.entry(blocks).or_insert(0) += 1);
    (board.vertex_count(), board.sets().map(<[_]>::len).collect(), counts)
}

#[test]
fn any_two_points_of_a_geometry_lie_on_one_line() {
    let orders = [2_usize, 3, 4, 5, 7, 8, 9, 16, 25, 27];
    for (dimension, order) in orders.map(|order| (2, order)).into_iter().chain([(3, 4), (4, 3)]) {
        let linear =
            |points: usize, size| (points, [size].into(), [(1, points * (points - 1) / 2)].into());
        let points = order.pow(dimension);
        assert_eq!(parameters(&format!("affine:{dimension},{order}")), linear(points, order));
        let points = (points * order - 1) / (order - 1);
        assert_eq!(
            parameters(&format!("projective:{dimension},{order}")),
            linear(points, order + 1)
        );
    }
    assert_eq!(parameters("cyclic:0:1:4/0:2:7@13"), (13, [3].into(), [(1, 78)].into()));
    assert_eq!(parameters("cyclic:(0,1,3,9)@13"), parameters("projective:2,3"));
    assert!(from_spec("affine:2,6").is_err());
}

#[test]
fn any_two_points_of_different_groups_lie_in_one_block() {
    for (groups, order) in [(2, 2), (3, 2), (4, 4), (5, 4), (4, 5), (3, 6), (10, 9), (4, 12)] {
        let spec = format!("transversal:{groups},{order}");
        let pairs = groups * (groups - 1) / 2 * order * order;
        assert_eq!(parameters(&spec), (groups * order, [groups].into(), [(1, pairs)].into()));
        for set in named_sets(&from_spec(&spec).unwrap().hypergraph) {
            let columns = BTreeSet::from_iter(set.iter().map(|name| name.as_bytes()[0]));
            assert_eq!(columns.len(), groups, "{spec}");
        }
    }
    assert!(from_spec("transversal:4,6").is_err());
}

/// The sets of distinct numbers that pass a test in some order.
fn solutions(numbers: &[i64], size: u32, test: impl Fn(&[i64]) -> bool) -> BTreeSet<NamedSet> {
    let count = numbers.len();
    let tuple =
        |code: usize| Vec::from_iter((0..size).map(|at| numbers[code / count.pow(at) % count]));
    let tuples = (0..count.pow(size)).map(tuple).filter(|tuple| test(tuple));
    let sets = tuples.map(|tuple| NamedSet::from_iter(tuple.iter().map(i64::to_string)));
    sets.filter(|set| set.len() == size as usize).collect()
}

#[track_caller]
fn assert_sets(spec: &str, expected: BTreeSet<NamedSet>) {
    let mut sets = named_sets(&from_spec(spec).unwrap().hypergraph);
    sets.sort();
    assert_eq!(sets, Vec::from_iter(expected), "{spec}");
}

#[test]
fn equations_and_progressions_match_naive_enumeration() {
    for count in 1..=14 {
        let (numbers, residues) = (Vec::from_iter(1..=count), Vec::from_iter(0..count));
        let check = |equation: &str, size, test: fn(&[i64]) -> i64| {
            let (plain, modular) =
                (format!("rado:{equation}@{count}"), format!("rado:{equation}@Z{count}"));
            assert_sets(&plain, solutions(&numbers, size, |x| test(x) == 0));
            assert_sets(&modular, solutions(&residues, size, |x| test(x) % count == 0));
        };
        check("2", 3, |x| x[0] + x[1] - x[2]);
        check("3", 4, |x| x[0] + x[1] + x[2] - x[3]);
        check("x+y=2z", 3, |x| x[0] + x[1] - 2 * x[2]);
        check("x1+3*x2=x3+1", 3, |x| x[0] + 3 * x[1] - x[2] - 1);
        check("2a-b=3c-d", 4, |x| 2 * x[0] - x[1] - 3 * x[2] + x[3]);
        for terms in 3..=4 {
            let is_even = |x: &[i64]| x.windows(3).all(|x| (x[0] + x[2] - 2 * x[1]) % count == 0);
            assert_sets(
                &format!("progression:{terms}@Z{count}"),
                solutions(&residues, terms, is_even),
            );
        }
    }
}

#[test]
fn hip_has_every_square() {
    for side in 1..=6_i32 {
        let cells = Vec::from_iter((0..side * side).map(|cell| (cell % side, cell / side)));
        let name = |&(x, y): &(i32, i32)| format!("{}{}", char::from(b'a' + x as u8), y + 1);
        let pairs = cells.iter().flat_map(|one| cells.iter().map(move |other| (*one, *other)));
        let squares = pairs
            .filter(|(one, other)| one != other)
            .map(|((x, y), (u, v))| {
                [(x, y), (u, v), (u + y - v, v + u - x), (x + y - v, y + u - x)]
            })
            .filter(|corners| corners.iter().all(|corner| cells.contains(corner)));
        assert_sets(
            &format!("hip:{side}"),
            squares.map(|all| all.iter().map(name).collect()).collect(),
        );
    }
}
