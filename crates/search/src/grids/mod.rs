//! Breaker's wins on sparse boards, where no two sets can share a pair, and vertices are too few for a
//! pair in each.
//!
//! Three sets that cross three others make a *grid*. Breaker blocks all six on its nine crossings, where
//! pairs would need twelve vertices. Disjoint grids and pairs are played side by side. If they do not
//! suffice at once, they may after a few rounds in which Breaker takes the vertices in most sets.

mod packing;

use posgame_kernel::journal::Journal;
use posgame_kernel::{Bits, Budget, Limit, Monitor, Settings, Technique, width};
use posgame_model::{Game, Player};
use rustc_hash::FxHashMap;

use self::packing::{Grid, Packing};
use crate::board::Board;
use crate::findings::Exchange;
use crate::position::Position;
use crate::proof::{Lemma, Prover};
use crate::report::Verdict;
use crate::residual::Residual;
use crate::solve::{solution, verdict};
use crate::{Method, Solution};

/// The most rounds before the packing. Each multiplies the proof by the number of vertices.
const ROUNDS: u32 = 3;
/// How many of Breaker's moves are tried in a position.
const REPLIES: usize = 3;
/// A packing is given up after so many changes without progress, divided by the vertices still wanting.
const PATIENCE: u32 = 30_000;

/// Breaker's win of plain Maker-Breaker, if the board is sparse and this way finds one. Each change of a
/// packing is a node, and their number is returned too.
pub fn solve_by_grids(
    game: &Game,
    settings: &Settings,
    monitor: &Monitor,
) -> (Result<Option<Solution>, Limit>, u64) {
    let settings = &Settings { checkpoint: None, ..settings.clone() };
    let budget = Budget::with_archive(settings, monitor);
    // Even grids alone need three vertices for two sets; Breaker's stones make up for a little.
    let is_sparse = |residual: &Residual| {
        residual.check_size().is_ok() && 4 * residual.sets.len() <= 3 * residual.vertices.len()
    };
    let Some(residual) = Residual::of(game, || budget.exhausted().is_some()).filter(is_sparse)
    else {
        return (Ok(None), 0);
    };
    let run =
        if residual.vertices.len() <= 256 { search::<{ width(4, 16) }> } else { search::<16> };
    let (found, nodes) = (run(&residual, game.to_move(), &budget), budget.nodes());
    let outcome = match (found, budget.exhausted()) {
        (None, Some(limit)) => Err(limit),
        (found, _) => Ok(found.map(|verdict| solution(game, residual, verdict, &budget))),
    };
    (outcome, nodes)
}

fn search<const W: usize>(residual: &Residual, mover: Player, budget: &Budget) -> Option<Verdict> {
    // Most boards are given up before their symmetries could help.
    let plain = Board::<W>::new(residual, budget.settings.techniques.without(Technique::Symmetry));
    let mut packing = Packing::new(&plain, &residual.sets);
    let start = Position::start(&plain, mover);
    let wanting = pack(&mut packing, &start, PATIENCE / 10, budget);
    let most_sets = start.key.free.iter().map(|vertex| plain.through(vertex).len() as u32).max()?;
    if wanting > (ROUNDS + u32::from(mover == Player::BREAKER)) * 2 * (most_sets - 1) {
        return None;
    }

    let board = Board::<W>::new(residual, budget.settings.techniques);
    let prover = Prover { board: &board, journal: Journal::new(budget.archive.as_ref()) };
    let mut defence =
        Defence { prover, packing, budget, grids: FxHashMap::default(), patience: [PATIENCE; _] };
    let lemma = defence.win(&start, ROUNDS)?;
    drop(defence);
    Some(Verdict { method: Method::Grids, ..verdict(lemma, board, Exchange::new(0)) })
}

/// Returns the fewest vertices that were wanting.
fn pack<const W: usize>(
    packing: &mut Packing<W>,
    position: &Position<W>,
    patience: u32,
    budget: &Budget,
) -> u32 {
    let mut wanting = packing.restart(position);
    let (mut fewest, mut idle) = (wanting, 0);
    while fewest > 0 && idle < patience / fewest && budget.exhausted().is_none() {
        budget.spend(1);
        wanting = packing.improve(wanting);
        (fewest, idle) = if wanting < fewest { (wanting, 0) } else { (fewest, idle + 1) };
    }
    fewest
}

struct Defence<'a, const W: usize> {
    prover: Prover<'a, W>,
    packing: Packing<'a, W>,
    budget: &'a Budget<'a>,
    grids: FxHashMap<Grid, Lemma<W>>,
    /// For each number of rounds left. It dwindles while packings fail there.
    patience: [u32; ROUNDS as usize + 1],
}

