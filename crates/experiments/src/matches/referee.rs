//! Tells how a game has ended, without a look at every set after every move.

use posgame_model::{Ending, Game, Goal, Hypergraph, Player, Rules, Vertex};

/// The steps for one test of a goal that may need a search.
const STEPS: usize = 100_000_000;
const BLOCKED: u32 = u32::MAX;

/// `None` if it cannot be told in good time.
pub(crate) fn holds(goal: &Goal, owner: Player, is_owned: impl Fn(Vertex) -> bool) -> Option<bool> {
    match goal {
        Goal::Build(graph, property) => property.holds(graph, is_owned, STEPS),
        _ => Some(goal.is_met(owner, is_owned)),
    }
}

/// What one player lacks of each set.
pub(super) struct Progress<'a> {
    pub sets: &'a Hypergraph,
    pub through: Vec<Vec<u32>>,
    builder: Player,
    missing: Vec<u32>,
    open: usize,
    is_complete: bool,
    /// The sets that lack one vertex, and some that did.
    nearly_complete: Vec<u32>,
}

impl<'a> Progress<'a> {
    pub fn new(sets: &'a Hypergraph, builder: Player, game: &Game) -> Self {
        let (mut through, mut missing) = (vec![Vec::new(); sets.vertex_count()], Vec::new());
        for (index, set) in (0..).zip(sets.sets()) {
            let is_open = set.iter().all(|&vertex| game.owner(vertex) != Some(builder.opponent()));
            let free = set.iter().filter(|&&vertex| is_open && game.owner(vertex).is_none());
            free.clone().for_each(|&vertex| through[vertex as usize].push(index));
            missing.push(if is_open { free.count() as u32 } else { BLOCKED });
        }
        let open = missing.iter().filter(|&&count| count != BLOCKED).count();
        let nearly_complete =
            (0..missing.len() as u32).filter(|&set| missing[set as usize] == 1).collect();
        Self {
            sets,
            through,
            builder,
            is_complete: missing.contains(&0),
            missing,
            open,
            nearly_complete,
        }
    }

    /// The free vertices of an open set.
    pub fn missing(&self, set: u32) -> Option<u32> {
        Some(self.missing[set as usize]).filter(|&count| count != BLOCKED)
    }

    /// Tells of each open set that the stone changes.
    pub fn note(&mut self, vertex: Vertex, owner: Player, mut changed: impl FnMut(&[Vertex])) {
        for &set in &self.through[vertex as usize] {
            let missing = &mut self.missing[set as usize];
            if *missing != BLOCKED {
                *missing = if owner == self.builder { *missing - 1 } else { BLOCKED };
                self.open -= usize::from(*missing == BLOCKED);
                self.is_complete |= *missing == 0;
                self.nearly_complete.extend((*missing == 1).then_some(set));
                changed(self.sets.set(set as usize));
            }
        }
    }

    /// A vertex that would complete a set.
    pub fn last_vertex(&mut self, game: &Game) -> Option<Vertex> {
        let set = std::iter::from_fn(|| self.nearly_complete.pop())
            .find(|&set| self.missing[set as usize] == 1)?;
        self.sets.set(set as usize).iter().copied().find(|&vertex| game.owner(vertex).is_none())
    }
}

/// Listed sets are followed move by move. A goal is tested once the board is full.
pub(super) struct Referee<'a> {
    rules: Rules,
    builders: Vec<Player>,
    progress: Option<Vec<Progress<'a>>>,
    /// The number of the move that took each vertex.
    times: Vec<u32>,
    moves: u32,
}

impl<'a> Referee<'a> {
    pub fn new(game: &'a Game) -> Self {
        let rules = game.rules();
        let builders = Vec::from_iter(
            Player::BOTH.into_iter().filter(|&owner| rules.winner_by_set(owner).is_some()),
        );
        let follow = |&owner| Progress::new(game.board_of(owner), owner, game);
        let progress = game.goal().is_none().then(|| builders.iter().map(follow).collect());
        Self { rules, builders, progress, times: vec![0; game.board().vertex_count()], moves: 0 }
    }

    pub fn note(&mut self, vertex: Vertex, owner: Player) {
        self.moves += 1;
        self.times[vertex as usize] = self.moves;
        self.progress
            .iter_mut()
            .flatten()
            .for_each(|progress| progress.note(vertex, owner, |_| {}));
    }

    /// The ending, if it is known before the board is full.
    pub fn ending(&self) -> Option<Ending> {
        let all = self.progress.as_ref()?;
        let built =
            all.iter().find(|progress| progress.is_complete).map(|progress| progress.builder);
        (built.is_some() || all.iter().all(|progress| progress.open == 0))
            .then(|| self.ending_by(built))
    }

    /// The ending once play is over.
    pub fn judge(&self, game: &Game) -> Option<Ending> {
        let Some(goal) = game.goal() else { return self.ending() };
        let (mut early, mut late, mut built) = (0, self.moves, None);
        // If both have met the goal, bisection finds a time at which only one had.
        loop {
            let time = if built.is_none() { late } else { (early + late) / 2 };
            let has_met = |&owner: &Player| {
                holds(goal, owner, |vertex| {
                    game.owner(vertex) == Some(owner) && self.times[vertex as usize] <= time
                })
            };
            match self.builders.iter().map(has_met).collect::<Option<Vec<_>>>()?[..] {
                [true, true] => (late, built) = (time, Some(())),
                [true, ..] => return Some(self.ending_by(Some(Player::Lead))),
                [_, true] => return Some(self.ending_by(Some(Player::Other))),
                _ if built.is_none() => return Some(self.ending_by(None)),
                _ => early = time + 1,
            }
        }
    }

    fn ending_by(&self, builder: Option<Player>) -> Ending {
        builder
            .and_then(|owner| self.rules.winner_by_set(owner))
            .map_or(self.rules.ending_without_set(), Ending::Win)
    }
}

/// Whether every move takes any free vertex for the mover.
pub(super) fn only_takes(game: &Game) -> bool {
    let (rules, turns) = (game.rules(), game.turns());
    (rules.takes_bias() || rules == Rules::RandomTurn)
        && !turns.monotone
        && turns.first_moves.is_none()
        && game.is_classical()
}
