//! A strategy as a case analysis that a person can read, made as short as a fixed amount of work allows.
//!
//! `plan` is what is found, and `replay` says when one is right. `lines` finds the plans without cases, and
//! `search` the rest. This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod lines;
mod plan;
mod position;
mod replay;
mod rows;
mod search;
mod symmetry;

use std::sync::Arc;

use posgame_conventions::with_oracle;
use posgame_kernel::{Budget, Limit, TooLarge};
use posgame_model::{Game, Question};

pub use self::plan::{Case, End, Plan};
use self::position::{MOST_VERTICES, Position};
pub use self::rows::{Close, Row, Step, rows};
pub use self::search::MOST_LINES;
use self::search::Search;
use self::symmetry::Group;
pub use self::symmetry::image;

/// A plan by which a question has the answer that it has. `None` if none of at most [`MOST_LINES`] is found.
/// The game has listed sets, and neither a coin, tokens nor a score. `work` is about the seconds to spend.
pub fn analyse(
    game: &Game,
    (question, answer): (Question, bool),
    work: f64,
    budget: &Budget,
) -> Result<Result<Option<Arc<Plan>>, Limit>, TooLarge> {
    TooLarge::check("vertices", game.board().vertex_count(), MOST_VERTICES)?;
    let (root, group) = (Position { game: game.clone(), question, answer }, Group::of(game));
    with_oracle(game, budget, |oracle| {
        let plan = Search::new(oracle, &group, work, budget).shortest(&root)?;
        let plan = plan.map(|plan| group.merge_repeats(&plan, &root));
        assert!(
            plan.as_ref().is_none_or(|plan| replay::holds(plan, &root)),
            "the case analysis is wrong"
        );
        Ok(plan)
    })
}
