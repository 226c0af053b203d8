//! The library with no threads, files or C++, and with its host's clock. `.ci/wasm` runs it under Node.js.

use std::time::Duration;

use posgame::{Checker, Game, InfiniteGame, Limit, Loader, Outcome, Solver};

#[cfg(target_family = "wasm")]
#[allow(unsafe_code, reason = "an import is declared no other way")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(target_family = "wasm")]
    posgame::set_clock(|| Duration::from_secs_f64(milliseconds() / 1e3));

    // Where the system grants no threads, the caller's own does their work.
    let solver = Solver::new().threads(2).memory(256 << 20).certify(true);
    for (spec, rules, winner) in [
        ("mnk:5,5,4", "maker-breaker", Some("maker")),
        ("mnk:4,4,4", "maker-maker", None),
        ("mnk:3,3,3", "misere", None),
        ("hj:4,2", "chooser-picker", Some("picker")),
        ("hex:4", "maker-breaker", Some("black")),
        ("chat-noir:7", "chat-noir", Some("cat")),
    ] {
        let game = Loader::new().rules(rules.parse()?).load(spec)?;
        let (solution, mut text) = (solver.solve(&game)?, Vec::new());
        solution.certificate().ok_or("no certificate")?.write(&mut text)?;
        let verified = Checker::new().about(&game).check(&text[..])?;
        assert_eq!(verified.outcome().winner().map(|player| player.name()), winner);
    }
    let pairing = solver.find_pairing(&InfiniteGame::from_spec("row:7@hex-plane")?)?;
    assert_eq!(
        pairing.outcome().and_then(|found| found.winner()).map(|p| p.name()),
        Some("breaker")
    );

    let hasty = solver.time_limit(Duration::from_millis(100));
    assert_eq!(
        hasty.solve(&Game::from_spec("mnk:9,9,6")?)?.outcome(),
        Outcome::Unknown(Limit::Time)
    );
    Ok(())
}
