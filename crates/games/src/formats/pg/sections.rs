//! Cuts a `.pg` file into its sections.

use std::collections::HashMap;

use crate::error::excerpt;
use crate::formats::lines::lines;
use crate::names::is_separator;
use crate::{Error, suggest};

pub(super) const VERSION: &str = "#version";
pub(super) const TIMES: &str = "#times";
pub(super) const BLACK_TURNS: &str = "#blackturns";
pub(super) const POSITIONS: &str = "#positions";
pub(super) const FIRST_MOVES: &str = "#firstmoves";
pub(super) const NEIGHBOURS: &str = "#neighbours";
pub(super) const WINS: [&str; 2] = ["#blackwins", "#whitewins"];
pub(super) const INITIALS: [&str; 2] = ["#blackinitials", "#whiteinitials"];
/// So spelled by the format's authors.
pub(super) const BORDERS: [&str; 2] = ["#startboarder", "#endboarder"];
pub(super) const EDGES: &str = "#edges";
pub(super) const TERMINALS: [&str; 2] = ["#source", "#target"];
pub(super) const SHAPES: &str = "#blackgoal";
/// What follows from the graph, worked out beforehand for an encoder.
pub(super) const HINTS: [&str; 2] = ["#distances", "#unreachablepairs"];

fn keywords() -> impl Iterator<Item = &'static str> {
    let single = [VERSION, TIMES, BLACK_TURNS, POSITIONS, FIRST_MOVES, NEIGHBOURS, EDGES, SHAPES];
    single.into_iter().chain(WINS).chain(INITIALS).chain(BORDERS).chain(TERMINALS).chain(HINTS)
}

/// The words of one line, of which there is at least one.
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) words: Vec<&'a str>,
}

pub(super) struct Sections<'a>(HashMap<&'static str, Vec<Row<'a>>>);

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split('%').next().unwrap_or("").split(is_separator).filter(|word| !word.is_empty())
}

/// Whether the text has a line that only a `.pg` file would have.
pub(in crate::formats) fn has_telling_keyword(text: &str) -> bool {
    let tells =
        |word: &str| [BLACK_TURNS, WINS[0], SHAPES].iter().any(|k| k.eq_ignore_ascii_case(word));
    lines(text).any(|(_, line)| words(line).next().is_some_and(tells))
}

impl<'a> Sections<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Error> {
        let mut sections = HashMap::new();
        let mut current = None;
        for (line, text) in lines(text) {
            let mut words: Vec<_> = words(text).collect();
            if words.first().is_some_and(|word| word.starts_with('#')) {
                let keyword = keyword(words.remove(0)).map_err(|error| error.at(line))?;
                if sections.insert(keyword, Vec::new()).is_some() {
                    return Err(Error::invalid(format!("`{keyword}` occurs twice")).at(line));
                }
                current = Some(keyword);
            }
            if let Some(word) = words.iter().find(|word| word.contains('#')) {
                let cause = format!(
                    "{}: a keyword starts a line, and a comment starts with `%`",
                    excerpt(word)
                );
                return Err(Error::invalid(cause).at(line));
            }
            match (current.and_then(|keyword| sections.get_mut(keyword)), words.first()) {
                (_, None) => {}
                (Some(rows), _) => rows.push(Row { line, words }),
                (None, Some(word)) => {
                    let cause = format!(
                        "{} comes before the first keyword; a comment starts with `%`",
                        excerpt(word)
                    );
                    return Err(Error::invalid(cause).at(line));
                }
            }
        }
        Ok(Self(sections))
    }

    pub(super) fn has(&self, keyword: &str) -> bool {
        self.0.contains_key(keyword)
    }

    pub(super) fn require(&self, keyword: &str) -> Result<(), Error> {
        if self.has(keyword) {
            return Ok(());
        }
        Err(Error::invalid(format!("the section `{keyword}` is missing")))
    }

    /// The lines of a section; none if it is absent.
    pub(super) fn rows(&self, keyword: &str) -> &[Row<'a>] {
        self.0.get(keyword).map_or(&[], Vec::as_slice)
    }

    /// A section as one list, each word with its line.
    pub(super) fn list(&self, keyword: &str) -> impl Iterator<Item = (usize, &'a str)> {
        self.rows(keyword).iter().flat_map(|row| row.words.iter().map(|&word| (row.line, word)))
    }
}

fn keyword(word: &str) -> Result<&'static str, Error> {
    keywords().find(|keyword| keyword.eq_ignore_ascii_case(word)).ok_or_else(|| {
        let cause = if word == "#" {
            "a keyword follows its `#` with no space, and a comment starts with `%`".to_owned()
        } else if matches!(word, "#boardsize" | "#init" | "#depth") {
            format!(
                "{} belongs to BDDL, whose moves are defined in a second file; it is not read",
                excerpt(word)
            )
        } else {
            format!("the keyword {} is not in a dialect of .pg that is read", excerpt(word))
        };
        let is_near = |meant: &&str| strsim::osa_distance(meant, &word.to_lowercase()) <= 2;
        Error::invalid(cause).suggesting(suggest(word, keywords()).filter(is_near))
    })
}
