//! From solved branches to a solved node.

use posgame_kernel::dfpn::Node as _;
use posgame_kernel::proof_numbers::{Branch, Costs};
use posgame_kernel::{SortByRank, Technique};
use posgame_model::Player;

use super::Searcher;
use crate::node::{Entry, Kind, Node};
use crate::position::{Key, Position};
use crate::proof::Lemma;
use crate::techniques::zones::Answers;

impl<const W: usize> Searcher<'_, W> {
    /// The lemma that decides a node, if one does by now. Otherwise the node has a branch left.
    pub(super) fn lemma_of(
        &mut self,
        position: &Position<W>,
        node: &mut Node<W>,
    ) -> Option<Lemma<W>> {
        let key = &position.key;
        self.draw_cards();
        let since = std::mem::replace(&mut node.cards_seen, self.hand.seen);
        let by_card = match &mut node.kind {
            Kind::Solved(lemma) => return Some(*lemma),
            _ if since >= self.hand.seen => None,
            Kind::Moves { answers, .. } => {
                let win = self.play_cards(key, since, Some(answers));
                self.drop_answered(key, node);
                win
            }
            Kind::Parts { .. } => self.play_cards(key, since, None),
        };
        let lemma = match by_card {
            Some(lemma) => lemma,
            None if node.branches.is_empty() => self.conclude(position, node)?,
            None => return None,
        };
        self.finish(key, node, lemma, None);
        Some(lemma)
    }

    /// Takes in the lemma that decides one branch.
    pub(super) fn close_branch(
        &mut self,
        position: &Position<W>,
        node: &mut Node<W>,
        choice: u16,
        lemma: Lemma<W>,
    ) {
        let key = &position.key;
        let was_open = node.branch(choice).is_some();
        node.branches.retain(|branch| branch.choice != choice);
        match &mut node.kind {
            Kind::Solved(_) => {}
            Kind::Parts { .. } if lemma.winner == Player::MAKER => {
                self.finish(key, node, lemma, None)
            }
            Kind::Parts { breaker_wins, .. } => breaker_wins.extend(was_open.then_some(lemma)),
            Kind::Moves { .. } if lemma.winner == key.mover => {
                let mut win = self.prover.take(choice.into(), lemma);
                win.size += 1.0;
                self.finish(key, node, win, Some(choice));
            }
            // A win that does not need the move answers all the others too.
            Kind::Moves { .. } if lemma.first.is_none() && self.uses_zones(key) => {
                self.finish(key, node, lemma, None);
            }
            Kind::Moves { answers, mirrors } => {
                answers.add(lemma);
                for &mirror in mirrors.iter() {
                    let permutation = self.shared.board.symmetries.permutation(mirror);
                    if answers.would_narrow(lemma.zone.moved(permutation)) {
                        answers.add(self.prover.image(mirror, lemma));
                    }
                }
                if let Some(notebook) = &mut self.notebook {
                    notebook.answered(key, choice, lemma.size);
                }
                self.drop_answered(key, node);
            }
        }
    }

    fn uses_zones(&self, key: &Key<W>) -> bool {
        self.shared.board.uses(match key.mover {
            Player::MAKER => Technique::BreakerZones,
            Player::BREAKER => Technique::MakerZones,
        })
    }

    pub(super) fn drop_answered(&self, key: &Key<W>, node: &mut Node<W>) {
        if let Kind::Moves { answers, .. } = &node.kind
            && self.uses_zones(key)
        {
            node.branches.retain(|branch| answers.unanswered.has(branch.choice.into()));
        }
    }

    /// Maker's win by one of the cards after the first `since`. On Breaker's
    /// turn, a card that lacks a stone still answers the moves outside its zone.
    pub(super) fn play_cards(
        &mut self,
        key: &Key<W>,
        since: u64,
        answers: Option<&mut Answers<W>>,
    ) -> Option<Lemma<W>> {
        let mut cards = self.hand.matches(self.shared.board.cpu, key, since);
        cards.sort_by_rank(|card| {
            u64::from((card.needs - key.owned).len() << 16 | (card.zone & key.free).len())
        });
        let mut answers = answers.filter(|_| self.uses_zones(key));
        for card in cards {
            let Some(missing) = (card.needs - key.owned).first() else { return Some(card) };
            if key.mover == Player::MAKER {
                return Some(self.prover.take(missing, card));
            }
            if let Some(answers) =
                answers.as_mut().filter(|answers| answers.would_narrow(card.zone))
            {
                answers.add(self.prover.take(missing, card));
            }
        }
        None
    }

    /// The opponent's win at a node with no branch left.
    fn conclude(&mut self, position: &Position<W>, node: &mut Node<W>) -> Option<Lemma<W>> {
        let (board, key) = (self.shared.board, &position.key);
        let win = match &mut node.kind {
            Kind::Solved(lemma) => return Some(*lemma),
            Kind::Parts { breaker_wins, .. } => self.prover.union(breaker_wins),
            Kind::Moves { answers, .. } => {
                let dominators = (board.uses(Technique::Dominance)
                    && !answers.unanswered.is_empty())
                .then(|| {
                    self.dominators.survey(board, position);
                    &self.dominators
                });
                // Skipping a move was only a plan: one that the answers miss is searched after all.
                let outstanding = answers.outstanding(key.mover, dominators);
                node.branches.extend(outstanding.iter().map(|v| Branch::new(v, Costs::LEAST)));
                if !outstanding.is_empty() {
                    return None;
                }
                let answers = std::mem::replace(answers, Answers::new(key.free));
                answers.conclude(&mut self.prover, key.free, key.mover, dominators)
            }
        };
        Some(self.counted(win))
    }

    /// Counts the node in a win by cases, and keeps a win of Maker's as a card.
    pub(super) fn counted(&mut self, mut win: Lemma<W>) -> Lemma<W> {
        win.size += 1.0;
        if win.winner == Player::MAKER && self.shared.board.uses(Technique::Cards) {
            self.shared.cards.feed.post(win);
        }
        win
    }

    pub(super) fn file(&self, key: Key<W>, lemma: Lemma<W>, work: u32) {
        self.shared.table.replace(key, Entry::Solved { lemma, work });
    }

    pub(super) fn finish(
        &mut self,
        key: &Key<W>,
        node: &mut Node<W>,
        lemma: Lemma<W>,
        by_move: Option<u16>,
    ) {
        if let Some(notebook) = &mut self.notebook {
            notebook.solved(key, node.work, &lemma, by_move);
        }
        if let Some(odds) = node.first_odds {
            self.evaluator.guess.learn(odds, lemma.winner, node.work);
        }
        node.kind = Kind::Solved(lemma);
        node.branches = Vec::new();
        self.file(*key, lemma, node.work);
        if self.seeks_images()
            && let Some((least, way)) = key.canonical(self.shared.board)
        {
            let image = way.iter().fold(lemma, |lemma, &step| self.prover.image(step, lemma));
            self.file(least, image, node.work);
        }
    }
}
