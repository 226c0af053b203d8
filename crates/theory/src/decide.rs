//! Theorems as methods of solving: the criteria, and the patterns of an infinite board on a finite piece of it.

use posgame_conventions::{Solution, Value};
use posgame_model::lattice::{Cell, LatticeBoard, LatticeGame};
use posgame_model::{Ending, Game, Move, Player, Question, Vertex};
use posgame_pairings::PeriodSearch;
use posgame_proof::{Theorem, Verdict};
use rustc_hash::FxHashSet;

use crate::players::{self, copies_among, pairs_among};
use crate::{Argument, Effort, Halt, Plan, criteria, infinite, tiling};

/// A board with more shapes than this is taken for no piece of the plane.
const MOST_SHAPES: usize = 32;
/// A tiling is looked for if the sets that start in a cell weigh at most this, at 2^-size. For 8 in a row
/// they weigh 1/64, and for 7, which has no known tiling, 1/32.
const MOST_TILED_WEIGHT: f64 = 0.03;

/// The number of an open set, and some of its free vertices.
pub type Trace = (usize, Vec<Vertex>);

/// The result by the criteria for the game's own rules, if they give it.
pub fn by_criteria(game: &Game, effort: &Effort) -> Result<Option<Solution>, Halt> {
    let is_open = |seeker| Question { seeker, within: None }.answer_at(game).is_none();
    if !Player::BOTH.into_iter().any(is_open) {
        return Ok(None);
    }
    let mut theorems = Vec::new();
    for argument in criteria::deciding(game, effort) {
        let argument = argument?;
        if let Some(Verdict::Win(_) | Verdict::Draw) = argument.verdict {
            return solution(argument, game, effort);
        }
        // Two criteria may each keep one player from winning.
        theorems.extend(argument.theorems);
        theorems.dedup_by_key(|(player, _)| *player);
        if theorems.len() == 2 {
            return solution(
                Argument::new(argument.name, game).ruling_out(game, theorems),
                game,
                effort,
            );
        }
    }
    Ok(None)
}

/// The result by a periodic pairing, if the board is a piece of the plane that has one.
pub fn by_periodic_pairing(game: &Game, effort: &Effort) -> Result<Option<Solution>, Halt> {
    let plane = criteria::pairs_may_decide(game).then(|| plane_of(game)).flatten();
    let Some((plane, cells)) = plane else { return Ok(None) };
    if infinite::density(&plane, effort)?.verdict.is_some() {
        return Ok(None);
    }
    let found = effort.pairings(None, |limits| PeriodSearch::new(&plane.board).round(0, limits))?;
    let Some(periodic) = found.flatten() else { return Ok(None) };
    let mut pairs = pairs_among(&periodic, &cells);
    pairs.retain(|pair| pair.iter().all(|&vertex| game.owner(vertex).is_none()));
    if !criteria::blocks(&pairs, game, Player::Lead) {
        return Ok(None);
    }
    solution(criteria::paired(Argument::new("pairing", game), game, pairs), game, effort)
}

/// The tiles of a tiling of the plane, if the board is a piece of it. Each open set is in one tile's
/// list, with its free vertices there. Without Maker's stones, Breaker wins every tile.
pub fn tiles(game: &Game, effort: &Effort) -> Result<Option<Vec<Vec<Trace>>>, Halt> {
    let weight = |plane: &LatticeGame| {
        plane.board.shapes().iter().map(|shape| 0.5_f64.powi(shape.len() as i32)).sum::<f64>()
    };
    let Some((plane, cells)) =
        plane_of(game).filter(|(plane, _)| weight(plane) <= MOST_TILED_WEIGHT)
    else {
        return Ok(None);
    };
    let Some(tiling) = tiling::search::round(&plane, 0, effort)? else { return Ok(None) };
    let copies = copies_among(&tiling, &cells);
    let mut holders = vec![None; cells.len()];
    for (at, copy) in copies.iter().enumerate() {
        copy.vertices.iter().flatten().for_each(|&vertex| holders[vertex as usize] = Some(at));
    }
    let mut tiles = vec![Vec::new(); copies.len()];
    for (number, mut free) in game.open_sets() {
        let set = game.board().set(number);
        let has_piece = |&at: &usize| {
            let is_member =
                |&own: &Vertex| copies[at].vertices[own as usize].is_some_and(|v| set.contains(&v));
            tiling.tiles[copies[at].tile].sets.iter().any(|piece| piece.iter().all(is_member))
        };
        let Some(at) = set.iter().filter_map(|&vertex| holders[vertex as usize]).find(has_piece)
        else {
            return Ok(None);
        };
        free.retain(|&vertex| holders[vertex as usize] == Some(at));
        tiles[at].push((number, free));
    }
    tiles.retain(|sets| !sets.is_empty());
    Ok(Some(tiles))
}

