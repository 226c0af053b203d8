//! The switches of the pruning rules and methods.

/// A technique that can be switched off. None changes an answer, only its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// Breaker's forced replies are played without a search.
    Forced,
    /// Vertices in no open set are ignored.
    Dead,
    /// A set that contains another open set is dropped.
    Supersets,
    /// Two vertices that lie in the same sets are paired off.
    Twins,
    /// Maker cashes in a two-vertex set that has a private vertex.
    Pendants,
    /// A move is skipped when another lies in all of its sets.
    Dominance,
    /// Independent parts of the board are solved apart.
    Components,
    /// Breaker tries only moves inside all of Maker's wins so far.
    MakerZones,
    /// Maker tries only moves inside all of Breaker's wins so far.
    BreakerZones,
    /// Maker's runs of forcing moves are tried first.
    Threats,
    /// Maker's recent wins are reused wherever they fit.
    Cards,
    /// The Erdős-Selfridge criterion ends a line.
    Potential,
    /// A pairing ends a line.
    Pairing,
    /// So does a pairing that lacks one stone, if each of Maker's moves leaves another.
    Gadgets,
    /// Positions near the start are identified with their mirror images.
    Symmetry,
    /// A game whose open sets have at most three free vertices is decided without a search.
    Rank3,
    /// In other conventions, a builder who would lose as Maker is known to fail.
    Relaxation,
    /// A position that looks easy is first given to a short depth-first search.
    Probes,
    /// A fitted evaluation steers the search.
    Evaluation,
    /// Where none does, the search learns how much potential Maker needs in this game.
    Learning,
    /// Where Breaker is expected to win, it also judges the position after each of the best replies.
    Lookahead,
    /// The processor's vector instructions are used.
    Simd,
    /// The search for a pairing first tries to give each set two vertices of its own.
    Matching,
    /// It looks for a count that rules a pairing out.
    Counting,
    /// It tries the pairs that block the most sets before all pairs.
    StrongPairs,
    /// In a chase, the runner never jumps to a cell that it could have reached earlier.
    Onward,
    /// In a chase, the cells from which single blocks hold the runner count as blocked.
    Danger,
    /// Maker, or the keeper of a chase, tries to win on a part of a large board.
    Windows,
    /// In a connection game, virtual connections end a line and limit the moves.
    Links,
    /// An empty Hex or Y board that is out of reach is decided by a theorem, and a matroid by Lehman's.
    /// So is the diameter game, where its pairing applies, and any game that a criterion decides.
    Theorems,
    /// A goal with few cuts is solved as the game in which Breaker builds a cut.
    Duality,
    /// A census first gives each tiny game to a search that needs no set-up.
    Small,
    /// On a large board, a search that can only find a builder's win comes first.
    Attack,
    /// On a sparse board, Breaker first tries to block each set by a pair or within a grid.
    Grids,
    /// A large rectangle is blocked by a periodic pairing or a tiling of the plane.
    Periods,
    /// In an avoidance game, a player who has more safe moves than the opponent outlasts them.
    Tempo,
    /// On a lattice, an attack keeps Maker's wins for good, and reuses them in other places.
    Shifts,
    /// A long Maker-Breaker search, or a long attack, also plays against itself, and fits its networks to the game.
    Practice,
}

impl Technique {
    /// Every technique, with its spelling on the command line.
    pub const ALL: &[(Self, &'static str)] = &[
        (Self::Forced, "forced"),
        (Self::Dead, "dead"),
        (Self::Supersets, "supersets"),
        (Self::Twins, "twins"),
        (Self::Pendants, "pendants"),
        (Self::Dominance, "dominance"),
        (Self::Components, "components"),
        (Self::MakerZones, "maker-zones"),
        (Self::BreakerZones, "breaker-zones"),
        (Self::Threats, "threats"),
        (Self::Cards, "cards"),
        (Self::Potential, "potential"),
        (Self::Pairing, "pairing"),
        (Self::Gadgets, "gadgets"),
        (Self::Symmetry, "symmetry"),
        (Self::Rank3, "rank3"),
        (Self::Relaxation, "relaxation"),
        (Self::Probes, "probes"),
        (Self::Evaluation, "evaluation"),
        (Self::Learning, "learning"),
        (Self::Lookahead, "lookahead"),
        (Self::Simd, "simd"),
        (Self::Matching, "matching"),
        (Self::Counting, "counting"),
        (Self::StrongPairs, "strong-pairs"),
        (Self::Onward, "onward"),
        (Self::Danger, "danger"),
        (Self::Windows, "windows"),
        (Self::Links, "links"),
        (Self::Theorems, "theorems"),
        (Self::Duality, "duality"),
        (Self::Small, "small"),
        (Self::Attack, "attack"),
        (Self::Grids, "grids"),
        (Self::Periods, "periods"),
        (Self::Tempo, "tempo"),
        (Self::Shifts, "shifts"),
        (Self::Practice, "practice"),
    ];
}

/// The techniques in use: by default, all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Techniques {
    off: u64,
}

impl Techniques {
    /// The same, less one technique.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        Self { off: self.off | 1 << technique as u32 }
    }

    /// Whether a technique is in use.
    #[inline]
    pub fn has(self, technique: Technique) -> bool {
        self.off & 1 << technique as u32 == 0
    }
}
