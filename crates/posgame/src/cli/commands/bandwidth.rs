//! `posgame bandwidth`.

use std::time::Duration;

use crate::{Limit, printable};
use clap::Args;
use posgame_experiments::bandwidth::{self, Labelling, Mirror};
use posgame_games::NamedGraph;
use posgame_model::{Graph, Player};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status, merged};
use crate::cli::experiment::{bad_input, search, simple_graph};
use crate::cli::options::{Engine, Limits, one_of};
use crate::cli::prompt;
use crate::cli::supervisor::{Command, Job};

const PLAYERS: [(&str, Player); 2] = [("first", Player::Lead), ("second", Player::Other)];
const TITLES: [&str; 2] = ["First", "Second"];
const THINKING_TIME: Duration = Duration::from_secs(2);
const HELP: &str = "Type a node and its number, as in `4 7`, or `quit`.";

/// A node and its number, counted from 0.
type Move = (u32, u32);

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
    #[arg(long, value_name = "PLAYER", ignore_case = true, value_parser = one_of(PLAYERS), conflicts_with_all = ["json", "game"])]
    play: Option<Player>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
}

impl Command for Bandwidth {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let (named, graph) = simple_graph(&self.graph, job)?;
        job.step("searching");
        let (method, (width, order)) = match grid_order(&named) {
            Some(found) => ("chvatalova", found),
            None => (
                "search",
                search(&self.engine.solver(job), |budget| bandwidth::exact(&graph, budget))?,
            ),
        };
        let names = Vec::from_iter(order.iter().map(|&node| &named.nodes[node as usize]));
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
        if (self.game || self.play.is_some()) && graph.edges().is_empty() {
            return Err(bad_input("the graph has no edge, so nobody can lose the game"));
        }
        let mirror = (self.game || self.play.is_some()).then(|| Mirror::find(&graph)).flatten();
        let table = Table { command: self, named: &named, graph: &graph, width, mirror };
        if let Some(human) = self.play {
            job.end_progress();
            return table.play(human, job).map(|()| Answer::default());
        } else if self.game {
            let first = table.first_move(job)?;
            let (winner, by) = (
                usize::from(first.is_none()),
                if table.mirror.is_some() { "mirror" } else { "search" },
            );
            let first = first.map(|(node, number)| (&named.nodes[node as usize], number + 1));
            let start = first
                .map(|(node, number)| format!(", starting with {number} on {}", printable(node)));
            let how = if by == "mirror" { "by the mirror strategy" } else { "as a search shows" };
            text += &format!(
                "\n{} wins the labelling game, {how}{}.",
                TITLES[winner],
                start.unwrap_or_default()
            );
            json = merged(
                json,
                json!({ "winner": PLAYERS[winner].0, "game_method": by, "move": first }),
            );
        }
        Ok(Answer { text, json, status: Status::Answered })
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

/// A grid that is too large to search has the bandwidth of its shorter side.
fn grid_order(named: &NamedGraph) -> Option<(u32, Vec<u32>)> {
    const MOST_SEARCHED: usize = 25;
    let sides = named
        .name
        .strip_prefix("grid")
        .filter(|_| !named.is_from_file && named.nodes.len() > MOST_SEARCHED)?;
    let (columns, rows) = sides.split_once('x')?;
    let (columns, rows): (u32, u32) = (columns.parse().ok()?, rows.parse().ok()?);
    let node = |at| if columns <= rows { at } else { at % rows * columns + at / rows };
    Some((columns.min(rows), (0..columns * rows).map(node).collect()))
}

struct Table<'a> {
    command: &'a Bandwidth,
    named: &'a NamedGraph,
    graph: &'a Graph,
    width: u32,
    mirror: Option<Mirror>,
}

impl Table<'_> {
    /// `None` if the first player loses.
    fn first_move(&self, job: &Job) -> Result<Option<Move>, Failure> {
        match &self.mirror {
            Some(mirror) => Ok(mirror.reply(None)),
            None => search(&self.command.engine.solver(job), |budget| {
                Labelling::new(self.graph, self.width).winning_move(budget)
            }),
        }
    }

    fn play(&self, human: Player, job: &Job) -> Result<(), Failure> {
        let (mut position, mut mover, mut last) =
            (Labelling::new(self.graph, self.width), Player::Lead, None);
        let name = |node: u32| printable(&self.named.nodes[node as usize]);
        job.print(&format!("Neighbours must differ by less than {}. {HELP}\n", self.width))?;
        loop {
            let title = TITLES[mover as usize];
            let step = if mover == human {
                let Some(step) = self.ask(&position, title, job)? else {
                    return job.print("The game is left unfinished.\n").map(drop);
                };
                step
            } else {
                let searched = || {
                    search(&job.solver().time_limit(THINKING_TIME), |budget| {
                        position.winning_move(budget)
                    })
                    .ok()
                    .flatten()
                };
                let mirrored = self
                    .mirror
                    .as_ref()
                    .filter(|mirror| mirror.player() == mover)
                    .and_then(|mirror| mirror.reply(last));
                let safe = || position.moves().find(|&step| position.clash(step).is_none());
                let step = mirrored
                    .or_else(searched)
                    .or_else(safe)
                    .or_else(|| position.moves().next())
                    .expect("somebody loses before the end");
                job.print(&format!("{title} gives {} the number {}.\n", name(step.0), step.1 + 1))?;
                step
            };
            if let Some(neighbour) = position.clash(step) {
                let winner = TITLES[mover.opponent() as usize];
                return job
                    .print(&format!(
                        "That is too far from the number of {}. {winner} has won.\n",
                        name(neighbour)
                    ))
                    .map(drop);
            }
            position.play(step);
            (mover, last) = (mover.opponent(), Some(step));
        }
    }

    fn ask(&self, position: &Labelling, title: &str, job: &Job) -> Result<Option<Move>, Failure> {
        let numbered = self.named.nodes.iter().zip(position.numbers());
        let shown =
            Vec::from_iter(numbered.filter_map(|(name, number)| {
                Some(format!("{}={}", printable(name), (*number)? + 1))
            }));
        job.print(&if shown.is_empty() {
            String::new()
        } else {
            format!("So far: {}\n", shown.join(" "))
        })?;
        while let Some(line) =
            prompt::ask(job, title)?.filter(|line| !line.eq_ignore_ascii_case("quit"))
        {
            let step = line.rsplit_once([' ', '=', ',']).and_then(|(name, number)| {
                let name = name.trim_end_matches([' ', '=', ',']).trim_matches('"');
                let nodes = || self.named.nodes.iter();
                let node = nodes()
                    .position(|known| known == name)
                    .or_else(|| nodes().position(|known| known.eq_ignore_ascii_case(name)))?;
                Some((node as u32, number.parse::<u32>().ok()?.checked_sub(1)?))
            });
            match step {
                Some(step) if position.is_legal(step) => return Ok(Some(step)),
                Some(_) => job.print(&format!(
                    "The node must be free, and the number unused and at most {}.\n",
                    self.named.nodes.len()
                ))?,
                None => job.print(&format!("{HELP}\n"))?,
            };
        }
        Ok(None)
    }
}
