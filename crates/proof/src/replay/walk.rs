//! The walk through a replay: depth first, with its own stack.

use hashbrown::HashSet;
use posgame_model::{Ending, Game, Move, Player};

use super::position::Position;
use super::{Aim, Pointer, replies, scores};
use crate::budget::Budget;
use crate::error::{CheckError, Result, require};

/// A normal form's place in a table that doubles, and allocator overhead.
const MEMORY_PER_FORM: usize = 64;
/// A residue's vector and overhead, besides its vertices.
const MEMORY_PER_SET: usize = 64;

/// A position on the path. It is proved once those after its moves are.
struct Frame {
    position: Position,
    form: Vec<u8>,
    moves: Vec<Move>,
    /// The position in which two twins are shared out.
    shared: Option<Position>,
}

/// Succeeds only if the prover achieves the aim. `guide` gives the line for each new position.
pub(super) fn walk<E: From<CheckError>>(
    game: &Game,
    aim: Aim,
    budget: &Budget,
    mut guide: impl FnMut(&Position) -> std::result::Result<Pointer, E>,
) -> std::result::Result<(), E> {
    let sets = Player::BOTH.into_iter().flat_map(|owner| game.board_of(owner).sets());
    let size = sets.map(|set| MEMORY_PER_SET + 2 * size_of_val(set)).sum::<usize>()
        + 2 * size_of::<Move>() * game.board().vertex_count()
        + 2 * size_of_val(&game.turns().opening[..]);
    budget.reserve(2, size)?;
    let (mut proved, mut path) = (HashSet::new(), Vec::<Frame>::new());
    let mut next = Some(Position::new(game.clone(), aim));
    loop {
        budget.spend(size / 8)?;
        if let Some(position) = next.take()
            && !is_settled(&position)?
            && let form = position.normal_form()
            && !proved.contains(&form)
        {
            budget.reserve(size + form.len(), 1)?;
            let pointer = guide(&position)?;
            path.push(follow(position, form, pointer, budget)?);
        }
        let Some(frame) = path.last_mut() else { return Ok(()) };
        let after = frame.moves.pop().map(|step| frame.position.after(step)).transpose()?;
        next = after.or(frame.shared.take());
        if let Some(Frame { form, .. }) = path.pop_if(|_| next.is_none()) {
            budget.release(size);
            budget.reserve(MEMORY_PER_FORM, 1)?;
            proved.insert(form);
        }
    }
}

/// Whether a position needs no line. One that shows the aim to be missed is an error.
fn is_settled(position: &Position) -> Result<bool> {
    let Position { game, aim, .. } = position;
    let (question, answer) = match *aim {
        Aim::Answer(question, answer) => (question, answer),
        Aim::Score(prover, score) => return scores::is_settled(position, prover, score),
    };
    let (rules, seeker) = (game.rules(), question.seeker);
    let is_idle =
        |owner| rules.winner_by_set(owner) != Some(seeker) || position.sets_of(owner).is_empty();
    let is_hopeless =
        rules.ending_without_set() != Ending::Win(seeker) && Player::BOTH.into_iter().all(is_idle);
    if let Some(found) = question.answer_at(game).or(is_hopeless.then_some(false)) {
        let state = if found { "has won" } else { "can no longer win" };
        let seeker = game.player_name(seeker);
        require!(found == answer, "play reaches a position in which {seeker} {state}");
        return Ok(true);
    }
    let prover = aim.prover();
    Ok(position.is_simple_race()
        && game.to_move() == prover
        && position.threats(prover).next().is_some())
}

fn follow(position: Position, form: Vec<u8>, pointer: Pointer, budget: &Budget) -> Result<Frame> {
    let game = &position.game;
    let (is_provers, mover) =
        (game.to_move() == position.aim.prover(), game.player_name(game.to_move()));
    let (mut moves, mut shared) = (Vec::new(), None);
    match pointer {
        Pointer::Move(step) => {
            require!(is_provers, "the strategy cannot choose a move for {mover}");
            moves.push(step);
        }
        Pointer::All => {
            require!(!is_provers, "{mover} needs a move here, not `all`");
            moves = game.legal_moves();
            if game.order().is_none() {
                scores::drop_dominated(&mut moves, &position, budget)?;
            }
            moves.reverse();
        }
        Pointer::Replies(pairs) => replies::check(&pairs, &position, budget)?,
        Pointer::Twins(twins) => shared = Some(scores::share_twins(twins, &position)?),
    }
    Ok(Frame { position, form, moves, shared })
}
