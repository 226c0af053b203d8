//! The labelling game. A move gives a node an unused number, less than the width away from those of its
//! neighbours, and whoever has no such move loses. On n nodes, vertex n v + q gives node v the number q.

use super::arena::{Arena, empty, graph_in_words};
use crate::game::goal::{Graph, read_graph};
use crate::limits::{TREE_VERTICES, VERTICES, within};
use crate::{Lines, Move, Player, Position, Result, Rules};

pub struct Labelling {
    graph: Graph,
    width: usize,
}

impl Labelling {
    pub fn read(
        rules: Rules,
        [width, nodes, edges]: [usize; 3],
        lines: &mut Lines,
    ) -> Result<Self> {
        require!(rules == Rules::Misere, "`labelling` needs misere");
        Ok(Self { graph: read_graph(within(nodes, VERTICES, "nodes")?, edges, lines)?, width })
    }

    /// For each vertex, whether it is a move.
    fn moves(&self, at: &Position) -> Vec<bool> {
        let (count, mut moves) = (self.graph.around.len(), vec![true; at.owners.len()]);
        for vertex in (0..at.owners.len()).filter(|&vertex| !at.is_free(vertex)) {
            let (node, number) = (vertex / count, vertex % count);
            for other in 0..count {
                (moves[node * count + other], moves[other * count + number]) = (false, false);
                if other.abs_diff(number) >= self.width {
                    self.graph
                        .neighbours(node)
                        .for_each(|near| moves[near * count + other] = false);
                }
            }
        }
        moves
    }
}

impl Arena for Labelling {
    fn describe(&self) -> String {
        let (width, graph) = (self.width, graph_in_words(&self.graph));
        format!(
            "the labelling game in which neighbours must differ by less than {width}, on {graph}"
        )
    }

    fn start(&self) -> Result<Position> {
        let vertices = self.graph.around.len().pow(2);
        Ok(empty(within(vertices, TREE_VERTICES, "moves in a labelling game")?, Player::Lead))
    }

    fn work(&self) -> usize {
        8 * self.graph.around.len() * (self.graph.around.len() + self.graph.edges.len())
    }

    fn can_win(&self, at: &Position, seeker: Player) -> Option<bool> {
        (!self.moves(at).contains(&true)).then_some(seeker != at.mover)
    }

    /// What a move rules out does not depend on earlier ones, so the moves that are left say all.
    fn normal_form(&self, at: &Position) -> Vec<u8> {
        let byte =
            |moves: &[bool]| moves.iter().fold(0, |byte, &is_left| 2 * byte + u8::from(is_left));
        self.moves(at).chunks(8).map(byte).chain([at.mover as u8]).collect()
    }

    fn allows(&self, at: &Position, step: Move) -> bool {
        matches!(step, Move::Take(vertex) if self.moves(at).get(vertex) == Some(&true))
    }

    fn worth_trying(&self, at: &Position, mut moves: Vec<Move>) -> Vec<Move> {
        let is_left = self.moves(at);
        moves.retain(|&step| matches!(step, Move::Take(vertex) if is_left[vertex]));
        moves
    }

    /// Answering q with n - 1 - q on the image makes only differences that the opponent has just made.
    fn winner_by_mirror(&self, images: &[usize]) -> Result<Player> {
        let (graph, count) = (&self.graph, self.graph.around.len());
        let is_swap = |node: usize| {
            images.get(images[node]) == Some(&node) && graph.edge(node, images[node]).is_none()
        };
        require!(
            images.len() == count && graph.nodes().all(is_swap),
            "a mirror swaps nodes that are no neighbours"
        );
        let is_kept = |&[u, v]: &[usize; 2]| graph.edge(images[u], images[v]).is_some();
        require!(graph.edges.iter().all(is_kept), "a mirror maps edges to edges");
        match graph.nodes().filter(|&node| images[node] == node).count() {
            0 => Ok(Player::Other),
            1 => Ok(Player::Lead),
            _ => reject!("a mirror fixes at most one node"),
        }
    }
}
