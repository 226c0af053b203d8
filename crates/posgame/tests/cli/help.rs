use crate::support::run;

const COMMANDS: [&str; 9] =
    ["solve", "check", "moves", "play", "show", "convert", "games", "bench", "completions"];

#[test]
fn every_command_has_help() {
    run("").refuses("Usage");
    run("--version").exits(0).says(env!("CARGO_PKG_VERSION"));
    for command in COMMANDS {
        run("--help").exits(0).says(command);
        run(&format!("{command} --help")).exits(0).says(&format!(" {command} "));
    }
}

#[test]
fn the_manual_names_every_option() {
    let general = include_str!("../../../../docs/commands.md");
    let own_pages = [
        ("explain", include_str!("../../../../docs/explain.md")),
        ("colour", include_str!("../../../../docs/explain.md")),
        ("pairing find", include_str!("../../../../docs/pairings.md")),
        ("tiling check", include_str!("../../../../docs/tilings.md")),
        ("review", include_str!("../../../../docs/hex-records.md")),
        ("gtp", include_str!("../../../../docs/hex-records.md")),
        ("topology chain", include_str!("../../../../docs/topology.md")),
        ("topology brouwer", include_str!("../../../../docs/topology.md")),
        ("puzzle", include_str!("../../../../docs/chase.md")),
        ("tiger", include_str!("../../../../docs/chase.md")),
        ("roam", include_str!("../../../../docs/roaming.md")),
        ("census", include_str!("../../../../docs/census.md")),
        ("threshold", include_str!("../../../../docs/experiments.md")),
        ("simulate", include_str!("../../../../docs/experiments.md")),
        ("degree", include_str!("../../../../docs/graphs.md")),
        ("bandwidth", include_str!("../../../../docs/graphs.md")),
        ("kaplansky play", include_str!("../../../../docs/plane.md")),
        ("kaplansky simulate", include_str!("../../../../docs/plane.md")),
        ("shape", include_str!("../../../../docs/plane.md")),
        ("serve", include_str!("../../../../docs/serve.md")),
        ("cost", include_str!("../../../../docs/long-runs.md")),
        ("split", include_str!("../../../../docs/long-runs.md")),
        ("piece", include_str!("../../../../docs/long-runs.md")),
        ("merge", include_str!("../../../../docs/long-runs.md")),
        ("table", include_str!("../../../../docs/infinite.md")),
    ];
    for (command, page) in COMMANDS.map(|command| (command, "")).into_iter().chain(own_pages) {
        let (manual, help) =
            ([general, page].concat(), run(&format!("{command} --help")).exits(0).out);
        let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(option), "{command} {option} is not in the manual");
        }
    }
}

#[test]
fn every_familys_example_loads() {
    let listing = run("games --json").exits(0).json();
    assert!(listing["games"].as_array().unwrap().len() >= 6);
    for family in listing["games"].as_array().unwrap() {
        let example = family["example"].as_str().unwrap();
        run("games").says(example);
        run(&format!("show {example}")).exits(0).says(" to move.");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        run(&format!("completions {shell}")).exits(0).says("time-limit");
    }
    run("completions bsh").refuses("bash");
}
