//! The nodes of an SGF file's main line, or of all its variations.

use crate::Error;
use crate::error::excerpt;
use crate::formats::Warnings;
use crate::names::is_blank;

#[derive(Clone)]
pub(super) struct Property {
    pub line: usize,
    pub name: String,
    pub values: Vec<String>,
}

pub(super) type Node = Vec<Property>;

impl Property {
    pub fn is_move(&self) -> bool {
        matches!(self.name.as_str(), "B" | "W")
    }
}

/// The nodes up to the first end of a variation. There is at least one.
pub(super) struct MainLine {
    pub nodes: Vec<Node>,
}

impl MainLine {
    pub fn parse(text: &str, warnings: &mut Warnings) -> Result<Self, Error> {
        tree(text, false, warnings).map(|tree| Self { nodes: tree.nodes })
    }

    /// The line to each end of a variation, of every game in the file.
    pub fn parse_all(text: &str) -> Result<impl Iterator<Item = Self>, Error> {
        let Tree { nodes, parents } = tree(text, true, &mut Warnings::default())?;
        let mut is_end = vec![true; nodes.len()];
        parents.iter().flatten().for_each(|&parent| is_end[parent] = false);
        Ok((0..nodes.len()).filter(move |&node| is_end[node]).map(move |end| {
            let back = std::iter::successors(Some(end), |&node| parents[node]);
            let mut nodes = Vec::from_iter(back.map(|node| nodes[node].clone()));
            nodes.reverse();
            Self { nodes }
        }))
    }

    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        self.nodes.iter().flatten()
    }

    pub fn moves(&self) -> impl Iterator<Item = &Property> {
        self.properties().filter(|property| property.is_move())
    }

    /// The value of a property of the whole game; empty if it has none.
    pub fn text(&self, name: &str) -> Result<&str, Error> {
        let named = self.properties().filter(|property| property.name == name);
        let mut values = named.flat_map(|it| it.values.iter().map(|value| (it.line, value.trim())));
        let first = values.next().map_or("", |(_, value)| value);
        match values.find(|(_, value)| *value != first) {
            None => Ok(first),
            Some((line, other)) => {
                let cause =
                    format!("{name} is both {} and {}; keep one", excerpt(first), excerpt(other));
                Err(Error::invalid(cause).at(line))
            }
        }
    }

    /// The line of a property, or else of the first.
    pub fn place(&self, name: &str) -> usize {
        let named = self.properties().find(|property| property.name == name);
        named.or(self.properties().next()).map_or(1, |property| property.line)
    }
}

struct Tree {
    nodes: Vec<Node>,
    parents: Vec<Option<usize>>,
}

fn tree(text: &str, has_variations: bool, warnings: &mut Warnings) -> Result<Tree, Error> {
    // The last node so far, and those from which the open variations branch.
    let (mut parents, mut last, mut forks) = (Vec::new(), None, Vec::new());
    let (mut nodes, mut name) = (Vec::<Node>::new(), String::new());
    let (mut line, mut depth, mut has_ended, mut is_after_variation) = (1, 0, false, false);
    let mut characters = text.chars();
    while let (rest, Some(c)) = (characters.as_str(), characters.next()) {
        match c {
            '\n' => line += 1,
            _ if is_blank(c) => {}
            // Mail and web pages leave text around a record.
            _ if depth == 0 && !starts_game(rest) => {
                let end =
                    rest.char_indices().find(|&(at, c)| c == '\n' || starts_game(&rest[at..]));
                let (outside, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
                if ["B[", "W["].iter().any(|tag| outside.contains(tag)) {
                    let cause = format!(
                        "{} is outside the game; is there a `)` too many, or a `(;` missing?",
                        excerpt(outside)
                    );
                    return Err(Error::invalid(cause).at(line));
                }
                warnings.add(
                    Some(line),
                    format!("skipped {}, which is outside the game", excerpt(outside)),
                );
                characters = after.chars();
            }
            '(' | ')' | ';' if !name.is_empty() => {
                return Err(
                    Error::invalid(format!("{} has no value in brackets", excerpt(&name))).at(line)
                );
            }
            '(' => {
                if depth == 0 && has_ended {
                    warnings.add(Some(line), "skipped this further game; only the first is read");
                } else if is_after_variation {
                    warnings.add(Some(line), "skipped this variation; only the main line is read");
                }
                (depth, is_after_variation) = (depth + 1, false);
                forks.push(last);
            }
            ')' => {
                (depth, has_ended, is_after_variation) = (depth - 1, !has_variations, true);
                last = forks.pop().flatten();
            }
            ';' | '[' if is_after_variation => {
                let cause = "this follows a variation, and so belongs to no line; put it in `(` and `)`, or before the variation";
                return Err(Error::invalid(cause).at(line));
            }
            ';' if has_ended => {}
            ';' => {
                parents.push(last.replace(nodes.len()));
                nodes.push(Vec::new());
            }
            // Old versions allow small letters in a name, and ignore them.
            'A'..='Z' | 'a'..='z' => name.push(c),
            '[' => {
                let value = value(&mut characters)
                    .ok_or_else(|| Error::invalid("this `[` is not closed").at(line))?;
                let (start, typed) = (line, std::mem::take(&mut name));
                line += value.matches('\n').count();
                let capitals: String = typed.matches(char::is_uppercase).collect();
                let name = if capitals.is_empty() { typed.to_uppercase() } else { capitals };
                match nodes.last_mut().map(|node| (node.len(), node)) {
                    _ if has_ended => {}
                    Some((_, node)) if !name.is_empty() => {
                        node.push(Property { line: start, name, values: vec![value] })
                    }
                    Some((count @ 1.., node)) => node[count - 1].values.push(value),
                    _ => {
                        return Err(
                            Error::invalid("this value belongs to no property of a node").at(start)
                        );
                    }
                }
            }
            _ => {
                return Err(Error::invalid(format!(
                    "`{}` cannot stand outside brackets",
                    c.escape_debug()
                ))
                .at(line));
            }
        }
    }
    match depth {
        0 if nodes.is_empty() => {
            Err(Error::invalid("there is no game, which would start with `(;`"))
        }
        0 => Ok(Tree { nodes, parents }),
        _ => Err(Error::invalid("the record is cut short: a `)` is missing").at(line)),
    }
}

/// Whether a game starts the text, or starts a line with its first property.
pub(in crate::formats) fn has_record(text: &str) -> bool {
    let is_root = |line: &str| starts_game(line.trim_start_matches(is_blank)) && line.contains('[');
    starts_game(text.trim_start_matches(is_blank)) || text.lines().any(is_root)
}

fn starts_game(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|tree| tree.trim_start_matches(is_blank).starts_with(';'))
}

fn value(characters: &mut impl Iterator<Item = char>) -> Option<String> {
    let mut value = String::new();
    loop {
        match characters.next()? {
            ']' => return Some(value),
            '\\' => value.push(characters.next()?),
            c => value.push(c),
        }
    }
}
