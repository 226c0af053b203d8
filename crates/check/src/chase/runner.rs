//! The runner's rules. A lemma holds wherever the cells of its zone are not blocked.

use super::{Field, Start};
use crate::lemmas::{Lemma, Slots};
use crate::{Lines, Player, Result, Vertex, shown};

/// More turns than any game has.
const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy)]
struct Flight {
    /// Where the runner stands. It is never in the zone.
    cell: Vertex,
    /// The blocks that the keeper may make before the runner moves.
    due: usize,
    /// The runner has won after so many moves.
    escapes_in: u64,
    /// The runner is not caught by so many turns of the keeper's.
    outlasts: u64,
}

/// Checks the steps, and says whether the last meets the section's bound.
pub(super) fn verify(field: &Field, start: &Start, lines: &mut Lines) -> Result<bool> {
    let mut slots = Slots::new(field.size(), 0, lines.budget);
    let last = slots.read_steps(lines, |slots, mut words| {
        derive(words.word(), field.cell(words.number()?)?, &words.list()?, field, slots)
    })?;
    let Lemma { zone, promise: last, .. } = slots.get(last)?;
    require!(last.cell == start.cell, "the last step is not about the runner's cell");
    require!(
        last.due == start.due,
        "the last step allows {} blocks, and {} are due",
        last.due,
        start.due
    );
    require!(
        zone.iter().all(|cell| start.position.is_free(cell)),
        "the last step needs a cell that is blocked"
    );
    Ok(match (start.question.seeker, start.question.within) {
        (Player::Lead, Some(turns)) => last.outlasts >= turns as u64,
        (Player::Other, Some(turns)) => last.escapes_in <= turns as u64,
        (_, None) => last.escapes_in < NEVER,
    })
}

fn derive(
    rule: &[u8],
    cell: Vertex,
    numbers: &[usize],
    field: &Field,
    slots: &Slots<Flight>,
) -> Result<Lemma<Flight>> {
    let mut lemma =
        Lemma::leaf(field.size(), Flight { cell, due: 0, escapes_in: 1, outlasts: NEVER });
    match (rule, numbers) {
        (b"out", []) => {
            require!(field.has_way_out(cell), "no jump from cell {cell} leaves the field")
        }
        (b"jump", &[to, ref then @ ..]) if then.len() <= 1 => {
            require!(
                field.landings(cell).any(|landing| landing == Some(to)),
                "cell {to} is not one jump from cell {cell}"
            );
            if let &[step] = then {
                let Lemma { zone, promise: then, .. } = slots.get(step)?;
                require!(
                    (then.cell, then.due) == (to, 1),
                    "step {step} must be about cell {to}, and allow exactly one block"
                );
                lemma.zone.unite(zone);
                (lemma.promise.escapes_in, lemma.promise.outlasts) =
                    (then.escapes_in.saturating_add(1), then.outlasts);
            } else if !field.is_border(to) {
                (lemma.promise.escapes_in, lemma.promise.outlasts) = (NEVER, 0);
            }
            lemma.zone.insert(to);
            // The runner's own cell is not blocked, and cannot be until the runner has left it.
            lemma.zone.remove(cell);
        }
        (b"cases", cases) => {
            let unanswered;
            (lemma, unanswered) = Lemma::cases(cases, slots, |all, case| {
                require!(
                    (all.cell, all.due) == (case.cell, case.due),
                    "the cases have different cells, or allow different numbers of blocks"
                );
                (all.escapes_in, all.outlasts) =
                    (all.escapes_in.max(case.escapes_in), all.outlasts.min(case.outlasts));
                Ok(())
            })?;
            require!(lemma.promise.cell == cell, "the cases are not about cell {cell}");
            if let Some(cell) = unanswered.iter().next() {
                reject!("no case answers a block on cell {cell}");
            }
            // The blocks of a head start are all one turn.
            let Flight { due, outlasts, .. } = &mut lemma.promise;
            (*due, *outlasts) = (*due + 1, outlasts.saturating_add(u64::from(*due == 0)));
        }
        _ => reject!("{} with these numbers is no step of the runner's", shown(rule)),
    }
    Ok(lemma)
}
