//! Breaker's rules. A lemma promises a vertex of its zone in each of some open sets, even if Maker
//! owns everything outside the zone.

use std::iter::once;

use super::{Calculus, Lemma, Residual, Slots, Step, no_rule};
use crate::weights::Weighing;
use crate::{Bits, Result, Vertex, paired};

#[derive(Clone)]
struct Blocked {
    sets: Bits,
    /// The closure of a potential waits until it is used. If `take` then blocks all other sets,
    /// nothing is left to close, which keeps such proofs of huge games linear.
    is_closure_due: bool,
}

pub struct Breaker<'a> {
    game: Residual<'a>,
    slots: Slots<'a, Blocked>,
    /// The lemma that blocks nothing.
    blank: Lemma<Blocked>,
    all_sets: Bits,
}

impl<'a> Breaker<'a> {
    pub fn new(game: Residual<'a>) -> Self {
        let (vertices, sets) = (game.vertex_count(), game.residues().count());
        let blank =
            Lemma::leaf(vertices, Blocked { sets: Bits::of(sets, []), is_closure_due: false });
        let slots = Slots::new(vertices, sets / 128 * 32, game.budget);
        Self { game, slots, blank, all_sets: Bits::of(sets, 0..sets) }
    }

    /// Checks that the lemma in a slot blocks the sets with these numbers. Gives its zone, and whether it is first.
    pub fn blocking(
        &mut self,
        slot: usize,
        sets: impl IntoIterator<Item = usize>,
    ) -> Result<(Bits, bool)> {
        self.closed(slot)?;
        let lemma = self.slots.get(slot)?;
        for set in sets {
            let is_blocked = lemma.promise.sets.contains(self.game.open_set(set)?);
            require!(is_blocked, "the lemma in slot {slot} does not block set {set}");
        }
        self.game.budget.spend(self.game.residues().count())?;
        Ok((lemma.zone.clone(), lemma.first))
    }

    /// The lemma in a slot, with any closure that was due.
    fn closed(&mut self, slot: usize) -> Result<&Lemma<Blocked>> {
        let lemma = self.slots.get(slot)?;
        if lemma.promise.is_closure_due {
            let mut closed = lemma.clone();
            self.close(lemma, &mut closed.promise)?;
            self.slots.put(slot, closed)?;
        }
        self.slots.get(slot)
    }

    /// Breaker gets a vertex of e ∩ S for each blocked set e, and so blocks every set that holds that.
    fn close(&self, lemma: &Lemma<Blocked>, out: &mut Blocked) -> Result<()> {
        out.is_closure_due = false;
        if out.sets == self.all_sets {
            return Ok(());
        }
        self.game.budget.spend(self.game.residues().size())?;
        let cut =
            |set| self.game.residues().get(set).iter().copied().filter(|&v| lemma.zone.contains(v));
        self.game.add_supersets(lemma.promise.sets.iter().map(cut), &mut out.sets)
    }

    /// Breaker answers a move in a pair with its partner.
    fn pairs(&self, pairs: &[[Vertex; 2]]) -> Result<Lemma<Blocked>> {
        let (mut lemma, vertices) = (self.blank.clone(), pairs.as_flattened());
        lemma.zone = self.game.free_vertices(vertices)?;
        if lemma.zone.count() < vertices.len() {
            // This names the vertex that is paired twice.
            self.game.position.partners(pairs)?;
        }
        self.game.add_supersets(
            pairs.iter().map(|pair| pair.iter().copied()),
            &mut lemma.promise.sets,
        )?;
        Ok(lemma)
    }

    /// Erdős and Selfridge: Breaker takes the heaviest vertex of the zone.
    fn potential(&self, zone: &[Vertex], sets: &[usize]) -> Result<Lemma<Blocked>> {
        let (game, mut lemma) = (&self.game, self.blank.clone());
        lemma.zone = game.free_vertices(zone)?;
        sets.iter()
            .try_for_each(|&set| game.open_set(set).map(|set| lemma.promise.sets.insert(set)))?;
        let cuts = lemma.promise.sets.iter().map(|set| {
            let cut = game.residues().get(set).iter().copied().filter(|&v| lemma.zone.contains(v));
            (cut.clone().count(), cut)
        });
        require!(
            Weighing { heaviest: 1, ..Weighing::HALVING }.is_below_one(
                cuts,
                game.vertex_count(),
                game.budget
            )?,
            "the potential plus the largest weight of a vertex is not below 1"
        );
        lemma.promise.is_closure_due = true;
        Ok(lemma)
    }

