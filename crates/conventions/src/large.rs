//! Shares a large board between grids and attacks, which can each find only one player's win, and the
//! search that decides every game.
//!
//! They take the lead one after another. An attack in the lead gives a few nodes now and then to those
//! behind it, so that a wrong guess about the winner costs a constant factor at most.

use posgame_model::{Game, Player, Rules};
use posgame_search::attack::{self, Ending, RIVALS_SHARE};
use posgame_search::findings::kinds;
use posgame_search::{Monitor, Settings, Technique, solve_by_grids};

use crate::solve::{of_plain, solve_fully};
use crate::verdict::loses_to_stealing;
use crate::{Ask, Refusal, Report};

/// The fewest free vertices in open sets at which attacks pay, in maker-maker and in Maker-Breaker.
const FEWEST_VERTICES: [usize; 2] = [65, 100];
/// The full search has so many nodes first.
const GLANCE_NODES: u64 = 300;

type Answer = Result<Report, Refusal>;

/// The players whose attacks are worth a try, the one to move first.
pub(crate) fn builders(game: &Game, ask: Ask) -> Vec<Player> {
    let (fewest, players) = match game.rules() {
        Rules::MakerMaker => (FEWEST_VERTICES[0], vec![game.to_move(), game.to_move().opponent()]),
        Rules::MakerBreaker => (FEWEST_VERTICES[1], vec![Player::MAKER]),
        _ => return Vec::new(),
    };
    let is_fit = ask == Ask::Value && game.turns().are_single();
    if !is_fit || game.board().vertex_count() < fewest || game.ending().is_some() {
        return Vec::new();
    }
    let is_large = |&builder: &Player| {
        let mut is_live = vec![false; game.board().vertex_count()];
        let vertices = game.open_sets_of(builder).flat_map(|(_, set)| set);
        vertices
            .filter(|&vertex| !std::mem::replace(&mut is_live[vertex as usize], true))
            .nth(fewest - 1)
            .is_some()
    };
    players
        .into_iter()
        .filter(|&builder| !loses_to_stealing(game, builder))
        .filter(is_large)
        .collect()
}

/// Finds the value of a game, with attacks by these builders first.
pub(crate) fn solve(
    game: &Game,
    builders: &[Player],
    settings: &Settings,
    monitor: &Monitor,
) -> Answer {
    let builders = if settings.techniques.has(Technique::Attack) { builders } else { &[] };
    if let Some(kind) = settings.vault.as_ref().and_then(|vault| vault.kind()) {
        let resumed = builders.iter().position(|&builder| kinds::ATTACKS[builder as usize] == kind);
        return lead(game, &builders[resumed.unwrap_or(builders.len())..], settings, monitor, 0);
    }
    let glance = solve_fully(game, Ask::Value, &briefly(settings, GLANCE_NODES), monitor)?;
    let mut spent = glance.nodes;
    if glance.outcome.is_ok() {
        return Ok(glance);
    } else if game.is_plain() && settings.techniques.has(Technique::Grids) {
        let (found, nodes) = solve_by_grids(game, &less(settings, spent), monitor);
        spent += nodes;
        if let Some(outcome) = found.transpose() {
            return Ok(Report { outcome: outcome.map(of_plain), estimate: None, nodes: spent });
        }
    }
    lead(game, builders, settings, monitor, spent)
}

fn less(settings: &Settings, spent: u64) -> Settings {
    Settings {
        node_limit: settings.node_limit.map(|limit| limit.saturating_sub(spent)),
        ..settings.clone()
    }
}

fn briefly(settings: &Settings, nodes: u64) -> Settings {
    let node_limit = Some(settings.node_limit.map_or(nodes, |limit| limit.min(nodes)));
    Settings { node_limit, memory: settings.memory / RIVALS_SHARE, vault: None, ..settings.clone() }
}

fn lead(
    game: &Game,
    builders: &[Player],
    settings: &Settings,
    monitor: &Monitor,
    spent: u64,
) -> Answer {
    let left = less(settings, spent);
    let Some((&builder, later)) = builders.split_first() else {
        let report = solve_fully(game, Ask::Value, &left, monitor)?;
        return Ok(Report { nodes: spent + report.nodes, ..report });
    };
    let mut found = None;
    let mut rivals = |nodes| {
        let mut spent = 0;
        for start in 0..=later.len() {
            if let Ok(report) = lead(game, &later[start..], &briefly(&left, nodes), monitor, 0) {
                spent += report.nodes;
                found = report.outcome.ok();
            }
            if found.is_some() {
                break;
            }
        }
        (spent, found.is_none())
    };
    let (ending, nodes) = attack::solve(game, builder, &left, monitor, &mut rivals);
    let outcome = match (ending, found) {
        (_, Some(solution)) => Ok(solution),
        (Ending::Won(solution), _) => Ok(of_plain(*solution)),
        (Ending::Limit(limit), _) => Err(limit),
        (Ending::Abandoned, _) => return lead(game, later, settings, monitor, spent + nodes),
    };
    Ok(Report { outcome, estimate: None, nodes: spent + nodes })
}
