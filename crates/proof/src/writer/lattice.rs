//! Writes certificates about infinite boards.

use std::io::{self, Write};

use posgame_model::lattice::{Cell, LatticeGame};

use super::{VERSION, write_quoted};
use crate::{LatticeVerdict, MAGIC};

/// Writes the header of an infinite game, and then lines of cells.
#[derive(Debug)]
pub struct LatticeWriter<W: Write> {
    out: W,
}

impl<W: Write> LatticeWriter<W> {
    /// Starts a certificate. The checker does not vouch for the game's `name`.
    pub fn stating(
        mut out: W,
        game: &LatticeGame,
        name: Option<&str>,
        verdict: &LatticeVerdict,
    ) -> io::Result<Self> {
        writeln!(out, "{MAGIC} {VERSION}\nrules {}", game.rules.name())?;
        if let Some(name) = name {
            write_quoted(&mut out, "name", name)?;
            writeln!(out)?;
        }
        let LatticeGame { board, turns, .. } = game;
        let chequered = if board.is_chequered() { "chequered\n" } else { "" };
        writeln!(
            out,
            "dimension {}\n{chequered}shapes {}",
            board.dimension(),
            board.shapes().len()
        )?;
        let mut writer = Self { out };
        board.placed_shapes().try_for_each(|shape| writer.line("shape", &shape))?;
        if turns.bias != [1, 1] {
            writeln!(writer.out, "bias {} {}", turns.bias[0], turns.bias[1])?;
        }
        if !turns.opening.is_empty() {
            let sizes: String = turns.opening.iter().map(|size| format!(" {size}")).collect();
            writeln!(writer.out, "opening{sizes}")?;
        }
        if let Some(tokens) = turns.tokens {
            writeln!(writer.out, "tokens {tokens}")?;
        }
        match *verdict {
            LatticeVerdict::Win(player) => {
                writeln!(writer.out, "winner {}", game.rules.player_name(player))?;
            }
            LatticeVerdict::NoPairing => writer.line("no-pairing", &[])?,
            LatticeVerdict::Draw => writer.line("draw", &[])?,
        }
        Ok(writer)
    }

    /// Adds a keyword and the coordinates of some cells, with a wider gap before each cell.
    pub fn line(&mut self, keyword: &str, cells: &[Cell]) -> io::Result<()> {
        let mut line = keyword.to_owned();
        for cell in cells {
            line.push(' ');
            line.extend(cell.iter().map(|coordinate| format!(" {coordinate}")));
        }
        writeln!(self.out, "{line}")
    }

    /// The output, for a certificate that is embedded in this one.
    pub fn out(&mut self) -> &mut W {
        &mut self.out
    }

    /// Writes the last line, flushes the output and hands it back.
    pub fn finish(mut self) -> io::Result<W> {
        self.line("end", &[])?;
        self.out.flush()?;
        Ok(self.out)
    }
}
