//! An encoding after the corrective one of Mayer-Eichberger and Saffidine (SAT 2020).
//!
//! Each turn has an existential variable for each vertex: the mover owns it afterwards. The
//! opponent names vertices with universal bits. An illegal choice needs no detection: it forces
//! nothing, so it is a pass. The seeker may pass too. Neither changes the answer, because a stone
//! never hurts its owner. In a race the seeker may stop the game before any turn of the opponent's,
//! and must by then own a set while the opponent owns none.

use std::collections::BTreeSet;

use posgame_model::{Game, Player, Question, Rules, Vertex};

use super::formula::{FALSE, Formula, Literal, TRUE};
use crate::{Error, size};

/// The most that vertices times stones may be. Each such pair costs up to about 30 literals.
const MOST_PLACEMENTS: usize = 2_000_000;

pub(super) struct Encoded {
    pub(super) formula: Formula,
    /// If the seeker moves first: the variables that say which vertices that turn takes.
    pub(super) first_stones: Vec<(Literal, Vertex)>,
}

/// What the seeker needs at the end, in free vertices.
struct Goal {
    /// One of these must be the seeker's. `None` for Breaker, who builds nothing.
    build: Option<Vec<Vec<Vertex>>>,
    /// None of these may be the opponent's.
    prevent: Vec<Vec<Vertex>>,
    /// Each of these must hold a stone of the seeker's.
    block: Vec<Vec<Vertex>>,
}

impl Goal {
    /// A set that needs more stones than its owner will get is left out.
    fn new(game: &Game, seeker: Player, turns: &[(Player, usize)]) -> Self {
        let open = |owner| game.open_sets_of(owner).map(|(_, set)| set);
        let in_reach = |owner| {
            let stones: usize = turns.iter().filter(|turn| turn.0 == owner).map(|t| t.1).sum();
            open(owner).filter(|set| set.len() <= stones).collect()
        };
        let (mut build, mut prevent, mut block) = (None, Vec::new(), Vec::new());
        if game.rules() == Rules::MakerMaker {
            (build, prevent) = (Some(in_reach(seeker)), in_reach(seeker.opponent()));
        } else if seeker == Player::Lead {
            build = Some(in_reach(seeker));
        } else {
            block = open(Player::Lead).collect();
        }
        Self { build, prevent, block }
    }

    /// The vertices that matter. Taking any other is a pass.
    fn vertices(&self) -> Vec<Vertex> {
        let sets = self.build.iter().flatten().chain(&self.prevent).chain(&self.block);
        sets.flatten().copied().collect::<BTreeSet<_>>().into_iter().collect()
    }
}

pub(super) fn encode(
    game: &Game,
    question: Question,
    mut turns: Vec<(Player, usize)>,
) -> Result<Encoded, Error> {
    let seeker = question.seeker;
    turns.pop_if(|(mover, _)| *mover != seeker);
    let goal = Goal::new(game, seeker, &turns);
    let is_hopeless = turns.is_empty() || goal.build.as_ref().is_some_and(Vec::is_empty);
    if let Some(answer) = question.answer_at(game).or(is_hopeless.then_some(false)) {
        return Ok(Encoded { formula: Formula::constant(answer), first_stones: Vec::new() });
    }
    let vertices = goal.vertices();
    let stones: usize = turns.iter().map(|&(_, stones)| stones).sum();
    let placements = vertices.len() as u64 * stones as u64;
    size::at_most(placements, MOST_PLACEMENTS, "pairs of a vertex and a stone in the formula")?;

    let unowned = vec![FALSE; game.board().vertex_count()];
    let (mine, theirs) = (unowned.clone(), unowned);
    let mut encoder =
        Encoder { formula: Formula::default(), vertices, mine, theirs, running: TRUE };
    let mut first_moves = game.turns().first_moves.as_deref();
    let mut first_stones = Vec::new();
    for (index, &(mover, stones)) in turns.iter().enumerate() {
        let choices = encoder.choices(stones, first_moves.take());
        if mover != seeker {
            encoder.opponents_turn(&choices, !goal.prevent.is_empty());
            continue;
        }
        choices.iter().for_each(|choice| encoder.seekers_stones(choice));
        if index == 0 {
            let owned = encoder.vertices.iter().map(|&v| (encoder.mine[v as usize], v));
            first_stones = owned.filter(|&(variable, _)| variable != FALSE).collect();
        }
    }
    Ok(Encoded { formula: encoder.finish(&goal), first_stones })
}

