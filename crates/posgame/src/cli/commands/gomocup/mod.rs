//! `posgame gomocup`: the protocol of Gomocup, Piskvork and c-gomoku-cli.

mod allowance;
mod brain;

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, iter};

use clap::{Args, value_parser};

use self::allowance::Allowance;
use self::brain::Brain;
use crate::cli::answer::{Answer, Failure};
use crate::cli::job::{Command, Job};
use crate::cli::prompt;
use crate::{Solver, Strategy};

#[derive(Args)]
pub struct Gomocup {
    /// How many threads search, unless the manager says; a tournament allows one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,

    /// Follow this certificate of a win wherever it applies [default: gomoku.cert.gz beside the program, if it is there]
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

/// A manager gives a brain no arguments.
fn beside_the_program() -> Option<PathBuf> {
    Some(env::current_exe().ok()?.with_file_name("gomoku.cert.gz")).filter(|path| path.exists())
}

impl Command for Gomocup {
    fn run(&self, job: &Job) -> Result<Answer, Failure> {
        job.end_progress();
        let certificate = self.certificate.clone().or_else(beside_the_program);
        let strategy =
            certificate.map(|path| Strategy::of_certificate(path, &Solver::new())).transpose()?;
        let allowance =
            Allowance::new(self.threads.into(), strategy.as_ref().map_or(0, Strategy::bytes));
        let (mut brain, mut input) = (Brain::new(allowance, strategy), io::stdin().lock());
        let lines =
            iter::from_fn(|| prompt::receive(&mut input)).map(|line| line.trim().to_owned());
        let mut lines = lines.filter(|line| !line.is_empty());
        while let Some(line) = lines.next() {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let command = word.to_uppercase();
            let has_list = matches!(command.as_str(), "BOARD" | "SWAP2BOARD");
            let mut list = Vec::new();
            while let Some(entry) = has_list.then(|| lines.next()).flatten() {
                if entry.eq_ignore_ascii_case("DONE") {
                    break;
                }
                list.push(entry);
            }
            let reply = match brain.answer(&command, rest.trim(), &list) {
                _ if command == "END" => break,
                Ok(None) => continue,
                Ok(Some(reply)) => reply,
                Err(cause) => format!("ERROR {cause}"),
            };
            if !job.print(&format!("{}\n", crate::printable(&reply)))?
                || io::stdout().flush().is_err()
            {
                break;
            }
        }
        Ok(Answer::default())
    }
}
