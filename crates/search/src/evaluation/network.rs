//! A small graph network. Each round passes messages from the vertices to their
//! sets and back, and tells every vertex the strongest signals on the board.

use posgame_kernel::Cpu;

use super::features::{self, Features};
use super::row::{Row, WIDTH, add_products, refill};
use crate::outline::{Outline, SIZES};

pub(crate) const ROUNDS: usize = 4;

/// What is expected of a position.
pub(crate) struct Forecast {
    /// The log of the odds that the mover wins.
    pub odds: f32,
    /// The log of the size of the mover's proof, and of the opponent's, if that player wins.
    pub sizes: [f32; 2],
}

/// Scales the sum over all vertices to about the size of one. Past the
/// boards that the network learns from, the sum stops growing.
pub(crate) fn sum_scale(vertices: usize) -> f32 {
    (2.0 / vertices as f32).min(1.0 / 32.0)
}

pub(crate) type Matrix = [Row; WIDTH];

#[derive(Clone)]
pub(crate) struct Round {
    pub to_sets: Matrix,
    pub set_bias: [Row; SIZES],
    pub from_sets: Matrix,
    pub from_self: Matrix,
    pub from_peaks: Matrix,
    pub bias: Row,
}

#[derive(Clone)]
pub(crate) struct Network {
    pub input: [Row; features::COUNT],
    pub rounds: [Round; ROUNDS],
    pub from_peaks: Matrix,
    pub from_sum: Matrix,
    pub summary_bias: Row,
    /// From the summary to the odds and the two sizes, whose biases lead `output_bias`.
    pub outputs: [Row; 3],
    pub output_bias: Row,
    /// From a vertex to its promise and its share.
    pub moves: [Row; 2],
}

/// Everything that one run computes, kept because fitting needs it again.
#[derive(Default)]
pub(crate) struct Activations {
    pub inputs: Vec<Row>,
    /// The state of each vertex before each round, and after the last.
    pub states: [Vec<Row>; ROUNDS + 1],
    /// The most of each lane of those states.
    pub peaks: Vec<Row>,
    messages: Vec<Row>,
    pub sets: [Vec<Row>; ROUNDS],
    /// What each vertex gets from its sets.
    pub gathered: [Vec<Row>; ROUNDS],
    /// The sum of the last states, and the summary.
    pub pooled: Vec<Row>,
}

impl Activations {
    /// The most that a search holds for a board of this size.
    pub fn bytes(vertices: usize, sets: usize) -> usize {
        size_of::<Row>() * vertices * (2 * ROUNDS + 3) * 2 + size_of::<Row>() * sets * ROUNDS
    }
}

impl Network {
    pub fn zeroed() -> Self {
        let matrix = [Row::ZERO; WIDTH];
        let round = Round {
            to_sets: matrix,
            set_bias: [Row::ZERO; SIZES],
            from_sets: matrix,
            from_self: matrix,
            from_peaks: matrix,
            bias: Row::ZERO,
        };
        Self {
            input: [Row::ZERO; features::COUNT],
            rounds: std::array::from_fn(|_| round.clone()),
            from_peaks: matrix,
            from_sum: matrix,
            summary_bias: Row::ZERO,
            outputs: [Row::ZERO; 3],
            output_bias: Row::ZERO,
            moves: [Row::ZERO; 2],
        }
    }

