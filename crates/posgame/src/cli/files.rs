//! The files of a run. What it writes never takes the place of what it reads, of another of its
//! outputs, or of anything that is not its to replace.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::answer::Failure;
use crate::cli::job::Job;
use crate::lock::Lock;
use crate::{Certificate, Control, Destination, Error, FileKind, to_tikz};

/// The option of every command that writes files.
#[derive(Args, Clone, Copy)]
pub struct Force {
    /// Replace files that hold something else, or that this run reads
    #[arg(long, global = true)]
    force: bool,
}

impl Force {
    /// Makes sure that `path`, or `-` for standard output, can and may be written.
    pub fn destination(
        self,
        path: &Path,
        kind: FileKind,
        job: &Job,
    ) -> Result<Destination, Failure> {
        let destination = if path == Path::new("-") {
            Destination::standard_output()
        } else if self.force {
            Destination::forced(path)?
        } else if job.claims.is_input(path) {
            let path = path.display();
            return Err(Failure::taken(format!(
                "{path} is read by this run, and would be overwritten"
            )));
        } else {
            Destination::prepare_for(path, kind)?
        };
        job.claims.output(path, &destination)?;
        Ok(job.make_way_for(destination))
    }

    /// The same for a certificate, if one is asked for.
    pub fn proof(self, path: Option<&Path>, job: &Job) -> Result<Option<Destination>, Failure> {
        path.map(|path| self.destination(path, FileKind::Certificate, job)).transpose()
    }

    /// The same for a picture. Under another format's name, it would open in nothing.
    pub fn picture(self, path: &Path, job: &Job) -> Result<Picture, Failure> {
        let is_tikz = match extension(path).as_deref() {
            None | Some("svg") => false,
            Some("tex" | "tikz") => true,
            Some(_) => {
                let [svg, tex] = ["svg", "tex"].map(|end| without_gz(path).with_extension(end));
                let (svg, tex) = (svg.display(), tex.display());
                return Err(Failure::Message(format!(
                    "pictures are SVG or TikZ: try -o {svg} or -o {tex}"
                )));
            }
        };
        Ok(Picture { destination: self.destination(path, FileKind::Picture, job)?, is_tikz })
    }

    /// Makes a folder for certificates, if one is asked for.
    pub fn proofs(self, folder: Option<&Path>) -> Result<Option<Proofs>, Failure> {
        let Some(folder) = folder else { return Ok(None) };
        fs::create_dir_all(folder).map_err(|cause| unusable(folder, &cause))?;
        Ok(Some(Proofs { folder: folder.to_owned(), force: self.force, _lock: None }))
    }

    /// The same for certificates whose names, such as `line7-maker.cert`, do not say which run they are
    /// from. They all start with `prefix` and a digit, and those of two runs must not mix.
    pub fn proofs_of_one_run(
        self,
        folder: Option<&Path>,
        prefix: &str,
    ) -> Result<Option<Proofs>, Failure> {
        let Some(Proofs { folder, force, .. }) = self.proofs(folder)? else { return Ok(None) };
        let lock = Lock::take(&folder.join(format!("{prefix}*.cert")))?;
        let is_like_ours = |name: &str| {
            let rest = name.strip_prefix(prefix).filter(|_| name.ends_with(".cert"));
            rest.is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
        };
        let entries = fs::read_dir(&folder).map_err(|cause| unusable(&folder, &cause))?;
        for entry in
            entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_like_ours))
        {
            let path = entry.path();
            if !force {
                let path = path.display();
                return Err(Failure::taken(format!(
                    "{path} is left from an earlier run, and would mix with this one's"
                )));
            } else if FileKind::Certificate.describes(&path) {
                fs::remove_file(&path).map_err(|cause| unusable(&path, &cause))?;
            }
        }
        Ok(Some(Proofs { folder, force, _lock: lock }))
    }
}

/// A file, or for `-` standard input, and its name in messages.
pub fn input(path: &Path) -> crate::Result<(Box<dyn Read>, String)> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), "standard input".into()));
    }
    let file = File::open(path).map_err(|cause| Error::reading(path, cause))?;
    Ok((Box::new(file), path.to_string_lossy().into()))
}

fn without_gz(path: &Path) -> PathBuf {
    let is_packed = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
    if is_packed { path.with_extension("") } else { path.to_owned() }
}

/// In lower case, looking past `.gz`.
pub fn extension(path: &Path) -> Option<String> {
    without_gz(path).extension().map(|end| end.to_string_lossy().to_lowercase())
}

/// A file for a picture, whose name has said in which language.
pub struct Picture {
    destination: Destination,
    is_tikz: bool,
}

impl Picture {
    pub fn write(self, svg: &str, control: &Control) -> crate::Result<()> {
        let tikz = self.is_tikz.then(|| to_tikz(svg)).transpose()?;
        self.destination
            .write(control, |out| out.write_all(tikz.as_deref().unwrap_or(svg).as_bytes()))
    }
}

fn unusable(path: &Path, cause: &io::Error) -> Failure {
    Failure::Message(format!("cannot make {}: {cause}", path.display()))
}

/// A folder of certificates.
pub struct Proofs {
    folder: PathBuf,
    force: bool,
    _lock: Option<Lock>,
}

impl Proofs {
    /// Saves one under `name.cert`, and returns its path.
    pub fn save(&self, name: &str, certificate: &Certificate) -> crate::Result<PathBuf> {
        let path = self.folder.join(format!("{name}.cert"));
        let file =
            if self.force { Destination::forced(&path) } else { Destination::prepare(&path) };
        certificate.save_to(file?)?;
        Ok(path)
    }
}
