//! What the page of `posgame serve` asks, and the answers. Both are JSON, in a form that is the page's own and changes
//! with it.
//!
//! ```
//! use posgame::page::{Operation, answer};
//!
//! let cards = answer(Operation::Gallery, &b"{}"[..], &posgame::Solver::new(), &|_| ())?;
//! assert!(cards.is_array());
//! # Ok::<(), posgame::Error>(())
//! ```

mod analysis;
mod board;
mod gallery;
mod job;
mod opponent;
mod overlay;
mod request;
mod roam;
mod rules;
mod sets;
mod source;
mod stage;
mod strategy;
mod verdict;
mod view;

use std::io::Read;
use std::str::FromStr;

use serde_json::{Value, json};

use self::job::Job;
use self::request::Request;
use self::stage::Stage;
use crate::text::choose;
use crate::{Error, Result, Solver};

/// A kind of request. It is parsed from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// A picture of each family.
    Gallery,
    /// A position.
    View,
    /// The weight of each vertex.
    Potential,
    /// The computer's move.
    Reply,
    /// Who wins.
    Solve,
    /// Who wins after each move.
    Values,
    /// The criteria.
    Explain,
    /// A pairing, to draw.
    Pairing,
    /// A tiling, to draw.
    Tiling,
    /// The part of the board that a win rests on.
    Zone,
    /// A level of Trap the Tiger.
    Level,
}

const OPERATIONS: [(&str, Operation); 11] = [
    ("gallery", Operation::Gallery),
    ("view", Operation::View),
    ("potential", Operation::Potential),
    ("reply", Operation::Reply),
    ("solve", Operation::Solve),
    ("values", Operation::Values),
    ("explain", Operation::Explain),
    ("pairing", Operation::Pairing),
    ("tiling", Operation::Tiling),
    ("zone", Operation::Zone),
    ("level", Operation::Level),
];

impl Operation {
    /// The spelling that is parsed.
    pub fn name(self) -> &'static str {
        OPERATIONS[self as usize].0
    }

    /// Whether it can take long.
    pub fn searches(self) -> bool {
        !matches!(self, Self::Gallery | Self::View | Self::Potential)
    }
}

impl FromStr for Operation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("operation", name, OPERATIONS)
    }
}

/// Answers a request, within the solver's limits for the whole of it. `send` gets the parts that are known early.
/// An error with a [`limit`](Error::limit) means that the answer is unknown.
pub fn answer(
    operation: Operation,
    request: impl Read,
    solver: &Solver,
    send: &dyn Fn(&Value),
) -> Result<Value> {
    let job = &Job::new(solver, send);
    let request: &mut Request = &mut serde_json::from_reader(request)
        .map_err(|cause| Error::input(format!("the request is not understood: {cause}")))?;
    match operation {
        Operation::Gallery => gallery::cards(),
        Operation::View => shown(request, job),
        Operation::Potential => overlay::potential(request, job),
        Operation::Reply => answered(request, job),
        Operation::Solve => analysis::solve(request, job),
        Operation::Values => analysis::values(request, job),
        Operation::Explain => analysis::explain(request, job),
        Operation::Pairing | Operation::Tiling => overlay::plan(operation.name(), request, job),
        Operation::Zone => overlay::zone(request, job),
        Operation::Level => {
            let game = job
                .solver()
                .tiger_level(request.blocks.into(), request.seed)?
                .map_err(Error::at)?;
            Ok(json!(game.as_ref().and_then(|game| game.spec())))
        }
    }
}

fn shown(request: &Request, job: &Job) -> Result<Value> {
    Ok(if request.roam.is_empty() {
        view::of(&Stage::load(request, 0, job)?, request)
    } else {
        roam::view(&roam::load(request)?, request)
    })
}

/// The computer's move comes with the position after it, and with a verdict on that position.
fn answered(request: &mut Request, job: &Job) -> Result<Value> {
    if !request.roam.is_empty() {
        let (name, basis, text) = roam::reply(roam::load(request)?, request)?;
        request.moves.push(name.clone());
        let verdict = verdict::new(&request.key(&request.moves), basis, &text);
        return Ok(json!({ "move": name, "verdict": verdict, "view": shown(request, job)? }));
    }
    let choice = opponent::reply(request, job)?;
    request.moves.push(choice.name.clone());
    let next = Stage::load(request, 0, job)?;
    let verdict = choice.verdict(&next, &job.solver().time_limit(opponent::think(request, job)))?;
    Ok(json!({ "move": choice.name, "verdict": verdict, "view": view::of(&next, request) }))
}
