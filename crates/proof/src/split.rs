//! One step of minimax: a result follows from whole certificates for the positions after some moves.

use std::collections::BTreeSet;

use posgame_model::{Game, Move, Question, Rules};

use crate::budget::Budget;
use crate::check::verify_finite;
use crate::error::{CheckError, Result, require};
use crate::read::{Lines, read_advice, read_end, read_header, read_preamble};
use crate::strategy::Advice;
use crate::{Claim, MAGIC, Verdict};

const MOST_DEPTH: usize = 200;

pub(crate) fn verify(
    mut claim: Claim,
    depth: usize,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<Claim> {
    lines.expect("split")?.end()?;
    if depth == MOST_DEPTH {
        return Err(CheckError::too_large(MOST_DEPTH, "splits within each other"));
    }
    let (game, sections) = (&claim.game, claim.verdict.sections());
    require!(
        !sections.is_empty() && game.rules() != Rules::RandomTurn,
        "this result cannot be split"
    );
    let is_open = |(question, _): &(Question, bool)| question.answer_at(game).is_none();
    require!(
        sections.iter().all(is_open),
        "a position that is decided as it stands cannot be split"
    );

    // For each section, the moves after which its answer is proved.
    let mut settled = vec![BTreeSet::new(); sections.len()];
    while !lines.is_at("end")? {
        let Advice::Move(step) = read_advice(lines, &mut Vec::new())? else {
            return Err(CheckError::rejected("a split lists moves, each with its certificate"));
        };
        let inner = budget.briefly(|| verify_after_move(depth, lines, budget))?;
        claim.steps += 1 + inner.steps;
        for (&(question, answer), moves) in sections.iter().zip(&mut settled) {
            let mut next = game.clone();
            let left = question
                .after(&mut next, step)
                .map_err(|_| CheckError::rejected("a move of the split is not legal"))?;
            require!(
                inner.game == next,
                "an inner certificate is not about the position after its move"
            );
            moves.extend((answer_by(&inner.verdict, left) == Some(answer)).then_some(step));
        }
    }
    for (&(question, answer), moves) in sections.iter().zip(&settled) {
        require!(
            is_enough(game, question, answer, moves),
            "the moves of the split do not prove its result"
        );
    }
    read_end(lines).map(|()| claim)
}

fn verify_after_move(depth: usize, lines: &mut Lines, budget: &Budget) -> Result<Claim> {
    require!(lines.is_at(MAGIC)?, "an embedded certificate must start here, with `{MAGIC}`");
    let (rules, name) = read_preamble(lines, budget)?;
    let claim = read_header(rules, name, lines, budget)?;
    if lines.is_at("split")? {
        verify(claim, depth + 1, lines, budget)
    } else {
        verify_finite(claim, lines, budget)
    }
}

/// One move is enough for the player who wants this answer. Against the other, all are needed.
fn is_enough(game: &Game, question: Question, answer: bool, moves: &BTreeSet<Move>) -> bool {
    let is_wanted = answer == (game.to_move() == question.seeker);
    !moves.is_empty() && (is_wanted || game.legal_moves().iter().all(|step| moves.contains(step)))
}

/// What a proved result says to a question about the same position.
fn answer_by(verdict: &Verdict, asked: Question) -> Option<bool> {
    let turns = |question: Question| question.within.map_or(u64::MAX, u64::from);
    verdict.sections().into_iter().find_map(|(proved, wins)| {
        match (proved.seeker == asked.seeker, wins) {
            (true, true) => (turns(proved) <= turns(asked)).then_some(true),
            (true, false) => (turns(proved) >= turns(asked)).then_some(false),
            (false, true) => Some(false),
            (false, false) => None,
        }
    })
}
