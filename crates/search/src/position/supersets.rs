//! A set whose free vertices include all those of another open set is dropped:
//! Maker cannot complete it without completing the other.

use posgame_kernel::Bits;

use crate::board::{Board, SetId, keep};

/// Leaves only the minimal sets, and one of any that are equal.
pub(crate) fn drop_all<const W: usize>(board: &Board<W>, free: Bits<W>, sets: &mut Vec<SetId>) {
    let rest = |id| board.set(id) & free;
    sets.sort_by_cached_key(|&id| (rest(id).len(), rest(id)));
    sets.dedup_by_key(|&mut id| rest(id));

    // Each smaller set is filed under its rarest vertex, so that few are compared. The bound
    // on comparisons keeps a dense board from stalling; a superset left in does no harm.
    let mut comparisons_left = 100_000_000 / W;
    let mut smaller: Vec<Vec<Bits<W>>> = vec![Vec::new(); board.vertex_count()];
    let mut minimal = Vec::new();
    for same_size in sets.chunk_by(|&a, &b| rest(a).len() == rest(b).len()) {
        let start = minimal.len();
        minimal.extend(same_size.iter().copied().filter(|&id| {
            let set = rest(id);
            comparisons_left == 0
                || !set.iter().map(|vertex| &smaller[vertex as usize]).any(|filed| {
                    comparisons_left = comparisons_left.saturating_sub(filed.len());
                    filed.iter().any(|other| other.is_within(set))
                })
        }));
        for &id in &minimal[start..] {
            if let Some(rarest) = rest(id).iter().min_by_key(|&v| board.through(v).len()) {
                smaller[rarest as usize].push(rest(id));
            }
        }
    }
    minimal.sort_unstable();
    *sets = minimal;
}

/// After Maker's move, only a set through it can newly lie within another.
pub(crate) fn drop_after_move<const W: usize>(
    board: &Board<W>,
    free: Bits<W>,
    sets: &mut Vec<SetId>,
    vertex: u32,
) {
    // On a dense board, only some of those sets are worth the time.
    let mut shrunk = [0; 33];
    let mut count = 0;
    for &id in sets.iter() {
        shrunk[count] = id;
        count += usize::from(board.set(id).has(vertex) & (count < 32));
    }
    for ids in shrunk[..count].chunks(4) {
        let batch: [Bits<W>; 4] =
            std::array::from_fn(|index| board.set(ids[index.min(ids.len() - 1)]) & free);
        keep(sets, |id| {
            let set = board.set(id);
            set.has(vertex) | !batch.iter().fold(false, |any, other| any | other.is_within(set))
        });
    }
}
