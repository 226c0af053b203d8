//! One game in the terminal, from the first prompt to the last.

use std::ops::ControlFlow::{self, Break, Continue};

use super::opponent::Lineup;
use crate::cli::answer::Failure;
use crate::cli::job::Job;
use crate::cli::prompt;
use crate::{Coin, Game, Limit, Outcome, Player, Solver, Strategy, Suggestion, printable, words};

const HELP: &str = "\
Type a move, or the moves of a whole turn:
  b2      takes a vertex; of an offer, keeps it or makes it red; in a chase, blocks it or goes there
  out     jumps off the board of a chase
  a1/b2   offers two vertices
  a1:b2   lifts a token and puts it down
  done    ends a monotone turn, or leaves a lone last vertex blue
or one of these words (a vertex of the same name goes in double quotes):
  hint    asks the computer for a move
  undo    takes back your last line, and all that followed
  moves   lists the legal moves
  show    draws the position again
  help    prints this
  quit    leaves
";

/// `moves` lists no more than this; an offer game has thousands.
const MOST_MOVES_LISTED: usize = 100;

/// Whether the session goes on.
type Flow = Result<ControlFlow<()>, Failure>;

/// A position, and how many moves of this session led to it.
#[derive(Clone)]
struct Moment {
    game: Game,
    moves_made: usize,
}

pub struct Session<'a> {
    job: &'a Job,
    humans: Vec<Player>,
    /// What the computer follows in place of a search, for one side or both.
    strategies: Vec<Strategy>,
    solver: Solver,
    coin: Option<Coin>,
    now: Moment,
    /// The moments at which a human played, for `undo`.
    earlier: Vec<Moment>,
    /// Whether the game counts: it then has no hints and no undo, and its end ends the session.
    is_scored: bool,
}

impl<'a> Session<'a> {
    pub fn new(job: &'a Job, lineup: Lineup, solver: Solver, coin: Option<Coin>) -> Self {
        let Lineup { game, humans, strategies } = lineup;
        let now = Moment { game, moves_made: 0 };
        Self { job, humans, strategies, solver, coin, now, earlier: Vec::new(), is_scored: false }
    }

    /// Plays a game that counts, and returns where it ended or was left, and the human's turns.
    pub fn run_scored(mut self) -> Result<(Game, usize), Failure> {
        self.is_scored = true;
        self.take_turns()?;
        Ok((self.now.game, self.earlier.len()))
    }

    pub fn run(mut self) -> Result<(), Failure> {
        if let Some(coin) = &self.coin {
            self.say(&format!("The coin has the seed {}.", coin.seed))?;
        }
        self.toss()?;
        if self.humans.is_empty() {
            return self.watch();
        }
        let sides: Vec<_> = self.humans.iter().map(Player::to_string).collect();
        self.say(&format!("You play {}. Type a move, or `help`.", sides.join(" and ")))?;
        self.take_turns()
    }

    fn take_turns(&mut self) -> Result<(), Failure> {
        loop {
            while !self.now.game.is_over() && !self.is_humans_move() {
                self.computer_moves()?;
            }
            if !self.show()?
                || (self.is_scored && self.now.game.is_over())
                || self.human_acts()?.is_break()
            {
                return Ok(());
            }
        }
    }

    /// The computer plays both sides.
    fn watch(&mut self) -> Result<(), Failure> {
        let mut seen = std::collections::HashSet::new();
        while self.show()? && !self.now.game.is_over() {
            if !seen.insert(self.now.game.to_text()) {
                let breaker = self.now.game.players()[1];
                self.say(&format!(
                    "This position has occurred before. Endless play is {breaker}'s win."
                ))?;
                break;
            }
            self.computer_moves()?;
        }
        Ok(())
    }

    fn is_humans_move(&self) -> bool {
        self.humans.contains(&self.now.game.to_move())
    }

    fn computer_moves(&mut self) -> Result<(), Failure> {
        let (game, mover) = (&self.now.game, self.now.game.to_move());
        let strategy = self.strategies.iter().find(|strategy| strategy.player() == mover);
        let reply = strategy.map(|strategy| self.solver.follow(strategy, game)).transpose()?;
        let (words, name) = match reply.flatten() {
            Some(reply) => {
                (format!("{}, {}.", words::moves(game, [&reply.name]), reply.reason), reply.name)
            }
            None => {
                let Some(suggestion) = self.suggest()? else { return Ok(()) };
                (self.explain(&suggestion), suggestion.name)
            }
        };
        self.say(&format!("{mover} plays {words}"))?;
        self.now.game.play(&name)?;
        self.now.moves_made += 1;
        self.toss()
    }

