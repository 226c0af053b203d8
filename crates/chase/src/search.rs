//! The state of a search in one arena, and the steps that its two questions share.

use std::sync::Arc;

use posgame_kernel::depth_first::{Engine, Line, enter};
use posgame_kernel::journal::{Archive, Journal, Reference};
use posgame_kernel::team::{Member, Meter};
use posgame_kernel::{Bits, Budget, Cpu, Feed, Limit, Technique, Techniques};

use crate::arena::{Arena, Cell};
use crate::cards::{Cards, Keep, Outcome, Position, Run};
use crate::steps::{Rule, Step};

/// The cards that a thread can fall behind by, without losing any.
const FEED_ROOM: usize = 1 << 12;

/// A card on its way to the other threads, with the number of the one that has found it.
type News<const W: usize> = (usize, Position<W>, Outcome<W>);

pub(crate) struct Search<'a, const W: usize> {
    pub arena: Arc<Arena<W>>,
    pub techniques: Techniques,
    pub cpu: Cpu,
    pub cards: Cards<W>,
    pub journal: Journal,
    /// The runner's answers to the blocks tried so far, for each position of the line.
    pub cases: Vec<Run<W>>,
    /// The keeper's answers to the moves tried so far, likewise.
    pub replies: Vec<Reference>,
    pub line: Line<'a>,
    feed: Arc<Feed<News<W>>>,
    /// How many of the feed's cards it has seen.
    seen: u64,
    thread: usize,
}

impl<'a, const W: usize> Member<'a> for Search<'a, W> {
    fn meter(&self) -> &Meter<'a> {
        &self.line.meter
    }

    fn helper(&self) -> Self {
        let (arena, line, feed) = (self.arena.clone(), self.line.sibling(), self.feed.clone());
        let mut helper = Self::on(arena, line, feed, self.cards.room, self.journal.archive());
        self.cards.each(|position, outcome| helper.cards.add(position, outcome));
        Self { seen: self.seen, ..helper }
    }

    fn hand_in(&mut self) {
        self.journal.flush();
    }
}

impl<'a, const W: usize> Engine<'a> for Search<'a, W> {
    fn line(&mut self) -> &mut Line<'a> {
        &mut self.line
    }
}

impl<'a, const W: usize> Search<'a, W> {
    /// The leader of a search whose cards take at most so many bytes.
    pub fn new(arena: Arc<Arena<W>>, budget: &'a Budget<'a>, bytes: usize) -> Self {
        let (settings, meter) = (budget.settings, Meter::new(budget, budget.settings.threads));
        let room = if budget.uses(Technique::Cards) {
            Cards::<W>::room(arena.len(), bytes / meter.threads)
        } else {
            0
        };
        // A proof is a copy of its steps. Even a tiny allowance has room for that of a tiny game.
        let archive =
            settings.keeps_steps().then(|| Archive::new((settings.memory / 8).max(1 << 18)));
        Self::on(arena, Line::new(meter), Feed::new(FEED_ROOM).into(), room, archive.as_ref())
    }

