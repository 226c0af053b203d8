//! The steps of a proof about a chase; `docs/chase-certificates.md` gives their rules.

use posgame_model::{Game, Player, Question, Vertex};

use crate::Verdict;

/// A step about the runner, who is to move on `cell` unless it is `Cases`. Steps are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants say what their fields are")]
pub enum RunnerStep {
    /// It jumps off the field.
    Out { cell: Vertex },
    /// It moves `to` a cell, `then` follows an earlier step if there is more to show.
    Jump { cell: Vertex, to: Vertex, then: Option<u32> },
    /// Whichever cell is blocked next, one of the earlier `steps` does without it.
    Cases { cell: Vertex, steps: Vec<u32> },
}

impl RunnerStep {
    pub(crate) fn premises(&self) -> &[u32] {
        match self {
            Self::Out { .. } => &[],
            Self::Jump { then, .. } => then.as_slice(),
            Self::Cases { steps, .. } => steps,
        }
    }
}

/// A step about the keeper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeeperStep {
    /// Where the runner stands.
    pub cell: Vertex,
    /// In a bounded question, the seeker's turns that are left after the blocks.
    pub turns: Option<u32>,
    /// The cells that may be free, one bit each.
    pub free: Vec<u64>,
    /// What the keeper blocks before the runner moves.
    pub blocks: Vec<Vertex>,
    /// The earlier steps that answer the runner's moves.
    pub replies: Vec<u32>,
}

/// The proof of one section. Its last step is about the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChaseProof {
    /// The position gives the answer as it stands.
    Ended,
    /// The answer is the one that the runner wants.
    Runner(Vec<RunnerStep>),
    /// It is the one that the keeper wants.
    Keeper {
        /// Cells that the keeper defends as if they were the border.
        fence: Vec<Vertex>,
        /// The steps.
        steps: Vec<KeeperStep>,
    },
}

/// The position, the question and the answer of each section that a verdict on a chase needs.
pub fn chase_sections(game: &Game, verdict: &Verdict) -> Vec<(Game, Question, bool)> {
    let &Verdict::LeastHeadStart(least) = verdict else {
        let in_game = |(question, answer)| (game.clone(), question, answer);
        return verdict.sections().into_iter().map(in_game).collect();
    };
    let question = Question { seeker: Player::KEEPER, within: None };
    let section = |blocks| (with_head_start(game, blocks), question, blocks == least);
    [least].into_iter().chain(least.checked_sub(1)).map(section).collect()
}

/// A chase with the keeper to move, in which the keeper's turn has so many more blocks than one.
pub fn with_head_start(game: &Game, blocks: u32) -> Game {
    let mut game = game.clone();
    game.set_turns(Game::head_start(Player::KEEPER, blocks).1);
    game
}
