//! Theorems, bounds on a chance and colourings: what each accepts, and each way to fail.

use fastrand::Rng;
use posgame_model::{Ending, Game, Player, Rules, Vertex};
use posgame_proof::{CertificateWriter, Theorem, Verdict};

use crate::games::{random_game, rules_with_strategies};
use crate::minimax::Minimax;
use crate::outcomes::{assert_rejected, checked};
use crate::rejections::{assert_accepted, header};

fn wins(rest: &str, winner: &str) -> String {
    format!("{rest}; winner {winner}; section {winner} wins; ")
}

fn cannot_win(rest: &str, player: &str) -> String {
    format!("{rest}; no-win {player}; section {player} cannot-win; ")
}

#[track_caller]
fn assert_refused(header: &str, proof: &str, cause: &str) {
    assert_rejected(header, &[(proof, cause)]);
}

#[test]
fn conditions_of_every_theorem() {
    let game = |rest: &str| header("maker-breaker", 4, "0 1 2", rest);
    let start = game(&wins("to-move maker", "breaker"));
    assert_accepted(&start, "theorem potential; end");
    assert_accepted(&start, "theorem pairs 0 1; end");
    assert_rejected(
        &start,
        &[
            ("theorem luck", "expected a theorem"),
            ("theorem potential 0 1", "no number"),
            ("theorem pairs 0", "odd number"),
            ("theorem pairs 0 3", "holds no pair"),
            ("theorem potential; all", "`end`"),
        ],
    );
    for (rest, cause) in [
        (wins("owned maker 0 1 2; to-move maker", "breaker"), "play has not ended"),
        (wins("first-moves 3; to-move breaker", "breaker"), "every first move"),
        (
            "to-move maker; no-win maker within 2; section maker cannot-win within 2; ".into(),
            "bound",
        ),
        (wins("to-move maker", "maker"), "proves nothing here"),
    ] {
        assert_refused(&game(&rest), "theorem potential", cause);
    }
    let biased = game(&wins("bias 2 1; to-move maker", "breaker"));
    assert_refused(&biased, "theorem pairs 0 1", "pairs prove nothing");
}

#[test]
fn a_potential_is_exact() {
    let run = |size: u32| (0..size).map(|v| v.to_string()).collect::<Vec<_>>().join(" ");
    let sets: Vec<_> = (1..=150).map(run).collect();
    let start =
        |sets: &str| header("maker-breaker", 151, sets, &wins("to-move breaker", "breaker"));
    // The total is 1 - 2^-150, which a leaf rounds up; a repeated set adds nothing.
    assert_accepted(&start(&(sets.join(",") + ",0")), "theorem potential; end");
    let full = format!("{},{} 150", sets.join(","), run(149));
    assert_refused(&start(&full), "theorem potential", "not below 1");

    // Against two stones a turn, a set of three weighs 2^(-3/2).
    let biased =
        |sets| header("maker-breaker", 5, sets, &wins("bias 2 1; to-move breaker", "breaker"));
    assert_accepted(&biased("0 1 2,0 1 3"), "theorem potential; end");
    assert_refused(&biased("0 1 2,0 1 3,0 1 4"), "theorem potential", "not below 1");
}

#[test]
fn becks_criterion() {
    let game = |rules, sets, rest: String| header(rules, 4, sets, &rest);
    let fork = "0 1,0 2";
    assert_accepted(
        &game("maker-breaker", fork, wins("to-move maker", "maker")),
        "theorem beck; end",
    );
    for (rules, sets, rest, cause) in [
        ("maker-breaker", "0 1", wins("to-move maker", "maker"), "do not weigh more"),
        ("maker-breaker", "0 1,0 1", wins("to-move maker", "maker"), "do not weigh more"),
        ("maker-breaker", fork, wins("to-move breaker", "maker"), "do not weigh more"),
        ("maker-breaker", fork, wins("bias 1 2; to-move maker", "maker"), "do not weigh more"),
        ("maker-breaker", fork, wins("to-move maker", "breaker"), "is for Maker"),
        ("maker-maker", fork, wins("to-move first", "first"), "is for Maker"),
    ] {
        assert_refused(&game(rules, sets, rest), "theorem beck", cause);
    }
}

