//! Pairings that block every dangerous set.

use posgame_model::{Player, Rules, Vertex};

use super::arena::Arena;
use super::avoidance::takes_last_vertex;
use super::view::View;
use crate::error::{Result, require};

pub(super) fn check(pairs: &[[Vertex; 2]], view: &View, arena: &Arena) -> Result<()> {
    let is_recycled = arena.rules == Rules::Recycled;
    let mut partners = vec![None; arena.vertex_count()];
    // An avoider who does not move last can also stay off one vertex, which is given as its own partner.
    let mut may_shun = arena.rules.is_avoidance() && !takes_last_vertex(arena.prover, view);
    for &[one, other] in pairs {
        let is_shunned = one == other && std::mem::take(&mut may_shun);
        for (vertex, partner) in [(one, other), (other, one)].into_iter().skip(is_shunned.into()) {
            let earlier = partners[arena.vertex(vertex)? as usize].replace(partner);
            require!(earlier.is_none(), "vertex {vertex} is paired twice");
            require!(is_recycled || view.free.contains(vertex), "vertex {vertex} is not free");
        }
    }
    let require_pair_in = |set: u32| {
        let members = arena.members(set);
        let is_paired = |&vertex: &Vertex| {
            partners[vertex as usize].is_some_and(|partner| members.binary_search(&partner).is_ok())
        };
        let number = arena.sets[set as usize].number;
        require!(members.iter().any(is_paired), "set {number} holds no pair");
        Ok(())
    };
    if is_recycled {
        check_guards(&partners, view)?;
        (0..arena.sets.len() as u32).try_for_each(require_pair_in)
    } else {
        view.dangers(arena).try_for_each(|set| require_pair_in(set.index))
    }
}

/// Breaker must stand on the partner of each of Maker's tokens, or get there with this move.
/// A pair that is all Maker's has two tokens without a guard.
fn check_guards(partners: &[Option<Vertex>], view: &View) -> Result<()> {
    let [makers, breakers] = &view.stones;
    let posts = makers.iter().filter_map(|token| partners[token as usize]);
    let unguarded = posts.filter(|&post| !breakers.contains(post)).count();
    require!(
        unguarded <= usize::from(view.mover == Player::BREAKER),
        "Breaker cannot stand on the partner of each of Maker's tokens in time"
    );
    Ok(())
}
