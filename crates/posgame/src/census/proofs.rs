//! Certificates for every line of a census, so that whoever has solved it need not be trusted.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::{Error, Game, Outcome, Question, Result, Solver};

/// A line's number, the place of its starter, and whether the rules are the rival's.
pub type ProofKey = (u64, usize, bool);

/// Compressed certificates. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Proofs(Arc<Mutex<BTreeMap<ProofKey, Vec<u8>>>>);

impl Proofs {
    /// Takes them all out.
    pub fn take(&self) -> BTreeMap<ProofKey, Vec<u8>> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl From<BTreeMap<ProofKey, Vec<u8>>> for Proofs {
    fn from(certificates: BTreeMap<ProofKey, Vec<u8>>) -> Self {
        Self(Arc::new(certificates.into()))
    }
}

/// Where a census gets its results.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Search,
    Certifying(Proofs),
    Checking(Proofs),
}

impl Source {
    /// The outcome, and the length if that is asked for.
    pub fn answer(
        &self,
        key: ProofKey,
        game: &Game,
        solver: &Solver,
    ) -> Result<(Outcome, Option<u32>)> {
        if let Self::Checking(proofs) = self {
            let missing = || Error::rejected("it has no certificate");
            let certificate = proofs.0.lock().unwrap().remove(&key).ok_or_else(missing)?;
            let checker = solver.checker().about(game);
            let verified =
                checker.check(&certificate[..]).map_err(|cause| cause.within("its certificate"))?;
            let (outcome, is_own) =
                (verified.outcome(), verified.game().question() == game.question());
            // A true certificate of something else, such as a pairing, is no answer.
            return match outcome {
                Outcome::Win(winner) if is_own => {
                    let side = verified.game().side_named(winner.name())?;
                    Ok((Outcome::Win(game.player_of(side)), verified.length()))
                }
                Outcome::Draw | Outcome::Chance(_) | Outcome::Score(_)
                    if !matches!(game.question(), Question::Within(..)) =>
                {
                    Ok((outcome, None))
                }
                Outcome::NoWinWithinBound if is_own => Ok((outcome, None)),
                _ => Err(Error::rejected("its certificate answers another question")),
            };
        }
        let solution = solver.clone().certify(matches!(self, Self::Certifying(_))).solve(game)?;
        if let (Self::Certifying(proofs), Some(certificate)) = (self, solution.certificate()) {
            let packed = certificate.packed();
            proofs.0.lock().unwrap().extend(packed.ok().map(|packed| (key, packed)));
        }
        Ok((solution.outcome(), solution.length()))
    }
}
