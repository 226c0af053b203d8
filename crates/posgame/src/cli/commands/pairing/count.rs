//! `posgame pairing count`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};

use super::export;
use super::periodic::{self, Period, Symmetries};
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::files::Force;
use crate::cli::findings;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions};
use crate::counting::{self, Classes, Derived, SlideGraph};
use crate::json::merged;
use crate::text::cell_names;
use crate::words::{self, some};
use crate::{Destination, FileKind, Limit, printable};

/// The text names the sizes of no more components than this.
const MOST_SIZES_SHOWN: usize = 20;

#[derive(Args)]
pub struct Count {
    /// A side such as 8, sides such as 8x16, or vectors such as 16:0/8:8 [default: k - 1]
    #[arg(long, value_parser = Period::parse, allow_hyphen_values = true)]
    period: Option<Period>,

    #[command(flatten)]
    symmetries: Symmetries,

    /// Also build the graph of slides between the classes, and give its figures
    #[arg(long)]
    graph: bool,

    /// Also derive pairings of twice the period from alternating cycles
    #[arg(long)]
    derived: bool,

    /// Write one pairing of each class here, as one JSON object a line
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,

    /// Write the graph here: GraphML if the name ends in .graphml, and otherwise a list of edges
    #[arg(long, value_name = "FILE")]
    export_graph: Option<PathBuf>,

    /// Write one derived pairing of each class here
    #[arg(long, value_name = "FILE")]
    export_derived: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
}

impl Command for Count {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = periodic::load(&self.game, job)?;
        let mut count = counting::Count::new()
            .group(self.symmetries.group.clone())
            .representatives(self.export.is_some())
            .graph(self.graph || self.export_graph.is_some())
            .derived(self.derived || self.export_derived.is_some());
        if let Some(period) = &self.period {
            count = count.period(period.vectors(game.dimension())?);
        }
        let [representatives, graph, derived] = self.destinations(job)?;
        job.step("counting");
        let classes =
            self.engine.solver(job).count_pairings(game, &count)?.map_err(Failure::Limit)?;

