//! One result for each graph or hypergraph of a stream.
//!
//! ```
//! use posgame::census::Census;
//! use posgame::{Loader, Solver};
//!
//! // On which of the connected graphs with four nodes can Staller win?
//! let census = Census::new("domination", &Loader::new(), &Solver::new())?.expect(None, "dominator")?;
//! let mut kept = Vec::new();
//! let totals = census.run(&b"CF\nCU\nCV\nC]\nC^\nC~\n"[..], |entries, _| {
//!     kept.extend(entries.iter().map(|entry| entry.text().to_owned()));
//!     true
//! })?;
//! assert_eq!((totals.solved, kept), (6, vec!["CF".to_owned()]));
//! # Ok::<(), posgame::Error>(())
//! ```

mod entry;
mod extremes;
mod games;
mod judge;
mod pipeline;
mod proofs;
mod rival;

use posgame_games::{Line, NamedGraph, on_graph};
use posgame_kernel::{Instant, Technique};
use posgame_model::{self as model, Player as Side, Property};

pub use self::entry::{Entry, Record, Totals};
pub use self::extremes::Extreme;
use self::proofs::Source;
pub use self::proofs::{ProofKey, Proofs};
use self::rival::Rival;
use crate::{Error, Game, Loader, Outcome, Player, Question, Result, Solver};

/// The name under which a stream holds hypergraphs.
const SETS: &str = "sets";

/// Enough for the nodes that a spec such as `switching:0,9` may name.
const SAMPLE_NODES: u32 = 1_000;

/// A game to solve on each line of a stream, and which lines to keep.
///
/// With no filter every line is kept. A line that is bad or unknown always is.
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    family: String,
    loader: Loader,
    /// For one graph.
    solver: Solver,
    threads: usize,
    /// Any game of the stream's kind, for its rules and its players.
    sample: Game,
    starters: Vec<Side>,
    is_plain_domination: bool,
    vertices: Option<u32>,
    expected: Vec<(usize, Outcome)>,
    rival: Option<Rival>,
    extreme: Option<Extreme>,
    source: Source,
}

impl Census {
    /// `family` is a spec without its graph, such as `domination` or `clique:3`, or `sets` for
    /// hypergraphs. The loader gives the rules. The solver's time and node limits are for each line.
    pub fn new(family: &str, loader: &Loader, solver: &Solver) -> Result<Self> {
        let family = if family.trim().eq_ignore_ascii_case(SETS) { SETS } else { family };
        let (sample, settings) = (sample(family, loader)?, solver.settings(Instant::now())?);
        let position = &sample.position;
        let has_one_start =
            position.rules().picker().is_some() || position.rules() == model::Rules::RandomTurn;
        Ok(Self {
            family: family.into(),
            loader: loader.clone(),
            solver: solver
                .clone()
                .threads(1)
                .memory((settings.memory / settings.threads) as u64)
                .certify(false),
            threads: settings.threads,
            starters: if has_one_start { vec![position.to_move()] } else { Side::BOTH.into() },
            is_plain_domination: position.is_plain_goal()
                && position
                    .property()
                    .is_some_and(|(_, property)| *property == Property::Domination)
                && [Technique::Small, Technique::Duality]
                    .iter()
                    .all(|&used| settings.techniques.has(used)),
            sample,
            vertices: None,
            expected: Vec::new(),
            rival: None,
            extreme: None,
            source: Source::Search,
        })
    }

    /// Reads graph6 as a hypergraph, whose vertices are so many first nodes and whose sets are the
    /// neighbourhoods of the rest. That is how nauty's `genbg` writes them.
    pub fn vertices(self, count: u32) -> Result<Self> {
        if self.family != SETS {
            return Err(Error::input("a number of vertices is for a stream of `sets`"));
        }
        Ok(Self { vertices: Some(count), ..self })
    }

    /// Keeps only the lines that go against an expectation: that this player wins, or that it is a
    /// `draw`, when `starter` starts or whoever does.
    pub fn expect(mut self, starter: Option<&str>, winner: &str) -> Result<Self> {
        self.require_winners()?;
        let may_draw = self.sample.position.rules().ending_without_set() == model::Ending::Draw;
        let is_draw = may_draw && winner.trim().eq_ignore_ascii_case("draw");
        let outcome =
            if is_draw { Outcome::Draw } else { Outcome::Win(self.sample.player(winner)?) };
        let starter = starter.map(|name| self.sample.side_named(name)).transpose()?;
        let starts = Vec::from_iter(
            (0..self.starters.len())
                .filter(|&at| starter.is_none_or(|side| side == self.starters[at])),
        );
        if starts.is_empty() {
            return Err(Error::input(format!(
                "under these rules {} always starts",
                self.starters()[0]
            )));
        }
        self.expected.extend(starts.into_iter().map(|at| (at, outcome.clone())));
        Ok(self)
    }

