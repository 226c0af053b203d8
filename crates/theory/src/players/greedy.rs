//! The greedy strategies behind the criteria of Erdős and Selfridge, and of Beck.

use posgame_model::{Game, Move, Play, Player, Rules, Vertex};
use posgame_proof::turns;

use crate::open_sets::OpenSets;

/// A move, and in a few words why.
pub type Reply = (Move, &'static str);

/// The reason of a move in whose place any other would do.
pub const SPARE: &str = "a free move, since there is nothing to answer";

/// Where even the smallest set is larger than this, all weights are scaled up to stay above 0.
const LARGEST_UNSCALED: u32 = 32;

/// Whether this player has a greedy strategy under these rules.
pub fn is_greedy_player(rules: Rules, player: Player) -> bool {
    rules != Rules::Recycled && rules.picker() != Some(player)
}

/// Whose sets matter to a player, and by what factor each free vertex makes one lighter.
pub fn weighting(game: &Game, player: Player) -> (Player, f64) {
    let opponent = player.opponent();
    let [own, theirs] = [player, opponent].map(|player| f64::from(turns::largest(game, player)));
    let least = f64::from(turns::smallest_later(game, player));
    match game.rules() {
        Rules::MakerBreaker if player == Player::MAKER => (player, least / (least + theirs)),
        Rules::MakerBreaker | Rules::MakerMaker => (opponent, (1.0 + least).powf(-1.0 / theirs)),
        Rules::AvoiderEnforcer if player == Player::Other => (opponent, theirs / (theirs + 1.0)),
        Rules::AvoiderEnforcer | Rules::Misere => (player, own / (own + 1.0)),
        Rules::PickerChooser
        | Rules::ChooserPicker
        | Rules::PickerPainter
        | Rules::Scoring
        | Rules::StrongScoring
        | Rules::RandomTurn
        | Rules::Recycled
        | Rules::ChatNoir
        | Rules::Angel => (Player::Lead, 0.5),
    }
}

/// What each vertex weighs for a player: the sum over the sets that matter to them.
/// For Painter it is the red sets less the blue.
pub fn vertex_weights(game: &Game, player: Player) -> Vec<f64> {
    let (owner, ratio) = weighting(game, player);
    let sets = OpenSets::of(game, owner);
    let blue = (game.rules() == Rules::PickerPainter).then(|| OpenSets::of(game, Player::Other));
    let smallest = blue.iter().chain([&sets]).filter_map(OpenSets::smallest).min().unwrap_or(0);
    let shift = smallest.saturating_sub(LARGEST_UNSCALED);
    let mut weights = sets.weights(ratio, shift);
    for (weight, blue) in weights.iter_mut().zip(blue.iter().flat_map(|b| b.weights(ratio, shift)))
    {
        *weight -= blue;
    }
    weights
}

pub(super) fn reply(game: &Game) -> Option<Reply> {
    let (rules, mover) = (game.rules(), game.to_move());
    is_greedy_player(rules, mover).then_some(())?;
    let moves = game.legal_moves();
    let may_stop = moves.last() == Some(&Move::Done);
    if may_stop && rules.is_avoidance() {
        return Some((Move::Done, "no more than is due"));
    }
    if rules.winner_by_set(mover) == Some(mover) && rules.picker().is_none() {
        let last = game.open_sets_of(mover).filter(|(_, set)| set.len() == 1);
        let mut wins = last.map(|(_, set)| Move::Take(set[0]));
        if let Some(step) = wins.find(|step| moves.binary_search(step).is_ok()) {
            return Some((step, "the last vertex of a set"));
        }
    }
    let weights = vertex_weights(game, mover);
    let by_weight = |a: &Vertex, b: &Vertex| weights[*a as usize].total_cmp(&weights[*b as usize]);
    let vertices = moves.iter().filter_map(|step| match *step {
        Move::Take(vertex) => Some(vertex),
        _ => None,
    });
    Some(if rules.play() == Play::Painting {
        let red = vertices.min_by(by_weight)?;
        let step =
            if may_stop && weights[red as usize] > 0.0 { Move::Done } else { Move::Take(red) };
        (step, "the choice that leaves the lower potential")
    } else if rules.is_avoidance() {
        (Move::Take(vertices.min_by(by_weight)?), "the lightest vertex")
    } else {
        (Move::Take(vertices.rev().max_by(by_weight)?), "the heaviest vertex")
    })
}

/// The move of a plan that has nothing to answer.
pub(super) fn spare_move(game: &Game) -> Option<Reply> {
    let step = reply(game).map(|reply| reply.0).or_else(|| game.legal_moves().pop())?;
    Some((step, SPARE))
}
