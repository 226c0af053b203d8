//! What lies between the solvers and `posgame-check`. Nothing here is trusted.
//!
//! [`CertificateWriter`] writes a proof down without judging it. [`record`] and its like get one out of a
//! solver. [`check`] hands one to the checker, and gives back its claim as a game of `posgame-model`.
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

mod board_theorem;
mod candidates;
mod chase;
mod claim;
mod formula;
mod goal;
mod hints;
mod lemma_checker;
mod placement;
pub mod power_sum;
mod record;
mod refutation;
mod separation;
mod step;
mod theorem;
mod transcript;
mod translate;
pub mod turns;
mod verdict;
mod writer;

pub use board_theorem::BoardTheorem;
pub use candidates::{Candidates, Obstacle, Weights};
pub use chase::{ChaseProof, KeeperStep, RunnerStep, chase_sections, with_head_start};
pub use claim::{AnyClaim, Claim, LatticeClaim, check, check_any};
pub use formula::{Formula, Literal, colouring_formula};
pub use goal::{LinkStep, SpanProof, Witness};
pub use hints::{Advised, read_hints};
pub use lemma_checker::{LemmaChecker, LemmaClaim, lemma_game};
pub use placement::{PlacedTile, check_placement};
pub use posgame_check::{CheckError, CheckErrorKind, CheckLimits, MAGIC, limits, on_trust};
pub use record::{
    Adviser, Choice, Citation, Diagram, Pointer, RecordError, Replay, Sight, Strategy, record,
    record_chance, record_replay, record_tree, tree_header,
};
pub use refutation::{Refutation, check_refutation};
pub use separation::Separation;
pub use step::{Slot, Step};
pub use theorem::Theorem;
pub use transcript::{Calculus, Transcript, read_claim, transcribe};
pub use verdict::{Aim, LatticeVerdict, Verdict};
pub use writer::{CertificateWriter, Header, LatticeWriter};
