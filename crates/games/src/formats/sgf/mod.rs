//! Records of Hex and Gomoku in the Smart Game Format, with the habits of HexGui and Little Golem.

mod game;
mod read;
mod syntax;
mod write;

pub(super) use self::read::{read, read_hints};
pub(super) use self::syntax::has_record;
pub(super) use self::write::write_position;
pub use self::write::{
    LONGEST_SIDE as SGF_SIDE, header as sgf_header, point as sgf_point, property as sgf_property,
    write_sgf,
};
