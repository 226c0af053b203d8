//! How the game of a certificate differs from the one that it is said to be about.

use std::collections::{BTreeSet, HashMap};

use posgame_games::format_vertices;
use posgame_model::{Conclusion, Hypergraph, Player as Side, Turns, Vertex};
use posgame_proof::Verdict;

use crate::picture::field_words;
use crate::text::counted;
use crate::{Game, Question};

/// The first difference in rules, board, position, turns or question, in words.
pub(crate) fn game_difference(proved: &Game, verdict: &Verdict, given: &Game) -> Option<String> {
    if proved.rules() != given.rules() {
        return Some(format!(
            "its rules are {}, not {}",
            proved.rules().name(),
            given.rules().name()
        ));
    }
    let listed = with_sets_like(proved, verdict, given);
    let given = listed.as_ref().unwrap_or(given);
    boards_difference(proved, given, given.name().unwrap_or("the game given"))
        .or_else(|| position_difference(proved, given))
        .or_else(|| order_difference(proved, given))
        .or_else(|| turns_difference(proved, given))
        .or_else(|| question_difference(proved, verdict, given))
}

/// A certificate about the listed sets of a goal is one about the goal, if they carry its verdict.
fn with_sets_like(proved: &Game, verdict: &Verdict, given: &Game) -> Option<Game> {
    let is_listed = proved.position.goal().is_none() && given.position.goal().is_some();
    let conclusion = match verdict.conclusion() {
        Conclusion::Within(..) => Conclusion::Play,
        conclusion => conclusion,
    };
    let position = is_listed.then(|| given.position.listed(conclusion).ok())??;
    Some(Game { position, ..given.clone() })
}

/// A vertex, or a winning set of either player's, that only one of the games has.
pub(crate) fn boards_difference(proved: &Game, other: &Game, name: &str) -> Option<String> {
    let (there, here) = (&proved.position, &other.position);
    if there.field() != here.field() {
        let [there, here] =
            [there, here].map(|game| game.field().map_or("winning sets".into(), field_words));
        return Some(format!("it has {there}, and {name} has {here}"));
    }
    if there.goal() != here.goal() || (there.goal().is_some() && there.board() != here.board()) {
        return Some(format!("its graph or matroid is not that of {name}, in the same order"));
    }
    // A set scores as often as it is listed.
    let repeats = |game: &Game, side| {
        let board = game.position.board_of(side);
        let mut sets = Vec::from_iter(
            board
                .sets()
                .map(|set| BTreeSet::from_iter(set.iter().map(|&v| board.name(v).to_owned()))),
        );
        sets.sort_unstable();
        Vec::from_iter(sets.windows(2).filter(|two| two[0] == two[1]).map(|two| two[0].clone()))
    };
    if there.rules().is_scored()
        && Side::BOTH.into_iter().any(|side| repeats(proved, side) != repeats(other, side))
    {
        return Some(format!(
            "it lists a set another number of times than {name}, and each time scores"
        ));
    }
    if !there.has_two_boards() && !here.has_two_boards() {
        return board_difference(there.board(), here.board(), name)
            .or_else(|| flanks_difference(proved, other, name));
    }
    let for_side = |side| {
        let difference = board_difference(there.board_of(side), here.board_of(side), name)?;
        Some(format!("for {}, {difference}", proved.player_of(side)))
    };
    Side::BOTH.into_iter().find_map(for_side).or_else(|| flanks_difference(proved, other, name))
}

fn flanks_difference(proved: &Game, other: &Game, name: &str) -> Option<String> {
    let flanked = |game: &Game| {
        let sets = game.board().sets().enumerate();
        BTreeSet::from_iter(sets.map(|(index, set)| {
            [set, game.position.flanks(index)].map(|own| listed(game, own.iter().copied()))
        }))
    };
    match [proved, other].map(|game| game.position.has_flanks()) {
        [false, false] => None,
        [true, false] => Some(format!("an overline does not win in it, but does in {name}")),
        [false, true] => Some(format!("an overline wins in it, but not in {name}")),
        [true, true] => {
            let [set, _] = flanked(proved).symmetric_difference(&flanked(other)).next()?.clone();
            Some(format!("the set {set} has other flanks in it than in {name}"))
        }
    }
}

fn position_difference(proved: &Game, given: &Game) -> Option<String> {
    let numbers = numbers_by_name(given.board());
    let state = |owner: Option<Side>| {
        owner.map_or("free".into(), |side| format!("{}'s", given.owner_of(side)))
    };
    for vertex in proved.board().vertices() {
        let name = proved.board().name(vertex);
        let (there, here) = (proved.position.owner(vertex), given.position.owner(numbers[name]));
        if there != here {
            return Some(format!("it has `{name}` as {}, not {}", state(there), state(here)));
        }
    }
    let [there, here] = [proved, given].map(|game| Some(listed(game, game.position.offer()?)));
    if there != here {
        let [there, here] = [there, here].map(|offer| offer.unwrap_or("nothing".into()));
        return Some(format!("it has {there} on offer, not {here}"));
    }
    // The chance is that before the next toss, whoever is named.
    let mover = given.player_of(proved.position.to_move());
    (mover != given.to_move() && !given.rules().has_random_turns())
        .then(|| format!("it has {mover} to move, not {}", given.to_move()))
}

