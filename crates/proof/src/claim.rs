//! What a successful check has established.

use std::io::Read;

use posgame_check::{CheckErrorKind, CheckLimits, Result, Subject, Verified};
use posgame_model::lattice::LatticeGame;
use posgame_model::{Game, Rules};

use crate::{LatticeVerdict, Verdict, translate};

/// A verified claim: with best play, `game` has the result `verdict`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim<G = Game, V = Verdict> {
    /// The board, the rules and the position.
    pub game: G,
    /// The result.
    pub verdict: V,
    /// What the certificate calls the game. This is **not verified**, and may hold any text.
    pub name: Option<String>,
    /// The claim as one sentence that is safe to print. It leaves out the name.
    pub statement: String,
    /// The theorems that the checker has taken on trust.
    pub trusted: Vec<&'static str>,
}

/// The same about an infinite game.
pub type LatticeClaim = Claim<LatticeGame, LatticeVerdict>;

/// What a certificate proves, about a game of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "there is one for each check")]
pub enum AnyClaim {
    /// The board is finite.
    Finite(Claim),
    /// The board is infinite.
    Lattice(LatticeClaim),
    /// The game has no winning sets. Only the statement tells it; this has its convention.
    Tree(Claim<Rules>),
}

/// [`check_any`], for a caller who can only use a claim about a finite board.
pub fn check(input: impl Read, limits: &CheckLimits) -> Result<Claim> {
    match check_any(input, limits)? {
        AnyClaim::Finite(claim) => Ok(claim),
        AnyClaim::Lattice(_) => Err(CheckErrorKind::Unreadable.because("its board is not finite")),
        AnyClaim::Tree(_) => {
            Err(CheckErrorKind::Unreadable.because("its game has no winning sets"))
        }
    }
}

/// Verifies a certificate, plain or gzipped, in one pass, and returns what it proves.
pub fn check_any(input: impl Read, limits: &CheckLimits) -> Result<AnyClaim> {
    let Verified { subject, name, statement, trusted } = posgame_check::verify(input, limits)?;
    Ok(match subject {
        Subject::Finite(header) => {
            let (game, verdict) = translate::from_header(&header)?;
            AnyClaim::Finite(Claim { game, verdict, name, statement, trusted })
        }
        Subject::Infinite(plane) => {
            let (game, verdict) = translate::from_plane(plane)?;
            AnyClaim::Lattice(Claim { game, verdict, name, statement, trusted })
        }
        Subject::Tree(tree) => {
            let (game, verdict) =
                (translate::from_rules(tree.game.rules), translate::from_verdict(&tree.verdict));
            AnyClaim::Tree(Claim { game, verdict, name, statement, trusted })
        }
    })
}
