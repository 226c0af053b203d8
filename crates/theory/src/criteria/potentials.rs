//! The Erdős-Selfridge criterion in all its forms: if the sets that would lose for a player
//! weigh little enough, that player can keep them all from being completed.

use num_bigint::BigInt;
use num_rational::BigRational;
use posgame_model::Rules::{
    AvoiderEnforcer, MakerBreaker, MakerMaker, Misere, PickerChooser, PickerPainter, RandomTurn,
};
use posgame_model::{Ending, Game, Player, Rules};
use posgame_proof::power_sum::{Powers, Sizes};
use posgame_proof::{Theorem, Verdict, turns};

use super::subject::Subject;
use crate::argument::{shown, unless};
use crate::{Argument, Plan, Proof};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// The sum of 2^-r is below 1/2, or below 1 with the move.
    Classical,
    /// The heaviest vertex takes the place of the factor 2.
    Degree,
    /// The sum of the powers that the rules and the turns call for is below 1.
    General,
}

pub(super) fn all(subject: &Subject) -> Vec<Argument> {
    let building = &[MakerBreaker, MakerMaker][..];
    let forms = [
        ("erdos-selfridge", building, Form::Classical),
        ("erdos-selfridge-degree", building, Form::Degree),
        ("erdos-selfridge-biased", building, Form::General),
        ("erdos-selfridge-avoider", &[AvoiderEnforcer, Misere], Form::General),
        ("erdos-selfridge-chooser", &[PickerChooser], Form::General),
        ("erdos-selfridge-painter", &[PickerPainter], Form::General),
    ];
    let weighed = forms.into_iter().filter_map(|(name, rules, form)| {
        let (argument, subject) = subject.begin(name, rules, form == Form::General)?;
        Some(weigh(argument, &subject, form))
    });
    weighed.chain(random_turns(subject)).collect()
}

fn weigh(mut argument: Argument, subject: &Subject, form: Form) -> Argument {
    let (game, rules) = (&subject.game, subject.game.rules());
    let keys = [["sum", "heaviest", "bound"], ["other_sum", "other_heaviest", "other_bound"]];
    let provers = [Player::Other, Player::Lead].into_iter();
    let provers = provers.filter(|p| rules.ending_without_set() != Ending::Win(p.opponent()));
    let mut theorems = Vec::new();
    for (prover, [sum_key, heaviest_key, bound_key]) in provers.zip(keys) {
        let is_danger = |&owner: &Player| rules.winner_by_set(owner) == Some(prover.opponent());
        let owners: Vec<_> = Player::BOTH.into_iter().filter(is_danger).collect();
        let mut sizes = Sizes::new();
        for (&size, &count) in owners.iter().flat_map(|&p| &subject.sets[p as usize].sizes) {
            *sizes.entry(size).or_default() += count;
        }
        let waits = game.to_move() != prover;
        let powers = if form == Form::General { powers(game, prover) } else { Powers::HALVING };
        let sum = powers.sum(&sizes);
        let halves = if form == Form::Classical && waits { 2 } else { 1 };
        let bound = BigRational::new(1.into(), BigInt::from(halves));
        let heaviest = (form == Form::Degree && waits)
            .then(|| subject.sets[owners[0] as usize].heaviest(powers.ratio));
        let total = &sum + heaviest.clone().unwrap_or_default();

        let whose = match (rules.has_draws(), rules) {
            (true, _) => format!("{}'s open sets", argument.title(owners[0])),
            (_, PickerPainter) => "the open sets of both colours".into(),
            _ => "the open sets".into(),
        };
        let rounding = if powers.are_rational(&sizes) { "" } else { " (rounded up)" };
        let mut words = format!("The sum of {} over {whose} is {}", term(powers), shown(&sum));
        argument = argument.noting(sum_key, sum).noting(bound_key, &bound);
        if let Some(heaviest) = heaviest {
            words += &format!("; the heaviest vertex adds {}", shown(&heaviest));
            words += &format!(" to make {}", shown(&total));
            argument = argument.noting(heaviest_key, heaviest);
        }
        let holds = total < bound;
        argument = argument.saying(format!("{words}{rounding}, {}below {bound}.", unless(holds)));
        if holds {
            theorems.push((prover.opponent(), Theorem::Potential));
            argument.plan.get_or_insert_with(|| Plan::Potential(prover, game.clone()));
        }
    }
    argument.ruling_out(game, theorems)
}

/// `docs/strategy-certificates.md` has the reason for each.
fn powers(game: &Game, prover: Player) -> Powers {
    let (opponent, has_move) = (prover.opponent(), game.to_move() == prover);
    match game.rules() {
        MakerBreaker | MakerMaker => {
            let blocks = turns::smallest_later(game, prover);
            let has_full_turn = has_move && turns::next(game, prover) >= blocks;
            Powers {
                ratio: [1, 1 + blocks],
                head_start: if has_full_turn { 0 } else { turns::next(game, opponent) },
                stride: turns::largest(game, opponent),
            }
        }
        AvoiderEnforcer | Misere => {
            let stones = turns::largest(game, prover);
            let mover_is_last = game.owned_by(None).count() % 2 == 1;
            let is_spared = game.turns().are_single() && mover_is_last != has_move;
            let head_start = if is_spared { 0 } else { stones };
            Powers { ratio: [stones, stones + 1], head_start, stride: 1 }
        }
        PickerChooser
        | Rules::ChooserPicker
        | PickerPainter
        | RandomTurn
        | Rules::Recycled
        | Rules::Scoring
        | Rules::StrongScoring
        | Rules::ChatNoir
        | Rules::Angel => Powers::HALVING,
    }
}

/// The weight of a set with r free vertices, as in `3^((2-r)/2)`.
fn term(Powers { ratio: [top, bottom], head_start, stride }: Powers) -> String {
    let base = if top == 1 { bottom.to_string() } else { format!("({bottom}/{top})") };
    match (head_start, stride) {
        (0, 1) => format!("{base}^-r"),
        (0, _) => format!("{base}^(-r/{stride})"),
        (_, 1) => format!("{base}^({head_start}-r)"),
        _ => format!("{base}^(({head_start}-r)/{stride})"),
    }
}

/// Maker's chance is that of a random colouring, and so at most the expected number of sets.
fn random_turns(subject: &Subject) -> Option<Argument> {
    let rules: &[Rules] = &[RandomTurn];
    let (argument, Subject { game, sets, .. }) =
        subject.begin("erdos-selfridge-random-turn", rules, false)?;
    let sum = Powers::HALVING.sum(&sets[0].sizes);
    let holds = sum < BigInt::from(1).into();
    let words =
        format!("The sum of 2^-r over the open sets is {}, {}below 1.", shown(&sum), unless(holds));
    let argument = argument.saying(words).noting("sum", &sum).noting("bound", 1);
    if !holds {
        return Some(argument);
    }
    let verdict = Verdict::ChanceAtMost(sum.to_string());
    Some(Argument {
        proof: Some(Proof::stating(&game, &verdict, |writer| writer.end())),
        verdict: Some(verdict),
        plan: Some(Plan::Potential(Player::BREAKER, game)),
        ..argument
    })
}
