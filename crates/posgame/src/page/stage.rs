//! From a request to its game and position.

use std::collections::BTreeSet;
use std::sync::Arc;

use posgame_games as games;
use posgame_model::lattice::Cell;
use posgame_model::{self as model, Player as Side, Titles, Turns};

use super::job::Job;
use super::request::{Request, given};
use super::source::{Contents, Opened, Source};
use crate::game::Origin;
use crate::{AnyGame, Coin, Error, Game, InfiniteGame, Question, Result, Tiling};

/// How far from the centre of an endless board the first stone may lie. Each later one may lie a step further
/// out, so that there is always room for a reply.
const FURTHEST: usize = 1_000_000;
const STEP: usize = 2_000;
const MOST_MOVES: usize = 5_000;

/// An infinite game, and the cell of each vertex of the window that stands in for it.
pub struct Infinite {
    pub game: InfiniteGame,
    pub cells: Vec<Cell>,
    pub tiling: Option<Tiling>,
}

pub struct Stage {
    /// Before the moves and the first toss, and with all of its bound.
    pub start: Game,
    /// After the moves and the toss, and with what they have left of the bound.
    pub game: Game,
    /// The [`Request::key`] of `game`, and of `start`.
    pub key: String,
    pub start_key: String,
    /// Who made each move.
    pub movers: Vec<Side>,
    pub infinite: Option<Infinite>,
    pub certificate: Option<Opened>,
    pub contents: Contents,
}

impl Stage {
    /// The window of an endless board has at least `margin` free cells around its stones.
    pub fn load(request: &Request, margin: usize, job: &Job) -> Result<Self> {
        if request.moves.len() > MOST_MOVES {
            return Err(Error::input(format!("the page takes at most {MOST_MOVES} moves")));
        }
        let Source { game: source, certificate, tiling, contents } = Source::load(request, job)?;
        let (mut start, infinite) = match source {
            AnyGame::Finite(game) => (game, None),
            AnyGame::Infinite(mut game) => {
                let first = given(&request.first)
                    .filter(|_| request.lead.is_empty() && request.other.is_empty());
                first.into_iter().try_for_each(|first| game.set_to_move(first))?;
                let (window, cells) = window(&game, request, margin)?;
                (window, Some(Infinite { game, cells, tiling }))
            }
        };
        if request.blocks > 0 {
            start.position.set_titles(Titles::Own(["keeper", "tiger"]));
        }
        lift(&mut start, &request.lifted)?;
        // The runner leaves its cell before any block is put there.
        for (side, stones) in [(Side::Other, &request.other), (Side::Lead, &request.lead)] {
            if !stones.is_empty() {
                let list =
                    Vec::from_iter(stones.iter().map(|name| games::quote_name(name))).join(",");
                start.place_list(start.owner_of(side), &list)?;
            }
        }
        given(&request.first).into_iter().try_for_each(|first| start.set_to_move(first))?;
        request.due()?.into_iter().try_for_each(|sizes| set_due(&mut start, sizes))?;

        if !matches!(start.question(), Question::Within(..)) {
            start.set_question(Question::Value)?;
        }
        let (mut game, mut movers) = (start.clone(), Vec::new());
        let toss = |game: &mut Game, index| {
            if game.rules().has_random_turns() {
                game.position.set_to_move(Side::BOTH[Coin { seed: request.seed }.toss(index)]);
            }
        };
        for (index, name) in request.moves.iter().enumerate() {
            toss(&mut game, index);
            movers.push(game.position.to_move());
            if is_out_of_turns(&game) {
                game.set_question(Question::Value)?;
            }
            game.play(name)
                .map_err(|cause| Error::input(format!("move {}: {cause}", index + 1)))?;
        }
        toss(&mut game, movers.len());
        let (key, start_key) = (request.key(&request.moves), request.key(&[]));
        Ok(Self { start, game, key, start_key, movers, infinite, certificate, contents })
    }

    /// Whether the question had a bound before the moves.
    pub fn has_bound(&self) -> bool {
        matches!(self.start.question(), Question::Within(..))
    }

