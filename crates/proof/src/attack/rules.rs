//! The four rules. The *builder* is the winner, and the *blocker* the other player.

use posgame_model::Vertex;

use super::Slots;
use crate::bits::Bits;
use crate::budget::Budget;
use crate::error::{CheckError, Result, require};
use crate::maker_breaker::{Residual, Symmetries};
use crate::{Slot, Step, limits};

/// The builder wins if the builder owns all of `needs`, the blocker has nothing in `zone`, and each of
/// the blocker's sets holds a stone of the builder's or has as many free vertices as its guard.
#[derive(Clone)]
pub(super) struct Lemma {
    needs: Bits,
    zone: Bits,
    /// Each is at least 1, so the blocker has not won yet.
    guards: Vec<u8>,
    /// Whether it needs the builder to move first.
    first: bool,
}

impl Lemma {
    pub fn bytes(&self) -> usize {
        2 * size_of_val(self.zone.words()) + self.guards.len() + 64
    }
}

pub(super) struct Attack<'a> {
    builders: &'a Residual,
    blockers: &'a Residual,
    /// They keep both players' sets.
    symmetries: Symmetries<'a>,
    /// Of the blocker's residues; 0 for a set that is not open.
    sizes: Vec<u8>,
    budget: &'a Budget<'a>,
}

impl<'a> Attack<'a> {
    pub fn new(
        [builders, blockers]: &'a [Residual; 2],
        symmetries: Symmetries<'a>,
        budget: &'a Budget<'a>,
    ) -> Result<Self> {
        budget.reserve(8, blockers.set_count() + blockers.vertex_count())?;
        let mut sizes = vec![0; blockers.set_count()];
        for set in blockers.open_sets().iter() {
            let size = blockers.residue(set).len();
            if size > limits::GUARDED_SET {
                return Err(CheckError::too_large(
                    limits::GUARDED_SET,
                    "vertices in a guarded set",
                ));
            }
            sizes[set as usize] = size as u8;
        }
        Ok(Self { builders, blockers, symmetries, sizes, budget })
    }

    pub fn derive(&self, step: Step, slots: &Slots) -> Result<Lemma> {
        self.budget.spend(self.blockers.size())?;
        match step {
            Step::Set(index) => self.set(index),
            Step::Take { vertex, then } => self.take(vertex, slots.get(then)?),
            Step::Cases { lemmas, dominated: listed } => self.cases(lemmas, listed, slots),
            Step::Image { symmetry, of } => self.image(symmetry, slots.get(of)?),
            Step::Pairs(_) | Step::Potential { .. } | Step::Union(_) => {
                Err(CheckError::rejected("this rule is Breaker's, and has no place in an attack"))
            }
        }
    }

    /// The final lemma must hold in the certificate's position.
    pub fn conclude(&self, lemma: &Lemma, builder_moves: bool) -> Result<()> {
        if let Some(vertex) = lemma.needs.iter().next() {
            let cause = format!("the final lemma still needs the winner to own vertex {vertex}");
            return Err(CheckError::rejected(cause));
        }
        for set in self.blockers.open_sets().iter() {
            require!(
                lemma.guards[set as usize] <= self.sizes[set as usize],
                "the final lemma does not keep the loser from completing set {set} first"
            );
        }
        require!(
            !lemma.first || builder_moves,
            "the final lemma needs the winner to move first, but it is the loser's turn"
        );
        Ok(())
    }

    fn blank(&self) -> Lemma {
        let none = Bits::empty(self.builders.vertex_count());
        Lemma { needs: none.clone(), zone: none, guards: vec![1; self.sizes.len()], first: false }
    }

    fn set(&self, index: u32) -> Result<Lemma> {
        let mut out = self.blank();
        out.needs.extend(self.builders.residue(self.builders.open_set(index)?).iter().copied());
        out.zone.copy_from(&out.needs);
        Ok(out)
    }

