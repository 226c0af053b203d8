//! Verifying a certificate, and that it is about the game that it is said to be about.

use std::io::Read;
use std::path::Path;

use posgame_conventions::Ask;
use posgame_games::Layout;
use posgame_model::Player as Side;
use posgame_proof::{AnyClaim, CheckError, CheckErrorKind, CheckLimits, Claim, Verdict, on_trust};

use crate::argument::outcome_of;
use crate::comparison::{boards_difference, game_difference, order_difference};
use crate::game::Origin;
use crate::infinite_claim::{UNKNOWN_NAME, vouch_for};
use crate::loader::open;
use crate::verified::Verified;
use crate::{AnyGame, Control, Error, ErrorKind, Game, Outcome, Player, Result, Solver, printable};

/// Verifies certificates. It does no search, and shares no reasoning with the [`Solver`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Checker {
    about: Option<AnyGame>,
    memory: Option<u64>,
    control: Control,
}

impl Checker {
    /// A checker that takes a certificate about any game, in [`Solver::default_memory`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Rejects certificates about any other sets, rules, turns, position or question.
    ///
    /// Vertices are matched by name. The order of vertices and sets does not matter.
    pub fn about(self, game: impl Into<AnyGame>) -> Self {
        Self { about: Some(game.into()), ..self }
    }

    /// The most bytes that a check may take.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Lets `control` stop checks.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Verifies the certificate in a file. See [`check`](Self::check).
    pub fn check_file(&self, path: impl AsRef<Path>) -> Result<Verified> {
        let path = path.as_ref();
        self.check(open(path)?).map_err(|error| error.within(path.display()))
    }

    /// The same for a board of either kind. See [`check_any`](Self::check_any).
    pub fn check_any_file(&self, path: impl AsRef<Path>) -> Result<Verified<AnyGame>> {
        let path = path.as_ref();
        self.check_any(open(path)?).map_err(|error| error.within(path.display()))
    }

    /// Verifies a certificate about a finite board, plain or compressed with gzip.
    ///
    /// One that proves nothing gives [`ErrorKind::Rejected`]. So does one that
    /// names its game by a spec which generates another board.
    pub fn check(&self, certificate: impl Read) -> Result<Verified> {
        self.check_any(certificate)?.with(|game| match game {
            AnyGame::Finite(game) => Ok(game),
            AnyGame::Infinite(_) => Err(Error::input("its board is infinite; use `check_any`")),
        })
    }

    /// As [`check`](Self::check), but the certificate may also be about an infinite board.
    pub fn check_any(&self, certificate: impl Read) -> Result<Verified<AnyGame>> {
        let cause = "its game has no winning sets, so it can be checked but not opened";
        self.verify(certificate)?.with(|game| game.ok_or_else(|| Error::input(cause)))
    }

    /// The same for a certificate of any kind. See [`verify`](Self::verify).
    pub fn verify_file(&self, path: impl AsRef<Path>) -> Result<Verified<Option<AnyGame>>> {
        let path = path.as_ref();
        self.verify(open(path)?).map_err(|error| error.within(path.display()))
    }

    /// As [`check_any`](Self::check_any), but it also takes Kaplansky's game, Painter's degree game and the
    /// labelling game. Those have no [`AnyGame`], and only the statement tells what they are.
    pub fn verify(&self, certificate: impl Read) -> Result<Verified<Option<AnyGame>>> {
        let limits = CheckLimits {
            memory_bytes: self.memory.unwrap_or_else(Solver::default_memory),
            stop: Some(&|| self.control.is_stopped()),
        };
        match posgame_proof::check_any(certificate, &limits).map_err(check_error)? {
            AnyClaim::Finite(claim) => self.vouch_for_finite(claim)?.with(|game| Ok(Some(game))),
            AnyClaim::Lattice(claim) => {
                vouch_for(claim, self.about.as_ref())?.with(|game| Ok(Some(game)))
            }
            AnyClaim::Tree(_) if self.about.is_some() => {
                Err(Error::rejected("it is about another game: its own has no winning sets"))
            }
            AnyClaim::Tree(Claim { game: rules, verdict, statement, trusted, .. }) => {
                let outcome = outcome_of(&verdict, |side| Player::named(rules.player_name(side)));
                Ok(Verified { game: None, outcome, length: None, statement, trusted })
            }
        }
    }

