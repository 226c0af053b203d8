//! Writes goals, and the proofs about networks and matroids.

use std::io::{self, Write};

use posgame_model::{Goal, Graph, Matroid, Player, Property, Shape};

use super::slots::Slots;
use super::{CertificateWriter, hexadecimal};
use crate::{LinkStep, SpanProof, Witness};

impl<W: Write> CertificateWriter<W> {
    pub(super) fn goal(&mut self, goal: &Goal) -> io::Result<()> {
        match goal {
            Goal::Join(network) => match network.shape() {
                Shape::Hex { columns, rows } => self.line("goal hex", &[columns, rows]),
                Shape::Y { side } => self.line("goal y", &[side]),
                Shape::Graph => {
                    self.line("goal graph", &[network.edges().count() as u32])?;
                    network.edges().try_for_each(|edge| self.line("edge", &edge))?;
                    network.sides(Player::Lead).iter().try_for_each(|side| self.line("side", side))
                }
            },
            Goal::Span(Matroid::Graphic { nodes, edges, terminals }) => {
                self.line("goal graphic", &[*nodes])?;
                edges.iter().try_for_each(|edge| self.line("edge", edge))?;
                terminals.iter().try_for_each(|terminals| self.line("terminals", terminals))
            }
            Goal::Hit(targets) => {
                self.line("goal hit", &[targets.len() as u32])?;
                targets.iter().try_for_each(|set| self.line("set", set))
            }
            Goal::Build(graph, property) => self.property(graph, property),
            Goal::Span(Matroid::Uniform { rank, .. }) => self.line("goal uniform", &[*rank]),
            Goal::Span(Matroid::Binary(vectors)) => {
                self.line("goal binary", &[])?;
                let ones = |vector: u128| {
                    Vec::from_iter((0..u128::BITS).filter(|one| vector >> one & 1 == 1))
                };
                vectors.iter().try_for_each(|&vector| self.line("vector", &ones(vector)))
            }
        }
    }

    fn property(&mut self, graph: &Graph, property: &Property) -> io::Result<()> {
        self.graph("goal build", graph)?;
        match *property {
            Property::Clique(size) => self.line("property clique", &[size]),
            Property::Path(length) => self.line("property path", &[length]),
            Property::MinDegree(degree) => self.line("property min-degree", &[degree]),
            Property::Diameter(most) => self.line("property diameter", &[most]),
            Property::Component(size) => self.line("property component", &[size]),
            Property::HamiltonCycle => self.line("property hamilton-cycle", &[]),
            Property::HamiltonPath => self.line("property hamilton-path", &[]),
            Property::Matching => self.line("property matching", &[]),
            Property::Domination => self.line("property domination", &[]),
            Property::TotalDomination => self.line("property total-domination", &[]),
            Property::DistanceDomination(most) => {
                self.line("property distance-domination", &[most])
            }
            Property::Resolving => self.line("property resolving", &[]),
            Property::VertexCover => self.line("property vertex-cover", &[]),
            Property::Subgraph(ref pattern) => self.graph("property subgraph", pattern),
        }
    }

    fn graph(&mut self, keyword: &str, graph: &Graph) -> io::Result<()> {
        self.line(keyword, &[graph.node_count(), graph.edges().len() as u32])?;
        graph.edges().iter().try_for_each(|edge| self.line("edge", edge))
    }

    /// Adds the proof of a game on a network.
    pub fn links(&mut self, steps: &[LinkStep]) -> io::Result<()> {
        let slots = Slots::new(steps, LinkStep::premises);
        for (number, step) in steps.iter().enumerate() {
            let cited = slots.of_all(step.premises());
            let (rule, more): (String, &[u32]) = match step {
                LinkStep::Chain { stones, ends } => {
                    (format!("chain {}", hexadecimal(stones)), ends)
                }
                LinkStep::Cut { stones } => (format!("cut {}", hexadecimal(stones)), &[]),
                LinkStep::Own { stones, .. } => (format!("own {}", hexadecimal(stones)), &[]),
                LinkStep::Join { ends, .. } => ("join".into(), ends),
                LinkStep::Take { vertex, .. } => ("take".into(), std::slice::from_ref(vertex)),
                LinkStep::Cases { .. } => ("cases".into(), &[]),
                LinkStep::Dead { vertex, .. } => ("dead".into(), std::slice::from_ref(vertex)),
                LinkStep::Capture { pair, .. } => ("capture".into(), pair),
                LinkStep::Yield { pair, .. } => ("yield".into(), pair),
            };
            let start = format!("{} {rule}", slots.of(number));
            match step {
                LinkStep::Cases { dominated, killed, .. } if dominated.len() + killed.len() > 0 => {
                    self.lists(&start, &[&cited, dominated.as_flattened(), killed.as_flattened()])
                }
                _ => self.line(&start, &[&cited, more].concat()),
            }?;
        }
        self.end()
    }

    /// Adds the proof of a game on a matroid.
    pub fn spans(&mut self, proof: &SpanProof) -> io::Result<()> {
        self.line_if("take", proof.first.as_ref().map(std::slice::from_ref))?;
        match &proof.witness {
            Witness::Bases(lists) => self.lists("bases", &[&lists[0], &lists[1]]),
            Witness::Forests(lists) => self.lists("forests", &[&lists[0], &lists[1]]),
            Witness::Concede(list) => self.line("concede", list),
        }?;
        self.end()
    }
}
