//! The walk through a strategy: depth first, with its own stack.

use posgame_model::{Game, Move, Question, Rules};

use super::arena::Arena;
use super::dominance::Dominance;
use super::memo::{Id, Memo, Status};
use super::potential::Potential;
use super::spot::{Spot, cycles_are_won, is_remembered, most_moves};
use super::view::View;
use super::{Advice, threats};
use crate::Slot;
use crate::bits::Bits;
use crate::error::{CheckError, Result, require};

/// Where the advice comes from: a certificate, or a solver that is writing one.
pub(crate) trait Guide {
    type Error: From<CheckError>;

    /// The line for a position that is met for the first time. The walk checks it.
    fn advice(&mut self, spot: &mut Spot) -> Outcome<Advice, Self>;

    /// Vouches that the lemma in `slot` blocks every dangerous set. Puts its zone in `zone`,
    /// which comes in empty, and says whether it is first.
    fn lemma(&mut self, slot: Slot, spot: &Spot, zone: &mut Bits) -> Outcome<bool, Self>;
}

type Outcome<T, G> = std::result::Result<T, <G as Guide>::Error>;

/// A position on the path.
struct Frame {
    game: Game,
    question: Question,
    id: Option<Id>,
    open_sets: Vec<u32>,
    /// The position is proved once the positions after these are.
    moves: std::vec::IntoIter<Move>,
    /// The memory that is booked for it.
    bytes: usize,
}

/// Besides its lists: its place in a vector that doubles, and allocator overhead.
const MEMORY_PER_FRAME: usize = 3 * size_of::<Frame>();

/// Succeeds only if the arena's question has the arena's answer in `game`.
pub(crate) fn walk<G: Guide>(game: &Game, arena: &Arena, guide: &mut G) -> Outcome<(), G> {
    let mut walker = Walker {
        arena,
        view: View::new(arena),
        memo: Memo::new(arena.vertex_count(), arena.budget),
        potential: Potential::default(),
        dominance: Dominance::default(),
    };
    let all_sets = Vec::from_iter(0..arena.sets.len() as u32);
    let mut path = Vec::from_iter(walker.visit(game.clone(), arena.question, &all_sets, guide)?);
    while let Some(frame) = path.last_mut() {
        if let Some(step) = frame.moves.next() {
            let mut game = frame.game.clone();
            let question = frame.question.after(&mut game, step).map_err(|_| illegal(step))?;
            if let Some(next) = walker.visit(game, question, &frame.open_sets, guide)? {
                path.push(next);
            }
        } else {
            frame.id.into_iter().for_each(|id| walker.memo.leave(id));
            arena.budget.release(frame.bytes);
            path.pop();
        }
    }
    Ok(())
}

fn illegal(step: Move) -> CheckError {
    CheckError::rejected(match step {
        Move::Take(vertex) => format!("it is not legal to take vertex {vertex} here"),
        Move::Offer([one, other]) => format!("it is not legal to offer {one} and {other} here"),
        Move::Shift { from, to } => format!("it is not legal to shift {from} to {to} here"),
        Move::Done => "it is not legal to end the turn here".to_owned(),
    })
}

struct Walker<'s, 'a> {
    arena: &'s Arena<'a>,
    view: View,
    memo: Memo<'a>,
    potential: Potential,
    dominance: Dominance,
}

impl Walker<'_, '_> {
    /// Returns what is left to prove of a position, if it needs advice.
    fn visit<G: Guide>(
        &mut self,
        game: Game,
        question: Question,
        earlier_sets: &[u32],
        guide: &mut G,
    ) -> Outcome<Option<Frame>, G> {
        let arena = self.arena;
        arena.budget.spend(arena.size() + game.board().set_count() + game.turns().opening.len())?;
        self.view.look_at(&game, question, earlier_sets, arena);
        let Some(mut candidates) = self.unless_settled(&game, question)? else { return Ok(None) };

        let (memo, potential) = (&mut self.memo, &mut self.potential);
        let mut spot = Spot { game: &game, question, view: &self.view, arena, memo, potential };
        let advice = guide.advice(&mut spot)?;
        check_advice(&advice, &mut spot)?;
        let moves = match advice {
            Advice::Move(step) => vec![step],
            Advice::All => self.opponents_moves(&game, &candidates)?,
            Advice::Lemmas(slots) => {
                for slot in slots {
                    let mut zone = Bits::empty(arena.vertex_count());
                    let is_first = guide.lemma(slot, &spot, &mut zone)?;
                    keep_unanswered(&mut candidates, &zone, is_first, &spot)?;
                }
                self.opponents_moves(&game, &candidates)?
            }
            Advice::Image(_)
            | Advice::Potential
            | Advice::Pairs(_)
            | Advice::Mirror(_)
            | Advice::Fatal => Vec::new(),
        };

        // Only now, or a position could pass as its own image.
        let id = is_remembered(&game).then(|| self.memo.enter()).transpose()?;
        // A leaf has no positions after it to hand its sets to.
        let open = if moves.is_empty() { &[][..] } else { &self.view.open };
        let open_sets: Vec<_> = open.iter().map(|set| set.index).collect();
        let bytes = MEMORY_PER_FRAME
            + arena.vertex_count()
            + (game.turns().opening.len() + open_sets.len()) * size_of::<u32>()
            + moves.capacity() * size_of::<Move>();
        arena.budget.reserve(bytes, 1)?;
        Ok(Some(Frame { game, question, id, open_sets, moves: moves.into_iter(), bytes }))
    }

