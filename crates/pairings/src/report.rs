//! What a search of a finite game answers, and its certificate.

use std::io::{self, Write};

use posgame_model::{Game, Player, Question, Rules, Vertex};
use posgame_proof::{CertificateWriter, Obstacle, Step, Theorem, Verdict};

/// The end of a search that had an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The answer.
    pub finding: Finding,
    /// What gave it.
    pub method: Method,
}

/// Whether there is a pairing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Here is one, in order, and none of its pairs can be spared.
    Pairs(Vec<[Vertex; 2]>),
    /// There is none. The obstacle is there if [`Settings::prove`](crate::Settings::prove) is set.
    None(Option<Obstacle>),
}

/// What decided a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Each set got two vertices of its own.
    Matching,
    /// A set has fewer than two free vertices.
    SmallSet,
    /// Counting, with every set of the same weight.
    CoDegree,
    /// Counting, with weights from the linear relaxation.
    Weights,
    /// The SAT solver.
    Sat,
}

impl Method {
    /// The spelling in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Matching => "matching",
            Self::SmallSet => "small-set",
            Self::CoDegree => "co-degree",
            Self::Weights => "weights",
            Self::Sat => "sat",
        }
    }
}

/// Who wins a game by a pairing of its open sets, if that decides it.
pub fn pairing_winner(game: &Game) -> Option<Player> {
    let turns = game.turns();
    let decides = match game.rules() {
        Rules::MakerBreaker => turns.bias[0] == 1 && turns.opening.is_empty(),
        Rules::ChooserPicker => game.offer().is_none(),
        // A token can be lifted, so a set that is blocked now would need a pair too.
        Rules::Recycled => game.owned_by(Some(Player::BREAKER)).next().is_none(),
        Rules::MakerMaker
        | Rules::Misere
        | Rules::AvoiderEnforcer
        | Rules::PickerChooser
        | Rules::PickerPainter
        | Rules::RandomTurn
        | Rules::Scoring
        | Rules::StrongScoring
        | Rules::ChatNoir
        | Rules::Angel => false,
    };
    let is_in_play = turns.first_moves.is_none() && game.ending().is_none();
    (game.is_plain() || decides && is_in_play).then_some(Player::Other)
}

impl Finding {
    /// Writes the certificate, for which "none" needs its obstacle. `name` is the game's spec.
    pub fn write(&self, game: &Game, name: Option<&str>, out: impl Write) -> io::Result<()> {
        let pairs = match self {
            Self::Pairs(pairs) => pairs,
            Self::None(None) => return Err(io::Error::other("the search kept no proof")),
            Self::None(Some(obstacle)) => {
                let mut writer = CertificateWriter::stating(out, game, name, &Verdict::NoPairing)?;
                let open: Vec<_> = game.open_sets().map(|(number, _)| number as u32).collect();
                writer.obstacle(obstacle, &open)?;
                return writer.close().map(drop);
            }
        };
        let winner = pairing_winner(game);
        let verdict = winner.map_or(Verdict::Pairing, Verdict::Win);
        let mut writer = CertificateWriter::stating(out, game, name, &verdict)?;
        match winner.map(|seeker| Question { seeker, within: None }) {
            Some(_) if game.is_plain() => {
                writer.step(0, Step::Pairs(pairs))?;
                return writer.finish(0).map(drop);
            }
            Some(question) => {
                writer.section(question, true)?;
                writer.theorem(&Theorem::Pairs(pairs.clone()))?;
            }
            None => writer.pairs(pairs)?,
        }
        writer.close().map(drop)
    }
}
