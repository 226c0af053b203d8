use fastrand::Rng;
use posgame_conventions::{Ask, Solution, Value};
use posgame_kernel::{Monitor, Settings, Technique, Techniques};
use posgame_model::{Ending, Game, Hypergraph, Rules, Turns};
use posgame_plan::solve;
use posgame_proof::{CheckLimits, check};

pub const RULES: [Rules; 6] = [
    Rules::MakerBreaker,
    Rules::MakerMaker,
    Rules::Misere,
    Rules::AvoiderEnforcer,
    Rules::ChooserPicker,
    Rules::PickerPainter,
];

/// Each is off one time in so many.
pub fn random_techniques(rng: &mut Rng, one_in: u8) -> Techniques {
    let off = Technique::ALL.iter().filter(|_| rng.u8(..one_in) == 0);
    off.fold(Techniques::default(), |on, &(off, _)| on.without(off))
}

pub fn random_game(rng: &mut Rng, rules: Rules, count: u32, size: usize) -> Game {
    let (is_symmetric, mut sets) = (rng.bool(), Vec::new());
    for _ in 0..rng.u32(count / 2..=count * 3 / 2) {
        let set = rng.choose_multiple(0..count, size);
        sets.extend(is_symmetric.then(|| set.iter().map(|vertex| count - 1 - vertex).collect()));
        sets.push(set);
    }
    let mut game = Game::new(Hypergraph::numbered(count as usize, sets).unwrap(), rules);
    if rules.takes_bias() && count < 10 && rng.u8(..3) == 0 {
        game.set_turns(Turns { bias: [rng.u32(1..3), rng.u32(1..3)], ..Turns::default() });
    }
    game
}

pub fn text_of(solution: &Solution) -> String {
    let mut text = Vec::new();
    solution.proof.as_ref().unwrap().write(&mut text, None, &Monitor::default()).unwrap();
    String::from_utf8(text).unwrap()
}

pub fn value(game: &Game, ask: Ask) -> Value {
    solve(game, ask, &Settings::default(), &Monitor::default()).unwrap().outcome.unwrap().value
}

pub fn assert_is_right(game: &Game, ask: Ask, solution: &Solution) {
    assert_eq!(solution.value, value(game, ask), "{game:?}");
    let text = text_of(solution);
    let claim = check(text.as_bytes(), &CheckLimits::default())
        .unwrap_or_else(|cause| panic!("{cause} in {text}"));
    let winner =
        if let Value::Ends(Ending::Win(winner)) = solution.value { Some(winner) } else { None };
    assert_eq!((&claim.game, claim.verdict.winner()), (game, winner));
    if let (Some(turn), Ask::Value) = (&solution.best_turn, ask) {
        let mut next = game.clone();
        turn.iter().for_each(|&step| next.make(step).unwrap());
        assert_eq!(value(&next, ask), solution.value, "{turn:?} in {text}");
    }
}
