//! The games that have a name, and with it rules of their own.

use posgame_model::{Rules, Turns};

use super::family::Family;
use super::grid::Grid;
use super::hj;
use super::row::lines;
use super::space::DIRECTIONS;
use crate::error::excerpt;
use crate::spec::{Spec, at_least};
use crate::variant::Variant;
use crate::{Board, Error, Setup, gravity, size};

pub(super) const TICTACTOE: Family = Family {
    name: "tictactoe",
    syntax: "tictactoe",
    example: "tictactoe",
    description: "the first three in a row on 3 x 3 wins",
    options: &[],
    generate: |spec| {
        let [] = spec.arguments()?;
        spec.no_board()?;
        race_for_a_row("tictactoe".into(), 3, Grid::new(3, 3, false)?)
    },
};

pub(super) const QUBIC: Family = Family {
    name: "qubic",
    syntax: "qubic",
    example: "qubic",
    description: "the first line of four in a 4 x 4 x 4 cube wins",
    options: &[],
    generate: |spec| {
        let [] = spec.arguments()?;
        spec.no_board()?;
        Ok(Board {
            name: "qubic".into(),
            setup: Setup::under(Rules::MakerMaker),
            ..hj::cube(4, 3)?
        })
    },
};

pub(super) const GOMOKU: Family = Family {
    name: "gomoku",
    syntax: "gomoku[:exact][@BOARD]",
    example: "gomoku",
    description: "the first five or more in a row win, or exactly five, by default on 15 x 15",
    options: &[],
    generate: gomoku,
};

pub(super) const CONNECT6: Family = Family {
    name: "connect6",
    syntax: "connect6[@BOARD]",
    example: "connect6",
    description: "the first six in a row win, by default on 19 x 19; one stone, then two a turn",
    options: &[],
    generate: |spec| {
        let mut board = on_any_board(spec, 6, [19, 19])?;
        board.setup.turns = Turns { bias: [2, 2], opening: vec![1], ..Turns::default() };
        Ok(board)
    },
};

pub(super) const CONNECT4: Family = Family {
    name: "connect4",
    syntax: "connect4[@BOARD]",
    example: "connect4",
    description: "stones fall to the bottom, and the first four in a row win, by default on 7 x 6",
    options: &[],
    generate: |spec| {
        let mut board = on_any_board(spec, 4, [7, 6])?;
        board.setup.order = Some(gravity(&board.hypergraph, board.layout)?);
        Ok(board)
    },
};

pub(super) const HIP: Family = Family {
    name: "hip",
    syntax: "hip:SIDE",
    example: "hip:4",
    description: "whoever first owns the corners of a square loses, however it is tilted",
    options: &[],
    generate: |spec| {
        let side = at_least(1, spec.arguments::<1>()?[0], "the side")?;
        spec.no_board()?;
        let grid = Grid::new(side, side, false)?;
        size::uniform_sets(side * side * (side * side - 1) / 12, 4)?;
        // A square is known by the box around it, and by how far along the top its corner lies.
        let square = |span, x| vec![(x, 0), (span, x), (span - x, span), (0, span - x)];
        let squares = (1..side as i64).flat_map(|span| (0..span).map(move |x| square(span, x)));
        let board = grid.board_of(format!("hip:{side}"), &Vec::from_iter(squares))?;
        Ok(Board { setup: Setup::under(Rules::Misere), ..board })
    },
};

fn gomoku(spec: &Spec) -> Result<Board, Error> {
    let word = spec
        .arguments()
        .map_or_else(|_| spec.arguments().map(|[]| "free-style"), |[word]| Ok(word))?;
    let variant = Variant::playable(Variant::named(word), &excerpt(word)).map_err(|cause| {
        Error::invalid(format!("{cause}; those are `gomoku` and `gomoku:exact`"))
    })?;
    let (grid, suffix) = grid_of(spec, [15, 15])?;
    let mut board = race_for_a_row(format!("{}{suffix}", variant.spec()), 5, grid)?;
    if variant == Variant::Exact {
        let flanks = |set| grid.flanks(set, &DIRECTIONS);
        board.setup.flanks = board.hypergraph.sets().map(flanks).collect::<Result<_, _>>()?;
    }
    Ok(board)
}

fn on_any_board(spec: &Spec, length: u64, usual: [u64; 2]) -> Result<Board, Error> {
    let ([], (grid, suffix)) = (spec.arguments()?, grid_of(spec, usual)?);
    race_for_a_row(format!("{}{suffix}", spec.family), length, grid)
}

/// The board, and what it adds to the game's name.
fn grid_of(spec: &Spec, [columns, rows]: [u64; 2]) -> Result<(Grid, String), Error> {
    let usual = Grid::new(columns, rows, false)?;
    let grid = if spec.has_board() { Grid::parse(spec.board()?)? } else { usual };
    Ok((grid, if grid == usual { String::new() } else { format!("@{grid}") }))
}

fn race_for_a_row(name: String, length: u64, grid: Grid) -> Result<Board, Error> {
    let board = grid.board_of(name, &lines(length, &DIRECTIONS)?)?;
    Ok(Board { setup: Setup::under(Rules::MakerMaker), ..board })
}
