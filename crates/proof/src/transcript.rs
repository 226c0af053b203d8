//! Hands out the header of a certificate, and the steps of a Maker-Breaker one. Nothing is checked here, and no check uses it.

use std::io::Read;

use posgame_model::{Game, Player, Vertex};

use crate::budget::{Budget, CheckLimits};
use crate::read::{
    Lines, ProofLine, read_header, read_preamble, read_proof_line, read_symmetry, unpacked,
};
use crate::{CheckError, Claim, Slot, Step, Verdict};

/// All of a certificate but its steps.
pub struct Transcript {
    /// The game with listed sets that the steps are about.
    pub game: Game,
    /// Who wins that.
    pub winner: Player,
    /// Whether the players are swapped in it.
    pub is_dual: bool,
    /// The declared symmetries.
    pub symmetries: Vec<Vec<Vertex>>,
}

/// Gives each step to `take`, and returns the slot of the conclusion too. `None` if the certificate
/// uses other rules of inference.
pub fn transcribe(
    input: impl Read,
    limits: &CheckLimits,
    mut take: impl FnMut(&Transcript, Slot, Step),
) -> Result<Option<(Transcript, Slot)>, CheckError> {
    let budget = Budget::new(*limits);
    let mut lines = Lines::new(unpacked(input, &budget)?, &budget);
    let Some((claim, is_dual)) = innermost_claim(&mut lines, &budget)? else { return Ok(None) };
    let Verdict::Win(winner) = claim.verdict else { return Ok(None) };
    if claim.game.goal().is_some()
        || !claim.game.is_plain()
        || lines.is_at("section")?
        || lines.is_at("split")?
    {
        return Ok(None);
    }
    let (mut numbers, mut symmetries) = (Vec::new(), Vec::new());
    while let Some(permutation) = read_symmetry(&mut lines, &mut numbers)? {
        symmetries.push(permutation.to_vec());
    }
    let transcript = Transcript { game: claim.game, winner, is_dual, symmetries };
    loop {
        match read_proof_line(&mut lines, &mut numbers)? {
            ProofLine::Step(slot, step) => take(&transcript, slot, step),
            ProofLine::End(slot) => return Ok(Some((transcript, slot))),
        }
    }
}

/// Reads on to the claim that the proof is about, and says whether the players are swapped in it. `None` on an infinite board.
pub(crate) fn innermost_claim(
    lines: &mut Lines,
    budget: &Budget,
) -> Result<Option<(Claim, bool)>, CheckError> {
    let mut is_dual = false;
    loop {
        let (rules, name) = read_preamble(lines, budget)?;
        if lines.is_at("dimension")? {
            return Ok(None);
        }
        let claim = read_header(rules, name, lines, budget)?;
        if lines.optional("dual")?.is_some() {
            is_dual = true;
        } else if lines.optional("listed")?.is_none() {
            return Ok(Some((claim, is_dual)));
        }
    }
}

/// What a header about a finite board claims, which is **not verified**.
pub fn read_claim(header: &[u8]) -> Result<Claim, CheckError> {
    let budget = Budget::new(CheckLimits { memory_bytes: u64::MAX, stop: None });
    let mut lines = Lines::new(unpacked(header, &budget)?, &budget);
    let (rules, name) = read_preamble(&mut lines, &budget)?;
    read_header(rules, name, &mut lines, &budget)
}
