//! Reads the lines of strategies and of decision diagrams.

use posgame_model::{Move, Question, Rules, Vertex};

use super::header::read_player;
use super::lines::Lines;
use super::steps::paired;
use super::words::shown;
use crate::error::{CheckError, Result, require};
use crate::strategy::{Advice, Theorem};

/// Reads the line that opens a section, which must be about this question and answer.
pub(crate) fn read_section(
    lines: &mut Lines,
    rules: Rules,
    question: Question,
    answer: bool,
) -> Result<()> {
    let mut words = lines.expect("section")?;
    let seeker = read_player(&mut words, rules)?;
    let is_right = words.skip(if answer { "wins" } else { "cannot-win" });
    let within = words.skip("within").then(|| words.number()).transpose()?;
    require!(
        is_right && Question { seeker, within } == question,
        "the result calls for `section {} {}{}` here",
        rules.player_name(question.seeker),
        if answer { "wins" } else { "cannot-win" },
        question.within.map_or(String::new(), |turns| format!(" within {turns}"))
    );
    words.end()
}

pub(crate) fn read_advice(lines: &mut Lines, buffer: &mut Vec<u32>) -> Result<Advice> {
    let mut words = lines.next()?;
    let keyword = words.word();
    Ok(match (keyword, words.list(buffer)?) {
        (b"take", &[vertex]) => Advice::Move(Move::Take(vertex)),
        (b"offer", &[one, other]) => Advice::Move(Move::Offer([one, other])),
        (b"shift", &[from, to]) => Advice::Move(Move::Shift { from, to }),
        (b"done", []) => Advice::Move(Move::Done),
        (b"all", []) => Advice::All,
        (b"image", &[symmetry]) => Advice::Image(symmetry),
        (b"potential", []) => Advice::Potential,
        (b"pairs", vertices) => Advice::Pairs(paired(vertices)?.to_vec()),
        (b"mirror", vertices) => Advice::Mirror(paired(vertices)?.to_vec()),
        (b"fatal", []) => Advice::Fatal,
        (b"lemmas", slots) => Advice::Lemmas(slots.to_vec()),
        _ => return Err(malformed_advice(keyword)),
    })
}

fn malformed_advice(keyword: &[u8]) -> CheckError {
    let word = shown(keyword);
    CheckError::rejected(match keyword {
        b"done" | b"all" | b"potential" | b"fatal" => format!("{word} takes no number"),
        b"take" | b"image" => format!("{word} takes one number"),
        b"offer" | b"shift" => format!("{word} takes two numbers"),
        b"end" => "the strategy ends while a position still needs advice".to_owned(),
        _ => format!("expected advice, found {word}"),
    })
}

/// The next line's theorem, if it cites one.
pub(crate) fn read_theorem(lines: &mut Lines, buffer: &mut Vec<u32>) -> Result<Option<Theorem>> {
    let Some(mut words) = lines.optional("theorem")? else { return Ok(None) };
    let name = words.word();
    Ok(Some(match (name, paired(words.list(buffer)?)?) {
        (b"potential", []) => Theorem::Potential,
        (b"beck", []) => Theorem::Beck,
        (b"pairs", pairs) => Theorem::Pairs(pairs.to_vec()),
        (b"stealing", swaps) => Theorem::Stealing(swaps.to_vec()),
        (b"mirror", swaps) => Theorem::Mirror(swaps.to_vec()),
        (b"potential" | b"beck", _) => return Err(CheckError::rejected("it takes no number")),
        _ => {
            return Err(CheckError::rejected(format!("expected a theorem, found {}", shown(name))));
        }
    }))
}

pub(crate) fn read_branch(lines: &mut Lines) -> Result<Vertex> {
    lines.expect("branch")?.lone_number()
}

/// Reads the line that closes a strategy or a diagram.
pub(crate) fn read_end(lines: &mut Lines) -> Result<()> {
    lines.expect("end")?.end()
}
