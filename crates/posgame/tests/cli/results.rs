//! The certificates in `results/`, and the records that are quick enough to repeat.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::{Folder, assert_has, run};

#[test]
fn each_kept_certificate_proves_its_line_of_the_list() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../results");
    let list = fs::read_to_string(folder.join("list.tsv")).unwrap();
    let mut checked = 0;
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let Some(name) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".cert.gz")
        else {
            continue;
        };
        let mut lines = list.lines().map(|line| Vec::from_iter(line.split('\t')));
        let line =
            lines.find(|line| line[0] == name).unwrap_or_else(|| panic!("{name} is not listed"));
        let report = run(&format!("check '{}' {} --json", path.display(), line[3]));
        assert_eq!(report.winner(), line[1], "{name}");
        checked += 1;
    }
    assert!(checked >= 30, "only {checked} certificates");
}

#[test]
fn large_boards_are_won_by_grids_and_attacks() {
    for (game, winner, method) in [
        ("hj:7,3", "breaker", "grids"),
        ("mnk:15,15,5 --moves 'h8 a1'", "maker", "attack"),
        ("gomoku --moves 'h8 a1 i7 j6'", "first", "attack"),
        // The loser is to move.
        ("gomoku --moves 'a1 h8 a15 i7 o1 h7'", "second", "attack"),
    ] {
        let folder = Folder::new();
        let report =
            folder.run(&format!("solve {game} --threads 1 --proof p --json")).exits(0).json();
        assert_has(&report, json!({ "winner": winner, "method": method }));
        assert_eq!(folder.run(&format!("check p {game} --json")).winner(), winner);
        let plain = run(&format!("solve {game} --without grids,attack --time-limit 1s --json"));
        assert_ne!(plain.json()["method"], method);
    }
}
