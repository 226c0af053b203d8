//! Finite windows. Maker's win on one is a win on the whole board, whoever starts: a window can be
//! put where Breaker's first stone is not.

use posgame_conventions::{Ask, Value};
use posgame_model::lattice::{LatticeBoard, LatticeGame, box_cells};
use posgame_model::{Ending, Game, Player, Rules, counted};
use posgame_pairings::extent;
use posgame_proof::Verdict;
use posgame_search::attack;

use crate::effort::or_pass;
use crate::lattice::stating;
use crate::{Argument, Effort, Halt, Plan, Proof};

pub(super) const ROUNDS: u32 = 2;

/// The most cells that the engine takes.
const MOST_CELLS: usize = 1024;
/// A window's nodes in the first round.
const NODES: u64 = 1_500;
/// In the second round a roomy window gets more nodes, if an attack there expects no larger a proof.
const ROOMY_NODES: u64 = 400_000;
const ROOMY_PROOF: f32 = 20_000.0;

/// The boxes of a round, from the smallest. Past two dimensions, flat ones are among them.
pub(super) fn boxes(board: &LatticeBoard, round: u32) -> Vec<Vec<usize>> {
    let (dimension, least) = (board.dimension(), extent(board));
    let most = (2 * least + 2 + 2 * round as usize).min(MOST_CELLS);
    let mut boxes = Vec::new();
    // Odd sides have a centre, and each is a little more room than the even side before it.
    for side in (least..=most).filter(|&side| side == least || side % 2 == 1) {
        for axes in [dimension.min(2), dimension] {
            boxes.push([vec![side; axes], vec![1; dimension - axes]].concat());
        }
    }
    let cells = |sides: &Vec<usize>| sides.iter().fold(1_usize, |n, &side| n.saturating_mul(side));
    boxes.retain(|sides| cells(sides) <= MOST_CELLS);
    boxes.sort_by_key(cells);
    boxes.dedup();
    boxes
}

pub(super) fn game_in(board: &LatticeBoard, sides: &[usize]) -> Option<Game> {
    Some(Game::new(board.window(sides).ok()?, Rules::MakerBreaker))
}

pub(super) fn size_in_words(sides: &[usize]) -> String {
    sides.iter().map(usize::to_string).collect::<Vec<_>>().join(" x ")
}

/// A certificate that rests on one about a window.
pub(super) fn lifted(
    game: &LatticeGame,
    verdict: &Verdict,
    sides: &[usize],
    proof: Proof,
) -> Proof {
    let cells: Vec<_> = box_cells(sides).collect();
    stating(game, verdict, move |writer, monitor| {
        writer.line("window", &cells)?;
        proof.write(writer.out(), None, monitor)
    })
}

/// The search for the lead's win, which goes on from one round to the next.
pub(super) struct Windows<'a> {
    game: &'a LatticeGame,
    too_small: Vec<Vec<usize>>,
}

impl<'a> Windows<'a> {
    pub fn new(game: &'a LatticeGame) -> Self {
        Self { game, too_small: Vec::new() }
    }

    /// A box three times as wide as a set, if the win there looks within reach.
    fn promising(&self, effort: &Effort) -> Option<Vec<usize>> {
        let board = &self.game.board;
        let sides = vec![3 * extent(board); board.dimension()];
        let fits =
            sides.iter().try_fold(1_usize, |cells, &side| cells.checked_mul(side))? <= MOST_CELLS;
        let window = fits.then(|| game_in(board, &sides))??;
        // The look knows no handicap, and then takes a win for harder than it is.
        let has_handicap = matches!(self.game.turns.opening[..], [size] if size > 1)
            && self.game.turns.bias == [1, 1];
        let is_near = || Some(attack::expected_size(&window, effort.settings)? <= ROOMY_PROOF);
        (has_handicap || self.game.window_turns().are_single() && is_near()?).then_some(sides)
    }

    pub fn round(&mut self, round: u32, effort: &Effort) -> Result<Option<Argument>, Halt> {
        let bound = self.game.turns_like_maker_breaker();
        let ask = bound.map_or(Ask::Value, |turns| Ask::Within(Player::MAKER, turns));
        let usual =
            boxes(&self.game.board, round).into_iter().map(|sides| (sides, NODES << (2 * round)));
        let roomy = (round == 1 && bound.is_none()).then(|| self.promising(effort)).flatten();
        for (sides, nodes) in usual.chain(roomy.map(|sides| (sides, ROOMY_NODES))) {
            let Some(mut window) = game_in(&self.game.board, &sides) else { continue };
            window.set_turns(self.game.window_turns());
            if self.too_small.contains(&sides) {
                continue;
            }
            let Some(solution) = or_pass(effort.solve(&window, ask, Some(nodes)))? else {
                continue;
            };
            if solution.value != Value::Ends(Ending::Win(Player::MAKER)) {
                self.too_small.push(sides);
                continue;
            }
            let verdict = Verdict::Win(Player::Lead);
            let proof = solution.proof.map(|proof| lifted(self.game, &verdict, &sides, proof));
            let plan = Some(Plan::Window(sides[0]));
            let argument = Argument {
                verdict: Some(verdict),
                proof,
                plan,
                ..Argument::about("window", self.game)
            };
            let haste = bound.map(|turns| {
                let turns = counted(turns as usize, "turn", "turns");
                format!(" within {turns}, before the rules make a difference")
            });
            let (size, haste) = (size_in_words(&sides), haste.unwrap_or_default());
            let words = format!("Maker wins Maker-Breaker on a window of {size}{haste}.");
            return Ok(Some(argument.noting("side", sides[0]).saying(words)));
        }
        Ok(None)
    }
}
