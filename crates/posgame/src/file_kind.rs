//! The kinds of file that are written, and how an existing one is told to be of a kind.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use crate::Format;

/// A file shows its kind within so many bytes.
const HEAD_BYTES: u64 = 1 << 16;

/// What each file of a case analysis says in its first lines.
pub(crate) const CASES_MARK: &str = "A case analysis by posgame";

/// What a [`Destination`](crate::Destination) is to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A certificate.
    Certificate,
    /// A picture in SVG or TikZ.
    Picture,
    /// A case analysis, as text or in LaTeX or SGF.
    CaseAnalysis,
    /// A game in this format.
    Game(Format),
    /// A tiling.
    Tiling,
    /// The pairings that are counted, one a line.
    Pairings,
    /// The graph of slides between them.
    SlideGraph,
}

impl FileKind {
    /// Whether a file is of this kind. In doubt it is not, since that keeps it safe.
    pub(crate) fn describes(self, path: &Path) -> bool {
        use posgame_games::Format::{Cnf, Dnf, Qdimacs, Sets};

        let Ok(head) = head(path) else { return false };
        let has_line = |start: &str| head.lines().any(|line| line.starts_with(start));
        match self {
            Self::Certificate => head.starts_with("posgame-certificate "),
            Self::Picture => {
                head.starts_with("<svg") || head.starts_with(crate::picture::tikz::MARK)
            }
            Self::CaseAnalysis => head.lines().take(2).any(|line| line.contains(CASES_MARK)),
            Self::Tiling => head.starts_with("posgame-tiling "),
            Self::Pairings => head.starts_with(r#"{"version":1,"class":"#),
            Self::SlideGraph => {
                head.lines().take(2).any(|line| line.contains("posgame-slide-graph "))
            }
            // Nearly any text reads as sets, but a written file declares its vertices first.
            Self::Game(Format(Sets)) => (head.lines().find(|line| !line.starts_with('#')))
                .is_some_and(|line| line.starts_with("vertices:")),
            Self::Game(Format(Qdimacs)) => has_line("p cnf ") && (has_line("e ") || has_line("a ")),
            // Their one reader takes both.
            Self::Game(Format(format @ (Cnf | Dnf))) if !has_line(&format!("p {format} ")) => false,
            Self::Game(format) => posgame_games::read_file(path, Some(format.0)).is_ok(),
        }
    }
}

/// As in a sentence: `a certificate`.
impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Certificate => f.write_str("a certificate"),
            Self::Picture => f.write_str("a picture of posgame's"),
            Self::Game(format) => write!(f, "a game as posgame writes it in {format}"),
            Self::CaseAnalysis => f.write_str("a case analysis of posgame's"),
            Self::Tiling => f.write_str("a tiling"),
            Self::Pairings => f.write_str("a list of pairings"),
            Self::SlideGraph => f.write_str("a graph of slides"),
        }
    }
}

fn head(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    unpacked(File::open(path)?)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A stream that posgame has written, with or without gzip.
pub(crate) fn unpacked<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut input = BufReader::new(input);
    let is_packed = input.fill_buf()?.starts_with(&[0x1f, 0x8b]);
    Ok(if is_packed { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) })
}
