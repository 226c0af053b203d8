//! A chase on the endless board, against one of the strategies of `posgame roam`.

use posgame_model::{Player as Side, Tile};
use posgame_roaming::{Entry, Opponent, Plane, Point, STRATEGIES, Strategy, Style};
use serde_json::{Map, Value, json};

use super::request::Request;
use super::stage::parse_cell;
use super::verdict::Basis;
use crate::cli::answer::Failure;
use crate::cli::experiment::bad_input;
use crate::cli::verdict::capitalised;

/// How far from the runner the strategy's marks are shown.
const SIGHT: i32 = 24;

pub struct Roam {
    entry: &'static Entry,
    plane: Plane,
    /// `None` once a move has gone against it.
    strategy: Option<Box<dyn Strategy>>,
    moves: Vec<(Side, Point)>,
}

fn name((x, y): Point) -> String {
    format!("{x},{y}")
}

impl Roam {
    pub fn load(request: &Request) -> Result<Self, Failure> {
        let entry = STRATEGIES.iter().find(|entry| entry.name == request.roam);
        let entry =
            entry.ok_or_else(|| bad_input(format!("there is no strategy `{}`", request.roam)))?;
        let (plane, strategy) = entry.start();
        let mut roam = Self { entry, plane, strategy: Some(strategy), moves: Vec::new() };
        for (number, typed) in (1..).zip(&request.moves) {
            let (cell, mover) = (parse_cell(typed)?, roam.plane.to_move());
            if let Some(cause) = roam.plane.objection(cell) {
                return Err(bad_input(format!("move {number}: {typed} cannot be played: {cause}")));
            } else if mover == entry.side {
                roam.strategy.take_if(|strategy| strategy.reply(&roam.plane) != cell);
            }
            roam.plane.play(cell).map_err(bad_input)?;
            roam.moves.push((mover, cell));
        }
        Ok(roam)
    }

    pub fn view(&self, request: &Request) -> Value {
        let (plane, [keeper, runner]) = (&self.plane, self.entry.players);
        let (mover, is_hexagonal, (x, y)) =
            (plane.to_move(), plane.tile() == Tile::Hexagon, plane.quarry());
        let blocks =
            self.moves.iter().filter(|step| step.0 == Side::KEEPER).map(|step| name(step.1));
        let takes = Map::from_iter(plane.landings().map(|cell| (name(cell), name(cell).into())));
        let near =
            (-SIGHT..=SIGHT).flat_map(|up| (-SIGHT..=SIGHT).map(move |right| (x + right, y + up)));
        let marked = near
            .filter(|&cell| self.strategy.as_ref().is_some_and(|strategy| strategy.marks(cell)));
        let own = |side| {
            (side == self.entry.side)
                .then_some(self.entry.name)
                .into_iter()
                .chain(Style::ALL.map(|style| style.1))
        };
        let rules = match self.entry.name {
            "mirror" => format!(
                "{runner} jumps anywhere, and {keeper} never blocks a cell that it has visited. {keeper} wants a ring of blocks around 0,0."
            ),
            _ => format!(
                "{keeper} blocks any free cell, and then {runner} moves. {runner} loses with no move left, and wins by going on for ever."
            ),
        };
        json!({
            "key": request.key(&request.moves),
            "startKey": request.key(&[]),
            "name": self.entry.name,
            "rules": "roam",
            "heading": format!("{keeper} and {runner}"),
            "rulesText": rules,
            "about": format!("The board has no end: {}.", self.entry.description),
            "players": [keeper, runner],
            "stoneNames": ["blocked", runner],
            "look": if is_hexagonal { "cat" } else { "angel" },
            "board": { "shape": if is_hexagonal { "hexagon" } else { "square" }, "endless": "up" },
            "stones": [Vec::from_iter(blocks), [name(plane.runner())]],
            "mover": mover as usize,
            "movers": Vec::from_iter(self.moves.iter().map(|step| step.0 as usize)),
            "turn": if plane.is_caught() { "over" } else { "take" },
            "takes": (mover == Side::RUNNER && !takes.is_empty()).then_some(takes),
            "offer": [],
            "last": Vec::from_iter(self.moves.last().map(|step| name(step.1))),
            "winner": plane.is_caught().then_some(0),
            "winning": [],
            "trail": Vec::from_iter(plane.trail().iter().copied().map(name)),
            "marked": Vec::from_iter(marked.map(name)),
            "state": if plane.is_caught() { format!("{keeper} has won.") } else { format!("{} to move.", self.entry.players[mover as usize]) },
            "strategies": Side::BOTH.map(|side| Vec::from_iter(own(side))),
            "overlays": [],
            "warnings": [],
        })
    }

    /// The move, what it rests on, and a sentence about the position after it.
    pub fn reply(mut self, request: &Request) -> Result<(String, Basis, String), Failure> {
        if self.plane.is_caught() {
            return Err(bad_input("play has ended"));
        }
        if let Some(&(style, word)) = Style::ALL.iter().find(|style| style.1 == request.against) {
            // It keeps a plan, and so has to see the game from its start.
            let (mut player, mut plane) =
                (Opponent::new(style, request.seed), self.entry.start().0);
            for &(mover, cell) in &self.moves {
                if mover == self.plane.to_move() {
                    player.reply(&plane);
                }
                plane.play(cell).map_err(bad_input)?;
            }
            let text = format!("The {word} player proves nothing.");
            return Ok((name(player.reply(&plane)), Basis::Guess, text));
        }
        let strategy = self.strategy.as_mut().filter(|_| self.plane.to_move() == self.entry.side);
        let strategy = strategy.ok_or_else(|| {
            bad_input(format!("{} can only play its own side from the start", self.entry.name))
        })?;
        let cell = strategy.reply(&self.plane);
        let invariant = self
            .plane
            .play(cell)
            .and_then(|()| strategy.invariant(&self.plane))
            .map_err(bad_input)?;
        Ok((name(cell), Basis::Strategy, format!("{}.", capitalised(invariant))))
    }
}
