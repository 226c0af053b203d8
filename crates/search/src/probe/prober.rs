//! The depth-first search of a probe. Each function gives `None` once its steps or its patience have run out.

use posgame_kernel::{Bits, Technique, width};
use posgame_model::Player;

use super::leaves::{greedy_pairing, potential_holds, threat_run};
use super::sheet::{ONE, POTENTIAL, Sheet, State};
use super::{POTENTIALS, Probes, WIDEST};
use crate::board::SetId;
use crate::evaluation::scales::{Scale, scale};
use crate::position::{Key, Position};
use crate::proof::{Lemma, Prover};
use crate::techniques::reductions::Reduction;
use crate::techniques::zones::keep_needed;

/// What a step counts in the size of a proof. That is more than its time, since the main search finds smaller proofs.
const STEP_SIZE: f32 = 0.1;
/// A probe for Maker's win has gone astray if many lines end in Breaker's. It gives up when it has no patience
/// left: each step adds one, and each such line takes a setback.
const PATIENCE: i64 = 64;
const SETBACK: i64 = 8;

/// A look for a greedy pairing is so cheap that a success pays for many failures.
const PAIRING_WORTH: i32 = 6;
/// So many of Breaker's best replies are tested for a win at sight, before the first is searched.
const REPLIES_TESTED: usize = 4;

/// With fewer live vertices, the search below a position would not repay a narrower sheet.
const FEWEST_TO_NARROW: u32 = 12;
/// A win with fewer cases is as soon found again.
const FEWEST_CASES_OF_A_CARD: usize = 3;

impl<const W: usize> Probes<W> {
    /// The lemma of a reduced position if so many steps find it, and the steps taken.
    pub fn run(
        &mut self,
        prover: &mut Prover<W>,
        position: &Position<W>,
        favourite: Player,
        steps: u32,
    ) -> (Option<Lemma<W>>, u32) {
        // This spares the compiler the wider boards.
        if const { W > WIDEST } {
            return (None, 0);
        }
        self.answers.clear();
        let patience = if favourite == Player::MAKER { PATIENCE } else { i64::MAX / 2 };
        let looks_ahead = favourite == Player::BREAKER && prover.board.uses(Technique::Lookahead);
        let mut prober = Prober { prover, probes: self, steps_left: steps, patience, looks_ahead };
        let lemma = prober.start(position.key, false, &position.sets);
        (lemma, steps - prober.steps_left)
    }
}

struct Prober<'a, 'b, const W: usize> {
    pub prover: &'a mut Prover<'b, W>,
    pub probes: &'a mut Probes<W>,
    pub steps_left: u32,
    pub patience: i64,
    pub looks_ahead: bool,
}

/// Moves with their weights.
struct Order<const W: usize>([[u32; 64]; W]);

impl<const W: usize> Order<W> {
    #[inline(always)]
    fn new<const S: usize>(
        sheet: &Sheet<W, S>,
        state: &State<W, S>,
        moves: Bits<W>,
        scale: &Scale,
    ) -> Self {
        let mut ranks = [[0; 64]; W];
        for vertex in moves.iter() {
            let weight = state.weight(sheet.through(vertex), scale);
            ranks.as_flattened_mut()[vertex as usize % (64 * W)] = weight << 8 | vertex;
        }
        Self(ranks)
    }

    #[inline(always)]
    fn heaviest(&self, moves: Bits<W>) -> Option<u32> {
        let ranks = moves.iter().map(|vertex| self.0.as_flattened()[vertex as usize % (64 * W)]);
        ranks.max().map(|rank| rank & 255)
    }
}

impl<const W: usize> Prober<'_, '_, W> {
    /// Searches the position with these open sets, on the narrowest sheet that holds them.
    /// If it `is_tested`, only its moves are left to try.
    pub fn start(&mut self, key: Key<W>, is_tested: bool, sets: &[SetId]) -> Option<Lemma<W>> {
        match sets.len().div_ceil(64) {
            ..=1 => self.on_sheet::<1>(key, is_tested, sets),
            2 => self.on_sheet::<2>(key, is_tested, sets),
            3..=4 => self.on_sheet::<4>(key, is_tested, sets),
            5..=8 => self.on_sheet::<{ width(8, 16) }>(key, is_tested, sets),
            _ => self.on_sheet::<16>(key, is_tested, sets),
        }
    }

    #[inline(never)]
    fn on_sheet<const S: usize>(
        &mut self,
        key: Key<W>,
        is_tested: bool,
        sets: &[SetId],
    ) -> Option<Lemma<W>> {
        let (mut sheet, board) = (Sheet::<W, S>::BLANK, self.prover.board);
        let mut state = State::without_sets(key.free, key.owned);
        board.cpu.run(
            #[inline(always)]
            || sheet.fill(&mut state, sets, board),
        );
        match key.mover {
            Player::MAKER if is_tested => self.makers_moves(&sheet, &state),
            Player::MAKER => self.makers_turn(&sheet, &mut state),
            Player::BREAKER => self.breakers_turn(&sheet, &state),
        }
    }

