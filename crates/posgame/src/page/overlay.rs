//! What is drawn over a board. Its type is `Overlay` in `web/types.js`.

use posgame_model::lattice::Cell;
use posgame_model::{Conclusion, Player as Side};
use posgame_theory::{Plan, players};
use serde_json::{Map, Value, json};

use super::job::Job;
use super::opponent::{guidance, player_of};
use super::request::Request;
use super::stage::Stage;
use super::strategy::{argument, before_moves, slid, subject};
use super::verdict::scoped;
use crate::json::merged;
use crate::{Error, Game, Question, Result};

pub fn potential(request: &Request, job: &Job) -> Result<Value> {
    let stage = Stage::load(request, 0, job)?;
    stage.game.require_sets()?;
    let position = stage.game.listed()?.position;
    let side =
        Some(position.to_move()).filter(|&side| players::is_greedy_player(position.rules(), side));
    let side = side.unwrap_or(position.rules().picker().map_or(Side::Other, Side::opponent));
    let weights = players::vertex_weights(&position, side);
    // Near the rim of a window, sets are missing.
    let whole =
        stage.endless().map(|infinite| infinite.game.shapes().map(<[Cell]>::len).sum::<usize>());
    let mut through = vec![0; weights.len()];
    position.board().sets().flatten().for_each(|&vertex| through[vertex as usize] += 1);
    let shown = Vec::from_iter(
        position.owned_by(None).filter(|&v| whole.is_none_or(|whole| through[v as usize] == whole)),
    );
    let heaviest =
        shown.iter().map(|&v| weights[v as usize].abs()).fold(f64::MIN_POSITIVE, f64::max);
    let heat = shown.iter().map(|&v| {
        (position.board().name(v).to_owned(), json!(weights[v as usize].abs() / heaviest))
    });
    let mut caption =
        format!("The weights for {}, in per cent of the heaviest.", stage.game.player_of(side));
    if position.is_plain() && stage.infinite.is_none() {
        let sum: f64 = position.open_sets().map(|(_, set)| 0.5_f64.powi(set.len() as i32)).sum();
        caption += &format!(" The open sets weigh {sum:.3} in all, at 2⁻ⁿ for n free vertices.");
    }
    Ok(json!({ "key": stage.key, "caption": caption, "heat": Map::from_iter(heat) }))
}

pub fn zone(request: &Request, job: &Job) -> Result<Value> {
    let stage = Stage::load(request, 0, job)?;
    stage.game.require_sets()?;
    let mut game = stage.game.clone();
    game.set_question(Question::Value)?;
    let (zone, winner) = match guidance(&stage, request, job)? {
        Some((guidance, winner)) => (guidance.zone, winner),
        None => {
            let dual = game
                .position
                .dual(Conclusion::Play)
                .map(|position| Game { position, ..game.clone() });
            let listed = dual.clone().map_or_else(|| game.listed(), Ok)?;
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
            (zone, if dual.is_some() { player.winner().opponent() } else { player.winner() })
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
    let caption =
        format!("{} {}", before_moves(&stage), slides.as_deref().unwrap_or(found.reason()));
    Ok(merged(json!({ "key": stage.start_key, "caption": caption }), drawn))
}
