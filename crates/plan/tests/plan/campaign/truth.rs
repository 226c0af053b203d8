//! Whether a statement is true, by brute force. `None` if its game is too large for that.

use std::collections::HashMap;

use posgame_model::lattice::{Cell, LatticeGame};
use posgame_model::{Ending, Game, Player, Question, Rules, Turns, Vertex};
use posgame_proof::{LatticeVerdict, Verdict, with_head_start};

use super::minimax::{Minimax, makers_chance};

const MOST_FREE: usize = 11;

pub fn of_finite(game: &Game, verdict: &Verdict) -> Option<bool> {
    let free = Vec::from_iter(game.owned_by(None));
    if free.len() > MOST_FREE || game.validate().is_err() {
        return game.validate().is_err().then_some(false);
    }
    let choices = || {
        (0..1 << free.len()).map(|bits: u32| {
            let free = &free;
            move |vertex| {
                game.owner(vertex).unwrap_or_else(|| {
                    Player::BOTH[(bits >> free.binary_search(&vertex).unwrap() & 1) as usize]
                })
            }
        })
    };
    let fraction = |text: &str| {
        let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
        top.parse::<f64>().unwrap() / bottom.parse::<f64>().unwrap()
    };
    Some(match *verdict {
        Verdict::Score(stated) => score(game, &mut HashMap::new()) == stated,
        Verdict::ChanceAtMost(ref bound) => fraction(&makers_chance(game)) <= fraction(bound),
        Verdict::LeastHeadStart(least) => {
            let question = Question { seeker: Player::KEEPER, within: None };
            let wins =
                |&blocks: &u32| Minimax::default().answer(&with_head_start(game, blocks), question);
            (0..=least).find(wins) == Some(least)
        }
        Verdict::Pairing | Verdict::NoPairing => {
            let owns = |colour: &dyn Fn(Vertex) -> Player| {
                has_set(game, Player::Lead, Player::Lead, colour)
            };
            let sets = choices().filter(|colour| owns(colour)).map(|colour| {
                Vec::from_iter(free.iter().copied().filter(|&v| colour(v) == Player::Lead))
            });
            let mut sets = Vec::from_iter(sets);
            sets.sort_by_key(Vec::len);
            has_pairing(&sets, &mut Vec::new()) == (*verdict == Verdict::Pairing)
        }
        Verdict::Colourable { balanced } | Verdict::Uncolourable { balanced } => {
            let count = game.board().vertex_count();
            let side = |owner| if game.rules().has_draws() { owner } else { Player::Lead };
            let exists = choices().any(|colour| {
                let leads = game.board().vertices().filter(|&v| colour(v) == Player::Lead).count();
                (!balanced || (2 * leads).abs_diff(count) <= 1)
                    && !Player::BOTH
                        .into_iter()
                        .any(|owner| has_set(game, side(owner), owner, &colour))
            });
            exists == matches!(verdict, Verdict::Colourable { .. })
        }
        _ => Minimax::default().is_true(game, verdict),
    })
}

/// Whether one player's vertices hold a set of `side`'s.
fn has_set(game: &Game, side: Player, owner: Player, colour: &dyn Fn(Vertex) -> Player) -> bool {
    let is_owned = |vertex| colour(vertex) == owner;
    let is_listed = || game.board_of(side).sets().any(|set| set.iter().copied().all(is_owned));
    game.goal().map_or_else(is_listed, |goal| goal.is_met(side, is_owned))
}

fn has_pairing(sets: &[Vec<Vertex>], pairs: &mut Vec<[Vertex; 2]>) -> bool {
    let is_open =
        |set: &&Vec<Vertex>| !pairs.iter().any(|pair| pair.iter().all(|v| set.contains(v)));
    let Some(set) = sets.iter().find(is_open) else { return true };
    let unpaired =
        Vec::from_iter(set.iter().copied().filter(|v| !pairs.as_flattened().contains(v)));
    (0..unpaired.len()).any(|high| {
        (0..high).any(|low| {
            pairs.push([unpaired[low], unpaired[high]]);
            let is_found = has_pairing(sets, pairs);
            pairs.pop();
            is_found
        })
    })
}

type Scores = HashMap<(Vec<Option<Player>>, Player, Turns), i32>;

fn score(game: &Game, known: &mut Scores) -> i32 {
    if let Some(Ending::Score(score)) = game.ending() {
        return score;
    }
    let key = (
        game.board().vertices().map(|v| game.owner(v)).collect(),
        game.to_move(),
        game.turns().clone(),
    );
    if let Some(&score) = known.get(&key) {
        return score;
    }
    let scores = game.legal_moves().into_iter().map(|step| {
        let mut next = game.clone();
        next.make(step).unwrap();
        score(&next, known)
    });
    let best = if game.to_move() == Player::Lead { scores.max() } else { scores.min() }.unwrap();
    *known.entry(key).or_insert(best)
}

/// What can be tried of it on a line: a blocker must hold every window, and a window that is said to be won must be.
pub fn of_infinite(game: &LatticeGame, verdict: &LatticeVerdict, text: &str) -> Option<bool> {
    let window = text.lines().find_map(|line| line.strip_prefix("window"));
    let cells = window
        .map(|line| Vec::from_iter(line.split_whitespace().map(|x| vec![x.parse().unwrap()])));
    let cells: Vec<Cell> = cells.unwrap_or_else(|| (0..10).map(|x| vec![x]).collect());
    let mut finite = Game::new(game.board.restricted_to(&cells).ok()?, Rules::MakerBreaker);
    finite.set_turns(game.window_turns());
    (game.board.dimension() == 1).then_some(())?;
    match (verdict, game.turns_like_maker_breaker()) {
        (LatticeVerdict::NoPairing, _) if window.is_some() => {
            of_finite(&finite, &Verdict::NoPairing)
        }
        // Density needs a long box; the pairs of a ring would repeat along the line.
        (LatticeVerdict::NoPairing, _) => Some((10..14).all(|length| {
            let around = |shape: &Vec<Cell>, start: i64| {
                Vec::from_iter(shape.iter().map(|cell| ((cell[0] + start) % length) as Vertex))
            };
            let is_short = game.board.shapes().iter().flatten().all(|cell| 2 * cell[0] < length);
            let sets = (0..length).flat_map(|start| {
                game.board.shapes().iter().map(move |shape| around(shape, start))
            });
            !is_short || !has_pairing(&Vec::from_iter(sets), &mut Vec::new())
        })),
        (LatticeVerdict::Win(Player::Lead), Some(turns)) => {
            of_finite(&finite, &Verdict::WinWithin(Player::Lead, turns))
        }
        (LatticeVerdict::Win(Player::Lead), None) => {
            of_finite(&finite, &Verdict::Win(Player::Lead))
        }
        _ => of_finite(&finite, &Verdict::Win(Player::Other)),
    }
}
