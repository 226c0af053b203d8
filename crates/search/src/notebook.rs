//! Turns the nodes of a search into examples.

use fastrand::Rng;
use posgame_kernel::Bits;
use posgame_kernel::proof_numbers::{self, Branch, Costs};
use posgame_model::Player;
use rustc_hash::FxHashMap;

use crate::evaluation::features::{Features, Surveyor};
use crate::node::{Kind, Node};
use crate::outline::Outline;
use crate::position::{Key, Position};
use crate::proof::Lemma;
use crate::shared::Shared;
use crate::techniques::dominance::Dominators;
use crate::techniques::pairing::Clues;

/// An open position says something after so many nodes, and says the size of a proof if that is the likelier by far.
const LEAST_WORK: u32 = 4;
const CLEAR_CHANCE: f32 = 0.75;

/// A position, and what a search found out about it.
pub struct Example {
    pub(crate) mover: Player,
    pub(crate) outline: Outline,
    pub(crate) features: Features,
    pub(crate) finding: Finding,
}

impl Example {
    /// About how much memory it holds.
    pub(crate) fn bytes(&self) -> usize {
        let features =
            size_of_val(&self.features.counts[..]) + size_of_val(&self.features.weights[..]);
        2 * size_of::<Self>()
            + self.outline.bytes()
            + features
            + size_of_val(&self.finding.moves[..])
    }
}

pub(crate) struct Finding {
    /// The nodes searched below the position.
    pub work: u32,
    /// 1 if the mover wins and 0 if not; between them, the view of an unfinished search.
    /// A tree search gives the builder's value, whoever moves.
    pub wins: f32,
    /// The log of the size of the proof of the winner, or the favourite.
    pub size: Option<f32>,
    /// Whether that comes from one line of play, so that only the mean of many says much.
    pub is_sampled: bool,
    /// The winning move; or each losing one that was searched, with the size of its answer. From a tree search,
    /// each move with its weight.
    pub moves: Vec<(u32, f32)>,
}

/// What was seen when a node was opened: the unanswered moves, the strongest of them, and any clues.
type Sight<const W: usize> = ([Bits<W>; 2], Clues);

struct Page<const W: usize> {
    sight: Sight<W>,
    answers: Vec<(u32, f32)>,
}

pub(crate) struct Notebook<const W: usize> {
    open: FxHashMap<Key<W>, Page<W>>,
    kept: Vec<(Key<W>, Sight<W>, Finding)>,
    random: Rng,
}

impl<const W: usize> Notebook<W> {
    pub fn new(random: Rng) -> Self {
        Self { open: FxHashMap::default(), kept: Vec::new(), random }
    }

    /// Also blurs the order of the branches, or better moves than the favourite would never be seen.
    pub fn opened(&mut self, key: &Key<W>, sight: Sight<W>, branches: &mut [Branch]) {
        let least = |branches: &[Branch]| {
            branches.iter().fold(f32::MAX, |least, b| b.costs[key.mover].min(least))
        };
        let before = least(branches);
        for branch in branches.iter_mut() {
            let noise = (-self.random.f32().max(1e-6).ln()).powf(0.4);
            branch.costs[key.mover] = branch.costs[key.mover].powf(0.8) * noise;
        }
        let after = least(branches);
        for Branch { costs, .. } in branches {
            *costs = Costs::new(
                key.mover,
                costs[key.mover] / after * before,
                costs[key.mover.opponent()],
            );
        }
        self.open.insert(*key, Page { sight, answers: Vec::new() });
    }

    pub fn answered(&mut self, key: &Key<W>, vertex: u16, size: f32) {
        if let Some(page) = self.open.get_mut(key) {
            page.answers.push((vertex.into(), 1.0 + size));
        }
    }

    pub fn solved(&mut self, key: &Key<W>, work: u32, lemma: &Lemma<W>, by_move: Option<u16>) {
        let Some(page) = self.open.remove(key) else { return };
        // Easy positions are many, and mistakes about them are cheap.
        if self.random.f32() * 24.0 > work as f32 + 3.0 {
            return;
        }
        let wins = lemma.winner == key.mover;
        let winning_move = by_move.or(lemma.first).map(|vertex| (vertex.into(), 1.0));
        let moves = if wins { winning_move.into_iter().collect() } else { page.answers };
        let finding = Finding {
            work,
            wins: f32::from(wins),
            size: Some(lemma.size.max(1.0).ln()),
            is_sampled: false,
            moves,
        };
        self.kept.push((*key, page.sight, finding));
    }

    pub fn into_examples(mut self, shared: &Shared<W>) -> Vec<Example> {
        // Without the unsolved positions, whoever has the shorter proofs would seem to win more.
        let mut nodes = Vec::new();
        shared.table.each(|&key, entry| nodes.extend(entry.node().map(|node| (key, node.clone()))));
        for (key, node) in nodes {
            let node = node.lock();
            if node.work >= LEAST_WORK
                && self.random.f32() * 24.0 < node.work as f32
                && let Some(Page { sight, answers }) = self.open.remove(&key)
            {
                self.kept.push((key, sight, unfinished(key.mover, &node, answers)));
            }
        }

        let board = shared.board;
        let (mut surveyor, mut dominators) = (Surveyor::new(board), Dominators::new(board));
        let (mut outline, mut features) = (Outline::default(), Features::default());
        let example = |(key, (offered, clues), mut finding): (Key<W>, Sight<W>, Finding)| {
            let position = Position::new(board, key);
            dominators.survey(board, &position);
            surveyor.describe(board, &position, &dominators, offered, &mut features);
            features.add_clues(&clues);
            outline.redraw(board, &position);
            finding.moves = (finding.moves.iter())
                .filter(|&&(vertex, _)| offered[1].has(vertex))
                .filter_map(|&(vertex, size)| Some((outline.number(vertex)?, size)))
                .collect();
            Example {
                mover: key.mover,
                outline: outline.clone(),
                features: features.clone(),
                finding,
            }
        };
        self.kept.into_iter().map(example).collect()
    }
}

/// The search's own view of a position that it has left open. A move is mostly left for being dear, and the
/// solved positions alone would never teach that. Nor would they teach anything near the start of a hard game.
fn unfinished<const W: usize>(mover: Player, node: &Node<W>, answers: Vec<(u32, f32)>) -> Finding {
    let (costs, opponent) = (proof_numbers::costs(&node.branches, mover), mover.opponent());
    let wins = 1.0 / (1.0 + costs[mover] / costs[opponent]);
    let favourite = if wins >= 0.5 { mover } else { opponent };
    let is_clear = wins.max(1.0 - wins) > CLEAR_CHANCE;
    let branches = node.branches.iter();
    let moves = if !is_clear || !matches!(node.kind, Kind::Moves { .. }) {
        Vec::new()
    } else if favourite == mover {
        let tried = branches.filter(|branch| branch.is_tried);
        let best = tried.min_by(|a, b| a.costs[mover].total_cmp(&b.costs[mover]));
        Vec::from_iter(best.map(|branch| (branch.choice.into(), 1.0)))
    } else {
        let size = |branch: &Branch| branch.costs[opponent] + branch.work as f32;
        answers
            .into_iter()
            .chain(branches.map(|branch| (branch.choice.into(), size(branch))))
            .collect()
    };
    let size = is_clear.then(|| (costs[favourite] + node.work as f32).ln());
    Finding { work: node.work, wins, size, is_sampled: false, moves }
}
