//! The `.pg` files of QBF benchmarks: can Black complete a set in time, before White does?

mod read;
mod sections;
mod shapes;
mod write;

pub(super) use read::read;
pub(super) use sections::has_telling_keyword;
pub(super) use write::write;
