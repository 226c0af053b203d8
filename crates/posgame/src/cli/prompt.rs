//! Lines that the user types during play, or that a protocol sends.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::printable;

use crate::cli::answer::Failure;
use crate::cli::job::Job;

/// Longer input is not a line that anyone typed.
const LONGEST_LINE: u64 = 1 << 16;

/// A line that another program has sent, whose rest is dropped if it is too long. `None` is the end of input.
pub fn receive(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).replace('\u{feff}', ""))
}

/// Prompts for a line. `None` is the end of input.
pub fn ask(job: &Job, prompt: &str) -> Result<Option<String>, Failure> {
    job.print(&format!("{prompt}> "))?;
    // A failed write has been reported, and shows again at the next one.
    let _ = io::stdout().flush();
    let mut bytes = Vec::new();
    let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
    read.map_err(|cause| Failure::Message(format!("cannot read a move: {cause}")))?;
    if bytes.len() as u64 == LONGEST_LINE {
        return Err(Failure::Message(format!("a line has more than {LONGEST_LINE} bytes")));
    }
    let line = String::from_utf8_lossy(&bytes).trim().to_owned();
    // A terminal has shown the line as it was typed; a transcript needs it too.
    if bytes.is_empty() || !io::stdin().is_terminal() {
        job.print(&format!("{}\n", printable(&line)))?;
    }
    Ok((!bytes.is_empty()).then_some(line))
}
