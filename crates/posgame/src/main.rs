//! The `posgame` command.

fn main() {
    posgame::cli::main(std::env::args_os().collect(), Vec::new())
}
