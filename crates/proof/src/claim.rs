//! What a successful check has established.

use posgame_model::{Field, Game, Play, Player, Tile, Vertex, capitalised};

use crate::Verdict;

/// A verified claim: with best play, `game` has the result `verdict`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The board, the rules and the position.
    pub game: Game,
    /// The result.
    pub verdict: Verdict,
    /// What the certificate calls the game. This is **not verified**, and may hold any text.
    pub name: Option<String>,
    /// The number of steps and lines of advice in the proof.
    pub steps: u64,
}

/// The statement counts the further vertices of a list without naming them.
const MOST_VERTICES_NAMED: usize = 40;

impl Claim {
    /// The claim as one sentence that is safe to print. It leaves out the unverified name.
    pub fn statement(&self) -> String {
        let board = self.game.field().map_or_else(|| self.board(), described);
        let game = format!("the {} game on {board}", self.game.rules().name());
        let own_turns = |turns: u32| counted(turns as usize, "turn", "turns") + " of their own";
        let result = match self.verdict {
            Verdict::Win(player) => format!("{} wins {game}", self.title(player)),
            Verdict::Draw => format!("Neither player can force a win, so it is a draw, in {game}"),
            Verdict::WinWithin(player, turns) => {
                format!("{} wins, within {}, {game}", self.title(player), own_turns(turns))
            }
            Verdict::NoWinWithin(player, turns) => format!(
                "{} cannot force a win within {} in {game}",
                self.title(player),
                own_turns(turns)
            ),
            Verdict::ShortestWin(player, turns) => format!(
                "{} wins, within {} and no fewer, {game}",
                self.title(player),
                own_turns(turns)
            ),
            Verdict::Score(score) => format!("With best play the score is {score} in {game}"),
            Verdict::LeastHeadStart(blocks) => format!(
                "{} wins, with a head start of {} and no fewer, {game}",
                self.title(Player::KEEPER),
                counted(blocks as usize, "block", "blocks")
            ),
            Verdict::NoWin(player) => {
                format!("{} cannot force a win in {game}", self.title(player))
            }
            Verdict::ChanceAtMost(ref bound) => {
                format!(
                    "{} wins, with probability at most {bound}, {game}",
                    self.title(Player::MAKER)
                )
            }
            Verdict::Pairing | Verdict::NoPairing => format!(
                "{} pairing of free vertices blocks all of {}'s open sets in {game}",
                if self.verdict == Verdict::Pairing { "A" } else { "No" },
                self.title(Player::Lead)
            ),
            Verdict::Colourable { balanced } | Verdict::Uncolourable { balanced } => format!(
                "There is {} {}proper 2-colouring, in which neither player owns {}, for {game}",
                if matches!(self.verdict, Verdict::Colourable { .. }) { "a" } else { "no" },
                if balanced { "balanced " } else { "" },
                match self.game.has_one_goal() || self.game.rules().has_draws() {
                    true => "a set".into(),
                    false => format!("a set that joins {}'s sides", self.title(Player::Lead)),
                }
            ),
            Verdict::Chance(ref chance) => {
                format!("{} wins, with probability {chance}, {game}", self.title(Player::MAKER))
            }
        };
        format!("{result} ({}).", [self.conditions(), self.position()].concat().join("; "))
    }

    fn board(&self) -> String {
        if let Some(goal) = self.game.goal() {
            return crate::goal::described(goal);
        }
        let vertices = counted(self.game.board().vertex_count(), "vertex", "vertices");
        let vertices = format!("the certificate's board of {vertices}");
        let kind = if self.game.rules().is_avoidance() { "losing" } else { "winning" };
        let [leads, others] = Player::BOTH.map(|owner| {
            let count = self.game.board_of(owner).set_count();
            counted(count, &format!("{kind} set"), &format!("{kind} sets"))
        });
        if !self.game.has_two_boards() {
            return format!("{vertices} and {leads}");
        }
        let [lead, other] = Player::BOTH.map(|player| self.title(player));
        format!("{vertices}, {leads} for {lead} and {others} for {other}")
    }

