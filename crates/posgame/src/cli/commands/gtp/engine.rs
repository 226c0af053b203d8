//! The commands of `posgame gtp`, on a Hex board on which the colours need not alternate.

use std::str::FromStr;
use std::time::{Duration, Instant};

use super::clock::Clock;
use crate::{Control, Game, Loader, Outcome, Player, Solver};

const COMMANDS: [&str; 25] = [
    "all_legal_moves",
    "boardsize",
    "clear_board",
    "dfpn-clear-tt",
    "dfpn-solve-state",
    "dfpn-solver-find-winning",
    "final_score",
    "genmove",
    "hexgui-analyze_commands",
    "known_command",
    "komi",
    "list_commands",
    "loadsgf",
    "name",
    "param_dfpn",
    "param_game",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "showboard",
    "time_left",
    "time_settings",
    "undo",
    "version",
];

const ANALYSES: &str = "\
string/Solve State/dfpn-solve-state %m
plist/Find Winning Moves/dfpn-solver-find-winning %m
string/Show Board/showboard
plist/All Legal Moves/all_legal_moves";

/// The side that the solver takes at most.
const LONGEST_SIDE: usize = 32;

/// Why a command has failed.
pub struct Refusal(pub String);

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Self {
        Self(error.to_string())
    }
}

pub struct Engine {
    solver: Solver,
    move_time: Duration,
    /// Black's and White's.
    clocks: [Clock; 2],
    allows_swap: bool,
    empty: Game,
    /// The position, and those before it.
    positions: Vec<Game>,
    /// What was skipped in the last record, until the user is told.
    pub skipped: Vec<String>,
}

impl Engine {
    pub fn new(solver: Solver, move_time: Duration) -> crate::Result<Self> {
        let empty = Game::from_spec("hex:11")?;
        Ok(Self {
            solver,
            move_time,
            clocks: Default::default(),
            allows_swap: true,
            positions: vec![empty.clone()],
            empty,
            skipped: Vec::new(),
        })
    }

    /// Whether a line may start a search.
    pub fn thinks_about(line: &str) -> bool {
        line.contains("genmove") || line.contains("dfpn-solve")
    }

    /// A reply holds no blank line.
    pub fn answer(
        &mut self,
        command: &str,
        arguments: &[&str],
        control: &Control,
    ) -> Result<String, Refusal> {
        let solver = self.solver.clone().control(control);
        Ok(match (command, arguments) {
            ("protocol_version", []) => "2".into(),
            ("name", []) => "posgame".into(),
            ("version", []) => env!("CARGO_PKG_VERSION").into(),
            ("list_commands", []) => COMMANDS.join("\n"),
            ("known_command", [name]) => COMMANDS.contains(name).to_string(),
            ("hexgui-analyze_commands", []) => ANALYSES.into(),
            // No table outlasts a search, and HexGui's one parameter is for pictures of its progress.
            ("quit" | "dfpn-clear-tt", []) | ("param_dfpn", [] | ["use_guifx", _]) => String::new(),
            ("param_game", []) => format!("\n[bool] allow_swap {}", u8::from(self.allows_swap)),
            ("param_game", ["allow_swap", flag @ ("0" | "1")]) => {
                self.allows_swap = *flag == "1";
                String::new()
            }
            // Hex has no score.
            ("komi", [points]) => number::<f64>(points).map(|_| String::new())?,
            ("time_settings", [main, period, stones]) => {
                self.clocks = [Clock::new(seconds(main)?, seconds(period)?, number(stones)?); 2];
                String::new()
            }
            ("time_left", [colour, time, stones @ ..]) if stones.len() < 2 => {
                let stones = stones.first().map_or(Ok(0), |stones| number(stones))?;
                self.clocks[side(colour)?].set(seconds(time)?, stones);
                String::new()
            }
            ("boardsize", [side]) => self.resize(side, side)?,
            ("boardsize", [columns, rows]) => self.resize(columns, rows)?,
            ("clear_board", []) => self.restart(self.empty.clone()),
            ("loadsgf", [file, until @ ..]) if until.len() < 2 => {
                self.load(file, until.first().copied())?
            }
            ("play", [colour, name]) => {
                self.play(colour, &name.to_lowercase()).map(|()| String::new())?
            }
            ("undo", []) if self.positions.len() == 1 => return Err(Refusal("cannot undo".into())),
            ("undo", []) => self.positions.pop().map(|_| String::new()).unwrap_or_default(),
            ("showboard", []) => self
                .now()
                .to_text()
                .lines()
                .filter(|line| !line.is_empty())
                .flat_map(|line| ["\n", line])
                .collect(),
            ("all_legal_moves", []) => self.free_cells().join(" "),
            ("final_score", []) => match self.now().ending().and_then(|ending| ending.winner()) {
                Some(winner) => format!("{}+", &winner.to_string()[..1]),
                None => "cannot score".into(),
            },
            ("genmove" | "reg_genmove", [colour]) => {
                let (start, side) = (Instant::now(), side(colour)?);
                let share = self.clocks[side].share(self.free_cells().len().div_ceil(2) as u32);
                let time = share.map_or(self.move_time, |share| share.min(self.move_time));
                let suggestion = solver.time_limit(time).suggest(&self.turn_of(colour)?)?;
                let name = suggestion.map_or("resign".into(), |suggestion| suggestion.name);
                if command == "genmove" {
                    self.play(colour, &name)?;
                    self.clocks[side].spend(start.elapsed());
                }
                name
            }
            ("dfpn-solve-state", [colour]) => solver
                .solve(&self.turn_of(colour)?)?
                .winner()
                .map_or("unknown", Player::name)
                .into(),
            ("dfpn-solver-find-winning", [colour]) => {
                self.winning_moves(&self.turn_of(colour)?, &solver)?
            }
            _ if COMMANDS.contains(&command) => return Err(Refusal("wrong arguments".into())),
            _ => return Err(Refusal("unknown command".into())),
        })
    }

