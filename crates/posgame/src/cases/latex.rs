//! A case analysis as a fragment of LaTeX, with diagrams.

use posgame_cases::{Close, End, Row};
use posgame_model::Move;

use super::{CaseAnalysis, label};
use crate::Result;
use crate::file_kind::CASES_MARK;
use crate::latex::escaped;
use crate::picture::overlay::Overlay;
use crate::picture::{bare_svg, tikz};

/// Past so many lines, only those that branch are drawn.
const MOST_DIAGRAMS: usize = 60;
/// The points across for a diagram: for each column of the board, and at least and at most.
const WIDTH: [f64; 3] = [12.0, 58.0, 165.0];

impl CaseAnalysis {
    /// The same for `\input`, followed by a diagram of where each line ends. It needs only the package `tikz`.
    pub fn to_latex(&self) -> Result<String> {
        let mut text = format!(
            "% {CASES_MARK}. It needs \\usepackage{{tikz}}.\n\\par\\noindent\\textbf{{{}}}\n",
            escaped(&self.statement())
        );
        let (has_room, mut drawn) = (self.lines() <= MOST_DIAGRAMS, 0);
        for part in &self.parts {
            text += "\\par\\smallskip\n";
            text.extend(
                self.heading(part)
                    .map(|heading| format!("\\noindent\\emph{{{}}}\\par\n", escaped(&heading))),
            );
            let mut diagrams = String::new();
            for (row, sentence) in self.sentences(part) {
                let (number, depth) = (label(&row.label), row.label.len().min(12));
                text += &format!(
                    "{{\\small\\raggedright\\leftskip={}em\\hangindent=2em\\textbf{{{number}}} {}\\par}}\n",
                    depth.saturating_sub(1),
                    escaped(&sentence)
                );
                let is_wanted =
                    (has_room || matches!(row.close, Close::Cases(_))) && drawn < MOST_DIAGRAMS;
                if let Some(diagram) = is_wanted.then(|| self.diagram(row)).flatten() {
                    let caption = if number.is_empty() { "start" } else { &number };
                    diagrams += &format!(
                        "\\begin{{tabular}}[t]{{@{{}}c@{{}}}}{}\\\\ \\footnotesize {caption}\\end{{tabular}}\\hskip 6pt plus 6pt\n",
                        diagram?
                    );
                    drawn += 1;
                }
            }
            if !diagrams.is_empty() {
                text += &format!(
                    "\\medskip{{\\raggedright\\lineskip=4pt\\leavevmode\n{diagrams}\\par}}\n"
                );
            }
        }
        let diagrams = "A diagram shows the end of its line, after the first of the moves that lead there, with the line's moves numbered.";
        let notes = self.legend().into_iter().chain((drawn > 0).then(|| diagrams.into()));
        let notes = Vec::from_iter(
            notes.map(|note| escaped(&note).replace(r"2\textasciicircum{}-n", "$2^{-n}$")),
        );
        Ok(text + &format!("\\smallskip{{\\noindent\\footnotesize {}\\par}}\n", notes.join("\n")))
    }

    fn diagram(&self, row: &Row) -> Option<Result<String>> {
        let game = self.at(&row.game);
        let mut overlay = Overlay::blank(&game, "");
        let first = row.case.as_ref().filter(|case| !case.is_pooled).map(|case| case.moves[0]);
        for (number, step) in
            (1..).zip(first.into_iter().chain(row.steps.iter().map(|step| step.step)))
        {
            if let Move::Take(vertex) = step {
                overlay.label(vertex, format!("{number}"));
            }
        }
        match &row.close {
            Close::End(End::Fork(both)) => {
                both.iter().for_each(|&vertex| overlay.label(vertex, "!".into()))
            }
            Close::End(End::Pairs(pairs) | End::Mirror(pairs)) => {
                let letters = (0..).map(|at| posgame_model::column_letters(at).to_uppercase());
                pairs.iter().zip(letters).for_each(|(pair, letter)| {
                    pair.iter().for_each(|&v| overlay.label(v, letter.clone()))
                });
            }
            _ => {}
        }
        let columns = game.layout().map_or(9, |layout| layout.columns() * layout.layers() + 1);
        let width = (WIDTH[0] * columns as f64).clamp(WIDTH[1], WIDTH[2]);
        bare_svg(&game, &overlay).map(|svg| tikz::picture(&svg, [width, WIDTH[2]]))
    }
}
