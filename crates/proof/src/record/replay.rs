//! Records a section that has nothing but advice: a replay, or a strategy on residues.

use std::cell::Cell;

use posgame_check::walk::{Advice, Guide, Spot, Walk};
use posgame_check::{Bits, Budget, CheckError, CheckLimits, reject};
use posgame_model::{Game, Move, Player, Question, Turns, Vertex};

use super::adviser::{Interruption, RecordError};
use super::tape::Tape;
use crate::Aim;
use crate::translate::{
    from_aim, from_player, from_position, from_turns, to_aim, to_game, to_move, to_pairs,
    to_player, widened,
};

/// One line of advice: why the prover succeeds from one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The prover makes this move.
    Move(Move),
    /// Every move of the opponent's has an answer.
    All,
    /// Under an order, the prover answers a move in one of these pairs with the other vertex.
    Replies(Vec<[Vertex; 2]>),
    /// Nothing tells these two vertices apart, so each player gets one.
    Twins([Vertex; 2]),
    /// Every dangerous set holds one of these pairs.
    Pairs(Vec<[Vertex; 2]>),
    /// The prover answers each move with its image under these swaps.
    Mirror(Vec<[Vertex; 2]>),
    /// Of the sets that would win for the prover, those within these vertices are enough.
    Only(Vec<Vertex>),
    /// The sets within these vertices, and the others, are games of their own.
    Parts(Vec<Vertex>),
    /// Picker, who is the opponent, has no better offer.
    Forced([Vertex; 2]),
    /// The prover's next turn takes these, unless the opponent's monotone turn takes one of them.
    Zone(Vec<Vertex>),
}

impl Pointer {
    fn advice(&self) -> Advice {
        let pair = |pair: &[Vertex; 2]| pair.map(|vertex| vertex as usize);
        match self {
            &Self::Move(step) => Advice::Move(to_move(step)),
            Self::All => Advice::All,
            Self::Replies(pairs) => Advice::Replies(to_pairs(pairs)),
            Self::Twins(twins) => Advice::Twins(pair(twins)),
            Self::Pairs(pairs) => Advice::Pairs(to_pairs(pairs)),
            Self::Mirror(swaps) => Advice::Mirror(to_pairs(swaps)),
            Self::Only(vertices) => Advice::Only(widened(vertices)),
            Self::Parts(vertices) => Advice::Parts(widened(vertices)),
            Self::Forced(offer) => Advice::Forced(pair(offer)),
            Self::Zone(vertices) => Advice::Zone(widened(vertices)),
        }
    }
}

/// A position that needs a line, as the checker sees it.
pub struct Sight<'a> {
    root: &'a Game,
    walk: &'a Walk<'a>,
    spot: &'a Spot<'a>,
}

impl Sight<'_> {
    /// The position. Its sets are all those of the board, also any that advice has dropped.
    pub fn game(&self) -> Game {
        from_position(self.root, &self.spot.position)
    }

    /// What is left of the question, in a game that has no score.
    pub fn question(&self) -> Question {
        let Aim::Answer(question, _) = from_aim(self.spot.aim) else {
            unreachable!("it has a score")
        };
        question
    }

    /// Whether the player to move is the one who wants the aim.
    pub fn is_provers_move(&self) -> bool {
        self.spot.is_provers_move()
    }

    /// The player to move.
    pub fn to_move(&self) -> Player {
        from_player(self.spot.position.mover)
    }

    /// The turns from here on.
    pub fn turns(&self) -> Turns {
        from_turns(&self.spot.position.turns)
    }

    /// The two vertices that await an answer.
    pub fn offer(&self) -> Option<[Vertex; 2]> {
        self.spot.position.offer.map(|offer| offer.map(|vertex| vertex as Vertex))
    }

    /// The free vertices.
    pub fn free(&self) -> impl Iterator<Item = Vertex> {
        self.spot.position.owned_by(None).map(|vertex| vertex as Vertex)
    }

    /// Whether the checker takes this line here. What follows from it is not looked at.
    pub fn accepts(&self, pointer: &Pointer) -> bool {
        let mut unasked = Pointers(|_: &Walk, _: &Spot| reject!("no further line is read"));
        self.walk.rest(&pointer.advice(), self.spot, Bits::of(0, []), &mut unasked).is_ok()
    }

    /// The free vertices of each open set of a player's that the checker still minds.
    pub fn residues(&self, owner: Player) -> impl Iterator<Item = impl Iterator<Item = Vertex>> {
        let sets = self.spot.sets_of(to_player(owner));
        sets.map(|set| self.spot.residue(set).map(|vertex| vertex as Vertex))
    }
}

/// The lines that prove one aim.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) aim: Aim,
    pub(crate) is_on_residues: bool,
    pub(crate) tape: Tape,
}

/// `advise` is given each position that needs a line. `go_on` is called often, with the memory in use. An avoidance or
/// an offer game with no order is walked on its residues.
pub fn record_replay<E>(
    game: &Game,
    aim: Aim,
    mut advise: impl FnMut(&Sight) -> Result<Pointer, E>,
    go_on: impl Fn(usize) -> Result<(), E>,
) -> Result<Replay, RecordError<E>> {
    // Many positions in a row may need no line.
    let between_lines = Cell::new(None);
    let stop = || go_on(0).map_err(|error| between_lines.set(Some(error))).is_err();
    let budget = Budget::new(CheckLimits { memory_bytes: u64::MAX, stop: Some(&stop) });
    let ((checkers, start), mut tape) = (to_game(game), Tape::default());
    let mut walk = Walk::new(&checkers, &start, to_aim(aim), &budget);
    walk.is_on_residues = checkers.is_classical();
    let walked = Interruption::around(|interruption| {
        walk.run(&mut Pointers(|walk: &Walk, spot: &Spot| {
            let held = budget.reserved.get() as usize + tape.bytes_held();
            let pointer = go_on(held).and_then(|()| advise(&Sight { root: game, walk, spot }));
            let advice = pointer.map_err(|error| interruption.by(error))?.advice();
            tape.push(&advice);
            Ok(advice)
        }))
    });
    walked.map_err(|error| between_lines.take().map_or(error, RecordError::Adviser))?;
    Ok(Replay { aim, is_on_residues: walk.is_on_residues, tape })
}

struct Pointers<F>(F);

impl<F: FnMut(&Walk, &Spot) -> Result<Advice, CheckError>> Guide for Pointers<F> {
    fn advice(&mut self, walk: &Walk, spot: &Spot) -> Result<Advice, CheckError> {
        self.0(walk, spot)
    }

    fn lemma(&mut self, _: usize, _: &Spot) -> Result<(Bits, bool), CheckError> {
        reject!("a replay has no lemmas")
    }
}
