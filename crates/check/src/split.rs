//! One step of minimax: a result follows from whole certificates for the positions after some moves.

use std::collections::BTreeSet;

use crate::limits::{SPLIT_DEPTH, within};
use crate::walk::Advice;
use crate::{Aim, Header, Inner, Lines, Question, Result};

pub fn verify(
    Header { game, start, verdict }: &Header,
    depth: usize,
    verify_inner: Inner,
    lines: &mut Lines,
) -> Result<()> {
    let (depth, budget) =
        (within(depth + 1, SPLIT_DEPTH, "splits within each other")?, lines.budget);
    let aims = verdict.aims();
    require!(!aims.is_empty(), "this result cannot be split");
    for &aim in &aims {
        let Aim::Answer(question, _) = aim else { reject!("this result cannot be split") };
        let is_open = game.answer(start, question, budget)?.is_none();
        require!(is_open, "a position that is decided as it stands cannot be split");
    }
    // For each aim, the moves after which it is achieved.
    let mut settled = vec![BTreeSet::new(); aims.len()];
    while !lines.flag("end")? {
        let Advice::Move(step) = Advice::read(lines.words()?)? else {
            reject!("a split lists moves, each with its certificate")
        };
        budget.briefly(|| {
            let inner = Header::read_inner(lines)?;
            for (&aim, moves) in aims.iter().zip(&mut settled) {
                let (next, left) = game.after(start, aim, step)?;
                let is_next = inner.game == *game && inner.start == next;
                require!(is_next, "an inner certificate is not about the position after its move");
                moves.extend(
                    inner
                        .verdict
                        .aims()
                        .into_iter()
                        .any(|proved| implies(proved, left))
                        .then_some(step),
                );
            }
            verify_inner(&inner, depth, lines)
        })?;
    }
    for (aim, moves) in aims.into_iter().zip(settled) {
        // One move is enough for the prover. Against the opponent, all are needed.
        let is_enough = !moves.is_empty()
            && (start.mover == aim.prover()
                || game.moves(start, budget)?.iter().all(|step| moves.contains(step)));
        require!(is_enough, "the moves of the split do not prove its result");
    }
    Ok(())
}

fn implies(proved: Aim, wanted: Aim) -> bool {
    let (Aim::Answer(proved, wins), Aim::Answer(asked, answer)) = (proved, wanted) else {
        return false;
    };
    let turns = |question: Question| question.within.map_or(u64::MAX, |turns| turns as u64);
    match (proved.seeker == asked.seeker, wins, answer) {
        (true, true, true) => turns(proved) <= turns(asked),
        (true, false, false) => turns(proved) >= turns(asked),
        (false, true, false) => true,
        _ => false,
    }
}
