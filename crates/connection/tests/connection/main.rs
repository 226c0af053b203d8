//! The solver against a naive one, and its certificates against the checker.

mod agreement;
mod checkpoints;
mod rejections;
mod support;
