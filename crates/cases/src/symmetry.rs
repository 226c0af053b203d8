//! The symmetries of the board, by which cases are merged. Only these are used, since a reader can see them.

use std::sync::Arc;

use posgame_kernel::automorphisms;
use posgame_model::{Game, Move, Player, Vertex};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::plan::{Case, Plan};
use crate::position::{Key, Position};

/// The images of vertices that are kept, over all symmetries.
const MOST_IMAGES: usize = 1_200_000;

/// All but the identity, or a sample if they are too many.
pub(crate) struct Group(Vec<Vec<Vertex>>);

/// A move, and the others that a symmetry of the position carries to it.
pub(crate) struct Orbit<'a> {
    pub first: Move,
    pub others: Vec<(Move, &'a [Vertex])>,
}

impl Orbit<'_> {
    pub fn members(&self) -> impl Iterator<Item = Move> {
        [self.first].into_iter().chain(self.others.iter().map(|(step, _)| *step))
    }

    /// A symmetry that carries one member to another.
    pub fn between(&self, from: Move, to: Move, count: usize) -> Vec<Vertex> {
        let identity = Vec::from_iter(0..count as Vertex);
        let to_first = |step| {
            self.others.iter().find(|(own, _)| *own == step).map_or(&identity[..], |found| found.1)
        };
        let back = inverse(to_first(to));
        to_first(from).iter().map(|&vertex| back[vertex as usize]).collect()
    }
}

impl Group {
    pub fn of(game: &Game) -> Self {
        let mut sets = Vec::from_iter(game.board().sets().map(<[Vertex]>::to_vec));
        sets.sort_unstable();
        sets.dedup();
        let count = game.board().vertex_count();
        let mut all = automorphisms(count, &sets, MOST_IMAGES / count.max(1));
        if game.has_two_boards()
            || game.order().is_some()
            || game.has_flanks()
            || game.turns().first_moves.is_some()
        {
            all.retain(|symmetry| is_symmetry(symmetry, game));
        }
        Self(all)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn orbits(&self, position: &Position, moves: &[Move]) -> Vec<Orbit<'_>> {
        let game = &position.game;
        let stones =
            Vec::from_iter(game.board().vertices().filter(|&vertex| game.owner(vertex).is_some()));
        let offer = game.offer().map(Move::Offer);
        let keeps = |symmetry: &&Vec<Vertex>| {
            stones.iter().all(|&stone| game.owner(symmetry[stone as usize]) == game.owner(stone))
                && offer.is_none_or(|offer| image(offer, symmetry) == offer)
        };
        let (stabiliser, mut orbits) =
            (Vec::from_iter(self.0.iter().filter(keeps)), Vec::<Orbit>::new());
        let mut firsts = FxHashMap::<Move, usize>::default();
        for &step in moves {
            match stabiliser
                .iter()
                .find_map(|symmetry| Some((*firsts.get(&image(step, symmetry))?, symmetry)))
            {
                Some((orbit, symmetry)) => orbits[orbit].others.push((step, symmetry)),
                None => {
                    firsts.insert(step, orbits.len());
                    orbits.push(Orbit { first: step, others: Vec::new() });
                }
            }
        }
        orbits
    }

    /// The plan in which cases that have come up before, perhaps as an image, are only referred to.
    pub fn merge_repeats(&self, plan: &Arc<Plan>, root: &Position) -> Arc<Plan> {
        self.merged(plan, root, &mut FxHashMap::default())
    }

