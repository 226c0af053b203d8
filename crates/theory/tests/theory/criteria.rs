use std::collections::BTreeMap;

use fastrand::Rng;
use num_rational::BigRational;
use posgame_conventions::{Ask, Value, solve};
use posgame_kernel::{Monitor, Settings};
use posgame_model::{Ending, Game, Player, Rules, Turns};
use posgame_proof::{AnyClaim, Verdict};
use posgame_theory::{Plan, explain, players};

use crate::{checked, random_board, run};

fn random_game(random: &mut Rng, most: usize) -> Game {
    loop {
        let (count, rules) = (random.usize(2..=most), random.choice(Rules::ALL).unwrap());
        let mut game = Game::new(random_board(random, count), rules);
        if rules.ending_without_set() == Ending::Draw && random.u8(..4) == 0 {
            game.set_other_board(random_board(random, count));
        }
        let mut turns =
            Turns { tokens: (rules == Rules::Recycled).then_some(2), ..Turns::default() };
        if rules.takes_bias() && random.bool() {
            turns.bias = [random.u32(1..=2), random.u32(1..=3)];
            turns.opening = (0..random.u8(..2)).map(|_| random.u32(1..=3)).collect();
            turns.monotone = rules == Rules::AvoiderEnforcer && random.bool();
        }
        game.set_turns(turns);
        game.set_to_move(Player::BOTH[random.usize(..2)]);
        for _ in 0..random.u8(..6).saturating_sub(3) {
            random.choice(game.legal_moves()).into_iter().for_each(|step| game.make(step).unwrap());
        }
        if game.validate().is_ok() && game.ending().is_none() {
            return game;
        }
    }
}

fn agrees_with_search(game: &Game, verdict: &Verdict) -> bool {
    let report = solve(game, Ask::Value, &Settings::default(), &Monitor::default()).unwrap();
    match (verdict, report.outcome.unwrap().value) {
        (Verdict::Pairing | Verdict::NoPairing, _) => true,
        (Verdict::Win(player), value) => value == Value::Ends(Ending::Win(*player)),
        (Verdict::NoWin(player), value) => value != Value::Ends(Ending::Win(*player)),
        (Verdict::Draw, value) => value == Value::Ends(Ending::Draw),
        (Verdict::ChanceAtMost(bound), Value::Chance(chance)) => {
            chance.parse::<BigRational>().unwrap() <= bound.parse().unwrap()
        }
        _ => false,
    }
}

#[test]
fn every_conclusion_passes_the_checker_and_agrees_with_a_search() {
    let (mut random, mut counts) = (Rng::with_seed(1), BTreeMap::new());
    for _ in 0..1500 {
        let game = random_game(&mut random, 8);
        for argument in run(|effort| explain(&game, false, effort)).criteria {
            counts.entry(argument.name).or_insert([0, 0])
                [usize::from(argument.verdict.is_some())] += 1;
            let Some(verdict) = &argument.verdict else { continue };
            let AnyClaim::Finite(claim) = checked(&argument) else { panic!("the board is finite") };
            assert_eq!((&claim.verdict, claim.game.rules()), (verdict, argument.rules));
            let is_same = (claim.game.rules(), claim.game.turns()) == (game.rules(), game.turns());
            assert_eq!(is_same, argument.is_about_game, "{argument:?} {game:?}");
            assert!(agrees_with_search(&claim.game, verdict), "{argument:?} {game:?}");
        }
    }
    assert!(
        counts.len() == 14 && counts.values().flatten().all(|&count| count >= 20),
        "{counts:?}"
    );
}

/// Whether the plan's player avoids every ending that `is_bad`, against every reply.
fn holds_out(
    plan: &Plan,
    player: Player,
    game: &Game,
    is_bad: &impl Fn(Ending) -> bool,
    depth: u32,
) -> bool {
    if let Some(ending) = game.ending() {
        return !is_bad(ending);
    }
    let moves = if game.to_move() == player {
        vec![run(|effort| players::reply(plan, game, &[], effort)).expect("the plan has a move").0]
    } else {
        game.legal_moves()
    };
    depth == 0
        || moves.into_iter().all(|step| {
            let mut next = game.clone();
            next.make(step).unwrap();
            holds_out(
                plan,
                player,
                &next,
                is_bad,
                depth - u32::from(game.rules() == Rules::Recycled),
            )
        })
}

#[test]
fn every_strategy_keeps_its_promise_against_every_reply() {
    let (mut random, mut counts) = (Rng::with_seed(2), BTreeMap::new());
    for _ in 0..2500 {
        let game = random_game(&mut random, 7);
        let criteria = run(|effort| explain(&game, false, effort)).criteria;
        for argument in criteria.iter().filter(|argument| argument.is_about_game) {
            let (player, plan) = match (&argument.verdict, &argument.plan) {
                (Some(Verdict::Pairing | Verdict::ChanceAtMost(_)), _) | (_, None) => continue,
                (_, Some(plan @ (Plan::Potential(player, _) | Plan::Mirror(player, _)))) => {
                    (*player, plan)
                }
                (_, Some(plan)) => (Player::Other, plan),
            };
            let is_bad = |ending| ending == Ending::Win(player.opponent());
            assert!(holds_out(plan, player, &game, &is_bad, 8), "{argument:?} {game:?}");
            *counts.entry((argument.name, game.rules().name())).or_insert(0) += 1;
        }
    }
    assert!(counts.len() >= 24 && counts.values().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn hall_names_sets_that_break_the_condition() {
    let (mut random, mut proper_parts) = (Rng::with_seed(3), 0);
    for _ in 0..600 {
        let count = random.usize(6..20);
        let game = Game::new(random_board(&mut random, count), Rules::MakerBreaker);
        let criteria = run(|effort| explain(&game, false, effort)).criteria;
        let hall = criteria.iter().find(|argument| argument.name == "hall").unwrap();
        let number =
            |key| hall.numbers.iter().find(|n| n.0 == key).map(|n| n.1.parse::<u32>().unwrap());
        let sets = std::collections::BTreeSet::from_iter(game.board().sets());
        if sets.len() > 12 {
            continue;
        }
        let sizes = (0..1_u32 << sets.len()).map(|chosen| {
            let picked = sets.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1);
            let union = picked.flat_map(|(_, set)| *set).fold(0_u32, |all, v| all | 1 << v);
            (chosen.count_ones(), union.count_ones())
        });
        let crowds: Vec<_> = sizes.filter(|(sets, vertices)| *vertices < 2 * sets).collect();
        let named = number("crowded_sets").zip(number("crowded_vertices"));
        assert!(
            named.map_or(crowds.is_empty(), |crowd| crowds.contains(&crowd)),
            "{hall:?} {game:?}"
        );
        proper_parts += usize::from(named.is_some_and(|crowd| Some(crowd.0) != number("sets")));
    }
    assert!(proper_parts > 0);
}
