//! A caller's own order of moves.

use std::fmt;

use crate::bits::Bits;

/// Says which moves a search should try first. It cannot change an answer, only the time that one takes.
///
/// It is asked at each new position of a game on winning sets, under any rules with turns but `recycled`, and from
/// several threads; only the short probes of easy Maker-Breaker positions keep their own order. A search renumbers and reduces its game, so a position comes as its open sets alone.
pub trait Guide: Send + Sync {
    /// Gives each vertex a weight, in place of the 1 that it has. A move with twice the weight is taken to be twice
    /// as promising for the player to move. An offer weighs what its two vertices do.
    fn weigh(&self, position: &OpenSets, weights: &mut [f32]);
}

impl fmt::Debug for dyn Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Guide")
    }
}

/// What is left of the sets that can still be completed: the free vertices of each, as places in the weights.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenSets {
    /// Those that count if the player to move completes them. In an offer game, those of the red stones.
    pub own: Vec<Vec<usize>>,
    /// Those of the other player, or of the blue stones.
    pub opponents: Vec<Vec<usize>>,
}

impl dyn Guide {
    /// The weights of so many vertices, each positive and finite whatever the guide says.
    #[doc(hidden)]
    pub fn weights<const W: usize>(&self, vertex_count: usize, sets: [&[Bits<W>]; 2]) -> Vec<f32> {
        let listed = |set: &Bits<W>| set.iter().map(|vertex| vertex as usize).collect();
        let [own, opponents] = sets.map(|sets| sets.iter().map(listed).collect());
        let mut weights = vec![1.0; vertex_count];
        self.weigh(&OpenSets { own, opponents }, &mut weights);
        let tamed = |weight: f32| if weight > 1e-9 { weight.min(1e9) } else { 1e-9 };
        weights.into_iter().map(tamed).collect()
    }
}
