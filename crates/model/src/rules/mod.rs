//! Conventions of play. Each is one entry, in the file of its way of playing, and all else here follows from that.

pub(crate) mod chase;
pub(crate) mod coin;
mod convention;
pub(crate) mod offers;
pub(crate) mod tokens;
pub(crate) mod turns;

use self::convention::Convention;
pub use self::convention::Play;
use crate::{Ending, Player, Tile};

/// A convention of play. Each says whose sets count, who gains by their
/// completion, and how vertices are handed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    /// Maker wins by owning a whole winning set; otherwise Breaker wins.
    MakerBreaker,
    /// Whoever first owns a whole set wins.
    MakerMaker,
    /// Whoever first owns a whole set loses.
    Misere,
    /// Avoider loses by owning a whole set; otherwise Avoider wins.
    AvoiderEnforcer,
    /// Picker offers two vertices and gets the one that Chooser leaves. Picker builds.
    PickerChooser,
    /// The same play, but Chooser builds.
    ChooserPicker,
    /// Picker offers two vertices, Painter makes one red and one blue, and Picker
    /// wants a set of one colour. Red stones are the lead's, and blue the other's.
    PickerPainter,
    /// Maker-Breaker, with a fair coin for each move.
    RandomTurn,
    /// Maker-Breaker with a few tokens each, which move once all are down.
    Recycled,
    /// Maker gets a point for each set that she fills, and Breaker wants her to get few.
    Scoring,
    /// Each gets a point for each set of their own, and wants to be far ahead.
    StrongScoring,
    /// A chase among hexagons: the keeper blocks cells, and the cat runs for the border.
    ChatNoir,
    /// The same among squares, between the devil and the angel.
    Angel,
}

impl Rules {
    /// Every convention in which a whole set ends play.
    pub const ALL: [Self; 9] = [
        Self::MakerBreaker,
        Self::MakerMaker,
        Self::Misere,
        Self::AvoiderEnforcer,
        Self::PickerChooser,
        Self::ChooserPicker,
        Self::PickerPainter,
        Self::RandomTurn,
        Self::Recycled,
    ];

    /// The rules that need a [`Field`](crate::Field) instead.
    pub const CHASES: [Self; 2] = [Self::ChatNoir, Self::Angel];

    /// The rules under which play goes on, and sets are counted.
    pub const SCORED: [Self; 2] = [Self::Scoring, Self::StrongScoring];

    /// All three kinds.
    pub fn every() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().chain(Self::SCORED).chain(Self::CHASES)
    }

    #[inline]
    fn convention(self) -> &'static Convention {
        match self {
            Self::MakerBreaker => &turns::MAKER_BREAKER,
            Self::MakerMaker => &turns::MAKER_MAKER,
            Self::Misere => &turns::MISERE,
            Self::AvoiderEnforcer => &turns::AVOIDER_ENFORCER,
            Self::PickerChooser => &offers::PICKER_CHOOSER,
            Self::ChooserPicker => &offers::CHOOSER_PICKER,
            Self::PickerPainter => &offers::PICKER_PAINTER,
            Self::RandomTurn => &coin::RANDOM_TURN,
            Self::Recycled => &tokens::RECYCLED,
            Self::Scoring => &turns::SCORING,
            Self::StrongScoring => &turns::STRONG_SCORING,
            Self::ChatNoir => &chase::CHAT_NOIR,
            Self::Angel => &chase::ANGEL,
        }
    }

    /// How its vertices are handed out.
    #[inline]
    pub fn play(self) -> Play {
        self.convention().play
    }

    /// Its name in a sentence.
    pub fn title(self) -> &'static str {
        self.convention().title
    }

    /// The spelling used on the command line, in JSON and in certificates.
    pub fn name(self) -> &'static str {
        self.convention().name
    }

    /// The rules with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::every().find(|rules| rules.name() == name)
    }

    /// What a player is called under these rules, in lower case.
    pub fn player_name(self, player: Player) -> &'static str {
        self.convention().players[player as usize]
    }

    /// The player with this [`player_name`](Self::player_name).
    pub fn player_named(self, name: &str) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.player_name(player) == name)
    }

    /// Who wins when `owner` comes to own a whole set; `None` if that means nothing.
    #[inline]
    pub fn winner_by_set(self, owner: Player) -> Option<Player> {
        self.convention().winner_by_set[owner as usize]
    }

    /// How play ends if no set that counts is ever completed.
    #[inline]
    pub fn ending_without_set(self) -> Ending {
        self.convention().without_set
    }

    /// What a whole set of this player's adds to the score.
    #[inline]
    pub fn points(self, owner: Player) -> i32 {
        self.convention().points[owner as usize]
    }

    /// Whether play ends in a score, and has no winner.
    #[inline]
    pub fn is_scored(self) -> bool {
        self.points(Player::Lead) != 0
    }

    /// Whether this player's owning a set ends play or scores.
    #[inline]
    pub fn counts_sets_of(self, owner: Player) -> bool {
        self.winner_by_set(owner).is_some() || self.points(owner) != 0
    }

    /// Whether play can end in a draw. These are the rules under which each player has sets of their own.
    pub fn has_draws(self) -> bool {
        self.ending_without_set() == Ending::Draw
    }

    /// Whether this player's win has a length. Breaker wins a recycled game by moving tokens for ever.
    #[inline]
    pub fn has_length(self, winner: Player) -> bool {
        self.play() != Play::Tokens || winner == Player::MAKER
    }

    /// Who makes the offers, if these are the rules of an offer game.
    #[inline]
    pub fn picker(self) -> Option<Player> {
        match self.play() {
            Play::Offers(picker) => Some(picker),
            Play::Painting => Some(Player::Lead),
            Play::Turns | Play::Coin | Play::Tokens | Play::Chase(_) => None,
        }
    }

    /// The shape of the cells, if these are the rules of a chase.
    #[inline]
    pub fn tile(self) -> Option<Tile> {
        if let Play::Chase(tile) = self.play() { Some(tile) } else { None }
    }

    /// Whether owning a set loses.
    #[inline]
    pub fn is_avoidance(self) -> bool {
        self.winner_by_set(Player::Lead) == Some(Player::Other)
    }

    /// Whether a turn may have several stones.
    #[inline]
    pub fn takes_bias(self) -> bool {
        self.play() == Play::Turns
    }
}
