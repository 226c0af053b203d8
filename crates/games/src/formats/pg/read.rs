//! From the sections of a `.pg` file to a board, a position and a bound.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;
use posgame_model::{Conclusion, Game, Goal, Hypergraph, Network, Player, Rules, Titles, Vertex};

use super::sections::{
    BLACK_TURNS, BORDERS, EDGES, FIRST_MOVES, HINTS, INITIALS, NEIGHBOURS, POSITIONS, Row, SHAPES,
    Sections, TERMINALS, TIMES, VERSION, WINS,
};
use super::shapes::Grid;
use crate::error::excerpt;
use crate::formats::Warnings;
use crate::{Board, Error, Setup, size, suggest};

/// A graph with more minimal paths stays a graph.
const MOST_PATHS: usize = 20_000;

struct Reader<'a> {
    sections: Sections<'a>,
    positions: IndexSet<&'a str>,
}

pub(in crate::formats) fn read(text: &str, warnings: &mut Warnings) -> Result<Board, Error> {
    let sections = Sections::parse(text)?;
    [POSITIONS, TIMES, BLACK_TURNS].iter().try_for_each(|keyword| sections.require(keyword))?;
    if let Some((line, version)) = sections.list(VERSION).find(|(_, v)| !["1", "1.0"].contains(v)) {
        return Err(Error::invalid(format!(
            "this is version {}, and only 1.0 is read",
            excerpt(version)
        ))
        .at(line));
    }
    for (hint, row) in HINTS.iter().filter_map(|hint| Some((hint, sections.rows(hint).first()?))) {
        warnings.skipped(row.line, hint, "an encoder's notes on the graph");
    }
    refuse_two_goals(&sections)?;
    let positions: IndexSet<_> = sections.list(POSITIONS).map(|(_, name)| name).collect();
    size::vertices(positions.len() as u64)?;
    let reader = Reader { sections, positions };

    let owners = reader.owners()?;
    let has_shapes = reader.sections.has(SHAPES);
    let graph = match (has_shapes, reader.sections.has(EDGES)) {
        (true, _) => None,
        (_, true) => reader.graph_of_edges()?,
        _ => reader.graph()?,
    };
    let mut black = if has_shapes { reader.shapes()? } else { reader.sets(WINS[0])? };
    let white = reader.sets(WINS[1])?;
    let mut goal = graph.clone().map(Goal::Join);
    // The paths that stones leave to Black carry no colouring, and no play under other rules.
    let may_list = white.set_count() > 0 || owners.iter().all(Option::is_none);
    match goal.clone().map(|goal| may_list.then(|| paths(&black, goal, &owners)).flatten()) {
        Some(Some(paths)) => (black, goal) = (paths, None),
        Some(None) if white.set_count() == 0 => {}
        Some(None) => {
            return Err(Error::invalid(format!(
                "White has sets, and Black has more than {MOST_PATHS} minimal paths"
            )));
        }
        None if has_shapes => {}
        None => reader.sections.require(WINS[0])?,
    }
    let by_rules =
        if white.set_count() == 0 { Setup::default() } else { Setup::race(&black, white) };

    let stones = (0..).zip(&owners).filter_map(|(vertex, owner)| Some(((*owner)?, vertex)));
    let mut setup =
        Setup { titles: Titles::Colours, stones: stones.collect(), graph, goal, ..by_rules };
    schedule(&reader.movers()?, &mut setup);
    let allowed = reader.vertices(FIRST_MOVES)?;
    let is_barred =
        |vertex: Vertex| owners[vertex as usize].is_none() && !allowed.contains(&vertex);
    if !allowed.is_empty() && black.vertices().any(is_barred) {
        setup.turns.first_moves = Some(allowed.into_iter().collect());
    }
    Ok(Board { setup, ..Board::of(black) })
}