    fn take(&self, vertex: Vertex, then: &Lemma<Blocked>) -> Result<Lemma<Blocked>> {
        let mut lemma = then.take(self.game.position.free_vertex(vertex)?)?;
        self.game.add_supersets(once(once(vertex)), &mut lemma.promise.sets)?;
        if then.promise.is_closure_due {
            self.close(then, &mut lemma.promise)?;
        }
        Ok(lemma)
    }

    /// A move of Maker's in every zone is answered as a move on a stronger vertex, which some zone misses.
    fn cases(&mut self, cases: &[usize], dominated: &[[Vertex; 2]]) -> Result<Lemma<Blocked>> {
        cases.iter().try_for_each(|&slot| self.closed(slot).map(drop))?;
        let (mut lemma, common) = Lemma::cases(cases, &self.slots, |all, case| {
            all.sets.intersect(&case.sets);
            Ok(())
        })?;
        let (game, mut unanswered) = (&self.game, common.clone());
        for &[weak, strong] in dominated {
            game.position.vertex(strong)?;
            if common.contains(game.position.vertex(weak)?) {
                lemma.zone.insert(game.position.free_vertex(strong)?);
                let lacks_strong =
                    |&set: &usize| game.residues().get(set).binary_search(&strong).is_err();
                game.sets_through(weak)
                    .filter(lacks_strong)
                    .for_each(|set| _ = lemma.promise.sets.remove(set));
                game.budget.spend(game.residues().count())?;
                if !common.contains(strong) {
                    unanswered.remove(weak);
                }
            }
        }
        if let Some(vertex) = unanswered.iter().next() {
            reject!(
                "Maker's move at vertex {vertex} has no answer: it is in the zone of every case, \
                 and is not listed with a strong vertex that some case avoids"
            );
        }
        self.close(&lemma.clone(), &mut lemma.promise).map(|()| lemma)
    }

    fn union(&mut self, parts: &[usize]) -> Result<Lemma<Blocked>> {
        let mut lemma = self.blank.clone();
        for &slot in parts {
            let part = self.closed(slot)?;
            let is_apart = lemma.union(part)?.iter().next().is_none();
            require!(is_apart, "the zone of slot {slot} meets an earlier one");
            lemma.promise.sets.unite(&part.promise.sets);
        }
        Ok(lemma)
    }

    fn image(&mut self, symmetry: usize, of: usize) -> Result<Lemma<Blocked>> {
        self.closed(of)?;
        let (of, [vertices, sets]) = (self.slots.get(of)?, self.game.symmetry(symmetry)?);
        let sets = Bits::of(sets.len(), of.promise.sets.iter().map(|set| sets[set]));
        Ok(of.image(vertices, Blocked { sets, is_closure_due: false }))
    }
}

impl Calculus for Breaker<'_> {
    fn declare_symmetry(&mut self, images: Vec<Vertex>) -> Result<()> {
        self.game.declare_symmetry(images)
    }

    fn derive(&mut self, slot: usize, step: Step) -> Result<()> {
        let lemma = match step {
            (b"pairs", vertices, _) => self.pairs(paired(vertices)?),
            (b"potential", zone, sets) => self.potential(zone, sets),
            (b"take", &[vertex, then], _) => self.take(vertex, self.slots.get(then)?),
            (b"cases", cases, dominated) => self.cases(cases, paired(dominated)?),
            (b"union", parts, _) => self.union(parts),
            (b"image", &[symmetry, of], _) => self.image(symmetry, of),
            (b"set", [_], _) => {
                reject!("this rule is Maker's, and has no place in Breaker's proof")
            }
            _ => no_rule(step, "Breaker's proof"),
        }?;
        self.slots.put(slot, lemma)
    }

    fn conclude(&mut self, slot: usize, is_winners_turn: bool) -> Result<()> {
        let lemma = self.closed(slot)?.clone();
        if let Some(set) = self.all_sets.iter().find(|&set| !lemma.promise.sets.contains(set)) {
            reject!("the final lemma does not block set {}", self.game.number(set));
        }
        lemma.conclude(is_winners_turn)
    }
}
