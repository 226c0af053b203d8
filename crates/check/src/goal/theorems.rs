//! Theorems about empty Hex and Y boards, and Breaker's pairing against diameter 2.

use crate::Player::{Lead, Other};
use crate::game::goal::{Goal, Graph, Property, Shape};
use crate::{Budget, Header, Lines, Player, Position, Result, Rules};

/// `is_plain` says that the rules come to Maker-Breaker with single stones.
pub fn verify(
    Header { game, start, .. }: &Header,
    is_plain: bool,
    winner: Player,
    lines: &mut Lines,
) -> Result<()> {
    let budget = lines.budget;
    let is_empty = start.is_empty() && start.turns.are_single();
    let shape =
        if let Some(Goal::Join(network)) = &game.goal { network.shape } else { Shape::Graph };
    let is_alike = matches!(shape, Shape::Y { .. })
        || matches!(shape, Shape::Hex { columns, rows } if columns == rows);
    let mut words = lines.expect("theorem")?;
    let (proved, trusted) = match (words.word(), shape, &game.goal) {
        (b"stealing", ..) if is_empty && is_plain && is_alike => {
            (start.mover, Some("Nash's strategy stealing"))
        }
        (b"mirror", Shape::Hex { columns, rows }, _) if is_empty && is_plain && !is_alike => (
            if columns < rows { Other } else { Lead },
            Some("the mirror strategy for oblong Hex boards"),
        ),
        (b"parity", ..) if is_empty && game.rules == Rules::Misere && is_alike => (
            [start.mover, !start.mover][start.owners.len() % 2],
            Some("the theorem of Lagarias and Sleator"),
        ),
        (b"diameter-pairing", _, Some(Goal::Build(graph, Property::Diameter(2))))
            if game.rules == Rules::MakerBreaker && can_separate(graph, start, budget)? =>
        {
            (Other, None)
        }
        _ => (!winner, None),
    };
    require!(proved == winner, "that theorem does not give this result");
    words.end()?;
    lines.trusted.extend(trusted);
    Ok(())
}

/// Whether Breaker can keep some nodes x and y three steps apart, by answering xz with yz and yz with xz.
/// If one edge must be taken first, some such nodes must be out of the way of each move of Maker's.
fn can_separate(graph: &Graph, at: &Position, budget: &Budget) -> Result<bool> {
    if at.largest_turn(Lead) > 1 || at.turns.first_moves.is_some() {
        return Ok(false);
    }
    // The moves of Maker's that spoil all nodes so far.
    let mut spoilers = Vec::from_iter(at.owned_by(None));
    for [x, y] in graph.nodes().flat_map(|y| (0..y).map(move |x| [x, y])) {
        budget.spend(16 * graph.around[x].len() + 1)?;
        let detours =
            graph.around[x].iter().filter_map(|&(z, edge)| Some(vec![edge, graph.edge(z, y)?]));
        let ways = detours
            .chain(graph.edge(x, y).map(|edge| vec![edge]))
            .filter_map(|way| at.residue(&way, Lead));
        // A way of one free edge needs a move, and one of none cannot be blocked.
        let needed: usize = ways.map(|way| [2, 1, 0][way.len()]).sum();
        if needed == 1 {
            budget.spend(spoilers.len())?;
            spoilers.retain(|&edge| graph.edges[edge].iter().any(|&node| node == x || node == y));
        }
        if needed == 0 || needed == 1 && (at.mover == Other || spoilers.is_empty()) {
            return Ok(true);
        }
    }
    Ok(false)
}
