//! Changes to a position that keep its winner, and the way back for a lemma.

use posgame_kernel::{Bits, Technique};
use posgame_model::Player;

use super::dominance::Dominators;
use crate::board::{Board, SetId};
use crate::position::Position;
use crate::proof::{Lemma, Prover};

#[derive(Clone, Copy)]
pub(crate) enum Reduction {
    /// Breaker must take the last free vertex of a set, or lose at once.
    Forced { set: SetId, reply: u32 },
    /// Two vertices lie in the same sets. Breaker blocks all of these by
    /// pairing the two, which costs neither a move nor a vertex of use elsewhere.
    Twins([u32; 2]),
    /// A set has two free vertices, and `reply` is in no other. Maker gains
    /// `taken` for nothing; and a Breaker who wins even so can pair the two.
    Pendant { set: SetId, taken: u32, reply: u32 },
}

impl Reduction {
    /// Turns a lemma that decides the reduced position into one for the position before.
    pub fn lift<const W: usize>(self, prover: &mut Prover<W>, lemma: Lemma<W>) -> Lemma<W> {
        match (self, lemma.winner) {
            (Self::Forced { set, reply }, Player::MAKER) => prover.beside_threat(set, reply, lemma),
            (Self::Forced { reply, .. }, Player::BREAKER) => prover.take(reply, lemma),
            (Self::Twins(_), Player::MAKER) => lemma,
            (Self::Twins(pair), Player::BREAKER) => prover.beside_pair(pair, lemma),
            (Self::Pendant { set, taken, reply }, Player::MAKER) => {
                prover.after_forcing(set, taken, reply, lemma)
            }
            (Self::Pendant { taken, reply, .. }, Player::BREAKER) => {
                prover.beside_pair([taken, reply], lemma)
            }
        }
    }
}

/// Reduces a position as far as it goes, noting each change on `trail`, and
/// returns a lemma if that ends the game. Otherwise `dominators` is up to date.
pub(crate) fn reduce<const W: usize>(
    prover: &mut Prover<W>,
    dominators: &mut Dominators<W>,
    position: &mut Position<W>,
    trail: &mut Vec<Reduction>,
) -> Option<Lemma<W>> {
    let board = prover.board;
    loop {
        let (mut used, mut live, mut shared) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        let mut urgent = None;
        for (id, rest) in position.rests(board) {
            used |= board.set(id);
            shared |= live & rest;
            live |= rest;
            if rest.tail().is_empty() {
                match rest.first() {
                    None => return Some(prover.set(id)),
                    Some(last) => urgent = Some((id, last)),
                }
            }
        }
        if position.sets.is_empty() {
            return Some(prover.pairs(&[]));
        }
        // A vertex in no open set is a pass, and an extra stone never hurts its owner.
        if board.uses(Technique::Dead) {
            position.key.free = live;
            position.key.owned &= used;
        }

        let makers_turn = position.key.mover == Player::MAKER;
        match urgent {
            Some((set, last)) if makers_turn => return Some(prover.threat(set, last)),
            Some((set, reply)) if board.uses(Technique::Forced) => {
                position.block(board, reply);
                position.key.mover = Player::MAKER;
                trail.push(Reduction::Forced { set, reply });
                continue;
            }
            _ => {}
        }
        if makers_turn
            && board.uses(Technique::Pendants)
            && play_pendant(board, position, shared, trail)
        {
            continue;
        }
        dominators.survey(board, position);
        if !(board.uses(Technique::Twins) && pair_twins(board, dominators, position, live, trail)) {
            return None;
        }
    }
}

fn play_pendant<const W: usize>(
    board: &Board<W>,
    position: &mut Position<W>,
    shared: Bits<W>,
    trail: &mut Vec<Reduction>,
) -> bool {
    let pendant = position.rests(board).find_map(|(set, rest)| {
        if !rest.tail().tail().is_empty() {
            return None;
        }
        let reply = (rest - shared).first()?;
        Some((set, rest.without(reply).first()?, reply))
    });
    let Some((set, taken, reply)) = pendant else { return false };
    position.block(board, reply);
    position.give_maker(board, taken);
    trail.push(Reduction::Pendant { set, taken, reply });
    true
}

fn pair_twins<const W: usize>(
    board: &Board<W>,
    dominators: &Dominators<W>,
    position: &mut Position<W>,
    live: Bits<W>,
    trail: &mut Vec<Reduction>,
) -> bool {
    let before = trail.len();
    for vertex in live.iter() {
        let Some(twin) = dominators.twin(vertex) else { continue };
        // An earlier pair may have taken all of this one's sets.
        if position.sets.iter().any(|&id| board.set(id).has(vertex)) {
            position.block(board, vertex);
            position.key.free = position.key.free.without(twin);
            trail.push(Reduction::Twins([vertex, twin]));
        }
    }
    trail.len() > before
}
