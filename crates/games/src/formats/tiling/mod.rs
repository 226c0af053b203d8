//! The text format of a tiling, which `docs/tilings.md` specifies.

mod formula;
mod read;

use std::io::Read;

use posgame_model::lattice::{Cell, Tiling, cell_names};

use self::read::{MAGIC, VERSION};
use super::decode;
use crate::Error;

/// Reads a tiling, gzipped or not. `name` is for messages.
pub fn read_tiling(input: impl Read, name: &str) -> Result<Tiling, Error> {
    let text = decode::text(input);
    text.and_then(|text| read::tiling(&text)).map_err(|error| error.within(name))
}

/// The text that [`read_tiling`] reads back.
pub fn write_tiling(tiling: &Tiling) -> String {
    let mut text = format!("{MAGIC} {VERSION}\nperiod {}\n", cell_names(tiling.period.basis()));
    for tile in &tiling.tiles {
        text += &format!("\ntile {}\n", cell_names(&tile.cells));
        for set in &tile.sets {
            let cells: Vec<Cell> = set.iter().map(|&v| tile.cells[v as usize].clone()).collect();
            text += &format!("set {}\n", cell_names(&cells));
        }
        text.extend(tile.copies.iter().map(|motion| format!("copy {}\n", formula::write(motion))));
    }
    text
}
