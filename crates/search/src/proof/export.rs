//! From the record of a search to a certificate: only the steps that the answer
//! rests on, in the game's own numbering, in about as few slots as their order allows.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use posgame_kernel::journal::{Archive, Journal, Reference, needed};
use posgame_kernel::{Limit, Monitor};
use posgame_model::{Game, Player, Vertex};
use posgame_proof::{CertificateWriter, Header, Slot, Step};
use rustc_hash::FxHashMap;

use super::steps::{Recorded, Steps, step_at};
use super::unfold::unfolded;
use crate::residual::Residual;

/// A proof of a solution, ready to be written as a certificate.
#[derive(Debug)]
pub struct Proof {
    pub(crate) game: Game,
    pub(crate) winner: Player,
    /// Wins on parts that share no vertex. Breaker's add up, and Maker has one left after any move.
    pub(crate) parts: Vec<Derivation>,
}

/// Where a small game lies in a larger one.
#[derive(Clone, Debug)]
pub struct Placement {
    /// The larger game's vertex for each of the small one's.
    pub vertices: Vec<Vertex>,
    /// For each of its sets, an open set of the larger game that has just that among these vertices.
    pub sets: Vec<u32>,
}

impl Proof {
    /// Writes the certificate. `name` is the game's spec, if it has one.
    ///
    /// Fails with [`io::ErrorKind::Other`] soon after the monitor is stopped.
    pub fn write(&self, out: impl Write, name: Option<&str>, monitor: &Monitor) -> io::Result<()> {
        let header = Header { game: &self.game, name, winner: self.winner, symmetries: &[] };
        let mut writer = CertificateWriter::new(out, &header)?;
        if self.parts[0].steps.is_attack {
            writer.attack(self.winner)?;
        }
        self.derive(&mut writer, monitor)?;
        writer.finish(0).map(drop)
    }

    /// Writes the symmetries and the steps, which leave the lemma in slot 0.
    pub fn derive(
        &self,
        writer: &mut CertificateWriter<impl Write>,
        monitor: &Monitor,
    ) -> io::Result<()> {
        // All symmetries come before the first step.
        let mut outlines = Vec::new();
        for part in &self.parts {
            let earlier = outlines.last().map_or(0, Outline::symmetries_end);
            outlines.push(part.outline(earlier, monitor)?);
        }
        // A symmetry is a motion too, and none may be declared after one.
        let has_motions = outlines.iter().any(|outline| outline.has_motions);
        for (part, outline) in self.parts.iter().zip(&outlines) {
            part.declare(outline, has_motions, &self.game, writer)?;
        }
        for (at, (part, outline)) in self.parts.iter().zip(outlines).enumerate() {
            part.derive(outline, Slot::from(at > 0), writer, monitor)?;
            match self.winner {
                _ if at == 0 => {}
                Player::MAKER => writer.step(0, Step::Cases { lemmas: &[0, 1], dominated: &[] })?,
                Player::BREAKER => writer.step(0, Step::Union(&[0, 1]))?,
            }
        }
        Ok(())
    }

    /// Breaker's win by a pairing of the open sets.
    pub fn of_pairs(game: &Game, pairs: &[[Vertex; 2]]) -> Self {
        let archive = Archive::new(usize::MAX);
        let conclusion = Journal::new(Some(&archive)).record(Recorded(Step::Pairs(pairs)));
        let residual =
            Residual { vertices: game.board().vertices().collect(), ..Residual::default() };
        let parts =
            vec![Derivation::new(residual, Vec::new(), 0, &archive, vec![conclusion], false)];
        Self { game: game.clone(), winner: Player::BREAKER, parts }
    }

    /// One player's wins of small games, as a proof about the game that they lie in, side by side. Their
    /// symmetries must be that game's too.
    pub fn joined(game: &Game, wins: &[(&Self, &Placement)]) -> Self {
        let placed = |part: &Derivation, Placement { vertices, sets }: &Placement| {
            let through =
                |own: &[u32], outer: &[u32]| own.iter().map(|&at| outer[at as usize]).collect();
            let residual = Residual {
                vertices: through(&part.residual.vertices, vertices),
                set_indices: through(&part.residual.set_indices, sets),
                ..Residual::default()
            };
            Derivation { residual, steps: part.steps.clone() }
        };
        let parts =
            wins.iter().flat_map(|&(win, at)| win.parts.iter().map(move |part| placed(part, at)));
        Self { game: game.clone(), winner: wins[0].0.winner, parts: parts.collect() }
    }

