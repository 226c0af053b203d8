//! Depth-first search on a board with an order or with flanks. Every answer says whether the seeker wins.

use std::cmp::Reverse;
use std::sync::Arc;

use posgame_kernel::depth_first::{Engine, Line, Moves, Remembering};
use posgame_kernel::team::{Member, Meter};
use posgame_kernel::{Answers, Bits, Budget, Limit};
use posgame_model::{Ending, Game, Player, Question};

use super::board::Board;
use super::replies::Replies;
use crate::clock::{Clock, push_number};
use crate::engine::table;

/// Later in play a position seldom meets its mirror image.
const SYMMETRIC_STONES: usize = 8;
/// What a set adds to the worth of its vertices, by how many it lacks: the mover's, and the opponent's.
const WORTH: [[i32; 6]; 2] = [[0, 4096, 24, 6, 2, 1], [0, 1024, 12, 4, 2, 1]];
/// For uncovering one's own threat, which the opponent then blocks.
const WASTE: i32 = 64;

/// A vertex, or the end of a monotone turn.
pub(super) type Step = Option<u32>;

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    free: Bits<W>,
    playable: Bits<W>,
    /// What each player has taken since the root.
    stones: [Bits<W>; 2],
    /// Where the open sets of the lead start on the stack, where those of the other do, and where they end.
    sets: [usize; 3],
    /// For each player, the vertices of the open sets, and those that alone complete one.
    live: [Bits<W>; 2],
    threats: [Bits<W>; 2],
    clock: Clock,
    question: Question,
}

pub(super) struct Search<'a, const W: usize> {
    board: Arc<Board<W>>,
    /// The open sets of each position on the path, as they are at the root.
    stack: Vec<Bits<W>>,
    spare_keys: Vec<Vec<u8>>,
    answers: Arc<Answers>,
    line: Line<'a>,
}

impl<'a, const W: usize> Member<'a> for Search<'a, W> {
    fn meter(&self) -> &Meter<'a> {
        &self.line.meter
    }

    fn helper(&self) -> Self {
        let (board, answers, line) =
            (self.board.clone(), self.answers.clone(), self.line.sibling());
        Self { board, stack: Vec::new(), spare_keys: Vec::new(), answers, line }
    }
}

impl<'a, const W: usize> Engine<'a> for Search<'a, W> {
    fn line(&mut self) -> &mut Line<'a> {
        &mut self.line
    }
}

