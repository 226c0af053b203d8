//! The positions of a recycled game, their moves, and those that are decided at sight.

use posgame_kernel::{Bits, Budget, Limit, Technique, Techniques};
use posgame_model::Player;

use super::group::symmetries;
use crate::reduced::{Family, Weights, find_pairing};

/// One pairing serves the whole search, so it is worth a long look.
const PAIRING_RETREATS: u32 = 2_000;

/// Arrays are indexed by player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position<const W: usize> {
    pub live: [Bits<W>; 2],
    /// The tokens on dead vertices, which are all alike.
    pub parked: [u32; 2],
    pub mover: Player,
    /// The turns that Maker has left, if they are bounded.
    pub turns: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Live(u32),
    Dead,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shift {
    /// Puts down a token from the hand.
    Put(Place),
    /// Moves a token from one place to another.
    Carry(Place, Place),
    /// Puts a token back where it was.
    Stay,
}

/// What a look at one position tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sight {
    /// Maker wins within this many turns.
    Won(u32),
    /// Maker does not win.
    Safe,
    Open,
}

impl<const W: usize> Position<W> {
    fn down(&self, player: Player) -> u32 {
        self.live[player as usize].len() + self.parked[player as usize]
    }

    pub fn after(mut self, shift: Shift) -> Self {
        let mover = self.mover as usize;
        match shift {
            Shift::Carry(Place::Live(from), _) => self.live[mover] = self.live[mover].without(from),
            Shift::Carry(Place::Dead, _) => self.parked[mover] -= 1,
            Shift::Put(_) | Shift::Stay => {}
        }
        if let Shift::Put(to) | Shift::Carry(_, to) = shift {
            match to {
                Place::Live(to) => self.live[mover] = self.live[mover].with(to),
                Place::Dead => self.parked[mover] += 1,
            }
        }
        if self.mover == Player::MAKER {
            self.turns = self.turns.map(|turns| turns - 1);
        }
        Self { mover: self.mover.opponent(), ..self }
    }
}

pub(super) struct Board<const W: usize> {
    sets: Family<W>,
    live_count: u32,
    vertex_count: u32,
    tokens: u32,
    techniques: Techniques,
    weights: Weights,
    pairing: Option<Vec<Bits<W>>>,
    symmetries: Vec<Vec<u32>>,
}

impl<const W: usize> Board<W> {
    pub fn live_count(&self) -> usize {
        self.live_count as usize
    }

    /// What must be the same for a saved graph to go on: the numbering, the images and the moves that are tried.
    pub fn fingerprint(&self) -> [u32; 3] {
        [
            self.live_count,
            self.symmetries.len() as u32,
            self.techniques.has(Technique::Forced).into(),
        ]
    }

    /// Maker must have enough tokens for each of the sets.
    pub fn new(
        sets: Vec<Bits<W>>,
        [live_count, vertex_count]: [u32; 2],
        tokens: u32,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (sets, techniques) = (Family::new(sets, budget)?, budget.settings.techniques);
        // Finding one pairing takes a pass over the sets for each pair.
        let retreats = PAIRING_RETREATS.min((1 << 18) / (1 + sets.sets().len() as u32));
        let pairing = || find_pairing(sets.sets(), retreats);
        let lists: Vec<Vec<u32>> = sets.sets().iter().map(|set| set.iter().collect()).collect();
        Ok(Self {
            pairing: techniques.has(Technique::Pairing).then(pairing).flatten(),
            symmetries: match techniques.has(Technique::Symmetry) {
                true => symmetries(live_count as usize, &lists),
                false => Vec::new(),
            },
            weights: Weights::new(3.0, live_count as usize),
            sets,
            live_count,
            vertex_count,
            tokens,
            techniques,
        })
    }

    /// The least of a position's images.
    pub fn least_image(&self, position: Position<W>) -> Position<W> {
        let mut live = position.live;
        for symmetry in &self.symmetries {
            let makers = position.live[0].moved(symmetry);
            if makers <= live[0] {
                live = live.min([makers, position.live[1].moved(symmetry)]);
            }
        }
        Position { live, ..position }
    }

