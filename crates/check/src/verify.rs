//! The check from start to end: the header, and then the proof that its result calls for.

use std::io::Read;

use crate::lattice::Plane;
use crate::lemmas::{Breaker, Calculus, Maker, Residual};
use crate::tree::Tree;
use crate::{
    Budget, CheckError, CheckLimits, Header, Lines, Lists, Player, Result, Rules, Verdict, chance,
    chase, game, goal, sharing, shown, split, walk,
};

#[allow(clippy::large_enum_variant, reason = "there is one for each check")]
pub enum Subject {
    Finite(Header),
    Infinite(Plane),
    Tree(Tree),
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
        plane.verify(verify_finite, lines)?;
        (plane.statement(), Subject::Infinite(plane))
    } else if let Some(tree) = Tree::read(rules, lines)? {
        tree.verify(lines)?;
        (tree.statement(), Subject::Tree(tree))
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
        return split::verify(header, depth, verify_finite, lines);
    } else if let Some(goal) = &game.goal {
        return goal::verify(header, goal, verify_finite, lines);
    } else if let Some(field) = &game.field {
        return chase::verify(header, field, lines);
    }
    require!(
        game.is_classical() || !verdict.aims().is_empty(),
        "with an order or with flanks, a certificate can only say who wins"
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
