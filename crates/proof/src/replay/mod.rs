//! Proofs about boards with an order and about scores, where the savings of `strategy/` are false.
//! `docs/replay-certificates.md` specifies them, and proves each rule sound.

mod position;
mod record;
mod replies;
mod scores;
mod walk;

use posgame_model::{Game, Move, Player, Question, Vertex};

pub use self::record::{Replay, record_replay};
use self::walk::walk;
use crate::Verdict;
use crate::budget::Budget;
use crate::error::{CheckError, Result, require};
use crate::read::{Lines, paired, read_advice, read_end, read_section};
use crate::strategy::Advice;

/// What one player, the prover, is shown to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// This answer to a question.
    Answer(Question, bool),
    /// This score or, for that player, a better one.
    Score(Player, i32),
}

impl Aim {
    /// Those that prove a verdict, in the order of their sections.
    pub fn all_of(verdict: &Verdict) -> Vec<Self> {
        match *verdict {
            Verdict::Score(score) => Player::BOTH.map(|prover| Self::Score(prover, score)).into(),
            _ => (verdict.sections().into_iter())
                .map(|(question, answer)| Self::Answer(question, answer))
                .collect(),
        }
    }

    /// The player who has it.
    pub fn prover(self) -> Player {
        match self {
            Self::Answer(question, true) => question.seeker,
            Self::Answer(question, false) => question.seeker.opponent(),
            Self::Score(prover, _) => prover,
        }
    }
}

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

/// Returns the number of lines.
pub(crate) fn verify(
    game: &Game,
    verdict: &Verdict,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    let (aims, mut steps, mut numbers) = (Aim::all_of(verdict), 0, Vec::new());
    require!(!aims.is_empty(), "with an order, a certificate can only say who wins");
    for aim in aims {
        match aim {
            Aim::Answer(question, answer) => read_section(lines, game.rules(), question, answer)?,
            Aim::Score(prover, _) => {
                let (mut words, side) = (lines.expect("section")?, side_of(prover));
                require!(words.skip(side), "the result calls for `section {side}` here");
                words.end()?;
            }
        }
        lines.expect("replay")?.end()?;
        budget.briefly(|| {
            walk(game, aim, budget, |_| {
                steps += 1;
                read_pointer(lines, &mut numbers)
            })
        })?;
        read_end(lines)?;
    }
    Ok(steps)
}

fn side_of(prover: Player) -> &'static str {
    ["at-least", "at-most"][prover as usize]
}

fn read_pointer(lines: &mut Lines, numbers: &mut Vec<u32>) -> Result<Pointer> {
    if let Some(words) = lines.optional("replies")? {
        return Ok(Pointer::Replies(paired(words.list(numbers)?)?.to_vec()));
    } else if let Some(words) = lines.optional("twins")? {
        return words.two_numbers().map(Pointer::Twins);
    }
    match read_advice(lines, numbers)? {
        Advice::Move(step) => Ok(Pointer::Move(step)),
        Advice::All => Ok(Pointer::All),
        _ => Err(CheckError::rejected("a replay takes only moves, `all`, `replies` and `twins`")),
    }
}
