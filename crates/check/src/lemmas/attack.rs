//! The *builder's* rules in a strong game. `docs/attack-certificates.md` proves them sound.
//!
//! A lemma promises the win wherever each of the *blocker's* open sets holds a stone of the
//! builder's, or has as many free vertices as its *guard*. A guard is at least 1.

use super::maker::whole_set;
use super::{Calculus, Lemma, Residual, Slots, Step, no_rule};
use crate::limits::{GUARDED_SET, within};
use crate::{Bits, Result, Vertex, paired};

type Guards = Vec<u8>;

pub struct Attack<'a> {
    builders: Residual<'a>,
    blockers: Residual<'a>,
    /// Of the blocker's residues.
    sizes: Vec<u8>,
    slots: Slots<'a, Guards>,
}

impl<'a> Attack<'a> {
    pub fn new(builders: Residual<'a>, blockers: Residual<'a>) -> Result<Self> {
        let size =
            |set: &[Vertex]| Ok(within(set.len(), GUARDED_SET, "vertices in a guarded set")? as u8);
        let sizes: Vec<_> = blockers.residues().iter().map(size).collect::<Result<_>>()?;
        let slots = Slots::new(builders.vertex_count(), 16 + sizes.len(), builders.budget);
        Ok(Self { builders, blockers, sizes, slots })
    }

    /// A listed move is answered by the case that its pair names, and any other by case 0.
    fn cases(&self, cases: &[usize], listed: &[[usize; 2]]) -> Result<Lemma<Guards>> {
        // The largest guard makes the largest demand, on a set that the move misses.
        let (mut lemma, _) = Lemma::cases(cases, &self.slots, |all, case| {
            all.iter_mut().zip(case).for_each(|(all, &guard)| *all = guard.max(*all));
            Ok(())
        })?;
        let head = self.slots.get(cases[0])?;
        let (mut unanswered, mut not_for_head) = (head.zone.clone(), head.zone.clone());
        for &[vertex, index] in listed {
            self.builders.position.free_vertex(vertex)?;
            let is_answer = (1..cases.len()).contains(&index)
                && !self.slots.get(cases[index])?.zone.contains(vertex);
            require!(is_answer, "lemma {index} of these cases is no answer to vertex {vertex}");
            unanswered.remove(vertex);
            not_for_head.insert(vertex);
        }
        lemma.stones.unite(&unanswered);
        lemma.zone.unite(&not_for_head);

        // The blocker has no stone in the zone, so the zone may guard a set by itself.
        let (inside, apart) = (self.counts(&lemma.zone), self.counts(&not_for_head));
        let demand = |set: usize, guard: u8, is_hit: bool, is_hit_inside: bool| {
            let is_safe = inside[set] >= guard + u8::from(is_hit_inside);
            // All guards past a set's size say the same: that it holds a stone of the builder's.
            if is_safe { 1 } else { (guard + u8::from(is_hit)).min(self.sizes[set] + 1) }
        };
        for (set, all) in lemma.promise.iter_mut().enumerate() {
            let of_head = demand(
                set,
                head.promise[set],
                apart[set] < self.sizes[set],
                apart[set] < inside[set],
            );
            *all = demand(set, *all, false, false).max(of_head);
        }
        for &[vertex, index] in listed {
            let guards = &self.slots.get(cases[index])?.promise;
            for set in self.blockers.sets_through(vertex) {
                lemma.promise[set] = demand(set, guards[set], true, true).max(lemma.promise[set]);
            }
        }
        self.blockers.budget.spend(self.blockers.residues().size()).map(|()| lemma)
    }

    /// How many of these vertices each of the blocker's open sets has.
    fn counts(&self, vertices: &Bits) -> Vec<u8> {
        let mut counts = vec![0; self.sizes.len()];
        vertices
            .iter()
            .flat_map(|v| self.blockers.sets_through(v))
            .for_each(|set| counts[set] += 1);
        counts
    }
}

impl Calculus for Attack<'_> {
    fn declare_symmetry(&mut self, images: Vec<Vertex>) -> Result<()> {
        self.blockers.declare_symmetry(images.clone())?;
        self.builders.images_of_sets(&images).map(drop)
    }

    fn derive(&mut self, slot: usize, step: Step) -> Result<()> {
        let lemma = match step {
            (b"set", &[number], _) => whole_set(&self.builders, number, vec![1; self.sizes.len()])?,
            (b"take", &[vertex, then], _) => {
                let mut lemma =
                    self.slots.get(then)?.take(self.builders.position.free_vertex(vertex)?)?;
                self.blockers.sets_through(vertex).for_each(|set| lemma.promise[set] = 1);
                lemma
            }
            (b"cases", cases, listed) => self.cases(cases, paired(listed)?)?,
            (b"image", &[symmetry, of], _) => {
                let (of, [vertices, sets]) =
                    (self.slots.get(of)?, self.blockers.symmetry(symmetry)?);
                let mut guards = of.promise.clone();
                sets.iter().zip(&of.promise).for_each(|(&image, &guard)| guards[image] = guard);
                of.image(vertices, guards)
            }
            _ => return no_rule(step, "an attack"),
        };
        self.slots.put(slot, lemma)
    }

    fn conclude(&mut self, slot: usize, is_winners_turn: bool) -> Result<()> {
        let lemma = self.slots.get(slot)?;
        if let Some(set) = (0..self.sizes.len()).find(|&set| lemma.promise[set] > self.sizes[set]) {
            let set = self.blockers.number(set);
            reject!("the final lemma does not keep the loser from completing set {set} first");
        }
        lemma.conclude(is_winners_turn)
    }
}
