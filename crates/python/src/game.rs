//! A game of either kind, which never changes once it is made.

use std::path::PathBuf;

use posgame::bridge::{self, Coded, Packed};
use posgame::{AnyGame, Control, Loader, Question};
use pyo3::prelude::*;

use crate::value::{Result as Value, value_of};
use crate::work::{InputError, raised, watched};

#[derive(FromPyObject)]
enum Order {
    File(PathBuf),
    Pairs(Vec<[String; 2]>),
}

/// Whether there is gravity, another order, the players' names, and whether the first must hit every set.
#[derive(FromPyObject)]
struct Extras(bool, Option<Order>, Option<[String; 2]>, bool);

impl Extras {
    fn loader(self) -> Loader {
        let Self(gravity, order, players, hits) = self;
        let loader = if gravity { Loader::new().gravity() } else { Loader::new() };
        let loader = match order {
            Some(Order::File(path)) => loader.order_file(path),
            Some(Order::Pairs(pairs)) => loader.order(pairs),
            None => loader,
        };
        players
            .iter()
            .fold(loader.hitting(hits), |loader, [lead, other]| loader.players(lead, other))
    }
}

/// The rules, the bias, the opening, whether turns are monotone, the tokens, the format, where a record is cut off,
/// and the rest.
#[derive(FromPyObject)]
pub struct Convention(
    Option<String>,
    Option<(u32, u32)>,
    Option<Vec<u32>>,
    bool,
    Option<u32>,
    Option<String>,
    Option<usize>,
    Extras,
);

impl Convention {
    pub fn loader(self) -> PyResult<Loader> {
        let Self(rules, bias, opening, monotone, tokens, format, until, extras) = self;
        let mut loader = bias
            .into_iter()
            .fold(extras.loader().monotone(monotone), |loader, (a, b)| loader.bias(a, b));
        loader = opening.into_iter().fold(loader, Loader::opening);
        loader =
            until.into_iter().fold(tokens.into_iter().fold(loader, Loader::tokens), Loader::until);
        loader = rules
            .map(|name| name.parse())
            .transpose()
            .map_err(raised)?
            .into_iter()
            .fold(loader, Loader::rules);
        Ok(format
            .map(|name| name.parse())
            .transpose()
            .map_err(raised)?
            .into_iter()
            .fold(loader, Loader::format))
    }
}

#[pyclass(frozen, module = "posgame._native")]
pub struct Game(pub AnyGame);

impl Game {
    pub fn finite(&self) -> PyResult<&posgame::Game> {
        match &self.0 {
            AnyGame::Finite(game) => Ok(game),
            _ => Err(InputError::new_err("this needs a finite board, such as 9x9")),
        }
    }

    fn changed(
        &self,
        change: impl FnOnce(&mut posgame::Game) -> posgame::Result<()>,
    ) -> PyResult<Self> {
        let mut game = self.finite()?.clone();
        change(&mut game).map_err(raised)?;
        Ok(Self(AnyGame::Finite(game)))
    }

    fn of(loaded: posgame::Result<posgame::Game>) -> PyResult<Self> {
        Ok(Self(AnyGame::Finite(loaded.map_err(raised)?)))
    }
}

