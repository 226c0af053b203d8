//! `posgame-check FILE` verifies a certificate, and prints what it proves.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use posgame_check::{CheckErrorKind, CheckLimits, on_trust, verify};

const USAGE: &str = "Usage: posgame-check [--mebibytes N] FILE

Verifies a certificate of posgame's, plain or in gzip. FILE may be - for standard input.
The check may take N MiB of memory, by default 4096.
Exit status: 0 verified, 1 rejected, 2 unreadable, 3 out of memory.";

fn main() -> ExitCode {
    let (status, text) = run();
    let mut out: Box<dyn Write> =
        if status == 2 { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    ExitCode::from(if writeln!(out, "{text}").is_ok() { status } else { 2 })
}

fn run() -> (u8, String) {
    let (arguments, mut limits) =
        (Vec::from_iter(std::env::args_os().skip(1)), CheckLimits::default());
    let path = match &arguments[..] {
        [help] if help == "--help" || help == "-h" => return (0, USAGE.into()),
        [path] => path,
        [option, size, path] | [path, option, size] if option == "--mebibytes" => {
            let Ok(size) = size.to_string_lossy().parse::<u32>() else { return (2, USAGE.into()) };
            limits.memory_bytes = u64::from(size) << 20;
            path
        }
        _ => return (2, USAGE.into()),
    };
    let input: Box<dyn Read> = match File::open(path) {
        _ if path == "-" => Box::new(io::stdin().lock()),
        Ok(file) => Box::new(file),
        Err(error) => return (2, format!("error: cannot open {path:?}: {error}")),
    };
    match verify(input, &limits) {
        Ok(found) => (
            0,
            format!(
                "Verified: {}{}",
                found.statement,
                on_trust(&found.trusted).unwrap_or_default()
            ),
        ),
        Err(error) => match error.kind {
            CheckErrorKind::Rejected => (1, format!("Rejected: {error}")),
            CheckErrorKind::Unreadable | CheckErrorKind::TooLarge => (2, format!("error: {error}")),
            CheckErrorKind::OutOfMemory | CheckErrorKind::Stopped => {
                (3, format!("Whether the certificate is valid is unknown: {error}"))
            }
        },
    }
}
