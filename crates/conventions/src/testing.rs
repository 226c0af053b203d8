//! A naive solver that knows only the model, and random games to compare the engines with it on.

use std::ops::Range;

use fastrand::Rng;
use posgame_kernel::{Budget, Monitor, Settings, Technique, Techniques};
use posgame_model::{Ending, Game, Hypergraph, Order, Player, Question, Rules, Turns, Vertex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Built, after};

/// Everything that a move can change.
type Key = (Vec<Option<Player>>, Player, Option<[Vertex; 2]>, Turns, Question);

fn key(game: &Game, question: Question) -> Key {
    let owners = game.board().vertices().map(|vertex| game.owner(vertex)).collect();
    (owners, game.to_move(), game.offer(), game.turns().clone(), question)
}

/// Memoised minimax, for the positions of one game.
#[derive(Default)]
pub(crate) struct Naive {
    known: FxHashMap<Key, bool>,
}

impl Naive {
    /// Whether the seeker can force a win.
    pub fn answer(&mut self, game: &Game, question: Question) -> bool {
        if let Some(answer) = question.answer_at(game) {
            return answer;
        }
        if let Some(&answer) = self.known.get(&key(game, question)) {
            return answer;
        }
        if game.rules() == Rules::Recycled && question.within.is_none() {
            let maker_wins = self.maker_wins_with_cycles(game);
            return maker_wins == (question.seeker == Player::MAKER);
        }
        let wanted = game.to_move() == question.seeker;
        let gets_it = game.legal_moves().into_iter().any(|step| {
            let (next, question) = after(game, question, step);
            self.answer(&next, question) == wanted
        });
        self.known.insert(key(game, question), gets_it == wanted);
        gets_it == wanted
    }

    /// Grows Maker's wins among all reachable positions until nothing changes.
    fn maker_wins_with_cycles(&mut self, root: &Game) -> bool {
        let question = Question { seeker: Player::MAKER, within: None };
        if let Some(&answer) = self.known.get(&key(root, question)) {
            return answer;
        }
        let mut positions = vec![root.clone()];
        let mut numbers = FxHashMap::from_iter([(key(root, question), 0)]);
        let mut successors: Vec<Vec<usize>> = Vec::new();
        while let Some(game) = positions.get(successors.len()).cloned() {
            let mut number_after = |step| {
                let next = after(&game, question, step).0;
                *numbers.entry(key(&next, question)).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                })
            };
            successors.push(game.legal_moves().into_iter().map(&mut number_after).collect());
        }
        let mut won: Vec<bool> =
            positions.iter().map(|game| question.answer_at(game) == Some(true)).collect();
        loop {
            let is_won = |(game, next): (&Game, &Vec<usize>)| match question.answer_at(game) {
                Some(answer) => answer,
                None if game.to_move() == Player::MAKER => next.iter().any(|&next| won[next]),
                None => next.iter().all(|&next| won[next]),
            };
            let grown: Vec<bool> = positions.iter().zip(&successors).map(is_won).collect();
            if grown == won {
                break;
            }
            won = grown;
        }
        self.known.extend(numbers.into_iter().map(|(key, number)| (key, won[number])));
        won[0]
    }
}

/// A built-in board under some rules.
pub(crate) fn named(spec: &str, rules: Rules) -> Game {
    Game::new(posgame_games::from_spec(spec).expect("the spec is valid").hypergraph, rules)
}

/// Random sets, now and then none or an empty one. Some boards get a symmetry.
pub(crate) fn random_board(rng: &mut Rng, vertex_count: usize) -> Hypergraph {
    let mut vertices: Vec<Vertex> = (0..vertex_count as Vertex).collect();
    let largest = rng.usize(2..=5).min(vertex_count);
    let smallest = if rng.u8(..24) == 0 { 0 } else { rng.usize(1..=3).min(largest) };
    let mut sets: Vec<Vec<Vertex>> = Vec::new();
    for _ in 0..rng.usize(..=vertex_count + 2) {
        rng.shuffle(&mut vertices);
        sets.push(vertices[..rng.usize(smallest..=largest)].to_vec());
    }
    if rng.u8(..3) == 0 {
        sets.truncate(sets.len().div_ceil(2));
        let mirrored = |set: &Vec<Vertex>| -> Vec<Vertex> {
            set.iter().map(|vertex| vertex_count as Vertex - 1 - vertex).collect()
        };
        sets.extend(sets.iter().map(mirrored).collect::<Vec<_>>());
    }
    Hypergraph::numbered(vertex_count, sets).expect("the board is small")
}

