//! The players take turns to give a node an unused number from 1 to n. Whoever makes two neighbours
//! differ by the bandwidth or more loses.

use posgame_kernel::{Budget, Limit, Technique, automorphisms};
use posgame_model::{Graph, Player, Rules};
use posgame_proof::tree_header;
use posgame_theory::Halt;
use rustc_hash::FxHashMap;

use crate::members;
use crate::meter::Meter;
use crate::trees::{certified, graph_lines};

const MOST_NODES: usize = 16;
const MOST_NODES_MIRRORED: u32 = 1_024;
const MOST_SYMMETRIES: usize = 2_000;

/// A node and its number, counted from 0.
type Move = (u32, u32);

/// A position.
#[derive(Clone, Debug)]
pub struct Labelling<'a> {
    graph: &'a Graph,
    width: u32,
    numbers: Vec<Option<u32>>,
    is_used: Vec<bool>,
}

impl<'a> Labelling<'a> {
    /// The start, on a graph with this bandwidth.
    pub fn new(graph: &'a Graph, width: u32) -> Self {
        let count = graph.node_count() as usize;
        Self { graph, width, numbers: vec![None; count], is_used: vec![false; count] }
    }

    /// The number of each node.
    pub fn numbers(&self) -> &[Option<u32>] {
        &self.numbers
    }

    /// Whether neither the node nor the number is used.
    pub fn is_legal(&self, (node, number): Move) -> bool {
        self.numbers.get(node as usize) == Some(&None)
            && self.is_used.get(number as usize) == Some(&false)
    }

    /// A neighbour whose number is too far from this one.
    pub fn clash(&self, (node, number): Move) -> Option<u32> {
        let is_far = |&other: &u32| {
            self.numbers[other as usize].is_some_and(|known| known.abs_diff(number) >= self.width)
        };
        self.graph.around(node).iter().map(|link| link.0).find(is_far)
    }

    /// Makes a legal move.
    pub fn play(&mut self, (node, number): Move) {
        (self.numbers[node as usize], self.is_used[number as usize]) = (Some(number), true);
    }

    /// Every legal move.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let count = self.graph.node_count();
        let free = (0..count).filter(|&node| self.numbers[node as usize].is_none());
        free.flat_map(move |node| (0..count).map(move |number| (node, number)))
            .filter(|&step| self.is_legal(step))
    }

    /// A winning move, or `None` if the mover loses. The graph must have an edge, so that somebody does.
    pub fn winning_move(&self, budget: &Budget) -> Result<Option<Move>, Halt> {
        self.search(budget)?.winning_move(self.safe()).map_err(Halt::Limit)
    }

    /// Whether no move has been made.
    pub fn is_start(&self) -> bool {
        !self.is_used.contains(&true)
    }

    /// If one is asked for, the certificate of who wins from the start, which this must be.
    pub fn certificate(
        &self,
        mirror: Option<&Mirror>,
        budget: &Budget,
    ) -> Result<Option<String>, Halt> {
        let header = |winner| {
            tree_header(
                Rules::Misere,
                &graph_lines("labelling", self.width, self.graph),
                Some(winner),
            )
        };
        if !budget.settings.prove {
            return Ok(None);
        } else if let Some(mirror) = mirror {
            let images = String::from_iter(mirror.0.iter().map(|image| format!(" {image}")));
            return Ok(Some(format!("{}mirror{images}\nend\n", header(mirror.player()))));
        }
        let (mut search, count) = (self.search(budget)?, self.graph.node_count());
        let first_wins = search.mover_wins(self.safe()).map_err(Halt::Limit)?;
        certified(
            &header(if first_wins { Player::Lead } else { Player::Other }),
            budget,
            |choice| {
                let (mut position, owners) = (self.clone(), (0..).zip(&choice.owners));
                owners
                    .filter(|(_, owner)| owner.is_some())
                    .for_each(|(vertex, _)| position.play((vertex / count, vertex % count)));
                let found = search.winning_move(position.safe())?;
                Ok(found.map(|(node, number)| posgame_model::Move::Take(node * count + number)))
            },
        )
    }

    fn search<'s>(&'s self, budget: &'s Budget) -> Result<Search<'s>, Halt> {
        if self.numbers.len() > MOST_NODES {
            return Err(Halt::Refused(format!(
                "no mirror decides the game, and the search takes at most {MOST_NODES} nodes"
            )));
        }
        Ok(Search { position: self, table: FxHashMap::default(), meter: Meter::new(budget) })
    }

    fn safe(&self) -> Safe {
        let mut safe = [0; MOST_NODES];
        self.moves()
            .filter(|&step| self.clash(step).is_none())
            .for_each(|(node, number)| safe[node as usize] |= 1 << number);
        safe
    }
}

