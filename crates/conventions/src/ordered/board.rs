//! What stays the same throughout a search on a board with an order or with flanks.

use posgame_kernel::{Bits, Budget, Technique, automorphisms};
use posgame_model::{Game, Player, Rules, Turns};
use rustc_hash::FxHashSet;

use crate::reduced::{Numbering, Poset};

/// So many symmetries of the sets are tried on the order.
const MOST_SYMMETRIES: usize = 512;

pub(super) struct Board<const W: usize> {
    pub numbering: Numbering,
    pub rules: Rules,
    pub turns: Turns,
    /// Each player's open sets at the root.
    pub sets: [Vec<Bits<W>>; 2],
    /// The flanks of each, if the game has any.
    pub flanks: Option<[Vec<Bits<W>>; 2]>,
    pub poset: Poset<W>,
    /// If threats can be read off: each turn is one stone, and a whole set wins.
    pub uses_threats: bool,
    /// If replies are tried: the vertices with an even number above them in their chain.
    pub even: Option<Bits<W>>,
    pub symmetries: Vec<Vec<u32>>,
}

impl<const W: usize> Board<W> {
    pub fn new(game: &Game, numbering: Numbering, budget: &Budget) -> Self {
        let (rules, turns, poset) =
            (game.rules(), game.turns().clone(), Poset::new(game, &numbering));
        let is_simple_race = turns.are_single() && !rules.is_avoidance();
        let has_replies = is_simple_race
            && game.order().is_some()
            && budget.uses(Technique::Pairing)
            && poset.is_chains();
        let all = 0..numbering.len() as u32;
        let even = all.filter(|&vertex| poset.above[vertex as usize].len().is_multiple_of(2));
        let sets = numbering.residues(game);
        let flanks_of = |owner| {
            let unfilled = game.open_sets_of(owner).filter(|(_, set)| !set.is_empty());
            unfilled.map(|(index, _)| numbering.bits(game.flanks(index).iter().copied())).collect()
        };
        let flanks = game.has_flanks().then(|| Player::BOTH.map(flanks_of));
        let mut symmetries =
            if budget.uses(Technique::Symmetry) { symmetries(&sets, &poset) } else { Vec::new() };
        symmetries.retain(|images| {
            let image =
                |v| numbering.number(v).map_or(v, |at| numbering.vertex(images[at as usize]));
            game.keeps_flanks(&Vec::from_iter(game.board().vertices().map(image)))
        });
        Self {
            uses_threats: is_simple_race && budget.uses(Technique::Forced),
            even: has_replies.then(|| even.collect()),
            numbering,
            rules,
            turns,
            sets,
            flanks,
            poset,
            symmetries,
        }
    }
}

/// Permutations that keep each player's sets and the order.
fn symmetries<const W: usize>(sets: &[Vec<Bits<W>>; 2], poset: &Poset<W>) -> Vec<Vec<u32>> {
    let mut lists =
        Vec::from_iter(sets[0].iter().chain(&poset.below).map(|set| Vec::from_iter(set.iter())));
    lists.retain(|list| !list.is_empty());
    lists.sort_unstable();
    lists.dedup();
    // The top of a chain is in no other list.
    lists
        .extend((0..).zip(&poset.below).map(|(high, lows)| Vec::from_iter(lows.with(high).iter())));
    lists.sort_unstable();
    lists.dedup();
    let known = sets.each_ref().map(|own| FxHashSet::from_iter(own.iter().copied()));
    let mut found = automorphisms(poset.below.len(), &lists, MOST_SYMMETRIES);
    found.retain(|images| {
        known.iter().all(|own| own.iter().all(|set| own.contains(&set.moved(images))))
            && (poset.below.iter().zip(images))
                .all(|(lows, &image)| lows.moved(images) == poset.below[image as usize])
    });
    found
}
