//! A case analysis as a tree of variations in the Smart Game Format.

use posgame_cases::{Close, End};
use posgame_games::{Layout, SGF_SIDE, sgf_header, sgf_point, sgf_property};
use posgame_model::{Move, Player as Side, Vertex};

use super::{CaseAnalysis, label};
use crate::file_kind::CASES_MARK;
use crate::{Error, Result};

impl CaseAnalysis {
    /// The same as a tree for a viewer of Gomoku or Hex, if the board is a rectangle of squares or hexagons and each
    /// move takes a cell. A case is played with its first move, and its others are marked.
    pub fn to_sgf(&self) -> Result<String> {
        let position = &self.game.position;
        let is_fit = |layout: &Layout| {
            matches!(
                layout,
                Layout::Grid { .. } | Layout::Rhombus { .. } | Layout::Cube { dimension: 2, .. }
            ) && layout.columns().max(layout.rows()) <= SGF_SIDE as usize
                && position.rules().takes_bias()
                && !position.turns().monotone
        };
        let layout = self.game.layout().filter(is_fit).ok_or_else(|| {
            Error::input(format!("sgf holds only play in turns on a grid or a Hex board of up to {SGF_SIDE} x {SGF_SIDE}"))
        })?;
        let (columns, is_hex) = (layout.columns() as u32, layout.shift(0).is_some());
        let cell = |vertex: Vertex| {
            format!("[{}]", if is_hex { layout.name(vertex) } else { sgf_point(vertex, columns) })
        };
        let list = |name: &str, vertices: Vec<Vertex>| match vertices.is_empty() {
            true => String::new(),
            false => format!("{name}{}", String::from_iter(vertices.into_iter().map(cell))),
        };
        let taken = |step: &Move| if let &Move::Take(vertex) = step { Some(vertex) } else { None };
        let node = |side: Side, step: &Move| {
            list([";B", ";W"][self.side(side) as usize], Vec::from_iter(taken(step)))
        };

        let mut text = sgf_header(is_hex, columns, layout.rows() as u32);
        for (name, player) in ["PB", "PW"].into_iter().zip(self.game.players()) {
            text += &sgf_property(name, &format!("{player}"));
        }
        text += &sgf_property(
            "C",
            &[vec![format!("{CASES_MARK}."), self.statement()], self.legend()].concat().join("\n"),
        );
        let [black, white] = Side::BOTH.map(|side| Vec::from_iter(position.owned_by(Some(side))));
        if !black.is_empty() || !white.is_empty() || position.to_move() != Side::Lead {
            text += &format!(
                "\n;{}{}PL[{}]",
                list("AB", black),
                list("AW", white),
                ["B", "W"][position.to_move() as usize]
            );
        }
        for part in &self.parts {
            let mut depth = 0;
            for row in &part.rows {
                text += &")".repeat(depth - row.label.len());
                depth = row.label.len() + 1;
                text += "\n(";
                let (sentence, mut nodes) =
                    (format!("{} {}", label(&row.label), self.sentence(part, row)), Vec::new());
                if let Some(case) = &row.case {
                    let others =
                        case.moves[1..].iter().chain(case.images.iter().map(|image| &image.0));
                    nodes.push(
                        node(part.prover.opponent(), &case.moves[0])
                            + &list("TR", others.filter_map(taken).collect()),
                    );
                }
                nodes.extend(row.steps.iter().map(|step| node(step.mover, &step.step)));
                nodes.extend(nodes.is_empty().then(|| ";".into()));
                text += &nodes.concat();
                text += &sgf_property(
                    "C",
                    self.heading(part)
                        .filter(|_| row.label.is_empty())
                        .map_or(sentence.clone(), |heading| heading + &sentence)
                        .trim(),
                );
                if let Close::End(End::Fork(both)) = &row.close {
                    text += &list("SQ", both.clone());
                }
            }
            text += &")".repeat(depth);
        }
        Ok(text + ")\n")
    }
}
