//! The library's messages tell what to type on the command line. The page has boxes and buttons in place of that.

const ADVICE: [(&str, &str); 13] = [
    ("`--format ", "the format `"),
    ("`--until ", "\"Last move to read\" set to `"),
    ("`posgame census domination FILE` plays on each", "under Open, choose \"A graph\""),
    ("name a game on it, as in `domination@FILE`", "under Open, choose \"A graph\" and its game"),
    ("give the file alone, with no `@`", "under Open, choose \"A game\""),
    ("give it in place of the file's name", "give one spec, and nothing else"),
    (
        "`posgame tiling check FILE GAME` verifies it",
        "under Open, choose \"A tiling\" and its game",
    ),
    (
        "`posgame check FILE` verifies it",
        "under Open, choose \"A game, a record or a certificate\"",
    ),
    ("`posgame solve GAME --checkpoint FILE` resumes it", "only the command line resumes it"),
    ("`posgame roam` plays on the plane", "the chases on the plane are under Games"),
    (
        "give the game as `connect6 --moves \"j10 i9 l10\"`, with its own moves",
        "open `connect6`, and play its moves",
    ),
    ("; `convert --to sets` lists them", ""),
    (" (--json gives the exact fraction)", ""),
];

pub fn reworded(message: &str) -> String {
    ADVICE.iter().fold(message.into(), |text, (typed, shown)| text.replace(typed, shown))
}
