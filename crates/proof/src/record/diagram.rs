//! Records the decision diagram of a random-turn game.

use posgame_check::Budget;
use posgame_check::chance::makers_chance;
use posgame_model::{Game, Vertex};

use super::adviser::{Interruption, RecordError};
use super::strategy::LINES_BETWEEN_CALLS;
use crate::translate::{narrowed, to_game};

/// The proof of Maker's chance, ready for
/// [`CertificateWriter::diagram`](crate::CertificateWriter::diagram).
#[derive(Clone, Debug)]
pub struct Diagram {
    chance: String,
    pub(crate) branches: Vec<Vertex>,
}

impl Diagram {
    /// The chance that it proves, as [`Verdict::Chance`](crate::Verdict::Chance) spells it.
    pub fn chance(&self) -> &str {
        &self.chance
    }

    /// The number of its lines.
    pub fn lines(&self) -> u64 {
        self.branches.len() as u64
    }
}

/// Works out Maker's chance under random turns, and records how.
///
/// `choose_vertex` gets the free vertices of some open sets, which are connected and of which
/// none holds another. It names one of those vertices to branch on. Any choice gives the right
/// chance, and a good one a small diagram. The sets are in increasing order, so `sets[0][0]`
/// sweeps the board. `go_on` is as in [`Adviser`](crate::Adviser).
pub fn record_chance<E>(
    game: &Game,
    mut choose_vertex: impl FnMut(&[&[Vertex]]) -> Vertex,
    mut go_on: impl FnMut(usize) -> Result<(), E>,
) -> Result<Diagram, RecordError<E>> {
    let ((game, start), budget) = (to_game(game), Budget::unlimited());
    let mut branches: Vec<Vertex> = Vec::new();
    let chance = Interruption::around(|interruption| {
        makers_chance(&game, &start, &budget, |family| {
            if (branches.len() as u64).is_multiple_of(LINES_BETWEEN_CALLS) {
                let own = branches.capacity() * size_of::<Vertex>();
                go_on(budget.reserved.get() as usize + own)
                    .map_err(|error| interruption.by(error))?;
            }
            let sets = Vec::from_iter(family.iter().map(narrowed));
            let vertex = choose_vertex(&Vec::from_iter(sets.iter().map(Vec::as_slice)));
            branches.push(vertex);
            Ok(vertex as usize)
        })
    })?;
    Ok(Diagram { chance, branches })
}
