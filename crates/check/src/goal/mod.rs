//! Games on graphs and matroids. `docs/connection-certificates.md` gives the rules.

mod connections;
mod spans;
mod theorems;

use crate::Player::{Lead, Other};
use crate::game::goal::{Goal, Listing, Shape};
use crate::{BOTH, Game, Header, Inner, Lines, Position, Result, Rules, Verdict};

pub fn verify(header: &Header, goal: &Goal, inner: Inner, lines: &mut Lines) -> Result<()> {
    let Header { game, start, verdict } = header;
    if lines.flag("listed")? {
        inner(&read_with_sets(header, goal, lines)?, 0, lines)?;
    } else if lines.flag("dual")? {
        inner(&read_with_cuts(header, goal, lines)?, 0, lines)?;
    } else {
        let &Verdict::Win(winner) = verdict else {
            reject!("this result needs a proof with `listed` sets")
        };
        let has_hexagons = matches!(goal, Goal::Join(network) if network.shape != Shape::Graph);
        // On a full board of hexagons exactly one player has joined their sides, so a race is Maker-Breaker.
        lines.trusted.extend(has_hexagons.then_some("the Hex theorem"));
        let is_race = game.rules == Rules::MakerMaker && has_hexagons;
        let is_plain = start.turns.are_single() && (is_race || game.rules == Rules::MakerBreaker);
        match goal {
            _ if lines.is_at("theorem")? => theorems::verify(header, is_plain, winner, lines)?,
            _ if !is_plain => reject!("these rules need a proof with `listed` sets"),
            Goal::Join(network) => connections::verify(network, start, winner, lines)?,
            Goal::Span(matroid) => matroid.verify(start, winner, lines)?,
            Goal::Build(..) | Goal::Hit(_) => reject!("this goal needs a proof with `listed` sets"),
        }
    }
    lines.expect("end")?.end()
}

/// The inner game must have the goal's sets, as far as the result depends on them.
fn read_with_sets(
    Header { game, start, verdict }: &Header,
    goal: &Goal,
    lines: &mut Lines,
) -> Result<Header> {
    let (inner, rules) = (read_listed(game, start, verdict, lines)?, game.rules);
    // A token can be lifted; and where both colours have the lead's sets, a stone blocks a set for only one.
    let is_colouring = matches!(verdict, Verdict::Colouring { .. }) && !rules.has_draws();
    let ignores_stones = is_colouring || matches!(rules, Rules::Recycled | Rules::PickerPainter);
    let owners = if ignores_stones { &vec![None; start.owners.len()] } else { &start.owners };
    let most = match (rules, verdict) {
        (
            Rules::MakerBreaker,
            &Verdict::WinWithin(Lead, turns) | &Verdict::NoWinWithin(Lead, turns),
        ) => turns.saturating_mul(start.largest_turn(Lead).max(start.largest_turn(Other))),
        _ => usize::MAX,
    };
    for owner in BOTH.into_iter().filter(|&owner| owner == Lead || rules.has_draws()) {
        let is_same = lines.budget.briefly(|| {
            let mut listing = Listing::new(owner, owners, most, lines.budget);
            goal.list_sets(&mut listing).and_then(|()| listing.agrees_with(&inner.game.sets[owner]))
        })?;
        require!(is_same, "the inner certificate is not about this game's sets");
    }
    Ok(inner)
}

/// Maker's goal fails exactly when Breaker owns a cut, so the players may change places.
fn read_with_cuts(
    Header { game, start, verdict }: &Header,
    goal: &Goal,
    lines: &mut Lines,
) -> Result<Header> {
    let swapped = match *verdict {
        _ if game.rules != Rules::MakerBreaker => reject!("`dual` is for maker-breaker"),
        Verdict::Win(player) => Verdict::Win(!player),
        Verdict::WinWithin(player, turns) => Verdict::WinWithin(!player, turns),
        Verdict::NoWinWithin(player, turns) => Verdict::NoWinWithin(!player, turns),
        Verdict::ShortestWin(player, turns) => Verdict::ShortestWin(!player, turns),
        _ => reject!("`dual` is for a result about a win"),
    };
    let mut turned = Position { mover: !start.mover, ..start.clone() };
    turned.owners.iter_mut().flatten().for_each(|owner| *owner = !*owner);
    turned.turns.bias.reverse();
    let inner = read_listed(game, &turned, &swapped, lines)?;
    let is_same = lines.budget.briefly(|| {
        let mut cuts = Listing::new(Other, &start.owners, usize::MAX, lines.budget);
        Ok(goal.list_cuts(&mut cuts)? && cuts.agrees_with(&inner.game.sets[Lead])?)
    })?;
    require!(is_same, "the inner certificate is not about this game's cuts");
    Ok(inner)
}

/// Reads an inner header, which must have listed sets and be the same in all else.
fn read_listed(
    game: &Game,
    start: &Position,
    verdict: &Verdict,
    lines: &mut Lines,
) -> Result<Header> {
    let inner = Header::read_inner(lines)?;
    let Game { rules, names, goal, order, .. } = &inner.game;
    require!(goal.is_none(), "an embedded game must have listed sets");
    let is_same =
        (*rules, names, &inner.start) == (game.rules, &game.names, start) && order.is_empty();
    require!(is_same, "the inner certificate is not about this game's rules and position");
    require!(inner.verdict == *verdict, "the inner certificate has another result");
    Ok(inner)
}
