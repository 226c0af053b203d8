//! Spreads a stream over the cores, and hands the results out in order.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use posgame_games::{Batch, LineStream};
use posgame_kernel::Instant;

use super::extremes::Holders;
use super::{Census, Entry, Totals};
use crate::{Error, ErrorKind, Result};

/// Batches grow and shrink to take about so long.
const BATCH_TIME: Duration = Duration::from_millis(4);
const MOST_LINES: usize = 1_024;
/// So many batches for each thread may wait behind a slow one.
const BACKLOG: usize = 32;
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

type Solved = thread::Result<io::Result<Vec<Entry>>>;

impl Census {
    /// Solves every line, in constant memory. The input may be compressed with gzip.
    ///
    /// `take` gets the kept entries in order, a few at a time, with the totals so far. It ends the
    /// census by returning `false`.
    pub fn run(
        &self,
        input: impl Read + Send + 'static,
        mut take: impl FnMut(&[Entry], &Totals) -> bool,
    ) -> Result<Totals> {
        let unreadable =
            |cause| Error::new(ErrorKind::Io, format!("cannot read the stream: {cause}"));
        let (mut stream, mut totals) =
            (LineStream::new(input).map_err(unreadable)?, Totals::default());
        let size = Arc::new(AtomicUsize::new(1));
        let mut next: Box<dyn FnMut() -> io::Result<Vec<Entry>>> = match self.threads {
            1 => Box::new(move || Ok(self.solve_batch(&stream.batch(size.load(Relaxed))?, &size))),
            _ => Box::new(self.spread(stream, size).map_err(unreadable)?),
        };
        let (mut holders, starters) = (Holders::default(), self.starters());
        loop {
            let mut entries = next().map_err(unreadable)?;
            if self.solver.control.is_stopped() {
                return Err(Error::stopped());
            } else if entries.is_empty() {
                let extremal = holders.into_entries();
                totals.kept += extremal.len() as u64;
                _ = extremal.is_empty() || take(&extremal, &totals);
                return Ok(totals);
            }
            if let Some(extreme) = self.extreme {
                for entry in entries
                    .iter_mut()
                    .filter(|entry| entry.is_kept && !entry.is_bad && !entry.is_unknown)
                {
                    holders.note(entry, extreme, &starters, &mut totals);
                    entry.is_kept = false;
                }
            }
            entries.iter().for_each(|entry| totals.count(entry));
            entries.retain(Entry::is_kept);
            if !take(&entries, &totals) {
                return Ok(totals);
            }
        }
    }

    fn solve_batch(&self, batch: &Batch, size: &AtomicUsize) -> Vec<Entry> {
        let start = Instant::now();
        let entries = Vec::from_iter(batch.lines().map(|line| self.judge(line)));
        let fitting =
            BATCH_TIME.as_nanos() * entries.len() as u128 / start.elapsed().as_nanos().max(1);
        size.store((fitting as usize).clamp(1, MOST_LINES.min(2 * size.load(Relaxed))), Relaxed);
        entries
    }

    /// The workers are not waited for, since one may be blocked on the input. They end once they
    /// find the channels closed.
    fn spread(
        &self,
        stream: LineStream<'static>,
        size: Arc<AtomicUsize>,
    ) -> io::Result<impl FnMut() -> io::Result<Vec<Entry>> + use<>> {
        let (tickets, waiting) = mpsc::channel::<usize>();
        let (results, finished) = mpsc::channel::<(usize, Solved)>();
        let (source, window) =
            (Arc::new(Mutex::new((stream, waiting, false))), BACKLOG * self.threads);
        (0..window).for_each(|ticket| tickets.send(ticket).expect("the receiver is alive"));
        for _ in 0..self.threads {
            let (census, source, size, results) =
                (self.clone(), Arc::clone(&source), Arc::clone(&size), results.clone());
            let fetch = move |lines| {
                let (stream, waiting, has_ended) = &mut *source.lock().ok()?;
                let ticket = waiting.recv().ok().filter(|_| !*has_ended)?;
                let batch = stream.batch(lines);
                *has_ended = batch.as_ref().map_or(true, |batch| batch.lines().len() == 0);
                Some((ticket, batch))
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                while let Some((ticket, batch)) = fetch(size.load(Relaxed)) {
                    let solve = || batch.map(|batch| census.solve_batch(&batch, &size));
                    if results
                        .send((
                            ticket,
                            std::panic::catch_unwind(std::panic::AssertUnwindSafe(solve)),
                        ))
                        .is_err()
                    {
                        break;
                    }
                }
            })?;
        }
        let (mut due, mut early) = (0, BTreeMap::new());
        Ok(move || {
            while !early.contains_key(&due) {
                let (ticket, solved) = finished.recv().map_err(io::Error::other)?;
                early.insert(ticket, solved);
            }
            let solved = early.remove(&due).expect("it has come");
            // After the end of the input nobody wants a ticket.
            let _ = tickets.send(due + window);
            due += 1;
            solved.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
