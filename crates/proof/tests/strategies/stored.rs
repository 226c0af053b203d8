//! Stored certificates, which every later checker must go on accepting.

use fastrand::Rng;
use posgame_check::game::Header;
use posgame_check::{Budget, Lines};
use posgame_model::{Game, Hypergraph, Move, Player, Rules, Turns};
use posgame_proof::{CertificateWriter, Verdict};

use crate::minimax::Minimax;
use crate::outcomes::checked;

const DRAW: &str = include_str!("../fixtures/draw-v1.cert");
const CHANCE: &str = include_str!("../fixtures/chance-v1.cert");
const ATTACK: &str = include_str!("../fixtures/attack-v1.cert");

const STORED: [(&str, &str); 9] = [
    (
        include_str!("../fixtures/fatal-v1.cert"),
        "Second wins the misere game on the certificate's board of 9 vertices and 8 losing sets \
         (First owns a1; Second moves next).",
    ),
    (
        ATTACK,
        "First wins the maker-maker game on the certificate's board of 5 vertices, 2 winning sets \
         for First and 1 winning set for Second (every vertex is free; First moves next).",
    ),
    (
        DRAW,
        "Neither player can force a win, so it is a draw, in the maker-maker game on the \
         certificate's board of 5 vertices and 2 winning sets (every vertex is free; First moves \
         next).",
    ),
    (
        CHANCE,
        "Maker wins, with probability 3/8, the random-turn game on the certificate's board of 3 \
         vertices and 2 winning sets (every vertex is free; a fair coin gives each move).",
    ),
    (
        include_str!("../fixtures/winner-v1.cert"),
        "Picker wins the picker-chooser game on the certificate's board of 4 vertices and 4 \
         winning sets (every vertex is free; Picker moves next).",
    ),
    (
        include_str!("../fixtures/avoider-v1.cert"),
        "Avoider wins the avoider-enforcer game on the certificate's board of 3 vertices and 1 \
         losing set (Avoider takes at least 1 vertex a turn and Enforcer at least 2; every vertex \
         is free; Avoider moves next).",
    ),
    (
        include_str!("../fixtures/within-v1.cert"),
        "Black wins, within 2 turns of their own, the maker-breaker game on the certificate's \
         board of 5 vertices and 2 winning sets (Black plays maker and White breaker; Black takes \
         2 vertices a turn and White 1; every vertex is free; Black moves next).",
    ),
    (
        include_str!("../fixtures/no-win-v1.cert"),
        "Maker cannot force a win within 5 turns of their own in the recycled game on the \
         certificate's board of 3 vertices and 1 winning set (each has 2 tokens; Maker owns a; \
         Breaker moves next).",
    ),
    (
        include_str!("../fixtures/shortest-v1.cert"),
        "First wins, within 2 turns of their own and no fewer, the maker-maker game on the \
         certificate's board of 4 vertices, 2 winning sets for First and 1 winning set for Second \
         (every vertex is free; First moves next).",
    ),
];

#[test]
fn they_prove_what_they_always_did() {
    for (text, statement) in STORED {
        let claim = checked(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(claim.statement, statement);
        assert!(Minimax::default().is_true(&claim.game, &claim.verdict));
    }
}

#[test]
fn a_mirror_still_holds() {
    let claim = checked(include_str!("../fixtures/mirror-v1.cert")).unwrap();
    assert_eq!(claim.verdict, Verdict::Draw);
}

#[test]
fn the_examples_in_the_manual_are_stored() {
    let manual = include_str!("../../../../docs/strategy-certificates.md").replace("\r\n", "\n");
    assert!(manual.contains(DRAW) && manual.contains(CHANCE));
    let manual = include_str!("../../../../docs/attack-certificates.md").replace("\r\n", "\n");
    assert!(manual.contains(ATTACK));
}

#[test]
fn each_condition_of_an_attack_is_checked() {
    let flaws = [
        ("set 3 4", "set 3", "from completing set 0 first"),
        ("to-move first", "to-move second", "it is the loser's turn"),
        ("to-move", "bias 1 2\nto-move", "one stone a turn"),
        ("first\nsection first wins", "first within 2\nsection first wins within 2", "no bound"),
        ("attack", "attack\nsymmetry 3 1 2 0 4", "not a symmetry"),
        (
            "set 3 4\nto-move first\nwinner first\nsection first wins\nattack",
            "set 1 4\nto-move first\nwinner first\nsection first wins\nattack\nsymmetry 0 2 1 3 4",
            "not a symmetry",
        ),
        (" / 1 1", "", "to own vertex 1"),
        ("/ 1 1", "/ 1 0", "no answer to vertex 1"),
        ("/ 1 1", "/ 1 2", "no answer to vertex 1"),
        ("/ 1 1", "/ 1 1 2 1", "no answer to vertex 2"),
        ("cases 0 1 / 1 1", "cases", "at least one lemma"),
        ("cases 0 1 / 1 1", "take 2 0", "needs a second lemma"),
        ("cases 0 1 / 1 1", "union 0 1", "no place in an attack"),
        ("end 0", "end 7", "slot 7 holds no lemma"),
    ];
    for (right, wrong, cause) in flaws {
        let text = ATTACK.replace("\r\n", "\n").replace(right, wrong);
        let error = checked(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}\n{text}");
    }
}

#[test]
fn line_ends_change_nothing_not_even_the_line_of_an_error() {
    for text in [DRAW.to_owned(), DRAW.replace("pairs 1 2 3 4", "pairs 1 2")] {
        for line_end in ["\r", "\r\n"] {
            assert_eq!(checked(text.replace('\n', line_end)), checked(&text));
        }
    }
}

#[test]
fn cut_or_corrupted_bytes_prove_nothing_false() {
    let mut rng = Rng::with_seed(0);
    for (text, _) in STORED {
        for at in 0..text.len() - 1 {
            assert!(checked(&text[..at]).is_err());
            let mut bytes = text.as_bytes().to_vec();
            bytes[at] = if rng.bool() { rng.u8(..) } else { rng.u8(b'0'..=b'4') };
            if let Ok(claim) = checked(bytes) {
                assert!(Minimax::default().is_true(&claim.game, &claim.verdict), "{claim:?}");
            }
        }
    }
}

#[test]
fn a_statement_gives_the_turn_under_way() {
    let game = |rules| Game::new(Hypergraph::numbered(5, [[0, 1]]).unwrap(), rules);
    let statement = |game| {
        let verdict = Verdict::Win(Player::Other);
        let text =
            CertificateWriter::stating(Vec::new(), &game, None, &verdict).unwrap().close().unwrap();
        let budget = Budget::unlimited();
        let mut lines = Lines::new(&text[..], &budget).unwrap();
        Header::read_inner(&mut lines).unwrap().statement()
    };
    let mut opened = game(Rules::MakerBreaker);
    opened.set_turns(Turns {
        opening: vec![2, 3],
        first_moves: Some(vec![0, 4]),
        ..Turns::default()
    });
    assert!(statement(opened).ends_with(
        "(the turns from this one on have 2, 3 to take; the next stone may only go on [0, 4]; \
         every vertex is free; Maker moves next)."
    ));
    let mut painted = game(Rules::PickerPainter);
    [Move::Offer([2, 3]), Move::Take(3), Move::Offer([4, 0])]
        .into_iter()
        .for_each(|step| painted.make(step).unwrap());
    assert!(
        statement(painted)
            .ends_with("(red: 3; blue: 2; 0 and 4 are on offer; Painter moves next).")
    );
}
