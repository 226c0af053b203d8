//! Counts colourings with a decision diagram, built one layer at a time.
//!
//! Layer i colours vertex i. A *tail* is what a partly coloured set has from there on, and a node
//! is the tails that Maker can still complete, as a bit for each. A node with some tail also has
//! every tail that contains it, which changes no count and gives equal futures equal bits. Only
//! two layers of bits are held at once. One pass back and one forward then count the wins and,
//! for all vertices together, the colourings that each decides.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use num_bigint::BigUint;
use posgame_kernel::{Budget, Limit, Technique};
use rustc_hash::FxBuildHasher;

use super::order::is_within;

/// Stands for a node in which Maker has a set.
const WON: u32 = u32::MAX;

/// Rows of bits, all of one width.
struct Rows {
    words: Vec<u64>,
    width: usize,
}

impl Rows {
    fn new(bit_count: usize) -> Self {
        Self { words: Vec::new(), width: bit_count / 64 + 1 }
    }

    fn len(&self) -> usize {
        self.words.len() / self.width
    }

    fn row(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }
}

/// The distinct nodes of one layer.
struct Layer {
    rows: Rows,
    index: HashTable<u32>,
}

impl Layer {
    fn new(tail_count: usize) -> Self {
        Self { rows: Rows::new(tail_count), index: HashTable::new() }
    }

    fn intern(&mut self, bits: &[u64]) -> u32 {
        let hash = FxBuildHasher.hash_one(bits);
        if let Some(&node) = self.index.find(hash, |&node| self.rows.row(node as usize) == bits) {
            return node;
        }
        let node = self.rows.len() as u32;
        self.rows.words.extend_from_slice(bits);
        let rehash = |&node: &u32| FxBuildHasher.hash_one(self.rows.row(node as usize));
        self.index.insert_unique(hash, node, rehash);
        node
    }

    /// With room for the index to double.
    fn bytes(&self) -> usize {
        self.rows.words.capacity() * 8 + self.index.allocation_size() * 3
    }
}

/// What colouring one vertex does to each tail.
struct Transition {
    /// For each tail, and then each set that starts here: the next tails that hold the rest of it.
    successors: Rows,
    /// For each of the same: whether it holds the vertex, and whether it holds nothing else.
    roles: Vec<(bool, bool)>,
    /// Where the sets that start here begin.
    first_new: usize,
}

impl Transition {
    /// Also replaces `tails` with those of the next layer.
    fn new<'a>(
        vertex: u32,
        tails: &mut Vec<&'a [u32]>,
        starting: &[&'a [u32]],
        room: usize,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let first_new = tails.len();
        tails.extend(starting);
        let roles = tails.iter().map(|tail| (tail[0] == vertex, **tail == [vertex])).collect();
        let rests: Vec<&[u32]> =
            tails.iter().map(|tail| tail.strip_prefix(&[vertex]).unwrap_or(tail)).collect();
        *tails = rests.iter().copied().filter(|rest| !rest.is_empty()).collect();
        tails.sort_unstable();
        tails.dedup();
        let mut successors = Rows::new(tails.len());
        require_room(rests.len() * successors.width * 8, room)?;
        successors.words.resize(rests.len() * successors.width, 0);
        let joins_supersets = budget.uses(Technique::Supersets);
        for (rest, row) in rests.iter().zip(successors.words.chunks_mut(successors.width)) {
            budget.count_node()?;
            for (bit, tail) in tails.iter().enumerate() {
                let follows = if joins_supersets { is_within(rest, tail) } else { rest == tail };
                row[bit / 64] |= u64::from(follows) << (bit % 64);
            }
        }
        Ok(Self { successors, roles, first_new })
    }