    /// What Maker lacks of each set that Breaker is not in.
    fn open_sets(&self, position: &Position<W>) -> impl Iterator<Item = Bits<W>> {
        let [makers, breakers] = position.live;
        self.sets
            .sets()
            .iter()
            .filter(move |set| !set.meets(breakers))
            .map(move |&set| set - makers)
    }

    /// The free vertices that would complete a set. Maker has a token to spare for any of them.
    pub fn threats(&self, position: &Position<W>) -> Bits<W> {
        let last_vertices = self.open_sets(position).filter(|lacking| lacking.tail().is_empty());
        last_vertices.fold(Bits::EMPTY, |all, last| all | last)
    }

    /// How promising a position looks for Maker.
    pub fn promise(&self, position: &Position<W>) -> f64 {
        self.open_sets(position).map(|lacking| self.weights.of(lacking)).sum()
    }

    pub fn sight(&self, position: &Position<W>) -> Sight {
        let is_makers_move = position.mover == Player::MAKER;
        if self.open_sets(position).any(Bits::is_empty) {
            return Sight::Won(0);
        }
        let is_full =
            position.down(Player::MAKER) + position.down(Player::BREAKER) == self.vertex_count;
        if is_full || position.turns == Some(0) {
            return Sight::Safe;
        }
        if self.techniques.has(Technique::Forced)
            && self.threats(position).len() > u32::from(!is_makers_move)
        {
            return Sight::Won(1);
        }
        let is_safe = (self.techniques.has(Technique::Dead) && self.is_out_of_reach(position))
            || (is_makers_move && self.is_paired(position));
        if is_safe { Sight::Safe } else { Sight::Open }
    }

    /// Breaker need never lift a token for good, so Maker must at least have the time for a set
    /// that is open now.
    fn is_out_of_reach(&self, position: &Position<W>) -> bool {
        self.open_sets(position)
            .all(|lacking| position.turns.is_some_and(|turns| lacking.len() > turns))
    }

    /// Whether Breaker holds the partner of each token of Maker's. Breaker can keep it so: after
    /// a move of Maker's at most one partner is missing, and Breaker has as many tokens as Maker.
    fn is_paired(&self, position: &Position<W>) -> bool {
        let [makers, breakers] = position.live;
        let is_answered = |pair: &Bits<W>| !pair.meets(makers) || pair.meets(breakers);
        self.pairing.as_ref().is_some_and(|pairs| pairs.iter().all(is_answered))
    }

    /// The moves worth trying.
    pub fn shifts(&self, position: &Position<W>) -> Vec<Shift> {
        let mover = position.mover as usize;
        let is_forced = position.mover == Player::BREAKER && self.techniques.has(Technique::Forced);
        // Any move that leaves a threat loses at once.
        let threat = is_forced.then(|| self.threats(position).first()).flatten();
        let threat = threat.filter(|_| position.turns != Some(0));
        let taken = position.live[0] | position.live[1];
        let has_room =
            position.parked[0] + position.parked[1] < self.vertex_count - self.live_count;
        let targets: Vec<Place> = match threat {
            Some(vertex) => vec![Place::Live(vertex)],
            None => ((0..self.live_count).filter(|&vertex| !taken.has(vertex)).map(Place::Live))
                .chain(has_room.then_some(Place::Dead))
                .collect(),
        };
        if position.down(position.mover) < self.tokens {
            return targets.into_iter().map(Shift::Put).collect();
        }
        let parked = (position.parked[mover] > 0).then_some(Place::Dead);
        let sources = parked.into_iter().chain(position.live[mover].iter().map(Place::Live));
        let carries =
            sources.flat_map(|from| targets.iter().map(move |&to| Shift::Carry(from, to)));
        threat.is_none().then_some(Shift::Stay).into_iter().chain(carries).collect()
    }
}
