//! Maker-Breaker on parts that share no vertex: the components of a game, or the tiles of its board.
//!
//! Breaker answers in the part that Maker has played in, and so wins if that wins each part. Moving
//! first, Breaker can also start in one. Any other part that Maker wins is a win of the game, if its sets
//! are whole ones.

use std::time::Duration;

use indexmap::IndexMap;
use posgame_conventions::{Refusal, Solution};
use posgame_kernel::{Instant, Limit, Settings, Technique};
use posgame_model::{Groups, Player};
use posgame_search::Placement;
use posgame_theory::{self as theory, Trace};

use crate::part::{Part, joined, winner};
use crate::task::{Attempt, Role, Task, capped, less, unless_refused};

/// While several parts are open they take turns, each with four times the nodes of the last.
const FIRST_NODES: u64 = 1_000;
/// Parts are not saved, so with a checkpoint they get one interval, or at least this long.
const LEAST_UNSAVED: Duration = Duration::from_secs(60);

pub(crate) fn by_components(task: &Task, settings: &Settings) -> Attempt {
    let mut groups = Groups::new(task.game.board().vertex_count() as u32);
    for (_, set) in task.game.open_sets() {
        set.windows(2).for_each(|pair| _ = groups.unite(pair[0], pair[1]));
    }
    let mut leaders = task.game.open_sets().map(|(_, set)| groups.leader(set[0]));
    let first = leaders.next();
    if leaders.all(|leader| Some(leader) == first) {
        return Attempt::Passed(0);
    }
    let mut components = IndexMap::<u32, Vec<Trace>>::new();
    for (number, set) in task.game.open_sets() {
        components.entry(groups.leader(set[0])).or_default().push((number, set));
    }
    let end = settings
        .checkpoint
        .as_ref()
        .map(|store| Instant::now() + store.interval().max(LEAST_UNSAVED));
    let deadline = settings.deadline.into_iter().chain(end).min();
    let mut sum =
        Sum::new(task, Settings { deadline, checkpoint: None, ..settings.clone() }, "components");
    match sum.solve(components.into_values()) {
        Ok(solution) => Attempt::of(Ok(Some(solution)), sum.nodes),
        Err(Halt::Limit(Limit::Time)) if deadline != settings.deadline => {
            Attempt::Passed(sum.nodes)
        }
        Err(Halt::Limit(limit)) => Attempt::of(Err(limit), sum.nodes),
        Err(Halt::Refused(cause)) => Attempt::Refused(cause),
    }
}

/// A tile holds only a piece of each set, so Maker's win there shows nothing.
pub(crate) fn by_tiles(task: &Task, settings: &Settings) -> Attempt {
    let tiles = match unless_refused(theory::tiles(task.game, &task.effort(settings))) {
        Ok(Some(tiles)) => tiles,
        other => return Attempt::of(other.map(|_| None), 0),
    };
    // A symmetry of a tile is none of the game.
    let techniques = settings.techniques.without(Technique::Symmetry);
    let mut sum =
        Sum::new(task, Settings { techniques, checkpoint: None, ..settings.clone() }, "tiling");
    let found = sum.solve(tiles.into_iter()).ok();
    Attempt::of(Ok(found.filter(|solution| winner(solution) == Player::BREAKER)), sum.nodes)
}

enum Halt {
    Limit(Limit),
    Refused(Refusal),
}

/// Parts with the same sets, which are solved once.
struct Kind {
    part: Part,
    placements: Vec<Placement>,
}

struct Sum<'a> {
    task: &'a Task<'a>,
    settings: Settings,
    method: &'static str,
    nodes: u64,
}

impl<'a> Sum<'a> {
    fn new(task: &'a Task<'a>, settings: Settings, method: &'static str) -> Self {
        Self { task, settings, method, nodes: 0 }
    }

