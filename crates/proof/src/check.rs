//! The check from start to end: the header, then the proof that its verdict calls for.

use std::io::Read;

use posgame_model::{Game, Player, Question, Rules, Turns};

use crate::bits::Bits;
use crate::budget::{Budget, CheckLimits};
use crate::chance::{expected_sets, makers_chance};
use crate::claim::Claim;
use crate::error::{CheckError, Result, require};
use crate::lattice::{self, LatticeClaim};
use crate::maker_breaker::{Derivation, Residual, Symmetries};
use crate::pairing::{verify_no_pairing, verify_pairing};
use crate::read::{
    Lines, ProofLine, read_advice, read_branch, read_end, read_header, read_preamble,
    read_proof_line, read_section, read_symmetry, read_theorem, shown, unpacked,
};
use crate::refutation::verify_refutation;
use crate::strategy::{
    Advice, Arena, Guide, Spot, check_citation, check_theorem, lemma_game, walk,
};
use crate::{MAGIC, Slot, Verdict, colouring_formula};

/// What a certificate proves, about a board of either kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "there is one for each check")]
pub enum AnyClaim {
    /// The board is finite.
    Finite(Claim),
    /// The board is infinite.
    Lattice(LatticeClaim),
}

/// [`check_any`], for a caller who can only use a claim about a finite board.
pub fn check(input: impl Read, limits: &CheckLimits) -> std::result::Result<Claim, CheckError> {
    match check_any(input, limits)? {
        AnyClaim::Finite(claim) => Ok(claim),
        AnyClaim::Lattice(_) => Err(CheckError::unreadable("its board is not finite")),
    }
}

/// Verifies a certificate, plain or gzipped, in one pass, and returns what it proves.
pub fn check_any(
    input: impl Read,
    limits: &CheckLimits,
) -> std::result::Result<AnyClaim, CheckError> {
    let budget = Budget::new(*limits);
    let mut lines = Lines::new(unpacked(input, &budget)?, &budget);
    verify(&mut lines, &budget).map_err(|error| CheckError { line: lines.number(), ..error })
}

fn verify(lines: &mut Lines, budget: &Budget) -> Result<AnyClaim> {
    let (rules, name) = read_preamble(lines, budget)?;
    let claim = if rules.tile().is_none() && lines.is_at("dimension")? {
        AnyClaim::Lattice(lattice::verify(rules, name, lines, budget)?)
    } else {
        AnyClaim::Finite(verify_finite(read_header(rules, name, lines, budget)?, lines, budget)?)
    };
    // Reading on to the end also makes the gzip decoder compare its checksum.
    require!(lines.is_finished()?, "there is more text after the `end` line");
    Ok(claim)
}

/// Verifies a certificate inside another. It must be about Maker-Breaker with one of these kinds of
/// turns, on an empty finite board, with Maker to move.
pub(crate) fn verify_embedded(
    turns: &[Turns],
    lines: &mut Lines,
    budget: &Budget,
) -> Result<Claim> {
    let claim = verify_inner(lines, budget)?;
    let game = &claim.game;
    let is_alike = |turns: &Turns| turns == game.turns() || turns.are_single() && game.is_plain();
    require!(
        game.rules() == Rules::MakerBreaker && game.is_classical() && turns.iter().any(is_alike),
        "an embedded game must be maker-breaker, with one stone a turn or the whole game's turns"
    );
    let is_empty = game.owned_by(None).count() == game.board().vertex_count();
    require!(is_empty, "an embedded game must start from the empty board");
    require!(game.to_move() == Player::MAKER, "Maker must start an embedded game");
    Ok(claim)
}

/// Verifies a certificate inside another. It has no goal, and so none inside itself.
pub(crate) fn verify_inner(lines: &mut Lines, budget: &Budget) -> Result<Claim> {
    require!(lines.is_at(MAGIC)?, "an embedded certificate must start here, with `{MAGIC}`");
    let (rules, name) = read_preamble(lines, budget)?;
    let claim = read_header(rules, name, lines, budget)?;
    require!(claim.game.goal().is_none(), "an embedded game must have listed sets");
    verify_finite(claim, lines, budget)
}

pub(crate) fn verify_finite(mut claim: Claim, lines: &mut Lines, budget: &Budget) -> Result<Claim> {
    if lines.is_at("split")? {
        return crate::split::verify(claim, 0, lines, budget);
    } else if !claim.game.is_classical() {
        claim.steps = crate::replay::verify(&claim.game, &claim.verdict, lines, budget)?;
        return Ok(claim);
    } else if let Some(goal) = claim.game.goal() {
        claim.steps = crate::goal::verify(&claim.game, goal, &claim.verdict, lines, budget)?;
        return Ok(claim);
    }
    let game = &claim.game;
    claim.steps = match &claim.verdict {
        verdict if game.field().is_some() => crate::chase::verify(game, verdict, lines, budget)?,
        &Verdict::Win(winner) if game.is_plain() && !lines.is_at("section")? => {
            verify_maker_breaker(game, winner, lines, budget)?
        }
        Verdict::Chance(chance) => verify_chance(game, chance, lines, budget)?,
        Verdict::ChanceAtMost(bound) => verify_chance_bound(game, bound, lines, budget)?,
        Verdict::Pairing => verify_pairing(game, lines, budget)?,
        Verdict::NoPairing => verify_no_pairing(game, lines, budget)?,
        &Verdict::Colourable { balanced } => verify_colouring(game, balanced, lines)?,
        &Verdict::Uncolourable { balanced } => {
            verify_refutation(&colouring_formula(game, balanced)?, lines, budget)?
        }
        verdict => (verdict.sections().into_iter())
            .map(|(question, answer)| verify_section(game, question, answer, lines, budget))
            .sum::<Result<_>>()?,
    };
    Ok(claim)
}

