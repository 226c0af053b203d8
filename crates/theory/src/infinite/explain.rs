//! The criteria for an infinite board, and its class.

use posgame_model::lattice::{Cell, LatticeGame, Sublattice, plus};
use posgame_model::{Game, Hypergraph, Player, Rules, Turns, Vertex};
use posgame_proof::Verdict;

use super::pairing;
use super::window::{self, ROUNDS, Windows};
use crate::colouring::colour_within;
use crate::{Argument, Classes, Colourer, Effort, Explanation, Halt, Plan, tiling};

/// A colouring is looked for with so many of the smallest periods, unless the shapes are large.
const PERIODS_TO_COLOUR: usize = 200;
const MOST_SHAPE_CELLS_TO_COLOUR: usize = 1_000;

/// Evaluates the bounds. With `search`, it also looks for a pairing, a window and a tiling, and a
/// limit only ends that search.
pub fn explain(game: &LatticeGame, search: bool, effort: &Effort) -> Result<Explanation, Halt> {
    let mut criteria = vec![
        pairing::hall(game, effort)?,
        tiling::by_potentials(game, effort)?,
        pairing::density(game, effort)?,
    ];
    let mut classes = Classes::any();
    if search {
        drop(add_searches(game, &mut criteria, effort));
    }
    criteria.extend(recycled(game, &criteria));
    criteria.push(stealing(game));

    for argument in &criteria {
        classes.learn_pairing(argument);
        match argument.plan {
            Some(Plan::Tiling(_)) => classes.learn_winner(Player::BREAKER),
            Some(Plan::Window(_)) => classes.learn_winner(Player::MAKER),
            _ if argument.name == "hall" && argument.verdict.is_some() => {
                classes.narrow(5..=5, "A pairing blocks every set.");
            }
            _ => {}
        }
    }
    if game.board.shapes().iter().any(|shape| shape.len() == 1) {
        classes.narrow(0..=0, "Every cell is a set.");
    } else {
        classes.narrow(1..=5, "First does not win every play.");
    }
    if search {
        drop(narrow_by_search(&mut classes, game, effort));
    }
    Ok(Explanation { criteria, classes: Some(classes) })
}

/// Windows and tilings are tried only while the game is undecided.
fn add_searches(
    game: &LatticeGame,
    criteria: &mut Vec<Argument>,
    effort: &Effort,
) -> Result<(), Halt> {
    let has_no_pairing = criteria.iter().find(|known| known.verdict == Some(Verdict::NoPairing));
    let pairing = match has_no_pairing.cloned() {
        Some(known) => {
            Argument { reason: "No search is needed after `co-degree`.".into(), ..known }
        }
        None => pairing::search(game, 0..ROUNDS, effort)?,
    };
    criteria.push(Argument { name: "pairing", ..pairing });
    let is_decided = |criteria: &[Argument]| criteria.iter().any(|known| known.plan.is_some());
    let mut windows = Windows::new(game);
    for round in effort.rounds(ROUNDS) {
        if !is_decided(criteria) {
            criteria.extend(windows.round(round, effort)?);
        }
        if !is_decided(criteria) && game.rules != Rules::Recycled {
            criteria.extend(tiling::find_in_round(game, round, effort)?);
        }
    }
    if !is_decided(criteria) {
        criteria.push(Argument::about("window", game).saying("No win on a window was found."));
        criteria.extend((game.rules != Rules::Recycled).then(|| tiling::none_found(game)));
    }
    Ok(())
}

/// Breaker has as many tokens as Maker, and so can stand on the partner of each.
fn recycled(game: &LatticeGame, criteria: &[Argument]) -> Option<Argument> {
    let is_paired = criteria.iter().any(|known| matches!(known.plan, Some(Plan::Periodic(_))));
    (is_paired && game.rules != Rules::Recycled).then(|| {
        let recycled = LatticeGame { rules: Rules::Recycled, ..game.clone() };
        let verdict = Some(Verdict::Win(Player::BREAKER));
        Argument { is_about_game: false, verdict, ..Argument::about("recycled-pairing", &recycled) }
            .saying(
                "With any number of tokens, Breaker can stand on the partner of each of Maker's.",
            )
    })
}

fn stealing(game: &LatticeGame) -> Argument {
    let strong = LatticeGame { rules: Rules::MakerMaker, turns: Turns::default(), ..game.clone() };
    let argument = Argument::about("strategy-stealing", &strong);
    let (is_about_game, verdict) = (*game == strong, Some(Verdict::NoWin(Player::Other)));
    Argument { is_about_game, verdict, ..argument }
        .saying("The players have the same sets, so First could steal a winning strategy.")
}

fn narrow_by_search(
    classes: &mut Classes,
    game: &LatticeGame,
    effort: &Effort,
) -> Result<(), Halt> {
    let board = &game.board;
    let verdict = |local: &Game| {
        colour_within(local, Colourer::Sat, false, Some(1), effort).map(|a| a.verdict)
    };
    if classes.straddle(1)
        && board.shapes().iter().map(Vec::len).sum::<usize>() <= MOST_SHAPE_CELLS_TO_COLOUR
    {
        let periods = (2..).flat_map(|index| Sublattice::all_of_index(board.dimension(), index));
        for local in periods.take(PERIODS_TO_COLOUR).filter_map(|period| wrapped(game, &period)) {
            if matches!(verdict(&local)?, Some(Verdict::Colourable { .. })) {
                classes.narrow(2..=5, "A periodic colouring has no set of one colour.");
                break;
            }
        }
    }
    for sides in window::boxes(board, 0) {
        if classes.straddle(1)
            && let Some(local) = window::game_in(board, &sides)
            && matches!(verdict(&local)?, Some(Verdict::Uncolourable { .. }))
        {
            classes.narrow(0..=1, "Every colouring of a window has a set of one colour.");
        }
    }
    let strong = LatticeGame { rules: Rules::MakerMaker, turns: Turns::default(), ..game.clone() };
    if classes.straddle(2)
        && !classes.straddle(3)
        && Windows::new(&strong).round(0, effort)?.is_some()
    {
        classes.narrow(0..=2, "First wins the strong game.");
    }
    Ok(())
}

/// The game on the classes of a period.
fn wrapped(game: &LatticeGame, period: &Sublattice) -> Option<Game> {
    let classes = |shape: &Vec<Cell>, anchor: Cell| {
        let classes = shape.iter().map(|step| period.class_of(&plus(&anchor, step)) as Vertex);
        Vec::from_iter(classes.collect::<std::collections::BTreeSet<_>>())
    };
    let sets = game.board.shapes().iter().flat_map(|s| period.cells().map(move |a| classes(s, a)));
    Some(Game::new(Hypergraph::numbered(period.index(), sets).ok()?, Rules::MakerMaker))
}
