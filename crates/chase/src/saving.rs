//! The cards of one window and their steps, written and read. Checkpoints hold them in this form, which must
//! stay readable.

use posgame_kernel::Bits;
use posgame_kernel::journal::{Encode, Reference};
use posgame_kernel::words::{Reader, put_bits};

use crate::cards::{Keep, Outcome, Position, Run, Topic};
use crate::search::Search;
use crate::steps::{EVIDENT, Rule, Step, decode, each_needed};

/// The clock is read once for so many steps.
const STEPS_PER_LOOK: u32 = 1 << 10;

impl<const W: usize> Search<'_, W> {
    /// Appends the steps, and then the cards.
    pub fn save(&mut self, out: &mut Vec<u32>) {
        self.draw_cards(|_| ());
        self.journal.flush();
        let mut proofs = Vec::new();
        self.cards.each(|_, outcome| proofs.push(outcome.proof()));
        let (pages, count_at) =
            (self.journal.archive().expect("steps are kept").pages(), out.len());
        out.push(0);
        let places = each_needed::<W>(&pages, &proofs, |step| {
            out[count_at] += 1;
            step.encode(out);
        });
        out.push(proofs.len() as u32);
        self.cards.each(|Position { topic, cell, due, live, turns }, outcome| {
            // The runner's win is 0, and the keeper's is 1, or its block plus 2.
            let win = match outcome {
                Outcome::Runner(_) => 0,
                Outcome::Keeper(keep) => keep.block.map_or(1, |block| block + 2),
            };
            out.extend([topic as u32, cell, due, turns, win, places[&outcome.proof()]]);
            put_bits(out, live, 64 * W);
        });
    }

    /// Takes up what [`save`](Self::save) wrote, into a search that knows nothing yet. `go_on` is told now and then
    /// whether all has fitted.
    pub fn restore(
        &mut self,
        words: &mut Reader,
        go_on: impl Fn(bool) -> Option<()>,
    ) -> Option<()> {
        let arena = self.arena.clone();
        let are_cells = |cells: Bits<W>| cells.iter().all(|cell| arena.has(cell));
        let mut steps = Vec::<Reference>::new();
        for number in 0..words.word()? {
            if number % STEPS_PER_LOOK == 0 {
                go_on(!self.is_full())?;
            }
            let Step { cell, rule, cites } = decode::<W>(words)?;
            let is_inside = match rule {
                Rule::Out | Rule::Cases => true,
                Rule::Jump(to) => arena.has(to),
                Rule::Keep { free, block, .. } => {
                    are_cells(block.into_iter().fold(free, Bits::with))
                }
            };
            let cites = cites.iter().map(|&place| steps.get(place as usize).copied());
            let cites =
                cites.collect::<Option<Vec<_>>>().filter(|_| is_inside && arena.has(cell))?;
            steps.push(self.journal.record(Step { cell, rule, cites }));
        }
        let count = words.word()?;
        for _ in 0..count {
            let ([topic, cell, due, turns, win, place], live) =
                (words.array()?, words.bits(64 * W)?);
            let proof = if place == EVIDENT { EVIDENT } else { *steps.get(place as usize)? };
            let block = win.checked_sub(2);
            let is_inside = arena.has(cell) && block.is_none_or(|block| arena.has(block));
            if !is_inside || !(1..=u32::from(u16::MAX)).contains(&due) {
                return None;
            }
            let outcome = match win {
                0 => Outcome::Runner(Run { zone: live, turns, proof }),
                _ => Outcome::Keeper(Keep { block, proof }),
            };
            let topic = *[Topic::Escape, Topic::Catch].get(topic as usize)?;
            self.cards.add(Position { topic, cell, due, live, turns }, outcome);
        }
        let mut kept = 0;
        self.cards.each(|_, _| kept += 1);
        go_on(!self.is_full() && kept == count)
    }
}
