//! `posgame bandwidth`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::files::Force;
use crate::cli::findings::note_file;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, one_of};
use crate::cli::prompt;
use crate::graphs::{Graph, Labelling};
use crate::json::merged;
use crate::words::capitalised;
use crate::{Limit, printable};

const THINKING_TIME: Duration = Duration::from_secs(2);
const HELP: &str = "Type a node and its number, as in `4 7`, or `quit`.";

#[derive(Args)]
#[command(
    after_help = "In the game, the players take turns to give a node an unused number from 1 to n. Whoever \
    makes two neighbours differ by the bandwidth or more loses."
)]
pub struct Bandwidth {
    /// A graph such as grid4x5, y:4 or petersen, or a file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    graph: String,

    /// Also find who wins the labelling game
    #[arg(long)]
    game: bool,

    /// Play that game as this player
    #[arg(long, value_name = "PLAYER", ignore_case = true, value_parser = one_of(["first", "second"].map(|name| (name, name))), conflicts_with_all = ["json", "game"])]
    play: Option<&'static str>,

    /// Write a certificate that no order is narrower
    #[arg(long, value_name = "FILE", conflicts_with = "play")]
    proof: Option<PathBuf>,

    /// Write a certificate of the labelling game's winner
    #[arg(long, value_name = "FILE", requires = "game")]
    game_proof: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
}

impl Command for Bandwidth {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let graph = Graph::load(&self.graph)?;
        graph.warnings().for_each(|warning| job.warn(warning));
        let file = self.force.proof(self.proof.as_deref(), job)?;
        let game_file = self.force.proof(self.game_proof.as_deref(), job)?;
        job.step("searching");
        let found = self.engine.solver(job).bandwidth(&graph)?.map_err(Failure::Limit)?;
        let (width, method) = (found.width, found.method);
        let names = Vec::from_iter(found.order.iter().map(|&node| &graph.nodes()[node]));
        let by = if method == "search" {
            "an exhaustive search"
        } else {
            "Chvátalová's theorem on grids"
        };
        let listed = Vec::from_iter(names.iter().map(|name| crate::quoted(name))).join(" ");
        let mut text = format!(
            "{} has bandwidth {width}, by {by}.\nAn order that has it: {}",
            printable(&self.graph),
            printable(&listed)
        );
        let mut json = json!({ "graph": self.graph, "status": "solved", "bandwidth": width, "method": method, "order": names });
        if let Some(human) = self.play {
            let game = Labelling::new(&graph, &found)?;
            job.end_progress();
            job.print(&format!("Neighbours must differ by less than {width}. {HELP}\n"))?;
            return play(game, &graph, human, job).map(|()| Answer::default());
        } else if self.game {
            let game = Labelling::new(&graph, &found)?;
            let solved = self.engine.solver(job).solve_labelling(&game)?.map_err(Failure::Limit)?;
            let first = solved.best_move.map(|(node, number)| (&graph.nodes()[node], number));
            let start = first
                .map(|(node, number)| format!(", starting with {number} on {}", printable(node)));
            let how = if solved.method == "mirror" {
                "by the mirror strategy"
            } else {
                "as a search shows"
            };
            let winner = capitalised(solved.winner);
            text +=
                &format!("\n{winner} wins the labelling game, {how}{}.", start.unwrap_or_default());
            json = merged(
                json,
                json!({ "winner": solved.winner, "game_method": solved.method, "move": first }),
            );
        }
        let mut answer = Answer { text, json, status: Status::Answered };
        if let Some((file, path)) = game_file.zip(self.game_proof.as_ref()) {
            job.step("certifying");
            let found =
                self.engine.solver(job).certify_labelling(&Labelling::new(&graph, &found)?)?;
            found.map_err(Failure::Limit)?.save_to(file)?;
            note_file(&mut answer, "game_proof", "The game's certificate", path);
        }
        if let Some((file, path)) = file.zip(self.proof.as_ref()) {
            job.step("certifying");
            let certificate = self
                .engine
                .solver(job)
                .certify_bandwidth(&graph, width)?
                .map_err(Failure::Limit)?;
            let certificate =
                certificate.expect("the search and the SAT solver agree on the bandwidth");
            certificate.save_to(file)?;
            note_file(&mut answer, "proof", "Certificate", path);
        }
        Ok(answer)
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        let json = json!({ "graph": self.graph, "status": "unknown", "limit": limit.name() });
        Answer { text: format!("Unknown, because {limit}."), json, status: Status::Unknown }
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

fn play(mut game: Labelling, graph: &Graph, human: &str, job: &Job) -> Result<(), Failure> {
    loop {
        let title = capitalised(game.to_move());
        let (node, number) = if game.to_move() == human {
            let Some(step) = ask(&game, graph, &title, job)? else {
                return job.print("The game is left unfinished.\n").map(drop);
            };
            step
        } else {
            let (node, number) = job.solver().time_limit(THINKING_TIME).suggest_label(&game)?;
            job.print(&format!(
                "{title} gives {} the number {number}.\n",
                printable(&graph.nodes()[node])
            ))?;
            (node, number)
        };
        match game.play(node, number) {
            Ok(None) => {}
            Ok(Some(neighbour)) => {
                let (name, winner) =
                    (printable(&graph.nodes()[neighbour]), capitalised(game.to_move()));
                return job
                    .print(&format!(
                        "That is too far from the number of {name}. {winner} has won.\n"
                    ))
                    .map(drop);
            }
            Err(cause) => drop(job.print(&format!("{}.\n", capitalised(&cause.to_string())))?),
        }
    }
}

fn ask(
    game: &Labelling,
    graph: &Graph,
    title: &str,
    job: &Job,
) -> Result<Option<(usize, u32)>, Failure> {
    let numbered = graph.nodes().iter().zip(game.numbers());
    let shown = Vec::from_iter(
        numbered.filter_map(|(name, number)| Some(format!("{}={}", printable(name), number?))),
    );
    if !shown.is_empty() {
        job.print(&format!("So far: {}\n", shown.join(" ")))?;
    }
    while let Some(line) =
        prompt::ask(job, title)?.filter(|line| !line.eq_ignore_ascii_case("quit"))
    {
        let step = line.rsplit_once([' ', '=', ',']).and_then(|(name, number)| {
            let name = name.trim_end_matches([' ', '=', ',']).trim_matches('"');
            graph.node(name).ok().zip(number.parse().ok())
        });
        if step.is_some() {
            return Ok(step);
        }
        job.print(&format!("{HELP}\n"))?;
    }
    Ok(None)
}
