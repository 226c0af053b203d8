//! Records of Gomoku games, as Piskvork and Gomocup save them.

use posgame_model::{Player, Vertex};

use super::Warnings;
use super::gomoku::{playable, require_end_at_five};
use super::lines::lines;
use super::table::{Kind, is_title_word};
use crate::error::excerpt;
use crate::names::is_separator;
use crate::{Board, Error, Ply, Record, Variant, from_spec};

const PSQ_MARK: &str = "Piskvorky";
/// A `.rec` file does not give its board.
const REC_SIDE: u32 = 20;

type Line<'a> = (usize, &'a str);

/// `Piskvorky WxH, LEVELS, STARTER`, moves counted from 1, and perhaps the players' names.
pub(super) fn read_psq(text: &str, warnings: &mut Warnings) -> Result<Board, Error> {
    let lines = filled_lines(text);
    let mut header = lines.iter().take_while(|(_, line)| numbers(line).is_none()).enumerate();
    let Some((at, size)) = header.find_map(|(at, line)| Some((at, psq_size(line.1)?))) else {
        let (number, first) = lines.first().copied().unwrap_or((1, ""));
        let cause = format!("expected `{PSQ_MARK} WIDTHxHEIGHT`, found {}", excerpt(first));
        return Err(Error::invalid(cause).at(number));
    };
    let variant = read_remarks(&lines[..at], None, warnings)?;
    let (moves, mut tail) = split_moves(&lines[at + 1..])?;
    let mut names = Vec::new();
    if let [(_, one), (_, other), rest @ ..] = tail
        && [one, other].iter().all(|name| !is_code(name) && league(name).is_none())
    {
        // The header's last field says which of the two started.
        let has_second_started = fields(lines[at].1).nth(3) == Some("1");
        names = if has_second_started { vec![*other, *one] } else { vec![*one, *other] };
        tail = rest;
    }
    let variant = read_remarks(tail, variant, warnings)?;
    board_after(moves, variant, size, 1, &names).map_err(|error| error.at(lines[at].0))
}

/// The players' names, then moves counted from 0.
pub(super) fn read_rec(text: &str, warnings: &mut Warnings) -> Result<Board, Error> {
    let lines = filled_lines(text);
    let first_move = lines.iter().take(2).find(|(_, line)| numbers(line).is_some());
    let ([(_, one), (_, other), rest @ ..], None) = (&lines[..], first_move) else {
        let cause = "a .rec file starts with the two players' names, a line each";
        return Err(Error::invalid(cause).at(first_move.map_or(1, |(number, _)| *number)));
    };
    let (moves, tail) = split_moves(rest)?;
    board_after(moves, read_remarks(tail, None, warnings)?, [REC_SIDE; 2], 0, &[one, other])
}

/// Whether a text with no header has two names before or after what could be moves.
pub(super) fn is_unmarked(text: &str) -> bool {
    const MOST_LINES: usize = (REC_SIDE * REC_SIDE) as usize + 5;
    if lines(text).nth(2 * MOST_LINES).is_some() {
        return false;
    }
    let is_name = |(_, line): &Line| {
        !line.contains([',', '#', '%', ':', '='])
            && fields(line).any(|word| matches!(Kind::of(word), Kind::Word | Kind::Code))
            && !fields(line).any(is_title_word)
    };
    let is_move = |(_, line): &Line| {
        let is_on_board = |at: i64| (0..=i64::from(REC_SIDE)).contains(&at);
        line.contains(',')
            && fields(line).count() <= 3
            && numbers(line).is_some_and(|(place, _)| place.into_iter().all(is_on_board))
    };
    let lines = filled_lines(text);
    let start = lines.iter().take_while(|line| is_name(line)).count();
    let end = start + lines[start..].iter().take_while(|line| is_move(line)).count();
    let after = lines[end..].iter().take_while(|line| is_name(line)).count();
    let is_over = !lines[end..].iter().any(|(_, line)| numbers(line).is_some());
    end > start && is_over && (start == 2 || start == 0 && end > 1 && after == 2)
}

fn filled_lines(text: &str) -> Vec<Line<'_>> {
    let trimmed = lines(text).map(|(number, line)| (number, line.trim_matches(is_separator)));
    trimmed.filter(|(_, line)| fields(line).next().is_some()).collect()
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_separator(c) || c == '"').filter(|field| !field.is_empty())
}

/// The columns and rows that a `.psq` header gives.
pub(super) fn psq_size(header: &str) -> Option<[u32; 2]> {
    let (mark, rest) = header.trim_start_matches('"').split_at_checked(PSQ_MARK.len())?;
    let (columns, rows) = fields(rest).next()?.split_once(['x', 'X', '×'])?;
    let size = [columns.parse().ok()?, rows.parse().ok()?];
    (mark.eq_ignore_ascii_case(PSQ_MARK) && !size.contains(&0)).then_some(size)
}

