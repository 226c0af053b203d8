//! Stored certificates about pairings, colourings and infinite boards, and a rejected change of one
//! for each condition of their rules.

use posgame_proof::{AnyClaim, CheckErrorKind, CheckLimits, check_any};

const PERIODIC: &str = include_str!("../fixtures/periodic-v1.cert");
const DENSITY: &str = include_str!("../fixtures/density-v1.cert");
const WINDOW: &str = include_str!("../fixtures/window-v1.cert");
const TILING: &str = include_str!("../fixtures/tiling-v1.cert");
const PAIRS: &str = include_str!("../fixtures/pairs-v1.cert");
const COUNTING: &str = include_str!("../fixtures/counting-v1.cert");
const REFUTED: &str = include_str!("../fixtures/pairing-lrat-v1.cert");
const UNCOLOURABLE: &str = include_str!("../fixtures/uncolourable-v1.cert");

/// Each change, made where its text first occurs, must be rejected with its cause.
#[track_caller]
fn assert_changes_fail(certificate: &str, changes: &[(&str, &str, &str)]) {
    for (old, new, cause) in changes {
        assert!(certificate.contains(old), "{old}");
        let changed = certificate.replacen(old, new, 1);
        let error = check_any(changed.as_bytes(), &CheckLimits::default()).expect_err(cause);
        assert!(
            error.kind == CheckErrorKind::Rejected && error.cause.contains(cause),
            "{cause}: {error:?}"
        );
    }
}

#[test]
fn stored_certificates_still_verify() {
    for (certificate, start) in [
        (
            PERIODIC,
            "Breaker wins the maker-breaker game on the infinite board Z^2 whose winning sets are 5 in",
        ),
        (DENSITY, "No pairing, periodic or not, blocks"),
        (WINDOW, "Maker wins the maker-breaker game on the infinite board Z^1"),
        (
            TILING,
            "Breaker wins the maker-breaker game on the infinite board Z^2 whose winning sets are 9 in",
        ),
        (PAIRS, "A pairing of free vertices blocks all of First's open sets"),
        (COUNTING, "No pairing of free vertices"),
        (REFUTED, "No pairing of free vertices"),
        (UNCOLOURABLE, "There is no proper 2-colouring"),
        (include_str!("../fixtures/colouring-v1.cert"), "There is a balanced proper 2-colouring"),
        (
            include_str!("../fixtures/theorem-v1.cert"),
            "First cannot force a win in the misere game",
        ),
        (
            include_str!("../fixtures/chance-bound-v1.cert"),
            "Maker wins, with probability at most 1/4,",
        ),
    ] {
        let statement = match check_any(certificate.as_bytes(), &CheckLimits::default()).unwrap() {
            AnyClaim::Tree(claim) => claim.statement,
            AnyClaim::Finite(claim) => claim.statement,
            AnyClaim::Lattice(claim) => claim.statement,
        };
        assert!(statement.starts_with(start), "{statement}");
    }
}

#[test]
fn periodic_pairings() {
    assert_changes_fail(
        PERIODIC,
        &[
            ("winner breaker", "winner maker", "only proves that nobody builds"),
            ("pair  3 0  4 0\n", "", "holds no pair"),
            ("pair  3 0  4 0", "pair  3 0  6 0", "is used twice"),
            ("pair  3 0  4 0", "pair  3 0  7 0", "is used twice"),
            ("pair  3 0  4 0", "pair  3 0  8 0", "holds no pair"),
            ("pair  3 0  4 0", "pair  3 0", "takes two cells"),
            ("period  4 0  1 1", "period  8 0  1 1", "holds no pair"),
            ("period  4 0  1 1", "period  4 0  8 0", "do not span"),
            ("period  4 0  1 1", "period  4 0", "one vector for each dimension"),
            ("  3 0  4 0\nshape", "  3 0\nshape", "holds no pair"),
            ("rules maker-breaker", "rules misere", "an infinite board takes the rules"),
        ],
    );
}

