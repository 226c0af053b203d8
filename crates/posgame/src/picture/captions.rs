//! The words around a picture: what the game is, and how it stands.

use posgame_games::{Layout, describe_jumps, format_vertices};
use posgame_model::{Ending, Field, Goal, Matroid, Player as Side, Rules, Shape, Tile};

use crate::text::counted;
use crate::{Game, printable};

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

/// `11 x 11 hexagons, power 1`.
pub(crate) fn field_words(field: &Field) -> String {
    let cells = if field.tile() == Tile::Hexagon { "hexagons" } else { "squares" };
    let (key, jumps) = describe_jumps(field);
    format!("{} x {} {cells}, {key} {jumps}", field.columns(), field.rows())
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
