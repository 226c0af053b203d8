//! Long lines of play, memory limits and stopping.

use std::cell::Cell;

use posgame_model::{Game, Hypergraph, Move, Player, Question, Rules, Turns};
use posgame_proof::CheckErrorKind::{OutOfMemory, Stopped};
use posgame_proof::{Adviser, CertificateWriter, CheckLimits, RecordError, Verdict, check, record};

use crate::lines_of;
use crate::outcomes::{assert_fails, checked};

/// Plays the first legal move, within a memory limit.
struct Idle(usize);

impl Adviser for Idle {
    type Error = &'static str;

    fn good_move(&mut self, game: &Game, _: Question) -> Result<Move, Self::Error> {
        Ok(game.legal_moves()[0])
    }

    fn go_on(&mut self, bytes_held: usize) -> Result<(), Self::Error> {
        if bytes_held > self.0 { Err("full") } else { Ok(()) }
    }
}

fn certificate(
    game: &Game,
    verdict: &Verdict,
    memory: usize,
) -> Result<Vec<u8>, RecordError<&'static str>> {
    let mut writer = CertificateWriter::stating(Vec::new(), game, None, verdict).unwrap();
    for (question, answer) in verdict.sections() {
        writer.section(question, answer).unwrap();
        writer.strategy(&record(game, question, answer, &[], &mut Idle(memory))?).unwrap();
    }
    Ok(writer.close().unwrap())
}

/// With one token Maker never owns a pair, however long play goes on.
fn long_game() -> (Game, Verdict) {
    let mut game = Game::new(Hypergraph::numbered(3, [[0, 1]]).unwrap(), Rules::Recycled);
    game.set_turns(Turns { tokens: Some(1), ..Turns::default() });
    (game, Verdict::NoWinWithin(Player::MAKER, 30_000))
}

#[test]
fn a_very_long_line_of_play_needs_no_stack() {
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    let (game, verdict) = long_game();
    let run = move || lines_of(certificate(&game, &verdict, usize::MAX).unwrap());
    assert!(small_stack.spawn(run).unwrap().join().unwrap() > 60_000);
}

#[test]
fn the_recorder_and_the_checker_obey_their_limits() {
    let (game, verdict) = long_game();
    assert_eq!(certificate(&game, &verdict, 1 << 20), Err(RecordError::Adviser("full")));
    let text = certificate(&game, &verdict, usize::MAX).unwrap();
    let tight = CheckLimits { memory_bytes: 1 << 20, stop: None };
    assert_fails(check(&text[..], &tight), OutOfMemory, "memory limit");

    let polls = Cell::new(0);
    let stop = || polls.replace(polls.get() + 1) == 10;
    let stopped = check(&text[..], &CheckLimits { stop: Some(&stop), ..CheckLimits::default() });
    assert!(assert_fails(stopped, Stopped, "stopped") > 100);
}

#[test]
fn a_potential_decides_a_huge_board() {
    let sets = (0..5000).map(|set| Vec::from_iter(20 * set..20 * (set + 1)));
    let game = Game::new(Hypergraph::numbered(100_000, sets).unwrap(), Rules::MakerMaker);
    let text = certificate(&game, &Verdict::Draw, 100 << 20).unwrap();
    let limits = CheckLimits { memory_bytes: 100 << 20, stop: None };
    assert_eq!(check(&text[..], &limits).unwrap().verdict, Verdict::Draw);
    assert!(text.ends_with(b"strategy\npotential\nend\n"));
}

#[test]
fn too_many_offers_are_refused_before_they_are_listed() {
    let game = Game::new(Hypergraph::numbered(100_000, [[0, 1]]).unwrap(), Rules::PickerChooser);
    let verdict = Verdict::Win(Player::Other);
    let text = String::from_utf8(certificate(&game, &verdict, usize::MAX).unwrap()).unwrap();
    assert_fails(checked(text.replace("potential", "all")), OutOfMemory, "memory limit");

    let sets = (0..4).map(|pair| [2 * pair, 2 * pair + 1]);
    let game = Game::new(Hypergraph::numbered(100_000, sets).unwrap(), Rules::PickerChooser);
    assert_eq!(certificate(&game, &verdict, 1 << 30), Err(RecordError::Adviser("full")));
}
