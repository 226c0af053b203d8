//! A line of reasoning that people can read, and all of them for one game.

use std::ops::RangeInclusive;

use posgame_model::Player as Side;
use posgame_proof::Verdict;
use posgame_theory::{self as theory, Plan};

use crate::{
    AnyGame, Certificate, Control, Error, Game, Limit, Outcome, Player, Probability, Result, Rules,
    Tiling,
};

/// A criterion, or a search for a pairing, a colouring or a tiling, whether or not it succeeded.
#[derive(Clone, Debug)]
pub struct Argument {
    pub(crate) inner: theory::Argument,
    pub(crate) game: AnyGame,
    pub(crate) limit: Option<Limit>,
    /// Whether the players have changed places in `inner`.
    pub(crate) is_dual: bool,
    pub(crate) control: Control,
}

impl Argument {
    /// Its outcome, if it has one. A limit is an error.
    pub(crate) fn finding(&self) -> Result<Option<Outcome>> {
        let outcome = self.outcome();
        outcome.as_ref().and_then(Outcome::limit).map_or(Ok(outcome), |limit| Err(Error::at(limit)))
    }

    /// The criterion or the method, such as `hall`.
    pub fn name(&self) -> &str {
        self.inner.name
    }

    /// What it shows under its [`rules`](Self::rules). `None` if it shows nothing, and
    /// [`Outcome::Unknown`] if a limit came first.
    pub fn outcome(&self) -> Option<Outcome> {
        let player = |side: Side| Player::named(self.inner.players[side as usize]);
        let shown = self.inner.verdict.as_ref().map(|verdict| outcome_of(verdict, player));
        shown.or(self.limit.map(Outcome::Unknown))
    }

    /// Whether it is about the game as it was given. If not, it is about the same stones under its
    /// own [`rules`](Self::rules), with one stone a turn.
    pub fn is_about_game(&self) -> bool {
        self.inner.is_about_game
    }

    /// Whether it shows something about the game as it was given.
    pub fn applies(&self) -> bool {
        self.inner.is_about_game && self.inner.verdict.is_some()
    }

    /// The convention that it is about.
    pub fn rules(&self) -> Rules {
        Rules(self.inner.rules)
    }

    /// The player whom a pairing would serve, by keeping the other from every set: Breaker or the like.
    pub fn blocker(&self) -> Player {
        Player::named(self.inner.players[Side::Other as usize])
    }

    /// Why it succeeded or failed, in sentences.
    pub fn reason(&self) -> &str {
        &self.inner.reason
    }

    /// Its figures by name, as whole numbers or fractions such as `5/8`.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.inner.numbers.iter().map(|(name, number)| (*name, number.as_str()))
    }

    /// The proof of the outcome. Where that takes a search, there is one only if
    /// [`Solver::certify`](crate::Solver::certify) asked for it.
    pub fn certificate(&self) -> Option<Certificate> {
        let spec = match &self.game {
            AnyGame::Finite(game) => game.spec(),
            AnyGame::Infinite(game) => game.spec(),
        };
        Some(Certificate::new(self.inner.proof.clone()?, spec, &self.control))
    }

    /// The pairs of a pairing or of a mirror, on a finite board.
    pub fn pairs(&self) -> Option<Vec<[&str; 2]>> {
        let (Plan::Pairs(pairs) | Plan::Mirror(_, pairs)) = self.inner.plan.as_ref()? else {
            return None;
        };
        let board = self.finite()?.board();
        Some(pairs.iter().map(|pair| pair.map(|vertex| board.name(vertex))).collect())
    }

    /// The pairs of one period of a pairing, on an infinite board.
    pub fn cell_pairs(&self) -> Option<&[[Vec<i64>; 2]]> {
        let Plan::Periodic(periodic) = self.inner.plan.as_ref()? else { return None };
        Some(&periodic.pairs)
    }

    /// The vectors by which such a pairing, or a tiling, repeats.
    pub fn period(&self) -> Option<&[Vec<i64>]> {
        match self.inner.plan.as_ref()? {
            Plan::Periodic(periodic) => Some(periodic.period.basis()),
            Plan::Tiling(tiling) => Some(tiling.period.basis()),
            _ => None,
        }
    }

    /// The two colours of a colouring, of which the first has the stones of Maker or the like.
    pub fn colours(&self) -> Option<[Vec<&str>; 2]> {
        let Plan::Colouring(colours) = self.inner.plan.as_ref()? else { return None };
        let game = self.finite()?;
        let of_colour =
            |side| game.vertices().zip(colours).filter(move |(_, colour)| **colour == side);
        Some(Side::BOTH.map(|side| of_colour(side).map(|(name, _)| name).collect()))
    }

    /// The tiling that it rests on.
    pub fn tiling(&self) -> Option<Tiling> {
        let Plan::Tiling(tiling) = self.inner.plan.as_ref()? else { return None };
        Some(Tiling(tiling.clone()))
    }

    /// The side of the finite window on which an infinite game is won.
    pub fn window(&self) -> Option<usize> {
        let Plan::Window(side) = self.inner.plan.as_ref()? else { return None };
        Some(*side)
    }

    fn finite(&self) -> Option<&Game> {
        let AnyGame::Finite(game) = &self.game else { return None };
        Some(game)
    }
}

