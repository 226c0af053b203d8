//! Runs each request in a child process, within the limits, for as long as its page listens.

use std::io;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{self, Body, Bytes};
use axum::http::StatusCode;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, Command};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;
use tokio_stream::wrappers::ReceiverStream;

use crate::cli::supervisor::own_command;
use crate::page::Operation;

/// A file of 16 MiB fits, in base 64.
const MOST_BYTES: usize = 22 << 20;
const UPLOAD_TIME: Duration = Duration::from_secs(30);
/// Requests that need no search have places of their own, so that no search holds them up.
const QUICK_PLACES: usize = 8;
const QUICK_TIME: Duration = Duration::from_secs(20);
const QUICK_BYTES: u64 = 1 << 30;
/// Long enough for a cancelled search to give up its place.
const QUEUE_TIME: Duration = Duration::from_secs(3);
/// After its time limit, a child has this long to hand in its answer.
const GRACE: Duration = Duration::from_secs(30);

type Refusal = (StatusCode, String);
type Lines = mpsc::Sender<io::Result<Bytes>>;

struct Lane {
    places: Arc<Semaphore>,
    time: Duration,
    memory: u64,
}

pub struct Relay {
    quick: Lane,
    searches: Lane,
}

impl Relay {
    pub fn new(searches: usize, time: Duration, memory: u64) -> Self {
        let lane =
            |places, time, memory| Lane { places: Arc::new(Semaphore::new(places)), time, memory };
        Self {
            quick: lane(QUICK_PLACES, QUICK_TIME, memory.min(QUICK_BYTES)),
            searches: lane(searches, time, memory),
        }
    }

    /// The child's lines. Dropping them ends it.
    pub async fn start(&self, operation: Operation, body: Body) -> Result<Body, Refusal> {
        let lane = if operation.searches() { &self.searches } else { &self.quick };
        let Ok(Ok(place)) = timeout(QUEUE_TIME, lane.places.clone().acquire_owned()).await else {
            let cause = "The server is busy with as many searches as it allows. Stop one, or try again soon.";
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
                return Err((
                    StatusCode::REQUEST_TIMEOUT,
                    "The request took too long to arrive.".into(),
                ));
            }
        };
        let mut child = spawn(operation.name(), lane).map_err(|cause| {
            (StatusCode::INTERNAL_SERVER_ERROR, format!("The engine cannot be started: {cause}."))
        })?;
        let ((lines, received), time) = (mpsc::channel(4), lane.time.saturating_add(GRACE));
        tokio::spawn(async move {
            tokio::select! {
                _ = timeout(time, converse(&mut child, request, &lines)) => {}
                () = lines.closed() => {}
            }
            _ = child.kill().await;
            drop(place);
        });
        Ok(Body::from_stream(ReceiverStream::new(received)))
    }
}

fn spawn(operation: &str, lane: &Lane) -> io::Result<Child> {
    Command::from(own_command()?)
        .args(["serve-task", operation])
        .arg(format!("--time-limit={}", lane.time.as_secs_f64()))
        .arg(format!("--memory={}B", lane.memory))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
}

async fn converse(child: &mut Child, request: Bytes, lines: &Lines) -> io::Result<()> {
    child.stdin.take().expect("it is piped").write_all(&request).await?;
    let (mut output, mut chunk) = (child.stdout.take().expect("it is piped"), vec![0; 1 << 16]);
    while let count @ 1.. = output.read(&mut chunk).await? {
        lines.send(Ok(Bytes::copy_from_slice(&chunk[..count]))).await.map_err(io::Error::other)?;
    }
    Ok(())
}
