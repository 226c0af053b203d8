//! The search's side of the calculus in `docs/certificates.md`.

use posgame_kernel::Bits;
use posgame_kernel::journal::{Journal, Reference};
use posgame_model::Player;
use posgame_proof::Step;

use super::steps::Recorded;
use crate::board::{Board, SetId};

/// A win, with the part of the board that it rests on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lemma<const W: usize> {
    pub winner: Player,
    /// Where the loser must have no stone.
    pub zone: Bits<W>,
    /// The stones that Maker needs; none in a win of Breaker's.
    pub needs: Bits<W>,
    /// The winner's first move; `None` if the win holds whoever moves.
    pub first: Option<u16>,
    /// The searched positions in its proof, counted as a tree.
    pub size: f32,
    pub proof: Reference,
}

/// Derives lemmas, and records each step.
pub(crate) struct Prover<'a, const W: usize> {
    pub board: &'a Board<W>,
    pub journal: Journal,
}

impl<const W: usize> Prover<'_, W> {
    fn leaf(&mut self, winner: Player, zone: Bits<W>, step: Step) -> Lemma<W> {
        let needs = if winner == Player::MAKER { zone } else { Bits::EMPTY };
        Lemma {
            winner,
            zone,
            needs,
            first: None,
            size: 0.0,
            proof: self.journal.record(Recorded(step)),
        }
    }

    /// Maker owns a set.
    pub fn set(&mut self, id: SetId) -> Lemma<W> {
        self.leaf(Player::MAKER, self.board.set(id), Step::Set(id.into()))
    }

    pub fn pairs(&mut self, pairs: &[[u32; 2]]) -> Lemma<W> {
        self.leaf(Player::BREAKER, pairs.iter().flatten().copied().collect(), Step::Pairs(pairs))
    }

    pub fn potential(&mut self, zone: Bits<W>, sets: impl Iterator<Item = u32>) -> Lemma<W> {
        let mut lists = [Vec::new(), Vec::new()];
        if self.journal.archive().is_some() {
            lists = [zone.iter().collect(), sets.collect()];
        }
        self.leaf(Player::BREAKER, zone, Step::Potential { zone: &lists[0], sets: &lists[1] })
    }

    /// The winner takes a vertex and goes on with `then`, which must hold whoever moves.
    pub fn take(&mut self, vertex: u32, then: Lemma<W>) -> Lemma<W> {
        debug_assert!(then.first.is_none());
        if then.winner == Player::MAKER && !then.needs.has(vertex) {
            return then;
        }
        Lemma {
            zone: then.zone.with(vertex),
            needs: then.needs.without(vertex),
            first: Some(vertex as u16),
            proof: self.journal.record(Recorded(Step::Take { vertex, then: then.proof })),
            ..then
        }
    }

    /// Whatever the loser takes, one of these wins is intact, or answers a stronger move.
    pub fn cases(&mut self, lemmas: &[Lemma<W>], dominated: &[[u32; 2]]) -> Lemma<W> {
        let mut all = Self::merged(lemmas);
        all.first = None;
        if all.winner == Player::MAKER {
            all.needs |= lemmas.iter().fold(all.zone, |common, lemma| common & lemma.zone);
        }
        all.zone |= dominated.iter().map(|&[_, strong]| strong).collect();
        if self.journal.archive().is_some() {
            let lemmas: Vec<Reference> = lemmas.iter().map(|lemma| lemma.proof).collect();
            all.proof = self.journal.record(Recorded(Step::Cases { lemmas: &lemmas, dominated }));
        }
        all
    }

    /// Breaker's wins on disjoint zones, of which at most one needs the move.
    pub fn union(&mut self, lemmas: &[Lemma<W>]) -> Lemma<W> {
        let mut all = Self::merged(lemmas);
        if self.journal.archive().is_some() {
            let lemmas: Vec<Reference> = lemmas.iter().map(|lemma| lemma.proof).collect();
            all.proof = self.journal.record(Recorded(Step::Union(&lemmas)));
        }
        all
    }

    fn merged(lemmas: &[Lemma<W>]) -> Lemma<W> {
        lemmas[1..].iter().fold(lemmas[0], |all, lemma| Lemma {
            zone: all.zone | lemma.zone,
            needs: all.needs | lemma.needs,
            first: all.first.or(lemma.first),
            size: (all.size + lemma.size).min(1e30),
            ..all
        })
    }

    pub fn image(&mut self, symmetry: u32, of: Lemma<W>) -> Lemma<W> {
        let permutation = self.board.symmetries.permutation(symmetry);
        Lemma {
            zone: of.zone.moved(permutation),
            needs: of.needs.moved(permutation),
            first: of.first.map(|vertex| permutation[usize::from(vertex)] as u16),
            proof: self.journal.record(Recorded(Step::Image { symmetry, of: of.proof })),
            ..of
        }
    }

    /// Maker takes the last vertex of a set.
    pub fn threat(&mut self, set: SetId, last: u32) -> Lemma<W> {
        let owned = self.set(set);
        self.take(last, owned)
    }

    /// Breaker cannot both take the last vertex of a set and stop Maker's win without it.
    pub fn beside_threat(&mut self, set: SetId, last: u32, win: Lemma<W>) -> Lemma<W> {
        if win.first.is_none() {
            return win;
        }
        let threat = self.threat(set, last);
        self.cases(&[threat, win], &[])
    }

    /// Maker takes one of a set's last two vertices, Breaker the other, and then Maker wins.
    pub fn after_forcing(&mut self, set: SetId, taken: u32, reply: u32, win: Lemma<W>) -> Lemma<W> {
        if !win.needs.has(taken) {
            return win;
        }
        let both = self.beside_threat(set, reply, win);
        self.take(taken, both)
    }

    /// Breaker's win, with one more pair outside its zone.
    pub fn beside_pair(&mut self, pair: [u32; 2], win: Lemma<W>) -> Lemma<W> {
        let pair = self.pairs(&[pair]);
        self.union(&[win, pair])
    }
}
