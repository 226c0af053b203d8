//! What the players are called.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use crate::{Player, Rules};

/// The most characters in a player's name.
const LONGEST: usize = 30;
/// Words that stand where a player's name could.
const RESERVED: [&str; 6] = ["draw", "unknown", "both", "neither", "error", "skipped"];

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
    /// `resolver` and `spoiler`, likewise.
    Resolving,
    /// A user's own, whatever the rules.
    Own([&'static str; 2]),
}

impl Titles {
    /// A user's names for the lead and the other, or a sentence that says why they will not do.
    pub fn own(names: [&str; 2]) -> Result<Self, String> {
        let names = names.map(str::to_lowercase);
        for (name, player) in names.iter().zip(Player::BOTH) {
            let is_word = name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '-')
                && name.chars().count() <= LONGEST;
            let is_opponents = |rules: Rules| rules.player_name(player.opponent()) == name;
            if !is_word {
                return Err(format!(
                    "a player's name is one word of up to {LONGEST} letters, digits and hyphens"
                ));
            } else if RESERVED.contains(&name.as_str()) {
                return Err(format!("a player cannot be called `{name}`"));
            } else if let Some(rules) = Rules::every().find(|&rules| is_opponents(rules)) {
                return Err(format!("`{name}` is what {} calls the other player", rules.name()));
            }
        }
        match names.each_ref().map(String::as_str) {
            [lead, other] if lead == other => Err("the two players need different names".into()),
            ["black", "white"] => Ok(Self::Colours),
            _ => Ok(Self::Own(names.map(interned))),
        }
    }

    /// What a player is called, in lower case.
    pub fn name(self, rules: Rules, player: Player) -> &'static str {
        let names = match (self, rules.player_name(Player::Lead)) {
            (Self::Colours, _) => ["black", "white"],
            (Self::Own(names), _) => names,
            (Self::Domination, "maker") => ["dominator", "staller"],
            (Self::Resolving, "maker") => ["resolver", "spoiler"],
            (Self::OfRules | Self::Domination | Self::Resolving, _) => {
                return rules.player_name(player);
            }
        };
        names[player as usize]
    }
}

/// A player is `Copy` in the library, so each distinct name is kept once and for good.
fn interned(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
    names.insert(kept);
    kept
}
