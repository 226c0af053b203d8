//! The witnesses of Lehman's theorem.

use crate::Player::{Lead as Maker, Other as Breaker};
use crate::game::goal::Matroid;
use crate::{Bits, Lines, Player, Position, Result};

impl Matroid {
    pub(super) fn verify(&self, start: &Position, winner: Player, lines: &mut Lines) -> Result<()> {
        lines.trusted.insert("Lehman's theorem");
        let mut at = start.clone();
        if let Some(words) = lines.optional("take")? {
            let [first] = words.numbers()?;
            require!(at.mover == winner && at.is_free(first), "the winner cannot take {first}");
            (at.owners[first], at.mover) = (Some(winner), !winner);
        }
        let mut words = lines.words()?;
        let (kind, mut lists) = (words.word(), [Vec::new(), Vec::new()]);
        words.lists(&mut lists[..if kind == b"concede" { 1 } else { 2 }])?;
        let mut rest = Bits::of(at.owners.len(), at.owned_by(None));
        for &element in lists.iter().flatten() {
            require!(
                at.is_free(element) && rest.remove(element),
                "element {element} is not free, or is listed twice"
            );
        }
        let (rest, makers) =
            (Vec::from_iter(rest.iter()), Vec::from_iter(at.owned_by(Some(Maker))));
        let ([one, other], target) = (&lists, &Vec::from_iter(self.target()));
        match (kind, winner, target.is_empty()) {
            // Maker mends whichever Breaker harms with an element of the other.
            (b"bases", Maker, is_spanning) => {
                let needed = if is_spanning {
                    self.full_rank()
                } else {
                    self.rank(&[&makers, one, other, target])
                };
                require!(
                    lists.iter().all(|base| self.rank(&[&makers, base]) == needed),
                    "one of the bases spans too little"
                );
            }
            (b"concede", Breaker, true) => {
                let share = (rest.len() + usize::from(at.mover == Maker)) / 2;
                require!(
                    self.rank(&[&makers, one]) + share < self.full_rank(),
                    "half of the rest may be enough for Maker"
                );
            }
            // Maker's edge from one closes at most one circuit in the other, and Breaker breaks it.
            (b"forests", Breaker, false) => {
                let before = self.rank(&[&makers, &rest]);
                let is_independent = |forest: &Vec<_>| {
                    self.rank(&[&makers, &rest, forest, target]) == before + forest.len() + 1
                };
                require!(
                    lists.iter().all(is_independent),
                    "one of the forests has a circuit, or spans the target"
                );
            }
            _ => reject!(
                "expected `bases` for Maker, or for Breaker `forests` with terminals and `concede` without"
            ),
        }
        Ok(())
    }
}
