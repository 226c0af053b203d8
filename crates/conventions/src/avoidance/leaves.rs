//! Theorems that decide a hunt without a search.

use posgame_kernel::{Bits, Budget, Technique, automorphisms};
use posgame_model::{Game, Player, Rules};

use super::position::{Position, Role, Schedule};
use crate::reduced::{Numbering, Weights, find_pairing, is_below};

/// How many of the board's symmetries are searched for mirrors.
const MOST_SYMMETRIES: usize = 1024;
const MOST_MIRRORS: usize = 32;
const PAIRING_RETREATS: u32 = 4;

/// The potential of the prey's sets, for turns of the prey's of at most `a` stones.
///
/// Each stone multiplies the weight of its sets by 1 + 1/a. If the prey always takes a vertex of
/// least weight, a whole turn adds no more than the hunter's next stone takes away. So the
/// potential is never more than one turn's growth above what it is now, and a completed set weighs 1.
pub(super) struct Potential {
    /// That `a`.
    pub stones: u32,
    pub weights: Weights,
    growth_in_a_turn: f64,
}

impl Potential {
    pub fn new(a: u32, vertex_count: usize) -> Self {
        let growth = 1.0 + 1.0 / f64::from(a);
        Self {
            stones: a,
            weights: Weights::new(growth, vertex_count),
            growth_in_a_turn: growth.powi(a as i32),
        }
    }

    pub fn saves_the_prey<const W: usize>(
        &self,
        position: &Position<W>,
        schedule: &Schedule,
    ) -> bool {
        // Here each stone of the prey's is followed by one of the hunter's, who cannot undo a set.
        let is_always_answered =
            position.has_single_turns(schedule) && position.hunters_last_stones(schedule) == 1;
        let growth = if is_always_answered { 1.0 } else { self.growth_in_a_turn };
        is_below(self.weights.total(position.sets_of(Role::Prey)) * growth, 1.0)
    }
}

/// Whether a hunter who has no sets to fear can leave the prey nothing but fatal vertices.
pub(super) fn is_trapped<const W: usize>(position: &Position<W>, schedule: &Schedule) -> bool {
    let prey_sets = position.sets_of(Role::Prey);
    if !position.sets_of(Role::Hunter).is_empty() {
        return false;
    }
    if schedule.monotone {
        // The hunter takes everything but a set that the prey's next turn must fill.
        let next_turn = schedule.size(position.turn + 1, Role::Prey);
        let largest = next_turn.min(position.vertices.len().saturating_sub(position.due));
        return position.mover == Role::Hunter
            && (prey_sets.sets().iter().any(|set| set.len() <= largest)
                || can_leave_two_pairs(position, schedule));
    }
    // The hunter takes fatal vertices last, and there are too many for the hunter's last turn.
    !position.has_clock(Role::Hunter)
        && prey_sets.singles().len() > position.hunters_last_stones(schedule)
}

/// Whether a monotone turn of the hunter's can leave just two disjoint sets of two. The prey must
/// enter one, and the hunter's next turn leaves only the rest of that.
fn can_leave_two_pairs<const W: usize>(position: &Position<W>, schedule: &Schedule) -> bool {
    let pairs =
        position.sets_of(Role::Prey).sets().iter().filter(|set| set.tail().tail().is_empty());
    position.vertices.len() >= position.due + 4
        && schedule.size(position.turn + 2, Role::Hunter) == 1
        && position.clock.is_none_or(|clock| clock.owner == Role::Prey || clock.turns > 1)
        && pairs.clone().any(|one| pairs.clone().any(|&other| !one.meets(other)))
}

/// A pairing that saves the prey, with one stone a turn. It may end in a single vertex.
///
/// The prey answers within a pair, and so never owns both of its vertices. If the hunter moves
/// last, the prey can also stay off one more vertex: should the hunter take it early, the prey
/// opens a pair, and stays off the other half of that.
pub(super) fn pairing<const W: usize>(
    position: &Position<W>,
    schedule: &Schedule,
) -> Option<Vec<Bits<W>>> {
    if !position.has_single_turns(schedule) {
        return None;
    }
    let (mut family, mut shunned) = (position.sets_of(Role::Prey).clone(), None);
    if position.hunters_last_stones(schedule) == 1 {
        let degree = |&vertex: &u32| family.sets().iter().filter(|set| set.has(vertex)).count();
        shunned = family.singles().first().or_else(|| position.vertices.iter().max_by_key(degree));
        family.retain(|set| shunned.is_none_or(|vertex| !set.has(vertex)));
    }
    let mut pairs = find_pairing(family.sets(), PAIRING_RETREATS)?;
    pairs.extend(shunned.map(|vertex| Bits::EMPTY.with(vertex)));
    Some(pairs)
}

/// Whether the prey is saved by answering each stone with its image, with one stone a turn.
///
/// The mirror must pair off all free vertices. Each set of the prey's must hold a pair, or have
/// an image that holds a set of the hunter's, which the hunter would complete first.
pub(super) fn is_mirrored<const W: usize>(
    position: &Position<W>,
    schedule: &Schedule,
    mirror: &[u32],
) -> bool {
    let is_paired = |vertex: u32| {
        let image = mirror[vertex as usize];
        image != vertex && position.vertices.has(image)
    };
    let is_safe = |&set: &Bits<W>| {
        let image = set.moved(mirror);
        image.meets(set)
            || position.sets_of(Role::Hunter).sets().iter().any(|own| own.is_within(image))
    };
    position.mover == Role::Hunter
        && position.vertices.iter().all(is_paired)
        && position.has_single_turns(schedule)
        && position.sets_of(Role::Prey).sets().iter().all(is_safe)
}

/// Candidates for [`is_mirrored`]: symmetries of order 2, those that fix fewest vertices first.
pub(super) fn mirrors(game: &Game, numbering: &Numbering, budget: &Budget) -> Vec<Vec<u32>> {
    if game.rules() != Rules::Misere || !budget.uses(Technique::Symmetry) {
        return Vec::new();
    }
    let numbered = |set: Vec<_>| set.into_iter().filter_map(|v| numbering.number(v)).collect();
    let open_sets = Player::BOTH.into_iter().flat_map(|owner| game.open_sets_of(owner));
    let mut sets: Vec<Vec<u32>> = open_sets.map(|(_, set)| numbered(set)).collect();
    sets.sort_unstable();
    sets.dedup();
    let mut mirrors = automorphisms(numbering.len(), &sets, MOST_SYMMETRIES);
    mirrors.retain(|map| (0..).zip(map).all(|(vertex, &image)| map[image as usize] == vertex));
    mirrors.sort_by_key(|map| (0..).zip(map).filter(|&(vertex, &image)| vertex == image).count());
    mirrors.truncate(MOST_MIRRORS);
    mirrors
}
