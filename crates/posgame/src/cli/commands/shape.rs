//! `posgame shape`.

use clap::Args;
use serde_json::json;

use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job};
use crate::{plane, words};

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
        let shape = plane::Shape::load(&self.shape)?;
        shape.warnings().for_each(|warning| job.warn(warning));
        if self.points {
            job.step("adding the points up");
            return Ok(Answer {
                text: format!("x,y\n{}", shape.points()?.join("\n")),
                ..Answer::default()
            });
        }
        let (corners, summands, points) = (shape.corners(), shape.summands(), shape.point_count());
        let text = format!(
            "For a shape S of {corners} points, the board is a sum of {summands} turned copies of S.\n\
             It has {corners}^{summands}{} points and {summands} * {corners}^{} congruent copies, no two of which share two points.\n\
             By Beck's criterion Maker, starting, builds one.",
            points.map(|points| format!(" = {}", words::count(points))).unwrap_or_default(),
            shape.other_summands(),
        );
        let json = json!({ "shape": self.shape, "corners": corners, "summands": summands, "points": points });
        Ok(Answer { text, json, status: Status::Answered })
    }

    fn wants_json(&self) -> bool {
        self.json
    }
}
