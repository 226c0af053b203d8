//! Races whose sets have flanks: the full search, the attack and the checker, each against minimax.

use fastrand::Rng;
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Ending, Game, Hypergraph, Player, Question, Rules, Vertex};
use posgame_proof::{CheckLimits, check};
use posgame_search::attack;

use super::engine;
use super::tests::certificate;
use crate::testing::{Naive, board_of_sizes, check_game, named, random_settings};
use crate::{Ask, Value};

/// Rows of three with their true flanks, or random sets with random ones. Some of those have a mirror
/// image, which the flanks may or may not share.
fn game(rng: &mut Rng) -> Game {
    loop {
        let count = rng.u32(6..=11);
        let mut game = if rng.u8(..3) == 0 { rows(rng) } else { random_sets(rng, count) };
        let crowding = if game.board().vertex_count() > 11 { 3 } else { rng.u8(3..20) };
        for vertex in game.board().vertices() {
            game.set_owner(
                vertex,
                Some(Player::BOTH[rng.usize(..2)]).filter(|_| rng.u8(..crowding) == 0),
            );
        }
        game.set_to_move(Player::BOTH[rng.usize(..2)]);
        let is_small = game.owned_by(None).count() <= 10;
        if is_small && game.has_flanks() && game.validate().is_ok() && game.ending().is_none() {
            return game;
        }
    }
}

fn rows(rng: &mut Rng) -> Game {
    let (columns, rows) = [(9, 1), (5, 2), (6, 2), (4, 3), (5, 3), (4, 4)][rng.usize(..6)];
    let mut game = named(&format!("mnk:{columns},{rows},3"), Rules::MakerMaker);
    let beyond = |end: Vertex, next: Vertex| {
        let [end, next] = [end, next].map(|cell| [cell as i32 % columns, cell as i32 / columns]);
        let [x, y] = [0, 1].map(|axis| 2 * end[axis] - next[axis]);
        ((0..columns).contains(&x) && (0..rows).contains(&y)).then_some((y * columns + x) as Vertex)
    };
    let flanks = |set: &[Vertex]| {
        [beyond(set[0], set[1]), beyond(set[2], set[1])].into_iter().flatten().collect()
    };
    game.set_flanks(game.board().sets().map(flanks).collect());
    game
}

fn random_sets(rng: &mut Rng, count: u32) -> Game {
    let mut sets =
        Vec::from_iter(board_of_sizes(rng, count, &[2, 3, 3, 3, 3, 3, 4]).sets().map(Vec::from));
    let outside = |set: &Vec<Vertex>, rng: &mut Rng| {
        Vec::from_iter((0..count).filter(|vertex| !set.contains(vertex) && rng.u8(..3) == 0))
    };
    let mut flanks = Vec::from_iter(sets.iter().map(|set| outside(set, rng)));
    let mirrored = |lists: &[Vec<Vertex>]| {
        Vec::from_iter(lists.iter().map(|list| Vec::from_iter(list.iter().map(|v| count - 1 - v))))
    };
    if rng.bool() {
        let half = sets.len().div_ceil(2);
        let (images, is_shared) = (mirrored(&sets[..half]), rng.bool());
        let theirs = match is_shared {
            true => mirrored(&flanks[..half]),
            false => images.iter().map(|set| outside(set, rng)).collect(),
        };
        sets.splice(half.., images);
        flanks.splice(half.., theirs);
    }
    let mut game =
        Game::new(Hypergraph::numbered(count as usize, sets).unwrap(), Rules::MakerMaker);
    game.set_flanks(flanks);
    game
}

fn wins(game: &Game, seeker: Player) -> bool {
    Naive::default().answer(game, Question { seeker, within: None })
}

/// Puts a proof under headers that have one flank more or fewer, and counts those that are rejected.
fn rejected_forgeries(game: &Game, text: &str, rng: &mut Rng) -> usize {
    let (set, vertex) =
        (rng.usize(..game.board().set_count()), rng.usize(..game.board().vertex_count()));
    let line = format!("\nflanks {set}");
    let longer = match game.flanks(set) {
        [] => text.replacen("\nflanks ", &format!("{line} {vertex}\nflanks "), 1),
        _ => text.replacen(&format!("{line} "), &format!("{line} {vertex} "), 1),
    };
    let is_rejected = |forged: &String| {
        let Ok(claim) = check(forged.as_bytes(), &CheckLimits::default()) else { return true };
        for (question, answer) in claim.verdict.sections() {
            assert_eq!(Naive::default().answer(&claim.game, question), answer, "{forged}");
        }
        false
    };
    [longer, text.replacen("\nflanks ", "\n# ", 1)].into_iter().filter(is_rejected).count()
}

