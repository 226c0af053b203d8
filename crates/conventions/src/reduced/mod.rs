//! Positions reduced to their open sets: what the engines of this crate share.

mod family;
mod key;
mod numbering;
mod pairing;
mod poset;

pub(crate) use family::{Family, Weights, is_below};
pub(crate) use key::{Key, KeyWriter};
pub(crate) use numbering::{NARROW, Numbering, Residual, WIDE};
pub use pairing::find_pairing;
pub(crate) use poset::Poset;
