//! Pictures of a position, for the terminal and as SVG.

mod board;
mod canvas;
pub(crate) mod chart;
pub(crate) mod diagram;
mod graph;
mod incidence;
mod maps;
pub(crate) mod overlay;
mod terminal;
pub(crate) mod tikz;

use posgame_games::{Layout, describe_jumps, format_vertices};
use posgame_model::{Ending, Field, Goal, Matroid, Player as Side, Rules, Shape, Tile, Vertex};

use self::overlay::Overlay;
use crate::text::counted;
use crate::{Error, Game, Player, Result, printable};

/// Beyond this many marks a picture is unreadable, and viewers stall.
const MOST_MARKS: usize = 100_000;

impl Game {
    /// The position as lines of text: a board where the game has one, else its sets.
    ///
    /// ```
    /// let mut game = posgame::Game::from_spec("mnk:3,3,3")?;
    /// game.play("b2")?;
    /// assert!(game.to_text().contains("2 . X ."));
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn to_text(&self) -> String {
        self.text_with(&Overlay::default())
    }

    fn text_with(&self, overlay: &Overlay) -> String {
        let body = match self.layout() {
            Some(layout) => terminal::board(self, layout, overlay),
            None => terminal::sets(self),
        };
        let [lead, other] = Side::BOTH
            .map(|side| format!("{} {}", terminal::stone(self, side), self.stone_name(side)));
        format!("{}\n{}\n\n{body}\n{lead}, {other}. {}\n", title(self), size(self), state(self))
    }

    /// The position as an SVG document: a board where the game has one, else a
    /// table with a column for each vertex and a row for each set.
    ///
    /// A picture of more than 100,000 marks is refused.
    pub fn to_svg(&self) -> Result<String> {
        svg(self, &Overlay::default())
    }
}

impl Game {
    /// What a legend calls a side's stones.
    pub(crate) fn stone_name(&self, side: Side) -> String {
        if self.is_chase() && side == Side::KEEPER {
            "blocked".into()
        } else {
            self.owner_of(side).to_string()
        }
    }
}

/// `11 x 11 hexagons, power 1`.
pub(crate) fn field_words(field: &Field) -> String {
    let cells = if field.tile() == Tile::Hexagon { "hexagons" } else { "squares" };
    let (key, jumps) = describe_jumps(field);
    format!("{} x {} {cells}, {key} {jumps}", field.columns(), field.rows())
}

/// A board with a thread through some of its cells.
pub(crate) fn with_threads(
    game: &Game,
    threads: Vec<Vec<Vertex>>,
    caption: String,
) -> Result<String> {
    svg(game, &Overlay { caption, lines: threads, ..Overlay::default() })
}

fn svg(game: &Game, overlay: &Overlay) -> Result<String> {
    Ok(canvas::page(game, figure(game, overlay)?, &overlay.caption))
}

/// The board alone as SVG, if the game has a board or a graph to draw.
pub(crate) fn bare_svg(game: &Game, overlay: &Overlay) -> Option<String> {
    let figure =
        game.layout().map_or_else(|| graph::draw(game, overlay), |_| figure(game, overlay).ok())?;
    Some(canvas::document(figure, ""))
}

fn figure(game: &Game, overlay: &Overlay) -> Result<canvas::Figure> {
    let members = || listed_sets(game).map(|listed| listed.set.len() + 1).sum();
    let marks = game.board().vertex_count() + game.layout().map_or_else(members, |_| 0);
    let marks = marks
        + game
            .position
            .network()
            .filter(|_| game.layout().is_none())
            .map_or(0, |network| network.edges().count());
    let marks = marks
        + game
            .position
            .property()
            .map_or(0, |(graph, _)| graph.edges().len() + graph.node_count() as usize);
    if marks > MOST_MARKS {
        let cause = format!("the picture needs {marks} marks, and the limit is {MOST_MARKS}");
        return Err(Error::input(cause));
    }
    Ok(match game.layout() {
        Some(layout) => board::draw(game, layout, overlay),
        None => graph::draw(game, overlay).unwrap_or_else(|| incidence::draw(game, overlay)),
    })
}

/// The sets, if each is an edge.
pub(crate) fn edges_of(game: &Game) -> Option<Vec<[Vertex; 2]>> {
    game.board().sets().map(|set| set.try_into().ok()).collect()
}