/// A game whose first player would fare otherwise without its flanks, as about one in forty does.
fn game_decided_by_flanks(rng: &mut Rng) -> Game {
    let is_decided = |game: &Game| {
        let mut free_style = game.clone();
        free_style.set_flanks(Vec::new());
        game.owned_by(None).count() <= 8
            && wins(game, Player::Lead) != wins(&free_style, Player::Lead)
    };
    (0..5000).map(|_| game(rng)).find(is_decided).expect("flanks should matter in some game")
}

#[test]
fn answers_and_moves_agree_with_minimax() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let game = if seed % 5 == 0 { game_decided_by_flanks(&mut rng) } else { game(&mut rng) };
        let settings = random_settings(&mut rng, game.rules());
        check_game(engine, &game, &settings, &mut rng);
    }
}

#[test]
fn replays_are_verified_and_prove_nothing_false_of_other_flanks() {
    let mut rejected = 0;
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let game = game(&mut rng);
        let ask =
            [Ask::Value, Ask::Value, Ask::Shortest, Ask::Within(Player::Lead, 3)][rng.usize(..4)];
        let (value, text) = certificate(&game, ask);
        assert_eq!(check(text.as_bytes(), &CheckLimits::default()).unwrap().game, game);
        if ask == Ask::Value {
            let winner = Player::BOTH.into_iter().find(|&seeker| wins(&game, seeker));
            assert_eq!(value, Value::Ends(winner.map_or(Ending::Draw, Ending::Win)), "{text}");
        }
        rejected += rejected_forgeries(&game, &text, &mut rng);
    }
    assert!(rejected > 200, "{rejected}");
}

#[test]
fn an_attack_finds_only_true_wins_and_proves_them() {
    let (mut found, mut with_cases, mut rejected) = (0, 0, 0);
    for seed in 0..1_500 {
        let mut rng = Rng::with_seed(seed);
        let game = game(&mut rng);
        let settings =
            Settings { prove: true, memory: 1 << 24, ..random_settings(&mut rng, game.rules()) };
        for builder in
            Player::BOTH.into_iter().filter(|&own| game.open_sets_of(own).next().is_some())
        {
            let monitor = Monitor::default();
            let (ending, _) =
                attack::solve(&game, builder, &settings, &monitor, &mut |_, _| (0, true));
            let attack::Ending::Won(solution) = ending else { continue };
            let (mut next, mut text) = (game.clone(), Vec::new());
            assert_eq!(solution.best_move.is_some(), builder == game.to_move());
            solution.best_move.into_iter().for_each(|vertex| next.play(vertex).unwrap());
            assert!(wins(&next, builder), "{game:?} {:?}", solution.best_move);
            solution.proof.unwrap().write(&mut text, None, &monitor).unwrap();
            let text = String::from_utf8(text).unwrap();
            check(text.as_bytes(), &CheckLimits::default())
                .unwrap_or_else(|cause| panic!("{cause:?}\n{text}"));
            (found, with_cases) = (found + 1, with_cases + usize::from(text.contains(" cases ")));
            rejected += rejected_forgeries(&game, &text, &mut rng);
        }
    }
    assert!(found > 500 && with_cases > 200 && rejected > 100, "{found} {with_cases} {rejected}");
}

#[test]
fn an_attack_may_rest_on_a_set_that_the_losers_move_makes_void() {
    let mut resting = 0;
    for seed in 0..4_000 {
        let mut rng = Rng::with_seed(seed);
        let game = random_sets(&mut rng, 10);
        let (settings, monitor) =
            (Settings { prove: true, memory: 1 << 22, ..Settings::default() }, Monitor::default());
        let ending =
            attack::solve(&game, Player::Lead, &settings, &monitor, &mut |_, _| (0, true)).0;
        let attack::Ending::Won(solution) = ending else { continue };
        let mut text = Vec::new();
        solution.proof.unwrap().write(&mut text, None, &monitor).unwrap();
        let text = String::from_utf8(text).unwrap();
        check(text.as_bytes(), &CheckLimits::default())
            .unwrap_or_else(|cause| panic!("{cause:?}\n{text}"));
        // Flanks of the winner's sets only restrict a proof.
        if check(text.replace("\nflanks ", "\n# ").as_bytes(), &CheckLimits::default()).is_err() {
            resting += 1;
            assert!(wins(&game, Player::Lead), "{text}");
            (0..4).for_each(|_| _ = rejected_forgeries(&game, &text, &mut rng));
        }
    }
    assert!(resting > 5, "{resting}");
}
