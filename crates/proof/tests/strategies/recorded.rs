//! Every true verdict can be recorded and checked, and no false one can.

use std::collections::BTreeSet;

use fastrand::Rng;
use posgame_model::{Player, Rules};
use posgame_proof::{RecordError, Verdict};

use crate::games::{random_game, rules_with_strategies, spread, square};
use crate::minimax::Minimax;
use crate::outcomes::checked;
use crate::prover::prove;

/// Each kind of verdict for each player.
pub fn verdicts(rng: &mut Rng) -> Vec<Verdict> {
    let mut verdicts = vec![Verdict::Draw];
    for player in Player::BOTH {
        let turns = rng.u32(..=4);
        verdicts.extend([
            Verdict::Win(player),
            Verdict::WinWithin(player, turns),
            Verdict::NoWinWithin(player, turns),
            Verdict::ShortestWin(player, rng.u32(..=3)),
        ]);
    }
    verdicts
}

/// `advice` is every kind of line that these rules should come to use.
fn agrees_with_minimax(rules: Rules, advice: &str) {
    let games = std::env::var("POSGAME_TEST_GAMES").map_or(1000, |games| games.parse().unwrap());
    let mut used = BTreeSet::<&str>::new();
    for seed in 0..games {
        let mut rng = Rng::with_seed(seed);
        let (game, mut truth) = (random_game(&mut rng, rules), Minimax::default());
        for verdict in verdicts(&mut rng) {
            let context = || format!("seed {seed}: {verdict:?} in {:?}", game.0);
            let outcome = prove(&game, &verdict, &mut truth, &mut rng);
            if !truth.is_true(&game.0, &verdict) {
                assert!(matches!(outcome, Err(RecordError::Refuted(_))), "{}", context());
                continue;
            }
            let text = outcome.unwrap_or_else(|error| panic!("{error}\n{}", context()));
            let claim = checked(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!((&claim.game, &claim.verdict), (&game.0, &verdict));
            let keywords = text.lines().filter_map(|line| line.split(' ').next());
            used.extend(keywords.filter_map(|word| ADVICE.iter().find(|&&known| known == word)));
        }
    }
    assert_eq!(Vec::from_iter(used).join(" "), advice);
}

pub const ADVICE: [&str; 10] =
    ["all", "done", "fatal", "image", "lemmas", "offer", "pairs", "potential", "shift", "take"];

#[test]
fn maker_breaker() {
    agrees_with_minimax(Rules::MakerBreaker, "all image lemmas pairs potential take");
}

#[test]
fn maker_maker() {
    agrees_with_minimax(Rules::MakerMaker, "all image lemmas pairs potential take");
}

#[test]
fn misere() {
    agrees_with_minimax(Rules::Misere, "all fatal image pairs potential take");
}

#[test]
fn avoider_enforcer() {
    agrees_with_minimax(Rules::AvoiderEnforcer, "all done fatal image pairs potential take");
}

#[test]
fn picker_chooser() {
    agrees_with_minimax(Rules::PickerChooser, "all image offer potential take");
}

#[test]
fn chooser_picker() {
    agrees_with_minimax(Rules::ChooserPicker, "all image offer pairs take");
}

#[test]
fn picker_painter() {
    agrees_with_minimax(Rules::PickerPainter, "all done image offer potential take");
}

#[test]
fn recycled() {
    agrees_with_minimax(Rules::Recycled, "all image pairs shift take");
}

#[test]
fn boards_of_several_words_give_the_same_results() {
    for rules in rules_with_strategies().filter(|&rules| rules != Rules::Recycled) {
        for seed in 0..100 {
            let mut rng = Rng::with_seed(seed);
            // Vertex v lies at 19 v + 12, so this is the reversal of a game on eight vertices.
            let reversal = (0..150).map(|v| if v % 19 == 12 { 157 - v } else { v }).collect();
            let game = (spread(&random_game(&mut rng, rules).0), vec![reversal]);
            let mut truth = Minimax::default();
            for verdict in verdicts(&mut rng) {
                let outcome = prove(&game, &verdict, &mut truth, &mut rng);
                let claimed = outcome.ok().map(|text| checked(text).unwrap().verdict);
                assert_eq!(claimed.is_some(), truth.is_true(&game.0, &verdict), "seed {seed}");
            }
        }
    }
}

#[test]
fn tic_tac_toe_under_every_convention() {
    let [lead, other] = Player::BOTH;
    for (rules, verdict) in [
        (Rules::MakerMaker, Verdict::Draw),
        (Rules::MakerBreaker, Verdict::ShortestWin(lead, 4)),
        (Rules::Misere, Verdict::Draw),
        (Rules::AvoiderEnforcer, Verdict::Win(other)),
        (Rules::PickerChooser, Verdict::Win(other)),
        (Rules::ChooserPicker, Verdict::Win(lead)),
        (Rules::RandomTurn, Verdict::Chance("141/256".into())),
    ] {
        let (game, mut rng) = (square(3, 3, rules), Rng::with_seed(0));
        let text = prove(&game, &verdict, &mut Minimax::default(), &mut rng).unwrap();
        assert_eq!(checked(text).unwrap().verdict, verdict);
    }
}

#[test]
fn symmetries_shorten_a_strategy() {
    let (game, symmetries) = square(3, 3, Rules::Misere);
    let [plain, reduced] = [Vec::new(), symmetries].map(|symmetries| {
        let (game, mut rng) = ((game.clone(), symmetries), Rng::with_seed(0));
        let text = prove(&game, &Verdict::Draw, &mut Minimax::default(), &mut rng).unwrap();
        crate::lines_of(text.into())
    });
    assert!(2 * reduced < plain, "{reduced} lines against {plain}");
}
