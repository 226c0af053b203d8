//! Chases on the infinite board, against strategies that are proved to win.

use posgame_model::{Player as Side, Tile};
use posgame_roaming::{Entry, Opponent, Plane, Point, STRATEGIES, Strategy, Style};

use crate::text::choose;
use crate::{Control, Error, Result};

/// The rows and columns that a picture shows on each side of its middle.
const VIEW: i32 = 9;

/// A game in which one side has a strategy. A cell is `(x, y)`, with x to the right and y up.
///
/// ```
/// let (name, _) = posgame::Roaming::strategies().next().unwrap();
/// let mut chase = posgame::Roaming::new(name)?;
/// chase.play_out("random", 0, 20, &posgame::Control::new())?;
/// assert!(!chase.invariant().is_empty());
/// # Ok::<(), posgame::Error>(())
/// ```
pub struct Roaming {
    pub(crate) entry: &'static Entry,
    pub(crate) plane: Plane,
    /// `None` once a move has gone against it.
    strategy: Option<Box<dyn Strategy>>,
    pub(crate) moves: Vec<(Side, Point)>,
    invariant: String,
}

impl Roaming {
    /// The name and the description of each strategy.
    pub fn strategies() -> impl Iterator<Item = (&'static str, &'static str)> {
        STRATEGIES.iter().map(|entry| (entry.name, entry.description))
    }

    /// The styles in which the other side can be played.
    pub fn styles() -> impl Iterator<Item = &'static str> {
        Style::ALL.into_iter().map(|(_, name)| name)
    }

    /// The start of a strategy's game.
    pub fn new(strategy: &str) -> Result<Self> {
        let entry = STRATEGIES.iter().find(|entry| entry.name.eq_ignore_ascii_case(strategy));
        let entry =
            entry.ok_or_else(|| Error::input(format!("there is no strategy `{strategy}`")))?;
        let (plane, strategy) = entry.start();
        Ok(Self {
            entry,
            plane,
            strategy: Some(strategy),
            moves: Vec::new(),
            invariant: String::new(),
        })
    }

    /// The strategy's player, and the other.
    pub fn players(&self) -> [&'static str; 2] {
        [self.entry.side, self.entry.side.opponent()].map(|side| self.entry.players[side as usize])
    }

    /// Whether the runner has no move left.
    pub fn is_caught(&self) -> bool {
        self.plane.is_caught()
    }

    /// Whether the strategy's player is to move.
    pub fn is_due(&self) -> bool {
        !self.is_caught() && self.plane.to_move() == self.entry.side
    }

    /// How many cells are blocked.
    pub fn rounds(&self) -> usize {
        self.plane.rounds()
    }

    /// The moves of both sides so far.
    pub fn moves(&self) -> impl Iterator<Item = (i32, i32)> {
        self.moves.iter().map(|&(_, cell)| cell)
    }

    /// What the strategy keeps true, as it stood after its last move.
    pub fn invariant(&self) -> &str {
        &self.invariant
    }

    /// Makes a move for either side. One that goes against the strategy puts an end to that.
    pub fn play(&mut self, cell: (i32, i32)) -> Result<()> {
        if let Some(cause) = self.plane.objection(cell) {
            return Err(Error::input(cause));
        } else if self.is_due() {
            self.strategy.take_if(|strategy| strategy.reply(&self.plane) != cell);
        }
        self.make(cell);
        Ok(())
    }

    /// Makes the strategy's move, and returns it.
    pub fn follow(&mut self) -> Result<(i32, i32)> {
        let (is_due, name) = (self.is_due(), self.entry.name);
        let off_course =
            || Error::input(format!("{name} can only play its own side from the start"));
        let mut strategy = self.strategy.take_if(|_| is_due).ok_or_else(off_course)?;
        let cell = strategy.reply(&self.plane);
        self.make(cell);
        // A strategy that fails is a bug, and must never pass for a result.
        self.invariant = strategy
            .invariant(&self.plane)
            .unwrap_or_else(|cause| panic!("the strategy has failed: {cause}"));
        self.strategy = Some(strategy);
        Ok(cell)
    }

    /// Plays the other side in a seeded style, until the runner is caught or has made so many moves.
    pub fn play_out(
        &mut self,
        style: &str,
        seed: u64,
        rounds: usize,
        control: &Control,
    ) -> Result<()> {
        let style = choose("style", style, Style::ALL.map(|(style, name)| (name, style)))?;
        let mut opponent = Opponent::new(style, seed);
        while !self.is_caught() && self.plane.trail().len() <= rounds {
            if control.is_stopped() {
                return Err(Error::stopped());
            } else if self.is_due() {
                self.follow()?;
            } else {
                self.make(opponent.reply(&self.plane));
            }
        }
        Ok(())
    }

    /// Tries a keeper's or devil's strategy from the start against every reply, and gives what that shows, or
    /// how it fails. `None` if the replies are infinitely many.
    pub fn verify(&self) -> Option<std::result::Result<String, String>> {
        self.entry.start().1.verify()
    }

    pub(crate) fn is_marked(&self, cell: Point) -> bool {
        self.strategy.as_ref().is_some_and(|strategy| strategy.marks(cell))
    }

    fn make(&mut self, cell: Point) {
        self.moves.push((self.plane.to_move(), cell));
        self.plane.play(cell).expect("the move is legal");
    }

    /// A picture of the cells around the runner. Each row is labelled with its first cell.
    pub fn to_text(&self) -> String {
        let (plane, runner) = (&self.plane, self.entry.players[Side::RUNNER as usize]);
        let ((middle, level), is_hexagonal) = (plane.quarry(), plane.tile() == Tile::Hexagon);
        let sign = |cell| match () {
            () if cell == plane.runner() => &runner[..1],
            () if plane.is_blocked(cell) => "#",
            () if plane.is_visited(cell) => "o",
            () if self.is_marked(cell) => ":",
            () => ".",
        };
        let mut text = String::new();
        for up in (-VIEW..=VIEW).rev() {
            let (slide, indent) =
                if is_hexagonal { ((up + 1).div_euclid(2), up.rem_euclid(2)) } else { (0, 0) };
            let (left, y) = (middle - VIEW + slide, level + up);
            let cells: Vec<_> = (left..=left + 2 * VIEW).map(|x| sign((x, y))).collect();
            text += &format!(
                "{:>12}  {}{}\n",
                format!("{left},{y}"),
                " ".repeat(indent as usize),
                cells.join(" ")
            );
        }
        let ((x, y), state) = (plane.runner(), if plane.is_caught() { "caught" } else { "free" });
        text + &format!("\nAfter {} blocks, {runner} is {state} on {x},{y}.\n", plane.rounds())
    }
}
