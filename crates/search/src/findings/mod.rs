//! What a Maker-Breaker search has found, in a form that outlives it: for checkpoints, and for pieces of a
//! search that are done elsewhere. `docs/long-runs.md` gives the format, which must stay readable.

mod audit;
mod moves;
mod notes;
mod steps;

pub(crate) use self::audit::audit;
pub use self::moves::saved_hints;
pub(crate) use self::notes::{Exchange, put_key, read_key};
pub(crate) use self::steps::{Receiver, Sender};
