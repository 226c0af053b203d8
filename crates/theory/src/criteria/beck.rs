//! Beck's criterion: Maker wins if the sets weigh more than Breaker can take away.

use num_bigint::BigInt;
use num_rational::BigRational;
use posgame_model::{Player, Rules};
use posgame_proof::power_sum::Powers;
use posgame_proof::{Theorem, Verdict, turns};

use super::subject::Subject;
use crate::argument::{shown, unless};
use crate::{Argument, Effort, Halt, Plan};

pub(super) fn criterion(subject: &Subject, effort: &Effort) -> Result<Option<Argument>, Halt> {
    let Some((argument, Subject { game, sets, .. })) =
        subject.begin("beck", &[Rules::MakerBreaker], true)
    else {
        return Ok(None);
    };
    let sets = &sets[0];
    let builds = turns::smallest_later(&game, Player::MAKER);
    let blocks = turns::largest(&game, Player::BREAKER);
    let ratio = [builds, builds + blocks];
    let mut sum = Powers { ratio, ..Powers::HALVING }.sum(&sets.sizes);
    let waits = game.to_move() != Player::MAKER || turns::next(&game, Player::MAKER) < builds;
    if waits {
        sum -= sets.heaviest(ratio) * BigInt::from(turns::next(&game, Player::BREAKER));
    }
    let (vertices, co_degree) = (sets.live(), sets.co_degree(effort)?);
    let loss = (BigInt::from(builds) * blocks).pow(2);
    let factor = BigRational::new(loss, BigInt::from(builds + blocks).pow(3));
    let bound = &factor * BigInt::from(vertices) * BigInt::from(co_degree);

    let holds = sum > bound;
    let words = format!(
        "The sum of ({builds}/{})^r over the open sets{} is {}, {}above {}, which is {factor} of \
         the live vertices ({vertices}) times the co-degree ({co_degree}).",
        builds + blocks,
        if waits { ", less the most that the next turn can block," } else { "" },
        shown(&sum),
        unless(holds),
        shown(&bound),
    );
    let argument = (argument.saying(words).noting("sum", sum).noting("bound", bound))
        .noting("vertices", vertices)
        .noting("co_degree", co_degree);
    if !holds {
        return Ok(Some(argument));
    }
    let argument = argument.proving(&game, Verdict::Win(Player::MAKER), vec![Theorem::Beck]);
    Ok(Some(Argument { plan: Some(Plan::Potential(Player::MAKER, game)), ..argument }))
}
