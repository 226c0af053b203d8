//! Looking back over a game's moves.

use posgame_conventions::Ask;
use posgame_games::{Ply, Record, write_sgf};
use posgame_kernel::Instant;
use posgame_model as model;

use crate::{Error, Game, Limit, Outcome, Player, Result, Solver};

/// The answer of [`Solver::review`].
#[derive(Clone, Debug)]
pub struct Review {
    /// Before the first move.
    first_outcome: Outcome,
    moves: Vec<ReviewedMove>,
    history: (model::Game, Record),
}

/// One move of a [`Review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Who made it.
    pub player: Player,
    /// A vertex, or `pass`, `resign`, `swap-sides` or `swap-pieces`.
    pub name: String,
    /// The result under perfect play before it.
    pub before: Outcome,
    /// The same after it.
    pub after: Outcome,
    /// If it is proved to have made the player's result worse: a move that would not have.
    pub better: Option<String>,
}

impl Game {
    /// Each move of the history, with the positions before and after it.
    pub(crate) fn played(&self) -> Result<Vec<(&Ply, model::Game, model::Game)>> {
        let Some((start, record)) = self.history.as_deref() else { return Ok(Vec::new()) };
        let (mut position, mut played) = (start.clone(), Vec::new());
        for ply in &record.plies {
            let mut before = position.clone();
            ply.apply(&mut position)
                .map_err(|_| Error::input("the moves do not fit these rules"))?;
            if let Some(mover) = ply.mover() {
                before.set_to_move(mover);
                played.push((ply, before, position.clone()));
            }
        }
        Ok(played)
    }
}

impl Solver {
    /// Solves the positions of a game from the last one backwards, until a limit is reached. The time
    /// limit is for all together. The moves are those of a record, and any played since.
    ///
    /// ```
    /// let mut game = posgame::Game::from_spec("hex:3")?;
    /// game.play_list("a1 b2")?;
    /// let review = posgame::Solver::new().review(&game)?;
    /// assert!(review.moves()[0].better.is_some());
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn review(&self, game: &Game) -> Result<Review> {
        let no_moves = || {
            Error::input(
                "there are no moves to review; it takes a record or moves, of one stone a turn",
            )
        };
        let history = game.history.as_deref().cloned().ok_or_else(no_moves)?;
        let played = game.played()?;

        let (start, mut limit) = (Instant::now(), None);
        let mut solve = |position: &model::Game| -> Result<(Outcome, Option<String>)> {
            if let Some(limit) = limit {
                return Ok((Outcome::Unknown(limit), None));
            }
            let solution = self.remaining(start).certify(false).solve(&Game {
                position: position.clone(),
                ask: Ask::Value,
                history: None,
                ..game.clone()
            })?;
            limit = solution.outcome().limit();
            Ok((solution.outcome(), solution.best_turn().and_then(|turn| turn.first().cloned())))
        };
        let (mut moves, mut later) = (Vec::new(), (&game.position, solve(&game.position)?));
        for (ply, before, after) in played.iter().rev() {
            // Resigning leaves the position as it is, and stones may have been set up in between.
            let outcome_after = if after == later.0 { later.1.clone() } else { solve(after)? };
            later = (before, if before == after { outcome_after.clone() } else { solve(before)? });
            let player = game.player_of(before.to_move());
            let worth = |outcome: &Outcome| match outcome {
                Outcome::Win(winner) => Some(2 * i32::from(*winner == player)),
                &Outcome::Score(score) => Some(game.score_for(player, score)),
                Outcome::Draw => Some(1),
                _ => None,
            };
            let is_worse = worth(&outcome_after.0)
                .zip(worth(&later.1.0))
                .is_some_and(|(after, before)| after < before);
            let better = later.1.1.clone().filter(|_| is_worse);
            moves.push(ReviewedMove {
                player,
                name: ply.name(before).into(),
                before: later.1.0.clone(),
                after: outcome_after.0,
                better,
            });
        }
        moves.reverse();
        Ok(Review { first_outcome: later.1.0, moves, history })
    }
}

impl Review {
    /// Every move, in order.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// After how many moves the result is proved, then and ever after. `None` if not even at the end.
    pub fn proved_from(&self) -> Option<usize> {
        let outcomes = [&self.first_outcome]
            .into_iter()
            .chain(self.moves.iter().map(|reviewed| &reviewed.after));
        let first = (1..)
            .zip(outcomes)
            .filter(|(_, outcome)| matches!(outcome, Outcome::Unknown(_)))
            .last()
            .map_or(0, |(next, _)| next);
        Some(first).filter(|&first| first <= self.moves.len())
    }

    /// The result under perfect play after the last move.
    pub fn outcome(&self) -> Outcome {
        self.moves.last().map_or(&self.first_outcome, |last| &last.after).clone()
    }

    /// What ended the review before it came to the start.
    pub fn limit(&self) -> Option<Limit> {
        self.first_outcome.limit()
    }

    /// The record in SGF, with a comment on each move that is proved. It holds Hex, Rex and Gomoku.
    pub fn to_sgf(&self) -> Result<String> {
        let mut moves = self.moves.iter();
        let plies = self.history.1.plies.iter();
        let note = |reviewed: &ReviewedMove| {
            (reviewed.comment().unwrap_or_default(), reviewed.better.is_some())
        };
        let notes: Vec<_> = plies
            .map(|ply| ply.mover().and_then(|_| moves.next()).map(note).unwrap_or_default())
            .collect();
        let summary = self.proved_from().map_or("No result is proved.".into(), |first| {
            format!("The result is proved from move {first} on.")
        });
        write_sgf(&self.history.0, &self.history.1, &summary, &notes).map_err(Error::of_games)
    }
}

impl ReviewedMove {
    /// What is proved of it, in sentences.
    pub fn comment(&self) -> Option<String> {
        let result = match &self.after {
            Outcome::Win(winner) => format!("{winner} wins with best play."),
            Outcome::Draw => "It is a draw with best play.".into(),
            Outcome::Score(score) => format!("The score is {score} with best play."),
            _ => return None,
        };
        let lost = match self.before {
            Outcome::Draw => "draw",
            Outcome::Score(_) => "better score",
            _ => "win",
        };
        let mistake = self
            .better
            .as_ref()
            .map(|better| format!("This throws away a {lost}, which {better} would have kept. "));
        Some(mistake.unwrap_or_default() + &result)
    }
}
