//! A game and its question as the header of a certificate, which holds all that decides it.

use posgame_conventions::Ask;
use posgame_model::Player as Side;
use posgame_proof::{CertificateWriter, Verdict, read_claim};

use crate::checker::{answer, origin_of};
use crate::game::Origin;
use crate::{Error, Game, Result};

impl Game {
    /// Its result only stands for the question.
    pub(crate) fn statement(&self) -> Vec<u8> {
        let verdict = match self.ask {
            Ask::Value if self.rules().has_random_turns() => Verdict::Chance("0".into()),
            Ask::Value if self.rules().is_scored() => Verdict::Score(0),
            Ask::Value => Verdict::Win(Side::Lead),
            Ask::Within(seeker, turns) => Verdict::WinWithin(seeker, turns),
            Ask::Shortest => Verdict::ShortestWin(Side::Lead, 0),
            Ask::LeastHeadStart => Verdict::LeastHeadStart(0),
        };
        let writer = CertificateWriter::stating(Vec::new(), &self.position, self.spec(), &verdict);
        writer.and_then(CertificateWriter::close).expect("memory can be written")
    }

    pub(crate) fn from_statement(statement: &[u8]) -> Result<Self> {
        let (position, verdict, name) = read_claim(statement)
            .map_err(|cause| Error::input(format!("its game cannot be read: {cause}")))?;
        let mut game = Self::new(position, Origin::default());
        answer(&mut game, &verdict);
        game.origin = origin_of(&game, name.as_deref())?.into();
        Ok(game)
    }

    /// Fails unless a statement is about this position and question.
    pub(crate) fn require_statement(&self, statement: &[u8]) -> Result<()> {
        let other = Self::from_statement(statement)?;
        let what = match other.name() {
            _ if other.position == self.position && other.ask == self.ask => return Ok(()),
            _ if other.position == self.position => {
                format!("another question: {}", other.question())
            }
            Some(name) if other.name() != self.name() => {
                format!("another game: {} on {name}", other.describe_rules())
            }
            _ => format!("another game or position, of {}", other.describe_rules()),
        };
        Err(Error::input(format!("it belongs to {what}")))
    }
}
