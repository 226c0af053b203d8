//! The first visit to a state: the tests that may decide it, then its branches.

use posgame_kernel::proof_numbers::{self, Branch, Costs};
use posgame_kernel::{Bits, SortByRank, Technique};
use posgame_model::Player;

use super::node::{Node, Outcome};
use super::racer::Racer;
use super::state::State;
use crate::node::Outcome as Relaxed;
use crate::techniques::potential;

/// A set weighs this many times more for each turn less that it needs.
const URGENCY: f32 = 2.5;
/// How much the blocker's own sets count in the order of moves, beside the builder's.
const COUNTERPLAY: f32 = 0.7;
/// How much dearer each place further down the order makes a move.
const RANK_STEP: f32 = 0.3;
/// The weight of a forcing move of the builder's counts this much.
const FORCING_DISCOUNT: f32 = 0.25;
/// The cost of a win that takes a quiet move, and of one for each defence when none is threatened.
const QUIET_MOVE_COST: f32 = 50.0;
const UNTHREATENING_COST: f32 = 30.0;
/// Each set that lets the blocker force multiplies these, and so does each that lets the builder.
const FORCING_SET_GROWTH: f32 = 2.0;
const OWN_FORCING_SET_GROWTH: f32 = 0.7;
/// The effort of one look for a pairing.
pub(super) const REPAIRS: u32 = 32;