/// Returns the number of steps, as do those below.
fn verify_maker_breaker(
    game: &Game,
    winner: Player,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    let residual = Residual::of(game, budget)?;
    let mut derivation = begin_derivation(&residual, winner, lines, budget)?;
    let mut numbers = Vec::new();
    let mut steps = 0;
    loop {
        match read_proof_line(lines, &mut numbers)? {
            ProofLine::Step(slot, step) => derivation.apply(slot, step)?,
            ProofLine::End(slot) => {
                derivation.conclude(slot, game.to_move())?;
                return Ok(steps);
            }
        }
        steps += 1;
    }
}

fn verify_chance(game: &Game, claimed: &str, lines: &mut Lines, budget: &Budget) -> Result<u64> {
    let mut steps = 0;
    let chance = makers_chance(game, budget, |_| {
        steps += 1;
        read_branch(lines)
    })?;
    read_end(lines)?;
    let [proved, stated] = [&chance, claimed].map(|fraction| shown(fraction.as_bytes()));
    require!(chance == claimed, "the diagram gives the chance {proved}, not {stated}");
    Ok(steps)
}

fn verify_chance_bound(
    game: &Game,
    bound: &str,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    let sum = expected_sets(game, budget)?;
    let [proved, stated] = [&sum, bound].map(|fraction| shown(fraction.as_bytes()));
    require!(sum == bound, "the open sets weigh {proved}, not {stated}");
    read_end(lines).map(|()| 1)
}

fn verify_colouring(game: &Game, is_balanced: bool, lines: &mut Lines) -> Result<u64> {
    crate::colouring::check(game, lines.expect("lead")?.list(&mut Vec::new())?, is_balanced)?;
    read_end(lines).map(|()| 1)
}

fn verify_section(
    game: &Game,
    question: Question,
    answer: bool,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<u64> {
    read_section(lines, game.rules(), question, answer)?;
    if lines.is_at("attack")? {
        return crate::attack::verify(game, question, answer, lines, budget);
    }
    verify_strategy(game, question, answer, lines, budget, &mut |_, _| ())
}

/// The rest of a section that is no attack. `watch` is shown each position with its advice.
pub(crate) fn verify_strategy(
    game: &Game,
    question: Question,
    answer: bool,
    lines: &mut Lines,
    budget: &Budget,
    watch: &mut dyn FnMut(&Game, &Advice),
) -> Result<u64> {
    let mut arena = Arena::new(game, question, answer, budget)?;
    let mut numbers = Vec::new();
    if let Some(theorem) = read_theorem(lines, &mut numbers)? {
        check_theorem(&theorem, game, &arena)?;
        return read_end(lines).map(|()| 1);
    }

    let mut steps = 0;
    let residual;
    let mut lemmas = None;
    if !lines.is_at("strategy")? {
        let builder = arena.prover().opponent();
        budget.require_room(1, board_bytes(game, builder))?;
        residual = Residual::of(&lemma_game(game, builder), budget)?;
        let lemmas = lemmas.insert(begin_derivation(&residual, Player::BREAKER, lines, budget)?);
        while !lines.is_at("strategy")? {
            let ProofLine::Step(slot, step) = read_proof_line(lines, &mut numbers)? else {
                return Err(CheckError::rejected("the section ends before its `strategy` line"));
            };
            lemmas.apply(slot, step)?;
            steps += 1;
        }
    }

    lines.expect("strategy")?.end()?;
    while let Some(permutation) = read_symmetry(lines, &mut numbers)? {
        arena.declare_symmetry(permutation)?;
    }
    let mut reader = AdviceReader { lines, numbers, lemmas, steps, watch };
    walk(game, &arena, &mut reader)?;
    let steps = reader.steps;
    read_end(lines)?;
    Ok(steps)
}

/// Reads the symmetries that the steps may use.
fn begin_derivation<'a>(
    residual: &'a Residual,
    winner: Player,
    lines: &mut Lines,
    budget: &'a Budget<'a>,
) -> Result<Derivation<'a>> {
    let mut numbers = Vec::new();
    let mut symmetries = Symmetries::new(residual, budget);
    while let Some(permutation) = read_symmetry(lines, &mut numbers)? {
        symmetries.declare(permutation)?;
    }
    Derivation::new(residual, symmetries, winner, budget)
}

/// What a copy of a player's board takes.
pub(crate) fn board_bytes(game: &Game, owner: Player) -> usize {
    let board = game.board_of(owner);
    let names = board.names().iter().map(|name| 2 * size_of::<String>() + name.len());
    names.chain(board.sets().map(|set| size_of::<usize>() + size_of_val(set))).sum()
}

/// A certificate as the guide of a walk.
struct AdviceReader<'r, 'l, 'd> {
    lines: &'r mut Lines<'l>,
    numbers: Vec<u32>,
    lemmas: Option<Derivation<'d>>,
    steps: u64,
    watch: &'r mut dyn FnMut(&Game, &Advice),
}

impl Guide for AdviceReader<'_, '_, '_> {
    type Error = CheckError;

    fn advice(&mut self, spot: &mut Spot) -> Result<Advice> {
        self.steps += 1;
        read_advice(self.lines, &mut self.numbers).inspect(|advice| (self.watch)(spot.game, advice))
    }

    fn lemma(&mut self, slot: Slot, spot: &Spot, zone: &mut Bits) -> Result<bool> {
        let none = || CheckError::rejected(format!("slot {slot} holds no lemma"));
        check_citation(slot, self.lemmas.as_mut().ok_or_else(none)?, spot, zone)
    }
}