    fn on(
        arena: Arc<Arena<W>>,
        line: Line<'a>,
        feed: Arc<Feed<News<W>>>,
        room: usize,
        archive: Option<&Arc<Archive>>,
    ) -> Self {
        let techniques = line.meter.budget.settings.techniques;
        Self {
            techniques,
            cpu: Cpu::new(techniques),
            cards: Cards::new(arena.len(), room),
            arena,
            journal: Journal::new(archive),
            cases: Vec::new(),
            replies: Vec::new(),
            line,
            thread: Arc::strong_count(&feed),
            feed,
            seen: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.journal.archive().is_some_and(|archive| archive.is_full())
    }

    /// The outcome of a position that no card has shown, by `search`. It becomes a card.
    #[inline]
    pub fn solve(
        &mut self,
        position: Position<W>,
        search: impl Fn(&mut Self, Position<W>) -> Result<Outcome<W>, Limit>,
    ) -> Result<Outcome<W>, Limit> {
        let (cases, replies) = (self.cases.len(), self.replies.len());
        // Only a card on its own cell can show it.
        let mut may_be_known = false;
        self.draw_cards(|drawn| may_be_known |= drawn.cell == position.cell);
        loop {
            if may_be_known && let Some(outcome) = self.cards.find(position) {
                return Ok(outcome);
            }
            let found = enter(self, position, |own| {
                own.line.count_node()?;
                if own.is_full() {
                    return Err(Limit::Memory);
                }
                let outcome = search(own, position)?;
                own.cards.add(position, outcome);
                if own.line.is_shared() {
                    own.feed.post((own.thread, position, outcome));
                }
                Ok(outcome)
            })?;
            if let Some(outcome) = found {
                return Ok(outcome);
            }
            self.cases.truncate(cases);
            self.replies.truncate(replies);
            self.draw_cards(|_| ());
            may_be_known = true;
        }
    }

    /// Takes up the other threads' cards, and shows the position of each.
    pub fn draw_cards(&mut self, mut show: impl FnMut(&Position<W>)) {
        self.feed.draw(&mut self.seen, |&(thread, position, outcome)| {
            if thread != self.thread {
                self.cards.add(position, outcome);
                show(&position);
            }
        });
    }

    /// The runner's answer to a block, with a mark on it so that other threads try other blocks.
    #[inline]
    pub fn under_mark<T>(
        &mut self,
        position: Position<W>,
        block: Option<Cell>,
        answer: impl Fn(&mut Self) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let (cases, replies) = (self.cases.len(), self.replies.len());
        loop {
            if let Some(found) = enter(self, (position, block), &answer)? {
                return Ok(found);
            }
            self.cases.truncate(cases);
            self.replies.truncate(replies);
        }
    }

    /// Those of the blocks that no other thread is trying, or all if there is none.
    #[inline]
    pub fn idle_blocks(&self, position: Position<W>, blocks: Bits<W>) -> Bits<W> {
        if !self.line.is_shared() {
            return blocks;
        }
        let idle: Bits<W> =
            blocks.iter().filter(|&block| !self.line.is_busy((position, Some(block)))).collect();
        if idle.is_empty() { blocks } else { idle }
    }

    #[inline]
    fn record(&mut self, cell: Cell, rule: Rule<W>, cites: &[Reference]) -> Reference {
        self.journal.record(Step { cell, rule, cites: cites.iter().copied() })
    }

    /// The runner's win from a cell with a way out, whatever is blocked first.
    pub fn way_out(&mut self, cell: Cell, due: u32, turns: u32) -> Run<W> {
        let out = self.record(cell, Rule::Out, &[]);
        let proof = (0..due).fold(out, |proof, _| self.record(cell, Rule::Cases, &[proof]));
        Run { zone: Bits::EMPTY, turns, proof }
    }

    /// The runner's win by a move, and then by another win.
    #[inline]
    pub fn jump(&mut self, cell: Cell, to: Cell, then: Run<W>) -> Run<W> {
        let proof = self.record(cell, Rule::Jump(to), &[then.proof]);
        Run { zone: then.zone.with(to).without(cell), proof, ..then }
    }

    /// Notes the runner's answer to a block, and returns the blocks that are still worth trying:
    /// it also answers every block outside its zone.
    #[inline]
    pub fn add_case(&mut self, blocks: Bits<W>, failed: Option<Cell>, answer: Run<W>) -> Bits<W> {
        self.cases.push(answer);
        match failed {
            _ if self.techniques.has(Technique::MakerZones) => blocks & answer.zone,
            Some(failed) => blocks.without(failed),
            None => blocks,
        }
    }

    /// Joins the cases from `first` on, whose zones share no cell. Those that the others make
    /// needless are left out, so that the zone is small.
    pub fn join_cases(&mut self, cell: Cell, first: usize, worst: fn(u32, u32) -> u32) -> Run<W> {
        self.cases[first..].sort_unstable_by_key(|case| case.zone.len());
        for spare in (first..self.cases.len()).rev() {
            let others = (first..self.cases.len()).filter(|&other| other != spare);
            let common = others.map(|other| self.cases[other].zone).reduce(|a, b| a & b);
            if common.is_some_and(Bits::is_empty) {
                self.cases.remove(spare);
            }
        }
        let cases = &self.cases[first..];
        let run = Run {
            zone: cases.iter().fold(Bits::EMPTY, |zone, case| zone | case.zone),
            turns: cases.iter().map(|case| case.turns).fold(cases[0].turns, worst),
            proof: self.journal.record(Step {
                cell,
                rule: Rule::<W>::Cases,
                cites: cases.iter().map(|case| case.proof),
            }),
        };
        self.cases.truncate(first);
        run
    }

    /// The keeper's win by a block, and then by the replies from `first` on.
    pub fn keep(
        &mut self,
        cell: Cell,
        turns: u32,
        free: Bits<W>,
        block: Option<Cell>,
        first: usize,
    ) -> Keep {
        let (rule, cites) = (Rule::Keep { turns, free, block }, self.replies.drain(first..));
        Keep { block, proof: self.journal.record(Step { cell, rule, cites }) }
    }
}
