//! `posgame census`.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use clap::Args;
use serde_json::{Map, Value, json};

use crate::census::{self, Entry, Extreme, Record, Totals};
use crate::cli::answer::{Answer, Failure, Status, escape_for_terminal, tell};
use crate::cli::files::{Force, Proofs};
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, one_of};
use crate::cli::rows::{self, Form};
use crate::cli::setup::Convention;
use crate::cli::units;
use crate::text::counted;
use crate::{Checker, Error, Limit, Outcome, Solver, words};

const EXAMPLES: &str = "\
Examples:
  nauty-geng -c 7 | posgame census domination
  nauty-geng -c -d2 7 | posgame census domination --expect dominator --proofs found
  nauty-genbg -q 5 4 | posgame census sets --vertices 5 --disagree chooser-picker";

/// After so many, doubts and unknown results are only counted.
const MOST_WARNINGS: u64 = 20;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Census {
    /// A game without its graph, such as domination or clique:3, or `sets` for hypergraphs
    #[arg(value_name = "NAME")]
    game: String,

    /// A graph6 or sparse6 graph on each line, or for `sets` a JSON list of lists [default: standard input]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Keep only the lines on which this player does not win, or does not when STARTER starts (repeatable)
    #[arg(long, value_name = "[STARTER=]WINNER")]
    expect: Vec<String>,

    /// Keep only the lines on which this rule set or criterion disagrees on whether a set is forced
    #[arg(long, value_name = "RULES|CRITERION")]
    disagree: Option<String>,

    /// Ask whether Maker or the like wins within N of their own turns
    #[arg(long, value_name = "N")]
    within: Option<u32>,

    /// Ask --within of this player instead
    #[arg(long = "for", value_name = "PLAYER", requires = "within")]
    seeker: Option<String>,

    /// Also ask for the least number of turns within which the winner wins
    #[arg(long, conflicts_with = "within")]
    shortest: bool,

    /// Keep only the lines with the greatest or least length or score, for some starter and winner
    #[arg(long, value_parser = one_of([("max", Extreme::Max), ("min", Extreme::Min)]))]
    extremal: Option<Extreme>,

    /// For `sets` in graph6, as nauty-genbg writes them: the first N nodes are the vertices
    #[arg(long, value_name = "N")]
    vertices: Option<u32>,

    /// Leave a line unknown after this long
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    time_per_graph: Option<Duration>,

    /// Write and check certificates of the lines that are kept, in this folder
    #[arg(long, value_name = "FOLDER")]
    proofs: Option<PathBuf>,

    /// Print no rows, only the totals
    #[arg(long, conflicts_with = "csv")]
    totals: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    convention: Convention,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,

    /// What an interrupted run still reports.
    #[arg(skip)]
    so_far: Mutex<(Vec<&'static str>, Totals)>,
}

impl Command for Census {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let solver = self.engine.solver(job);
        let solver = self.time_per_graph.into_iter().fold(solver, Solver::time_limit);
        let (census, input) = (self.census(&solver)?, self.input(job)?);
        let proofs = self.force.proofs_of_one_run(self.proofs.as_deref(), "line")?;
        let starters = Vec::from_iter(census.starters().iter().map(|starter| starter.name()));
        self.so_far.lock().unwrap().0.clone_from(&starters);
        let has_chances = census.rules().has_random_turns();
        let mut printer =
            Printer { command: self, starters, has_chances, widths: Vec::new(), warnings: 0 };
        let mut is_read = Ok(true);
        census.run(input, |entries, totals| {
            is_read = printer.print(entries, job).and_then(|is_read| {
                for entry in entries.iter().filter(|entry| entry.error().is_none()) {
                    proofs
                        .iter()
                        .try_for_each(|proofs| Self::certify(&census, entry, &solver, proofs))?;
                }
                Ok(is_read)
            });
            self.so_far.lock().unwrap().1.clone_from(totals);
            job.step(format!("{} lines read", words::count(totals.read)));
            matches!(is_read, Ok(true))
        })?;
        if !is_read? {
            return Ok(Answer::default());
        }
        if !self.totals && printer.widths.is_empty() {
            job.print_early(&printer.heading(0))?;
        }
        job.end_progress();
        Ok(self.answer(job, None))
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        tell("stopped", format!("{limit}; the rest of the stream is not counted"));
        self.answer(job, Some(limit))
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.totals && self.form.json
    }
}

