//! Does pieces, and keeps its table from one to the next.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use posgame_kernel::pieces::Setback;
use posgame_kernel::words::{Reader, put_list};
use posgame_kernel::{Limit, Pause};

use super::resident::Resident;
use super::{mark, unsealed};
use crate::{Error, Game, Result, Solver, envelope};

/// One process's part in a search.
pub struct Worker {
    statement: Vec<u8>,
    game: Game,
    solver: Solver,
    pause: Arc<Pause>,
    resident: Mutex<Option<Resident>>,
}

impl Worker {
    /// For the game of [`Scheduler::statement`](super::Scheduler::statement).
    pub fn new(statement: &[u8], solver: &Solver) -> Result<Self> {
        let (pause, resident) = Default::default();
        Ok(Self {
            statement: statement.into(),
            game: Game::from_statement(statement)?,
            solver: solver.clone(),
            pause,
            resident,
        })
    }

    /// Searches a piece for at most about `budget`, and returns its result.
    pub fn work(&self, piece: &[u8], budget: Duration) -> Result<Vec<u8>> {
        let words = unsealed(piece, "piece", &self.statement)?;
        let mut reader = Reader(&words);
        let (subject, received) =
            reader.list().zip(reader.list()).ok_or_else(|| Error::input("it is damaged"))?;
        let mut kept = self.resident.lock().unwrap_or_else(PoisonError::into_inner);
        let findings = loop {
            let is_new = kept.is_none();
            let resident = kept
                .take()
                .map_or_else(|| Resident::new(&self.game, &self.solver, self.pause.clone()), Ok)?;
            let (subject, received) = (subject.to_vec(), received.to_vec());
            self.pause.after(Some(budget));
            match resident.ask(move |session| session.work(&subject, &received))? {
                Ok(findings) => {
                    *kept = Some(resident);
                    break findings;
                }
                // Its record is full of steps that have been handed in.
                Err(Setback::Limit(Limit::Memory)) if !is_new => drop(resident.finish()),
                Err(Setback::Limit(limit)) => return Err(Error::at(crate::Limit::new(limit))),
                Err(Setback::Refused(cause)) => return Err(Error::input(cause)),
            }
        };
        let mut words = Vec::new();
        put_list(&mut words, subject);
        words.extend(findings);
        Ok(envelope::sealed("result", &mark(&self.statement), &words))
    }

    /// Makes the piece that is running hand in its result now.
    pub fn cut_short(&self) {
        self.pause.after(Some(Duration::ZERO));
    }
}
