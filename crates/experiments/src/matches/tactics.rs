//! A style of play, first fitted to a game and then following one match.

use fastrand::Rng;
use posgame_kernel::Settings;
use posgame_model::{Conclusion, Game, Graph, Move, Player, Rules, Vertex};
use posgame_theory::{Effort, Halt, Plan, find_pairing, of_goal, players};

use super::referee::{Progress, only_takes};
use super::series::{Series, Style};
use super::stars::{self, Stars};
use super::weights::Weights;

/// On a graph with more edges, a list of sets is not even tried where the nodes can be weighed.
const MOST_EDGES_LISTED: usize = 100;

pub(super) enum Tactic {
    Random,
    /// With the game whose sets are weighed, if it is another, and whether that is the dual.
    Weights(Option<(Game, bool)>),
    Stars(Graph, u32),
    Partners(Vec<Option<Vertex>>),
    Plan(Plan),
    Perfect(Settings),
}

impl Tactic {
    pub fn prepare(
        game: &Game,
        side: Player,
        series: &Series,
        effort: &Effort,
    ) -> Result<Self, Halt> {
        let lacks = |what: &str| {
            Halt::Refused(format!("{} has no {what} in this game", game.player_name(side)))
        };
        let is_chase = game.field().is_some();
        match series.styles[side as usize] {
            Style::Random => Ok(Self::Random),
            Style::Perfect => {
                let Settings { memory, threads, .. } = *effort.settings;
                Ok(Self::Perfect(Settings {
                    memory: memory / threads,
                    threads: 1,
                    node_limit: Some(series.nodes),
                    ..effort.settings.clone()
                }))
            }
            Style::ShortestPath if is_chase && side == Player::RUNNER => {
                Ok(Self::Plan(Plan::ShortestPath))
            }
            Style::ShortestPath => Err(lacks("shortest way out")),
            Style::Potential if is_chase || !players::is_greedy_player(game.rules(), side) => {
                Err(lacks("potential"))
            }
            Style::Potential if !only_takes(game) => {
                Ok(Self::Plan(Plan::Potential(side, game.clone())))
            }
            Style::Potential => Self::potential(game),
            Style::Pairing if is_chase => Err(lacks("pairing")),
            Style::Pairing => Self::pairing(game, side, effort)?
                .ok_or_else(|| lacks("pairing that could be found")),
        }
    }

    fn potential(game: &Game) -> Result<Self, Halt> {
        if game.goal().is_none() {
            return Ok(Self::Weights(None));
        }
        let by_nodes = stars::needs(game).map(|(graph, need)| Self::Stars(graph, need));
        let by_sets = || {
            game.dual(Conclusion::Play).map_or_else(
                || game.listed(Conclusion::Play).map(|listed| (listed, false)),
                |dual| Ok((dual, true)),
            )
        };
        match by_nodes {
            Some(tactic) if game.board().vertex_count() > MOST_EDGES_LISTED => Ok(tactic),
            _ => (by_sets().map(|weighed| Self::Weights(Some(weighed)))).or_else(|cause| {
                by_nodes.ok_or(Halt::Refused(format!("for a potential, {cause}")))
            }),
        }
    }

    fn pairing(game: &Game, side: Player, effort: &Effort) -> Result<Option<Self>, Halt> {
        let theorem = game.goal().map(|_| of_goal(game, effort)).transpose()?.flatten();
        let is_own = |argument: &posgame_theory::Argument| {
            argument.verdict.as_ref().and_then(|verdict| verdict.winner()) == Some(side)
        };
        let plan = match (theorem.filter(is_own).and_then(|argument| argument.plan), side) {
            (Some(plan), _) => Some(plan),
            _ if game.rules().is_avoidance()
                || game.rules() == Rules::PickerChooser
                || game.rules() == Rules::PickerPainter =>
            {
                None
            }
            (None, Player::Lead) => game
                .dual(Conclusion::Play)
                .map(|dual| find_pairing(&dual, effort))
                .transpose()?
                .and_then(|found| found.plan),
            (None, Player::Other) => find_pairing(game, effort)?.plan,
        };
        Ok(plan.map(|plan| match plan {
            Plan::Pairs(pairs) | Plan::Mirror(_, pairs) if only_takes(game) => {
                Self::Partners(players::partners(&pairs, game))
            }
            plan => Self::Plan(plan),
        }))
    }
}

enum State<'a> {
    Random,
    Weights(Box<Weights<'a>>),
    Stars(Stars<'a>),
    /// With the answers that are due.
    Partners(&'a [Option<Vertex>], Vec<Vertex>),
    Plan(&'a Plan),
    Perfect(&'a Settings),
}

pub(super) struct Mover<'a> {
    side: Player,
    state: State<'a>,
    pub guesses: u64,
}

impl<'a> Mover<'a> {
    pub fn new(tactic: &'a Tactic, game: &'a Game, side: Player, random: &mut Rng) -> Self {
        let state = match tactic {
            Tactic::Random => State::Random,
            Tactic::Weights(other) => {
                let (weighed, is_dual) =
                    other.as_ref().map_or((game, false), |(weighed, is_dual)| (weighed, *is_dual));
                let across = |player: Player| if is_dual { player.opponent() } else { player };
                let (owner, ratio) = players::weighting(weighed, across(side));
                let wins_by_set = weighed.rules().winner_by_set(across(side)) == Some(across(side));
                let own =
                    wins_by_set.then(|| Progress::new(weighed.board_of(across(side)), side, game));
                State::Weights(Box::new(Weights::new(
                    weighed.board_of(owner),
                    (across(owner), ratio),
                    own,
                    game,
                    random,
                )))
            }
            Tactic::Stars(graph, need) => State::Stars(Stars::new(graph, *need, game)),
            Tactic::Partners(partners) => State::Partners(partners, Vec::new()),
            Tactic::Plan(plan) => State::Plan(plan),
            Tactic::Perfect(settings) => State::Perfect(settings),
        };
        Self { side, state, guesses: 0 }
    }

    pub fn note(&mut self, vertex: Vertex, owner: Player) {
        match &mut self.state {
            State::Weights(weights) => weights.note(vertex, owner),
            State::Stars(stars) => stars.note(vertex, owner),
            State::Partners(partners, due) if owner != self.side => {
                due.extend(partners[vertex as usize])
            }
            _ => {}
        }
    }

    /// `None` leaves the move to chance.
    pub fn choose(
        &mut self,
        game: &Game,
        random: &mut Rng,
        effort: &Effort,
    ) -> Result<Option<Move>, Halt> {
        Ok(match &mut self.state {
            State::Random => None,
            State::Weights(weights) => weights.choose(game).map(Move::Take),
            State::Stars(stars) => stars.choose(game, random).map(Move::Take),
            State::Partners(_, due) => std::iter::from_fn(|| due.pop())
                .find(|&vertex| game.owner(vertex).is_none())
                .map(Move::Take),
            State::Plan(plan) => players::reply(plan, game, &[], effort)?.map(|(step, _)| step),
            State::Perfect(settings) => {
                let suggestion = posgame_plan::suggest(game, settings, effort.monitor);
                effort.poll()?;
                self.guesses +=
                    u64::from(suggestion.as_ref().is_some_and(|found| found.value.is_none()));
                suggestion.map(|found| found.step)
            }
        })
    }
}
