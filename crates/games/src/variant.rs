//! The variants of Gomoku that a spec, a record or a tournament's manager may name.

/// What a word stands for: a number of Gomocup's protocol, a name or a league.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Five or more in a row win.
    FreeStyle,
    /// Only exactly five do.
    Exact,
    /// One that is not played, with its description.
    Other(&'static str),
}

const RENJU: Variant = Variant::Other("Renju, where Black has forbidden moves");
const CARO: Variant =
    Variant::Other("Caro, where a five that is blocked at both ends does not win");

impl Variant {
    /// The number is a sum of 1 for exactly five, 2 for a continuous game, 4 for Renju and 8 for Caro.
    pub fn numbered(text: &str) -> Option<Self> {
        match text.parse::<u8>().ok()? {
            0 => Some(Self::FreeStyle),
            1 => Some(Self::Exact),
            2..=3 => Some(Self::Other("a continuous game, which goes on after a five")),
            4..=7 => Some(RENJU),
            8..=11 => Some(CARO),
            _ => None,
        }
    }

    /// A league's size and division do not count, as in `Freestyle15_2`.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let letters: String = text.to_lowercase().matches(char::is_alphabetic).collect();
        match letters.replace("gomoku", "").as_str() {
            "freestyle" | "free" | "fastgame" | "fiveormore" => Some(Self::FreeStyle),
            "standard" | "exact" | "exactfive" | "exactlyfive" => Some(Self::Exact),
            "renju" | "rif" => Some(RENJU),
            "caro" => Some(CARO),
            "connect" => Some(Self::Other("Connect6")),
            _ => None,
        }
    }

    /// Refuses any but free-style and exactly five. `source` is what names it.
    pub fn playable(variant: Option<Self>, source: &str) -> Result<Self, String> {
        let rules = match variant {
            Some(variant @ (Self::FreeStyle | Self::Exact)) => return Ok(variant),
            Some(Self::Other(rules)) => rules,
            None => "rules that are not known",
        };
        Err(format!(
            "{source} stands for {rules}; only free-style Gomoku and exactly five are played"
        ))
    }

    /// The spec of one that is played, without its board.
    pub fn spec(self) -> &'static str {
        if self == Self::Exact { "gomoku:exact" } else { "gomoku" }
    }
}
