//! Whether a plan works. It asks no solver, and leaves pairings and potentials to the certificates' checker.

use posgame_model::Move;
use posgame_proof::Theorem;

use crate::plan::{Case, End, Plan};
use crate::position::Position;
use crate::symmetry::{image, is_symmetry, mapped};

pub(crate) fn holds(plan: &Plan, position: &Position) -> bool {
    if let Some(success) = position.success() {
        return success;
    }
    let goes_on = |step, rest: &Plan| position.after(step).is_some_and(|next| holds(rest, &next));
    let survivors = || (!position.is_provers_move()).then(|| position.survivors());
    match plan {
        Plan::End(End::Decided) => false,
        Plan::End(End::Fork(vertices)) => {
            let threats = position.lacking(position.prover(), 1);
            vertices.iter().all(|&vertex| threats.has(vertex))
                && survivors().is_some_and(|left| left.is_empty())
        }
        Plan::End(End::Stuck) => survivors().is_some_and(|left| left.is_empty()),
        Plan::End(End::Pairs(pairs)) => position.follows_from(&Theorem::Pairs(pairs.clone())),
        Plan::End(End::Mirror(swaps)) => position.follows_from(&Theorem::Mirror(swaps.clone())),
        Plan::End(End::Potential) => position.has_potential(),
        Plan::Play(step, rest) => position.is_provers_move() && goes_on(*step, rest),
        Plan::Forced(step, rest) => {
            survivors().is_some_and(|left| left == [*step]) && goes_on(*step, rest)
        }
        Plan::Like(symmetry, earlier) => {
            is_symmetry(symmetry, &position.game) && holds(earlier, &mapped(position, symmetry))
        }
        Plan::Cases(cases) => {
            let names = |case: &Case, step: &Move| {
                case.moves.contains(step) || case.images.iter().any(|(own, _)| own == step)
            };
            survivors().is_some_and(|left| {
                left.iter().all(|step| cases.iter().any(|case| names(case, step)))
            }) && cases.iter().all(|case| case_holds(case, position))
        }
    }
}

fn case_holds(Case { moves, is_pooled, images, plan }: &Case, position: &Position) -> bool {
    let are_alike = images.iter().all(|(step, symmetry)| {
        is_symmetry(symmetry, &position.game)
            && mapped(position, symmetry).key() == position.key()
            && moves.contains(&image(*step, symmetry))
    });
    let nexts = || moves.iter().map(|&step| position.after(step));
    are_alike
        && match is_pooled {
            true => {
                position.is_simple_race()
                    && nexts().all(|next| next.is_some())
                    && holds(plan, &position.after_all(moves))
            }
            false => nexts().all(|next| next.is_some_and(|next| holds(plan, &next))),
        }
}
