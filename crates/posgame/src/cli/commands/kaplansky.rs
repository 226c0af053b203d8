//! `posgame kaplansky`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status, bad_input};
use crate::cli::files::Force;
use crate::cli::findings::note_file;
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::Engine;
use crate::cli::prompt;
use crate::cli::rate::Rate;
use crate::json::merged;
use crate::plane::{self, KaplanskyPosition};
use crate::text::parse_bias;
use crate::words::capitalised;
use crate::{Destination, Limit};

const HELP: &str = "Type a point as in 2,-1/3, a moved token as in 0,0:1,2, or `quit`.";

#[derive(Args)]
#[command(after_help = "Maker wants K points on a line on which Breaker has none.")]
pub struct Kaplansky {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Find who wins on a finite set of points
    Solve {
        /// Write a certificate
        #[arg(long, value_name = "FILE")]
        proof: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        variant: Variant,
    },
    /// Play against the potential strategy
    Play {
        /// Your side [default: whoever starts]
        #[arg(long = "as", value_name = "PLAYER")]
        human: Option<String>,
        #[command(flatten)]
        variant: Variant,
    },
    /// Let two simple players play seeded games
    Simulate {
        /// How Maker or First plays, and how the other does
        #[arg(long, value_name = "STYLE,STYLE", value_delimiter = ',', default_value = "potential,potential", ignore_case = true, value_parser = ["random", "potential"])]
        players: Vec<String>,
        /// How many games
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..))]
        games: u64,
        /// After how many rounds a game ends without a line
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=2000))]
        rounds: u32,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        variant: Variant,
    },
}

#[derive(Args)]
struct Variant {
    /// The points to get on a line
    #[arg(value_name = "K", value_parser = value_parser!(u32).range(2..=1000))]
    length: u32,

    /// The only points that can be taken, as in 5x4 or "(0,0)(1,1/2)", or a file [default: the whole plane]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    points: Option<String>,

    /// Count only the lines across, down and along the diagonals
    #[arg(long)]
    four_directions: bool,

    /// The convention of play
    #[arg(long, default_value = "maker-breaker", value_parser = ["maker-breaker", "maker-maker", "recycled"])]
    rules: String,

    /// Points a turn: A for Maker or First, and B for the other
    #[arg(long, value_name = "A:B", default_value = "1:1", value_parser = parse_bias)]
    bias: (u32, u32),

    /// Under recycled, how many tokens each player has
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    tokens: Option<u32>,

    /// Who starts
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,

    /// The seed of the players' choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
}

impl Kaplansky {
    fn variant(&self) -> &Variant {
        let (Task::Solve { variant, .. }
        | Task::Play { variant, .. }
        | Task::Simulate { variant, .. }) = &self.task;
        variant
    }
}

impl Command for Kaplansky {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let variant = self.variant();
        let game = variant.game()?;
        game.warnings().for_each(|warning| job.warn(warning));
        let (start, [lead, other]) = (game.start(variant.seed), game.players());
        match &self.task {
            Task::Solve { proof, force, .. } => {
                let file = force.proof(proof.as_deref(), job)?;
                variant.solve(&game, file.zip(proof.as_deref()), job)
            }
            Task::Play { human, .. } => {
                let human = game.player(human.as_deref().unwrap_or(start.to_move()))?;
                play(start, [lead, other], human, job).map(|()| Answer::default())
            }
            Task::Simulate { players, games, rounds, .. } => {
                let [own, others] = &players[..] else {
                    return Err(bad_input("--players: name two, as in potential,random"));
                };
                job.step("playing");
                let found = variant.engine.solver(job).simulate_kaplansky(
                    &game,
                    [own, others],
                    *games,
                    *rounds,
                    variant.seed,
                )?;
                found.limit.map_or(Ok(()), |limit| Err(Failure::Limit(limit)))?;
                let rate = Rate::new(&found);
                let text = format!(
                    "{} got a line within {rounds} rounds in {} of {games} games: {rate}.",
                    capitalised(lead),
                    found.wins[0]
                );
                let json = json!({ "status": "played", "wins": { lead: found.wins[0], other: found.wins[1] }, "draws": found.draws, "seed": variant.seed });
                Ok(Answer { text, json: merged(json, rate.keys()), status: Status::Answered })
            }
        }
    }

    fn cut_short(&self, _: &Job, limit: Limit) -> Answer {
        let json = json!({ "status": "unknown", "limit": limit.name(), "winner": null });
        Answer { text: format!("Unknown, because {limit}."), json, status: Status::Unknown }
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.variant().limits)
    }

    fn wants_json(&self) -> bool {
        matches!(self.task, Task::Solve { json: true, .. } | Task::Simulate { json: true, .. })
    }
}

