//! The two players, and what each convention makes of a whole set.

use std::ops::{Index, Not};

use Player::{Lead, Other};
use Rules::*;

use crate::{Result, Words};

/// The lead is Maker, First, Avoider, the keeper, or the one named first in the rules' name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Lead,
    Other,
}

pub const BOTH: [Player; 2] = [Lead, Other];

/// The opponent.
impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        [Other, Lead][self]
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    MakerBreaker,
    MakerMaker,
    Misere,
    AvoiderEnforcer,
    PickerChooser,
    ChooserPicker,
    /// Red stones are the lead's, and blue the other's.
    PickerPainter,
    RandomTurn,
    Recycled,
    Scoring,
    StrongScoring,
    ChatNoir,
    Angel,
}

/// In the order of the variants, each with its name and those of its players.
pub const NAMES: [(Rules, &str, [&str; 2]); 13] = [
    (MakerBreaker, "maker-breaker", ["maker", "breaker"]),
    (MakerMaker, "maker-maker", ["first", "second"]),
    (Misere, "misere", ["first", "second"]),
    (AvoiderEnforcer, "avoider-enforcer", ["avoider", "enforcer"]),
    (PickerChooser, "picker-chooser", ["picker", "chooser"]),
    (ChooserPicker, "chooser-picker", ["chooser", "picker"]),
    (PickerPainter, "picker-painter", ["picker", "painter"]),
    (RandomTurn, "random-turn", ["maker", "breaker"]),
    (Recycled, "recycled", ["maker", "breaker"]),
    (Scoring, "scoring", ["maker", "breaker"]),
    (StrongScoring, "strong-scoring", ["first", "second"]),
    (ChatNoir, "chat-noir", ["keeper", "cat"]),
    (Angel, "angel", ["devil", "angel"]),
];

impl Rules {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|names| names.1 == name).map(|names| names.0)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn players(self) -> [&'static str; 2] {
        NAMES[self as usize].2
    }

    /// Who wins when `owner` comes to own a whole set; `None` if play goes on.
    pub fn winner_by_set(self, owner: Player) -> Option<Player> {
        let winners = match self {
            MakerBreaker | PickerChooser | ChooserPicker | RandomTurn | Recycled => {
                [Some(Lead), None]
            }
            MakerMaker => [Some(Lead), Some(Other)],
            Misere => [Some(Other), Some(Lead)],
            AvoiderEnforcer => [Some(Other), None],
            PickerPainter => [Some(Lead), Some(Lead)],
            Scoring | StrongScoring | ChatNoir | Angel => [None, None],
        };
        winners[owner]
    }

    /// Who wins if no set ever ends play.
    pub fn winner_by_default(self) -> Option<Player> {
        self.winner_by_set(Lead).filter(|_| !self.has_draws()).map(|winner| !winner)
    }

    /// What a whole set of `owner`'s adds to the score.
    pub fn points(self, owner: Player) -> i64 {
        [i64::from(self.is_scored()), -i64::from(self == StrongScoring)][owner]
    }

    pub fn counts_sets_of(self, owner: Player) -> bool {
        self.winner_by_set(owner).is_some() || self.points(owner) != 0
    }

    /// Who offers two vertices, of which the opponent keeps or paints one.
    pub fn picker(self) -> Option<Player> {
        let picker = if self == ChooserPicker { Other } else { Lead };
        matches!(self, PickerChooser | ChooserPicker | PickerPainter).then_some(picker)
    }

    pub fn has_draws(self) -> bool {
        matches!(self, MakerMaker | Misere)
    }

    pub fn is_building(self) -> bool {
        matches!(self, MakerBreaker | MakerMaker)
    }

    pub fn is_avoidance(self) -> bool {
        matches!(self, Misere | AvoiderEnforcer)
    }

    pub fn is_scored(self) -> bool {
        matches!(self, Scoring | StrongScoring)
    }

    pub fn is_chase(self) -> bool {
        matches!(self, ChatNoir | Angel)
    }
}

pub fn read_player(words: &mut Words, rules: Rules) -> Result<Player> {
    let names @ [lead, other] = rules.players();
    let player = BOTH.into_iter().find(|&player| words.skip(names[player]));
    player.ok_or_else(|| words.unexpected(&format!("`{lead}` or `{other}`")))
}
