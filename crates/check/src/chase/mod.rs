//! Chat Noir and the angel game. `docs/chase-certificates.md` gives the rules and their reasons.

mod danger;
mod keeper;
mod runner;
mod start;

use self::start::Start;
use crate::Player::{Lead as Keeper, Other as Runner};
use crate::game::Field;
use crate::{Aim, Header, Lines, Question, Result, Verdict};

pub fn verify(
    Header { game, start, verdict }: &Header,
    field: &Field,
    lines: &mut Lines,
) -> Result<()> {
    let mut sections = Vec::from_iter(verdict.aims().into_iter().map(|aim| (start.clone(), aim)));
    if let &Verdict::LeastHeadStart(least) = verdict {
        let is_plain = start.mover == Keeper && start.turns.are_single();
        require!(is_plain, "a least head start needs the keeper to move, with one block due");
        require!(
            least <= field.size(),
            "a head start has at most the board's {} cells",
            field.size()
        );
        for blocks in [least].into_iter().chain(least.checked_sub(1)) {
            let mut position = start.clone();
            position.turns.opening = vec![blocks + 1];
            sections.push((
                position,
                Aim::Answer(Question { seeker: Keeper, within: None }, blocks == least),
            ));
        }
    }
    require!(!sections.is_empty(), "a chase has no such result");
    for (position, aim) in &sections {
        aim.read_section(game.rules, lines)?;
        let &Aim::Answer(question, answer) = aim else { reject!("a chase has no such result") };
        if let Some(actual) = game.answer(position, question, lines.budget)? {
            require!(actual == answer, "the position as it stands gives the other answer");
        } else {
            let cell = position.owned_by(Some(Runner)).next().expect("play has not ended");
            let due = if position.mover == Keeper { position.next_turn(Keeper) } else { 0 };
            let verify = [keeper::verify, runner::verify][aim.prover()];
            require!(
                verify(field, &Start { position, cell, due, question }, lines)?,
                "the last step does not show as much as the section says"
            );
        }
        lines.expect("end")?.end()?;
    }
    Ok(())
}
