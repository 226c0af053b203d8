//! The certificate format and its checker; `docs/certificates.md` and
//! `docs/strategy-certificates.md` specify both.
//!
//! [`CertificateWriter`] writes a proof down without judging it, and [`check`]
//! verifies one. The rules of inference are in `maker_breaker/`, `strategy/`, `attack/`, `chase/`, `goal/`, `replay/` and
//! `chance/`; `read/` only turns text into steps. [`record`] and [`record_chance`]
//! get a proof out of a solver, and play no part in a check.
//!
//! ```
//! use posgame_model::{Game, Hypergraph, Player, Rules};
//! use posgame_proof::{CertificateWriter, CheckLimits, Header, Step, check};
//!
//! let game = Game::new(Hypergraph::numbered(3, [[0, 1, 2]])?, Rules::MakerBreaker);
//! let header = Header { game: &game, name: None, winner: Player::BREAKER, symmetries: &[] };
//! let mut writer = CertificateWriter::new(Vec::new(), &header)?;
//! writer.step(0, Step::Pairs(&[[0, 1]]))?;
//! let certificate = writer.finish(0)?;
//!
//! let claim = check(&certificate[..], &CheckLimits::default())?;
//! assert_eq!((claim.game, claim.verdict.winner()), (game, Some(Player::BREAKER)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod attack;
mod bits;
mod budget;
mod chance;
mod chase;
mod check;
mod claim;
mod colouring;
mod error;
mod goal;
mod hints;
mod lattice;
pub mod limits;
mod lists;
mod maker_breaker;
mod pairing;
mod permutation;
pub mod power_sum;
mod read;
mod record;
mod refutation;
mod replay;
mod split;
mod step;
mod strategy;
mod transcript;
mod verdict;
mod writer;

pub use budget::CheckLimits;
pub use chase::{ChaseProof, KeeperStep, RunnerStep, chase_sections, with_head_start};
pub use check::{AnyClaim, check, check_any};
pub use claim::Claim;
pub use colouring::colouring_formula;
pub use error::{CheckError, CheckErrorKind};
pub use goal::{BoardTheorem, LinkStep, Separation, SpanProof, Witness};
pub use hints::{Advised, read_hints};
pub use lattice::{LatticeClaim, LatticeVerdict, LatticeWriter, PlacedTile, check_placement};
pub use maker_breaker::{LemmaChecker, LemmaClaim};
pub use pairing::{Candidates, Obstacle, Weights};
pub use record::{Adviser, Citation, Diagram, RecordError, Strategy, record, record_chance};
pub use refutation::{Formula, Literal, Refutation, check_refutation};
pub use replay::{Aim, Pointer, Replay, record_replay};
pub use step::{Slot, Step};
pub use strategy::{Theorem, lemma_game, turns};
pub use transcript::{Transcript, read_claim, transcribe};
pub use verdict::Verdict;
pub use writer::{CertificateWriter, Header};

/// The first word of every certificate.
pub const MAGIC: &str = "posgame-certificate";
/// The version of the format that is written and read.
pub const VERSION: u32 = 1;