impl<'a, const W: usize> Remembering<'a> for Search<'a, W> {
    fn answers(&self) -> &Answers {
        &self.answers
    }
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(board: Arc<Board<W>>, budget: &'a Budget<'a>) -> Self {
        let line = Line::new(Meter::new(budget, budget.settings.threads));
        Self { board, stack: Vec::new(), spare_keys: Vec::new(), answers: table(budget), line }
    }

    pub fn answer(&mut self, game: &Game, question: Question) -> Result<bool, Limit> {
        let node = self.read(game, question);
        Ok(self.search(&node, false)?.expect("it does not wait"))
    }

    pub fn good_move(&mut self, game: &Game, question: Question) -> Result<Step, Limit> {
        let node = self.read(game, question);
        Ok(self.good_step(&node, self.steps(&node))?.expect("the mover has a good move"))
    }

    /// Pairs by which the player who is not to move gets the answer that they want.
    pub fn replies(&mut self, game: &Game, question: Question) -> Option<Vec<[u32; 2]>> {
        let (node, mut pairs) = (self.read(game, question), Vec::new());
        let replies =
            self.follow_up(&node, |pair| pairs.push([pair.lowest(), pair.tail().lowest()]))?;
        Some([replies.other_pairs(&self.board.poset), pairs].concat())
    }

    fn read(&mut self, game: &Game, question: Question) -> Node<W> {
        let (numbering, poset) = (&self.board.numbering, &self.board.poset);
        let free = numbering.bits(game.owned_by(None));
        let stones = Player::BOTH.map(|owner| numbering.bits(game.owned_by(Some(owner))));
        let (playable, sets) = (poset.playable(free, free), self.push_open_sets(0, stones));
        self.surveyed([free, playable], stones, sets, Clock::of(game), question)
    }

    /// Lists them afresh from the root's, at a place on the stack.
    fn push_open_sets(&mut self, start: usize, stones: [Bits<W>; 2]) -> [usize; 3] {
        let (board, mut sets) = (&*self.board, [start; 3]);
        self.stack.truncate(start);
        for owner in 0..2 {
            let is_void = |at: usize| {
                board.flanks.as_ref().is_some_and(|all| all[owner][at].meets(stones[owner]))
            };
            let open = (board.sets[owner].iter().enumerate())
                .filter(|&(at, set)| !set.meets(stones[1 - owner]) && !is_void(at));
            self.stack.extend(open.map(|(_, set)| set));
            sets[owner + 1] = self.stack.len();
        }
        sets
    }

    /// Lists those of a position's that a stone of the mover's leaves open.
    #[inline]
    fn push_unblocked(&mut self, node: &Node<W>, stone: Bits<W>) -> [usize; 3] {
        self.stack.resize(2 * node.sets[2] - node.sets[0], Bits::EMPTY);
        let (mut sets, mut end) = ([node.sets[2]; 3], node.sets[2]);
        for owner in 0..2 {
            let blocked = if owner == node.clock.mover as usize { Bits::EMPTY } else { stone };
            for at in node.sets[owner]..node.sets[owner + 1] {
                let set = self.stack[at];
                self.stack[end] = set;
                end += usize::from(!set.meets(blocked));
            }
            sets[owner + 1] = end;
        }
        sets
    }

    #[inline]
    fn surveyed(
        &self,
        [free, playable]: [Bits<W>; 2],
        stones: [Bits<W>; 2],
        sets: [usize; 3],
        clock: Clock,
        question: Question,
    ) -> Node<W> {
        let (mut live, mut threats) = ([Bits::EMPTY; 2], [Bits::EMPTY; 2]);
        for owner in 0..2 {
            for &set in &self.stack[sets[owner]..sets[owner + 1]] {
                let rest = set & free;
                live[owner] |= set;
                threats[owner] |= if rest.tail().is_empty() { rest } else { Bits::EMPTY };
            }
        }
        Node { free, playable, stones, sets, live, threats, clock, question }
    }

    #[inline]
    fn sets_of(&self, node: &Node<W>, owner: Player) -> &[Bits<W>] {
        &self.stack[node.sets[owner as usize]..node.sets[owner as usize + 1]]
    }

    /// The position after a step that completes no set.
    #[inline]
    fn after(&mut self, node: &Node<W>, step: Step) -> Node<W> {
        let (board, mover) = (&*self.board, node.clock.mover);
        let (mut free, mut playable, mut stones) = (node.free, node.playable, node.stones);
        let clock = match step {
            Some(vertex) => {
                free = free.without(vertex);
                playable = playable.without(vertex) | board.poset.uncovered(vertex, free);
                node.clock.after_stone(&board.turns)
            }
            None => node.clock.next_turn(&board.turns),
        };
        stones[mover as usize] |= node.free - free;
        let sets = match board.flanks {
            Some(_) => self.push_open_sets(node.sets[2], stones),
            None => self.push_unblocked(node, node.free - free),
        };
        let Question { seeker, within } = node.question;
        let spent = u32::from(mover == seeker && clock.mover != mover);
        let question = Question { seeker, within: within.map(|turns| turns.saturating_sub(spent)) };
        self.surveyed([free, playable], stones, sets, clock, question)
    }

    #[inline]
    fn at_sight(&self, node: &Node<W>) -> Option<bool> {
        let (rules, mover, Question { seeker, within }) =
            (self.board.rules, node.clock.mover, node.question);
        let by_default = rules.ending_without_set() == Ending::Win(seeker);
        let serves = |owner| {
            !node.live[owner as usize].is_empty() && rules.winner_by_set(owner) == Some(seeker)
        };
        if node.sets[0] == node.sets[2] {
            Some(by_default)
        } else if within == Some(0) && mover == seeker
            || !by_default && !Player::BOTH.into_iter().any(serves)
        {
            Some(false)
        } else if self.board.uses_threats && node.threats[mover as usize].meets(node.playable) {
            Some(mover == seeker)
        } else {
            self.follow_up(node, drop).map(|_| mover != seeker)
        }
    }

    #[inline]
    fn follow_up(&self, node: &Node<W>, pair: impl FnMut(Bits<W>)) -> Option<Replies<W>> {
        let (board, mover, Question { seeker, within }) =
            (&*self.board, node.clock.mover, node.question);
        let follower = mover.opponent();
        (follower != seeker || within.is_none()).then_some(())?;
        let masks = [node.free, node.playable, node.threats[follower as usize]];
        let replies =
            Replies::find((&board.poset, board.even?), masks, self.sets_of(node, mover), pair)?;
        let by_default = board.rules.ending_without_set() == Ending::Win(seeker);
        let is_sure = |&set: &Bits<W>| (set & node.free).is_within(replies.uppers);
        (by_default == (follower == seeker) || self.sets_of(node, follower).iter().any(is_sure))
            .then_some(replies)
    }

    fn search(&mut self, node: &Node<W>, may_wait: bool) -> Result<Option<bool>, Limit> {
        self.line.count_node()?;
        if let Some(answer) = self.at_sight(node) {
            return Ok(Some(answer));
        }
        let expand = |search: &mut Self| {
            let is_found = search.good_step(node, search.steps(node))?.is_some();
            Ok(is_found == (node.clock.mover == node.question.seeker))
        };
        if self.candidates(node).len() == 1 && !node.clock.may_end_turn() {
            return expand(self).map(Some);
        }
        let key = self.key(node);
        let answer = self.recall(&key, may_wait, expand);
        self.spare_keys.push(key);
        answer
    }

    /// A stone in no open set of its owner's only blocks, so whose it is does not matter, unless it is a flank.
    #[inline]
    fn key(&mut self, node: &Node<W>) -> Vec<u8> {
        let (board, mut key) = (&*self.board, self.spare_keys.pop().unwrap_or_default());
        let count = board.numbering.len();
        let [leads, others] = if board.flanks.is_some() {
            node.stones
        } else {
            node.live.map(|live| live - node.free)
        };
        let mut masks = [node.free, leads, others];
        if count - node.free.len() as usize <= SYMMETRIC_STONES {
            let own = masks;
            let images = board.symmetries.iter().map(|images| own.map(|mask| mask.moved(images)));
            masks = images.fold(own, Ord::min);
        }
        key.clear();
        for mask in masks {
            let end = key.len() + count.div_ceil(8);
            mask.words().iter().for_each(|word| key.extend(word.to_le_bytes()));
            key.truncate(end);
        }
        node.clock.write(&mut key);
        push_number(&mut key, node.question.within.map_or(0, |turns| turns.min(count as u32) + 1));
        key.push(node.question.seeker as u8);
        key
    }

    /// The playable vertices, less those after which the opponent completes a set, as long as one is left.
    #[inline]
    fn candidates(&self, node: &Node<W>) -> Bits<W> {
        let [own, threats] =
            [node.clock.mover, node.clock.mover.opponent()].map(|p| node.threats[p as usize]);
        if !self.board.uses_threats {
            return node.playable;
        }
        let urgent = (own & node.playable).first().or((threats & node.playable).first());
        let safe = node.playable - self.uncovering(node, threats);
        match urgent {
            None if !safe.is_empty() => safe,
            _ => Bits::EMPTY.with(urgent.unwrap_or(node.playable.lowest())),
        }
    }

    /// The vertices that alone keep one of these from being played.
    #[inline]
    fn uncovering(&self, node: &Node<W>, vertices: Bits<W>) -> Bits<W> {
        let lower =
            vertices.iter().map(|vertex| self.board.poset.below[vertex as usize] & node.free);
        lower.filter(|lows| lows.len() == 1).fold(Bits::EMPTY, |all, low| all | low)
    }

    /// The more promising first.
    fn steps(&self, node: &Node<W>) -> Vec<Step> {
        let (mover, candidates) = (node.clock.mover, self.candidates(node));
        let mut steps = Vec::with_capacity(candidates.len() as usize + 1);
        steps.extend(candidates.iter().map(Some));
        if steps.len() > 1 {
            let mut worth = [[0; 64]; W];
            let worth = worth.as_flattened_mut();
            for (owner, by_size) in [mover, mover.opponent()].into_iter().zip(WORTH) {
                for &set in self.sets_of(node, owner) {
                    let share = by_size[((set & node.free).len() as usize).min(by_size.len() - 1)];
                    (set & candidates).iter().for_each(|vertex| worth[vertex as usize] += share);
                }
            }
            for vertex in self.uncovering(node, node.threats[mover as usize]).iter() {
                worth[vertex as usize] -= WASTE;
            }
            let sign = if self.board.rules.is_avoidance() { -1 } else { 1 };
            steps.sort_by_key(|step| step.map(|vertex| Reverse(sign * worth[vertex as usize])));
        }
        steps.extend(node.clock.may_end_turn().then_some(None));
        steps
    }

    /// One that gets the mover the answer that they want.
    fn good_step(&mut self, node: &Node<W>, steps: Vec<Step>) -> Result<Option<Step>, Limit> {
        let (mover, seeker) = (node.clock.mover, node.question.seeker);
        let mut steps = Moves::new(steps);
        while let Some((step, may_wait)) = steps.next() {
            let answer = if step.is_some_and(|vertex| node.threats[mover as usize].has(vertex)) {
                Some(self.board.rules.winner_by_set(mover) == Some(seeker))
            } else {
                let next = self.after(node, step);
                self.search(&next, may_wait)?
            };
            match answer {
                None => steps.put_off(step),
                Some(answer) if answer == (mover == seeker) => return Ok(Some(step)),
                Some(_) => {}
            }
        }
        Ok(None)
    }
}
