//! What is drawn over a board. Its type is `Overlay` in `web/types.js`.

use posgame_model::Conclusion;
use posgame_proof::Verdict;
use posgame_theory::{Plan, players};
use serde_json::{Value, json};

use super::job::Job;
use super::opponent::{guidance, player_of};
use super::request::Request;
use super::stage::Stage;
use super::strategy::{argument, before_moves, slid, subject};
use super::verdict::scoped;
use crate::json::merged;
use crate::{Error, Game, Question, Result};

/// The game with listed sets whose proof has this one's zone, and whether the players have changed places in it.
pub fn with_zones(game: &Game) -> Result<(Game, bool)> {
    match game.position.dual(Conclusion::Play) {
        Some(position) => Ok((Game { position, ..game.clone() }, true)),
        None => Ok((game.listed()?, false)),
    }
}

pub fn zone(request: &Request, job: &Job) -> Result<Value> {
    let stage = Stage::load(request, 0, job)?;
    stage.game.require_sets()?;
    let mut game = stage.game.clone();
    game.set_question(Question::Value)?;
    let (zone, winner) = match guidance(&stage, request, job)? {
        Some((guidance, winner)) => (guidance.zone, winner),
        None => {
            let (listed, is_dual) = with_zones(&game)?;
            // A theorem has no zone.
            let solution =
                job.solver().without("theorems".parse()?).certify(true).solve(&listed)?;
            solution.outcome().limit().map_or(Ok(()), |limit| Err(Error::at(limit)))?;
            let mut text = Vec::new();
            solution
                .certificate()
                .into_iter()
                .try_for_each(|proof| proof.write(&mut text))
                .map_err(Error::input)?;
            let player = player_of(&text, job)?
                .ok_or_else(|| Error::input("zones are for Maker-Breaker with one stone a turn"))?;
            let zone = player.after(&[]).map(|guidance| guidance.zone).unwrap_or_default();
            (zone, if is_dual { player.winner().opponent() } else { player.winner() })
        }
    };
    let [winner, loser] = [winner, winner.opponent()].map(|side| stage.game.player_of(side));
    let caption =
        format!("{winner} wins inside this zone, even if {loser} gets everything outside it.");
    let caption = scoped(&stage, &game, &caption);
    Ok(json!({ "key": stage.key, "caption": caption, "zone": stage.names(zone) }))
}

/// A pairing or a tiling, for the position before the moves.
pub fn plan(name: &str, request: &Request, job: &Job) -> Result<Value> {
    let stage = Stage::load(request, 0, job)?;
    let (found, moved) = match name {
        "pairing" => slid(job.solver().find_pairing(subject(&stage)?)?, request.slides)?,
        _ => (argument(&stage, request, name, &job.solver())?, Vec::new()),
    };
    found.finding()?;
    let cells = stage.infinite.as_ref().map_or(&[][..], |infinite| &infinite.cells);
    let named = |pairs: &[[u32; 2]]| json!({ "pairs": Vec::from_iter(pairs.iter().map(|&pair| stage.names(pair))) });
    let drawn = match (&found.inner.plan, stage.endless()) {
        (Some(Plan::Pairs(pairs)), _) => named(pairs),
        (Some(Plan::Periodic(periodic)), None) => named(&players::pairs_among(periodic, cells)),
        (Some(Plan::Periodic(periodic)), _) => {
            json!({ "period": periodic.period.basis(), "dominoes": periodic.pairs, "moved": moved })
        }
        (Some(Plan::Tiling(tiling)), Some(_)) => {
            json!({ "period": tiling.period.basis(), "tiles": Vec::from_iter(tiling.tiles.iter().flat_map(|tile| tile.placed())) })
        }
        _ => json!({}),
    };
    let slides = (request.slides > 0).then(|| {
        format!(
            "The last slide moved {} pairs of each period, and every set still holds a pair.",
            moved.len()
        )
    });
    let gist = match (&found.inner.plan, &found.inner.verdict) {
        (Some(Plan::Pairs(_) | Plan::Periodic(_)), _) => "green bars join the partners",
        (Some(Plan::Tiling(_)), _) => {
            "each patch of colour is a tile, and a move is answered in its own"
        }
        (_, Some(Verdict::NoPairing)) => "there is no pairing",
        _ if name == "pairing" => "no pairing was found",
        _ => "no tiling was found",
    };
    let reason = slides.as_deref().unwrap_or(found.reason());
    let caption = format!("{} {gist}. {reason}", before_moves(&stage));
    Ok(merged(json!({ "key": stage.start_key, "caption": caption }), drawn))
}