/// The numbers that each node can still safely get. Whoever finds none loses.
type Safe = [u16; MOST_NODES];

struct Search<'a> {
    position: &'a Labelling<'a>,
    table: FxHashMap<Safe, bool>,
    meter: Meter<'a>,
}

impl Search<'_> {
    fn winning_move(&mut self, safe: Safe) -> Result<Option<Move>, Limit> {
        let Labelling { graph, width, .. } = *self.position;
        let after = |(node, number): Move| {
            let mut next = safe.map(|numbers| numbers & !(1 << number));
            let near = (1u32 << (number + width)) - (1 << (number + 1).saturating_sub(width));
            graph.around(node).iter().for_each(|link| next[link.0 as usize] &= near as u16);
            next[node as usize] = 0;
            (next.iter().map(|numbers| numbers.count_ones()).sum::<u32>(), next, (node, number))
        };
        let moves = (0..).zip(safe).flat_map(|(node, numbers)| {
            members(numbers.into()).map(move |number| (node, number as u32))
        });
        let mut children = Vec::from_iter(moves.map(after));
        children.sort_unstable_by_key(|child| child.0);
        for (_, next, step) in children {
            if !self.mover_wins(next)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    fn mover_wins(&mut self, mut safe: Safe) -> Result<bool, Limit> {
        self.meter.count_node()?;
        // Counting the numbers from the other end changes no difference.
        if self.meter.budget.uses(Technique::Symmetry) {
            safe = safe.min(safe.map(|numbers| {
                numbers.reverse_bits() >> (MOST_NODES - self.position.numbers.len())
            }));
        }
        if let Some(&known) = self.table.get(&safe) {
            return Ok(known);
        }
        let wins = self.winning_move(safe)?.is_some();
        Ok(self.meter.keep(&mut self.table, safe, 0, wins))
    }
}

/// A symmetry that swaps the nodes in pairs of non-neighbours, but for at most one. Whoever answers
/// the number q with n + 1 - q on the partner makes only differences that the opponent has just made.
#[derive(Clone, Debug)]
pub struct Mirror(Vec<u32>);

impl Mirror {
    /// Tries the reflection of a grid in its centre, and then a sample of all symmetries.
    pub fn find(graph: &Graph) -> Option<Self> {
        let count = graph.node_count();
        let fits = |image: &Vec<u32>| {
            let of = |node: u32| image[node as usize];
            (0..count).all(|node| of(of(node)) == node && graph.edge(node, of(node)).is_none())
                && (0..count).filter(|&node| of(node) == node).count() <= 1
                && graph
                    .edges()
                    .iter()
                    .all(|&[one, other]| graph.edge(of(one), of(other)).is_some())
        };
        let others = || {
            let edges = Vec::from_iter(
                graph.edges().iter().map(|&[one, other]| vec![one.min(other), one.max(other)]),
            );
            (count <= MOST_NODES_MIRRORED)
                .then(|| automorphisms(count as usize, &edges, MOST_SYMMETRIES))?
                .into_iter()
                .find(fits)
        };
        Some((0..count).rev().collect()).filter(fits).or_else(others).map(Self)
    }

    /// Who follows it: the first player if there is a middle to start with.
    pub fn player(&self) -> Player {
        if self.0.len() % 2 == 1 { Player::Lead } else { Player::Other }
    }

    /// The answer to a move, or the first move.
    pub fn reply(&self, last: Option<Move>) -> Option<Move> {
        let count = self.0.len() as u32;
        match last {
            Some((node, number)) => Some((self.0[node as usize], count - 1 - number)),
            None => (0..count)
                .find(|&node| self.0[node as usize] == node)
                .map(|middle| (middle, count / 2)),
        }
    }
}
