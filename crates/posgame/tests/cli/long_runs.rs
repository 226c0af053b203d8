use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{ENDLESS, Folder, Run};

const HARD: &str = "random:32,70,5,seed=1 --threads 1";

fn nodes(run: Run) -> u64 {
    run.json()["nodes"].as_u64().unwrap()
}

fn wait_for(child: &mut Child, path: &Path) {
    while !path.exists() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn after_a_kill_the_same_command_goes_on_to_a_valid_certificate() {
    for (game, winner) in [
        (HARD, "maker"),
        ("mnk:7,5,4 --rules maker-maker --moves 'a1 d3'", "second"),
        ("hex:7 --moves a3", "white"),
    ] {
        let folder = Folder::new();
        let solve = format!("solve {game} --checkpoint saved --proof p --json");
        let mut child = folder.spawn(&format!("{solve} --checkpoint-every 10ms"));
        wait_for(&mut child, &folder.path("saved"));
        child.kill().unwrap();
        assert_eq!(Run::of(child).code, None, "{game}");
        assert_eq!(folder.run(&solve).winner(), winner);
        assert_eq!(folder.run("check p --json").winner(), winner);
    }
}

#[test]
fn a_limit_and_a_signal_save_the_work() {
    let folder = Folder::new();
    let solve = format!("solve {HARD} --checkpoint saved --json");
    let whole = nodes(folder.run(&solve).exits(0));
    // What is left is taking up the saved positions.
    assert!(nodes(folder.run(&solve).exits(0)) < whole / 4);

    folder.run(&format!("solve {ENDLESS} --checkpoint endless --time-limit 300ms")).exits(3);
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let before = fs::read(folder.path("endless")).unwrap();
        let child = folder.spawn(&format!("solve {ENDLESS} --checkpoint endless"));
        thread::sleep(Duration::from_secs(2));
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        Run::of(child).exits(3).says("unknown");
        assert!(fs::read(folder.path("endless")).unwrap() != before);
    }
    assert_eq!(folder.files(), ["endless", "saved"]);
}

#[test]
fn a_save_that_fails_leaves_the_last_good_one() {
    let folder = Folder::new();
    folder.run(&format!("solve {HARD} --checkpoint saved --time-limit 100ms")).exits(3);
    let before = fs::read(folder.path("saved")).unwrap();
    // A limit on the size of files stands in for a full disk.
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" solve {HARD} --checkpoint saved");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_posgame")]).current_dir(folder.path(""));
    let output = shell.output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("the last good checkpoint stays"));
    assert!(fs::read(folder.path("saved")).unwrap() == before);
    assert_eq!(folder.files(), ["saved"]);
}

#[test]
fn a_checkpoint_that_is_damaged_or_anothers_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.run("solve mnk:6,6,5 --checkpoint good").exits(0);
    let good = fs::read(folder.path("good")).unwrap();
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, game, cause) in [
        (good.clone(), "mnk:5,5,4", "another game: Maker-Breaker on mnk:6,6,5"),
        (good.clone(), "mnk:6,6,5 --first breaker", "another game or position"),
        (good.clone(), "mnk:6,6,5 --within 9", "another question"),
        (good[..good.len() / 2].to_vec(), "mnk:6,6,5", "damaged"),
        (changed(good.len() - 9, !good[good.len() - 9]), "mnk:6,6,5", "damaged"),
        (changed("posgame-checkpoint ".len(), b'7'), "mnk:6,6,5", "version is 7"),
        (b"my notes\n".to_vec(), "mnk:6,6,5", "not a checkpoint"),
    ] {
        fs::write(folder.path("saved"), &bytes).unwrap();
        folder.run(&format!("solve {game} --checkpoint saved")).refuses(cause);
        assert!(fs::read(folder.path("saved")).unwrap() == bytes);
    }
    folder.run("solve hex:3 --checkpoint no/such").refuses("cannot write");
    folder.run("solve hex:3 --checkpoint p --proof ./p").refuses("of its own");
    folder.run("solve hex:3 --checkpoint p --rules random-turn").refuses("random-turn");
}

#[test]
fn a_job_array_solves_a_game_in_rounds() {
    let folder = Folder::new();
    let split = format!("split {} work --pieces 4 --json", HARD.replace(" --threads 1", ""));
    assert_eq!(folder.run(&split).exits(0).json()["pieces"], 4);
    folder.run("merge work").exits(3).says("Split again");
    folder.run("piece work 5").exits(0).says("no piece 5");
    folder.run("split hex:3 work").refuses("another game");
    while folder.run("merge work --proof p").code == Some(3) {
        // One job of each round is lost.
        (1..4).for_each(|piece| {
            drop(folder.run(&format!("piece work {piece} --budget 300ms")).exits(0))
        });
        folder.run(&split).exits(0);
    }
    assert_eq!(folder.run("check p random:32,70,5,seed=1 --json").winner(), "maker");
    fs::write(folder.path("work/0000000000-1.result.gz"), "torn").unwrap();
    folder.run("merge work").exits(0).says("Maker wins").complains("passed over");
}

#[test]
fn stored_checkpoints_and_folders_are_taken_up() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/long-runs");
    for (name, game, winner) in [
        ("lemmas", "mnk:7,4,4", "breaker"),
        ("race", "mnk:5,5,4 --rules maker-maker", "draw"),
        ("attack", "gomoku --moves 'h8 a1 i7 j6'", "first"),
        ("moves", "hex:6 --moves a2", "white"),
    ] {
        let folder = Folder::new()
            .with("saved.gz", fs::read(stored.join(format!("{name}-v1.checkpoint.gz"))).unwrap());
        assert_eq!(
            folder.run(&format!("solve {game} --checkpoint saved.gz --proof p --json")).winner(),
            winner
        );
        assert_eq!(folder.run("check p --json").winner(), winner);
    }
    let merged =
        Folder::new().run(&format!("merge '{}' --json", stored.join("split-v1").display()));
    assert_eq!((merged.err.clone(), merged.winner()), (String::new(), "maker".into()));
    let check = format!("check '{}' --json", stored.join("split-v1.cert.gz").display());
    assert_eq!(Folder::new().run(&check).winner(), "white");
}
