//! What the commands on periodic pairings share: the board, the period and the group.

use crate::InfiniteGame;
use crate::counting::Group;
use clap::Args;

use crate::cli::answer::Failure;
use crate::cli::job::Job;
use crate::cli::options::GameOptions;
use crate::cli::setup::{Asking, Loaded};

#[derive(Args)]
pub struct Symmetries {
    /// Which symmetries count: all, rotations, translations, none, a group such as c4 or d3, or
    /// generators such as y,x/-x,y
    #[arg(long, default_value = "all", allow_hyphen_values = true)]
    pub group: Group,
}

pub fn load<'a>(game: &GameOptions, job: &'a Job) -> Result<&'a InfiniteGame, Failure> {
    match game.load_any(&Asking::default(), job)? {
        Loaded::Infinite(game) => Ok(game),
        Loaded::Finite(_) => Err(Failure::Message(format!(
            "{}: the board is finite; this command needs one such as row:9@plane, \
             whose periodic pairings are those of a torus",
            game.game
        ))),
    }
}

/// A period as it was typed, before the dimension is known.
#[derive(Clone)]
pub enum Period {
    /// One for each axis, or one for all.
    Sides(Vec<i64>),
    Vectors(Vec<Vec<i64>>),
}

impl Period {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        fn numbers(list: &str, marks: [char; 2]) -> Option<Vec<i64>> {
            list.split(marks).map(|number| number.trim().parse().ok()).collect()
        }
        let sides = numbers(text, ['x', 'X']).filter(|sides| sides.iter().all(|&side| side > 0));
        // Brackets too, so that a period can be copied from an answer.
        let lists = text.split(['/', '(', ')', '[', ']']).map(|list| list.trim_matches([',', ' ']));
        let vectors = lists.filter(|list| !list.is_empty()).map(|list| numbers(list, [':', ',']));
        let vectors = vectors.collect::<Option<Vec<_>>>().filter(|vectors| vectors.len() > 1);
        (sides.map(Self::Sides).or(vectors.map(Self::Vectors))).ok_or(
            "expected a side from 1 such as 8, sides such as 8x16, or vectors such as 16:0/8:8",
        )
    }

    pub fn vectors(&self, dimension: usize) -> Result<Vec<Vec<i64>>, Failure> {
        match self {
            Self::Vectors(vectors) => Ok(vectors.clone()),
            Self::Sides(sides) if [1, dimension].contains(&sides.len()) => {
                let along = |axis: usize| {
                    let mut vector = vec![0; dimension];
                    vector[axis] = sides[axis % sides.len()];
                    vector
                };
                Ok((0..dimension).map(along).collect())
            }
            Self::Sides(sides) => Err(Failure::Message(format!(
                "--period: {} sides are given, and the board has dimension {dimension}",
                sides.len()
            ))),
        }
    }
}
