//! Reads a section, and guides the walk by its lines.

use super::{Advice, Guide, Spot, Walk, check_theorem};
use crate::lemmas::{Attack, Breaker, Calculus, Residual};
use crate::{Aim, Bits, Game, Lines, Position, Question, Result, Rules, Words, paired};

/// Verifies a whole section about listed sets. `watch` is shown each position with its advice.
pub fn verify_section(
    game: &Game,
    start: &Position,
    aim: Aim,
    lines: &mut Lines,
    watch: &mut dyn FnMut(&Position, &Advice),
) -> Result<()> {
    let (budget, prover) = (lines.budget, aim.prover());
    let (mut walk, mut lemmas) = (Walk::new(game, start, aim, budget), None);
    if !game.is_classical() && (game.flanks.is_empty() || lines.is_at("replay")?) {
        lines.expect("replay")?.end()?;
    } else if lines.flag("residues")? {
        walk.is_on_residues = true;
    } else if lines.flag("attack")? {
        let win = Aim::Answer(Question { seeker: prover, within: None }, true);
        require!(aim == win, "an attack proves only a win, with no bound");
        let is_strong = game.rules == Rules::MakerMaker && start.turns.are_single();
        require!(is_strong, "an attack needs maker-maker, with one stone a turn");
        return Attack::new(game, start, prover, budget)?.verify(start.mover == prover, lines);
    } else if let Some(mut words) = lines.optional("theorem")? {
        require!(game.is_classical(), "no theorem is about a board with flanks");
        let (name, spot) = (words.word(), Spot::new(game, start.clone(), aim, budget)?);
        let trusted = check_theorem(name, paired(&words.list()?)?, spot)?;
        lines.trusted.extend(trusted);
        return lines.expect("end")?.end();
    } else {
        if !lines.is_at("strategy")? {
            let residual = Residual::new(&game.sets[!prover], !prover, start, budget)?;
            lemmas.insert(Breaker::new(residual)).read_until("strategy", lines)?;
        }
        lines.expect("strategy")?.end()?;
        walk.declare_symmetries(|| lines.optional("symmetry")?.map(Words::list).transpose(), Err)?;
    }
    walk.run(&mut Reader { lines, lemmas, watch })?;
    lines.expect("end")?.end()
}

struct Reader<'r, 'l, 'g> {
    lines: &'r mut Lines<'l>,
    lemmas: Option<Breaker<'g>>,
    watch: &'r mut dyn FnMut(&Position, &Advice),
}

impl Guide for Reader<'_, '_, '_> {
    fn advice(&mut self, _: &Walk, spot: &Spot) -> Result<Advice> {
        Advice::read(self.lines.words()?).inspect(|advice| (self.watch)(&spot.position, advice))
    }

    fn lemma(&mut self, slot: usize, spot: &Spot) -> Result<(Bits, bool)> {
        let Some(lemmas) = &mut self.lemmas else { reject!("slot {slot} holds no lemma") };
        lemmas.blocking(slot, spot.dangers().map(|set| set.number))
    }
}
