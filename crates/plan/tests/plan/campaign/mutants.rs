//! Changes to a certificate that are likely to be read to the end.

use fastrand::Rng;
use posgame_model::{Player, Rules};

const RESULTS: [&str; 11] = [
    "winner",
    "draw",
    "no-win",
    "chance",
    "score",
    "pairing",
    "no-pairing",
    "colourable",
    "uncolourable",
    "least-head-start",
    "end",
];

/// The header up to the result, the result, and the proof.
fn parts(text: &str) -> [String; 3] {
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let is_result =
        |line: &&str| line.split_whitespace().next().is_some_and(|word| RESULTS.contains(&word));
    let at = lines.iter().position(is_result).unwrap_or(lines.len());
    let next = lines.len().min(at + 1);
    [&lines[..at], &lines[at..next], &lines[next..]].map(|lines| lines.concat())
}

/// `other` is a proof of the same sort.
pub fn of(proof: &str, other: &str, rng: &mut Rng) -> String {
    (0..[1, 1, 2, 3][rng.usize(..4)])
        .fold(proof.into(), |text: String, _| changed(&text, other, rng))
}

fn changed(text: &str, other: &str, rng: &mut Rng) -> String {
    let [header, result, proof] = parts(text);
    let rules = Rules::every().find(|rules| header.contains(&format!("rules {}\n", rules.name())));
    let (rules, lines) =
        (rules.unwrap_or(Rules::MakerBreaker), Vec::from_iter(text.split_inclusive('\n')));
    let players = Player::BOTH.map(|player| rules.player_name(player));
    let (player, [a, b]) = (players[rng.usize(..2)], [rng.u32(..8), rng.u32(..4)]);
    // A change to all alike keeps inner certificates in step with the outer one.
    let times = if rng.bool() { 1 } else { usize::MAX };
    match rng.u8(..12) {
        0 => parts(other)[0].clone() + &result + &proof,
        1 => header + &renamed(&(result + &proof), players, [players[1], players[0]]),
        2 => {
            let new = rng.choice(Vec::from_iter(Rules::every())).unwrap();
            let text = text
                .replace(&format!("rules {}\n", rules.name()), &format!("rules {}\n", new.name()));
            let text = renamed(&text, players, Player::BOTH.map(|player| new.player_name(player)));
            if new == Rules::Recycled {
                inserted(&text, &format!("tokens {b}\n"), times)
            } else {
                text
            }
        }
        3 => {
            let lines = [
                format!("bias {} {}\n", 1 + a % 2, 1 + b % 3),
                format!("opening {} {}\n", 1 + a % 3, 1 + b % 2),
                format!("first-moves {a} {b}\n"),
                format!("below {a} {b}\n"),
                "monotone\n".into(),
            ];
            inserted(text, &rng.choice(lines).unwrap(), times)
        }
        4 => text.replacen("to-move", &format!("owned {player} {a}\nto-move"), times),
        5 => {
            let bound = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["winner" | "no-win", _] | ["section", _, _] => {
                    format!("{} within {b}\n", line.trim_end())
                }
                [ref start @ .., "within", _] if a < 4 => format!("{}\n", start.join(" ")),
                [ref start @ .., word @ ("within" | "shortest"), _] => {
                    format!("{} {word} {b}\n", start.join(" "))
                }
                _ => line.into(),
            };
            lines.into_iter().map(bound).collect()
        }
        _ if lines.len() < 3 => text.into(),
        kind => {
            // Half of the changes go to the statement, of which the names matter least.
            let end = if rng.bool() { header.lines().count() + 1 } else { lines.len() };
            let places = (2..end.min(lines.len())).filter(|&at| !lines[at].starts_with("vert"));
            let at = rng.choice(Vec::from_iter(places)).unwrap_or(2);
            let new = match kind {
                6 => String::new(),
                7 => lines[rng.usize(at..lines.len())].into(),
                _ => with_another_word(lines[at], players, rng),
            };
            let is_changed = |place: usize| place == at || times > 1 && lines[place] == lines[at];
            (0..lines.len())
                .map(|place| if is_changed(place) { &new } else { lines[place] })
                .collect()
        }
    }
}

/// Puts a line before the position, or before the result of an infinite game.
fn inserted(text: &str, line: &str, times: usize) -> String {
    let marks = ["\non-offer", "\nowned", "\nto-move", "\nwinner"];
    let mark = marks.into_iter().min_by_key(|mark| text.find(mark).unwrap_or(usize::MAX)).unwrap();
    text.replacen(mark, &format!("\n{line}{}", &mark[1..]), times)
}

fn renamed(text: &str, old: [&str; 2], new: [&str; 2]) -> String {
    let name = |word| old.iter().position(|&name| name == word).map_or(word, |at| new[at]);
    text.lines().map(|line| Vec::from_iter(line.split(' ').map(name)).join(" ") + "\n").collect()
}

fn with_another_word(line: &str, players: [&str; 2], rng: &mut Rng) -> String {
    let mut words = Vec::from_iter(line.split_whitespace().map(String::from));
    if words.len() > 1 {
        let at = rng.usize(1..words.len());
        match (words[at].parse::<i64>(), rng.u8(..6)) {
            (_, 0) => drop(words.remove(at)),
            (_, 1) => words.insert(at + 1, rng.u32(..9).to_string()),
            (Ok(_), 2) => words[at] = rng.u32(..9).to_string(),
            (Ok(number), _) => words[at] = (number + [-1, 1][rng.usize(..2)]).to_string(),
            (Err(_), _) => match u64::from_str_radix(&words[at], 16) {
                Ok(cells) => words[at] = format!("{:x}", cells ^ 1 << rng.u32(..25)),
                Err(_) => {
                    words[at] =
                        renamed(&words[at], players, [players[1], players[0]]).trim_end().into()
                }
            },
        }
    }
    words.join(" ") + "\n"
}
