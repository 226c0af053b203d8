//! Writes the proofs about chases.

use std::io::{self, Write};

use super::slots::Slots;
use super::{CertificateWriter, hexadecimal};
use crate::{ChaseProof, KeeperStep, RunnerStep};

impl<W: Write> CertificateWriter<W> {
    /// Ends a section about a chase with its proof.
    pub fn chase(&mut self, proof: &ChaseProof) -> io::Result<()> {
        match proof {
            ChaseProof::Ended => {}
            ChaseProof::Runner(steps) => {
                let slots = Slots::new(steps, RunnerStep::premises);
                for (number, step) in steps.iter().enumerate() {
                    let text = match step {
                        RunnerStep::Out { cell } => format!("out {cell}"),
                        RunnerStep::Jump { cell, to, .. } => format!("jump {cell} {to}"),
                        RunnerStep::Cases { cell, .. } => format!("cases {cell}"),
                    };
                    self.line(
                        &format!("{} {text}", slots.of(number)),
                        &slots.of_all(step.premises()),
                    )?;
                }
            }
            ChaseProof::Keeper { fence, steps } => {
                self.line_if("fence", (!fence.is_empty()).then_some(fence))?;
                let slots = Slots::new(steps, |step| &step.replies);
                steps
                    .iter()
                    .enumerate()
                    .try_for_each(|(number, step)| self.keeper_step(number, step, &slots))?;
            }
        }
        self.end()
    }

    fn keeper_step(&mut self, number: usize, step: &KeeperStep, slots: &Slots) -> io::Result<()> {
        let mut text = format!("{} keep {} ", slots.of(number), step.cell);
        text.extend(step.turns.map(|turns| format!("within {turns} ")));
        text += &hexadecimal(&step.free);
        text.extend(step.blocks.iter().map(|block| format!(" {block}")));
        text += if step.replies.is_empty() { "" } else { " /" };
        self.line(&text, &slots.of_all(&step.replies))
    }
}
