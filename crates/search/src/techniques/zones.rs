//! Relevance zones. A win that answers one move answers every move outside its
//! zone, where it never plays. So the mover need try only the moves that lie in
//! the zones of all the opponent's wins so far, and has lost when none is left.

use posgame_kernel::{Bits, SortByRank};
use posgame_model::Player;

use super::dominance::Dominators;
use crate::proof::{Lemma, Prover};

/// Moves to the front the answers that are needed for all of `moves`, and gives their number. Later answers often
/// make earlier ones needless, and without those a proof is shorter and its zone smaller.
#[inline(always)]
pub(crate) fn keep_needed<T, const W: usize>(
    answers: &mut [T],
    mut moves: Bits<W>,
    zone: impl Fn(&T) -> Bits<W>,
) -> usize {
    let mut kept = 0;
    for index in 0..answers.len() {
        let later = answers[index + 1..].iter();
        if !later.fold(moves, |common, answer| common & zone(answer)).is_empty() {
            moves &= zone(&answers[index]);
            answers.swap(kept, index);
            kept += 1;
        }
    }
    kept
}

/// The wins that the mover's opponent would have if it were the opponent's turn.
#[derive(Debug)]
pub(crate) struct Answers<const W: usize> {
    lemmas: Vec<Lemma<W>>,
    /// The moves that none of them answers.
    pub unanswered: Bits<W>,
}

impl<const W: usize> Answers<W> {
    pub fn new(free: Bits<W>) -> Self {
        Self { lemmas: Vec::new(), unanswered: free }
    }

    /// Whether a win in this zone would answer one more move.
    pub fn would_narrow(&self, zone: Bits<W>) -> bool {
        !self.unanswered.is_within(zone)
    }

    pub fn add(&mut self, lemma: Lemma<W>) {
        if self.would_narrow(lemma.zone) {
            self.unanswered &= lemma.zone;
            self.lemmas.push(lemma);
        }
    }

    pub fn lemmas(&self) -> &[Lemma<W>] {
        &self.lemmas
    }

    /// The moves that still need an answer. Breaker's proofs may pass over a move
    /// that an answered one dominates; Maker's zones leave such a move out by themselves.
    pub fn outstanding(&self, mover: Player, dominators: Option<&Dominators<W>>) -> Bits<W> {
        outstanding(self.unanswered, dominators.filter(|_| mover == Player::MAKER))
    }

    /// The opponent's win, once no move is outstanding.
    pub fn conclude(
        mut self,
        prover: &mut Prover<W>,
        free: Bits<W>,
        mover: Player,
        dominators: Option<&Dominators<W>>,
    ) -> Lemma<W> {
        let dominators = dominators.filter(|_| mover == Player::MAKER);
        // Later wins often make earlier ones needless, and without those the zone is smaller.
        self.lemmas.sort_by_rank(|lemma| (lemma.zone & free).len().into());
        for index in (0..self.lemmas.len()).rev() {
            let others = self.lemmas.iter().enumerate().filter(|&(other, _)| other != index);
            let unanswered = others.fold(free, |common, (_, lemma)| common & lemma.zone);
            if self.lemmas.len() > 1 && outstanding(unanswered, dominators).is_empty() {
                self.lemmas.remove(index);
                self.unanswered = unanswered;
            }
        }
        let zone = self.lemmas.iter().fold(Bits::EMPTY, |zone, lemma| zone | lemma.zone);
        let stand_in = |weak| {
            let strong = dominators?.of(weak) - self.unanswered;
            Some([weak, (strong & zone).first().or(strong.first())?])
        };
        let dominated: Vec<[u32; 2]> = self.unanswered.iter().filter_map(stand_in).collect();
        prover.cases(&self.lemmas, &dominated)
    }
}

fn outstanding<const W: usize>(unanswered: Bits<W>, dominators: Option<&Dominators<W>>) -> Bits<W> {
    match dominators {
        Some(dominators) => unanswered
            .iter()
            .filter(|&vertex| dominators.of(vertex).is_within(unanswered))
            .collect(),
        None => unanswered,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answers_that_are_kept_are_enough_and_all_needed() {
        let (mut random, moves) = (fastrand::Rng::with_seed(1), Bits::<1>::from_iter(0..12));
        let left = |zones: &[Bits<1>]| zones.iter().fold(moves, |common, &zone| common & zone);
        for _ in 0..500 {
            let mut zones = Vec::new();
            while !left(&zones).is_empty() {
                zones.push((0..12).filter(|_| random.f32() < 0.8).collect());
            }
            let kept = keep_needed(&mut zones, moves, |&zone| zone);
            assert!(left(&zones[..kept]).is_empty());
            assert!((0..kept).all(|at| left(&zones[..at]).meets(left(&zones[at + 1..kept]))));
        }
    }
}