    /// Every weight, in the order of the file.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let mut blocks: Vec<&mut [Row]> = vec![&mut self.input];
        for round in &mut self.rounds {
            let Round { to_sets, set_bias, from_sets, from_self, from_peaks, bias } = round;
            blocks.extend([to_sets, &mut set_bias[..], from_sets, from_self, from_peaks]);
            blocks.push(std::slice::from_mut(bias));
        }
        blocks.extend([
            &mut self.from_peaks,
            &mut self.from_sum,
            &mut self.outputs[..],
            &mut self.moves,
        ]);
        blocks.extend([&mut self.summary_bias, &mut self.output_bias].map(std::slice::from_mut));
        blocks.into_iter().flatten().flat_map(|row| &mut row.0)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut network = Self::zeroed();
        if bytes.len() != size_of::<f32>() * network.weights().count() {
            return None;
        }
        for (weight, &bytes) in network.weights().zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        Some(network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.clone().weights().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub fn run(
        &self,
        cpu: Cpu,
        outline: &Outline,
        features: &Features,
        all: &mut Activations,
    ) -> Forecast {
        cpu.run(
            #[inline(always)]
            || {
                self.embed(features, all);
                for (index, round) in self.rounds.iter().enumerate() {
                    round.run(index, outline, all);
                }
                self.summarise(all)
            },
        )
    }

    /// How much likelier than its weight suggests a vertex is to win, and to resist; as logs.
    pub fn move_logits(&self, all: &Activations, vertex: usize) -> [f32; 2] {
        self.moves.map(|row| row.dot(all.states[ROUNDS][vertex]))
    }

    #[inline(always)]
    fn embed(&self, features: &Features, all: &mut Activations) {
        let count = features.counts.len();
        all.inputs.resize(count, Row::ZERO);
        all.peaks.resize(ROUNDS + 1, Row::ZERO);
        for (input, counts) in all.inputs.iter_mut().zip(&features.counts) {
            for (lane, &count) in input.0.iter_mut().zip(counts) {
                *lane = f32::from(count).sqrt();
            }
        }
        refill(&mut all.states[0], count, Row::ZERO);
        add_products(&mut all.states[0], &all.inputs, &self.input);
        let mut peaks = Row::ZERO;
        for state in &mut all.states[0] {
            *state = state.clipped();
            peaks = peaks.max(*state);
        }
        all.peaks[0] = peaks;
    }

    #[inline(always)]
    fn summarise(&self, all: &mut Activations) -> Forecast {
        let (mut sum, scale) = (Row::ZERO, sum_scale(all.states[ROUNDS].len()));
        for &state in &all.states[ROUNDS] {
            sum += state * scale;
        }
        let summary = (self.summary_bias)
            .plus_product(&all.peaks[ROUNDS], &self.from_peaks)
            .plus_product(&sum, &self.from_sum)
            .clipped();
        all.pooled.clear();
        all.pooled.extend([sum, summary]);
        let output = |index: usize| self.outputs[index].dot(summary) + self.output_bias.0[index];
        Forecast { odds: output(0), sizes: [output(1), output(2)] }
    }
}

impl Round {
    #[inline(always)]
    fn run(&self, index: usize, outline: &Outline, all: &mut Activations) {
        let (before, after) = all.states.split_at_mut(index + 1);
        let (states, next) = (&before[index], &mut after[0]);
        let (sets, gathered) = (&mut all.sets[index], &mut all.gathered[index]);
        sets.resize(outline.set_count(), Row::ZERO);
        refill(gathered, states.len(), Row::ZERO);
        refill(&mut all.messages, states.len(), Row::ZERO);

        add_products(&mut all.messages, states, &self.to_sets);
        let (messages, gathered) = (&all.messages[..], &mut gathered[..]);
        for ((set, members), &class) in sets.iter_mut().zip(outline.sets()).zip(&outline.classes) {
            let mut sum = self.set_bias[usize::from(class)];
            for &vertex in members {
                sum += messages[vertex as usize];
            }
            let active = sum.clipped();
            *set = active;
            for &vertex in members {
                gathered[vertex as usize] += active;
            }
        }
        refill(next, states.len(), self.bias.plus_product(&all.peaks[index], &self.from_peaks));
        add_products(next, states, &self.from_self);
        add_products(next, gathered, &self.from_sets);
        let mut peaks = Row::ZERO;
        for (next, &state) in next.iter_mut().zip(states) {
            *next = state + next.clipped();
            peaks = peaks.max(*next);
        }
        all.peaks[index + 1] = peaks;
    }
}
