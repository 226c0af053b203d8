//! From the record of a search to a certificate: only the steps that the answer
//! rests on, in the game's own numbering, in as few slots as their order allows.

use std::io::{self, Write};

use posgame_model::{Game, Player};
use posgame_proof::{CertificateWriter, Header, Slot, Step};
use rustc_hash::FxHashMap;

use super::journal::Pages;
use super::{Archive, Reference};
use crate::Monitor;
use crate::residual::Residual;

/// A proof of a solution, ready to be written as a certificate.
#[derive(Debug)]
pub struct Proof {
    pub(crate) game: Game,
    pub(crate) winner: Player,
    pub(crate) derivation: Derivation,
}

impl Proof {
    /// Writes the certificate. `name` is the game's spec, if it has one.
    ///
    /// Fails with [`io::ErrorKind::Other`] soon after the monitor is stopped.
    pub fn write(&self, out: impl Write, name: Option<&str>, monitor: &Monitor) -> io::Result<()> {
        let header = Header { game: &self.game, name, winner: self.winner, symmetries: &[] };
        let mut writer = CertificateWriter::new(out, &header)?;
        if self.derivation.is_attack {
            writer.attack(self.winner)?;
        }
        self.derivation.write(&self.game, &mut writer, monitor)?;
        writer.finish(0).map(drop)
    }
}

/// The steps that lead to some lemmas.
#[derive(Debug)]
pub struct Derivation {
    residual: Residual,
    symmetries: Vec<Vec<u32>>,
    pages: Pages,
    /// All different.
    conclusions: Vec<Reference>,
    /// Whether they are an attack's in a maker-maker game, whose `cases` pair moves with indices.
    is_attack: bool,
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
        archive: Archive,
        conclusions: Vec<Reference>,
        is_attack: bool,
    ) -> Self {
        let residual = Residual { sets: Vec::new(), ..residual };
        Self { residual, symmetries, pages: archive.into_pages(), conclusions, is_attack }
    }

    /// Writes its symmetries and steps, which leave the lemmas in slots 0, 1 and so on.
    pub fn write(
        &self,
        game: &Game,
        writer: &mut CertificateWriter<impl Write>,
        monitor: &Monitor,
    ) -> io::Result<()> {
        let (order, mut usages) = self.needed_steps(monitor)?;
        let mut used_symmetries: Vec<u32> = (order.iter())
            .filter_map(|&reference| match self.pages.step(reference).0 {
                Step::Image { symmetry, .. } => Some(symmetry),
                _ => None,
            })
            .collect();
        used_symmetries.sort_unstable();
        used_symmetries.dedup();
        for &symmetry in &used_symmetries {
            writer
                .symmetries(&[self.residual.in_game(game, &self.symmetries[symmetry as usize])])?;
        }

        // A conclusion has its slot from the start, and one use that never comes.
        for (slot, &conclusion) in (0..).zip(&self.conclusions) {
            usages.entry(conclusion).or_default().slot = Some(slot);
        }
        let (mut spare, mut unused, mut slots) =
            (Vec::new(), self.conclusions.len() as Slot.., Vec::new());
        for reference in order {
            fail_if_stopped(monitor)?;
            let own = &mut usages.entry(reference).or_default().slot;
            *own = own.or_else(|| spare.pop()).or_else(|| unused.next());
            let slot = own.unwrap_or_default();
            let (step, premises) = self.pages.step(reference);
            slots.clear();
            for &premise in premises {
                let usage = usages.entry(premise).or_default();
                slots.extend(usage.slot);
                usage.uses_left -= 1;
                spare.extend(usage.slot.filter(|_| usage.uses_left == 0));
            }
            self.renumbered(step, &slots, &used_symmetries, |step| writer.step(slot, step))?;
        }
        Ok(())
    }

    /// Each step after its premises, and how often each is a premise.
    fn needed_steps(
        &self,
        monitor: &Monitor,
    ) -> io::Result<(Vec<Reference>, FxHashMap<Reference, Usage>)> {
        let (mut order, mut usages) = (Vec::new(), FxHashMap::<Reference, Usage>::default());
        let mut path = vec![(None, self.conclusions.iter())];
        while let Some((reference, premises)) = path.last_mut() {
            fail_if_stopped(monitor)?;
            if let Some(&premise) = premises.next() {
                let usage = usages.entry(premise).or_default();
                usage.uses_left += 1;
                if usage.uses_left == 1 {
                    path.push((Some(premise), self.pages.step(premise).1.iter()));
                }
            } else {
                order.extend(*reference);
                path.pop();
            }
        }
        Ok((order, usages))
    }

    fn renumbered<R>(
        &self,
        step: Step,
        slots: &[Slot],
        used_symmetries: &[u32],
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
            Step::Cases { dominated, .. } if self.is_attack => {
                let listed = dominated.iter().map(|&[ours, index]| [vertex(ours), index]);
                write(Step::Cases { lemmas: slots, dominated: &listed.collect::<Vec<_>>() })
            }
            Step::Cases { dominated, .. } => {
                write(Step::Cases { lemmas: slots, dominated: &pairs(dominated) })
            }
            Step::Union(_) => write(Step::Union(slots)),
            Step::Image { symmetry, .. } => {
                let symmetry = used_symmetries.partition_point(|&used| used < symmetry) as u32;
                write(Step::Image { symmetry, of: slots[0] })
            }
        }
    }
}

fn fail_if_stopped(monitor: &Monitor) -> io::Result<()> {
    if monitor.is_stopped() { Err(io::Error::other("stopped")) } else { Ok(()) }
}
