//! The walk through a strategy, depth first, with the moves of `game`. `docs/strategy-certificates.md`
//! and the pages that it names prove each saving sound.

mod advice;
mod holding;
mod moves;
mod replay;
mod residues;
mod section;
mod spot;
mod theorems;

pub use advice::Advice;
pub use section::verify_section;
pub use spot::{OpenSet, Spot};
pub use theorems::check_theorem;

use crate::lemmas::Residual;
use crate::limits::{POSITIONS, SYMMETRIES, within};
use crate::{Aim, BOTH, Bits, Budget, Game, Move, Player, Position, Result, Rules, Table, Vertex};

/// Where the advice comes from: a certificate, or a solver that is writing one.
pub trait Guide {
    /// The line for a position that is met for the first time. The walk checks it.
    fn advice(&mut self, walk: &Walk, spot: &Spot) -> Result<Advice>;

    /// Vouches that the lemma in `slot` blocks every dangerous set. Gives its zone, and whether it is first.
    fn lemma(&mut self, slot: usize, spot: &Spot) -> Result<(Bits, bool)>;
}

/// One section's aim, and what is known on the way to it.
pub struct Walk<'a> {
    game: &'a Game,
    start: &'a Position,
    aim: Aim,
    budget: &'a Budget<'a>,
    /// The header's position without the stones that can be lifted.
    pub fixed: Position,
    pub symmetries: Vec<Vec<Vertex>>,
    /// Whether it sees only the least residues.
    pub is_on_residues: bool,
    /// The normal forms of the positions that have had a line.
    forms: Table<u8>,
    is_on_path: Vec<bool>,
}

/// What a line leaves to be proved.
#[derive(Default)]
pub struct Rest<'a> {
    /// The positions after these moves.
    pub moves: Vec<Move>,
    pub others: Vec<Spot<'a>>,
}

/// A position on the path. It is proved once its rest is, which is kept last first.
struct Frame<'a> {
    spot: Spot<'a>,
    rest: Rest<'a>,
    form: Option<usize>,
    bytes: usize,
}

impl<'a> Walk<'a> {
    pub fn new(game: &'a Game, start: &'a Position, aim: Aim, budget: &'a Budget<'a>) -> Self {
        let mut fixed = start.clone();
        if game.rules == Rules::Recycled {
            fixed.owners.fill(None);
        }
        let (symmetries, forms, is_on_path) = Default::default();
        Self {
            game,
            start,
            aim,
            budget,
            fixed,
            symmetries,
            is_on_residues: false,
            forms,
            is_on_path,
        }
    }

    /// Takes on the permutations that `next` gives. Each must keep the sets that count, or is passed to `unfit`.
    pub fn declare_symmetries(
        &mut self,
        mut next: impl FnMut() -> Result<Option<Vec<Vertex>>>,
        unfit: impl Fn(crate::CheckError) -> Result<()>,
    ) -> Result<()> {
        let (game, mut residuals) = (self.game, Vec::new());
        while let Some(images) = next()? {
            within(self.symmetries.len() + 1, SYMMETRIES, "symmetries")?;
            self.budget.reserve(8 + images.len(), 16)?;
            for owner in
                BOTH.into_iter().filter(|&p| game.rules.counts_sets_of(p)).skip(residuals.len())
            {
                residuals.push(Residual::new(&game.sets[owner], owner, &self.fixed, self.budget)?);
            }
            match residuals.iter().try_for_each(|sets| sets.images_of_sets(&images).map(drop)) {
                Ok(()) => self.symmetries.push(images),
                Err(error) => unfit(error)?,
            }
        }
        Ok(())
    }

    /// Succeeds only if the prover achieves the aim.
    pub fn run(&mut self, guide: &mut impl Guide) -> Result<()> {
        let start = Spot::new(self.game, self.start.clone(), self.aim, self.budget)?;
        let mut next = Some(if self.is_on_residues { start.on_residues()? } else { start });
        let mut path = Vec::new();
        loop {
            while let Some(spot) = next.take()
                && let Some(candidates) = spot.unsettled()?
            {
                if let Some(vertex) = spot.spare_move() {
                    next = Some(spot.after(Move::Take(vertex))?);
                    continue;
                }
                let form = spot.normal_form(&self.fixed, None);
                if self.is_proved(form.as_deref(), true)? {
                    break;
                }
                let advice = guide.advice(self, &spot)?;
                let mut rest = self.rest(&advice, &spot, candidates, guide)?;
                rest.moves.reverse();
                rest.others.reverse();
                // Only now, or a position could pass as its own image.
                let form = form.map(|form| self.forms.add(&form, self.budget)).transpose()?;
                self.is_on_path.resize(self.forms.lists.count(), true);
                within(self.is_on_path.len(), POSITIONS, "positions in a section")?;
                let bytes = 2 * size_of::<Frame>()
                    + spot.bytes() * (1 + rest.others.len())
                    + rest.moves.capacity() * size_of::<Move>();
                self.budget.reserve(1, bytes)?;
                path.push(Frame { spot, rest, form, bytes });
            }
            let Some(frame) = path.last_mut() else { return Ok(()) };
            let Frame { spot, rest, .. } = frame;
            next = rest
                .moves
                .pop()
                .map(|step| spot.after(step))
                .transpose()?
                .or_else(|| rest.others.pop());
            if let Some(frame) = path.pop_if(|_| next.is_none()) {
                frame.form.into_iter().for_each(|form| self.is_on_path[form] = false);
                self.budget.release(frame.bytes);
            }
        }
    }

