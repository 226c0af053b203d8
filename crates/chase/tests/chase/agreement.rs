use fastrand::Rng;
use posgame_kernel::{Technique, Techniques};
use posgame_model::{Game, Player, Question, Tile};
use posgame_proof::Verdict;

use crate::naive::Naive;
use crate::support::*;

const SWITCHES: [Technique; 7] = [
    Technique::Onward,
    Technique::Danger,
    Technique::MakerZones,
    Technique::Cards,
    Technique::Windows,
    Technique::Evaluation,
    Technique::Simd,
];

const KEEPER_WINS: Question = Question { seeker: Player::KEEPER, within: None };

#[test]
fn answers_moves_and_certificates_agree_with_the_naive_solver_for_any_jumps() {
    let mut rng = Rng::with_seed(5);
    let mut tally = [0; 2];
    for _ in 0..2500 {
        let off = SWITCHES.into_iter().filter(|_| rng.u8(..4) == 0);
        let techniques = off.fold(Techniques::default(), Techniques::without);
        // Without these two, the proof is the whole tree of the game.
        let is_lean = techniques.has(Technique::Onward) && techniques.has(Technique::Cards);
        let (game, mut naive) =
            (random_game(&mut rng, if is_lean { 10 } else { 6 }), Naive::default());
        // One solver takes several questions, so that its cards meet other bounds.
        with_solver(&game, techniques, |solver| {
            for question in [(); 4].map(|()| random_question(&mut rng)) {
                let expected = naive.answer(&game, question);
                let verdict = verdict_of(question, expected);
                let text = certificate(solver, &game, &verdict);
                assert_eq!(checked(&text).map(|(_, verdict)| verdict), Ok(verdict), "{text}");
                if question.answer_at(&game).is_some() {
                    continue;
                }
                assert_eq!(solver.answer(&game, question), Ok(expected), "{text}");
                tally[usize::from(expected)] += 1;
                if expected == (game.to_move() == question.seeker) {
                    let mut next = game.clone();
                    let left =
                        question.after(&mut next, solver.good_move(&game, question).unwrap());
                    assert_eq!(naive.answer(&next, left.unwrap()), expected, "{text}");
                }
            }
        });
    }
    assert!(tally.iter().all(|&count| count > 1500), "{tally:?}");
}

fn scattered(rng: &mut Rng, mut game: Game, blocks: usize) -> Game {
    let free: Vec<_> = game.owned_by(None).collect();
    for cell in rng.choose_multiple(free, blocks) {
        game.place(Player::KEEPER, cell).unwrap();
    }
    game
}

/// These are past the naive solver, and deep enough for every rule to matter.
#[test]
fn no_switch_changes_the_winner_on_larger_boards_and_each_certifies_it() {
    let mut rng = Rng::with_seed(6);
    let boards = [
        (Tile::Hexagon, 7, 1, 4..16),
        (Tile::Hexagon, 15, 1, 80..110),
        (Tile::Hexagon, 9, 2, 48..60),
        (Tile::Square, 7, 1, 16..26),
    ];
    for (tile, side, power, blocks) in boards {
        let mut wins = [0; 2];
        for _ in 0..40 {
            let blocks = rng.usize(blocks.clone());
            let mut game = scattered(&mut rng, centred(tile, side, power), blocks);
            if side == 15 {
                // Near the border, the cat sometimes gets out.
                let near = game.owned_by(None).find(|&cell| cell > 2 * side + 5).unwrap();
                game.place(Player::RUNNER, near).unwrap();
                game.set_to_move(Player::RUNNER);
            }
            if game.ending().is_some() {
                continue;
            }
            let expected =
                with_solver(&game, Techniques::default(), |s| s.answer(&game, KEEPER_WINS))
                    .unwrap();
            wins[usize::from(expected)] += 1;
            // Without these, the search is hardly better than the naive one.
            let is_slow =
                |off| matches!(off, Technique::Onward | Technique::Danger | Technique::MakerZones);
            for off in SWITCHES.into_iter().filter(|&off| side == 7 || !is_slow(off)) {
                let verdict = verdict_of(KEEPER_WINS, expected);
                let text = with_solver(&game, Techniques::default().without(off), |s| {
                    certificate(s, &game, &verdict)
                });
                assert_eq!(checked(&text), Ok((game.clone(), verdict)), "without {off:?}");
            }
        }
        assert!(wins.iter().all(|&count| count > 0), "{tile:?} {side}: {wins:?}");
    }
}

#[test]
fn the_least_board_on_which_the_keeper_wins_is_13_by_13() {
    for side in (3..=21).step_by(2).chain([45]) {
        let game = centred(Tile::Hexagon, side, 1);
        let verdict = verdict_of(KEEPER_WINS, side >= 13);
        let text = with_solver(&game, Techniques::default(), |s| certificate(s, &game, &verdict));
        assert_eq!(checked(&text), Ok((game, verdict)));
    }
}

#[test]
fn the_least_head_starts_are_certified() {
    for (side, least) in [(5, 5), (7, 5), (9, 4), (11, 3)] {
        let (game, verdict) = (centred(Tile::Hexagon, side, 1), Verdict::LeastHeadStart(least));
        let text = with_solver(&game, Techniques::default(), |s| certificate(s, &game, &verdict));
        assert_eq!(checked(&text), Ok((game, verdict)));
    }
}
