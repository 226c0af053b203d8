//! Getting a game from a spec, a file, a stream or lists.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;
use posgame_conventions::Ask;
use posgame_games::{self as games, Board, NamedGraph, Setup};
use posgame_model::{self as model, Hypergraph, Titles, Turns, Vertex};

use crate::family::{Families, Generated};
use crate::game::{Opening, Origin};
use crate::{AnyGame, Control, Error, Format, Game, InfiniteGame, Result, Rules};

/// A folder is searched no further for the file that was meant.
const MOST_NEIGHBOURS: usize = 10_000;

/// Loads games, with more options than the constructors of [`Game`].
///
/// Options that do not fit the rules are an error when a game is loaded.
///
/// ```
/// let game = posgame::Loader::new().rules("avoider-enforcer".parse()?).bias(1, 2).spec("hj:3,2")?;
/// assert_eq!(game.describe_rules(), "Avoider-Enforcer (bias 1:2)");
/// # Ok::<(), posgame::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    rules: Option<Rules>,
    bias: Option<[u32; 2]>,
    opening: Option<Vec<u32>>,
    monotone: bool,
    tokens: Option<u32>,
    order: Option<OrderSource>,
    players: Option<[String; 2]>,
    hits: bool,
    until: Option<usize>,
    format: Option<Format>,
    control: Control,
    families: Families,
}

#[derive(Clone, Debug)]
enum OrderSource {
    Gravity,
    File(PathBuf),
    Pairs(Vec<[String; 2]>),
}

impl Loader {
    /// A loader that detects formats, and gives each game its usual rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays the game under these rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// The stones in a turn of each of the [`players`](Game::players), whoever starts.
    pub fn bias(self, lead: u32, other: u32) -> Self {
        Self { bias: Some([lead, other]), ..self }
    }

    /// The stones in the first turn, or in each of the first few, in place of the bias.
    pub fn opening(self, sizes: impl IntoIterator<Item = u32>) -> Self {
        Self { opening: Some(sizes.into_iter().collect()), ..self }
    }

    /// Whether an `avoider-enforcer` turn may have more stones than are due, and ends with `done`.
    pub fn monotone(self, monotone: bool) -> Self {
        Self { monotone, ..self }
    }

    /// How many tokens each player has in a `recycled` game.
    pub fn tokens(self, tokens: u32) -> Self {
        Self { tokens: Some(tokens), ..self }
    }

    /// Lets a cell of a grid or a cube be taken only after those in the rows below it.
    pub fn gravity(self) -> Self {
        Self { order: Some(OrderSource::Gravity), ..self }
    }

    /// Lets the second vertex of each pair be taken only after the first.
    pub fn order(self, pairs: impl IntoIterator<Item = [impl ToString; 2]>) -> Self {
        let pairs = pairs.into_iter().map(|pair| pair.map(|vertex| vertex.to_string()));
        Self { order: Some(OrderSource::Pairs(pairs.collect())), ..self }
    }

    /// The same from a file of chains such as `a < b < c`.
    pub fn order_file(self, path: impl Into<PathBuf>) -> Self {
        Self { order: Some(OrderSource::File(path.into())), ..self }
    }

    /// Gives the two [`players`](Game::players) other names.
    pub fn players(self, lead: &str, other: &str) -> Self {
        Self { players: Some([lead, other].map(String::from)), ..self }
    }

    /// Whether the first player must have a vertex in every set, in place of all vertices of one.
    pub fn hitting(self, hits: bool) -> Self {
        Self { hits, ..self }
    }

    /// Plays only so many of the moves of a game record.
    pub fn until(self, moves: usize) -> Self {
        Self { until: Some(moves), ..self }
    }