/// The sets that the lead must hit, if that is the goal.
pub(crate) fn targets(game: &Game) -> impl Iterator<Item = &[Vertex]> {
    let targets =
        if let Some(Goal::Hit(targets)) = game.position.goal() { &targets[..] } else { &[] };
    targets.iter().map(Vec::as_slice)
}

pub(crate) fn title(game: &Game) -> String {
    match game.name() {
        Some(name) => format!("{} on {}", game.describe_rules(), printable(name)),
        None => game.describe_rules(),
    }
}

pub(crate) fn size(game: &Game) -> String {
    if let Some(field) = game.position.field() {
        return field_words(field);
    }
    let vertices = counted(game.board().vertex_count(), "vertex", "vertices");
    let kind = if game.position.rules().is_avoidance() { "losing" } else { "winning" };
    if let Some(goal) = game.position.goal() {
        let [lead, other] = game.players();
        let has_own_sides = matches!(
            game.position.rules(),
            Rules::MakerBreaker | Rules::MakerMaker | Rules::Misere
        );
        let task = match goal {
            Goal::Join(network) => match network.shape() {
                Shape::Hex { .. } if !has_own_sides => {
                    format!("the {kind} sets join top and bottom")
                }
                Shape::Hex { .. } => {
                    format!("{lead}'s sides are top and bottom, {other}'s left and right")
                }
                Shape::Y { .. } => format!("the {kind} sets join all three sides"),
                Shape::Graph => format!("the {kind} sets join two sides"),
            },
            Goal::Span(matroid) if matroid.target().is_some() => {
                format!("the {kind} sets are the paths between two terminals")
            }
            Goal::Span(Matroid::Graphic { .. }) => {
                format!("the {kind} sets are the spanning trees")
            }
            Goal::Hit(targets) => format!(
                "a {kind} set has a vertex in each of {}",
                counted(targets.len(), "set", "sets")
            ),
            Goal::Span(_) => format!("the {kind} sets are the bases"),
            Goal::Build(_, property) => format!("the {kind} sets are the {}", property.described()),
        };
        let count = game.board().vertex_count();
        let items = match goal {
            Goal::Join(_) | Goal::Hit(_) => vertices,
            Goal::Build(_, property) if property.takes_nodes() => vertices,
            Goal::Build(..) | Goal::Span(Matroid::Graphic { .. }) => {
                counted(count, "edge", "edges")
            }
            Goal::Span(_) => counted(count, "element", "elements"),
        };
        return format!("{items}; {task}");
    }
    let count = |side| game.position.board_of(side).set_count();
    let mut sets = counted(count(Side::Lead), &format!("{kind} set"), &format!("{kind} sets"));
    if game.position.has_two_boards() {
        let [lead, other] = game.players();
        sets += &format!(" of {lead}'s and {} of {other}'s", count(Side::Other));
    }
    let is_torus = matches!(game.layout(), Some(Layout::Grid { torus: true, .. }));
    format!("{vertices}, {sets}{}", if is_torus { ", opposite edges joined" } else { "" })
}

pub(crate) fn state(game: &Game) -> String {
    let (position, mover) = (&game.position, game.to_move());
    match (position.ending(), position.offer()) {
        (Some(Ending::Win(side)), _) => format!("{} has won.", game.player_of(side)),
        (Some(Ending::Draw), _) => "It is a draw.".into(),
        (Some(Ending::Score(score)), _) => format!("The final score is {score}."),
        _ if position.rules().is_scored() => {
            format!("The score so far is {}. {mover} to move.", position.score())
        }
        (None, Some(offer)) => {
            let offer = printable(&format_vertices(game.board(), offer, " or "));
            let task = if game.is_painted() {
                format!("make {offer} red")
            } else {
                format!("keep {offer}")
            };
            format!("{mover} to {task}.")
        }
        _ if position.rules().picker() == Some(position.to_move()) => format!("{mover} to offer."),
        _ if position.rules() == Rules::RandomTurn => "A coin gives the next move.".into(),
        _ => format!("{mover} to move."),
    }
}

