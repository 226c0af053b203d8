//! What the prover does from one position on.

use std::sync::Arc;

use posgame_model::{Move, Vertex};

/// What a line costs, in moves.
pub(crate) const LINE: u32 = 12;

/// A strategy. A move of the opponent's that it does not name loses at once.
#[derive(Debug)]
pub enum Plan {
    /// Nothing more need be said than this.
    End(End),
    /// The prover's move.
    Play(Move, Arc<Plan>),
    /// The opponent's only move that does not lose at once.
    Forced(Move, Arc<Plan>),
    /// The opponent's moves.
    Cases(Vec<Case>),
    /// This symmetry carries the position to an earlier one, which has that plan.
    Like(Vec<Vertex>, Arc<Plan>),
}

/// Why the prover succeeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// The position answers the question.
    Decided,
    /// Each of these vertices completes a set, and the opponent can take only one.
    Fork(Vec<Vertex>),
    /// Every move of the opponent's loses at once.
    Stuck,
    /// The prover answers within these pairs.
    Pairs(Vec<[Vertex; 2]>),
    /// The prover answers each move with its image.
    Mirror(Vec<[Vertex; 2]>),
    /// The opponent's sets weigh too little.
    Potential,
}

/// Moves of the opponent's that have one answer.
#[derive(Clone, Debug)]
pub struct Case {
    /// The plan is for the position after any one of these.
    pub moves: Vec<Move>,
    /// If so, it is for the position in which the opponent has them all, which is no better for the prover.
    pub is_pooled: bool,
    /// Further moves, each with a symmetry of the position that carries it to one of those.
    pub images: Vec<(Move, Vec<Vertex>)>,
    /// The answer.
    pub plan: Arc<Plan>,
}

impl Plan {
    /// About how long it takes to read, without the line that it starts on.
    pub(crate) fn cost(&self) -> u32 {
        match self {
            Self::End(End::Pairs(pairs) | End::Mirror(pairs)) => pairs.len() as u32,
            // A reader must add the weights up.
            Self::End(End::Potential) => LINE / 2,
            Self::End(_) | Self::Like(..) => 0,
            Self::Play(_, rest) | Self::Forced(_, rest) => 1 + rest.cost(),
            Self::Cases(cases) => cases.iter().map(|case| LINE + case.plan.cost()).sum(),
        }
    }

    /// Marks the vertices that it seems to need. That only guides the search.
    pub(crate) fn mark_zone(&self, zone: &mut [bool]) {
        let mut mark =
            |vertices: &[Vertex]| vertices.iter().for_each(|&vertex| zone[vertex as usize] = true);
        match self {
            Self::End(End::Fork(vertices)) => mark(vertices),
            Self::End(End::Pairs(pairs) | End::Mirror(pairs)) => mark(pairs.as_flattened()),
            Self::End(End::Potential) | Self::Like(..) => zone.fill(true),
            Self::End(End::Decided | End::Stuck) => {}
            Self::Play(step, rest) | Self::Forced(step, rest) => {
                if let &Move::Take(vertex) = step {
                    mark(&[vertex]);
                }
                rest.mark_zone(zone);
            }
            Self::Cases(cases) => cases.iter().for_each(|case| case.plan.mark_zone(zone)),
        }
    }
}
