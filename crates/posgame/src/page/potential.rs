//! The weight of each vertex, as an overlay.

use posgame_games::Ply;
use posgame_model::lattice::Cell;
use posgame_model::{Game as Position, Player as Side};
use posgame_theory::players;
use serde_json::{Map, Value, json};

use super::job::Job;
use super::request::Request;
use super::stage::Stage;
use crate::Result;

/// With larger sets, a fraction would not fit into a cell.
const LARGEST_SET: usize = 7;
/// The total is given after so many of the last moves.
const MOST_TOTALS: usize = 16;

pub fn weights(request: &Request, job: &Job) -> Result<Value> {
    let stage = Stage::load(request, 0, job)?;
    stage.game.require_sets()?;
    let position = stage.game.listed()?.position;
    let side =
        Some(position.to_move()).filter(|&side| players::is_greedy_player(position.rules(), side));
    let side = side.unwrap_or(position.rules().picker().map_or(Side::Other, Side::opponent));
    let weights = players::vertex_weights(&position, side);
    // Near the rim of a window, sets are missing.
    let whole =
        stage.endless().map(|infinite| infinite.game.shapes().map(<[Cell]>::len).sum::<usize>());
    let mut through = vec![0; weights.len()];
    position.board().sets().flatten().for_each(|&vertex| through[vertex as usize] += 1);
    let shown = Vec::from_iter(
        position.owned_by(None).filter(|&v| whole.is_none_or(|whole| through[v as usize] == whole)),
    );
    let heaviest =
        shown.iter().map(|&v| weights[v as usize].abs()).fold(f64::MIN_POSITIVE, f64::max);
    let share = |vertex: u32| weights[vertex as usize].abs() / heaviest;
    let (figures, caption) = match Fractions::of(&stage) {
        Some(fractions) => (fractions.of_vertices(&position), fractions.caption(&stage)),
        None => {
            let per_cents = position.board().vertices().map(|v| format!("{:.0}", 100.0 * share(v)));
            (per_cents.collect(), in_per_cents(&stage, &position, side))
        }
    };
    let heat = shown
        .iter()
        .map(|&v| (position.board().name(v).to_owned(), json!([share(v), figures[v as usize]])));
    Ok(json!({ "key": stage.key, "caption": caption, "heat": Map::from_iter(heat) }))
}

fn in_per_cents(stage: &Stage, position: &Position, side: Side) -> String {
    let caption =
        format!("The weights for {}, in per cent of the heaviest.", stage.game.player_of(side));
    if !position.is_plain() || stage.infinite.is_some() {
        return caption;
    }
    let sum = position.open_sets().fold(0.0, |sum, (_, set)| sum + 0.5_f64.powi(set.len() as i32));
    format!("{caption} The open sets weigh {sum:.3} in all, at 2⁻ⁿ for n free vertices.")
}

/// Erdős and Selfridge's weights over one denominator, so that a pupil can add them up.
struct Fractions {
    denominator: usize,
}

impl Fractions {
    fn of(stage: &Stage) -> Option<Self> {
        let start = &stage.start.position;
        (start.is_plain() && stage.infinite.is_none()).then_some(())?;
        let largest = start.open_sets().map(|(_, set)| set.len()).max()?;
        (largest <= LARGEST_SET).then(|| Self { denominator: 1 << largest })
    }

    fn written(&self, numerator: usize) -> String {
        if numerator == 0 { "0".into() } else { format!("{numerator}/{}", self.denominator) }
    }

    fn of_vertices(&self, position: &Position) -> Vec<String> {
        let mut sums = vec![0; position.board().vertex_count()];
        for (_, set) in position.open_sets() {
            set.iter().for_each(|&vertex| sums[vertex as usize] += self.denominator >> set.len());
        }
        sums.into_iter().map(|sum| self.written(sum)).collect()
    }

    fn total(&self, position: &Position) -> String {
        let sum = position.open_sets().map(|(_, set)| self.denominator >> set.len()).sum();
        self.written(sum) + if sum == self.denominator { " = 1" } else { "" }
    }

    fn caption(&self, stage: &Stage) -> String {
        let mut caption = format!(
            "A set that lacks n vertices weighs 2⁻ⁿ, and a vertex what the open sets through it do. The total is {}.",
            self.total(&stage.game.position)
        );
        let mut position = stage.game.position.clone();
        let mut totals = vec![self.total(&position)];
        // In a plain game each move is one stone, so lifting it gives the position before.
        let plies = stage.game.history.iter().flat_map(|history| &history.1.plies);
        for ply in plies.rev().take(stage.movers.len().min(MOST_TOTALS - 1)) {
            if let Ply::Stone(_, vertex) = *ply {
                position.set_owner(vertex, None);
                totals.insert(0, self.total(&position));
            }
        }
        if totals.len() > 1 {
            caption += &format!(" Move by move: {}.", totals.join(" → "));
        }
        caption
    }
}
