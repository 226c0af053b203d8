//! The commands of `posgame gomocup`. A cell is `x,y`, counted from 0.

use std::collections::BTreeMap;
use std::time::Instant;

use super::allowance::Allowance;
use crate::{Game, Solver, Strategy};

/// On a larger board the solver's guesses are far weaker.
const LONGEST_SIDE: usize = 32;
const OWN: usize = 0;
const OPPONENTS: usize = 1;

type Reply = Result<Option<String>, String>;
/// Who has each vertex that is taken.
type Stones = BTreeMap<usize, usize>;

pub struct Brain {
    allowance: Allowance,
    strategy: Option<Strategy>,
    rule: String,
    size: Option<[usize; 2]>,
    stones: Stones,
}

impl Brain {
    pub fn new(allowance: Allowance, strategy: Option<Strategy>) -> Self {
        Self { allowance, strategy, rule: "0".into(), size: None, stones: Stones::new() }
    }

    /// `list` has the lines up to `DONE`. A command that fails leaves the board as it was.
    pub fn answer(&mut self, command: &str, rest: &str, list: &[String]) -> Reply {
        let mut stones = self.stones.clone();
        match command {
            "INFO" => {
                let (key, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                match key.to_lowercase().as_str() {
                    "rule" => self.rule = value.trim().into(),
                    key => self.allowance.hear(key, value.trim()),
                }
                Ok(None)
            }
            "ABOUT" => {
                Ok(Some(format!("name=\"posgame\", version=\"{}\"", env!("CARGO_PKG_VERSION"))))
            }
            "START" => self.start(numbers(rest).map(|[side]| [side; 2])?),
            "RECTSTART" => self.start(numbers(rest)?),
            "RESTART" => self.start(self.size()?),
            "BEGIN" => self.play(stones),
            "TURN" => {
                self.put(&mut stones, numbers(rest)?, OPPONENTS).and_then(|()| self.play(stones))
            }
            "BOARD" => {
                stones.clear();
                for line in list {
                    let [x, y, field @ 1..=2] = numbers(line)? else {
                        return Err(format!(
                            "`{line}` must end in 1 for the brain's stone, or 2 for the opponent's"
                        ));
                    };
                    self.put(&mut stones, [x, y], field - 1)?;
                }
                self.play(stones)
            }
            "PLAY" => {
                let [x, y] = numbers(rest)?;
                self.put(&mut stones, [x, y], OWN)?;
                self.stones = stones;
                Ok(Some(format!("{x},{y}")))
            }
            "TAKEBACK" => {
                let vertex = self.vertex(numbers(rest)?)?;
                self.stones
                    .remove(&vertex)
                    .map(|_| Some("OK".into()))
                    .ok_or(format!("{rest} has no stone"))
            }
            _ => Ok(Some(format!("UNKNOWN there is no command {command}"))),
        }
    }

    fn size(&self) -> Result<[usize; 2], String> {
        self.size.ok_or_else(|| "START must come first".into())
    }

    fn start(&mut self, size: [usize; 2]) -> Reply {
        if !size.iter().all(|side| (5..=LONGEST_SIDE).contains(side)) {
            return Err(format!("a side has from 5 to {LONGEST_SIDE} cells"));
        }
        (self.size, self.stones) = (Some(size), Stones::new());
        self.allowance.restart();
        Ok(Some("OK".into()))
    }

    fn vertex(&self, [x, y]: [usize; 2]) -> Result<usize, String> {
        let [columns, rows] = self.size()?;
        (x < columns && y < rows)
            .then(|| y * columns + x)
            .ok_or(format!("{x},{y} is off the board"))
    }

    fn put(&self, stones: &mut Stones, [x, y]: [usize; 2], owner: usize) -> Result<(), String> {
        stones
            .insert(self.vertex([x, y])?, owner)
            .map_or(Ok(()), |_| Err(format!("{x},{y} is taken")))
    }

    fn play(&mut self, mut stones: Stones) -> Reply {
        let (start, size) = (Instant::now(), self.size()?);
        let found = self.choose(size, &stones, start).map_err(|error| error.to_string())?;
        let vertex = found.ok_or("the game is over")?;
        stones.insert(vertex, OWN);
        self.stones = stones;
        self.allowance.spend(start.elapsed());
        Ok(Some(format!("{},{}", vertex % size[0], vertex / size[0])))
    }

    /// The rules are the same for both colours, so the brain is always the first player.
    fn choose(
        &self,
        size: [usize; 2],
        stones: &Stones,
        start: Instant,
    ) -> crate::Result<Option<usize>> {
        let mut game = Game::gomoku(&self.rule, size)?;
        let (names, players) = (Vec::from_iter(game.vertices().map(String::from)), game.players());
        stones
            .iter()
            .try_for_each(|(&vertex, &owner)| game.place(players[owner], &names[vertex]))?;
        // A certificate about another board is an error, and leaves the move to the solver as well.
        let followed =
            self.strategy.as_ref().and_then(|own| Solver::new().follow(own, &game).ok()?);
        let found = match followed {
            Some(reply) => Some(reply.name),
            None => self.allowance.solver(start.elapsed()).suggest(&game)?.map(|found| found.name),
        };
        Ok(found.and_then(|found| names.iter().position(|name| *name == found)))
    }
}

fn numbers<const N: usize>(text: &str) -> Result<[usize; N], String> {
    let all: Option<Vec<usize>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let form = ["a number", "x,y", "x,y,field"][N - 1];
    all.and_then(|all| all.try_into().ok()).ok_or(format!("expected {form}, found `{text}`"))
}
