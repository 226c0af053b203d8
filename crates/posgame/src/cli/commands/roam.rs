//! `posgame roam`.

use crate::Limit;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use posgame_model::{Player, Tile};
use posgame_roaming::{Entry, Opponent, Plane, Point, STRATEGIES, Strategy, Style};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::options::one_of;
use crate::cli::prompt;
use crate::cli::supervisor::{Command, Job};

/// The rows and columns that a picture shows on each side of its middle.
const VIEW: i32 = 9;
const HELP: &str = "Type a cell as x,y with x to the right and y up, or `show`, `help` or `quit`.";

#[derive(Args)]
pub struct Roam {
    /// The computer's strategy
    #[arg(value_parser = strategies(), ignore_case = true)]
    strategy: &'static Entry,

    /// Let the computer play the other side too, in this style [default: you play it]
    #[arg(long, value_name = "STYLE", value_parser = one_of(Style::ALL.map(|(style, name)| (name, style))), ignore_case = true, group = "alone")]
    against: Option<Style>,

    /// How many moves the runner makes at most
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "against", value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,

    /// The seed of the other side's choices
    #[arg(long, value_name = "N", default_value_t = 0, requires = "against")]
    seed: u64,

    /// Try a keeper's or devil's strategy against every reply
    #[arg(long, group = "alone")]
    verify: bool,

    /// Print one JSON object
    #[arg(long, requires = "alone")]
    json: bool,
}

fn strategies() -> impl TypedValueParser<Value = &'static Entry> {
    let names =
        STRATEGIES.iter().map(|entry| PossibleValue::new(entry.name).help(entry.description));
    PossibleValuesParser::new(names).try_map(|name| {
        STRATEGIES.iter().find(|entry| entry.name.eq_ignore_ascii_case(&name)).ok_or("unknown")
    })
}

impl Command for Roam {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let (plane, strategy) = self.strategy.start();
        let mut chase = Chase {
            entry: self.strategy,
            plane,
            strategy,
            invariant: String::new(),
            moves: Vec::new(),
        };
        match self.against {
            _ if self.verify => chase.verify(),
            Some(style) => chase.watch(Opponent::new(style, self.seed), self.rounds as usize, job),
            None => chase.play(job).map(|()| Answer::default()),
        }
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        let json =
            json!({ "strategy": self.strategy.name, "status": "unknown", "limit": limit.name() });
        Answer { text: "\nThe game is left unfinished.".into(), json, status: Status::Unknown }
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

struct Chase {
    entry: &'static Entry,
    plane: Plane,
    strategy: Box<dyn Strategy>,
    /// As it stood after the strategy's last move.
    invariant: String,
    moves: Vec<Point>,
}

impl Chase {
    fn verify(&self) -> Result<Answer, Failure> {
        let name = self.entry.name;
        let endless = || {
            Failure::Message(format!(
                "{name} has infinitely many replies to meet; try it with --against"
            ))
        };
        let (status, word, statement) = match self.strategy.verify().ok_or_else(endless)? {
            Ok(statement) => (Status::Answered, "verified", statement),
            Err(cause) => (Status::Rejected, "rejected", cause),
        };
        let json = json!({ "strategy": name, "status": word, "statement": statement });
        Ok(Answer { text: format!("{name} is {word}: {statement}."), json, status })
    }

    fn watch(
        &mut self,
        mut opponent: Opponent,
        rounds: usize,
        job: &Job,
    ) -> Result<Answer, Failure> {
        while !self.plane.is_caught() && self.plane.trail().len() <= rounds {
            if job.control.is_stopped() {
                return Err(Failure::Limit(Limit::Stopped));
            } else if self.plane.to_move() == self.entry.side {
                self.follow();
            } else {
                self.make(opponent.reply(&self.plane)).expect("the opponent's move is legal");
            }
        }
        let json = json!({
            "strategy": self.entry.name,
            "status": if self.plane.is_caught() { "caught" } else { "free" },
            "rounds": self.plane.rounds(),
            "invariant": self.invariant,
            "moves": self.moves,
        });
        let text =
            format!("{}The invariant held after every move: {}.", self.picture(), self.invariant);
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn play(&mut self, job: &Job) -> Result<(), Failure> {
        let [own, human] = [self.entry.side, self.entry.side.opponent()]
            .map(|side| self.entry.players[side as usize]);
        job.print(&format!("You play {human}. {HELP}\n"))?;
        let mut is_shown = false;
        loop {
            if !self.plane.is_caught() && self.plane.to_move() == self.entry.side {
                let (x, y) = self.follow();
                job.print(&format!("{own} plays {x},{y}; {}.\n", self.invariant))?;
            }
            let is_read = is_shown || job.print(&format!("\n{}", self.picture()))?;
            if self.plane.is_caught() || !is_read {
                return Ok(());
            }
            let line = prompt::ask(job, human)?.unwrap_or("quit".into()).to_lowercase();
            let remark = match line.as_str() {
                "quit" | "exit" => return job.print("The game is left unfinished.\n").map(drop),
                "show" => None,
                "" | "help" | "?" => Some(HELP.to_owned()),
                _ => parse_point(&line)
                    .and_then(|cell| self.make(cell))
                    .err()
                    .map(|cause| format!("No move was made: {cause}.")),
            };
            is_shown = remark.is_some();
            job.print(&remark.map(|remark| remark + "\n").unwrap_or_default())?;
        }
    }

    fn make(&mut self, cell: Point) -> Result<(), String> {
        self.plane.play(cell).map(|()| self.moves.push(cell))
    }

    /// A strategy that fails is a bug, and must never pass for a result.
    fn follow(&mut self) -> Point {
        let cell = self.strategy.reply(&self.plane);
        let checked = self.make(cell).and_then(|()| self.strategy.invariant(&self.plane));
        self.invariant = checked.unwrap_or_else(|cause| panic!("the strategy has failed: {cause}"));
        cell
    }

    /// Each row is labelled with its first cell.
    fn picture(&self) -> String {
        let (plane, runner) = (&self.plane, self.entry.players[Player::RUNNER as usize]);
        let ((middle, level), is_hexagonal) = (plane.quarry(), plane.tile() == Tile::Hexagon);
        let sign = |cell| match () {
            () if cell == plane.runner() => &runner[..1],
            () if plane.is_blocked(cell) => "#",
            () if plane.is_visited(cell) => "o",
            () if self.strategy.marks(cell) => ":",
            () => ".",
        };
        let mut text = String::new();
        for up in (-VIEW..=VIEW).rev() {
            let (slide, indent) =
                if is_hexagonal { ((up + 1).div_euclid(2), up.rem_euclid(2)) } else { (0, 0) };
            let (left, y) = (middle - VIEW + slide, level + up);
            let cells: Vec<_> = (left..=left + 2 * VIEW).map(|x| sign((x, y))).collect();
            text += &format!(
                "{:>12}  {}{}\n",
                format!("{left},{y}"),
                " ".repeat(indent as usize),
                cells.join(" ")
            );
        }
        let ((x, y), state) = (plane.runner(), if plane.is_caught() { "caught" } else { "free" });
        text + &format!("\nAfter {} blocks, {runner} is {state} on {x},{y}.\n", plane.rounds())
    }
}

fn parse_point(text: &str) -> Result<Point, String> {
    let text = text.replace('\u{2212}', "-");
    let numbers = text.split([',', ' ', '\t', '(', ')', ';']).filter(|word| !word.is_empty());
    match numbers.map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(x), Ok(y)] => Ok((x, y)),
        _ => Err("a cell is two whole numbers, as in 2,-1".into()),
    }
}