    /// The same win of Maker's on an empty board, by steps that use no symmetry and take at most so many bytes. It must have no motions.
    pub fn unfolded(&self, bytes: usize) -> Result<Self, Limit> {
        let unfold = |Derivation { residual, steps }: &Derivation| {
            let steps = unfolded(steps, residual, self.game.board(), bytes / self.parts.len())?;
            Ok(Derivation { residual: residual.clone(), steps: steps.into() })
        };
        let parts = self.parts.iter().map(unfold).collect::<Result<_, _>>()?;
        Ok(Self { game: self.game.clone(), winner: self.winner, parts })
    }
}

/// The steps that lead to some lemmas, and the game's numbers for their vertices and sets.
#[derive(Debug)]
pub struct Derivation {
    residual: Residual,
    steps: Arc<Steps>,
}

/// The steps that the conclusions rest on.
struct Outline {
    is_needed: FixedBitSet,
    /// Most steps are used once, and are written just before that use. Only the others are looked up.
    is_shared: FixedBitSet,
    shared: FxHashMap<Reference, Usage>,
    /// The symmetries that they use, and the certificate's number for the first.
    symmetries: Vec<u32>,
    first_symmetry: u32,
    has_motions: bool,
}

impl Outline {
    fn symmetries_end(&self) -> u32 {
        self.first_symmetry + self.symmetries.len() as u32
    }
}

/// What is known of a conclusion, or of a step that is used more than once.
struct Usage {
    uses_left: u32,
    slot: Option<Slot>,
}

const USED_ONCE: Usage = Usage { uses_left: 1, slot: None };

impl Derivation {
    /// The last `motions` of the symmetries need keep only the sets of the lemmas that they move.
    pub(crate) fn new(
        residual: Residual,
        symmetries: Vec<Vec<u32>>,
        motions: usize,
        archive: &Archive,
        conclusions: Vec<Reference>,
        is_attack: bool,
    ) -> Self {
        let residual = Residual { sets: Vec::new(), ..residual };
        let steps = Steps {
            first_motion: symmetries.len() - motions,
            symmetries,
            pages: archive.take_pages(),
            conclusions,
            is_attack,
        };
        Self { residual, steps: steps.into() }
    }

    /// Writes its symmetries and steps, which leave the lemmas in slots 0, 1 and so on.
    pub fn write(
        &self,
        game: &Game,
        writer: &mut CertificateWriter<impl Write>,
        monitor: &Monitor,
    ) -> io::Result<()> {
        let outline = self.outline(0, monitor)?;
        self.declare(&outline, outline.has_motions, game, writer)?;
        self.derive(outline, 0, writer, monitor)
    }

    /// Writes the symmetries that it needs.
    fn declare(
        &self,
        outline: &Outline,
        as_motions: bool,
        game: &Game,
        writer: &mut CertificateWriter<impl Write>,
    ) -> io::Result<()> {
        outline.symmetries.iter().try_for_each(|&symmetry| {
            let images = self.residual.in_game(game, &self.steps.symmetries[symmetry as usize]);
            if as_motions { writer.motion(&images) } else { writer.symmetries(&[images]) }
        })
    }

    fn outline(&self, first_symmetry: u32, monitor: &Monitor) -> io::Result<Outline> {
        let Steps { pages, conclusions, .. } = &*self.steps;
        let [mut is_needed, mut is_shared] =
            [(); 2].map(|()| FixedBitSet::with_capacity(pages.end()));
        let (mut shared, mut symmetries) = (FxHashMap::default(), BTreeSet::new());
        let is_new = |reference| {
            let is_known = is_needed.put(reference as usize);
            if is_known {
                is_shared.insert(reference as usize);
                shared.entry(reference).or_insert(USED_ONCE).uses_left += 1;
            }
            !is_known
        };
        for reference in needed(conclusions, |reference| step_at(pages, reference).1, is_new) {
            fail_if_stopped(monitor)?;
            if let Step::Image { symmetry, .. } = step_at(pages, reference).0 {
                symmetries.insert(symmetry);
            }
        }
        Ok(Outline {
            has_motions: symmetries
                .last()
                .is_some_and(|&last| last as usize >= self.steps.first_motion),
            is_needed,
            is_shared,
            shared,
            symmetries: Vec::from_iter(symmetries),
            first_symmetry,
        })
    }

