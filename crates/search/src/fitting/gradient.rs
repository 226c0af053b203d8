//! The loss of a network on one example, and its gradient.

use posgame_kernel::Cpu;

use super::Example;
use crate::evaluation::features::IS_MOVE;
use crate::evaluation::network::{Activations, Matrix, Network, ROUNDS, sum_scale};
use crate::evaluation::row::{CEILING, Row, add_products, refill};

/// How much the error in a proof's size counts beside the other losses.
const SIZE_WEIGHT: f32 = 0.3;
/// The same for the moves of a tree search, which has no sizes.
const PRIOR_WEIGHT: f32 = 0.4;
/// Errors up to this are averaged, and not treated as outliers, where a size is a sample.
const SAMPLED_SPREAD: f32 = 3.0;

/// Sums gradients over examples.
pub(super) struct Backward {
    pub gradient: Network,
    /// The network with every square matrix transposed.
    transposed: Network,
    all: Activations,
    /// The gradient with respect to each vertex's state, to a layer's sum before
    /// it is clipped, to what the vertex gathered, and to its message.
    states: Vec<Row>,
    sums: Vec<Row>,
    gathered: Vec<Row>,
    messages: Vec<Row>,
}

impl Backward {
    pub fn new() -> Self {
        Self {
            gradient: Network::zeroed(),
            transposed: Network::zeroed(),
            all: Activations::default(),
            states: Vec::new(),
            sums: Vec::new(),
            gathered: Vec::new(),
            messages: Vec::new(),
        }
    }

    /// Starts a new sum, for these weights.
    pub fn reset(&mut self, network: &Network) {
        self.gradient = Network::zeroed();
        self.transposed = network.clone();
        let Network { rounds, from_peaks, from_sum, .. } = &mut self.transposed;
        let in_rounds = rounds
            .iter_mut()
            .flat_map(|r| [&mut r.to_sets, &mut r.from_sets, &mut r.from_self, &mut r.from_peaks]);
        for matrix in in_rounds.chain([from_peaks, from_sum]) {
            *matrix = std::array::from_fn(|i| Row(std::array::from_fn(|j| matrix[j].0[i])));
        }
    }

    /// Adds an example's gradient to the sum.
    pub fn add(&mut self, cpu: Cpu, network: &Network, example: &Example) -> Losses {
        let forecast = network.run(cpu, &example.outline, &example.features, &mut self.all);
        let finding = &example.finding;
        let mut losses = Losses::default();
        let mut outputs = Row::ZERO;

        let chance = 1.0 / (1.0 + (-forecast.odds).exp());
        losses.winner = (-forecast.odds.abs()).exp().ln_1p() + forecast.odds.max(0.0)
            - finding.wins * forecast.odds;
        outputs.0[0] = chance - finding.wins;

        self.states.clear();
        self.states.resize(example.features.counts.len(), Row::ZERO);
        if let Some(size) = finding.size {
            let loser = usize::from(finding.wins < 0.5);
            let error = forecast.sizes[loser] - size;
            let spread = if finding.is_sampled { SAMPLED_SPREAD } else { 1.0 };
            let error = error / spread;
            losses.size = SIZE_WEIGHT * spread * (error.hypot(1.0) - 1.0);
            outputs.0[1 + loser] = SIZE_WEIGHT * error / error.hypot(1.0);
            // A move that won more cheaply than expected is the more worth imitating.
            let weight = if loser == 1 { 0.5 } else { error.exp().min(3.0) };
            losses.moves = self.add_moves(network, example, loser, weight);
        } else {
            losses.moves = self.add_moves(network, example, example.mover as usize, PRIOR_WEIGHT);
        }
        cpu.run(
            #[inline(always)]
            || {
                self.through_summary(network, outputs);
                for round in (0..ROUNDS).rev() {
                    self.through_round(round, example);
                }
                for (slope, &state) in self.states.iter_mut().zip(&self.all.states[0]) {
                    *slope = unclipped(*slope, state);
                }
                add_outers(&mut self.gradient.input, &self.all.inputs, &self.states);
            },
        );
        losses
    }