    /// Reads files and streams in this format, whatever they look like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Lets `control` stop the reading of files and streams.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// The game that a valid spec names, or else the one in the file of that name. A spec may
    /// name a graph's file, and a link to HexWorld's board is read as it stands.
    ///
    /// For text that is not trusted to name files, use [`spec`](Self::spec).
    pub fn load(&self, spec_or_path: &str) -> Result<Game> {
        if let Some(game) = self.of_own_family(spec_or_path) {
            return game;
        }
        if spec_or_path.contains("hexworld.org/") && !Path::new(spec_or_path).exists() {
            return self.read(spec_or_path.as_bytes(), spec_or_path);
        }
        let as_spec = match games::from_spec_with_files(spec_or_path) {
            Ok(_) if self.format.is_some() => {
                return Err(Error::input(format!(
                    "{spec_or_path} is a spec and has no format; a file would be ./{spec_or_path}"
                )));
            }
            Ok(board) => return self.game(board, true),
            Err(error) => error,
        };
        let path = Path::new(spec_or_path);
        let names_no_family = as_spec.kind == games::ErrorKind::UnknownFamily;
        let looks_like_spec =
            spec_or_path.contains([':', '@']) && !spec_or_path.contains(['/', '\\']);
        if path.symlink_metadata().is_ok() {
            self.file(path)
        } else if !names_no_family || looks_like_spec || as_spec.suggestion.is_some() {
            Err(Error::of_games(as_spec))
        } else if spec_or_path.contains(['.', '/', '\\']) || similar_file(path).is_some() {
            self.file(path)
        } else {
            let families: Vec<_> = games::FAMILIES.iter().map(|family| family.name).collect();
            Err(Error::input(format!(
                "`{spec_or_path}` is neither a file nor a family of games ({})",
                families.join(", ")
            )))
        }
    }

    /// As [`load`](Self::load), but the spec may also name an infinite board.
    pub fn load_any(&self, spec_or_path: &str) -> Result<AnyGame> {
        let is_file = || Path::new(spec_or_path).symlink_metadata().is_ok();
        match games::infinite_from_spec(spec_or_path) {
            Some(board) if board.is_ok() || !is_file() => {
                self.infinite(spec_or_path).map(AnyGame::Infinite)
            }
            _ => self.load(spec_or_path).map(AnyGame::Finite),
        }
    }

    /// The game that a spec such as `row:9@plane` names. It takes rules, a bias, an opening and tokens.
    pub fn infinite(&self, spec: &str) -> Result<InfiniteGame> {
        let finite =
            || Error::input("it names no infinite board, as row:9@plane does").within(spec);
        let board = games::infinite_from_spec(spec).ok_or_else(finite)?.map_err(Error::of_games)?;
        let unfit = [
            (self.order.is_some(), "order"),
            (self.players.is_some(), "other names for its players"),
            (self.hits, "sets to hit"),
            (self.monotone, "monotone turns"),
            (self.until.is_some(), "record to cut off"),
            (self.format.is_some(), "format"),
        ];
        if let Some((_, option)) = unfit.iter().find(|(is_given, _)| *is_given) {
            return Err(Error::input(format!("an infinite board has no {option}")).within(spec));
        }
        let rules = self.rules.as_ref().map_or(model::Rules::MakerBreaker, |rules| rules.0);
        let bias = self.bias.unwrap_or([1, 1]);
        let mut opening = self.opening.clone().unwrap_or_default();
        while opening.last() == Some(&bias[(opening.len() + 1) % 2]) {
            opening.pop();
        }
        InfiniteGame::new(
            board,
            rules,
            Turns { bias, opening, tokens: self.tokens, ..Turns::default() },
        )
    }

    /// The game that a spec names. No file is ever read.
    pub fn spec(&self, spec: &str) -> Result<Game> {
        self.of_own_family(spec)
            .unwrap_or_else(|| self.game(games::from_spec(spec).map_err(Error::of_games)?, true))
    }

