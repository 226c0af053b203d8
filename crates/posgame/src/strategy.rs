//! A way to play that can be put in a sentence.

use std::io::Read;
use std::path::Path;

use posgame_games::Notation;
use posgame_model::Player as Side;
use posgame_proof::Verdict;
use posgame_theory::players::Attack;
use posgame_theory::{Plan, players};

use crate::checker::check_error;
use crate::loader::open;
use crate::{AnyGame, Argument, Error, Game, Player, Result, Solver, words};

/// A potential, a pairing, a mirror, a tiling or an attack, as a player. It comes from an
/// [`Argument`] or a certificate, and [`Solver::follow`] gives its moves.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(crate) plan: Plan,
    pub(crate) side: Side,
    game: AnyGame,
}

impl Strategy {
    /// The one that an argument gives, or an error that says why it gives none.
    pub fn of(argument: &Argument) -> Result<Self> {
        let outcome = argument.finding()?;
        argument.strategy().ok_or_else(|| {
            let cause = match outcome {
                _ if !argument.is_about_game() => {
                    format!("It is for {}, with one stone a turn.", argument.rules().name())
                }
                Some(outcome) => {
                    format!("It shows only that {}.", words::finding(&outcome, argument))
                }
                None => argument.reason().to_owned(),
            };
            Error::input(format!(
                "`{}` gives no strategy to follow in this game. {cause}",
                argument.name()
            ))
        })
    }

    /// The greedy strategy of a player's potential, whether or not a criterion says that it wins.
    /// Picker has none, and nor has either player of a recycled game.
    pub fn potential(game: &Game, player: impl AsRef<str>) -> Result<Self> {
        let side = game.side_named(player.as_ref())?;
        game.require_sets()?;
        let game = &game.listed()?;
        if !players::is_greedy_player(game.position.rules(), side) {
            let (rules, player) = (game.rules().name(), game.player_of(side));
            return Err(Error::input(format!(
                "under {rules}, {player} has no potential to follow"
            )));
        }
        Ok(Self { plan: Plan::Potential(side, game.position.clone()), side, game: game.into() })
    }

    /// The cat or the angel that takes a shortest way out, as if no more cells would be blocked.
    pub fn shortest_path(game: &Game) -> Result<Self> {
        game.require_chase("a shortest way out")?;
        Ok(Self { plan: Plan::ShortestPath, side: Side::RUNNER, game: game.into() })
    }

    /// The winner's in the certificate of an attack, which is how a win in a strong game is proved. The file is
    /// verified first, in the solver's memory. It has a move wherever its own moves can have led.
    pub fn of_certificate(path: impl AsRef<Path>, solver: &Solver) -> Result<Self> {
        let path = path.as_ref();
        let file = open(path)?;
        let read = || {
            // Read once, so that what is played is what was verified.
            let mut bytes = Vec::new();
            file.take(solver.memory_limit()).read_to_end(&mut bytes).map_err(Error::input)?;
            let game = solver.checker().check(&bytes[..])?.game;
            let attack = Attack::read(&bytes[..], &solver.reading_limits()).map_err(check_error)?;
            let attack = attack.ok_or_else(|| {
                Error::input("it does not prove a win by an attack, so it cannot be played")
            })?;
            Ok(Self {
                side: attack.winner(),
                plan: Plan::Attack(attack.into()),
                game: AnyGame::Finite(game),
            })
        };
        read().map_err(|error: Error| error.within(path.display()))
    }

    /// About the memory that it takes, if that is much.
    pub fn bytes(&self) -> u64 {
        if let Plan::Attack(attack) = &self.plan { attack.bytes() as u64 } else { 0 }
    }

    fn new(plan: &Plan, game: &AnyGame) -> Option<Self> {
        let side = match *plan {
            Plan::Potential(side, _) | Plan::Mirror(side, _) => side,
            Plan::Attack(ref attack) => attack.winner(),
            Plan::Pairs(_)
            | Plan::Periodic(_)
            | Plan::Tiling(_)
            | Plan::ShortestPath
            | Plan::Separation => Side::Other,
            Plan::Colouring(_) | Plan::Window(_) => return None,
        };
        Some(Self { plan: plan.clone(), side, game: game.clone() })
    }

    /// Whose strategy it is.
    pub fn player(&self) -> Player {
        self.game.players()[self.side as usize]
    }
}

/// The answer of [`Solver::follow`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The move.
    pub name: String,
    /// Why, in a few words such as "the heaviest vertex".
    pub reason: &'static str,
}

impl Solver {
    /// A strategy's move, in a later position of its game or of a
    /// [window](crate::InfiniteGame::window) of it. `None` if play has ended, if it is the
    /// opponent's move, or if the strategy has none, and also if a limit came first.
    pub fn follow(&self, strategy: &Strategy, game: &Game) -> Result<Option<Reply>> {
        let cells = match &strategy.game {
            AnyGame::Finite(own) if game.position.goal().is_some() => {
                (own.board().names() == game.board().names()).then(Vec::new)
            }
            AnyGame::Finite(own) => (own.board() == game.board()).then(Vec::new),
            AnyGame::Infinite(own) => own.cells_of(game),
        };
        let cells = cells.ok_or_else(|| Error::input("the strategy is for another board"))?;
        if game.is_over() || game.position.to_move() != strategy.side {
            return Ok(None);
        }
        let listed =
            matches!(strategy.plan, Plan::Potential(..)).then(|| game.listed()).transpose()?;
        let position = &listed.as_ref().unwrap_or(game).position;
        let found =
            self.within_limits(|effort| players::reply(&strategy.plan, position, &cells, effort))?;
        let reply = |(step, reason)| Reply { name: Notation::new(position).name(step), reason };
        Ok(found.ok().flatten().map(reply))
    }
}

impl Argument {
    /// The way to play that gets the outcome, if it applies and gives one.
    pub fn strategy(&self) -> Option<Strategy> {
        let is_of_use = self.applies() && self.inner.verdict != Some(Verdict::Pairing);
        let strategy = Strategy::new(self.inner.plan.as_ref().filter(|_| is_of_use)?, &self.game)?;
        // A dual's pairing is drawn and certified, but not played.
        Some(strategy).filter(|_| !self.is_dual)
    }
}