/// The set or the chain that has ended play, in order.
pub(crate) fn completed(game: &Game) -> Option<Vec<Vertex>> {
    let position = &game.position;
    let joined = |side| {
        position.network()?.joining_group(side, |vertex| position.owner(vertex) == Some(side))
    };
    let mut set = (position.completed_set().map(Vec::from))
        .or_else(|| Side::BOTH.into_iter().find_map(joined))?;
    set.sort_unstable();
    Some(set)
}

fn is_offered(game: &Game, vertex: Vertex) -> bool {
    game.position.offer().is_some_and(|offer| offer.contains(&vertex))
}

/// What is written along the edges of one layer of a board.
pub(crate) struct Axes {
    pub columns: Vec<String>,
    /// Empty for a board that is one line.
    pub rows: Vec<String>,
}

impl Axes {
    pub fn of(layout: Layout) -> Self {
        let numbers = |count: usize| (1..=count).map(|number| number.to_string()).collect();
        let (columns, rows) = (layout.columns(), layout.rows());
        match layout {
            Layout::Grid { .. }
            | Layout::Triangles { .. }
            | Layout::Honeycomb { .. }
            | Layout::Rhombus { .. }
            | Layout::Triangle { .. } => Self {
                columns: (0..columns).map(posgame_games::column_letters).collect(),
                rows: numbers(rows),
            },
            Layout::Cube { dimension: 2.., .. } => {
                Self { columns: numbers(columns), rows: numbers(rows) }
            }
            _ => Self { columns: numbers(columns), rows: Vec::new() },
        }
    }
}

/// What the names of a layer's cells share, such as `2.*.*`, in a cube of several layers.
pub(crate) fn layer_name(game: &Game, layout: Layout, layer: usize) -> Option<String> {
    let Layout::Cube { dimension: 3.., .. } = layout else { return None };
    let corner = layout.vertex(posgame_games::Place { column: 0, row: 0, layer });
    Some(format!("{}.*.*", game.board().name(corner).strip_suffix(".1.1")?))
}

/// A set in a list of them all.
struct ListedSet<'a> {
    set: &'a [Vertex],
    state: SetState,
    /// Whose it is, if the players have different sets.
    owner: Option<Player>,
}

/// How a set stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SetState {
    Open,
    Blocked,
    Hit,
    Complete,
}

fn listed_sets(game: &Game) -> impl Iterator<Item = ListedSet<'_>> {
    let position = &game.position;
    let lists: &[_] =
        if position.has_two_boards() { &[Some(Side::Lead), Some(Side::Other)] } else { &[None] };
    let to_hit = targets(game).map(|set| {
        let is_hit = set.iter().any(|&vertex| position.owner(vertex) == Some(Side::Lead));
        let is_lost = set.iter().all(|&vertex| position.owner(vertex) == Some(Side::Other));
        let state = if is_hit {
            SetState::Hit
        } else if is_lost {
            SetState::Complete
        } else {
            SetState::Open
        };
        ListedSet { set, state, owner: None }
    });
    to_hit.chain(lists.iter().flat_map(move |&only| {
        let counts_for = move |&side: &Side| {
            only.is_none_or(|only| only == side) && position.rules().counts_sets_of(side)
        };
        position.board_of(only.unwrap_or(Side::Lead)).sets().map(move |set| {
            let owners = || set.iter().map(|&vertex| position.owner(vertex));
            let builders = || Side::BOTH.into_iter().filter(counts_for);
            let state = if builders().any(|side| owners().all(|owner| owner == Some(side))) {
                SetState::Complete
            } else if builders().all(|side| owners().any(|owner| owner == Some(side.opponent()))) {
                SetState::Blocked
            } else {
                SetState::Open
            };
            ListedSet { set, state, owner: only.map(|side| game.player_of(side)) }
        })
    }))
}

impl ListedSet<'_> {
    /// What is written beside the set: whose it is, and whether it is still in play.
    fn note(&self) -> String {
        let state = match self.state {
            SetState::Open => None,
            SetState::Blocked => Some("blocked".to_owned()),
            SetState::Hit => Some("hit".to_owned()),
            SetState::Complete => Some("complete".to_owned()),
        };
        let owner = self.owner.map(|owner| format!("{owner}'s"));
        owner.into_iter().chain(state).collect::<Vec<_>>().join(", ")
    }
}
