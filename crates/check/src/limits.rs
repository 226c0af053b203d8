//! Fixed bounds on a certificate. They belong to this checker, not to the logic.

use crate::{CheckError, CheckErrorKind, Result};

pub const VERTICES: usize = 1_000_000;
pub const SETS: usize = 4_000_000;
pub const MEMBERS: usize = 40_000_000;
pub const NAME_BYTES: usize = 1_000;
pub const ORDERED_VERTICES: usize = 4_096;
/// Slot numbers are below this.
pub const SLOTS: usize = 1 << 28;
pub const SYMMETRIES: usize = 1 << 16;
pub const POSITIONS: usize = 1 << 30;
/// In a section on residues: the open sets, and their free vertices.
pub const RESIDUES: usize = 1 << 15;
pub const LIVE_VERTICES: usize = 1_024;
pub const SPLIT_DEPTH: usize = 200;
/// A step that lists every vertex and set of the largest game fits.
pub const LINE_BYTES: usize = 64 << 20;
/// Of blank lines and comments in a row.
pub const FILLER_BYTES: usize = 1 << 20;
/// A gzip stream may unpack to this many times its size, plus the allowance.
pub const UNPACK_RATIO: u64 = 100;
pub const UNPACK_ALLOWANCE: u64 = 32 << 20;
/// Behind a refutation: pairs of free vertices, counted once for each open set.
pub const PAIRS_IN_SETS: usize = 50_000_000;
/// Behind a refutation of a balanced colouring, whose formula is quadratic.
pub const BALANCED_VERTICES: usize = 1_000;
/// The free vertices in one of the loser's open sets, in an attack.
pub const GUARDED_SET: usize = 250;
/// On an infinite board.
pub const DIMENSIONS: usize = 64;
pub const SHAPES: usize = 1_000;
pub const SHAPE_CELLS: usize = 1_000;
pub const COORDINATE: usize = 1_000_000_000;
pub const PERIOD_CELLS: usize = 1 << 24;
/// In a game tree.
pub const KAPLANSKY_POINTS: usize = 128;
pub const TREE_VERTICES: usize = 1_024;
/// The sets of a goal that are listed, and the vertices and edges that are looked at for them.
pub const GOAL_SETS: usize = 1 << 19;
pub const GOAL_STEPS: usize = 1 << 30;

/// The count, unless it passes the limit.
#[inline]
pub fn within(count: usize, limit: usize, what: &str) -> Result<usize> {
    if count <= limit { Ok(count) } else { Err(too_many(limit, what)) }
}

#[cold]
pub fn too_many(limit: usize, what: &str) -> CheckError {
    CheckErrorKind::TooLarge.because(format_args!("more than {limit} {what}, which is the limit"))
}
