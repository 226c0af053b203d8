//! Game files. Bytes become text in `decode`, `detect` picks the format, and each format
//! has a file with its reader and its writer.

pub(crate) mod decode;
mod detect;
mod dimacs;
mod drawn;
mod export;
mod exported;
pub(crate) mod foreign;
mod format;
mod gomoku;
mod hexworld;
mod hif;
mod hif_writer;
mod hints;
mod hmetis;
mod lines;
mod lookalikes;
pub(crate) mod matrix;
mod numbered;
mod pace;
mod periodic;
mod pg;
mod qdimacs;
mod record;
mod schedule;
pub(crate) mod sets;
mod sgf;
mod stored;
pub(crate) mod table;
mod tiling;
mod warnings;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use self::decode::{MAX_FILE_BYTES, read_text};
pub use self::export::write;
pub use self::exported::Export;
pub use self::format::Format;
pub use self::hints::{hints_of_line, read_hints};
pub(crate) use self::lines::lines;
pub use self::periodic::{PeriodicPairs, read_pairing};
pub(crate) use self::sets::after_label;
pub use self::sgf::{SGF_SIDE, sgf_header, sgf_point, sgf_property, write_sgf};
pub use self::tiling::{read_tiling, write_tiling};
pub(crate) use self::warnings::Warnings;
use crate::{Board, Error, size};

/// Opens a file and [`read`]s it. One that is too large is refused unread.
pub fn read_file(path: &Path, format: Option<Format>) -> Result<Board, Error> {
    let name = path.to_string_lossy();
    let open = || -> Result<File, Error> {
        let file = File::open(path)?;
        size::at_most(file.metadata()?.len(), MAX_FILE_BYTES, "bytes")?;
        Ok(file)
    };
    read(open().map_err(|error| error.within(&name))?, &name, format)
}

/// Reads a game, gzipped or not. `name` is for messages and for its extension; without a
/// `format`, the extension and then the content decide.
pub fn read(input: impl Read, name: &str, format: Option<Format>) -> Result<Board, Error> {
    let mut warnings = Warnings::default();
    let board = decode::text(input)
        .and_then(|text| stored::read(&text, |text| parse(text, name, format, &mut warnings)))
        .map_err(|error| error.within(name))?;
    if board.hypergraph.set_count() == 0
        && board.setup.other_sets.is_none()
        && board.setup.has_listed_sets()
    {
        warnings.add(None, "there are no winning sets");
    }
    Ok(Board { name: name.to_owned(), warnings: warnings.about(name), ..board })
}

/// Whether what was written in `format` would be taken for that in a file called `name`.
pub fn opens_as(written: &[u8], name: &str, format: Format) -> bool {
    let format = if format == Format::PgGraph { Format::Pg } else { format };
    detect::format(&String::from_utf8_lossy(written), name).is_ok_and(|found| found == format)
}

fn parse(
    text: &str,
    name: &str,
    format: Option<Format>,
    warnings: &mut Warnings,
) -> Result<Board, Error> {
    foreign::refuse_own(text)?;
    let (directives, rest) = sets::Directives::split(text);
    let is_sets = || {
        format
            .or(detect::declared(text))
            .or(Format::from_extension(name))
            .is_none_or(|format| format == Format::Sets)
    };
    if !directives.is_empty() && is_sets() {
        let mut board = sets::read(&rest, name, format.is_some(), warnings)?;
        return directives.apply(&mut board).map(|()| board);
    }
    let is_named = format.is_some();
    let format = format.map_or_else(|| detect::format(text, name), Ok)?;
    if matches!(format, Format::Sets | Format::Hgr | Format::Pace | Format::Cnf | Format::Dnf) {
        table::refuse_failed_formulas(text)?;
    }
    match format {
        Format::Sets => sets::read(text, name, is_named, warnings),
        Format::SetRows | Format::VertexRows => {
            matrix::read(text, format == Format::SetRows, warnings).map(Board::of)
        }
        Format::Hif => hif::read(text, warnings).map(Board::of),
        // `hgr` is also the extension of PACE files, and their header leaves no doubt.
        Format::Hgr if detect::declared(text) != Some(Format::Pace) => {
            hmetis::read(text, warnings).map(Board::of)
        }
        Format::Hgr | Format::Pace => pace::read(text).map(Board::of),
        Format::Cnf | Format::Dnf => dimacs::read(text, warnings).map(Board::of),
        Format::Pg | Format::PgGraph => pg::read(text, warnings),
        Format::Psq => record::read_psq(text, warnings),
        Format::Rec => record::read_rec(text, warnings),
        Format::Sgf => sgf::read(text, warnings),
        Format::HexWorld => hexworld::read(text, warnings),
        Format::Board => drawn::read(text),
        Format::Qdimacs => Err(Error::invalid("qdimacs formulas are written, but not read")),
    }
}
