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
    pub contents: Contents,
}

/// What a file holds besides the position on show.
#[derive(Default)]
pub struct Contents {
    /// All the moves of a record.
    pub record: Vec<String>,
    pub graphs: usize,
}

impl Source {
    pub fn load(request: &Request, job: &Job) -> Result<Self> {
        let (spec, loader) = (request.game.trim(), &request.loader()?);
        let name = given(&request.file).unwrap_or("the file");
        let Some(bytes) = request.bytes()? else { return Self::of_spec(spec, loader) };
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
            Ok(Self { tiling, ..Self::of_spec(spec, loader)? })
        } else if !spec.is_empty() {
            let (graph, graphs) =
                NamedGraph::read_among(&bytes[..], name, request.graph.saturating_sub(1))
                    .map_err(Error::of_games)?;
            let board = games::on_graph(spec, graph, false).map_err(Error::of_games)?;
            let contents = Contents { graphs, ..Contents::default() };
            Ok(Self { contents, ..loader.game(board, true)?.into() })
        } else if Tiling::read(&bytes[..], name).is_ok() {
            Err(Error::input(format!(
                "{name} is a tiling, which names no game; under Open, choose \"A tiling\" and its game"
            )))
        } else if given(&request.format).is_none() && is_spec(text.trim()) {
            Self::of_spec(text.trim(), loader)
        } else {
            let source = Self::of_file(&bytes, name, loader)?;
            let is_one_word =
                matches!(&source.game, AnyGame::Finite(game) if game.vertices().eq([text.trim()]));
            if given(&request.format).is_none() && is_one_word {
                return Err(Error::input(format!(
                    "{name}, line 1: this is no spec of a known game; if it is a set of one vertex, give the format `sets`"
                )));
            }
            Ok(source)
        }
    }

    fn of_file(bytes: &[u8], name: &str, loader: &Loader) -> Result<Self> {
        let (game, whole) = loader.read_with_whole(bytes, name)?;
        // A record whose later moves are wrong can still be read up to them.
        let record = moves_of(whole.as_ref().unwrap_or(&game));
        Ok(Self { contents: Contents { record, ..Contents::default() }, ..game.into() })
    }

    fn of_spec(spec: &str, loader: &Loader) -> Result<Self> {
        if games::infinite_from_spec(spec).is_some() {
            Ok(AnyGame::Infinite(loader.infinite(spec)?).into())
        } else if spec.contains("hexworld.org/") {
            Self::of_file(spec.as_bytes(), spec, loader)
        } else {
            Ok(loader.spec(spec)?.into())
        }
    }

    fn of_certificate(bytes: Vec<u8>, name: &str, request: &Request, job: &Job) -> Result<Self> {
        let stones = [&request.lead, &request.other, &request.lifted];
        if stones.iter().any(|list| !list.is_empty())
            || !request.first.is_empty()
            || request.due()?.is_some()
        {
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
        let players = game.players();
        let winner = Side::BOTH.into_iter().find(|&side| winner == Some(players[side as usize]));
        let certificate = Some(Opened { bytes, statement: found.statement, winner });
        Ok(Self { certificate, ..game.into() })
    }
}

impl From<Game> for Source {
    fn from(game: Game) -> Self {
        AnyGame::Finite(game).into()
    }
}

impl From<AnyGame> for Source {
    fn from(game: AnyGame) -> Self {
        Self { game, certificate: None, tiling: None, contents: Contents::default() }
    }
}

fn moves_of(game: &Game) -> Vec<String> {
    let plies = game.history.iter().flat_map(|history| &history.1.plies);
    plies.filter(|ply| ply.mover().is_some()).map(|ply| ply.name(&game.position).into()).collect()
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
