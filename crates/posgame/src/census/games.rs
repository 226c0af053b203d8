//! The game that a line stands for.

use posgame_games::{self as games, Line, NamedGraph};

use super::{Census, SETS};
use crate::{Error, Game, Result};

impl Census {
    pub(super) fn game(&self, line: Line) -> Result<Game> {
        Ok(Game { ask: self.sample.ask, ..self.board(line)? })
    }

    fn board(&self, line: Line) -> Result<Game> {
        if let Some(sets) =
            games::line_of_sets(line.text).filter(|_| self.family == SETS && line.graph.is_none())
        {
            let (vertices, sets) = sets.map_err(Error::of_games)?;
            return self.loader.sets(vertices, sets);
        }
        let (count, edges) = line
            .graph
            .cloned()
            .unwrap_or_else(|| games::parse_six_bit(line.text))
            .map_err(Error::of_games)?;
        if self.family == SETS {
            return self.of_bipartite(count, &edges);
        }
        let is_named = line.graph.is_none();
        let graph = NamedGraph {
            is_from_file: !is_named,
            ..NamedGraph::numbered(format!("g6={}", line.text), count, edges)
        };
        self.loader
            .game(games::on_graph(&self.family, graph, false).map_err(Error::of_games)?, true)
    }

    fn of_bipartite(&self, count: u32, edges: &[[u32; 2]]) -> Result<Game> {
        let unsaid = || {
            Error::input(
                "a graph is a hypergraph only if it is said how many of its nodes are vertices (--vertices)",
            )
        };
        let vertices = self.vertices.ok_or_else(unsaid)?;
        let too_few = || {
            Error::input(format!(
                "the graph has only {count} nodes, not {vertices} vertices and some sets"
            ))
        };
        let mut sets = vec![Vec::new(); count.checked_sub(vertices).ok_or_else(too_few)? as usize];
        for &[vertex, set] in edges {
            if vertex >= vertices || set < vertices {
                return Err(Error::input(format!(
                    "the edge {vertex}-{set} does not join one of the first {vertices} nodes to a later one"
                )));
            }
            sets[(set - vertices) as usize].push(vertex);
        }
        self.loader.sets(0..vertices, sets)
    }
}
