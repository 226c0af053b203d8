//! A position as the page shows it. Its type is `View` in `web/types.js`.

use posgame_games::{Notation, Ply};
use posgame_model::{
    Ending, Game as Position, Move, Network, Play, Player as Side, Rules, Tile, Vertex,
};
use posgame_theory::players;
use serde_json::{Map, Value, json};

use super::board::{self, family_of};
use super::request::Request;
use super::stage::Stage;
use super::wording::reworded;
use super::{rules, sets};
use crate::puzzles::tiger_points;
use crate::text::counted;
use crate::{Game, picture};

pub fn of(stage: &Stage, request: &Request) -> Value {
    let (game, position, endless) = (&stage.game, &stage.game.position, stage.endless());
    let (mover, notation) = (position.to_move(), Notation::new(position));
    let board = match endless {
        Some(infinite) => {
            json!({ "shape": if infinite.game.is_hex { "hexagon" } else { "square" }, "endless": "down" })
        }
        None => board::of(game),
    };
    let must_lift = position
        .turns()
        .tokens
        .is_some_and(|all| position.owned_by(Some(mover)).count() >= all as usize);
    let turn = match () {
        () if game.is_over() => "over",
        () if position.rules().picker() == Some(mover) => "offer",
        () if must_lift => "lift",
        () => "take",
    };
    let moves = if turn == "take" && endless.is_none() && !board.is_null() {
        position.legal_moves()
    } else {
        Vec::new()
    };
    let takes =
        moves.iter().flat_map(|&step| parts(step).into_iter().map(move |vertex| (vertex, step)));
    let takes = Map::from_iter(
        takes.map(|(vertex, step)| (game.board().name(vertex).into(), notation.name(step).into())),
    );
    let last = request.moves.last().and_then(|name| notation.parse_name(name).ok());
    let mut last = Vec::from_iter(last.into_iter().flatten().flat_map(parts));
    if let Some(history) = game.history.as_ref().filter(|_| request.moves.is_empty())
        && let Some(&Ply::Stone(_, vertex)) =
            history.1.plies.iter().rfind(|ply| ply.mover().is_some())
    {
        last.push(vertex);
    }
    json!({
        "key": stage.key,
        "startKey": stage.start_key,
        "name": game.name(),
        "rules": position.rules().name(),
        "heading": game.describe_rules(),
        "rulesText": rules::text(&stage.start),
        "question": rules::question(stage),
        "about": sets::about(stage),
        "players": game.players().map(|player| player.to_string()),
        "roles": rules::roles(game),
        "stoneNames": Side::BOTH.map(|side| game.stone_name(side)),
        "look": look(game),
        "board": board,
        "stones": Side::BOTH.map(|side| stage.names(position.owned_by(Some(side)))),
        "mover": mover as usize,
        "movers": Vec::from_iter(stage.movers.iter().map(|&side| side as usize)),
        "turn": turn,
        "due": due(stage),
        "record": stage.contents.record,
        "graphs": stage.contents.graphs,
        "takes": endless.is_none().then_some(takes),
        "pass": moves.contains(&Move::Done).then(|| notation.name(Move::Done)),
        "offer": stage.names(position.offer().into_iter().flatten()),
        "last": stage.names(last),
        "winner": match position.ending() { Some(Ending::Win(side)) => Some(side as usize), _ => None },
        "winning": stage.names(built(position).or_else(|| picture::completed(game)).unwrap_or_default()),
        "state": state(game, turn),
        "strategies": Side::BOTH.map(|side| strategies(stage, side)),
        "overlays": overlays(stage),
        "hasCriteria": game.require_sets().is_ok(),
        "warnings": Vec::from_iter(game.warnings().map(reworded)),
        "certificate": stage.certificate.as_ref().map(|opened| json!({ "statement": certified(stage, &opened.statement), "winner": opened.winner.map(|side| side as usize) })),
        "points": (request.blocks > 0).then(|| points(stage, request)),
    })
}

/// In Trap the Tiger: what the level has scored, or would if the next block ended it; and the same after one more hint.
fn points(stage: &Stage, request: &Request) -> [usize; 2] {
    /// A hint costs as much as so many blocks.
    const HINT_BLOCKS: usize = 5;
    let blocks = stage.movers.iter().filter(|&&side| side == Side::KEEPER).count();
    let spent =
        blocks + usize::from(!stage.game.is_over()) + HINT_BLOCKS * usize::from(request.hints);
    [spent, spent + HINT_BLOCKS].map(|moves| tiger_points(request.blocks.into(), moves))
}