/// Some stones of one turn, and where they may go.
struct Choice {
    stones: usize,
    among: Vec<Vertex>,
}

struct Encoder {
    formula: Formula,
    vertices: Vec<Vertex>,
    /// For each vertex, that the seeker owns it now.
    mine: Vec<Literal>,
    /// The same for the opponent.
    theirs: Vec<Literal>,
    /// That the seeker has not stopped the game.
    running: Literal,
}

impl Encoder {
    fn choices(&self, mut stones: usize, first_moves: Option<&[Vertex]>) -> Vec<Choice> {
        let mut choices = Vec::new();
        if let Some(allowed) = first_moves {
            let allowed: BTreeSet<_> = allowed.iter().collect();
            let among = self.vertices.iter().copied().filter(|v| allowed.contains(v)).collect();
            choices.push(Choice { stones: 1, among });
            stones -= 1;
        }
        choices.push(Choice { stones, among: self.vertices.clone() });
        choices.retain(|choice| choice.stones > 0 && !choice.among.is_empty());
        choices
    }

    /// The seeker gains at most so many free vertices, as a sequential counter sees to.
    fn seekers_stones(&mut self, choice: &Choice) {
        let formula = &mut self.formula;
        // `counts[n]`: at least n of the vertices so far are new.
        let mut counts = vec![FALSE; choice.stones + 1];
        counts[0] = TRUE;
        for (index, &vertex) in choice.among.iter().enumerate() {
            let (before, after) = (self.mine[vertex as usize], formula.exists());
            self.mine[vertex as usize] = after;
            formula.require([-before, after]);
            formula.require([-after, -self.theirs[vertex as usize]]);
            formula.require([before, -after, self.running]);
            formula.require([before, -after, -counts[choice.stones]]);
            if index + 1 == choice.among.len() {
                break;
            }
            for count in (1..=choice.stones.min(index + 1)).rev() {
                let reached = formula.exists();
                formula.require([-counts[count], reached]);
                formula.require([before, -after, -counts[count - 1], reached]);
                counts[count] = reached;
            }
        }
    }

    /// Each stone is a number in binary. The vertex of that number becomes the opponent's, unless
    /// it is the seeker's or the game has stopped.
    fn opponents_turn(&mut self, choices: &[Choice], may_stop: bool) {
        let formula = &mut self.formula;
        if may_stop {
            let before = std::mem::replace(&mut self.running, formula.exists());
            formula.require([-self.running, before]);
        }
        let mut numbers = Vec::new();
        for Choice { stones, among } in choices {
            for _ in 0..*stones {
                let width = among.len().next_power_of_two().ilog2();
                numbers.push((among, (0..width).map(|_| formula.for_all()).collect::<Vec<_>>()));
            }
        }
        for &vertex in &self.vertices {
            let before = std::mem::replace(&mut self.theirs[vertex as usize], formula.exists());
            formula.require([-before, self.theirs[vertex as usize]]);
            formula.require([-self.theirs[vertex as usize], -self.mine[vertex as usize]]);
        }
        for (among, bits) in numbers {
            for (number, &vertex) in among.iter().enumerate() {
                let differs = |(at, &bit): (usize, &Literal)| [bit, -bit][number >> at & 1];
                let rest =
                    [-self.running, self.mine[vertex as usize], self.theirs[vertex as usize]];
                formula.require(bits.iter().enumerate().map(differs).chain(rest));
            }
        }
    }

    fn finish(self, goal: &Goal) -> Formula {
        let Self { mut formula, mine, theirs, .. } = self;
        if let Some(sets) = &goal.build {
            let built: Vec<_> = sets.iter().map(|_| formula.exists()).collect();
            for (set, &is_built) in sets.iter().zip(&built) {
                set.iter().for_each(|&v| formula.require([-is_built, mine[v as usize]]));
            }
            formula.require(built);
        }
        for set in &goal.prevent {
            formula.require(set.iter().map(|&vertex| -theirs[vertex as usize]));
        }
        for set in &goal.block {
            // A list of first moves may put a whole set out of Breaker's reach.
            if set.iter().all(|&vertex| mine[vertex as usize] == FALSE) {
                return Formula::constant(false);
            }
            formula.require(set.iter().map(|&vertex| mine[vertex as usize]));
        }
        formula
    }
}
