//! Finds the symmetry that carries a position to one that is proved already.

use hashbrown::HashSet;
use posgame_check::Result;
use posgame_check::game::{Rules, Vertex};
use posgame_check::walk::{Spot, Walk};

use crate::translate::widened;

/// Each symmetry is tried at many positions, so a large group is used only in part.
const MOST_SYMMETRIES: usize = 1 << 11;
/// The same, as images of vertices in all.
const MOST_IMAGES: usize = 1 << 20;

/// Gives a walk the products of those candidates that are symmetries, shortest first, less the identity.
pub(super) fn declare_group(candidates: &[Vec<u32>], walk: &mut Walk) -> Result<()> {
    let count = walk.fixed.owners.len();
    let most = MOST_SYMMETRIES.min(MOST_IMAGES / count.max(1));
    let mut candidates =
        candidates.iter().take(crate::limits::SYMMETRIES).map(|images| widened(images));
    walk.declare_symmetries(|| Ok(candidates.next()), |_| Ok(()))?;
    let (generators, mut group) = (&walk.symmetries, vec![Vec::from_iter(0..count)]);
    let mut seen: HashSet<_> = group.iter().cloned().collect();
    let mut next = 0;
    while next < group.len() && group.len() <= most {
        for generator in generators {
            let product: Vec<_> = group[next].iter().map(|&v| generator[v]).collect();
            if group.len() <= most && seen.insert(product.clone()) {
                group.push(product);
            }
        }
        next += 1;
    }
    walk.symmetries = group.split_off(1);
    Ok(())
}

/// Most positions are nobody's image. A fingerprint that symmetries keep tells so at once.
#[derive(Default)]
pub(super) struct ImageFinder {
    fingerprints: HashSet<u32>,
    /// Scratch: what each vertex sees of the open sets through it.
    surroundings: Vec<u64>,
}

impl ImageFinder {
    pub fn bytes_held(&self) -> usize {
        // Growing holds the old table and one of twice its size.
        3 * self.fingerprints.allocation_size()
    }

    pub fn find(&mut self, walk: &Walk, spot: &Spot) -> Option<usize> {
        if walk.symmetries.is_empty() || spot.position.offer.is_some() {
            return None;
        }
        if spot.game.rules != Rules::Recycled {
            let fingerprint = self.fingerprint(walk, spot);
            if self.fingerprints.insert(fingerprint) {
                return None;
            }
        }
        (0..walk.symmetries.len())
            .find(|&symmetry| walk.image_is_proved(symmetry, spot) == Ok(true))
    }

    fn fingerprint(&mut self, walk: &Walk, spot: &Spot) -> u32 {
        self.surroundings.clear();
        self.surroundings.resize(spot.position.owners.len(), 0);
        for set in &spot.open {
            let kind = mixed(2 * set.size as u64 + set.owner as u64);
            for &vertex in set.members {
                self.surroundings[vertex] = self.surroundings[vertex].wrapping_add(kind);
            }
        }
        let of_vertex = |(vertex, &seen): (Vertex, &u64)| {
            let matters = seen != 0 && walk.fixed.is_free(vertex);
            if matters { mixed(seen ^ u64::from(spot.position.is_free(vertex))) } else { 0 }
        };
        let sum = (0..).zip(&self.surroundings).map(of_vertex).fold(0, u64::wrapping_add);
        mixed(sum ^ spot.free_count() as u64) as u32
    }
}

fn mixed(number: u64) -> u64 {
    let product = u128::from(number ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
