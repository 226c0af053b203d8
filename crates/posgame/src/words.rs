//! Results in words, as the command and the page both give them.

pub use posgame_model::{capitalised, uncertified};

use crate::text::counted;
use crate::{Argument, Estimate, Game, Outcome, Probability, Question, Solution, printable};

/// Longer fractions are shortened in text; JSON has them whole.
const LONGEST_FRACTION: usize = 120;
/// No more opening turns than this are spelt out.
const MOST_TURNS_NAMED: usize = 8;

/// "Maker wins within 4 turns", with a capital only if it starts with a name.
pub fn words(game: &Game, outcome: &Outcome, length: Option<u32>) -> String {
    match (outcome, game.question(), length) {
        (Outcome::Win(player), _, Some(length)) => {
            format!("{player} wins in {} and no fewer", turns(length))
        }
        (Outcome::Win(player), Question::Within(_, bound), _) => {
            format!("{player} wins within {}", turns(bound))
        }
        (Outcome::Win(player), ..) => format!("{player} wins"),
        (Outcome::NoWinWithinBound, Question::Within(player, bound), _) => {
            format!("{player} cannot force a win within {}", turns(bound))
        }
        (Outcome::Score(score), ..) => format!("the score is {score}"),
        (Outcome::Draw, ..) => "it is a draw".to_owned(),
        (Outcome::Chance(probability), ..) => {
            format!("{} wins with probability {}", game.players()[0], chance(probability))
        }
        _ => "unknown".to_owned(),
    }
}

/// A fraction, with its decimals.
pub fn chance(probability: &Probability) -> String {
    let (exact, rounded) = (probability.to_string(), rounded(probability.to_f64()));
    match exact.len() {
        1 => exact,
        ..=LONGEST_FRACTION => format!("{exact} (about {rounded})"),
        _ => format!("about {rounded} (--json gives the exact fraction)"),
    }
}

fn rounded(chance: f64) -> String {
    if chance > 0.0 && chance < 1e-3 { format!("{chance:.2e}") } else { format!("{chance:.4}") }
}

/// An estimate as a sentence, which says that it is one.
pub fn estimate_words(game: &Game, estimate: &Estimate) -> String {
    let [low, high] = estimate.interval.map(rounded);
    let advice = (estimate.likely_move.as_ref())
        .map(|name| format!(" The best move is probably {}.", moves(game, [name])));
    format!(
        "An estimate, which proves nothing: {} wins with probability about {} (95% interval {low} \
         to {high}; {} samples, seed {}).{}",
        game.players()[0],
        rounded(estimate.probability),
        count(estimate.samples),
        estimate.seed,
        advice.unwrap_or_default()
    )
}

/// Moves as they are printed, and can be typed back.
pub fn moves(game: &Game, names: impl IntoIterator<Item: AsRef<str>>) -> String {
    printable(&game.join_moves(names))
}

/// What is proved of a game's question although a limit came first, as a sentence.
#[cfg(feature = "cli")]
pub fn bounds(game: &Game, crate::Bounds { winner, at_least, at_most }: &crate::Bounds) -> String {
    let range = match (at_least, at_most) {
        (Some(least), Some(most)) => format!("at least {least} and at most {most}"),
        (Some(least), None) => format!("at least {least}"),
        (None, most) => format!("at most {}", most.unwrap_or_default()),
    };
    match (game.question(), winner) {
        (Question::LeastHeadStart, _) => format!("The least head start is {range}."),
        (_, Some(winner)) => format!("{winner} wins, and needs {range} turns."),
        (_, None) => format!("The score is {range}."),
    }
}

