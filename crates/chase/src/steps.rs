//! The steps of a search as the words of a journal, and the way from there to a proof.
//!
//! Checkpoints hold steps in the same form, so it must not change: the cell, the kind, a list of the steps
//! that it cites, and then a jump's landing, or the keeper's turns, block and free cells.

use posgame_kernel::Bits;
use posgame_kernel::journal::{Encode, Pages, Reference, needed};
use posgame_kernel::words::{Reader, put_bits};
use posgame_model::Vertex;
use posgame_proof::{KeeperStep, RunnerStep};
use rustc_hash::FxHashMap;

use crate::arena::{Arena, Cell};
use crate::danger::UNBOUNDED;

/// Stands for the step of a win that the checker sees for itself.
pub(crate) const EVIDENT: Reference = Reference::MAX;

#[derive(Clone, Copy)]
pub(crate) enum Rule<const W: usize> {
    Out,
    Jump(Cell),
    Cases,
    Keep { turns: u32, free: Bits<W>, block: Option<Cell> },
}

pub(crate) struct Step<C, const W: usize> {
    pub cell: Cell,
    pub rule: Rule<W>,
    pub cites: C,
}

impl<C: IntoIterator<Item = Reference>, const W: usize> Encode for Step<C, W> {
    fn encode(self, words: &mut Vec<u32>) {
        let kind = match self.rule {
            Rule::Out => 0,
            Rule::Jump(_) => 1,
            Rule::Cases => 2,
            Rule::Keep { .. } => 3,
        };
        words.extend([self.cell, kind, 0]);
        let start = words.len();
        words.extend(self.cites.into_iter().filter(|&cited| cited != EVIDENT));
        words[start - 1] = (words.len() - start) as u32;
        match self.rule {
            Rule::Out | Rule::Cases => {}
            Rule::Jump(to) => words.push(to),
            Rule::Keep { turns, free, block } => {
                words.extend([turns, block.map_or(0, |cell| cell + 1)]);
                put_bits(words, free, 64 * W);
            }
        }
    }
}

pub(crate) type ReadStep<'a, const W: usize> = Step<&'a [Reference], W>;

pub(crate) fn decode<'a, const W: usize>(words: &mut Reader<'a>) -> Option<ReadStep<'a, W>> {
    let ([cell, kind], cites) = (words.array()?, words.list()?);
    let rule = match kind {
        0 => Rule::Out,
        1 => Rule::Jump(words.word()?),
        2 => Rule::Cases,
        3 => Rule::Keep {
            turns: words.word()?,
            block: words.option(64 * W)?,
            free: words.bits(64 * W)?,
        },
        _ => return None,
    };
    Some(Step { cell, rule, cites })
}

/// Hands over the steps that some conclusions rest on, each after those that it cites, and citing them by their
/// places in that order. Returns those places.
pub(crate) fn each_needed<const W: usize>(
    pages: &Pages,
    conclusions: &[Reference],
    mut visit: impl FnMut(Step<Vec<u32>, W>),
) -> FxHashMap<Reference, u32> {
    let step_at = |step| decode::<W>(&mut Reader(pages.from(step))).expect("it was recorded");
    let mut places = FxHashMap::from_iter([(EVIDENT, EVIDENT)]);
    let is_new = |step| !places.contains_key(&step) && places.insert(step, 0).is_none();
    let order = Vec::from_iter(needed(conclusions, |step| step_at(step).cites, is_new));
    for (place, reference) in (0..).zip(order) {
        let Step { cell, rule, cites } = step_at(reference);
        visit(Step { cell, rule, cites: cites.iter().map(|cited| places[cited]).collect() });
        places.insert(reference, place);
    }
    places
}

pub(crate) fn runner_steps<const W: usize>(
    pages: &Pages,
    last: Reference,
    arena: &Arena<W>,
) -> Vec<RunnerStep> {
    let mut steps = Vec::new();
    each_needed::<W>(pages, &[last], |Step { cell, rule, cites }| {
        let cell = arena.vertex(cell);
        steps.push(match rule {
            Rule::Out => RunnerStep::Out { cell },
            Rule::Jump(to) => {
                RunnerStep::Jump { cell, to: arena.vertex(to), then: cites.first().copied() }
            }
            Rule::Cases => RunnerStep::Cases { cell, steps: cites },
            Rule::Keep { .. } => unreachable!("the runner's steps cite none of the keeper's"),
        })
    });
    steps
}

pub(crate) fn keeper_steps<const W: usize>(
    pages: &Pages,
    last: Reference,
    arena: &Arena<W>,
    vertices: usize,
) -> Vec<KeeperStep> {
    let mut steps = Vec::new();
    each_needed::<W>(pages, &[last], |Step { cell, rule, cites }| {
        let Rule::Keep { turns, free, block } = rule else {
            unreachable!("the keeper's steps cite none of the runner's")
        };
        steps.push(KeeperStep {
            cell: arena.vertex(cell),
            turns: (turns != UNBOUNDED).then_some(turns),
            free: mask(free.iter().map(|cell| arena.vertex(cell)), vertices),
            blocks: Vec::from_iter(block.map(|cell| arena.vertex(cell))),
            replies: cites,
        })
    });
    steps
}

/// Some of so many vertices, one bit each.
pub(crate) fn mask(members: impl Iterator<Item = Vertex>, vertices: usize) -> Vec<u64> {
    let mut words = vec![0; vertices.div_ceil(64)];
    members.for_each(|vertex| words[vertex as usize / 64] |= 1 << (vertex % 64));
    words
}
