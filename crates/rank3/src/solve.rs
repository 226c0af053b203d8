//! From a game to its winner and its winning moves.

use posgame_model::{Game, Player, Vertex};

use crate::board::Board;
use crate::lookahead::{Defence, Lookahead, Scene, Undecided};
use crate::memo::Finding;
use crate::win::Win;

/// If Maker wins at all, a chain can be forced within this many rounds (Galliot, Gravier, Sivignon).
const ROUNDS: u32 = 3;

/// Who wins, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The winner under perfect play.
    pub winner: Player,
    /// A winning move, if the player to move wins.
    pub best_move: Option<Vertex>,
    /// Whether `winner` rests on the theorem that three rounds suffice. A win for Maker never does.
    pub needs_theorem: bool,
}

/// Whether the game is plain Maker-Breaker with no open set of more than three free vertices.
pub fn applies(game: &Game) -> bool {
    game.is_plain() && game.open_sets().all(|(_, set)| set.len() <= 3)
}

/// Decides a plain Maker-Breaker position whose open sets have at most three free vertices.
///
/// `memory` bounds the bytes of a cache; the rest is linear in the game. `stop` is called once for
/// each position looked at, the same number of times in every run, and ends the work by saying so.
///
/// ```
/// use posgame_model::{Game, Hypergraph, Player, Rules};
///
/// let sets = [[0, 1, 2], [0, 1, 3], [0, 4, 5], [0, 4, 6]];
/// let game = Game::new(Hypergraph::numbered(7, sets).unwrap(), Rules::MakerBreaker);
/// let decision = posgame_rank3::solve(&game, 1 << 20, || false).unwrap();
/// assert_eq!((decision.winner, decision.best_move), (Player::MAKER, Some(0)));
/// ```
pub fn solve(
    game: &Game,
    memory: usize,
    stop: impl FnMut() -> bool,
) -> Result<Decision, Undecided> {
    solve_within(game, ROUNDS, memory, stop)
}

/// The same with another number of rounds, to test the theorem. Fewer can give a wrong answer.
#[doc(hidden)]
pub fn solve_within(
    game: &Game,
    rounds: u32,
    memory: usize,
    mut stop: impl FnMut() -> bool,
) -> Result<Decision, Undecided> {
    let board = board_of(game)?;
    let mut solver = Solver::new(&board, rounds, Lookahead::new(memory, &mut stop));
    let makers = |best_move| Decision { winner: Player::MAKER, best_move, needs_theorem: false };
    let breakers = |best_move, for_good: bool| Decision {
        winner: Player::BREAKER,
        best_move,
        needs_theorem: !for_good,
    };
    Ok(if game.to_move() == Player::MAKER {
        match solver.makers_turn()? {
            Finding::Wins(win) => makers(Some(solver.opening(&win)?)),
            Finding::Holds { for_good } => breakers(None, for_good),
        }
    } else {
        match solver.breakers_turn()? {
            Defence::Fails(_) => makers(None),
            // With a win that does not need the move, any move will do.
            Defence::Holds { reply, for_good } => {
                breakers(Some(board.vertices[reply.unwrap_or(0)]), for_good)
            }
        }
    })
}

/// Every legal move in order, with the winner after it unless `stop` came first; and whether any rests on the theorem.
/// `None` if the game is [out of scope](Undecided::OutOfScope).
pub fn solve_moves(
    game: &Game,
    memory: usize,
    mut stop: impl FnMut() -> bool,
) -> Option<(Winners, bool)> {
    let board = board_of(game).ok()?;
    let mut solver = Solver::new(&board, ROUNDS, Lookahead::new(memory, &mut stop));
    let mut winners: Vec<_> = game.owned_by(None).map(|vertex| (vertex, None)).collect();
    // Being stopped leaves the remaining moves unknown.
    let _ = match game.to_move() {
        Player::MAKER => solver.makers_moves(&mut winners),
        _ => solver.breakers_moves(&mut winners),
    };
    Some((winners, solver.needs_theorem))
}