    /// Adds a family of the caller's own. For a spec `name:PARAMETERS`, `sets` is given the parameters, and returns the
    /// winning sets or what is wrong. It takes the place of a built-in family of that name.
    ///
    /// A certificate does not name such a game, since no checker could generate it; use
    /// [`Checker::about`](crate::Checker::about).
    ///
    /// ```
    /// let loader = posgame::Loader::new().family("fan", |parameters| {
    ///     let blades: u32 = parameters.parse().map_err(|_| "expected a number of blades")?;
    ///     Ok((1..=blades).map(|blade| vec!["hub".into(), blade.to_string()]).collect())
    /// });
    /// let solution = posgame::Solver::new().solve(&loader.spec("fan:2")?)?;
    /// assert_eq!(solution.best_turn().unwrap(), ["hub"]);
    /// assert_eq!(loader.spec("fan:x").unwrap_err().to_string(), "fan:x: expected a number of blades");
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn family(
        mut self,
        name: &str,
        sets: impl Fn(&str) -> Generated + Send + Sync + 'static,
    ) -> Self {
        self.families.0.insert(name.to_lowercase(), Arc::new(sets));
        self
    }

    fn of_own_family(&self, spec: &str) -> Option<Result<Game>> {
        let (name, parameters) = spec.split_once(':').unwrap_or((spec, ""));
        let sets = self.families.0.get(&name.to_lowercase())?(parameters).map_err(Error::input);
        let game =
            sets.and_then(|sets| self.sets([""; 0], sets)).map_err(|cause| cause.within(spec));
        Some(game.map(|game| Game {
            origin: Origin { name: Some(spec.into()), ..Origin::default() }.into(),
            ..game
        }))
    }

