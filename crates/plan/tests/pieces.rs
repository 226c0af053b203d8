//! Searches that are split into pieces or saved on the way, against the same searches in one go.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use posgame_conventions::{Ask, Solution, Value};
use posgame_model::{Ending, Game, Hypergraph, Player, Rules, Turns};
use posgame_plan::{solve, split};
use posgame_proof::{CheckLimits, check};
use posgame_search::findings::{Reader, Vault};
use posgame_search::session::{Session, Source};
use posgame_search::{Monitor, Settings, Technique, Techniques};

fn random_game(rng: &mut Rng, rules: Rules, count: u32, size: usize) -> Game {
    let (is_symmetric, mut sets) = (rng.bool(), Vec::new());
    for _ in 0..rng.u32(count / 2..=count * 3 / 2) {
        let set = rng.choose_multiple(0..count, size);
        sets.extend(is_symmetric.then(|| set.iter().map(|vertex| count - 1 - vertex).collect()));
        sets.push(set);
    }
    let mut game = Game::new(Hypergraph::numbered(count as usize, sets).unwrap(), rules);
    if rules.takes_bias() && count < 10 && rng.u8(..3) == 0 {
        game.set_turns(Turns { bias: [rng.u32(1..3), rng.u32(1..3)], ..Turns::default() });
    }
    game
}

fn text_of(solution: &Solution) -> String {
    let mut text = Vec::new();
    solution.proof.as_ref().unwrap().write(&mut text, None, &Monitor::default()).unwrap();
    String::from_utf8(text).unwrap()
}

fn value(game: &Game, ask: Ask) -> Value {
    solve(game, ask, &Settings::default(), &Monitor::default()).unwrap().outcome.unwrap().value
}

fn assert_is_right(game: &Game, ask: Ask, solution: &Solution) {
    assert_eq!(solution.value, value(game, ask), "{game:?}");
    let text = text_of(solution);
    let claim = check(text.as_bytes(), &CheckLimits::default())
        .unwrap_or_else(|cause| panic!("{cause} in {text}"));
    let winner =
        if let Value::Ends(Ending::Win(winner)) = solution.value { Some(winner) } else { None };
    assert_eq!((&claim.game, claim.verdict.winner()), (game, winner));
    if let (Some(turn), Ask::Value) = (&solution.best_turn, ask) {
        let mut next = game.clone();
        turn.iter().for_each(|&step| next.make(step).unwrap());
        assert_eq!(value(&next, ask), solution.value, "{turn:?} in {text}");
    }
}

/// Two workers take turns, and many of their pieces get no time at all.
fn in_pieces(game: &Game, ask: Ask, rng: &mut Rng, hasty: u32) -> (Solution, u32) {
    let off = Technique::ALL.iter().filter(|_| rng.u8(..12) == 0);
    let techniques = off.fold(Techniques::default(), |on, &(off, _)| on.without(off));
    let ([own, first, second], monitor) = (
        [Techniques::default(), Techniques::default(), techniques]
            .map(|techniques| Settings { techniques, ..Settings::default() }),
        Monitor::default(),
    );
    let (mut results, mut solution) = (0, None);
    let mut drive = |one: &mut dyn Session, other: &mut dyn Session| {
        let mut received = [Vec::new(), Vec::new()];
        let mut task = |plan: &mut dyn Session| {
            while let Some((subject, _)) = plan.next(results % 2, &|_| false) {
                assert!(plan.is_wanted(&subject));
                let worker = results as usize % 2;
                let is_hasty = results < hasty && (results == 0 || rng.u8(..4) == 0);
                [&first, &second][worker].pause.after(is_hasty.then_some(Duration::ZERO));
                let findings = if worker == 0 {
                    one.work(&subject, &received[0])
                } else {
                    other.work(&subject, &received[1])
                };
                results += 1;
                let source = Source { worker: worker as u32, result: results };
                received[worker] = plan.absorb(&subject, &findings.unwrap(), source).unwrap();
            }
        };
        solution = split::lend(game, ask, &own, &monitor, &mut task).unwrap();
    };
    let mut outer = |one: &mut dyn Session| {
        split::lend(game, ask, &second, &monitor, &mut |other| drive(one, other)).unwrap();
    };
    split::lend(game, ask, &first, &monitor, &mut outer).unwrap();
    (solution.unwrap(), results)
}

