//! What a caller can ask of a search.

use std::sync::Arc;

use crate::checkpoint::CheckpointStore;
use crate::clock::Instant;
use crate::guide::Guide;
use crate::hints::Hints;
use crate::monitor::Pause;
use crate::technique::Techniques;

/// The resources and techniques of one search.
#[derive(Clone, Debug)]
pub struct Settings {
    /// How many threads search. With one, every run is the same.
    pub threads: usize,
    /// The most bytes that the table and the proof may take together.
    pub memory: usize,
    /// When to give up.
    pub deadline: Option<Instant>,
    /// After about how many nodes to give up.
    pub node_limit: Option<u64>,
    /// The techniques in use.
    pub techniques: Techniques,
    /// Whether to keep a proof.
    pub prove: bool,
    /// The caller's own order of moves.
    pub guide: Option<Arc<dyn Guide>>,
    /// Moves to try first.
    pub hints: Option<Arc<Hints>>,
    /// Where a search keeps its findings, and takes them up again.
    pub checkpoint: Option<Arc<dyn CheckpointStore>>,
    /// Ends a search in such a way that it can go on.
    pub pause: Arc<Pause>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            memory: 1 << 30,
            deadline: None,
            node_limit: None,
            techniques: Techniques::default(),
            prove: false,
            guide: None,
            hints: None,
            checkpoint: None,
            pause: Arc::default(),
        }
    }
}

impl Settings {
    /// The same, for work that a checkpoint's pause must not cut short.
    #[must_use]
    pub fn without_pause(&self) -> Self {
        Self { pause: Arc::default(), ..self.clone() }
    }

    /// Saved findings have their steps, since the run that finishes may want a proof.
    pub fn keeps_steps(&self) -> bool {
        self.prove || self.checkpoint.is_some()
    }
}
