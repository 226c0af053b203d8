//! From a request's spec or file to its game. Nothing here may open a file: `Loader::load` and
//! `Tiling::load` would.

use posgame_games::{self as games, NamedGraph};
use posgame_model::Player as Side;

use super::job::Job;
use super::request::{Request, given};
use crate::{AnyGame, Checker, Error, ErrorKind, Game, Loader, Result, Tiling};

/// How far down a certificate's header is looked for.
const TOP_LINES: usize = 100;

/// A certificate that has been verified.
pub struct Opened {
    pub bytes: Vec<u8>,
    pub statement: String,
    pub winner: Option<Side>,
}

pub struct Source {
    pub game: AnyGame,
    pub certificate: Option<Opened>,
    pub tiling: Option<Tiling>,
}

impl Source {
    pub fn load(request: &Request, job: &Job) -> Result<Self> {
        let (loader, spec) = (request.loader()?, request.game.trim());
        let name = given(&request.file).unwrap_or("the file");
        let Some(bytes) = request.bytes()? else { return Self::of_spec(spec, &loader) };
        let text = match games::read_text(&bytes[..], name) {
            Ok(text) => text,
            // A certificate may be larger than a game file, and its checker has the last word.
            Err(error) => {
                let is_large = error.kind == games::ErrorKind::TooLarge;
                return Self::of_certificate(bytes, name, request, job)
                    .map_err(|own| if is_large { own } else { Error::of_games(error) });
            }
        };
        let is_header = |line: &str| line.trim_start().starts_with(posgame_proof::MAGIC);
        if text.lines().take(TOP_LINES).any(is_header) {
            Self::of_certificate(bytes, name, request, job)
        } else if games::infinite_from_spec(spec).is_some() {
            let tiling = Some(Tiling::read(&bytes[..], name)?);
            Ok(Self { tiling, ..Self::of_spec(spec, &loader)? })
        } else if !spec.is_empty() {
            let board = NamedGraph::read(&bytes[..], name)
                .and_then(|graph| games::on_graph(spec, graph, false));
            Ok(loader.game(board.map_err(Error::of_games)?, true)?.into())
        } else if Tiling::read(&bytes[..], name).is_ok() {
            Err(Error::input(format!(
                "{name} is a tiling, which names no game; under Open, choose \"A tiling\" and its game"
            )))
        } else if given(&request.format).is_none() && is_spec(text.trim()) {
            Self::of_spec(text.trim(), &loader)
        } else {
            let game = loader.read(&bytes[..], name)?;
            let word = text.trim();
            if given(&request.format).is_none() && game.vertices().eq([word]) {
                return Err(Error::input(format!(
                    "{name}, line 1: this is no spec of a known game; if it is a set of one vertex, give the format `sets`"
                )));
            }
            Ok(game.into())
        }
    }

    fn of_spec(spec: &str, loader: &Loader) -> Result<Self> {
        let game = if games::infinite_from_spec(spec).is_some() {
            AnyGame::Infinite(loader.infinite(spec)?)
        } else if spec.contains("hexworld.org/") {
            AnyGame::Finite(loader.read(spec.as_bytes(), spec)?)
        } else {
            AnyGame::Finite(loader.spec(spec)?)
        };
        Ok(Self { game, certificate: None, tiling: None })
    }

    fn of_certificate(bytes: Vec<u8>, name: &str, request: &Request, job: &Job) -> Result<Self> {
        if !(request.lead.is_empty() && request.other.is_empty() && request.first.is_empty()) {
            return Err(Error::input(
                "a certificate is about its own position, which cannot be changed",
            ));
        }
        let checker = Checker::new().memory(job.memory()).control(job.control);
        let found = checker.check_any(&bytes[..]).map_err(|error| match error.kind() {
            ErrorKind::Rejected => {
                Error::input(format!("{name} is rejected, and proves nothing: {error}"))
            }
            _ => error.within(name),
        })?;
        let (game, winner) = (found.game, found.outcome.winner());
        let players = match &game {
            AnyGame::Infinite(game) => game.players(),
            AnyGame::Finite(game) => game.players(),
        };
        let winner = Side::BOTH.into_iter().find(|&side| winner == Some(players[side as usize]));
        let certificate = Some(Opened { bytes, statement: found.statement, winner });
        Ok(Self { game, certificate, tiling: None })
    }
}

impl From<Game> for Source {
    fn from(game: Game) -> Self {
        Self { game: AnyGame::Finite(game), certificate: None, tiling: None }
    }
}

/// Whether a file's whole text is a spec, perhaps a faulty one, rather than a set.
fn is_spec(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let (first, second) = (words.next().unwrap_or_default(), words.next());
    let (family, has_more) =
        first.split_once([':', '@']).map_or((first, false), |(family, _)| (family, true));
    let is_whole = has_more || second.is_none_or(|word| word.starts_with("--"));
    let names = || games::FAMILIES.iter().map(|family| family.name);
    let is_named = names().any(|name| name.eq_ignore_ascii_case(family));
    let is_misspelt = has_more && second.is_none() && games::suggest(family, names()).is_some();
    !text.contains('\n') && is_whole && (is_named || is_misspelt)
}
