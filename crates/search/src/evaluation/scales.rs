//! The order of moves where no network gives one: a vertex weighs as much as its open sets.

use posgame_model::Player;

use crate::outline::SIZES;

/// What a set weighs, by its free vertices less one.
pub(crate) type Scale = [u32; SIZES];

/// Maker's is steeper than the potential, with a factor of 2.3, but a forcing move that starts no run is worth less.
/// Breaker's is flatter, with 1.65, since a pairing needs few sets more than light ones.
#[inline(always)]
pub(crate) const fn scale(mover: Player) -> Scale {
    match mover {
        Player::MAKER => [2000, 620, 448, 195, 85, 37, 16],
        Player::BREAKER => [400, 196, 119, 72, 44, 26, 16],
    }
}

/// The promise of a move with so many sets of each size. A little more weight makes it far likelier to be the best.
pub(crate) fn promise(mover: Player, sets: &[u8]) -> f32 {
    let weights = sets.iter().zip(scale(mover)).map(|(&count, weight)| u32::from(count) * weight);
    let weight = (1 + weights.sum::<u32>()) as f32;
    weight * weight * weight
}
