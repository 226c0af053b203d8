//! A question on its way through the plan.

use std::sync::OnceLock;

use posgame_conventions::{self as conventions, Ask, Refusal, Report, Solution};
use posgame_kernel::{Limit, Monitor, Settings, Technique};
use posgame_model::{Game, Player, Rules};
use posgame_search::attack::RIVALS_SHARE;
use posgame_theory::{Effort, Halt};

use crate::growth::Windows;

/// A game is large if one player's open sets cover so many vertices, in maker-maker and in Maker-Breaker.
const FEWEST_VERTICES: [usize; 2] = [65, 100];
/// The same if sets have flanks, where the full search has few savings.
const FEWEST_AMONG_FLANKS: usize = 17;
/// It is large too if they are too many to search.
const MOST_SETS: usize = u16::MAX as usize;

/// One way to answer a question.
pub struct Method {
    /// The spelling in JSON.
    pub name: &'static str,
    /// How much work it gets, in words.
    pub share: &'static str,
    /// Its switch, if it has one.
    pub(crate) switch: Option<Technique>,
    /// Whether its reason holds in a game. Most need a [classical](Game::is_classical) one.
    pub(crate) holds: fn(&Game) -> bool,
    pub(crate) applies: fn(&Task, &Settings) -> bool,
    /// It is given the methods after it, which an attack lets take turns.
    pub(crate) run: fn(&Task, &Settings, &[&Method]) -> Attempt,
    /// Its turn, which is worth so many of the attack's nodes, if that is not just a short run.
    pub(crate) turn: Option<fn(&Task, &Settings, u64) -> Attempt>,
}

/// What a game is to the one that was asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Whole,
    Part,
    Window,
}

/// The way back into the plan, for a method that makes another game.
#[derive(Clone, Copy)]
pub(crate) struct Planner {
    pub methods: fn(&Task, &Settings) -> Vec<&'static Method>,
    pub solve: Solve,
}

pub(crate) type Solve = fn(&Game, Ask, &Settings, &Monitor) -> Result<Report, Refusal>;

pub(crate) struct Task<'a> {
    pub game: &'a Game,
    pub ask: Ask,
    pub monitor: &'a Monitor,
    pub planner: Planner,
    role: Role,
    builders: OnceLock<Vec<Player>>,
    /// They last from one turn to the next.
    windows: OnceLock<Windows>,
}

/// How a method ends.
pub(crate) enum Attempt {
    /// With the answer, or at a limit.
    Ended(Report),
    /// It has found nothing, in so many nodes.
    Passed(u64),
    /// It cannot take the game on.
    Refused(Refusal),
}

impl From<Result<Report, Refusal>> for Attempt {
    fn from(report: Result<Report, Refusal>) -> Self {
        report.map_or_else(Self::Refused, Self::Ended)
    }
}

impl Attempt {
    pub fn of(found: Result<Option<Solution>, Limit>, nodes: u64) -> Self {
        let ended = |outcome| Self::Ended(Report::new(outcome, nodes));
        found.transpose().map_or(Self::Passed(nodes), ended)
    }

    /// For a method with limits of its own, which are no reason to end the plan. The next one meets any real limit.
    pub fn unless_cut_short(self) -> Self {
        match self {
            Self::Ended(Report { outcome: Err(_), nodes, .. }) => Self::Passed(nodes),
            attempt => attempt,
        }
    }
}

impl<'a> Task<'a> {
    pub fn planned(game: &'a Game, ask: Ask, monitor: &'a Monitor, planner: Planner) -> Self {
        let (builders, windows) = Default::default();
        Self { game, ask, monitor, planner, role: Role::Whole, builders, windows }
    }

    /// Who wins a piece of this game.
    pub fn about<'b>(&'b self, piece: &'b Game, role: Role) -> Task<'b> {
        let role = if self.is_window() { Role::Window } else { role };
        Task { role, ..Task::planned(piece, Ask::Value, self.monitor, self.planner) }
    }

    pub fn solve(&self, settings: &Settings) -> Result<Report, Refusal> {
        match self.follow(&(self.planner.methods)(self, settings), settings) {
            Attempt::Ended(report) => Ok(report),
            Attempt::Refused(cause) => Err(cause),
            Attempt::Passed(_) => unreachable!("each plan has a method that ends or refuses"),
        }
    }

    /// Tries methods in order, until one ends. If none does, the last refusal stands.
    pub fn follow(&self, methods: &[&Method], settings: &Settings) -> Attempt {
        let (mut spent, mut refusal) = (0, None);
        for (at, method) in methods.iter().enumerate() {
            match (method.run)(self, &less(settings, spent), &methods[at + 1..]) {
                Attempt::Ended(report) => {
                    return Attempt::Ended(Report { nodes: spent + report.nodes, ..report });
                }
                Attempt::Passed(nodes) => spent += nodes,
                Attempt::Refused(cause) => refusal = Some(cause),
            }
        }
        refusal.map_or(Attempt::Passed(spent), Attempt::Refused)
    }

    /// The search that decides every game under these rules.
    pub fn search(&self, settings: &Settings) -> Attempt {
        conventions::solve(self.game, self.ask, settings, self.monitor).into()
    }

