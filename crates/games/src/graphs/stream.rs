//! A stream with one graph or hypergraph a line, read in constant memory however it was saved.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use serde_json::Value;

use super::six_bit::{self, Edges};
use crate::Error;
use crate::formats::decode::NOT_TEXT;
use crate::names::is_blank;

/// Enough for graph6 of 10,000 nodes.
const LONGEST_LINE: usize = 16 << 20;
const BUFFER: usize = 64 << 10;

/// Hands out the lines that are neither blank nor comments.
pub struct LineStream<'a> {
    input: BufReader<Box<dyn Read + Send + 'a>>,
    /// The lines that have ended.
    count: u64,
    is_after_return: bool,
    partial: Vec<u8>,
    /// The last line, and its graph if that was built from changes.
    last: (String, Option<Result<Edges, Error>>),
}

/// Some lines, in order.
#[derive(Default)]
pub struct Batch {
    text: String,
    lines: Vec<Held>,
}

struct Held {
    number: u64,
    range: Range<usize>,
    graph: Option<Box<Result<Edges, Error>>>,
}

/// One line of a stream.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1, over all lines.
    pub number: u64,
    /// Without blanks and headers.
    pub text: &'a str,
    /// For a line that cannot be read on its own: its graph, or why it has none.
    pub graph: Option<&'a Result<Edges, Error>>,
}

impl<'a> Line<'a> {
    /// A line that comes from no stream.
    pub fn alone(text: &'a str) -> Self {
        Self { number: 1, text: six_bit::without_header(text), graph: None }
    }
}

impl Batch {
    /// Its lines.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line<'_>> {
        self.lines.iter().map(|held| Line {
            number: held.number,
            text: &self.text[held.range.clone()],
            graph: held.graph.as_deref(),
        })
    }
}

impl<'a> LineStream<'a> {
    /// Waits for the first bytes, which tell gzip.
    pub fn new(input: impl Read + Send + 'a) -> io::Result<Self> {
        let mut input = BufReader::with_capacity(BUFFER, input);
        let input: Box<dyn BufRead + Send> = match input.fill_buf()? {
            [0x1f, ..] => Box::new(BufReader::with_capacity(BUFFER, MultiGzDecoder::new(input))),
            _ => Box::new(input),
        };
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        let input: Box<dyn Read + Send> = Box::new(decoder);
        let (count, is_after_return, partial, last) = Default::default();
        Ok(Self {
            input: BufReader::with_capacity(BUFFER, input),
            count,
            is_after_return,
            partial,
            last,
        })
    }

    /// Up to so many lines. It waits for input only while it has none, and has none only at the end.
    pub fn batch(&mut self, most: usize) -> io::Result<Batch> {
        let mut batch = Batch::default();
        while batch.lines.len() < most
            && (batch.lines.is_empty() || !self.input.buffer().is_empty())
        {
            let bytes = match self.input.fill_buf() {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (part, ending) = (&bytes[..end.unwrap_or(bytes.len())], end.map(|end| bytes[end]));
            let (used, is_over) = (part.len() + usize::from(end.is_some()), bytes.is_empty());
            let is_second_half = self.is_after_return && part.is_empty() && ending == Some(b'\n');
            self.partial.extend(&part[..part.len().min(LONGEST_LINE + 1 - self.partial.len())]);
            self.is_after_return = ending == Some(b'\r');
            self.input.consume(used);
            if is_over || (end.is_some() && !is_second_half) {
                self.end_line(&mut batch);
            }
            if is_over {
                break;
            }
        }
        Ok(batch)
    }

    fn end_line(&mut self, batch: &mut Batch) {
        self.count += 1;
        let is_too_long = self.partial.len() > LONGEST_LINE;
        let line =
            String::from_utf8_lossy(if is_too_long { &self.partial[..80] } else { &self.partial });
        // DOS programs end a file with Ctrl-Z.
        let text = six_bit::without_header(line.trim_matches(|c| is_blank(c) || c == '\x1a'));
        if is_too_long || !(text.is_empty() || text.starts_with('#')) {
            let graph = match text.strip_prefix(';') {
                _ if is_too_long => {
                    Some(Err(Error::invalid(format!("a line has at most {LONGEST_LINE} bytes"))))
                }
                _ if text.contains(['\0', '\u{fffd}']) => Some(Err(Error::invalid(NOT_TEXT))),
                Some(changes) => {
                    Some(match self.last.1.take().unwrap_or_else(|| six_bit::parse(&self.last.0)) {
                        Ok(before) => six_bit::changed(&before, changes),
                        Err(_) => Err(Error::invalid(
                            "a line with `;` changes the graph before it, and there is none",
                        )),
                    })
                }
                None => None,
            };
            text.clone_into(&mut self.last.0);
            self.last.1.clone_from(&graph);
            let range = batch.text.len()..batch.text.len() + text.len();
            batch.text += text;
            batch.lines.push(Held { number: self.count, range, graph: graph.map(Box::new) });
        }
        self.partial.clear();
    }
}

/// The names of a hypergraph's declared vertices, and of its sets' members.
type NamedSets = (Vec<String>, Vec<Vec<String>>);

/// Reads `[[1,2],[2,3]]`, or an object with that under `sets` and perhaps a list of `vertices`.
/// `None` if the line is not JSON.
pub fn line_of_sets(text: &str) -> Option<Result<NamedSets, Error>> {
    // graph6 may start with a bracket too, but has none of these, nor so few characters.
    let is_json = text.starts_with(['[', '{']) && (text.len() < 8 || text.contains(|c| c < '?'));
    is_json.then(|| {
        let value: Value = serde_json::from_str(text).map_err(|cause| {
            Error::invalid(format!("this is not JSON: {}", cause.to_string().replace("line 1 ", "")))
        })?;
        let names = |list: &Value| -> Option<Vec<_>> {
            list.as_array()?.iter().map(name_of).collect()
        };
        if let Some(key) = ["rules", "bias", "first", "owned"].iter().find(|key| value.get(key).is_some()) {
            return Err(Error::invalid(format!("a line holds only sets, and cannot give `{key}`; delete that key")));
        }
        let sets = value.get("sets").or(value.get("edges")).unwrap_or(&value).as_array();
        let sets: Option<Vec<Vec<String>>> = sets.and_then(|sets| sets.iter().map(names).collect());
        if sets.as_deref().is_some_and(is_matrix) {
            return Err(Error::invalid("this is a matrix of 0 and 1; list the members of each set"));
        }
        value.get("vertices").or(value.get("nodes")).map_or(Some(Vec::new()), names).zip(sets).ok_or_else(|| {
            Error::invalid(r#"expected sets of numbers or strings, as in [[1,2],[2,3]] or {"vertices":[1,2,3],"sets":[[1,2]]}"#)
        })
    })
}

/// `1` and `1.0` are one number.
fn name_of(value: &Value) -> Option<String> {
    match value {
        Value::String(name) => Some(name.clone()),
        Value::Number(number) if number.is_f64() => Some(number.as_f64()?.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn is_matrix(rows: &[Vec<String>]) -> bool {
    let is_bit = |name: &String| name == "0" || name == "1";
    rows.iter().any(|row| row.len() > 2) && rows.iter().flatten().all(is_bit)
}
