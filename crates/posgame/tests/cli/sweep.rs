use serde_json::{Value, json};

use crate::support::{ENDLESS, FORK, Folder, Run, assert_has, run};

fn cells(run: Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(arguments: &str, key: &str) -> Value {
    cells(run(&format!("sweep {arguments} --json")).exits(0))
        .iter()
        .map(|cell| cell[key].clone())
        .collect()
}

#[test]
fn published_tables_are_reproduced() {
    assert_eq!(
        column("domination@grid2x{1..9} --shortest", "length"),
        json!([1, 2, 3, 4, 4, 5, 6, 7, 8])
    );
    assert_eq!(
        column("domination@grid2x{1..6} --shortest --first staller", "length"),
        json!([1, 2, 3, 4, 5, 6])
    );
    assert_eq!(
        column("domination@P{3..15..2} --shortest --first staller", "length"),
        json!([2, 3, 3, 4, 4, 4, 4])
    );
    assert_eq!(column("incidence@P{2..11}", "score"), json!([0, 1, 1, 1, 1, 1, 2, 2, 2, 2]));
    for cell in cells(run("sweep total-domination@grid{m=2..5}x{n=2..5} --first both --json")) {
        let are_even = ["m", "n"].iter().all(|side| cell[side].as_u64().unwrap() % 2 == 0);
        assert_eq!(cell["winner"] == "dominator", are_even, "{cell}");
    }
}

#[test]
fn a_cell_has_the_keys_and_the_values_of_solve() {
    let arguments = "mnk:{3..4},3,3 --bias 1:{1..2} --first both --shortest --json --threads 1";
    let found = cells(run(&format!("sweep {arguments}")).exits(0));
    assert_eq!(found.len(), 8);
    for cell in found {
        let [game, bias, first] =
            ["game", "bias", "to_move"].map(|key| cell[key].as_str().unwrap());
        let alone =
            run(&format!("solve {game} --bias {bias} --first {first} --shortest --json")).json();
        assert!(alone.as_object().unwrap().keys().all(|key| cell.get(key).is_some()), "{cell}");
        assert_has(&cell, json!({ "winner": alone["winner"], "length": alone["length"] }));
    }
}

#[test]
fn two_ranges_give_a_matrix() {
    let found = run("sweep mnk:{3..5},{4..5},4").exits(0);
    let rows =
        Vec::from_iter(found.out.lines().skip(1).map(|row| Vec::from_iter(row.split_whitespace())));
    assert_eq!(
        rows,
        [["3", "breaker", "breaker"], ["4", "breaker", "breaker"], ["5", "breaker", "maker"]]
    );
    run("sweep mnk:{3..5},{4..5},4 --latex")
        .exits(0)
        .says("\\toprule")
        .says("$5$ & breaker & maker \\\\");
    assert_eq!(run("sweep mnk:{3..5},{4..5},4 --csv").exits(0).out.lines().count(), 7);
}

#[test]
fn bad_and_unknown_cells_stay_in_their_places() {
    let arguments =
        format!("sweep affine:2,{{5..6}} {ENDLESS} tictactoe --time-limit 500ms --json");
    let found = cells(run(&arguments).exits(2).complains("affine:2,6"));
    let statuses = Vec::from_iter(found.iter().map(|cell| &cell["status"]));
    assert_eq!(statuses[1..], ["error", "unknown", "solved"]);
    run(&format!("sweep {ENDLESS} tictactoe --time-limit 200ms"))
        .exits(3)
        .says("unknown")
        .says("draw");
    run("sweep mnk:{1..1000},{1..1000},4").refuses("at most 100000 cells");
    run("sweep mnk:{1..x},3,3").refuses("whole numbers");
}

#[test]
fn it_stops_where_the_winner_changes() {
    let found = cells(run("sweep rado:{2..4}@{1..30} --until-change --json").exits(0));
    let wins = found.iter().filter(|cell| cell["winner"] == "maker");
    assert_eq!(
        Vec::from_iter(wins.map(|cell| &cell["game"])),
        ["rado:2@7", "rado:3@12", "rado:4@19"]
    );
    assert_eq!(found.iter().filter(|cell| cell["status"] == "skipped").count(), 23 + 18 + 11);
}

#[test]
fn only_maker_breaker_is_inferred_and_that_is_marked() {
    let games = "mnk:{2..4},{2..4},3 --first both --threads 1";
    assert_eq!(column(&format!("{games} --infer"), "winner"), column(games, "winner"));
    run(&format!("sweep {games} --infer")).says("maker*");
    for arguments in [games.into(), format!("{games} --infer --rules maker-maker")] {
        assert!(column(&arguments, "inferred_from").as_array().unwrap().iter().all(Value::is_null));
    }
}

#[test]
fn it_goes_on_from_a_checkpoint_unless_a_game_has_changed() {
    let folder = Folder::new().with("game.txt", FORK);
    let sweep = || cells(folder.run("sweep game.txt mnk:5,5,4 --checkpoint saved --json").exits(0));
    let first = sweep();
    assert_eq!(sweep(), first);
    std::fs::write(folder.path("game.txt"), "a b\n").unwrap();
    let again = sweep();
    assert_eq!((&again[0]["winner"], &again[1]), (&json!("breaker"), &first[1]));
    folder.run("sweep tictactoe --checkpoint game.txt").refuses("no sweep's checkpoint");
    assert_eq!(folder.read("game.txt"), "a b\n");
}

#[test]
fn a_stored_checkpoint_opens_also_if_its_last_line_is_cut() {
    let stored = include_str!("../data/long-runs/sweep-v1.checkpoint");
    let folder = Folder::new().with("saved", format!("{stored}{{\"digest\":\"0"));
    let found = cells(folder.run("sweep mnk:{4..5},5,4 --checkpoint saved --json").exits(0));
    for (cell, line) in found.iter().zip(stored.lines().skip(1)) {
        let result = &serde_json::from_str::<Value>(line).unwrap()["result"];
        assert_has(cell, json!({ "winner": result["winner"], "seconds": result["seconds"] }));
    }
}

#[test]
fn each_cell_gets_a_certificate() {
    let folder = Folder::new();
    let found = cells(
        folder
            .run("sweep incidence@C{3..4} connect4@4x{3..4} --first both --proofs all --json")
            .exits(0),
    );
    assert_eq!(
        std::fs::read_dir(folder.path("all"))
            .unwrap()
            .flatten()
            .filter(|file| file.path().extension().is_some_and(|end| end == "cert"))
            .count(),
        8
    );
    for cell in found {
        let [proof, game, first] =
            ["proof", "game", "to_move"].map(|key| cell[key].as_str().unwrap());
        folder.run(&format!("check '{proof}' {game} --first {first}")).exits(0);
    }
}

#[test]
fn a_chart_has_the_cells_of_its_table_also_after_a_change() {
    let folder = Folder::new();
    let table = folder.run("sweep rado:{2..3}@{6..20} --until-change -o map.svg").exits(0).out;
    let is_cell = |word: &&str| ["maker", "breaker", "skipped"].contains(word);
    let rows = table.split("\n\n").next().unwrap();
    let (svg, listed) =
        (folder.read("map.svg"), Vec::from_iter(rows.split_whitespace().filter(is_cell)));
    assert_eq!(listed.len(), 2 * 7);
    assert_eq!(Vec::from_iter(svg.split(['<', '>']).map(str::trim).filter(is_cell)), listed);
}
