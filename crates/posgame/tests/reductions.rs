//! A game with a goal gets the same answers as the plain list of its sets, which is made here by trying
//! every subset; and each certificate is accepted for the game that it was made for.

use fastrand::Rng;
use posgame::{
    AnyGame, Argument, Certificate, Checker, Colouring, ErrorKind, Game, InfiniteGame, Loader,
    Outcome, Question, Rules, Solver,
};
use posgame_model::Player as Side;

/// Every kind of goal, on boards of at most ten vertices.
const GOALS: [&str; 24] = [
    "hex:3",
    "hex:3,2",
    "hex:2,dim=3",
    "y:3",
    "join:0,7@petersen",
    "connectivity@K4",
    "connectivity@K5",
    "switching:0,5@K3,3",
    "bridgit:2",
    "uniform:3,6",
    "binary:1001101/0101011/0010111",
    "clique:3@K4",
    "clique:3@K5",
    "subgraph:C4@K3,3",
    "hamilton-cycle@K5",
    "hamilton-path@K4",
    "path:3@K4",
    "matching@K5",
    "min-degree:2@K5",
    "diameter:2@K5",
    "diameter:3@K3,3",
    "component:4@K3,3",
    "domination@P4",
    "domination@C8",
];

/// A position, which can be set up on any board with these vertices.
#[derive(Clone, Debug)]
struct Position {
    rules: &'static str,
    bias: Option<[u32; 2]>,
    is_monotone: bool,
    owners: Vec<Option<usize>>,
    mover: usize,
}

impl Position {
    fn random(rng: &mut Rng, rules: &'static str, vertices: usize) -> Self {
        let has_bias =
            ["maker-breaker", "maker-maker", "misere", "avoider-enforcer"].contains(&rules);
        let mut owners = vec![None; vertices];
        for side in [0, 1] {
            for _ in 0..rng.u32(..if rules == "recycled" { 3 } else { 4 }) {
                owners[rng.usize(..vertices)] = Some(side);
            }
        }
        Self {
            rules,
            bias: (has_bias && rng.u32(..3) == 0).then(|| [rng.u32(1..3), rng.u32(1..3)]),
            is_monotone: rules == "avoider-enforcer" && rng.bool(),
            owners,
            mover: if rules.contains("picker") { 0 } else { rng.usize(..2) },
        }
    }

    fn loader(&self) -> Loader {
        let loader = Loader::new().rules(self.rules.parse().unwrap()).monotone(self.is_monotone);
        let loader = self.bias.into_iter().fold(loader, |loader, [a, b]| loader.bias(a, b));
        if self.rules == "recycled" { loader.tokens(2) } else { loader }
    }

    /// `None` if the stones do not fit the rules.
    fn set_up(&self, mut game: Game) -> Option<Game> {
        let names = Vec::from_iter(game.vertices().map(String::from));
        let owners = match self.rules {
            "picker-painter" => ["red", "blue"],
            _ => game.players().map(|player| player.name()),
        };
        for (name, owner) in names.iter().zip(&self.owners) {
            owner.iter().try_for_each(|&side| game.place(owners[side], name)).ok()?;
        }
        if !self.rules.contains("picker") {
            game.set_to_move(game.players()[self.mover]).ok()?;
        }
        Some(game)
    }

    /// The game with its goal, and the same with the plain list of its sets.
    fn both(&self, spec: &str) -> Option<[Game; 2]> {
        let board = posgame_games::from_spec(spec).unwrap();
        let (goal, names) = (board.setup.goal.unwrap(), board.hypergraph.names());
        let quoted = |set: u32| {
            let members = names.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
            members.map(|(_, name)| format!(" \"{name}\"")).collect::<String>()
        };
        let mut text = format!("vertices:{}\n", quoted(u32::MAX));
        let labels: &[_] = match self.rules {
            "maker-maker" | "misere" => &[("first:", Side::Lead), ("second:", Side::Other)],
            _ => &[("", Side::Lead)],
        };
        for &(label, owner) in labels {
            let is_met = |set: u32| goal.is_met(owner, |vertex| set >> vertex & 1 == 1);
            let is_minimal = |&set: &u32| {
                is_met(set)
                    && (0..names.len()).all(|at| set >> at & 1 == 0 || !is_met(set ^ 1 << at))
            };
            for set in (0..1 << names.len()).filter(is_minimal) {
                text += &format!("{label}{}\n", quoted(set));
            }
        }
        let plain = self.loader().format("sets".parse().unwrap()).read(text.as_bytes(), "plain");
        Some([self.set_up(self.loader().spec(spec).unwrap())?, self.set_up(plain.unwrap())?])
    }
}

