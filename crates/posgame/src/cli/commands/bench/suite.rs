//! The cases that `bench` times.

/// A game, and the options that set up its rules, position and question.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub game: &'a str,
    /// Tells the case from the game's start under its own rules.
    pub suffix: &'static str,
    pub options: &'static [&'static str],
}

pub const fn start_of(game: &str) -> Case<'_> {
    Case { game, suffix: "", options: &[] }
}

const fn strong(game: &str) -> Case<'_> {
    Case { game, suffix: "/strong", options: &["--rules=maker-maker"] }
}

/// The bound of 8 turns fills a 4 x 4 board, as in the QBF benchmarks of these games.
const fn race(game: &str) -> Case<'_> {
    Case { game, suffix: "/within", options: &["--rules=maker-maker", "--within=8"] }
}

const fn five_by_five(suffix: &'static str, options: &'static [&'static str]) -> Case<'static> {
    Case { game: "mnk:5,5,4", suffix, options }
}

/// The suffix of a case that counts pairings.
pub const COUNT: &str = "/count";
/// The suffix of a case that solves the position after each move.
pub const OPENINGS: &str = "/openings";
/// The suffix of a case that solves the starts with the first so many seeds.
pub const STARTS: &str = "/300-starts";
pub const SEEDS: u64 = 300;
/// The suffix of a census of the graphs that `geng` lists when given [`GENG_OPTIONS`].
pub const CENSUS: &str = "/census";
pub const GENG_OPTIONS: [&str; 2] = ["-cq", "10"];

/// The suffixes of the cases of `unseen.rs`: those that constants were tuned on, and those that nothing was.
pub const UNSEEN: &str = "/unseen";
pub const HELD_OUT: &str = "/held-out";

const fn unseen(game: &str) -> Case<'_> {
    Case { game, suffix: UNSEEN, options: &[] }
}

const fn held_out(game: &str) -> Case<'_> {
    Case { game, suffix: HELD_OUT, options: &[] }
}

const BREAKERS_STRIP: &[&str] = &["--owned=maker=a1,a4", "--owned=breaker=a2", "--first=breaker"];

pub const SUITE: &[Case] = &[
    unseen("cyclic:6,19"),
    unseen("cyclic:6,29"),
    unseen("cyclic:6,31"),
    unseen("cyclic:6,37"),
    unseen("cyclic:7,23"),
    unseen("torus:5,5,6"),
    unseen("torus:5,7,7"),
    unseen("torus:5,8,8"),
    unseen("biclique:2,3,4,7"),
    held_out("sums:7,42"),
    held_out("magic:7,19,55"),
    held_out("magic:7,19,60"),
    held_out("magic:7,21,52"),
    held_out("moments:5,29"),
    held_out("moments:6,23"),
    held_out("moments:7,19"),
    held_out("quincunx:6,7"),
    held_out("quincunx:7,8"),
    held_out("rooks:7,3"),
    held_out("stairs:6,5,7"),
    held_out("stairs:6,6,6"),
    start_of("mnk:5,5,4"),
    start_of("mnk:7,4,4"),
    start_of("mnk:6,6,5"),
    start_of("mnk:7,7,5"),
    start_of("hj:4,3"),
    start_of("progression:4@13"),
    start_of("strip:11"),
    start_of("strip:12"),
    start_of("strip:13"),
    start_of("strip:14"),
    Case { game: "strip:8", suffix: "/breaker", options: BREAKERS_STRIP },
    Case { game: "strip:9", suffix: "/breaker", options: BREAKERS_STRIP },
    start_of("random:28,24,4,seed=1"),
    start_of("random:26,50,5,seed=1"),
    start_of("random:32,70,5,seed=1"),
    start_of("random:36,110,5,seed=4"),
    strong("mnk:5,5,4"),
    strong("mnk:6,5,4"),
    strong("mnk:8,4,4"),
    strong("mnk:9,4,4"),
    start_of("qubic"),
    race("polyomino:I4@4x4"),
    race("polyomino:L4@4x4"),
    race("polyomino:O4@4x4"),
    race("polyomino:S4@4x4"),
    race("polyomino:T4@4x4"),
    five_by_five("/misere", &["--rules=misere"]),
    five_by_five("/avoider-enforcer", &["--rules=avoider-enforcer"]),
    five_by_five("/picker-chooser", &["--rules=picker-chooser"]),
    five_by_five("/chooser-picker", &["--rules=chooser-picker"]),
    five_by_five("/picker-painter", &["--rules=picker-painter"]),
    Case { game: "chat-noir:11", suffix: STARTS, options: &[] },
    Case { game: "chat-noir:11", suffix: "/least-head-start", options: &["--least-head-start"] },
    start_of("chat-noir:13"),
    start_of("chat-noir:15"),
    start_of("chat-noir:17"),
    Case { game: "hex:6", suffix: OPENINGS, options: &[] },
    Case { game: "hex:7", suffix: OPENINGS, options: &[] },
    start_of("hex:7"),
    start_of("hex:8"),
    start_of("y:7"),
    start_of("connectivity@grid224x224"),
    start_of("connectivity@K448"),
    start_of("bridgit:224"),
    start_of("sim"),
    start_of("hamilton-cycle@K7"),
    start_of("hamilton-cycle@K8"),
    Case { game: "domination@grid2x13", suffix: "/shortest", options: &["--shortest"] },
    Case { game: "domination", suffix: CENSUS, options: &["--totals"] },
    Case { game: "row:9@plane", suffix: COUNT, options: &["--graph"] },
];

impl Case<'_> {
    pub fn name(&self) -> String {
        format!("{}{}", self.game, self.suffix)
    }
}