    /// Writes the node's bits once Breaker has the vertex and once Maker has it, and says whether
    /// Maker then has a set.
    fn apply(&self, node: &[u64], [blocked, claimed]: &mut [Vec<u64>; 2]) -> bool {
        blocked.fill(0);
        claimed.fill(0);
        let mut is_won = false;
        let mut follow = |tail: usize| {
            let (has_vertex, is_last) = self.roles[tail];
            is_won |= is_last;
            let target = if has_vertex { &mut *claimed } else { &mut *blocked };
            target.iter_mut().zip(self.successors.row(tail)).for_each(|(word, more)| *word |= more);
        };
        for (index, &word) in node.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                follow(index * 64 + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
        (self.first_new..self.roles.len()).for_each(follow);
        claimed.iter_mut().zip(blocked.iter()).for_each(|(word, kept)| *word |= kept);
        is_won
    }
}

fn require_room(bytes: usize, room: usize) -> Result<(), Limit> {
    if bytes <= room { Ok(()) } else { Err(Limit::Memory) }
}

/// For each layer, each node's successors when Breaker and when Maker has the vertex.
type Diagram = Vec<Vec<[u32; 2]>>;

fn build(sets: &[Vec<u32>], vertex_count: usize, budget: &Budget) -> Result<Diagram, Limit> {
    let mut starting = vec![Vec::new(); vertex_count];
    sets.iter().for_each(|set| starting[set[0] as usize].push(&set[..]));
    // A node keeps its successors, and later gets a count of up to `vertex_count` bits.
    let node_bytes =
        8 + size_of::<BigUint>() + if vertex_count < 64 { 32 } else { vertex_count / 8 + 32 };
    let mut room = budget.settings.memory;
    let (mut diagram, mut tails, mut layer) = (Vec::new(), Vec::new(), Layer::new(0));
    layer.intern(&[0]);
    for (vertex, starting) in (0..).zip(&starting) {
        room = (room.checked_sub((layer.rows.len() + 1) * node_bytes)).ok_or(Limit::Memory)?;
        let transition = Transition::new(vertex, &mut tails, starting, room, budget)?;
        let mut next = Layer::new(tails.len());
        let mut children = [(); 2].map(|()| vec![0; next.rows.width]);
        let mut successors = Vec::with_capacity(layer.rows.len());
        for node in 0..layer.rows.len() {
            budget.count_node()?;
            require_room(
                transition.successors.words.len() * 8 + layer.bytes() + next.bytes(),
                room,
            )?;
            require_room(next.rows.len(), WON as usize / 2)?;
            let is_won = transition.apply(layer.rows.row(node), &mut children);
            let claimed = if is_won { WON } else { next.intern(&children[1]) };
            successors.push([next.intern(&children[0]), claimed]);
        }
        diagram.push(successors);
        layer = next;
    }
    Ok(diagram)
}

/// How many colourings of `0..vertex_count` give Maker one of the sets, and how many each vertex
/// decides. An empty set comes alone, and with no vertices.
pub(super) fn count(
    sets: &[Vec<u32>],
    vertex_count: usize,
    budget: &Budget,
) -> Result<(BigUint, Vec<BigUint>), Limit> {
    if vertex_count == 0 {
        return Ok((BigUint::from(sets.len()), Vec::new()));
    }
    let diagram = build(sets, vertex_count, budget)?;
    // For each node, the colourings of the vertices from its layer on that give Maker no set.
    let mut losses = vec![Vec::new(); vertex_count];
    losses.push(vec![BigUint::from(1u8)]);
    for (vertex, layer) in diagram.iter().enumerate().rev() {
        let sum = |successors: &[u32; 2]| {
            let parts = successors.iter().filter_map(|&next| losses[vertex + 1].get(next as usize));
            budget.count_node().map(|()| parts.sum())
        };
        losses[vertex] = layer.iter().map(sum).collect::<Result<_, _>>()?;
    }
    let all_losses = losses[0][0].clone();
    // For each node of the current layer, the colourings of the earlier vertices that reach it.
    let mut paths = vec![BigUint::from(1u8)];
    let mut pivotal = Vec::new();
    for (layer, next_losses) in diagram.iter().zip(losses.into_iter().skip(1)) {
        let mut next_paths = vec![BigUint::ZERO; next_losses.len()];
        let mut lost_with_vertex = BigUint::ZERO;
        for (&[blocked, claimed], paths) in layer.iter().zip(&paths) {
            budget.count_node()?;
            next_paths[blocked as usize] += paths;
            if claimed != WON {
                next_paths[claimed as usize] += paths;
                lost_with_vertex += paths * &next_losses[claimed as usize];
            }
        }
        // A loss without the vertex is either a loss with it too, or one of two that it decides.
        pivotal.push((&all_losses - (lost_with_vertex << 1u8)) << 1u8);
        paths = next_paths;
    }
    Ok(((BigUint::from(1u8) << vertex_count) - all_losses, pivotal))
}
