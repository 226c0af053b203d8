//! A position of a hunt, and how turns pass.

use posgame_kernel::{Bits, Budget, Technique};

use crate::reduced::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Prey,
    Hunter,
}

impl Role {
    pub fn opponent(self) -> Self {
        if self == Self::Prey { Self::Hunter } else { Self::Prey }
    }
}

/// A bound: its owner fails on starting a turn with none left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub owner: Role,
    pub turns: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Take(u32),
    /// Ends a monotone turn.
    Done,
}

/// The sizes of the turns, counted from the position that was asked about.
#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    /// By role.
    pub bias: [u32; 2],
    pub opening: Vec<u32>,
    pub monotone: bool,
}

impl Schedule {
    pub fn size(&self, turn: usize, mover: Role) -> u32 {
        self.opening.get(turn).copied().unwrap_or(self.bias[mover as usize])
    }

    /// The opening turns that follow this one.
    pub fn opening_after(&self, turn: usize) -> &[u32] {
        self.opening.get(turn + 1..).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Position<const W: usize> {
    /// By role.
    pub sets: [Family<W>; 2],
    /// The free vertices that are told apart.
    pub vertices: Bits<W>,
    /// The other free vertices, which lie in no set. A reduced position has none.
    pub dead: u32,
    pub mover: Role,
    /// The stones that the mover must still take.
    pub due: u32,
    /// The place of this turn in the [`Schedule`].
    pub turn: usize,
    pub clock: Option<Clock>,
}

impl<const W: usize> Position<W> {
    pub fn sets_of(&self, role: Role) -> &Family<W> {
        &self.sets[role as usize]
    }

    pub fn has_clock(&self, owner: Role) -> bool {
        self.clock.is_some_and(|clock| clock.owner == owner)
    }

    /// Whether the hunter has succeeded, if the hunt is over.
    pub fn outcome(&self) -> Option<bool> {
        if self.sets_of(Role::Prey).is_built() {
            Some(true)
        } else if self.sets_of(Role::Prey).is_empty() || self.sets_of(Role::Hunter).is_built() {
            Some(false)
        } else {
            self.is_out_of_time().then_some(self.mover == Role::Prey)
        }
    }

    fn is_out_of_time(&self) -> bool {
        self.clock.is_some_and(|clock| clock.owner == self.mover && clock.turns == 0)
    }

    /// The reduced position after a step.
    pub fn after(&self, step: Step, schedule: &Schedule, budget: &Budget) -> Self {
        let taken = match step {
            Step::Take(vertex) => Bits::EMPTY.with(vertex),
            Step::Done => Bits::EMPTY,
        };
        let sets = [Role::Prey, Role::Hunter].map(|role| match role == self.mover {
            true => self.sets_of(role).after(taken, Bits::EMPTY, budget),
            false => self.sets_of(role).after(Bits::EMPTY, taken, budget),
        });
        let mut next = Self { sets, vertices: self.vertices - taken, ..*self };
        match step {
            Step::Take(_) => next.count_stones(1, schedule),
            Step::Done => next.end_turn(schedule),
        }
        next.reduce(schedule, budget);
        next
    }

    /// Plays out the dead vertices. Whoever is to move does best to take one: it dominates
    /// every other move. In a monotone turn the mover takes them all, since any that were left
    /// would only give the opponent more choice.
    pub fn reduce(&mut self, schedule: &Schedule, budget: &Budget) {
        self.drop_what_is_dead(schedule, budget);
        if self.dead > 0 && self.outcome().is_some() {
            return;
        }
        while self.dead > 0 && !self.is_out_of_time() {
            let stones = if schedule.monotone { self.dead } else { self.dead.min(self.due) };
            self.dead -= stones;
            self.count_stones(stones, schedule);
        }
    }

    /// Forgets a clock that cannot run out and sets that cannot be completed before it does,
    /// and counts the vertices that are then in no set.
    pub fn drop_what_is_dead(&mut self, schedule: &Schedule, budget: &Budget) {
        if !budget.uses(Technique::Dead) {
            return;
        }
        let free = self.vertices.len() + self.dead;
        self.clock = self.clock.filter(|clock| clock.turns <= free);
        if let Some(Clock { owner: Role::Hunter, turns }) = self.clock
            && !schedule.monotone
        {
            let stones = self.stones_within(turns, schedule);
            for (family, stones) in self.sets.iter_mut().zip(stones) {
                family.retain(|set| set.len() <= stones);
            }
        }
        self.vertices = self.sets[0].support() | self.sets[1].support();
        self.dead = free - self.vertices.len();
    }

    /// The sizes of the turns from this one on, with whose they are.
    fn turns(&self, schedule: &Schedule) -> impl Iterator<Item = (Role, u32)> {
        let movers = [self.mover.opponent(), self.mover].into_iter().cycle();
        let later =
            movers.zip(self.turn + 1..).map(|(role, turn)| (role, schedule.size(turn, role)));
        [(self.mover, self.due)].into_iter().chain(later)
    }

    /// The stones that each role takes before the hunter would start more than so many turns.
    fn stones_within(&self, hunter_turns: u32, schedule: &Schedule) -> [u32; 2] {
        let count = 2 * hunter_turns as usize + usize::from(self.mover == Role::Prey);
        let mut stones = [0u32; 2];
        for (role, size) in self.turns(schedule).take(count) {
            stones[role as usize] = stones[role as usize].saturating_add(size);
        }
        stones
    }

    /// Under strict turns, how many stones the hunter takes after the prey's last.
    pub fn hunters_last_stones(&self, schedule: &Schedule) -> u32 {
        let mut free = self.vertices.len();
        if self.has_single_turns(schedule) {
            return u32::from((free % 2 == 1) == (self.mover == Role::Hunter));
        }
        let mut turns = self.turns(schedule);
        loop {
            let (role, size) = turns.next().expect("turns never run out");
            if size >= free {
                return if role == Role::Hunter { free } else { 0 };
            }
            free -= size;
        }
    }

    /// Whether every turn from here on is exactly one stone.
    pub fn has_single_turns(&self, schedule: &Schedule) -> bool {
        let is_single = self.due == 1 && schedule.bias == [1, 1] && !schedule.monotone;
        is_single && schedule.opening_after(self.turn).iter().all(|&size| size == 1)
    }

    fn count_stones(&mut self, stones: u32, schedule: &Schedule) {
        self.due = self.due.saturating_sub(stones);
        if self.due == 0 && !schedule.monotone {
            self.end_turn(schedule);
        }
    }

    fn end_turn(&mut self, schedule: &Schedule) {
        if let Some(clock) = self.clock.as_mut().filter(|clock| clock.owner == self.mover) {
            clock.turns -= 1;
        }
        self.mover = self.mover.opponent();
        self.turn += 1;
        self.due = schedule.size(self.turn, self.mover);
    }

    /// All that tells this position from others with the same sets.
    pub fn state(&self, schedule: &Schedule) -> impl Iterator<Item = u32> {
        let (clock, turns) =
            self.clock.map_or((0, 0), |clock| (1 + clock.owner as u32, clock.turns));
        // Each turn takes a vertex, so later ones are never reached.
        let opening = schedule.opening_after(self.turn);
        let opening = &opening[..opening.len().min(self.vertices.len() as usize)];
        let flags = self.mover as u32 | clock << 1 | (opening.len() as u32) << 3;
        [flags, turns, self.due].into_iter().chain(schedule.bias).chain(opening.iter().copied())
    }
}
