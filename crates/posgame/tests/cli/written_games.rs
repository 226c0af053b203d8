//! What is written opens as the same game, today and in every later version.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fastrand::Rng;
use posgame::{Format, Game, Loader, Outcome, Question, Rules, Solver};

const SPECS: [&str; 15] = [
    "tictactoe",
    "mnk:3,2,2",
    "progression:3@7",
    "gomoku@5x1",
    "connect6@6x1",
    "hex:2",
    "hex:3,2",
    "rex:2,3",
    "y:3",
    "join:0,8@grid3x3",
    "connectivity@K4",
    "clique:3@K4",
    "domination@P5",
    "chat-noir:5",
    "angel:1@5x5",
];
const FILES: [&str; 4] = [
    "first: a b\nfirst: c d\nsecond: b c\nboth: d e\n",
    "vertices: a b c d\nfirst: a b\n",
    "#times\n1 2 3 4\n#blackturns\n2 3\n#positions\na b c d e\n#blackwins\na b\nc d\n#firstmoves\ne d\n",
    "#times\n1 2 3\n#blackturns\n1 3\n#positions\na b c d\n#neighbours\na b c\nb a d\nc a d\nd b c\n\
     #startboarder\na\n#endboarder\nb c\n",
];

/// `None` if the options that were drawn do not fit together.
fn random_game(rng: &mut Rng) -> Option<Game> {
    let mut loader = Loader::new();
    if let Some(rules) = rng.choice(Vec::from_iter(Rules::all())).filter(|_| rng.u8(..3) > 0) {
        loader = match rules.name() {
            "recycled" => loader.tokens(rng.u32(1..=2)),
            "avoider-enforcer" => loader.monotone(rng.bool()),
            _ => loader,
        }
        .rules(rules);
    }
    if rng.u8(..4) == 0 {
        loader = loader.bias(rng.u32(1..=3), rng.u32(1..=2));
    }
    if rng.u8(..5) == 0 {
        loader = loader.opening([rng.u32(1..=2), rng.u32(1..=3)]);
    }
    let mut game = match rng.usize(..SPECS.len() + FILES.len()) {
        at if at < SPECS.len() => loader.spec(SPECS[at]),
        at => loader.read(FILES[at - SPECS.len()].as_bytes(), "game"),
    }
    .ok()?;
    let players = game.players();
    let owners = if game.rules().name() == "picker-painter" {
        ["red", "blue"]
    } else {
        players.map(|p| p.name())
    };
    while rng.u8(..4) == 0 {
        let vertex = rng.choice(Vec::from_iter(game.vertices()))?.to_owned();
        game.place(owners[rng.usize(..2)], &vertex).ok()?;
    }
    if rng.u8(..3) == 0 {
        game.set_to_move(players[1]).ok()?;
    }
    if game.is_chase() && rng.bool() {
        game.set_head_start(rng.u32(..3)).ok()?;
    }
    for _ in 0..[0, 0, 1, 2, 3, 5][rng.usize(..6)] {
        rng.choice(game.legal_moves()).into_iter().try_for_each(|name| game.play(&name)).ok()?;
    }
    if rng.u8(..3) == 0 {
        game.set_question(Question::Within(players[rng.usize(..2)], rng.u32(..6))).ok()?;
    }
    Some(game)
}

/// What decides a game, with the players by their sides, since `pg` calls them Black and White.
#[derive(Debug, PartialEq)]
struct Facts {
    rules: &'static str,
    mover: usize,
    bound: Option<(usize, u32)>,
    /// The winner, or else the outcome in words.
    answer: Result<usize, String>,
    moves: usize,
}

fn facts(game: &Game, is_turned: bool) -> Facts {
    let side = |player| usize::from((player != game.players()[0]) != is_turned);
    let answer = match Solver::new().threads(1).memory(1 << 24).solve(game).unwrap().outcome() {
        Outcome::Win(player) => Ok(side(player)),
        Outcome::Unknown(limit) => panic!("{limit}"),
        other => Err(format!("{other:?}")),
    };
    let bound = match game.question() {
        Question::Within(seeker, turns) => Some((side(seeker), turns)),
        _ => None,
    };
    Facts {
        rules: game.rules().name(),
        mover: side(game.to_move()),
        bound,
        answer,
        moves: game.legal_moves().len(),
    }
}

#[test]
fn a_game_is_refused_or_opens_with_the_same_rules_mover_question_and_answer() {
    let mut rng = Rng::with_seed(16);
    let formats = Vec::from_iter(Format::all().filter(|it| it.is_read() && it.is_written()));
    let (mut opened, mut rule_sets) = (BTreeMap::<_, u32>::new(), BTreeSet::new());
    for game in (0..1500).filter_map(|_| random_game(&mut rng)) {
        for &format in &formats {
            let converted = match game.convert(format) {
                Ok(converted) => converted,
                Err(refusal) => {
                    let refusal = refusal.to_string();
                    assert!(refusal.contains("`--") || refusal.contains("leave out"), "{refusal}");
                    continue;
                }
            };
            let text = std::str::from_utf8(converted.bytes()).unwrap();
            let context = format!("{}\n{}\n{text}", game.to_text(), game.question());
            let again = Loader::new().read(converted.bytes(), "-").expect(&context);
            let is_pg = format.name().starts_with("pg");
            let is_turned = is_pg
                && matches!(game.question(), Question::Within(seeker, _) if seeker != game.players()[0]);
            let (mut expected, found) = (facts(&game, is_turned), facts(&again, false));
            // Play on a graph ends as soon as the builder is cut off; with listed sets it may go on.
            let is_over = game.is_over() || again.is_over() && format.name() == "pg-graph";
            if is_over {
                expected.moves = found.moves;
            }
            // A race in Hex is the same game as Hex.
            if format.name() == "pg-graph" && game.spec().is_some() {
                expected.rules = "maker-breaker";
            }
            assert_eq!(found, expected, "{context}");
            assert!(is_pg || again.players() == game.players(), "{context}");
            assert_eq!(again.bias()[usize::from(is_turned)], game.bias()[0], "{context}");
            if converted.warnings().next().is_none() && !is_over {
                assert_eq!(again.legal_moves(), game.legal_moves(), "{context}");
            }
            *opened.entry(format.name()).or_default() += 1;
            rule_sets.insert(found.rules);
        }
    }
    assert!(
        opened.len() == formats.len() && opened.values().all(|&count| count >= 20),
        "{opened:?}"
    );
    assert_eq!(rule_sets.len(), Rules::all().count() + 2);
}

#[test]
fn stored_files_of_every_version_open() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/written");
    let expected = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows = Vec::from_iter(expected.lines().skip(1));
    assert_eq!(rows.len() + 1, std::fs::read_dir(&folder).unwrap().count());
    for row in rows {
        let file = row.split('\t').next().unwrap();
        let game = Game::from_file(folder.join(file)).unwrap();
        let solution = Solver::new().threads(1).memory(1 << 24).solve(&game).unwrap();
        let found = [
            file,
            &game.describe_rules(),
            &game.vertices().count().to_string(),
            &game.stones().count().to_string(),
            game.to_move().name(),
            &game.question().to_string(),
            solution.winner().map_or("-", |winner| winner.name()),
        ];
        assert_eq!(found.join("\t"), row);
    }
}