/// The column and row of a line `x,y` or `x,y,milliseconds`, and whether it has the time.
fn numbers(line: &str) -> Option<([i64; 2], bool)> {
    let mut fields = fields(line).peekable();
    let place = [fields.next()?.parse().ok()?, fields.next()?.parse().ok()?];
    let has_time = fields.peek().is_some();
    fields.all(|field| field.parse::<f64>().is_ok()).then_some((place, has_time))
}

/// Piskvork's number for how the game ended.
fn is_code(line: &str) -> bool {
    line.trim_matches('"').parse::<i32>().is_ok()
}

/// The name in Gomocup's line `RESULT,LEAGUE`.
fn league(line: &str) -> Option<&str> {
    let (result, name) = line.split_once([',', ';', '\t'])?;
    let name = name.trim_matches(|c| is_separator(c) || c == '"');
    (is_code(result.trim()) && name.starts_with(char::is_alphabetic) && !name.contains(','))
        .then_some(name)
}

/// The lines of the moves, and those after them.
fn split_moves<'a>(lines: &'a [Line<'a>]) -> Result<(&'a [Line<'a>], &'a [Line<'a>]), Error> {
    let count = lines.iter().take_while(|(_, line)| numbers(line).is_some()).count();
    let (moves, tail) = lines.split_at(count);
    let has_time = |line: &str| numbers(line).is_some_and(|(_, has_time)| has_time);
    match (moves, tail) {
        ([.., (_, before), (number, last)], []) if has_time(before) && !has_time(last) => {
            let cause = format!(
                "{} has no time, so the file may be cut short; if the move is whole, add `,0`",
                excerpt(last)
            );
            Err(Error::invalid(cause).at(*number))
        }
        (_, [(number, line), rest @ ..]) => {
            let looks_like_move =
                line.contains(',') && fields(line).take(2).any(is_code) && league(line).is_none();
            if looks_like_move || rest.iter().any(|(_, line)| numbers(line).is_some()) {
                let cause = format!(
                    "expected a move `x,y,time`, found {}; mend the line, or keep one game in a file",
                    excerpt(line)
                );
                return Err(Error::invalid(cause).at(*number));
            }
            Ok((moves, tail))
        }
        _ => Ok((moves, tail)),
    }
}

/// Lines that are no moves and no names. They may say what the rules are, which must be those `known` already.
fn read_remarks(
    lines: &[Line],
    mut known: Option<Variant>,
    warnings: &mut Warnings,
) -> Result<Option<Variant>, Error> {
    for &(number, line) in lines.iter().filter(|(_, line)| !is_code(line)) {
        let refusal = |cause: String| Err(Error::invalid(cause).at(number));
        let named = |name: &str| {
            let source = format!("the league {}", excerpt(name));
            playable(Variant::named(name), &source, "delete this line")
                .map_err(|error| error.at(number))
        };
        if let Some(name) = league(line).or(Variant::named(line).map(|_| line)) {
            let variant = named(name)?;
            if known.replace(variant).is_some_and(|earlier| earlier != variant) {
                return refusal(format!(
                    "{} is not the league named before; delete one",
                    excerpt(name)
                ));
            }
            continue;
        }
        for word in fields(line).filter(|word| Variant::named(word).is_some()) {
            if named(word)? != known.unwrap_or(Variant::FreeStyle) {
                return refusal(format!(
                    "{} may be the rules, or just a word; leave it alone on this line, or delete it",
                    excerpt(word)
                ));
            }
        }
        warnings.add(Some(number), format!("skipped {}, which is no move", excerpt(line)));
    }
    Ok(known)
}

fn board_after(
    moves: &[Line],
    variant: Option<Variant>,
    [columns, rows]: [u32; 2],
    origin: i64,
    names: &[&str],
) -> Result<Board, Error> {
    let mut board =
        from_spec(&format!("{}@{columns}x{rows}", variant.unwrap_or(Variant::FreeStyle).spec()))?;
    let mut plies = Vec::new();
    for (&(number, line), mover) in moves.iter().zip(Player::BOTH.into_iter().cycle()) {
        let ([x, y], _) = numbers(line).expect("it is a move");
        let inside = |at: i64, side: u32| (origin..origin + i64::from(side)).contains(&at);
        if !inside(x, columns) || !inside(y, rows) {
            let cause =
                format!("{x},{y} is off the {columns} x {rows} board, counted from {origin}");
            return Err(Error::invalid(cause).at(number));
        }
        plies.push(Ply::Stone(mover, (y - origin) as Vertex * columns + (x - origin) as Vertex));
    }
    let about = ["PB", "PW"].into_iter().zip(names);
    let about = about.map(|(tag, name)| (tag.to_owned(), name.trim_matches('"').to_owned()));
    board.setup.record = Some(Record { plies, about: about.collect() });
    require_end_at_five(&board, &Vec::from_iter(moves.iter().map(|(number, _)| *number)))?;
    Ok(board)
}
