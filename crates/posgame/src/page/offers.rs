//! Which overlays and opponents can work in a game. Only a short try tells, so the page asks once for each game.

use std::time::Duration;

use posgame_model::Player as Side;
use serde_json::{Value, json};

use super::analysis::has_too_many_moves;
use super::job::Job;
use super::overlay::with_zones;
use super::request::Request;
use super::stage::Stage;
use super::strategy::argument;
use super::view;
use crate::Result;

/// A game that is too large is refused before its search starts.
const GLANCE: Duration = Duration::from_millis(100);
/// What has not failed within this time is offered.
const TRY: Duration = Duration::from_secs(1);

/// Sends each name as it is judged, with whether it works as an overlay and as an opponent.
pub fn judge(request: &Request, job: &Job) -> Result<Value> {
    let stage = Stage::load(request, 0, job)?;
    let (start, glance) = (&stage.start, job.solver().time_limit(GLANCE).node_limit(1));
    let judge = |name: &str, works: &dyn Fn() -> [bool; 2]| {
        let is_wanted = view::overlays(&stage).contains(&name);
        let [draws, plays] = if is_wanted { works() } else { [false; 2] };
        (job.send)(&json!({ "offer": { "name": name, "draws": draws, "plays": plays } }));
    };
    judge("values", &|| [!has_too_many_moves(start) && glance.moves(start).is_ok(), false]);
    let is_listed = start.position.goal().is_none() || start.listed().is_ok();
    judge("potential", &|| [is_listed; 2]);
    judge("zone", &|| {
        let is_solved = || with_zones(start).is_ok_and(|(game, _)| glance.solve(&game).is_ok());
        [stage.certificate.is_some() || is_solved(), false]
    });

    let solver = job.solver().time_limit(TRY);
    let is_makers = stage.infinite.as_ref().is_some_and(|infinite| {
        let winner =
            solver.solve_infinite(&infinite.game).ok().and_then(|found| found.outcome()?.winner());
        winner == Some(start.player_of(Side::Lead))
    });
    for name in ["pairing", "tiling"] {
        judge(name, &|| {
            let Ok(found) = argument(&stage, request, name, &solver) else { return [false; 2] };
            let plays = !is_makers && (found.finding().is_err() || found.strategy().is_some());
            // That there is no pairing is worth saying.
            [name == "pairing" || plays, plays]
        });
    }
    Ok(Value::Null)
}
