use fastrand::Rng;
use posgame_kernel::{Settings, Technique, Techniques};

use crate::support::*;

/// A stone or a number is changed, dropped or added, or the other player is to move or to win.
fn mutated(rng: &mut Rng, text: &str) -> String {
    let mut lines: Vec<Vec<String>> =
        text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    let first = lines.iter().position(|words| words[0] == "goal").unwrap() + 1;
    let position = lines.iter().position(|words| words[0] == "winner").unwrap() + 1;
    for at in [rng.usize(first..position), rng.usize(first..lines.len())]
        .into_iter()
        .take(rng.usize(1..=2))
    {
        let words = &mut lines[at];
        let word = rng.usize(..words.len());
        match (rng.u8(..3), words[word].as_str()) {
            (_, "maker") => words[word] = "breaker".into(),
            (_, "breaker") => words[word] = "maker".into(),
            (0, _) if word > 0 => drop(words.remove(word)),
            (1, _) if word > 0 => words[word] = rng.u32(..20).to_string(),
            _ => words.push(rng.u32(..20).to_string()),
        }
    }
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

#[test]
fn whatever_a_changed_certificate_still_proves_is_true() {
    let mut rng = Rng::with_seed(4);
    let (mut accepted, mut rejected) = (0, 0);
    for _ in 0..1500 {
        // Without links, proofs are full of cases and dead cells.
        let techniques = if rng.bool() {
            Techniques::default().without(Technique::Links)
        } else {
            Techniques::default()
        };
        let game = random_game(&mut rng, 7);
        let (winner, text) = certificate(&game, &Settings { techniques, ..Settings::default() });
        for changed in [(); 12].map(|()| mutated(&mut rng, &text)) {
            match checked(&changed) {
                Ok(claim) if claim == (game.clone(), winner) => {}
                Ok((game, winner)) => {
                    accepted += 1;
                    assert_eq!(naive(&game), winner, "{changed}");
                }
                Err(_) => rejected += 1,
            }
        }
    }
    assert!(accepted > 500 && rejected > 5000, "{accepted} {rejected}");
}

/// On 2 x 2 Hex, whose cells are 0 1 above 2 3. The sides are 4 and 5.
fn on_two_by_two(position: &str, steps: &str) -> String {
    let names = ["a1", "b1", "a2", "b2"].map(|name| format!("vertex \"{name}\"\n")).concat();
    format!(
        "posgame-certificate 1\nrules maker-breaker\nvertices 4\n{names}sets 0\ngoal hex 2 2\n{position}\n{steps}\nend\n"
    )
}

#[test]
fn each_condition_on_a_step_is_checked() {
    let after_b1 = "owned maker 1\nto-move breaker\nwinner maker";
    let two_ways = "chain 6 4 5\ntake 0 2\nchain a 4 5\ntake 2 3\n";
    checked(&on_two_by_two(after_b1, &format!("{two_ways}cases 1 3"))).unwrap();
    checked(&on_two_by_two("to-move breaker\nwinner breaker", "theorem stealing")).unwrap();
    for (steps, cause) in [
        ("chain 9 4 5", "do not join"),
        ("chain 0 0 3", "do not join"),
        ("chain 6 4 6", "vertices or sides"),
        ("cut 3", "no winner's cut"),
        ("chain 6 4 5", "needs the winner to own vertex 2"),
        ("chain 0 1 4", "not about the whole game"),
        ("chain 0 1 4\nchain 0 2 5\njoin 0 1 4 5", "no vertex as a common end"),
        ("chain 0 1 4\nchain 0 1 2\njoin 0 1 4 5", "of neither step"),
        ("chain 4 1 5\ntake 0 2\njoin 1 1 1 5", "at most one first lemma"),
        ("chain 4 1 5\ntake 0 2\nchain 8 1 5\ntake 2 3\ncases 1 3\njoin 4 4 1 5", "zones overlap"),
        ("cases", "at least one"),
        ("take 0 1", "holds no lemma"),
        ("theorem stealing", "does not give this result"),
        ("listed", "must start here"),
        ("+", "needs the winner to move first"),
        ("+take 1 1", "needs a second lemma"),
        ("+take 0 4", "no vertex number 4"),
        ("+cases 1", "no case answers a move on 2"),
        ("+cases 1 / 2 2", "not answered yet"),
        ("+cases 1 / 2 0", "2 is not dead"),
        ("+cases 1 / / 2 0", "2 is not dead"),
        ("+chain 0 1 4\ncases 1 4", "different ends"),
        ("+dead 0 2", "2 is not dead"),
        ("+capture 0 1 2", "is not dead"),
        ("+cases 1 3\nyield 4 2 3", "is not dead"),
    ] {
        let steps =
            steps.strip_prefix('+').map_or(steps.into(), |more| format!("{two_ways}{more}"));
        let error = checked(&on_two_by_two(after_b1, &steps)).unwrap_err();
        assert!(error.cause.contains(cause), "{error} for {steps}");
    }
    let blocked = on_two_by_two(
        "owned maker 1\nowned breaker 2\nto-move breaker\nwinner maker",
        &format!("{two_ways}cases 1 3"),
    );
    assert!(checked(&blocked).unwrap_err().cause.contains("a vertex of the loser's"));
}
