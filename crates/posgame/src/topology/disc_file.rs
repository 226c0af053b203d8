//! Discs and arrows as people write them down.

use std::io::Read;

use posgame_games::{column_letters, read_text, split_list};

use super::{Arrow, Disc};
use crate::{Error, Result};

/// The number and the words of each line that is no comment.
fn lines(input: impl Read, name: &str, magic: &str) -> Result<Vec<(usize, Vec<String>)>> {
    let text = read_text(input, name).map_err(Error::of_games)?;
    let mut lines = Vec::new();
    for (number, line) in (1..)
        .zip(text.split(['\n', '\u{85}', '\u{2028}', '\u{2029}']))
        .filter(|(_, line)| !line.trim_start().starts_with('#'))
    {
        let words = split_list(line).map_err(|error| at(name, number, error))?;
        match &words[..] {
            [first, version] if first.eq_ignore_ascii_case(magic) && version == "1" => {}
            [first, ..] if first.eq_ignore_ascii_case(magic) => {
                return Err(at(name, number, "this program reads version 1 of the format"));
            }
            _ => lines.extend((!words.is_empty()).then_some((number, words))),
        }
    }
    Ok(lines)
}

fn at(name: &str, line: usize, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("{name}, line {line}: {cause}"))
}

impl Disc {
    /// Reads a triangle of digits, or lines `triangle A B C`, `corners A B C` and `colour N A B ...`.
    /// `name` is for messages.
    pub fn read(input: impl Read, name: &str) -> Result<Self> {
        let lines = lines(input, name, "posgame-disc")?;
        if lines
            .first()
            .is_some_and(|(_, words)| words[0].starts_with(|c: char| c.is_ascii_digit()))
        {
            return drawn(&lines, name);
        }
        let (mut triangles, mut corners, mut colours) = (Vec::new(), None, Vec::new());
        for (number, words) in &lines {
            match (words[0].to_lowercase().trim_end_matches(':'), &words[1..]) {
                ("triangle", [a, b, c]) => triangles.push([a, b, c]),
                ("corners", [a, b, c]) if corners.is_none() => corners = Some([a, b, c]),
                ("colour" | "color", [colour, vertices @ ..]) => {
                    let colour = colour
                        .trim_end_matches(':')
                        .parse()
                        .map_err(|_| at(name, *number, "a colour is 1, 2 or 3"))?;
                    colours.extend(vertices.iter().map(|vertex| (vertex, colour)));
                }
                _ => {
                    return Err(at(
                        name,
                        *number,
                        "expected `triangle A B C`, `colour N A B ...` or, once, `corners A B C`",
                    ));
                }
            }
        }
        let corners = corners.ok_or_else(|| Error::input("there is no line `corners A B C`"));
        corners
            .and_then(|corners| Self::new(triangles, corners, colours))
            .map_err(|error| error.within(name))
    }
}

/// The rows grow from one digit, or shrink to one. Vertices are named as cells are.
fn drawn(lines: &[(usize, Vec<String>)], name: &str) -> Result<Disc> {
    let (side, grows) = (lines.len(), lines[0].1.concat().len() == 1);
    let length = |row: usize| if grows { row + 1 } else { side - row };
    let vertex = |column: usize, row: usize| format!("{}{}", column_letters(column), row + 1);
    let (mut colours, mut places, mut triangles) =
        (Vec::new(), std::collections::HashMap::new(), Vec::new());
    for (row, (number, words)) in lines.iter().enumerate() {
        let digits = words.concat();
        if digits.len() != length(row) || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(at(
                name,
                *number,
                format!("in a triangle of {side} rows, this one must be {} digits", length(row)),
            ));
        }
        for (column, digit) in digits.bytes().enumerate() {
            let across = column as f64 + (side - length(row)) as f64 / 2.0;
            places.insert(
                vertex(column, row),
                [across, row as f64 * 0.866].map(|at| at / (side - 1).max(1) as f64),
            );
            colours.push((vertex(column, row), digit - b'0'));
        }
        let Some(above) = row.checked_sub(1) else { continue };
        let (long, short) = if grows { (row, above) } else { (above, row) };
        triangles.extend(
            (0..length(short))
                .map(|at| [vertex(at, long), vertex(at + 1, long), vertex(at, short)]),
        );
        triangles.extend(
            (1..length(short))
                .map(|at| [vertex(at - 1, short), vertex(at, short), vertex(at, long)]),
        );
    }
    let corners =
        [vertex(0, 0), vertex(0, side - 1), vertex(side - 1, if grows { side - 1 } else { 0 })];
    let mut disc = Disc::new(triangles, corners, colours).map_err(|error| error.within(name))?;
    disc.places = Some(disc.names().iter().map(|name| places[name]).collect());
    Ok(disc)
}

impl Arrow {
    /// Reads rows of `<`, `>`, `^` and `v`, of `L`, `R`, `U` and `D`, or of arrows. `name` is for messages.
    pub fn read_rows(input: impl Read, name: &str) -> Result<Vec<Vec<Self>>> {
        let arrow = |sign: char| match sign.to_ascii_lowercase() {
            '<' | 'l' | '←' => Ok(Self::Left),
            '>' | 'r' | '→' => Ok(Self::Right),
            '^' | 'u' | '↑' => Ok(Self::Up),
            'v' | 'd' | '↓' => Ok(Self::Down),
            _ => Err(format!("`{sign}` is no arrow: write <, >, ^ or v")),
        };
        let row = |(number, words): &(usize, Vec<String>)| {
            words
                .concat()
                .chars()
                .map(|sign| arrow(sign).map_err(|cause| at(name, *number, cause)))
                .collect()
        };
        lines(input, name, "posgame-arrows")?.iter().map(row).collect()
    }
}
