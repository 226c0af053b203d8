//! A certificate that is ready to be written.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use posgame_kernel::Monitor;
use posgame_model::Game;
use posgame_proof::{CertificateWriter, Verdict};

type Writing = dyn Fn(&mut dyn Write, Option<&str>, &Monitor) -> io::Result<()> + Send + Sync;
type Writer<'a> = CertificateWriter<&'a mut dyn Write>;

/// The proof of a solution or of an argument.
#[derive(Clone)]
pub struct Proof(Kind);

#[derive(Clone)]
enum Kind {
    Lemmas(Arc<posgame_search::Proof>),
    Other(Arc<Writing>),
}

impl Proof {
    /// The certificate that `write` gives, for a name of its game.
    pub fn new(
        write: impl Fn(&mut dyn Write, Option<&str>, &Monitor) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self(Kind::Other(Arc::new(write)))
    }

    /// The header for a finite game, and then what `body` adds.
    pub fn stating(
        game: &Game,
        verdict: &Verdict,
        body: impl Fn(&mut Writer) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::watched(game, verdict, move |writer, _| body(writer))
    }

    /// The same for a body that may take long before it writes.
    pub fn watched(
        game: &Game,
        verdict: &Verdict,
        body: impl Fn(&mut Writer, &Monitor) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let (game, verdict) = (game.clone(), verdict.clone());
        Self::new(move |out, name, monitor| {
            let mut writer = CertificateWriter::stating(out, &game, name, &verdict)?;
            body(&mut writer, monitor)?;
            writer.close().map(drop)
        })
    }

    /// Makes the proof about a goal's listed sets, or about its dual, one about the goal.
    pub fn lifted(self, game: &Game, verdict: &Verdict, is_dual: bool) -> Self {
        Self::watched(game, verdict, move |writer, monitor| {
            writer.listed(is_dual, |out| self.write(out, None, monitor))
        })
    }

    /// Its lemmas, if it is made of nothing else. Those can be joined with others.
    pub fn lemmas(&self) -> Option<&posgame_search::Proof> {
        if let Kind::Lemmas(lemmas) = &self.0 { Some(lemmas) } else { None }
    }

    /// Writes the certificate. `name` is the game's spec, if it has one.
    ///
    /// Fails with [`io::ErrorKind::Other`] soon after the monitor is stopped.
    pub fn write(&self, out: impl Write, name: Option<&str>, monitor: &Monitor) -> io::Result<()> {
        let out: &mut dyn Write = &mut Stoppable { out, monitor };
        match &self.0 {
            Kind::Lemmas(lemmas) => lemmas.write(out, name, monitor),
            Kind::Other(write) => write(out, name, monitor),
        }
    }
}

impl From<posgame_search::Proof> for Proof {
    fn from(lemmas: posgame_search::Proof) -> Self {
        Self(Kind::Lemmas(Arc::new(lemmas)))
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Proof")
    }
}

struct Stoppable<'a, W> {
    out: W,
    monitor: &'a Monitor,
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.monitor.is_stopped() {
            Err(io::Error::other("stopped"))
        } else {
            self.out.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
