//! The steps of a proof about a network or a matroid; `docs/connection-certificates.md` gives their rules.

use posgame_model::Vertex;

/// Steps are numbered from 0. An *end* is a vertex, or the number of vertices plus that of a side.
/// `stones` has one bit for each vertex.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the variants say what their fields are")]
pub enum LinkStep {
    /// The stones join the ends.
    Chain { stones: Vec<u64>, ends: Vec<u32> },
    /// The stones cut the lead off.
    Cut { stones: Vec<u64> },
    /// A step holds with more stones.
    Own { stones: Vec<u64>, step: u32 },
    /// Two steps with a common end hold side by side.
    Join { steps: [u32; 2], ends: Vec<u32> },
    /// The winner takes a vertex, and then follows a step.
    Take { step: u32, vertex: Vertex },
    /// Each move of the loser's is outside the zone of one of the steps, or is the first of a pair:
    /// no better than the second, or dead once the winner has the second.
    Cases { steps: Vec<u32>, dominated: Vec<[Vertex; 2]>, killed: Vec<[Vertex; 2]> },
    /// A step does without a vertex that is dead.
    Dead { step: u32, vertex: Vertex },
    /// Two of a step's stones may be free, since either kills the other.
    Capture { step: u32, pair: [Vertex; 2] },
    /// A step does without two vertices that the loser has captured.
    Yield { step: u32, pair: [Vertex; 2] },
}

impl LinkStep {
    pub(crate) fn premises(&self) -> &[u32] {
        match self {
            Self::Chain { .. } | Self::Cut { .. } => &[],
            Self::Join { steps, .. } => steps,
            Self::Cases { steps, .. } => steps,
            Self::Own { step, .. }
            | Self::Take { step, .. }
            | Self::Dead { step, .. }
            | Self::Capture { step, .. }
            | Self::Yield { step, .. } => std::slice::from_ref(step),
        }
    }
}

/// Why a player wins a game on a matroid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpanProof {
    /// The winner's move, if it is theirs and they need one.
    pub first: Option<Vertex>,
    /// What then wins against every move.
    pub witness: Witness,
}

/// All its elements are free, and none is listed twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Witness {
    /// Maker's: each of the two spans the other, and is enough. Maker mends the one that Breaker harms.
    Bases([Vec<Vertex>; 2]),
    /// Breaker's, without a target: even with these, Maker needs more than half of the rest.
    Concede(Vec<Vertex>),
    /// Breaker's, with one: even if Maker has all the rest, each of the two is independent together
    /// with the target. Breaker breaks each circuit that Maker's move closes in the other.
    Forests([Vec<Vertex>; 2]),
}
