//! The lines of a certificate, from what the search has left in its table.

use posgame_kernel::{Limit, depth_first};
use posgame_model::{Move, Player, Rules, Vertex};
use posgame_proof::{Pointer, Sight};

use super::Offers;
use super::position::Position;
use super::reason::Reason;

impl<const W: usize> Offers<'_, W> {
    fn see(&self, sight: &Sight) -> Position<W> {
        let mut position = Position::new(self.numbering.see(sight), sight.question());
        // Here the checker does not count dead vertices, so an offer of two would seem to go in a circle.
        if position.clock.is_none()
            && self.team.leader.rules != Rules::PickerPainter
            && sight.offer().is_none()
        {
            (position.vertices, position.dead) = (position.sets[0].support(), 0);
        }
        position
    }

    /// The prover's answer to an offer.
    pub(super) fn reply(&mut self, sight: &Sight, offer: [Vertex; 2]) -> Result<Move, Limit> {
        let (mut position, leader) = (self.see(sight), &self.team.leader);
        let (rules, is_builder) = (leader.rules, sight.to_move() == Player::Lead);
        // A position is one before its offer, which has cost Picker a turn.
        let pickers =
            position.clock.as_mut().filter(|_| sight.question().seeker != sight.to_move());
        pickers.into_iter().for_each(|clock| clock.turns += 1);
        let mut replies = [offer, [offer[1], offer[0]]].map(|colours @ [red, blue]| {
            let next = position.after(
                colours.map(|vertex| self.numbering.number(vertex)),
                rules,
                leader.budget,
            );
            (leader.potential(&next), if rules == Rules::PickerChooser { blue } else { red }, next)
        });
        // The reply that looks better comes first, as it does in the search.
        if (replies[0].0 > replies[1].0) != is_builder {
            replies.reverse();
        }
        let is_first_good = self.is_built(&replies[0].2)? == is_builder;
        Ok(Move::Take(replies[usize::from(!is_first_good)].1))
    }

    /// The line where Picker is to move, whether as the prover or not.
    pub(super) fn pickers_line(&mut self, sight: &Sight) -> Result<Pointer, Limit> {
        let (position, leader) = (self.see(sight), &self.team.leader);
        let mut reduced = position.clone();
        reduced.reduce(leader.rules, leader.budget);
        // Turns that are wasted at once are in no reason.
        let has_reason =
            !position.rewards_stalling(leader.rules) && leader.at_sight(&reduced).is_none();
        if has_reason && let Some(pointer) = self.by_reason(&reduced, sight)? {
            Ok(pointer)
        } else if sight.is_provers_move() {
            self.good_offer(position, sight.free()).map(Pointer::Move)
        } else {
            Ok(Pointer::All)
        }
    }

    /// `None` if there is none that the checker takes. It cannot drop dead vertices under a bound, as the search does.
    fn by_reason(
        &mut self,
        position: &Position<W>,
        sight: &Sight,
    ) -> Result<Option<Pointer>, Limit> {
        let pointer = match self.team.leader.split_in_parts(position) {
            Some([part, _]) if sight.is_provers_move() => {
                Some(Pointer::Parts(self.numbering.vertices(part.vertices)))
            }
            Some([part, rest]) => {
                let won = if self.is_built(&part)? { part } else { rest };
                Some(Pointer::Only(self.numbering.vertices(won.vertices)))
            }
            None => match depth_first::solve(&mut self.team, |search| search.reason(position))? {
                Reason::Exhausted => None,
                Reason::Paired => {
                    let pairs = self.team.leader.pairing(position);
                    pairs.and_then(|pairs| self.numbering.pairs(pairs)).map(Pointer::Pairs)
                }
                Reason::Offer(split) => {
                    let offer = self.offer(split, position, sight.free());
                    Some(if sight.is_provers_move() {
                        Pointer::Move(Move::Offer(offer))
                    } else {
                        Pointer::Forced(offer)
                    })
                }
            },
        };
        Ok(pointer.filter(|pointer| sight.accepts(pointer)))
    }
}
