//! The keeper's rules. A lemma holds wherever no cell but its own free ones is free.

use super::danger::Danger;
use super::{Field, Start};
use crate::lemmas::{self, Slots};
use crate::{Bits, Budget, Lines, Player, Result, Vertex, Words};

/// What the keeper does, where only the cells of the lemma's zone are free.
#[derive(Clone)]
struct Keep {
    /// Where the runner stands.
    cell: Vertex,
    /// In a bounded question, the seeker's turns that are left after the blocks.
    turns: Option<usize>,
    /// How many there are.
    blocks: usize,
}

type Lemma = lemmas::Lemma<Keep>;

/// Checks the steps, and says whether the last meets the section's bound.
pub(super) fn verify(field: &Field, start: &Start, lines: &mut Lines) -> Result<bool> {
    let (budget, bound) = (lines.budget, start.question.within);
    let must_catch = start.question.seeker == Player::Lead && bound.is_some();
    let fence = lines.optional("fence")?.map_or(Ok(Vec::new()), Words::list)?;
    let (danger, mut slots) =
        (Danger::new(field, &fence, budget)?, Slots::<Keep>::new(field.size(), 0, budget));
    let last = slots.read_steps(lines, |slots, mut words| {
        if !words.skip("keep") {
            return Err(words.unexpected("`keep`"));
        }
        let (cell, turns) = (field.cell(words.number()?)?, words.number_after("within")?);
        let (free, mut lists) = (words.mask(field.size())?, [Vec::new(), Vec::new()]);
        words.lists(&mut lists)?;
        let ([blocks, cited], mut left) = (lists, free.clone());
        require!(!blocks.contains(&cell), "the keeper cannot block the runner's cell");
        blocks
            .iter()
            .try_for_each(|&block| field.cell(block).map(|block| _ = left.remove(block)))?;
        let reply = |&slot: &usize| match slots.get(slot)? {
            reply if reply.promise.blocks <= 1 => Ok(reply),
            _ => reject!("the lemma in slot {slot} has more than one block"),
        };
        let replies = cited.iter().map(reply).collect::<Result<Vec<_>>>()?;
        budget.spend((replies.len() + field.size()) * field.jumps.len())?;
        if must_catch {
            check_catch(field, cell, turns, left, &replies, budget)?;
        } else if turns != Some(0) {
            check_hold(&danger, cell, turns.map(|turns| turns - 1), left, &replies, budget)?;
        }
        Ok(Lemma { zone: free, ..Lemma::leaf(0, Keep { cell, turns, blocks: blocks.len() }) })
    })?;
    let Lemma { zone: free, promise: last, .. } = slots.get(last)?;
    require!(last.cell == start.cell, "the last step is not about the runner's cell");
    require!(last.blocks <= start.due, "the last step has more than the {} blocks due", start.due);
    let is_covered = start.position.owned_by(None).all(|cell| free.contains(cell));
    require!(is_covered, "the last step leaves out a cell that is free");
    Ok(match (bound, last.turns) {
        (Some(bound), Some(turns)) if must_catch => {
            turns < bound || turns == bound && start.due == 0
        }
        (Some(bound), Some(turns)) => turns >= bound,
        (_, turns) => turns.is_none(),
    })
}

/// The runner, to move on `cell`, does not get out with that move and so many `more`.
fn check_hold(
    danger: &Danger,
    cell: Vertex,
    more: Option<usize>,
    mut free: Bits,
    replies: &[&Lemma],
    budget: &Budget,
) -> Result<()> {
    require!(danger.moves_to_win[cell].is_none(), "the runner gets out from cell {cell}");
    let moves =
        Vec::from_iter(danger.jumps_from(cell).map(|(to, _)| to).filter(|&to| free.contains(to)));
    // A runner who comes back to these cells meets the same replies again.
    moves.iter().chain([&cell]).for_each(|&near| _ = free.remove(near));
    for to in moves {
        if let Some(needed) = danger.moves_to_win[to] {
            require!(
                more.is_some_and(|more| more < needed),
                "the runner gets out through cell {to}"
            );
        } else if let Some(live) = danger.live_cells(to, &free, more, budget)? {
            let lasts = |reply: &Lemma| {
                reply.promise.turns.is_none_or(|held| more.is_some_and(|more| more <= held))
            };
            let fits = |reply: &&Lemma| {
                reply.promise.cell == to && lasts(reply) && live.is_within(&reply.zone)
            };
            require!(replies.iter().any(fits), "no reply answers the move to cell {to}");
        }
    }
    Ok(())
}

/// The runner, to move on `cell`, is caught after at most so many more blocks.
fn check_catch(
    field: &Field,
    cell: Vertex,
    turns: Option<usize>,
    mut free: Bits,
    replies: &[&Lemma],
    budget: &Budget,
) -> Result<()> {
    require!(turns.is_some(), "a step towards a win in time needs a number of turns");
    require!(!field.has_way_out(cell), "the runner gets out from cell {cell}");
    free.insert(cell);
    for to in field.landings(cell).flatten().filter(|&to| free.contains(to)) {
        require!(!field.is_border(to), "the runner gets out through cell {to}");
        budget.spend(field.size() * field.jumps.len())?;
        let fits = |reply: &&Lemma| {
            // The runner cannot meet any cell further off in time.
            let (mut unseen, mut ring, mut left) = (free.clone(), vec![to], reply.promise.turns);
            unseen.remove(to);
            while left.is_some()
                && !ring.is_empty()
                && ring.iter().all(|&at| at == to || reply.zone.contains(at))
            {
                ring = ring
                    .iter()
                    .flat_map(|&at| field.landings(at))
                    .flatten()
                    .filter(|&at| unseen.remove(at))
                    .collect();
                left = left.and_then(|left| left.checked_sub(1));
            }
            ring.iter().all(|&at| reply.zone.contains(at))
        };
        let reply =
            replies.iter().find(|reply| reply.promise.cell == to && reply.promise.turns < turns);
        require!(reply.is_some_and(fits), "no reply answers the move to cell {to}");
    }
    Ok(())
}
