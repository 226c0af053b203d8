//! The unchanging part of a search: sets as bits, symmetries and switches.

use posgame_kernel::{Bits, Cpu, Technique, Techniques};

use crate::residual::Residual;
use crate::symmetry::Symmetries;

/// The number of a set on a [`Board`].
pub(crate) type SetId = u16;

pub(crate) struct Board<const W: usize> {
    sets: Vec<Bits<W>>,
    through: Vec<Vec<SetId>>,
    /// Each set's flanks, and the sets that each vertex flanks. Both are empty if the game has none.
    flanks: Vec<Bits<W>>,
    flanked: Vec<Vec<SetId>>,
    pub symmetries: Symmetries,
    pub is_regular: bool,
    techniques: Techniques,
    /// The instructions for the hot loops.
    pub cpu: Cpu,
}

impl<const W: usize> Board<W> {
    pub fn new(residual: &Residual, techniques: Techniques) -> Self {
        let Residual { vertices, sets, flanks, .. } = residual;
        let bits =
            |lists: &[Vec<u32>]| lists.iter().map(|list| list.iter().copied().collect()).collect();
        Self {
            sets: bits(sets),
            through: by_vertex(sets, vertices.len()),
            flanks: bits(flanks),
            flanked: by_vertex(flanks, if flanks.is_empty() { 0 } else { vertices.len() }),
            symmetries: if techniques.has(Technique::Symmetry) {
                Symmetries::of(residual)
            } else {
                Symmetries::default()
            },
            is_regular: residual.is_regular,
            techniques,
            cpu: Cpu::new(techniques),
        }
    }

    #[inline(always)]
    pub fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    pub fn vertex_count(&self) -> usize {
        self.through.len()
    }

    pub fn set_count(&self) -> usize {
        self.sets.len()
    }

    pub fn incidences(&self) -> usize {
        self.through.iter().map(Vec::len).sum()
    }

    /// About how much memory it takes, with the residual game that it came from.
    pub fn bytes(&self) -> usize {
        self.set_count() * (size_of::<Bits<W>>() + 48)
            + 8 * self.incidences()
            + self.symmetries.bytes()
    }

    pub fn set_ids(&self) -> impl Iterator<Item = SetId> + use<W> {
        0..self.sets.len() as SetId
    }

    #[inline(always)]
    pub fn set(&self, id: SetId) -> Bits<W> {
        self.sets[usize::from(id)]
    }

    /// The sets that hold a vertex.
    #[inline(always)]
    pub fn through(&self, vertex: u32) -> &[SetId] {
        &self.through[vertex as usize]
    }

    pub fn has_flanks(&self) -> bool {
        !self.flanks.is_empty()
    }

    #[inline(always)]
    pub fn flanks(&self, id: SetId) -> Bits<W> {
        self.flanks.get(usize::from(id)).copied().unwrap_or(Bits::EMPTY)
    }

    /// The sets that a stone on a vertex makes void for its owner.
    #[inline(always)]
    pub fn flanked_by(&self, vertex: u32) -> &[SetId] {
        self.flanked.get(vertex as usize).map_or(&[], Vec::as_slice)
    }
}

/// For each vertex, the lists that hold it.
fn by_vertex(lists: &[Vec<u32>], vertices: usize) -> Vec<Vec<SetId>> {
    let mut holders = vec![Vec::new(); vertices];
    for (id, list) in lists.iter().enumerate() {
        list.iter().for_each(|&vertex| holders[vertex as usize].push(id as SetId));
    }
    holders
}

/// `Vec::retain` without a branch, which a processor could not predict here.
#[inline(always)]
pub(crate) fn keep(sets: &mut Vec<SetId>, wanted: impl Fn(SetId) -> bool) {
    let mut kept = 0;
    for index in 0..sets.len() {
        let id = sets[index];
        sets[kept] = id;
        kept += usize::from(wanted(id));
    }
    sets.truncate(kept);
}
