//! Games whose winning sets are too many to list, and are known by a test instead.

mod copies;
mod cuts;
mod graph;
mod listing;
mod matroid;
mod network;
mod nodes;
mod paths;
mod property;
mod rotations;
mod sink;
mod transversals;

pub use self::graph::Graph;
pub use self::matroid::{Groups, Matroid};
pub use self::network::{Network, Shape};
pub use self::property::Property;
pub use self::sink::TooManySets;
use crate::{Ending, Game, Player, Rules, Vertex};

/// What a player's stones must do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Join the sides of a graph whose vertices are the game's.
    Join(Network),
    /// Span a matroid whose elements are the game's vertices, or its target.
    Span(Matroid),
    /// Have a property of a graph whose edges or nodes are the game's vertices.
    Build(Graph, Property),
    /// Have a vertex in each of these sets.
    Hit(Vec<Vec<Vertex>>),
}

impl Goal {
    /// Whether these vertices are enough for a player.
    pub fn is_met(&self, owner: Player, is_owned: impl Fn(Vertex) -> bool) -> bool {
        match self {
            Self::Join(network) => network.joining_group(owner, is_owned).is_some(),
            Self::Hit(targets) => targets.iter().all(|set| set.iter().any(|&v| is_owned(v))),
            Self::Span(matroid) => {
                matroid.is_spanned_by(matroid.elements().filter(|&v| is_owned(v)))
            }
            Self::Build(graph, property) => {
                property.holds(graph, is_owned, usize::MAX).expect("so many steps never run out")
            }
        }
    }
}

impl Game {
    /// The graph, if the goal is to join its sides.
    pub fn network(&self) -> Option<&Network> {
        if let Goal::Join(network) = self.goal()? { Some(network) } else { None }
    }

    /// The matroid, if the goal is to span it.
    pub fn matroid(&self) -> Option<&Matroid> {
        if let Goal::Span(matroid) = self.goal()? { Some(matroid) } else { None }
    }

    /// The graph and its property, if that is the goal.
    pub fn property(&self) -> Option<(&Graph, &Property)> {
        if let Goal::Build(graph, property) = self.goal()? { Some((graph, property)) } else { None }
    }

    /// Whether the rules come to this: with one stone a turn, the lead wins by meeting the goal, and
    /// otherwise the other does. In Hex and Y that is the same as a race.
    pub fn is_plain_goal(&self) -> bool {
        let is_race =
            self.rules() == Rules::MakerMaker && self.network().is_some_and(Network::has_no_draws);
        self.goal().is_some()
            && self.turns().are_single()
            && (is_race || self.rules() == Rules::MakerBreaker)
    }

    /// Whether a player has a winning set, or would have one with every free vertex too.
    pub(crate) fn has_set(&self, owner: Player, with_free: bool) -> bool {
        let counts = |vertex| self.owner(vertex).map_or(with_free, |holder| holder == owner);
        match self.goal() {
            Some(goal) => goal.is_met(self.goal_owner(owner), counts),
            None => self.board_of(owner).witness(counts).is_some(),
        }
    }

    /// Painter's two colours have the same sets.
    fn goal_owner(&self, owner: Player) -> Player {
        if self.rules() == Rules::PickerPainter { Player::Lead } else { owner }
    }

    /// Play ends as soon as the only builder is cut off.
    pub(crate) fn ending_by_cut(&self) -> Option<Ending> {
        let rules = self.rules();
        let is_lone = rules.winner_by_set(Player::Other).is_none() && rules != Rules::Recycled;
        (self.goal().is_some() && is_lone && !self.has_set(Player::Lead, true))
            .then(|| rules.ending_without_set())
    }

    pub(crate) fn validate_goal(&self) -> Result<(), String> {
        let Some(goal) = self.goal() else { return Ok(()) };
        if self.rules().is_scored() {
            return Err("only listed sets can be scored; `convert --to sets` lists them".into());
        }
        let (size, names) = match goal {
            Goal::Join(network) => (network.vertex_count(), network.cell_names()),
            Goal::Span(matroid) => (matroid.elements().len(), None),
            Goal::Build(graph, property) => (property.vertex_count(graph), None),
            Goal::Hit(targets) => {
                let needed = targets.iter().flatten().map(|&vertex| vertex as usize + 1);
                (needed.fold(self.owners.len(), usize::max), None)
            }
        };
        let board = self.board();
        let has_sets = board.set_count() > 0 || self.has_two_boards() || self.field().is_some();
        if has_sets
            || size != board.vertex_count()
            || names.is_some_and(|names| names != board.names())
        {
            return Err(
                "a graph or matroid must have the game's vertices, and stands in for all sets"
                    .into(),
            );
        }
        Ok(())
    }
}
