//! The formats, with their names and extensions.

use std::fmt;
use std::str::FromStr;

use crate::error::excerpt;
use crate::{Error, suggest};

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

    /// Whether [`read`](crate::read) takes it.
    pub fn is_read(self) -> bool {
        self != Self::Qdimacs
    }

    /// Whether [`write`](crate::write()) takes it.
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
        match extension(file_name).as_str() {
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

/// The last extension in lower case, looking past `.gz`; empty if there is none.
pub(super) fn extension(file_name: &str) -> String {
    let name = file_name.rsplit(['/', '\\']).next().unwrap_or("").to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}
