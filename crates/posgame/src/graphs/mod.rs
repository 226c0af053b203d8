//! Games on a graph that are not about winning sets: [degree games](DegreeGame), and [bandwidth](Bandwidth) with its
//! [labelling game](Labelling).

mod bandwidth;
mod degree;
mod graph;

pub use self::bandwidth::{Bandwidth, Labelling, LabellingSolution};
pub use self::degree::{DegreeGame, DegreeValue};
pub use self::graph::Graph;
