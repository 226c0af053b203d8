//! Gomoku in which only exactly five win.

use std::collections::HashMap;

use fastrand::Rng;
use posgame::{Checker, Game, Solver};

use crate::support::{Folder, run};

/// First's only way to five makes six, and Second has an open four.
const OVERLINE: &str = "--owned first=a1,b1,c1,e1,f1 --owned second=b3,c3,d3,e3";

/// Knows only what a run of stones is. A cell holds 0 if it is free, and else 1 or -1.
struct BruteForce {
    size: [i32; 2],
    known: HashMap<Vec<i8>, i8>,
}

impl BruteForce {
    fn has_five(&self, cells: &[i8], at: usize) -> bool {
        let [columns, rows] = self.size;
        let is_own = |x, y| {
            (0..columns).contains(&x)
                && (0..rows).contains(&y)
                && cells[(y * columns + x) as usize] == cells[at]
        };
        let (x, y) = (at as i32 % columns, at as i32 / columns);
        let run = |right, down| {
            (1..).take_while(|step| is_own(x + step * right, y + step * down)).count()
        };
        let steps = [(1, 0), (0, 1), (1, 1), (1, -1)];
        cells[at] != 0
            && steps.iter().any(|&(right, down)| 1 + run(right, down) + run(-right, -down) == 5)
    }

    /// 1 if `mover` wins by taking this cell, 0 for a draw and -1 for a loss.
    fn worth(&mut self, cells: &[i8], at: usize, mover: i8) -> i8 {
        let mut next = cells.to_vec();
        next[at] = mover;
        if self.has_five(&next, at) { 1 } else { -self.value(&next, -mover) }
    }

    fn value(&mut self, cells: &[i8], mover: i8) -> i8 {
        if let Some(&value) = self.known.get(cells) {
            return value;
        }
        let free = (0..cells.len()).filter(|&at| cells[at] == 0);
        let value = free.map(|at| self.worth(cells, at, mover)).max().unwrap_or(0);
        self.known.insert(cells.to_vec(), value);
        value
    }
}

#[test]
fn results_moves_and_certificates_agree_with_brute_force() {
    let (mut rng, mut values, mut unlike_free_style) = (Rng::with_seed(1), [0; 3], 0);
    let solver = Solver::new().threads(1).memory(64 << 20).certify(true);
    while values.iter().sum::<usize>() < 150 {
        let size @ [columns, rows] = [[14, 1], [9, 2], [8, 3], [7, 6], [7, 7]][rng.usize(..5)];
        // Each row leans to one colour, so that long runs are common.
        let leanings = Vec::from_iter((0..rows).map(|_| [1, -1][rng.usize(..2)]));
        let stone =
            |at: i32| leanings[(at / columns) as usize] * if rng.u8(..8) == 0 { -1 } else { 1 };
        let mut cells = Vec::<i8>::from_iter((0..columns * rows).map(stone));
        (0..9).for_each(|_| cells[rng.usize(..(columns * rows) as usize)] = 0);
        let mut truth = BruteForce { size, known: HashMap::new() };
        if (0..cells.len()).any(|at| truth.has_five(&cells, at)) {
            continue;
        }
        let set_up = |family: &str| {
            let mut game = Game::from_spec(&format!("{family}@{columns}x{rows}"))?;
            for (name, &cell) in
                Vec::from_iter(game.vertices().map(String::from)).iter().zip(&cells)
            {
                (cell != 0)
                    .then(|| game.place(if cell > 0 { "first" } else { "second" }, name))
                    .transpose()?;
            }
            Ok::<_, posgame::Error>(game)
        };
        let (game, value) = (set_up("gomoku:exact").unwrap(), truth.value(&cells, 1));
        let (solution, mut text) = (solver.solve(&game).unwrap(), Vec::new());
        let winner = [Some("second"), None, Some("first")][(value + 1) as usize];
        assert_eq!(solution.winner().map(|player| player.name()), winner, "{}", game.to_text());
        for name in solution.best_turn().into_iter().flatten() {
            let at = game.vertices().position(|vertex| vertex == name).unwrap();
            assert_eq!(truth.worth(&cells, at, 1), value, "{name}\n{}", game.to_text());
        }
        solution.certificate().unwrap().write(&mut text).unwrap();
        assert_eq!(
            Checker::new().about(&game).check(&text[..]).unwrap().outcome(),
            solution.outcome()
        );
        values[(value + 1) as usize] += 1;
        let free_style = set_up("gomoku").and_then(|game| solver.solve(&game));
        unlike_free_style +=
            usize::from(free_style.is_ok_and(|found| found.outcome() != solution.outcome()));
    }
    assert!(
        values.iter().all(|&count| count >= 5) && unlike_free_style > 20,
        "{values:?} {unlike_free_style}"
    );
}

