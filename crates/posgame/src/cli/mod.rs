//! The `posgame` command. It is in the library so that the Python package can hold it too.

mod answer;
mod claims;
mod commands;
mod files;
mod findings;
mod footprint;
mod job;
mod options;
mod prompt;
mod rate;
mod rows;
mod setup;
mod supervisor;
mod units;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::commands::{
    bandwidth, bench, census, check, colour, completions, convert, cost, degree, explain, games,
    gomocup, gtp, handicap, kaplansky, moves, pairing, play, puzzle, review, roam, serve, shape,
    show, simulate, solve, split, strategy, sweep, table, threshold, tiling, topology,
};
use crate::cli::supervisor::LAUNCHER;

const AFTER_HELP: &str = "\
Examples:
  posgame solve mnk:5,5,4 --proof p.cert
  posgame check p.cert
  posgame moves my-sets.txt --first breaker
  posgame solve hj:4,2 --rules chooser-picker
  posgame sweep 'domination@grid2x{1..9}' --shortest --first both
  posgame strategy transversal:4,4
  posgame explain hj:4,2
  posgame pairing find row:9@plane -o pairing.svg
  nauty-geng -c 7 | posgame census domination
  posgame play tictactoe
  posgame serve

Exit status: 0 answered or verified, 1 certificate rejected, 2 bad input or usage,
3 a limit or a signal came first.";

/// Solves positional games, with certificates that a separate checker verifies.
#[derive(Parser)]
#[command(name = "posgame", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find who wins, and with which move
    Solve(solve::Solve),
    /// Verify a certificate, and print the statement that it proves
    Check(check::Check),
    /// Estimate what a long search would take, from samples of its tree on one thread
    Cost(cost::Cost),
    /// Cut a hard position into pieces for a job array
    Split(split::Split),
    /// Search one of those pieces
    Piece(split::Piece),
    /// Merge their results into one verified certificate
    Merge(split::Merge),
    /// Find the winner after each legal move
    Moves(moves::Moves),
    /// Solve many games, with ranges such as {1..9}, and make a table or a chart
    Sweep(sweep::Sweep),
    /// Give a win as a short case analysis, in text, LaTeX or SGF
    Strategy(strategy::Strategy),
    /// Find the fewest extra stones with which Maker wins
    Handicap(handicap::Handicap),
    /// Show which theorems decide a game, with their numbers, and its class
    Explain(explain::Explain),
    /// Find and count pairing strategies
    #[command(subcommand)]
    Pairing(pairing::Pairing),
    /// Check and find Breaker's tilings of an infinite board
    #[command(subcommand)]
    Tiling(tiling::Tiling),
    /// Find a 2-colouring in which no winning set has one colour
    #[command(alias = "color")]
    Colour(colour::Colour),
    /// Work out who wins k-in-a-row on the plane, for each length and number of directions
    Table(table::Table),
    /// Solve a game on each graph or hypergraph of a stream
    Census(census::Census),
    /// Find the bias at which the winner changes, beside the random heuristic's prediction
    Threshold(threshold::Threshold),
    /// Play seeded matches between simple players, on boards of any size
    Simulate(simulate::Simulate),
    /// Find the value of a degree game, or play its potential strategy
    Degree(degree::Degree),
    /// Find a graph's bandwidth, and solve or play its labelling game
    Bandwidth(bandwidth::Bandwidth),
    /// Solve, play or simulate Kaplansky's game in the plane
    Kaplansky(kaplansky::Kaplansky),
    /// Describe a board in the plane on which Maker builds a copy of a shape
    Shape(shape::Shape),
    /// Play in the terminal, against the computer or a friend
    Play(play::Play),
    /// Play, explore and teach in the browser
    Serve(serve::Serve),
    /// Answer one request of the page
    #[command(hide = true)]
    ServeTask(serve::Task),
    /// Find Chat Noir starts that the keeper can win, graded by difficulty
    Puzzle(puzzle::Puzzle),
    /// Play Trap the Tiger: Chat Noir from 30 blocks down, for points
    Tiger(play::tiger::Tiger),
    /// Play against a winning cat, keeper, angel or devil on the infinite board
    Roam(roam::Roam),
    /// Find which moves of a Hex or Gomoku record threw a win away
    Review(review::Review),
    /// Be the engine of HexGui, by the Go Text Protocol
    Gtp(gtp::Gtp),
    /// Be a Gomoku engine, by Gomocup's protocol
    Gomocup(gomocup::Gomocup),
    /// Find the witnesses of the Hex, connector, Sperner, Pouzet and Brouwer theorems
    Topology(topology::Topology),
    /// Draw a position in the terminal, or as SVG or TikZ
    Show(show::Show),
    /// Write a game in another file format
    Convert(convert::Convert),
    /// List the families of games
    Games(games::Games),
    /// Time the solver on a fixed suite of games
    Bench(bench::Bench),
    /// Print a shell's completion script
    Completions(completions::Completions),
}

/// Runs the command and ends the process. `launcher` starts it again, unless this executable does.
pub fn main(arguments: Vec<OsString>, launcher: Vec<OsString>) -> ! {
    LAUNCHER.get_or_init(|| launcher);
    match Cli::parse_from(arguments).command {
        Command::Solve(command) => supervisor::run(command),
        Command::Check(command) => supervisor::run(command),
        Command::Cost(command) => supervisor::run(command),
        Command::Split(command) => supervisor::run(command),
        Command::Piece(command) => supervisor::run(command),
        Command::Merge(command) => supervisor::run(command),
        Command::Moves(command) => supervisor::run(command),
        Command::Sweep(command) => supervisor::run(command),
        Command::Strategy(command) => supervisor::run(command),
        Command::Handicap(command) => supervisor::run(command),
        Command::Explain(command) => supervisor::run(command),
        Command::Pairing(command) => command.run(),
        Command::Tiling(command) => supervisor::run(command),
        Command::Colour(command) => supervisor::run(command),
        Command::Table(command) => supervisor::run(command),
        Command::Census(command) => supervisor::run(command),
        Command::Threshold(command) => supervisor::run(command),
        Command::Simulate(command) => supervisor::run(command),
        Command::Degree(command) => supervisor::run(command),
        Command::Bandwidth(command) => supervisor::run(command),
        Command::Kaplansky(command) => supervisor::run(command),
        Command::Shape(command) => supervisor::run(command),
        Command::Play(command) => supervisor::run(command),
        Command::Serve(command) => supervisor::run(command),
        Command::ServeTask(command) => supervisor::run(command.give_way()),
        Command::Puzzle(command) => supervisor::run(command),
        Command::Tiger(command) => supervisor::run(command),
        Command::Roam(command) => supervisor::run(command),
        Command::Review(command) => supervisor::run(command),
        Command::Gtp(command) => supervisor::run(command),
        Command::Gomocup(command) => supervisor::run(command),
        Command::Topology(command) => supervisor::run(command),
        Command::Show(command) => supervisor::run(command),
        Command::Convert(command) => supervisor::run(command),
        Command::Games(command) => supervisor::run(command),
        Command::Bench(command) => supervisor::run(command),
        Command::Completions(command) => {
            supervisor::run(completions::Script(command, Cli::command))
        }
    }
}
