//! Stopping, memory, and the games that are refused.

use fastrand::Rng;
use posgame_model::{Player, Rules};
use posgame_rank3::{Undecided, applies, solve, solve_moves};

use crate::games::{game_of, strip};
use crate::{MEMORY, decide};

/// A callback that says to stop once, at one position.
fn stop_at(mut position: i64) -> impl FnMut() -> bool {
    move || {
        position -= 1;
        position == -1
    }
}

#[test]
fn a_stop_gives_unknown_and_never_another_answer() {
    for seed in 0..40 {
        let game = strip(&mut Rng::with_seed(seed), 24);
        let (decision, winners) = (decide(&game), solve_moves(&game, MEMORY, || false).unwrap().0);
        assert_eq!(solve(&game, MEMORY, || true), Err(Undecided::Stopped));
        for position in (0..200).step_by(7) {
            let stopped = solve(&game, MEMORY, stop_at(position));
            assert!(stopped == Ok(decision) || stopped == Err(Undecided::Stopped));
            let partial = solve_moves(&game, MEMORY, stop_at(position)).unwrap().0;
            assert!(partial.iter().zip(&winners).all(|(a, b)| a == b || *a == (b.0, None)));
        }
    }
}

#[test]
fn no_memory_changes_no_winner() {
    for seed in 0..300 {
        let game = strip(&mut Rng::with_seed(seed), 36);
        assert_eq!(solve(&game, 0, || false).unwrap().winner, decide(&game).winner);
    }
}

#[test]
fn only_the_free_vertices_of_open_sets_count_towards_the_rank() {
    let game = game_of(6, &vec![vec![0, 1, 2, 3], vec![3, 4]], Player::MAKER);
    assert!(!applies(&game));
    assert_eq!(solve(&game, MEMORY, || false), Err(Undecided::OutOfScope));
    for owner in Player::BOTH {
        let mut game = game.clone();
        game.place(owner, 0).unwrap();
        assert!(applies(&game));
        assert_eq!(decide(&game).winner, Player::BREAKER);
        game.set_rules(Rules::MakerMaker);
        assert!(!applies(&game));
        assert_eq!(solve_moves(&game, MEMORY, || false), None);
    }
}
