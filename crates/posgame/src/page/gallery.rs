//! Each family's example, in a position that shows what it is about.

use fastrand::Rng;
use serde_json::{Value, json};

use super::request::Request;
use super::stage::Stage;
use super::view;
use crate::{Family, Game, Result, picture};

/// A larger board gets only a few stones, near its middle.
const MOST_PLAYED_OUT: usize = 70;
const TRIES: usize = 30;

pub fn cards() -> Result<Value> {
    let mut random = Rng::with_seed(1);
    let card = |family: Family| {
        let start = Game::from_spec(family.example())?;
        let game = pictured(&start, &mut random)?;
        let (key, start_key, movers, contents) = Default::default();
        let stage = Stage {
            start,
            game,
            key,
            start_key,
            movers,
            infinite: None,
            certificate: None,
            contents,
        };
        let view = view::of(&stage, &Request::default());
        Ok(
            json!({ "family": family.name(), "syntax": family.syntax(), "example": family.example(), "view": view }),
        )
    };
    Family::all().map(card).collect()
}

/// The shortest of some random games in which a set is completed.
fn pictured(start: &Game, random: &mut Rng) -> Result<Game> {
    let mut game = start.clone();
    if start.is_chase() {
        return Ok(game);
    } else if let Some(layout) =
        start.layout().filter(|_| start.board().vertex_count() > MOST_PLAYED_OUT)
    {
        let near = |at: usize, count: usize| at.abs_diff(count / 2) <= 3;
        let is_central = |&vertex: &u32| {
            near(layout.place(vertex).column, layout.columns())
                && near(layout.place(vertex).row, layout.rows())
        };
        let mut central = Vec::from_iter(start.board().vertices().filter(is_central));
        random.shuffle(&mut central);
        central
            .iter()
            .take(central.len() / 2)
            .try_for_each(|&vertex| game.play(start.board().name(vertex)))?;
        return Ok(game);
    }
    let played_out = |_| {
        let mut position = start.position.clone();
        while let Some(step) = random.choice(position.legal_moves()) {
            position.make(step).expect("it is legal");
        }
        Game { position, ..start.clone() }
    };
    let best = (0..TRIES).map(played_out).min_by_key(|game| {
        (
            picture::completed(game).or_else(|| view::built(&game.position)).is_none(),
            game.stones().count(),
        )
    });
    Ok(best.unwrap_or(game))
}