    /// Returns `None` if the position needs no line; otherwise the vertices that the
    /// opponent, if it is that player's move, can take without losing at once.
    fn unless_settled(&mut self, game: &Game, question: Question) -> Result<Option<Bits>> {
        let (view, arena) = (&self.view, self.arena);
        if is_remembered(game) {
            match self.memo.look_up(game, question, view)? {
                Status::New => {}
                Status::Proved => return Ok(None),
                Status::OnPath => {
                    require!(cycles_are_won(arena), "play comes back to an earlier position");
                    return Ok(None);
                }
            }
        }
        let is_hopeless = || threats::seeker_has_no_set(view, arena).then_some(false);
        if let Some(answer) = question.answer_at(game).or_else(is_hopeless) {
            require!(
                answer == arena.answer,
                "play reaches a position in which {} {}",
                game.player_name(question.seeker),
                if answer { "has won" } else { "can no longer win" }
            );
            return Ok(None);
        }
        if game.turns().first_moves.is_some() {
            return Ok(Some(view.free.clone()));
        }
        if threats::prover_completes_a_set(game, view, arena) {
            return Ok(None);
        }
        let mut candidates = view.free.clone();
        if view.mover != arena.prover {
            threats::keep_blocks(&mut candidates, game, view, arena);
        }
        // The board is not full, so only threats can have left nothing.
        Ok((candidates.count() > 0).then_some(candidates))
    }

    /// The legal moves, less the needless ones and those that take no candidate.
    fn opponents_moves(&mut self, game: &Game, candidates: &Bits) -> Result<Vec<Move>> {
        let (view, arena) = (&self.view, self.arena);
        if candidates.count() == 0 {
            return Ok(Vec::new());
        }
        let most = most_moves(game, view);
        arena.budget.require_room(most, 2 * size_of::<Move>())?;
        arena.budget.spend(most)?;

        let mut moves = game.legal_moves();
        moves.retain(|step| !matches!(*step, Move::Take(vertex) if !candidates.contains(vertex)));
        let takes_freely = arena.rules.picker().is_none()
            && arena.rules != Rules::Recycled
            && game.turns().first_moves.is_none();
        if takes_freely || arena.rules.picker() == Some(view.mover) {
            self.dominance.prune(&mut moves, view, arena)?;
        }
        Ok(moves)
    }
}

/// Checks that advice fits the position. For a leaf, that proves the position.
fn check_advice(advice: &Advice, spot: &mut Spot) -> Result<()> {
    let mover = spot.game.player_name(spot.view.mover);
    require!(
        spot.is_unrestricted() || matches!(advice, Advice::Move(_) | Advice::All),
        "while the first moves are restricted, the advice must be a move or `all`"
    );
    match advice {
        Advice::Move(_) => {
            require!(spot.is_provers_move(), "the strategy cannot choose a move for {mover}");
        }
        Advice::All => require!(!spot.is_provers_move(), "{mover} needs a move here, not `all`"),
        &Advice::Image(symmetry) => {
            let count = spot.arena.symmetries().len();
            require!((symmetry as usize) < count, "there is no symmetry number {symmetry}");
            require!(spot.image_is_proved(symmetry), "the image of this position is not proved");
        }
        Advice::Potential => require!(spot.potential_holds(), "no potential decides this position"),
        Advice::Pairs(pairs) => {
            require!(spot.admits_pairs(), "pairs prove nothing here");
            spot.check_pairs(pairs)?;
        }
        Advice::Mirror(swaps) => spot.check_mirror(swaps)?,
        Advice::Fatal => require!(spot.is_trapped(), "fatal vertices do not decide this position"),
        Advice::Lemmas(slots) => {
            require!(spot.admits_lemmas(), "lemmas prove nothing here");
            require!(!slots.is_empty(), "`lemmas` needs at least one slot");
        }
    }
    Ok(())
}

/// Drops the candidates that a lemma answers. If the prover is to move, it answers them all.
fn keep_unanswered(candidates: &mut Bits, zone: &Bits, is_first: bool, spot: &Spot) -> Result<()> {
    let builder = spot.arena.prover.opponent();
    require!(
        zone.is_disjoint(&spot.view.stones[builder as usize]),
        "{} has a stone in the zone of a lemma",
        spot.game.player_name(builder)
    );
    if is_first && !spot.is_provers_move() {
        candidates.intersect(zone);
    } else {
        candidates.clear();
    }
    Ok(())
}
