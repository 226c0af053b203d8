//! Chat Noir and the angel game. `docs/chase-certificates.md` gives the rules and their reasons.

mod danger;
mod keeper;
mod runner;

use crate::Player::{Lead as Keeper, Other as Runner};
use crate::lattice::read_cells;
use crate::{Aim, Header, Lines, Position, Question, Result, Rules, Verdict, Vertex, sorted};

/// A rectangle of cells, numbered in reading order, and the runner's jumps on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The second, fourth and so on of their rows lie half a cell to the right.
    pub has_hexagons: bool,
    pub columns: usize,
    pub rows: usize,
    /// To the right and down. Among hexagons `[0, 1]` is down to the left.
    pub jumps: Vec<[i64; 2]>,
}

impl Field {
    pub fn read(rules: Rules, lines: &mut Lines) -> Result<Self> {
        let sides @ [columns, rows] = lines.expect("field")?.numbers()?;
        require!(
            sides.iter().all(|side| (1..=45).contains(side)),
            "a side has from 1 to 45 cells, not {columns} x {rows}"
        );
        let jumps = sorted(read_cells("jumps", 2, lines)?.iter().map(|jump| [jump[0], jump[1]]));
        let field = Self { has_hexagons: rules == Rules::ChatNoir, columns, rows, jumps };
        if let Some([x, y]) =
            field.jumps.iter().find(|&&jump| !(1..=10).contains(&field.steps(jump)))
        {
            reject!("a jump is from 1 to 10 steps long, and ({x},{y}) is not");
        }
        Ok(field)
    }

    /// The fewest steps between neighbours that make up a jump.
    pub fn steps(&self, [x, y]: [i64; 2]) -> i64 {
        x.abs().max(y.abs()).max(if self.has_hexagons { (x - y).abs() } else { 0 })
    }

    pub fn size(&self) -> usize {
        self.columns * self.rows
    }

    pub fn place(&self, cell: Vertex) -> [usize; 2] {
        [cell % self.columns, cell / self.columns]
    }

    pub fn is_border(&self, cell: Vertex) -> bool {
        let [column, row] = self.place(cell);
        column == 0 || row == 0 || column + 1 == self.columns || row + 1 == self.rows
    }

    /// Where a jump lands; `None` is off the field.
    fn landing(&self, cell: Vertex, [x, y]: [i64; 2]) -> Option<Vertex> {
        let indent = |row: i64| if self.has_hexagons { (row + 1) / 2 } else { 0 };
        let [column, row] = self.place(cell).map(|coordinate| coordinate as i64);
        let (column, row) = (column + indent(row) + x - indent(row + y), row + y);
        let is_inside =
            (0..self.columns as i64).contains(&column) && (0..self.rows as i64).contains(&row);
        is_inside.then(|| row as usize * self.columns + column as usize)
    }

    pub fn landings(&self, cell: Vertex) -> impl Iterator<Item = Option<Vertex>> {
        self.jumps.iter().map(move |&jump| self.landing(cell, jump))
    }

    fn has_way_out(&self, cell: Vertex) -> bool {
        self.landings(cell).any(|landing| landing.is_none())
    }

    /// Checks that a number from the certificate is a cell.
    fn cell(&self, cell: usize) -> Result<Vertex> {
        require!(cell < self.size(), "there is no cell number {cell}");
        Ok(cell)
    }
}

/// What the last step of a section must be about.
struct Start<'a> {
    position: &'a Position,
    cell: Vertex,
    /// The blocks that the keeper makes before the runner's next move.
    due: usize,
    question: Question,
}

pub fn verify(
    Header { game, start, verdict }: &Header,
    field: &Field,
    lines: &mut Lines,
) -> Result<()> {
    let mut sections = Vec::from_iter(verdict.aims().into_iter().map(|aim| (start.clone(), aim)));
    if let &Verdict::LeastHeadStart(least) = verdict {
        let is_plain = start.mover == Keeper && start.turns.are_single();
        require!(is_plain, "a least head start needs the keeper to move, with one block due");
        require!(
            least <= field.size(),
            "a head start has at most the board's {} cells",
            field.size()
        );
        for blocks in [least].into_iter().chain(least.checked_sub(1)) {
            let mut position = start.clone();
            position.turns.opening = vec![blocks + 1];
            sections.push((
                position,
                Aim::Answer(Question { seeker: Keeper, within: None }, blocks == least),
            ));
        }
    }
    require!(!sections.is_empty(), "a chase has no such result");
    for (position, aim) in &sections {
        aim.read_section(game.rules, lines)?;
        let &Aim::Answer(question, answer) = aim else { reject!("a chase has no such result") };
        if let Some(actual) = game.answer(position, question, lines.budget)? {
            require!(actual == answer, "the position as it stands gives the other answer");
        } else {
            let cell = position.owned_by(Some(Runner)).next().expect("play has not ended");
            let due = if position.mover == Keeper { position.next_turn(Keeper) } else { 0 };
            let verify = [keeper::verify, runner::verify][aim.prover()];
            require!(
                verify(field, &Start { position, cell, due, question }, lines)?,
                "the last step does not show as much as the section says"
            );
        }
        lines.expect("end")?.end()?;
    }
    Ok(())
}
