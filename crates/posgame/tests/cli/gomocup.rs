use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use posgame::{Game, Solver};

use crate::support::{Folder, Run};

fn replies(commands: &str) -> Vec<String> {
    let out =
        Folder::new().pipe(format!("INFO timeout_turn 300\r\n{commands}"), "gomocup").exits(0).out;
    out.lines().map(String::from).collect()
}

/// The brain's stones, and the opponent's.
fn board(stones: [&str; 2]) -> String {
    let lines = (1..)
        .zip(stones)
        .flat_map(|(field, own)| own.split(' ').map(move |cell| format!("{cell},{field}\r\n")));
    format!("BOARD\r\n{}DONE\r\n", String::from_iter(lines))
}

#[test]
fn it_wins_or_blocks_by_the_rule_that_it_is_told_even_with_no_time() {
    let six = board(["0,0 1,0 2,0 4,0 5,0 2,7", "3,7 4,7 5,7 6,7 9,9 9,11"]);
    for limits in ["", "INFO timeout_turn 0\n", "INFO time_left -5\nINFO max_memory 1\n"] {
        assert_eq!(replies(&format!("START 15\n{limits}{six}")), ["OK", "3,0"]);
        assert_eq!(replies(&format!("START 20\nINFO rule 1\n{limits}{six}")), ["OK", "7,7"]);
    }
}

#[test]
fn it_keeps_the_board_from_command_to_command() {
    let script = [
        ("TURN 1,1", "ERROR START must come first"),
        ("START 4", "ERROR a side has from 5"),
        ("rectstart 6,5", "OK"),
        ("PLAY 5,4", "5,4"),
        ("TURN 5,4", "ERROR 5,4 is taken"),
        ("TURN 4,5", "ERROR 4,5 is off the board"),
        ("TURN one,two", "ERROR expected x,y"),
        ("BOARD\n1,1,3\nDONE", "ERROR `1,1,3` must end in 1"),
        ("TAKEBACK 5,4", "OK"),
        ("TAKEBACK 5,4", "ERROR 5,4 has no stone"),
        ("BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\nDONE", "4,0"),
        ("TURN 4,0", "ERROR 4,0 is taken"),
        ("RESTART", "OK"),
        ("PLAY 4,0", "4,0"),
        ("SWAP2BOARD\n1,1\nDONE", "UNKNOWN"),
        ("INFO folder C:\\brains\n\nABOUT", "name=\"posgame\", version="),
        ("INFO rule 4\nTURN 0,0", "ERROR the rule 4 stands for Renju"),
        ("INFO rule 0\nTURN 0,0\nEND\nABOUT", ""),
    ];
    let found = replies(&script.map(|(command, _)| command).join("\n"));
    assert_eq!(found.len(), script.len(), "{found:?}");
    for ((command, start), reply) in script.iter().zip(&found) {
        assert!(
            reply.starts_with(start) && (!start.is_empty() || reply.len() == 3),
            "{command}: {reply}"
        );
    }
}

#[test]
fn a_manager_can_start_it_by_name_with_no_arguments() {
    let mut brain = Command::new(env!("CARGO_BIN_EXE_pbrain-posgame"));
    let mut child = brain.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"START 15\nINFO timeout_turn 200\nBEGIN\nEND\n")
        .unwrap();
    let out = Run::of(child).exits(0).out;
    let (x, y) = out.strip_prefix("OK\n").and_then(|cell| cell.trim().split_once(',')).unwrap();
    assert!([x, y].iter().all(|at| (2..13).contains(&at.parse::<u8>().unwrap())), "{out}");
}

/// With no time to think, only the certificate can win these games.
#[test]
fn with_the_certificate_it_wins_as_black() {
    let certificate = concat!(env!("CARGO_MANIFEST_DIR"), "/../../results/gomoku.cert.gz");
    let mut brain = Command::new(env!("CARGO_BIN_EXE_pbrain-posgame"));
    brain.args(["--certificate", certificate]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = brain.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut replies = BufReader::new(output).lines();
    let mut ask = |command: &str| {
        writeln!(input, "INFO timeout_turn 0\n{command}").unwrap();
        replies.next().unwrap().unwrap()
    };
    let (mut random, white) =
        (fastrand::Rng::with_seed(1), Solver::new().threads(1).node_limit(40));
    for _ in 0..6 {
        let mut game = Game::from_spec("gomoku").unwrap();
        let names = Vec::from_iter(game.vertices().map(String::from));
        assert_eq!(ask("START 15"), "OK");
        let mut reply = ask("BEGIN");
        // White starts at random beside the centre, and then does its best.
        let mut opening = random.choice(["h9", "g7", "i7", "g8"]).map(String::from);
        loop {
            let (x, y) = reply.split_once(',').unwrap();
            game.play(&names[x.parse::<usize>().unwrap() + 15 * y.parse::<usize>().unwrap()])
                .unwrap();
            let Some(name) = opening.take().or_else(|| Some(white.suggest(&game).unwrap()?.name))
            else {
                break;
            };
            game.play(&name).unwrap();
            assert!(!game.is_over(), "White has won");
            let cell = names.iter().position(|known| *known == name).unwrap();
            reply = ask(&format!("TURN {},{}", cell % 15, cell / 15));
        }
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_certificate_is_verified_and_serves_only_its_own_game() {
    let folder = Folder::new();
    folder.run("solve gomoku@7x7 --owned first=c4,d4,e4 --proof p.cert").exits(0);
    let script = format!("INFO timeout_turn 100\nSTART 15\n{}", board(["0,0 1,0 2,0 3,0", "9,9"]));
    assert_eq!(folder.pipe(script, "gomocup --certificate p.cert").exits(0).out, "OK\n4,0\n");

    folder.run("solve tictactoe --rules maker-breaker --proof weak.cert").exits(0);
    folder.pipe("", "gomocup --certificate weak.cert").refuses("cannot be played");
    let text = folder.read("p.cert").replace("winner first", "winner second");
    folder
        .with("false.cert", text)
        .pipe("", "gomocup --certificate false.cert")
        .refuses("false.cert");
}