/// The sizes of the next turns, in a game where those depend on the moves so far.
fn due(stage: &Stage) -> Option<String> {
    let (position, turns) = (&stage.game.position, stage.game.position.turns());
    let usual = [turns.bias[position.to_move() as usize]];
    let sizes = if turns.opening.is_empty() { &usual[..] } else { &turns.opening };
    let is_plain = stage.start.position.turns().are_single() && turns.opening.is_empty();
    (!is_plain).then(|| Vec::from_iter(sizes.iter().map(u32::to_string)).join(","))
}

/// A certificate's statement, which is about the position that it starts from.
fn certified(stage: &Stage, statement: &str) -> String {
    match stage.movers.len() {
        _ if stage.game.rules().has_random_turns() => format!("Before the first toss: {statement}"),
        0 => statement.into(),
        moves => format!("{} ago: {statement}", counted(moves, "move", "moves")),
    }
}

/// The vertices that a move names.
pub fn parts(step: Move) -> Vec<Vertex> {
    match step {
        Move::Take(vertex) => vec![vertex],
        Move::Offer(both) => both.into(),
        Move::Shift { from, to } => vec![from, to],
        Move::Done => Vec::new(),
    }
}

/// A minimal part of a player's stones that meets the goal.
pub fn built(position: &Position) -> Option<Vec<Vertex>> {
    const MOST_STONES: usize = 1_000;
    let goal = position.goal().filter(|_| position.ending().is_some())?;
    // In Hex, whoever has stopped the opponent has a chain too.
    let has_no_draws = position.network().is_some_and(Network::has_no_draws);
    let builds = |&side: &Side| has_no_draws || position.rules().winner_by_set(side).is_some();
    Side::BOTH.into_iter().filter(builds).find_map(|side| {
        let meets =
            |kept: &[Vertex]| goal.is_met(side, |vertex| kept.binary_search(&vertex).is_ok());
        let mut kept = Vec::from_iter(position.owned_by(Some(side)));
        (kept.len() <= MOST_STONES && meets(&kept)).then_some(())?;
        for at in (0..kept.len()).rev() {
            let vertex = kept.remove(at);
            if !meets(&kept) {
                kept.insert(at, vertex);
            }
        }
        Some(kept)
    })
}

fn look(game: &Game) -> &'static str {
    let has_stones = || {
        game.players()[0].name() == "black"
            || family_of(game.spec())
                .is_some_and(|family| ["gomoku", "connect6", "connect4"].contains(&family.name()))
    };
    match game.position.rules().play() {
        Play::Chase(Tile::Hexagon) => "cat",
        Play::Chase(Tile::Square) => "angel",
        Play::Painting => "paint",
        Play::Turns | Play::Offers(_) | Play::Coin | Play::Tokens => {
            if has_stones() {
                "stones"
            } else {
                "marks"
            }
        }
    }
}

fn state(game: &Game, turn: &str) -> String {
    let (mover, position) = (game.to_move(), &game.position);
    match (turn, position.turns().due(position.to_move())) {
        ("lift", _) => format!("{mover} to move a token."),
        ("take", _) if game.rules().has_random_turns() => {
            format!("The coin gives {mover} the move.")
        }
        ("take", due @ 2..) => format!("{mover} to move, with {due} moves left in this turn."),
        _ => picture::state(game),
    }
}

fn strategies(stage: &Stage, side: Side) -> Vec<&'static str> {
    let (game, rules) = (&stage.game, stage.game.position.rules());
    let has_theory = game.require_sets().is_ok();
    let blocks = has_theory
        && side == Side::Other
        && matches!(rules, Rules::MakerBreaker | Rules::MakerMaker | Rules::Recycled);
    let offered = [
        (
            "certificate",
            stage.certificate.as_ref().is_some_and(|opened| opened.winner == Some(side)),
        ),
        ("perfect", true),
        ("shortest-path", game.is_chase() && side == Side::RUNNER),
        ("potential", has_theory && players::is_greedy_player(rules, side)),
        ("pairing", blocks),
        ("tiling", blocks && stage.infinite.is_some()),
        ("random", true),
    ];
    offered.into_iter().filter_map(|(name, fits)| fits.then_some(name)).collect()
}

pub fn overlays(stage: &Stage) -> Vec<&'static str> {
    let (position, is_finite) = (&stage.game.position, stage.endless().is_none());
    let offered = [
        ("values", is_finite),
        ("potential", stage.game.require_sets().is_ok()),
        ("pairing", stage.game.require_sets().is_ok()),
        ("tiling", stage.infinite.is_some()),
        (
            "zone",
            is_finite
                && position.rules() == Rules::MakerBreaker
                && position.turns().are_single()
                && position.is_classical(),
        ),
    ];
    offered.into_iter().filter_map(|(name, fits)| fits.then_some(name)).collect()
}
