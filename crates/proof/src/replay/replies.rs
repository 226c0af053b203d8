//! The pairing that holds under an order: the prover only ever answers, and each answer can be played.

use posgame_model::{Ending, Vertex};

use super::Aim;
use super::position::Position;
use crate::budget::Budget;
use crate::error::{CheckError, Result, require};

pub(super) fn check(pairs: &[[Vertex; 2]], position: &Position, budget: &Budget) -> Result<()> {
    let (game, prover) = (&position.game, position.aim.prover());
    let (Some(order), Aim::Answer(question, answer)) = (game.order(), position.aim) else {
        return Err(CheckError::rejected(
            "`replies` is for a win or a draw on a board with an order",
        ));
    };
    require!(position.is_simple_race(), "`replies` needs single stones, and sets that win");
    require!(game.to_move() != prover, "`replies` needs the opponent to move");

    let count = game.board().vertex_count();
    budget.spend(count * pairs.len())?;
    let is_free = |vertex: Vertex| (vertex as usize) < count && game.owner(vertex).is_none();
    // The prover gets every upper vertex that is taken at all.
    let (mut partners, mut is_upper) = (vec![None; count], vec![false; count]);
    for &[low, high] in pairs {
        for (vertex, partner) in [(low, high), (high, low)] {
            require!(is_free(vertex), "vertex {vertex} is not free");
            let earlier = partners[vertex as usize].replace(partner);
            require!(earlier.is_none(), "vertex {vertex} is paired twice");
        }
        let comes_first = |under| under == low || !is_free(under) || order.is_below(under, low);
        is_upper[high as usize] = order.is_below(low, high) && order.below(high).all(comes_first);
        require!(
            is_upper[high as usize] || game.is_supported(low) && game.is_supported(high),
            "vertex {high} may not be playable as the answer to {low}"
        );
    }

    let own = position.sets_of(prover);
    let is_sure = |set: &&Vec<Vertex>| set.iter().all(|&vertex| is_upper[vertex as usize]);
    let ends =
        Vec::from_iter(own.iter().filter(is_sure).filter(|set| set.len() == 1).map(|set| set[0]));
    let is_unreachable = |vertex| ends.iter().any(|&end| order.is_below(end, vertex));
    for vertex in game.owned_by(None) {
        let has_answer = partners[vertex as usize].is_some() || is_unreachable(vertex);
        require!(has_answer, "vertex {vertex} has no answer");
    }
    for set in position.sets_of(prover.opponent()) {
        budget.spend(set.len() * (1 + ends.len()))?;
        let is_denied = |&vertex: &Vertex| {
            is_upper[vertex as usize]
                || is_unreachable(vertex)
                || partners[vertex as usize]
                    .is_some_and(|partner| set.binary_search(&partner).is_ok())
        };
        require!(set.iter().any(is_denied), "the replies leave a set of the opponent's open");
    }

    let by_default = game.rules().ending_without_set() == Ending::Win(question.seeker);
    let builds = own.iter().any(|set| is_sure(&set));
    let is_enough = match answer {
        true => question.within.is_none() && (by_default || builds),
        false => !by_default || builds,
    };
    require!(is_enough, "the replies do not give the section's answer");
    Ok(())
}