    /// The cross-entropy of one of the two heads for moves.
    fn add_moves(&mut self, network: &Network, example: &Example, head: usize, weight: f32) -> f32 {
        let Example { features, finding, .. } = example;
        let total: f32 = finding.moves.iter().map(|&(_, size)| size).sum();
        if finding.moves.is_empty() {
            return 0.0;
        }
        let logits: Vec<(usize, f32)> = (0..features.counts.len())
            .filter(|&vertex| features.counts[vertex][IS_MOVE] == 1)
            .map(|v| (v, network.move_logits(&self.all, v)[head] + features.weights[v].ln()))
            .collect();
        let most = logits.iter().fold(f32::MIN, |most, &(_, logit)| most.max(logit));
        let log_sum = most + logits.iter().map(|(_, logit)| (logit - most).exp()).sum::<f32>().ln();
        let mut loss = 0.0;
        for (vertex, logit) in logits {
            let found = finding.moves.iter().filter(|&&(found, _)| found as usize == vertex);
            let target = found.map(|&(_, size)| size / total).sum::<f32>();
            loss += weight * target * (log_sum - logit);
            let slope = weight * ((logit - log_sum).exp() - target);
            self.gradient.moves[head] += self.all.states[ROUNDS][vertex] * slope;
            self.states[vertex] += network.moves[head] * slope;
        }
        loss
    }

    #[inline(always)]
    fn through_summary(&mut self, network: &Network, outputs: Row) {
        let (sum, summary) = (self.all.pooled[0], self.all.pooled[1]);
        for (index, &slope) in outputs.0[..3].iter().enumerate() {
            self.gradient.outputs[index] += summary * slope;
            self.gradient.output_bias.0[index] += slope;
        }
        let slope = unclipped(Row::ZERO.plus_product(&outputs, &network.outputs), summary);
        self.gradient.summary_bias += slope;
        add_outers(&mut self.gradient.from_sum, &[sum], &[slope]);
        add_outers(&mut self.gradient.from_peaks, &[self.all.peaks[ROUNDS]], &[slope]);
        let each = back(slope, &self.transposed.from_sum) * sum_scale(self.states.len());
        for state in &mut self.states {
            *state += each;
        }
        self.through_peaks(ROUNDS, back(slope, &self.transposed.from_peaks));
    }

    /// Each lane's gradient goes to the first vertex that has its peak.
    #[inline(always)]
    fn through_peaks(&mut self, round: usize, mut slope: Row) {
        for (state, &value) in self.states.iter_mut().zip(&self.all.states[round]) {
            let gap = value.zip(self.all.peaks[round], |value, peak| peak - value);
            *state += slope.zip(gap, |slope, gap| if gap == 0.0 { slope } else { 0.0 });
            slope = slope.zip(gap, |slope, gap| if gap == 0.0 { 0.0 } else { slope });
        }
    }

    #[inline(always)]
    fn through_round(&mut self, round: usize, example: &Example) {
        let (gradient, transposed) =
            (&mut self.gradient.rounds[round], &self.transposed.rounds[round]);
        let (before, after) = (&self.all.states[round], &self.all.states[round + 1]);
        for slopes in [&mut self.sums, &mut self.gathered, &mut self.messages] {
            refill(slopes, before.len(), Row::ZERO);
        }

        let mut common = Row::ZERO;
        for vertex in 0..before.len() {
            self.sums[vertex] =
                unclipped(self.states[vertex], after[vertex].zip(before[vertex], |a, b| a - b));
            common += self.sums[vertex];
        }
        add_outers(&mut gradient.from_self, before, &self.sums);
        add_outers(&mut gradient.from_sets, &self.all.gathered[round], &self.sums);
        add_products(&mut self.states, &self.sums, &transposed.from_self);
        add_products(&mut self.gathered, &self.sums, &transposed.from_sets);
        let sets = example.outline.sets().zip(&example.outline.classes);
        for ((members, &class), &active) in sets.zip(&self.all.sets[round]) {
            let mut slope = Row::ZERO;
            for &vertex in members {
                slope += self.gathered[vertex as usize];
            }
            slope = unclipped(slope, active);
            gradient.set_bias[usize::from(class)] += slope;
            for &vertex in members {
                self.messages[vertex as usize] += slope;
            }
        }
        add_outers(&mut gradient.to_sets, before, &self.messages);
        add_products(&mut self.states, &self.messages, &transposed.to_sets);
        gradient.bias += common;
        add_outers(&mut gradient.from_peaks, &[self.all.peaks[round]], &[common]);
        let peaks = back(common, &transposed.from_peaks);
        self.through_peaks(round, peaks);
    }
}

