//! A chase, drawn with one mark for each cell. What `posgame show` prints reads as one.

use std::io::Write;

use posgame_model::{Field, Game, Jump, Player, Tile, Vertex, column_letters};

use super::lines::lines;
use crate::error::excerpt;
use crate::names::{is_blank, is_separator};
use crate::spec::whole_number;
use crate::{Board, Error, describe_jumps, jumps};

const MAGIC: &str = "posgame-board";
const VERSION: &str = "1";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Free,
    Block,
    /// With the tile that its letter implies.
    Runner(Option<Tile>),
}

fn mark(sign: char) -> Option<Mark> {
    Some(match sign.to_ascii_lowercase() {
        '.' | '·' | '-' | '_' => Mark::Free,
        '#' | 'x' | '*' => Mark::Block,
        'c' => Mark::Runner(Some(Tile::Hexagon)),
        'a' | 'k' => Mark::Runner(Some(Tile::Square)),
        '@' => Mark::Runner(None),
        _ => return None,
    })
}

struct Row {
    line: usize,
    /// The characters before its first mark.
    indent: usize,
    marks: Vec<Mark>,
}

/// The signs of a line, after any row number, and how far in they start.
fn signs(line: &str) -> (usize, Vec<char>) {
    let is_gap = |c| is_separator(c) || matches!(c, '"' | '|');
    let drawn = line.trim_start_matches(is_gap).trim_start_matches(|c: char| c.is_ascii_digit());
    let drawn = drawn.trim_start_matches(is_gap);
    let indent = line[..line.len() - drawn.len()].replace('\u{feff}', "").chars().count();
    // Word processors make one character of three dots.
    (indent, drawn.replace('…', "...").chars().filter(|&c| !is_gap(c)).collect())
}

fn row(number: usize, line: &str) -> Option<Row> {
    let (indent, signs) = signs(line);
    let marks = signs.into_iter().map(mark).collect::<Option<Vec<_>>>()?;
    // A lone `#` is an empty comment.
    (marks.len() > 1).then_some(Row { line: number, indent, marks })
}

/// Whether the text is surely a drawn board. No list of sets has several lines of dots.
pub(super) fn is_drawn(text: &str) -> bool {
    let is_dotted = |&(_, line): &(usize, &str)| {
        let dots = line.matches(['.', '·', '…']).count();
        dots > 0 && row(0, line).is_some_and(|row| row.marks.len() >= 3)
    };
    let head = || lines(text).filter(|(_, line)| !line.trim_matches(is_blank).is_empty()).take(100);
    head().any(|(_, line)| line.trim_start_matches(is_blank).starts_with(MAGIC))
        || head().filter(is_dotted).count() >= 2
}

/// What the lines around the rows say.
#[derive(Default)]
struct Settings {
    tile: Option<Tile>,
    power: Option<(usize, String)>,
    jumps: Option<Vec<Jump>>,
    head_start: u32,
    starter: Option<Player>,
}

impl Settings {
    fn read(&mut self, number: usize, line: &str) -> Result<(), Error> {
        let line = line.to_lowercase().replace(['=', '"'], " ");
        let line = line.trim_matches(is_separator);
        let (key, value) = line.split_once(is_separator).unwrap_or((line, ""));
        let (key, value) = (key.trim_end_matches(':'), value.trim_matches(is_separator));
        let size = [" hexagons,", " squares,"].iter().find_map(|cells| line.rsplit_once(cells));
        let size = size.map(|(_, jumps)| jumps);
        match key {
            MAGIC if value == VERSION => {}
            MAGIC => {
                return Err(Error::invalid(format!(
                    "this program reads version {VERSION} of the format, not {}",
                    excerpt(value)
                )));
            }
            "power" | "jumps" if self.power.is_some() || self.jumps.is_some() => {
                return Err(Error::invalid("the power or the jumps are given twice"));
            }
            "power" => self.power = Some((number, value.to_owned())),
            "jumps" => self.jumps = Some(jumps::parse(value)?),
            "head-start" => {
                self.head_start = whole_number(value, "the head start")?.min(1 << 20) as u32
            }
            "first" => self.starter = Some(player(value)?),
            // The title, the size and the legend of `posgame show`.
            "chat" | "chat-noir" | "angel" => {
                self.tile = Some(if key == "angel" { Tile::Square } else { Tile::Hexagon });
                let title = line.split(" on ").next().unwrap_or(line);
                if let Some((_, blocks)) = title.split_once("(head start ") {
                    self.read(number, &format!("head-start {}", blocks.trim_end_matches(')')))?;
                }
            }
            "#" if value.starts_with("blocked,") => {
                let is_runners =
                    ["cat to move.", "angel to move.", "keeper has won.", "devil has won."];
                self.starter =
                    is_runners.iter().any(|end| value.ends_with(end)).then_some(Player::RUNNER);
            }
            _ if key.starts_with('#') || key.starts_with("//") => {}
            _ if size.is_some() => self.read(number, size.unwrap_or_default())?,
            _ => {
                return Err(Error::invalid(format!(
                    "expected a row of cells, or `power`, `jumps`, `head-start` or `first`, found {}",
                    excerpt(line)
                )));
            }
        }
        Ok(())
    }
}

