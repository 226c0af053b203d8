//! What a game's sets are, in words. A description is guessed from the sets, and is used only if
//! the spec that it stands for generates exactly those.

use std::collections::HashSet;

use posgame_games::{self as games, Layout};
use posgame_model::lattice::{Cell, cell_name};
use posgame_model::{Hypergraph, Matroid, Vertex};

use super::board::MOST_MARKS;
use super::stage::Stage;
use crate::text::counted;
use crate::words::alternatives;
use crate::{Game, InfiniteGame, picture, quoted};

/// A larger set is not spelt out.
const MOST_NAMED: usize = 8;
/// No rows or shapes are looked for among sets with more members in all.
const MOST_MEMBERS: usize = 500_000;

type Step = [i64; 2];

/// The size of the board, and what its sets are.
pub fn about(stage: &Stage) -> String {
    let game = &stage.game;
    let size =
        if stage.endless().is_some() { "The board has no end".into() } else { picture::size(game) };
    let kind = match &stage.infinite {
        Some(infinite) => Some(of_lattice(&infinite.game)),
        None => of_layout(game),
    };
    let example = game.board().sets().next().filter(|set| (1..=MOST_NAMED).contains(&set.len()));
    let sets = match (kind, example) {
        (Some(kind), _) => format!("{size}: {kind}."),
        (None, Some(set)) if !game.position.has_two_boards() => {
            let names = stage.names(set.iter().copied()).into_iter().map(quoted);
            format!("{size}. One is {}.", Vec::from_iter(names).join(" "))
        }
        _ => format!("{size}."),
    };
    how_drawn(game).map_or(sets.clone(), |drawn| format!("{sets} {drawn}"))
}

/// How to read a picture that is not the board itself.
fn how_drawn(game: &Game) -> Option<&'static str> {
    Some(match (game.layout(), game.position.matroid()) {
        (Some(Layout::Cube { dimension: 3, .. }), _) => {
            "The grids stack into a cube in the order of their numbers, so a set can run through them all. The cell 1.2.3 is in grid 1, row 2 and column 3."
        }
        (Some(Layout::Cube { dimension: 4.., .. }), _) => {
            "The grids stack into a cube along each of their numbers. A cell is named by its grid, its row and its column."
        }
        (_, Some(Matroid::Binary(_))) => {
            "Each element has its column above it. A basis is a largest set of columns of which no part adds up to zero, modulo 2."
        }
        _ => return None,
    })
}

fn of_lattice(game: &InfiniteGame) -> String {
    let lattice = &game.game.board;
    match (lattice.as_rows(), lattice.shapes()) {
        (Some((length, steps)), _) => rows(length, &steps, game.dimension() == 2 && !game.is_hex),
        (None, [first, ..]) if first.len() <= MOST_NAMED => format!(
            "{} in any place, such as {}",
            counted(lattice.shapes().len(), "shape", "shapes"),
            Vec::from_iter(first.iter().map(|cell| cell_name(cell))).join(" ")
        ),
        (None, shapes) => format!("{} in any place", counted(shapes.len(), "shape", "shapes")),
    }
}

fn of_layout(game: &Game) -> Option<String> {
    let (board, layout) = (game.board(), game.layout()?);
    let size = board.sets().next()?.len();
    let is_small = board.vertex_count() <= MOST_MARKS && size * board.set_count() <= MOST_MEMBERS;
    (is_small && !game.position.has_two_boards()).then_some(())?;
    let fits = |spec: String| games::from_spec(&spec).is_ok_and(|it| same(&it.hypergraph, board));
    match layout {
        Layout::Cube { side, dimension } => fits(format!("hj:{side},{dimension}"))
            .then(|| format!("the straight lines of {side} cells, all diagonals included")),
        Layout::Line { length } => fits(format!("progression:{size}@{length}"))
            .then(|| format!("{size} evenly spaced numbers")),
        Layout::Grid { columns, rows: height, torus } => {
            let grid = format!("{}{columns}x{height}", if torus { "torus" } else { "" });
            let in_rows = directions(board, layout, torus).filter(|steps| {
                let steps = Vec::from_iter(steps.iter().map(|[x, y]| format!("{x}:{y}")));
                fits(format!("row:{size},dirs={}@{grid}", steps.join("/")))
            });
            if let Some(steps) = in_rows {
                return Some(rows(size, &Vec::from_iter(steps.into_iter().map(Vec::from)), true));
            }
            let shape = drawn(board.set(0), layout, torus);
            fits(format!("polyomino:{shape}@{grid}"))
                .then(|| format!("the copies of the shape {shape}, turned or flipped"))
        }
        _ => None,
    }
}

