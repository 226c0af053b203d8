//! One rejected certificate for each rule and side condition.

use posgame_proof::CheckErrorKind::Rejected;

use crate::{BREAKER, MAKER, assert_fails, assert_rejected, before, checked};

/// Free vertices 0 to 5; the open sets are {0 1}, {0 2}, {3 4}, {3 5}; set 4 is blocked.
fn forks(to_move: &str, winner: &str) -> String {
    format!("{}to-move {to_move}\nwinner {winner}\n", before(MAKER, "to-move"))
}

#[test]
fn makers_rules() {
    let fork = "0 set 0; 0 take 1 0; 1 set 1; 1 take 2 1; 0 cases 0 1; 0 take 0 0";
    assert!(checked(forks("maker", "maker") + &fork.replace("; ", "\n") + "\nend 0").is_ok());
    assert_rejected(
        &forks("breaker", "maker"),
        &[
            ("0 set 5", "no set number 5"),
            ("0 set 4", "set 4 is not open"),
            ("0 set 0; 0 take 8 0", "no vertex number 8"),
            ("0 set 0; 0 take 6 0", "vertex 6 is not free"),
            ("0 set 0; 0 take 7 0", "vertex 7 is not free"),
            ("0 take 0 0", "slot 0 holds no lemma"),
            ("0 set 0; 0 take 0 0; 0 take 1 0", "needs a second lemma"),
            ("0 cases", "at least one lemma"),
            ("0 set 0; 0 cases 0 1", "slot 1 holds no lemma"),
            ("0 set 0; 0 cases 0 / 0 1", "no dominated pairs"),
            ("0 set 0; 0 image 0 0", "no symmetry number 0"),
            ("0 pairs", "is Breaker's"),
            ("0 potential /", "is Breaker's"),
            ("0 set 0; 0 union 0", "is Breaker's"),
            ("0 set 0; end 4000000000", "slot 4000000000 holds no lemma"),
            ("0 set 0; 0 take 0 0; end 0", "needs the winner to own vertex 1"),
            (&format!("{fork}; end 0"), "it is the loser's turn"),
            (&format!("{fork}; 0 cases 0; end 0"), "needs the winner to own vertex 0"),
            (&format!("symmetry 3 4 5 0 1 2 6 7; {fork}; 0 image 0 0; end 0"), "loser's turn"),
        ],
    );
}

#[test]
fn breakers_rules() {
    assert_rejected(
        &forks("maker", "breaker"),
        &[
            ("0 set 0", "is Maker's"),
            ("0 pairs 0 1 0 2", "vertex 0 is paired twice"),
            ("0 pairs 0 0", "vertex 0 is paired twice"),
            ("0 pairs 0 6", "vertex 6 is not free"),
            ("0 pairs 8 0", "no vertex number 8"),
            ("0 potential 0 1 6 / 0", "vertex 6 is not free"),
            ("0 potential 0 1 / 4", "set 4 is not open"),
            ("0 potential 0 1 / 5", "no set number 5"),
            ("0 potential 0 1 2 / 0 1", "not below 1"),
            ("0 potential 0 / 0", "not below 1"),
            ("0 potential / 0", "not below 1"),
            ("0 pairs; 0 take 7 0", "vertex 7 is not free"),
            ("0 pairs; 0 take 0 0; 0 take 3 0", "needs a second lemma"),
            ("0 cases", "at least one lemma"),
            ("0 pairs; 0 take 0 0; 0 cases 0", "vertex 0 has no answer"),
            ("0 pairs; 0 take 0 0; 0 cases 0 / 0 0", "vertex 0 has no answer"),
            ("0 pairs; 0 take 0 0; 0 cases 0 / 1 0", "vertex 0 has no answer"),
            ("0 pairs 0 1; 0 cases 0 / 0 1 1 2", "vertex 0 has no answer"),
            ("0 pairs; 0 take 0 0; 0 cases 0 / 0 6", "vertex 6 is not free"),
            ("0 pairs; 0 cases 0 / 8 0", "no vertex number 8"),
            ("0 pairs; 0 cases 0 / 0 8", "no vertex number 8"),
            ("0 pairs 0 1; 1 pairs 0 2; 0 union 0 1", "zone of slot 1 meets"),
            ("0 pairs; 1 take 0 0; 2 take 3 0; 0 union 1 2", "at most one first"),
            ("0 pairs; 1 take 0 0; 0 union 1 0; 0 take 3 0", "needs a second lemma"),
            ("0 pairs; 0 image 0 0", "no symmetry number 0"),
            ("0 pairs 0 1 3 4; end 0", "does not block set 1"),
            // Domination loses the set {0 2}, which holds the weak vertex but not the strong one.
            ("0 pairs; 0 take 0 0; 0 cases 0 / 0 1; 0 take 3 0; end 0", "does not block set 1"),
        ],
    );
    let first = "0 pairs 0 1 4 5; 0 take 8 0; end 0";
    assert_rejected(before(BREAKER, "0 "), &[(first, "it is the loser's turn")]);
}

