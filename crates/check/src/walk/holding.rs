//! The leaves that keep every dangerous set from being completed: potentials, pairs and fatal vertices.

use super::{OpenSet, Spot};
use crate::game::holds_a_pair;
use crate::weights::{Sets, Weighing};
use crate::{Aim, Player, Position, Result, Rules, Vertex};

impl<'a> Spot<'a> {
    /// Whether the prover succeeds as long as no dangerous set is ever completed.
    pub(super) fn holding_out_is_enough(&self) -> bool {
        let Aim::Answer(question, answer) = self.aim else { return false };
        let by_default = self.game.rules.winner_by_default() == Some(question.seeker);
        if answer { by_default && question.within.is_none() } else { !by_default }
    }

    fn takes_last_vertex(&self, player: Player) -> bool {
        (self.free_count() % 2 == 1) == (self.position.mover == player)
    }

    pub(super) fn sized<'s>(
        &'s self,
        sets: impl Iterator<Item = &'s OpenSet<'a>> + Clone,
    ) -> impl Sets {
        sets.map(|set| (set.size, self.residue(set)))
    }

    /// The weighing under which a total below 1 saves the prover, where there is one.
    pub(super) fn weighing(&self) -> Option<Weighing> {
        let (at, rules, prover) = (&self.position, self.game.rules, self.aim.prover());
        let weighing = if rules.is_building() {
            let (stride, blocks) = (at.largest_turn(!prover), at.smallest_later_turn(prover));
            let (head_start, heaviest) = match at.next_turn(!prover) {
                _ if at.mover == prover && at.next_turn(prover) >= blocks => (0, 0),
                _ if stride == 1 => (0, blocks),
                stones => (stones, 0),
            };
            Some(Weighing { ratio: [1, 1 + blocks], head_start, stride, heaviest })
        } else if rules.is_avoidance() {
            let stones = at.largest_turn(prover);
            let is_answered = at.turns.are_single() && self.takes_last_vertex(!prover);
            let head_start = if is_answered { 0 } else { stones };
            Some(Weighing { ratio: [stones, stones + 1], head_start, ..Weighing::HALVING })
        } else {
            matches!(rules, Rules::PickerChooser | Rules::PickerPainter)
                .then_some(Weighing::HALVING)
        };
        weighing.filter(|_| self.holding_out_is_enough())
    }

    pub fn potential_holds(&self) -> bool {
        let (sets, vertices) = (self.sized(self.dangers()), self.position.owners.len());
        self.weighing().is_some_and(|weighing| weighing.is_surely_below(1, 100, sets, vertices))
    }

    /// Whether the prover only has to stop a builder who takes one stone a turn.
    pub fn admits_lemmas(&self) -> bool {
        let is_slow = self.position.largest_turn(!self.aim.prover()) == 1;
        self.game.rules.is_building() && is_slow && self.holding_out_is_enough()
    }

    pub fn admits_pairs(&self) -> bool {
        let (at, rules) = (&self.position, self.game.rules);
        let can_answer = rules.is_avoidance() && at.turns.are_single()
            || matches!(rules, Rules::ChooserPicker | Rules::Recycled) && at.offer.is_none();
        can_answer && self.holding_out_is_enough() || self.admits_lemmas()
    }

    pub fn check_pairs(&self, pairs: &[[Vertex; 2]]) -> Result<()> {
        require!(self.admits_pairs(), "pairs prove nothing here");
        let (at, rules) = (&self.position, self.game.rules);
        let partners = if rules == Rules::Recycled {
            let empty = Position { owners: vec![None; at.owners.len()], ..at.clone() };
            let partners = empty.partners(pairs)?;
            let posts = at.owned_by(Some(Player::Lead)).filter_map(|token| partners[token]);
            require!(
                posts.filter(|&post| at.owners[post] != Some(Player::Other)).count()
                    <= usize::from(at.mover == Player::Other),
                "Breaker cannot stand on the partner of each of Maker's tokens in time"
            );
            partners
        } else {
            // An avoider who does not move last can also stay off one vertex, which is its own partner.
            let may_shun = rules.is_avoidance() && !self.takes_last_vertex(self.aim.prover());
            let mut pairs = pairs.to_vec();
            let shunned = pairs
                .iter()
                .position(|[u, v]| may_shun && u == v)
                .map(|index| pairs.remove(index)[0]);
            let mut partners = at.partners(&pairs)?;
            if let Some(vertex) = shunned {
                require!(
                    partners[at.free_vertex(vertex)?].replace(vertex).is_none(),
                    "vertex {vertex} is paired twice"
                );
            }
            partners
        };
        match self.dangers().find(|set| !holds_a_pair(set.members, &partners)) {
            Some(set) => reject!("set {} holds no pair", set.number),
            None => Ok(()),
        }
    }

    /// Whether the opponent must complete a set, since the prover has none to fear and takes fatal vertices last.
    pub fn is_trapped(&self) -> bool {
        let prover = self.aim.prover();
        // The opponent's loss meets any bound on the opponent, but may come too late for one on the prover.
        let is_hurried =
            matches!(self.aim, Aim::Answer(question, true) if question.within.is_some());
        self.game.rules.is_avoidance()
            && !self.position.turns.monotone
            && !is_hurried
            && self.sets_of(prover).next().is_none()
            && self.singles(!prover).count() > self.last_stones(prover)
    }

    /// With turns of fixed sizes, how many stones a player takes after the opponent's last.
    fn last_stones(&self, player: Player) -> usize {
        let (at, mut free) = (&self.position, self.free_count());
        if at.turns.are_single() {
            return self.takes_last_vertex(player).into();
        }
        let sizes = |p| {
            at.opening_of(p).chain(std::iter::repeat(at.turns.bias[p])).map(move |size| (p, size))
        };
        for (mover, size) in sizes(at.mover).zip(sizes(!at.mover)).flat_map(<[_; 2]>::from) {
            if free <= size {
                return if mover == player { free } else { 0 };
            }
            free -= size;
        }
        unreachable!("turns never run out")
    }
}
