//! `posgame moves`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use crate::cli::answer::{Answer, Failure, Question, Status};
use crate::cli::files::Force;
use crate::cli::findings::{costs, note_file};
use crate::cli::job::{Command, Job, Limits};
use crate::cli::options::{Engine, GameOptions, Hinted};
use crate::cli::setup::Asking;
use crate::json::{self, merged};
use crate::{Control, Game, Limit, Outcome, words};

/// A stopped command must end soon, and the offers on a larger board take too long to list.
const MOST_VERTICES_LISTED: usize = 400;

#[derive(Args)]
pub struct Moves {
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Draw each move's value on the board, as SVG or for FILE.tex as TikZ
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    engine: Engine,
    #[command(flatten)]
    hinted: Hinted,
}

impl Command for Moves {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let game = self.game.load(&self.asking, job)?;
        let solver = self.hinted.solver(&self.engine, game, job)?;
        let picture = self.output.as_ref().map(|path| self.force.picture(path, job)).transpose()?;
        job.step("searching");
        let moves = solver.moves(game)?;
        let outcomes: Vec<_> = moves.iter().collect();
        let limit = outcomes.iter().find_map(|(_, outcome)| outcome.limit());
        let mut answer = self
            .answer(job, &outcomes, limit.map(|limit| job.cause(limit)))
            .resting_on(moves.uncertified());
        if let Some((picture, path)) = picture.zip(self.output.as_ref()) {
            // A map with unknown moves is worth having too, so the stop that left them does not end this.
            picture.write(&moves.to_svg()?, Control::of_saves())?;
            note_file(&mut answer, "picture", "Picture", path);
        }
        Ok(answer)
    }

    fn cut_short(&self, job: &Job, limit: Limit) -> Answer {
        let game = job.game.get().filter(|game| game.vertices().count() <= MOST_VERTICES_LISTED);
        let legal = game.map(Game::legal_moves).unwrap_or_default();
        let outcomes: Vec<_> =
            legal.iter().map(|name| (&**name, Outcome::Unknown(limit))).collect();
        self.answer(job, &outcomes, Some(limit))
    }

    fn limits(&self) -> Option<&Limits> {
        Some(&self.limits)
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}

impl Moves {
    fn answer(&self, job: &Job, outcomes: &[(&str, Outcome)], limit: Option<Limit>) -> Answer {
        let question = Question::new(&self.game.game, job);
        let game = job.game.get();
        let move_json = |(name, outcome): &(&str, Outcome)| {
            merged(json!({ "move": name }), json::outcome_keys(game, outcome))
        };
        let moves = json!({ "moves": outcomes.iter().map(move_json).collect::<Value>() });
        let mut text = question.sentence();
        text += &match limit {
            None if outcomes.is_empty() => ": there is no legal move.".to_owned(),
            None => ".".to_owned(),
            Some(limit) => format!(": some moves are unknown, because {limit}."),
        };
        text.extend(game.map(|game| lines(game, outcomes)));
        let status = if limit.is_some() { Status::Unknown } else { Status::Answered };
        Answer { text, json: question.json(limit, merged(moves, costs(job))), status }
    }
}

/// A line for each outcome, from the best for the player to move to the worst.
fn lines(game: &Game, outcomes: &[(&str, Outcome)]) -> String {
    let mover = game.to_move();
    let worth = |outcome: &Outcome| match outcome {
        Outcome::Win(player) => f64::from(*player == mover),
        Outcome::Chance(chance) if mover == game.players()[0] => chance.to_f64(),
        Outcome::Chance(chance) => 1.0 - chance.to_f64(),
        &Outcome::Score(score) => f64::from(game.score_for(mover, score)),
        Outcome::Unknown(_) => f64::NEG_INFINITY,
        _ => 0.5,
    };
    let mut groups: Vec<(&Outcome, Vec<&str>)> = Vec::new();
    for (name, outcome) in outcomes {
        match groups.iter_mut().find(|(shared, _)| *shared == outcome) {
            Some((_, names)) => names.push(name),
            None => groups.push((outcome, vec![name])),
        }
    }
    groups.sort_by(|one, other| worth(other.0).total_cmp(&worth(one.0)));
    // Under random turns the heading names nobody to move.
    let after = if game.rules().has_random_turns() {
        format!("after {mover} takes")
    } else {
        "after".into()
    };
    let line = |(outcome, names): (&Outcome, _)| {
        let words = words::capitalised(&words::words(game, outcome, None));
        format!("\n{words} {after}: {}", words::moves(game, names))
    };
    groups.into_iter().map(line).collect()
}
