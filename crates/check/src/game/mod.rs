//! The rules of play: what a certificate is about. No rule of inference is in here.

mod header;
mod play;
mod position;
mod rules;
mod verdict;

use std::rc::Rc;

pub use header::{Header, read_player, read_preamble, read_turns};
pub use play::{Move, Prospect};
pub use position::{Position, Turns, holds_a_pair};
pub use rules::{BOTH, Player, Rules};
pub use verdict::{Aim, Question, Verdict};

use crate::chase::Field;
use crate::goal::Goal;
use crate::{Bits, Lists};

pub type Vertex = usize;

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
}

impl Game {
    pub fn title(&self, player: Player) -> &str {
        &self.titles.1[player]
    }

    /// Whether any free vertex can be taken, and a whole set ends play.
    pub fn is_classical(&self) -> bool {
        self.order.is_empty() && !self.rules.is_scored()
    }

    /// Whether no free vertex lies below this one.
    pub fn is_supported(&self, at: &Position, vertex: Vertex) -> bool {
        self.below.get(vertex).is_none_or(|below| !below.iter().any(|low| at.is_free(low)))
    }
}

/// The usual name of a cell: `a1`, `b1`, and after `z1` comes `aa1`.
pub fn cell_name([column, row]: [usize; 2]) -> String {
    let letters = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let name = |name, rest: usize| format!("{}{name}", char::from(b'a' + (rest % 26) as u8));
    letters.fold((row + 1).to_string(), name)
}
