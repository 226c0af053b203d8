//! The command. That every line of an analysis can be played out is tested with the crate `cases`.

use crate::support::{ENDLESS, FORK, Folder, run};

#[test]
fn designs_get_short_analyses() {
    for (game, winner) in
        [("transversal:4,4", "breaker"), ("affine:2,4 --rules maker-maker", "first")]
    {
        let found = run(&format!("strategy {game} --json")).exits(0).json();
        assert_eq!(found["winner"], winner);
        assert!((2..60).contains(&found["lines"].as_u64().unwrap()), "{found}");
    }
}

#[test]
fn it_speaks_in_the_games_names_and_takes_a_certificate() {
    let folder = Folder::new().with("fork.txt", FORK);
    folder.run("strategy fork.txt").exits(0).says("Maker plays hub. Fork at left and right.");
    folder.run("solve fork.txt --proof p.cert").exits(0);
    folder.run("strategy p.cert").exits(0).says("Maker plays hub.");
    let false_one = folder.read("p.cert").replace("winner maker", "winner breaker");
    folder.with("false.cert", false_one).run("strategy false.cert").exits(1);
    run("strategy tictactoe").exits(0).says("First keeps Second").says("Second keeps First");
    run("strategy domination@P5 --first staller").exits(0).says("Staller plays");
}

#[test]
fn its_tree_opens_as_a_record() {
    let folder = Folder::new();
    folder.run("strategy hex:3 -o tree.sgf").exits(0);
    folder.run("show tree.sgf").exits(0);
    folder.run("solve hex:3 --hints tree.sgf").exits(0);
    folder.run("strategy projective:2,2 -o other.sgf").exits(2);
    assert_eq!(folder.files(), ["tree.sgf"]);
}

#[test]
fn what_has_no_analysis_says_so() {
    run("strategy incidence@P4").refuses("score");
    run(&format!("strategy {ENDLESS} --time-limit 300ms")).exits(3);
}
