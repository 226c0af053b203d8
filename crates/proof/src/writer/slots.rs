//! Gives steps as few slots as their order allows, so that a checker keeps only the live lemmas.

use crate::Slot;

pub(super) struct Slots(Vec<Slot>);

impl Slots {
    /// For steps of which each cites some earlier ones.
    pub fn new<'a, T>(steps: &'a [T], premises: impl Fn(&'a T) -> &'a [u32]) -> Self {
        let mut uses = vec![0_u32; steps.len()];
        steps.iter().flat_map(&premises).for_each(|&premise| uses[premise as usize] += 1);
        let (mut slots, mut spare, mut unused) = (Vec::new(), Vec::new(), 0..);
        for step in steps {
            for &premise in premises(step) {
                uses[premise as usize] -= 1;
                spare.extend((uses[premise as usize] == 0).then_some(slots[premise as usize]));
            }
            slots.extend(spare.pop().or_else(|| unused.next()));
        }
        Self(slots)
    }

    pub fn of(&self, step: usize) -> Slot {
        self.0[step]
    }

    pub fn of_all(&self, steps: &[u32]) -> Vec<Slot> {
        steps.iter().map(|&step| self.of(step as usize)).collect()
    }
}
