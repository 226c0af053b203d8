//! What the net is shown of a position. It has no coordinates, so it serves any board.

use posgame_kernel::Bits;
use posgame_model::Vertex;

use crate::board::Board;
use crate::inferior::Survey;
use crate::links::Links;
use crate::node::Open;
use crate::view::View;

pub(crate) const WIDTH: usize = 24;

/// A feature of 1. They are bytes so that many positions can be held for fitting.
pub(crate) const UNIT: u8 = 48;

#[derive(Clone)]
pub(crate) struct Cell<const W: usize> {
    pub name: Vertex,
    /// As the mover sees it, and as the opponent does.
    pub features: [[u8; WIDTH]; 2],
    pub around: [Bits<W>; 2],
}

/// What the position before the last move knew. The answer to one move is often the answer to another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clues<const W: usize> {
    beside_move: Bits<W>,
    /// The moves that were left.
    moves: Bits<W>,
    threats: Threats<W>,
}

impl<const W: usize> Clues<W> {
    pub fn after(board: &Board<W>, open: &Open<W>, cell: Vertex) -> Self {
        let threats = Threats::of(open, board.free(&open.position));
        Self { beside_move: board.neighbours[cell as usize], moves: open.moves, threats }
    }
}

#[derive(Clone, Copy, Default)]
struct Threats<const W: usize> {
    count: u32,
    keys: Bits<W>,
    latest_key: Option<Vertex>,
    smallest_zone: Bits<W>,
    /// The cells in one zone, and in two.
    once: Bits<W>,
    twice: Bits<W>,
}

impl<const W: usize> Threats<W> {
    #[inline(always)]
    fn of(open: &Open<W>, free: Bits<W>) -> Self {
        let mut all = Self::default();
        for threat in &open.threats {
            let zone = threat.zone & free;
            if all.count == 0 || zone.len() < all.smallest_zone.len() {
                all.smallest_zone = zone;
            }
            all.count += 1;
            all.keys = threat.key.map_or(all.keys, |key| all.keys.with(key));
            all.latest_key = threat.key;
            all.twice |= all.once & zone;
            all.once |= zone;
        }
        all
    }
}

#[derive(Clone, Default)]
pub(crate) struct Sketch<const W: usize> {
    /// The free ones.
    pub cells: Vec<Cell<W>>,
    pub moves: Bits<W>,
}

#[inline(always)]
fn flag(is_so: bool) -> u8 {
    u8::from(is_so) * UNIT
}

#[inline(always)]
fn count(count: u32, step: u32) -> u8 {
    (count * step).min(3 * u32::from(UNIT)) as u8
}

#[inline(always)]
fn amount(amount: f32) -> u8 {
    (amount * f32::from(UNIT)) as u8
}

/// High for a small carrier, and 0 for none, which holds every cell.
#[inline(always)]
fn ease<const W: usize>(carrier: Bits<W>) -> u8 {
    if carrier == Bits::FULL { 0 } else { 80 - 3 * carrier.len().min(20) as u8 }
}

impl<const W: usize> Sketch<W> {
    #[inline(always)]
    pub fn draw(
        &mut self,
        open: &Open<W>,
        survey: &Survey<W>,
        links: &[Links<W>; 2],
        clues: &Clues<W>,
    ) {
        let mover = open.position.mover as usize;
        let (players, free) = ([mover, 1 - mover], survey.views[mover].free);
        let holds = players.map(|at| Holds::of(&survey.views[at], &links[at]));
        let threats = Threats::of(open, free);
        let moves = amount((open.moves.len() as f32).ln() / 2.0);

        self.moves = open.moves;
        self.cells.clear();
        for name in free.iter() {
            let mut cell = Cell { name, features: [[0; WIDTH]; 2], around: [Bits::EMPTY; 2] };
            for (seat, at) in players.into_iter().enumerate() {
                let (view, holds, row) =
                    (&survey.views[at], &holds[seat], &mut cell.features[seat]);
                let around = view.around(name);
                // The sides have no order, so the best and the worst are shown.
                let (mut best, mut worst) = ([0; 3], [u8::MAX; 3]);
                for (full, semis) in links[at].full.iter().zip(&links[at].semis) {
                    let (full, semis) = (&full[name as usize], &semis[name as usize]);
                    let linked = ease(full.first());
                    let side =
                        [linked, count(full.len() as u32, 12), linked.max(ease(semis.first()))];
                    for at in 0..3 {
                        (best[at], worst[at]) = (best[at].max(side[at]), worst[at].min(side[at]));
                    }
                }
                cell.around[seat] = around;
                row[..17].copy_from_slice(&[
                    best[0],
                    best[1],
                    best[2],
                    worst[0],
                    worst[1],
                    worst[2],
                    count(around.len(), 6),
                    count(view.sides[name as usize].count_ones(), UNIT.into()),
                    count((view.near[name as usize] & view.groups).len(), UNIT.into()),
                    count(survey.killers[at][name as usize].len(), 24),
                    flag(holds.first.has(name)),
                    flag(holds.vital.has(name)),
                    flag(holds.semi.has(name)),
                    flag(holds.semi_vital.has(name)),
                    flag(holds.beside.has(name)),
                    count((around & holds.reached).len(), 10),
                    count((around - holds.reached).len(), 10),
                ]);
            }
            let [own, other] = &mut cell.features;
            own[17..].copy_from_slice(&[
                UNIT,
                flag(open.moves.has(name)),
                moves,
                count(free.len(), 1),
                flag(clues.beside_move.has(name)),
                flag(clues.moves.has(name)),
                count(clues.threats.count, 8),
            ]);
            other[17..].copy_from_slice(&[
                flag(links[0].full.len() == 3),
                flag(threats.keys.has(name)),
                flag(threats.smallest_zone.has(name)),
                flag(threats.once.has(name)) / 2 + flag(threats.twice.has(name)) / 2,
                flag(clues.threats.keys.has(name)),
                flag(clues.threats.latest_key == Some(name)),
                flag(clues.threats.smallest_zone.has(name)),
            ]);
            self.cells.push(cell);
        }
    }
}

/// The cells by which a player's groups hold on to the sides.
#[derive(Default)]
struct Holds<const W: usize> {
    /// In the smallest link of some group.
    first: Bits<W>,
    /// In all of its links to that side.
    vital: Bits<W>,
    /// The same for semi-links, where it has no link.
    semi: Bits<W>,
    semi_vital: Bits<W>,
    /// Next to a group that has a link.
    beside: Bits<W>,
    /// The cells that have one themselves.
    reached: Bits<W>,
}

impl<const W: usize> Holds<W> {
    #[inline(always)]
    fn of(view: &View<W>, links: &Links<W>) -> Self {
        let mut holds = Self { reached: links.reached, ..Self::default() };
        for group in view.groups.iter() {
            for (full, semis) in links.full.iter().zip(&links.semis) {
                let (full, semis) = (&full[group as usize], &semis[group as usize]);
                if full.len() > 0 {
                    holds.first |= full.first();
                    holds.vital |= full.common;
                    holds.beside |= view.around(group);
                } else if semis.len() > 0 {
                    holds.semi |= semis.first();
                    holds.semi_vital |= semis.common;
                }
            }
        }
        holds
    }
}
