use std::collections::BTreeSet;

use posgame_dominoes::{Classes, Error, Request};
use posgame_kernel::{Limit, Settings, Technique, Techniques};
use posgame_model::lattice::{LatticeBoard, Sublattice};

use crate::naive::Naive;
use crate::support::{PLANE, assert_wins, board, count, freely, request, within};

/// Returns the number of classes.
fn compare(board: &LatticeBoard, torus: &Sublattice, group: &str) -> usize {
    let naive = Naive::new(board, torus);
    let mut matrices = naive.matrices();
    matrices.retain(|m| match group {
        "translations" => *m == [1, 0, 0, 1],
        "rotations" => m[0] * m[3] > m[1] * m[2],
        _ => true,
    });
    let expected = naive.classes(&matrices);
    let asked = Request { torus: torus.clone(), ..request(board, &[1, 1], group) };
    let (classes, case) = (count(asked.clone()), format!("{board:?} {torus:?} {group}"));
    assert_eq!(classes.labelled(), expected.len() as u64, "{case}");

    let steps = |class| naive.steps(classes.torus(), &classes.pairs(class));
    let found: Vec<_> = (0..classes.kept()).map(|class| expected[&steps(class)]).collect();
    assert_eq!(BTreeSet::from_iter(&found), expected.values().collect(), "{case}");
    assert_eq!(BTreeSet::from_iter(&found).len() as u64, classes.classes(), "{case}");
    for (class, number) in found.iter().enumerate() {
        assert_wins(board, classes.torus(), &classes.pairs(class));
        let size = expected.values().filter(|other| *other == number).count();
        assert_eq!(classes.size(class), size as u64, "{case}");
    }

    let techniques = Techniques::default().without(Technique::Symmetry);
    let plain = Request { by_area: false, forced_periods: false, ..asked };
    let plain =
        within(Settings { techniques, ..Settings::default() }, |b| Classes::count(plain, b));
    match plain {
        Ok(plain) => assert_eq!(plain.classes(), classes.classes(), "{case}"),
        // Without pruning, a long line has too many layouts.
        Err(cause) => assert!(cause.to_string().contains("along one line"), "{case}"),
    }

    if let Some(graph) =
        freely(|b| classes.slide_graph(b)).ok().filter(|_| classes.torus() == torus)
    {
        for (class, number) in found.iter().enumerate() {
            let slid = naive.slides(&steps(class));
            let mut reached: BTreeSet<_> =
                slid.iter().filter_map(|slid| expected.get(slid)).collect();
            reached.remove(number);
            let neighbours =
                graph.neighbours(class as u32).iter().map(|&other| &found[other as usize]);
            assert_eq!(reached, neighbours.collect(), "{case}");
        }
    }
    found.len()
}

#[test]
fn every_small_period_agrees_with_the_naive_count() {
    let pairs_of_directions = [[[1, 0], [0, 1]], [[1, 1], [-1, 1]], [[2, 0], [1, 1]]];
    let mut classes = 0;
    for torus in (1..=12).flat_map(|cells| Sublattice::all_of_index(2, cells)) {
        for length in 4..=7 {
            for directions in &pairs_of_directions {
                classes += compare(&board(length, directions), &torus, "all");
            }
        }
        classes += compare(&board(7, &PLANE[..3]), &torus, "rotations");
        classes += compare(&board(8, &PLANE[..3]), &torus, "translations");
        classes += compare(&board(9, &PLANE), &torus, "all");
    }
    assert!(classes > 500, "only {classes}");
}

#[test]
fn tight_games_agree_with_it_on_larger_periods() {
    let torus = |sides: [usize; 2]| Sublattice::torus(&sides).unwrap();
    assert!(compare(&board(7, &PLANE[..3]), &torus([6, 6]), "all") > 0);
    assert!(compare(&board(5, &PLANE[..2]), &torus([8, 4]), "all") > 0);
    assert!(compare(&board(5, &PLANE[2..]), &torus([4, 8]), "rotations") > 0);
}

#[test]
fn derived_pairings_win_and_match_a_count_of_twice_the_period() {
    let board = board(5, &[[1, 0], [1, 8]]);
    for group in ["all", "translations", "none"] {
        let [single, double] = [4, 8].map(|side| count(request(&board, &[side; 2], group)));
        let derived = freely(|budget| single.derived(budget)).unwrap();
        assert!(derived.sources > 0);
        assert_eq!(single.labelled() + derived.labelled(), double.labelled());
        assert_eq!(single.classes() + derived.classes().len() as u64, double.classes());
        for class in derived.classes().step_by(20) {
            assert_wins(&board, &derived.torus, &class.pairs);
        }
    }
}

#[test]
fn the_representatives_do_not_depend_on_the_threads() {
    let [one, many] = [1, 5].map(|threads| {
        let asked = request(&board(7, &PLANE[..3]), &[6, 6], "translations");
        let settings = Settings { threads, ..Settings::default() };
        let classes = within(settings, |budget| Classes::count(asked, budget)).unwrap();
        (0..classes.kept()).map(|class| classes.pairs(class)).collect::<Vec<_>>()
    });
    assert_eq!(one, many);
}

#[test]
fn a_limit_leaves_no_count() {
    let limit = |settings| {
        let asked = request(&board(9, &PLANE), &[8, 8], "all");
        within(settings, |budget| Classes::count(asked, budget)).err()
    };
    let few_nodes = Settings { node_limit: Some(1000), ..Settings::default() };
    assert_eq!(limit(few_nodes), Some(Error::Limit(Limit::Nodes)));
    let little_memory = Settings { memory: 1 << 20, ..Settings::default() };
    assert_eq!(limit(little_memory), Some(Error::Limit(Limit::Memory)));
}
