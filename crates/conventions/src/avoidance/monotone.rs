//! Monotone turns, without trying every subset of the board.
//!
//! Suppose that the mover stops now, even with stones still due, and loses to some turn of the
//! opponent's. That same turn then beats most ways of going on.
//!
//! - The prey's turn is still there after the hunter has taken other vertices, and still wins: a
//!   hunter who could win what it leaves could have got there by taking those vertices afterwards.
//!   So the hunter must take one of its vertices.
//! - After the prey has taken more, the hunter takes what is left of the winning turn. That gives
//!   the same position or a worse one for the prey, as long as it makes a whole turn. So the prey
//!   must take one of any vertices of that turn that are as many as the hunter has due.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use posgame_kernel::{Bits, Limit, Technique};

use super::position::{Position, Role, Step};
use super::search::Search;

impl<const W: usize> Search<'_, W> {
    /// Breaks if the mover can end a monotone turn and win. Otherwise it may give a zone:
    /// vertices of which the mover must take one.
    pub(super) fn try_stopping(
        &mut self,
        position: &Position<W>,
    ) -> Result<ControlFlow<(), Option<Bits<W>>>, Limit> {
        let is_prey = position.mover == Role::Prey;
        let uses_zones =
            self.has(if is_prey { Technique::MakerZones } else { Technique::BreakerZones });
        // Only the prey is let off stones that are due, so play cannot go in a circle. That also
        // leads the hunter to few sets first, where a win has a short proof.
        if !self.schedule.monotone || (position.due > 0 && !(is_prey && uses_zones)) {
            return Ok(Continue(None));
        }
        let stopped = position.after(Step::Done, &self.schedule, self.budget);
        Ok(if self.evaluate(&stopped)? == is_prey {
            Continue(uses_zones.then(|| self.zone(stopped)).transpose()?)
        } else if position.due == 0 {
            Break(())
        } else {
            Continue(None)
        })
    }

    /// The vertices that the mover's winning turn cannot do without.
    fn zone(&mut self, mut position: Position<W>) -> Result<Bits<W>, Limit> {
        let mut zone = Bits::EMPTY;
        while position.mover == Role::Prey || position.due > 0 {
            let step = self.good_step(&position)?;
            let Step::Take(vertex) = step else { break };
            let next = position.after(step, &self.schedule, self.budget);
            // Vertices that die are taken along. They matter only where they make up what is due.
            let along = (position.vertices - next.vertices).without(vertex);
            let still_due = position.due.saturating_sub(1) as usize;
            zone = along.iter().take(still_due).fold(zone.with(vertex), Bits::with);
            position = next;
        }
        Ok(zone)
    }
}
