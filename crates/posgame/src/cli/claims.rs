//! Keeps count of the files that a run reads and writes.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;

use crate::Destination;
use crate::cli::answer::Failure;

/// What a run has read, and what it is going to write.
#[derive(Default)]
pub struct Claims {
    inputs: Mutex<Vec<Handle>>,
    outputs: Mutex<Vec<PathBuf>>,
}

impl Claims {
    /// Notes an input: a file, or `-` for standard input.
    pub fn input(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        let handle =
            if path == Path::new("-") { Handle::stdin().ok() } else { ordinary_file(path) };
        self.inputs.lock().unwrap().extend(handle);
    }

    /// Notes an output, unless another is the same file.
    pub fn output(&self, path: &Path, destination: &Destination) -> Result<(), Failure> {
        let (mut outputs, file) = (self.outputs.lock().unwrap(), destination.file());
        if file.as_ref().is_some_and(|file| outputs.contains(file)) {
            let path = path.display();
            return Err(Failure::Message(format!(
                "{path} is named for two outputs, and each needs a file of its own"
            )));
        }
        outputs.extend(file);
        Ok(())
    }

    /// The same for a checkpoint. Only its name matters here; the work looks at what it holds.
    pub fn checkpoint(&self, path: &Path) -> Result<(), Failure> {
        match (path.is_file() || !path.exists()).then(|| Destination::forced(path)) {
            Some(Ok(file)) => self.output(path, &file),
            _ => Ok(()),
        }
    }

    pub(super) fn is_input(&self, path: &Path) -> bool {
        ordinary_file(path).is_some_and(|file| self.inputs.lock().unwrap().contains(&file))
    }
}

/// Anything else is left unopened: opening a named pipe waits for its other end.
fn ordinary_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
