//! Attacks: the search for one player's win on a large board, with single stones and no bound.
//!
//! It cannot show that there is none. In return it keeps one number for a position, the size that a network
//! expects of its proof, tries only the builder's best moves, and answers most defences with a few wins.

mod attacker;
mod card;
mod cases;
mod deck;
mod field;
mod guide;
mod node;
mod study;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use posgame_model::{Game, Player};

use self::attacker::{Attacker, Camp, Outcome};
use self::deck::Deck;
use self::field::{BLOCKED, BUILDER, Ground};
pub use self::study::study;
use crate::evaluation::Networks;
use crate::proof::Archive;
use crate::residual::Residual;
use crate::shared::Budget;
use crate::store::Store;

macro_rules! knob {
    ($name:literal, $default:expr) => {{
        static K: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| std::env::var($name).map_or($default, |v| v.parse().unwrap()));
        *K
    }};
}
pub(crate) use knob;

/// The open sets of the builder and of the blocker.
struct Matter {
    residuals: [Residual; 2],
}

impl Matter {
    fn of(game: &Game, builder: Player, interrupted: impl Fn() -> bool) -> Option<Self> {
        let mut residuals = Residual::of_both(game, interrupted)?;
        residuals.rotate_left(builder as usize);
        let fits = |residual: &Residual| residual.check_size().is_ok() && residual.sets.iter().all(|set| (1..BLOCKED.into()).contains(&set.len()));
        residuals.iter().all(fits).then_some(Self { residuals })
    }

    fn vertex_count(&self) -> usize {
        self.residuals[0].vertices.len()
    }
}

impl<'a, const W: usize> Camp<'a, W> {
    fn new(ground: &'a Ground<W>, budget: &'a Budget<'a>, networks: &'a Networks, archive: Option<&'a Archive>, bytes: usize) -> Self {
        Self { ground, budget, networks, archive, table: Store::new(bytes), deck: Deck::default(), finished: AtomicBool::new(false) }
    }
}

/// Scratch.
pub fn trial(game: &Game, networks: Option<&Networks>, threads: usize, most: u64, slice: u64) -> (bool, u64, f32) {
    let matter = Matter::of(game, Player::MAKER, || false).unwrap();
    let (settings, monitor) = (crate::Settings::default(), crate::Monitor::default());
    let (ground, budget) = (Ground::<4>::new(&matter.residuals, settings.techniques), Budget::unspent(&settings, &monitor));
    let camp = Camp::new(&ground, &budget, networks.unwrap_or(guide::fitted()), None, 12 << 30);
    let mut team: Vec<_> = (0..threads).map(|_| Attacker::new(&camp)).collect();
    let mover = game.to_move();
    let start = std::time::Instant::now();
    loop {
        camp.finished.store(false, Relaxed);
        let mut outs: Vec<_> = thread::scope(|scope| {
            let camp = &camp;
            let hs: Vec<_> = team.iter_mut().map(|a| scope.spawn(move || { let o = a.solve(mover, slice); camp.finished.store(true, Relaxed); o })).collect();
            hs.into_iter().map(|h| h.join().unwrap()).collect()
        });
        outs.sort_by_key(|o| matches!(o, Outcome::Won { .. }));
        match outs.pop().unwrap() {
            Outcome::Won { size, .. } => { let n = budget.nodes(); drop(team); std::mem::forget(camp); return (true, n, size) }
            Outcome::Open { cost, done } => {
                if slice < most {
                    let mut line = String::new();
                    let mut field = field::Field::new(&ground, [crate::bits::Bits::EMPTY; 2]);
                    let mut m = mover;
                    for _ in 0..9 {
                        let Some(e) = camp.table.get(&field.key(m)) else { break };
                        let n = e.node.lock();
                        let b = if m == BUILDER { n.cheapest() } else { n.branches.iter().max_by(|a, b| a.cost.total_cmp(&b.cost)) };
                        let Some(b) = b else { break };
                        if b.choice == node::PASS { line += " pass"; } else {
                        line += &format!(" {}({},{:.0e},w{})", game.board().names()[matter.residuals[0].vertices[b.choice as usize] as usize], n.branches.len(), b.cost, n.work);
                        field.put(m, b.choice.into()); }
                        m = m.opponent();
                    }
                    println!("{:.0}s {} cost {cost:.2e} done {done:.0}{line}", start.elapsed().as_secs_f32(), budget.nodes());
                }
                if budget.nodes() >= most || cost >= node::HOPELESS { let n = budget.nodes(); drop(team); std::mem::forget(camp); return (false, n, cost); }
            }
        }
    }
}
