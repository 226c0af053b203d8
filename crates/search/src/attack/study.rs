//! Plays into a game until it is about as hard as asked, attacks there, and turns the nodes into examples.

use fastrand::Rng;
use posgame_model::{Game, Player};

use super::attacker::{Attacker, Camp, Outcome};
use super::field::{BLOCKER, BUILDER, Field, Ground, Key};
use super::node::{HOPELESS, Node, PASS};
use super::{Matter, knob};
use crate::fitting::{Example, Finding, Lesson, Networks};
use crate::shared::Budget;
use crate::{Monitor, Settings};

/// Proofs that seem larger than this are not told apart.
const MOST_LOG_SIZE: f32 = 21.0;
/// Play stops here, by when an attack has mostly petered out.
const MOST_MOVES: u32 = 30;

/// What the attacks in one play of a game gave. The player to move is the builder. Large boards teach nothing.
pub fn study(game: &Game, networks: &Networks, difficulty: f32, seed: u64) -> Lesson {
    let Some(matter) = Matter::of(game, game.to_move(), || false).filter(|matter| matter.vertex_count() <= 256) else {
        return Lesson::default();
    };
    let (settings, monitor, mut random) = (Settings::default(), Monitor::default(), Rng::with_seed(seed));
    let (ground, budget) = (Ground::<4>::new(&matter.residuals, settings.techniques), Budget::unspent(&settings, &monitor));
    let camp = Camp::new(&ground, &budget, networks, None, settings.memory / 4);
    let mut attacker = Attacker::new(&camp);
    attacker.noise = Some(random.fork());
    let solved = play(&mut attacker, difficulty, &mut random);

    let mut examples = Vec::new();
    camp.table.each(|key, entry| {
        let node = entry.node.lock();
        // Easy positions are many, and mistakes about them are cheap.
        let is_telling = node.work >= if node.win.is_some() { 0 } else { 3 };
        if is_telling && random.f32() * 40.0 < node.work as f32 + 1.0 {
            examples.extend(example(&mut attacker, key, &node));
        }
    });
    Lesson { examples, nodes: budget.nodes(), solved }
}

/// Returns whether it came to a win.
fn play<const W: usize>(attacker: &mut Attacker<W>, difficulty: f32, random: &mut Rng) -> bool {
    let mut mover = BUILDER;
    let slips = random.f32() * 0.5;
    for count in 0..MOST_MOVES {
        let mut outcome = attacker.solve(mover, 4 + (difficulty * random.f32().powi(3) / 2.0) as u64);
        if matches!(outcome, Outcome::Open { cost, .. } if cost < difficulty) {
            outcome = attacker.solve(mover, (3.0 * difficulty) as u64);
        }
        match outcome {
            Outcome::Won { .. } => return true,
            Outcome::Open { cost, .. } if cost >= HOPELESS || (cost > 1e8 && count > 2 && random.u32(..3) == 0) => return false,
            Outcome::Open { cost, .. } => {
                // A player who is far behind slips less, which keeps the game close.
                let is_ahead = (mover == BLOCKER) == (cost > 1e3 * difficulty);
                let slips = random.f32() < if is_ahead { slips } else { slips / 3.0 } * if mover == BLOCKER { 1.5 } else { 0.5 };
                let Some(vertex) = next_move(attacker, mover, slips, random) else { return false };
                attacker.field.put(mover, vertex);
                mover = mover.opponent();
            }
        }
    }
    false
}

fn next_move<const W: usize>(attacker: &Attacker<W>, mover: Player, slips: bool, random: &mut Rng) -> Option<u32> {
    if let Some((_, forced)) = attacker.field.threats(mover.opponent())[0] {
        return Some(forced);
    }
    let entry = attacker.camp.table.get(&attacker.field.key(mover))?;
    let node = entry.node.lock();
    let care = if mover == BUILDER { 3.0 } else { -1.0 } * if slips { 0.2 } else { 1.0 };
    let moves = node.branches.iter().filter(|branch| branch.choice != PASS);
    let noisy = moves.map(|branch| (care * (branch.cost + branch.done).ln() + (-random.f32().ln()).ln(), branch.choice));
    noisy.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice.into())
}

/// The size of an unfinished proof is what there is of it, and what the search expects of the rest.
fn example<const W: usize>(attacker: &mut Attacker<W>, key: &Key<W>, node: &Node<W>) -> Option<Example> {
    let (offered, guide) = (**node.offered.as_ref()?, &mut attacker.guide);
    guide.describe(&Field::new(attacker.camp.ground, key.stones), offered);
    let (work, size) = (node.work as f32, node.size());
    let (cost, done) = if node.win.is_some() { (0.0, (size * size.max(work)).sqrt()) } else { node.progress(key.mover) };
    let cost = cost + if node.win.is_some() { 0.0 } else { work };
    let mut moves = node.closed.clone();
    let is_waiting = node.branches.iter().any(|branch| branch.choice == PASS);
    if key.mover == BLOCKER && !is_waiting {
        moves.extend(node.branches.iter().map(|branch| (branch.choice, (branch.cost + branch.done).min(MOST_LOG_SIZE.exp()))));
    } else if key.mover == BUILDER && node.work >= 12 && cost.ln() < MOST_LOG_SIZE {
        moves.extend(node.cheapest().filter(|best| best.is_tried).map(|best| (best.choice, 1.0)));
    }
    let number = |(choice, size): (u16, f32)| {
        let vertex = Some(u32::from(choice)).filter(|&vertex| choice != PASS && offered.has(vertex))?;
        Some((guide.outline.number(vertex)?, size.max(0.5)))
    };
    let finding = Finding {
        work: node.work,
        wins: f32::from(key.mover == BUILDER),
        size: Some((cost + done).ln().min(MOST_LOG_SIZE) + knob!("LIFT", 0.0)),
        moves: moves.into_iter().filter_map(number).collect(),
    };
    Some(Example { mover: key.mover, outline: guide.outline.clone(), features: guide.features.clone(), finding })
}
