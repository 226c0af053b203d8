//! Positions reduced to their open sets: what the avoidance, offer and recycled engines share.

mod family;
mod key;
mod numbering;
mod pairing;

pub(crate) use family::{Family, Weights, is_below};
pub(crate) use key::KeyWriter;
pub(crate) use numbering::{NARROW, Numbering, WIDE};
pub(crate) use pairing::find_pairing;