/// The plane that a board is a rectangle of, and the cell of each vertex. The vertices must be in reading
/// order, and the width is the one that gives the fewest shapes.
fn plane_of(game: &Game) -> Option<(LatticeGame, Vec<Cell>)> {
    let (board, mut best) = (game.board(), None::<(i64, Vec<Vec<[i64; 2]>>)>);
    let count = board.vertex_count() as i64;
    // A narrow width has few shapes at the start too, so the likely ones come first.
    let mut widths = Vec::from_iter((2..=count).filter(|width| count % width == 0));
    widths.sort_by_key(|&width| (width - count / width).abs());
    for width in widths {
        let most = best.as_ref().map_or(MOST_SHAPES, |(_, shapes)| shapes.len().saturating_sub(1));
        let place = |vertex: Vertex| [i64::from(vertex) % width, i64::from(vertex) / width];
        let mut shapes = FxHashSet::default();
        let is_fewer = board.sets().filter(|set| !set.is_empty()).all(|set| {
            let [left, top] = place(set[0]);
            shapes.insert(Vec::from_iter(
                set.iter().map(|&v| place(v)).map(|[x, y]| [x - left, y - top]),
            ));
            shapes.len() <= most
        });
        if is_fewer {
            best = Some((width, Vec::from_iter(shapes)));
        }
    }
    let (width, mut shapes) = best?;
    shapes.sort_unstable();
    let shapes = shapes.into_iter().map(|shape| shape.into_iter().map(Vec::from).collect());
    let plane = LatticeGame::new(LatticeBoard::new(2, shapes).ok()?);
    Some((plane, (0..count).map(|vertex| vec![vertex % width, vertex / width]).collect()))
}

/// `None` unless the argument names a winner or a draw.
fn solution(argument: Argument, game: &Game, effort: &Effort) -> Result<Option<Solution>, Halt> {
    let mover = game.to_move();
    let ending = match argument.verdict {
        Some(Verdict::Win(winner)) => Ending::Win(winner),
        Some(Verdict::Draw) => Ending::Draw,
        _ => return Ok(None),
    };
    // In a draw each player has a way of their own.
    let plan = match argument.theorems.into_iter().find(|(stopped, _)| *stopped != mover) {
        Some((_, Theorem::Pairs(pairs) | Theorem::Mirror(pairs))) => Some(Plan::Pairs(pairs)),
        Some(_) => Some(Plan::Potential(mover, game.clone())),
        None => argument.plan.filter(|_| ending == Ending::Win(mover)),
    };
    let method = match argument.name {
        "hall" => "pairing",
        name if name.starts_with("erdos-selfridge") => "potential",
        name => name,
    };
    Ok(Some(Solution {
        best_turn: plan.map(|plan| turn(&plan, game, effort)).transpose()?.flatten(),
        proof: argument.proof.filter(|_| effort.settings.prove),
        ..Solution::of(Value::Ends(ending), method)
    }))
}

/// The rest of the mover's turn.
fn turn(plan: &Plan, game: &Game, effort: &Effort) -> Result<Option<Vec<Move>>, Halt> {
    let (mover, mut game, mut turn) = (game.to_move(), game.clone(), Vec::new());
    while game.to_move() == mover
        && game.ending().is_none()
        && (turn.is_empty() || game.rules().picker().is_none())
    {
        effort.poll()?;
        let Some((step, _)) = players::reply(plan, &game, &[], effort)? else { return Ok(None) };
        game.make(step).expect("a plan's move is legal");
        turn.push(step);
    }
    Ok(Some(turn))
}
