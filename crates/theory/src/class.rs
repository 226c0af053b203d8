//! Beck's six classes of boards, from a win that First cannot avoid to a draw by a pairing.

use num_bigint::BigInt;
use posgame_conventions::{Ask, Value};
use posgame_kernel::Settings;
use posgame_model::{Ending, Game, Player, Rules, Turns};
use posgame_proof::Verdict;

use crate::argument::Classes;
use crate::colouring::colour_within;
use crate::criteria::subject::{has_class, plain_mover};
use crate::effort::or_pass;
use crate::open_sets::OpenSets;
use crate::{Argument, Colourer, Effort, Halt};

/// A search gets this many nodes, divided by the number of vertices and sets.
const MAKER_BREAKER_WORK: u64 = 30_000_000;
const STRONG_WORK: u64 = 150_000_000;
/// The SAT solver gets so many rounds for a colouring, if there are at most so many sets.
const COLOURING_ROUNDS: u32 = 3;
const MOST_SETS_TO_COLOUR: usize = 20_000;

pub(crate) fn of_finite(
    game: &Game,
    sets: &OpenSets,
    criteria: &[Argument],
    search: bool,
    effort: &Effort,
) -> Option<Classes> {
    has_class(game).then_some(())?;
    let mut classes = Classes::any();
    criteria.iter().for_each(|argument| classes.learn_pairing(argument));
    if plain_mover(game) == Player::Lead && game.turns().are_single() {
        let plain = criteria.iter().filter(|argument| argument.rules == Rules::MakerBreaker);
        let winners = plain.filter_map(|argument| argument.verdict.as_ref()?.winner());
        winners.for_each(|winner| classes.learn_winner(winner));
    }
    if first_cannot_help_winning(sets) {
        classes
            .narrow(0..=0, "All subsets of the smallest size are sets, and First gets that many.");
    } else {
        classes.narrow(1..=5, "First does not win every play.");
    }
    if search {
        // A limit only ends the narrowing.
        let settings = &Settings { prove: false, ..effort.settings.clone() };
        drop(narrow_by_search(&mut classes, game, &Effort { settings, ..*effort }));
    }
    Some(classes)
}

fn first_cannot_help_winning(sets: &OpenSets) -> bool {
    let Some((&size, &count)) = sets.sizes.iter().next() else { return false };
    let vertices = sets.through.len() as u64;
    // The binomial coefficients grow up to the middle, so the loop can stop once it has too many.
    let mut subsets = BigInt::from(1);
    for chosen in 0..u64::from(size).min(vertices - u64::from(size)) {
        subsets = subsets * (vertices - chosen) / (chosen + 1);
        if subsets > count.into() {
            return false;
        }
    }
    vertices + 1 >= 2 * u64::from(size)
}

fn narrow_by_search(classes: &mut Classes, game: &Game, effort: &Effort) -> Result<(), Halt> {
    let under = |rules| {
        let mut plain = game.clone();
        plain.set_rules(rules);
        plain.set_turns(Turns::default());
        plain.set_to_move(Player::Lead);
        plain
    };
    let board = game.board();
    let ending = |rules, work: u64| {
        let nodes = effort.unless_timed(work / (board.vertex_count() + board.set_count()) as u64);
        Ok(
            match or_pass(effort.solve(&under(rules), Ask::Value, nodes))?.map(|found| found.value)
            {
                Some(Value::Ends(ending)) => Some(ending),
                _ => None,
            },
        )
    };
    let colour = |classes: &mut Classes, rounds| {
        if classes.straddle(1) {
            let game = under(Rules::MakerMaker);
            let coloured = colour_within(&game, Colourer::Any, true, rounds, effort).map(Some);
            match or_pass(coloured)?.and_then(|argument| argument.verdict) {
                Some(Verdict::Colourable { .. }) => {
                    classes.narrow(2..=5, "A full board can be a draw.")
                }
                Some(_) => classes.narrow(0..=1, "No full board is a draw."),
                None => {}
            }
        }
        Ok(())
    };

    colour(
        classes,
        Some(if board.set_count() <= MOST_SETS_TO_COLOUR { COLOURING_ROUNDS } else { 0 }),
    )?;
    if classes.straddle(3)
        && let Some(Ending::Win(winner)) = ending(Rules::MakerBreaker, MAKER_BREAKER_WORK)?
    {
        classes.learn_winner(winner);
    }
    // While Maker-Breaker is out of reach, so is the strong game.
    if classes.straddle(2) && !classes.straddle(3) {
        match ending(Rules::MakerMaker, STRONG_WORK)? {
            Some(Ending::Score(_)) => {}
            Some(Ending::Draw) => classes.narrow(3..=5, "The strong game is a draw."),
            Some(Ending::Win(_)) => classes.narrow(0..=2, "First wins the strong game."),
            None => {}
        }
    }
    if effort.settings.deadline.is_some() {
        colour(classes, None)?;
        if classes.straddle(4) {
            classes.learn_pairing(&crate::find_pairing(game, effort)?);
        }
    }
    Ok(())
}