    /// The game in a file, which may be compressed with gzip.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<Game> {
        let path = path.as_ref();
        let file = open(path)?;
        let limit = games::MAX_FILE_BYTES as u64;
        if file.metadata().is_ok_and(|metadata| metadata.len() > limit) {
            let cause = Error::input(format!("more than {limit} bytes, which is the limit"));
            return Err(cause.within(path.display()));
        }
        self.read(file, &path.to_string_lossy())
    }

    /// The game in a stream. `name` is for messages, and its extension hints at the format.
    pub fn read(&self, input: impl Read, name: &str) -> Result<Game> {
        self.game(self.board(input, name)?, false)
    }

    /// The same, and if its record is cut off, also the game after all of it, provided that it can be played.
    pub(crate) fn read_with_whole(
        &self,
        input: impl Read,
        name: &str,
    ) -> Result<(Game, Option<Game>)> {
        let (board, uncut) = (self.board(input, name)?, Self { until: None, ..self.clone() });
        let whole = self.until.and_then(|_| uncut.game(board.clone(), false).ok());
        Ok((self.game(board, false)?, whole))
    }

    fn board(&self, input: impl Read, name: &str) -> Result<Board> {
        games::read(self.control.guard(input), name, self.format.map(|format| format.0))
            .map_err(|error| self.control.stopped_or(Error::of_games(error)))
    }

    /// The game with these winning sets, on `vertices` and then any others that the sets hold.
    ///
    /// Vertices are named as they print, so `1` and `"1"` are the same.
    pub fn sets(
        &self,
        vertices: impl IntoIterator<Item: ToString>,
        sets: impl IntoIterator<Item: IntoIterator<Item: ToString>>,
    ) -> Result<Game> {
        let mut names =
            IndexSet::<String>::from_iter(vertices.into_iter().map(|vertex| vertex.to_string()));
        let mut number = |name: String| names.insert_full(name).0 as Vertex;
        let sets: Vec<Vec<Vertex>> = sets
            .into_iter()
            .map(|set| set.into_iter().map(|member| number(member.to_string())).collect())
            .collect();
        let hypergraph =
            Hypergraph::with_sets(Vec::from_iter(names), sets).map_err(Error::input)?;
        let mut game = self.game(Board::of(hypergraph), false)?;
        game.origin = Default::default();
        Ok(game)
    }

    /// Gives a board the order, the names and the goal of the options. A spec no longer names it if those are not its own.
    fn alter(&self, board: &mut Board) -> Result<bool> {
        let (hypergraph, own) = (&board.hypergraph, board.setup.order.take());
        let order = match &self.order {
            None => Ok(own.clone()),
            Some(OrderSource::Gravity) => games::gravity(hypergraph, board.layout).map(Some),
            Some(OrderSource::Pairs(pairs)) => games::order_of_pairs(hypergraph, pairs).map(Some),
            Some(OrderSource::File(path)) => {
                games::read_order(open(path)?, &path.to_string_lossy(), hypergraph).map(Some)
            }
        };
        board.setup.order = order.map_err(Error::of_games)?;
        if let Some([lead, other]) = &self.players {
            board.setup.titles = Titles::own([lead, other]).map_err(Error::input)?;
        }
        if self.hits {
            board.make_sets_targets().map_err(Error::of_games)?;
        }
        Ok(self.hits || own.is_some() && own != board.setup.order)
    }

    pub(crate) fn game(&self, mut board: Board, is_spec: bool) -> Result<Game> {
        let is_altered = self.alter(&mut board)?;
        let Board { hypergraph, layout, name, warnings, mut setup } = board;
        self.cut_record(&mut setup)?;
        let blame = |error| Error::of_games(error).within(&name);
        let start = setup
            .record
            .as_ref()
            .map(|_| setup.before_record(hypergraph.clone()))
            .transpose()
            .map_err(blame)?;
        let mut position = setup.start(hypergraph).map_err(blame)?;
        let opening = match (setup.turns.opening.is_empty(), setup.within, &self.opening) {
            _ if setup.has_stored_turns => Opening::Chosen,
            (false, Some(_), _) => Opening::TimePoints,
            (false, None, None) if setup.field.is_none() => Opening::OfEmptyBoard,
            _ => Opening::Chosen,
        };
        if opening == Opening::TimePoints && (self.bias.is_some() || self.opening.is_some()) {
            let cause = "its time points give the turns, so it takes no bias and no opening";
            return Err(Error::input(cause).within(name));
        }
        let rules = self.rules.as_ref().map_or(setup.rules, |rules| rules.0);
        if rules != setup.rules {
            position.set_rules(rules);
        }
        position.set_turns(self.turns(position.turns(), rules, opening));
        position.validate().map_err(Error::input)?;

        // A file's question is about its own rules, or about building a set in time.
        let builds = matches!(rules, model::Rules::MakerBreaker | model::Rules::MakerMaker);
        let within = setup.within.filter(|_| builds || rules == setup.rules);
        let ask = within.map_or(Ask::Value, |turns| Ask::Within(setup.seeker, turns));
        let history = start.zip(setup.record).map(|(mut start, record)| {
            start.set_rules(rules);
            Box::new((start, record))
        });
        let history = history.filter(|_| position.turns().are_single() && rules.takes_bias());
        let mut files = if is_spec { setup.files } else { vec![name.clone()] };
        let is_spec = files.is_empty() && !is_altered;
        if let Some(OrderSource::File(path)) = &self.order {
            files.push(path.to_string_lossy().into());
        }
        let origin = Origin {
            name: Some(name),
            is_spec,
            files,
            layout,
            graph: setup.graph,
            drawing: setup.drawing,
            warnings,
        };
        Ok(Game { ask, opening, history, ..Game::new(position, origin) })
    }

    /// The game that a spec without its board, such as `domination` or `clique:3`, names on a graph with
    /// `nodes` and then any others that the edges have. Nodes are named as they print.
    pub fn graph(
        &self,
        family: &str,
        nodes: impl IntoIterator<Item: ToString>,
        edges: impl IntoIterator<Item = [impl ToString; 2]>,
    ) -> Result<Game> {
        self.game(
            games::on_graph(family, listed(nodes, edges), false).map_err(Error::of_games)?,
            true,
        )
    }

    fn cut_record(&self, setup: &mut Setup) -> Result<()> {
        let Some(until) = self.until else { return Ok(()) };
        let no_record = || Error::input("only a game record can be cut off after a move");
        let record = setup.record.as_mut().ok_or_else(no_record)?;
        record
            .cut(until)
            .map_err(|moves| Error::input(format!("the record ends after move {moves}")))
    }

    /// A spec or a file keeps its own turns under any rules that have such turns.
    fn turns(&self, own: &Turns, rules: model::Rules, opening: Opening) -> Turns {
        let keeps_own =
            rules.takes_bias() || rules.tile().is_some() || opening == Opening::TimePoints;
        let usual = if keeps_own { own } else { &Turns::default() };
        Turns {
            bias: self.bias.unwrap_or(usual.bias),
            opening: self.opening.as_ref().unwrap_or(&usual.opening).clone(),
            first_moves: own.first_moves.clone(),
            monotone: self.monotone || (own.monotone && rules == model::Rules::AvoiderEnforcer),
            tokens: self.tokens.or(own.tokens.filter(|_| rules == model::Rules::Recycled)),
        }
    }
}

