//! The winner's moves in a certificate, as hints for another search. No check uses this.

mod lemmas;

use std::io::Read;

use posgame_model::{Game, Hint, Move};

use crate::budget::{Budget, CheckLimits};
use crate::check::verify_strategy;
use crate::error::Result;
use crate::read::{Lines, read_section, unpacked};
use crate::strategy::Advice;
use crate::transcript::innermost_claim;
use crate::{CheckError, Claim, Verdict};

/// What a certificate advises.
pub struct Advised {
    /// The game with listed sets that the hints are about.
    pub game: Game,
    /// Whether the players are swapped in it.
    pub is_dual: bool,
    /// There are none in a proof by a theorem.
    pub hints: Vec<Hint>,
}

/// `None` if the proof is not one of lemmas, an attack or a strategy, on listed sets.
pub fn read_hints(input: impl Read, limits: &CheckLimits) -> Result<Option<Advised>> {
    let budget = Budget::new(*limits);
    let mut lines = Lines::new(unpacked(input, &budget)?, &budget);
    read(&mut lines, &budget).map_err(|error| CheckError { line: lines.number(), ..error })
}

fn read(lines: &mut Lines, budget: &Budget) -> Result<Option<Advised>> {
    let Some((Claim { game, verdict, .. }, is_dual)) = innermost_claim(lines, budget)? else {
        return Ok(None);
    };
    let (sections, mut hints) = (verdict.sections(), Vec::new());
    if game.goal().is_some()
        || game.field().is_some()
        || !game.is_classical()
        || sections.is_empty()
        || lines.is_at("split")?
    {
        return Ok(None);
    }
    if let Verdict::Win(winner) = verdict
        && game.is_plain()
        && !lines.is_at("section")?
    {
        lemmas::read(&game, winner, lines, budget, &mut hints)?;
        return Ok(Some(Advised { game, is_dual, hints }));
    }
    for (question, answer) in sections {
        read_section(lines, game.rules(), question, answer)?;
        if lines.optional("attack")?.is_some() {
            lemmas::read(&game, question.seeker, lines, budget, &mut hints)?;
            continue;
        }
        verify_strategy(&game, question, answer, lines, budget, &mut |position, advice| {
            if let &Advice::Move(Move::Take(vertex)) = advice {
                Hint::at(position, position.to_move(), vertex).add_to(&mut hints);
            }
        })?;
    }
    Ok(Some(Advised { game, is_dual, hints }))
}