    /// Writes the steps, in the slots from `first_slot`. The lemmas end up in the first of those.
    fn derive(
        &self,
        Outline { mut is_needed, mut is_shared, mut shared, symmetries, first_symmetry, .. }: Outline,
        first_slot: Slot,
        writer: &mut CertificateWriter<impl Write>,
        monitor: &Monitor,
    ) -> io::Result<()> {
        let Steps { pages, conclusions, .. } = &*self.steps;
        // A conclusion has its slot from the start, and one use that never comes.
        let mut unused = first_slot..;
        for (&conclusion, slot) in conclusions.iter().zip(&mut unused) {
            is_shared.insert(conclusion as usize);
            shared.entry(conclusion).or_insert(USED_ONCE).slot = Some(slot);
        }
        let number =
            |symmetry| first_symmetry + symmetries.partition_point(|&used| used < symmetry) as u32;
        let is_new = |reference| {
            let is_new = is_needed[reference as usize];
            is_needed.remove(reference as usize);
            is_new
        };
        // Steps that are used once keep to slots of their own, whose numbers then recur, and pack well.
        let (mut spare, mut unshared, mut slots) =
            ([BTreeSet::new(), BTreeSet::new()], Vec::new(), Vec::new());
        for reference in needed(conclusions, |reference| step_at(pages, reference).1, is_new) {
            fail_if_stopped(monitor)?;
            let usage = is_shared[reference as usize].then(|| shared.get_mut(&reference)).flatten();
            let own = usage.as_ref().and_then(|usage| usage.slot);
            let slot = own.or_else(|| spare[usize::from(usage.is_some())].pop_first());
            let slot = slot.or_else(|| unused.next()).expect("a range has no end");
            let is_unshared = usage.map(|usage| usage.slot = Some(slot)).is_none();
            let (step, premises) = step_at(pages, reference);
            slots.clear();
            for premise in premises.iter().rev() {
                let (slot, uses_left) =
                    match is_shared[*premise as usize].then(|| shared.get_mut(premise)).flatten() {
                        Some(usage) => {
                            usage.uses_left -= 1;
                            (usage.slot, usage.uses_left)
                        }
                        None => (unshared.pop(), 0),
                    };
                slots.extend(slot);
                spare[usize::from(is_shared[*premise as usize])]
                    .extend(slot.filter(|_| uses_left == 0));
            }
            slots.reverse();
            unshared.extend(is_unshared.then_some(slot));
            self.renumbered(step, &slots, number, |step| writer.step(slot, step))?;
        }
        Ok(())
    }

    fn renumbered<R>(
        &self,
        step: Step,
        slots: &[Slot],
        number: impl Fn(u32) -> u32,
        write: impl FnOnce(Step) -> R,
    ) -> R {
        let vertex = |ours: u32| self.residual.vertices[ours as usize];
        let set = |ours: u32| self.residual.set_indices[ours as usize];
        let pairs =
            |ours: &[[u32; 2]]| ours.iter().map(|pair| pair.map(vertex)).collect::<Vec<_>>();
        match step {
            Step::Set(ours) => write(Step::Set(set(ours))),
            Step::Pairs(ours) => write(Step::Pairs(&pairs(ours))),
            Step::Potential { zone, sets } => write(Step::Potential {
                zone: &zone.iter().copied().map(vertex).collect::<Vec<_>>(),
                sets: &sets.iter().copied().map(set).collect::<Vec<_>>(),
            }),
            Step::Take { vertex: ours, .. } => {
                write(Step::Take { vertex: vertex(ours), then: slots[0] })
            }
            Step::Cases { dominated, .. } if self.steps.is_attack => {
                let listed = dominated.iter().map(|&[ours, index]| [vertex(ours), index]);
                write(Step::Cases { lemmas: slots, dominated: &listed.collect::<Vec<_>>() })
            }
            Step::Cases { dominated, .. } => {
                write(Step::Cases { lemmas: slots, dominated: &pairs(dominated) })
            }
            Step::Union(_) => write(Step::Union(slots)),
            Step::Image { symmetry, .. } => {
                write(Step::Image { symmetry: number(symmetry), of: slots[0] })
            }
        }
    }
}

fn fail_if_stopped(monitor: &Monitor) -> io::Result<()> {
    if monitor.is_stopped() { Err(io::Error::other("stopped")) } else { Ok(()) }
}
