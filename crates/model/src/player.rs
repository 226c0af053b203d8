//! The two players, and how play ends.

/// One of the two players. What each is called depends on the [`Rules`](crate::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player who starts by default: Maker.
    Lead,
    /// The lead's opponent: Breaker.
    Other,
}

impl Player {
    /// The lead, under Maker-Breaker rules.
    pub const MAKER: Self = Self::Lead;
    /// The other player, under Maker-Breaker rules.
    pub const BREAKER: Self = Self::Other;
    /// The lead of a chase: the keeper or the devil.
    pub const KEEPER: Self = Self::Lead;
    /// The other player of a chase: the cat or the angel.
    pub const RUNNER: Self = Self::Other;
    /// The lead, then the other.
    pub const BOTH: [Self; 2] = [Self::Lead, Self::Other];

    /// The other of the two.
    pub fn opponent(self) -> Self {
        match self {
            Self::Lead => Self::Other,
            Self::Other => Self::Lead,
        }
    }
}

/// How play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// This player has won.
    Win(Player),
    /// Neither has.
    Draw,
    /// The lead's points less the other's, under rules that score.
    Score(i32),
}
