//! The rules of inference for one player's win in a maker-maker game.
//! `docs/attack-certificates.md` proves them sound.

mod rules;

use posgame_model::{Game, Player, Question, Rules};

use self::rules::{Attack, Lemma};
use crate::budget::Budget;
use crate::check::board_bytes;
use crate::error::{CheckError, Result, require};
use crate::maker_breaker::{Residual, Symmetries};
use crate::read::{Lines, ProofLine, read_proof_line, read_symmetry};
use crate::{Slot, lemma_game, limits};

/// Verifies the rest of a section that starts with `attack`. Returns the number of steps.
pub(crate) fn verify(
    game: &Game,
    question: Question,
    answer: bool,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    lines.expect("attack")?.end()?;
    require!(answer && question.within.is_none(), "an attack proves only a win, with no bound");
    require!(
        game.rules() == Rules::MakerMaker && game.turns().are_single(),
        "an attack needs maker-maker, with one stone a turn"
    );
    let residual = |owner: Player| {
        budget.require_room(1, board_bytes(game, owner))?;
        Residual::of(&lemma_game(game, owner), budget)
    };
    let residuals = [residual(question.seeker)?, residual(question.seeker.opponent())?];
    let mut symmetries = residuals.each_ref().map(|residual| Symmetries::new(residual, budget));
    let mut numbers = Vec::new();
    while let Some(permutation) = read_symmetry(lines, &mut numbers)? {
        symmetries.iter_mut().try_for_each(|declared| declared.declare(permutation))?;
    }

    let [_, symmetries] = symmetries;
    let attack = Attack::new(&residuals, symmetries, budget)?;
    let (mut slots, mut steps) = (Slots { lemmas: Vec::new(), budget }, 0);
    loop {
        match read_proof_line(lines, &mut numbers)? {
            ProofLine::Step(slot, step) => slots.put(slot, attack.derive(step, &slots)?)?,
            ProofLine::End(slot) => {
                attack.conclude(slots.get(slot)?, game.to_move() == question.seeker)?;
                return Ok(steps);
            }
        }
        steps += 1;
    }
}

/// Every lemma in them is true.
struct Slots<'a> {
    lemmas: Vec<Option<Lemma>>,
    budget: &'a Budget<'a>,
}

impl Slots<'_> {
    fn get(&self, slot: Slot) -> Result<&Lemma> {
        let lemma = self.lemmas.get(slot as usize).and_then(Option::as_ref);
        let lemma =
            lemma.ok_or_else(|| CheckError::rejected(format!("slot {slot} holds no lemma")))?;
        self.budget.spend(lemma.bytes()).map(|()| lemma)
    }

    fn put(&mut self, slot: Slot, lemma: Lemma) -> Result<()> {
        if slot >= limits::SLOTS {
            return Err(CheckError::too_large(limits::SLOTS as usize, "slots"));
        }
        // The list doubles as it grows.
        let missing = (slot as usize + 1).saturating_sub(self.lemmas.len());
        self.budget.reserve(missing, 2 * size_of::<Lemma>())?;
        self.lemmas.resize_with(self.lemmas.len() + missing, || None);
        let bytes = lemma.bytes();
        self.budget.reserve(usize::from(self.lemmas[slot as usize].replace(lemma).is_none()), bytes)
    }
}