impl Census {
    fn census(&self, solver: &Solver) -> Result<census::Census, Failure> {
        let blame = |option| move |error| Failure::Message(format!("{option}: {error}"));
        let mut census = census::Census::new(&self.game, &self.convention.loader(), solver)?;
        if let Some(turns) = self.within {
            census = census.within(turns, self.seeker.as_deref()).map_err(blame("--within"))?;
        } else if self.shortest {
            census = census.shortest().map_err(blame("--shortest"))?;
        }
        if let Some(extreme) = self.extremal {
            census = census.extremal(extreme).map_err(blame("--extremal"))?;
        }
        if let Some(count) = self.vertices {
            census = census.vertices(count).map_err(blame("--vertices"))?;
        }
        for expected in &self.expect {
            let (starter, winner) = expected.split_once('=').unzip();
            census =
                census.expect(starter, winner.unwrap_or(expected)).map_err(blame("--expect"))?;
        }
        if let Some(rival) = &self.disagree {
            census = census.disagree(rival).map_err(blame("--disagree"))?;
        }
        Ok(census)
    }

    fn input(&self, job: &Job) -> Result<Box<dyn Read + Send>, Failure> {
        let Some(path) = self.file.as_deref().filter(|&path| path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                job.end_progress();
                tell("note", "reading one graph a line from the keyboard; Ctrl-D ends it");
            }
            return Ok(Box::new(io::stdin()));
        };
        let opened =
            if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
        Ok(Box::new(opened.map_err(|cause| Error::reading(path, cause))?))
    }

    fn certify(
        census: &census::Census,
        entry: &Entry,
        solver: &Solver,
        proofs: &Proofs,
    ) -> Result<(), Failure> {
        let solver = solver.clone().certify(true);
        for (game, outcome) in census.games(entry)?.iter().zip(entry.outcomes()) {
            let Some(outcome) = outcome else { continue };
            let solution = solver.solve(game)?;
            let Some(certificate) = solution.certificate() else {
                tell(
                    "warning",
                    format!("line {}: a limit came before its certificate", entry.line()),
                );
                continue;
            };
            let name = format!("line{}-{}", entry.line(), game.to_move().name());
            let path = proofs.save(&name, certificate)?;
            let verified = Checker::new().about(game).check_file(&path)?;
            assert_eq!(
                verified.outcome(),
                *outcome,
                "the checker contradicts line {}",
                entry.line()
            );
        }
        Ok(())
    }

    fn answer(&self, job: &Job, limit: Option<Limit>) -> Answer {
        let (starters, totals) = &*self.so_far.lock().unwrap();
        let Totals { read, solved, unknown, bad, kept, patterns, records, .. } = totals;
        let [shown @ .., shown_kept] =
            [read, solved, unknown, bad, kept].map(|count| words::count(*count));
        let mut text = format!(
            "{} read: {} solved, {} unknown, {} bad",
            shown[0], shown[1], shown[2], shown[3]
        );
        if !self.expect.is_empty() || self.disagree.is_some() || self.extremal.is_some() {
            text += &format!("; {shown_kept} kept");
        }
        text += &format!(", in {}.", words::seconds(job.elapsed().as_secs_f64()));
        let mut patterns = Vec::from_iter(patterns);
        patterns.sort_by_key(|(_, count)| std::cmp::Reverse(count));
        let mut listed = Vec::new();
        for (outcomes, count) in patterns {
            let words = Vec::from_iter(
                outcomes.iter().map(|outcome| word(Some(outcome)).unwrap_or_default()),
            );
            let phrase = match &words[..] {
                [one, other] if one != other => {
                    format!("{one} if {} starts, {other} if {} does", starters[0], starters[1])
                }
                [one, _] => format!("{one}, whoever starts"),
                _ => words.concat(),
            };
            text += &format!("\n{:>15}  {phrase}", words::count(*count));
            listed.push(
                json!({ "winners": keyed(starters, outcomes.iter().map(Some)), "count": count }),
            );
        }
        let end = if self.extremal == Some(Extreme::Max) { "most" } else { "least" };
        for Record { starter, winner, value, lines, .. } in records {
            let what = winner
                .map_or("the score is".into(), |winner| format!("{}'s turns are", winner.name()));
            text += &format!(
                "\nIf {} starts, {what} at {end} {value}, on {}.",
                starter.name(),
                counted(*lines as usize, "line", "lines")
            );
        }
        let status = match () {
            () if limit.is_some() => Status::Unknown,
            () if *bad > 0 => Status::BadInput,
            () if *unknown > 0 => Status::Unknown,
            () => Status::Answered,
        };
        if !self.totals {
            std::mem::take(&mut text).lines().for_each(|line| {
                _ = io::Write::write_all(&mut io::stderr(), format!("{line}\n").as_bytes())
            });
        }
        let mut json = json!({
            "read": read, "solved": solved, "unknown": unknown, "bad": bad, "kept": kept,
            "patterns": listed, "limit": limit.map(Limit::name), "seconds": job.elapsed().as_secs_f64(),
        });
        if self.extremal.is_some() {
            let record = |Record { starter, winner, value, lines, .. }: &Record| json!({ "starter": starter.name(), "winner": winner.map(|winner| winner.name()), "value": value, "lines": lines });
            json["extremal"] = records.iter().map(record).collect();
        }
        Answer { text, json, status }
    }
}

