//! One rejected certificate for each rule and side condition.

use crate::outcomes::{assert_rejected, checked};

/// The header up to its sets, then `rest`. Lines are separated by `;`, and sets by `,`.
pub fn header(rules: &str, vertices: u32, sets: &str, rest: &str) -> String {
    let names: String = (0..vertices).map(|vertex| format!("vertex \"{vertex}\"; ")).collect();
    let count = sets.split(',').count();
    let sets: String = sets.split(',').map(|set| format!("set {set}; ")).collect();
    format!("posgame-certificate 1; rules {rules}; vertices {vertices}; {names}sets {count}; {sets}{rest}")
        .replace("; ", "\n")
}

#[track_caller]
pub fn assert_accepted(header: &str, proof: &str) {
    let text = format!("{header}{}", proof.replace("; ", "\n"));
    checked(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
}

/// The rest of a header, up to the strategy by which `winner` wins.
fn win(mover: &str, winner: &str) -> String {
    format!("to-move {mover}; winner {winner}; section {winner} wins; strategy; ")
}

#[test]
pub fn headers() {
    let start = |rules| header(rules, 4, "0 1", "");
    assert_rejected(
        &start("maker-breaker"),
        &[
            ("bias 2", "a number"),
            ("bias 0 1; to-move maker", "at least one stone"),
            ("opening 1 0; to-move maker", "at least one stone"),
            ("first-moves 4; to-move maker", "not on the board"),
            ("first-moves; to-move maker", "none of the allowed first moves"),
            ("monotone; to-move maker", "belong to avoider-enforcer"),
            ("tokens 2", "belong to recycled"),
            ("other-sets 1; set 2; to-move maker", "different sets"),
            ("on-offer 0 1", "cannot be on offer"),
            ("opening 2; bias 1 2", "found `bias`"),
            ("colours; to-move black", "`maker` or `breaker`"),
            ("to-move maker; draw", "has no draws"),
            ("to-move maker; chance 1/2", "found `chance`"),
            ("to-move maker; no-win maker", "`within`"),
            ("to-move maker; winner maker within", "a number"),
            ("to-move maker; winner maker within 2 shortest 2", "found `shortest`"),
        ],
    );
    assert_rejected(
        &start("picker-chooser"),
        &[
            ("bias 2 1; to-move picker", "has no bias"),
            ("on-offer 0 0", "cannot be on offer"),
            ("on-offer 0 1; owned picker 1", "both owned and on offer"),
            ("on-offer 0 1; to-move picker", "it is chooser's move"),
            ("to-move chooser", "it is picker's move"),
        ],
    );
    assert_rejected(&start("recycled"), &[("to-move maker", "needs a number of tokens")]);
    assert_rejected(&start("random-turn"), &[("to-move maker; winner maker", "`chance`")]);
    let both_own = "other-sets 1; set 2; owned first 0 1; owned second 2; to-move first";
    assert_rejected(&start("maker-maker"), &[(both_own, "both players own a whole set")]);
}

#[test]
fn the_result_fixes_the_sections() {
    let start = header("maker-maker", 3, "0 1 2", "to-move first; ");
    let [first, second] =
        ["first", "second"].map(|p| format!("section {p} cannot-win; strategy; potential; end"));
    assert_accepted(&start, &format!("draw; {first}; {second}"));
    assert_rejected(
        &start,
        &[
            ("winner second; section first cannot-win", "calls for `section second wins`"),
            ("winner second; section second cannot-win", "calls for `section second wins`"),
            ("winner first; section first wins within 2", "calls for `section first wins`"),
            ("no-win first within 3; section first cannot-win within 2", "cannot-win within 3`"),
            ("winner first; 0 set 0", "expected `section`"),
            (&format!("draw; {first}"), "cut short"),
            (&format!("draw; {first}; section first cannot-win"), "section second cannot-win"),
            (&format!("draw; {first}; {second}; all"), "after the `end` line"),
        ],
    );
    let fork = header("maker-maker", 3, "0 1, 0 2", "to-move first; winner first shortest 3; ");
    let yes = "section first wins within 3; strategy; take 0; end";
    assert_rejected(
        &fork,
        &[
            (yes, "cut short"),
            (&format!("{yes}; section first cannot-win within 1"), "cannot-win within 2`"),
        ],
    );
}

#[test]
fn moves() {
    let fork = header("maker-maker", 4, "0 1, 0 2", &win("first", "first"));
    assert_accepted(&fork, "take 0; end");
    assert_rejected(
        &fork,
        &[
            ("all", "first needs a move here"),
            ("take 4", "not legal to take vertex 4"),
            ("offer 0 1", "not legal to offer"),
            ("shift 0 1", "not legal to shift"),
            ("done", "not legal to end the turn"),
            ("take 1; take 2", "cannot choose a move for second"),
            ("take 1; all", "first can no longer win"),
            ("end", "still needs advice"),
            ("take 0; all", "expected `end`"),
            ("take", "takes one number"),
            ("offer 1", "takes two numbers"),
            ("all 1", "takes no number"),
            ("resign", "expected advice, found `resign`"),
        ],
    );
    let late = "to-move first; winner first within 1; section first wins within 1; strategy";
    assert_rejected(&header("maker-maker", 4, "0 1, 0 2", ""), &[(late, "can no longer win")]);
    // First's two threats do not help, as Second wins at once.
    let rest = format!("other-sets 1; set 2; {}", win("second", "first"));
    assert_rejected(&header("maker-maker", 3, "0, 1", &rest), &[("all", "can no longer win")]);
    let rest = format!("first-moves 3; {}", win("breaker", "breaker"));
    let restricted = header("maker-breaker", 4, "0 1, 0 2", &rest);
    assert_rejected(&restricted, &[("take 0", "not legal"), ("potential", "are restricted")]);
}

#[test]
fn symmetries_and_images() {
    let rest = format!("other-sets 1; set 2 3; owned second 4; {}", win("first", "first"));
    assert_rejected(
        &header("maker-maker", 6, "0 1", &rest),
        &[
            ("symmetry 0 1 2", "an image for all 6 vertices"),
            ("symmetry 0 1 2 3 4 4", "lists vertex 4 twice"),
            ("symmetry 0 1 2 3 5 4", "free vertex 5 to an owned one"),
            ("symmetry 2 3 0 1 4 5", "to no open set"),
            ("image 0", "no symmetry number 0"),
            ("symmetry 0 1 2 3 4 5; image 0", "is not proved"),
            ("symmetry 1 0 2 3 4 5; take 0; image 0", "is not proved"),
        ],
    );
}

#[test]
fn cycles() {
    let position = "tokens 1; owned maker 0; owned breaker 2; ";
    let game =
        |mover, winner| header("recycled", 3, "0 1", &(position.to_owned() + &win(mover, winner)));
    assert_accepted(&game("maker", "breaker"), "all; shift 2 2; shift 2 2; all; end");
    let stuck = "shift 0 0; all; shift 0 0; all";
    assert_rejected(&game("maker", "maker"), &[(stuck, "comes back to an earlier position")]);
    let mirrored = "symmetry 1 0 2; shift 0 1; all; shift 1 1; all";
    assert_rejected(&game("maker", "maker"), &[(mirrored, "comes back")]);
    // After a move each, the position is an image of the first, which is not proved yet.
    let triple = header("recycled", 3, "0 1 2", &(position.to_owned() + &win("maker", "maker")));
    assert_rejected(&triple, &[("symmetry 2 0 1; shift 0 1; all; image 0", "is not proved")]);
    assert_rejected(&game("maker", "breaker"), &[("symmetry 0 1 2; image 0", "is not proved")]);
}

#[test]
fn potentials() {
    let failing = [("potential", "no potential decides")];
    // Each bound is met with equality, and holds once the last set has one more vertex.
    for (rules, sets, turns, mover, winner) in [
        ("maker-breaker", "0 1, 0 2", "", "maker", "breaker"),
        ("maker-breaker", "0, 1", "", "breaker", "breaker"),
        ("maker-breaker", "0, 1, 2", "bias 1 2; ", "breaker", "breaker"),
        ("maker-breaker", "0 1 2 3, 0 1 2 4 5", "bias 2 1; ", "maker", "breaker"),
        ("avoider-enforcer", "0 1, 0 2", "", "avoider", "avoider"),
        ("avoider-enforcer", "0, 1", "", "enforcer", "avoider"),
        ("picker-chooser", "0, 1", "", "picker", "chooser"),
        ("picker-painter", "0 1, 2 3", "", "picker", "painter"),
    ] {
        let rest = format!("{turns}{}", win(mover, winner));
        assert_rejected(&header(rules, 7, sets, &rest), &failing);
        assert_accepted(&header(rules, 7, &format!("{sets} 6"), &rest), "potential; end");
    }
    // These would hold as numbers, but do not give the section's answer.
    for (rules, rest) in [
        ("maker-maker", win("first", "second")),
        ("misere", win("first", "second")),
        ("chooser-picker", win("picker", "picker")),
        ("avoider-enforcer", win("avoider", "enforcer")),
        ("recycled", format!("tokens 4; {}", win("maker", "breaker"))),
        ("maker-breaker", win("maker", "maker")),
        (
            "maker-breaker",
            "to-move maker; winner breaker within 1; section breaker wins within 1; strategy; "
                .into(),
        ),
    ] {
        assert_rejected(&header(rules, 8, "0 1 2 3", &rest), &failing);
    }
}

#[test]
fn pairs() {
    let game = |rules, rest: String| header(rules, 5, "0 1 4, 2 3 4", &rest);
    let breakers = |start: &str| start.to_owned() + &win("maker", "breaker");
    let plain = game("maker-breaker", breakers("bias 1 2; owned maker 4; "));
    assert_accepted(&plain, "pairs 0 1 2 3; end");
    assert_rejected(
        &plain,
        &[
            ("pairs 0 1", "set 1 holds no pair"),
            ("pairs 0 2 1 3", "set 0 holds no pair"),
            ("pairs 0 1 1 2", "vertex 1 is paired twice"),
            ("pairs 0 0", "vertex 0 is paired twice"),
            ("pairs 0 1 2 4", "vertex 4 is not free"),
            ("pairs 0 5", "no vertex number 5"),
            ("pairs 0", "odd number"),
        ],
    );
    for (rules, rest) in [
        ("maker-breaker", breakers("bias 2 2; ")),
        ("maker-breaker", breakers("opening 1 1 2; ")),
        ("maker-maker", win("first", "second")),
        ("avoider-enforcer", format!("bias 1 2; {}", win("avoider", "avoider"))),
        ("picker-chooser", win("picker", "chooser")),
        ("chooser-picker", format!("on-offer 0 2; {}", win("chooser", "picker"))),
    ] {
        assert_rejected(&game(rules, rest), &[("pairs 0 1 2 3", "pairs prove nothing here")]);
    }
    let guarded = game("recycled", breakers("tokens 3; owned maker 0; owned breaker 1; "));
    assert_accepted(&guarded, "pairs 0 1 2 3; end");
    let unguarded = game("recycled", breakers("tokens 3; owned maker 0; "));
    assert_rejected(&unguarded, &[("pairs 0 1 2 3", "cannot stand on the partner")]);
}

#[test]
fn lemmas() {
    let section = |turns: &str, mover: &str| {
        let rest = format!(
            "{turns}to-move {mover}; no-win first within 9; section first cannot-win within 9; "
        );
        header("maker-maker", 5, "0 1 2, 0 3 4", &rest)
    };
    assert_accepted(&section("", "first"), "0 pairs 1 2 3 4; strategy; lemmas 0; end");
    assert_accepted(&section("", "second"), "0 pairs; 0 take 0 0; strategy; lemmas 0; end");
    // The lemmas and the strategy each number their own symmetries.
    let mirrored = "symmetry 0 3 4 1 2; 0 pairs 1 2; 1 image 0 0; 0 union 0 1; strategy";
    assert_accepted(&section("", "first"), &format!("{mirrored}; lemmas 0; end"));
    assert_rejected(&section("", "first"), &[(&format!("{mirrored}; image 0"), "no symmetry")]);
    assert_rejected(
        &section("", "first"),
        &[
            ("0 set 0", "is Maker's"),
            ("0 pairs; end 0", "before its `strategy` line"),
            ("strategy; lemmas 0", "slot 0 holds no lemma"),
            ("0 pairs; strategy; lemmas 1", "slot 1 holds no lemma"),
            ("0 pairs; strategy; lemmas", "at least one slot"),
            ("0 pairs 1 2; strategy; lemmas 0", "does not block set 1"),
            ("0 pairs; 0 take 0 0; strategy; lemmas 0; end", "still needs advice"),
            ("0 pairs; 0 take 0 0; strategy; lemmas 0; lemmas 0", "has a stone in the zone"),
        ],
    );
    let pairing = [("0 pairs 1 2 3 4; strategy; lemmas 0", "lemmas prove nothing here")];
    assert_rejected(&section("bias 2 2; ", "first"), &pairing);
    let win = "to-move first; winner second; section second wins; ";
    assert_rejected(&header("maker-maker", 5, "0 1 2, 0 3 4", win), &pairing);
}

#[test]
fn diagrams() {
    let start = header("random-turn", 5, "0, 1 2, 0 3", "to-move maker; ");
    assert_accepted(&start, "chance 5/8; branch 0; branch 1; branch 2; end");
    assert_rejected(
        &start,
        &[
            ("chance 10/16; branch 0; branch 1; branch 2; end", "the chance `5/8`, not `10/16`"),
            ("chance 5/8; branch 1", "vertex 1 is in none of the sets"),
            ("chance 5/8; branch 3", "vertex 3 is in none of the sets"),
            ("chance 5/8; branch 0; end", "expected `branch`"),
            ("chance 5/8; branch 0; branch 1; branch 2; branch 3", "expected `end`"),
        ],
    );
}
