//! Setting up a position, and playing on from it.

use posgame_conventions::Ask;
use posgame_games::{Layout, Notation, Ply, Record, parse_vertices, quote_name};
use posgame_model::{self as model, Ending, IllegalMove, Move, Player as Side, Turns};

use crate::game::Opening;
use crate::text::choose;
use crate::{Error, Game, Result, printable};

impl Game {
    /// The stones in a turn of each of the [`players`](Self::players).
    pub fn bias(&self) -> [u32; 2] {
        self.position.turns().bias
    }

    /// Changes them. A turn that has begun keeps its size.
    pub fn set_bias(&mut self, lead: u32, other: u32) -> Result<()> {
        let mut position = self.position.clone();
        position
            .set_turns(posgame_model::Turns { bias: [lead, other], ..position.turns().clone() });
        position.validate().map_err(Error::input)?;
        (self.position, self.history) = (position, None);
        Ok(())
    }

    /// The moves that [`play`](Self::play) takes now: vertices, offers `u/v`,
    /// lifted tokens `from:to`, `done`, and `out` for a jump off a chase's board.
    pub fn legal_moves(&self) -> Vec<String> {
        let notation = Notation::new(&self.position);
        self.position.legal_moves().into_iter().map(|step| notation.name(step)).collect()
    }

    /// Moves as one list, which [`play_list`](Self::play_list) reads back.
    pub fn join_moves(&self, moves: impl IntoIterator<Item: AsRef<str>>) -> String {
        let notation = Notation::new(&self.position);
        let listed = moves.into_iter().map(|name| notation.listed(name.as_ref()).into_owned());
        listed.collect::<Vec<_>>().join(" ")
    }

    /// The moves of a list such as `a1 b2` or `h8i9i7`, whether or not they are legal.
    pub fn split_moves(&self, list: &str) -> Result<Vec<String>> {
        let notation = Notation::new(&self.position);
        let moves = self.parse_moves(list)?;
        Ok(moves.into_iter().map(|step| notation.name(step)).collect())
    }

    /// Gives the turn to a player. In an offer game only Picker can start.
    pub fn set_to_move(&mut self, player: impl AsRef<str>) -> Result<()> {
        let side = self.side_named(player.as_ref())?;
        if let Some(picker) = self.position.rules().picker() {
            if side == picker {
                return Ok(());
            }
            let (rules, picker) = (self.rules().name(), self.player_of(picker));
            return Err(Error::input(format!("under {rules}, {picker} always starts")));
        }
        if self.opening == Opening::TimePoints && side != self.position.to_move() {
            return Err(Error::input("the file's time points say who moves when"));
        }
        if self.is_chase() && side != self.position.to_move() {
            // A head start is still made first.
            let blocks = self.head_start().unwrap_or(0);
            let (mover, turns) = model::Game::head_start(side, blocks);
            self.position.set_turns(turns);
            self.position.set_to_move(mover);
            self.head_start = self.head_start.or((blocks > 0).then_some(blocks));
            return Ok(());
        }
        self.position.set_to_move(side);
        self.note(Ply::Edit(Vec::new(), Some(side)));
        Ok(())
    }

    /// Gives a free vertex to a player, without using a turn. Under
    /// `picker-painter` it goes to a colour, `red` or `blue`. The cat or the angel is moved to it.
    pub fn place(&mut self, player: impl AsRef<str>, vertex: &str) -> Result<()> {
        self.place_list(player, &quote_name(vertex))
    }

    /// [`place`](Self::place) for a list such as `a1,b2`. See [`quoted`](crate::quoted).
    pub fn place_list(&mut self, player: impl AsRef<str>, vertices: &str) -> Result<()> {
        let side = if self.is_painted() {
            let colours = Side::BOTH.map(|side| (self.owner_of(side).name(), side));
            choose("colour", player.as_ref(), colours)?
        } else {
            self.side_named(player.as_ref())?
        };
        let mut position = self.position.clone();
        let vertices = parse_vertices(self.board(), vertices).map_err(Error::of_games)?;
        if self.is_chase() && side == Side::RUNNER && vertices.len() != 1 {
            return Err(Error::input(format!(
                "the {} stands on one cell",
                self.player_of(side).name()
            )));
        }
        for &vertex in &vertices {
            let placed = position.place(side, vertex);
            placed.map_err(|cause| self.refusal(Move::Take(vertex), cause))?;
        }
        let is_empty = |position: &model::Game| {
            position.owned_by(None).count() == position.board().vertex_count()
        };
        if self.opening == Opening::OfEmptyBoard && is_empty(&self.position) && !is_empty(&position)
        {
            position.set_turns(Turns { opening: Vec::new(), ..position.turns().clone() });
        }
        position.validate().map_err(Error::input)?;
        self.position = position;
        self.note(Ply::Edit(
            vertices.into_iter().map(|vertex| (Some(side), vertex)).collect(),
            None,
        ));
        Ok(())
    }

