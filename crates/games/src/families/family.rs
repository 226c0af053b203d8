//! What each family says about itself, and how it generates a board.

use crate::spec::Spec;
use crate::{Board, Error};

/// A kind of board that a spec can name.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// The word that starts the spec.
    pub name: &'static str,
    /// The form of the spec, with its parameters in capitals.
    pub syntax: &'static str,
    /// A spec that works as it stands.
    pub example: &'static str,
    /// What the winning sets are, in one line.
    pub description: &'static str,
    /// The keys allowed in `KEY=VALUE` arguments.
    pub(super) options: &'static [&'static str],
    pub(super) generate: fn(&Spec) -> Result<Board, Error>,
}
