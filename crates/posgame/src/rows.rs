//! Who wins k-in-a-row on the plane.

use crate::{Certificate, Checker, Error, InfiniteGame, Player, Result, Solver};

/// One cell of the table, by [`Solver::solve_row`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Row {
    /// Its game.
    pub spec: String,
    /// The winner by the checker, and not by the search. `None` if no certificate was found.
    pub winner: Option<Player>,
    /// The argument that has decided it.
    pub method: Option<String>,
    /// The certificate that was verified.
    pub certificate: Option<Certificate>,
}

impl Solver {
    /// Solves Maker-Breaker for rows of a length in so many directions, and verifies the certificate. Without a time
    /// limit it does a fixed amount of work.
    pub fn solve_row(&self, length: u32, directions: u32) -> Result<Row> {
        let spec = format!("row:{length},dirs={directions}@plane");
        let game = InfiniteGame::from_spec(&spec)?;
        let argument = self.clone().certify(true).solve_infinite(&game)?;
        let (certificate, mut text, mut winner) = (argument.certificate(), Vec::new(), None);
        if self.control.is_stopped() {
            return Err(Error::stopped());
        } else if let Some(certificate) = &certificate {
            certificate.write(&mut text).map_err(|_| Error::stopped())?;
            winner = Checker::new()
                .control(&self.control)
                .about(&game)
                .check_any(&text[..])?
                .outcome()
                .winner();
        }
        Ok(Row { spec, winner, method: winner.map(|_| argument.name().to_owned()), certificate })
    }
}
