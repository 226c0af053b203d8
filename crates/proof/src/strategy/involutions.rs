//! Strategy stealing and mirror strategies: two uses of an involution that turns one player's
//! sets into the other's.

use hashbrown::HashSet;
use posgame_model::{Game, Player, Rules, Vertex};

use super::arena::Arena;
use super::turns;
use super::view::View;
use crate::error::{Result, require};

pub(super) fn check_stealing(
    swaps: &[[Vertex; 2]],
    game: &Game,
    view: &View,
    arena: &Arena,
) -> Result<()> {
    let (prover, opponent) = (arena.prover, arena.prover.opponent());
    require!(
        arena.rules == Rules::MakerMaker && !arena.answer && view.mover == prover,
        "stealing shows only that the player to move cannot lose a maker-maker game"
    );
    let smallest = turns::smallest_later(game, prover).min(turns::next(game, prover));
    require!(
        smallest >= turns::largest(game, opponent),
        "a turn of the thief's is smaller than one of the opponent's"
    );
    let images = involution(swaps, view, arena)?;
    require_images(opponent, view, arena, |set| {
        Some(set.iter().map(|&vertex| images[vertex as usize]).collect())
    })
}

pub(super) fn check_mirror(
    swaps: &[[Vertex; 2]],
    game: &Game,
    view: &View,
    arena: &Arena,
) -> Result<()> {
    require!(
        arena.rules == Rules::Misere && !arena.answer && game.turns().are_single(),
        "a mirror shows only that a player cannot lose a misere game with one stone a turn"
    );
    let images = involution(swaps, view, arena)?;
    require!(
        view.free.count() as usize - 2 * swaps.len() == usize::from(view.mover == arena.prover),
        "a mirror must swap all free vertices, but one if its player is to move"
    );
    require_images(arena.prover, view, arena, |set| {
        let swapped = set.iter().filter(|&&vertex| images[vertex as usize] != vertex);
        let image: Vec<_> = swapped.map(|&vertex| images[vertex as usize]).collect();
        let holds_a_pair = image.iter().any(|vertex| set.binary_search(vertex).is_ok());
        (!holds_a_pair).then_some(image)
    })
}

/// The image of every vertex.
fn involution(swaps: &[[Vertex; 2]], view: &View, arena: &Arena) -> Result<Vec<Vertex>> {
    let mut images = Vec::from_iter(0..arena.vertex_count() as Vertex);
    let mut unused = view.free.clone();
    for &[one, other] in swaps {
        for vertex in [one, other] {
            let is_unused = unused.contains(arena.vertex(vertex)?);
            require!(is_unused, "vertex {vertex} is not free, or is swapped twice");
            unused.remove(vertex);
        }
        images.swap(one as usize, other as usize);
    }
    Ok(images)
}

/// Requires that each residue of `owner`'s that needs an image has one that holds a residue of the other player's.
fn require_images(
    owner: Player,
    view: &View,
    arena: &Arena,
    image_of: impl Fn(&[Vertex]) -> Option<Vec<Vertex>>,
) -> Result<()> {
    let residue = |set| Vec::from_iter(view.residue(set, arena));
    let others: HashSet<_> = view.sets_of(owner.opponent()).map(residue).collect();
    for set in view.sets_of(owner) {
        arena.budget.spend(64 + set.size as usize)?;
        if let Some(mut image) = image_of(&residue(set)) {
            image.sort_unstable();
            if others.contains(&image) {
                continue;
            }
            arena.budget.spend(arena.size())?;
            let is_inside =
                |other: &Vec<Vertex>| other.iter().all(|v| image.binary_search(v).is_ok());
            let number = arena.sets[set.index as usize].number;
            require!(
                others.iter().any(is_inside),
                "the image of set {number} holds no open set of the other player's"
            );
        }
    }
    Ok(())
}
