//! Files that are written whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use tempfile::NamedTempFile;

use crate::{Control, Error, ErrorKind, FileKind, Result};

const BUFFER_BYTES: usize = 1 << 16;
const MOST_LINKS: usize = 40;

/// A path that has been found writable, and is not touched until it is written.
///
/// Prepare it before a long search, so that a mistyped folder costs nothing.
/// An ordinary file is written beside its target and then renamed: a failure
/// leaves any old file as it was, and no temporary one. A device, a pipe or
/// `/dev/stdout` is written in place. A name that ends in `.gz` is compressed.
///
/// An old file is replaced only if it is empty or of the kind that is written, unless the destination
/// is [`forced`](Self::forced).
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    /// What may be replaced; `None` for anything.
    kind: Option<FileKind>,
    target: Target,
}

#[derive(Debug)]
enum Target {
    /// An ordinary file, which need not exist, with symbolic links followed.
    Replace(PathBuf),
    Stream(File),
    StandardOutput,
}

impl Destination {
    /// Makes sure that a certificate can be written to `path`.
    pub fn prepare(path: impl AsRef<Path>) -> Result<Self> {
        Self::prepare_for(path, FileKind::Certificate)
    }

    /// The same for any kind of file.
    pub fn prepare_for(path: impl AsRef<Path>, kind: FileKind) -> Result<Self> {
        let destination = Self { kind: Some(kind), ..Self::forced(path)? };
        destination.require_replaceable().map(|()| destination)
    }

    /// Makes sure that `path` can be written, whatever it holds now.
    pub fn forced(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let target = Target::at(path).map_err(|cause| Error::writing(path, &cause))?;
        Ok(Self { path: path.to_owned(), kind: None, target })
    }

    /// This process's standard output.
    pub fn standard_output() -> Self {
        Self { path: "standard output".into(), kind: None, target: Target::StandardOutput }
    }

    /// The ordinary file that it replaces or makes, by a name that no link or `..` changes.
    pub fn file(&self) -> Option<PathBuf> {
        let Target::Replace(path) = &self.target else { return None };
        Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?))
    }

    fn require_replaceable(&self) -> Result<()> {
        match (&self.target, self.kind) {
            (Target::Replace(path), Some(kind))
                if path.metadata().is_ok_and(|old| old.len() > 0) && !kind.describes(path) =>
            {
                let path = self.path.display();
                let cause = format!("{path} is not {kind}, and would be overwritten");
                Err(Error::new(ErrorKind::Exists, cause))
            }
            _ => Ok(()),
        }
    }

    /// Whether this is standard output, under whatever name.
    pub fn is_standard_output(&self) -> bool {
        matches!(self.target, Target::StandardOutput)
    }

    /// Stores all that `contents` writes, unless it fails or `control` is stopped first.
    pub fn write(
        self,
        control: &Control,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        // A long search may have passed since it was prepared.
        self.require_replaceable()?;
        let compress = self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let fill = |out: &mut dyn Write| encode(control.guard(out), compress, contents);
        let written = match self.target {
            Target::Replace(path) => replace(&path, control, fill),
            Target::Stream(mut file) => fill(&mut file),
            Target::StandardOutput => match fill(&mut io::stdout()) {
                // A reader such as `head` has all that it wants.
                Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                written => written,
            },
        };
        written.map_err(|cause| control.stopped_or(Error::writing(&self.path, &cause)))
    }
}

impl Target {
    fn at(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        let resolved = follow_links(path);
        if let Some(metadata) = existing {
            // Opening proves the permission, and refuses a folder.
            let open = || OpenOptions::new().append(true).open(path);
            if is_standard_output(&metadata) {
                return Ok(Self::StandardOutput);
            } else if !metadata.is_file() || is_descriptor(&resolved) {
                return open().map(Self::Stream);
            }
            open()?;
        }
        let name = resolved.file_name().map(|name| name.as_encoded_bytes());
        if !name.is_some_and(|name| resolved.as_os_str().as_encoded_bytes().ends_with(name)) {
            return Err(io::Error::other("it does not name a file"));
        }
        temporary_beside(&resolved)?.close()?;
        Ok(Self::Replace(resolved))
    }
}

/// Renaming onto a symbolic link would replace the link, not its file.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = folder_of(&path).join(next),
            _ => break,
        }
    }
    path
}

/// Whether the path stands for a file that is open already, as `/dev/fd/3` does.
fn is_descriptor(path: &Path) -> bool {
    fs::canonicalize(folder_of(path))
        .is_ok_and(|folder| folder.starts_with("/proc") || folder.starts_with("/dev/fd"))
}

#[cfg(unix)]
fn is_standard_output(file: &fs::Metadata) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let output = io::stdout().as_fd().try_clone_to_owned().and_then(|fd| File::from(fd).metadata());
    let is_null = fs::metadata("/dev/null").is_ok_and(|null| null.rdev() == file.rdev());
    !is_null && output.is_ok_and(|output| (output.dev(), output.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn is_standard_output(_: &fs::Metadata) -> bool {
    false
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// How the names of the hidden files that serve `path` begin. Its own name may be too long for that.
pub(crate) fn hidden_prefix(path: &Path) -> String {
    let mut sum = Crc::new();
    sum.update(path.file_name().unwrap_or_default().as_encoded_bytes());
    format!(".posgame-{:08x}-", sum.sum())
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand, so that it gets a new file's usual permissions.
    tempfile::Builder::new()
        .prefix(&hidden_prefix(path))
        .make_in(folder_of(path), |temporary| File::create_new(temporary))
}

fn replace(
    path: &Path,
    control: &Control,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut temporary = control.track(|| temporary_beside(path))?;
    let temporary_path = temporary.path().to_owned();
    let finish = || {
        if let Ok(old) = fs::metadata(path) {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        fill(temporary.as_file_mut())?;
        temporary.as_file().sync_all()?;
        temporary.persist(path).map(drop).map_err(|failure| failure.error)
    };
    let finished = finish();
    control.untrack(&temporary_path);
    finished
}

/// Half the size of the fastest level on a large certificate, in under three times the time.
pub(crate) const COMPRESSION: Compression = Compression::new(5);

fn encode(
    mut out: impl Write,
    compress: bool,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
        contents(&mut out)?;
        out.flush()
    };
    if compress {
        let mut encoder = GzEncoder::new(out, COMPRESSION);
        buffered(&mut encoder)?;
        encoder.finish()?.flush()
    } else {
        buffered(&mut out)
    }
}
