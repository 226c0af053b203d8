//! The search of one window, with all its threads, in the game's own numbering.

use std::sync::Arc;

use posgame_kernel::journal::{Pages, Reference};
use posgame_kernel::team::{Member, Team};
use posgame_kernel::words::Reader;
use posgame_kernel::{Budget, Limit, depth_first, width};
use posgame_model::{Field, Game, Move, Player, Question, Vertex};
use posgame_proof::ChaseProof;

use crate::arena::{Arena, Window};
use crate::cards::Outcome;
use crate::danger::UNBOUNDED;
use crate::search::Search;
use crate::steps::{keeper_steps, mask, runner_steps};

#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub winner: Player,
    /// The winner's move, if it is theirs. The keeper may need none.
    pub step: Option<Move>,
    pub proof: Reference,
}

/// One whose cards take at most so many bytes.
pub(crate) fn window_search<'a>(
    field: &Field,
    window: Window,
    budget: &'a Budget<'a>,
    bytes: usize,
) -> Box<dyn WindowSearch + 'a> {
    let new = match window.bits(field.tile()).div_ceil(64) {
        ..=2 => of_width::<{ width(2, 4) }>,
        3 => of_width::<{ width(3, 4) }>,
        4 => of_width::<4>,
        5..=8 => of_width::<8>,
        _ => of_width::<32>,
    };
    new(field, window, budget, bytes)
}

fn of_width<'a, const W: usize>(
    field: &Field,
    window: Window,
    budget: &'a Budget<'a>,
    bytes: usize,
) -> Box<dyn WindowSearch + 'a> {
    Box::new(OfWidth::<W>::new(Arena::new(field, window).into(), budget, bytes))
}

struct OfWidth<'a, const W: usize> {
    team: Team<Search<'a, W>>,
    bytes: usize,
}

impl<'a, const W: usize> OfWidth<'a, W> {
    fn new(arena: Arc<Arena<W>>, budget: &'a Budget<'a>, bytes: usize) -> Self {
        Self { team: Team::new(Search::new(arena, budget, bytes)), bytes }
    }

    /// After some more blocks, and with others still due.
    fn decide(
        &mut self,
        game: &Game,
        question: Question,
        due: u32,
        blocks: &[Vertex],
    ) -> Result<Found, Limit> {
        let budget = self.team.leader.meter().budget;
        loop {
            match depth_first::solve(&mut self.team, |search| {
                search.decide(game, question, due, blocks)
            }) {
                Err(_) if self.team.leader.is_full() && budget.check().is_ok() => {
                    self.drop_unused_steps()?
                }
                found => return found,
            }
        }
    }

    /// Most steps are gone with their cards. Fails unless that frees half of their memory.
    fn drop_unused_steps(&mut self) -> Result<(), Limit> {
        let (leader, mut words) = (&mut self.team.leader, Vec::new());
        leader.save(&mut words);
        *self = Self::new(leader.arena.clone(), leader.meter().budget, self.bytes);
        let leader = &mut self.team.leader;
        leader.restore(&mut Reader(&words), |_| Some(())).expect("it is our own");
        let has_room = leader.journal.archive().is_some_and(|archive| archive.is_within(2));
        if has_room { Ok(()) } else { Err(Limit::Memory) }
    }

    fn with_pages<T>(&self, read: impl FnOnce(&Pages, &Arena<W>) -> T) -> T {
        let Search { journal, arena, .. } = &self.team.leader;
        journal.flush();
        read(&journal.archive().expect("a proof is wanted").pages(), arena)
    }
}

/// A search of any width.
pub(crate) trait WindowSearch: Send {
    fn find(&mut self, game: &Game, question: Question) -> Result<Found, Limit>;
    fn runner_proof(&self, last: Reference) -> ChaseProof;
    fn keeper_proof(&mut self, game: &Game, question: Question) -> Result<ChaseProof, Limit>;
    fn save(&mut self, out: &mut Vec<u32>);
    fn restore(&mut self, words: &mut Reader) -> Option<()>;
}