    fn vouch_for_finite(&self, claim: Claim) -> Result<Verified<AnyGame>> {
        let mut statement = claim.statement;
        let mut game = Game::new(claim.game, Origin::default());
        let (outcome, length) = answer(&mut game, &claim.verdict);
        let mut origin = origin_of(&game, claim.name.as_deref())?;
        if let Some(given) = &self.about {
            let AnyGame::Finite(given) = given else {
                return Err(Error::rejected("it is about another game: its board is finite"));
            };
            if let Some(difference) = game_difference(&game, &claim.verdict, given) {
                return Err(Error::rejected(format!("it is about another game: {difference}")));
            }
            origin.name = origin.name.or(given.name().map(String::from));
        }

        if let Some(name) = &origin.name {
            statement += &format!(" That is the board of {}.", printable(name));
        }
        statement.extend(on_trust(&claim.trusted));
        game.origin = origin.into();
        Ok(Verified {
            game: AnyGame::Finite(game),
            outcome,
            length,
            statement,
            trusted: claim.trusted,
        })
    }
}

/// Gives the game the question that a verdict answers, and returns the outcome and the length.
pub(crate) fn answer(game: &mut Game, verdict: &Verdict) -> (Outcome, Option<u32>) {
    let (ask, length) = match *verdict {
        Verdict::WinWithin(side, turns) | Verdict::NoWinWithin(side, turns) => {
            (Ask::Within(side, turns), None)
        }
        Verdict::ShortestWin(_, turns) => (Ask::Shortest, Some(turns)),
        Verdict::LeastHeadStart(_) => (Ask::LeastHeadStart, None),
        _ => (Ask::Value, None),
    };
    game.ask = ask;
    (outcome_of(verdict, |side| game.player_of(side)), length)
}

pub(crate) fn check_error(error: CheckError) -> Error {
    let kind = match error.kind {
        CheckErrorKind::Rejected => ErrorKind::Rejected,
        CheckErrorKind::Unreadable | CheckErrorKind::TooLarge => ErrorKind::Input,
        CheckErrorKind::OutOfMemory => ErrorKind::OutOfMemory,
        CheckErrorKind::Stopped => ErrorKind::Stopped,
    };
    Error::new(kind, error)
}

/// What a header's name and board say of a game, besides what decides it.
pub(crate) fn origin_of(game: &Game, name: Option<&str>) -> Result<Origin> {
    let origin = origin_by_name(game, name)?;
    let shape = || game.position.network().and_then(|network| Layout::of_shape(network.shape()));
    Ok(Origin {
        layout: origin.layout.or(game.position.field().map(Layout::of_field)).or_else(shape),
        ..origin
    })
}

/// Keeps the certificate's name for its game only if that name generates the same board.
fn origin_by_name(proved: &Game, name: Option<&str>) -> Result<Origin> {
    let Some(name) = name else { return Ok(Origin::default()) };
    // Only as a spec: a stranger's certificate must not make us open files.
    let Ok(named) = Game::from_spec(name) else {
        if matches!(posgame_games::infinite_from_spec(name), Some(Ok(_))) {
            return Err(Error::rejected(format!("it misnames its game: {name} is infinite")));
        }
        return Ok(Origin { warnings: vec![UNKNOWN_NAME.into()], ..Origin::default() });
    };
    let spec = named.name().unwrap_or(name);
    if let Some(difference) = boards_difference(proved, &named, spec) {
        return Err(Error::rejected(format!("it misnames its game: {difference}")));
    }
    let is_blocked = |game: &Game, cell| game.position.owner(cell) == Some(Side::KEEPER);
    let is_lifted =
        |&cell: &_| named.is_chase() && is_blocked(&named, cell) && !is_blocked(proved, cell);
    if let Some(cell) = named.board().vertices().find(is_lifted) {
        let cell = named.board().name(cell);
        return Err(Error::rejected(format!("it misnames its game: {spec} has a block on {cell}")));
    }
    if named.position.order().is_some()
        && let Some(difference) = order_difference(proved, &named)
    {
        return Err(Error::rejected(format!("it misnames its game: unlike {spec}, {difference}")));
    }
    let same_order = proved.board().names() == named.board().names();
    let layout = named.layout().filter(|_| same_order);
    let drawing = named.origin.drawing.clone().filter(|_| same_order);
    Ok(Origin { name: Some(spec.into()), is_spec: true, layout, drawing, ..Origin::default() })
}
