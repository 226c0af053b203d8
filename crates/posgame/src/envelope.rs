//! The wrapping of checkpoints, pieces and their results: a line with the kind and the version, what
//! it is about, the words, and a checksum. `docs/long-runs.md` gives the bytes.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::read::GzDecoder;
use flate2::{CrcReader, CrcWriter};

use crate::{Error, Result};

const VERSION: &str = "1";
const CHUNK_WORDS: usize = 1 << 14;

pub(crate) fn write(out: impl Write, kind: &str, about: &[u8], words: &[u32]) -> io::Result<()> {
    let mut out = CrcWriter::new(out);
    writeln!(out, "posgame-{kind} {VERSION}")?;
    [about.len(), words.len()]
        .iter()
        .try_for_each(|&count| out.write_all(&(count as u64).to_le_bytes()))?;
    out.write_all(about)?;
    for chunk in words.chunks(CHUNK_WORDS) {
        out.write_all(&Vec::from_iter(chunk.iter().flat_map(|word| word.to_le_bytes())))?;
    }
    let sum = out.crc().sum();
    out.write_all(&sum.to_le_bytes())
}

pub(crate) fn sealed(kind: &str, about: &[u8], words: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, kind, about, words).expect("memory can be written");
    bytes
}

/// What it is about, and its words. It may be compressed with gzip.
pub(crate) fn read(input: impl Read, kind: &str) -> Result<(Vec<u8>, Vec<u32>)> {
    let damaged = |cause: io::Error| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::input("it is damaged: it ends too soon"),
        _ => Error::input(format!("it is damaged: {cause}")),
    };
    let mut input = BufReader::new(input);
    let is_packed = input.fill_buf().map_err(damaged)?.starts_with(&[0x1f, 0x8b]);
    let input: Box<dyn Read> =
        if is_packed { Box::new(GzDecoder::new(input)) } else { Box::new(input) };
    let mut input = CrcReader::new(BufReader::new(input));
    let mut line = Vec::new();
    input.by_ref().take(64).read_until(b'\n', &mut line).map_err(damaged)?;
    match String::from_utf8_lossy(&line).strip_prefix(&format!("posgame-{kind} ")) {
        Some(version) if version.trim_end() == VERSION => contents(input).map_err(damaged),
        Some(version) => Err(Error::input(format!(
            "its version is {}, and this posgame reads version {VERSION}",
            version.trim_end()
        ))),
        None => Err(Error::input(format!("it is not a {kind} of posgame's"))),
    }
}

fn contents(mut input: CrcReader<impl Read>) -> io::Result<(Vec<u8>, Vec<u32>)> {
    let mut counts = [[0; 8]; 2];
    input.read_exact(counts.as_flattened_mut())?;
    let [bytes, count] = counts.map(u64::from_le_bytes);
    let (mut about, mut words, mut chunk) = (Vec::new(), Vec::new(), vec![[0; 4]; CHUNK_WORDS]);
    input.by_ref().take(bytes).read_to_end(&mut about)?;
    while (words.len() as u64) < count {
        let chunk = &mut chunk[..(count - words.len() as u64).min(CHUNK_WORDS as u64) as usize];
        input.read_exact(chunk.as_flattened_mut())?;
        words.extend(chunk.iter().map(|&word| u32::from_le_bytes(word)));
    }
    let (sum, mut rest) = (input.crc().sum(), Vec::new());
    input.take(5).read_to_end(&mut rest)?;
    (rest == sum.to_le_bytes())
        .then_some((about, words))
        .ok_or_else(|| io::Error::other("its checksum is wrong"))
}
