//! `posgame shape`.

use clap::Args;
use posgame_games::plane::{Construction, PointSet};
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::experiment::bad_input;
use crate::cli::supervisor::{Command, Job};

const MOST_CORNERS: u32 = 1_024;

#[derive(Args)]
#[command(
    after_help = "The game on this board is congruent:SHAPE, which solve, play and simulate take."
)]
pub struct Shape {
    /// triangle, square, hexagon, points such as "(0,0)(1,0)(0,2)", a file, or only a number of points
    #[arg(value_hint = clap::ValueHint::FilePath)]
    shape: String,

    /// List the board's points exactly, as CSV
    #[arg(long, conflicts_with = "json")]
    points: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Command for Shape {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let count = self.shape.trim().parse::<u32>().ok();
        let shape = if count.is_some() {
            PointSet::default()
        } else {
            PointSet::parse(&self.shape, true).map_err(bad_input)?
        };
        shape.warnings.iter().for_each(|warning| job.warn(warning));
        let corners = count.unwrap_or(shape.points.len() as u32);
        if !(1..=MOST_CORNERS).contains(&corners) || (self.points && count.is_some()) {
            return Err(bad_input(format!(
                "a shape has from 1 to {MOST_CORNERS} points, and --points needs their places"
            )));
        }
        let construction = Construction::new(corners);
        if self.points {
            job.step("adding the points up");
            let (_, points) = construction.points(&shape.points).map_err(bad_input)?;
            let rows = points.iter().map(|(_, point)| point.to_string().replace(['(', ')'], ""));
            let text = Vec::from_iter(["x,y".into()].into_iter().chain(rows)).join("\n");
            return Ok(Answer { text, ..Answer::default() });
        }
        let summands = &construction.summands;
        let points =
            u32::try_from(summands).ok().and_then(|power| u64::from(corners).checked_pow(power));
        let text = format!(
            "For a shape S of {corners} points, the board is a sum of {summands} turned copies of S.\n\
             It has {corners}^{summands}{} points and {summands} * {corners}^{} congruent copies, no two of which share two points.\n\
             By Beck's criterion Maker, starting, builds one.",
            points
                .map(|points| format!(" = {}", crate::cli::units::count(points)))
                .unwrap_or_default(),
            summands - 1u32,
        );
        let json = json!({ "shape": self.shape, "corners": corners, "summands": summands.to_string(), "points": points });
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}
