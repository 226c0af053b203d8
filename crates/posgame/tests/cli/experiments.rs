use serde_json::{Value, json};

use crate::support::{Folder, assert_has, run};

fn answer(arguments: &str) -> Value {
    run(&format!("{arguments} --json")).exits(0).json()
}

#[test]
fn maker_builds_a_hamilton_cycle_on_k8() {
    let folder = Folder::new();
    assert_eq!(folder.run("solve hamilton-cycle@K8 --proof p --json").winner(), "maker");
    assert_eq!(folder.run("check p hamilton-cycle@K8 --json").winner(), "maker");
}

#[test]
fn a_threshold_lies_between_two_certified_biases() {
    let folder = Folder::new();
    let found = folder.run("threshold connectivity@K6 --proofs p --json").exits(0).json();
    assert_eq!(found["threshold"], json!([1, 3]));
    for (bias, winner) in [(2, "maker"), (3, "breaker")] {
        let check = format!("check p/bias-1-{bias}.cert connectivity@K6 --bias 1:{bias} --json");
        assert_eq!(folder.run(&check).winner(), winner);
    }
    let predicted = answer("threshold connectivity@K100 --predict");
    let density = predicted["heuristic"]["density"].as_f64().unwrap();
    assert!((density / (100f64.ln() / 100.0) - 1.0).abs() < 0.2, "{predicted}");
    let clique_number = answer("threshold clique:3@K256 --predict")["clique_number"].as_f64();
    assert!((clique_number.unwrap() - 9.885).abs() < 0.001);
}

#[test]
fn a_predicted_exponent_is_in_lowest_terms() {
    for (size, exponent) in [(2, "2"), (3, "1"), (4, "2/3"), (5, "1/2"), (7, "1/3")] {
        let found = answer(&format!("threshold clique:{size}@K7 --predict"));
        assert_eq!(found["asymptotic"]["formula"], format!("n^(-{exponent})"));
    }
}

#[test]
fn a_prediction_is_about_the_game_that_is_asked() {
    let text = |game: &str| run(&format!("threshold {game} --predict")).exits(0).out;
    assert!(text("clique:3@K6").contains("Beck's clique number"));
    let with_stones = "clique:3@K6 --owned breaker=0-1";
    let avoided = "clique:3@K6 --rules avoider-enforcer";
    for game in ["connectivity@K6", "matching@K6", "sim", with_stones, avoided] {
        assert!(!text(game).contains("Beck"), "{game}");
        assert_eq!(answer(&format!("threshold {game} --predict"))["clique_number"], Value::Null);
    }
    for game in [with_stones, "min-degree:6@K6"] {
        assert!(!text(game).contains("For large n"), "{game}");
    }
    assert!(text(avoided).contains("completes a losing set half the time"));
    for race in ["tictactoe", "sim"] {
        assert!(!text(race).contains("suggests"), "{race}");
    }
}

fn csv_rows(arguments: &str) -> Vec<Vec<String>> {
    let text = run(&format!("simulate {arguments} --csv")).exits(0).out;
    text.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect()
}

#[test]
fn random_play_of_tictactoe_has_its_known_rate_on_any_number_of_threads() {
    let rows = csv_rows("tictactoe --games 20000 --seed 1 --threads 1");
    assert_eq!(rows, csv_rows("tictactoe --games 20000 --seed 1 --threads 3"));
    assert_ne!(rows, csv_rows("tictactoe --games 20000 --seed 2"));
    let [low, high] = [12, 13].map(|column| rows[0][column].parse::<f64>().unwrap());
    assert!(low < 737.0 / 1260.0 && 737.0 / 1260.0 < high && high - low < 0.02, "{rows:?}");
}

#[test]
fn a_player_with_a_winning_strategy_wins_every_game() {
    for (match_up, leads_wins) in [
        ("mnk:5,5,4 --players perfect,potential", "20"),
        ("mnk:5,5,5 --players potential,pairing", "0"),
        ("mnk:4,4,4 --players potential,potential --first breaker", "0"),
        ("hex:4 --players perfect,random", "20"),
    ] {
        assert_eq!(csv_rows(&format!("{match_up} --games 20"))[0][6], leads_wins, "{match_up}");
    }
    run("simulate mnk:3,3,3 --players random,pairing").refuses("pairing");
}

#[test]
fn sweeps_give_a_row_each_and_a_plot() {
    let rows = csv_rows("hex:11 --keep 0..1/0.5 --games 200");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row[4].as_str())), ["0", "0.5", "1"]);
    assert_eq!(rows[0][6], "0");
    let folder = Folder::new();
    let table = folder.run("simulate connectivity@K40 --biases 1:2..20/6 --games 50 -o rates.svg");
    assert_eq!(table.exits(0).out.lines().count(), 5);
    assert!(roxmltree::Document::parse(&folder.read("rates.svg")).is_ok());
    run("simulate hex:5 --biases 1:5..2").refuses("1:1..20");
}

