//! The checker of posgame's certificates. It imports nothing else of posgame's, and has its own rules of play.
//!
//! `text` turns bytes into words, `game` says what a header means, and `statement` puts that into a sentence.
//! The rest are rules of inference, each proved sound in `docs/certificates.md` or a page that it names.
//! The program `posgame-check` is stable; this library is internal to `posgame`.

#![forbid(unsafe_code)]

#[macro_use]
mod error;

mod bits;
mod budget;
pub mod chance;
mod chase;
pub mod game;
pub mod goal;
pub mod lattice;
pub mod lemmas;
pub mod limits;
mod lists;
pub mod refutation;
mod sharing;
mod split;
mod statement;
mod text;
pub mod walk;
mod weights;

use std::io::Read;

pub use bits::Bits;
pub use budget::{Budget, CheckLimits};
pub use chase::Field;
pub use error::{CheckError, CheckErrorKind, Result};
use game::{
    Aim, BOTH, Game, Header, Move, Player, Position, Question, Rules, Turns, Verdict, Vertex,
};
use lattice::Plane;
use lemmas::{Breaker, Calculus, Maker, Residual};
pub use lists::{Lists, push_packed};
use lists::{Table, is_subset, sorted};
use text::shown;
pub use text::{Lines, Words, paired};

/// The first word of every certificate.
pub const MAGIC: &str = "posgame-certificate";

#[allow(clippy::large_enum_variant, reason = "there is one for each check")]
pub enum Subject {
    Finite(Header),
    Infinite(Plane),
}

/// What a certificate has been found to prove.
pub struct Verified {
    pub subject: Subject,
    /// What the certificate calls the game. This is **not verified**, and may hold any text.
    pub name: Option<String>,
    pub statement: String,
    /// The theorems on which the proof rests, and which the specification does not prove.
    pub trusted: Vec<&'static str>,
}

/// The sentence that follows a statement, if its proof takes any theorem on trust.
pub fn on_trust(theorems: &[&str]) -> Option<String> {
    (!theorems.is_empty()).then(|| format!(" Taken on trust: {}.", theorems.join("; ")))
}

/// Verifies a certificate, plain or gzipped, in one pass.
pub fn verify(input: impl Read, limits: &CheckLimits) -> Result<Verified> {
    let budget = Budget::new(*limits);
    let mut lines = Lines::new(input, &budget)?;
    verify_lines(&mut lines).map_err(|error| CheckError { line: lines.number.max(1), ..error })
}

fn verify_lines(lines: &mut Lines) -> Result<Verified> {
    let (rules, name) = game::read_preamble(lines)?;
    let (statement, subject) = if !rules.is_chase() && lines.is_at("dimension")? {
        let plane = Plane::read(rules, lines)?;
        plane.verify(lines)?;
        (plane.statement(), Subject::Infinite(plane))
    } else {
        let header = Header::read(rules, lines)?;
        verify_finite(&header, 0, lines)?;
        (header.statement(), Subject::Finite(header))
    };
    // Reading on to the end also makes the gzip decoder compare its checksum.
    require!(lines.is_finished()?, "there is more text after the `end` line");
    Ok(Verified { subject, name, statement, trusted: lines.trusted.iter().copied().collect() })
}

/// Checks the proof that follows a header, inside so many splits.
fn verify_finite(header: &Header, depth: usize, lines: &mut Lines) -> Result<()> {
    let (Header { game, start, verdict }, budget) = (header, lines.budget);
    if lines.flag("split")? {
        return split::verify(header, depth, lines);
    } else if let Some(goal) = &game.goal {
        return goal::verify(header, goal, lines);
    } else if let Some(field) = &game.field {
        return chase::verify(header, field, lines);
    }
    require!(
        game.is_classical() || !verdict.aims().is_empty(),
        "with an order, a certificate can only say who wins"
    );
    let is_plain =
        game.rules == Rules::MakerBreaker && game.is_classical() && start.turns.are_single();
    match *verdict {
        Verdict::Win(winner) if is_plain && !lines.is_at("section")? => {
            let residual = Residual::new(&game.sets[0], Player::Lead, start, budget)?;
            match winner {
                Player::Lead => Maker::new(residual).verify(start.mover == winner, lines),
                Player::Other => Breaker::new(residual).verify(start.mover == winner, lines),
            }
        }
        Verdict::Pairing(exists) => sharing::verify_pairing(game, start, exists, lines),
        Verdict::Colouring { exists, balanced } => {
            sharing::verify_colouring(game, start, exists, balanced, lines)
        }
        Verdict::Chance(ref stated) => {
            let branch = |_: &Lists| lines.expect("branch")?.numbers().map(|[vertex]| vertex);
            let chance = chance::makers_chance(game, start, budget, branch)?;
            lines.expect("end")?.end()?;
            let [proved, claimed] = [&chance, stated].map(|fraction| shown(fraction.as_bytes()));
            require!(chance == *stated, "the diagram gives the chance {proved}, not {claimed}");
            Ok(())
        }
        Verdict::ChanceAtMost(ref stated) => {
            let sum = chance::expected_sets(game, start, budget)?;
            let [proved, claimed] = [&sum, stated].map(|fraction| shown(fraction.as_bytes()));
            require!(sum == *stated, "the open sets weigh {proved}, not {claimed}");
            lines.expect("end")?.end()
        }
        _ => verdict.aims().into_iter().try_for_each(|aim| {
            aim.read_section(game.rules, lines)?;
            budget.briefly(|| walk::verify_section(game, start, aim, lines, &mut |_, _| ()))
        }),
    }
}