#[test]
fn densities() {
    assert_changes_fail(
        DENSITY,
        &[
            ("no-pairing", "winner maker", "only proves that there is no pairing"),
            ("cell-weight 3", "cell-weight 2", "weigh less than the sets that hold both"),
            ("cell-weight 3", "cell-weight 4", "no more than a cell's 4"),
            ("shape-weights 2 2", "shape-weights 2 2 2", "one weight for each distinct shape"),
            ("  3 0\nshape", "  3 0  4 0\nshape", "weigh less than the sets that hold both"),
        ],
    );
}

#[test]
fn windows() {
    assert_changes_fail(
        WINDOW,
        &[
            ("winner maker", "winner breaker", "only proves that maker wins"),
            ("winner maker", "no-pairing", "not shown to have no pairing"),
            ("window  0  1  2", "window  0  1  0", "twice"),
            ("window  0  1  2", "window  0  1  3", "is not a winning set"),
            ("window  0  1  2", "window  0  1", "2 cells are given for 3 vertices"),
            ("to-move maker", "owned maker 1\nto-move maker", ""),
        ],
    );
    let recycled = WINDOW.replacen("rules maker-breaker", "rules recycled", 1);
    assert_changes_fail(
        &recycled,
        &[("winner maker", "tokens 5\nwinner maker", "must be won within 5 turns")],
    );
    let header = &WINDOW[..WINDOW.find("to-move").unwrap()];
    let lost =
        format!("{header}to-move breaker\nwinner breaker\n0 pairs\n0 take 1 0\nend 0\nend\n");
    assert_changes_fail(&lost, &[("end", "end", "Maker must start")]);
}

#[test]
fn tilings() {
    assert_changes_fail(
        TILING,
        &[
            ("winner breaker", "winner maker", "only proves that nobody builds"),
            ("period  7 0  4 1", "period  6 0  4 1", "is used twice, up to a period"),
            ("period  7 0  4 1", "period  14 0  4 1", "holds no set of any copy"),
            ("  7 0  8 0\n", "  7 0\n", "holds no set of any copy"),
            ("copy  -1 -1  -1 0", "copy  -1 0  -1 0", "twice"),
            ("copy  -1 -1  -1 0", "copy  -1 0", "6 cells for 7 vertices"),
            ("set 0 3 6", "set 3", "potential"),
            (
                "winner breaker\n0 potential 0 1 2 3 4 5 6 / 0 1 2 3\nend 0",
                "colourable\nlead 3 5 0\nend",
                "not shown to win",
            ),
        ],
    );
    let recycled = TILING.replacen("rules maker-breaker", "rules recycled", 1);
    assert_changes_fail(
        &recycled,
        &[("winner", "tokens 9\nwinner", "nothing about a recycled game")],
    );
}

#[test]
fn finite_pairings() {
    assert_changes_fail(
        PAIRS,
        &[
            ("pairs 0 3 1 2", "pairs 0 3", "set 0 holds no pair"),
            ("pairs 0 3 1 2", "pairs 0 3 0 2", "paired twice"),
            ("pairs 0 3 1 2", "pairs 0 3 1 4", "no vertex number 4"),
            ("to-move", "owned first 3\nto-move", "vertex 3 is not free"),
        ],
    );
    assert_changes_fail(
        COUNTING,
        &[
            ("set-weight 2", "set-weight 3", "but the sets that hold both 3"),
            ("vertex-weight 1", "vertex-weight 2", "no more than the vertices' 6"),
            ("set-weight 2 0 1 2", "set-weight 2 0 1 1", "two weights"),
            ("to-move", "owned breaker 0\nto-move", "is not open"),
        ],
    );
}

#[test]
fn refutations() {
    assert_changes_fail(
        REFUTED,
        &[
            ("11 0 10 3 5 0\n", "", "has not derived the empty clause"),
            ("11 0 10 3 5 0", "11 0 10 3 0", ""),
            ("to-move", "owned breaker 0\nto-move", ""),
        ],
    );
    assert_changes_fail(
        UNCOLOURABLE,
        &[("7 1 0 4 6 2 0", "7 1 0 4 6 0", ""), ("set 0 2\n", "set 0 1 2\n", "")],
    );
}
