//! The strategies, each with the game that it wins.

use posgame_model::{Jump, Player, Tile};

use crate::Plane;
use crate::detours::{Mesh, Walker};
use crate::mirror::Mirror;
use crate::six_star::SixStar;
use crate::square_eater::SquareEater;
use crate::strategy::Strategy;

/// A strategy by name.
pub struct Entry {
    /// The spelling on the command line.
    pub name: &'static str,
    /// What it does, in one line.
    pub description: &'static str,
    /// Whose strategy it is.
    pub side: Player,
    /// What the keeper and the runner are called.
    pub players: [&'static str; 2],
    start: fn() -> (Plane, Box<dyn Strategy>),
}

impl Entry {
    /// The empty board, and the strategy as it begins.
    pub fn start(&self) -> (Plane, Box<dyn Strategy>) {
        (self.start)()
    }
}

fn of_power(tile: Tile, power: u32) -> Plane {
    Plane::new(tile, Some(tile.jumps(power)))
}

fn five_by_three(tile: Tile) -> Plane {
    let is_low = |&(_, y): &Jump| y.abs() <= 1;
    Plane::new(tile, Some(Tile::Square.jumps(2).into_iter().filter(is_low).collect()))
}

/// Every strategy.
pub const STRATEGIES: &[Entry] = &[
    Entry {
        name: "six-star",
        description: "the keeper of Csákány and Juhász catches the cat",
        side: Player::KEEPER,
        players: ["Keeper", "Cat"],
        start: || (of_power(Tile::Hexagon, 1), Box::new(SixStar::default())),
    },
    Entry {
        name: "square-eater",
        description: "the devil catches the chess king",
        side: Player::KEEPER,
        players: ["Devil", "King"],
        start: || (of_power(Tile::Square, 1), Box::new(SquareEater::new())),
    },
    Entry {
        name: "kloster",
        description: "Kloster's angel of power 2 escapes",
        side: Player::RUNNER,
        players: ["Devil", "Angel"],
        start: || (of_power(Tile::Square, 2), Box::new(Walker::new(Mesh::Squares))),
    },
    Entry {
        name: "kloster-cat",
        description: "the same flights, as a cat of power 3",
        side: Player::RUNNER,
        players: ["Keeper", "Cat"],
        start: || (of_power(Tile::Hexagon, 3), Box::new(Walker::new(Mesh::Squares))),
    },
    Entry {
        name: "wastlund",
        description: "Wästlund's angel, which flies within 5 x 3 squares, escapes",
        side: Player::RUNNER,
        players: ["Devil", "Angel"],
        start: || (five_by_three(Tile::Square), Box::new(Walker::new(Mesh::Triangles))),
    },
    Entry {
        name: "wastlund-cat",
        description: "the same flights, as a cat with 14 jumps",
        side: Player::RUNNER,
        players: ["Keeper", "Cat"],
        start: || (five_by_three(Tile::Hexagon), Box::new(Walker::new(Mesh::Triangles))),
    },
    Entry {
        name: "mirror",
        description: "in Cohen's game, the cat keeps its house at 0,0 from being enclosed",
        side: Player::RUNNER,
        players: ["Keeper", "Cat"],
        start: || (Plane::new(Tile::Hexagon, None), Box::new(Mirror::default())),
    },
];