#[test]
fn symmetries() {
    assert_rejected(
        &forks("maker", "maker"),
        &[
            ("symmetry 3 4 5 0 1 2", "an image for all 8 vertices"),
            ("symmetry 3 4 5 0 1 2 6 7 8", "an image for all 8 vertices"),
            ("symmetry 3 4 8 0 1 2 6 7", "no vertex number 8"),
            ("symmetry 0 1 2 0 1 2 6 7", "lists vertex 0 twice"),
            ("symmetry 0 1 2 3 4 5 7 6", "fix the owned vertex 6"),
            ("symmetry 1 0 2 3 4 5 6 7", "maps set 1 to no open set"),
            ("0 set 0; symmetry 3 4 5 0 1 2 6 7", "found `symmetry`"),
        ],
    );
}

#[test]
fn malformed_steps() {
    assert_rejected(
        &forks("maker", "breaker"),
        &[
            ("0 resign", "the name of a rule, found `resign`"),
            ("0", "the name of a rule, found the end of the line"),
            ("pairs 0 1", "a number, found `pairs`"),
            ("0 pairs 0 -1", "a number, found `-1`"),
            ("0 pairs 0 1x", "a number, found `1x`"),
            ("0 pairs 0 \u{1b}[2J", r"found `\x1b[2J`"),
            ("0 pairs 0 1 2", "odd number"),
            ("0 pairs; 0 cases 0 / 1", "odd number"),
            ("0 pairs 0 1 / 2 3", "the end of the line, found `/`"),
            ("0 potential 0 / 1 / 2", "the end of the line, found `/`"),
            ("0 set 0 1", "one set number"),
            ("0 take 0", "a vertex and a slot"),
            ("0 image 0", "a symmetry and a slot"),
            ("0 pairs; end", "a number"),
            ("0 pairs; end 0 0", "the end of the line"),
            ("0 pairs", "cut short"),
        ],
    );
    assert_rejected(BREAKER, &[("0 pairs", "after the `end` line")]);
}

#[test]
fn malformed_headers() {
    for (original, replacement, line, cause) in [
        ("rules maker-breaker\n", "", 2, "expected `rules`"),
        ("name \"two forks\"", "name forks", 3, "double quotes"),
        ("vertices 8", "vertices 9", 13, "expected `vertex`"),
        ("vertices 8", "vertices 7", 12, "expected `sets`"),
        ("vertices 8", "vertices many", 4, "a number"),
        ("vertex \"x\"", "vertex \"a\"", 12, "two vertices are named"),
        ("vertex \"x\"", "vertex \"", 12, "double quotes"),
        ("vertex \"x\"", "vertex \"x\" \"y\"", 12, "must be escaped"),
        ("vertex \"x\"", r#"vertex "x\""#, 12, "bad escape"),
        ("vertex \"x\"", r#"vertex "\n""#, 12, "bad escape"),
        ("vertex \"x\"", r#"vertex "\u{d800}""#, 12, "bad escape"),
        ("vertex \"x\"", r#"vertex "\u{+41}""#, 12, "bad escape"),
        ("sets 5", "sets 6", 19, "expected `set`"),
        ("sets 5", "sets 4", 18, "expected `to-move`"),
        ("set 0 2", "set 0 8", 15, "no vertex number 8"),
        ("owned maker 6", "owned maker 8", 19, "no vertex number 8"),
        ("owned maker 6", "owned maker 7", 20, "owned twice"),
        ("owned maker 6", "owned 6", 19, "`maker` or `breaker`"),
        ("to-move breaker", "handicap 2\nto-move breaker", 21, "found `handicap`"),
        ("winner maker", "winner draw", 22, "`maker` or `breaker`"),
        ("winner maker", "winner maker breaker", 22, "the end of the line"),
    ] {
        let outcome = checked(MAKER.replacen(original, replacement, 1));
        assert_eq!(assert_fails(outcome, Rejected, cause), line, "{replacement}");
    }
    let latin1 = [before(MAKER, "name").as_bytes(), b"name \"\xe9\"\n"].concat();
    assert_fails(checked(latin1), Rejected, "not UTF-8");
}
