//! From the record of a search to a certificate: only the steps that the answer
//! rests on, in the game's own numbering, in as few slots as their order allows.

use std::io::{self, Write};
use std::sync::Arc;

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
            outlines.push(part.declare(earlier, &self.game, writer, monitor)?);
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
        let parts = vec![Derivation::new(residual, Vec::new(), &archive, vec![conclusion], false)];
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

    /// The same win of Maker's on an empty board, by steps that use no symmetry and take at most so many bytes.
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
    /// Each after its premises.
    order: Vec<Reference>,
    usages: FxHashMap<Reference, Usage>,
    /// The symmetries that they use, and the certificate's number for the first.
    symmetries: Vec<u32>,
    first_symmetry: u32,
}

impl Outline {
    fn symmetries_end(&self) -> u32 {
        self.first_symmetry + self.symmetries.len() as u32
    }
}

/// What is known of a step that a conclusion rests on.
#[derive(Default)]
struct Usage {
    uses_left: u32,
    slot: Option<Slot>,
}

impl Derivation {
    pub(crate) fn new(
        residual: Residual,
        symmetries: Vec<Vec<u32>>,
        archive: &Archive,
        conclusions: Vec<Reference>,
        is_attack: bool,
    ) -> Self {
        let residual = Residual { sets: Vec::new(), ..residual };
        let steps = Steps { symmetries, pages: archive.take_pages(), conclusions, is_attack };
        Self { residual, steps: steps.into() }
    }

    /// Writes its symmetries and steps, which leave the lemmas in slots 0, 1 and so on.
    pub fn write(
        &self,
        game: &Game,
        writer: &mut CertificateWriter<impl Write>,
        monitor: &Monitor,
    ) -> io::Result<()> {
        self.derive(self.declare(0, game, writer, monitor)?, 0, writer, monitor)
    }

    /// Writes the symmetries that it needs.
    fn declare(
        &self,
        first_symmetry: u32,
        game: &Game,
        writer: &mut CertificateWriter<impl Write>,
        monitor: &Monitor,
    ) -> io::Result<Outline> {
        let (order, usages) = self.needed_steps(monitor)?;
        let mut symmetries: Vec<u32> = (order.iter())
            .filter_map(|&reference| match step_at(&self.steps.pages, reference).0 {
                Step::Image { symmetry, .. } => Some(symmetry),
                _ => None,
            })
            .collect();
        symmetries.sort_unstable();
        symmetries.dedup();
        for &symmetry in &symmetries {
            writer.symmetries(&[self
                .residual
                .in_game(game, &self.steps.symmetries[symmetry as usize])])?;
        }
        Ok(Outline { order, usages, symmetries, first_symmetry })
    }

    /// Writes the steps, in the slots from `first_slot`. The lemmas end up in the first of those.
    fn derive(
        &self,
        Outline { order, mut usages, symmetries, first_symmetry }: Outline,
        first_slot: Slot,
        writer: &mut CertificateWriter<impl Write>,
        monitor: &Monitor,
    ) -> io::Result<()> {
        // A conclusion has its slot from the start, and one use that never comes.
        let (mut spare, mut unused, mut slots) = (Vec::new(), first_slot.., Vec::new());
        for &conclusion in &self.steps.conclusions {
            usages.entry(conclusion).or_default().slot = unused.next();
        }
        let number =
            |symmetry| first_symmetry + symmetries.partition_point(|&used| used < symmetry) as u32;
        for reference in order {
            fail_if_stopped(monitor)?;
            let own = &mut usages.entry(reference).or_default().slot;
            *own = own.or_else(|| spare.pop()).or_else(|| unused.next());
            let slot = own.unwrap_or_default();
            let (step, premises) = step_at(&self.steps.pages, reference);
            slots.clear();
            for &premise in premises {
                let usage = usages.entry(premise).or_default();
                slots.extend(usage.slot);
                usage.uses_left -= 1;
                spare.extend(usage.slot.filter(|_| usage.uses_left == 0));
            }
            self.renumbered(step, &slots, number, |step| writer.step(slot, step))?;
        }
        Ok(())
    }

    /// Each step after its premises, and how often each is a premise.
    fn needed_steps(
        &self,
        monitor: &Monitor,
    ) -> io::Result<(Vec<Reference>, FxHashMap<Reference, Usage>)> {
        let (mut order, mut usages) = (Vec::new(), FxHashMap::<Reference, Usage>::default());
        let premises = |reference| step_at(&self.steps.pages, reference).1;
        let is_new = |reference| {
            let usage = usages.entry(reference).or_default();
            usage.uses_left += 1;
            usage.uses_left == 1
        };
        for reference in needed(&self.steps.conclusions, premises, is_new) {
            fail_if_stopped(monitor)?;
            order.push(reference);
        }
        Ok((order, usages))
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