    fn suggest(&self) -> Result<Option<Suggestion>, Failure> {
        let suggestion = self.solver.suggest(&self.now.game)?;
        if self.job.control.is_stopped() {
            return Err(Failure::Limit(Limit::Stopped));
        }
        Ok(suggestion)
    }

    fn explain(&self, suggestion: &Suggestion) -> String {
        let name = words::moves(&self.now.game, [&suggestion.name]);
        let Some(outcome) = &suggestion.outcome else {
            return format!("{name}. This is only a guess: the position is not solved.");
        };
        let value = words::words(&self.now.game, outcome, suggestion.length);
        let when = if matches!(outcome, Outcome::Chance(_)) { " before the toss," } else { "" };
        format!("{name}. With best play{when} {value}.")
    }

    /// Under random turns, lets the coin say who moves.
    fn toss(&mut self) -> Result<(), Failure> {
        if let Some(coin) = self.coin.as_ref().filter(|_| !self.now.game.is_over()) {
            let mover = self.now.game.players()[coin.toss(self.now.moves_made)];
            self.now.game.set_to_move(mover)?;
            self.say(&format!("The coin gives the move to {mover}."))?;
        }
        Ok(())
    }

    /// Takes commands until one changes the position or ends the session.
    fn human_acts(&mut self) -> Flow {
        loop {
            let Some(line) = self.ask()? else { return self.leave() };
            let reply = match line.to_lowercase().as_str() {
                "" => continue,
                "quit" | "exit" => return self.leave(),
                "show" => return Ok(Continue(())),
                "help" | "?" => HELP.trim_end().to_owned(),
                "moves" => self.legal_moves(),
                "hint" | "undo" if self.is_scored => "Not in a game that is scored.".to_owned(),
                "hint" => match self.suggest()? {
                    Some(suggestion) => format!("Try {}", self.explain(&suggestion)),
                    None => "Play has ended.".to_owned(),
                },
                "undo" => match self.earlier.pop() {
                    Some(moment) => {
                        self.now = moment;
                        return Ok(Continue(()));
                    }
                    None => "There is no move of yours to take back.".to_owned(),
                },
                _ => match self.after(&line) {
                    Ok(moment) => {
                        self.earlier.push(std::mem::replace(&mut self.now, moment));
                        return self.toss().map(Continue);
                    }
                    Err(cause) => format!("No move was made: {cause}"),
                },
            };
            self.say(&reply)?;
        }
    }

    /// The moment after a line of moves, all of which must be a human's to make.
    fn after(&self, line: &str) -> Result<Moment, String> {
        let mut game = self.now.game.clone();
        let moves = game.split_moves(line).map_err(|error| error.to_string())?;
        if moves.is_empty() || (self.coin.is_some() && moves.len() > 1) {
            return Err("type one move".into());
        }
        for name in &moves {
            if !game.is_over() && !self.humans.contains(&game.to_move()) {
                return Err(format!("`{}` would be {}'s move", printable(name), game.to_move()));
            }
            game.play(name).map_err(|error| error.to_string())?;
        }
        Ok(Moment { game, moves_made: self.now.moves_made + moves.len() })
    }

    fn legal_moves(&self) -> String {
        let moves = self.now.game.legal_moves();
        let listed = words::moves(&self.now.game, moves.iter().take(MOST_MOVES_LISTED));
        match moves.len() {
            0 => "Play has ended.".to_owned(),
            1..=MOST_MOVES_LISTED => listed,
            count => format!("{listed} and {} more", count - MOST_MOVES_LISTED),
        }
    }

    fn leave(&self) -> Flow {
        if !self.now.game.is_over() {
            self.say("The game is left unfinished.")?;
        }
        Ok(Break(()))
    }

    /// Prompts for a line. `None` is the end of input.
    fn ask(&self) -> Result<Option<String>, Failure> {
        let game = &self.now.game;
        let prompt =
            if game.is_over() { "undo or quit".into() } else { game.to_move().to_string() };
        prompt::ask(self.job, &prompt)
    }

    /// Draws the position, and tells whether anyone is still reading.
    fn show(&self) -> Result<bool, Failure> {
        self.job.print(&format!("\n{}", self.now.game.to_text()))
    }

    fn say(&self, text: &str) -> Result<(), Failure> {
        self.job.print(&format!("{text}\n")).map(drop)
    }
}