impl<const W: usize> WindowSearch for OfWidth<'_, W> {
    fn save(&mut self, out: &mut Vec<u32>) {
        self.team.leader.save(out);
    }

    fn restore(&mut self, words: &mut Reader) -> Option<()> {
        let budget = self.team.leader.meter().budget;
        self.team.leader.restore(words, |fits| budget.may_restore(fits))
    }

    fn find(&mut self, game: &Game, question: Question) -> Result<Found, Limit> {
        self.decide(game, question, blocks_due(game), &[])
    }

    fn runner_proof(&self, last: Reference) -> ChaseProof {
        ChaseProof::Runner(self.with_pages(|pages, arena| runner_steps(pages, last, arena)))
    }

    /// The last step has all the blocks that are due, and the position's own free cells.
    fn keeper_proof(&mut self, game: &Game, question: Question) -> Result<ChaseProof, Limit> {
        let mut blocks = Vec::new();
        for due in (1..=blocks_due(game)).rev() {
            if let Some(Move::Take(block)) = self.decide(game, question, due, &blocks)?.step {
                blocks.push(block);
            }
        }
        let found = self.decide(game, question, 0, &blocks)?;
        assert_eq!(found.winner, Player::KEEPER, "the blocks must keep the win");
        let vertices = game.board().vertex_count();
        let mut steps =
            self.with_pages(|pages, arena| keeper_steps(pages, found.proof, arena, vertices));
        let last = steps.last_mut().expect("there is a step about the position");
        (last.blocks, last.free) = (blocks, mask(game.owned_by(None), vertices));
        let field = game.field().expect("the game is a chase");
        let is_fence = |&vertex: &Vertex| {
            let arena = &self.team.leader.arena;
            let is_inner = arena.cell(vertex).is_some_and(|cell| arena.inner.has(cell));
            !is_inner && !field.is_border(vertex) && !field.has_way_out(vertex)
        };
        Ok(ChaseProof::Keeper { fence: field.cells().filter(is_fence).collect(), steps })
    }
}

impl<const W: usize> Search<'_, W> {
    /// After some more blocks, and with others still due.
    fn decide(
        &mut self,
        game: &Game,
        question: Question,
        due: u32,
        blocks: &[Vertex],
    ) -> Result<Found, Limit> {
        let cell =
            game.runner().and_then(|vertex| self.arena.cell(vertex)).expect("play has not ended");
        let blocked = blocks.iter().filter_map(|&vertex| self.arena.cell(vertex)).collect();
        let free = self.arena.free_cells(game) - blocked;
        let must_catch = question.seeker == Player::KEEPER && question.within.is_some();
        // No game outlasts its cells.
        let bound = question.within.map(|turns| turns.min(game.board().vertices().end));
        let spent = u32::from(must_catch && game.to_move() == Player::KEEPER);
        let turns = bound.map_or(UNBOUNDED, |turns| turns - spent);
        self.cases.clear();
        self.replies.clear();
        let (winner, step, proof) = if due > 0 {
            let search = if must_catch { Self::catch } else { Self::hold };
            match search(self, cell, due, free, turns)? {
                Outcome::Runner(run) => (Player::RUNNER, None, run.proof),
                Outcome::Keeper(keep) => (Player::KEEPER, keep.block.map(Some), keep.proof),
            }
        } else {
            let search = if must_catch { Self::outlast } else { Self::run };
            match search(self, cell, free, turns)? {
                Some((to, run)) => (Player::RUNNER, Some(to), run.proof),
                None => (Player::KEEPER, None, self.keep(cell, turns, free, None, 0).proof),
            }
        };
        let step = step.map(|to| to.map_or(Move::Done, |to| Move::Take(self.arena.vertex(to))));
        Ok(Found { winner, step, proof })
    }
}

fn blocks_due(game: &Game) -> u32 {
    if game.to_move() == Player::KEEPER { game.turns().due(Player::KEEPER) } else { 0 }
}
