//! The bias at which the winner changes.

use posgame_model::Rules;

use crate::{Error, Game, Limit, Outcome, Player, Question, Result, Solution, Solver};

const GLANCE_NODES: u64 = 200;

/// The answer of [`Solver::threshold`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Threshold {
    /// Each bias that was solved, in order, with its outcome. Unless a limit came, the last outcome also holds
    /// for any larger turn.
    pub biases: Vec<([u32; 2], Outcome)>,
    /// The player whose turn grows: the one by which the first outcome can be overturned.
    pub raised: Option<Player>,
    raised_side: usize,
    /// If the winner changes at most once: a bias at which it is proved to have changed, before the search gets there.
    pub changed_by: Option<[u32; 2]>,
    /// What has left the threshold unknown.
    pub limit: Option<Limit>,
}

impl Threshold {
    /// The runs of biases that have the same outcome.
    pub fn runs(&self) -> Vec<&[([u32; 2], Outcome)]> {
        self.biases.chunk_by(|one, next| one.1 == next.1).collect()
    }

    /// The least bias from which the winner stays the same. `None` if it never changes, or that is unknown.
    pub fn upper(&self) -> Option<[u32; 2]> {
        let [_, .., last] = self.runs()[..] else { return None };
        self.limit.is_none().then_some(last[0].0)
    }

    /// While it is unknown: the least that [`upper`](Self::upper) can be, and the most if that is proved.
    pub fn bounds(&self) -> Option<([u32; 2], Option<[u32; 2]>)> {
        let (last, side) = (self.biases.last()?.0, self.raised_side);
        let mut least = last;
        least[side] += 1;
        let start = self.runs().last().filter(|_| self.runs().len() > 1).map(|run| run[0].0);
        Some((start.unwrap_or(least), self.changed_by))
    }

    /// The greatest bias up to which the winner stays the same, likewise.
    pub fn lower(&self) -> Option<[u32; 2]> {
        self.upper().and(self.runs().first()?.last()).map(|last| last.0)
    }
}

impl Solver {
    /// Solves a game at ever larger biases, from its own on. The limits are for each bias. `each` hears of
    /// every one that is solved, with the answer so far, and can end the work with an error.
    ///
    /// ```
    /// use posgame::{Game, Solver};
    ///
    /// let found = Solver::new().threshold(&Game::from_spec("mnk:3,3,3")?, |_, _| Ok(()))?;
    /// assert_eq!(found.upper(), Some([1, 2]));
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn threshold(
        &self,
        game: &Game,
        mut each: impl FnMut(&Threshold, &Solution) -> Result<()>,
    ) -> Result<Threshold> {
        let (mut biased, mut bias, mut found) = (game.clone(), game.bias(), Threshold::default());
        biased.set_question(Question::Value)?;
        // It fails under rules that take no bias.
        biased.set_bias(1, 2)?;
        if game.rules().is_scored() {
            return Err(Error::input(
                "a game for points has no winner to change; `sweep` gives its score at each bias",
            ));
        }
        let gains_by_own_turn = game.position.rules() == Rules::MakerBreaker;
        // Then a larger turn only ever helps one of the players, and the winner changes at most once.
        let is_monotone =
            game.position.is_classical() && (gains_by_own_turn || game.position.turns().monotone);
        loop {
            biased.set_bias(bias[0], bias[1])?;
            let solution = self.solve(&biased)?;
            if let limit @ Some(_) = solution.outcome().limit() {
                return Ok(Threshold { limit, ..found });
            }
            found.biases.push((bias, solution.outcome()));
            let lead_wins = found.biases[0].1.winner() == Some(game.players()[0]);
            let raised = usize::from(!is_monotone || lead_wins == gains_by_own_turn);
            found.raised = Some(game.players()[raised]);
            found.raised_side = raised;
            if is_monotone && found.biases.len() == 1 {
                found.changed_by = self.glance_at_larger(&biased, raised, &found.biases[0].1)?;
            }
            each(&found, &solution)?;
            // A turn of all free vertices is as large as any.
            let is_largest = bias[raised] as usize >= game.position.owned_by(None).count();
            if is_largest || is_monotone && solution.outcome() != found.biases[0].1 {
                return Ok(found);
            }
            bias[raised] += 1;
        }
    }

    /// The least larger turn, of those that a bisection tries, at which a glance shows another outcome.
    fn glance_at_larger(
        &self,
        game: &Game,
        raised: usize,
        first: &Outcome,
    ) -> Result<Option<[u32; 2]>> {
        let (solver, mut biased, mut bias) =
            (self.clone().certify(false).node_limit(GLANCE_NODES), game.clone(), game.bias());
        let (mut low, mut high, mut found) =
            (bias[raised] + 1, game.position.owned_by(None).count() as u32 + 1, None);
        while low < high {
            bias[raised] = ((low + high) / 2).min(4 * low);
            biased.set_bias(bias[0], bias[1])?;
            match solver.solve(&biased).ok().and_then(|solution| solution.winner()) {
                Some(winner) if Some(winner) != first.winner() => {
                    (high, found) = (bias[raised], Some(bias))
                }
                _ => low = bias[raised] + 1,
            }
        }
        Ok(found)
    }
}