#[test]
fn degree_games_have_values_and_strategies() {
    assert_eq!(answer("degree K6")["value"], 2);
    assert_eq!(answer("degree K5 --rules picker-painter")["value"], 2);
    let played = answer("degree K200 --against greedy --games 2");
    let scores = played["scores"].as_object().unwrap();
    assert!(scores.keys().all(|score| score.parse::<u64>().ok() >= played["guarantee"].as_u64()));
    assert!(played["guarantee"].as_u64() > Some(70));
    run("degree K200").refuses("--against");
}

#[test]
fn the_bandwidth_of_a_y_board_is_its_side() {
    for side in 2..=6 {
        assert_eq!(answer(&format!("bandwidth y:{side}"))["bandwidth"], side);
    }
    assert_has(&answer("bandwidth grid3x3 --game"), json!({ "bandwidth": 3, "winner": "first" }));
    assert_has(
        &answer("bandwidth grid10x10 --game"),
        json!({ "bandwidth": 10, "winner": "second" }),
    );
}

#[test]
fn kaplanskys_game_is_solved_played_and_simulated() {
    assert_eq!(answer("kaplansky solve 3 3x3 --rules maker-maker")["winner"], "draw");
    // Its lines hold three points at most, so the two games are one.
    for tokens in 3..=4 {
        let recycled = format!("--rules recycled --tokens {tokens}");
        let listed = answer(&format!("solve mnk:3,3,3 {recycled}"));
        assert_eq!(
            answer(&format!("kaplansky solve 3 3x3 {recycled}"))["winner"],
            listed["winner"]
        );
    }
    run("kaplansky simulate 4 --players potential,random --games 10").exits(0).says("10");
    let played = Folder::new().pipe("nonsense\n0,0\n1/2,7\n3,3\nquit\n", "kaplansky play 2");
    played.exits(0).says("No move was made").says("Maker has won");
}

#[test]
fn the_board_for_a_triangle_meets_becks_criterion() {
    assert_eq!(answer("solve congruent:triangle")["winner"], "maker");
    let points = run("shape triangle --points").exits(0).out;
    // Among the listed points the copies are found again, from their distances alone.
    let folder = Folder::new().with("points.csv", points);
    let sets = folder.run("convert congruent:triangle@points.csv --to sets").exits(0).out;
    assert!(sets.lines().filter(|line| line.split(' ').count() == 3).count() >= 108, "{sets}");
    folder.with("p.csv", "0,0\n#DIV/0!,1\n").run("solve congruent:square@p.csv").refuses("line 2");
    assert_eq!(answer("solve congruent:square@5x5")["winner"], "breaker");
}

#[test]
fn no_narrower_order_is_certified() {
    for (graph, width) in [("grid3x4", 3), ("petersen", 5), ("K4", 3), ("P5", 1)] {
        let folder = Folder::new();
        let found = folder.run(&format!("bandwidth {graph} --proof p.cert --json")).exits(0).json();
        assert_has(&found, json!({ "bandwidth": width, "proof": "p.cert" }));
        let narrower = format!("check p.cert bandwidth:{}@{graph}", width - 1);
        folder.run(&narrower).exits(0).says("no proper 2-colouring");
        folder.run(&format!("check p.cert bandwidth:{width}@{graph}")).exits(1);
        assert_eq!(answer(&format!("colour bandwidth:{width}@{graph}"))["status"], "found");
    }
}

#[test]
fn games_without_winning_sets_are_certified() {
    for (line, winner, words) in [
        (
            "kaplansky solve 3 3x3 --proof p",
            "maker",
            "3 on a line, among the certificate's 9 points",
        ),
        ("kaplansky solve 4 4x4 --proof p", "breaker", "Maker starts"),
        ("kaplansky solve 3 3x3 --rules maker-maker --proof p", "draw", "Neither player wins"),
        ("kaplansky solve 3 3x3 --rules recycled --tokens 2 --proof p", "breaker", "2 tokens each"),
        ("bandwidth grid3x3 --game --game-proof p", "first", "less than 3"),
        ("bandwidth grid10x10 --game --game-proof p", "second", "100 nodes"),
        ("bandwidth K4 --game --game-proof p", "first", "6 edges"),
    ] {
        let folder = Folder::new();
        assert_eq!(folder.run(&format!("{line} --json")).winner(), winner, "{line}");
        assert_eq!(folder.run("check p --json").says(words).winner(), winner, "{line}");
        folder.run("check p mnk:3,3,3").exits(1).says("another game");
    }
    let folder = Folder::new();
    folder.run("degree K5 --rules picker-painter --proofs p").exits(0).says("a lead of 2");
    folder.run("check p/degree-2.cert").exits(0).says("Painter wins").says("a lead of 2");
    folder.run("check p/degree-3.cert").exits(0).says("Picker wins");
}
