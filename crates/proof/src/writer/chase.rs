//! Writes the proofs about chases.

use std::io::{self, Write};

use super::{CertificateWriter, hexadecimal};
use crate::{ChaseProof, KeeperStep, RunnerStep};

impl<W: Write> CertificateWriter<W> {
    /// Ends a section about a chase with its proof.
    pub fn chase(&mut self, proof: &ChaseProof) -> io::Result<()> {
        match proof {
            ChaseProof::Ended => {}
            ChaseProof::Runner(steps) => {
                steps.iter().try_for_each(|step| self.runner_step(step))?
            }
            ChaseProof::Keeper { fence, steps } => {
                self.line_if("fence", (!fence.is_empty()).then_some(fence))?;
                steps.iter().try_for_each(|step| self.keeper_step(step))?;
            }
        }
        self.end()
    }

    fn runner_step(&mut self, step: &RunnerStep) -> io::Result<()> {
        match *step {
            RunnerStep::Out { cell } => self.line("out", &[cell]),
            RunnerStep::Jump { cell, to, then } => {
                self.line(&format!("jump {cell} {to}"), then.as_slice())
            }
            RunnerStep::Cases { cell, ref steps } => self.line(&format!("cases {cell}"), steps),
        }
    }

    fn keeper_step(&mut self, step: &KeeperStep) -> io::Result<()> {
        let mut text = format!("keep {} ", step.cell);
        text.extend(step.turns.map(|turns| format!("within {turns} ")));
        text += &hexadecimal(&step.free);
        text.extend(step.blocks.iter().map(|block| format!(" {block}")));
        text += if step.replies.is_empty() { "" } else { " /" };
        self.line(&text, &step.replies)
    }
}