fn same(one: &Hypergraph, other: &Hypergraph) -> bool {
    let sorted = |set: &[Vertex]| {
        let mut set = set.to_vec();
        set.sort_unstable();
        set
    };
    let [one, other] = [one, other].map(|board| HashSet::<_>::from_iter(board.sets().map(sorted)));
    one == other
}

/// The way from one cell to another; on a torus, the shortest.
fn offset(from: Vertex, to: Vertex, layout: Layout, torus: bool) -> Step {
    let (from, to) = (layout.place(from), layout.place(to));
    [(from.column, to.column, layout.columns()), (from.row, to.row, layout.rows())].map(
        |(from, to, side)| {
            let (way, side) = (to as i64 - from as i64, side as i64);
            if torus { (way + (side - 1) / 2).rem_euclid(side) - (side - 1) / 2 } else { way }
        },
    )
}

/// For each set, the shortest step that leads through all of it. `None` if one is no row.
fn directions(board: &Hypergraph, layout: Layout, torus: bool) -> Option<Vec<Step>> {
    let mut found = Vec::new();
    // On a torus, every set has a translate through the first cell.
    for set in board.sets().filter(|set| !torus || set.contains(&0)) {
        let cells =
            HashSet::<_>::from_iter(set.iter().map(|&cell| offset(set[0], cell, layout, torus)));
        let wrapped = |[x, y]: Step| {
            let wrap =
                |way: i64, side: usize| if torus { way.rem_euclid(side as i64) } else { way };
            [wrap(x, layout.columns()), wrap(y, layout.rows())]
        };
        let places = HashSet::<_>::from_iter(cells.iter().copied().map(wrapped));
        let leads_through = |&[x, y]: &Step| {
            let along = |sign: i64| {
                let ahead =
                    (1..set.len() as i64).map(move |times| [x, y].map(|way| way * times * sign));
                ahead.map(wrapped).take_while(|cell| places.contains(cell))
            };
            HashSet::<_>::from_iter(along(1).chain(along(-1)).chain([[0, 0]])) == places
        };
        let mut steps = Vec::from_iter(cells.into_iter().filter(|&step| step != [0, 0]));
        steps.sort_unstable_by_key(|&[x, y]| (x * x + y * y, -y, -x));
        let [x, y] = steps.into_iter().find(leads_through)?;
        let step = if (y, x) < (0, 0) { [-x, -y] } else { [x, y] };
        if !found.contains(&step) {
            found.push(step);
        }
    }
    Some(found)
}

/// Only among squares in the plane do steps have names.
fn rows(length: usize, steps: &[Cell], has_names: bool) -> String {
    let is = |step: &Cell, [x, y]: Step| has_names && (step[..] == [x, y] || step[..] == [-x, -y]);
    let has = |way: Step| steps.iter().any(|step| is(step, way));
    let named = [
        has([1, 0]).then_some("across"),
        has([0, 1]).then_some("down"),
        match (has([1, 1]), has([-1, 1])) {
            (true, true) => Some("diagonally"),
            (true, false) => Some("diagonally down to the right"),
            (false, true) => Some("diagonally down to the left"),
            (false, false) => None,
        },
    ];
    let is_named = |step: &Cell| [[1, 0], [0, 1], [1, 1], [-1, 1]].iter().any(|&way| is(step, way));
    let others = Vec::from_iter(steps.iter().filter(|step| !is_named(step)).map(|s| cell_name(s)));
    let mut ways = Vec::from_iter(named.into_iter().flatten().map(String::from));
    ways.extend((!others.is_empty()).then(|| format!("in steps of {}", alternatives(&others))));
    format!("{length} in a row, {}", alternatives(&ways))
}

/// A set as `polyomino` takes it: `xxx/.x.`.
fn drawn(set: &[Vertex], layout: Layout, torus: bool) -> String {
    let cells = HashSet::<_>::from_iter(set.iter().map(|&to| offset(set[0], to, layout, torus)));
    let span = |axis: usize| {
        let along = || cells.iter().map(|cell| cell[axis]);
        along().min().unwrap_or(0)..=along().max().unwrap_or(0)
    };
    let row =
        |y| String::from_iter(span(0).map(|x| if cells.contains(&[x, y]) { 'x' } else { '.' }));
    Vec::from_iter(span(1).map(row)).join("/")
}
