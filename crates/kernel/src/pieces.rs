//! A search in pieces. One session hands out the pieces and takes in their findings, and others do them.
//!
//! Pieces are handed out by least *regret*, which is the sum of the regrets of the moves that lead to one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::iter::successors;

use rustc_hash::FxHashSet;

use crate::budget::Limit;

/// Any but the best move of a player who seems to win is probably wasted.
const SPECULATION: f32 = 1.0;
/// A player who seems to lose has to try every move, so their order matters this little.
const WHEN_LOSING: f32 = 0.02;

/// Where findings come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// Who found them, and so has the table in which the next pieces there are cheapest.
    pub worker: u32,
    /// Their number among all that were taken in, from 1.
    pub result: u32,
}

/// Why a piece has no findings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setback {
    /// The session can do no more.
    Limit(Limit),
    /// The piece cannot be taken on, as this sentence says.
    Refused(String),
}

/// One game's search. A *subject* names a position of it.
pub trait Session {
    /// Searches a subject until it is solved or the settings' pause comes, and gives the findings.
    /// `received` is what [`absorb`](Self::absorb) last returned for this worker.
    fn work(&mut self, subject: &[u32], received: &[u32]) -> Result<Vec<u32>, Setback>;

    /// Takes in findings, on trust. `None` if they make no sense here.
    fn absorb(&mut self, subject: &[u32], findings: &[u32], source: Source) -> Option<Vec<u32>>;

    /// Has the checker verify findings, and gives the cause if it rejects them. A session that audits
    /// must be given all findings in this way, and in their order.
    fn audit(&mut self, subject: &[u32], findings: &[u32]) -> Result<Option<String>, Limit>;

    /// The best subject for a worker among those that are not taken, and the result that called for it.
    fn next(&mut self, worker: u32, is_taken: &dyn Fn(&[u32]) -> bool) -> Option<(Vec<u32>, u32)>;

    /// Whether a subject can still matter.
    fn is_wanted(&mut self, subject: &[u32]) -> bool;

    /// Whether the findings decide the game.
    fn is_solved(&mut self) -> bool;
}

/// The regret of each move, which is 0 only for the best, from the mover's and the opponent's cost of a win after it.
pub fn regrets(costs: &[[f32; 2]]) -> Vec<f32> {
    let best = (0..costs.len()).min_by(|&one, &other| costs[one][0].total_cmp(&costs[other][0]));
    let least = best.map_or(1.0, |best| costs[best][0]);
    let is_losing = costs.iter().map(|both| both[1]).sum::<f32>() < least;
    let regret = |(at, [own, _]): (usize, &[f32; 2])| match () {
        () if Some(at) == best => 0.0,
        () if is_losing => WHEN_LOSING * (1.0 + (own / least).ln()),
        () => SPECULATION + (own / least).ln(),
    };
    costs.iter().enumerate().map(regret).collect()
}

/// The position of least regret that is neither split nor being searched, and those above it up to the root.
/// For a position that is split, `split` gives the open ones after it with their regrets, and a toll on them all.
pub fn best_line<K: Copy + Hash + Eq>(
    root: K,
    is_taken: impl Fn(K) -> bool,
    split: impl Fn(K) -> Option<(Vec<(K, f32)>, f32)>,
) -> Option<Vec<K>> {
    #[derive(Clone, Copy)]
    struct Reached<K> {
        key: K,
        parent: Option<usize>,
        regret: f32,
        is_busy: bool,
    }
    let mut found = vec![Reached { key: root, parent: None, regret: 0.0, is_busy: false }];
    // Regrets are not negative, so their bits are in their order.
    let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
    while let Some(Reverse((_, at))) = queue.pop() {
        let Reached { key, regret, is_busy, .. } = found[at];
        if !seen.insert(key) {
            continue;
        }
        let is_busy = is_busy || is_taken(key);
        let Some((children, toll)) = split(key) else {
            if is_busy {
                continue;
            }
            let line = successors(Some(at), |&at| found[at].parent);
            return Some(line.map(|at| found[at].key).collect());
        };
        for (key, more) in children {
            // Whoever searches a position is in its best branch.
            let (is_busy, regret) = (is_busy && more == 0.0, regret + more + toll);
            queue.push(Reverse((regret.to_bits(), found.len())));
            found.push(Reached { key, parent: Some(at), regret, is_busy });
        }
    }
    None
}
