//! One module for each subcommand.

pub mod bandwidth;
pub mod bench;
pub mod census;
pub mod check;
pub mod colour;
pub mod completions;
pub mod convert;
pub mod degree;
pub mod explain;
pub mod games;
pub mod gtp;
pub mod kaplansky;
pub mod moves;
pub mod pairing;
pub mod play;
pub mod puzzle;
pub mod review;
pub mod roam;
pub mod shape;
pub mod show;
pub mod simulate;
pub mod solve;
pub mod table;
pub mod threshold;
pub mod tiling;
pub mod topology;
