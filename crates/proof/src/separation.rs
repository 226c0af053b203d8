//! Breaker's pairing against diameter 2: keep two nodes x and y apart, by taking the edge between
//! them and answering xz with yz, and yz with xz.

use posgame_model::{Game, Graph, Player, Property, Rules, Vertex};

/// An edge of Maker's touches at most two of so many disjoint pairs of nodes.
const ENOUGH_DISJOINT: usize = 3;

/// Two nodes that Breaker can keep more than two steps apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separation {
    /// The nodes.
    pub ends: [u32; 2],
    /// The edge that Breaker must take first, if there is one.
    pub first: Option<Vertex>,
}

impl Separation {
    /// Separations of which Breaker can carry one out, whatever Maker plays first. `None` if the game
    /// is no such one.
    pub fn deciding(game: &Game) -> Option<Vec<Self>> {
        let (graph, Property::Diameter(2)) = game.property()? else { return None };
        let turns = game.turns();
        let is_breakers_turn = game.to_move() == Player::BREAKER && turns.opening.len() <= 1;
        let has_single_maker =
            turns.bias[0] == 1 && (is_breakers_turn || turns.opening.iter().all(|&size| size == 1));
        (game.rules() == Rules::MakerBreaker && has_single_maker && turns.first_moves.is_none())
            .then_some(())?;

        let (mut all, mut disjoint) = (Vec::new(), Vec::<Self>::new());
        let pairs = (0..graph.node_count()).flat_map(|far| (0..far).map(move |near| [near, far]));
        for found in pairs.filter_map(|ends| Self::of(game, graph, ends)) {
            if found.first.is_none() || game.to_move() == Player::BREAKER {
                return Some(vec![found]);
            }
            all.push(found);
            if disjoint.iter().all(|other| other.avoids(found.ends)) {
                disjoint.push(found);
            }
            if disjoint.len() == ENOUGH_DISJOINT {
                return Some(disjoint);
            }
        }
        let leaves_one = |edge| all.iter().any(|found| found.avoids(graph.edges()[edge as usize]));
        (!all.is_empty() && game.owned_by(None).all(leaves_one)).then_some(all)
    }

    fn of(game: &Game, graph: &Graph, ends: [u32; 2]) -> Option<Self> {
        let direct = graph.edge(ends[0], ends[1]).map(|edge| vec![edge]);
        let mut first = None;
        for mut path in direct.into_iter().chain(detours(graph, ends).map(Vec::from)) {
            path.retain(|&edge| game.owner(edge) != Some(Player::MAKER));
            match path[..] {
                _ if path.iter().any(|&edge| game.owner(edge).is_some()) => {}
                [_, _] => {}
                [edge] if first.is_none() => first = Some(edge),
                _ => return None,
            }
        }
        Some(Self { ends, first })
    }

    fn avoids(&self, nodes: [u32; 2]) -> bool {
        !self.ends.iter().any(|end| nodes.contains(end))
    }
}

fn detours(graph: &Graph, [near, far]: [u32; 2]) -> impl Iterator<Item = [Vertex; 2]> {
    graph
        .around(near)
        .iter()
        .filter_map(move |&(middle, edge)| Some([edge, graph.edge(middle, far)?]))
}
