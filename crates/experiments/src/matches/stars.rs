//! Players for goals that need edges at every node, and whose sets are too many to weigh. They look
//! only at each node's edges, and prove nothing.

use fastrand::Rng;
use posgame_model::{Game, Goal, Graph, Groups, Matroid, Player, Property, Rules, Vertex};

/// The graph, and how many edges Maker needs at each node.
pub(super) fn needs(game: &Game) -> Option<(Graph, u32)> {
    matches!(game.rules(), Rules::MakerBreaker | Rules::RandomTurn).then_some(())?;
    match game.goal()? {
        Goal::Span(Matroid::Graphic { nodes, edges, terminals: None }) => {
            Some((Graph::new(*nodes, edges.clone())?, 1))
        }
        Goal::Build(graph, Property::MinDegree(degree)) => Some((graph.clone(), *degree)),
        Goal::Build(graph, Property::HamiltonCycle | Property::HamiltonPath) => {
            Some((graph.clone(), 2))
        }
        Goal::Build(
            graph,
            Property::Matching | Property::Diameter(_) | Property::Component(_) | Property::Path(_),
        ) => Some((graph.clone(), 1)),
        _ => None,
    }
}

pub(super) struct Stars<'a> {
    graph: &'a Graph,
    need: u32,
    /// Each player's edges at each node.
    degrees: Vec<[u32; 2]>,
    components: Groups,
    /// The nodes from which no free edge leaves Maker's component.
    is_inside: Vec<bool>,
}

impl<'a> Stars<'a> {
    pub fn new(graph: &'a Graph, need: u32, game: &Game) -> Self {
        let count = graph.node_count();
        let (degrees, is_inside) = (vec![[0; 2]; count as usize], vec![false; count as usize]);
        let mut stars = Self { graph, need, degrees, components: Groups::new(count), is_inside };
        game.board().vertices().for_each(|edge| {
            game.owner(edge).into_iter().for_each(|owner| stars.note(edge, owner))
        });
        stars
    }

    pub fn note(&mut self, edge: Vertex, owner: Player) {
        let [one, other] = self.graph.edges()[edge as usize];
        [one, other].iter().for_each(|&node| self.degrees[node as usize][owner as usize] += 1);
        if owner == Player::MAKER {
            self.components.unite(one, other);
        }
    }

    fn free_degree(&self, node: u32) -> u32 {
        self.graph.around(node).len() as u32 - self.degrees[node as usize].iter().sum::<u32>()
    }

    fn lack(&self, node: u32) -> u32 {
        self.need.saturating_sub(self.degrees[node as usize][0])
    }

    /// How many more edges Breaker needs at a node to leave Maker short there.
    fn slack(&self, node: u32) -> u32 {
        (self.free_degree(node) + 1).saturating_sub(self.lack(node))
    }

    fn free_links<'b>(
        &self,
        node: u32,
        game: &'b Game,
    ) -> impl Iterator<Item = (u32, Vertex)> + use<'a, 'b> {
        self.graph.around(node).iter().copied().filter(|link| game.owner(link.1).is_none())
    }

    pub fn choose(&mut self, game: &Game, random: &mut Rng) -> Option<Vertex> {
        if game.to_move() == Player::MAKER {
            self.build(game, random)
        } else {
            self.block(game, random)
        }
    }

    /// Serves the needy node with the least slack, then the smallest component, then the least degree.
    fn build(&mut self, game: &Game, random: &mut Rng) -> Option<Vertex> {
        loop {
            let nodes = Vec::from_iter(
                (0..self.graph.node_count()).filter(|&node| self.free_degree(node) > 0),
            );
            let urgency = |&node: &u32| match self.lack(node) {
                0 if self.is_inside[node as usize] => (2, self.degrees[node as usize][0]),
                0 => (1, self.components.size(node)),
                _ => (0, self.slack(node)),
            };
            let node = nodes.into_iter().min_by_key(urgency)?;
            let home = self.components.leader(node);
            let links = self.free_links(node, game);
            let mut appeal = |(other, edge)| {
                (self.components.leader(other) != home, self.lack(other) > 0, random.u32(..), edge)
            };
            let (leaves, .., edge) = links.map(&mut appeal).max()?;
            if leaves || self.lack(node) > 0 || self.is_inside[node as usize] {
                return Some(edge);
            }
            self.is_inside[node as usize] = true;
        }
    }

    /// The box game of Chvátal and Erdős: cuts a node off if the turn is long enough, and otherwise
    /// wears down evenly as many needy nodes as Maker has no time to serve.
    fn block(&self, game: &Game, random: &mut Rng) -> Option<Vertex> {
        let is_target = |&node: &u32| self.lack(node) > 0 && self.free_degree(node) > 0;
        let mut targets = Vec::from_iter(
            (0..self.graph.node_count()).filter(is_target).map(|node| (self.slack(node), node)),
        );
        let ([makers, breakers], due) = (game.turns().bias, game.turns().due(Player::BREAKER));
        let kept = targets.len().min((breakers as usize).max(makers as usize + 1));
        targets.select_nth_unstable(kept.checked_sub(1)?);
        let (weakest, strongest) = (targets[..kept].iter().min()?, targets[kept - 1]);
        let node = if weakest.0 <= due { weakest.1 } else { strongest.1 };
        let appeal = |(other, edge)| {
            (self.lack(other) > 0, std::cmp::Reverse(self.slack(other)), random.u32(..), edge)
        };
        self.free_links(node, game).map(appeal).max().map(|best| best.3)
    }
}
