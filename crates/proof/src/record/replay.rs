//! Records a replay, for a score or a board with an order.

use posgame_check::walk::{Advice, Guide, Spot, Walk};
use posgame_check::{Bits, Budget, CheckError, reject};
use posgame_model::{Game, Move, Vertex};

use super::adviser::{Interruption, RecordError};
use super::tape::Tape;
use crate::Aim;
use crate::translate::{from_aim, from_position, to_aim, to_game, to_move, to_pairs};

/// One line of a replay: why the prover succeeds from one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The prover makes this move.
    Move(Move),
    /// Every move of the opponent's has an answer.
    All,
    /// The prover answers a move in one of these pairs with the other vertex.
    Replies(Vec<[Vertex; 2]>),
    /// Nothing tells these two vertices apart, so each player gets one.
    Twins([Vertex; 2]),
}

/// The lines that prove one aim.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) aim: Aim,
    pub(crate) tape: Tape,
}

/// `advise` is given each position that needs a line, what is left of the aim there, and the memory in use.
pub fn record_replay<E>(
    game: &Game,
    aim: Aim,
    mut advise: impl FnMut(&Game, Aim, usize) -> Result<Pointer, E>,
) -> Result<Replay, RecordError<E>> {
    let ((checkers, start), budget, mut tape) =
        (to_game(game), Budget::unlimited(), Tape::default());
    Interruption::around(|interruption| {
        Walk::new(&checkers, &start, to_aim(aim), &budget).run(&mut Pointers(|spot: &Spot| {
            let held = budget.reserved.get() as usize + tape.bytes_held();
            let pointer = advise(&from_position(game, &spot.position), from_aim(spot.aim), held);
            let advice = match pointer.map_err(|error| interruption.by(error))? {
                Pointer::Move(step) => Advice::Move(to_move(step)),
                Pointer::All => Advice::All,
                Pointer::Replies(pairs) => Advice::Replies(to_pairs(&pairs)),
                Pointer::Twins(twins) => Advice::Twins(twins.map(|vertex| vertex as usize)),
            };
            tape.push(&advice);
            Ok(advice)
        }))
    })?;
    Ok(Replay { aim, tape })
}

struct Pointers<F>(F);

impl<F: FnMut(&Spot) -> Result<Advice, CheckError>> Guide for Pointers<F> {
    fn advice(&mut self, _: &Walk, spot: &Spot) -> Result<Advice, CheckError> {
        self.0(spot)
    }

    fn lemma(&mut self, _: usize, _: &Spot) -> Result<(Bits, bool), CheckError> {
        reject!("a replay has no lemmas")
    }
}
