//! Games of rank 3, which `docs/rank3.md` decides in polynomial time.

use posgame_conventions::{Ask, Value};
use posgame_kernel::Settings;
use posgame_model::{Ending, Rules, uncertified};
use posgame_proof::Verdict;

use super::subject::Subject;
use crate::{Argument, Effort};

/// What wins of Breaker's rest on, if they are found by this method.
pub const BASIS: &str =
    "the method for rank 3, which may use a theorem of Galliot, Gravier and Sivignon";

/// The method gets this many positions, divided by the number of sets.
const WORK: u64 = 200_000_000;

pub(super) fn criterion(subject: &Subject, effort: &Effort) -> Option<Argument> {
    let (argument, Subject { game, sets, .. }) =
        subject.begin("rank3", &[Rules::MakerBreaker], false)?;
    let open = &sets[0];
    let rank = open.sizes.keys().next_back().copied().unwrap_or(0);
    let argument = argument.noting("rank", rank);
    if rank > 3 {
        return Some(
            argument.saying(format!("An open set has {rank} free vertices, more than 3.")),
        );
    }
    let argument = argument.saying("No open set has more than 3 free vertices.");
    let settings = &Settings { prove: false, ..effort.settings.clone() };
    let nodes = effort.unless_timed(WORK / (1 + open.sets.len() as u64));
    let appeals = effort.monitor.appeals();
    let solution = Effort { settings, ..*effort }.solve(&game, Ask::Value, nodes);
    let basis = if effort.monitor.appeals() > appeals {
        format!(" {}", uncertified(BASIS))
    } else {
        String::new()
    };
    Some(match solution.ok().flatten().map(|solution| solution.value) {
        Some(Value::Ends(Ending::Win(winner))) => {
            Argument { verdict: Some(Verdict::Win(winner)), ..argument }
                .saying(format!("Such a game is decided in polynomial time.{basis}"))
        }
        _ => argument.saying("The polynomial method did not finish."),
    })
}