    /// Keeps only the lines on which this rule set or criterion says that a set can be forced and the
    /// census's own rules say not, or the other way round.
    pub fn disagree(self, rules_or_criterion: &str) -> Result<Self> {
        self.require_winners()?;
        if matches!(self.sample.question(), Question::Within(..)) {
            return Err(Error::input(
                "a win within a bound cannot be compared with another rule set or a criterion",
            ));
        }
        Ok(Self { rival: Some(Rival::named(rules_or_criterion)?), ..self })
    }

    /// Asks of each line whether a player, by default the first, wins within so many turns.
    pub fn within(self, turns: u32, player: Option<&str>) -> Result<Self> {
        let seeker =
            player.map_or(Ok(self.sample.players()[0]), |name| self.sample.player(name))?;
        self.asking(Question::Within(seeker, turns))
    }

    /// Also asks for the winner's least number of turns.
    pub fn shortest(self) -> Result<Self> {
        self.asking(Question::Shortest)
    }

    fn asking(mut self, question: Question) -> Result<Self> {
        self.sample.set_question(question)?;
        Ok(Self { is_plain_domination: false, ..self })
    }

    /// Of the lines that pass the other filters, keeps only those with the longest or the shortest win, for some starter
    /// and winner; or with the highest or lowest score. They are handed out at the end.
    pub fn extremal(self, extreme: Extreme) -> Result<Self> {
        if self.sample.question() != Question::Shortest && !self.sample.rules().is_scored() {
            return Err(Error::input(
                "extremal graphs need a number: the shortest win, or a score",
            ));
        }
        Ok(Self { extreme: Some(extreme), ..self })
    }

    /// Puts a certificate of each result into `proofs`, whether or not its line is kept.
    pub fn certifying(self, proofs: &Proofs) -> Self {
        Self { source: Source::Certifying(proofs.clone()), is_plain_domination: false, ..self }
    }

    /// Searches nothing, and takes each result from the certificates of the same census on the same stream.
    /// A line whose certificate is missing or false is unknown.
    pub fn checking(self, proofs: &Proofs) -> Self {
        Self { source: Source::Checking(proofs.clone()), is_plain_domination: false, ..self }
    }

    /// The convention of play.
    pub fn rules(&self) -> crate::Rules {
        self.sample.rules()
    }

    /// Who starts, in the order of an entry's outcomes.
    pub fn starters(&self) -> Vec<Player> {
        self.starters.iter().map(|&side| self.sample.player_of(side)).collect()
    }

    /// Solves one line, as if it were the first of a stream.
    pub fn entry(&self, line: &str) -> Entry {
        self.judge(Line::alone(line))
    }

    /// An entry's game for each starter, to be looked into or certified.
    pub fn games(&self, entry: &Entry) -> Result<Vec<Game>> {
        let game = self.game(Line {
            number: entry.line,
            text: &entry.text,
            graph: entry.graph.as_deref(),
        })?;
        Ok(self.starters.iter().map(|&starter| started_by(&game, starter)).collect())
    }

    fn require_winners(&self) -> Result<()> {
        let rules = self.rules();
        if rules.has_random_turns() || rules.is_scored() {
            return Err(Error::input(format!("{} has no winner to compare", rules.name())));
        }
        Ok(())
    }
}

fn started_by(game: &Game, starter: Side) -> Game {
    let mut game = game.clone();
    if game.position.rules().picker().is_none() {
        game.position.set_to_move(starter);
    }
    game
}

fn sample(family: &str, loader: &Loader) -> Result<Game> {
    if family == SETS {
        return loader.sets([0, 1], [[0, 1]]);
    }
    let graph = NamedGraph::numbered(String::new(), SAMPLE_NODES, vec![[0, 1], [1, 2]]);
    let board = on_graph(family, graph, false).map_err(Error::of_games)?;
    loader.game(board, false)
}
