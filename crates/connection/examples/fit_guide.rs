//! Makes `src/guide/weights.bin` again. `docs/connection.md` has the recipe.

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let (Some(Ok(rounds)), [_, out]) = (arguments.first().map(|one| one.parse()), &arguments[..])
    else {
        eprintln!("usage: fit_guide ROUNDS OUT");
        return ExitCode::FAILURE;
    };
    posgame_connection::fit(rounds, |weights, figures| {
        std::fs::write(out, weights).expect("OUT can be written");
        println!("{figures}");
    });
    ExitCode::SUCCESS
}
