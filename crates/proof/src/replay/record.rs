//! Gets a replay out of a solver by the checker's own walk, and writes it. No check uses this.

use std::io::{self, Write};

use posgame_model::{Game, Move, Vertex};

use super::walk::walk;
use super::{Aim, Pointer, side_of};
use crate::budget::Budget;
use crate::lists::{push_packed, unpacked_numbers};
use crate::{CertificateWriter, RecordError};

const ALL: u32 = 0;
const DONE: u32 = 1;
const REPLIES: u32 = 2;
const TWINS: u32 = 3;
/// Taking vertex `v` is `TAKE + v`.
const TAKE: u32 = 4;

/// The lines that prove one aim, in about a byte each.
#[derive(Clone, Debug)]
pub struct Replay {
    aim: Aim,
    tape: Vec<u8>,
}

/// `advise` is given each position that needs a line, what is left of the aim there, and the memory in use.
pub fn record_replay<E>(
    game: &Game,
    aim: Aim,
    mut advise: impl FnMut(&Game, Aim, usize) -> Result<Pointer, E>,
) -> Result<Replay, RecordError<E>> {
    let (budget, mut tape) = (Budget::unlimited(), Vec::new());
    walk(game, aim, &budget, |position| {
        let held = budget.reserved() + tape.capacity();
        let pointer = advise(&position.game, position.aim, held).map_err(RecordError::Adviser)?;
        let (head, vertices): (&[u32], &[Vertex]) = match &pointer {
            Pointer::All => (&[ALL], &[]),
            Pointer::Move(Move::Take(vertex)) => (&[TAKE + vertex], &[]),
            Pointer::Move(_) => (&[DONE], &[]),
            Pointer::Replies(pairs) => (&[REPLIES, 2 * pairs.len() as u32], pairs.as_flattened()),
            Pointer::Twins(twins) => (&[TWINS, 2], twins),
        };
        head.iter().chain(vertices).for_each(|&number| push_packed(&mut tape, number));
        Ok::<_, RecordError<E>>(pointer)
    })?;
    Ok(Replay { aim, tape })
}

impl<W: Write> CertificateWriter<W> {
    /// Adds the whole section of a replay.
    pub fn replay(&mut self, replay: &Replay) -> io::Result<()> {
        match replay.aim {
            Aim::Answer(question, answer) => self.section(question, answer)?,
            Aim::Score(prover, _) => self.line(&format!("section {}", side_of(prover)), &[])?,
        }
        self.line("replay", &[])?;
        let mut numbers = unpacked_numbers(&replay.tape);
        while let Some(kind) = numbers.next() {
            match kind {
                ALL => self.line("all", &[]),
                DONE => self.move_line(Move::Done),
                REPLIES | TWINS => {
                    let count = numbers.next().unwrap_or(0) as usize;
                    let vertices = Vec::from_iter(numbers.by_ref().take(count));
                    self.line(if kind == TWINS { "twins" } else { "replies" }, &vertices)
                }
                take => self.move_line(Move::Take(take - TAKE)),
            }?;
        }
        self.end()
    }
}
