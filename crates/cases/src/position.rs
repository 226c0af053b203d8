//! A position with what the prover wants of it, and what is plain there.

use posgame_kernel::Bits;
use posgame_model::{Ending, Game, Move, Player, Question, Rules, Turns, Vertex};
use posgame_proof::Theorem;

const WORDS: usize = 6;
pub(crate) const MOST_VERTICES: usize = 64 * WORDS;
pub(crate) type Set = Bits<WORDS>;

/// All that a move can change.
pub(crate) type Key = (Vec<Option<Player>>, Player, Option<[Vertex; 2]>, Turns, Option<u32>);

#[derive(Clone)]
pub(crate) struct Position {
    pub game: Game,
    pub question: Question,
    pub answer: bool,
}

impl Position {
    pub fn prover(&self) -> Player {
        if self.answer { self.question.seeker } else { self.question.seeker.opponent() }
    }

    pub fn is_provers_move(&self) -> bool {
        self.game.to_move() == self.prover()
    }

    pub fn key(&self) -> Key {
        let game = &self.game;
        let owners = game.board().vertices().map(|vertex| game.owner(vertex)).collect();
        (owners, game.to_move(), game.offer(), game.turns().clone(), self.question.within)
    }

    /// Whether the prover has succeeded, once that is decided.
    pub fn success(&self) -> Option<bool> {
        self.question.answer_at(&self.game).map(|answer| answer == self.answer)
    }

    /// `None` if the move is not legal.
    pub fn after(&self, step: Move) -> Option<Self> {
        let mut game = self.game.clone();
        let question = self.question.after(&mut game, step).ok()?;
        Some(Self { game, question, answer: self.answer })
    }

    /// In a simple race, the position after the opponent takes all these vertices, or none, in one turn.
    pub fn after_all(&self, steps: &[Move]) -> Self {
        let (mut game, opponent) = (self.game.clone(), self.game.to_move());
        for step in steps {
            if let &Move::Take(vertex) = step {
                game.set_owner(vertex, Some(opponent));
            }
        }
        game.set_to_move(opponent.opponent());
        let spent = u32::from(opponent == self.question.seeker);
        let within = self.question.within.map(|turns| turns.saturating_sub(spent));
        Self { game, question: Question { within, ..self.question }, answer: self.answer }
    }

    /// Whether each turn is one stone anywhere, and a whole set wins. An extra stone then never hurts.
    pub fn is_simple_race(&self) -> bool {
        let (game, turns) = (&self.game, self.game.turns());
        matches!(game.rules(), Rules::MakerBreaker | Rules::MakerMaker)
            && game.is_classical()
            && *turns == Turns::default()
    }

    /// Whether it is enough that the opponent never wins by a set.
    pub fn may_hold_out(&self) -> bool {
        let by_default =
            self.game.rules().ending_without_set() == Ending::Win(self.question.seeker);
        let is_enough =
            if self.answer { by_default && self.question.within.is_none() } else { !by_default };
        is_enough && self.game.is_classical() && self.game.field().is_none()
    }

    /// The free vertices of each open set of a player's, if those count.
    pub fn sets_of(&self, owner: Player) -> Vec<Set> {
        let (game, counts) = (&self.game, self.game.rules().counts_sets_of(owner));
        let is_open = |&(index, set): &(usize, &[Vertex])| {
            set.iter().all(|&vertex| game.owner(vertex) != Some(owner.opponent()))
                && !game.is_void(index, owner)
        };
        let free = |(_, set): (usize, &[Vertex])| {
            set.iter().copied().filter(|&vertex| game.owner(vertex).is_none()).collect()
        };
        game.board_of(owner)
            .sets()
            .enumerate()
            .take_while(|_| counts)
            .filter(is_open)
            .map(free)
            .collect()
    }

    /// The vertices of a player's sets that lack so many.
    pub fn lacking(&self, owner: Player, count: u32) -> Set {
        self.sets_of(owner)
            .into_iter()
            .filter(|set| set.len() == count)
            .fold(Set::EMPTY, |all, set| all | set)
    }

    /// With the opponent to move, the moves that do not lose at once.
    pub fn survivors(&self) -> Vec<Move> {
        let mut moves = self.game.legal_moves();
        if self.is_simple_race() {
            let is_in_time = !self.answer || self.question.within != Some(0);
            let (threats, wins) =
                (self.lacking(self.prover(), 1), self.lacking(self.game.to_move(), 1));
            let survives =
                |vertex| !is_in_time || wins.has(vertex) || threats.without(vertex).is_empty();
            moves.retain(|step| !matches!(*step, Move::Take(vertex) if !survives(vertex)));
        } else {
            moves.retain(|&step| self.after(step).is_some_and(|next| !next.is_won_at_once()));
        }
        moves
    }

    fn is_won_at_once(&self) -> bool {
        let succeeds = |step| self.after(step).is_some_and(|next| next.success() == Some(true));
        self.success().unwrap_or_else(|| {
            self.is_provers_move() && self.game.legal_moves().into_iter().any(succeeds)
        })
    }

    /// Whether the certificates' checker takes a theorem as a proof here.
    pub fn follows_from(&self, theorem: &Theorem) -> bool {
        // Who cannot win at all cannot win in time.
        self.may_hold_out()
            && theorem.proves(&self.game, Question { within: None, ..self.question }, self.answer)
    }

    pub fn has_potential(&self) -> bool {
        let weight = |set: Set| 0.5_f64.powi(set.len() as i32);
        let is_heavy =
            || self.sets_of(self.prover().opponent()).into_iter().map(weight).sum::<f64>() >= 1.0;
        self.may_hold_out()
            && !(self.is_simple_race() && is_heavy())
            && self.follows_from(&Theorem::Potential)
    }
}
