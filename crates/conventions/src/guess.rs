//! A plausible move with no search, from the weights of the open sets.

use posgame_kernel::Budget;
use posgame_model::{Game, Move, Play, Player, Vertex};

/// A legal move; `None` once play has ended.
pub(crate) fn guess(game: &Game) -> Option<Move> {
    if game.ending().is_some() {
        return None;
    }
    if game.field().is_some() {
        return posgame_chase::guess(game);
    }
    let (rules, mover) = (game.rules(), game.to_move());
    let weights = Player::BOTH.map(|owner| weights(game, owner));
    let [own, theirs] = [mover, mover.opponent()].map(|player| &weights[player as usize]);
    let worth = |vertex: Vertex| {
        let (own, theirs) = (own[vertex as usize], theirs[vertex as usize]);
        if rules.play() == Play::Painting && mover == Player::Other {
            // Painter is the other player, and makes red the vertex that adds least to red.
            own - theirs
        } else if rules.is_avoidance() {
            // Blocking the opponent's sets helps the opponent too.
            -2.0 * own - theirs
        } else {
            2.0 * own + theirs
        }
    };
    let best = |vertices: &mut dyn Iterator<Item = Vertex>| {
        vertices.max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
    };
    if rules.picker() == Some(mover) {
        let first = best(&mut game.owned_by(None))?;
        let second = best(&mut game.owned_by(None).filter(|&vertex| vertex != first))?;
        return Some(Move::Offer([first.min(second), first.max(second)]));
    }
    let score = |step: &Move| match *step {
        Move::Take(vertex) => worth(vertex),
        Move::Shift { from, to } => worth(to) - worth(from),
        Move::Offer(_) | Move::Done => 0.0,
    };
    game.legal_moves().into_iter().max_by(|a, b| score(a).total_cmp(&score(b)))
}

/// Every legal move, the more plausible ones first.
pub fn ranking(game: &Game, budget: &Budget) -> Vec<Move> {
    let weights = Player::BOTH.map(|owner| weights(game, owner));
    let worth = |vertex: Vertex| match game.field().zip(game.runner()) {
        Some((field, runner)) => {
            let [(x, y), (far_x, far_y)] = [vertex, runner].map(|cell| field.place(cell));
            -f64::from(x.abs_diff(far_x).max(y.abs_diff(far_y)))
        }
        None => {
            (weights[0][vertex as usize] + weights[1][vertex as usize])
                * if game.rules().is_avoidance() { -1.0 } else { 1.0 }
        }
    };
    let score = |step: &Move| match *step {
        Move::Take(vertex) => worth(vertex),
        Move::Offer([one, other]) => worth(one).min(worth(other)),
        Move::Shift { from, to } => worth(to) - worth(from),
        Move::Done => 0.0,
    };
    let network = game.network().filter(|_| game.is_plain_goal());
    let favourites =
        match network.and_then(|network| posgame_connection::solver(network, budget).ok()) {
            Some(mut solver) => solver.guesses(game).into_iter().map(Move::Take).collect(),
            None => Vec::from_iter(guess(game)),
        };
    let mut moves = game.legal_moves();
    moves.sort_by(|one, other| score(other).total_cmp(&score(one)));
    moves.sort_by_key(|step| {
        favourites.iter().position(|liked| liked == step).unwrap_or(usize::MAX)
    });
    moves
}

/// For each vertex, the sum over a player's open sets through it of 8^-(free vertices).
fn weights(game: &Game, owner: Player) -> Vec<f64> {
    let mut weights = vec![0.0; game.board().vertex_count()];
    for (index, free) in game.open_sets_of(owner).filter(|_| game.rules().counts_sets_of(owner)) {
        let weight = 0.125_f64.powi(free.len().min(300) as i32);
        game.board_of(owner)
            .set(index)
            .iter()
            .for_each(|&vertex| weights[vertex as usize] += weight);
    }
    weights
}
