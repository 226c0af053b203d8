//! Matches between the project's players, on boards too large to solve.

mod referee;
mod series;
mod stars;
mod tactics;
mod weights;

use fastrand::Rng;
use posgame_model::{Conclusion, Game, Hypergraph, Move, Player, Rules};
use posgame_theory::{Effort, Halt};

pub(crate) use self::referee::holds;
use self::referee::{Referee, only_takes};
pub use self::series::{Series, Style};
use self::tactics::{Mover, Tactic};
use crate::{Played, Tally, tally};

const MOVES_PER_LOOK: usize = 64;

/// Plays them. The error says why a player or a random board does not fit the game.
pub fn play(game: &Game, series: &Series, effort: &Effort) -> Result<Tally, String> {
    let (rules, is_random_board) = (game.rules(), series.keep < 1.0);
    if is_random_board && (rules == Rules::Recycled || game.field().is_some()) {
        return Err(format!("{} has no random boards", rules.name()));
    }
    let is_theory = |style: &Style| matches!(style, Style::Potential | Style::Pairing);
    if rules.is_scored() {
        return Err(format!("{} has no winner to count", rules.name()));
    } else if !game.is_classical() && (is_random_board || series.styles.iter().any(is_theory)) {
        return Err(
            "on a board with an order or with overlines, only `random` and `perfect` play, and on all of it".into()
        );
    }
    let has_two_builders = rules.winner_by_set(Player::Other).is_some();
    let needs_sets = (is_random_board && has_two_builders)
        || (!only_takes(game) && series.styles.contains(&Style::Potential));
    let game = &if needs_sets {
        game.listed(Conclusion::Play).map_err(|cause| format!("for this, {cause}"))?
    } else {
        game.clone()
    };
    let tactics = match Player::BOTH.map(|side| Tactic::prepare(game, side, series, effort)) {
        [Ok(leads), Ok(others)] => [leads, others],
        [Err(Halt::Refused(cause)), _] | [_, Err(Halt::Refused(cause))] => return Err(cause),
        [Err(Halt::Limit(limit)), _] | [_, Err(Halt::Limit(limit))] => {
            return Ok(Tally { limit: Some(limit), ..Tally::default() });
        }
    };
    tally(series.games, series.seed, effort, |random| {
        let start = if is_random_board { thinned(game, series.keep, random) } else { game.clone() };
        let mut movers =
            Player::BOTH.map(|side| Mover::new(&tactics[side as usize], &start, side, random));
        let ending = if only_takes(game) {
            play_by_takes(&start, &mut movers, random, effort)?
        } else {
            play_by_the_rules(&start, &mut movers, series.rounds, random, effort)?
        };
        Ok(Played { ending, guesses: movers.iter().map(|mover| mover.guesses).sum() })
    })
}

/// A vertex that is dropped goes to the other player, and counts for nobody.
fn thinned(game: &Game, keep: f64, random: &mut Rng) -> Game {
    let is_dropped = Vec::from_iter(
        game.board().vertices().map(|vertex| game.owner(vertex).is_none() && random.f64() >= keep),
    );
    let mut thin = game.clone();
    if game.rules().winner_by_set(Player::Other).is_some() {
        let [leads, others] = Player::BOTH.map(|owner| {
            let kept = game
                .board_of(owner)
                .sets()
                .filter(|set| set.iter().all(|&vertex| !is_dropped[vertex as usize]));
            Hypergraph::numbered(is_dropped.len(), kept).expect("it is part of a board")
        });
        thin = Game::new(leads, game.rules());
        thin.set_other_board(others);
        thin.set_turns(game.turns().clone());
        thin.set_to_move(game.to_move());
    }
    for vertex in game.board().vertices() {
        thin.set_owner(
            vertex,
            game.owner(vertex).or(is_dropped[vertex as usize].then_some(Player::Other)),
        );
    }
    thin
}

/// A move costs only the sets through its vertex.
fn play_by_takes(
    start: &Game,
    movers: &mut [Mover; 2],
    random: &mut Rng,
    effort: &Effort,
) -> Result<Option<posgame_model::Ending>, Halt> {
    let (mut game, mut referee) = (start.clone(), Referee::new(start));
    let mut shuffled = Vec::from_iter(game.owned_by(None));
    random.shuffle(&mut shuffled);
    for moves in 0..shuffled.len() {
        if referee.ending().is_some() {
            break;
        } else if moves % MOVES_PER_LOOK == 0 {
            effort.poll()?;
        }
        if game.rules() == Rules::RandomTurn {
            game.set_to_move(Player::BOTH[random.usize(..2)]);
        }
        let mover = game.to_move();
        let vertex = match movers[mover as usize].choose(&game, random, effort)? {
            Some(Move::Take(vertex)) => vertex,
            _ => std::iter::from_fn(|| shuffled.pop())
                .find(|&vertex| game.owner(vertex).is_none())
                .expect("one is free"),
        };
        game.play_unchecked(vertex);
        referee.note(vertex, mover);
        movers.iter_mut().for_each(|watcher| watcher.note(vertex, mover));
    }
    Ok(referee.judge(&game))
}

fn play_by_the_rules(
    start: &Game,
    movers: &mut [Mover; 2],
    rounds: u32,
    random: &mut Rng,
    effort: &Effort,
) -> Result<Option<posgame_model::Ending>, Halt> {
    let mut game = start.clone();
    for _ in 0..if game.rules() == Rules::Recycled { 2 * u64::from(rounds) } else { u64::MAX } {
        effort.poll()?;
        let legal = game.legal_moves();
        let Some(&any) = random.choice(&legal) else { break };
        let step = movers[game.to_move() as usize].choose(&game, random, effort)?;
        game.make(step.unwrap_or(any)).expect("a player's move is legal");
    }
    Ok(Some(game.ending().unwrap_or(game.rules().ending_without_set())))
}
