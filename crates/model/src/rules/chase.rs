//! Play in a chase. The lead's stones are blocks, and the other's one stone is the runner.

use super::convention::{Convention, Play};
use super::turns;
use crate::Ending::Win;
use crate::Player::{Lead, Other};
use crate::position::{IllegalMove, Move, Position};
use crate::{Ending, Field, Player, Tile, Vertex};

pub(super) const CHAT_NOIR: Convention = Convention {
    name: "chat-noir",
    title: "Chat Noir",
    players: ["keeper", "cat"],
    play: Play::Chase(Tile::Hexagon),
    winner_by_set: [Some(Lead), None],
    without_set: Win(Other),
    points: [0, 0],
};

pub(super) const ANGEL: Convention = Convention {
    name: "angel",
    title: "Angel and Devil",
    players: ["devil", "angel"],
    play: Play::Chase(Tile::Square),
    winner_by_set: [Some(Lead), None],
    without_set: Win(Other),
    points: [0, 0],
};

#[inline]
pub(crate) fn runner(position: &Position) -> Option<Vertex> {
    position.owned_by(Some(Player::RUNNER)).next()
}

/// With nothing to block, the keeper passes.
#[inline]
pub(crate) fn to_move(position: &Position) -> Player {
    if position.owners.contains(&None) { position.to_move } else { Player::RUNNER }
}

pub(crate) fn ending(position: &Position, field: &Field) -> Option<Ending> {
    let Some(cell) = runner(position).filter(|&cell| !field.is_border(cell)) else {
        return Some(Win(Player::RUNNER));
    };
    let is_caught =
        to_move(position) == Player::RUNNER && jumps_from(position, field, cell).is_empty();
    is_caught.then_some(Win(Player::KEEPER))
}

pub(crate) fn moves(position: &Position, field: &Field) -> Vec<Move> {
    match runner(position).filter(|_| to_move(position) == Player::RUNNER) {
        Some(cell) => jumps_from(position, field, cell),
        None => turns::moves(position, None),
    }
}

fn jumps_from(position: &Position, field: &Field, cell: Vertex) -> Vec<Move> {
    let free = field.landings(cell).filter(|&to| position.owner(to).is_none()).map(Move::Take);
    let mut moves: Vec<_> = free.chain(field.has_way_out(cell).then_some(Move::Done)).collect();
    moves.sort_unstable();
    moves
}

/// Makes a move before play has ended.
pub(crate) fn make(position: &mut Position, field: &Field, step: Move) -> Result<(), IllegalMove> {
    let from = runner(position).expect("play has not ended");
    if to_move(position) == Player::KEEPER {
        let Move::Take(cell) = step else {
            return Err(IllegalMove::Unfit("it is the turn to block a cell"));
        };
        place(position, field, Player::KEEPER, cell)?;
        if position.turns.spend_stone(Player::KEEPER) {
            position.end_turn();
        }
        return Ok(());
    }
    match step {
        Move::Take(to) if field.landings(from).any(|landing| landing == to) => {
            place(position, field, Player::RUNNER, to)?;
        }
        Move::Done if field.has_way_out(from) => position.owners[from as usize] = None,
        _ => return Err(IllegalMove::Unfit("it is not one move away")),
    }
    position.turns.opening.clear();
    position.to_move = Player::KEEPER;
    Ok(())
}

/// Blocks a cell, or moves the runner to it.
pub(crate) fn place(
    position: &mut Position,
    field: &Field,
    owner: Player,
    cell: Vertex,
) -> Result<(), IllegalMove> {
    match (*position.owners.get(cell as usize).ok_or(IllegalMove::NoSuchVertex)?, owner) {
        (Some(Player::KEEPER), _) => return Err(IllegalMove::Unfit("it is blocked already")),
        (Some(Player::RUNNER), Player::KEEPER) => {
            return Err(IllegalMove::Unfit(match field.tile() {
                Tile::Square => "the angel is on it",
                Tile::Hexagon => "the cat is on it",
            }));
        }
        _ => {}
    }
    if let Some(from) = runner(position).filter(|_| owner == Player::RUNNER) {
        position.owners[from as usize] = None;
    }
    position.owners[cell as usize] = Some(owner);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Turns};

    fn angel(power: u32) -> Game {
        let mut game =
            Game::chase(Field::new(Tile::Square, 5, 5, Tile::Square.jumps(power)).unwrap());
        game.place(Player::RUNNER, 12).unwrap();
        game
    }

    #[test]
    fn the_runner_may_step_back_and_wins_on_the_border() {
        let mut game = angel(1);
        assert_eq!(game.play(12), Err(IllegalMove::Unfit("the angel is on it")));
        [0, 7, 1, 12, 3, 7, 4].into_iter().for_each(|cell| game.play(cell).unwrap());
        assert!(game.play(1).is_err() && game.play(17).is_err() && game.make(Move::Done).is_err());
        game.play(2).unwrap();
        assert_eq!(game.ending(), Some(Ending::Win(Player::RUNNER)));
    }

    #[test]
    fn a_head_start_can_shut_the_runner_in_unless_it_jumps_out() {
        for (power, ending) in [(2, Some(Ending::Win(Player::KEEPER))), (3, None)] {
            let mut game = angel(power);
            game.set_turns(Turns { opening: vec![26], ..Turns::default() });
            (0..25).filter(|&cell| cell != 12).for_each(|cell| game.play(cell).unwrap());
            assert_eq!(game.ending(), ending);
            assert_eq!(game.legal_moves(), Vec::from_iter(ending.is_none().then_some(Move::Done)));
        }
    }
}
