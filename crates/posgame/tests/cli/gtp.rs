use std::time::{Duration, Instant};

use crate::support::Folder;

fn replies(commands: &str) -> Vec<String> {
    let folder = Folder::new().with("game.sgf", "(;GM[11]SZ[4:3];B[a1];W[b2])");
    let out = folder.pipe(commands, "gtp --time-limit 200ms").exits(0).out;
    out.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned()).collect()
}

#[test]
fn hexgui_attaches_and_solves() {
    let script = [
        ("name", "= posgame"),
        ("7 boardsize 3 3 # comment\r", "=7"),
        ("clear_board", "="),
        ("play black A2", "="),
        ("param_dfpn use_guifx 1", "="),
        ("dfpn-solve-state white", "= black"),
        ("play w swap-pieces", "="),
        ("all_legal_moves", "= a1 b1 c1 b2 c2 a3 b3 c3"),
        ("dfpn-solve-state w", "= black"),
        ("undo", "="),
        ("undo", "="),
        ("undo", "? cannot undo"),
        ("dfpn-solver-find-winning b", "= c1 a2 b2 c2 a3"),
        ("play b b1", "="),
        ("play b b2", "="),
        ("8 play w b2", "?8 `b2` cannot be taken: Black owns it already"),
        ("play w a3", "="),
        ("genmove b", "= b3"),
        ("genmove w", "= resign"),
        ("final_score", "= B+"),
        ("loadsgf game.sgf 1", "="),
        ("all_legal_moves", "= b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 d3"),
        ("play red a1", "? the colour must be black or white"),
        ("fly", "? unknown command"),
        ("quit", "="),
    ];
    let (commands, expected): (Vec<_>, Vec<_>) = script.into_iter().unzip();
    assert_eq!(replies(&commands.join("\n")), expected);
}

#[test]
fn a_lost_side_still_moves_and_no_reply_holds_a_blank_line() {
    let replies =
        replies("boardsize 3\nplay b b2\ngenmove w\nshowboard\nhexgui-analyze_commands\n");
    assert_eq!(replies.len(), 5);
    assert_eq!(replies[2].len(), "= a1".len());
    assert!(replies[4].contains("dfpn-solve-state %m"));
}

#[test]
fn an_interrupt_stops_the_search_and_not_the_engine() {
    let replies = replies(
        "boardsize 13\nplay b a1\ndfpn-solve-state w\n# interrupt\nboardsize 2\ndfpn-solve-state b\n",
    );
    assert_eq!(replies[2..], ["= unknown", "=", "= black"]);
}

#[test]
fn undo_goes_back_through_a_loaded_record() {
    let loaded =
        replies("loadsgf game.sgf 9\nundo\nall_legal_moves\nundo\nall_legal_moves\nundo\n");
    let rest = "b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 d3";
    assert_eq!(
        loaded,
        ["=", "=", &format!("= {rest}"), "=", &format!("= a1 {rest}"), "? cannot undo"]
    );
    assert_eq!(replies("loadsgf game.sgf 1\nundo\nundo\n"), ["=", "=", "? cannot undo"]);
}

#[test]
fn a_swap_is_taken_only_where_it_is_allowed() {
    let replies = replies(
        "play w swap-pieces\nplay b a2\nparam_game allow_swap 0\nplay w swap-pieces\n\
         param_game allow_swap 1\nplay w swap-pieces\n",
    );
    assert_eq!(
        Vec::from_iter(replies.iter().map(|reply| &reply[..1])),
        ["?", "=", "=", "?", "=", "="]
    );
}

#[test]
fn the_clock_limits_a_move() {
    let commands = "boardsize 13\nkomi 0.5\ntime_settings 600 30 5\ntime_left b 1 0\ntime_left w 0.2 1\n\
        play b a1\ngenmove w\ngenmove b\nkomi much\n";
    let start = Instant::now();
    let out = Folder::new().pipe(commands, "gtp --time-limit 5m").exits(0).out;
    assert!(start.elapsed() < Duration::from_secs(60));
    assert_eq!(
        String::from_iter(out.split_terminator("\n\n").map(|reply| &reply[..1])),
        "========?"
    );
}