impl Variant {
    fn game(&self) -> crate::Result<plane::Kaplansky> {
        let variant = plane::Variant {
            points: self.points.clone(),
            four_directions: self.four_directions,
            rules: Some(self.rules.clone()),
            bias: Some(self.bias.into()),
            tokens: self.tokens,
            first: self.first.clone(),
        };
        plane::Kaplansky::new(self.length, &variant)
    }

    fn solve(
        &self,
        game: &plane::Kaplansky,
        proof: Option<(Destination, &Path)>,
        job: &Job,
    ) -> Result<Answer, Failure> {
        job.step("searching");
        let found = self
            .engine
            .solver(job)
            .certify(proof.is_some())
            .solve_kaplansky(game)?
            .map_err(Failure::Limit)?;
        let result = match found.winner {
            "draw" => "it is a draw".into(),
            winner => format!("{} wins", capitalised(winner)),
        };
        let (starter, first) = (game.start(0).to_move(), found.best_move);
        let example = first.as_ref().map(|point| format!(", for example after {point}"));
        let text = format!(
            "{} on a line among {} points, {} starts: {result}{}.",
            self.length,
            game.point_count().unwrap_or_default(),
            capitalised(starter),
            example.unwrap_or_default()
        );
        let json = json!({ "rules": self.rules, "to_move": starter, "status": "solved", "winner": found.winner, "move": first.map(|point| [point]) });
        let mut answer = Answer { text, json, status: Status::Answered };
        if let Some(((file, path), certificate)) = proof.zip(found.certificate) {
            certificate.save_to(file)?;
            note_file(&mut answer, "proof", "Certificate", path);
        }
        Ok(answer)
    }
}

fn play(
    mut position: KaplanskyPosition,
    players: [&str; 2],
    human: &str,
    job: &Job,
) -> Result<(), Failure> {
    job.print(&format!("You play {}. {HELP}\n", capitalised(human)))?;
    let end = loop {
        let title = capitalised(position.to_move());
        match position.ending() {
            Some("draw") => break "It is a draw.".into(),
            Some(winner) => break format!("{} has won.", capitalised(winner)),
            None if position.to_move() == human => job.print(&open_lines(&position, players)?)?,
            None => {
                job.print(&format!("{title} plays {}.\n", position.reply().unwrap_or_default()))?;
                continue;
            }
        };
        let Some(line) =
            prompt::ask(job, &title)?.filter(|line| !line.eq_ignore_ascii_case("quit"))
        else {
            return job.print("The game is left unfinished.\n").map(drop);
        };
        if let Err(cause) = position.play(&line) {
            job.print(&format!("No move was made: {cause}.\n"))?;
        }
    };
    job.print(&format!("{}{end}\n", open_lines(&position, players)?)).map(drop)
}

fn open_lines(position: &KaplanskyPosition, players: [&str; 2]) -> crate::Result<String> {
    const MOST_SHOWN: usize = 4;
    let mut text = String::new();
    for player in players {
        let lines = position.open_lines(player)?.into_iter().take(MOST_SHOWN);
        let lines = Vec::from_iter(lines.map(|(count, line)| format!("{count} on {line}")));
        if !lines.is_empty() {
            text += &format!("{} has {}.\n", capitalised(player), lines.join("; "));
        }
    }
    Ok(text)
}
