//! The criteria for a finite game. `docs/explain.md` states each.

mod beck;
mod goals;
mod involutions;
mod pairings;
mod potentials;
mod rank3;
pub(crate) mod subject;

use posgame_kernel::Technique;
use posgame_model::{Ending, Game};
use posgame_proof::Verdict;

pub use self::goals::of_goal;
pub(crate) use self::pairings::{blocks, paired, pairs_may_decide, written};
pub use self::pairings::{find_makers_pairing, find_pairing};
pub use self::rank3::BASIS as RANK3_BASIS;
use self::subject::{Subject, plain};
use crate::{Argument, Effort, Explanation, Halt, class, goal};

/// Evaluates every criterion. With `search`, it also looks for a pairing and for Beck's class, and
/// a limit only ends that search.
pub fn explain(given: &Game, search: bool, effort: &Effort) -> Result<Explanation, Halt> {
    let subject = Subject::of(given)?;
    let game = &subject.game;
    if let Some(ending) = game.ending() {
        let verdict = Some(match ending {
            Ending::Win(player) => Verdict::Win(player),
            Ending::Draw => Verdict::Draw,
            Ending::Score(score) => Verdict::Score(score),
        });
        let over =
            Argument { verdict, ..Argument::new("position", game) }.saying("Play has ended.");
        return Ok(Explanation { criteria: vec![over], classes: None });
    }
    let mut criteria = potentials::all(&subject);
    criteria.extend(beck::criterion(&subject, effort)?);
    criteria.extend(pairings::counting(&subject, effort)?);
    criteria.extend(involutions::stealing(&subject));
    criteria.extend(involutions::mirror(&subject, effort)?);
    criteria.push(pairings::by_search(&subject, search, &criteria, effort));
    criteria.extend(search.then(|| rank3::criterion(&subject, effort)).flatten());
    let classes = (given.has_one_goal())
        .then(|| class::of_finite(game, &subject.sets[0], &criteria, search, effort));
    let lifted = |argument: Argument| match argument.is_about_game {
        true => goal::lifted(argument, given),
        false => {
            let plain = plain(given, argument.rules);
            goal::lifted(argument, &plain)
        }
    };
    let criteria = criteria.into_iter().map(lifted).collect();
    Ok(Explanation { criteria, classes: classes.flatten() })
}

/// The criteria that could decide a game with listed sets under its own rules, the cheapest first.
pub(crate) fn deciding(
    game: &Game,
    effort: &Effort,
) -> impl Iterator<Item = Result<Argument, Halt>> {
    type Criterion = fn(&Subject, &Effort) -> Result<Vec<Argument>, Halt>;
    let uses = |technique| effort.settings.techniques.has(technique);
    let criteria: [(bool, Criterion); 4] = [
        (uses(Technique::Potential), |subject, _| Ok(potentials::all(subject))),
        (uses(Technique::Pairing) && pairs_may_decide(game), |subject, effort| {
            Ok(vec![pairings::hall(subject, effort)?])
        }),
        (uses(Technique::Symmetry), |subject, effort| {
            involutions::mirror(subject, effort).map(Vec::from_iter)
        }),
        (uses(Technique::Potential), |subject, effort| {
            beck::criterion(subject, effort).map(Vec::from_iter)
        }),
    ];
    let subject =
        Subject { tries_other_rules: false, ..Subject::of(game).expect("its sets are listed") };
    criteria.into_iter().filter(|(is_on, _)| *is_on).flat_map(move |(_, criterion)| {
        criterion(&subject, effort)
            .map_or_else(|halt| vec![Err(halt)], |all| all.into_iter().map(Ok).collect())
    })
}
