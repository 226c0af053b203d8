//! The form by which positions with the same shape meet.

use crate::walk::Spot;
use crate::{BOTH, push_packed, sorted};

/// How far a vertex's colour looks, in steps from set to set.
const ROUNDS: usize = 2;

impl Spot<'_> {
    /// Adds the residues, with the vertices numbered by a colour that isomorphisms keep. The colours only
    /// decide which isomorphic positions meet: the form lists every residue.
    pub(in crate::walk) fn residual_form(&self, mut form: Vec<u8>) -> Vec<u8> {
        let (count, live) = (self.position.owners.len(), self.live());
        let mut scratch = vec![0; 2 * count];
        let (colours, next) = scratch.split_at_mut(count);
        live.iter().for_each(|v| (colours[v], next[v]) = (1, 1));
        for _ in 0..ROUNDS {
            for set in &self.open {
                let salt = [1 << 20, 1 << 40][set.owner];
                let colour =
                    mixed(set.members.iter().map(|&v| colours[v]).fold(salt, u64::wrapping_add));
                set.members.iter().for_each(|&v| next[v] = next[v].wrapping_add(colour));
            }
            live.iter().for_each(|v| colours[v] = next[v]);
        }
        let order = &mut next[..live.count()];
        order
            .iter_mut()
            .zip(live.iter())
            .for_each(|(entry, v)| *entry = colours[v] << 20 | v as u64);
        order.sort_unstable();
        let places = colours;
        (0..).zip(&*order).for_each(|(place, &entry)| places[entry as usize % (1 << 20)] = place);

        // One line of play may have dropped its bound, and another have spent it.
        form.push(self.has_bound().into());
        push_packed(&mut form, order.len());
        push_packed(&mut form, if self.ignores_dead() { 0 } else { self.free_count() });
        let (words, bytes) = (order.len().div_ceil(64).max(1), order.len().div_ceil(8));
        let mut rows = Vec::with_capacity(words * self.open.len());
        for owner in BOTH {
            rows.clear();
            for set in self.sets_of(owner) {
                let word = |word| {
                    let places = set.members.iter().map(|&v| (live.contains(v), places[v]));
                    places.fold(0_u64, |all, (is_live, place)| {
                        all | u64::from(is_live & (place / 64 == word)) << (place % 64)
                    })
                };
                rows.extend((0..words as u64).map(word));
            }
            push_packed(&mut form, rows.len());
            if words == 1 {
                rows.sort_unstable();
            } else {
                rows = sorted(rows.chunks(words)).concat();
            }
            for word in &rows {
                form.extend_from_slice(&word.to_le_bytes());
                form.truncate(form.len() - 8 + bytes.min(8));
            }
        }
        form
    }
}

fn mixed(sum: u64) -> u64 {
    let product = u128::from(sum) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(29)
}
