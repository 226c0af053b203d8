use fastrand::Rng;
use posgame_model::lattice::{LatticeGame, box_cells};
use posgame_model::{Ending, Game, Move, Player, Rules, Turns};
use posgame_proof::{AnyClaim, LatticeVerdict, Verdict};
use posgame_theory::{Argument, Plan, infinite, players, tiling};

use crate::{checked, run};

fn game(spec: &str) -> LatticeGame {
    LatticeGame::new(posgame_games::infinite_from_spec(spec).unwrap().unwrap().lattice)
}

#[track_caller]
fn proved(argument: &Argument, game: &LatticeGame) -> LatticeVerdict {
    let AnyClaim::Lattice(claim) = checked(argument) else { panic!("the board is infinite") };
    assert_eq!(claim.game, *game);
    claim.verdict
}

const BREAKER: LatticeVerdict = LatticeVerdict::Win(Player::BREAKER);

#[test]
fn n_directions_have_a_pairing_at_2n_and_1_and_none_below() {
    let boards = [
        (3, "@space1"),
        (5, ",dirs=2@plane"),
        (7, "@hex-plane"),
        (9, "@plane"),
        (7, "@space"),
        (13, "@space6"),
        (11, ",dirs=1:0/0:1/1:1/-1:1/2:1@plane"),
        (7, ",dirs=1:2/2:1/3:-1@plane"),
    ];
    for (least, board) in boards {
        for (length, expected) in [(least - 1, LatticeVerdict::NoPairing), (least, BREAKER)] {
            let game = game(&format!("row:{length}{board}"));
            assert_eq!(
                proved(&run(|effort| infinite::find_pairing(&game, None, effort)), &game),
                expected
            );
        }
    }
}

#[test]
fn the_twelve_minimal_losers_have_pavings_and_the_eleven_winners_are_won() {
    let hexominoes = ["xx./.x./.x./.xx", "xxx../..xxx", "xxxx/x..x"];
    for shape in ["O4", "F5", "I5", "T5", "U5", "V5", "W5", "X5", "Z5"].iter().chain(&hexominoes) {
        let game = game(&format!("polyomino:{shape}@plane"));
        assert_eq!(
            proved(&run(|effort| infinite::find_pairing(&game, None, effort)), &game),
            BREAKER,
            "{shape}"
        );
    }
    for shape in ["I1", "I2", "I3", "L3", "I4", "L4", "S4", "T4", "L5", "N5", "Y5"] {
        let game = game(&format!("polyomino:{shape}@plane"));
        let verdict = proved(&run(|effort| infinite::solve(&game, effort)), &game);
        assert_eq!(verdict, LatticeVerdict::Win(Player::MAKER), "{shape}");
    }
}

#[test]
fn a_window_can_rule_out_a_pairing_that_counting_does_not() {
    let game = game("polyomino:L5@plane");
    let argument = run(|effort| infinite::find_pairing(&game, None, effort));
    assert!(argument.reason.contains("window"));
    assert_eq!(proved(&argument, &game), LatticeVerdict::NoPairing);
}

#[test]
fn other_rules_get_only_the_results_that_carry_over() {
    let under = |spec, rules, tokens| {
        let game = LatticeGame { rules, turns: Turns { tokens, ..Turns::default() }, ..game(spec) };
        let argument = run(|effort| infinite::solve(&game, effort));
        argument.verdict.as_ref().map(|_| proved(&argument, &game))
    };
    let lead = Some(LatticeVerdict::Win(Player::Lead));
    assert_eq!(under("row:8@plane", Rules::MakerMaker, None), Some(LatticeVerdict::Draw));
    assert_eq!(under("row:3@plane", Rules::MakerMaker, None), lead);
    assert_eq!(under("row:9@plane", Rules::Recycled, Some(50)), Some(BREAKER));
    assert_eq!(under("row:3@plane", Rules::Recycled, Some(3)), lead);
    assert_eq!(under("row:3@plane", Rules::Recycled, Some(2)), None);
    assert_eq!(under("row:8@plane", Rules::Recycled, Some(7)), None);
}

#[test]
fn the_older_bounds_start_where_they_should() {
    for (length, expected) in
        [(11, [false, false]), (12, [false, true]), (14, [false, true]), (15, [true, true])]
    {
        let game = game(&format!("row:{length}@plane"));
        let criteria = run(|effort| infinite::explain(&game, false, effort)).criteria;
        assert_eq!([criteria[0].name, criteria[1].name], ["hall", "potential-on-blocks"]);
        for (argument, expected) in criteria.iter().zip(expected) {
            assert_eq!(
                argument.verdict.as_ref().map(|_| proved(argument, &game)),
                expected.then_some(BREAKER)
            );
        }
    }
}

#[test]
fn infinite_boards_get_their_classes() {
    let cases = [
        ("row:1@plane", 0..=0),
        ("row:2@plane", 1..=1),
        ("row:2,dirs=2@plane", 2..=2),
        ("row:4@plane", 2..=3),
        ("row:8@plane", 4..=4),
        ("row:9@plane", 5..=5),
    ];
    for (spec, expected) in cases {
        assert_eq!(
            run(|effort| infinite::explain(&game(spec), true, effort)).classes.unwrap().possible,
            expected,
            "{spec}"
        );
    }
}

/// Maker plays for rows, with some chance; returns whether Maker got one.
fn maker_gets_through(plan: Option<&Plan>, game: &LatticeGame, random: &mut Rng) -> bool {
    let (sides, cells) = ([11, 11], Vec::from_iter(box_cells(&[11, 11])));
    let mut window = Game::new(game.board.window(&sides).unwrap(), game.rules);
    window.set_turns(game.turns.clone());
    for _ in 0..200 {
        let moves = window.legal_moves();
        let Some(&any) = random.choice(&moves) else { break };
        let step = if window.to_move() == Player::BREAKER {
            plan.map_or(any, |plan| {
                run(|effort| players::reply(plan, &window, &cells, effort)).unwrap().0
            })
        } else {
            let weights = players::vertex_weights(&window, Player::MAKER);
            let worth = |step: &Move| match *step {
                Move::Take(to) => weights[to as usize],
                Move::Shift { from, to } => weights[to as usize] / f64::from(1 + from % 7),
                _ => 0.0,
            };
            let best = moves.iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
            if random.u8(..5) == 0 { any } else { *best.unwrap() }
        };
        window.make(step).unwrap();
    }
    window.ending() == Some(Ending::Win(Player::MAKER))
}

#[test]
fn pairings_and_tilings_that_are_found_can_be_played() {
    let mut random = Rng::with_seed(6);
    let recycled = LatticeGame {
        rules: Rules::Recycled,
        turns: Turns { tokens: Some(12), ..Turns::default() },
        ..game("row:5,dirs=2@plane")
    };
    let found = [
        (game("row:8@plane"), run(|effort| tiling::find(&game("row:8@plane"), effort))),
        (game("row:9@plane"), run(|effort| tiling::find(&game("row:9@plane"), effort))),
        (game("row:7@hex-plane"), run(|effort| infinite::solve(&game("row:7@hex-plane"), effort))),
        (recycled.clone(), run(|effort| infinite::solve(&recycled, effort))),
    ];
    for (game, argument) in found {
        assert_eq!(
            (&argument.verdict, proved(&argument, &game)),
            (&Some(Verdict::Win(Player::BREAKER)), BREAKER)
        );
        assert!((0..4).any(|_| maker_gets_through(None, &game, &mut random)));
        assert!(!(0..4).any(|_| maker_gets_through(argument.plan.as_ref(), &game, &mut random)));
    }
}
