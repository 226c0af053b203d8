//! Edmonds's matroid union, with nothing but a test of independence.

use posgame_model::Vertex;

use crate::packing::Packing;

pub(crate) struct Exchanges<'a> {
    is_independent: &'a dyn Fn(&[Vertex]) -> bool,
    /// A base of Maker's elements, which is part of every test.
    makers: Vec<Vertex>,
    sets: Vec<Option<usize>>,
    is_rigid: Vec<bool>,
}

impl<'a> Exchanges<'a> {
    pub fn new(
        size: Vertex,
        is_independent: &'a dyn Fn(&[Vertex]) -> bool,
        makers: &[Vertex],
    ) -> Self {
        let (sets, is_rigid) = (vec![None; size as usize], vec![false; size as usize]);
        let mut exchanges = Self { is_independent, makers: Vec::new(), sets, is_rigid };
        exchanges.makers = exchanges.extended(makers);
        exchanges
    }

    /// Maker's base, and as many of these as stay independent.
    fn extended(&self, elements: &[Vertex]) -> Vec<Vertex> {
        let mut base = self.makers.clone();
        for &element in elements {
            base.push(element);
            if !(self.is_independent)(&base) {
                base.pop();
            }
        }
        base
    }
}

impl Packing for Exchanges<'_> {
    /// A breadth-first search, in which an element leads to those whose place it can take. The
    /// exchanges along a shortest way do not disturb each other.
    fn insert(&mut self, element: Vertex) -> bool {
        let members = |set| {
            (0..)
                .zip(&self.sets)
                .filter(move |(_, home)| **home == Some(set))
                .map(|(member, _)| member)
        };
        let members: [Vec<Vertex>; 2] =
            [0, 1].map(|set| self.makers.iter().copied().chain(members(set)).collect());
        let mut displacer = vec![None; self.sets.len()];
        let mut queue = vec![element];
        for done in 0.. {
            let Some(&mover) = queue.get(done) else { break };
            let others = || (0..2).filter(|&set| self.sets[mover as usize] != Some(set));
            if let Some(set) =
                others().find(|&set| (self.is_independent)(&[&members[set][..], &[mover]].concat()))
            {
                let chain = std::iter::successors(Some(mover), |&moved| displacer[moved as usize]);
                let mut home = Some(set);
                chain.for_each(|moved| std::mem::swap(&mut self.sets[moved as usize], &mut home));
                return true;
            }
            for mut set in others().map(|set| members[set].clone()) {
                for place in self.makers.len()..set.len() {
                    let member = std::mem::replace(&mut set[place], mover) as usize;
                    if displacer[member].is_none()
                        && !self.is_rigid[member]
                        && (self.is_independent)(&set)
                    {
                        displacer[member] = Some(mover);
                        queue.push(member as Vertex);
                    }
                    set[place] = member as Vertex;
                }
            }
        }
        queue.into_iter().for_each(|reached| self.is_rigid[reached as usize] = true);
        false
    }

    fn set_of(&self, element: Vertex) -> Option<usize> {
        self.sets[element as usize]
    }

    fn is_rigid(&mut self, element: Vertex) -> bool {
        self.is_rigid[element as usize]
    }

    fn rank(&self, elements: &[Vertex]) -> usize {
        self.extended(elements).len() - self.makers.len()
    }
}