    /// The new stone spoils the blocker's sets through it.
    fn take(&self, vertex: Vertex, then: &Lemma) -> Result<Lemma> {
        self.builders.free_vertex(vertex)?;
        require!(!then.first, "`take` needs a second lemma, as the loser moves next");
        let mut out = Lemma { first: true, ..then.clone() };
        out.needs.remove(vertex);
        out.zone.insert(vertex);
        self.blockers.sets_through(vertex).iter().for_each(|&set| out.guards[set as usize] = 1);
        Ok(out)
    }

    /// A listed move is answered by the lemma that its pair names, and any other by lemma 0.
    fn cases(&self, slots_of: &[Slot], listed: &[[u32; 2]], slots: &Slots) -> Result<Lemma> {
        let lemmas = slots_of.iter().map(|&slot| slots.get(slot)).collect::<Result<Vec<_>>>()?;
        require!(!lemmas.is_empty(), "`cases` needs at least one lemma");
        let mut out = self.blank();
        let mut not_for_first = lemmas[0].zone.clone();
        out.needs.copy_from(&lemmas[0].zone);
        for &[vertex, index] in listed {
            self.builders.free_vertex(vertex)?;
            let answer = lemmas.get(index as usize).filter(|_| index > 0);
            require!(
                answer.is_some_and(|answer| !answer.zone.contains(vertex)),
                "lemma {index} of these cases is no answer to vertex {vertex}"
            );
            out.needs.remove(vertex);
            not_for_first.insert(vertex);
        }
        out.zone.copy_from(&not_for_first);
        for lemma in &lemmas {
            out.needs.unite(&lemma.needs);
            out.zone.unite(&lemma.zone);
        }

        // The blocker has no stone in the zone, so the zone may guard a set by itself.
        let (inside, apart) = (self.counts(&out.zone), self.counts(&not_for_first));
        let demand = |guard: u8, inside: u8, is_hit: bool, is_hit_inside: bool| {
            if inside >= guard + u8::from(is_hit_inside) { 1 } else { guard + u8::from(is_hit) }
        };
        let counts = inside.iter().zip(&apart).zip(&self.sizes);
        for ((all, &guard), ((&inside, &apart), &size)) in
            out.guards.iter_mut().zip(&lemmas[0].guards).zip(counts)
        {
            *all = demand(guard, inside, apart < size, apart < inside);
        }
        for lemma in &lemmas[1..] {
            for ((all, &guard), &inside) in out.guards.iter_mut().zip(&lemma.guards).zip(&inside) {
                *all = demand(guard, inside, false, false).max(*all);
            }
        }
        for &[vertex, index] in listed {
            self.budget.spend(self.blockers.sets_through(vertex).len())?;
            for set in self.blockers.sets_through(vertex).iter().map(|&set| set as usize) {
                let guard = lemmas[index as usize].guards[set];
                out.guards[set] = demand(guard, inside[set], true, true).max(out.guards[set]);
            }
        }
        // All guards past a set's size say the same: that it must hold a stone of the builder's.
        out.guards.iter_mut().zip(&self.sizes).for_each(|(all, size)| *all = (size + 1).min(*all));
        Ok(out)
    }

    /// How many of these vertices each of the blocker's open sets has.
    fn counts(&self, vertices: &Bits) -> Vec<u8> {
        let mut counts = vec![0; self.sizes.len()];
        for vertex in vertices.iter() {
            self.blockers.sets_through(vertex).iter().for_each(|&set| counts[set as usize] += 1);
        }
        counts
    }

    fn image(&self, symmetry: u32, of: &Lemma) -> Result<Lemma> {
        let images = self.symmetries.get(symmetry)?;
        let mut out = Lemma { first: of.first, ..self.blank() };
        out.needs.extend(of.needs.iter().map(|vertex| images.vertices[vertex as usize]));
        out.zone.extend(of.zone.iter().map(|vertex| images.vertices[vertex as usize]));
        for set in self.blockers.open_sets().iter().map(|set| set as usize) {
            out.guards[images.sets[set] as usize] = of.guards[set];
        }
        Ok(out)
    }
}