    fn solve(&mut self, parts: impl Iterator<Item = Vec<Trace>>) -> Result<Solution, Halt> {
        let (game, mover) = (self.task.game, self.task.game.to_move());
        let mut open = kinds(parts);
        // By winner, the parts that are solved with Maker to move.
        let mut won: [Vec<(Solution, Kind)>; 2] = Default::default();
        let (mut nodes, mut refusal) = (FIRST_NODES, None);
        let count = |won: &[(Solution, Kind)]| {
            won.iter().map(|(_, kind)| kind.placements.len()).sum::<usize>()
        };
        let is_lost = |won: &[Vec<_>; 2]| {
            count(&won[Player::MAKER as usize]) > usize::from(mover == Player::BREAKER)
        };
        while !is_lost(&won) && !open.is_empty() {
            let is_last = open.len() == 1;
            if is_last
                && open[0].placements.len() == 1
                && won[Player::MAKER as usize].is_empty()
                && refusal.is_none()
            {
                break;
            }
            for kind in std::mem::take(&mut open) {
                match self.solve_part(&kind.part, Player::MAKER, (!is_last).then_some(nodes)) {
                    Ok(Some(solution)) => won[winner(&solution) as usize].push((solution, kind)),
                    Ok(None) => open.push(kind),
                    // Maker may still win another part.
                    Err(Halt::Refused(cause)) => refusal = Some(cause),
                    Err(limit) => return Err(limit),
                }
                if is_lost(&won) {
                    break;
                }
            }
            nodes = nodes.saturating_mul(4);
        }

        let [makers, breakers] = won.each_ref().map(|won| {
            let placed =
                won.iter().flat_map(|(win, kind)| kind.placements.iter().map(move |at| (win, at)));
            Vec::from_iter(placed)
        });
        if is_lost(&won) {
            // Breaker's first move spoils at most one.
            let needed = 1 + usize::from(mover == Player::BREAKER);
            return Ok(joined(game, &makers[..needed], self.method));
        }
        refusal.map_or(Ok(()), |cause| Err(Halt::Refused(cause)))?;
        // With all others Breaker's, one part decides the game.
        let Some(last) = open.first().or(won[Player::MAKER as usize].first().map(|(_, kind)| kind))
        else {
            return Ok(joined(game, &breakers, self.method));
        };
        let solution = self.solve_part(&last.part, mover, None)?.expect("it has no turns");
        let others = breakers.into_iter().filter(|_| winner(&solution) == Player::BREAKER);
        let wins = Vec::from_iter([(&solution, &last.placements[0])].into_iter().chain(others));
        Ok(joined(game, &wins, self.method))
    }

    /// `None` if its turn of so many nodes ends first.
    fn solve_part(
        &mut self,
        part: &Part,
        mover: Player,
        turn: Option<u64>,
    ) -> Result<Option<Solution>, Halt> {
        let left = less(&self.settings, self.nodes);
        let settings = turn.map_or(left.clone(), |nodes| capped(&left, nodes));
        let report = self
            .task
            .about(&part.game(mover), Role::Part)
            .solve(&settings)
            .map_err(Halt::Refused)?;
        self.nodes += report.nodes;
        match report.outcome {
            Err(Limit::Nodes) if settings.node_limit != left.node_limit => Ok(None),
            outcome => outcome.map(Some).map_err(Halt::Limit),
        }
    }
}

/// The smallest first.
fn kinds(parts: impl Iterator<Item = Vec<Trace>>) -> Vec<Kind> {
    let mut kinds = IndexMap::<_, Kind>::new();
    for part in parts.map(Part::of) {
        let placement = part.placement.clone();
        let kind = kinds.entry(part.sets.clone()).or_insert(Kind { part, placements: Vec::new() });
        kind.placements.push(placement);
    }
    let mut kinds = Vec::from_iter(kinds.into_values());
    kinds.sort_by_key(|kind| kind.part.placement.vertices.len());
    kinds
}