impl<const W: usize> Defence<'_, W> {
    /// Breaker's win, with at most so many more moves of Maker's before the packing.
    fn win(&mut self, position: &Position<W>, rounds: u32) -> Option<Lemma<W>> {
        let board = self.prover.board;
        if self.budget.exhausted().is_some()
            || position.rests(board).any(|(_, rest)| rest.is_empty())
        {
            return None;
        }
        if position.key.mover == Player::BREAKER {
            return replies(board, position).into_iter().find_map(|vertex| {
                let then = self.win(&position.after(board, vertex), rounds)?;
                Some(self.prover.take(vertex, then))
            });
        }
        let packed = self.packed(position, self.patience[rounds as usize]);
        let patience = &mut self.patience[rounds as usize];
        *patience = if packed.is_some() || rounds == 0 { PATIENCE } else { *patience / 2 };
        if packed.is_some() {
            return packed;
        }
        let (rounds, key) = (rounds.checked_sub(1)?, position.key);
        let mirrors = board.symmetries.fixing(&[key.owned, key.free]);
        let (mut unanswered, mut answers) = (key.free, Vec::new());
        while let Some(vertex) = unanswered.first() {
            let answer = self.win(&position.after(board, vertex), rounds)?;
            unanswered &= answer.zone;
            answers.push(answer);
            for &mirror in &mirrors {
                let zone = answer.zone.moved(board.symmetries.permutation(mirror));
                if !unanswered.is_within(zone) {
                    unanswered &= zone;
                    answers.push(self.prover.image(mirror, answer));
                }
            }
        }
        Some(self.prover.cases(&answers, &[]))
    }

    fn packed(&mut self, position: &Position<W>, patience: u32) -> Option<Lemma<W>> {
        let (sets, vertices) = (position.sets.len(), position.key.free.len() as usize);
        if 2 * sets > vertices + 3 * (sets / 6)
            || pack(&mut self.packing, position, patience, self.budget) > 0
        {
            return None;
        }
        let (grids, pairs) = self.packing.result();
        let mut parts = vec![self.prover.pairs(&pairs)];
        for &grid in grids {
            parts.push(*self.grids.entry(grid).or_insert_with(|| {
                let cells = grid.cells.into_iter().collect();
                let lines = grid.sets.map(|id| self.prover.board.set(id) & cells);
                blocked(&mut self.prover, &lines, cells).expect("Breaker wins a grid")
            }));
        }
        Some(self.prover.union(&parts))
    }
}

/// The vertices in most open sets, and among those in the smallest.
fn replies<const W: usize>(board: &Board<W>, position: &Position<W>) -> Vec<u32> {
    let mut worth = vec![0.0_f32; board.vertex_count()];
    for (_, rest) in position.rests(board) {
        rest.iter()
            .for_each(|vertex| worth[vertex as usize] += 1.0 + 0.5_f32.powi(rest.len() as i32 - 4));
    }
    let mut vertices = Vec::from_iter(position.key.free.iter());
    vertices.sort_by(|&a, &b| worth[b as usize].total_cmp(&worth[a as usize]));
    vertices.truncate(REPLIES);
    vertices
}

/// Breaker's win of a tiny game with Maker to move, by trying every move.
fn blocked<const W: usize>(
    prover: &mut Prover<W>,
    lines: &[Bits<W>],
    free: Bits<W>,
) -> Option<Lemma<W>> {
    if let Some(pairs) = own_pairs(lines, free) {
        return Some(prover.pairs(&pairs));
    } else if lines.iter().any(|&line| (line & free).len() < 2) {
        return None;
    }
    let (mut unanswered, mut answers) = (free, Vec::new());
    while let Some(taken) = unanswered.first() {
        // A reply in a line with the new stone is likeliest.
        let near = lines
            .iter()
            .filter(|line| line.has(taken))
            .fold(Bits::EMPTY, |near, &line| near | line);
        let free = free.without(taken);
        let answer = (near & free).iter().chain((free - near).iter()).find_map(|reply| {
            let open = Vec::from_iter(lines.iter().copied().filter(|line| !line.has(reply)));
            let then = blocked(prover, &open, free.without(reply))?;
            Some(prover.take(reply, then))
        })?;
        unanswered &= answer.zone;
        answers.push(answer);
    }
    Some(prover.cases(&answers, &[]))
}

/// Disjoint pairs of free vertices, one in each line.
fn own_pairs<const W: usize>(lines: &[Bits<W>], free: Bits<W>) -> Option<Vec<[u32; 2]>> {
    let Some((&line, others)) = lines.split_first() else { return Some(Vec::new()) };
    let rest = line & free;
    let mut pairs =
        rest.iter().flat_map(|a| rest.iter().filter(move |&b| a < b).map(move |b| [a, b]));
    pairs.find_map(|[a, b]| {
        Some([own_pairs(others, free.without(a).without(b))?, vec![[a, b]]].concat())
    })
}
