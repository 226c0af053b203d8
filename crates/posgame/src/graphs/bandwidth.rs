//! The bandwidth of a graph, and its labelling game.

use posgame_experiments::bandwidth::{self, Mirror};
use posgame_games::NamedGraph;
use posgame_model::Player as Side;

use super::graph::Graph;
use crate::{Certificate, Colouring, Error, Limited, Loader, Outcome, Result, Solver};

const PLAYERS: [&str; 2] = ["first", "second"];

/// The answer of [`Solver::bandwidth`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bandwidth {
    /// The least, over all orders of the nodes, of the largest distance between two neighbours.
    pub width: u32,
    /// The nodes in an order that has it.
    pub order: Vec<usize>,
    /// `search`, or `chvatalova` for her theorem on grids.
    pub method: &'static str,
}

/// The players take turns to give a node an unused number from 1 to n. Whoever makes two neighbours differ by the
/// bandwidth or more loses. A move is a node and its number.
///
/// ```
/// use posgame::Solver;
/// use posgame::graphs::{Graph, Labelling};
///
/// let (graph, solver) = (Graph::load("C4")?, Solver::new());
/// let bandwidth = solver.bandwidth(&graph)?.unwrap();
/// assert_eq!(bandwidth.width, 2);
/// let mut game = Labelling::new(&graph, &bandwidth)?;
/// assert_eq!(game.play(0, 1)?, None);
/// assert_eq!(game.play(1, 3)?, Some(0));
/// # Ok::<(), posgame::Error>(())
/// ```
pub struct Labelling<'a> {
    position: bandwidth::Labelling<'a>,
    /// It is dropped once its player has left it.
    mirror: Option<Mirror>,
    mover: Side,
    last: Option<(u32, u32)>,
    is_over: bool,
}

/// The answer of [`Solver::solve_labelling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabellingSolution {
    /// `first` or `second`.
    pub winner: &'static str,
    /// A move that wins, if the winner is to move.
    pub best_move: Option<(usize, u32)>,
    /// `mirror` or `search`.
    pub method: &'static str,
}

fn shown((node, number): (u32, u32)) -> (usize, u32) {
    (node as usize, number + 1)
}

impl<'a> Labelling<'a> {
    /// The start of the game.
    pub fn new(graph: &'a Graph, bandwidth: &Bandwidth) -> Result<Self> {
        if graph.simple.edges().is_empty() {
            return Err(Error::input("the graph has no edge, so nobody can lose the game"));
        }
        let (position, mirror) = (
            bandwidth::Labelling::new(&graph.simple, bandwidth.width),
            Mirror::find(&graph.simple),
        );
        Ok(Self { position, mirror, mover: Side::Lead, last: None, is_over: false })
    }

    /// `first` or `second`. Once play has ended, that is the winner.
    pub fn to_move(&self) -> &'static str {
        PLAYERS[self.mover as usize]
    }

    /// Each node's number so far.
    pub fn numbers(&self) -> impl Iterator<Item = Option<u32>> {
        self.position.numbers().iter().map(|number| number.map(|number| number + 1))
    }

    /// Makes a move. If it loses, it returns the neighbour whose number is too far away.
    pub fn play(&mut self, node: usize, number: u32) -> Result<Option<usize>> {
        let (count, step) = (self.position.numbers().len(), (node as u32, number.wrapping_sub(1)));
        self.require_play()?;
        if node >= count || !self.position.is_legal(step) {
            return Err(Error::input(format!(
                "the node must be free, and the number unused and at most {count}"
            )));
        }
        let (clash, mover, last) = (self.position.clash(step), self.mover, self.last);
        self.mirror.take_if(|mirror| mirror.player() == mover && mirror.reply(last) != Some(step));
        self.position.play(step);
        (self.mover, self.last, self.is_over) = (mover.opponent(), Some(step), clash.is_some());
        Ok(clash.map(|neighbour| neighbour as usize))
    }

    fn require_play(&self) -> Result<()> {
        if self.is_over { Err(Error::input("play has ended")) } else { Ok(()) }
    }
}