/// What a verdict says, apart from any bound or length.
pub(crate) fn outcome_of(verdict: &Verdict, player: impl Fn(Side) -> Player) -> Outcome {
    match *verdict {
        Verdict::Win(side) | Verdict::WinWithin(side, _) | Verdict::ShortestWin(side, _) => {
            Outcome::Win(player(side))
        }
        Verdict::LeastHeadStart(_) => Outcome::Win(player(Side::KEEPER)),
        Verdict::Draw => Outcome::Draw,
        Verdict::Score(score) => Outcome::Score(score),
        Verdict::NoWinWithin(..) => Outcome::NoWinWithinBound,
        Verdict::NoWin(side) => Outcome::CannotWin(player(side)),
        Verdict::Chance(ref chance) => Outcome::Chance(Probability(chance.clone())),
        Verdict::ChanceAtMost(ref bound) => Outcome::ChanceAtMost(Probability(bound.clone())),
        Verdict::Pairing => Outcome::Pairable(true),
        Verdict::NoPairing => Outcome::Pairable(false),
        Verdict::Colourable { .. } => Outcome::Colourable(true),
        Verdict::Uncolourable { .. } => Outcome::Colourable(false),
    }
}

/// The answer of [`Solver::explain`](crate::Solver::explain).
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) criteria: Vec<Argument>,
    pub(crate) classes: Option<theory::Classes>,
    pub(crate) limit: Option<Limit>,
}

impl Explanation {
    /// The criterion with this name, in any case.
    pub fn criterion(&self, name: &str) -> Result<&Argument> {
        let criteria = self.criteria();
        criteria.iter().find(|criterion| criterion.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names = Vec::from_iter(criteria.iter().map(Argument::name)).join(", ");
                Error::input(format!("this game has no criterion `{name}` (choose from {names})"))
            },
        )
    }

    /// Every criterion that makes sense for the game's board.
    pub fn criteria(&self) -> &[Argument] {
        &self.criteria
    }

    /// The board's class after Beck, from 0 to 5, if only one is possible.
    pub fn class(&self) -> Option<u8> {
        self.possible_classes().filter(|all| all.start() == all.end()).map(|all| *all.start())
    }

    /// The classes that are not ruled out. `None` if there are stones on the board, or the players
    /// have different sets.
    pub fn possible_classes(&self) -> Option<RangeInclusive<u8>> {
        Some(self.classes.as_ref()?.possible.clone())
    }

    /// The facts that rule out the other classes, one sentence each.
    pub fn class_reasons(&self) -> impl Iterator<Item = &str> {
        self.classes.iter().flat_map(|classes| classes.facts).flatten()
    }

    /// The limit, if one came before the criteria were evaluated. There are none then.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }
}