fn word(outcome: Option<&Outcome>) -> Option<Cow<'static, str>> {
    Some(match outcome? {
        Outcome::Win(winner) => winner.name().into(),
        Outcome::Draw => "draw".into(),
        Outcome::NoWinWithinBound => "no-win-within-bound".into(),
        Outcome::Score(score) => score.to_string().into(),
        Outcome::Chance(chance) => chance.to_string().into(),
        Outcome::CannotWin(player) => format!("not-{}", player.name()).into(),
        Outcome::Pairable(exists) => if *exists { "pairing" } else { "no-pairing" }.into(),
        _ => return None,
    })
}

/// As a line of a stream of `sets`.
fn sets(entry: &Entry) -> String {
    entry.sets().map(|sets| json!(sets).to_string()).unwrap_or_default()
}

fn keyed<'a>(starters: &[&str], outcomes: impl Iterator<Item = Option<&'a Outcome>>) -> Value {
    let entry = |(starter, outcome): (&&str, _)| (String::from(*starter), json!(word(outcome)));
    Map::from_iter(starters.iter().zip(outcomes).map(entry)).into()
}

struct Printer<'a> {
    command: &'a Census,
    starters: Vec<&'static str>,
    has_chances: bool,
    /// Empty until the heading is printed.
    widths: Vec<usize>,
    warnings: u64,
}