#[test]
fn stealing() {
    let game = |rules, rest: String| header(rules, 4, "0 1,2 3", &rest);
    let strong = |rest| game("maker-maker", cannot_win(rest, "second"));
    assert_accepted(&strong("to-move first"), "theorem stealing; end");
    let level = strong("owned first 0; owned second 3; to-move first");
    assert_accepted(&level, "theorem stealing 1 2; end");
    assert_rejected(
        &level,
        &[
            ("theorem stealing", "no open set of the other"),
            ("theorem stealing 0 3 1 2", "not free"),
            ("theorem stealing 1 2 2 1", "paired twice"),
            ("theorem stealing 1 4", "no vertex number 4"),
        ],
    );
    for (start, cause) in [
        (strong("to-move second"), "shows only"),
        (strong("bias 1 2; to-move first"), "is smaller"),
        (strong("bias 2 2; opening 1; to-move first"), "is smaller"),
        (game("maker-maker", wins("to-move first", "first")), "shows only"),
        (game("misere", cannot_win("to-move first", "second")), "shows only"),
    ] {
        assert_refused(&start, "theorem stealing", cause);
    }
}

#[test]
fn mirrors() {
    let game = |rules, sets, rest: String| header(rules, 5, sets, &rest);
    let misere = |sets, rest| game("misere", sets, cannot_win(rest, "second"));
    let mirror = "theorem mirror 0 4 1 3";
    assert_accepted(&misere("0 1,3 4,1 2 3", "to-move first"), &format!("{mirror}; end"));
    assert_refused(&misere("0 1,3 4", "to-move first"), "theorem mirror 0 4", "swap all");
    for (start, cause) in [
        (misere("0 1,3 4", "to-move second"), "swap all"),
        (misere("0 1", "to-move first"), "no open set of the other"),
        (misere("1 2,2 3", "to-move first"), "no open set of the other"),
        (misere("2", "to-move first"), "no open set of the other"),
        (misere("0 1,3 4", "bias 2 2; to-move first"), "shows only"),
        (game("misere", "0 1,3 4", wins("to-move first", "first")), "shows only"),
        (game("maker-maker", "0 1,3 4", cannot_win("to-move first", "second")), "shows only"),
    ] {
        assert_refused(&start, mirror, cause);
    }
}

#[test]
fn bounds_on_a_chance() {
    let start = header("random-turn", 4, "0 1,1 2 3,0 1", "");
    assert_accepted(&start, "to-move maker; chance at-most 3/8; end");
    assert_accepted(
        &start,
        "owned maker 1; owned breaker 0; to-move maker; chance at-most 1/4; end",
    );
    assert_refused(&start, "to-move maker; chance at-most 1/4", "weigh `3/8`");
}

#[test]
fn colourings() {
    let start = header("maker-breaker", 4, "0 1,0 2,0 3", "");
    assert_accepted(&start, "to-move maker; colourable; lead 0; end");
    assert_rejected(
        &start,
        &[
            ("to-move maker; colourable; lead 0 1", "set 0 has only one colour"),
            ("to-move maker; colourable; lead 1 2", "set 2 has only one colour"),
            ("to-move maker; colourable; lead 4", "no vertex number 4"),
            ("owned breaker 0; to-move maker; colourable; lead 0", "not free"),
            ("to-move maker; colourable balanced; lead 0 0", "2 more vertices"),
        ],
    );
}

fn is_accepted(game: &Game, verdict: &Verdict, theorem: &Theorem) -> bool {
    let mut writer = CertificateWriter::stating(Vec::new(), game, None, verdict).unwrap();
    for (question, answer) in verdict.sections() {
        writer.section(question, answer).unwrap();
        writer.theorem(theorem).unwrap();
    }
    checked(writer.close().unwrap()).is_ok()
}

#[test]
fn no_theorem_proves_a_falsehood() {
    let mut accepted = [0; 5];
    for (rules, seed) in rules_with_strategies().flat_map(|r| (0..500).map(move |seed| (r, seed))) {
        let mut rng = Rng::with_seed(seed);
        let (game, _) = random_game(&mut rng, rules);
        let mut free: Vec<Vertex> = game.owned_by(None).collect();
        rng.shuffle(&mut free);
        let pairs = free.as_chunks().0.to_vec();
        let theorems = [
            Theorem::Potential,
            Theorem::Beck,
            Theorem::Pairs(pairs.clone()),
            Theorem::Stealing(pairs[..rng.usize(..=pairs.len())].to_vec()),
            Theorem::Mirror(pairs),
        ];
        let mut verdicts = Player::BOTH.map(Verdict::Win).to_vec();
        if rules.ending_without_set() == Ending::Draw {
            verdicts.extend(Player::BOTH.map(Verdict::NoWin));
        }
        let mut minimax = Minimax::default();
        for verdict in &verdicts {
            for (count, theorem) in accepted.iter_mut().zip(&theorems) {
                if is_accepted(&game, verdict, theorem) {
                    *count += 1;
                    // Endless play takes the naive solver too long for so many games.
                    let is_tested = rules != Rules::Recycled || seed < 50;
                    assert!(!is_tested || minimax.is_true(&game, verdict), "{theorem:?} {game:?}");
                }
            }
        }
    }
    assert!(accepted.iter().all(|&count| count >= 20), "{accepted:?}");
}
