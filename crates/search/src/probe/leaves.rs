//! The wins that end a probe's line. Each is a quick form of a rule in `techniques/`, which has its reason.

use posgame_kernel::Bits;

use super::sheet::{ONE, POTENTIAL, Sheet, State, least};
use crate::proof::{Lemma, Prover};

/// The most forcing moves to try in one position.
const FORCING_MOVES: u32 = 24;
/// A large set has pairs to spare, and too many to weigh.
const MOST_MEMBERS: usize = 8;

/// Maker's win by a run of forcing moves, if no set is down to one vertex.
#[inline(always)]
pub(super) fn threat_run<const W: usize, const S: usize>(
    prover: &mut Prover<W>,
    sheet: &Sheet<W, S>,
    state: &State<W, S>,
) -> Option<Lemma<W>> {
    let [_, twos, threes, fours, ..] = state.sized;
    if twos.is_empty() {
        return None;
    }
    let run = Run { free: state.free, sized: [twos, threes, fours], untried: twos };
    run.extend(prover, sheet, &mut { FORCING_MOVES })
}

struct Run<const W: usize, const S: usize> {
    free: Bits<W>,
    /// The sets of two, three and four. Larger ones seldom come into it.
    sized: [Bits<S>; 3],
    /// Forcing moves commute, so one that has been passed over is not tried later.
    untried: Bits<S>,
}

impl<const W: usize, const S: usize> Run<W, S> {
    fn extend(
        mut self,
        prover: &mut Prover<W>,
        sheet: &Sheet<W, S>,
        moves_left: &mut u32,
    ) -> Option<Lemma<W>> {
        prover.board.cpu.run(
            #[inline(always)]
            || {
                if let Some(win) = self.fork(prover, sheet) {
                    return Some(win);
                }
                let [twos, threes, fours] = self.sized;
                while !self.untried.is_empty() {
                    let set = self.untried.lowest();
                    let [a, b] = least(sheet.set(set) & self.free);
                    let touched = sheet.through(a) | sheet.through(b);
                    self.untried = self.untried - touched;
                    for (taken, reply) in [(a, b), (b, a)] {
                        let shrunk = sheet.through(taken) - sheet.through(reply);
                        let (new_twos, new_threes) = (threes & shrunk, fours & shrunk);
                        if new_twos.is_empty() && (self.untried.is_empty() || new_threes.is_empty())
                        {
                            continue;
                        }
                        *moves_left = moves_left.checked_sub(1)?;
                        let next = Self {
                            free: self.free.without(a).without(b),
                            sized: [
                                (twos - touched) | new_twos,
                                (threes - touched) | new_threes,
                                fours - touched,
                            ],
                            untried: self.untried | new_twos,
                        };
                        if let Some(win) = next.extend(prover, sheet, moves_left) {
                            return Some(prover.after_forcing(sheet.id(set), taken, reply, win));
                        }
                    }
                }
                None
            },
        )
    }

    /// The win by two sets of two that share just one vertex.
    #[inline(always)]
    fn fork(&self, prover: &mut Prover<W>, sheet: &Sheet<W, S>) -> Option<Lemma<W>> {
        let (mut seen, mut shared) = (Bits::EMPTY, Bits::EMPTY);
        for set in self.sized[0].iter() {
            let rest = sheet.set(set) & self.free;
            shared |= seen & rest;
            seen |= rest;
        }
        for fork in shared.iter() {
            let other_end = |set| (sheet.set(set) & self.free).without(fork).lowest();
            let twos = self.sized[0] & sheet.through(fork);
            let (set, reply) = (twos.lowest(), other_end(twos.lowest()));
            if let Some(other) = (twos - sheet.through(reply)).first() {
                let threat = prover.threat(sheet.id(other), other_end(other));
                return Some(prover.after_forcing(sheet.id(set), fork, reply, threat));
            }
        }
        None
    }
}

/// Whether the Erdős-Selfridge criterion holds with Maker to move, where all sets weigh `total`.
#[inline(always)]
pub(super) fn potential_holds<const W: usize, const S: usize>(
    sheet: &Sheet<W, S>,
    state: &State<W, S>,
    total: u32,
) -> bool {
    if total >= ONE {
        return false;
    }
    let mut heaviest = 0;
    for vertex in state.free.iter() {
        heaviest = heaviest.max(state.weight(sheet.through(vertex), &POTENTIAL));
    }
    total + heaviest < ONE
}

/// Looks for a pairing in one pass: a smallest open set gets the pair that leaves the least potential.
#[inline(always)]
pub(super) fn greedy_pairing<const W: usize, const S: usize>(
    sheet: &Sheet<W, S>,
    mut state: State<W, S>,
    pairs: &mut Vec<[u32; 2]>,
) -> bool {
    pairs.clear();
    loop {
        let Some(size) = state.sized.iter().position(|sets| !sets.is_empty()) else { return true };
        let rest = sheet.set(state.sized[size].lowest()) & state.free;
        let [a, b] = match size {
            0 => return false,
            1 => least(rest),
            _ => best_pair(sheet, &state, rest),
        };
        pairs.push([a, b]);
        state.free = state.free.without(a).without(b);
        state.close(sheet.through(a) & sheet.through(b));
        state.shrink(sheet.through(a) | sheet.through(b));
    }
}

/// A set with both ends goes, and a set with one doubles its weight.
#[inline(always)]
fn best_pair<const W: usize, const S: usize>(
    sheet: &Sheet<W, S>,
    state: &State<W, S>,
    rest: Bits<W>,
) -> [u32; 2] {
    let (mut members, mut best) = ([(0, 0); MOST_MEMBERS], (i32::MAX, [0; 2]));
    for (index, a) in (0..MOST_MEMBERS).zip(rest.iter()) {
        let weight = state.weight(sheet.through(a), &POTENTIAL) as i32;
        members[index] = (a, weight);
        for &(b, others) in &members[..index] {
            let both = state.weight(sheet.through(a) & sheet.through(b), &POTENTIAL) as i32;
            let growth = weight + others - 3 * both;
            best = if growth < best.0 { (growth, [a, b]) } else { best };
        }
    }
    best.1
}
