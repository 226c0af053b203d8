//! Game trees, for the games that have no winning sets. `docs/tree-certificates.md` gives their rules.

mod arena;
mod kaplansky;
mod labelling;
mod leads;

use self::arena::Arena;
use self::kaplansky::Kaplansky;
use self::labelling::Labelling;
use self::leads::Leads;
use crate::limits::{POSITIONS, within};
use crate::statement::capitalised;
use crate::walk::Advice;
use crate::{Aim, Budget, Game, Lines, Move, Player, Position, Result, Rules, Table, Verdict};

/// What a certificate says of such a game.
pub struct Tree {
    pub game: Game,
    pub verdict: Verdict,
    arena: Box<dyn Arena>,
}

/// A position on the path. It is proved once those after its moves are.
struct Frame {
    position: Position,
    moves: std::vec::IntoIter<Move>,
    form: Option<usize>,
    bytes: usize,
}

impl Tree {
    /// Reads on from the preamble to the result, if the next line names such a game.
    pub fn read(rules: Rules, lines: &mut Lines) -> Result<Option<Self>> {
        let arena: Box<dyn Arena> = if let Some(words) = lines.optional("kaplansky")? {
            Box::new(Kaplansky::read(rules, words.numbers()?, lines)?)
        } else if let Some(words) = lines.optional("leads")? {
            Box::new(Leads::read(rules, words.numbers()?, lines)?)
        } else if let Some(words) = lines.optional("labelling")? {
            Box::new(Labelling::read(rules, words.numbers()?, lines)?)
        } else {
            return Ok(None);
        };
        let verdict = Verdict::read(lines.words()?, rules)?;
        require!(
            matches!(verdict, Verdict::Win(_) | Verdict::Draw),
            "this game has no such result"
        );
        Ok(Some(Self { game: Game::without_sets(rules), verdict, arena }))
    }

    pub fn statement(&self) -> String {
        let winner = if let Verdict::Win(player) = self.verdict {
            self.game.title(player)
        } else {
            "neither player"
        };
        format!("{} wins {}.", capitalised(winner), self.arena.describe())
    }

    pub(crate) fn verify(&self, lines: &mut Lines) -> Result<()> {
        if let Some(words) = lines.optional("mirror")? {
            let winner = self.arena.winner_by_mirror(&words.list()?)?;
            require!(self.verdict == Verdict::Win(winner), "the mirror gives another result");
            return lines.expect("end")?.end();
        }
        let budget = lines.budget;
        self.verdict.aims().into_iter().try_for_each(|aim| {
            aim.read_section(self.game.rules, lines)?;
            let mut read = |_: &Position| match Advice::read(lines.words()?)? {
                Advice::Move(step) => Ok(step),
                _ => reject!("a game tree has only moves"),
            };
            budget.briefly(|| self.walk(aim, budget, &mut read))?;
            lines.expect("end")?.end()
        })
    }

    /// Succeeds only if the prover achieves the aim. `choose` gives the prover's move in each new position.
    pub fn walk(
        &self,
        aim: Aim,
        budget: &Budget,
        choose: &mut dyn FnMut(&Position) -> Result<Move>,
    ) -> Result<()> {
        let (Self { game, arena, .. }, prover) = (self, aim.prover());
        let Aim::Answer(question, answer) = aim else { reject!("this game has no score") };
        let wins_cycles = game.rules == Rules::Recycled && prover == Player::Other;
        let (mut forms, mut is_on_path) = (Table::<u8>::default(), Vec::<bool>::new());
        let (mut next, mut path) = (Some(arena.start()?), Vec::new());
        loop {
            if let Some(position) = next.take() {
                budget.spend(arena.work())?;
                let known = arena.can_win(&position, question.seeker);
                require!(
                    known != Some(!answer),
                    "play reaches a position in which {} has failed",
                    game.title(prover)
                );
                let form = (known.is_none() && position.offer.is_none())
                    .then(|| arena.normal_form(&position));
                let form = form.map(|form| forms.add(&form, budget)).transpose()?;
                if let Some(&is_open) = form.and_then(|form| is_on_path.get(form)) {
                    require!(!is_open || wins_cycles, "play comes back to an earlier position");
                } else if known.is_none() {
                    is_on_path.extend(form.map(|_| true));
                    within(is_on_path.len(), POSITIONS, "positions in a section")?;
                    let moves = if position.mover == prover {
                        let step = choose(&position)?;
                        require!(arena.allows(&position, step), "the rules do not allow this move");
                        vec![step]
                    } else {
                        arena.worth_trying(&position, game.moves(&position, budget)?)
                    };
                    let bytes = 2 * size_of::<Frame>()
                        + position.owners.len()
                        + moves.capacity() * size_of::<Move>();
                    budget.reserve(1, bytes)?;
                    path.push(Frame { position, moves: moves.into_iter(), form, bytes });
                }
            }
            let Some(frame) = path.last_mut() else { return Ok(()) };
            let after = frame.moves.next().map(|step| game.after(&frame.position, aim, step));
            next = after.transpose()?.map(|(position, _)| position);
            if let Some(frame) = path.pop_if(|_| next.is_none()) {
                frame.form.into_iter().for_each(|form| is_on_path[form] = false);
                budget.release(frame.bytes);
            }
        }
    }
}
