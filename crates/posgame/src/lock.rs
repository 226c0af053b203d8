//! One run at a time on a checkpoint or a folder of certificates.
//!
//! The system holds the lock, so it ends with its process, also after `kill -9`.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

use crate::destination::{folder_of, follow_links, hidden_prefix};
use crate::{Control, Error, ErrorKind, Result};

/// A hidden file beside the one that it guards, which is renamed onto and so cannot hold a lock itself.
#[derive(Debug)]
pub(crate) struct Lock(NamedTempFile);

impl Lock {
    /// `None` if nothing can be written beside `path`, so that no run can replace it either.
    pub fn take(path: &Path) -> Result<Option<Self>> {
        let guarded = follow_links(path);
        let (folder, prefix) = (folder_of(&guarded), hidden_prefix(&guarded));
        let own = folder.join(format!("{prefix}lock"));
        match Control::of_saves().track(|| locked(&own)) {
            Ok(file) => {
                // What a killed run was writing.
                let entries = fs::read_dir(folder).into_iter().flatten().flatten();
                entries
                    .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix))
                    .filter(|entry| entry.path() != own)
                    .for_each(|entry| drop(fs::remove_file(entry.path())));
                Ok(Some(Self(file)))
            }
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {
                let cause = format!("{} is locked by another run", path.display());
                Err(Error::new(ErrorKind::Io, cause))
            }
            Err(_) => Ok(None),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        Control::of_saves().untrack(self.0.path());
    }
}

fn locked(path: &Path) -> io::Result<NamedTempFile> {
    loop {
        let file = File::options().append(true).create(true).open(path)?;
        // Any other failure is a file system without locks, on which a lone run must still work.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        // The last holder may have removed the file between our opening and locking it.
        let held = same_file::Handle::from_file(file.try_clone()?)?;
        if same_file::Handle::from_path(path).is_ok_and(|named| named == held) {
            return Ok(NamedTempFile::from_parts(file, TempPath::try_from_path(path)?));
        }
    }
}
