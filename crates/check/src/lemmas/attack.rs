//! The *builder's* rules in a strong game. `docs/attack-certificates.md` proves them sound.
//!
//! A lemma promises the win wherever each of the *blocker's* open sets holds a stone of the
//! builder's, or has as many free vertices as its *guard*. A guard is at least 1. Where sets have
//! flanks, the builder must also have no stone on the vertices that the lemma *shuns*, and a set
//! needs no guard once the blocker has made it void.

use super::maker::whole_set;
use super::{Calculus, Lemma, Residual, Slots, Step, no_rule};
use crate::limits::{GUARDED_SET, within};
use crate::{Bits, Budget, Game, Player, Position, Result, Table, Vertex, paired, sorted};

#[derive(Clone)]
struct Terms {
    guards: Vec<u8>,
    shunned: Bits,
}

pub struct Attack<'a> {
    game: &'a Game,
    builders: Residual<'a>,
    blockers: Residual<'a>,
    /// Of the blocker's residues.
    sizes: Vec<u8>,
    /// For each vertex, the blocker's residues that it would make void, in increasing order.
    flanked: Vec<Vec<usize>>,
    slots: Slots<'a, Terms>,
}

impl<'a> Attack<'a> {
    pub fn new(
        game: &'a Game,
        start: &'a Position,
        builder: Player,
        budget: &'a Budget<'a>,
    ) -> Result<Self> {
        let residual = |owner: Player| {
            let is_void = |set| game.is_void(start, set, owner);
            Residual::without(is_void, &game.sets[owner], owner, start, budget)
        };
        let (builders, blockers) = (residual(builder)?, residual(!builder)?);
        let size =
            |set: &[Vertex]| Ok(within(set.len(), GUARDED_SET, "vertices in a guarded set")? as u8);
        let sizes: Vec<_> = blockers.residues().iter().map(size).collect::<Result<_>>()?;
        let vertices = builders.vertex_count();
        let slots = Slots::new(vertices, 16 + sizes.len() + vertices / 128 * 32, budget);
        let mut attack = Self { game, builders, blockers, sizes, flanked: Vec::new(), slots };
        attack.flanked = attack.flanked_residues()?;
        Ok(attack)
    }

    /// A residue is void only if all of its sets are, so its flanks are those that they share.
    fn flanked_residues(&self) -> Result<Vec<Vec<usize>>> {
        let flanks = &self.game.flanks;
        self.blockers.budget.reserve(flanks.iter().map(|own| 2 + own.len()).sum(), 32)?;
        let mut shared: Vec<Option<Vec<Vertex>>> = vec![None; self.sizes.len()];
        for (set, place) in
            (0..flanks.len()).filter_map(|set| Some((set, self.blockers.place(set)?)))
        {
            let own = sorted(self.free_flanks(set));
            keep_common(&mut shared[place], &own);
        }
        let mut flanked = vec![Vec::new(); self.blockers.vertex_count()];
        for (place, vertices) in shared.iter().enumerate() {
            vertices.iter().flatten().for_each(|&vertex| flanked[vertex].push(place));
        }
        Ok(flanked)
    }

    fn free_flanks(&self, set: usize) -> impl Iterator<Item = Vertex> {
        self.game.flanks_of(set).iter().copied().filter(|&v| self.builders.position.is_free(v))
    }

    /// Checks that a symmetry maps each residue of the builder's, with its free flanks, to another.
    fn require_flanks_kept(&self, images: &[Vertex]) -> Result<()> {
        let (count, budget) = (images.len(), self.builders.budget);
        let open =
            (0..self.game.flanks.len()).filter_map(|set| Some((set, self.builders.place(set)?)));
        let form = |(set, place), image: &dyn Fn(Vertex) -> Vertex| {
            let members = self.builders.residues().get(place).iter().map(|&v| image(v));
            sorted(members.chain(self.free_flanks(set).map(|v| count + image(v))))
        };
        budget.spend(16 * self.game.flanks.iter().map(|own| 1 + own.len()).sum::<usize>())?;
        budget.briefly(|| {
            let mut forms = Table::default();
            open.clone().try_for_each(|set| forms.add(&form(set, &|v| v), budget).map(drop))?;
            match open.clone().find(|&set| forms.find(&form(set, &|v| images[v])).is_none()) {
                Some((set, _)) => {
                    reject!("not a symmetry: it does not keep the flanks of set {set}")
                }
                None => Ok(()),
            }
        })
    }

