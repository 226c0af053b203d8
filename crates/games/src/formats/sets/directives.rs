//! The lines of a list of sets that say how it is played: `players:`, `goal: hit` and `order:`.

use std::borrow::Cow;

use posgame_model::Titles;

use super::labels::after_label;
use crate::error::excerpt;
use crate::formats::lines::lines;
use crate::names::{is_blank, is_separator};
use crate::{Board, Error, order, split_list};

/// Each with the number of its line.
#[derive(Default)]
pub(in crate::formats) struct Directives<'a> {
    players: Vec<(usize, &'a str)>,
    goal: Option<usize>,
    chains: Vec<(usize, &'a str)>,
}

impl<'a> Directives<'a> {
    /// Also gives the text with their lines left empty. Any other `goal:` or `order:` is the label of a set.
    pub fn split(text: &'a str) -> (Self, Cow<'a, str>) {
        let (mut found, mut taken) = (Self::default(), Vec::new());
        for (number, line) in lines(text) {
            let words =
                |label| after_label(line, label).map(|rest| rest.split('#').next().unwrap_or(rest));
            if let Some(names) = words("players") {
                found.players.push((number, names));
            } else if words("goal").is_some_and(is_hit) {
                found.goal = Some(number);
            } else if let Some(chains) =
                after_label(line, "order").filter(|rest| rest.contains(['<', '>', '≺', '≻']))
            {
                found.chains.push((number, chains));
            } else {
                continue;
            }
            taken.push(number);
        }
        let kept = |(number, line)| if taken.binary_search(&number).is_ok() { "" } else { line };
        let rest = if taken.is_empty() {
            text.into()
        } else {
            Vec::from_iter(lines(text).map(kept)).join("\n").into()
        };
        (found, rest)
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty() && self.goal.is_none() && self.chains.is_empty()
    }

    pub fn apply(&self, board: &mut Board) -> Result<(), Error> {
        match self.players[..] {
            [] => {}
            [(number, names)] => {
                board.setup.titles = titles(names, board).map_err(|error| error.at(number))?
            }
            [(first, _), (again, _), ..] => {
                return Err(
                    Error::invalid(format!("line {first} names the players already")).at(again)
                );
            }
        }
        if !self.chains.is_empty() {
            board.setup.order =
                Some(order::of_lines(&board.hypergraph, self.chains.iter().copied())?);
        }
        self.goal
            .map_or(Ok(()), |number| board.make_sets_targets().map_err(|error| error.at(number)))
    }
}

fn is_hit(words: &str) -> bool {
    let mut words =
        words.split(|c| is_separator(c) || "\".".contains(c)).filter(|word| !word.is_empty());
    let is_among =
        |word: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
    words.next().is_some_and(|word| is_among(word, &["hit", "hitting"]))
        && words.all(|word| is_among(word, &["every", "each", "all", "the", "set", "sets"]))
}

fn titles(names: &str, board: &Board) -> Result<Titles, Error> {
    let mut names = split_list(names.trim_matches(is_blank))?;
    if names.len() == 3 && ["and", "vs", "vs.", "&"].contains(&names[1].to_lowercase().as_str()) {
        names.remove(1);
    }
    let advice = "if this line is a set, take the label away";
    let [lead, other] = &names[..] else {
        return Err(Error::invalid(format!(
            "`players:` takes two names, not {}; {advice}",
            names.len()
        )));
    };
    if let Some(vertex) = names.iter().find(|name| board.hypergraph.names().contains(name)) {
        return Err(Error::invalid(format!(
            "{} is a vertex too; {advice}, or else rename the player",
            excerpt(vertex)
        )));
    }
    Titles::own([lead, other]).map_err(Error::invalid)
}
