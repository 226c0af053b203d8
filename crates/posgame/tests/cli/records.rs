use serde_json::json;

use crate::support::{Folder, assert_has, run};

/// First makes five across, from `c3` to `g3`.
const RECORD: &str = "Piskvorky 9x8, 5:5, 0\r\n3,3,10\r\n1,1,9\r\n4,3,8\r\n1,2,7\r\n5,3,6\r\n\
    9,8,5\r\n6,3,4\r\n2,3,3\r\n7,3,2\r\none.exe\r\nother.exe\r\n0\r\n";

#[test]
fn a_record_is_a_position() {
    let folder = Folder::new().with("game.psq", RECORD);
    let solved = folder.run("solve game.psq").exits(0).says("First has won");
    assert_eq!(solved.err, "");
    folder.run("show game.psq").says("3 . O X X X X X . .\n");
}

#[test]
fn a_record_can_be_stopped_early_and_played_on() {
    let folder = Folder::new().with("game.psq", RECORD);
    let expected = json!({ "to_move": "first", "winner": "first", "move": ["g3"] });
    assert_has(&folder.run("solve game.psq --until 8 --within 1 --json").json(), expected);
    folder.run("show game.psq --until 1 --moves i8").says("8 . . . . . . . . O\n");
    folder.run("solve game.psq --until 10").refuses("ends after move 9");
}

#[test]
fn pasted_move_strings_are_split_into_cells() {
    let expected = run("show gomoku --moves 'h8 i9 j10'").exits(0).out;
    for pasted in ["h8i9j10", "h8_i9_j10", "'H8, I9, J10'", "'h8i9 j10'"] {
        assert_eq!(run(&format!("show gomoku --moves {pasted}")).out, expected);
    }
    run("show gomoku --moves h8i19j10").refuses("there is no vertex `i19`");
}

#[test]
fn a_converted_record_keeps_its_moves_in_order_and_its_players() {
    let folder = Folder::new().with("game.psq", RECORD);
    let written = folder.run("convert game.psq --to sgf").exits(0).out;
    let expected = "SZ[9:8]RU[0]PB[one.exe]PW[other.exe];B[cc];W[aa];B[dc];W[ab];B[ec];W[ih];B[fc];W[bc];B[gc])";
    assert!(written.replace('\n', "").ends_with(expected), "{written}");
    assert_eq!(folder.pipe(&written, "convert - --to sgf").out, written);
    run("convert gomoku --moves 'h8 a1' --to sgf").says(";B[hh]\n;W[aa]");
}
