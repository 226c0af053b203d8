//! The pruning rules, each with its reason. [`crate::Technique`] has their switches.
//! Those for supersets and symmetry lie with the positions that they shape.

pub(crate) mod cards;
pub(crate) mod components;
pub(crate) mod dominance;
pub(crate) mod pairing;
pub(crate) mod potential;
pub(crate) mod reductions;
pub(crate) mod runs;
pub(crate) mod threats;
pub(crate) mod zones;
