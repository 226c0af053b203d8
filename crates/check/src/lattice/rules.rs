//! The four rules for infinite boards.

use hashbrown::{HashMap, HashSet};

use super::period::Period;
use super::{Cell, Plane, cell_names, has_odd_sum, kind, minus};
use crate::Player::{Lead, Other};
use crate::{Bits, Header, Inner, Lines, Lists, Result, Rules, Turns, Verdict, sorted};

/// A tile's sets, and for each of its copies in one period the cell of each vertex.
type Tile = (Lists, Vec<Vec<Cell>>);

impl Plane {
    /// A pair is a tile of two cells and one set.
    pub(super) fn verify_pairing(&self, lines: &mut Lines) -> Result<()> {
        let (period, mut pairs) = (Period::read(self.dimension, lines)?, Vec::new());
        while lines.is_at("pair")? {
            pairs.push(lines.cells("pair", self.dimension)?);
            require!(pairs[pairs.len() - 1].len() == 2, "`pair` takes two cells");
        }
        self.require_blocked(&period, &[(Lists::from_iter([[0, 1]]), pairs)], "pair", lines)
    }

    pub(super) fn verify_tiling(&self, inner: Inner, lines: &mut Lines) -> Result<()> {
        // Maker could lift tokens and try a tile again, while Breaker's stay tied up.
        require!(self.rules != Rules::Recycled, "`tiling` proves nothing about a recycled game");
        let (period, mut tiles) = (Period::read(self.dimension, lines)?, Vec::new());
        while lines.flag("tile")? {
            let mut copies = Vec::new();
            while lines.is_at("copy")? {
                copies.push(lines.cells("copy", self.dimension)?);
            }
            // Breaker answers with a whole turn, of which one stone may be enough.
            let least = self.turns_of(Other).min().unwrap_or(1);
            let fits = |turns: &Turns| {
                turns.are_single() || (turns.bias, turns.opening.len()) == ([1, least], 0)
            };
            let Header { game, verdict, .. } = verify_embedded(fits, inner, lines)?;
            require!(verdict == Verdict::Win(Other), "Breaker is not shown to win the tile");
            let vertices = game.names.len();
            for count in copies.iter().map(Vec::len) {
                require!(count == vertices, "a copy has {count} cells for {vertices} vertices");
            }
            tiles.push(((*game.sets[0]).clone(), copies));
        }
        self.require_blocked(&period, &tiles, "set of any copy", lines)
    }

    /// Whoever answers within each copy is the second player there, so the copies must be disjoint,
    /// and every winning set must hold a set of one.
    fn require_blocked(
        &self,
        period: &Period,
        tiles: &[Tile],
        what: &str,
        lines: &Lines,
    ) -> Result<()> {
        let blocked = self.rules.winner_by_default().map_or(Verdict::Draw, Verdict::Win);
        require!(self.verdict == blocked, "this rule only proves that nobody builds a winning set");
        require!(
            self.turns_of(Lead).all(|size| size == 1),
            "this rule needs Maker to take one cell a turn"
        );
        let (mut used, work) = (HashSet::new(), self.dimension.pow(2));
        let copies =
            tiles.iter().flat_map(|(sets, copies)| copies.iter().map(move |copy| (sets, copy)));
        for cell in copies.clone().flat_map(|(_, copy)| copy) {
            let name = || cell_names(std::slice::from_ref(cell));
            require!(
                used.insert(period.class_of(cell)),
                "the cell {} is used twice, up to a period",
                name()
            );
            lines.budget.spend(work)?;
        }
        lines.budget.reserve(period.classes / 8, 1)?;
        for shape in &self.shapes {
            // The classes of the translations after which the shape holds a set.
            let mut covered = Bits::of(period.classes, []);
            for (set, copy) in
                copies.clone().flat_map(|(sets, copy)| sets.iter().map(move |set| (set, copy)))
            {
                lines.budget.spend(shape.len() * (set.len() + work))?;
                for step in set
                    .iter()
                    .take(1)
                    .flat_map(|&v| shape.iter().map(move |member| minus(&copy[v], member)))
                {
                    if set.iter().all(|&v| shape.binary_search(&minus(&copy[v], &step)).is_ok()) {
                        covered.insert(period.class_of(&step));
                    }
                }
            }
            lines.budget.spend(period.classes)?;
            let mut steps = (0..period.classes)
                .filter(|&class| !covered.contains(class))
                .map(|class| period.cell(class));
            if let Some(step) =
                steps.find(|step| !self.is_chequered || period.is_odd || !has_odd_sum(step))
            {
                let back = minus(&vec![0; self.dimension], &step);
                let set = Vec::from_iter(shape.iter().map(|cell| minus(cell, &back)));
                reject!("the winning set {{{}}} holds no {what}", cell_names(&set));
            }
        }
        Ok(())
    }

