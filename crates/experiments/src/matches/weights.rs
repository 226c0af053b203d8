//! The greedy player of a potential, which weighs again only the vertices that a move has touched.

use std::collections::BTreeSet;

use fastrand::Rng;
use posgame_model::{Game, Hypergraph, Player, Vertex};

use super::referee::Progress;

/// The weight, as bits that order as it does; a lot that breaks ties; the vertex.
type Rank = (u64, u32, Vertex);

pub(super) struct Weights<'a> {
    progress: Progress<'a>,
    /// The player's own sets, if completing one wins.
    own: Option<Progress<'a>>,
    /// The weight of a set that lacks so many vertices.
    powers: Vec<f64>,
    ranks: Vec<Rank>,
    order: BTreeSet<Rank>,
    stale: Vec<Vertex>,
    is_stale: Vec<bool>,
}

impl<'a> Weights<'a> {
    pub fn new(
        sets: &'a Hypergraph,
        (builder, ratio): (Player, f64),
        own: Option<Progress<'a>>,
        game: &Game,
        random: &mut Rng,
    ) -> Self {
        let sizes = || sets.sets().map(<[Vertex]>::len);
        // Large sets are scaled up to stay above 0, as far as a nearly whole one stays finite.
        let shift = (sizes().min().unwrap_or(0) as f64).min(-600.0 / ratio.ln());
        let powers =
            (0..=sizes().max().unwrap_or(0)).map(|size| ratio.powf(size as f64 - shift)).collect();
        let ranks = Vec::from_iter(sets.vertices().map(|vertex| (0, random.u32(..), vertex)));
        let (stale, is_stale) = (game.owned_by(None).collect(), vec![true; ranks.len()]);
        Self {
            progress: Progress::new(sets, builder, game),
            own,
            powers,
            ranks,
            order: BTreeSet::new(),
            stale,
            is_stale,
        }
    }

    pub fn note(&mut self, vertex: Vertex, owner: Player) {
        self.order.remove(&self.ranks[vertex as usize]);
        self.own.iter_mut().for_each(|own| own.note(vertex, owner, |_| {}));
        self.progress.note(vertex, owner, |set| {
            self.stale.extend(
                set.iter().filter(|&&member| {
                    !std::mem::replace(&mut self.is_stale[member as usize], true)
                }),
            );
        });
    }

    /// The heaviest vertex, or under avoidance the lightest.
    pub fn choose(&mut self, game: &Game) -> Option<Vertex> {
        // Sums are made afresh, since differences of weights this far apart would lose the small ones.
        for vertex in self.stale.drain(..).filter(|&vertex| game.owner(vertex).is_none()) {
            let open = self.progress.through[vertex as usize]
                .iter()
                .filter_map(|&set| self.progress.missing(set));
            let rank = &mut self.ranks[vertex as usize];
            self.order.remove(rank);
            rank.0 = open.fold(0.0, |sum, missing| sum + self.powers[missing as usize]).to_bits();
            self.order.insert(*rank);
            self.is_stale[vertex as usize] = false;
        }
        let best = if game.rules().is_avoidance() { self.order.first() } else { self.order.last() };
        self.own.as_mut().and_then(|own| own.last_vertex(game)).or(best.map(|rank| rank.2))
    }
}