fn solver() -> Solver {
    Solver::new().threads(1).memory(64 << 20).certify(true)
}

/// An outcome without the players' names, which differ between a game and its list.
fn unnamed(outcome: &Outcome, game: &Game) -> String {
    let side = |player| game.players().iter().position(|own| own == player).unwrap();
    match outcome {
        Outcome::Win(player) => format!("{} wins", side(player)),
        Outcome::CannotWin(player) => format!("{} cannot win", side(player)),
        Outcome::Unknown(limit) => panic!("{limit}"),
        other => format!("{other:?}"),
    }
}

#[track_caller]
fn assert_accepted(certificate: &Certificate, game: impl Into<AnyGame>, outcome: &Outcome) {
    let mut text = Vec::new();
    certificate.write(&mut text).unwrap();
    match Checker::new().memory(1 << 30).about(game).check_any(&text[..]) {
        Ok(verified) => assert_eq!(verified.outcome(), *outcome),
        Err(cause) => panic!("{cause}\n{}", String::from_utf8_lossy(&text)),
    }
}

/// The answer to each question, in words that a game and its list share.
fn answers(game: &Game, bound: u32) -> Vec<String> {
    let [lead, other] = game.players();
    let mut questions = vec![Question::Value];
    if !game.rules().has_random_turns() {
        let bounded = [lead, other].map(|player| Question::Within(player, bound));
        questions.extend([Question::Shortest].into_iter().chain(bounded));
    }
    let mut answers = Vec::new();
    for question in questions {
        let mut game = game.clone();
        game.set_question(question).unwrap();
        let solution = solver().solve(&game).unwrap();
        assert_accepted(solution.certificate().unwrap(), &game, &solution.outcome());
        answers.push(format!("{} in {:?}", unnamed(&solution.outcome(), &game), solution.length()));
    }
    let colourings = [false, true].map(|balanced| solver().colour(game, Colouring::Any, balanced));
    for argument in colourings.into_iter().chain([solver().find_pairing(game)]).map(Result::unwrap)
    {
        let outcome = argument.outcome().unwrap();
        assert_accepted(&argument.certificate().unwrap(), game, &outcome);
        // Whether a pairing also names a winner depends on whether play has ended.
        answers.push(if argument.pairs().is_some() {
            "pairs".into()
        } else {
            unnamed(&outcome, game)
        });
    }
    answers
}

fn values_of_moves(game: &Game) -> Vec<(String, String)> {
    let moves = solver().moves(game).unwrap();
    moves.iter().map(|(name, outcome)| (name.to_owned(), unnamed(&outcome, game))).collect()
}

/// What a criterion says of `game` must be true of its plain list.
fn assert_true(criterion: &Argument, [game, plain]: &[Game; 2]) {
    let Some(outcome) = criterion.outcome() else { return };
    criterion
        .certificate()
        .iter()
        .for_each(|certificate| assert_accepted(certificate, game, &outcome));
    let truth = solver().solve(plain).unwrap().outcome();
    match (&outcome, &truth) {
        (&Outcome::Pairable(is), _) => {
            assert_eq!(solver().find_pairing(plain).unwrap().pairs().is_some(), is);
        }
        (Outcome::ChanceAtMost(bound), Outcome::Chance(chance)) => {
            assert!(chance.to_f64() <= bound.to_f64());
        }
        (&Outcome::Win(player), Outcome::Chance(chance)) => {
            assert_eq!(chance.to_f64(), f64::from(player == game.players()[0]));
        }
        (&Outcome::CannotWin(player), _) => {
            assert_ne!(unnamed(&Outcome::Win(player), game), unnamed(&truth, plain));
        }
        _ => assert_eq!(unnamed(&outcome, game), unnamed(&truth, plain), "{}", criterion.name()),
    }
}

