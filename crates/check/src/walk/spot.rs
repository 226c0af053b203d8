//! A position of the walk: its open sets, its normal form, and whether it needs a line.

use std::cell::OnceCell;

use smallvec::SmallVec;

use crate::game::Prospect;
use crate::{
    Aim, BOTH, Bits, Budget, Game, Move, Player, Position, Question, Result, Rules, Vertex,
    push_packed,
};

/// A digest that meets every other.
pub(super) const ANY: u64 = u64::MAX;

/// A set that counts, is not blocked for good or void, and is not out of reach.
#[derive(Clone, Copy)]
pub struct OpenSet<'a> {
    pub owner: Player,
    pub number: usize,
    pub members: &'a [Vertex],
    /// How many of them its owner lacks.
    pub size: usize,
    /// The bits of its free vertices, modulo 64.
    pub(super) digest: u64,
}

pub struct Spot<'a> {
    pub game: &'a Game,
    pub position: Position,
    pub aim: Aim,
    pub open: Vec<OpenSet<'a>>,
    pub budget: &'a Budget<'a>,
    pub(super) is_on_residues: bool,
    /// For each vertex, 0 if it no longer matters, or else 1, 2 or 3 for who has it.
    states: OnceCell<Vec<u8>>,
}

impl<'a> Spot<'a> {
    pub fn new(
        game: &'a Game,
        position: Position,
        aim: Aim,
        budget: &'a Budget<'a>,
    ) -> Result<Self> {
        budget.reserve(game.sets[0].count() + game.sets[1].count(), 2 * size_of::<OpenSet>())?;
        let owners = BOTH.into_iter().filter(|&owner| game.rules.counts_sets_of(owner));
        let sets = owners.flat_map(|owner| {
            let open =
                move |(number, members)| OpenSet { owner, number, members, size: 0, digest: 0 };
            game.sets[owner].iter().enumerate().map(open)
        });
        Self {
            game,
            position: position.clone(),
            aim,
            open: sets.collect(),
            budget,
            is_on_residues: false,
            states: OnceCell::new(),
        }
        .at(position, aim, ANY)
    }

    pub fn after(&self, step: Move) -> Result<Self> {
        let (next, aim) = self.game.after(&self.position, self.aim, step)?;
        let changed = match (step, self.position.offer) {
            (Move::Offer(_), _) => 0,
            (_, Some([one, other])) => 1 << (one % 64) | 1 << (other % 64),
            (Move::Take(vertex), None) => 1 << (vertex % 64),
            (Move::Shift(_) | Move::Done, None) => ANY,
        };
        self.at(next, aim, changed)
    }

    /// A later position, in which no further set can be open. `changed` has the bits of the vertices that differ.
    pub(super) fn at(&self, position: Position, aim: Aim, changed: u64) -> Result<Self> {
        let aim = if self.is_on_residues { self.without_idle_bound(&position, aim) } else { aim };
        let (game, reach) = (self.game, BOTH.map(|player| self.reach(&position, aim, player)));
        let (mut open, mut work) = (Vec::with_capacity(self.open.len()), position.owners.len());
        // A flank is no member, and a token that is lifted lies in no residue.
        let rereads = changed == ANY || !game.flanks.is_empty() || game.rules == Rules::Recycled;
        let mut shrunk = SmallVec::<[_; 8]>::new();
        for mut set in self.open.iter().copied() {
            work += set.members.len();
            if set.digest & changed != 0 || rereads {
                work += game.flanks_of(set.number).len();
                let (before, mut is_blocked) =
                    (set.size, game.is_void(&position, set.number, set.owner));
                (set.size, set.digest) = (0, 0);
                for &vertex in set.members {
                    let owner = position.owners[vertex];
                    is_blocked |= owner == Some(!set.owner) && game.rules != Rules::Recycled;
                    set.size += usize::from(owner != Some(set.owner));
                    set.digest |= u64::from(owner.is_none()) << (vertex % 64);
                }
                if is_blocked {
                    continue;
                }
                if self.is_on_residues && set.size < before {
                    shrunk.push(set);
                }
            }
            if set.size <= reach[set.owner] {
                open.push(set);
            }
        }
        self.budget.spend(64 + work + position.turns.opening.len())?;
        let mut spot = Self { position, aim, open, states: OnceCell::new(), ..*self };
        spot.drop_supersets(&shrunk).map(|()| spot)
    }

    /// A seeker who needs a set has failed when the last turn ends, so no larger set matters.
    fn reach(&self, at: &Position, aim: Aim, player: Player) -> usize {
        let (Aim::Answer(question, _), rules) = (aim, self.game.rules) else { return usize::MAX };
        let Question { seeker, within } = question;
        match within.filter(|_| rules.winner_by_default() != Some(seeker)) {
            Some(turns) if self.is_on_residues => self.stones_in_time(at, seeker, turns, player),
            Some(turns) if rules.is_building() && self.game.is_classical() => {
                let comes_after = player != seeker && at.mover == seeker;
                at.stones_in(player, turns.saturating_sub(comes_after.into()))
            }
            _ => usize::MAX,
        }
    }

