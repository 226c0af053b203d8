//! Verdicts and certificates about an infinite board.

use std::io::{self, Write};

use posgame_kernel::Monitor;
use posgame_model::Ending;
use posgame_model::lattice::LatticeGame;
use posgame_proof::{LatticeVerdict, LatticeWriter, Verdict};

use crate::Proof;

/// The result if the player who moves second can keep the opponent from every set.
pub(crate) fn blocked(game: &LatticeGame) -> Verdict {
    match game.rules.ending_without_set() {
        Ending::Win(player) => Verdict::Win(player),
        Ending::Draw | Ending::Score(_) => Verdict::Draw,
    }
}

/// The header for an infinite game, and then what `body` adds.
pub(crate) fn stating(
    game: &LatticeGame,
    verdict: &Verdict,
    body: impl Fn(&mut LatticeWriter<&mut dyn Write>, &Monitor) -> io::Result<()>
    + Send
    + Sync
    + 'static,
) -> Proof {
    let verdict = match *verdict {
        Verdict::Win(player) => LatticeVerdict::Win(player),
        Verdict::Draw => LatticeVerdict::Draw,
        Verdict::NoPairing => LatticeVerdict::NoPairing,
        _ => unreachable!("a certificate about an infinite board has no other result"),
    };
    let game = game.clone();
    Proof::new(move |out, name, monitor| {
        let mut writer = LatticeWriter::stating(out, &game, name, &verdict)?;
        body(&mut writer, monitor)?;
        writer.finish().map(drop)
    })
}
