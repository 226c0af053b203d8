//! A board with its rules.

use std::rc::Rc;

use super::goal::Goal;
use super::{Field, Player, Position, Rules, Vertex};
use crate::{Bits, Lists};

/// All that stays the same throughout play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rules: Rules,
    pub names: Vec<String>,
    /// Each player's sets, each in increasing order.
    pub sets: [Rc<Lists>; 2],
    /// What stands in for the sets, if they are not listed.
    pub goal: Option<Goal>,
    pub field: Option<Field>,
    /// The header's keyword that renames the players, if it has one, and their names.
    pub titles: (Option<&'static str>, [String; 2]),
    /// The header's relations, the lower vertex first.
    pub order: Vec<[Vertex; 2]>,
    /// If there are any: for each vertex, all those that must be taken before it.
    pub below: Vec<Bits>,
    /// If there are any: for each set, the vertices that its owner must not own.
    pub flanks: Vec<Vec<Vertex>>,
}

impl Game {
    /// Only the moves of a convention, for a game that is won in some other way.
    pub fn without_sets(rules: Rules) -> Self {
        let (names, sets, goal, field, order, below, flanks) = Default::default();
        Self {
            rules,
            names,
            sets,
            goal,
            field,
            titles: (None, rules.players().map(String::from)),
            order,
            below,
            flanks,
        }
    }

    pub fn title(&self, player: Player) -> &str {
        &self.titles.1[player]
    }

    /// Whether any free vertex can be taken, and any whole set ends play.
    pub fn is_classical(&self) -> bool {
        self.order.is_empty() && self.flanks.is_empty() && !self.rules.is_scored()
    }

    pub fn flanks_of(&self, set: usize) -> &[Vertex] {
        self.flanks.get(set).map_or(&[], Vec::as_slice)
    }

    /// Whether `owner` has a flank of this set, which then never counts for that player.
    pub fn is_void(&self, at: &Position, set: usize, owner: Player) -> bool {
        self.flanks_of(set).iter().any(|&vertex| at.owners[vertex] == Some(owner))
    }

    /// Whether no free vertex lies below this one.
    pub fn is_supported(&self, at: &Position, vertex: Vertex) -> bool {
        self.below.get(vertex).is_none_or(|below| !below.iter().any(|low| at.is_free(low)))
    }
}
