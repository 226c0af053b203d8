//! The sizes of the turns to come, in a game without offers.

use posgame_model::{Game, Player};

/// The sizes of a player's next turns as far as the opening fixes them, and the size of all
/// later ones. A turn under way is the first, with the stones that are still due.
fn sizes(game: &Game, player: Player) -> (impl Iterator<Item = u32> + Clone, u32) {
    let turns = game.turns();
    let skipped = usize::from(game.to_move() != player);
    (turns.opening.iter().copied().skip(skipped).step_by(2), turns.bias[player as usize])
}

/// The size of a player's next turn, or what is due of the one under way.
pub fn next(game: &Game, player: Player) -> u32 {
    let (mut opening, bias) = sizes(game, player);
    opening.next().unwrap_or(bias)
}

/// The size of a player's largest turn from here on.
pub fn largest(game: &Game, player: Player) -> u32 {
    let (opening, bias) = sizes(game, player);
    opening.fold(bias, u32::max)
}

/// The size of a player's smallest turn, not counting one that is theirs now.
pub fn smallest_later(game: &Game, player: Player) -> u32 {
    let (opening, bias) = sizes(game, player);
    opening.skip(usize::from(game.to_move() == player)).fold(bias, u32::min)
}
