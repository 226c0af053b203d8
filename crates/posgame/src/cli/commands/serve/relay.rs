//! Runs each request in a child process, within the limits, for as long as its page listens.
//!
//! Each kind of work has a lane of its own, with a queue in order of arrival. So no search holds a reply up.

use std::io;
use std::num::NonZeroUsize;
use std::process::Stdio;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use axum::body::{self, Body, Bytes, HttpBody};
use axum::http::StatusCode;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStdout, Command};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;
use tokio_stream::wrappers::ReceiverStream;

use crate::cli::supervisor::own_command;
use crate::page::{Effort, Operation};

/// A file of 16 MiB fits, in base 64.
const MOST_BYTES: usize = 22 << 20;
/// The MiB of all requests that run or wait. Each counts for at least one.
const ROOM: usize = 512;
const UPLOAD_TIME: Duration = Duration::from_secs(30);
const QUICK_TIME: Duration = Duration::from_secs(20);
const QUICK_BYTES: u64 = 1 << 30;
/// What is left to each of many replies at once.
const LEAST_BYTES: u64 = 96 << 20;
/// A search that must wait is tried for so long meanwhile, since most need no longer.
const TRIAL_TIME: Duration = Duration::from_secs(3);
/// After its time limit, a child has this long to hand in its answer.
const GRACE: Duration = Duration::from_secs(30);

type Refusal = (StatusCode, String);
type Lines = mpsc::Sender<io::Result<Bytes>>;

struct Lane {
    places: Semaphore,
    size: usize,
    time: Duration,
    memory: u64,
    /// Whether its children get fewer threads and less memory the more of them run.
    is_shared: bool,
    niceness: u8,
}

pub struct Relay {
    room: Arc<Semaphore>,
    quick: Lane,
    replies: Lane,
    brief: Lane,
    searches: Lane,
}

impl Relay {
    pub fn new(searches: usize, time: Duration, memory: u64) -> Self {
        let lane = |size, niceness| Lane {
            places: Semaphore::new(size),
            size,
            time,
            memory,
            is_shared: false,
            niceness,
        };
        Self {
            room: Arc::new(Semaphore::new(ROOM)),
            quick: Lane { time: QUICK_TIME, memory: memory.min(QUICK_BYTES), ..lane(8, 0) },
            replies: Lane { is_shared: true, ..lane(64, 0) },
            brief: Lane { is_shared: true, memory: memory.min(QUICK_BYTES), ..lane(8, 5) },
            searches: lane(searches, 19),
        }
    }

    /// The child's lines. Dropping them ends it.
    pub async fn start(self: Arc<Self>, operation: Operation, body: Body) -> Result<Body, Refusal> {
        let bytes = body.size_hint().upper().unwrap_or(u64::MAX).min(MOST_BYTES as u64);
        let Ok(room) = self.room.clone().try_acquire_many_owned((bytes >> 20) as u32 + 1) else {
            let cause = "The server has as many requests as it can hold. Try again soon.";
            return Err((StatusCode::TOO_MANY_REQUESTS, cause.into()));
        };
        let request = match timeout(UPLOAD_TIME, body::to_bytes(body, MOST_BYTES)).await {
            Ok(Ok(request)) => request,
            Ok(Err(_)) => {
                let cause =
                    "That is too large for the page, which takes 16 MiB. Use the command line.";
                return Err((StatusCode::PAYLOAD_TOO_LARGE, cause.into()));
            }
            Err(_) => {
                let cause = "The request took too long to arrive.";
                return Err((StatusCode::REQUEST_TIMEOUT, cause.into()));
            }
        };
        let (lines, received) = mpsc::channel(4);
        tokio::spawn(async move {
            tokio::select! {
                served = self.serve(operation, &request, &lines) => if let Err(cause) = served {
                    let error = json!({ "error": format!("The engine has failed: {cause}") });
                    _ = send(&lines, format!("{error}\n").into()).await;
                },
                () = lines.closed() => {}
            }
            drop(room);
        });
        Ok(Body::from_stream(ReceiverStream::new(received)))
    }

    async fn serve(&self, operation: Operation, request: &[u8], lines: &Lines) -> io::Result<()> {
        let lane = match operation.effort() {
            Effort::Quick => &self.quick,
            Effort::Reply => &self.replies,
            Effort::Brief => &self.brief,
            Effort::Search => &self.searches,
        };
        let turn = lane.places.acquire();
        tokio::pin!(turn);
        let _place = tokio::select! {
            biased;
            place = &mut turn => place,
            trial = self.trial(operation, request), if operation.effort() == Effort::Search => {
                if let Some(answer) = trial {
                    return send(lines, answer.into()).await;
                }
                send(lines, format!("{}\n", json!({ "isWaiting": true })).into()).await?;
                turn.await
            }
        };
        let (_child, mut output) = lane.spawn(operation, request).await?;
        let relaying = async {
            let mut chunk = vec![0; 1 << 16];
            while let count @ 1.. = output.read(&mut chunk).await? {
                send(lines, Bytes::copy_from_slice(&chunk[..count])).await?;
            }
            Ok(())
        };
        timeout(lane.time.saturating_add(GRACE), relaying).await?
    }

    /// All the lines of a search, if it ends soon and at no limit.
    async fn trial(&self, operation: Operation, request: &[u8]) -> Option<String> {
        let (_place, mut text) = (self.brief.places.acquire().await, String::new());
        let (_child, mut output) = self.brief.spawn(operation, request).await.ok()?;
        timeout(TRIAL_TIME, output.read_to_string(&mut text)).await.ok()?.ok()?;
        let last: Value = serde_json::from_str(text.lines().last()?).ok()?;
        ["limit", "progress"].iter().all(|key| last.get(key).is_none()).then_some(text)
    }
}

impl Lane {
    /// A child that has been told the request, and which ends when it is dropped.
    async fn spawn(
        &self,
        operation: Operation,
        request: &[u8],
    ) -> io::Result<(Child, ChildStdout)> {
        let sharers = if self.is_shared { self.size - self.places.available_permits() } else { 1 };
        let threads = (available_parallelism().map_or(1, NonZeroUsize::get) / sharers).max(1);
        // By the square, all shares together stay below two whole ones.
        let memory = (self.memory / (sharers as u64).pow(2)).max(LEAST_BYTES).min(self.memory);
        let mut child = Command::from(own_command()?)
            .args(["serve-task", operation.name()])
            .arg(format!("--time-limit={}", self.time.as_secs_f64()))
            .arg(format!("--memory={memory}B"))
            .arg(format!("--threads={threads}"))
            .arg(format!("--niceness={}", self.niceness))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        child.stdin.take().expect("it is piped").write_all(request).await?;
        let output = child.stdout.take().expect("it is piped");
        Ok((child, output))
    }
}

async fn send(lines: &Lines, bytes: Bytes) -> io::Result<()> {
    lines.send(Ok(bytes)).await.map_err(io::Error::other)
}