    /// A position on the path counts only for Breaker in a recycled game, who wins by endless play.
    fn is_proved(&self, form: Option<&[u8]>, is_reached: bool) -> Result<bool> {
        let Some(number) = form.and_then(|form| self.forms.find(form)) else { return Ok(false) };
        let is_endless = matches!(self.aim, Aim::Answer(question, _) if question.within.is_none());
        let wins_cycles = self.game.rules == Rules::Recycled && self.aim.prover() == Player::Other;
        let is_proved = !self.is_on_path[number] || wins_cycles && is_endless;
        // In a replay a spare move keeps the normal form, and the position gets a line of its own.
        let is_cycle = is_reached && self.game.is_classical();
        require!(is_proved || !is_cycle, "play comes back to an earlier position");
        Ok(is_proved)
    }

    pub fn image_is_proved(&self, symmetry: usize, spot: &Spot) -> Result<bool> {
        let Some(images) = self.symmetries.get(symmetry) else {
            reject!("there is no symmetry number {symmetry}")
        };
        self.is_proved(spot.normal_form(&self.fixed, Some(images)).as_deref(), false)
    }

    /// Checks that advice fits a position with these [`unsettled`](Spot::unsettled) vertices.
    pub fn rest(
        &self,
        advice: &Advice,
        spot: &Spot<'a>,
        candidates: Bits,
        guide: &mut impl Guide,
    ) -> Result<Rest<'a>> {
        let (mover, is_classical) =
            (self.game.title(spot.position.mover), self.game.is_classical());
        let mut rest = Rest::default();
        match advice {
            &Advice::Move(step) => {
                require!(spot.is_provers_move(), "the strategy cannot choose a move for {mover}");
                rest.moves.push(step);
            }
            Advice::All => {
                require!(!spot.is_provers_move(), "{mover} needs a move here, not `all`");
                rest.moves = spot.opponents_moves(&candidates)?;
            }
            _ if spot.position.turns.first_moves.is_some() => {
                reject!("while the first moves are restricted, the advice must be a move or `all`")
            }
            Advice::Replies(pairs) => spot.check_replies(pairs)?,
            &Advice::Twins(twins) => rest.others.push(spot.share_twins(twins)?),
            // Blocking a set keeps it from counting, whatever its flanks.
            _ if !is_classical
                && (self.game.flanks.is_empty() || !matches!(advice, Advice::Lemmas(_))) =>
            {
                reject!("a replay takes only moves, `all`, `replies` and `twins`")
            }
            Advice::Lemmas(slots) => rest.moves = self.by_lemmas(slots, spot, candidates, guide)?,
            &Advice::Image(symmetry) => {
                require!(
                    self.image_is_proved(symmetry, spot)?,
                    "the image of this position is not proved"
                );
            }
            Advice::Potential => {
                require!(spot.potential_holds(), "no potential decides this position")
            }
            Advice::Pairs(pairs) => spot.check_pairs(pairs)?,
            Advice::Mirror(swaps) => spot.check_mirror(swaps)?,
            Advice::Fatal => {
                require!(spot.is_trapped(), "fatal vertices do not decide this position")
            }
            Advice::Only(vertices) => rest.others.push(spot.only(vertices)?),
            Advice::Parts(vertices) => rest.others.extend(spot.parts(vertices)?),
            Advice::Zone(zone) => {
                rest.others.push(spot.after_zone(zone)?);
                rest.moves.extend(zone.iter().copied().map(Move::Take));
            }
            &Advice::Forced(offer) => {
                spot.check_forced(offer)?;
                rest.moves.push(Move::Offer(offer));
            }
        }
        Ok(rest)
    }

    fn by_lemmas(
        &self,
        slots: &[usize],
        spot: &Spot,
        mut candidates: Bits,
        guide: &mut impl Guide,
    ) -> Result<Vec<Move>> {
        require!(spot.admits_lemmas(), "lemmas prove nothing here");
        require!(!slots.is_empty(), "`lemmas` needs at least one slot");
        for &slot in slots {
            let ((zone, is_first), builder) = (guide.lemma(slot, spot)?, !self.aim.prover());
            let is_intact = zone.iter().all(|vertex| spot.position.owners[vertex] != Some(builder));
            require!(is_intact, "{} has a stone in the zone of a lemma", self.game.title(builder));
            // A first lemma answers the moves outside its zone, and any other settles the position.
            let is_settled = !is_first || spot.is_provers_move();
            if is_settled { candidates.0.fill(0) } else { candidates.intersect(&zone) }
        }
        spot.opponents_moves(&candidates)
    }
}