/// Black's sets are listed, or given as shapes, or by one of two kinds of graph.
fn refuse_two_goals(sections: &Sections) -> Result<(), Error> {
    let grid = if sections.has(SHAPES) { BORDERS[0] } else { NEIGHBOURS };
    let ways: [&[&str]; 4] = [
        &[grid, BORDERS[0], BORDERS[1]],
        &[EDGES, TERMINALS[0], TERMINALS[1]],
        &[SHAPES],
        &[WINS[0]],
    ];
    let mut given = ways.iter().filter_map(|way| {
        way.iter().find_map(|keyword| Some((keyword, sections.rows(keyword).first()?.line)))
    });
    match (given.next(), given.next()) {
        (Some((one, _)), Some((other, line))) => Err(Error::invalid(format!(
            "Black's sets are given twice: by `{other}` and by `{one}`"
        ))
        .at(line)),
        _ => Ok(()),
    }
}

/// The minimal ways to join the borders, if they are few. Such a file can then be used like any other.
fn paths(board: &Hypergraph, goal: Goal, owners: &[Option<Player>]) -> Option<Hypergraph> {
    let mut game = Game::new(board.clone(), Rules::MakerBreaker);
    game.set_goal(goal);
    (0..).zip(owners).for_each(|(vertex, &owner)| game.set_owner(vertex, owner));
    Some(game.listed(Conclusion::Play).ok()?.board().clone())
        .filter(|paths| paths.set_count() <= MOST_PATHS)
}

/// Each run of time points of one player is a turn.
fn schedule(movers: &[Player], setup: &mut Setup) {
    let turns: Vec<_> = movers.chunk_by(|one, next| one == next).collect();
    setup.starter = movers.first().copied().unwrap_or(Player::Lead);
    setup.within = Some(turns.iter().filter(|turn| turn[0] == Player::Lead).count() as u32);
    // Single stones at the end are what the usual bias gives anyway.
    let unusual = turns.iter().rposition(|turn| turn.len() > 1).map_or(0, |last| last + 1);
    setup.turns.opening = turns[..unusual].iter().map(|turn| turn.len() as u32).collect();
}

