use serde_json::Value;

use crate::support::{Folder, Run};

/// The answer as the table spells it.
fn value(answer: &Value) -> String {
    if let Some(score) = answer["score"].as_i64() {
        return format!("score {score}");
    }
    let named = answer["winner"].as_str().or(answer["probability"].as_str());
    match (named, answer["length"].as_u64()) {
        (Some(winner), Some(length)) => format!("{winner} in {length}"),
        (Some(value), None) => value.to_owned(),
        (None, _) => format!("not within {}", answer["within"]),
    }
}

#[test]
fn known_values_are_found_and_their_certificates_verified() {
    let folder = Folder::new();
    let proof = folder.path("known.cert");
    let found = |command: &mut std::process::Command| {
        let child = command.current_dir(env!("CARGO_MANIFEST_DIR")).spawn().unwrap();
        value(&Run::of(child).exits(0).json())
    };
    let table = include_str!("../data/known-values.tsv");
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let [game, expected, _source] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("expected three columns: {line}");
        };
        let solve = format!("solve {game} --json --threads 1");
        assert_eq!(found(&mut folder.command(&solve)), expected, "{line}");
        assert_eq!(found(folder.command(&solve).arg("--proof").arg(&proof)), expected, "{line}");
        let mut check = folder.command("check --json");
        assert_eq!(found(check.arg(&proof).args(game.split(' '))), expected, "{line}");
    }
}
