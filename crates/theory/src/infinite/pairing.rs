//! Whether an infinite board has a pairing.

use posgame_model::counted;
use posgame_model::lattice::{LatticeGame, Sublattice, cell_names};
use posgame_pairings::{
    Finding, PeriodSearch, Periodic, find_with_period, pair_blocks, rule_out_by_density,
};
use posgame_proof::Verdict;

use super::window;
use crate::argument::unless;
use crate::effort::or_pass;
use crate::lattice::{blocked, stating};
use crate::{Argument, Effort, Halt, Plan, criteria};

const ROUNDS: u32 = 3;

/// Finds a periodic pairing, or shows that there is no pairing at all. Given a period, it searches
/// only that one, and an argument named `period` says that no pairing has it.
pub fn find_pairing(
    game: &LatticeGame,
    period: Option<&Sublattice>,
    effort: &Effort,
) -> Result<Argument, Halt> {
    let counted = density(game, effort)?;
    if counted.verdict.is_some() {
        return Ok(counted);
    }
    let Some(period) = period else { return search(game, effort.rounds(ROUNDS), effort) };
    let found = effort.pairings(None, |limits| find_with_period(&game.board, period, limits))?;
    Ok(found.flatten().map(|found| by_pairs(game, found)).unwrap_or_else(|| {
        let periods = cell_names(period.basis());
        Argument::about("period", game).saying(format!(
            "No pairing has the periods {periods}. One with other periods may exist."
        ))
    }))
}

pub(super) fn search(
    game: &LatticeGame,
    rounds: std::ops::Range<u32>,
    effort: &Effort,
) -> Result<Argument, Halt> {
    let mut periods = PeriodSearch::new(&game.board);
    for round in rounds {
        let mut found = periodic(game, &mut periods, round, effort)?;
        if found.is_none() && round == 0 {
            found = Some(hall(game, effort)?).filter(|hall| hall.plan.is_some());
        }
        if let Some(found) =
            found.map_or_else(|| by_window(game, round, effort), |f| Ok(Some(f)))?
        {
            return Ok(found);
        }
    }
    let words = "None was found with the periods that were tried, and none is ruled out.";
    Ok(Argument::about("pairing", game).saying(words))
}

pub(super) fn periodic(
    game: &LatticeGame,
    periods: &mut PeriodSearch,
    round: u32,
    effort: &Effort,
) -> Result<Option<Argument>, Halt> {
    let found = effort.pairings(None, |limits| periods.round(round, limits))?;
    Ok(found.flatten().map(|found| by_pairs(game, found)))
}

fn by_pairs(game: &LatticeGame, periodic: Periodic) -> Argument {
    let words = format!(
        "Every winning set holds a pair. It takes {}, repeated with the periods {}.",
        counted(periodic.pairs.len(), "pair", "disjoint pairs"),
        cell_names(periodic.period.basis())
    );
    let argument = Argument::about("pairing", game).noting("pairs", periodic.pairs.len());
    let argument = argument.noting("cells", periodic.period.index()).saying(words);
    let (verdict, plan) = (blocked(game), Some(Plan::Periodic(periodic.clone())));
    let proof = stating(game, &verdict, move |writer, _| {
        writer.line("pairing", &[])?;
        writer.line("period", periodic.period.basis())?;
        periodic.pairs.iter().try_for_each(|pair| writer.line("pair", pair))
    });
    Argument { verdict: Some(verdict), proof: Some(proof), plan, ..argument }
}

/// Hall's theorem on blocks of 2n cells, for rows along n directions.
pub(super) fn hall(game: &LatticeGame, effort: &Effort) -> Result<Argument, Halt> {
    let blank = Argument::about("hall", game);
    let Some((length, directions)) = game.board.as_rows() else {
        return Ok(blank.saying("The bound is for rows of one length, which these sets are not."));
    };
    let (count, least) = (directions.len(), 4 * directions.len() - 1);
    let blank = blank.noting("length", length).noting("directions", count).noting("bound", least);
    let blank = blank.saying(format!(
        "With {}, each block of {} cells in a line can have a pair of its own. A row of {length} \
         is {}at least the {least} that always hold a block.",
        counted(count, "direction", "directions"),
        2 * count,
        unless(length >= least)
    ));
    if length < least {
        return Ok(blank);
    }
    let pairs = effort.pairings(None, |limits| pair_blocks(&directions, limits))?.flatten();
    let (proof, plan) =
        pairs.map(|pairs| by_pairs(game, pairs)).map_or((None, None), |a| (a.proof, a.plan));
    Ok(Argument { verdict: Some(blocked(game)), proof, plan, ..blank })
}

/// The co-degree bound, with a weight for each shape.
pub(crate) fn density(game: &LatticeGame, effort: &Effort) -> Result<Argument, Halt> {
    let mut argument = Argument::about("co-degree", game);
    if game.board.is_chequered() {
        return Ok(
            argument.saying("The count needs every translate of a shape to be a winning set.")
        );
    } else if let Some((length, directions)) = game.board.as_rows() {
        argument = argument.noting("length", length).noting("directions", directions.len());
    }
    let weights =
        or_pass(effort.pairings(None, |limits| rule_out_by_density(&game.board, limits)))?;
    let Some(weights) = weights.flatten() else {
        return Ok(
            argument.saying("No count was found by which the sets are too many for a pairing.")
        );
    };
    let [sets, cell] = weights.totals();
    let proof = stating(game, &Verdict::NoPairing, move |writer, _| {
        let shapes: String = weights.sets.iter().map(|weight| format!(" {weight}")).collect();
        writeln!(writer.out(), "density\ncell-weight {cell}\nshape-weights{shapes}")
    });
    let argument = Argument { verdict: Some(Verdict::NoPairing), proof: Some(proof), ..argument };
    Ok(argument.noting("set_weight", sets).noting("vertex_weight", cell).saying(format!(
        "Counting: there are weights under which no pair weighs less than the sets that it blocks, \
         yet a cell weighs {cell}, and for each cell there are sets that weigh {sets}."
    )))
}

/// A pairing of the whole board would be one of every window.
fn by_window(game: &LatticeGame, round: u32, effort: &Effort) -> Result<Option<Argument>, Halt> {
    for sides in window::boxes(&game.board, round) {
        let Some(local) = window::game_in(&game.board, &sides) else { continue };
        let found =
            or_pass(effort.pairings(Some(round + 1), |s| posgame_pairings::find(&local, s)))?;
        if let Some(Finding::None(obstacle)) = found.map(|report| report.finding) {
            let proof = obstacle.map(|obstacle| {
                let proof = criteria::written(&local, Finding::None(Some(obstacle)));
                window::lifted(game, &Verdict::NoPairing, &sides, proof)
            });
            let words = format!("A window of {} has no pairing.", window::size_in_words(&sides));
            let argument = Argument::about("pairing", game).noting("side", sides[0]).saying(words);
            return Ok(Some(Argument { verdict: Some(Verdict::NoPairing), proof, ..argument }));
        }
    }
    Ok(None)
}
