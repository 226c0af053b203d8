//! Game families, specs and file formats.
//!
//! A [`Board`] comes from a spec ([`from_spec`]) or from a file ([`read_file`], [`read`]).
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod board;
mod cells;
mod drawing;
mod draws;
mod error;
mod families;
mod formats;
mod graphs;
mod jumps;
mod names;
mod notation;
mod order;
pub mod plane;
mod printable;
mod record;
mod setup;
mod size;
mod spec;
mod suggest;
mod variant;

pub use board::{Board, Layout, Place};
pub use drawing::Drawing;
pub use error::{Error, ErrorKind};
pub use families::{
    FAMILIES, Family, InfiniteBoard, from_spec, from_spec_with_files, infinite_from_spec, on_graph,
};
pub use formats::{
    Export, Format, MAX_FILE_BYTES, PeriodicPairs, SGF_SIDE, hints_of_line, opens_as, read,
    read_file, read_hints, read_pairing, read_text, read_tiling, sgf_header, sgf_point,
    sgf_property, write, write_sgf, write_tiling,
};
pub use graphs::{
    Batch, Line, LineStream, NamedGraph, line_of_sets, neighbour_masks, parse_six_bit,
};
pub use jumps::describe_jumps;
pub use names::{format_vertices, parse_vertices, quote_name, split_list};
pub use notation::Notation;
pub use order::{gravity, order_of_pairs, read_order};
pub use posgame_model::column_letters;
pub use printable::printable;
pub use record::{Ply, Record};
pub use setup::Setup;
pub use suggest::suggest;
pub use variant::Variant;
