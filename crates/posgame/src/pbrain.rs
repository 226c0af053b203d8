//! `posgame gomocup`, under the kind of name that Gomoku's tournament managers look for.

fn main() {
    let start = ["posgame", "gomocup"].map(Into::into);
    posgame::cli::main(start.into_iter().chain(std::env::args_os().skip(1)).collect(), Vec::new())
}