fn player(name: &str) -> Result<Player, Error> {
    match name {
        "keeper" | "devil" => Ok(Player::KEEPER),
        "cat" | "angel" => Ok(Player::RUNNER),
        _ => Err(Error::invalid(format!(
            "expected keeper, cat, devil or angel, found {}",
            excerpt(name)
        ))),
    }
}

pub(super) fn read(text: &str) -> Result<Board, Error> {
    let (mut settings, mut rows) = (Settings::default(), Vec::new());
    for (number, line) in lines(text) {
        let (_, signs) = signs(line);
        let letters = (0..).flat_map(|column| column_letters(column).into_bytes()).map(char::from);
        let is_heading =
            signs.iter().zip(letters).all(|(sign, letter)| sign.eq_ignore_ascii_case(&letter));
        let odd = signs.iter().filter(|&&sign| mark(sign).is_none()).collect::<Vec<_>>();
        match row(number, line) {
            Some(row) => rows.push(row),
            None if is_heading => {}
            // A slip in a row must not pass for a comment.
            None if !odd.is_empty() && 2 * odd.len() < signs.len() && signs.contains(&'.') => {
                let cause = format!(
                    "`{}` is no cell: write . for free, # for blocked, and C for the cat or A for the angel",
                    odd[0].escape_debug()
                );
                return Err(Error::invalid(cause).at(number));
            }
            None => settings.read(number, line).map_err(|error| error.at(number))?,
        }
        crate::size::at_most(rows.len() as u64, Field::LONGEST_SIDE as usize, "rows")
            .map_err(|e| e.at(number))?;
    }
    board(&rows, settings)
}

fn board(rows: &[Row], settings: Settings) -> Result<Board, Error> {
    let first = rows.first().ok_or_else(|| Error::invalid("there is no row of cells"))?;
    let columns = first.marks.len();
    if let Some(row) = rows.iter().find(|row| row.marks.len() != columns) {
        let cause = format!(
            "this row has {} cells, and the one on line {} has {columns}",
            row.marks.len(),
            first.line
        );
        return Err(Error::invalid(cause).at(row.line));
    }
    let cells =
        || (0..).zip(rows.iter().flat_map(|row| row.marks.iter().map(|&mark| (row.line, mark))));
    let mut runners = cells().filter_map(|(cell, (line, mark))| match mark {
        Mark::Runner(tile) => Some((cell, line, tile)),
        _ => None,
    });
    let (runner, line, drawn) = runners
        .next()
        .ok_or_else(|| Error::invalid("there is no cat (C) or angel (A) on the board"))?;
    if let Some((_, line, _)) = runners.next() {
        return Err(Error::invalid("this is a second cat or angel").at(line));
    }
    if drawn.zip(settings.tile).is_some_and(|(drawn, named)| drawn != named) {
        return Err(
            Error::invalid("Chat Noir has a cat, C, and the angel game an angel, A").at(line)
        );
    }
    let tile = drawn.or(settings.tile).unwrap_or(Tile::Hexagon);
    if let [one, two, three, ..] = rows
        && tile == Tile::Hexagon
        && one.indent != two.indent
        && two.indent < three.indent
    {
        let cause = "rows 2, 4 and so on must be the ones that are shifted to the right";
        return Err(Error::invalid(cause).at(two.line));
    }
    let (line, power) = settings.power.unwrap_or((first.line, "1".into()));
    let jumps =
        settings.jumps.map_or_else(|| jumps::of_power(tile, &power).map_err(|e| e.at(line)), Ok)?;
    let field =
        Field::new(tile, columns as u32, rows.len() as u32, jumps).map_err(Error::invalid)?;
    let blocks: Vec<Vertex> =
        cells().filter(|(_, (_, mark))| *mark == Mark::Block).map(|(cell, _)| cell).collect();
    let mut board = Board::of_chase(field, runner, &blocks);
    let starter = settings.starter.unwrap_or(Player::KEEPER);
    (board.setup.starter, board.setup.turns) = Game::head_start(starter, settings.head_start);
    Ok(board)
}

pub(super) fn write(game: &Game, output: &mut impl Write) -> Result<(), Error> {
    let field = game.field().ok_or_else(|| {
        Error::invalid("board holds only chat-noir and angel games; try `--to sets`")
    })?;
    if field.columns() < 2 {
        return Err(Error::invalid("a drawn board has at least two columns"));
    }
    game.runner().ok_or_else(|| {
        Error::invalid("board cannot hold a runner who has jumped off; leave out the last move")
    })?;
    let ((key, jumps), is_hexagonal) = (describe_jumps(field), field.tile() == Tile::Hexagon);
    writeln!(
        output,
        "{MAGIC} {VERSION}\n{key} {jumps}\nfirst {}",
        game.player_name(game.to_move())
    )?;
    if let (Player::KEEPER, due @ 2..) = (game.to_move(), game.turns().due(Player::KEEPER)) {
        writeln!(output, "head-start {}", due - 1)?;
    }
    for row in 0..field.rows() {
        let sign = |column| match game.owner(row * field.columns() + column) {
            None => ".",
            Some(Player::KEEPER) => "#",
            Some(Player::RUNNER) => ["A", "C"][usize::from(is_hexagonal)],
        };
        let indent = if is_hexagonal && row % 2 == 1 { " " } else { "" };
        writeln!(
            output,
            "{indent}{}",
            (0..field.columns()).map(sign).collect::<Vec<_>>().join(" ")
        )?;
    }
    Ok(())
}