    /// Whatever differs from one stone a turn, anywhere.
    fn conditions(&self) -> Vec<String> {
        let turns = self.game.turns();
        let [lead, other] = Player::BOTH.map(|player| self.title(player));
        let mut clauses = Vec::new();
        if self.game.player_name(Player::Lead) != self.game.rules().player_name(Player::Lead) {
            let [leads, others] = Player::BOTH.map(|player| self.game.rules().player_name(player));
            clauses.push(format!("{lead} plays {leads} and {other} {others}"));
        }
        if self.game.rules().is_scored() {
            let less =
                (self.game.rules().points(Player::Other) != 0).then(|| format!(" less {other}'s"));
            clauses.push(format!(
                "the score is the number of {lead}'s whole sets{}",
                less.unwrap_or_default()
            ));
        }
        if let Some(order) = self.game.order() {
            let relation = |both: &[Vertex; 2]| both.map(|vertex| self.label(vertex)).join(" < ");
            let relations = listed(order.covers().iter().map(relation));
            clauses.push(format!("a vertex can be taken only after those below it: {relations}"));
        }
        if turns.bias != [1, 1] || turns.monotone {
            let least = if turns.monotone { "at least " } else { "" };
            let leads = counted(turns.bias[0] as usize, "vertex", "vertices");
            let others = turns.bias[1];
            clauses.push(format!("{lead} takes {least}{leads} a turn and {other} {least}{others}"));
        }
        if let (Some(_), [due]) = (self.game.field(), &turns.opening[..]) {
            let blocks = counted(*due as usize - 1, "block", "blocks");
            clauses.push(format!("{lead} has a head start of {blocks}"));
        } else if !turns.opening.is_empty() {
            let sizes = listed(turns.opening.iter().map(u32::to_string));
            clauses.push(match turns.opening.len() {
                1 => format!("this turn has {sizes} left to take"),
                _ => format!("the turns from this one on have {sizes} to take"),
            });
        }
        if let Some(allowed) = &turns.first_moves {
            let names = listed(allowed.iter().map(|&vertex| self.label(vertex)));
            clauses.push(format!("the next stone may only go on [{names}]"));
        }
        if let Some(tokens) = turns.tokens {
            clauses.push(format!("each has {}", counted(tokens as usize, "token", "tokens")));
        }
        clauses
    }

    fn position(&self) -> Vec<String> {
        let mut clauses: Vec<_> = Player::BOTH.into_iter().filter_map(|p| self.stones(p)).collect();
        if clauses.is_empty() {
            clauses.push("every vertex is free".to_owned());
        }
        if let Some([low, high]) = self.game.offer() {
            clauses.push(format!("{} and {} are on offer", self.label(low), self.label(high)));
        }
        clauses.push(match self.game.rules().play() {
            Play::Coin => "a fair coin gives each move".to_owned(),
            Play::Turns | Play::Offers(_) | Play::Painting | Play::Tokens | Play::Chase(_) => {
                format!("{} moves next", self.title(self.game.to_move()))
            }
        });
        clauses
    }

    fn title(&self, player: Player) -> String {
        capitalised(self.game.player_name(player))
    }

    fn stones(&self, player: Player) -> Option<String> {
        let names = listed(self.game.owned_by(Some(player)).map(|vertex| self.label(vertex)));
        (!names.is_empty()).then(|| match self.game.rules().play() {
            Play::Painting => format!("{}: {names}", ["red", "blue"][player as usize]),
            Play::Chase(_) if player == Player::KEEPER => {
                format!("blocked: {names}")
            }
            Play::Chase(_) => format!("{} is on {names}", self.title(player)),
            Play::Turns | Play::Offers(_) | Play::Coin | Play::Tokens => {
                format!("{} owns {names}", self.title(player))
            }
        })
    }

    /// Odd names are quoted, so that none can pose as part of the sentence.
    fn label(&self, vertex: Vertex) -> String {
        let name = self.game.board().name(vertex);
        let plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        if plain && !name.is_empty() { name.to_owned() } else { format!("{name:?}") }
    }
}

fn described(field: &Field) -> String {
    let cells = if field.tile() == Tile::Hexagon { "hexagons" } else { "squares" };
    let moves = match field.power() {
        Some(1) => "steps to a neighbour".to_owned(),
        Some(power) => format!("jumps of up to {power} steps"),
        None => format!(
            "the jumps [{}]",
            listed(field.jumps().iter().map(|(x, y)| format!("({x},{y})")))
        ),
    };
    format!("{} x {} {cells}, with {moves}", field.columns(), field.rows())
}

pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub(crate) fn listed(mut items: impl Iterator<Item = String>) -> String {
    let named = items.by_ref().take(MOST_VERTICES_NAMED).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
