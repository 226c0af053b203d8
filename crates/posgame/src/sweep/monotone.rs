//! The one monotonicity by which a sweep infers. In Maker-Breaker an extra stone never hurts, so Maker keeps a win
//! on getting more or smaller sets, a larger turn, a smaller turn of Breaker's, the first move, or more time.

use posgame_conventions::Ask;
use posgame_model::{Hypergraph, Player as Side, Rules};

use crate::Game;
use crate::comparison::numbers_by_name;

/// Whether Maker's win of one game, within any bound, is one of another. It is tested on the games themselves.
pub(super) fn is_no_harder(game: &Game, than: &Game) -> bool {
    let turns_allowed = |game: &Game| {
        let (position, turns) = (&game.position, game.position.turns());
        let is_usual = position.rules() == Rules::MakerBreaker
            && position.is_classical()
            && (turns.opening.is_empty() && turns.first_moves.is_none())
            && game.stones().next().is_none();
        match game.ask {
            Ask::Value if is_usual => Some(u64::MAX),
            Ask::Within(Side::MAKER, turns) if is_usual => Some(turns.into()),
            _ => None,
        }
    };
    let (own, other) = (&game.position, &than.position);
    let ([maker, breaker], [least, most]) = (game.bias(), than.bias());
    turns_allowed(game).zip(turns_allowed(than)).is_some_and(|(own, other)| own >= other)
        && (maker >= least && breaker <= most)
        && (own.to_move() == Side::MAKER || other.to_move() == Side::BREAKER)
        && own.goal() == other.goal()
        && (own.board() == other.board()
            || own.goal().is_none() && has_subsets(own.board(), other.board()))
}

/// Whether each set of `other` holds one of `board`, with vertices matched by name.
fn has_subsets(board: &Hypergraph, other: &Hypergraph) -> bool {
    let numbers = numbers_by_name(board);
    let mut starting = vec![Vec::new(); board.vertex_count()];
    board.sets().filter(|set| !set.is_empty()).for_each(|set| starting[set[0] as usize].push(set));
    other.sets().all(|set| {
        let mut members = Vec::from_iter(
            set.iter().filter_map(|&vertex| numbers.get(other.name(vertex)).copied()),
        );
        members.sort_unstable();
        let mut candidates = members.iter().flat_map(|&vertex| &starting[vertex as usize]);
        candidates.any(|own| own.iter().all(|vertex| members.binary_search(vertex).is_ok()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Loader, Question, Solver};

    #[test]
    fn what_is_inferred_is_what_the_solver_finds() {
        let (mut random, mut games) = (fastrand::Rng::with_seed(1), Vec::new());
        for _ in 0..240 {
            let spec =
                format!("mnk:{},{},{}", random.u32(2..=4), random.u32(2..=4), random.u32(2..=4));
            let mut game =
                Loader::new().bias(random.u32(1..=2), random.u32(1..=2)).spec(&spec).unwrap();
            game.set_to_move(game.players()[random.usize(..2)]).unwrap();
            if random.bool() {
                game.set_question(Question::Within(game.players()[0], random.u32(1..=4))).unwrap();
            }
            let winner = Solver::new().threads(1).memory(1 << 24).solve(&game).unwrap().winner();
            games.push((winner == Some(game.players()[0]), game));
        }
        let pairs = games.iter().flat_map(|one| games.iter().map(move |other| (one, other)));
        let related = Vec::from_iter(pairs.filter(|(one, other)| is_no_harder(&one.1, &other.1)));
        assert!(related.iter().all(|(one, other)| one.0 || !other.0));
        assert!(related.iter().filter(|(_, other)| other.0).count() > 200);
    }
}
