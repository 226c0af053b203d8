//! Game files. Bytes become text in `decode`, `detect` picks the format, and each format
//! has a file with its reader and its writer.

pub(crate) mod decode;
mod detect;
mod dimacs;
mod drawn;
mod export;
mod exported;
pub(crate) mod foreign;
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

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

pub use self::export::write;
pub use self::exported::Export;
pub use self::hints::{hints_of_line, read_hints};
pub(crate) use self::lines::lines;
pub use self::periodic::{PeriodicPairs, read_pairing};
pub(crate) use self::sets::after_label;
pub use self::sgf::{sgf_property, write_sgf};
pub use self::tiling::{read_tiling, write_tiling};
pub(crate) use self::warnings::Warnings;
use crate::error::excerpt;
use crate::{Board, Error, size, suggest};

/// The largest file that is read, before or after unpacking.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// A way to write a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// One winning set a line, by name.
    Sets,
    /// The Hypergraph Interchange Format, in JSON.
    Hif,
    /// hMETIS.
    Hgr,
    /// The hitting set format of the PACE challenge.
    Pace,
    /// Positive DIMACS CNF: true is Breaker.
    Cnf,
    /// Positive DIMACS DNF: true is Maker.
    Dnf,
    /// A position and a bounded question, as QBF benchmarks give them.
    Pg,
    /// The same, written with a graph for Black's sets. Either name reads both dialects.
    PgGraph,
    /// A bounded question as a quantified Boolean formula. It is only written.
    Qdimacs,
    /// A Gomoku record of Piskvork's. It is only read.
    Psq,
    /// A Gomoku record of the early Gomocups. It is only read.
    Rec,
    /// A chase, drawn with one mark for each cell.
    Board,
    /// A record of Hex or Gomoku in the Smart Game Format.
    Sgf,
    /// A link to HexWorld's board. It is only read.
    HexWorld,
    /// An incidence matrix with a row for each set. It is only read.
    SetRows,
    /// An incidence matrix with a row for each vertex. It is only read.
    VertexRows,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 16] = [
        Self::Sets,
        Self::Hif,
        Self::Hgr,
        Self::Pace,
        Self::Cnf,
        Self::Dnf,
        Self::Pg,
        Self::PgGraph,
        Self::Qdimacs,
        Self::Psq,
        Self::Rec,
        Self::Board,
        Self::Sgf,
        Self::HexWorld,
        Self::SetRows,
        Self::VertexRows,
    ];

    /// Whether [`read`] takes it.
    pub fn is_read(self) -> bool {
        self != Self::Qdimacs
    }

    /// Whether [`write()`] takes it.
    pub fn is_written(self) -> bool {
        !matches!(self, Self::Psq | Self::Rec | Self::HexWorld | Self::SetRows | Self::VertexRows)
    }

    /// The spelling used on the command line, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sets => "sets",
            Self::Hif => "hif",
            Self::Hgr => "hgr",
            Self::Pace => "pace",
            Self::Cnf => "cnf",
            Self::Dnf => "dnf",
            Self::Pg => "pg",
            Self::PgGraph => "pg-graph",
            Self::Qdimacs => "qdimacs",
            Self::Psq => "psq",
            Self::Rec => "rec",
            Self::Board => "board",
            Self::Sgf => "sgf",
            Self::HexWorld => "hexworld",
            Self::SetRows => "set-rows",
            Self::VertexRows => "vertex-rows",
        }
    }

    /// The format that a file name's extension stands for, looking past `.gz`.
    pub fn from_extension(file_name: &str) -> Option<Self> {
        match detect::extension(file_name).as_str() {
            "sets" | "txt" | "dat" | "csv" | "tsv" => Some(Self::Sets),
            "hif" | "json" => Some(Self::Hif),
            "hgr" | "hmetis" => Some(Self::Hgr),
            "pace" => Some(Self::Pace),
            "cnf" => Some(Self::Cnf),
            "dnf" => Some(Self::Dnf),
            "pg" => Some(Self::Pg),
            "qdimacs" => Some(Self::Qdimacs),
            "psq" => Some(Self::Psq),
            "rec" => Some(Self::Rec),
            "board" => Some(Self::Board),
            "sgf" | "hsgf" => Some(Self::Sgf),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            let by_extension = Self::from_extension(&format!("file.{text}")).map(Self::name);
            let cause = format!("there is no format {} ({})", excerpt(text), names.join(", "));
            Error::invalid(cause).suggesting(by_extension.or_else(|| suggest(text, names)))
        })
    }
}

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

/// The text of any other file, however it was saved.
pub fn read_text(input: impl Read, name: &str) -> Result<String, Error> {
    decode::text(input).map_err(|error| error.within(name))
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