/// Calls `test` on so many seeded positions of each goal under each rule set.
fn for_positions(seed: u64, count: usize, test: impl Fn(&str, &Position, [Game; 2])) {
    let (mut rng, mut tested) = (Rng::with_seed(seed), 0);
    let all_rules = Vec::from_iter(
        (Rules::all().filter(|rules| !rules.is_scored()))
            .map(|rules| rules.name())
            .filter(|&name| name != "chat-noir" && name != "angel"),
    );
    for spec in GOALS {
        let vertices = Game::from_spec(spec).unwrap().vertices().count();
        for &rules in all_rules.iter().cycle().take(count * all_rules.len()) {
            let position = Position::random(&mut rng, rules, vertices);
            if let Some(games) = position.both(spec) {
                println!("{spec} {position:?}");
                test(spec, &position, games);
                tested += 1;
            }
        }
    }
    assert!(10 * tested > 9 * count * GOALS.len() * all_rules.len(), "{tested}");
}

#[test]
fn a_goal_and_its_list_get_the_same_answers_and_certificates() {
    for_positions(1, 4, |_, position, [game, plain]| {
        let bound = position.owners.iter().flatten().count() as u32 % 3 + 1;
        assert_eq!(answers(&game, bound), answers(&plain, bound));
        // With listed sets, play goes on after the builder is cut off.
        if !game.is_over() {
            assert_eq!(values_of_moves(&game), values_of_moves(&plain));
        }
    });
}

#[test]
fn every_criterion_for_a_goal_is_true_of_its_list() {
    for_positions(2, 3, |spec, position, games| {
        for criterion in solver().explain(&games[0]).unwrap().criteria() {
            if criterion.is_about_game() {
                assert_true(criterion, &games);
            } else {
                let rules = criterion.rules().name();
                let other = Position { rules, bias: None, is_monotone: false, ..position.clone() };
                assert_true(criterion, &other.both(spec).unwrap());
            }
        }
    });
}

#[test]
fn certificates_of_chases_and_infinite_boards_are_accepted_for_their_games() {
    for spec in ["chat-noir:5", "chat-noir:7,seed=2", "angel:1@5x5", "angel:2@5x5"] {
        let mut game = Game::from_spec(spec).unwrap();
        let bounded = game.players().map(|player| Question::Within(player, 2));
        for question in [Question::Value, Question::Shortest].into_iter().chain(bounded) {
            game.set_question(question).unwrap();
            let solution = solver().solve(&game).unwrap();
            assert_accepted(solution.certificate().unwrap(), &game, &solution.outcome());
        }
    }
    for spec in ["row:3@plane", "row:5,dirs=2@plane", "row:3,dirs=1@plane"] {
        let game = InfiniteGame::from_spec(spec).unwrap();
        for argument in
            [solver().solve_infinite(&game), solver().find_pairing(&game)].map(Result::unwrap)
        {
            assert_accepted(&argument.certificate().unwrap(), &game, &argument.outcome().unwrap());
        }
    }
}

#[test]
fn ramseys_theorem_holds_whatever_is_coloured_already() {
    let colourable = |spec, owner, edges| {
        let mut game = Game::from_spec(spec).unwrap();
        game.place_list(owner, edges).unwrap();
        solver().colour(&game, Colouring::Any, false).unwrap().outcome()
    };
    let star = "0-1,0-2,0-3,0-4,0-5";
    assert_eq!(colourable("clique:3@K6", "breaker", star), Some(Outcome::Colourable(false)));
    assert_eq!(colourable("clique:3@K5", "maker", "0-1"), Some(Outcome::Colourable(true)));
}

#[test]
fn a_colouring_of_makers_open_sets_is_no_colouring_of_the_game() {
    // Any two of three elements are a base, so one has a single colour. Breaker's `a` leaves Maker one.
    let header = |sets: &str| {
        format!(
            "posgame-certificate 1\nrules maker-breaker\nvertices 3\nvertex \"a\"\nvertex \"b\"\n\
             vertex \"c\"\n{sets}\nowned breaker 0\nto-move maker\ncolourable\n"
        )
    };
    let inner = header("sets 1\nset 1 2") + "lead 1\nend\n";
    assert!(Checker::new().check(inner.as_bytes()).is_ok());
    let outer = header("sets 0\ngoal uniform 2") + "listed\n" + &inner + "end\n";
    let error = Checker::new().check(outer.as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rejected);
    assert!(error.to_string().contains("not about this game's sets"), "{error}");
}