/// Asks a game of either kind.
macro_rules! either {
    ($any:expr, $game:ident => $answer:expr) => {
        match &$any {
            AnyGame::Finite($game) => $answer,
            AnyGame::Infinite($game) => $answer,
            _ => unreachable!("there are two kinds of game"),
        }
    };
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn load(py: Python, text: &str, convention: Convention) -> PyResult<Self> {
        let loader = convention.loader()?;
        py.detach(|| loader.load_any(text)).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn of_file(py: Python, path: PathBuf, convention: Convention) -> PyResult<Self> {
        let (loader, control) = (convention.loader()?, Control::new());
        watched(py, &control, || loader.control(&control).file(path).map(AnyGame::Finite)).map(Self)
    }

    #[staticmethod]
    fn of_sets(
        names: Vec<String>,
        sets: Vec<Vec<usize>>,
        convention: Convention,
    ) -> PyResult<Self> {
        Self::of(
            convention
                .loader()?
                .sets(&names, sets.iter().map(|set| set.iter().map(|&at| &names[at]))),
        )
    }

    #[staticmethod]
    fn of_graph(
        family: &str,
        names: Vec<String>,
        edges: Vec<[usize; 2]>,
        convention: Convention,
    ) -> PyResult<Self> {
        Self::of(convention.loader()?.graph(
            family,
            &names,
            edges.iter().map(|edge| edge.map(|at| &names[at])),
        ))
    }

    #[staticmethod]
    fn unpack(packed: Packed) -> PyResult<Self> {
        Self::of(bridge::unpack(packed))
    }

    fn pack(&self) -> PyResult<Packed> {
        self.finite().map(bridge::pack)
    }

    fn placed(&self, player: &str, names: Vec<String>) -> PyResult<Self> {
        let list = Vec::from_iter(names.iter().map(|name| posgame::quoted(name))).join(",");
        self.changed(|game| game.place_list(player, &list))
    }

    fn started_by(&self, player: &str) -> PyResult<Self> {
        let AnyGame::Infinite(mut game) = self.0.clone() else {
            return self.changed(|game| game.set_to_move(player));
        };
        game.set_to_move(player).map_err(raised)?;
        Ok(Self(AnyGame::Infinite(game)))
    }

    fn with_head_start(&self, blocks: u32) -> PyResult<Self> {
        self.changed(|game| game.set_head_start(blocks))
    }

    fn after(&self, moves: Vec<String>) -> PyResult<Self> {
        self.changed(|game| game.play_list(&game.join_moves(moves)))
    }

    fn asking(&self, within: Option<u32>, seeker: Option<&str>, shortest: bool) -> PyResult<Self> {
        self.changed(|game| {
            let seeker = seeker.map_or(Ok(game.players()[0]), |name| game.player(name))?;
            let unbounded = if shortest { Question::Shortest } else { Question::Value };
            game.set_question(within.map_or(unbounded, |turns| Question::Within(seeker, turns)))
        })
    }

    fn split_moves(&self, list: &str) -> PyResult<Vec<String>> {
        self.finite()?.split_moves(list).map_err(raised)
    }

    fn move_name(&self, step: Coded) -> PyResult<String> {
        Ok(bridge::named(self.finite()?, step))
    }

    fn legal_moves(&self) -> PyResult<Vec<Coded>> {
        let game = self.finite()?;
        bridge::coded(game, game.legal_moves()).map_err(raised)
    }

    fn is_finite(&self) -> bool {
        self.finite().is_ok()
    }

    fn name(&self) -> Option<&str> {
        self.finite().ok().and_then(posgame::Game::name).or(either!(self.0, game => game.spec()))
    }

    fn rules(&self) -> (&'static str, String) {
        either!(self.0, game => (game.rules().name(), game.describe_rules()))
    }

    fn players(&self) -> [&'static str; 2] {
        either!(self.0, game => game.players().map(posgame::Player::name))
    }

    fn mover(&self) -> &'static str {
        either!(self.0, game => game.to_move().name())
    }

    fn warnings(&self) -> Vec<&str> {
        either!(self.0, game => game.warnings().collect())
    }

    fn vertices(&self) -> PyResult<Vec<&str>> {
        Ok(self.finite()?.vertices().collect())
    }

    fn edges(&self) -> PyResult<Option<Vec<[u32; 2]>>> {
        Ok(bridge::edges(self.finite()?).map(Vec::from))
    }

    fn stones(&self) -> PyResult<Vec<(&str, &'static str)>> {
        Ok(self.finite()?.stones().map(|(name, owner)| (name, owner.name())).collect())
    }

    fn ending(&self) -> Option<Value> {
        self.finite().ok()?.ending().as_ref().map(value_of)
    }

    /// The bytes, and what they leave out.
    fn convert(&self, format: &str) -> PyResult<(Vec<u8>, Vec<String>)> {
        let converted = self.finite()?.convert(format.parse().map_err(raised)?).map_err(raised)?;
        Ok((converted.bytes().into(), converted.warnings().map(String::from).collect()))
    }

    fn numbered_picture(&self) -> PyResult<String> {
        self.finite()?.to_numbered_svg().map_err(raised)
    }

    fn picture(&self, is_svg: bool) -> PyResult<String> {
        let game = match &self.0 {
            AnyGame::Infinite(game) => &game.window(None).map_err(raised)?,
            _ => self.finite()?,
        };
        if is_svg { game.to_svg().map_err(raised) } else { Ok(game.to_text()) }
    }
}

#[pyfunction]
pub fn to_tikz(svg: &str) -> PyResult<String> {
    posgame::to_tikz(svg).map_err(raised)
}