#[test]
fn maker_breaker_in_pieces_merges_into_one_certificate() {
    let (mut rng, mut split) = (Rng::with_seed(1), [0; 2]);
    for round in 0..1000 {
        // Few of Maker's wins are long enough to be split.
        if round >= 150 && split.iter().all(|&count| count > 5) {
            break;
        }
        let count = rng.u32(14..22);
        let game = random_game(&mut rng, Rules::MakerBreaker, count, 4);
        let (solution, results) = in_pieces(&game, Ask::Value, &mut rng, u32::MAX);
        assert_is_right(&game, Ask::Value, &solution);
        split[usize::from(solution.value == Value::Ends(Ending::Win(Player::MAKER)))] +=
            u32::from(results > 2);
    }
    assert!(split.iter().all(|&count| count > 5), "{split:?}");
}

const RULES: [Rules; 6] = [
    Rules::MakerBreaker,
    Rules::MakerMaker,
    Rules::Misere,
    Rules::AvoiderEnforcer,
    Rules::ChooserPicker,
    Rules::PickerPainter,
];

#[test]
fn other_games_are_split_by_moves_and_a_changed_split_proves_nothing_false() {
    let (mut rng, mut splits) = (Rng::with_seed(2), 0);
    for round in 0..400 {
        let game = random_game(&mut rng, RULES[round % RULES.len()], 7, 3);
        let ask = if rng.bool() {
            Ask::Value
        } else {
            Ask::Within(Player::BOTH[rng.usize(..2)], rng.u32(1..5))
        };
        let (solution, _) = in_pieces(&game, ask, &mut rng, 8);
        assert_is_right(&game, ask, &solution);
        let text = text_of(&solution);
        let Some((header, proof)) = text.split_once("\nsplit\n") else { continue };
        splits += 1;
        let (position, stated) = header.rsplit_once('\n').unwrap();
        let [lead, other] = Player::BOTH.map(|player| game.rules().player_name(player));
        let bounded = (0..5).flat_map(|turns| {
            [lead, other].map(|name| {
                [format!("winner {name} within {turns}"), format!("no-win {name} within {turns}")]
            })
        });
        for result in bounded.flatten().chain([
            format!("winner {lead}"),
            format!("winner {other}"),
            "draw".into(),
        ]) {
            let Ok(claim) = check(
                format!("{position}\n{result}\nsplit\n{proof}").as_bytes(),
                &CheckLimits::default(),
            ) else {
                continue;
            };
            for (question, answer) in claim.verdict.sections() {
                let truth = value(
                    &game,
                    question.within.map_or(Ask::Value, |turns| Ask::Within(question.seeker, turns)),
                );
                assert_eq!(
                    truth == Value::Ends(Ending::Win(question.seeker)),
                    answer,
                    "{result} for {stated} in {text}"
                );
            }
        }
        let (first_move, inner) = proof.split_once('\n').unwrap();
        let elsewhere = if first_move == "take 0" { "take 1" } else { "take 0" };
        for forged in ["end\n".into(), format!("{elsewhere}\n{inner}")] {
            assert!(
                check(format!("{header}\nsplit\n{forged}").as_bytes(), &CheckLimits::default())
                    .is_err()
            );
        }
    }
    assert!(splits > 100, "{splits}");
}

#[derive(Debug, Default)]
struct Drawer(Mutex<Option<Vec<u32>>>);

impl Vault for Drawer {
    fn interval(&self) -> Duration {
        Duration::from_millis(2)
    }

    fn kind(&self) -> Option<u32> {
        self.0.lock().unwrap().as_ref().map(|words| words[0])
    }

    fn restore(&self, absorb: &mut dyn FnMut(&mut Reader) -> Option<()>) -> Option<()> {
        self.0.lock().unwrap().take().map_or(Some(()), |words| absorb(&mut Reader(&words)))
    }

    fn save(&self, write: &mut dyn FnMut() -> Vec<u32>) {
        *self.0.lock().unwrap() = Some(write());
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_with_a_certificate() {
    let (mut rng, mut resumed) = (Rng::with_seed(3), 0);
    for round in 0..80 {
        let (rules, count) = [(Rules::MakerBreaker, 22), (Rules::MakerMaker, 16)][round % 2];
        let (game, vault) = (random_game(&mut rng, rules, count, 4), Arc::new(Drawer::default()));
        let solution = (0..).find_map(|run| {
            // Only the last run need want a proof.
            let settings = Settings {
                node_limit: Some(100 + 20 * run),
                prove: run % 2 == 1,
                threads: 1 + round % 3,
                vault: Some(vault.clone()),
                ..Settings::default()
            };
            resumed += u32::from(run == 3);
            solve(&game, Ask::Value, &settings, &Monitor::default())
                .unwrap()
                .outcome
                .ok()
                .filter(|found| found.proof.is_some())
        });
        assert_is_right(&game, Ask::Value, &solution.unwrap());
    }
    assert!(resumed > 10, "{resumed}");
}
