//! What a certificate about an infinite board states.

use posgame_model::lattice::{Cell, LatticeGame, cell_name, cell_names};
use posgame_model::{Ending, Player, Rules, Turns, capitalised};

use crate::claim::{counted, listed};

/// The statement spells out the shapes only if they have no more cells than this in all.
const MOST_CELLS_NAMED: usize = 64;

/// What is said of an infinite game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LatticeVerdict {
    /// This player wins.
    Win(Player),
    /// Neither player can force a win.
    Draw,
    /// No disjoint pairs of cells have a pair in every winning set. It does not say who wins.
    NoPairing,
}

impl LatticeVerdict {
    /// The result if a player who moves second can keep the opponent from every winning set.
    pub fn blocked(rules: Rules) -> Self {
        match rules.ending_without_set() {
            Ending::Win(player) => Self::Win(player),
            Ending::Draw | Ending::Score(_) => Self::Draw,
        }
    }
}

/// A verified claim about an infinite game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LatticeClaim {
    /// The board and the rules.
    pub game: LatticeGame,
    /// What is proved of it.
    pub verdict: LatticeVerdict,
    /// What the certificate calls the game. This is **not verified**, and may hold any text.
    pub name: Option<String>,
    /// The number of steps in the proof.
    pub steps: u64,
}

impl LatticeClaim {
    /// The claim as one sentence that is safe to print. It leaves out the unverified name.
    pub fn statement(&self) -> String {
        let rules = self.game.rules;
        let game = format!("the {} game on {}", rules.name(), self.board());
        let result = match self.verdict {
            LatticeVerdict::Win(player) => {
                format!("{} wins {game}", capitalised(rules.player_name(player)))
            }
            LatticeVerdict::NoPairing => {
                format!("No pairing, periodic or not, blocks every winning set in {game}")
            }
            LatticeVerdict::Draw => {
                format!("Neither player can force a win, so it is a draw, in {game}")
            }
        };
        let Turns { bias, opening, tokens, .. } = &self.game.turns;
        let sizes = listed(opening.iter().map(u32::to_string));
        let clauses = [
            tokens
                .map(|tokens| format!("each has {}", counted(tokens as usize, "token", "tokens"))),
            (*bias != [1, 1])
                .then(|| format!("Maker takes {} a turn and Breaker {}", bias[0], bias[1])),
            (!opening.is_empty()).then(|| format!("the first turns have {sizes} to take")),
            Some("every cell is free".into()),
            Some(match rules == Rules::MakerMaker || !opening.is_empty() {
                true => format!("{} starts", capitalised(rules.player_name(Player::Lead))),
                false => "whoever starts".into(),
            }),
        ];
        format!("{result} ({}).", Vec::from_iter(clauses.into_iter().flatten()).join("; "))
    }

    fn board(&self) -> String {
        let board = &self.game.board;
        let shapes = Vec::from_iter(board.placed_shapes());
        let even = if board.is_chequered() { ", by steps with an even sum," } else { "" };
        let sets = if let Some((length, directions)) = board.as_rows() {
            let directions = listed(directions.iter().map(|step| cell_name(step)));
            format!("{length} in a row along {directions}")
        } else if (1..=MOST_CELLS_NAMED).contains(&shapes.iter().map(Vec::len).sum()) {
            let spelled = |shape: &Vec<Cell>| format!("{{{}}}", cell_names(shape));
            format!("the translates{even} of {}", listed(shapes.iter().map(spelled)))
        } else {
            format!(
                "the translates{even} of the certificate's {}",
                counted(shapes.len(), "shape", "shapes")
            )
        };
        format!("the infinite board Z^{} whose winning sets are {sets}", board.dimension())
    }
}