#[test]
fn an_overline_wins_only_in_free_style_and_a_certificate_is_about_just_one_of_the_games() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(&format!("solve gomoku {OVERLINE} --proof free.cert --json")).winner(),
        "first"
    );
    assert_eq!(
        folder.run(&format!("solve gomoku:exact {OVERLINE} --proof exact.cert --json")).winner(),
        "second"
    );
    folder.run(&format!("check exact.cert gomoku:exact {OVERLINE}")).exits(0).says("flanks");
    folder
        .run(&format!("check exact.cert gomoku {OVERLINE}"))
        .exits(1)
        .says("an overline does not win in it");
    folder
        .run(&format!("check free.cert gomoku:exact {OVERLINE}"))
        .exits(1)
        .says("an overline wins in it");
    let renamed = folder.read("free.cert").replace("\"gomoku\"", "\"gomoku:exact\"");
    folder.pipe(renamed, "check -").exits(1).says("misnames");
}

#[test]
fn large_wins_and_draws_are_certified() {
    let folder = Folder::new();
    for (game, result, rule) in [
        ("gomoku:exact --moves 'h8 a1 i9 o1'", "First wins", "\nattack\n"),
        ("gomoku:exact@6x6", "draw", "\nlemmas 0\n"),
    ] {
        folder.run(&format!("solve {game} --proof p.cert --memory 256M")).exits(0).says(result);
        assert!(folder.read("p.cert").contains(rule), "{game}");
        folder.run(&format!("check p.cert {game}")).exits(0).says(result);
    }
}

#[test]
fn a_search_goes_on_from_its_own_checkpoint_and_from_no_other() {
    let (folder, moves) =
        (Folder::new(), "--moves 'h8 e5' --checkpoint c --memory 256M --threads 1");
    folder.run(&format!("solve gomoku:exact {moves} --time-limit 300ms")).exits(3);
    folder.run(&format!("solve gomoku {moves}")).refuses("overline");
    folder.run(&format!("solve gomoku:exact {moves} --proof p.cert")).exits(0).says("First wins");
    folder.run("check p.cert").exits(0);
}

#[test]
fn a_record_keeps_its_rule_and_no_other_file_drops_it() {
    let folder = Folder::new()
        .with("six.sgf", "(;GM[4]SZ[7]RU[1];AB[aa][ba][ca][ea][fa]AW[bc][cc][dc][ec];B[da];W[fc])");
    folder.run("show six.sgf").exits(0).says("Second has won");
    folder.run("convert six.sgf --until 1 --to sgf -o out.sgf").exits(0);
    assert!(folder.read("out.sgf").contains("RU[1]"));
    assert_eq!(folder.run("solve out.sgf --json").winner(), "second");
    for format in ["sets", "hif", "pg", "qdimacs"] {
        run(&format!("convert gomoku:exact --to {format}")).refuses("overline");
    }
}

#[test]
fn what_does_not_hold_with_overlines_is_refused() {
    run("solve gomoku:renju").refuses("Renju, where Black has forbidden moves");
    for options in ["--rules misere", "--rules maker-breaker", "--bias 2:1", "--gravity"] {
        run(&format!("solve gomoku:exact@6x6 {options}")).refuses("overline");
    }
    for command in ["explain", "pairing find", "colour"] {
        run(&format!("{command} gomoku:exact@6x6")).refuses("overline");
    }
}
