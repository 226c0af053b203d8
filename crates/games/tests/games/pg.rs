//! `.pg` files, in both dialects.

use std::collections::BTreeSet;

use fastrand::Rng;
use posgame_games::{Board, Export, Format, write};
use posgame_model::{Player, Question, Rules};

use crate::{assert_refused, assert_says, open, summary};

const HEAD: &str = "#times\nt1\n#blackturns\nt1\n#positions\na b c\n";

fn written(board: &Board, format: Format) -> String {
    let game = board.setup.start(board.hypergraph.clone()).unwrap();
    let question = Question { seeker: Player::Lead, within: board.setup.within };
    let mut bytes = Vec::new();
    write(Export { game: &game, question, graph: board.setup.graph.as_ref() }, format, &mut bytes)
        .unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn sections_come_in_any_order_and_case_and_span_lines() {
    let text = "% A puzzle\r\n#WhiteWins\r\nc d % White's only set\r\n#blackwins\r\na b\r\n\r\nb c\r\n\
        #blackturns\r\nt2 t3\r\nt5\r\n#times t1 t2\r\nt3 t4 t5 t6\r\n#positions\r\na b c\r\nd e f g h\r\n\
        #blackinitials\r\n#whiteinitials\r\ne\r\n#firstmoves\r\nb a\r\n#version\r\n1.0";
    let board = open("-", text).unwrap();
    let setup = &board.setup;
    assert_eq!(summary(&board.hypergraph), "a b c d e f g h: a b | b c");
    assert_eq!(summary(setup.other_sets.as_ref().unwrap()), "a b c d e f g h: c d");
    assert_eq!(
        (setup.rules, setup.starter, setup.within),
        (Rules::MakerMaker, Player::Other, Some(2))
    );
    assert_eq!((&setup.turns.opening, &setup.turns.first_moves), (&vec![1, 2], &Some(vec![0, 1])));
    assert_eq!((&setup.stones, &board.warnings), (&vec![(Player::Other, 4)], &vec![]));
    assert_eq!(open("-", written(&board, Format::Pg)).unwrap(), board);
}

#[test]
fn whites_sets_decide_the_rules() {
    let setup =
        |sets: &str| open("f.pg", format!("{HEAD}#blackwins\na b\nc\n{sets}")).unwrap().setup;
    assert_eq!(setup("#whitewins\n").rules, Rules::MakerBreaker);
    let same = setup("#whitewins\nc\nb a\n");
    assert_eq!((same.rules, same.other_sets), (Rules::MakerMaker, None));
}

#[test]
fn edges_with_a_source_and_a_target_are_the_same_graph() {
    let edges = "#edges\na b\nb c\nS a\nc T\n#source\nS\n#target\nT\n";
    let lists = "#neighbours\na b\nb a c\nc b\n#startboarder\na\n#endboarder\nc\n";
    let board = open("f.pg", format!("{HEAD}{edges}")).unwrap();
    assert_eq!(summary(&board.hypergraph), "a b c: a b c");
    assert_eq!(board, open("f.pg", format!("{HEAD}{lists}")).unwrap());

    let noted =
        open("f.pg", format!("{HEAD}{edges}#distances\na 3 1\n#unreachablepairs\n")).unwrap();
    assert_eq!((&noted.hypergraph, &noted.setup), (&board.hypergraph, &board.setup));
    assert_says(&noted.warnings[0], "line 17: `#distances` is skipped");
}

#[test]
fn shapes_are_laid_on_the_grid_in_every_place() {
    let text = "#times\nt1\n#blackturns\nt1\n#positions\na1 a2 b1 b2 c1 c2\n#neighbours\n\
        a1 a2 b1\na2 na b2\nb1 b2 c1\nb2 na c2\nc1 c2 na\nc2 na na\n\
        #blackgoal\nside(p1,p2) up(p0,p1)\nside(p0,p1) side(p2,p3) side(p1,p2)\nup(p0,p1) side(p2,p0)";
    assert_eq!(
        summary(&open("f.pg", text).unwrap().hypergraph),
        "a1 a2 b1 b2 c1 c2: a1 a2 b2 | b1 b2 c2 | a1 b1 b2 | b1 c1 c2"
    );
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let with = |rest: &str| format!("{HEAD}{rest}");
    let graph =
        |rest: &str| with(&format!("#startboarder\na\n#endboarder\nc\n#neighbours\n{rest}"));
    assert_refused(
        "f.pg",
        &[
            ("", None, "`#positions` is missing"),
            (HEAD, None, "`#blackwins` is missing"),
            ("A title\n#times", Some(1), "before the first keyword"),
            (&with("#arcs\na b"), Some(7), "the keyword `#arcs`"),
            (&with("#edges\na b"), None, "`#source` takes one name"),
            (&with("#edges\na b\n#blackwins\na"), Some(10), "given twice"),
            (&with("#version\n2.0"), Some(8), "only 1.0 is read"),
            (&with("#neighbours\n#blackgoal\nup(p0,p1) up(p2,p3)"), Some(9), "join all its cells"),
            (
                "#times\nt1 t3\n#blackturns\nt1 T3\n#positions\na\n#blackwins\na",
                Some(4),
                "`T3` is not under `#times`",
            ),
            (&with("# a comment"), Some(7), "a comment starts with `%`"),
            (&with("#blackwins\na b # one"), Some(8), "a comment starts with `%`"),
            (&with("#times\nt2"), Some(7), "`#times` occurs twice"),
            (&with("#blackwins\na d"), Some(8), "`d` is not listed under `#positions`"),
            (&with("#blackinitials\na\n#whiteinitials\na"), Some(10), "both Black and White"),
            ("#times\nt t\n#blackturns\n#positions\n#blackwins", Some(2), "`t` occurs twice"),
            (&with("#neighbours\na b\nb a"), None, "`#startboarder` is missing"),
            (&graph("a b\nb a c"), Some(13), "`b` has the neighbour `c`, but not"),
            (&graph("#blackwins\na b"), Some(13), "given twice"),
        ],
    );
}

fn graph_file(vertices: usize, edges: &[(usize, usize)], lists: [(&str, Vec<usize>); 4]) -> String {
    let line = |list: &[usize]| list.iter().map(|v| format!("{v} ")).collect::<String>() + "\n";
    let mut text =
        format!("#times\nt\n#blackturns\nt\n#positions\n{}", line(&Vec::from_iter(0..vertices)));
    text.extend(lists.map(|(keyword, list)| format!("#{keyword}\n{}", line(&list))));
    text += "#neighbours\n";
    text.extend(edges.iter().map(|&(one, other)| line(&[one, other]) + &line(&[other, one])));
    text
}

#[test]
fn a_graphs_sets_are_the_minimal_ways_to_join_the_borders() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let count = rng.usize(1..=9);
        let edges: Vec<_> =
            (0..rng.usize(..2 * count)).map(|_| (rng.usize(..count), rng.usize(..count))).collect();
        let mut some = || rng.u32(..1 << count) & rng.u32(..);
        let (start, end, black) = (some(), some(), some());
        let white = some() & !black;
        let members = |bits: u32| (0..count).filter(|v| bits >> v & 1 == 1).collect::<Vec<_>>();
        let lists = [
            ("startboarder", start),
            ("endboarder", end),
            ("blackinitials", black),
            ("whiteinitials", white),
        ];
        let text = graph_file(count, &edges, lists.map(|(keyword, bits)| (keyword, members(bits))));

        let joins = |taken: u32| {
            let owned = taken | black;
            let mut reached = start & owned;
            for &(one, other) in edges.iter().cycle().take(edges.len() * count) {
                let ends = 1 << one | 1 << other;
                reached |= if reached & ends != 0 { ends & owned } else { 0 };
            }
            reached & end != 0
        };
        let is_minimal =
            |&set: &u32| joins(set) && members(set).iter().all(|v| !joins(set ^ 1 << v));
        let free_sets = (0..1 << count).filter(|set| set & (black | white) == 0);
        let expected: BTreeSet<u32> = free_sets.filter(is_minimal).collect();

        let board = open("f.pg", &text).unwrap();
        // With stones it stays a graph, since other rules and colourings need other sets.
        assert_eq!(board.setup.goal.is_some(), black | white != 0);
        let game = board.setup.start(board.hypergraph.clone()).unwrap();
        let listed = game.listed(posgame_model::Conclusion::Play).unwrap();
        let found: Vec<u32> =
            listed.board().sets().map(|set| set.iter().map(|v| 1 << v).sum()).collect();
        assert_eq!((found.len(), BTreeSet::from_iter(found)), (expected.len(), expected), "{text}");
        let again = open("f.pg", written(&board, Format::PgGraph)).unwrap();
        assert_eq!((again.hypergraph, again.setup.graph), (board.hypergraph, board.setup.graph));
    }
}

fn hex(side: usize) -> String {
    let cells = || (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let touch = |(r, c): (usize, usize), other| {
        [(r, c + 1), (r + 1, c), (r + 1, c.wrapping_sub(1))].contains(&other)
    };
    let pairs = cells().flat_map(|one| cells().map(move |other| (one, other)));
    let number = |(row, column)| row * side + column;
    let edges: Vec<_> =
        pairs.filter(|&(a, b)| touch(a, b)).map(|(a, b)| (number(a), number(b))).collect();
    let row = |row: usize| Vec::from_iter(row * side..(row + 1) * side);
    let lists = [
        ("startboarder", row(0)),
        ("endboarder", row(side - 1)),
        ("blackinitials", vec![]),
        ("whiteinitials", vec![]),
    ];
    graph_file(side * side, &edges, lists)
}

#[test]
fn hex_is_listed_up_to_side_six_and_then_stays_a_graph() {
    assert_eq!(open("f.pg", hex(6)).unwrap().hypergraph.set_count(), 3_848);
    let large = open("f.pg", hex(8)).unwrap();
    assert_eq!((large.hypergraph.set_count(), large.setup.goal.is_some()), (0, true));
}