impl Solver {
    /// The bandwidth of a graph.
    pub fn bandwidth(&self, graph: &Graph) -> Result<Limited<Bandwidth>> {
        let (method, found) = match grid_order(&graph.named) {
            Some(found) => ("chvatalova", Ok(found)),
            None => {
                ("search", self.within_budget(|budget| bandwidth::exact(&graph.simple, budget))?)
            }
        };
        Ok(found.map(|(width, order)| Bandwidth {
            width,
            order: order.into_iter().map(|node| node as usize).collect(),
            method,
        }))
    }

    /// Proves that no order keeps all neighbours less than `width` apart. The certificate says that the board
    /// `bandwidth:W@GRAPH`, with W one less, has no proper colouring. `None` if there is such an order.
    pub fn certify_bandwidth(
        &self,
        graph: &Graph,
        width: u32,
    ) -> Result<Limited<Option<Certificate>>> {
        let Some(narrower) = width.checked_sub(1) else {
            return Err(Error::input("a bandwidth of 0 needs no certificate"));
        };
        let game = graph.game(&format!("bandwidth:{narrower}"), &Loader::new())?;
        let found = self.clone().certify(true).colour(&game, Colouring::Sat, false)?;
        let is_refuted = found.outcome() == Some(Outcome::Colourable(false));
        Ok(found.limit.map_or_else(|| Ok(found.certificate().filter(|_| is_refuted)), Err))
    }

    /// Who wins the labelling game from a position.
    pub fn solve_labelling(&self, game: &Labelling) -> Result<Limited<LabellingSolution>> {
        game.require_play()?;
        let (method, found) = match &game.mirror {
            Some(mirror) => {
                ("mirror", Ok(mirror.reply(game.last).filter(|_| mirror.player() == game.mover)))
            }
            None => ("search", self.within_budget(|budget| game.position.winning_move(budget))?),
        };
        Ok(found.map(|best| {
            let winner = if best.is_some() { game.mover } else { game.mover.opponent() };
            LabellingSolution {
                winner: PLAYERS[winner as usize],
                best_move: best.map(shown),
                method,
            }
        }))
    }

    /// Proves who wins the labelling game, in which no move may have been made.
    pub fn certify_labelling(&self, game: &Labelling) -> Result<Limited<Certificate>> {
        if !game.position.is_start() {
            return Err(Error::input("a certificate of the labelling game is about its start"));
        }
        let found = self
            .clone()
            .certify(true)
            .within_budget(|budget| game.position.certificate(game.mirror.as_ref(), budget))?;
        Ok(found.map(|text| Certificate::of_text(text.expect("it was asked for"), &self.control)))
    }

    /// A move that wins if one is found within the limits, and otherwise one that holds out if there is any.
    pub fn suggest_label(&self, game: &Labelling) -> Result<(usize, u32)> {
        game.require_play()?;
        let (position, solved) =
            (&game.position, self.solve_labelling(game).ok().and_then(Limited::ok));
        let safe = || {
            position
                .moves()
                .find(|&step| position.clash(step).is_none())
                .or(position.moves().next())
                .map(shown)
        };
        Ok(solved
            .and_then(|solved| solved.best_move)
            .or_else(safe)
            .expect("somebody loses before the end"))
    }
}

/// A grid that is too large to search has the bandwidth of its shorter side.
fn grid_order(named: &NamedGraph) -> Option<(u32, Vec<u32>)> {
    const MOST_SEARCHED: usize = 25;
    let sides = named
        .name
        .strip_prefix("grid")
        .filter(|_| !named.is_from_file && named.nodes.len() > MOST_SEARCHED)?;
    let (columns, rows) = sides.split_once('x')?;
    let (columns, rows): (u32, u32) = (columns.parse().ok()?, rows.parse().ok()?);
    let node = |at| if columns <= rows { at } else { at % rows * columns + at / rows };
    Some((columns.min(rows), (0..columns * rows).map(node).collect()))
}
