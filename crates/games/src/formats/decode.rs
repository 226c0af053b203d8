//! Turns the bytes of a file into text whose lines end in `\n`.

use std::io::Read;

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;

use super::foreign;
use crate::{Error, ErrorKind};

/// The largest file that is read, before or after unpacking.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// What to tell someone whose file cannot be decoded.
pub(crate) const NOT_TEXT: &str = "this is not UTF-8 text; save it as UTF-8, a spreadsheet as \
    \"CSV UTF-8\", and unpack any archive but gzip first";

/// Reads UTF-8, or UTF-16 with its byte-order mark, gzipped or not.
pub(crate) fn text(input: impl Read) -> Result<String, Error> {
    let mut bytes = read_within_limit(input)?;
    if bytes.starts_with(b"\x1f\x8b") {
        bytes = read_within_limit(MultiGzDecoder::new(&bytes[..])).map_err(|e| match e.kind {
            ErrorKind::Io(_) => Error::invalid(format!("the gzip data is damaged: {}", e.cause)),
            _ => e,
        })?;
    }
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    let mut text = text.into_owned();
    // DOS programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    if text.contains(['\r', '\x0b', '\x0c']) {
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace(['\r', '\x0b', '\x0c'], "\n");
    }
    let is_unread = |c| (c < ' ' && c != '\n' && c != '\t') || (is_malformed && c == '\u{fffd}');
    if let Some((before, rest)) = text.find(is_unread).map(|at| text.split_at(at)) {
        // Checkpoints and pieces go on in binary.
        foreign::refuse_own(before)?;
        let control = rest.bytes().next().filter(u8::is_ascii);
        let found = control.map(|byte| format!("the byte {byte:#04x} is a control character, so "));
        let cause = found.unwrap_or_default() + NOT_TEXT;
        return Err(Error::invalid(cause).at(1 + before.matches('\n').count()));
    }
    Ok(without_fence(&text).map(str::to_owned).unwrap_or(text))
}

/// The inside of a Markdown code block, with its lines numbered as before.
fn without_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    let (language, lines) = inside.split_at(inside.find('\n')?);
    language.chars().all(char::is_alphanumeric).then_some(lines)
}

fn read_within_limit(input: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        let cause = format!("more than {} MiB of data, which is the limit", MAX_FILE_BYTES >> 20);
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(bytes)
}

/// The text of any other file, however it was saved.
pub fn read_text(input: impl Read, name: &str) -> Result<String, Error> {
    text(input).map_err(|error| error.within(name))
}
