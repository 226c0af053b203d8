//! What is plain about a score: its bounds, the moves that are no better than others, and twins.

use posgame_model::{Move, Player, Vertex};

use super::position::{Position, Residue};
use crate::budget::Budget;
use crate::error::{Result, require};

/// Weights are whole multiples of 2^-PLACES, rounded up, so rounding can only reject.
const PLACES: u32 = 64;

/// Whether the prover is sure of `score`. An error if that is out of reach.
pub(super) fn is_settled(position: &Position, prover: Player, score: i32) -> Result<bool> {
    let game = &position.game;
    let ahead = i64::from(game.score()) - i64::from(score);
    // How many sets the opponent may still fill.
    let slack = if prover == Player::Lead { ahead } else { -ahead };
    let (own, opponents) = (position.sets_of(prover), position.sets_of(prover.opponent()));
    require!(
        slack + own.len() as i64 >= 0,
        "play reaches a position in which {} cannot get the score {score}",
        game.player_name(prover)
    );
    let has_potential = game.order().is_none() && game.turns().are_single();
    Ok(slack >= opponents.len() as i64 || has_potential && slack >= potential(position, prover))
}

/// The most sets that the opponent fills against a prover who always takes their heaviest vertex.
fn potential(position: &Position, prover: Player) -> i64 {
    let (mut total, mut weights) = (0_u128, vec![0; position.game.board().vertex_count()]);
    for set in position.sets_of(prover.opponent()) {
        let weight = 1 << PLACES.saturating_sub(set.len() as u32);
        total += weight;
        set.iter().for_each(|&vertex| weights[vertex as usize] += weight);
    }
    let heaviest = weights.into_iter().max().filter(|_| position.game.to_move() != prover);
    ((total + heaviest.unwrap_or(0)) >> PLACES) as i64
}

/// Keeps a move unless another vertex lies in all of its open sets, and in more or is lower. The board has no order.
pub(super) fn drop_dominated(
    moves: &mut Vec<Move>,
    position: &Position,
    budget: &Budget,
) -> Result<()> {
    let sets = Vec::from_iter(position.open.iter().flatten());
    let mut through = vec![Vec::new(); position.game.board().vertex_count()];
    sets.iter().for_each(|&set| set.iter().for_each(|&vertex| through[vertex as usize].push(set)));
    budget.spend(sets.iter().map(|set| set.len().pow(2)).sum())?;
    moves.retain(|step| {
        let &Move::Take(weak) = step else { return true };
        let own = &through[weak as usize];
        let is_better = |&strong: &Vertex| {
            own.iter().all(|set| set.binary_search(&strong).is_ok())
                && (strong < weak || through[strong as usize].len() > own.len())
        };
        // Some set is open, so a vertex in none is never the best.
        own.first().is_some_and(|set| !set.iter().any(is_better))
    });
    Ok(())
}

/// The position in which the lead has one twin and the other the other.
pub(super) fn share_twins([one, other]: [Vertex; 2], position: &Position) -> Result<Position> {
    let mut game = position.game.clone();
    require!(
        game.rules().is_scored() && game.order().is_none() && game.turns().are_single(),
        "`twins` needs a score, single stones and no order"
    );
    let is_placed = game.place(Player::Lead, one).and(game.place(Player::Other, other)).is_ok();
    require!(is_placed, "twins are two free vertices");
    let rests = |sets: &[Residue], own: Vertex, twin: Vertex| {
        let alone = sets.iter().filter(|set| set.contains(&own) && !set.contains(&twin));
        let rest = |set: &Residue| Vec::from_iter(set.iter().copied().filter(|&v| v != own));
        let mut rests = Vec::from_iter(alone.map(rest));
        rests.sort_unstable();
        rests
    };
    let are_alike =
        position.open.iter().all(|sets| rests(sets, one, other) == rests(sets, other, one));
    require!(are_alike, "vertices {one} and {other} are no twins");
    Ok(Position::new(game, position.aim))
}