/// Between half and twice as many sets as vertices, each of one of these sizes.
pub(crate) fn board_of_sizes(rng: &mut Rng, count: u32, sizes: &[usize]) -> Hypergraph {
    let mut vertices: Vec<Vertex> = (0..count).collect();
    let sets = (0..rng.u32(count / 2..=2 * count)).map(|_| {
        rng.shuffle(&mut vertices);
        vertices[..sizes[rng.usize(..sizes.len())]].to_vec()
    });
    Hypergraph::numbered(count as usize, Vec::from_iter(sets)).expect("the board is small")
}

pub(crate) fn random_turns(rng: &mut Rng, rules: Rules, vertex_count: usize) -> Turns {
    let mut turns = Turns::default();
    if rules.takes_bias() && rng.bool() {
        turns.bias = [rng.u32(1..=3), rng.u32(1..=3)];
    }
    if rules.takes_bias() && rng.u8(..4) == 0 {
        turns.opening = (0..rng.u8(1..=3)).map(|_| rng.u32(1..=3)).collect();
    }
    if rules.takes_bias() && !rules.is_avoidance() && rng.u8(..8) == 0 {
        turns.first_moves = Some((0..vertex_count as Vertex).filter(|_| rng.bool()).collect());
    }
    turns.monotone = rules == Rules::AvoiderEnforcer && rng.bool();
    turns.tokens = (rules == Rules::Recycled).then(|| rng.u32(1..=4));
    turns
}

/// A valid game on up to `most_vertices`, perhaps with stones, in mid-turn or over.
pub(crate) fn random_game(rng: &mut Rng, rules: Rules, most_vertices: usize) -> Game {
    loop {
        let vertex_count = rng.usize(..=most_vertices).max(rng.usize(..=most_vertices));
        let mut game = Game::new(random_board(rng, vertex_count), rules);
        if rules.ending_without_set() == Ending::Draw && rng.u8(..3) == 0 {
            game.set_other_board(random_board(rng, vertex_count));
        }
        game.set_turns(random_turns(rng, rules, vertex_count));
        game.set_to_move(random_player(rng));
        if rng.u8(..3) == 0 {
            for vertex in 0..vertex_count as Vertex {
                if rng.u8(..5) == 0 {
                    game.place(random_player(rng), vertex).expect("the vertex is free");
                }
            }
        }
        if game.validate().is_ok() {
            for _ in 0..rng.u8(..6).saturating_sub(3) {
                if let Some(step) = rng.choice(game.legal_moves()) {
                    game.make(step).expect("the move is legal");
                }
            }
            return game;
        }
    }
}

/// Mostly disjoint chains, as under gravity.
pub(crate) fn random_order(rng: &mut Rng, count: usize) -> Order {
    let mut vertices = Vec::from_iter(0..count as Vertex);
    rng.shuffle(&mut vertices);
    let links = vertices.windows(2).map(|two| [two[0], two[1]]);
    let mut relations = Vec::from_iter(links.filter(|_| rng.u8(..3) > 0));
    if count > 2 && rng.u8(..4) == 0 {
        relations.extend((2..count).map(|high| [vertices[rng.usize(..high)], vertices[high]]));
    }
    Order::new(count, &relations).expect("each relation follows one list")
}

fn random_player(rng: &mut Rng) -> Player {
    Player::BOTH[rng.usize(..2)]
}

/// Either seeker, half of the time with a bound.
pub(crate) fn random_question(rng: &mut Rng) -> Question {
    Question { seeker: random_player(rng), within: rng.bool().then(|| rng.u32(..=4)) }
}

