//! The results that a certificate can state, and what each one takes to prove.

use super::{BOTH, Player, Rules, read_player};
use crate::{Lines, Result, Words};

/// The result under perfect play. Bounds count the named player's own turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(Player),
    Draw,
    NoWin(Player),
    WinWithin(Player, usize),
    NoWinWithin(Player, usize),
    ShortestWin(Player, usize),
    /// The keeper of a chase wins with a head start of so many blocks, and not with fewer.
    LeastHeadStart(usize),
    Score(i64),
    /// Maker's chance under random turns, as a fraction in lowest terms.
    Chance(String),
    ChanceAtMost(String),
    /// Whether disjoint pairs of free vertices can have a pair in each of the lead's open sets.
    Pairing(bool),
    /// Whether the free vertices can be shared out so that neither player owns a set.
    Colouring {
        exists: bool,
        balanced: bool,
    },
}

/// Can `seeker` force a win, before starting more than so many turns? A draw is a "no".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub seeker: Player,
    pub within: Option<usize>,
}

/// What one player, the *prover*, is shown to achieve in a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Answer(Question, bool),
    /// This score or, for that player, a better one.
    Score(Player, i64),
}

impl Verdict {
    pub fn read(mut words: Words, rules: Rules) -> Result<Self> {
        let expected = match rules {
            _ if rules.is_scored() => words.unexpected("`score`"),
            Rules::RandomTurn => words.unexpected("`chance`"),
            _ => words.unexpected("`winner`, `no-win` or `draw`"),
        };
        let verdict = match words.word() {
            b"score" if rules.is_scored() => {
                Self::Score(words.integer(i32::MAX as usize, "as a score")?)
            }
            _ if rules.is_scored() => return Err(expected),
            word @ (b"colourable" | b"uncolourable") => {
                Self::Colouring { exists: word == b"colourable", balanced: words.skip("balanced") }
            }
            word @ (b"pairing" | b"no-pairing") => Self::Pairing(word == b"pairing"),
            b"least-head-start" if rules.is_chase() => Self::LeastHeadStart(words.number()?),
            b"chance" if rules == Rules::RandomTurn => {
                let stated = if words.skip("at-most") { Self::ChanceAtMost } else { Self::Chance };
                stated(String::from_utf8_lossy(words.word()).into())
            }
            _ if rules == Rules::RandomTurn => return Err(expected),
            b"winner" => match (read_player(&mut words, rules)?, words.number_after("within")?) {
                (winner, Some(turns)) => Self::WinWithin(winner, turns),
                (winner, None) if words.skip("shortest") => {
                    Self::ShortestWin(winner, words.number()?)
                }
                (winner, None) => Self::Win(winner),
            },
            b"no-win" => match (read_player(&mut words, rules)?, words.number_after("within")?) {
                (seeker, Some(turns)) => Self::NoWinWithin(seeker, turns),
                (seeker, None) if rules.has_draws() => Self::NoWin(seeker),
                (_, None) => return Err(words.unexpected("`within`")),
            },
            b"draw" if rules.has_draws() => Self::Draw,
            b"draw" => reject!("{} has no draws", rules.name()),
            _ => return Err(expected),
        };
        words.end().map(|()| verdict)
    }

    /// Those of its sections, in order. A result that is not about play from one position has none.
    pub fn aims(&self) -> Vec<Aim> {
        let aim = |seeker, within, answer| Aim::Answer(Question { seeker, within }, answer);
        match *self {
            Self::Win(player) => vec![aim(player, None, true)],
            Self::Draw => BOTH.map(|player| aim(player, None, false)).into(),
            Self::NoWin(player) => vec![aim(player, None, false)],
            Self::WinWithin(player, turns) | Self::ShortestWin(player, turns @ 0) => {
                vec![aim(player, Some(turns), true)]
            }
            Self::NoWinWithin(player, turns) => vec![aim(player, Some(turns), false)],
            Self::ShortestWin(player, turns) => {
                vec![aim(player, Some(turns), true), aim(player, Some(turns - 1), false)]
            }
            Self::Score(score) => BOTH.map(|prover| Aim::Score(prover, score)).into(),
            _ => Vec::new(),
        }
    }
}

impl Aim {
    pub fn prover(self) -> Player {
        match self {
            Self::Answer(Question { seeker, .. }, wins) => {
                if wins {
                    seeker
                } else {
                    !seeker
                }
            }
            Self::Score(prover, _) => prover,
        }
    }

    /// Reads the line that opens its section.
    pub fn read_section(self, rules: Rules, lines: &mut Lines) -> Result<()> {
        let (title, within) = match self {
            Self::Answer(Question { seeker, within }, answer) => {
                (vec![rules.players()[seeker], if answer { "wins" } else { "cannot-win" }], within)
            }
            Self::Score(prover, _) => (vec![["at-least", "at-most"][prover]], None),
        };
        let mut words = lines.expect("section")?;
        require!(
            title.iter().all(|word| words.skip(word)) && words.number_after("within")? == within,
            "the result calls for `section {}{}` here",
            title.join(" "),
            within.map_or(String::new(), |turns| format!(" within {turns}"))
        );
        words.end()
    }
}
