//! Tests of the `posgame` command, run as users run it.

mod bench;
mod bounds;
mod census;
mod chase;
mod check;
mod connection;
mod conventions;
mod convert;
mod cost;
mod counting;
mod experiments;
mod extra_set;
mod figures;
mod gomocup;
mod gomoku;
mod gtp;
mod help;
mod hex_records;
mod hints;
mod input;
mod known_values;
#[cfg(unix)]
mod layers;
#[cfg(unix)]
mod limits;
mod long_runs;
mod moves;
#[cfg(unix)]
mod output;
mod own_rules;
mod pg;
mod play;
mod qbf;
mod questions;
mod rank3;
mod reasons;
mod records;
mod results;
mod roam;
mod show;
mod solve;
mod strategy;
mod support;
mod sweep;
mod switching;
mod tilings;
mod topology;
mod written_games;
