//! Named graphs and their products, against their definitions.

use std::collections::BTreeSet;

use posgame_games::from_spec;

struct Graph(u32, BTreeSet<[u32; 2]>);

impl Graph {
    /// The sets of Incidence are the edges.
    fn named(name: &str) -> Self {
        let board = from_spec(&format!("incidence@{name}")).unwrap().hypergraph;
        Self(board.vertex_count() as u32, board.sets().map(|set| [set[0], set[1]]).collect())
    }

    fn has(&self, one: u32, other: u32) -> bool {
        self.1.contains(&[one.min(other), one.max(other)])
    }
}

#[track_caller]
fn check(name: &str, nodes: u32, are_adjacent: impl Fn(u32, u32) -> bool) {
    let pairs = (0..nodes).flat_map(|high| (0..high).map(move |low| [low, high]));
    let edges = BTreeSet::from_iter(pairs.filter(|&[low, high]| are_adjacent(low, high)));
    let Graph(count, found) = Graph::named(name);
    assert_eq!((count, found), (nodes, edges), "{name}");
}

#[test]
fn classes() {
    let steps = |u: u32, v: u32, count: u32| u.abs_diff(v).min(count - u.abs_diff(v));
    check("Q4", 16, |u, v| (u ^ v).count_ones() == 1);
    check("torus4x5", 20, |u, v| steps(u % 4, v % 4, 4) + steps(u / 4, v / 4, 5) == 1);
    check("star5", 6, |u, _| u == 0);
    check("wheel5", 6, |u, v| u == 0 || steps(u, v, 5) == 1);
    check("circulant8,1,4", 8, |u, v| [1, 4].contains(&steps(u, v, 8)));
    check("gp7,2", 14, |u, v| match [u / 7, v / 7] {
        [0, 1] => v == u + 7,
        [ring, _] => steps(u, v, 7) == 1 + ring,
    });
    let kneser = from_spec("incidence@kneser7,3").unwrap().hypergraph;
    let subset = |node| BTreeSet::from_iter(kneser.name(node).split('.'));
    assert!(kneser.vertices().all(|node| subset(node).len() == 3));
    check("kneser7,3", 35, |u, v| subset(u).is_disjoint(&subset(v)));
}

#[test]
fn operations() {
    let names = ["K1", "P3", "C4", "K2,3", "complement(P4)", "union(K2,K1)"];
    for (first, second) in names.iter().flat_map(|first| names.map(|second| (first, second))) {
        let (g, h) = (Graph::named(first), Graph::named(second));
        let product = |name: &str, rule: fn([bool; 2], [bool; 2]) -> bool| {
            check(&format!("{name}({first},{second})"), g.0 * h.0, |u, v| {
                let ([a, b], [x, y]) = ([u / h.0, v / h.0], [u % h.0, v % h.0]);
                rule([a == b, x == y], [g.has(a, b), h.has(x, y)])
            });
        };
        product("cartesian", |same, near| same[0] && near[1] || near[0] && same[1]);
        product("direct", |_, near| near[0] && near[1]);
        product("strong", |same, near| (same[0] || near[0]) && (same[1] || near[1]));
        product("lexicographic", |same, near| near[0] || same[0] && near[1]);
        let apart = |u, v| g.has(u, v) || u >= g.0 && h.has(u - g.0, v - g.0);
        check(&format!("union({first},{second})"), g.0 + h.0, apart);
        check(&format!("join({first},{second})"), g.0 + h.0, |u, v| {
            apart(u, v) || u < g.0 && v >= g.0
        });
        check(&format!("complement({first})"), g.0, |u, v| !g.has(u, v));
        check(&format!("corona({first},{second})"), g.0 * (1 + h.0), |u, v| {
            match [u, v].map(|node| node.checked_sub(g.0).map(|node| (node / h.0, node % h.0))) {
                [None, Some((copy, _))] => copy == u,
                [Some((one, x)), Some((other, y))] => one == other && h.has(x, y),
                _ => g.has(u, v),
            }
        });
    }
}
