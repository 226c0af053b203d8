//! The builder's recent wins, kept for reuse wherever they hold or lack one stone.

use std::sync::Arc;

use parking_lot::RwLock;
use posgame_kernel::{Bits, Deck, SortByRank};

use super::card::Card;
use super::field::{BLOCKER, BUILDER, Field};

/// Wins are piled by size, so that the many small ones do not push out the few large ones.
const PILES: usize = 4;
const PILE_RATIO: f32 = 6.0;
const PILE_SIZE: usize = 292;

/// A card's face is its stones and its zone.
type Pile<const W: usize> = Deck<[Bits<W>; 2], Arc<Card<W>>>;

#[derive(Default)]
pub(super) struct Piles<const W: usize>([RwLock<Pile<W>>; PILES]);

impl<const W: usize> Piles<W> {
    /// Adds a win that holds whoever moves.
    pub fn add(&self, card: &Arc<Card<W>>, size: f32) {
        let pile = &self.0[(size.log(PILE_RATIO) as usize).min(PILES - 1)];
        pile.write().add([card.needs, card.zone], card.clone(), PILE_SIZE);
    }

    /// The wins that the builder would have here with the move, those with the smallest zones first.
    pub fn wins(&self, field: &Field<W>, most_order: u8) -> Vec<Arc<Card<W>>> {
        let (own, others) = (field.stones[BUILDER as usize], field.stones[BLOCKER as usize]);
        let mut wins = Vec::new();
        for pile in &self.0 {
            let pile = pile.read();
            let (faces, cards) = pile.all();
            for (&[needs, zone], card) in faces.iter().zip(cards) {
                if !zone.meets(others)
                    && (needs - own).tail().is_empty()
                    && card.order <= most_order
                {
                    let win = match (needs - own).first() {
                        Some(missing) => Arc::new(Card::clone(card).after(field.ground, missing)),
                        None => card.clone(),
                    };
                    wins.extend(win.holds(field).then_some(win));
                }
            }
        }
        wins.sort_by_rank(|win| {
            u64::from(win.first.is_some()) << 24
                | u64::from(win.order) << 16
                | u64::from(win.zone.len())
        });
        wins
    }
}
