//! Unpacks the text, splits it into lines, and skips blank ones and comments.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::Words;
use crate::CheckErrorKind::{TooLarge, Unreadable};
use crate::limits::{COORDINATE, FILLER_BYTES, LINE_BYTES, UNPACK_ALLOWANCE, UNPACK_RATIO, within};
use crate::{Budget, CheckError, Result};

/// The meaningful lines of a certificate, with one line of lookahead.
pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    pub budget: &'a Budget<'a>,
    /// The theorems that the lines so far have rested on, and the specification does not prove.
    pub trusted: BTreeSet<&'static str>,
    /// Of the last line looked at.
    pub number: u64,
    line: Vec<u8>,
    is_unread: bool,
    is_after_cr: bool,
    bytes: u64,
    longest: usize,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a, budget: &'a Budget<'a>) -> Result<Self> {
        let (mut input, mut start) = (Watched(input, budget), Vec::new());
        input.by_ref().take(2).read_to_end(&mut start).map_err(unreadable)?;
        let (is_gzip, input) = (start == [0x1f, 0x8b], Cursor::new(start).chain(input));
        let input: Box<dyn Read> =
            if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) };
        let (trusted, number, line, is_unread, is_after_cr, bytes, longest) = Default::default();
        let input = BufReader::with_capacity(1 << 16, input);
        Ok(Self { input, budget, trusted, number, line, is_unread, is_after_cr, bytes, longest })
    }

    /// Whether no meaningful line is left.
    #[inline]
    pub fn is_finished(&mut self) -> Result<bool> {
        let mut filler = 0;
        while !self.is_unread {
            within(filler, FILLER_BYTES, "bytes of blank lines and comments in a row")?;
            if !self.read_line()? {
                return Ok(true);
            }
            self.is_unread = !matches!(self.line.trim_ascii_start(), [] | [b'#', ..]);
            filler += self.line.len();
        }
        Ok(false)
    }

    /// The next line, which must exist.
    #[inline]
    pub fn words(&mut self) -> Result<Words<'_>> {
        require!(!self.is_finished()?, "the certificate is cut short: it has no `end` line");
        self.is_unread = false;
        Ok(Words::new(&self.line))
    }

    /// The rest of the next line, which must start with `keyword`.
    pub fn expect(&mut self, keyword: &str) -> Result<Words<'_>> {
        let mut words = self.words()?;
        if words.skip(keyword) { Ok(words) } else { Err(words.unexpected(&format!("`{keyword}`"))) }
    }

    /// Whether the next line starts with `keyword`. It stays unread.
    #[inline]
    pub fn is_at(&mut self, keyword: &str) -> Result<bool> {
        Ok(!self.is_finished()? && Words::new(&self.line).skip(keyword))
    }

    /// The rest of the next line if it starts with `keyword`. Any other line stays unread.
    pub fn optional(&mut self, keyword: &str) -> Result<Option<Words<'_>>> {
        self.is_at(keyword)?.then(|| self.expect(keyword)).transpose()
    }

    /// Reads the next line if it starts with `keyword`, which must then be all of it.
    pub fn flag(&mut self, keyword: &str) -> Result<bool> {
        Ok(self.optional(keyword)?.map(Words::end).transpose()?.is_some())
    }

    /// The next line: `keyword` and some cells, each of `dimension` integers.
    pub fn cells(&mut self, keyword: &str, dimension: usize) -> Result<Vec<Vec<i64>>> {
        let (budget, mut cells) = (self.budget, Vec::new());
        let mut words = self.expect(keyword)?;
        while !words.peek().is_empty() {
            budget.reserve(4, 48 + dimension * size_of::<i64>())?;
            cells.push(
                (0..dimension)
                    .map(|_| words.integer(COORDINATE, "as a coordinate"))
                    .collect::<Result<_>>()?,
            );
        }
        Ok(cells)
    }

    /// Reads up to an LF, a CR or a CRLF. Returns false at the end of the input.
    fn read_line(&mut self) -> Result<bool> {
        self.line.clear();
        self.number += 1;
        loop {
            let piece = self.input.fill_buf().map_err(unreadable)?;
            let start = usize::from(self.is_after_cr && piece.starts_with(b"\n"));
            let line_end = memchr::memchr2(b'\n', b'\r', &piece[start..]).map(|at| start + at + 1);
            let end = line_end.unwrap_or(piece.len());
            self.line.extend_from_slice(&piece[start..end]);
            self.is_after_cr = piece[..end].ends_with(b"\r");
            self.input.consume(end);
            self.count_bytes(end)?;
            if line_end.is_some() || end == 0 {
                break;
            }
        }
        if self.number == 1 && matches!(self.line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Err(Unreadable.because("the text is UTF-16; save it as UTF-8"));
        } else if self.number == 1 && self.line.starts_with("\u{feff}".as_bytes()) {
            self.line.drain(..3);
        }
        self.number -= u64::from(self.line.is_empty());
        Ok(!self.line.is_empty())
    }

    fn count_bytes(&mut self, count: usize) -> Result<()> {
        self.bytes += count as u64;
        if self.bytes > UNPACK_ALLOWANCE + UNPACK_RATIO * self.budget.bytes_read.get() {
            return Err(TooLarge.because(format_args!(
                "the gzip data unpacks to more than {UNPACK_RATIO} times its size, which is the \
                 limit; if you trust the file, unpack it first"
            )));
        } else if self.line.len() > self.longest {
            // A byte costs itself and half a parsed number, in vectors that double.
            let length = within(self.line.len(), LINE_BYTES, "bytes in a line")?;
            self.budget.reserve(length - std::mem::replace(&mut self.longest, length), 10)?;
        }
        self.budget.spend(count)
    }
}

/// Counts the raw bytes, and stops on request: gzip can go on for ever without yielding a byte.
struct Watched<'a, R>(R, &'a Budget<'a>);

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.1.spend(usize::MAX).map_err(io::Error::other)?;
            let result = self.0.read(buffer);
            if !result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {
                let failed = |error| Unreadable.because(format_args!("cannot read: {error}"));
                let count = result.map_err(failed).map_err(io::Error::other)?;
                self.1.bytes_read.update(|bytes| bytes + count as u64);
                return Ok(count);
            }
        }
    }
}

/// Our own errors come through the decoder as they are. Any other is the decoder's.
fn unreadable(error: io::Error) -> CheckError {
    let of_gzip = |error| Unreadable.because(format_args!("cannot unpack the gzip data: {error}"));
    error.downcast().unwrap_or_else(of_gzip)
}