    pub fn bytes(&self) -> usize {
        let Position { owners, turns, .. } = &self.position;
        self.open.capacity() * size_of::<OpenSet>()
            + 2 * owners.len()
            + size_of_val(&turns.opening[..])
    }

    pub fn is_provers_move(&self) -> bool {
        self.position.mover == self.aim.prover()
    }

    pub fn free_count(&self) -> usize {
        self.position.owned_by(None).count()
    }

    #[inline]
    pub fn residue(&self, set: &OpenSet<'a>) -> impl Iterator<Item = Vertex> + Clone + use<'_, 'a> {
        let is_small = self.position.owners.len() <= 64;
        let (mut bits, mut members) =
            if is_small { (set.digest, [].iter()) } else { (0, set.members.iter()) };
        std::iter::from_fn(move || match bits.trailing_zeros() {
            64 => members.find(|&&vertex| self.position.is_free(vertex)).copied(),
            lowest => {
                bits &= bits - 1;
                Some(lowest as usize)
            }
        })
    }

    pub fn sets_of(&self, owner: Player) -> impl Iterator<Item = &OpenSet<'a>> + Clone {
        self.open.iter().filter(move |set| set.owner == owner)
    }

    /// The open sets whose completion would win for the prover's opponent.
    pub fn dangers(&self) -> impl Iterator<Item = &OpenSet<'a>> + Clone {
        let is_dangerous =
            BOTH.map(|p| self.game.rules.winner_by_set(p) == Some(!self.aim.prover()));
        self.open.iter().filter(move |set| is_dangerous[set.owner])
    }

    /// `None` if the position needs no line, and an error if the prover has failed. Otherwise the
    /// vertices that the opponent, if it is that player's move, can take without losing at once.
    pub fn unsettled(&self) -> Result<Option<Bits>> {
        let (game, at) = (self.game, &self.position);
        let free = || Bits::of(at.owners.len(), at.owned_by(None));
        let (question, answer) = match self.aim {
            Aim::Answer(question, answer) => (question, answer),
            Aim::Score(_, score) => return Ok((!self.has_score(score)?).then(free)),
        };
        let prospect = |size| if size == 0 { Prospect::Built } else { Prospect::Open };
        let smallest = BOTH.map(|owner| self.sets_of(owner).map(|set| set.size).min());
        let prospects = smallest.map(|size| size.map_or(Prospect::Blocked, prospect));
        let serves_seeker = |p: Player| {
            smallest[p].is_some() && game.rules.winner_by_set(p) == Some(question.seeker)
        };
        let has_hope = game.rules.winner_by_default() == Some(question.seeker)
            || BOTH.into_iter().any(serves_seeker);
        if let Some(found) =
            game.answer_by(prospects, at, question).or((!has_hope).then_some(false))
        {
            let state = if found { "has won" } else { "can no longer win" };
            require!(
                found == answer,
                "play reaches a position in which {} {state}",
                game.title(question.seeker)
            );
            return Ok(None);
        }
        Ok(if at.turns.first_moves.is_some() {
            Some(free())
        } else if self.is_on_residues && self.is_won_at_sight() {
            None
        } else {
            self.despite_threats(question, free)
        })
    }

    /// All that bears on the aim, here or in the image under a symmetry. `fixed` has the stones that never move.
    /// A position with an offer, or with a list of first moves, has none.
    pub fn normal_form(&self, fixed: &Position, images: Option<&[Vertex]>) -> Option<Vec<u8>> {
        let (at, mut form) = (&self.position, Vec::with_capacity(128));
        if at.offer.is_some() || at.turns.first_moves.is_some() {
            return None;
        }
        let left = match self.aim {
            Aim::Answer(question, _) => question.within.unwrap_or(0),
            Aim::Score(_, score) => (score - self.score()) as u32 as usize,
        };
        // Play changes only the first of the opening's turns.
        let head = [at.mover as usize, left, at.turns.opening.len(), at.next_turn(at.mover)];
        head.into_iter().for_each(|number| push_packed(&mut form, number));
        if self.is_on_residues {
            return Some(self.residual_form(form));
        } else if !self.game.is_classical() {
            return Some(self.replay_form(form));
        }
        push_packed(&mut form, self.free_count());
        let states = self.states.get_or_init(|| {
            let mut states = vec![u8::from(self.game.rules == Rules::Recycled); at.owners.len()];
            self.open.iter().flat_map(|set| set.members).for_each(|&vertex| states[vertex] = 1);
            for ((state, owner), fixed) in states.iter_mut().zip(&at.owners).zip(&fixed.owners) {
                *state *= u8::from(fixed.is_none()) * owner.map_or(3, |owner| 1 + owner as u8);
            }
            states
        });
        let start = form.len();
        form.resize(start + states.len().div_ceil(4), 0);
        for (vertex, state) in states.iter().enumerate() {
            let place = images.map_or(vertex, |images| images[vertex]);
            form[start + place / 4] |= state << (2 * (place % 4));
        }
        Some(form)
    }
}
