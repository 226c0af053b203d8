//! `posgame serve`. The server only guards and relays: each request is answered by a [`Task`], in a
//! process of its own, which can always be ended and never takes the server with it.

mod guard;
mod http;
mod relay;
mod task;

use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use clap::{Args, value_parser};
use tokio::net::TcpListener;

pub use self::task::Task;
use crate::cli::answer::{Answer, Failure, Status};
use crate::cli::job::{Command, Job};
use crate::cli::units;
use crate::{Limit, Solver};

#[derive(Args)]
pub struct Serve {
    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8642)]
    port: u16,

    /// The address to listen on. Anyone who can reach it can use this machine's processors
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,

    /// A host name by which the page may be reached, besides localhost and any address (repeatable)
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,

    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,

    /// How many long searches run at once; more wait for their turn
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=1024))]
    searches: u16,

    /// The longest that a search may take
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = units::parse_time)]
    time_limit: Duration,

    /// The most memory for each search [default: an equal share of half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,
}

impl Command for Serve {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        let address = SocketAddr::new(self.host, self.port);
        let failed = |cause: io::Error| {
            let is_taken = cause.kind() == io::ErrorKind::AddrInUse;
            let advice = if is_taken { "; try another --port" } else { "" };
            Failure::Message(format!("cannot serve on {address}: {cause}{advice}"))
        };
        let memory =
            self.memory.unwrap_or_else(|| Solver::default_memory() / u64::from(self.searches));
        let relay = relay::Relay::new(self.searches.into(), self.time_limit, memory);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.map_err(failed)?.block_on(async {
            let listener = TcpListener::bind(address).await.map_err(failed)?;
            self.announce(listener.local_addr().map_err(failed)?, job)?;
            let router = http::router(relay, self.allow_host.clone());
            // Each answer is several short lines, which must not wait for each other.
            let listener =
                axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
            axum::serve(listener, router).await.map_err(failed)?;
            Ok(Answer::default())
        })
    }

    fn cut_short(&self, _: &Job, _: Limit) -> Answer {
        Answer { status: Status::Unknown, ..Answer::default() }
    }
}

impl Serve {
    fn announce(&self, mut address: SocketAddr, job: &Job) -> Result<(), Failure> {
        if !address.ip().is_loopback() {
            job.warn("the page has no password, and is open to whoever can reach this address");
        }
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let url = format!("http://{address}/");
        job.print(&format!("Serving {url} until Ctrl-C.\n"))?;
        if !self.no_open && io::stdout().is_terminal() && open::that_detached(&url).is_err() {
            job.warn("no browser could be started; open that address in one");
        }
        Ok(())
    }
}
