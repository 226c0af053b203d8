//! `posgame simulate`.

mod plot;
mod sweep;

use std::path::PathBuf;
use std::sync::Mutex;

use clap::{Args, value_parser};
use serde_json::{Value, json};

use self::sweep::Sweep;
use crate::cli::answer::{Answer, Failure, Status, tell};
use crate::cli::commands::simulate::plot::Row;
use crate::cli::files::Force;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions};
use crate::cli::rate::Rate;
use crate::cli::rows::{self, Form};
use crate::cli::setup::Asking;
use crate::json::merged;
use crate::{Game, Limit, Simulation};

const EXAMPLES: &str = "\
Examples:
  posgame simulate connectivity@K100 --biases 1:10..30 -o plot.svg
  posgame simulate mnk:19,19,5 --players potential,potential --keep 0.3..1/0.05 --csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Simulate {
    /// How Maker, First or the like plays, and how the other does: random, potential, pairing, perfect or shortest-path (repeatable)
    #[arg(long, value_name = "STYLE,STYLE", default_value = "random,random", value_parser = parse_players)]
    players: Vec<[String; 2]>,

    /// How many games make a row
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    games: u64,

    /// Decides every choice, whatever the number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// A row for each of these biases, as in 1:2,2:3 or 1:1..20
    #[arg(long, value_name = "A:B,...", value_parser = sweep::biases, conflicts_with = "bias")]
    biases: Option<Sweep<(u32, u32)>>,

    /// Play on random boards that keep each vertex with this chance, as in 0.5,0.6 or 0.3..0.7/0.05
    #[arg(long, value_name = "P,...", default_value = "1", value_parser = sweep::chances)]
    keep: Sweep<f64>,

    /// After how many rounds a recycled game counts as Breaker's
    #[arg(long, value_name = "N", default_value_t = 1000)]
    rounds: u32,

    /// How many nodes a perfect player may search before it guesses a move
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    nodes_per_move: u64,

    /// Plot the rates in this SVG file
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,

    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,

    /// What an interrupted run still reports.
    #[arg(skip)]
    rows: Mutex<Vec<Row>>,
}

fn parse_players(text: &str) -> Result<[String; 2], String> {
    let (lead, other) = text.split_once([',', ':']).unwrap_or((text, text));
    let names = [lead, other].map(|name| name.trim().to_lowercase());
    Simulation::new(&names[0], &names[1]).map(|_| names.clone()).map_err(|error| error.to_string())
}

impl Command for Simulate {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = self.game.load(&Asking::nothing(), job)?;
        let picture = self.output.as_ref().map(|path| self.force.picture(path, job)).transpose()?;
        for players in &self.players {
            let Some(Sweep(biases)) = &self.biases else {
                self.play(game, players, job)?;
                continue;
            };
            for &(lead, other) in biases {
                let mut biased = game.clone();
                biased.set_bias(lead, other)?;
                self.play(&biased, players, job)?;
            }
        }
        if let Some(picture) = picture {
            let title = format!("{}, {}", self.game.game, game.rules());
            let svg = plot::svg(&title, game, &self.rows.lock().unwrap());
            let svg =
                svg.map_err(|cause| Failure::Message(format!("cannot draw the plot: {cause}")))?;
            picture.write(&svg, &job.control)?;
        }
        Ok(self.answer(job, None))
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        tell("stopped", format!("{limit}; only the games that ended are counted"));
        self.answer(job, Some(limit))
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.form.json
    }
}

impl Simulate {
    fn play(&self, game: &Game, players: &[String; 2], job: &Job) -> Result<(), Failure> {
        let (simulation, bias) = (Simulation::new(&players[0], &players[1])?, game.bias());
        let simulation = simulation
            .games(self.games)
            .seed(self.seed)
            .rounds(self.rounds)
            .nodes_per_move(self.nodes_per_move);
        for &keep in &self.keep.0 {
            job.step(format!(
                "{}, bias {}:{}, keeping {keep}",
                players.join(" against "),
                bias[0],
                bias[1]
            ));
            let tally = self.engine.solver(job).simulate(game, &simulation.clone().keep(keep))?;
            let (limit, rate) = (tally.limit, Rate::new(&tally));
            self.rows.lock().unwrap().extend((rate.games > 0).then(|| Row {
                players: players.clone(),
                bias,
                keep,
                tally,
                rate,
            }));
            limit.map_or(Ok(()), |limit| Err(Failure::Limit(limit)))?;
        }
        Ok(())
    }

    fn answer(&self, job: &Job, limit: Option<Limit>) -> Answer {
        let rows = self.rows.lock().unwrap();
        let names = job
            .game
            .get()
            .map_or(["lead", "other"], |game| game.players().map(|player| player.name()));
        let wins = names.map(|name| format!("{name}-wins"));
        let heading = [
            names[0],
            names[1],
            "lead-bias",
            "other-bias",
            "keep",
            "games",
            &wins[0],
            &wins[1],
            "draws",
            "undecided",
            "guesses",
            "rate",
            "low",
            "high",
        ];
        let mut table = vec![Vec::from(heading.map(String::from))];
        for Row { players, bias, keep, tally, rate } in &*rows {
            let counts = [
                rate.games,
                tally.wins[0],
                tally.wins[1],
                tally.draws,
                tally.undecided,
                tally.guesses,
            ];
            let shares =
                [rate.share, rate.interval[0], rate.interval[1]].map(|share| format!("{share:.4}"));
            table.push(
                [
                    &players[..],
                    &bias.map(|size| size.to_string()),
                    &[keep.to_string()],
                    &counts.map(|count| count.to_string()),
                    &shares,
                ]
                .concat(),
            );
        }
        if !self.form.csv {
            // A person is spared the columns that say nothing.
            for (at, usual) in [(10, "0"), (9, "0"), (8, "0"), (4, "1"), (2, "1")] {
                if table[1..].iter().all(|row| row[at] == usual) {
                    table.iter_mut().for_each(|row| drop(row.remove(at)));
                }
            }
        }
        let text = if self.form.csv { rows::csv(&table) } else { rows::aligned(&table) };
        let object = |Row { players, bias, keep, tally, rate }: &Row| -> Value {
            let keys = json!({
                "players": { names[0]: players[0], names[1]: players[1] },
                "bias": bias, "keep": keep,
                "wins": { names[0]: tally.wins[0], names[1]: tally.wins[1] },
                "draws": tally.draws, "undecided": tally.undecided, "guesses": tally.guesses,
            });
            merged(keys, rate.keys())
        };
        let json = json!({ "game": self.game.game, "seed": self.seed, "limit": limit.map(Limit::name), "rows": Vec::from_iter(rows.iter().map(object)) });
        Answer {
            text: text.trim_end().into(),
            json,
            status: if limit.is_some() { Status::Unknown } else { Status::Answered },
        }
    }
}
