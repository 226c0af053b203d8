//! One run of CaDiCaL.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cadical_sys::{CaDiCal, Status, TerminateFlag};
use posgame_proof::{Formula, Literal};

use crate::recorder::Recorder;
use crate::{Answer, Halt, Settings};

const POLL: Duration = Duration::from_millis(5);
/// CaDiCaL's tables, roughly. It has no memory limit, and what it learns is not counted.
const MEMORY_PER_VARIABLE: usize = 240;
const MEMORY_PER_CLAUSE: usize = 96;

pub(crate) fn solve(formula: &Formula, settings: &Settings) -> Result<Answer, Halt> {
    let tables = MEMORY_PER_VARIABLE * formula.variable_count()
        + MEMORY_PER_CLAUSE * formula.clauses().len()
        + 2 * size_of::<Literal>() * formula.literal_count();
    let room = settings.memory.checked_sub(tables).ok_or(Halt::Memory)?;
    if (settings.stop)() {
        return Err(Halt::Stopped);
    }
    // CaDiCaL's callbacks cannot borrow `stop`, so it works on a thread of its own.
    let (flag, conflicts) = (TerminateFlag::new(), settings.conflicts);
    let proof_room = settings.prove.then_some(room);
    thread::scope(|scope| {
        let ((sender, receiver), flag) = (mpsc::channel(), &flag);
        scope.spawn(move || drop(sender.send(run(formula, conflicts, proof_room, flag))));
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) if (settings.stop)() => flag.terminate(),
                Err(RecvTimeoutError::Timeout) => {}
                // The scope passes the worker's panic on.
                Err(RecvTimeoutError::Disconnected) => return Err(Halt::Stopped),
            }
        }
    })
}

fn run(
    formula: &Formula,
    conflicts: Option<u32>,
    proof_room: Option<usize>,
    flag: &TerminateFlag,
) -> Result<Answer, Halt> {
    let mut solver = CaDiCal::new();
    // It would add variables, by steps that the checker does not take.
    solver.set("factor", 0);
    let recorder = proof_room.map(|room| Rc::new(RefCell::new(Recorder::new(formula, room, flag))));
    if let Some(recorder) = &recorder {
        solver.connect_proof_tracer1(Rc::clone(recorder), true, false);
    }
    solver.connect_terminator(flag.clone());
    let variables = formula.variable_count() as Literal;
    solver.resize(variables);
    for clause in formula.clauses().take_while(|_| !flag.is_terminated()) {
        clause.iter().chain(&[0]).for_each(|&literal| solver.add(literal));
    }
    if let Some(conflicts) = conflicts {
        solver.limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX));
    }
    // A stop may have cut the formula short, and then a solution would mean nothing.
    let status = if flag.is_terminated() { Status::UNKNOWN } else { solver.solve() };
    let refutation = recorder.map(|recorder| recorder.borrow_mut().finish()).transpose()?;
    match status {
        Status::SATISFIABLE => {
            Ok(Answer::Satisfied((1..=variables).map(|v| solver.val(v) > 0).collect()))
        }
        Status::UNSATISFIABLE => Ok(Answer::Refuted(refutation)),
        Status::UNKNOWN if flag.is_terminated() => Err(Halt::Stopped),
        Status::UNKNOWN => Err(Halt::Conflicts),
    }
}
