//! Writes a position and its question as a `.pg` file, in which Black is the one who seeks a win.

use std::io::{self, Write};

use posgame_model::{Game, Hypergraph, Network, Player, Question, Rules, Titles, Turns, Vertex};

use super::sections::{
    BLACK_TURNS, BORDERS, FIRST_MOVES, INITIALS, NEIGHBOURS, POSITIONS, TIMES, VERSION, WINS,
};
use crate::Error;
use crate::formats::format::Format;
use crate::formats::stored::Stored;
use crate::formats::{Export, numbered, schedule};

/// Returns a note on each change of names.
pub(in crate::formats) fn write(
    export: Export,
    format: Format,
    output: &mut impl Write,
) -> Result<Vec<String>, Error> {
    let Export { game, question, graph } = export;
    let turns = schedule::turns(game, question, format)?;
    let (black, white) = (question.seeker, question.seeker.opponent());
    let is_race = game.rules() == Rules::MakerMaker;
    let graph = graph.filter(|_| format == Format::PgGraph);
    let would_trade_colours = game.titles() == Titles::Colours;
    if black != Player::Lead && (!is_race || graph.is_some() || would_trade_colours) {
        let (lead, other) = (game.player_name(white), game.player_name(black));
        let cause = format!(
            "{format} can ask whether {lead} wins this game, but not {other}; `--to sets` and `--to qdimacs` can"
        );
        return Err(Error::invalid(cause));
    }
    if format == Format::PgGraph && graph.is_none() {
        return Err(Error::invalid(
            "pg-graph holds only a maker-breaker game of joining two sides; try `--to pg`",
        ));
    }
    let listed = [graph.is_none(), is_race].into_iter().zip([black, white]);
    let sets = listed.map(|(is_listed, owner)| is_listed.then(|| game.board_of(owner)));
    let sets: Vec<_> = sets.collect();
    sets.iter().flatten().try_for_each(|sets| numbered::refuse_empty_sets(sets, format))?;

    if let Some(stored) = beyond_time_points(game, question, &turns) {
        output.write_all(stored.comment('%').as_bytes())?;
    }
    let mut warnings = Vec::new();
    let mut file = File::new(game.board(), output, &mut warnings)?;
    if black != Player::Lead {
        let note = format!("{format} asks about Black, so that is now {}", game.player_name(black));
        writeln!(file.output, "% {note}")?;
        warnings.push(note);
    }
    let movers = turns.iter().flat_map(|&(mover, stones)| std::iter::repeat_n(mover, stones));
    let times: Vec<_> = (1..).map(|time| format!("t{time}")).zip(movers).collect();
    writeln!(file.output, "{VERSION}\n1.0\n{TIMES}")?;
    write_line(file.output, times.iter().map(|(time, _)| time))?;
    writeln!(file.output, "{BLACK_TURNS}")?;
    write_line(file.output, times.iter().filter(|(_, by)| *by == black).map(|(time, _)| time))?;
    file.section(POSITIONS, [game.board().vertices()])?;
    for (keyword, owner) in INITIALS.into_iter().zip([black, white]) {
        file.section(keyword, [game.owned_by(Some(owner))])?;
    }
    if let Some(allowed) = &game.turns().first_moves {
        file.section(FIRST_MOVES, [allowed.iter().copied()])?;
    }
    for (keyword, sets) in WINS.into_iter().zip(sets) {
        let sets = sets.into_iter().flat_map(Hypergraph::sets);
        file.section(keyword, sets.map(|set| set.iter().copied()))?;
    }
    graph.map_or(Ok(()), |graph| file.graph(graph))?;
    Ok(warnings)
}

/// The game with the seeker as Black, unless the sections of the file say all of that.
fn beyond_time_points(
    game: &Game,
    question: Question,
    turns: &[(Player, usize)],
) -> Option<Stored> {
    let black = question.seeker;
    let is_race = game.rules() == Rules::MakerMaker;
    let Turns { bias, opening, .. } = game.turns();
    let is_told = bias == &[1, 1]
        && (0..)
            .zip(opening)
            .all(|(at, &due)| due as usize == turns.get(at).map_or(1, |turn| turn.1))
        && question.within == Some(turns.iter().filter(|turn| turn.0 == black).count() as u32)
        && (!turns.is_empty() || game.to_move() == black)
        && (!is_race || game.board_of(black.opponent()).set_count() > 0);
    let mut turned = game.clone();
    turned.set_titles(Titles::Colours);
    turned.set_to_move(Player::BOTH[usize::from(game.to_move() != black)]);
    let bias = [black, black.opponent()].map(|player| bias[player as usize]);
    turned.set_turns(Turns { bias, first_moves: None, ..game.turns().clone() });
    let question = Question { seeker: Player::Lead, ..question };
    (!is_told).then(|| Stored::of(&turned, question, |_| None))
}

struct File<'a, W> {
    names: Vec<String>,
    output: &'a mut W,
}

impl<'a, W: Write> File<'a, W> {
    /// The format's names are alphanumeric; with any other, the vertices are numbered.
    fn new(board: &Hypergraph, output: &'a mut W, warnings: &mut Vec<String>) -> io::Result<Self> {
        let fits =
            |name: &String| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric());
        if board.names().iter().all(fits) {
            return Ok(Self { names: board.names().to_vec(), output });
        }
        warnings.push(numbered::renamed(Format::Pg));
        numbered::write_names(board, '%', output)?;
        Ok(Self { names: board.vertices().map(|v| (v + 1).to_string()).collect(), output })
    }

    fn section(
        &mut self,
        keyword: &str,
        rows: impl IntoIterator<Item: Iterator<Item = Vertex>>,
    ) -> io::Result<()> {
        writeln!(self.output, "{keyword}")?;
        rows.into_iter().try_for_each(|row| {
            write_line(self.output, row.map(|vertex| &self.names[vertex as usize]))
        })
    }

    fn graph(&mut self, graph: &Network) -> io::Result<()> {
        let rows =
            (0..graph.vertex_count() as Vertex).map(|vertex| (vertex, graph.neighbours(vertex)));
        self.section(
            NEIGHBOURS,
            rows.map(|(v, next)| [v].into_iter().chain(next.iter().copied())),
        )?;
        let mut borders = BORDERS.into_iter().zip(graph.sides(Player::Lead));
        borders.try_for_each(|(keyword, border)| self.section(keyword, [border.iter().copied()]))
    }
}

/// Writes nothing for no words: other readers may take a blank line for an entry.
fn write_line<'w>(
    output: &mut impl Write,
    words: impl Iterator<Item = &'w String>,
) -> io::Result<()> {
    let words: Vec<_> = words.map(String::as_str).collect();
    if words.is_empty() { Ok(()) } else { writeln!(output, "{}", words.join(" ")) }
}
