//! The file from which a sweep goes on: a first line, and then one line of JSON for each cell that is settled.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::lock::Lock;
use crate::{AnyGame, Error, Result};

const HEADER: &str = "posgame-sweep 1";

pub(super) struct Journal {
    path: PathBuf,
    earlier: HashMap<String, Value>,
    file: Mutex<File>,
    _lock: Option<Lock>,
}

/// A digest of all that decides a game and its question, so that a file which has changed is solved again.
pub(super) fn digest(game: &AnyGame) -> String {
    let statement = match game {
        AnyGame::Finite(game) => game.statement(),
        AnyGame::Infinite(game) => format!(
            "{} {} {}",
            game.spec().unwrap_or_default(),
            game.describe_rules(),
            game.to_move()
        )
        .into_bytes(),
    };
    Sha256::digest(statement).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Journal {
    pub fn open(path: &Path) -> Result<Self> {
        let refusal = |cause: String| {
            Error::input(cause).within(format_args!("cannot go on from {}", path.display()))
        };
        if path.exists() && !path.is_file() {
            return Err(refusal("it is not an ordinary file".into()));
        }
        let (lock, mut bytes) = (Lock::take(path)?, Vec::new());
        let opened = File::options().read(true).append(true).create(true).open(path);
        let mut file = opened.map_err(|cause| Error::writing(path, &cause))?;
        file.read_to_end(&mut bytes).map_err(|cause| refusal(cause.to_string()))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.trim_start_matches('\u{feff}').lines();
        match lines.next().map(str::trim_end) {
            None | Some(HEADER) => {}
            Some(line) if line.starts_with("posgame-sweep ") => {
                return Err(refusal(format!("this posgame reads only `{HEADER}`")));
            }
            Some(_) => {
                return Err(refusal(format!(
                    "it is no sweep's checkpoint, which starts with `{HEADER}`"
                )));
            }
        }
        // A line that a crash has cut short is no JSON, and its cell is solved again.
        let entry = |line| {
            let mut record: Value = serde_json::from_str(line).ok()?;
            Some((
                record["digest"].as_str()?.to_owned(),
                Some(record["result"].take()).filter(Value::is_object)?,
            ))
        };
        let earlier = lines.filter_map(entry).collect();
        let start = if bytes.is_empty() {
            format!("{HEADER}\n")
        } else {
            "\n".repeat(usize::from(!text.ends_with('\n')))
        };
        file.write_all(start.as_bytes()).map_err(|cause| Error::writing(path, &cause))?;
        Ok(Self { path: path.into(), earlier, file: file.into(), _lock: lock })
    }

    pub fn get(&self, digest: &str) -> Option<&Value> {
        self.earlier.get(digest)
    }

    pub fn add(&self, digest: &str, result: &Value) -> Result<()> {
        let line = format!("{}\n", json!({ "digest": digest, "result": result }));
        self.file
            .lock()
            .unwrap()
            .write_all(line.as_bytes())
            .map_err(|cause| Error::writing(&self.path, &cause))
    }
}
