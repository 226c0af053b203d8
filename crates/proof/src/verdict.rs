//! The results that a certificate can state, and what each one takes to prove.

use posgame_model::{Conclusion, Ending, Player, Question, Rules};

/// The result of a game under perfect play. Bounds count the named player's own turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This player wins.
    Win(Player),
    /// Neither player can force a win.
    Draw,
    /// This player wins within so many turns.
    WinWithin(Player, u32),
    /// This player cannot force a win within so many turns. It does not say who wins.
    NoWinWithin(Player, u32),
    /// This player wins within so many turns, and cannot force a win within fewer.
    ShortestWin(Player, u32),
    /// The keeper of a chase wins with a head start of so many blocks, and not with fewer.
    LeastHeadStart(u32),
    /// Maker's chance under random turns, in lowest terms, as in `141/256`, `0` or `1`.
    Chance(String),
    /// The score, which the lead can force and the other can keep it down to.
    Score(i32),
    /// This player cannot force a win. It is a draw, or the other player's win.
    NoWin(Player),
    /// Maker's chance under random turns is at most this fraction.
    ChanceAtMost(String),
    /// Some disjoint pairs of free vertices have a pair in each of the lead's open sets.
    Pairing,
    /// No such pairs exist. It does not say who wins.
    NoPairing,
    /// The free vertices can be shared out so that neither player owns a set.
    Colourable {
        /// Whether the two shares of the whole board differ by at most one vertex.
        balanced: bool,
    },
    /// They cannot.
    Uncolourable {
        /// Whether only balanced colourings are ruled out.
        balanced: bool,
    },
}

impl Verdict {
    /// The player who is said to win, if there is one.
    pub fn winner(&self) -> Option<Player> {
        match *self {
            Self::Win(player) | Self::WinWithin(player, _) | Self::ShortestWin(player, _) => {
                Some(player)
            }
            Self::LeastHeadStart(_) => Some(Player::KEEPER),
            _ => None,
        }
    }

    /// What kind of fact it is, which limits the reductions that can prove it.
    pub fn conclusion(&self) -> Conclusion {
        match *self {
            Self::Win(_) | Self::Draw | Self::NoWin(_) => Conclusion::Result,
            Self::Chance(_) | Self::ChanceAtMost(_) | Self::Score(_) => Conclusion::Result,
            Self::WinWithin(player, turns) | Self::NoWinWithin(player, turns) => {
                Conclusion::Within(player, turns)
            }
            Self::ShortestWin(..) | Self::LeastHeadStart(_) => Conclusion::Play,
            Self::Pairing | Self::NoPairing => Conclusion::Pairing,
            Self::Colourable { .. } | Self::Uncolourable { .. } => Conclusion::Colouring,
        }
    }

    /// The same result once the players have changed places, if it is about a win.
    pub fn swapped(&self) -> Option<Self> {
        Some(match *self {
            Self::Win(player) => Self::Win(player.opponent()),
            Self::WinWithin(player, turns) => Self::WinWithin(player.opponent(), turns),
            Self::NoWinWithin(player, turns) => Self::NoWinWithin(player.opponent(), turns),
            Self::ShortestWin(player, turns) => Self::ShortestWin(player.opponent(), turns),
            _ => return None,
        })
    }

    /// The question and the answer of each section that must follow, in order.
    /// A chance has a diagram instead, a score two bounds, and a least head start sections about two positions.
    pub fn sections(&self) -> Vec<(Question, bool)> {
        let section = |seeker, within, answer| (Question { seeker, within }, answer);
        match *self {
            Self::Win(player) => vec![section(player, None, true)],
            Self::Draw => Player::BOTH.map(|player| section(player, None, false)).into(),
            Self::WinWithin(player, turns) | Self::ShortestWin(player, turns @ 0) => {
                vec![section(player, Some(turns), true)]
            }
            Self::NoWinWithin(player, turns) => vec![section(player, Some(turns), false)],
            Self::ShortestWin(player, turns) => {
                vec![section(player, Some(turns), true), section(player, Some(turns - 1), false)]
            }
            Self::NoWin(player) => vec![section(player, None, false)],
            _ => Vec::new(),
        }
    }
}

/// What is said of an infinite game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LatticeVerdict {
    /// This player wins.
    Win(Player),
    /// Neither player can force a win.
    Draw,
    /// No disjoint pairs of cells have a pair in every winning set. It does not say who wins.
    NoPairing,
}

impl LatticeVerdict {
    /// The result if a player who moves second can keep the opponent from every winning set.
    pub fn blocked(rules: Rules) -> Self {
        match rules.ending_without_set() {
            Ending::Win(player) => Self::Win(player),
            Ending::Draw | Ending::Score(_) => Self::Draw,
        }
    }
}

/// What one player, the prover, is shown to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// This answer to a question.
    Answer(Question, bool),
    /// This score or, for that player, a better one.
    Score(Player, i32),
}

impl Aim {
    /// Those that prove a verdict, in the order of their sections.
    pub fn all_of(verdict: &Verdict) -> Vec<Self> {
        match *verdict {
            Verdict::Score(score) => Player::BOTH.map(|prover| Self::Score(prover, score)).into(),
            _ => (verdict.sections().into_iter())
                .map(|(question, answer)| Self::Answer(question, answer))
                .collect(),
        }
    }

    /// The player who has it.
    pub fn prover(self) -> Player {
        match self {
            Self::Answer(question, true) => question.seeker,
            Self::Answer(question, false) => question.seeker.opponent(),
            Self::Score(prover, _) => prover,
        }
    }
}
