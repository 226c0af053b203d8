//! `posgame kaplansky`.

use crate::Limit;
use clap::{Args, Subcommand, value_parser};
use posgame_experiments::kaplansky::{self, LARGEST, Move, Point, Position, Rules};
use posgame_experiments::{Played, tally};
use posgame_games::plane::{self, PointSet};
use posgame_model::{Ending, Player};
use posgame_theory::Halt;
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status, merged};
use crate::cli::experiment::{attempt, bad_input, search};
use crate::cli::options::{Engine, Limits, one_of};
use crate::cli::prompt;
use crate::cli::rate::Rate;
use crate::cli::setup::parse_bias;
use crate::cli::supervisor::{Command, Job};
use crate::cli::verdict::capitalised;

const STYLES: [(&str, bool); 2] = [("random", false), ("potential", true)];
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
        #[arg(long, value_name = "STYLE,STYLE", value_delimiter = ',', default_value = "potential,potential", ignore_case = true, value_parser = one_of(STYLES))]
        players: Vec<bool>,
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
        let (rules, starter) =
            (variant.rules(job)?, variant.side(&variant.first)?.unwrap_or(Player::Lead));
        match &self.task {
            Task::Solve { .. } => variant.solve(&rules, starter, job),
            Task::Play { human, .. } => variant
                .play(Position::new(&rules, starter), variant.side(human)?.unwrap_or(starter), job)
                .map(|()| Answer::default()),
            Task::Simulate { players, games, rounds, .. } => {
                let styles = <[bool; 2]>::try_from(&players[..])
                    .map_err(|_| bad_input("--players: name two, as in potential,random"))?;
                job.step("playing");
                let found = attempt(&variant.engine.solver(job), |effort| {
                    let play = |random: &mut _| {
                        kaplansky::play_out(&rules, starter, styles, *rounds, random, effort)
                            .map(|ending| Played { ending: Some(ending), guesses: 0 })
                    };
                    let found = tally(*games, variant.seed, effort, play).map_err(Halt::Refused)?;
                    found.limit.map_or(Ok(found.clone()), |limit| Err(Halt::Limit(limit)))
                })?;
                let (rate, [lead, other]) =
                    (Rate::new(found.wins, found.draws, 0), variant.names());
                let text = format!(
                    "{} got a line within {rounds} rounds in {} of {games} games: {rate}.",
                    capitalised(lead.into()),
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
    fn names(&self) -> [&'static str; 2] {
        if self.rules == "maker-maker" { ["first", "second"] } else { ["maker", "breaker"] }
    }

    fn side(&self, name: &Option<String>) -> Result<Option<Player>, Failure> {
        let side = |name: &String| {
            let known =
                self.names().iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
            known.map(|at| Player::BOTH[at]).ok_or_else(|| {
                bad_input(format!("the players are {}, not `{name}`", self.names().join(" and ")))
            })
        };
        name.as_ref().map(side).transpose()
    }

    fn rules(&self, job: &Job) -> Result<Rules, Failure> {
        const LARGEST_TURN: u32 = 1_000;
        let set = self
            .points
            .as_ref()
            .map(|typed| PointSet::parse(typed, true))
            .transpose()
            .map_err(bad_input)?;
        set.iter().flat_map(|set| &set.warnings).for_each(|warning| job.warn(warning));
        let among = set
            .map(|set| set.points.iter().map(rational).collect::<Result<Vec<_>, _>>())
            .transpose()
            .map_err(bad_input)?;
        if self.tokens.is_some() != (self.rules == "recycled") {
            return Err(bad_input("--rules recycled and --tokens go together"));
        } else if self
            .tokens
            .zip(among.as_ref())
            .is_some_and(|(tokens, points)| 2 * tokens as usize > points.len())
        {
            return Err(bad_input("there are fewer points than tokens"));
        } else if self.bias.0.max(self.bias.1) > LARGEST_TURN {
            return Err(bad_input(format!("a turn has at most {LARGEST_TURN} points")));
        }
        Ok(Rules {
            length: self.length,
            has_four_directions: self.four_directions,
            is_race: self.rules == "maker-maker",
            bias: self.bias.into(),
            tokens: self.tokens,
            among,
        })
    }

    fn winner(&self, ending: Ending) -> &'static str {
        if let Ending::Win(winner) = ending { self.names()[winner as usize] } else { "draw" }
    }

    fn solve(&self, rules: &Rules, starter: Player, job: &Job) -> Result<Answer, Failure> {
        let points = rules
            .among
            .as_ref()
            .ok_or_else(|| bad_input("give the points to play on, as in: kaplansky solve 4 5x5"))?;
        job.step("searching");
        let (ending, first) = search(&self.engine.solver(job), |budget| {
            kaplansky::solve(rules, points, starter, budget)
        })?;
        let result = if ending == Ending::Draw {
            "it is a draw".into()
        } else {
            format!("{} wins", capitalised(self.winner(ending).into()))
        };
        let (starter, first) =
            (self.names()[starter as usize], first.map(|point| point.to_string()));
        let example = first.as_ref().map(|point| format!(", for example after {point}"));
        let text = format!(
            "{} on a line among {} points, {} starts: {result}{}.",
            self.length,
            points.len(),
            capitalised(starter.into()),
            example.unwrap_or_default()
        );
        let json = json!({ "rules": self.rules, "to_move": starter, "status": "solved", "winner": self.winner(ending), "move": first.map(|point| [point]) });
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn play(&self, mut position: Position, human: Player, job: &Job) -> Result<(), Failure> {
        let (titles, mut random) = (
            self.names().map(|name| capitalised(name.into())),
            fastrand::Rng::with_seed(self.seed),
        );
        job.print(&format!("You play {}. {HELP}\n", titles[human as usize]))?;
        while position.ending().is_none() {
            let title = &titles[position.to_move() as usize];
            if position.to_move() != human {
                let step = kaplansky::reply(&position, true, &mut random);
                position.make(step).expect("a player's move is legal");
                job.print(&format!(
                    "{title} plays {}{}.\n",
                    step.from.map(|from| format!("{from}:")).unwrap_or_default(),
                    step.to
                ))?;
                continue;
            }
            job.print(&open_lines(&position, &titles))?;
            let Some(line) =
                prompt::ask(job, title)?.filter(|line| !line.eq_ignore_ascii_case("quit"))
            else {
                return job.print("The game is left unfinished.\n").map(drop);
            };
            if let Err(cause) = parse_move(&line).and_then(|step| Ok(position.make(step)?)) {
                job.print(&format!("No move was made: {}.\n", crate::printable(&cause)))?;
            }
        }
        let end = match position.ending() {
            Some(Ending::Win(winner)) => format!("{} has won.", titles[winner as usize]),
            _ => "It is a draw.".into(),
        };
        job.print(&format!("{}{end}\n", open_lines(&position, &titles))).map(drop)
    }
}

fn open_lines(position: &Position, titles: &[String; 2]) -> String {
    const MOST_SHOWN: usize = 4;
    let fullest = |builder: Player| {
        let lines = Vec::from_iter(
            position
                .open_lines(builder)
                .into_iter()
                .take(MOST_SHOWN)
                .map(|(count, line)| format!("{count} on {line}")),
        );
        (!lines.is_empty())
            .then(|| format!("{} has {}.\n", titles[builder as usize], lines.join("; ")))
    };
    Player::BOTH.into_iter().filter_map(fullest).collect()
}

fn rational(point: &plane::Point) -> Result<Point, String> {
    let fraction = |number: &plane::Surd| {
        let (over, under) = number.to_rational()?.into_raw();
        i64::try_from(over).ok().zip(i64::try_from(under).ok())
    };
    let small = fraction(&point.0[0])
        .zip(fraction(&point.0[1]))
        .and_then(|fractions| Point::new(fractions.into()));
    small.ok_or_else(|| {
        format!(
            "{point} is not two fractions whose terms, over one denominator, are at most {LARGEST}"
        )
    })
}

fn parse_move(text: &str) -> Result<Move, String> {
    let point = |text| rational(&plane::Point::parse(text).map_err(|error| error.to_string())?);
    let (from, to) = text.split_once(':').unzip();
    Ok(Move { from: from.map(point).transpose()?, to: point(to.unwrap_or(text))? })
}
