//! Conventions of play, and their two players.

use crate::Tile;

/// One of the two players. What each is called depends on the [`Rules`].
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

/// Where a game's players get their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Titles {
    /// From the rules.
    #[default]
    OfRules,
    /// `black` and `white`, whatever the rules.
    Colours,
    /// `dominator` and `staller`, where the rules have `maker` and `breaker`.
    Domination,
}

/// How play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// This player has won.
    Win(Player),
    /// Neither has.
    Draw,
}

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
    /// A chase among hexagons: the keeper blocks cells, and the cat runs for the border.
    ChatNoir,
    /// The same among squares, between the devil and the angel.
    Angel,
}

impl Rules {
    /// Every convention of play on winning sets.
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

    /// The name of the rules, of the lead and of the other player.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::MakerBreaker => ["maker-breaker", "maker", "breaker"],
            Self::MakerMaker => ["maker-maker", "first", "second"],
            Self::Misere => ["misere", "first", "second"],
            Self::AvoiderEnforcer => ["avoider-enforcer", "avoider", "enforcer"],
            Self::PickerChooser => ["picker-chooser", "picker", "chooser"],
            Self::ChooserPicker => ["chooser-picker", "chooser", "picker"],
            Self::PickerPainter => ["picker-painter", "picker", "painter"],
            Self::RandomTurn => ["random-turn", "maker", "breaker"],
            Self::Recycled => ["recycled", "maker", "breaker"],
            Self::ChatNoir => ["chat-noir", "keeper", "cat"],
            Self::Angel => ["angel", "devil", "angel"],
        }
    }

    /// The spelling used on the command line, in JSON and in certificates.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The rules with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().chain(Self::CHASES).find(|rules| rules.name() == name)
    }

    /// What a player is called under these rules, in lower case.
    pub fn player_name(self, player: Player) -> &'static str {
        self.names()[1 + player as usize]
    }

    /// The player with this [`player_name`](Self::player_name).
    pub fn player_named(self, name: &str) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.player_name(player) == name)
    }

    /// Who wins when `owner` comes to own a whole set; `None` if that means nothing.
    pub fn winner_by_set(self, owner: Player) -> Option<Player> {
        match (self, owner) {
            (Self::MakerMaker, _) => Some(owner),
            (Self::Misere, _) | (Self::AvoiderEnforcer, Player::Lead) => Some(owner.opponent()),
            (Self::PickerPainter, _) | (_, Player::Lead) => Some(Player::Lead),
            (_, Player::Other) => None,
        }
    }

    /// How play ends if no set that counts is ever completed.
    pub fn ending_without_set(self) -> Ending {
        match self {
            Self::MakerMaker | Self::Misere => Ending::Draw,
            Self::AvoiderEnforcer => Ending::Win(Player::Lead),
            _ => Ending::Win(Player::Other),
        }
    }

    /// Whether play can end in a draw. These are the rules under which each player has sets of their own.
    pub fn has_draws(self) -> bool {
        self.ending_without_set() == Ending::Draw
    }

    /// Whether this player's win has a length. Breaker wins a recycled game by moving tokens for ever.
    pub fn has_length(self, winner: Player) -> bool {
        self != Self::Recycled || winner == Player::MAKER
    }

    /// Who makes the offers, if these are the rules of an offer game.
    pub fn picker(self) -> Option<Player> {
        match self {
            Self::PickerChooser | Self::PickerPainter => Some(Player::Lead),
            Self::ChooserPicker => Some(Player::Other),
            _ => None,
        }
    }

    /// The shape of the cells, if these are the rules of a chase.
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::ChatNoir => Some(Tile::Hexagon),
            Self::Angel => Some(Tile::Square),
            _ => None,
        }
    }

    /// Whether owning a set loses.
    pub fn is_avoidance(self) -> bool {
        matches!(self, Self::Misere | Self::AvoiderEnforcer)
    }

    /// Whether a turn may have several stones.
    pub fn takes_bias(self) -> bool {
        matches!(self, Self::MakerBreaker | Self::MakerMaker) || self.is_avoidance()
    }
}
