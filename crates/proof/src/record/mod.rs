//! Turns a solver's knowledge into advice, by running the checker's own walks.

mod adviser;
mod diagram;
mod images;
mod replay;
mod strategy;
mod tape;
mod tree;

pub use adviser::{Adviser, Citation, RecordError};
pub use diagram::{Diagram, record_chance};
pub use replay::{Pointer, Replay, Sight, record_replay};
pub use strategy::{Strategy, record};
pub use tree::{Choice, record_tree, tree_header};
