//! Games on graphs and matroids, whose winning sets are known by a test.

mod copies;
mod cuts;
mod graph;
mod kinds;
mod listing;
mod matroid;
mod sets;

pub use graph::{Graph, Groups, Network, Shape};
pub use kinds::{Goal, Property, read_graph};
pub use listing::Listing;
pub use matroid::Matroid;