    #[inline(always)]
    fn uses(&self, technique: Technique) -> bool {
        self.prover.board.uses(technique)
    }

    /// The tests that may decide a position, cheapest first, and then its moves.
    fn makers_turn<const S: usize>(
        &mut self,
        sheet: &Sheet<W, S>,
        state: &mut State<W, S>,
    ) -> Option<Lemma<W>> {
        self.prover.board.cpu.run(
            #[inline(always)]
            || {
                if !state.sized[0].is_empty() {
                    let set = state.sized[0].lowest();
                    let last = (sheet.set(set) & state.free).lowest();
                    return Some(self.prover.threat(sheet.id(set), last));
                }
                if self.uses(Technique::Threats)
                    && let Some(win) = threat_run(self.prover, sheet, state)
                {
                    return Some(win);
                }
                let open = state.open();
                state.free = sheet.among(state.free, open);
                if let Some(win) = self.breakers_leaf(sheet, state, open) {
                    self.patience -= SETBACK;
                    return Some(win).filter(|_| self.patience >= 0);
                }
                state.owned = sheet.among(state.owned, open);
                let key = [state.free, state.owned];
                if let Some(lemma) = self.probes.memo.get(&key) {
                    return Some(lemma);
                }
                if let Some(card) = self.probes.cards.find(key) {
                    let missing = (card.needs - state.owned).first();
                    return Some(missing.map_or(card, |vertex| self.prover.take(vertex, card)));
                }
                let count = open.len() as usize;
                let lemma = if S > 1 && count <= 32 * S && state.free.len() >= FEWEST_TO_NARROW {
                    let key = Key { free: state.free, owned: state.owned, mover: Player::MAKER };
                    let mut sets = Vec::with_capacity(count);
                    open.iter().for_each(|set| sets.push(sheet.id(set)));
                    self.start(key, true, &sets)?
                } else {
                    self.makers_moves(sheet, state)?
                };
                self.probes.memo.add(key, lemma);
                Some(lemma)
            },
        )
    }

    #[inline(always)]
    fn breakers_leaf<const S: usize>(
        &mut self,
        sheet: &Sheet<W, S>,
        state: &State<W, S>,
        open: Bits<S>,
    ) -> Option<Lemma<W>> {
        if open.is_empty() {
            return Some(self.prover.pairs(&[]));
        }
        let total = state.weight(open, &POTENTIAL);
        let holds = self.uses(Technique::Potential) && potential_holds(sheet, state, total);
        let class = ((4 * total / ONE) as usize).min(POTENTIALS - 1);
        let may_pair = self.uses(Technique::Pairing);
        let Probes { credits, pairs, .. } = &mut *self.probes;
        let credit = &mut credits[state.free.len() as usize][class];
        // A pairing comes first even where the potential holds: it leaves vertices over, and so answers more moves.
        if may_pair && (holds || credit.allows_look()) {
            let is_paired = greedy_pairing(sheet, *state, pairs);
            if is_paired || !holds {
                credit.note(is_paired, if self.looks_ahead { PAIRING_WORTH } else { 1 });
            }
            if is_paired {
                return Some(self.prover.pairs(pairs));
            }
        }
        let sets = open.iter().map(|set| sheet.id(set).into());
        holds.then(|| self.prover.potential(state.free, sets))
    }

    /// Every free vertex is live, and no set is down to one.
    fn makers_moves<const S: usize>(
        &mut self,
        sheet: &Sheet<W, S>,
        state: &State<W, S>,
    ) -> Option<Lemma<W>> {
        self.prover.board.cpu.run(
            #[inline(always)]
            || {
                let open = state.open();
                let mut moves = state.free;
                for vertex in state.free.iter() {
                    let dominators = state.dominators(sheet, open, vertex);
                    if dominators.is_empty() {
                        continue;
                    }
                    if let Some((reduction, mut next)) =
                        self.reduction(sheet, state, vertex, dominators)
                    {
                        let lemma = self.makers_turn(sheet, &mut next)?;
                        return Some(reduction.lift(self.prover, lemma));
                    }
                    // Of two twins, the later one stays.
                    if self.uses(Technique::Dominance) && dominators.meets(moves) {
                        moves = moves.without(vertex);
                    }
                }

                let order = Order::new(sheet, state, moves, &scale(Player::MAKER));
                let (start, mut unanswered) = (self.probes.answers.len(), state.free);
                while let Some(vertex) = order.heaviest(moves) {
                    let mut next = *state;
                    next.give_maker(sheet, vertex);
                    if self.uses(Technique::Supersets) {
                        next.drop_supersets(sheet, vertex);
                    }
                    let lemma = self.breakers_turn(sheet, &next)?;
                    if lemma.winner == Player::MAKER {
                        self.probes.answers.truncate(start);
                        return Some(self.prover.take(vertex, lemma));
                    }
                    self.probes.answers.push(lemma);
                    unanswered &= lemma.zone;
                    let uses_zones = self.uses(Technique::BreakerZones);
                    moves = if uses_zones { moves & unanswered } else { moves.without(vertex) };
                }

                let Probes { answers, pairs: dominated, .. } = &mut *self.probes;
                dominated.clear();
                for weak in unanswered.iter() {
                    let strong = state.dominators(sheet, open, weak) - unanswered;
                    dominated.push([weak, strong.first().expect("a stronger move is answered")]);
                }
                let win = self.prover.cases(&answers[start..], dominated);
                answers.truncate(start);
                Some(win)
            },
        )
    }