        job.step("writing");
        if let Some(file) = representatives {
            file.write(&job.control, |out| export::pairings(out, classes.representatives()))?;
        }
        if let (Some(file), Some(graph), Some(path)) = (graph, classes.graph(), &self.export_graph)
        {
            file.write(&job.control, |out| export::graph(out, graph, path))?;
        }
        if let (Some(file), Some(derived)) = (derived, classes.derived()) {
            file.write(&job.control, |out| export::pairings(out, derived.representatives()))?;
        }
        Ok(self.counted(job, &classes))
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        let game = printable(&self.game.game);
        let text = format!("Domino pairings of {game}: unknown, because {limit}.");
        let json = self.json(job, Some(limit), json!({ "labelled": null, "classes": null }));
        Answer { text, json, status: Status::Unknown }
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Count {
    fn destinations(&self, job: &Job) -> Result<[Option<Destination>; 3], Failure> {
        let prepare = |path: &Option<PathBuf>, kind| {
            path.as_ref().map(|path| self.force.destination(path, kind, job)).transpose()
        };
        Ok([
            prepare(&self.export, FileKind::Pairings)?,
            prepare(&self.export_graph, FileKind::SlideGraph)?,
            prepare(&self.export_derived, FileKind::Pairings)?,
        ])
    }

    fn json(&self, job: &Job, limit: Option<Limit>, figures: Value) -> Value {
        let head = json!({
            "game": self.game.game,
            "status": if limit.is_some() { "unknown" } else { "counted" },
            "limit": limit.map(Limit::name),
            "group": self.symmetries.group.to_string(),
        });
        merged(merged(head, figures), findings::costs(job))
    }

    fn counted(&self, job: &Job, classes: &Classes) -> Answer {
        let maps: Vec<_> = classes.maps().collect();
        let mut lines = vec![
            format!(
                "Domino pairings of {} with the period {}: {}.",
                printable(&self.game.game),
                cell_names(classes.period()),
                tally(classes.labelled(), classes.count())
            ),
            format!(
                "The group ({}) has {}: {} times {}.",
                self.symmetries.group,
                some(classes.symmetries(), "symmetry", "symmetries"),
                some(classes.symmetries() / maps.len(), "translation", "translations"),
                some(maps.len(), "matrix", "matrices"),
            ),
        ];
        if classes.count() == 0 {
            lines.push(
                "That says nothing of other periods, or of pairs that are not dominoes.".into(),
            );
        }
        let mut figures = json!({
            "period": classes.period(),
            "symmetries": classes.symmetries(),
            "maps": maps,
            "labelled": classes.labelled(),
            "classes": classes.count(),
        });
        if let Some(graph) = classes.graph() {
            lines.extend(graph_words(graph));
            figures["graph"] = graph_keys(graph);
        }
        if let Some(derived) = classes.derived() {
            lines.push(derived_words(derived));
            figures["derived"] = json!({
                "period": derived.period(),
                "labelled": derived.labelled(),
                "classes": derived.representatives().len(),
                "sources": derived.sources(),
            });
        }
        lines.push(format!("Counted in {}.", words::seconds(job.elapsed().as_secs_f64())));
        Answer {
            text: lines.join("\n"),
            json: self.json(job, None, figures),
            status: Status::Answered,
        }
    }
}

fn spaced(numbers: &[usize]) -> String {
    Vec::from_iter(numbers.iter().map(usize::to_string)).join(" ")
}

fn tally(labelled: u64, classes: u64) -> String {
    format!("{} labelled, in {}", words::count(labelled), some(classes, "class", "classes"))
}

fn graph_words(graph: &SlideGraph) -> Vec<String> {
    let (edges, components) = (graph.edges().count(), graph.components());
    let mut lines = vec![format!(
        "The slide graph has {}, {} and {}, and is {}bipartite.",
        some(edges, "edge", "edges"),
        some(components.len(), "component", "components"),
        some(graph.triangles(), "triangle", "triangles"),
        if graph.is_bipartite() { "" } else { "not " }
    )];
    let degrees: Vec<_> = graph.degrees().map(|(degree, _)| degree).collect();
    if let (Some(least), Some(most)) = (degrees.first(), degrees.last()) {
        let mean = 2.0 * edges as f64 / graph.vertex_count() as f64;
        let more = if components.len() > MOST_SIZES_SHOWN { " ..." } else { "" };
        let sizes = spaced(&components[..components.len().min(MOST_SIZES_SHOWN)]);
        lines.push(format!("  degrees: {least} to {most}, with mean {mean:.2}"));
        lines.push(format!("  sizes of the components: {sizes}{more}"));
    }
    let cycle =
        |cycle: Vec<usize>| format!("  an induced {}-cycle: {}", cycle.len(), spaced(&cycle));
    lines.extend(graph.induced_cycles().map(cycle));
    lines
}

fn graph_keys(graph: &SlideGraph) -> Value {
    let degrees = graph.degrees().map(|(degree, vertices)| (degree.to_string(), vertices.into()));
    json!({
        "edges": graph.edges().count(),
        "components": graph.components(),
        "degrees": degrees.collect::<Map<_, _>>(),
        "triangles": graph.triangles(),
        "bipartite": graph.is_bipartite(),
        "loops": graph.loops(),
        "cubes": graph.cubes(),
        "induced_cycles": graph.induced_cycles().collect::<Vec<_>>(),
    })
}

fn derived_words(derived: &Derived) -> String {
    if derived.labelled() == 0 {
        return "Alternating cycles give no new pairing of twice the period.".into();
    }
    format!(
        "Alternating cycles in {} give new pairings with the period {}: {}.",
        some(derived.sources(), "class", "classes"),
        cell_names(derived.period()),
        tally(derived.labelled(), derived.representatives().len() as u64)
    )
}
