//! The sets that a picture shows, and how each stands.

use posgame_model::{Goal, Player as Side, Vertex};

use crate::{Game, Player};

/// The sets, if each is an edge.
pub(crate) fn edges_of(game: &Game) -> Option<Vec<[Vertex; 2]>> {
    game.board().sets().map(|set| set.try_into().ok()).collect()
}

/// The sets that the lead must hit, if that is the goal.
pub(crate) fn targets(game: &Game) -> impl Iterator<Item = &[Vertex]> {
    let targets =
        if let Some(Goal::Hit(targets)) = game.position.goal() { &targets[..] } else { &[] };
    targets.iter().map(Vec::as_slice)
}

/// The set or the chain that has ended play, in order.
pub(crate) fn completed(game: &Game) -> Option<Vec<Vertex>> {
    let position = &game.position;
    let joined = |side| {
        position.network()?.joining_group(side, |vertex| position.owner(vertex) == Some(side))
    };
    let mut set = (position.completed_set().map(Vec::from))
        .or_else(|| Side::BOTH.into_iter().find_map(joined))?;
    set.sort_unstable();
    Some(set)
}

pub(super) fn is_offered(game: &Game, vertex: Vertex) -> bool {
    game.position.offer().is_some_and(|offer| offer.contains(&vertex))
}

/// A set in a list of them all.
pub(super) struct ListedSet<'a> {
    pub(super) set: &'a [Vertex],
    pub(super) state: SetState,
    /// Whose it is, if the players have different sets.
    owner: Option<Player>,
}

/// How a set stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SetState {
    Open,
    Blocked,
    Hit,
    Complete,
}

pub(super) fn listed_sets(game: &Game) -> impl Iterator<Item = ListedSet<'_>> {
    let position = &game.position;
    let lists: &[_] =
        if position.has_two_boards() { &[Some(Side::Lead), Some(Side::Other)] } else { &[None] };
    let to_hit = targets(game).map(|set| {
        let is_hit = set.iter().any(|&vertex| position.owner(vertex) == Some(Side::Lead));
        let is_lost = set.iter().all(|&vertex| position.owner(vertex) == Some(Side::Other));
        let state = if is_hit {
            SetState::Hit
        } else if is_lost {
            SetState::Complete
        } else {
            SetState::Open
        };
        ListedSet { set, state, owner: None }
    });
    to_hit.chain(lists.iter().flat_map(move |&only| {
        let counts_for = move |&side: &Side| {
            only.is_none_or(|only| only == side) && position.rules().counts_sets_of(side)
        };
        position.board_of(only.unwrap_or(Side::Lead)).sets().enumerate().map(move |(index, set)| {
            let owners = || set.iter().map(|&vertex| position.owner(vertex));
            let builders = || {
                Side::BOTH
                    .into_iter()
                    .filter(counts_for)
                    .filter(|&side| !position.is_void(index, side))
            };
            let state = if builders().any(|side| owners().all(|owner| owner == Some(side))) {
                SetState::Complete
            } else if builders().all(|side| owners().any(|owner| owner == Some(side.opponent()))) {
                SetState::Blocked
            } else {
                SetState::Open
            };
            ListedSet { set, state, owner: only.map(|side| game.player_of(side)) }
        })
    }))
}

impl ListedSet<'_> {
    /// What is written beside the set: whose it is, and whether it is still in play.
    pub(super) fn note(&self) -> String {
        let state = match self.state {
            SetState::Open => None,
            SetState::Blocked => Some("blocked".to_owned()),
            SetState::Hit => Some("hit".to_owned()),
            SetState::Complete => Some("complete".to_owned()),
        };
        let owner = self.owner.map(|owner| format!("{owner}'s"));
        owner.into_iter().chain(state).collect::<Vec<_>>().join(", ")
    }
}
