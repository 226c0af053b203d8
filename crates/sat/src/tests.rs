use std::cell::Cell;

use posgame_proof::{Literal, Refutation};

use super::*;

const PROVING: Settings =
    Settings { prove: true, conflicts: None, memory: usize::MAX, stop: &|| false };

fn pigeons(holes: Literal) -> Formula {
    let seat = |pigeon, hole| pigeon * holes + hole + 1;
    let mut formula = Formula::new(((holes + 1) * holes) as usize);
    for pigeon in 0..=holes {
        formula.add_clause((0..holes).map(|hole| seat(pigeon, hole)));
    }
    for hole in 0..holes {
        formula.add_at_most_one(&Vec::from_iter((0..=holes).map(|pigeon| seat(pigeon, hole))));
    }
    formula
}

fn holds(formula: &Formula, value: impl Fn(usize) -> bool) -> bool {
    let is_true = |&literal: &Literal| value(literal.unsigned_abs() as usize - 1) == (literal > 0);
    formula.clauses().all(|clause| clause.iter().any(is_true))
}

fn text(refutation: &Refutation) -> String {
    let mut text = Vec::new();
    refutation.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Clauses may be empty, and may repeat a variable with either sign.
#[test]
fn answers_agree_with_trying_every_assignment() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut refuted = 0;
    for _ in 0..400 {
        let variables = random.i32(1..9);
        let mut formula = Formula::new(variables as usize);
        for _ in 0..random.usize(..30) {
            let length = if random.u8(..100) == 0 { 0 } else { random.usize(1..5) };
            let literal = |_| random.i32(1..=variables) * [1, -1][random.usize(..2)];
            formula.add_clause((0..length).map(literal));
        }
        let answer = solve(&formula, &PROVING).unwrap();
        match portable::solve(&formula, &PROVING).unwrap() {
            Answer::Satisfied(values) => assert!(holds(&formula, |index| values[index])),
            Answer::Refuted(_) => assert!(matches!(answer, Answer::Refuted(_))),
        }
        match answer {
            Answer::Satisfied(values) => assert!(holds(&formula, |index| values[index])),
            Answer::Refuted(refutation) => {
                assert!((0..1 << variables).all(|bits| !holds(&formula, |i| bits >> i & 1 == 1)));
                posgame_proof::check_refutation(&formula, &refutation.unwrap()).unwrap();
                refuted += 1;
            }
        }
    }
    assert!((100..300).contains(&refuted), "{refuted}");
}

#[test]
fn a_long_refutation_passes_our_checker_and_an_outside_one() {
    let (mut formula, mut random) = (Formula::new(190), fastrand::Rng::with_seed(2));
    for _ in 0..880 {
        formula.add_clause([0; 3].map(|_| random.i32(1..=190) * [1, -1][random.usize(..2)]));
    }
    let Ok(Answer::Refuted(Some(refutation))) = solve(&formula, &PROVING) else { panic!() };
    assert!(refutation.step_count() > 5_000, "too short to simplify the formula on the way");
    posgame_proof::check_refutation(&formula, &refutation).unwrap();
    assert!(posgame_proof::check_refutation(&pigeons(9), &refutation).is_err());

    // That checker wants the numbers without gaps.
    let mut numbers: Vec<_> = (0..=formula.clauses().len()).map(|n| n.to_string()).collect();
    let mut dense = String::new();
    for line in text(&refutation).lines().filter(|line| !line.contains('d')) {
        let (head, hints) = line.split_once(" 0 ").unwrap();
        let (number, clause) = head.split_once(' ').unwrap_or((head, ""));
        let next = numbers.last().unwrap().parse::<usize>().unwrap() + 1;
        numbers.resize(number.parse().unwrap(), String::new());
        numbers.push(next.to_string());
        let hints: Vec<_> =
            hints.split(' ').map(|h| &*numbers[h.parse::<usize>().unwrap()]).collect();
        dense += &format!("{next} {clause} 0 {}\n", hints.join(" "));
    }
    let clauses: Vec<_> = formula.clauses().map(<[Literal]>::to_vec).collect();
    ordeal_lrat::check(&clauses, &dense).unwrap();
}

#[test]
fn each_limit_ends_a_hopeless_search() {
    for solve in [solve, portable::solve] {
        let (formula, calls) = (pigeons(20), Cell::new(0));
        let stop = || calls.replace(calls.get() + 1) > 3;
        assert_eq!(solve(&formula, &Settings { stop: &stop, ..PROVING }), Err(Halt::Stopped));
        assert_eq!(
            solve(&formula, &Settings { conflicts: Some(9), ..PROVING }),
            Err(Halt::Conflicts)
        );
        for memory in [0, 500_000] {
            assert_eq!(solve(&formula, &Settings { memory, ..PROVING }), Err(Halt::Memory));
        }
    }
}
