//! Times the writer and the checker on long proofs of a small game, and on
//! short proofs of the largest.

use std::error::Error;
use std::io;
use std::time::Instant;

use fastrand::Rng;
use posgame_model::{Game, Hypergraph, Player, Rules, Vertex, limits};
use posgame_proof::{CertificateWriter, CheckLimits, Header, Slot, Step, check};

type Writer = CertificateWriter<Vec<u8>>;

const ROUNDS: usize = 300_000;
const LEAVES: usize = 4096;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = Rng::with_seed(1);
    long_proofs(&mut rng)?;
    largest_games(&mut rng)
}

/// Times a proof whose `steps` return the final slot. The winner is to move.
fn time(
    title: &str,
    board: Hypergraph,
    winner: Player,
    steps: impl FnOnce(&mut Writer) -> io::Result<Slot>,
) -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(board, Rules::MakerBreaker);
    game.set_to_move(winner);
    let start = Instant::now();
    let header = Header { game: &game, name: None, winner, symmetries: &[] };
    let mut writer = CertificateWriter::new(Vec::new(), &header)?;
    let last = steps(&mut writer)?;
    let certificate = writer.finish(last)?;
    let (writing, start) = (start.elapsed(), Instant::now());
    check(&certificate[..], &CheckLimits::default())?;
    let (checking, megabytes) = (start.elapsed(), certificate.len() / 1_000_000);
    println!("{title}: {megabytes} MB, written in {writing:.2?}, checked in {checking:.2?}");
    Ok(())
}

/// Rounds of four leaves, a move after each, and their `cases`, on 50 vertices and 70 sets.
fn long_proofs(rng: &mut Rng) -> Result<(), Box<dyn Error>> {
    let sets: Vec<_> = (0..69).map(|_| rng.choose_multiple(1..50, 5)).collect();
    let mut board = Hypergraph::numbered(50, sets)?;
    // Taking vertex 0 wins at once: for Maker it is a set, for Breaker it is in every set.
    let mut makers_board = board.clone();
    makers_board.add_set(&[0])?;
    board =
        Hypergraph::numbered(50, board.sets().chain([&[0][..]]).map(|set| [set, &[0]].concat()))?;

    // Leaf `i` avoids a quarter of the board, so that four in a row share no vertex.
    let leaves: Vec<(Vec<Vertex>, Vec<u32>)> = (0..LEAVES as u32)
        .map(|leaf| {
            let mut zone = rng.choose_multiple((1..50).filter(|v| v % 4 != leaf % 4), 24);
            rng.shuffle(&mut zone);
            let cut = |set| board.set(set as usize).iter().filter(|v| zone.contains(v)).count();
            let mut sets: Vec<_> = (0..70).filter(|&set| cut(set) >= 3).collect();
            sets.sort_by_key(|&set| std::cmp::Reverse(cut(set)));
            let mut weight = 0;
            sets.retain(|&set| {
                weight += 32 >> cut(set);
                weight < 16
            });
            (zone, sets)
        })
        .collect();

    for (winner, board) in [(Player::MAKER, makers_board), (Player::BREAKER, board)] {
        time(Rules::MakerBreaker.player_name(winner), board, winner, |writer| {
            for round in 0..ROUNDS {
                for slot in 0..4 {
                    let (zone, sets) = &leaves[(4 * round + slot as usize) % LEAVES];
                    let leaf = match (winner, slot) {
                        (Player::MAKER, _) => Step::Set(rng.u32(..70)),
                        (_, 0) => Step::Potential { zone, sets },
                        _ => Step::Pairs(zone.as_chunks().0),
                    };
                    writer.step(slot, leaf)?;
                    writer.step(slot, Step::Take { vertex: zone[0], then: slot })?;
                }
                writer.step(4, Step::Cases { lemmas: &[0, 1, 2, 3], dominated: &[] })?;
            }
            writer
                .step(0, if winner == Player::MAKER { Step::Set(69) } else { Step::Pairs(&[]) })?;
            writer.step(0, Step::Take { vertex: 0, then: 0 })?;
            Ok(0)
        })?;
    }
    Ok(())
}

fn largest_games(rng: &mut Rng) -> Result<(), Box<dyn Error>> {
    let vertices = Vec::from_iter(0..limits::VERTICES as Vertex);
    let mut board = |set_count: usize| {
        let size = limits::INCIDENCES / set_count;
        let set = |_| {
            let mut set: Vec<_> = (0..size).map(|_| rng.u32(..vertices.len() as u32)).collect();
            set[1] = set[0] ^ 1;
            set
        };
        Hypergraph::numbered(vertices.len(), (0..set_count).map(set))
    };
    time("pairs, most sets", board(limits::SETS)?, Player::BREAKER, |writer| {
        writer.step(0, Step::Pairs(vertices.as_chunks().0)).map(|()| 0)
    })?;
    for set_count in [1_000_000, 40] {
        time(
            &format!("potential, {set_count} sets"),
            board(set_count)?,
            Player::BREAKER,
            |writer| {
                let sets = Vec::from_iter(0..set_count as u32);
                writer.step(0, Step::Potential { zone: &vertices, sets: &sets }).map(|()| 0)
            },
        )?;
    }
    Ok(())
}