impl Printer<'_> {
    /// Tells whether anyone is still reading.
    fn print(&mut self, entries: &[Entry], job: &Job) -> Result<bool, Failure> {
        entries.iter().for_each(|entry| self.remark(entry, job));
        let Some(first) = entries.first().filter(|_| !self.command.totals) else { return Ok(true) };
        let mut text = if self.widths.is_empty() {
            self.heading(self.graph(first).len())
        } else {
            String::new()
        };
        if self.command.form.csv {
            text += &rows::csv(entries.iter().map(|entry| {
                self.cells(entry)
                    .chain([entry.line().to_string().into()])
                    .chain(self.command.vertices.map(|_| sets(entry).into()))
            }));
        } else if self.command.form.json {
            text.extend(
                entries
                    .iter()
                    .map(|entry| escape_for_terminal(&self.object(entry).to_string()) + "\n"),
            );
        } else {
            let mut cells = Vec::new();
            for entry in entries {
                cells.splice(.., self.cells(entry));
                rows::push_aligned(&mut text, cells.iter().map(AsRef::as_ref), &self.widths);
            }
        }
        job.print_early(&text)
    }

    fn remark(&mut self, entry: &Entry, job: &Job) {
        if let Some(cause) = entry.error() {
            job.tell("error", format!("line {}: {cause}", entry.line()));
        } else if let Some(remark) = entry.remark() {
            self.warnings += 1;
            if self.warnings <= MOST_WARNINGS {
                let more = if self.warnings == MOST_WARNINGS {
                    " (the last warning that is shown)"
                } else {
                    ""
                };
                let unknown = if entry.is_unknown() { "unknown: " } else { "" };
                job.warn(format!("line {}: {unknown}{remark}{more}", entry.line()));
            }
        }
    }

    fn heading(&mut self, graph_width: usize) -> String {
        let own = |starter| {
            if self.has_chances { "probability".into() } else { format!("{starter}-starts") }
        };
        let rivals = self.command.disagree.iter().flat_map(|rival| {
            self.starters.iter().map(move |starter| format!("{rival}:{starter}-starts"))
        });
        let lengths = self
            .starters
            .iter()
            .filter(|_| self.command.shortest)
            .map(|starter| format!("length:{starter}-starts"));
        let first = if self.command.vertices.is_some() && !self.command.form.csv {
            "sets"
        } else {
            "graph"
        };
        let cells = Vec::from_iter(
            [first.into()]
                .into_iter()
                .chain(self.starters.iter().map(own))
                .chain(lengths)
                .chain(rivals),
        );
        self.widths = cells.iter().map(String::len).collect();
        self.widths[0] = graph_width.clamp(self.widths[0], 60);
        let mut text = String::new();
        if self.command.form.csv {
            text = rows::csv([cells
                .into_iter()
                .chain(["line".into()])
                .chain(self.command.vertices.map(|_| "sets".into()))]);
        } else if !self.command.form.json {
            rows::push_aligned(&mut text, cells.iter().map(String::as_str), &self.widths);
        }
        text
    }

    /// A table shows a hypergraph as its sets. CSV keeps the line as it was read, and has them last.
    fn graph<'a>(&self, entry: &'a Entry) -> Cow<'a, str> {
        if entry.sets().is_some() && !self.command.form.csv {
            sets(entry).into()
        } else {
            entry.text().into()
        }
    }

    fn cells<'a>(&self, entry: &'a Entry) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let missing = if entry.error().is_some() { "error" } else { "unknown" };
        let silent = if entry.error().is_some() || entry.is_unknown() { missing } else { "-" };
        let rivals = if self.command.disagree.is_some() { entry.rivals() } else { &[] };
        let shown = |outcomes: &'a [Option<Outcome>], missing: &'static str| {
            outcomes.iter().map(move |outcome| word(outcome.as_ref()).unwrap_or(missing.into()))
        };
        let lengths = if self.command.shortest { entry.lengths() } else { &[] };
        [self.graph(entry)]
            .into_iter()
            .chain(shown(entry.outcomes(), missing))
            .chain(
                lengths.iter().map(move |length| {
                    length.map_or(silent.into(), |turns| turns.to_string().into())
                }),
            )
            .chain(shown(rivals, silent))
    }

    fn object(&self, entry: &Entry) -> Value {
        let keyed = |outcomes: &[Option<Outcome>]| {
            keyed(&self.starters, outcomes.iter().map(Option::as_ref))
        };
        let mut object = json!({ "graph": entry.text(), "winners": keyed(entry.outcomes()), "line": entry.line() });
        if self.has_chances {
            object["probability"] = object["winners"][self.starters[0]].take();
        }
        if self.command.shortest {
            let lengths = self.starters.iter().zip(entry.lengths());
            object["lengths"] = Map::from_iter(
                lengths.map(|(starter, length)| (String::from(*starter), json!(length))),
            )
            .into();
        }
        entry.sets().into_iter().for_each(|sets| object["sets"] = json!(sets));
        if self.command.disagree.is_some() {
            object["compared"] = keyed(entry.rivals());
        }
        for (key, words) in [("error", entry.error()), ("remark", entry.remark())] {
            words.into_iter().for_each(|words| object[key] = words.into());
        }
        object
    }
}