    fn merged(
        &self,
        plan: &Arc<Plan>,
        position: &Position,
        seen: &mut FxHashMap<Key, Arc<Plan>>,
    ) -> Arc<Plan> {
        let after = |step| position.after(step).expect("the plan's moves are legal");
        let cases = match &**plan {
            _ if position.success().is_some() => return plan.clone(),
            Plan::End(_) | Plan::Like(..) => return plan.clone(),
            Plan::Play(step, rest) => {
                return Plan::Play(*step, self.merged(rest, &after(*step), seen)).into();
            }
            Plan::Forced(step, rest) => {
                return Plan::Forced(*step, self.merged(rest, &after(*step), seen)).into();
            }
            Plan::Cases(cases) => cases,
        };
        let identity = Vec::from_iter(position.game.board().vertices());
        let (key, mut symmetries) = (position.key(), [&identity].into_iter().chain(&self.0));
        let earlier = symmetries
            .find_map(|symmetry| Some((symmetry, seen.get(&mapped_key(&key, symmetry))?)));
        if let Some((symmetry, earlier)) = earlier {
            return Plan::Like(symmetry.clone(), earlier.clone()).into();
        }
        let mut merge = |case: &Case| {
            let next =
                if case.is_pooled { position.after_all(&case.moves) } else { after(case.moves[0]) };
            Case { plan: self.merged(&case.plan, &next, seen), ..case.clone() }
        };
        let plan = Arc::new(Plan::Cases(cases.iter().map(&mut merge).collect()));
        seen.insert(key, plan.clone());
        plan
    }
}

/// What a symmetry makes of a move.
pub fn image(step: Move, symmetry: &[Vertex]) -> Move {
    match step {
        Move::Take(vertex) => Move::Take(symmetry[vertex as usize]),
        Move::Offer(both) => {
            let [one, other] = both.map(|vertex| symmetry[vertex as usize]);
            Move::Offer([one.min(other), one.max(other)])
        }
        Move::Shift { from, to } => {
            Move::Shift { from: symmetry[from as usize], to: symmetry[to as usize] }
        }
        Move::Done => Move::Done,
    }
}

fn inverse(symmetry: &[Vertex]) -> Vec<Vertex> {
    let mut inverse = vec![0; symmetry.len()];
    (0..).zip(symmetry).for_each(|(vertex, &image)| inverse[image as usize] = vertex);
    inverse
}

fn mapped_key((owners, mover, offer, turns, within): &Key, symmetry: &[Vertex]) -> Key {
    let mut images = vec![None; owners.len()];
    owners.iter().zip(symmetry).for_each(|(&owner, &image)| images[image as usize] = owner);
    // An offer is left as it is, and so is met again only where it has not moved.
    let is_kept =
        offer.is_none_or(|offer| image(Move::Offer(offer), symmetry) == Move::Offer(offer));
    (if is_kept { images } else { Vec::new() }, *mover, *offer, turns.clone(), *within)
}

/// The image of a position under a symmetry that keeps any offer.
pub(crate) fn mapped(position: &Position, symmetry: &[Vertex]) -> Position {
    let mut next = position.clone();
    (0..)
        .zip(symmetry)
        .for_each(|(vertex, &image)| next.game.set_owner(image, position.game.owner(vertex)));
    next
}

/// Whether a permutation keeps each player's sets, their flanks, the order, any offer and the allowed first moves.
pub(crate) fn is_symmetry(symmetry: &[Vertex], game: &Game) -> bool {
    let moved = |set: &[Vertex]| {
        let mut set = Vec::from_iter(set.iter().map(|&vertex| symmetry[vertex as usize]));
        set.sort_unstable();
        set
    };
    let keeps_sets = |owner| {
        let known = FxHashSet::from_iter(game.board_of(owner).sets());
        known.iter().all(|set| known.contains(&moved(set)[..]))
    };
    let keeps_order = game.order().is_none_or(|order| {
        order
            .covers()
            .iter()
            .all(|both| order.covers().binary_search(&both.map(|v| symmetry[v as usize])).is_ok())
    });
    let keeps_flanks = || {
        let mut empty = game.clone();
        game.board().vertices().for_each(|vertex| empty.set_owner(vertex, None));
        empty.keeps_flanks(symmetry)
    };
    let offer = game.offer();
    let mut lists =
        game.turns().first_moves.as_deref().into_iter().chain(offer.as_ref().map(|both| &both[..]));
    let is_identity = symmetry.iter().copied().eq(game.board().vertices());
    is_identity
        || game.field().is_none()
            && moved(&Vec::from_iter(game.board().vertices()))
                .into_iter()
                .eq(game.board().vertices())
            && Player::BOTH.into_iter().all(keeps_sets)
            && (!game.has_flanks() || keeps_flanks())
            && keeps_order
            && lists.all(|list| moved(list).iter().all(|vertex| list.contains(vertex)))
}
