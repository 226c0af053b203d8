//! Times the recorder and the checker on Breaker's pairing strategies, spelled out move by move.

use std::convert::Infallible;
use std::error::Error;
use std::time::Instant;

use fastrand::Rng;
use posgame_model::{Game, Hypergraph, Move, Player, Question, Rules};
use posgame_proof::{Adviser, CertificateWriter, CheckLimits, Verdict, check, record};

/// Answers vertex `v` with `v ^ 1`, at next to no cost.
#[derive(Default)]
struct Partner {
    most_bytes: usize,
}

impl Adviser for Partner {
    type Error = Infallible;

    fn good_move(&mut self, game: &Game, _: Question) -> Result<Move, Infallible> {
        let answer = game.owned_by(None).find(|&v| game.owner(v ^ 1) == Some(Player::MAKER));
        Ok(answer.map_or_else(|| game.legal_moves()[0], Move::Take))
    }

    fn go_on(&mut self, bytes_held: usize) -> Result<(), Infallible> {
        self.most_bytes = self.most_bytes.max(bytes_held);
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = Rng::with_seed(1);
    for (vertices, set_count, verdict) in [
        (26, 60, Verdict::NoWinWithin(Player::MAKER, 7)),
        (64, 76, Verdict::NoWinWithin(Player::MAKER, 6)),
    ] {
        let sets = (0..set_count).map(|_| {
            let pair = rng.u32(..vertices);
            [pair, pair ^ 1, rng.u32(..vertices), rng.u32(..vertices)]
        });
        let game = Game::new(Hypergraph::numbered(vertices as usize, sets)?, Rules::MakerBreaker);
        let (question, answer) = verdict.sections()[0];

        let (mut adviser, start) = (Partner::default(), Instant::now());
        let mut writer = CertificateWriter::stating(Vec::new(), &game, None, &verdict)?;
        writer.section(question, answer)?;
        let strategy = record(&game, question, answer, &[], &mut adviser)?;
        writer.strategy(&strategy)?;
        let lines = strategy.lines();
        let certificate = writer.close()?;
        let (recording, start) = (start.elapsed(), Instant::now());
        check(&certificate[..], &CheckLimits::default())?;
        println!(
            "{vertices} vertices, {set_count} sets: {lines} lines, {} MB of text, {} MB held, \
             recorded in {recording:.2?}, checked in {:.2?}",
            certificate.len() / 1_000_000,
            adviser.most_bytes / 1_000_000,
            start.elapsed()
        );
    }
    Ok(())
}