    /// Makes one move for the player whose turn it is.
    pub fn play(&mut self, name: &str) -> Result<()> {
        let notation = Notation::new(&self.position);
        let moves = self.parse_moves(&notation.listed(name))?;
        if moves.len() != 1 {
            return Err(Error::input(format!("`{}` is not one move", printable(name))));
        }
        self.make(moves)
    }

    /// [`play`](Self::play) for a list such as `a1 b2`. See [`join_moves`](Self::join_moves).
    pub fn play_list(&mut self, moves: &str) -> Result<()> {
        self.make(self.parse_moves(moves)?)
    }

    fn parse_moves(&self, list: &str) -> Result<Vec<Move>> {
        let parsed = Notation::new(&self.position).parse(list).map_err(Error::of_games);
        parsed.or_else(|cause| self.dropped(list).unwrap_or(Err(cause)))
    }

    /// Under gravity a move may be just a column: `d d e`, or `445` as Connect Four is written.
    fn dropped(&self, list: &str) -> Option<Result<Vec<Move>>> {
        let Some(Layout::Grid { columns, rows, .. }) = self.layout().filter(|_| self.has_gravity())
        else {
            return None;
        };
        let signs =
            Vec::from_iter(list.chars().filter(|&sign| !sign.is_whitespace() && sign != ','));
        let is_numbered = columns < 10 && signs.iter().all(char::is_ascii_digit);
        let column = |sign: char| match is_numbered {
            true => sign.to_digit(10)?.checked_sub(1),
            false => sign.to_digit(36)?.checked_sub(10),
        };
        let chosen: Vec<u32> = signs
            .iter()
            .map(|&sign| column(sign).filter(|&at| (at as usize) < columns))
            .collect::<Option<_>>()?;
        let mut moves = Vec::new();
        for (sign, column) in signs.into_iter().zip(chosen) {
            let mut cells = (0..rows as u32).rev().map(|row| row * columns as u32 + column);
            let Some(cell) = cells.find(|&cell| {
                self.position.owner(cell).is_none() && !moves.contains(&Move::Take(cell))
            }) else {
                return Some(Err(Error::input(format!("column {sign} is full"))));
            };
            moves.push(Move::Take(cell));
        }
        Some(Ok(moves))
    }

    fn make(&mut self, moves: Vec<Move>) -> Result<()> {
        let (mut position, mut ask) = (self.position.clone(), self.ask);
        let head_start = self.head_start.map(|left| left.saturating_sub(moves.len() as u32));
        let mut plies = Vec::new();
        for step in moves {
            plies.extend(if let Move::Take(vertex) = step {
                Some(Ply::Stone(position.to_move(), vertex))
            } else {
                None
            });
            ask = advance(&mut position, ask, step).map_err(|cause| self.refusal(step, cause))?;
        }
        let before = std::mem::replace(&mut self.position, position);
        (self.ask, self.head_start) = (ask, head_start);
        // Only where every move takes one vertex.
        if self.history.is_none() && before.rules().takes_bias() && before.turns().are_single() {
            self.history = Some(Box::new((before, Record::default())));
        }
        plies.into_iter().for_each(|ply| self.note(ply));
        Ok(())
    }

    fn note(&mut self, ply: Ply) {
        if let Some((_, record)) = self.history.as_deref_mut() {
            record.plies.push(ply);
        }
    }

    fn refusal(&self, step: Move, cause: IllegalMove) -> Error {
        let reason = match cause {
            IllegalMove::NoSuchVertex => "it is not on the board".to_owned(),
            IllegalMove::Taken(side) => {
                let it = match step {
                    Move::Offer(_) => "one of them",
                    Move::Shift { .. } => "the new place",
                    _ => "it",
                };
                match self.owner_of(side) {
                    colour if self.is_painted() => format!("{it} is {} already", colour.name()),
                    owner => format!("{owner} owns {it} already"),
                }
            }
            IllegalMove::GameOver(Ending::Win(side)) => {
                format!("{} has won already", self.player_of(side))
            }
            IllegalMove::GameOver(Ending::Draw) => "the game is drawn already".to_owned(),
            IllegalMove::GameOver(Ending::Score(_)) => "the board is full".to_owned(),
            IllegalMove::Unfit(cause) => cause.to_owned(),
        };
        let verb =
            if matches!(step, Move::Take(_)) && !self.is_chase() { "taken" } else { "played" };
        let name = Notation::new(&self.position).name(step);
        Error::input(format!("`{name}` cannot be {verb}: {reason}"))
    }
}

/// Makes a move, and returns what is left of the question.
fn advance(
    position: &mut model::Game,
    ask: Ask,
    step: Move,
) -> std::result::Result<Ask, IllegalMove> {
    let Ask::Within(seeker, turns) = ask else { return position.make(step).map(|()| ask) };
    // A win by this move would pass for a win within the bound.
    if turns == 0 && position.to_move() == seeker && position.ending().is_none() {
        return Err(IllegalMove::Unfit("the bound leaves this player no more turns"));
    }
    let left = model::Question { seeker, within: Some(turns) }.after(position, step)?;
    Ok(left.within.map_or(ask, |turns| Ask::Within(seeker, turns)))
}