impl Reader<'_> {
    fn vertex(&self, line: usize, name: &str) -> Result<Vertex, Error> {
        self.positions.get_index_of(name).map(|index| index as Vertex).ok_or_else(|| {
            Error::invalid(format!("{} is not listed under `{POSITIONS}`", excerpt(name)))
                .suggesting(suggest(name, self.positions.iter().copied()))
                .at(line)
        })
    }

    fn row(&self, row: &Row) -> Result<Vec<Vertex>, Error> {
        row.words.iter().map(|name| self.vertex(row.line, name)).collect()
    }

    fn vertices(&self, keyword: &str) -> Result<BTreeSet<Vertex>, Error> {
        self.sections.list(keyword).map(|(line, name)| self.vertex(line, name)).collect()
    }

    fn sets(&self, keyword: &str) -> Result<Hypergraph, Error> {
        let mut sets = Hypergraph::new(self.positions.iter().map(|&name| name.into()).collect())?;
        for row in self.sections.rows(keyword) {
            sets.add_set(&self.row(row)?)?;
        }
        Ok(sets)
    }

    fn owners(&self) -> Result<Vec<Option<Player>>, Error> {
        let mut owners = vec![None; self.positions.len()];
        for (keyword, player) in INITIALS.into_iter().zip(Player::BOTH) {
            for (line, name) in self.sections.list(keyword) {
                let earlier = owners[self.vertex(line, name)? as usize].replace(player);
                if earlier == Some(player.opponent()) {
                    let cause = format!("{} is given to both Black and White", excerpt(name));
                    return Err(Error::invalid(cause).at(line));
                }
            }
        }
        Ok(owners)
    }

    /// Who moves at each time point.
    fn movers(&self) -> Result<Vec<Player>, Error> {
        let mut times = IndexSet::new();
        for (line, time) in self.sections.list(TIMES) {
            if !times.insert(time) {
                let cause = format!("the time point {} occurs twice", excerpt(time));
                return Err(Error::invalid(cause).at(line));
            }
        }
        let mut blacks = HashSet::new();
        for (line, time) in self.sections.list(BLACK_TURNS) {
            if !times.contains(time) {
                let cause = format!(
                    "{} is not under `{TIMES}`; list it there, or take it out here",
                    excerpt(time)
                );
                let meant = times.iter().copied().find(|known| known.eq_ignore_ascii_case(time));
                return Err(Error::invalid(cause).suggesting(meant).at(line));
            }
            blacks.insert(time);
        }
        let mover = |time| if blacks.contains(time) { Player::Lead } else { Player::Other };
        Ok(times.iter().map(mover).collect())
    }

    fn shapes(&self) -> Result<Hypergraph, Error> {
        self.sections.require(NEIGHBOURS)?;
        let grid = Grid::of(self.sections.rows(NEIGHBOURS), |line, name| self.vertex(line, name))?;
        let mut sets = self.sets(WINS[0])?;
        for shape in self.sections.rows(SHAPES) {
            grid.copies(shape, self.positions.len())?
                .iter()
                .try_for_each(|set| sets.add_set(set))?;
        }
        Ok(sets)
    }

    /// The source and the target are no positions: their neighbours are the borders.
    fn graph_of_edges(&self) -> Result<Option<Network>, Error> {
        let terminal = |keyword| match Vec::from_iter(self.sections.list(keyword))[..] {
            [(_, name)] if !self.positions.contains(name) => Ok(name),
            ref names => Err(Error {
                line: names.first().map(|&(line, _)| line),
                ..Error::invalid(format!(
                    "`{keyword}` takes one name, which is not under `{POSITIONS}`"
                ))
            }),
        };
        let terminals = [terminal(TERMINALS[0])?, terminal(TERMINALS[1])?];
        let (mut edges, mut borders) = (Vec::new(), [Vec::new(), Vec::new()]);
        for Row { line, words } in self.sections.rows(EDGES) {
            let side = |name| terminals.iter().position(|&terminal| terminal == name);
            let [one, other] = words[..] else {
                return Err(Error::invalid("an edge is two names").at(*line));
            };
            match (side(one), side(other)) {
                (None, None) => edges.push([self.vertex(*line, one)?, self.vertex(*line, other)?]),
                (Some(side), None) => borders[side].push(self.vertex(*line, other)?),
                (None, Some(side)) => borders[side].push(self.vertex(*line, one)?),
                _ => {
                    return Err(
                        Error::invalid("an edge needs a position at one end at least").at(*line)
                    );
                }
            }
        }
        Ok(Network::of_graph(self.positions.len(), edges, borders))
    }

    fn graph(&self) -> Result<Option<Network>, Error> {
        let keywords = [NEIGHBOURS, BORDERS[0], BORDERS[1]];
        let is_empty = |keyword: &str| self.sections.rows(keyword).is_empty();
        if !keywords.iter().any(|keyword| self.sections.has(keyword))
            || (keywords.into_iter().all(is_empty) && !is_empty(WINS[0]))
        {
            return Ok(None);
        }
        keywords.iter().try_for_each(|keyword| self.sections.require(keyword))?;

        let mut neighbours = vec![BTreeSet::new(); self.positions.len()];
        let rows = self.sections.rows(NEIGHBOURS);
        for row in rows {
            let vertices = self.row(row)?;
            neighbours[vertices[0] as usize].extend(&vertices[1..]);
        }
        for row in rows {
            let vertices = self.row(row)?;
            let is_one_way = |&next: &Vertex| !neighbours[next as usize].contains(&vertices[0]);
            if let Some(index) = vertices[1..].iter().position(is_one_way) {
                let (from, to) = (excerpt(row.words[0]), excerpt(row.words[index + 1]));
                return Err(Error::invalid(format!(
                    "{from} has the neighbour {to}, but not the other way round; that may be an \
                     edge or a one-way step, so list it under both or under neither"
                ))
                .at(row.line));
            }
        }
        let borders = [self.vertices(BORDERS[0])?, self.vertices(BORDERS[1])?];
        let edges = (0..)
            .zip(&neighbours)
            .flat_map(|(one, others)| others.iter().map(move |&other| [one, other]));
        Ok(Network::of_graph(neighbours.len(), edges, borders.map(Vec::from_iter)))
    }
}
