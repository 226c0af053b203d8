//! How a position of an attack gets its branches, and how won branches make a win.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use posgame_kernel::{Bits, SortByRank, Technique};

use super::attacker::Attacker;
use super::card::Card;
use super::cover::{self, Answer};
use super::field::{BLOCKER, BUILDER, Key};
use super::node::{FAILED, FREE_PASS, Node, Outcome, PASS, Win, branch, vertex_of};
use super::pace::{Pace, Turn};
use crate::symmetry::Symmetries;

/// With more defences than this and no run behind them, the pass is searched too.
const FEW_DEFENCES: u32 = 12;
/// The share of a node's cost that the pass has until it is tried.
const FIRST_PASS_SHARE: f32 = 0.02;
/// The most stones of a position whose images are looked up.
const SYMMETRIC_STONES: u32 = 5;

/// A node looks in the library again after so many nodes, plus one in so many of those that it had.
const WORK_PER_LOOK: [u32; 2] = [4, 4];

/// Wins that the builder would have with the move, each with the blocker's moves that spoil it.
struct Answers<const W: usize> {
    wins: Vec<Answer<W>>,
    unanswered: Bits<W>,
}

impl<const W: usize> Attacker<'_, W> {
    /// A node for a new position, in which nobody has a threat, or the outcome that makes one needless.
    pub(super) fn examine(&mut self, turn: Turn) -> Result<Node<W>, Outcome<W>> {
        let (Turn { mover, pace }, ground) = (turn, self.shared.ground);
        if let Some(card) = self.retraced_image(turn) {
            return Err(Win::at_once(card));
        }
        let mut answers = if mover == BLOCKER {
            self.runs()
        } else {
            Answers { wins: Vec::new(), unanswered: self.field.free }
        };
        if self.field.free.is_empty()
            || (mover == BLOCKER && pace == Pace::Sharp && answers.wins.is_empty())
        {
            return Err(Outcome::Open(FAILED));
        }
        // The blocker has no run where the win is known already.
        match (mover == BUILDER || self.oracle.is_none()).then(|| self.field.run(mover)).flatten() {
            Some(_) if mover == BLOCKER => return Err(Outcome::Open(FAILED)),
            Some(run) => {
                return Err(Win::at_once(Card::of_run(
                    &mut self.field,
                    &mut self.journal,
                    &run.moves,
                )));
            }
            None => {}
        }
        // Mostly the blocker's move has just been chosen as one that the library does not answer.
        let cards = self.cards(pace, mover == BLOCKER || self.is_at_root());
        if let Some(card) = cards.first().filter(|card| mover == BUILDER || card.first.is_none()) {
            return Err(Outcome::Solved(Win { card: card.clone(), size: 1.0 }));
        }

        let mut node = Node { last_look: (0, self.shared.rounds.load(Relaxed)), ..Node::default() };
        for card in cards {
            node.answers.extend(self.add(&mut answers, card.clone()).then_some(card));
        }
        let wants_pass =
            mover == BLOCKER && !answers.wins.iter().any(|(win, _)| self.serves_as_pass(win));
        let needs_pass = wants_pass && pace != Pace::Free;
        let mut moves = answers.unanswered;
        if mover == BLOCKER && moves.is_empty() && !needs_pass {
            self.finish_or_pass(&mut node, answers);
            return Ok(node);
        } else if mover == BUILDER && pace == Pace::Sharp {
            moves = Bits::EMPTY;
            self.field.each_within(BUILDER, 3, |id| moves |= self.field.rest(BUILDER, id));
        }
        let distinct =
            ground.symmetries.representatives(&ground.symmetries.fixing(&self.field.stones), moves);
        if let Some(oracle) = &mut self.oracle {
            let moves = match mover {
                BUILDER => oracle(self.field.stones, self.field.free).into_iter().collect(),
                BLOCKER => distinct,
            };
            node.branches.extend(moves.iter().map(|vertex| branch(vertex, 1.0)));
            node.answers = answers.wins.into_iter().map(|(win, _)| win).collect();
            return Ok(node);
        }
        let size;
        let guide = self.shared.budget.settings.guide.as_deref();
        (node.branches, size) = self.evaluator.branches(
            (self.shared.learned.read().as_ref().filter(|_| !ground.is_strong))
                .unwrap_or(self.shared.networks),
            guide,
            &self.field,
            turn,
            distinct,
        );
        if let Some(hinted) = self
            .shared
            .book
            .hinted(&self.field.stones)
            .filter(|&vertex| mover == BUILDER && moves.has(vertex))
        {
            // The networks leave out the moves that they rate lowest.
            node.branches.retain(|branch| u32::from(branch.choice) != hinted);
            node.branches.push(branch(hinted, size));
            node.prefer(hinted);
        }
        if needs_pass || (wants_pass && moves.len() > FEW_DEFENCES) {
            node.branches.push(branch(PASS.into(), size * FIRST_PASS_SHARE));
        } else if mover == BLOCKER {
            node.branches
                .iter_mut()
                .for_each(|branch| branch.costs.cost = branch.costs.cost.max(1.0));
        }
        if let Some(random) = &mut self.noise {
            node.offered = Some(Box::new(distinct));
            for branch in node.branches.iter_mut().skip(1).filter(|_| mover == BUILDER) {
                branch.costs.cost = size
                    * (branch.costs.cost / size).powf(0.8)
                    * (-random.f32().max(1e-6).ln()).powf(0.4);
            }
        }
        Ok(node)
    }

    /// The known wins that the builder would have here with the move, the best first.
    fn cards(&self, pace: Pace, with_library: bool) -> Vec<Arc<Card<W>>> {
        if !self.shared.ground.uses(Technique::Cards) {
            return Vec::new();
        }
        let mut cards = self.shared.piles.wins(&self.field, pace.most_order());
        if let Some(library) = self.shared.library().filter(|_| with_library) {
            cards.extend(library.wins(&self.field));
            cards.sort_by_rank(|win| {
                u64::from(win.first.is_some()) << 32
                    | u64::from(cover::burden(win, [Bits::EMPTY; 2]))
            });
        }
        cards
    }

    /// Takes in what the library has gained since an open node last looked, if that is long ago.
    pub(super) fn look_again(&mut self, turn: Turn, node: &mut Node<W>) {
        let ((work, round), [least, part]) = (node.last_look, WORK_PER_LOOK);
        let now = (node.work, self.shared.rounds.load(Relaxed));
        if self.shared.library().is_none()
            || (now.0 - work <= least + work / part && now.1 == round)
        {
            return;
        }
        node.last_look = now;
        for card in self.cards(turn.pace, true) {
            if turn.mover == BUILDER || card.first.is_none() {
                return settle(node, card);
            }
            // It serves as the win after a pass, too.
            let open = node.branches.len();
            node.branches
                .retain(|branch| vertex_of(branch).is_some_and(|vertex| card.zone.has(vertex)));
            node.answers.extend((node.branches.len() < open).then_some(card));
        }
    }

    /// The win of an image of an early position. A search that tells the moves has taken them for one.
    fn retraced_image(&self, turn: Turn) -> Option<Card<W>> {
        let (ground, stones) = (self.shared.ground, self.field.stones);
        if self.oracle.is_none() || (stones[0] | stones[1]).len() > SYMMETRIC_STONES {
            return None;
        }
        ground.symmetries.all().find_map(|by| {
            let stones = stones.map(|own| own.moved(ground.symmetries.permutation(by)));
            let win = self.shared.table.get(&Key { stones, turn })?.node()?.lock().win.clone()?;
            Some(win.image(ground, Symmetries::inverse(by)))
        })
    }

    /// Whether a win is as good as any that the pass would give.
    fn serves_as_pass(&self, win: &Card<W>) -> bool {
        (!self.shared.ground.is_race() || win.order <= Pace::Sharp.most_order())
            && !self.awaits_void(win)
    }

    /// Whether an answer holds only after the blocker's move has made a set void.
    fn awaits_void(&self, win: &Card<W>) -> bool {
        self.shared.ground.board(BLOCKER).has_flanks() && !win.holds(&self.field)
    }

    /// Takes in the win that follows a branch.
    pub(super) fn close_branch(
        &mut self,
        turn: Turn,
        node: &mut Node<W>,
        choice: u16,
        card: Arc<Card<W>>,
        size: f32,
    ) {
        if node.win.is_some() {
            return;
        }
        node.closed.push((choice, size));
        // A win that does not need the move answers all of the blocker's.
        if turn.mover == BUILDER || (card.first.is_none() && !self.awaits_void(&card)) {
            return settle(node, card);
        }
        let ground = self.shared.ground;
        let mut unanswered = card.spoilers(&self.field);
        for mirror in ground.symmetries.fixing(&self.field.stones) {
            let image = card.image(ground, mirror);
            let spoilers = image.spoilers(&self.field);
            node.answers.extend((!unanswered.is_within(spoilers)).then(|| Arc::new(image)));
            unanswered &= spoilers;
        }
        node.branches
            .retain(|branch| vertex_of(branch).is_none_or(|vertex| unanswered.has(vertex)));
        let has_move = node.branches.iter().any(|branch| vertex_of(branch).is_some());
        if choice >= FREE_PASS
            || self.serves_as_pass(&card)
            || (turn.pace == Pace::Free && !has_move)
        {
            node.branches.retain(|branch| vertex_of(branch).is_some());
            node.branches
                .iter_mut()
                .for_each(|branch| branch.costs.cost = branch.costs.cost.max(1.0));
        }
        node.answers.push(card);
    }

    /// Ends a node of the blocker's that has no branch left. Runs are found again, which saves keeping them,
    /// unless the win is only retraced: few nodes are then open at a time.
    pub(super) fn conclude(&mut self, node: &mut Node<W>) {
        let mut answers = match self.oracle {
            Some(_) => Answers { wins: Vec::new(), unanswered: self.field.free },
            None => self.runs(),
        };
        // A later answer may serve in place of several earlier ones.
        for card in &node.answers {
            let spoilers = card.spoilers(&self.field);
            answers.unanswered &= spoilers;
            answers.wins.push((card.clone(), spoilers));
        }
        // Skipping a move for its image was only a plan: one that the answers miss is searched after all.
        node.branches.extend(answers.unanswered.iter().map(|vertex| branch(vertex, 1.0)));
        if node.branches.is_empty() {
            self.finish_or_pass(node, answers);
        }
    }

    /// Every move is answered, but the cases also need a win that holds before any move.
    fn finish_or_pass(&mut self, node: &mut Node<W>, answers: Answers<W>) {
        if answers.wins.iter().all(|(win, _)| self.awaits_void(win)) {
            node.branches.push(branch(FREE_PASS.into(), 1.0));
        } else {
            self.finish(node, answers);
        }
    }

    /// The builder's run if the blocker passes, and those that survive the moves which spoil it.
    fn runs(&mut self) -> Answers<W> {
        let mut answers = Answers { wins: Vec::new(), unanswered: self.field.free };
        let Some(run) = self.field.run(BUILDER) else { return answers };
        let card = Card::of_run(&mut self.field, &mut self.journal, &run.moves);
        self.add(&mut answers, Arc::new(card));
        for defence in answers.unanswered.iter() {
            if answers.unanswered.has(defence) {
                self.field.put(BLOCKER, defence);
                let run = self.field.threats(BLOCKER)[0].is_none().then(|| self.field.run(BUILDER));
                let card = run
                    .flatten()
                    .map(|run| Card::of_run(&mut self.field, &mut self.journal, &run.moves));
                self.field.lift(BLOCKER, defence);
                card.map(|card| self.add(&mut answers, Arc::new(card)));
            }
        }
        answers
    }

    /// Returns whether the win answers one more move.
    fn add(&self, answers: &mut Answers<W>, card: Arc<Card<W>>) -> bool {
        let spoilers = card.spoilers(&self.field);
        let narrows = !answers.unanswered.is_within(spoilers);
        if narrows {
            answers.unanswered &= spoilers;
            answers.wins.push((card, spoilers));
        }
        narrows
    }

    fn finish(&mut self, node: &mut Node<W>, Answers { mut wins, .. }: Answers<W>) {
        let library = self.shared.library();
        if let Some(library) = library {
            let with_spoilers = |win: Arc<Card<W>>| (win.clone(), win.spoilers(&self.field));
            wins.extend(library.wins(&self.field).into_iter().map(with_spoilers));
            wins = cover::lightest(wins, self.field.free);
        }
        // The first win sets the order. Without those that others make needless, the zone is smaller.
        let is_race = self.shared.ground.is_race();
        wins.sort_by_rank(|(win, spoilers)| {
            let order = if self.awaits_void(win) {
                u8::MAX
            } else if is_race {
                win.order
            } else {
                0
            };
            u64::from(order) << 16 | u64::from(spoilers.len())
        });
        let mut before = vec![self.field.free];
        wins.iter().for_each(|&(_, spoilers)| before.push(before[before.len() - 1] & spoilers));
        let mut after = Bits::FULL;
        for index in (0..wins.len()).rev() {
            if before[index].meets(after) || index == 0 {
                after &= wins[index].1;
            } else {
                wins.remove(index);
            }
        }
        let card = Arc::new(Card::by_cases(&self.field, &mut self.journal, &wins));
        if !library.is_some_and(|library| library.add(self.shared.ground, &card)) {
            self.shared.piles.add(&card, node.size());
        }
        settle(node, card);
    }
}

fn settle<const W: usize>(node: &mut Node<W>, card: Arc<Card<W>>) {
    (node.win, node.branches, node.answers) = (Some(card), Vec::new(), Vec::new());
}
