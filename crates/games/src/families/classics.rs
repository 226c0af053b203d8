//! The games that have a name, and with it rules of their own.

use posgame_model::{Rules, Turns};

use super::grid::Grid;
use super::row::lines;
use super::space::DIRECTIONS;
use super::{Family, hj};
use crate::spec::Spec;
use crate::{Board, Error, Setup};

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
    syntax: "gomoku[@BOARD]",
    example: "gomoku",
    description: "free-style: the first five or more in a row win, by default on 15 x 15",
    options: &[],
    generate: |spec| on_any_board(spec, 5, 15),
};

pub(super) const CONNECT6: Family = Family {
    name: "connect6",
    syntax: "connect6[@BOARD]",
    example: "connect6",
    description: "the first six in a row win, by default on 19 x 19; one stone, then two a turn",
    options: &[],
    generate: |spec| {
        let mut board = on_any_board(spec, 6, 19)?;
        board.setup.turns = Turns { bias: [2, 2], opening: vec![1], ..Turns::default() };
        Ok(board)
    },
};

fn on_any_board(spec: &Spec, length: u64, usual_side: u64) -> Result<Board, Error> {
    let [] = spec.arguments()?;
    let usual = Grid::new(usual_side, usual_side, false)?;
    let grid = if spec.has_board() { Grid::parse(spec.board()?)? } else { usual };
    let suffix = if grid == usual { String::new() } else { format!("@{grid}") };
    race_for_a_row(format!("{}{suffix}", spec.family), length, grid)
}

fn race_for_a_row(name: String, length: u64, grid: Grid) -> Result<Board, Error> {
    let board = grid.board_of(name, &lines(length, &DIRECTIONS)?)?;
    Ok(Board { setup: Setup::under(Rules::MakerMaker), ..board })
}