    /// Whether stones are set up on an infinite board, about which the theorems say nothing.
    pub fn is_set_up_infinite(&self) -> bool {
        self.infinite.is_some() && self.start.stones().next().is_some()
    }

    /// The infinite game, if the page shows all of its board.
    pub fn endless(&self) -> Option<&Infinite> {
        self.infinite.as_ref().filter(|infinite| infinite.game.dimension() == 2)
    }

    pub fn names(&self, vertices: impl IntoIterator<Item = model::Vertex>) -> Vec<&str> {
        vertices.into_iter().map(|vertex| self.game.board().name(vertex)).collect()
    }
}

/// Takes off stones that came with the game.
fn lift(game: &mut Game, names: &[String]) -> Result<()> {
    for name in names {
        let vertices = games::parse_vertices(game.board(), &games::quote_name(name));
        for vertex in vertices.map_err(Error::of_games)? {
            game.position.set_owner(vertex, None);
        }
        game.history = None;
        // The spec of a chase stands for its blocks too.
        Arc::make_mut(&mut game.origin).is_spec &= game.position.field().is_none();
    }
    Ok(())
}

fn set_due(game: &mut Game, mut opening: Vec<u32>) -> Result<()> {
    let (turns, mover) = (game.position.turns().clone(), game.position.to_move() as usize);
    while opening.last() == Some(&turns.bias[(mover + opening.len() + 1) % 2]) {
        opening.pop();
    }
    game.position.set_turns(Turns { opening, ..turns });
    game.position.validate().map_err(Error::input)
}

/// Whether the next move is one that the bound does not allow. Play then goes on without it.
pub fn is_out_of_turns(game: &Game) -> bool {
    game.question() == Question::Within(game.to_move(), 0)
}

/// A cell of an endless board, which is named `x,y`, after so many others.
pub fn parse_cell(name: &str, earlier: usize) -> Result<(i32, i32)> {
    let number = |text: &str| text.trim().parse::<i64>().ok();
    let cell = name.trim_matches('"').split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    let (x, y) =
        cell.ok_or_else(|| Error::input(format!("`{name}` is not a cell such as 2,-1")))?;
    let most = (FURTHEST + STEP * earlier.min(FURTHEST / 2)) as u64;
    if x.unsigned_abs().max(y.unsigned_abs()) > most {
        return Err(Error::input(format!(
            "`{name}` is more than {FURTHEST} cells from the centre"
        )));
    }
    Ok((x as i32, y as i32))
}

/// On the plane it has just the cells near each stone, so the stones can lie far apart.
fn window(game: &InfiniteGame, request: &Request, margin: usize) -> Result<(Game, Vec<Cell>)> {
    if game.dimension() != 2 {
        let window = game.window(None)?;
        let cells = game.cells_of(&window).expect("it is a window");
        return Ok((window, cells));
    }
    let named = request.lead.iter().chain(&request.other).chain(&request.moves);
    let named = named.flat_map(|name| name.split(':')).enumerate();
    let mut stones: Vec<_> = named.map(|(at, name)| parse_cell(name, at)).collect::<Result<_>>()?;
    stones.extend(stones.is_empty().then_some((0, 0)));
    let margin = margin.max(posgame_theory::infinite::extent(&game.game.board)) as i64;
    let mut rows_first = BTreeSet::new();
    for (x, y) in stones {
        let near = |at: i32| i64::from(at) - margin..=i64::from(at) + margin;
        rows_first.extend(near(y).flat_map(|y| near(x).map(move |x| (y, x))));
    }
    let cells = Vec::from_iter(rows_first.into_iter().map(|(y, x)| Cell::from([x, y])));
    let sets = game.game.board.restricted_to(&cells).map_err(Error::input)?;
    let names = cells.iter().map(|cell| format!("{},{}", cell[0], cell[1])).collect();
    let position = game.start_on(names, &sets)?;
    let origin =
        Origin { name: game.spec.clone(), warnings: game.warnings.clone(), ..Origin::default() };
    Ok((Game::new(position, origin), cells))
}
