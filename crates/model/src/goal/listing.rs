//! A game with a goal as one with listed sets, for the rules and questions that need them.

use super::sink::{List, MOST_STEPS, Sink, TooManySets};

use super::copies::{Halt, Walk};
use super::{Goal, Graph, Property, cuts, paths, transversals};
use crate::Conclusion;
use crate::Game;
use crate::Hypergraph;
use crate::Player;
use crate::Reduction;
use crate::Titles;
use crate::Turns;
use crate::Vertex;

impl Game {
    /// Maker-Breaker from the other side: the players change places, and the winning sets are the
    /// cuts with which Breaker stops the goal. `None` if those are not known to be few, or do not
    /// carry the conclusion.
    pub fn dual(&self, conclusion: Conclusion) -> Option<Self> {
        let goal = self.goal().filter(|_| Reduction::Cuts.carries(self, conclusion))?;
        let (mut cuts, mut board) =
            (Sink::new(Player::Other, &self.position.owners), self.board().clone());
        cuts::each(goal, &mut cuts)?.ok()?;
        cuts.sets.iter().try_for_each(|cut| board.add_set(cut)).ok()?;
        Some(self.turned_to(board))
    }

    /// The dual of a game with listed sets, whose sets are the minimal ones that meet each open set.
    pub fn transversal(&self) -> Result<Self, TooManySets> {
        let bare = Hypergraph::new(self.board().names().to_vec()).expect("the names are a board's");
        let mut list = List { sets: bare, steps: 0, most_vertices: usize::MAX };
        let sets = Vec::from_iter(self.open_sets().map(|(_, set)| set));
        transversals::list(&sets, self.position.owners.len(), &mut list)?;
        Ok(self.turned_to(list.sets))
    }

    fn turned_to(&self, board: Hypergraph) -> Self {
        let mut game = self.with_sets(board);
        game.position.owners.iter_mut().for_each(|owner| *owner = owner.map(Player::opponent));
        game.position.to_move = self.position.to_move.opponent();
        game.position.turns = Turns {
            bias: [self.position.turns.bias[1], self.position.turns.bias[0]],
            ..self.position.turns.clone()
        };
        game.set_titles(Titles::OfRules);
        game
    }

    /// The same position with, in place of a goal, as many of its sets as a conclusion needs. No
    /// other conclusion may be drawn from it.
    pub fn listed(&self, conclusion: Conclusion) -> Result<Self, TooManySets> {
        let Some(goal) = self.goal() else { return Ok(self.clone()) };
        let (listing, turns) = (Reduction::listing(self, conclusion), self.turns());
        let longest_turn =
            turns.opening.iter().chain(&turns.bias).max().map_or(1, |&size| size as usize);
        let most_vertices = match listing {
            Reduction::ShortSets(turns) => longest_turn.saturating_mul(turns as usize),
            _ => usize::MAX,
        };
        let owners = if listing == Reduction::AllSets {
            &vec![None; self.position.owners.len()]
        } else {
            &self.position.owners
        };
        let sets_of = |owner| {
            let mut list = List { sets: self.board().clone(), steps: 0, most_vertices };
            match goal {
                Goal::Join(network) if network.sides(owner).len() == 2 => {
                    paths::list(network, owner, owners, &mut list)?
                }
                Goal::Build(graph, property) if property.has_copies() => {
                    list_copies(graph, property, Sink::new(owner, owners), &mut list)?
                }
                Goal::Build(..) | Goal::Hit(_) => list_by_cuts(goal, owner, owners, &mut list)?,
                _ => list_by_test(goal, owner, owners, &mut list)?,
            }
            Ok(list.sets)
        };
        let mut game = self.with_sets(sets_of(Player::Lead)?);
        if listing == Reduction::OpenSets {
            game.set_other_board(sets_of(Player::Other)?);
        }
        Ok(game)
    }
}

fn list_copies(
    graph: &Graph,
    property: &Property,
    mut sink: Sink,
    list: &mut List,
) -> Result<(), TooManySets> {
    let links = graph.only(|edge| sink.owners[edge as usize] != Some(sink.builder.opponent()));
    let mut visit = |edges: &[Vertex]| sink.add(edges.iter().copied()).map_err(|_| Halt::Enough);
    Walk::new(&links, MOST_STEPS, &mut visit).copies(property).map_err(|_| TooManySets)?;
    sink.sets.iter().try_for_each(|set| list.add(set))
}

/// A set is enough exactly if it meets every cut.
fn list_by_cuts(
    goal: &Goal,
    owner: Player,
    owners: &[Option<Player>],
    list: &mut List,
) -> Result<(), TooManySets> {
    let mut cuts = Sink::new(owner.opponent(), owners);
    if cuts::each(goal, &mut cuts) != Some(Ok(())) {
        return list_by_test(goal, owner, owners, list);
    }
    let mut cuts = Vec::from_iter(cuts.sets);
    cuts.sort_by_key(Vec::len);
    transversals::list(&cuts, owners.len(), list)
}

/// Finds one set that is enough. Any other minimal one leaves out a first vertex of it.
fn list_by_test(
    goal: &Goal,
    owner: Player,
    owners: &[Option<Player>],
    list: &mut List,
) -> Result<(), TooManySets> {
    /// A test looks at each vertex and its neighbours.
    const STEPS_PER_VERTEX: usize = 16;
    let allowed: Vec<_> = owners.iter().map(|&holder| holder != Some(owner.opponent())).collect();
    let mut cases = vec![(Vec::<Vertex>::new(), allowed)];
    while let Some((mut chosen, mut allowed)) = cases.pop() {
        list.spend(STEPS_PER_VERTEX * owners.len() * owners.len())?;
        let is_met = |taken: &[bool]| goal.is_met(owner, |vertex| taken[vertex as usize]);
        if chosen.len() > list.most_vertices || !is_met(&allowed) {
            continue;
        }
        let mut taken = allowed.clone();
        let mut is_needed = |&vertex: &Vertex| {
            taken[vertex as usize] = false;
            taken[vertex as usize] = !is_met(&taken);
            taken[vertex as usize]
        };
        let open = |&vertex: &Vertex| {
            owners[vertex as usize].is_none()
                && allowed[vertex as usize]
                && !chosen.contains(&vertex)
        };
        let rest: Vec<_> =
            (0..owners.len() as Vertex).filter(open).filter(&mut is_needed).collect();
        if chosen.iter().all(is_needed) {
            list.add(&[&chosen[..], &rest].concat())?;
        }
        for vertex in rest {
            allowed[vertex as usize] = false;
            cases.push((chosen.clone(), allowed.clone()));
            allowed[vertex as usize] = true;
            chosen.push(vertex);
        }
    }
    Ok(())
}
