//! Maker's rules. A lemma promises Maker the win.

use super::{Calculus, Lemma, Residual, Slots, Step, no_rule};
use crate::{Result, Vertex};

pub struct Maker<'a> {
    game: Residual<'a>,
    pub slots: Slots<'a, ()>,
}

impl<'a> Maker<'a> {
    pub fn new(game: Residual<'a>) -> Self {
        Self { slots: Slots::new(game.vertex_count(), 0, game.budget), game }
    }
}

/// Whoever owns the residue of an open set owns the set.
pub(super) fn whole_set<P: Clone>(game: &Residual, number: usize, promise: P) -> Result<Lemma<P>> {
    let mut lemma = Lemma::leaf(game.vertex_count(), promise);
    game.residues().get(game.open_set(number)?).iter().for_each(|&v| lemma.stones.insert(v));
    Ok(Lemma { zone: lemma.stones.clone(), ..lemma })
}

impl Calculus for Maker<'_> {
    fn declare_symmetry(&mut self, images: Vec<Vertex>) -> Result<()> {
        self.game.declare_symmetry(images)
    }

    fn derive(&mut self, slot: usize, step: Step) -> Result<()> {
        let Self { game, slots } = self;
        let lemma = match step {
            (b"set", &[number], _) => whole_set(game, number, ())?,
            (b"take", &[vertex, then], _) => {
                slots.get(then)?.take(game.position.free_vertex(vertex)?)?
            }
            (b"image", &[symmetry, of], _) => {
                slots.get(of)?.image(&game.symmetry(symmetry)?[0], ())
            }
            (b"cases", cases, []) => {
                // Breaker cannot take what Maker owns.
                let (mut lemma, unanswered) = Lemma::cases(cases, slots, |_, _| Ok(()))?;
                lemma.stones.unite(&unanswered);
                lemma
            }
            _ => return no_rule(step, "Maker's proof"),
        };
        slots.put(slot, lemma)
    }

    fn conclude(&mut self, slot: usize, is_winners_turn: bool) -> Result<()> {
        self.slots.get(slot)?.conclude(is_winners_turn)
    }
}
