//! The wrapping of checkpoints, pieces and their results: a line with the kind and the version, what
//! it is about, the words, and a checksum. `docs/long-runs.md` gives the bytes.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::{CrcReader, CrcWriter};

use crate::file_kind::unpacked;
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

/// What it is about, and its words.
pub(crate) type Contents = (Vec<u8>, Vec<u32>);

/// Reads one, which may be compressed with gzip.
pub(crate) fn read(input: impl Read, kind: &str) -> Result<Contents> {
    read_while(input, kind, &mut |_| true).map(|contents| contents.expect("nothing ends it"))
}

/// The same, but `None` once `go_on`, which is told the bytes read, says no.
pub(crate) fn read_while(
    input: impl Read,
    kind: &str,
    go_on: &mut dyn FnMut(usize) -> bool,
) -> Result<Option<Contents>> {
    let damaged = |cause: io::Error| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::input("it is damaged: it ends too soon"),
        _ => Error::input(format!("it is damaged: {cause}")),
    };
    let mut input = CrcReader::new(BufReader::new(unpacked(input).map_err(damaged)?));
    let mut line = Vec::new();
    input.by_ref().take(64).read_until(b'\n', &mut line).map_err(damaged)?;
    match String::from_utf8_lossy(&line).strip_prefix(&format!("posgame-{kind} ")) {
        Some(version) if version.trim_end() == VERSION => contents(input, go_on).map_err(damaged),
        Some(version) => Err(Error::input(format!(
            "its version is {}, and this posgame reads version {VERSION}",
            version.trim_end()
        ))),
        None => Err(Error::input(format!("it is not a {kind} of posgame's"))),
    }
}

fn contents(
    mut input: CrcReader<impl Read>,
    go_on: &mut dyn FnMut(usize) -> bool,
) -> io::Result<Option<Contents>> {
    let mut counts = [[0; 8]; 2];
    input.read_exact(counts.as_flattened_mut())?;
    let [bytes, count] = counts.map(u64::from_le_bytes);
    let (mut about, mut words, mut chunk) = (Vec::new(), Vec::new(), vec![[0; 4]; CHUNK_WORDS]);
    input.by_ref().take(bytes).read_to_end(&mut about)?;
    while (words.len() as u64) < count {
        if !go_on(size_of_val(&words[..])) {
            return Ok(None);
        }
        let chunk = &mut chunk[..(count - words.len() as u64).min(CHUNK_WORDS as u64) as usize];
        input.read_exact(chunk.as_flattened_mut())?;
        words.extend(chunk.iter().map(|&word| u32::from_le_bytes(word)));
    }
    let (sum, mut rest) = (input.crc().sum(), Vec::new());
    input.take(5).read_to_end(&mut rest)?;
    (rest == sum.to_le_bytes())
        .then_some(Some((about, words)))
        .ok_or_else(|| io::Error::other("its checksum is wrong"))
}
