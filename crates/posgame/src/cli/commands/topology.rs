//! `posgame topology`.

use std::io::Read;
use std::path::PathBuf;

use crate::topology::{self, Arrow, Disc, Witness};
use crate::{Game, printable};
use clap::{Args, Subcommand};
use exmex::{Express, FlatEx};
use serde_json::json;

use crate::cli::answer::{Answer, Failure};
use crate::cli::files::{self, Force};
use crate::cli::job::{Command, Job};
use crate::cli::options::GameOptions;
use crate::cli::setup::Asking;

#[derive(Args)]
pub struct Topology {
    #[command(subcommand)]
    theorem: Theorem,

    /// Draw the witness as SVG in this file, or with - on standard output
    #[arg(short, long, value_name = "FILE.svg", global = true)]
    output: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,

    #[command(flatten)]
    force: Force,
}

#[derive(Subcommand)]
enum Theorem {
    /// The winning chain of a filled Hex board, or the connector of a filled Y board
    Chain(Filled),
    /// Turn a filled Hex board into a Y board with the same winner, or the other way round
    Reduce(Filled),
    /// The connector of a triangulated disc in two colours
    Connector(Input),
    /// Sperner's triangle in a triangulated disc in three colours
    Sperner(Input),
    /// Two opposite neighbours in a box of arrows
    Pouzet(Input),
    /// A point that a map of the unit square nearly fixes
    Brouwer {
        /// The new x, as a formula in x and y such as "cos(y)"
        #[arg(allow_hyphen_values = true)]
        new_x: String,
        /// The new y
        #[arg(allow_hyphen_values = true)]
        new_y: String,
        /// How far the point may move
        #[arg(long, default_value_t = 1e-4)]
        epsilon: f64,
    },
}

#[derive(Args)]
struct Filled {
    /// Fill the free cells at random, from this seed
    #[arg(long, value_name = "SEED")]
    fill: Option<u64>,

    #[command(flatten)]
    game: GameOptions,
}

#[derive(Args)]
struct Input {
    /// A file, or - for standard input
    file: PathBuf,
}

impl Command for Topology {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let (witness, board) = self.witness(job)?;
        if let Some(path) = &self.output {
            let destination = self.force.picture(path, job)?;
            destination.write(&witness.to_svg()?, &job.control)?;
        }
        let stones = |game: &Game| {
            serde_json::Map::from_iter(
                game.stones().map(|(cell, owner)| (cell.into(), owner.name().into())),
            )
        };
        let json = json!({
            "statement": witness.statement(),
            "members": witness.members(),
            "colour": witness.colour(),
            "point": witness.point(),
            "board": board.as_ref().map(|game| json!({ "game": game.name(), "stones": stones(game) })),
        });
        let text =
            board.map(|game| game.to_text()).unwrap_or_default() + &printable(witness.statement());
        Ok(Answer { text, json, ..Answer::default() })
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Topology {
    fn witness(&self, job: &Job) -> Result<(Witness, Option<Game>), Failure> {
        let on_board = |game: Game| Ok((topology::chain(&game)?, Some(game)));
        let witness = match &self.theorem {
            Theorem::Chain(filled) => return on_board(filled.load(job)?),
            Theorem::Reduce(filled) => return on_board(topology::other_board(&filled.load(job)?)?),
            Theorem::Connector(input) => input.read(job, Disc::read)?.connector(),
            Theorem::Sperner(input) => input.read(job, Disc::read)?.sperner(),
            Theorem::Pouzet(input) => topology::pouzet(&input.read(job, Arrow::read_rows)?),
            Theorem::Brouwer { new_x, new_y, epsilon } => {
                let formulas = [formula(new_x)?, formula(new_y)?];
                topology::brouwer(
                    |point| formulas.each_ref().map(|formula| formula(point)),
                    *epsilon,
                )
            }
        };
        Ok((witness?, None))
    }
}

impl Filled {
    fn load(&self, job: &Job) -> Result<Game, Failure> {
        let mut game = self.game.load(&Asking::nothing(), job)?.clone();
        if let Some(mut rng) = self.fill.map(fastrand::Rng::with_seed) {
            let taken: std::collections::HashSet<_> = game.stones().map(|(cell, _)| cell).collect();
            let (one, other): (Vec<_>, Vec<_>) =
                game.vertices().filter(|cell| !taken.contains(cell)).partition(|_| rng.bool());
            for (player, cells) in
                game.players().into_iter().zip([one, other].map(|cells| game.join_moves(cells)))
            {
                game.place_list(player, &cells)?;
            }
        }
        Ok(game)
    }
}

impl Input {
    fn read<T>(
        &self,
        job: &Job,
        read: impl Fn(Box<dyn Read>, &str) -> crate::Result<T>,
    ) -> Result<T, Failure> {
        job.claims.input(&self.file);
        let (input, name) = files::input(&self.file)?;
        Ok(read(input, &name)?)
    }
}

fn formula(text: &str) -> Result<impl Fn([f64; 2]) -> f64, Failure> {
    const LONGEST: usize = 1000;
    let refusal =
        |cause: String| Failure::Message(format!("`{text}` is no formula in x and y: {cause}"));
    if text.len() > LONGEST {
        return Err(Failure::Message(format!("a formula has at most {LONGEST} characters")));
    }
    let formula = FlatEx::<f64>::parse(&text.replace("**", "^").replace("pi", "PI"))
        .map_err(|cause| refusal(cause.to_string()))?;
    let axis = |name: &String| {
        ["x", "y"]
            .iter()
            .position(|known| known == name)
            .ok_or_else(|| refusal(format!("`{name}` is unknown")))
    };
    let axes = formula.var_names().iter().map(axis).collect::<Result<Vec<_>, _>>()?;
    Ok(move |point: [f64; 2]| {
        let values = [0, 1].map(|at| axes.get(at).map_or(0.0, |&axis| point[axis]));
        formula.eval(&values[..axes.len()]).unwrap_or(f64::NAN)
    })
}
