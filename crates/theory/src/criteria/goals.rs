//! The theorems about Hex, Y, switching games and the diameter.

use posgame_model::{Game, Matroid, Player, Shape, Vertex};
use posgame_proof::{BoardTheorem, SpanProof, Verdict, Witness};

use crate::{Argument, Effort, Halt, Plan, Proof};

/// A sentence names no more edges of a list.
const MOST_NAMED: usize = 40;

/// The theorem that decides a game with a goal, if one does.
pub fn of_goal(game: &Game, effort: &Effort) -> Result<Option<Argument>, Halt> {
    let Some(matroid) = game.matroid().filter(|_| game.is_plain_goal()) else {
        return Ok(by_board_theorem(game));
    };
    let Some(found) = posgame_switching::decide(game, matroid, &|| effort.poll().is_err()) else {
        return effort.poll().map(|()| None);
    };
    let (verdict, argument) = (Verdict::Win(found.winner), Argument::new("lehman", game));
    let words = lehman_words(game, matroid, &found.proof, &argument.title(found.winner));
    let proof = Proof::stating(game, &verdict, move |writer| writer.spans(&found.proof));
    Ok(Some(Argument { verdict: Some(verdict), proof: Some(proof), ..argument.saying(words) }))
}

fn by_board_theorem(game: &Game) -> Option<Argument> {
    let (theorem, winner) = BoardTheorem::deciding(game)?;
    let (verdict, argument) = (Verdict::Win(winner), Argument::new(theorem.name(), game));
    let words = match theorem {
        BoardTheorem::Stealing => "There is no draw, the players' tasks are alike, and a stone never hurts. So the first player could steal any strategy of the second's (Nash).".into(),
        BoardTheorem::Mirror => format!("{} has the shorter way, and answers each move with its mirror image.", argument.title(winner)),
        BoardTheorem::Parity => "The loser can last until the board is full, so the player who has the last move loses (Lagarias and Sleator).".into(),
        BoardTheorem::Diameter => "Breaker picks two nodes x and y away from Maker's edges, takes the edge between them, and then answers xz with yz and yz with xz. So they stay more than two steps apart.".into(),
    };
    let plan = match theorem {
        BoardTheorem::Mirror => Some(Plan::Mirror(winner, mirror_pairs(game))),
        BoardTheorem::Diameter => Some(Plan::Separation),
        BoardTheorem::Stealing | BoardTheorem::Parity => None,
    };
    let proof = Proof::stating(game, &verdict, move |writer| writer.board_theorem(theorem));
    Some(Argument { verdict: Some(verdict), proof: Some(proof), plan, ..argument.saying(words) })
}

/// Two triangles of the shorter side make a board that is one cell longer, and mirror each other.
fn mirror_pairs(game: &Game) -> Vec<[Vertex; 2]> {
    let Some(Shape::Hex { columns, rows }) = game.network().map(|network| network.shape()) else {
        return Vec::new();
    };
    let short = columns.min(rows);
    let cell = |along, across| {
        if columns > rows { across * columns + along } else { along * columns + across }
    };
    let triangle =
        (0..short).flat_map(|across| (0..short - across).map(move |along| (along, across)));
    triangle
        .map(|(along, across)| [cell(along, across), cell(short - across, short - 1 - along)])
        .collect()
}

fn lehman_words(game: &Game, matroid: &Matroid, proof: &SpanProof, winner: &str) -> String {
    let listed = |elements: &[Vertex]| {
        let names: Vec<_> =
            elements.iter().take(MOST_NAMED).map(|&element| game.board().name(element)).collect();
        let more = elements
            .len()
            .checked_sub(MOST_NAMED + 1)
            .map(|more| format!(" and {} more", more + 1));
        format!("{{{}{}}}", names.join(" "), more.unwrap_or_default())
    };
    let start = proof.first.map_or("Given Maker's elements".into(), |first| {
        format!("After {winner} takes {}", game.board().name(first))
    });
    let why = match &proof.witness {
        Witness::Bases([one, other]) => {
            format!(
                "each of {} and {} spans the other and is enough, so Maker mends whichever Breaker harms",
                listed(one),
                listed(other)
            )
        }
        Witness::Forests([one, other]) => format!(
            "neither {} nor {} joins the terminals, even with all other free edges, so Breaker breaks each path that Maker's move closes",
            listed(one),
            listed(other)
        ),
        Witness::Concede(conceded) => {
            let given =
                Vec::from_iter(game.owned_by(Some(Player::MAKER)).chain(conceded.iter().copied()));
            let needed = matroid.full_rank() - matroid.rank(given.iter().copied());
            let rest = Vec::from_iter(
                game.owned_by(None).filter(|element| conceded.binary_search(element).is_err()),
            );
            let is_graph = matches!(matroid, Matroid::Graphic { .. });
            let parts = if is_graph {
                format!(" between the {} parts of a partition", needed + 1)
            } else {
                String::new()
            };
            format!(
                "Maker needs {needed} of the {} free elements {}{parts}, and Breaker takes every other one",
                rest.len(),
                listed(&rest)
            )
        }
    };
    format!("{start}, {why}.")
}
