//! A move in a race that is too hard to solve: the one after which the opponent's attack looks dearest beside one's own.
//!
//! It proves nothing. Each player has an attack, which keeps its table from one candidate to the next.

use posgame_kernel::threads::on_large_stack;
use posgame_kernel::{Budget, Monitor, Settings, SortByRank, Technique, width};
use posgame_model::{Game, Rules, Vertex};

use super::attacker::{Attacker, Shared};
use super::evaluator;
use super::field::{BLOCKER, BUILDER, Ground, Sides};
use super::node::{Outcome, Progress, vertex_of};
use super::pace::{Pace, Turn};

/// With fewer free vertices, a bounded search sees further.
const FEWEST_VERTICES: usize = 65;
const MOST_VERTICES: usize = 1024;
/// So many moves are in the running at a time.
const CANDIDATES: usize = 14;
/// The nodes of a candidate's first look, which double with each further one, and of its last.
const FIRST_NODES: u64 = 2;
const MOST_NODES: u64 = 1 << 18;
/// What a look takes from a candidate's claim to the next.
const FATIGUE: f32 = 0.7;
/// Costs beyond this all mean that there is no attack.
const DEAREST: f32 = 1e8;

/// Whether [`likely_move`] is for this game.
pub fn is_contest(game: &Game, settings: &Settings) -> bool {
    game.rules() == Rules::MakerMaker
        && game.turns().are_single()
        && game.order().is_none()
        && settings.techniques.has(Technique::Attack)
        && (FEWEST_VERTICES..=MOST_VERTICES).contains(&game.owned_by(None).count())
}

/// The best move that the limits show, before play has ended. `None` if an attack cannot take the game, or has no advice.
pub fn likely_move(game: &Game, settings: &Settings, monitor: &Monitor) -> Option<Vertex> {
    let (mover, settings) = (game.to_move(), Settings { threads: 1, ..settings.clone() });
    let sides = [Sides::of(game, mover, || false)?, Sides::of(game, mover.opponent(), || false)?];
    sides[0].residuals.iter().all(|residual| !residual.sets.is_empty()).then_some(())?;
    let choose = match sides[0].vertex_count().div_ceil(64) {
        ..=4 => choose::<4>,
        5..=8 => choose::<8>,
        _ => choose::<{ width(16, 32) }>,
    };
    let chosen = on_large_stack(|| choose(&sides, &Budget::unspent(&settings, monitor))).ok()??;
    Some(sides[0].residuals[0].vertices[chosen as usize])
}

struct Candidate {
    vertex: u32,
    looks: u8,
    /// The log of the opponent's cost over the mover's.
    edge: f32,
}

fn choose<const W: usize>(sides: &[Sides; 2], budget: &Budget) -> Option<u32> {
    let grounds = sides.each_ref().map(|sides| Ground::<W>::new(sides, budget.settings.techniques));
    let bytes = budget.settings.memory / 8 * 3;
    let shared =
        grounds.each_ref().map(|ground| Shared::new(ground, budget, evaluator::fitted(), bytes));
    let chosen = compare(shared.each_ref().map(Attacker::leader), budget);
    shared.into_iter().for_each(|shared| shared.table.discard());
    chosen
}

fn compare<const W: usize>(
    [mut own, mut theirs]: [Attacker<W>; 2],
    budget: &Budget,
) -> Option<u32> {
    let mut reserve = plausible(&mut own, &mut theirs)?.into_iter();
    let fresh = |vertex| Candidate { vertex, looks: 0, edge: f32::INFINITY };
    let mut running = Vec::from_iter(reserve.by_ref().take(CANDIDATES).map(fresh));
    // Of the moves that lose, the one whose refutation is largest.
    let mut stubborn = (running.first()?.vertex, 0.0);
    loop {
        let claim = |at: usize| running[at].edge - FATIGUE * f32::from(running[at].looks);
        let Some(at) = (0..running.len()).rev().max_by(|&a, &b| claim(a).total_cmp(&claim(b)))
        else {
            return Some(stubborn.0);
        };
        let (vertex, nodes) = (running[at].vertex, FIRST_NODES << running[at].looks);
        if running.len() == 1 || nodes > MOST_NODES {
            break;
        }
        let outcomes = [(&mut own, BUILDER), (&mut theirs, BLOCKER)].map(|(attacker, role)| {
            attacker.field.put(role, vertex);
            let outcome = attacker.solve(Turn { mover: role.opponent(), pace: Pace::Free }, nodes);
            attacker.field.lift(role, vertex);
            outcome
        });
        match outcomes {
            [Outcome::Solved(_), _] => return Some(vertex),
            [_, Outcome::Solved(win)] => {
                stubborn = if win.size > stubborn.1 { (vertex, win.size) } else { stubborn };
                running.remove(at);
                running.extend(reserve.next().map(fresh));
            }
            // A look that is cut short has no costs to go by.
            _ if budget.exhausted().is_some() => break,
            [Outcome::Open(own), Outcome::Open(theirs)] => {
                let log = |progress: Progress| progress.cost.clamp(1.0, DEAREST).ln();
                running[at].edge = log(theirs) - log(own);
                running[at].looks += 1;
            }
        }
    }
    let most = running.iter().map(|candidate| candidate.looks).max()?;
    running.retain(|candidate| candidate.looks >= most.saturating_sub(1).max(most.min(1)));
    Some(running.iter().rev().max_by(|one, other| one.edge.total_cmp(&other.edge))?.vertex)
}

/// The moves that do not lose to a run, with the best attacks and the best defences in turn.
fn plausible<const W: usize>(own: &mut Attacker<W>, theirs: &mut Attacker<W>) -> Option<Vec<u32>> {
    if let Some((_, last)) = own.field.threats(BUILDER)[0].or(own.field.threats(BLOCKER)[0]) {
        return Some(vec![last]);
    }
    let turn = |mover| Turn { mover, pace: Pace::Free };
    let attacks = match own.examine(turn(BUILDER)) {
        Ok(node) => node.branches,
        Err(outcome) => return Some(vec![outcome.solved()?.card.first?]),
    };
    let mut defences = theirs.examine(turn(BLOCKER)).ok()?.branches;
    defences.sort_by_weight(|defence| -defence.costs.cost);
    let [attacks, defences] =
        [attacks, defences].map(|all| Vec::from_iter(all.iter().filter_map(vertex_of)));
    let rank = |(place, vertex): (usize, u32)| {
        attacks.iter().position(|&attack| attack == vertex).map_or(place, |own| own.min(place))
    };
    let mut ranked = Vec::from_iter(defences.into_iter().enumerate());
    ranked.sort_by_rank(|&candidate| rank(candidate) as u64);
    Some(ranked.into_iter().map(|(_, vertex)| vertex).collect())
}
