//! A proof, ready to be written.

use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;
use posgame_conventions::Proof;

use crate::destination::COMPRESSION;
use crate::{Control, Destination, Result};

/// A proof of a [`Solution`](crate::Solution) or an [`Argument`](crate::Argument). Written out, it holds the whole
/// game that it is about, and a [`Checker`](crate::Checker) verifies it.
#[derive(Debug)]
pub struct Certificate {
    proof: Proof,
    /// Only a spec: a file's name would prove nothing, and may be private.
    name: Option<String>,
    control: Control,
}

impl Certificate {
    pub(crate) fn new(proof: Proof, spec: Option<&str>, control: &Control) -> Self {
        Self { proof, name: spec.map(String::from), control: control.clone() }
    }

    pub(crate) fn of_text(text: String, control: &Control) -> Self {
        Self::new(proof_of_text(text), None, control)
    }

    /// Writes the certificate as text. Fails once the solver's [`Control`] is stopped.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.proof.write(out, self.name.as_deref(), self.control.monitor())
    }

    /// Writes a file whole or not at all, compressed if its name ends in `.gz`. An old file is
    /// replaced only if it is empty or a certificate.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_to(Destination::prepare(path)?)
    }

    /// Its text, compressed with gzip.
    pub(crate) fn packed(&self) -> io::Result<Vec<u8>> {
        let mut packer = GzEncoder::new(Vec::new(), COMPRESSION);
        self.write(&mut packer).and_then(|()| packer.finish())
    }

    pub(crate) fn save_to(&self, destination: Destination) -> Result<()> {
        destination.write(&self.control, |out| self.write(out))
    }
}

pub(crate) fn proof_of_text(text: String) -> Proof {
    Proof::new(move |out, _, _| out.write_all(text.as_bytes()))
}
