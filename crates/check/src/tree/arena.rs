//! What a game without winning sets tells the walk.

use crate::game::goal::Graph;
use crate::statement::counted;
use crate::{Move, Player, Position, Result, Turns};

pub trait Arena {
    /// The game in words, to follow "wins".
    fn describe(&self) -> String;

    fn start(&self) -> Result<Position>;

    /// Roughly the work of looking at one position.
    fn work(&self) -> usize;

    /// Whether `seeker` can force a win, if that needs no further play. Where play has ended, it never does.
    fn can_win(&self, at: &Position, seeker: Player) -> Option<bool>;

    /// Positions with one normal form have one result.
    fn normal_form(&self, at: &Position) -> Vec<u8>;

    /// Whether this game allows a move that its convention does.
    fn allows(&self, _: &Position, _: Move) -> bool {
        true
    }

    /// Those of the convention's moves that the opponent must be shown to gain nothing by.
    fn worth_trying(&self, _: &Position, moves: Vec<Move>) -> Vec<Move> {
        moves
    }

    /// Who wins by answering each move with its image.
    fn winner_by_mirror(&self, _images: &[usize]) -> Result<Player> {
        reject!("a mirror proves nothing about this game")
    }
}

/// An empty board with one stone a turn.
pub fn empty(vertices: usize, mover: Player) -> Position {
    let turns = Turns {
        bias: [1, 1],
        opening: Vec::new(),
        first_moves: None,
        monotone: false,
        tokens: None,
    };
    Position { owners: vec![None; vertices], mover, turns, offer: None }
}

pub fn graph_in_words(graph: &Graph) -> String {
    let (nodes, edges) =
        (counted(graph.around.len(), "node", "nodes"), counted(graph.edges.len(), "edge", "edges"));
    format!("the certificate's graph of {nodes} and {edges}")
}
