//! The commands of `posgame gtp`, on a Hex board on which the colours need not alternate.

use std::time::Duration;

use crate::{Control, Game, Loader, Outcome, Player, Solver};

const COMMANDS: [&str; 21] = [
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
    "list_commands",
    "loadsgf",
    "name",
    "param_dfpn",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "showboard",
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
    empty: Game,
    /// The position, and those before it.
    positions: Vec<Game>,
}

impl Engine {
    pub fn new(solver: Solver, move_time: Duration) -> crate::Result<Self> {
        let empty = Game::from_spec("hex:11")?;
        Ok(Self { solver, move_time, positions: vec![empty.clone()], empty })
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
                let suggestion =
                    solver.time_limit(self.move_time).suggest(&self.turn_of(colour)?)?;
                let name = suggestion.map_or("resign".into(), |suggestion| suggestion.name);
                if command == "genmove" {
                    self.play(colour, &name)?;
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
        let game = until
            .into_iter()
            .fold(Loader::new().format("sgf".parse()?), Loader::until)
            .file(file)?;
        game.player("black").map_err(|_| Refusal("the record is not one of Hex".into()))?;
        let last = game.vertices().last().unwrap_or_default();
        let rows = last.trim_start_matches(char::is_alphabetic);
        let columns = game.vertices().count() / rows.parse().unwrap_or(1);
        self.resize(&columns.to_string(), rows)?;
        Ok(self.restart(game))
    }

    fn turn_of(&self, colour: &str) -> Result<Game, Refusal> {
        let mut game = self.now().clone();
        game.set_to_move(match colour.to_lowercase().as_str() {
            "b" | "black" => "black",
            "w" | "white" => "white",
            _ => return Err(Refusal("the colour must be black or white".into())),
        })?;
        Ok(game)
    }

    fn play(&mut self, colour: &str, name: &str) -> Result<(), Refusal> {
        let mut game = self.turn_of(colour)?;
        let mover = game.to_move();
        match name {
            "resign" | "forfeit" | "pass" | "swap-sides" => {}
            "swap-pieces" => game = self.swapped()?,
            cell => game.place(mover, cell)?,
        }
        if name != "swap-sides" {
            game.set_to_move(opponent(&game, mover))?;
        }
        self.positions.push(game);
        Ok(())
    }

    fn swapped(&self) -> Result<Game, Refusal> {
        let (cells, mut game) = (Vec::from_iter(self.empty.vertices()), self.empty.clone());
        let side = cells.len().isqrt();
        if game.spec().is_some_and(|spec| spec.contains(',')) {
            return Err(Refusal("pieces are swapped only on a square board".into()));
        }
        for (cell, owner) in self.now().stones() {
            let at = cells.iter().position(|&known| known == cell).unwrap_or_default();
            game.place(opponent(&game, owner), cells[at % side * side + at / side])?;
        }
        Ok(game)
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
