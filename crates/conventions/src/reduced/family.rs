//! What is left of the sets that one player could still complete.

use posgame_kernel::{Bits, Budget, Limit, Technique};

/// Open sets, each on its free vertices alone.
///
/// A set that contains another is dropped: it is completed no sooner, and blocked no later.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Family<const W: usize>(Vec<Bits<W>>);

impl<const W: usize> Family<W> {
    pub fn new(mut sets: Vec<Bits<W>>, budget: &Budget) -> Result<Self, Limit> {
        sets.sort_unstable_by_key(|&set| (set.len(), set));
        sets.dedup();
        if !budget.uses(Technique::Supersets) {
            return Ok(Self(sets));
        }
        let mut minimal: Vec<Bits<W>> = Vec::new();
        for same_size in sets.chunk_by(|one, other| one.len() == other.len()) {
            let smaller = minimal.len();
            for &set in same_size {
                budget.check()?;
                if !minimal[..smaller].iter().any(|small| small.is_within(set)) {
                    minimal.push(set);
                }
            }
        }
        Ok(Self(minimal))
    }

    /// Sets of which none contains another.
    pub fn of_least(sets: Vec<Bits<W>>) -> Self {
        Self(sets)
    }

    pub fn sets(&self) -> &[Bits<W>] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the owner has completed a set.
    pub fn is_built(&self) -> bool {
        self.0.contains(&Bits::EMPTY)
    }

    /// The vertices that lie in some set.
    pub fn support(&self) -> Bits<W> {
        self.0.iter().fold(Bits::EMPTY, |all, &set| all | set)
    }

    /// The vertices that complete a set at once.
    pub fn singles(&self) -> Bits<W> {
        self.0.iter().filter(|set| set.tail().is_empty()).fold(Bits::EMPTY, |all, &set| all | set)
    }

    pub fn retain(&mut self, keep: impl FnMut(&Bits<W>) -> bool) {
        self.0.retain(keep);
    }

    /// The sets once the owner has `claimed` at most one vertex, and the opponent has `blocked`.
    pub fn after(&self, claimed: Bits<W>, blocked: Bits<W>, budget: &Budget) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let mut sets = Vec::with_capacity(self.0.len());
        let open = || self.0.iter().copied().filter(|set| !set.meets(blocked));
        sets.extend(open().filter(|set| set.meets(claimed)).map(|set| set - claimed));
        // Only a set that has just shrunk can have come to lie within another.
        let shrunk = if budget.uses(Technique::Supersets) { sets.len() } else { 0 };
        for set in open().filter(|set| !set.meets(claimed)) {
            if !sets[..shrunk].iter().fold(false, |any, small| any | small.is_within(set)) {
                sets.push(set);
            }
        }
        Self(sets)
    }

    /// For each of the first `count` vertices, those among `vertices` that are worth at least as
    /// much to a builder: they lie in all of its sets, or complete a set alone.
    pub fn stronger_vertices(&self, vertices: Bits<W>, count: usize) -> Vec<Bits<W>> {
        let mut stronger = vec![vertices; count];
        let singles = self.singles();
        for &set in &self.0 {
            set.iter().for_each(|vertex| stronger[vertex as usize] &= set | singles);
        }
        stronger
    }

    /// The vertices that a chain of sets joins to the first set.
    pub fn first_component(&self) -> Bits<W> {
        let mut reached = self.0.first().copied().unwrap_or(Bits::EMPTY);
        loop {
            let grown = self
                .0
                .iter()
                .fold(reached, |all, &set| if set.meets(all) { all | set } else { all });
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }
}

/// What a set weighs in a potential: 1 when it is complete, and less for each free vertex.
pub(crate) struct Weights(Vec<f64>);

impl Weights {
    /// Each stone in a set multiplies its weight by `growth`. Sets have at most `largest` vertices.
    pub fn new(growth: f64, largest: usize) -> Self {
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight / growth));
        Self(weights.take(largest + 1).collect())
    }

    pub fn of<const W: usize>(&self, set: Bits<W>) -> f64 {
        self.0[set.len() as usize]
    }

    pub fn total<const W: usize>(&self, family: &Family<W>) -> f64 {
        family.sets().iter().map(|&set| self.of(set)).sum()
    }
}

/// Whether a potential is below a threshold by far more than rounding can have moved it.
pub(crate) fn is_below(potential: f64, threshold: f64) -> bool {
    potential < threshold - 1e-7
}