    fn now(&self) -> &Game {
        &self.positions[self.positions.len() - 1]
    }

    fn restart(&mut self, game: Game) -> String {
        self.positions = vec![game];
        self.clocks.iter_mut().for_each(Clock::restart);
        String::new()
    }

    fn resize(&mut self, columns: &str, rows: &str) -> Result<String, Refusal> {
        if ![columns, rows]
            .iter()
            .all(|side| side.parse().is_ok_and(|side| (1..=LONGEST_SIDE).contains(&side)))
        {
            return Err(Refusal(format!(
                "unacceptable size: a side has from 1 to {LONGEST_SIDE} cells"
            )));
        }
        self.empty = Game::from_spec(&format!("hex:{columns},{rows}"))?;
        Ok(self.restart(self.empty.clone()))
    }

    /// With a number, only so many moves are played.
    fn load(&mut self, file: &str, until: Option<&str>) -> Result<String, Refusal> {
        let until = until
            .map(str::parse)
            .transpose()
            .map_err(|_| Refusal("the move number must be a whole number".into()))?;
        let loader = Loader::new().format("sgf".parse()?);
        // A number past the last move means the end.
        let cut = until.and_then(|moves| loader.clone().until(moves).file(file).ok());
        let game = cut.map_or_else(|| loader.file(file), Ok)?;
        game.player("black")
            .map_err(|_| Refusal("this is a record of Gomoku, and gtp plays only Hex".into()))?;
        let last = game.vertices().last().unwrap_or_default();
        let rows = last.trim_start_matches(char::is_alphabetic);
        let columns = game.vertices().count() / rows.parse().unwrap_or(1);
        self.resize(&columns.to_string(), rows)?;
        let earlier = game.played()?.into_iter().map(|(_, before, _)| before);
        let bare = Game { history: None, ..game.clone() };
        self.positions = earlier.map(|position| Game { position, ..bare.clone() }).collect();
        self.skipped = bare.warnings().map(str::to_owned).collect();
        self.positions.push(bare);
        Ok(String::new())
    }

    fn turn_of(&self, colour: &str) -> Result<Game, Refusal> {
        let mut game = self.now().clone();
        game.set_to_move(game.players()[side(colour)?])?;
        Ok(game)
    }

    fn play(&mut self, colour: &str, name: &str) -> Result<(), Refusal> {
        let mut game = self.turn_of(colour)?;
        let mover = game.to_move();
        // Benzene's `swap-pieces` leaves the board as it is, and its clients count on that.
        let is_swap = matches!(name, "swap-pieces" | "swap-sides");
        match name {
            _ if is_swap && !self.allows_swap => {
                return Err(Refusal("illegal move: `param_game allow_swap` is 0".into()));
            }
            "swap-pieces" if game.stones().count() != 1 => {
                return Err(Refusal("illegal move: a swap answers the first stone".into()));
            }
            "resign" | "forfeit" | "pass" | "swap-pieces" | "swap-sides" => {}
            cell => game.place(mover, cell)?,
        }
        if !is_swap {
            game.set_to_move(opponent(&game, mover))?;
        }
        self.positions.push(game);
        Ok(())
    }

    fn free_cells(&self) -> Vec<&str> {
        self.now()
            .vertices()
            .filter(|&cell| self.now().stones().all(|(taken, _)| taken != cell))
            .collect()
    }

    /// A list with some moves unknown would pass for the whole.
    fn winning_moves(&self, game: &Game, solver: &Solver) -> Result<String, Refusal> {
        let win = Outcome::Win(game.to_move());
        if game.ending().is_some_and(|ending| ending == win) {
            return Ok(self.free_cells().join(" "));
        }
        let moves = solver.moves(game)?;
        if let Some((_, Outcome::Unknown(limit))) =
            moves.iter().find(|(_, outcome)| outcome.winner().is_none())
        {
            return Err(Refusal(format!("unknown, because {limit}")));
        }
        Ok(Vec::from_iter(
            moves.iter().filter(|(_, outcome)| *outcome == win).map(|(name, _)| name),
        )
        .join(" "))
    }
}

fn opponent(game: &Game, player: Player) -> Player {
    let [lead, other] = game.players();
    if player == lead { other } else { lead }
}

fn side(colour: &str) -> Result<usize, Refusal> {
    match colour.to_lowercase().as_str() {
        "b" | "black" => Ok(0),
        "w" | "white" => Ok(1),
        _ => Err(Refusal("the colour must be black or white".into())),
    }
}

fn number<T: FromStr>(text: &str) -> Result<T, Refusal> {
    text.parse()
        .map_err(|_| Refusal(format!("syntax error: `{text}` is not a number that fits here")))
}

/// A clock that has run out may show less than nothing.
fn seconds(text: &str) -> Result<Duration, Refusal> {
    Ok(Duration::from_secs_f64(number::<f64>(text)?.max(0.0).min(u32::MAX.into())))
}
