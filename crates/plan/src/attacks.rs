//! Grids and attacks, which can each find only one player's win on a large board.
//!
//! An attack in the lead gives a few nodes now and then to each method behind it, so that a wrong guess
//! about the winner costs a constant factor at most.

use posgame_conventions::{Report, Solution};
use posgame_kernel::{Limit, Settings, Technique};
use posgame_model::Player;
use posgame_search::attack::{self, Ending, Rival};
use posgame_search::solve_by_grids;

use crate::task::{Attempt, Method, Task, briefly, capped};

/// An attack without its networks is for the easy games. Until its turns have so many nodes, they have
/// this many times a rival's.
const EASY_NODES: u64 = 2_000;
const EASY_FACTOR: u64 = 8;

pub(crate) fn by_grids(task: &Task, settings: &Settings) -> Attempt {
    let (found, nodes) = solve_by_grids(task.game, settings, task.monitor);
    Attempt::of(found.map(|found| found.map(Solution::from)), nodes)
}

pub(crate) fn lead(
    task: &Task,
    builder: Player,
    settings: &Settings,
    rivals: &[&Method],
) -> Attempt {
    let mut found = None;
    let mut turns = |nodes, _| {
        let mut spent = 0;
        for (at, rival) in rivals.iter().enumerate() {
            let attempt = match rival.turn {
                Some(turn) => turn(task, &briefly(settings, u64::MAX), nodes),
                // An attack's turn has its own rivals.
                None => (rival.run)(task, &briefly(settings, nodes), &rivals[at + 1..]),
            };
            match attempt {
                Attempt::Ended(Report { outcome: Ok(solution), nodes, .. }) => {
                    found = Some(solution);
                    return (spent + nodes, false);
                }
                Attempt::Ended(Report { nodes, .. }) | Attempt::Passed(nodes) => spent += nodes,
                Attempt::Refused(_) => {}
            }
        }
        (spent, true)
    };
    let (own, nodes) = attack(task, builder, settings, &mut turns);
    Attempt::of(found.map_or(own, |solution| Ok(Some(solution))), nodes)
}

/// The networks have seen no race but five in a row, and on others they can be far worse than none.
pub(crate) fn may_be_misled(task: &Task, settings: &Settings) -> bool {
    !task.is_plain() && task.is_large() && settings.techniques.has(Technique::Evaluation)
}

pub(crate) fn unguided(task: &Task, settings: &Settings, nodes: u64) -> Attempt {
    let nodes = nodes.saturating_mul(EASY_FACTOR).min(EASY_NODES).max(nodes);
    let (techniques, mut spent) = (settings.techniques.without(Technique::Evaluation), 0);
    let settings = Settings { techniques, ..capped(settings, nodes) };
    for &builder in task.builders() {
        let (found, nodes) = attack(task, builder, &settings, &mut |_, _| (0, true));
        spent += nodes;
        if let Ok(Some(_)) = found {
            return Attempt::of(found, spent);
        }
    }
    Attempt::Passed(spent)
}

/// An attack with no rival, until it looks bleak after so many nodes.
pub(crate) fn while_hopeful(task: &Task, settings: &Settings, patience: u64) -> Attempt {
    let mut review = |nodes, is_bleak: bool| (0, !is_bleak || nodes < patience);
    let (found, nodes) = attack(task, Player::MAKER, settings, &mut review);
    Attempt::of(found, nodes)
}

fn attack(
    task: &Task,
    builder: Player,
    settings: &Settings,
    rivals: Rival,
) -> (Result<Option<Solution>, Limit>, u64) {
    let (ending, nodes) = attack::solve(task.game, builder, settings, task.monitor, rivals);
    let found = match ending {
        Ending::Won(solution) => Ok(Some((*solution).into())),
        Ending::Abandoned => Ok(None),
        Ending::Limit(limit) => Err(limit),
    };
    (found, nodes)
}