impl<const W: usize> Racer<'_, W> {
    /// A node for a state, or the outcome that makes one needless.
    pub(super) fn examine(&mut self, state: &State<W>) -> Result<Node<W>, Outcome<W>> {
        let (track, mover, builder) = (self.track, state.clock.mover, state.clock.builder);
        let mut moves = track.threat(state).unwrap_or(state.free());
        if track.runner(state, mover).is_some_and(|runner| runner.run().is_some()) {
            return Err(Outcome::Solved(mover));
        }
        let runner = (mover != builder).then(|| track.runner(state, builder)).flatten();
        let run = runner.as_ref().and_then(|runner| runner.run());
        if let (Some(runner), Some(run)) = (&runner, &run)
            && track.uses(Technique::MakerZones)
        {
            moves = runner.defences(run, moves);
            if moves.is_empty() {
                return Err(Outcome::Solved(builder));
            }
        }
        // With no bound and no sets of the blocker's left, the relaxation is the game.
        let is_exact =
            state.clock.bound.is_none() && state.side(builder.opponent()).sets.is_empty();
        let may_relax = self.may_relax(state);
        let relaxes = may_relax && (is_exact || self.credit.allows_look());
        let mut expected = if relaxes {
            let nodes = if is_exact { self.line.meter.left() } else { 1 };
            match self.relax(state, nodes) {
                Relaxed::Solved(lemma) if lemma.winner == Player::BREAKER => {
                    return Err(Outcome::Solved(builder.opponent()));
                }
                Relaxed::Solved(_) if is_exact => return Err(Outcome::Solved(builder)),
                // The search is about to return, and will go on with the relaxation.
                relaxed if is_exact => return Err(Outcome::Open(self.estimate(builder, &relaxed))),
                relaxed => self.estimate(builder, &relaxed),
            }
        } else if !may_relax && self.is_blocked(state) {
            return Err(Outcome::Solved(builder.opponent()));
        } else {
            let count = moves.len() as f32;
            Costs::new(mover, 1.0 + count / 4.0, 1.0 + count)
        };
        if !state.side(builder.opponent()).sets.is_empty() {
            expected[builder] += self.cost_of_counterplay(state, moves, run.is_some());
        }
        Ok(track
            .split(state, expected)
            .unwrap_or_else(|| self.open(state, moves, expected, relaxes)))
    }

    /// What the blocker's sets add to the cost of a win: every defence needs an answer of its
    /// own, and the blocker's forcing moves can come in any order.
    fn cost_of_counterplay(&self, state: &State<W>, moves: Bits<W>, threatens_run: bool) -> f32 {
        let blocker = state.clock.builder.opponent();
        let forcing_sets = |player: Player| {
            let rests = state.side(player).rests(self.track.board(player));
            rests.filter(|(_, rest)| rest.tail().tail().is_empty()).count().min(16) as i32
        };
        let answers = if state.clock.mover != blocker {
            QUIET_MOVE_COST
        } else if threatens_run {
            moves.len() as f32
        } else {
            moves.len() as f32 * UNTHREATENING_COST
        };
        answers
            * FORCING_SET_GROWTH.powi(forcing_sets(blocker))
            * OWN_FORCING_SET_GROWTH.powi(forcing_sets(state.clock.builder))
    }

    /// Whether a potential or a pairing stops the builder. The blocker's own sets
    /// and a bound on the builder can only help the blocker.
    fn is_blocked(&mut self, state: &State<W>) -> bool {
        let (track, clock) = (self.track, state.clock);
        if clock.hurries_blocker() || !track.schedule.is_regular(clock) {
            return false;
        }
        let [own, blockers] =
            [clock.builder, clock.builder.opponent()].map(|p| track.schedule.bias[p as usize]);
        let (board, blockers_turn) = (track.board(clock.builder), clock.mover != clock.builder);
        self.outline.redraw(board, state.side(clock.builder));
        if track.uses(Technique::Potential) {
            let holds = if [own, blockers] == [1, 1] {
                potential::find(&self.outline, blockers_turn).is_some()
            } else {
                potential::holds_with_bias(&self.outline, [own, blockers], blockers_turn)
            };
            if holds {
                return true;
            }
        }
        // With two stones a turn the builder could take a whole pair.
        own == 1
            && track.uses(Technique::Pairing)
            && self.pairings.find(board.cpu, &self.outline, blockers_turn, REPAIRS).is_some()
    }

    /// A node with a branch for each of these moves that no other makes needless. If it `relaxes`, the
    /// builder's moves start out doubtful.
    pub(super) fn open(
        &mut self,
        state: &State<W>,
        mut moves: Bits<W>,
        expected: Costs,
        relaxes: bool,
    ) -> Node<W> {
        let (track, mover, builder) = (self.track, state.clock.mover, state.clock.builder);
        // A vertex gives way only to one that lies in all its sets of both players.
        if track.uses(Technique::Dominance) {
            self.dominators.survey(&track.boards[0], &state.sides[0]);
            self.dominators.narrow(&track.boards[1], &state.sides[1]);
            moves = self.dominators.strongest(moves);
        }
        moves = track.images.distinct(state, moves);

        let mut weights = self.weights(state);
        // The runs have been tried, so a forcing move now mostly wastes a threat.
        if mover == builder
            && track.schedule.is_single(state.clock)
            && !state.side(mover.opponent()).sets.is_empty()
        {
            let twos = state
                .side(mover)
                .rests(track.board(mover))
                .filter(|(_, rest)| rest.tail().tail().is_empty());
            let forcing = twos.fold(Bits::EMPTY, |forcing, (_, rest)| forcing | rest);
            forcing.iter().for_each(|vertex| weights[vertex as usize] *= FORCING_DISCOUNT);
        }
        let mut order: Vec<u32> = moves.iter().collect();
        order.sort_by_weight(|&vertex| -weights[vertex as usize]);
        let total: f32 = order.iter().map(|&vertex| weights[vertex as usize]).sum();
        let branch = |(rank, &vertex): (usize, &u32)| {
            let weight = weights[vertex as usize];
            let own = expected[mover]
                * (weights[order[0] as usize] / weight)
                * (1.0 + RANK_STEP * rank as f32);
            Branch::new(vertex, Costs::new(mover, own, expected[mover.opponent()] * weight / total))
        };
        let mut branches = Vec::from_iter(order.iter().enumerate().map(branch));
        let [leads, others, free] = state.key().masks;
        if let Some(vertex) = self.track.book.hinted(mover, free, [leads, others], moves) {
            proof_numbers::favour(&mut branches, mover, vertex);
        }
        Node {
            branches,
            doubtful: if mover == builder && relaxes { moves } else { Bits::EMPTY },
            ..Node::default()
        }
    }

    /// How much each vertex is worth to either player.
    fn weights(&self, state: &State<W>) -> Vec<f32> {
        let count = self.track.boards[0].vertex_count();
        if let Some(guide) = &self.line.meter.budget.settings.guide {
            let sets = [state.clock.mover, state.clock.mover.opponent()].map(|player| {
                Vec::from_iter(
                    state.side(player).rests(self.track.board(player)).map(|(_, rest)| rest),
                )
            });
            return guide.weights(count, [&sets[0], &sets[1]]);
        }
        let mut weights = vec![1e-20; count];
        for player in Player::BOTH {
            let step = URGENCY.powf(-1.0 / self.track.schedule.bias[player as usize] as f32);
            let scale = if player == state.clock.builder { 1.0 } else { COUNTERPLAY };
            let small: [f32; 8] = std::array::from_fn(|size| step.powi(size as i32));
            for (_, rest) in state.side(player).rests(self.track.board(player)) {
                let size = rest.len() as usize;
                let weight =
                    scale * small.get(size).map_or_else(|| step.powi(size as i32), |&own| own);
                rest.iter().for_each(|vertex| weights[vertex as usize] += weight);
            }
        }
        weights
    }
}