pub(crate) fn order_difference(proved: &Game, given: &Game) -> Option<String> {
    let [there, here] = [proved, given].map(|game| {
        let covers = game.position.order().map_or(&[][..], |order| order.covers());
        BTreeSet::from_iter(covers.iter().map(|both| both.map(|vertex| game.board().name(vertex))))
    });
    let odd = there.symmetric_difference(&here).next()?;
    let has = if there.contains(odd) { "has" } else { "does not have" };
    Some(format!("it {has} `{}` directly below `{}`", odd[0], odd[1]))
}

fn turns_difference(proved: &Game, given: &Game) -> Option<String> {
    let (there, here) = (proved.position.turns(), given.position.turns());
    let bias = |turns: &Turns| format!("{}:{}", turns.bias[0], turns.bias[1]);
    if there.bias != here.bias {
        return Some(format!("its bias is {}, not {}", bias(there), bias(here)));
    }
    if there.monotone != here.monotone {
        let kind = |turns: &Turns| if turns.monotone { "monotone" } else { "strict" };
        return Some(format!("its turns are {}, not {}", kind(there), kind(here)));
    }
    if there.tokens != here.tokens {
        let tokens = |turns: &Turns| turns.tokens.unwrap_or(0);
        return Some(format!("its number of tokens is {}, not {}", tokens(there), tokens(here)));
    }
    // An opening may only spell out the bias, so it is the sizes that are compared.
    let starter = given.position.to_move() as usize;
    for turn in 0..there.opening.len().max(here.opening.len()) {
        let size =
            |turns: &Turns| *turns.opening.get(turn).unwrap_or(&turns.bias[(starter + turn) % 2]);
        if size(there) != size(here) {
            let stones = counted(size(there) as usize, "stone", "stones");
            return Some(format!("its turn {} has {stones}, not {}", turn + 1, size(here)));
        }
    }
    let [there, here] = [proved, given].map(|game| {
        let allowed = game.position.turns().first_moves.as_ref()?;
        Some(listed(game, allowed.iter().copied().filter(|&v| game.position.owner(v).is_none())))
    });
    (there != here).then(|| {
        let [there, here] = [there, here].map(|allowed| allowed.unwrap_or("any vertex".into()));
        format!("its first move may be {there}, not {here}")
    })
}

fn question_difference(proved: &Game, verdict: &Verdict, given: &Game) -> Option<String> {
    // Pairings and colourings belong to the position, whatever is asked about its play.
    if matches!(verdict.conclusion(), Conclusion::Pairing | Conclusion::Colouring) {
        return None;
    }
    let (there, here) = (proved.question(), given.question());
    let settles = match (there, here) {
        (Question::Shortest, Question::Value) => true,
        (Question::Value, Question::Shortest) => match *verdict {
            Verdict::Win(winner) => !given.position.rules().has_length(winner),
            _ => *verdict == Verdict::Draw,
        },
        // Who cannot win at all cannot win in time.
        (Question::Value, Question::Within(seeker, _)) => {
            let is_kept_from_winning = |(question, wins): (posgame_model::Question, bool)| {
                (given.player_of(question.seeker) == seeker) != wins
            };
            verdict.sections().into_iter().any(is_kept_from_winning)
        }
        // No head start helps against a runner who has won or can jump off the board.
        (Question::Value, Question::LeastHeadStart) => {
            let position = &given.position;
            let place = position.field().zip(position.runner());
            place.is_none_or(|(field, cell)| field.is_border(cell) || field.has_way_out(cell))
        }
        _ => proved.ask == given.ask,
    };
    (!settles).then(|| format!("it settles {there}, not {here}"))
}

/// The names of some vertices, in an order that does not depend on the board's.
fn listed(game: &Game, vertices: impl IntoIterator<Item = Vertex>) -> String {
    let mut vertices: Vec<_> = vertices.into_iter().collect();
    vertices.sort_by_key(|&vertex| game.board().name(vertex));
    vertices.dedup();
    format!("{{{}}}", format_vertices(game.board(), vertices, " "))
}

/// A vertex or winning set that only one of the boards has, in words.
fn board_difference(proved: &Hypergraph, other: &Hypergraph, name: &str) -> Option<String> {
    if proved == other {
        return None;
    }
    let (proved_numbers, numbers) = (numbers_by_name(proved), numbers_by_name(other));
    if let Some(extra) = proved.names().iter().find(|v| !numbers.contains_key(v.as_str())) {
        return Some(format!("{name} has no vertex `{extra}`"));
    }
    if let Some(lost) = other.names().iter().find(|v| !proved_numbers.contains_key(v.as_str())) {
        return Some(format!("it lacks the vertex `{lost}` of {name}"));
    }

    let renumbered = |set: &[Vertex]| {
        let mut set: Vec<_> = set.iter().map(|&vertex| numbers[proved.name(vertex)]).collect();
        set.sort_unstable();
        set
    };
    let proved_sets: BTreeSet<_> = proved.sets().map(renumbered).collect();
    let sets: BTreeSet<_> = other.sets().map(<[Vertex]>::to_vec).collect();
    let odd = proved_sets.symmetric_difference(&sets).next()?;
    let members = format_vertices(other, odd.iter().copied(), " ");
    Some(if sets.contains(odd) {
        format!("it lacks the winning set {{{members}}} of {name}")
    } else {
        format!("{name} has no winning set {{{members}}}")
    })
}

pub(crate) fn numbers_by_name(board: &Hypergraph) -> HashMap<&str, Vertex> {
    board.vertices().map(|vertex| (board.name(vertex), vertex)).collect()
}