/// Often with techniques off, and often with a table of next to no size.
pub(crate) fn random_settings(rng: &mut Rng, rules: Rules) -> Settings {
    let eighths_off = [0, 0, 1, 4, 8][rng.usize(..5)];
    let switched_off = Technique::ALL.iter().filter(|_| rng.u8(..8) < eighths_off);
    let techniques = switched_off.fold(Techniques::default(), |all, &(off, _)| all.without(off));
    // A recycled game's graph cannot forget, so it needs some memory.
    let memory =
        if rules == Rules::Recycled { 1 << 26 } else { [0, 1 << 10, 1 << 24][rng.usize(..3)] };
    Settings { techniques, memory, ..Settings::default() }
}

/// How an engine is built.
pub(crate) type Build = for<'a> fn(&Game, &'a Budget<'a>) -> Built<'a>;

/// Compares an engine with [`Naive`] on one random game for each seed.
pub(crate) fn check_random_games(
    build: Build,
    rules: Rules,
    most_vertices: usize,
    seeds: Range<u64>,
) {
    let mut answers = FxHashSet::default();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let game = random_game(&mut rng, rules, most_vertices);
        let settings = random_settings(&mut rng, rules);
        answers.extend(check_game(build, &game, &settings, &mut rng));
    }
    assert_eq!(answers.len(), 2, "the games should give both answers");
}

/// Asks one engine several questions, and follows a line of play from each, comparing every
/// answer and good move with [`Naive`]. Returns the engine's answers.
pub(crate) fn check_game(
    build: Build,
    root: &Game,
    settings: &Settings,
    rng: &mut Rng,
) -> Vec<bool> {
    let monitor = Monitor::default();
    let budget = Budget::unspent(settings, &monitor);
    let mut engine = build(root, &budget).expect("the game is small").expect("there is no limit");
    let (mut naive, mut answers) = (Naive::default(), Vec::new());
    let unbounded = Player::BOTH.map(|seeker| Question { seeker, within: None });
    for mut question in unbounded.into_iter().chain([random_question(rng), random_question(rng)]) {
        let mut game = root.clone();
        // Only a recycled game can last this long.
        for _ in 0..3 * root.board().vertex_count() {
            if question.answer_at(&game).is_some() {
                break;
            }
            let context = || format!("{question:?}\n{game:?}\nfrom {root:?}\n{settings:?}");
            let expected = naive.answer(&game, question);
            assert_eq!(engine.answer(&game, question), Ok(expected), "{}", context());
            answers.push(expected);
            let mut step = rng.choice(game.legal_moves()).expect("play has not ended");
            if expected == (game.to_move() == question.seeker) {
                let good = engine.good_move(&game, question).expect("there is no limit");
                assert!(game.legal_moves().contains(&good), "{good:?} {}", context());
                let (next, next_question) = after(&game, question, good);
                assert_eq!(naive.answer(&next, next_question), expected, "{good:?} {}", context());
                if rng.u8(..4) > 0 {
                    step = good;
                }
            }
            (game, question) = after(&game, question, step);
        }
    }
    answers
}

/// One engine's answers for the lead and for the other, with no bound.
pub(crate) fn who_can_win(build: Build, game: &Game) -> [bool; 2] {
    let (settings, monitor) = (Settings::default(), Monitor::default());
    let budget = Budget::unspent(&settings, &monitor);
    let mut engine =
        build(game, &budget).expect("the game is within reach").expect("there is no limit");
    Player::BOTH.map(|seeker| {
        let question = Question { seeker, within: None };
        (question.answer_at(game))
            .unwrap_or_else(|| engine.answer(game, question).expect("there is no limit"))
    })
}

#[test]
fn the_naive_solver_knows_tic_tac_toe() {
    for (rules, expected) in
        [(Rules::MakerMaker, [false, false]), (Rules::MakerBreaker, [true, false])]
    {
        let (game, mut naive) = (named("mnk:3,3,3", rules), Naive::default());
        let answers =
            Player::BOTH.map(|seeker| naive.answer(&game, Question { seeker, within: None }));
        assert_eq!(answers, expected);
    }
}