    pub fn effort<'b>(&'b self, settings: &'b Settings) -> Effort<'b> {
        Effort { settings, monitor: self.monitor, solve: self.planner.solve }
    }

    /// Runs a theorem, which can show the result but never a length.
    pub fn argue(
        &self,
        settings: &Settings,
        theorem: fn(&Game, &Effort) -> Result<Option<Solution>, Halt>,
    ) -> Attempt {
        let answers = |found: &Solution| {
            let winner = found.verdict(Ask::Value).winner();
            self.ask == Ask::Value
                || winner.is_none_or(|winner| !self.game.rules().has_length(winner))
        };
        Attempt::of(
            unless_refused(theorem(self.game, &self.effort(settings)))
                .map(|found| found.filter(answers)),
            0,
        )
    }

    /// Whether it asks who wins plain Maker-Breaker.
    pub fn is_plain(&self) -> bool {
        self.game.is_plain() && self.ask == Ask::Value
    }

    /// The proof of a part is joined with others, so it cannot cite the theorem of a potential.
    pub fn keeping_to_lemmas(&self, settings: &Settings) -> Settings {
        let Settings { techniques: all, .. } = *settings;
        let techniques =
            if self.role == Role::Whole { all } else { all.without(Technique::Potential) };
        Settings { techniques, ..settings.clone() }
    }

    pub fn windows(&self) -> &Windows {
        self.windows.get_or_init(|| Windows::of(self.game))
    }

    pub fn is_window(&self) -> bool {
        self.role == Role::Window
    }

    /// Whether criteria could answer it, and it has so many free vertices.
    pub fn has_criteria(&self, fewest: usize) -> bool {
        matches!(self.ask, Ask::Value | Ask::Shortest)
            && self.game.field().is_none()
            && self.game.rules() != Rules::RandomTurn
            && self.game.owned_by(None).nth(fewest - 1).is_some()
    }

    pub fn is_large(&self) -> bool {
        !self.builders().is_empty()
    }

    /// In a large game of building with single stones, the players who might win it, the one to move first.
    pub fn builders(&self) -> &[Player] {
        self.builders.get_or_init(|| {
            let game = self.game;
            let (fewest, players) = match game.rules() {
                Rules::MakerMaker if game.has_flanks() => {
                    (FEWEST_AMONG_FLANKS, vec![game.to_move(), game.to_move().opponent()])
                }
                Rules::MakerMaker => {
                    (FEWEST_VERTICES[0], vec![game.to_move(), game.to_move().opponent()])
                }
                Rules::MakerBreaker => (FEWEST_VERTICES[1], vec![Player::MAKER]),
                Rules::Misere
                | Rules::AvoiderEnforcer
                | Rules::PickerChooser
                | Rules::ChooserPicker
                | Rules::PickerPainter
                | Rules::RandomTurn
                | Rules::Recycled
                | Rules::Scoring
                | Rules::StrongScoring
                | Rules::ChatNoir
                | Rules::Angel => return Vec::new(),
            };
            let is_fit = self.ask == Ask::Value
                && game.turns().are_single()
                && game.goal().is_none()
                && game.order().is_none();
            let may_be_large =
                game.board().vertex_count() >= fewest || game.board().set_count() > MOST_SETS;
            if !is_fit || !may_be_large || game.ending().is_some() {
                return Vec::new();
            }
            let is_large = |&builder: &Player| {
                let mut is_live = vec![false; game.board().vertex_count()];
                let mut live = 0;
                game.open_sets_of(builder).enumerate().any(|(earlier, (_, set))| {
                    live += set
                        .iter()
                        .filter(|&&v| !std::mem::replace(&mut is_live[v as usize], true))
                        .count();
                    live >= fewest || earlier >= MOST_SETS
                })
            };
            let might_win = |&builder: &Player| !conventions::loses_to_stealing(game, builder);
            players.into_iter().filter(might_win).filter(is_large).collect()
        })
    }
}

/// For one method among several, a game that is too large for it is no error.
pub(crate) fn unless_refused<T>(found: Result<Option<T>, Halt>) -> Result<Option<T>, Limit> {
    found.or_else(|halt| if let Halt::Limit(limit) = halt { Err(limit) } else { Ok(None) })
}

/// What is left after so many nodes.
pub(crate) fn less(settings: &Settings, spent: u64) -> Settings {
    let node_limit = settings.node_limit.map(|limit| limit.saturating_sub(spent));
    Settings { node_limit, ..settings.clone() }
}

/// At most so many nodes, and nothing saved.
pub(crate) fn capped(settings: &Settings, nodes: u64) -> Settings {
    let node_limit = Some(settings.node_limit.map_or(nodes, |limit| limit.min(nodes)));
    Settings { node_limit, checkpoint: None, ..settings.clone() }
}

/// The same in the memory that an attack leaves.
pub(crate) fn briefly(settings: &Settings, nodes: u64) -> Settings {
    Settings { memory: settings.memory / RIVALS_SHARE, ..capped(settings, nodes) }
}