fn board_of(game: &Game) -> Result<Board, Undecided> {
    let board = game.is_plain().then(|| Board::of(game)).flatten();
    board.filter(|board| !board.vertices.is_empty()).ok_or(Undecided::OutOfScope)
}

type Winners = Vec<(Vertex, Option<Player>)>;

struct Solver<'a> {
    board: &'a Board,
    scene: Scene<'a>,
    lookahead: Lookahead<'a>,
    rounds: u32,
    /// Whether Breaker has been taken to win where a line was cut off.
    needs_theorem: bool,
}

impl<'a> Solver<'a> {
    fn new(board: &'a Board, rounds: u32, lookahead: Lookahead<'a>) -> Self {
        Self { board, scene: Scene::new(board), lookahead, rounds, needs_theorem: false }
    }

    fn makers_turn(&mut self) -> Result<Finding, Undecided> {
        let finding = self.lookahead.makers_turn(&mut self.scene, self.rounds)?;
        self.needs_theorem |= matches!(finding, Finding::Holds { for_good: false });
        Ok(finding)
    }

    fn breakers_turn(&mut self) -> Result<Defence, Undecided> {
        let defence = self.lookahead.breakers_turn(&mut self.scene, self.rounds)?;
        self.needs_theorem |= matches!(defence, Defence::Holds { for_good: false, .. });
        Ok(defence)
    }

    /// Whether Maker wins by taking a vertex, given that a pass does not win.
    fn wins_by(&mut self, vertex: Vertex) -> Result<bool, Undecided> {
        let Some(stone) = self.board.node(vertex) else { return Ok(false) };
        if self.board.singles.contains(&stone) {
            return Ok(true);
        }
        self.scene.position.set_stone(Some(stone));
        let defence = self.breakers_turn();
        self.scene.position.set_stone(None);
        Ok(matches!(defence?, Defence::Fails(_)))
    }

    /// A win does not record by which vertex its path leaves the first pair, so both are tried.
    fn opening(&mut self, win: &Win) -> Result<Vertex, Undecided> {
        let [first, second] = win.openings;
        Ok(if first == second || self.wins_by(first)? { first } else { second })
    }

    fn makers_moves(&mut self, winners: &mut Winners) -> Result<(), Undecided> {
        let winner_of_all = match self.makers_turn()? {
            Finding::Holds { .. } => Some(Player::BREAKER),
            // An extra stone never hurts Maker, so if a pass wins, every move does.
            Finding::Wins(_) => {
                matches!(self.breakers_turn()?, Defence::Fails(_)).then_some(Player::MAKER)
            }
        };
        for (vertex, winner) in winners {
            *winner = match winner_of_all {
                Some(_) => winner_of_all,
                None if self.wins_by(*vertex)? => Some(Player::MAKER),
                None => Some(Player::BREAKER),
            };
        }
        Ok(())
    }

    fn breakers_moves(&mut self, winners: &mut Winners) -> Result<(), Undecided> {
        // A move outside a win leaves it intact.
        let refute = |winners: &mut Winners, win: Win| {
            let outside = winners.iter_mut().filter(|(vertex, _)| !win.needs(*vertex));
            outside.for_each(|(_, winner)| *winner = Some(Player::MAKER));
        };
        match self.makers_turn()? {
            Finding::Wins(win) => refute(winners, win),
            Finding::Holds { .. } => {
                winners.iter_mut().for_each(|(_, winner)| *winner = Some(Player::BREAKER));
            }
        }
        for index in 0..winners.len() {
            let (vertex, winner) = winners[index];
            let Some(reply) = self.board.node(vertex).filter(|_| winner.is_none()) else {
                continue;
            };
            match self.lookahead.after_reply(&mut self.scene, reply, self.rounds)? {
                Finding::Wins(win) => refute(winners, win),
                Finding::Holds { for_good } => {
                    self.needs_theorem |= !for_good;
                    winners[index].1 = Some(Player::BREAKER);
                }
            }
        }
        Ok(())
    }
}
