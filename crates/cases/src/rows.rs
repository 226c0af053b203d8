//! A plan as numbered lines.

use std::sync::Arc;

use posgame_model::{Game, Move, Player, Vertex};

use crate::plan::{Case, End, Plan};

/// One line: a case, the moves that follow, and how they end.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its number at each depth. The first row has none.
    pub label: Vec<usize>,
    /// The opponent's moves that lead here, which the first row lacks.
    pub case: Option<Case>,
    /// Whether those are all that the earlier cases have left.
    pub is_rest: bool,
    /// The moves after that.
    pub steps: Vec<Step>,
    /// What follows them.
    pub close: Close,
    /// The position there, after the first of the case's moves or all of a pool.
    pub game: Game,
}

/// A move of a [`Row`].
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Who makes it. The opponent's moves are forced.
    pub mover: Player,
    /// The move.
    pub step: Move,
}

/// How a [`Row`] ends.
#[derive(Clone, Debug)]
pub enum Close {
    /// With a reason.
    End(End),
    /// With the rows below it; and whether some moves are in none of them, since they lose at once.
    Cases(bool),
    /// As the row with this label does, in the image under a symmetry.
    Like(Vec<usize>, Vec<Vertex>),
}

/// The rows of a plan for this game, in the order in which they are read.
pub fn rows(plan: &Arc<Plan>, game: &Game) -> Vec<Row> {
    let (mut rows, mut branchings) = (Vec::new(), Vec::<(&Arc<Plan>, Vec<usize>)>::new());
    let mut waiting = vec![(Vec::new(), None, false, plan, game.clone())];
    while let Some((label, case, is_rest, mut plan, mut game)) = waiting.pop() {
        let mut steps = Vec::new();
        let close = loop {
            match &**plan {
                Plan::Play(step, rest) | Plan::Forced(step, rest) => {
                    steps.push(Step { mover: game.to_move(), step: *step });
                    // After one of several moves, play may have ended sooner.
                    _ = game.make(*step);
                    plan = rest;
                }
                Plan::End(end) => break Close::End(end.clone()),
                Plan::Like(symmetry, earlier) => {
                    let found = branchings.iter().find(|(known, _)| Arc::ptr_eq(known, earlier));
                    break Close::Like(
                        found.expect("it has come earlier").1.clone(),
                        symmetry.clone(),
                    );
                }
                Plan::Cases(cases) => {
                    let named: usize =
                        cases.iter().map(|case| case.moves.len() + case.images.len()).sum();
                    let has_losers = named < game.legal_moves().len();
                    for (at, case) in cases.iter().enumerate().rev() {
                        let is_rest = !has_losers && at + 1 == cases.len();
                        waiting.push((
                            [&label[..], &[at + 1]].concat(),
                            Some(case),
                            is_rest,
                            &case.plan,
                            after(&game, case),
                        ));
                    }
                    branchings.push((plan, label.clone()));
                    break Close::Cases(has_losers);
                }
            }
        };
        rows.push(Row { label, case: case.cloned(), is_rest, steps, close, game });
    }
    rows
}

fn after(game: &Game, case: &Case) -> Game {
    let mut next = game.clone();
    next.make(case.moves[0]).expect("the move is legal");
    for step in case.moves.iter().filter(|_| case.is_pooled) {
        if let &Move::Take(vertex) = step {
            next.set_owner(vertex, Some(game.to_move()));
        }
    }
    next
}
