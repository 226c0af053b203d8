//! Exact keys that most isomorphic positions share.
//!
//! A key lists the open sets in full, so equal keys mean isomorphic positions. The vertices are
//! first renumbered in the order of a hash of their surroundings. That joins mirror images, and
//! also positions with unrelated stones that leave the same shape. A tie or a collision between
//! hashes can only make two keys of one shape.

use posgame_kernel::{Bits, Budget, Technique};

use super::Family;

/// How far a vertex's hash looks, in steps from set to set.
const ROUNDS: usize = 2;

/// A position's key, and then its vertices in the key's order.
pub(crate) struct Key {
    bytes: Vec<u8>,
    length: usize,
}

impl Key {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// The vertices, by their numbers in the key.
    fn vertices(&self) -> impl Iterator<Item = u32> {
        self.bytes[self.length..].as_chunks().0.iter().map(|&two| u16::from_le_bytes(two).into())
    }

    /// The key's number for a vertex, which means the same in every position with this key.
    pub fn place(&self, vertex: u32) -> u32 {
        self.vertices().take_while(|&other| other != vertex).count() as u32
    }

    pub fn vertex(&self, place: u32) -> Option<u32> {
        self.vertices().nth(place as usize)
    }
}

/// Writes keys, and keeps its buffers from one to the next.
pub(crate) struct KeyWriter<const W: usize> {
    joins_isomorphic: bool,
    colours: Vec<u64>,
    next_colours: Vec<u64>,
    order: Vec<u64>,
    renumbered: Vec<u32>,
    sets: Vec<Bits<W>>,
}

impl<const W: usize> KeyWriter<W> {
    pub fn new(budget: &Budget) -> Self {
        Self {
            joins_isomorphic: budget.uses(Technique::Symmetry),
            colours: vec![0; 64 * W],
            next_colours: vec![0; 64 * W],
            order: Vec::new(),
            renumbered: vec![0; 64 * W],
            sets: Vec::new(),
        }
    }

    /// The key of two families on `vertices`. `state` is the rest of the position, and must
    /// show its own length.
    pub fn key(
        &mut self,
        families: &[Family<W>; 2],
        vertices: Bits<W>,
        state: impl IntoIterator<Item = u32>,
    ) -> Key {
        self.renumber(families, vertices);
        let count = self.order.len() as u32;
        let mut key = Vec::with_capacity(256);
        state.into_iter().chain([count]).for_each(|number| push_number(&mut key, number));
        for family in families {
            self.sets.clear();
            self.sets.extend(family.sets().iter().map(|set| set.moved(&self.renumbered)));
            self.sets.sort_unstable();
            push_number(&mut key, self.sets.len() as u32);
            self.sets.iter().for_each(|&set| push_set(&mut key, set, count));
        }
        let length = key.len();
        self.order.iter().for_each(|&entry| key.extend((entry as u16).to_le_bytes()));
        Key { bytes: key, length }
    }

    fn renumber(&mut self, families: &[Family<W>; 2], vertices: Bits<W>) {
        vertices.iter().for_each(|vertex| self.colours[vertex as usize] = 1);
        for _ in 0..if self.joins_isomorphic { ROUNDS } else { 0 } {
            vertices.iter().for_each(|v| self.next_colours[v as usize] = self.colours[v as usize]);
            for (salt, family) in [1 << 20, 1 << 40].into_iter().zip(families) {
                for set in family.sets() {
                    let members = set.iter().map(|vertex| self.colours[vertex as usize]);
                    let colour = mix(members.fold(salt, u64::wrapping_add));
                    for vertex in set.iter() {
                        let sum = &mut self.next_colours[vertex as usize];
                        *sum = sum.wrapping_add(colour);
                    }
                }
            }
            std::mem::swap(&mut self.colours, &mut self.next_colours);
        }
        self.order.clear();
        self.order.extend(vertices.iter().map(|v| self.colours[v as usize] << 16 | u64::from(v)));
        self.order.sort_unstable();
        for (place, &entry) in (0..).zip(&self.order) {
            self.renumbered[usize::from(entry as u16)] = place;
        }
    }
}

fn mix(value: u64) -> u64 {
    let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(29)
}

/// Seven bits a byte; the top bit says that more follow.
fn push_number(key: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

/// A bit mask while that is short, and otherwise the size and the members.
fn push_set<const W: usize>(key: &mut Vec<u8>, set: Bits<W>, vertex_count: u32) {
    if vertex_count <= 32 {
        let mask = set.iter().fold(0u32, |mask, vertex| mask | 1 << vertex);
        let end = key.len() + vertex_count.div_ceil(8) as usize;
        key.extend_from_slice(&mask.to_le_bytes());
        key.truncate(end);
    } else {
        push_number(key, set.len());
        set.iter().for_each(|vertex| push_number(key, vertex));
    }
}

#[cfg(test)]
mod tests {
    use posgame_kernel::{Monitor, Settings};

    use super::*;

    fn key(families: [&[&[u32]]; 2], extra_vertices: u32) -> Vec<u8> {
        let (settings, monitor) = (Settings::default(), Monitor::default());
        let budget = Budget::unspent(&settings, &monitor);
        let families = families.map(|sets| {
            let sets = sets.iter().map(|set| set.iter().copied().collect()).collect();
            Family::<6>::new(sets, &budget).unwrap()
        });
        let extra: Bits<6> = (100..100 + extra_vertices).collect();
        KeyWriter::new(&budget)
            .key(&families, families[0].support() | families[1].support() | extra, [])
            .bytes()
            .to_vec()
    }

    #[test]
    fn keys_are_shared_by_isomorphic_positions_only() {
        for extra in [0, 200] {
            let original = key([&[&[0, 1], &[1, 2, 3]], &[&[3]]], extra);
            assert_eq!(original, key([&[&[9, 70, 5], &[5, 380]], &[&[9]]], extra));
            assert_ne!(original, key([&[&[0, 1], &[1, 2, 3]], &[&[0]]], extra));
            assert_ne!(original, key([&[&[3]], &[&[0, 1], &[1, 2, 3]]], extra));
            assert_ne!(original, key([&[&[0, 1], &[1, 2, 3]], &[&[3]]], extra + 1));
        }
    }
}