    /// What a vertex with these dominators allows, and the position after it.
    #[inline(always)]
    fn reduction<const S: usize>(
        &self,
        sheet: &Sheet<W, S>,
        state: &State<W, S>,
        vertex: u32,
        dominators: Bits<W>,
    ) -> Option<(Reduction, State<W, S>)> {
        let (open, mut next) = (state.open(), *state);
        let sets = sheet.through(vertex) & open;
        next.block(sheet, vertex);
        if self.uses(Technique::Twins)
            && let Some(twin) = dominators.iter().find(|&other| sheet.through(other) & open == sets)
        {
            next.free = next.free.without(twin);
            return Some((Reduction::Twins([vertex, twin]), next));
        }
        if self.uses(Technique::Pendants) && sets.tail().is_empty() && sets.meets(state.sized[1]) {
            let (set, taken) = (sheet.id(sets.lowest()), dominators.lowest());
            next.give_maker(sheet, taken);
            return Some((Reduction::Pendant { set, taken, reply: vertex }, next));
        }
        None
    }

    /// One step.
    fn breakers_turn<const S: usize>(
        &mut self,
        sheet: &Sheet<W, S>,
        state: &State<W, S>,
    ) -> Option<Lemma<W>> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        self.patience += 1;
        let lemma = self.prover.board.cpu.run(
            #[inline(always)]
            || {
                if state.sized[0].is_empty() {
                    return self.breakers_moves(sheet, state);
                }
                let (set, mut next) = (state.sized[0].lowest(), *state);
                let reply = (sheet.set(set) & state.free).lowest();
                next.block(sheet, reply);
                let lemma = self.makers_turn(sheet, &mut next)?;
                Some(Reduction::Forced { set: sheet.id(set), reply }.lift(self.prover, lemma))
            },
        )?;
        Some(Lemma { size: lemma.size + STEP_SIZE, ..lemma })
    }

    /// Breaker's win by one of the best replies, if it needs no search.
    #[inline(always)]
    fn reply_at_sight<const S: usize>(
        &mut self,
        sheet: &Sheet<W, S>,
        state: &State<W, S>,
        order: &Order<W>,
    ) -> Option<Lemma<W>> {
        let mut untested = state.free;
        for _ in 0..REPLIES_TESTED {
            let (vertex, mut next) = (order.heaviest(untested)?, *state);
            untested = untested.without(vertex);
            next.block(sheet, vertex);
            let open = next.open();
            next.free = sheet.among(next.free, open);
            let known = match self.breakers_leaf(sheet, &next, open) {
                None => self.probes.memo.get(&[next.free, sheet.among(next.owned, open)]),
                leaf => leaf,
            };
            if let Some(win) = known.filter(|lemma| lemma.winner == Player::BREAKER) {
                return Some(self.prover.take(vertex, win));
            }
        }
        None
    }

    #[inline(always)]
    fn breakers_moves<const S: usize>(
        &mut self,
        sheet: &Sheet<W, S>,
        state: &State<W, S>,
    ) -> Option<Lemma<W>> {
        if state.open().is_empty() {
            return Some(self.prover.pairs(&[]));
        }
        let order = Order::new(sheet, state, state.free, &scale(Player::BREAKER));
        if self.looks_ahead
            && let Some(win) = self.reply_at_sight(sheet, state, &order)
        {
            return Some(win);
        }
        let (start, mut moves) = (self.probes.answers.len(), state.free);
        while let Some(vertex) = order.heaviest(moves) {
            let mut next = *state;
            next.block(sheet, vertex);
            let lemma = self.makers_turn(sheet, &mut next)?;
            if lemma.winner == Player::BREAKER {
                self.probes.answers.truncate(start);
                return Some(self.prover.take(vertex, lemma));
            }
            self.probes.answers.push(lemma);
            let uses_zones = self.uses(Technique::MakerZones);
            moves = if uses_zones { moves & lemma.zone } else { moves.without(vertex) };
        }

        let answers = &mut self.probes.answers;
        let kept = start + keep_needed(&mut answers[start..], state.free, |lemma| lemma.zone);
        let win = match answers[start..kept] {
            [win] if win.first.is_none() => win,
            ref cases => self.prover.cases(cases, &[]),
        };
        answers.truncate(start);
        if kept - start >= FEWEST_CASES_OF_A_CARD && self.uses(Technique::Cards) {
            self.probes.cards.add(win);
        }
        Some(win)
    }
}
