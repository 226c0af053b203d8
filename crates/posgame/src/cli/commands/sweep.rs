//! `posgame sweep`.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use clap::Args;
use indexmap::IndexSet;
use serde_json::Value;

use crate::cli::answer::{Answer, Failure, Status, escape_for_terminal};
use crate::cli::files::Force;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, one_of};
use crate::cli::rows::{self, Form};
use crate::cli::units;
use crate::sweep::{self, Cell, Chart, Table};
use crate::{Control, Solver, printable};

const EXAMPLES: &str = "\
Ranges are {1..9}, {2..10..2} or {a,b,c}, in a game or in the value of an option. {n=1..9} names
one, and {n} uses it again. Put them in quotes, or the shell expands them first.

Examples:
  posgame sweep 'domination@grid2x{1..13}' --shortest --first both
  posgame sweep 'mnk:{4..7},{4..6},4' --latex
  posgame sweep 'connectivity@K{4..6}' --bias '1:{1..3}' -o map.svg
  posgame sweep 'rado:{2..4}@{1..30}' --until-change";

const BAR: usize = 20;
/// After so many, doubts about the input are only in the JSON.
const MOST_WARNINGS: usize = 10;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Sweep {
    /// Specs or files, with ranges
    #[arg(value_name = "GAME", required = true, value_hint = clap::ValueHint::FilePath)]
    games: Vec<String>,

    #[command(flatten)]
    form: Form,

    /// Print a LaTeX table, for the package booktabs
    #[arg(long, conflicts_with_all = ["csv", "json"])]
    latex: bool,

    /// Draw a chart: SVG, or for FILE.tex TikZ
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The kind of chart [default: a plot of numbers along one range, or else a heat map]
    #[arg(long, requires = "output", value_parser = one_of([("plot", Chart::Plot), ("heat-map", Chart::HeatMap)]))]
    chart: Option<Chart>,

    /// Write and check a certificate of each cell, in this folder
    #[arg(long, value_name = "FOLDER")]
    proofs: Option<PathBuf>,

    /// Add each settled cell to this file, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Go along the last range of numbers only until the winner changes
    #[arg(long)]
    until_change: bool,

    /// In Maker-Breaker, infer a cell from a neighbour by monotonicity, and mark it *
    #[arg(long)]
    infer: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    options: Options,

    /// Leave a cell unknown after this long [default: no limit]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time, help_heading = "Limits")]
    time_limit: Option<Duration>,

    /// The most memory for all cells together [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size, help_heading = "Limits")]
    memory: Option<u64>,

    #[command(flatten)]
    engine: Engine,

    /// The limits on the process, which has no end in time.
    #[arg(skip)]
    limits: OnceLock<Limits>,
}

/// Those of `solve`, but as text, so that they can hold ranges.
#[derive(Args)]
#[command(next_help_heading = "Game and question, as for solve")]
struct Options {
    /// The convention of play
    #[arg(long)]
    rules: Option<String>,
    /// Stones a turn
    #[arg(long, value_name = "A:B")]
    bias: Option<String>,
    /// Stones in the first turns
    #[arg(long, value_name = "N,...")]
    opening: Option<String>,
    /// Under avoider-enforcer, a turn has at least the bias
    #[arg(long)]
    monotone: bool,
    /// Under recycled, each player's tokens
    #[arg(long, value_name = "N")]
    tokens: Option<String>,
    /// On a grid, a cell can be taken only after those below it
    #[arg(long)]
    gravity: bool,
    /// The same for a file of chains
    #[arg(long, value_name = "FILE", conflicts_with = "gravity")]
    order: Option<String>,
    /// Give vertices to a player (repeatable)
    #[arg(long, value_name = "PLAYER=VERTICES")]
    owned: Vec<String>,
    /// Who starts, or `both`
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,
    /// In a chase, blocks before play starts
    #[arg(long, value_name = "N")]
    head_start: Option<String>,
    /// Moves to play first
    #[arg(long, allow_hyphen_values = true)]
    moves: Vec<String>,
    /// Ask for a win within N turns
    #[arg(long, value_name = "N")]
    within: Option<String>,
    /// Ask --within of this player
    #[arg(long = "for", value_name = "PLAYER")]
    seeker: Option<String>,
    /// Ask for the least number of turns
    #[arg(long)]
    shortest: bool,
    /// In a chase, ask for the least head start
    #[arg(long)]
    least_head_start: bool,
    /// Drop a file's bound
    #[arg(long)]
    unbounded: bool,
}