    /// The largest guard of each set, among the cases whose moves do not all make it void.
    fn guards_unless_void(&self, cases: &[usize], listed: &[[usize; 2]]) -> Result<Vec<u8>> {
        let by_case = sorted(listed.iter().map(|&[vertex, index]| [index, vertex]));
        let (mut rest, mut largest) = (&by_case[..], vec![1; self.sizes.len()]);
        for (index, &case) in cases.iter().enumerate() {
            let (moves, mut void) = (rest.partition_point(|&[of, _]| of == index), None);
            for &[_, vertex] in rest.split_off(..moves).unwrap_or_default() {
                self.blockers.budget.spend(self.flanked[vertex].len())?;
                keep_common(&mut void, &self.flanked[vertex]);
            }
            let mut guards = self.slots.get(case)?.promise.guards.clone();
            void.into_iter().flatten().for_each(|set| guards[set] = 1);
            raise(&mut largest, &guards);
        }
        Ok(largest)
    }

    /// A listed move is answered by the case that its pair names, and any other by case 0.
    fn cases(&self, cases: &[usize], listed: &[[usize; 2]]) -> Result<Lemma<Terms>> {
        // The largest guard makes the largest demand, on a set that the move misses.
        let (mut lemma, _) = Lemma::cases(cases, &self.slots, |all, case| {
            raise(&mut all.guards, &case.guards);
            all.shunned.unite(&case.shunned);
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
        if !self.game.flanks.is_empty() {
            lemma.promise.guards = self.guards_unless_void(cases, listed)?;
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
        for (set, all) in lemma.promise.guards.iter_mut().enumerate() {
            let of_head = demand(
                set,
                head.promise.guards[set],
                apart[set] < self.sizes[set],
                apart[set] < inside[set],
            );
            *all = demand(set, *all, false, false).max(of_head);
        }
        for &[vertex, index] in listed {
            let guards = &self.slots.get(cases[index])?.promise.guards;
            for set in self.blockers.sets_through(vertex) {
                let all = &mut lemma.promise.guards[set];
                *all = demand(set, guards[set], true, true).max(*all);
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

fn raise(largest: &mut [u8], guards: &[u8]) {
    largest.iter_mut().zip(guards).for_each(|(all, &guard)| *all = guard.max(*all));
}

/// Narrows a list to what an increasing one has too, or starts it.
fn keep_common(common: &mut Option<Vec<usize>>, list: &[usize]) {
    common.get_or_insert_with(|| list.to_vec()).retain(|item| list.binary_search(item).is_ok());
}

impl Calculus for Attack<'_> {
    fn declare_symmetry(&mut self, images: Vec<Vertex>) -> Result<()> {
        let number = self.blockers.symmetry_count();
        self.blockers.declare_symmetry(images.clone())?;
        self.builders.images_of_sets(&images)?;
        self.require_flanks_kept(&images)?;
        let [_, sets] = self.blockers.symmetry(number)?;
        for (vertex, flanked) in self.flanked.iter().enumerate() {
            require!(
                sorted(flanked.iter().map(|&set| sets[set])) == self.flanked[images[vertex]],
                "not a symmetry: it does not keep the loser's sets that vertex {vertex} flanks"
            );
        }
        Ok(())
    }

    fn derive(&mut self, slot: usize, step: Step) -> Result<()> {
        let lemma = match step {
            (b"set", &[number], _) => {
                let shunned = Bits::of(self.builders.vertex_count(), self.free_flanks(number));
                whole_set(
                    &self.builders,
                    number,
                    Terms { guards: vec![1; self.sizes.len()], shunned },
                )?
            }
            (b"take", &[vertex, then], _) => {
                let mut lemma =
                    self.slots.get(then)?.take(self.builders.position.free_vertex(vertex)?)?;
                let Terms { guards, shunned } = &mut lemma.promise;
                require!(
                    !shunned.contains(vertex),
                    "vertex {vertex} would make a set void that the lemma needs"
                );
                self.blockers.sets_through(vertex).for_each(|set| guards[set] = 1);
                lemma
            }
            (b"cases", cases, listed) => self.cases(cases, paired(listed)?)?,
            (b"image", &[symmetry, of], _) => {
                let (of, [vertices, sets]) =
                    (self.slots.get(of)?, self.blockers.symmetry(symmetry)?);
                let mut guards = of.promise.guards.clone();
                sets.iter()
                    .zip(&of.promise.guards)
                    .for_each(|(&image, &guard)| guards[image] = guard);
                let shunned =
                    Bits::of(vertices.len(), of.promise.shunned.iter().map(|v| vertices[v]));
                of.image(vertices, Terms { guards, shunned })
            }
            _ => return no_rule(step, "an attack"),
        };
        self.slots.put(slot, lemma)
    }

    fn conclude(&mut self, slot: usize, is_winners_turn: bool) -> Result<()> {
        let lemma = self.slots.get(slot)?;
        if let Some(set) =
            (0..self.sizes.len()).find(|&set| lemma.promise.guards[set] > self.sizes[set])
        {
            let set = self.blockers.number(set);
            reject!("the final lemma does not keep the loser from completing set {set} first");
        }
        lemma.conclude(is_winners_turn)
    }
}
