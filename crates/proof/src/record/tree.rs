//! Records the game tree of a game that has no winning sets.

use posgame_check::game::{Position, read_preamble};
use posgame_check::tree::Tree;
use posgame_check::{Budget, Lines};
use posgame_model::{Move, Player, Question, Rules, Vertex};

use super::RecordError;
use super::adviser::Interruption;
use crate::translate::{from_aim, from_player, to_move};
use crate::writer::spelled;
use crate::{Aim, MAGIC};

/// A position in which the prover is to move.
pub struct Choice {
    /// The owner of each vertex.
    pub owners: Vec<Option<Player>>,
    /// The prover.
    pub mover: Player,
    /// The stones that are left of this turn.
    pub due: u32,
    /// What Picker has offered.
    pub offer: Option<[Vertex; 2]>,
    /// Who is asked about.
    pub seeker: Player,
    /// The memory that the recorder holds.
    pub bytes_held: usize,
}

/// The start of a certificate, with the lines that give its game and the winner, or `None` for a draw.
pub fn tree_header(rules: Rules, game: &str, winner: Option<Player>) -> String {
    let result =
        winner.map_or("draw".into(), |winner| format!("winner {}", rules.player_name(winner)));
    format!("{MAGIC} 1\nrules {}\n{game}{result}\n", rules.name())
}

/// The whole certificate for a [`tree_header`], with the moves that `choose` gives.
pub fn record_tree<E>(
    header: &str,
    mut choose: impl FnMut(&Choice) -> Result<Move, E>,
) -> Result<String, RecordError<E>> {
    let (budget, mut text) = (Budget::unlimited(), String::from(header));
    Interruption::around(|interruption| {
        let mut lines = Lines::new(header.as_bytes(), &budget)?;
        let rules = read_preamble(&mut lines)?.0;
        let tree = Tree::read(rules, &mut lines)?.expect("the header is a game tree's");
        for aim in tree.verdict.aims() {
            let Aim::Answer(Question { seeker, .. }, wins) = from_aim(aim) else {
                unreachable!("it has no score")
            };
            let (name, answer) =
                (rules.players()[seeker as usize], if wins { "wins" } else { "cannot-win" });
            text += &format!("section {name} {answer}\n");
            let mut note = |at: &Position| {
                let choice = Choice {
                    owners: at.owners.iter().map(|owner| owner.map(from_player)).collect(),
                    mover: from_player(at.mover),
                    due: at.next_turn(at.mover) as u32,
                    offer: at.offer.map(|pair| pair.map(|vertex| vertex as Vertex)),
                    seeker,
                    bytes_held: budget.reserved.get() as usize + text.capacity(),
                };
                let step = choose(&choice).map_err(|error| interruption.by(error))?;
                let (keyword, vertices) = spelled(step);
                text += keyword;
                vertices.iter().for_each(|vertex| text += &format!(" {vertex}"));
                text.push('\n');
                Ok(to_move(step))
            };
            budget.briefly(|| tree.walk(aim, &budget, &mut note))?;
            text += "end\n";
        }
        Ok(text)
    })
}