impl Options {
    fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let values = [
            ("rules", self.rules.as_slice()),
            ("bias", self.bias.as_slice()),
            ("opening", self.opening.as_slice()),
            ("tokens", self.tokens.as_slice()),
            ("order", self.order.as_slice()),
            ("owned", &self.owned),
            ("first", self.first.as_slice()),
            ("head-start", self.head_start.as_slice()),
            ("moves", &self.moves),
            ("within", self.within.as_slice()),
            ("for", self.seeker.as_slice()),
        ];
        let switches = [
            ("monotone", self.monotone),
            ("gravity", self.gravity),
            ("shortest", self.shortest),
            ("least-head-start", self.least_head_start),
            ("unbounded", self.unbounded),
        ];
        let values = values
            .into_iter()
            .flat_map(|(name, all)| all.iter().map(move |value| (name, value.as_str())));
        values.chain(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (name, "")))
    }
}

impl Command for Sweep {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let mut sweep =
            sweep::Sweep::new(&self.games).until_change(self.until_change).infer(self.infer);
        sweep = self
            .options
            .given()
            .try_fold(sweep, |sweep, (name, value)| sweep.option(name, value))?;
        sweep = self
            .checkpoint
            .iter()
            .fold(self.proofs.iter().fold(sweep, sweep::Sweep::proofs), sweep::Sweep::checkpoint);
        self.checkpoint.iter().try_for_each(|path| job.claims.checkpoint(path))?;
        let picture = self.output.as_ref().map(|path| self.force.picture(path, job)).transpose()?;
        let solver = self.time_limit.into_iter().fold(self.engine.solver(job), Solver::time_limit);
        let progress = |done, all| {
            job.step(format!("[{:BAR$}] {done} of {all}", "#".repeat(BAR * done / all)))
        };
        job.step("the first cells");
        // After a signal the table so far is still printed.
        let table = job.saving(|| sweep.run(&solver, progress))?;
        job.end_progress();

        let cells = table.cells();
        let warnings = IndexSet::<_>::from_iter(cells.iter().flat_map(Cell::warnings));
        warnings.iter().take(MOST_WARNINGS).for_each(|warning| job.tell("warning", warning));
        for (cell, cause) in cells.iter().filter_map(|cell| Some((cell, cell.error()?))) {
            job.tell(
                "error",
                if cause.contains(cell.game()) {
                    cause.into()
                } else {
                    format!("{}: {cause}", cell.game())
                },
            );
        }
        job.print(&self.printed(&table))?;
        if let Some(picture) = picture {
            picture
                .write(&table.to_svg(self.chart.unwrap_or(Chart::Fitting))?, Control::of_saves())?;
        }
        let has = |status| cells.iter().any(|cell| cell.status() == status);
        let status = if has("error") {
            Status::BadInput
        } else if has("unknown") {
            Status::Unknown
        } else {
            Status::Answered
        };
        Ok(Answer { status, ..Answer::default() })
    }

    fn limits(&self) -> Option<&Limits> {
        Some(self.limits.get_or_init(|| Limits { time_limit: None, memory: self.memory }))
    }
}

impl Sweep {
    fn printed(&self, table: &Table) -> String {
        if self.latex {
            table.to_latex()
        } else if self.form.json {
            table.cells().iter().map(|cell| escape_for_terminal(&cell.to_json()) + "\n").collect()
        } else if self.form.csv {
            csv(table.cells())
        } else {
            let notes = String::from_iter(table.notes().iter().map(|note| printable(note) + "\n"));
            format!(
                "{}{}{notes}",
                rows::aligned(&table.rows()),
                if notes.is_empty() { "" } else { "\n" }
            )
        }
    }
}

/// A row for each cell, and a column for each key that any has.
fn csv(cells: &[Cell]) -> String {
    let objects = || cells.iter().filter_map(|cell| cell.keys().as_object());
    let keys = IndexSet::<&String>::from_iter(objects().flat_map(|object| object.keys()));
    fn plain(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(items) => Vec::from_iter(items.iter().map(plain)).join(" "),
            other => other.to_string(),
        }
    }
    let rows =
        cells.iter().map(|cell| Vec::from_iter(keys.iter().map(|&key| plain(&cell.keys()[key]))));
    rows::csv([keys.iter().map(|&key| key.clone()).collect()].into_iter().chain(rows))
}
