//! The position that criteria are about, under its own rules or others.

use std::rc::Rc;

use posgame_model::{Conclusion, Game, Player, Reduction, Rules, Turns};

use crate::open_sets::OpenSets;
use crate::{Argument, Halt, goal};

/// A position, as the criteria need it.
#[derive(Clone)]
pub(super) struct Subject {
    /// It may have a goal.
    pub(super) given: Game,
    /// The same with listed sets.
    pub(super) game: Game,
    /// The open sets of each player, whether or not they count.
    pub(super) sets: [Rc<OpenSets>; 2],
    pub(super) tries_other_rules: bool,
}

impl Subject {
    pub(super) fn of(given: &Game) -> Result<Self, Halt> {
        let game = goal::listed(given, Conclusion::Play)?;
        let leads = Rc::new(OpenSets::of(&game, Player::Lead));
        let others = if has_class(&game) {
            Rc::clone(&leads)
        } else {
            Rc::new(OpenSets::of(&game, Player::Other))
        };
        Ok(Self { given: given.clone(), game, sets: [leads, others], tries_other_rules: true })
    }

    /// A blank argument, and what it is about: this game if it has one of these rules and fitting
    /// turns, and otherwise the same stones with plain turns. `None` if that is no game.
    pub(super) fn begin(
        &self,
        name: &'static str,
        rules: &[Rules],
        takes_bias: bool,
    ) -> Option<(Argument, Self)> {
        let (own, turns) = (self.game.rules(), self.game.turns());
        let has_rules = rules.contains(&own);
        let fits = has_rules && (turns.are_single() || takes_bias && turns.first_moves.is_none());
        let subject =
            if fits { self.clone() } else { self.under(if has_rules { own } else { rules[0] })? };
        Some((Argument { is_about_game: fits, ..Argument::new(name, &subject.game) }, subject))
    }

    fn under(&self, rules: Rules) -> Option<Self> {
        let given = self.tries_other_rules.then(|| plain(&self.given, rules))?;
        let listing = |game| Reduction::listing(game, Conclusion::Play);
        // Other rules may need sets that these have left out.
        let subject = if given.goal().is_some() && listing(&given) != listing(&self.given) {
            Self::of(&given).ok()?
        } else {
            Self { given, game: plain(&self.game, rules), ..self.clone() }
        };
        (subject.game.validate().is_ok() && subject.game.ending().is_none()).then_some(subject)
    }
}

/// The same stones under some rules, with one stone a turn.
pub(super) fn plain(game: &Game, rules: Rules) -> Game {
    let mut plain = game.clone();
    plain.set_rules(rules);
    plain.set_turns(Turns::default());
    plain.set_to_move(plain_mover(game));
    plain
}

/// Who moves if the same stones are played under other rules. An offer game has no such turns.
pub(crate) fn plain_mover(game: &Game) -> Player {
    game.rules().picker().map_or(game.to_move(), |_| Player::Lead)
}

/// Whether the board is empty, and the players have the same sets.
pub(crate) fn has_class(game: &Game) -> bool {
    !game.has_two_boards() && game.board().vertices().all(|vertex| game.owner(vertex).is_none())
}
