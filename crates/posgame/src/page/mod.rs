//! What the page asks of `posgame serve` or of the engine in a browser, and the answers. Both are JSON, in a form that is the page's own and changes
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
mod offers;
mod opponent;
mod overlay;
mod potential;
mod request;
mod roam;
mod rules;
mod sets;
mod source;
mod stage;
mod strategy;
mod verdict;
mod view;
mod wording;

use std::io::Read;
use std::str::FromStr;
use std::time::Duration;

use serde_json::{Value, json};

use self::job::Job;
use self::request::Request;
use self::stage::Stage;
use crate::text::choose;
use crate::{Error, Limit, Result, Solver};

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
    /// Which overlays and opponents can work.
    Offers,
}

/// How much work an operation takes, and how soon it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// It needs no search.
    Quick,
    /// A player waits for it, and has said how long.
    Reply,
    /// It takes a few seconds at most, and nobody waits for it.
    Brief,
    /// It can take long.
    Search,
}

const OPERATIONS: [(&str, Operation); 12] = [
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
    ("offers", Operation::Offers),
];

impl Operation {
    /// The spelling that is parsed.
    pub fn name(self) -> &'static str {
        OPERATIONS[self as usize].0
    }

    /// What it takes.
    pub fn effort(self) -> Effort {
        match self {
            Self::Gallery | Self::View | Self::Potential => Effort::Quick,
            Self::Reply => Effort::Reply,
            Self::Offers => Effort::Brief,
            _ => Effort::Search,
        }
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
    carry_out(operation, request, &Job::new(solver, send)).map_err(|error| match error.limit() {
        Some(_) => error,
        None => Error::new(error.kind(), wording::reworded(&error.to_string())),
    })
}

/// The last line that the page gets for a request.
pub fn last_line(answer: Result<Value>) -> Value {
    match answer {
        Ok(result) => json!({ "result": result }),
        Err(error) => error.limit().map_or_else(|| json!({ "error": error.to_string() }), unknown),
    }
}

/// The same if a limit has come first.
pub fn unknown(limit: Limit) -> Value {
    json!({ "error": format!("Unknown, because {limit}"), "limit": limit.name() })
}

/// The line that tells the page of work under way.
pub fn progress(nodes: u64, time: Duration) -> Value {
    json!({ "progress": { "nodes": nodes, "seconds": time.as_secs_f64() } })
}

fn carry_out(operation: Operation, request: impl Read, job: &Job) -> Result<Value> {
    let request: &mut Request = &mut serde_json::from_reader(request)
        .map_err(|cause| Error::input(format!("the request is not understood: {cause}")))?;
    match operation {
        Operation::Gallery => gallery::cards(),
        Operation::View => shown(request, job),
        Operation::Potential => potential::weights(request, job),
        Operation::Reply => answered(request, job),
        Operation::Solve => analysis::solve(request, job),
        Operation::Values => analysis::values(request, job),
        Operation::Explain => analysis::explain(request, job),
        Operation::Pairing | Operation::Tiling => overlay::plan(operation.name(), request, job),
        Operation::Zone => overlay::zone(request, job),
        Operation::Offers => offers::judge(request, job),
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
    let (winner, view) =
        (choice.winner(&next.game).map(|side| side as usize), view::of(&next, request));
    Ok(json!({ "move": choice.name, "verdict": verdict, "winner": winner, "view": view }))
}
