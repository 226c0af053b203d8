//! A position between two offers.

use posgame_kernel::{Bits, Budget, Technique};
use posgame_model::{Player, Question, Rules};

use crate::reduced::{Family, Residual};

/// Two vertices, of which the first becomes red. `None` is any dead vertex.
pub(super) type Split = [Option<u32>; 2];

/// A bound: its owner fails on starting a turn with none left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    /// Whether the owner is the player who wants a set built.
    pub is_builders: bool,
    pub turns: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Position<const W: usize> {
    /// The red sets, and the blue ones.
    pub sets: [Family<W>; 2],
    /// The free vertices that are told apart.
    pub vertices: Bits<W>,
    /// The other free vertices, which lie in no set.
    pub dead: u32,
    pub clock: Option<Clock>,
}

/// Whether Picker is the player who wants a set built.
pub(super) fn picker_builds(rules: Rules) -> bool {
    rules != Rules::ChooserPicker
}

impl<const W: usize> Position<W> {
    pub fn new(Residual { sets, vertices, dead }: Residual<W>, question: Question) -> Self {
        let is_builders = question.seeker == Player::Lead;
        Self {
            sets,
            vertices,
            dead,
            clock: question.within.map(|turns| Clock { is_builders, turns }),
        }
    }

    fn free(&self) -> u32 {
        self.vertices.len() + self.dead
    }

    /// Whether the bound is on the player who wants a set built, or on the one who does not.
    pub fn has_clock(&self, is_builders: bool) -> bool {
        self.clock.is_some_and(|clock| clock.is_builders == is_builders)
    }

    /// Whether the bound is on Picker's opponent, so that Picker gains by wasting turns.
    pub fn rewards_stalling(&self, rules: Rules) -> bool {
        self.has_clock(!picker_builds(rules))
    }

    /// Whether a set gets built, if no offer is left to make. A player who runs out of turns
    /// counts as getting the outcome that they do not want.
    pub fn outcome(&self, rules: Rules) -> Option<bool> {
        let [red, blue] = &self.sets;
        if red.is_built() || blue.is_built() {
            return Some(true);
        }
        if red.is_empty() && blue.is_empty() {
            return Some(false);
        }
        // A lone last vertex costs Picker no turn.
        let needs_a_turn = self.free() > 1 || self.rewards_stalling(rules);
        match self.clock {
            Some(Clock { is_builders, turns: 0 }) if needs_a_turn => Some(!is_builders),
            _ => (self.free() == 1)
                .then(|| !picker_builds(rules) || !(red.is_empty() || blue.is_empty())),
        }
    }

    /// The reduced position after an offer and its answer.
    pub fn after(&self, split: Split, rules: Rules, budget: &Budget) -> Self {
        let [red, blue]: [Bits<W>; 2] = split.map(|side| side.into_iter().collect());
        let mut next = Self {
            sets: [self.sets[0].after(red, blue, budget), self.sets[1].after(blue, red, budget)],
            vertices: self.vertices - red - blue,
            dead: self.dead - split.iter().filter(|side| side.is_none()).count() as u32,
            clock: self.clock.map(|clock| Clock { turns: clock.turns - 1, ..clock }),
        };
        next.reduce(rules, budget);
        next
    }

    /// Forgets the vertices that lie in no set, but for their number.
    pub fn count_dead_vertices(&mut self, budget: &Budget) {
        if budget.uses(Technique::Dead) {
            let free = self.free();
            self.vertices = self.sets[0].support() | self.sets[1].support();
            self.dead = free - self.vertices.len();
        }
    }

    /// Drops a clock that cannot run out, sets that it leaves no time for, and the dead
    /// vertices that make no difference.
    pub fn reduce(&mut self, rules: Rules, budget: &Budget) {
        if !budget.uses(Technique::Dead) {
            return;
        }
        let rounds_left = self.free().div_ceil(2);
        self.clock = self.clock.filter(|clock| clock.turns < rounds_left);
        if let Some(Clock { is_builders: true, turns }) = self.clock {
            let stones = turns + u32::from(rules == Rules::PickerPainter);
            self.sets.iter_mut().for_each(|family| family.retain(|set| set.len() <= stones));
        }
        self.count_dead_vertices(budget);
        let live = self.vertices.len();
        if self.rewards_stalling(rules) {
            // Only `live` dead vertices can be offered beside live ones. The rest serve to waste
            // turns, and Picker loses nothing by wasting them at once.
            let clock = self.clock.as_mut().expect("stalling needs a clock");
            let wasted = clock.turns.min(self.dead.saturating_sub(live) / 2);
            clock.turns -= wasted;
            self.dead -= 2 * wasted;
        } else if rules == Rules::PickerPainter {
            // A dead vertex lets Picker ask for one vertex's colour; more than enough is no better.
            self.dead = self.dead.min(live + 1);
        } else {
            // To offer a vertex beside a dead one is to give it to Chooser, which never helps.
            self.dead = 0;
        }
    }

    /// All that tells this position from others with the same sets.
    pub fn state(&self) -> [u32; 3] {
        let (clock, turns) =
            self.clock.map_or((0, 0), |clock| (1 + u32::from(clock.is_builders), clock.turns));
        [self.dead, clock, turns]
    }
}
