//! Kaplansky's game.

use fastrand::Rng;
use posgame_experiments::kaplansky::{self, LARGEST, Move, Point, Position, Rules};
use posgame_experiments::{Played, tally};
use posgame_games::plane::{self, PointSet};
use posgame_model::{Ending, Player as Side};
use posgame_theory::Halt;

use crate::text::choose;
use crate::{Certificate, Error, Limited, Result, Solver, Tally};

const LONGEST: u32 = 1_000;
const LARGEST_TURN: u32 = 1_000;

/// The options of [`Kaplansky::new`]. The default is Maker-Breaker at 1:1 on the whole plane.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// The only points that can be taken, as in `5x4` or `(0,0)(1,1/2)`, or a file.
    pub points: Option<String>,
    /// Whether only the lines across, down and along the diagonals count.
    pub four_directions: bool,
    /// `maker-breaker`, `maker-maker` or `recycled`.
    pub rules: Option<String>,
    /// The points in a turn of each player's.
    pub bias: Option<[u32; 2]>,
    /// Under `recycled`, how many tokens each player has.
    pub tokens: Option<u32>,
    /// Who starts.
    pub first: Option<String>,
}

/// Maker wants so many points on a line on which Breaker has none.
///
/// ```
/// use posgame::Solver;
/// use posgame::plane::{Kaplansky, Variant};
///
/// let game = Kaplansky::new(3, &Variant { points: Some("3x3".into()), ..Variant::default() })?;
/// assert_eq!(Solver::new().solve_kaplansky(&game)?.unwrap().winner, "maker");
/// # Ok::<(), posgame::Error>(())
/// ```
pub struct Kaplansky {
    rules: Rules,
    starter: Side,
    warnings: Vec<String>,
}

/// The answer of [`Solver::solve_kaplansky`].
#[derive(Debug)]
#[non_exhaustive]
pub struct KaplanskySolution {
    /// One of the [`players`](Kaplansky::players), or `draw`.
    pub winner: &'static str,
    /// A first point that keeps that, unless the starter loses.
    pub best_move: Option<String>,
    /// The proof, if the solver was told to [`certify`](Solver::certify).
    pub certificate: Option<Certificate>,
}

impl Kaplansky {
    /// The game for lines of this length.
    pub fn new(length: u32, variant: &Variant) -> Result<Self> {
        let names = ["maker-breaker", "maker-maker", "recycled"].map(|name| (name, name));
        let name = choose("convention", variant.rules.as_deref().unwrap_or(names[0].0), names)?;
        let set = variant
            .points
            .as_ref()
            .map(|typed| PointSet::parse(typed, true))
            .transpose()
            .map_err(Error::input)?;
        let among = set
            .as_ref()
            .map(|set| set.points.iter().map(rational).collect::<std::result::Result<Vec<_>, _>>());
        let (among, bias, tokens) = (
            among.transpose().map_err(Error::input)?,
            variant.bias.unwrap_or([1, 1]),
            variant.tokens,
        );
        let cause = match () {
            () if !(2..=LONGEST).contains(&length) => {
                format!("a line has from 2 to {LONGEST} points")
            }
            () if tokens.is_some() != (name == "recycled") || tokens == Some(0) => {
                "recycled rules and tokens go together".into()
            }
            () if tokens
                .zip(among.as_ref())
                .is_some_and(|(tokens, points)| 2 * tokens as usize > points.len()) =>
            {
                "there are fewer points than tokens".into()
            }
            () if !bias.iter().all(|size| (1..=LARGEST_TURN).contains(size)) => {
                format!("a turn has at most {LARGEST_TURN} points, and at least one")
            }
            () => {
                let (has_four_directions, is_race) =
                    (variant.four_directions, name == "maker-maker");
                let rules = Rules { length, has_four_directions, is_race, bias, tokens, among };
                let game = Self {
                    rules,
                    starter: Side::Lead,
                    warnings: set.map_or(Vec::new(), |set| set.warnings),
                };
                let starter =
                    variant.first.as_ref().map_or(Ok(Side::Lead), |first| game.side(first))?;
                return Ok(Self { starter, ..game });
            }
        };
        Err(Error::input(cause))
    }

    /// `maker` and `breaker`, or `first` and `second`.
    pub fn players(&self) -> [&'static str; 2] {
        if self.rules.is_race { ["first", "second"] } else { ["maker", "breaker"] }
    }

