//! Breaker's wins that need no search.

use posgame_kernel::Technique;
use posgame_kernel::proof_numbers::Costs;
use posgame_model::Player;

use super::Searcher;
use super::credits::CREDITS;
use crate::position::Position;
use crate::proof::Lemma;
use crate::techniques::pairing::{Gadget, Pairing};
use crate::techniques::potential;

/// The effort of a look for a pairing grows with the sets, up to so many.
const REPAIRS_PER_SET: usize = 3;
const MOST_SETS: usize = 200;
/// Unless Breaker has long odds against at the root, pairings are the leaves of the proof that is sought, and get
/// more effort. It is by the mover, since each answer of a gadget takes a look of its own.
const LONG_ODDS: f32 = 1e4;
const KEEN_REPAIRS: [usize; 2] = [3, 7];
/// What an answer in a gadget counts in the size of a proof, where a node counts 1.
const ANSWER_SIZE: f32 = 0.25;

impl<const W: usize> Searcher<'_, W> {
    pub(super) fn potential(&mut self, position: &Position<W>) -> Option<Lemma<W>> {
        if !self.shared.board.uses(Technique::Potential) {
            return None;
        }
        let win = potential::find(&self.outline, position.key.mover == Player::BREAKER)?;
        let vertices = &self.outline.vertices;
        let zone = win.zone.iter().map(|&vertex| vertices[vertex as usize]).collect();
        let sets = win.sets.iter().map(|&set| position.sets[set as usize].into());
        let first = win.first.map(|vertex| vertices[vertex as usize]);
        let lemma = self.prover.potential(zone, sets);
        Some(self.leaf(first, lemma, 1.0))
    }

    /// A pairing, perhaps with a gadget. `expected` is what the parent made of the position.
    pub(super) fn pairing(&mut self, mover: Player, expected: Costs) -> Option<Lemma<W>> {
        let board = self.shared.board;
        let class = ((expected[Player::BREAKER].log2() / 2.0) as usize).min(CREDITS - 1);
        let has_chances = |costs: Costs| costs[Player::BREAKER] < LONG_ODDS * costs[Player::MAKER];
        let is_keen = has_chances(self.root);
        // Networks that know the game, or are to learn it, make good use of a look that fails.
        let knows_game = self.evaluator.practised.is_some() || self.notebook.is_some();
        let wants_clues = is_keen && has_chances(expected) && knows_game;
        if !board.uses(Technique::Pairing)
            || !(self.credits[mover as usize][class].allows_look() || wants_clues)
        {
            return None;
        }
        // The more that a pairing would save, the harder it is sought.
        let (effort, worth) = if is_keen {
            (KEEN_REPAIRS[mover as usize], 1 + class as i32)
        } else {
            (REPAIRS_PER_SET, 1)
        };
        let sets = self.outline.set_count().min(MOST_SETS);
        let repairs = (effort * sets * (2 + class)) as u32;
        let lemma = if mover == Player::MAKER && board.uses(Technique::Gadgets) {
            let found = self.pairings.find_gadget(board.cpu, &self.outline, repairs);
            found.map(|gadget| self.with_gadget(gadget))
        } else {
            let found =
                self.pairings.find(board.cpu, &self.outline, mover == Player::BREAKER, repairs);
            found.map(|pairing| self.paired(&pairing, 1.0))
        };
        self.credits[mover as usize][class].note(lemma.is_some(), worth);
        lemma
    }

    fn with_gadget(&mut self, Gadget { shared, answers }: Gadget) -> Lemma<W> {
        let pairs = self.paired(&Pairing { stone: None, pairs: shared }, 1.0);
        if answers.is_empty() {
            return pairs;
        }
        let answers = Vec::from_iter(answers.iter().map(|answer| self.paired(answer, ANSWER_SIZE)));
        let cases = self.prover.cases(&answers, &[]);
        self.prover.union(&[cases, pairs])
    }

    fn paired(&mut self, pairing: &Pairing, size: f32) -> Lemma<W> {
        let lemma = self.prover.pairs(&pairing.pairs);
        self.leaf(pairing.stone, lemma, size)
    }

    fn leaf(&mut self, first: Option<u32>, lemma: Lemma<W>, size: f32) -> Lemma<W> {
        Lemma { size, ..first.map_or(lemma, |vertex| self.prover.take(vertex, lemma)) }
    }
}
