//! Tests of whole certificates, through the crate's public interface.

mod format;
mod large;
mod large_sets;
mod limits;
mod mutations;
mod naive;
#[path = "../common/outcomes.rs"]
mod outcomes;
mod prover;
mod random_steps;
mod reasons;
mod rejections;

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::outcomes::{assert_fails, assert_rejected, checked};

/// Stored certificates, which every later checker must go on accepting.
const MAKER: &str = include_str!("../fixtures/maker-v1.cert");
const BREAKER: &str = include_str!("../fixtures/breaker-v1.cert");

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// A certificate up to the first line that starts with `keyword`.
fn before<'a>(certificate: &'a str, keyword: &str) -> &'a str {
    &certificate[..=certificate.find(&format!("\n{keyword}")).unwrap()]
}
