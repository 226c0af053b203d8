//! Runs a hot loop with the best instructions that this processor has.

use pulp::Arch;

use crate::technique::{Technique, Techniques};

/// AVX2 with the bit-counting instructions of its time, or the build's baseline.
#[derive(Clone, Copy)]
pub struct Cpu(Arch);

impl Cpu {
    /// The best that the techniques allow.
    pub fn new(techniques: Techniques) -> Self {
        Self(if techniques.has(Technique::Simd) { Arch::new() } else { Arch::Scalar })
    }

    /// Only code that is inlined into `work` gains, so mark it `#[inline(always)]`.
    /// The bound matters: a closure of another kind is called through a baseline shim.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // WebAssembly's instructions are chosen when it is built, so a second copy would only be larger.
        if cfg!(target_family = "wasm") { work() } else { self.0.dispatch(work) }
    }
}

/// The words in an engine's bit sets. Each width is another copy of the engine, and a browser must fetch them
/// all, so WebAssembly makes do with fewer.
pub const fn width(native: usize, in_wasm: usize) -> usize {
    if cfg!(target_family = "wasm") { in_wasm } else { native }
}
