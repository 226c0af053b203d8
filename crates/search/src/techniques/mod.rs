//! The pruning rules, each with its reason. [`crate::Technique`] has their switches.

pub(crate) mod cards;
mod chain;
pub(crate) mod components;
pub(crate) mod dominance;
pub(crate) mod pairing;
pub(crate) mod potential;
pub(crate) mod reductions;
pub(crate) mod runs;
pub(crate) mod supersets;
pub(crate) mod symmetry;
pub(crate) mod threats;
pub(crate) mod zones;
