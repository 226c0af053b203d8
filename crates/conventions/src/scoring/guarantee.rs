//! What Maker scores by always taking the heaviest vertex, after Beck.
//!
//! A set with r free vertices weighs 2^-r, so on the full board the sum is the score. Maker's move adds its vertex's
//! weight. Breaker's then takes away no more than that, but for the sets through both, each of which gained at most 1/4.

use posgame_model::{Game, Player, Rules};
use rustc_hash::FxHashMap;

/// Maker leaves larger sets aside, so that all weights are exact.
const PLACES: usize = 24;

/// A score that Maker is sure of. `None` unless only her sets count, turns are single stones and there is no order.
pub(super) fn least_score(game: &Game) -> Option<i64> {
    (game.rules() == Rules::Scoring && game.order().is_none() && game.turns().are_single())
        .then_some(())?;
    let (mut total, mut weights) = (0_i64, vec![0; game.board().vertex_count()]);
    let mut shared = FxHashMap::default();
    for (_, set) in game.open_sets().filter(|(_, set)| (1..=PLACES).contains(&set.len())) {
        let weight = 1 << (PLACES - set.len());
        total += weight;
        for (at, &vertex) in set.iter().enumerate() {
            weights[vertex as usize] += weight;
            set[..at].iter().for_each(|&other| *shared.entry([other, vertex]).or_insert(0) += 1);
        }
    }
    let rounds = weights.iter().filter(|&&weight| weight > 0).count() as i64 / 2;
    let slips = rounds * (shared.into_values().max().unwrap_or(0) << (PLACES - 2));
    let first = weights.into_iter().max().filter(|_| game.to_move() == Player::BREAKER);
    let left = (total - slips - first.unwrap_or(0)).max(0).cast_unsigned();
    Some(i64::from(game.score()) + left.div_ceil(1 << PLACES).cast_signed())
}
