//! A session on a thread of its own, where it can borrow its board and its table for as long as it is kept.

use std::panic::resume_unwind;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use posgame_conventions::{self as conventions, Refusal};
use posgame_kernel::pieces::Session;
use posgame_kernel::threads::STACK_BYTES;
use posgame_kernel::{Instant, Pause, Settings};

use crate::solver::refused;
use crate::{Error, Game, Result, Solver};

type Errand = Box<dyn FnOnce(&mut dyn Session) + Send>;

pub(super) struct Resident {
    errands: mpsc::Sender<Errand>,
    thread: JoinHandle<std::result::Result<Option<conventions::Solution>, Refusal>>,
}

impl Resident {
    pub fn new(game: &Game, solver: &Solver, pause: Arc<Pause>) -> Result<Self> {
        let settings = Settings { deadline: None, pause, ..solver.settings(Instant::now())? };
        let ((errands, waiting), own, control) =
            (mpsc::channel::<Errand>(), game.clone(), solver.control.clone());
        let serve = move || {
            let mut task =
                |session: &mut dyn Session| waiting.iter().for_each(|errand| errand(session));
            posgame_plan::split::lend(
                &own.position,
                own.ask,
                &settings,
                control.monitor(),
                &mut task,
            )
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(serve);
        let resident = Self {
            errands,
            thread: thread
                .map_err(|cause| Error::input(format!("cannot start a thread: {cause}")))?,
        };
        match resident.ask(|_| ()) {
            Ok(()) => Ok(resident),
            Err(gone) => Err(resident.finish().err().map_or(gone, |cause| refused(game, &cause))),
        }
    }

    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut dyn Session) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = mpsc::channel();
        _ = self.errands.send(Box::new(move |session| drop(reply.send(errand(session)))));
        answer.recv().map_err(|_| Error::input("the search has broken down"))
    }

    pub fn finish(self) -> std::result::Result<Option<conventions::Solution>, Refusal> {
        drop(self.errands);
        self.thread.join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}