    /// The player with a name, in any case.
    pub fn player(&self, name: &str) -> Result<&'static str> {
        self.side(name).map(|side| self.players()[side as usize])
    }

    /// How many points can be taken, unless it is the whole plane.
    pub fn point_count(&self) -> Option<usize> {
        self.rules.among.as_ref().map(Vec::len)
    }

    /// What was doubtful about the points.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The position before the first move. The seed is for its [`reply`](KaplanskyPosition::reply).
    pub fn start(&self, seed: u64) -> KaplanskyPosition<'_> {
        KaplanskyPosition {
            game: self,
            position: Position::new(&self.rules, self.starter),
            random: Rng::with_seed(seed),
        }
    }

    fn side(&self, name: &str) -> Result<Side> {
        let known = self.players().iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        let unknown = || {
            Error::input(format!("the players are {}, not `{name}`", self.players().join(" and ")))
        };
        known.map(|at| Side::BOTH[at]).ok_or_else(unknown)
    }

    fn winner(&self, ending: Ending) -> &'static str {
        if let Ending::Win(winner) = ending { self.players()[winner as usize] } else { "draw" }
    }
}

/// A position of [`Kaplansky`]'s game. A move is a point such as `2,-1/3`, or a moved token such as `0,0:1,2`.
pub struct KaplanskyPosition<'a> {
    game: &'a Kaplansky,
    position: Position<'a>,
    random: Rng,
}

impl KaplanskyPosition<'_> {
    /// Who moves next.
    pub fn to_move(&self) -> &'static str {
        self.game.players()[self.position.to_move() as usize]
    }

    /// The winner or `draw`, once play has ended.
    pub fn ending(&self) -> Option<&'static str> {
        self.position.ending().map(|ending| self.game.winner(ending))
    }

    /// The lines on which a player can still win, the fullest first, each with that player's points on it.
    pub fn open_lines(&self, player: &str) -> Result<Vec<(u32, String)>> {
        let lines = self.position.open_lines(self.game.side(player)?);
        Ok(lines.into_iter().map(|(count, line)| (count, line.to_string())).collect())
    }

    /// Makes a move.
    pub fn play(&mut self, step: &str) -> Result<()> {
        self.position.make(parse_move(step).map_err(Error::input)?).map_err(Error::input)
    }

    /// Makes the move of the potential strategy, and returns it. `None` once play has ended.
    pub fn reply(&mut self) -> Option<String> {
        let step = self
            .ending()
            .is_none()
            .then(|| kaplansky::reply(&self.position, true, &mut self.random))?;
        self.position.make(step).expect("a player's move is legal");
        Some(format!("{}{}", step.from.map(|from| format!("{from}:")).unwrap_or_default(), step.to))
    }
}

impl Solver {
    /// Who wins Kaplansky's game on a finite set of points.
    pub fn solve_kaplansky(&self, game: &Kaplansky) -> Result<Limited<KaplanskySolution>> {
        let endless = || Error::input("give the points to play on, as in: kaplansky solve 4 5x5");
        let points = game.rules.among.as_ref().ok_or_else(endless)?;
        let found = self
            .within_budget(|budget| kaplansky::solve(&game.rules, points, game.starter, budget))?;
        Ok(found.map(|kaplansky::Solved { ending, first, certificate }| KaplanskySolution {
            winner: game.winner(ending),
            certificate: certificate.map(|text| Certificate::of_text(text, &self.control)),
            best_move: first.map(|point| point.to_string()),
        }))
    }

    /// Plays seeded games of at most so many rounds, between players who are `random` or follow the `potential`.
    pub fn simulate_kaplansky(
        &self,
        game: &Kaplansky,
        styles: [&str; 2],
        games: u64,
        rounds: u32,
        seed: u64,
    ) -> Result<Tally> {
        let [lead, other] = styles
            .map(|style| choose("kind of player", style, [("random", false), ("potential", true)]));
        let styles = [lead?, other?];
        let found = self.within_limits(|effort| {
            let play = |random: &mut _| {
                let ending =
                    kaplansky::play_out(&game.rules, game.starter, styles, rounds, random, effort)?;
                Ok(Played { ending: Some(ending), guesses: 0 })
            };
            tally(games, seed, effort, play).map_err(Halt::Refused)
        });
        found?.map(Tally::new).map_err(Error::at)
    }
}

fn rational(point: &plane::Point) -> std::result::Result<Point, String> {
    let fraction = |number: &plane::Surd| {
        let (over, under) = number.to_rational()?.into_raw();
        i64::try_from(over).ok().zip(i64::try_from(under).ok())
    };
    let small = fraction(&point.0[0])
        .zip(fraction(&point.0[1]))
        .and_then(|fractions| Point::new(fractions.into()));
    small.ok_or_else(|| {
        format!(
            "{point} is not two fractions whose terms, over one denominator, are at most {LARGEST}"
        )
    })
}

fn parse_move(text: &str) -> std::result::Result<Move, String> {
    let point = |text| rational(&plane::Point::parse(text).map_err(|error| error.to_string())?);
    let (from, to) = text.split_once(':').unzip();
    Ok(Move { from: from.map(point).transpose()?, to: point(to.unwrap_or(text))? })
}
