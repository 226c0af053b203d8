//! The lines of a certificate, from what the search has left in its table.

use std::ops::ControlFlow::Continue;

use posgame_kernel::{Bits, Limit};
use posgame_model::Move;
use posgame_proof::{Pointer, Sight};

use super::Avoidance;
use super::reason::Reason;

impl<const W: usize> Avoidance<'_, W> {
    pub(super) fn line(&mut self, sight: &Sight) -> Result<Pointer, Limit> {
        let (question, turns, is_provers) =
            (sight.question(), sight.turns(), sight.is_provers_move());
        // Only the prey has leaves, so a hunter's proof tries all the prey's moves.
        if !is_provers && !turns.monotone && sight.to_move() != self.hunter(question) {
            return Ok(Pointer::All);
        }
        let mut hunt = self.hunt(self.numbering.see(sight), sight.to_move(), &turns, question);
        hunt.0.drop_what_is_dead(&hunt.1, self.team.leader.budget);
        if let Some(dead) = self.numbering.free_outside(sight.free(), hunt.0.vertices).next() {
            return Ok(if is_provers { Pointer::Move(Move::Take(dead)) } else { Pointer::All });
        }
        if turns.monotone && !is_provers {
            let stopping = self.search(&hunt, |search, position| search.try_stopping(position))?;
            let Continue(Some(zone)) = stopping else { return Ok(Pointer::All) };
            let zone = Pointer::Zone(self.numbering.vertices(zone));
            return Ok(if sight.accepts(&zone) { zone } else { Pointer::All });
        }
        if let Some(mirror) = self.swaps(&hunt).map(Pointer::Mirror).filter(|it| sight.accepts(it))
        {
            return Ok(mirror);
        }
        let mut reason = self.search(&hunt, |search, position| search.reason(position))?;
        if reason == Reason::Paired {
            // The search may have met the sets in another order, and so have found other pairs.
            if let Some(pairs) =
                self.pairs(&hunt).map(Pointer::Pairs).filter(|it| sight.accepts(it))
            {
                return Ok(pairs);
            }
            reason =
                self.search(&hunt, |search, position| search.by_steps(position, Bits::EMPTY))?;
        }
        Ok(match reason {
            Reason::Step(step) => Pointer::Move(self.step(step)),
            Reason::Relaxed => Pointer::Only(Vec::new()),
            Reason::Exhausted | Reason::Paired => Pointer::All,
        })
    }
}