pub fn conclusion(game: &Game, solution: &Solution) -> String {
    let (outcome, mover) = (solution.outcome(), game.to_move());
    let words = words(game, &outcome, solution.length());
    let turn = solution.best_turn().map(|turn| moves(game, turn));
    let is_least = game.question() == Question::LeastHeadStart;
    if let Some(blocks) = solution.head_start().filter(|blocks| is_least || !blocks.is_empty()) {
        let size = is_least.then(|| format!(" with a head start of {} and no less", blocks.len()));
        let start = (!blocks.is_empty()).then(|| format!("blocking {}", moves(game, blocks)));
        let plan: Vec<_> =
            start.into_iter().chain(turn.map(|turn| format!("playing {turn}"))).collect();
        return format!(
            "{words}{}, for example by {}",
            size.unwrap_or_default(),
            plan.join(" and then ")
        );
    }
    match (&outcome, turn) {
        (Outcome::Win(winner), _) if game.is_over() => format!("{winner} has won"),
        _ if game.is_over() => words,
        _ if is_least => format!("{words} against any head start"),
        (Outcome::Chance(_), Some(turn)) => {
            format!("{words}; a best move for either player is {turn}")
        }
        (Outcome::Win(winner), Some(turn)) if *winner == mover => {
            format!("{words}, for example by playing {turn}")
        }
        (_, Some(turn)) => format!("{words}, for example after {mover} plays {turn}"),
        (Outcome::Win(winner), None) if *winner != mover => {
            format!("{words}, whatever {mover} plays")
        }
        (_, None) => words,
    }
}

pub fn effort(solution: &Solution) -> String {
    let how = match solution.method() {
        Some("position") => "the position as it stands".to_owned(),
        Some("potential") => "the Erdős-Selfridge criterion".to_owned(),
        Some("lehman") => "Lehman's theorem".to_owned(),
        Some("stealing") => "strategy stealing, which names no move".to_owned(),
        Some("mirror") => "the mirror pairing".to_owned(),
        Some("parity") => "the parity theorem for misère play".to_owned(),
        Some("diameter-pairing") => "the pairing that keeps two nodes apart".to_owned(),
        Some("pairing") => "a pairing".to_owned(),
        Some("beck") => "Beck's criterion".to_owned(),
        Some("components") => "its components".to_owned(),
        Some("tiling") => "a tiling".to_owned(),
        Some("window") => format!("a search of {} in a window", nodes(solution.nodes())),
        Some("grids") => "grids and pairs".to_owned(),
        Some("rank3") => "the method for sets of at most three free vertices".to_owned(),
        _ => format!("a search of {}", nodes(solution.nodes())),
    };
    let basis = solution.uncertified().map(|basis| format!(" {}", uncertified(basis)));
    format!(
        "Decided by {how}, in {}.{}",
        seconds(solution.elapsed().as_secs_f64()),
        basis.unwrap_or_default()
    )
}

/// An argument's outcome as in "Breaker wins", with a capital only if it starts with a name.
pub fn finding(outcome: &Outcome, argument: &Argument) -> String {
    match outcome {
        Outcome::Win(player) => format!("{player} wins"),
        Outcome::Draw => "it is a draw".into(),
        Outcome::CannotWin(player) => format!("{player} cannot force a win"),
        Outcome::ChanceAtMost(bound) => {
            format!("Maker's chance is at most {}", chance(bound))
        }
        Outcome::Pairable(true) => format!("there is a pairing for {}", argument.blocker()),
        Outcome::Pairable(false) => format!("there is no pairing for {}", argument.blocker()),
        Outcome::Colourable(true) => "there is a proper 2-colouring".into(),
        Outcome::Colourable(false) => "there is no proper 2-colouring".into(),
        _ => "unknown".into(),
    }
}

/// `0.004 s`, `72.150 s`.
pub fn seconds(seconds: f64) -> String {
    format!("{seconds:.3} s")
}

/// `1,234,567`.
pub fn count(count: u64) -> String {
    let digits = count.to_string();
    Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}

/// `1 class`, `1,200 classes`.
pub fn some(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {}", count(number), if number == 1 { one } else { many })
}

/// `1 node`, `1,200 nodes`.
pub fn nodes(nodes: u64) -> String {
    some(nodes, "node", "nodes")
}

/// `1 turn`, `4 turns`.
pub fn turns(turns: u32) -> String {
    counted(turns as usize, "turn", "turns")
}

/// The sizes of an opening's first turns, as in `1, 2, 2, ...`.
pub fn sizes(opening: &[u32]) -> String {
    let named = Vec::from_iter(opening.iter().take(MOST_TURNS_NAMED).map(u32::to_string));
    named.join(", ") + if opening.len() > MOST_TURNS_NAMED { ", ..." } else { "" }
}

/// `a, b or c`.
pub fn alternatives(words: &[String]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => words.concat(),
    }
}
