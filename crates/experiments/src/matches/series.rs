//! Who plays a series of matches, and how many.

/// A kind of player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Any legal move.
    Random,
    /// Greedy by weights.
    Potential,
    /// Answers within pairs.
    Pairing,
    /// The solver's move.
    Perfect,
    /// The runner of a chase takes a shortest way out.
    ShortestPath,
}

impl Style {
    /// Each with its spelling.
    pub const ALL: [(&str, Self); 5] = [
        ("random", Self::Random),
        ("potential", Self::Potential),
        ("pairing", Self::Pairing),
        ("perfect", Self::Perfect),
        ("shortest-path", Self::ShortestPath),
    ];
}

/// Some games between two players.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// The lead's style, and the other's.
    pub styles: [Style; 2],
    /// How many.
    pub games: u64,
    /// Decides every choice.
    pub seed: u64,
    /// The chance that a free vertex stays on the board.
    pub keep: f64,
    /// After so many rounds a recycled game is Breaker's.
    pub rounds: u32,
    /// The nodes that a perfect player may search for each move.
    pub nodes: u64,
}