/// A gradient passes a clipped activation only where that is not at either end.
#[inline(always)]
fn unclipped(slope: Row, active: Row) -> Row {
    slope.zip(
        active,
        |slope, value| if (value > 0.0) & (value < CEILING - 1e-4) { slope } else { 0.0 },
    )
}

#[inline(always)]
fn back(slope: Row, transposed: &Matrix) -> Row {
    Row::ZERO.plus_product(&slope, transposed)
}

/// Adds the outer product of each input and its slope, to two rows at a time.
#[inline(always)]
fn add_outers<const N: usize>(matrix: &mut [Row; N], inputs: &[Row], slopes: &[Row]) {
    const { assert!(N.is_multiple_of(2)) };
    for (pair, rows) in matrix.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let [mut even, mut odd] = *rows;
        for (input, &slope) in inputs.iter().zip(slopes) {
            even += slope * input.0[2 * pair];
            odd += slope * input.0[2 * pair + 1];
        }
        *rows = [even, odd];
    }
}

/// How wrong a network is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    /// About who wins.
    pub winner: f32,
    /// About the size of the proof.
    pub size: f32,
    /// About the moves.
    pub moves: f32,
}

#[cfg(test)]
mod tests {
    use posgame_model::{Game, Player, Rules};

    use super::*;
    use crate::fitting::{Networks, study, train};
    use posgame_kernel::{Budget, Monitor, Settings, Techniques};

    fn examples() -> Vec<Example> {
        let board = posgame_games::from_spec("mnk:7,4,4").unwrap().hypergraph;
        let game = Game::new(board, Rules::MakerBreaker);
        let settings = Settings { node_limit: Some(1000), ..Settings::default() };
        (0..8)
            .flat_map(|seed| study(&game, Networks::fitted(), &settings, 1e4, seed).examples)
            .collect()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        // With a loser to move, the loss is not weighted by the network's own forecast.
        let is_lost = |e: &Example| e.finding.wins == 0.0 && e.finding.moves.len() > 1;
        let example = examples().into_iter().find(is_lost).unwrap();
        let mut network = Networks::fitted().0[example.mover.opponent() as usize].clone();
        let mut backward = Backward::new();
        let mut loss_and_slopes = |network: &Network| {
            backward.reset(network);
            let losses = backward.add(Cpu::new(Techniques::default()), network, &example);
            let slopes: Vec<f32> = backward.gradient.weights().map(|slope| *slope).collect();
            (losses.winner + losses.size + losses.moves, slopes)
        };
        let slopes = loss_and_slopes(&network).1;
        let (mut error, mut total) = (0.0, 0.0);
        for index in (0..slopes.len()).step_by(7) {
            let [up, down, _] = [1e-3, -2e-3, 1e-3].map(|change| {
                *network.weights().nth(index).unwrap() += change;
                loss_and_slopes(&network).0
            });
            error += ((up - down) / 2e-3 - slopes[index]).abs();
            total += slopes[index].abs();
        }
        assert!(error < 0.05 * total, "off by {error} of {total}");
    }

    #[test]
    fn training_lowers_the_loss_and_the_weights_survive_a_file() {
        let examples = examples();
        let examples: Vec<&Example> = examples.iter().collect();
        let mut networks = Networks::untrained(1);
        let (settings, monitor) =
            (Settings { threads: 2, ..Settings::default() }, Monitor::default());
        let budget = Budget::unspent(&settings, &monitor);
        let train = |networks: &mut Networks, draws, rate| {
            train(&budget, networks, &examples, draws, rate, 1).unwrap()
        };
        let before = train(&mut networks, 2000, 0.0);
        train(&mut networks, 20_000, 0.003);
        let mut reread = Networks::from_bytes(&networks.to_bytes()).unwrap();
        let after = train(&mut reread, 2000, 0.0);
        for player in Player::BOTH.map(|player| player as usize) {
            assert!(after[player].winner < 0.8 * before[player].winner, "{before:?} {after:?}");
            assert!(after[player].size < 0.8 * before[player].size, "{before:?} {after:?}");
        }
    }
}
