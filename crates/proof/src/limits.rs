//! Fixed bounds on a certificate. Those on its game are in [`posgame_model::limits`].

/// Slot numbers are below this.
pub const SLOTS: u32 = 1 << 28;
/// The most symmetries.
pub const SYMMETRIES: usize = 1 << 16;
/// The longest line, in bytes. A step that lists every vertex and set of the largest game fits.
pub const LINE_BYTES: usize = 64 << 20;
/// The most bytes of blank lines and comments in a row.
pub const FILLER_BYTES: usize = 1 << 20;
/// A gzip stream may unpack to this many times its size, plus [`UNPACK_ALLOWANCE`].
pub const UNPACK_RATIO: u64 = 100;
/// The bytes that a gzip stream may unpack to however small it is.
pub const UNPACK_ALLOWANCE: u64 = 32 << 20;
/// The most pairs of free vertices, counted once for each open set, behind a refutation.
pub const PAIRS_IN_SETS: usize = 50_000_000;
/// The most vertices behind a refutation of a balanced colouring, whose formula is quadratic.
pub const BALANCED_VERTICES: usize = 1_000;
/// The most free vertices in one of the loser's open sets, in an attack.
pub const GUARDED_SET: usize = 250;
