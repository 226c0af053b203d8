//! Proofs about games on graphs and matroids; `docs/connection-certificates.md` gives the rules.

mod dead;
mod diameter;
mod header;
mod lemmas;
mod properties;
mod spans;
mod steps;
mod theorems;

use posgame_model::{Game, Goal, Reduction};

pub use self::diameter::Separation;
pub(crate) use self::header::{described, read_goal};
use self::lemmas::Lemmas;
pub use self::spans::{SpanProof, Witness};
pub use self::steps::LinkStep;
pub use self::theorems::BoardTheorem;
use crate::Verdict;
use crate::budget::Budget;
use crate::check::verify_inner;
use crate::error::{CheckError, CheckErrorKind, Result, require};
use crate::read::{Lines, read_end};

/// Returns the number of steps.
pub(crate) fn verify(
    game: &Game,
    goal: &Goal,
    verdict: &Verdict,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    if let Some(words) = lines.optional("listed")? {
        words.end()?;
        let listed = game
            .listed(verdict.conclusion())
            .map_err(|cause| CheckError::new(CheckErrorKind::TooLarge, cause))?;
        let inner = verify_inner(lines, budget)?;
        require!(inner.game == listed, "the inner certificate is not about this game's sets");
        require!(inner.verdict == *verdict, "the inner certificate has another result");
        return read_end(lines).map(|()| inner.steps);
    }
    if let Some(words) = lines.optional("dual")? {
        words.end()?;
        let inner = verify_inner(lines, budget)?;
        require!(
            Some(&inner.game) == game.dual(verdict.conclusion()).as_ref(),
            "the inner certificate is not about this game's cuts"
        );
        require!(
            Some(inner.verdict) == verdict.swapped(),
            "the inner certificate has another result"
        );
        return read_end(lines).map(|()| inner.steps);
    }
    let is_carried = Reduction::BoardTheorem.carries(game, verdict.conclusion());
    let Some(winner) = verdict.winner().filter(|_| is_carried) else {
        return Err(CheckError::rejected("this result needs a proof with `listed` sets"));
    };
    let mut steps = 1;
    if let Some(mut words) = lines.optional("theorem")? {
        let name = words.word();
        let theorem =
            BoardTheorem::deciding(game).filter(|(theorem, _)| theorem.name().as_bytes() == name);
        require!(
            theorem.is_some_and(|(_, proved)| proved == winner),
            "that theorem does not give this result"
        );
        words.end()?;
    } else {
        require!(game.is_plain_goal(), "these rules need a proof with `listed` sets");
        match goal {
            Goal::Span(matroid) => spans::check(game, matroid, winner, &spans::read(lines)?)?,
            Goal::Build(..) | Goal::Hit(_) => {
                return Err(CheckError::rejected("this goal needs a proof with `listed` sets"));
            }
            Goal::Join(network) => {
                let mut lemmas = Lemmas::new(network, winner, budget);
                while !lines.is_at("end")? {
                    lemmas.apply(steps::read(lines, network.vertex_count())?)?;
                    steps += 1;
                }
                lemmas.conclude(game)?;
            }
        }
    }
    read_end(lines).map(|()| steps)
}