/// Opens a file to read, or says why not and which file may have been meant.
pub(crate) fn open(path: &Path) -> Result<File> {
    let opened =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    opened.map_err(|cause| {
        let meant = (cause.kind() == io::ErrorKind::NotFound).then(|| similar_file(path)).flatten();
        let advice = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        Error::reading(path, format_args!("{cause}{advice}"))
    })
}

/// A file beside `path` whose name differs by a slip, or by a missing extension.
fn similar_file(path: &Path) -> Option<String> {
    let typed = path.file_name()?.to_str()?;
    let entries = fs::read_dir(path.with_file_name(".")).ok()?.take(MOST_NEIGHBOURS);
    let mut names: Vec<_> =
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.sort();
    let others = || names.iter().map(String::as_str).filter(|&name| name != typed);
    let extends = |name: &&str| name.strip_prefix(typed).is_some_and(|end| end.starts_with('.'));
    let meant = others().find(extends).or_else(|| games::suggest(typed, others()))?;
    Some(path.with_file_name(meant).display().to_string())
}

/// The graph with these nodes and edges.
pub(crate) fn listed(
    nodes: impl IntoIterator<Item: ToString>,
    edges: impl IntoIterator<Item = [impl ToString; 2]>,
) -> NamedGraph {
    let mut names = IndexSet::<String>::from_iter(nodes.into_iter().map(|node| node.to_string()));
    let edges = edges
        .into_iter()
        .map(|edge| edge.map(|node| names.insert_full(node.to_string()).0 as u32))
        .collect();
    let nodes = Vec::from_iter(names);
    NamedGraph { name: "graph".into(), nodes, edges, is_from_file: true, ..NamedGraph::default() }
}

impl Game {
    /// Gomoku under the rule that has this number in Gomocup's protocol.
    #[cfg(feature = "cli")]
    pub(crate) fn gomoku(rule: &str, [columns, rows]: [usize; 2]) -> Result<Self> {
        let source = format!("the rule {}", crate::printable(rule));
        let variant = games::Variant::playable(games::Variant::numbered(rule), &source);
        Self::from_spec(&format!("{}@{columns}x{rows}", variant.map_err(Error::input)?.spec()))
    }

    /// The game that a spec such as `mnk:5,5,4` names. No file is ever read.
    pub fn from_spec(spec: &str) -> Result<Self> {
        Loader::new().spec(spec)
    }

    /// The game in a file. A [`Loader`] has more options.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().file(path)
    }

    /// The Maker-Breaker game with these winning sets, on the vertices that occur in them.
    ///
    /// Members are named as they print, so `1` and `"1"` are one vertex.
    pub fn from_sets(sets: impl IntoIterator<Item: IntoIterator<Item: ToString>>) -> Result<Self> {
        Loader::new().sets(std::iter::empty::<&str>(), sets)
    }
}

impl InfiniteGame {
    /// The Maker-Breaker game that a spec such as `row:9@plane` names. A [`Loader`] has more options.
    pub fn from_spec(spec: &str) -> Result<Self> {
        Loader::new().infinite(spec)
    }
}
