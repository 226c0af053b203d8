use fastrand::Rng;
use posgame_kernel::Techniques;
use posgame_proof::chase_sections;

use crate::naive::Naive;
use crate::support::*;

/// A block is lifted or added, a number is changed, a line is dropped or the mover is swapped.
fn mutated(rng: &mut Rng, text: &str) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split_whitespace().map(String::from).collect()).collect();
    for _ in 0..rng.usize(1..=2) {
        let at = rng.usize(3..lines.len());
        let words = &mut lines[at];
        let word = rng.usize(..words.len().max(1));
        match (rng.u8(..6), words.get(word).map(|word| word.parse::<i32>())) {
            (0, _) => words.clear(),
            (1 | 2, Some(Ok(_))) => drop(words.remove(word)),
            (3, Some(Ok(_))) => words.push(rng.u32(..60).to_string()),
            (_, Some(Ok(number))) => words[word] = (number + [-1, 1][rng.usize(..2)]).to_string(),
            _ => {}
        }
    }
    let text = lines.iter().map(|words| words.join(" ") + "\n").collect::<String>();
    match rng.u8(..8) {
        0 => {
            text.replace("to-move keeper", "to-move cat").replace("to-move devil", "to-move angel")
        }
        1 => {
            text.replace("to-move cat", "to-move keeper").replace("to-move angel", "to-move devil")
        }
        2 => (1..7).fold(text, |text, n| {
            text.replace(&format!("within {n}"), &format!("within {}", n - 1))
        }),
        3 => (0..7).rev().fold(text, |text, n| {
            text.replace(&format!("within {n}"), &format!("within {}", n + 1))
        }),
        _ => text,
    }
}

#[test]
fn whatever_a_changed_certificate_still_proves_is_true() {
    let mut rng = Rng::with_seed(7);
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..1500 {
        let (game, question) = (random_game(&mut rng, 10), random_question(&mut rng));
        let verdict = verdict_of(question, Naive::default().answer(&game, question));
        let text = with_solver(&game, Techniques::default(), |s| certificate(s, &game, &verdict));
        for changed in [(); 20].map(|()| mutated(&mut rng, &text)) {
            match checked(&changed) {
                Ok(claim) if claim == (game.clone(), verdict.clone()) => {}
                Ok((game, _)) if game.owned_by(None).count() > 14 => {}
                Ok((game, verdict)) => {
                    accepted += 1;
                    for (game, question, answer) in chase_sections(&game, &verdict) {
                        assert_eq!(Naive::default().answer(&game, question), answer, "{changed}");
                    }
                }
                Err(_) => rejected += 1,
            }
        }
    }
    assert!(accepted > 1000 && rejected > 10_000, "{accepted} {rejected}");
}

/// On 5 x 5 squares, with the king on 12 and steps along its row and column.
fn cross(position: &str, result: &str, section: &str, steps: &str) -> String {
    format!(
        "posgame-certificate 1\nrules angel\nfield 5 5\njumps 1 0 -1 0 0 1 0 -1\n{position}\n\
         {result}\nsection {section}\n{steps}\nend\n"
    )
}

#[test]
fn each_condition_on_a_step_is_checked() {
    let runs = |position, steps| cross(position, "winner angel", "angel wins", steps);
    let keeps = |position, steps| cross(position, "winner devil", "devil wins", steps);
    let catches = |turns: u32, steps| {
        let position = "owned devil 6 7 8 11 16 17 18\nowned angel 12\nto-move devil";
        cross(
            position,
            &format!("winner devil within {turns}"),
            &format!("devil wins within {turns}"),
            steps,
        )
    };
    let (angel, devil) = ("owned angel 12\nto-move angel", "owned angel 12\nto-move devil");
    let corner = "jump 6 1\njump 6 5\ncases 6 0 1";
    let (near, near_blocked) =
        ("owned angel 6\nto-move devil", "owned devil 5\nowned angel 6\nto-move devil");
    let cornered = "owned devil 7 11\nowned angel 6\nto-move devil";
    for sound in [
        runs(near, corner),
        keeps("owned devil 7 11 13 16 18\nowned angel 12\nto-move angel", "keep 12 1fad77f"),
        catches(1, "keep 12 within 0 1f8f63f 13"),
    ] {
        checked(&sound).unwrap();
    }
    for (text, cause) in [
        (runs(angel, "out 12"), "no jump from cell 12 leaves"),
        (runs(angel, "jump 12 2"), "not one jump"),
        (runs(angel, "jump 12 7"), "does not show as much"),
        (runs(angel, "jump 7 2\njump 12 7 0"), "exactly one block"),
        (runs(angel, "jump 7 2\ncases 7 0"), "no case answers a block on cell 2"),
        (runs(angel, "cases 12"), "at least one"),
        (runs(angel, "jump 12 7 0"), "slot 0 holds no lemma"),
        (runs(devil, corner), "not about the runner's cell"),
        (runs(near_blocked, corner), "a cell that is blocked"),
        (runs(near, "jump 6 1"), "allows 0 blocks, and 1 are due"),
        (runs(near, "jump 6 1\njump 6 5\ncases 6 0 1\ncases 6 2 0"), "different numbers"),
        (keeps(cornered, "keep 6 1fff77f 1"), "gets out through cell 5"),
        (keeps(cornered, "keep 6 1fff77f 1 5"), "more than the 1 blocks due"),
        (keeps(cornered, "keep 6 1fff75f 1"), "leaves out a cell that is free"),
        (keeps(near, "keep 6 1ffffff 6"), "cannot block the runner's cell"),
        (keeps(near, "keep 6 within 0 1ffffff"), "does not show as much"),
        (keeps(near, "keep 6 3ffffff"), "too many cells"),
        (keeps(near, "keep 25 0"), "no cell number 25"),
        (keeps(angel, "fence 12\nkeep 12 1ffffff"), "gets out from cell 12"),
        (keeps("owned angel 7\nto-move devil", "keep 7 1ffffff 2"), "no reply answers"),
        (keeps("owned angel 7 12\nto-move devil", ""), "only one runner"),
        (catches(1, "keep 12 1f8f63f 13"), "needs a number of turns"),
        (catches(1, "keep 12 within 1 1f8f63f 13"), "does not show as much"),
        (
            catches(2, "keep 13 within 0 4000 14\nkeep 12 within 1 1f8f63f 0 / 0"),
            "no reply answers",
        ),
        (cross(angel, "least-head-start 1", "devil wins", ""), "needs the keeper to move"),
        (cross(angel, "pairing", "devil wins", ""), "no such result"),
    ] {
        let error = checked(&text).unwrap_err();
        assert!(error.cause.contains(cause), "{error} for {text}");
    }
}