    /// Maker's win on finitely many cells is one on the whole board, and a pairing of that would be one of those.
    pub(super) fn verify_window(&self, inner: Inner, lines: &mut Lines) -> Result<()> {
        let (is_win, lead) = (self.verdict == Verdict::Win(Lead), self.rules.players()[Lead]);
        require!(
            is_win || self.verdict == Verdict::Pairing(false),
            "`window` only proves that {lead} wins, or that there is no pairing"
        );
        let (cells, mut seen) = (lines.cells("window", self.dimension)?, HashSet::new());
        if let Some(cell) = cells.iter().find(|&cell| !seen.insert(cell)) {
            reject!("the window has the cell {} twice", cell_names(std::slice::from_ref(cell)));
        }
        let fits = |turns: &Turns| match is_win && !self.turns.are_single() {
            true => *turns == self.turns,
            false => turns.are_single(),
        };
        let Header { game, verdict, .. } = verify_embedded(fits, inner, lines)?;
        require!(
            game.names.len() == cells.len(),
            "{} cells are given for {} vertices",
            cells.len(),
            game.names.len()
        );
        let kinds =
            HashSet::<_>::from_iter(self.shapes.iter().map(|shape| kind(shape, self.is_chequered)));
        for set in game.sets[0].iter().map(|set| sorted(set.iter().map(|&v| cells[v].clone()))) {
            lines.budget.spend(16 * set.len() * self.dimension)?;
            require!(
                kinds.contains(&kind(&set, self.is_chequered)),
                "{{{}}} is not a winning set",
                cell_names(&set)
            );
        }
        // So long, nobody has lifted a token, and Second has too few stones for a set.
        let smallest =
            self.shapes.iter().map(Vec::len).min().filter(|_| self.rules == Rules::MakerMaker);
        match (verdict, smallest.or(self.turns.tokens)) {
            (Verdict::Pairing(false), _) if !is_win => Ok(()),
            _ if !is_win => reject!("the window is not shown to have no pairing"),
            (Verdict::Win(Lead) | Verdict::WinWithin(Lead, _), None) => Ok(()),
            (Verdict::WinWithin(Lead, turns), Some(most)) if turns <= most => Ok(()),
            (Verdict::Win(Lead) | Verdict::WinWithin(Lead, _), Some(most)) => {
                reject!("under {} the window must be won within {most} turns", self.rules.name())
            }
            _ => reject!("Maker is not shown to win the window"),
        }
    }

    /// A large box has about one translate of each shape for each cell, so counting works in it.
    pub(super) fn verify_density(&self, lines: &mut Lines) -> Result<()> {
        require!(
            self.verdict == Verdict::Pairing(false),
            "`density` only proves that there is no pairing"
        );
        require!(!self.is_chequered, "`density` needs every translate to be a winning set");
        let [cell] = lines.expect("cell-weight")?.numbers()?.map(|weight| weight as u64);
        let weights = lines.expect("shape-weights")?.list()?;
        require!(
            weights.len() == self.shapes.len(),
            "there must be one weight for each distinct shape"
        );
        // Two cells a step apart lie in as many translates of a shape as it has pairs with that step.
        let mut shared = HashMap::<Cell, u64>::new();
        for (shape, &weight) in self.shapes.iter().zip(&weights).filter(|&(_, &weight)| weight > 0)
        {
            for (index, later) in shape.iter().enumerate() {
                let before = shared.len();
                for earlier in &shape[..index] {
                    let sum = shared.entry(minus(later, earlier)).or_default();
                    *sum += weight as u64;
                    let step = || cell_names(&[minus(later, earlier)]);
                    require!(
                        *sum <= 2 * cell,
                        "two cells that are {} apart weigh less than the sets that hold both",
                        step()
                    );
                }
                lines.budget.spend(index * self.dimension)?;
                lines.budget.reserve(shared.len() - before, 96 + size_of_val(&later[..]))?;
            }
        }
        let total: u64 = weights.iter().map(|&weight| weight as u64).sum();
        require!(total > cell, "the shapes weigh {total}, no more than a cell's {cell}");
        Ok(())
    }
}

/// Verifies a certificate about Maker-Breaker on an empty finite board, which Maker starts.
fn verify_embedded(
    fits: impl Fn(&Turns) -> bool,
    inner: Inner,
    lines: &mut Lines,
) -> Result<Header> {
    let header = Header::read_inner(lines)?;
    let Header { game, start, .. } = &header;
    require!(game.goal.is_none(), "an embedded game must have listed sets");
    require!(
        game.rules == Rules::MakerBreaker
            && game.is_classical()
            && start.turns.first_moves.is_none()
            && fits(&start.turns),
        "an embedded game must be maker-breaker, with one stone a turn or the whole game's turns"
    );
    require!(start.is_empty(), "an embedded game must start from the empty board");
    require!(start.mover == Lead, "Maker must start an embedded game");
    inner(&header, 0, lines).map(|()| header)
}
