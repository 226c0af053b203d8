//! A board, its rules and a position on it.

use std::sync::Arc;

use crate::position::Position;
use crate::rules::{chase, offers};
use crate::words::column_letters;
use crate::{
    Field, Goal, Graph, Hypergraph, Matroid, Network, Order, Player, Property, Rules, Tile, Titles,
    Turns, Vertex,
};

/// A game at one moment of play. Clones share the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Arc<Hypergraph>,
    /// The other player's sets, if they are not the board's.
    other_board: Option<Arc<Hypergraph>>,
    pub(crate) field: Option<Arc<Field>>,
    goal: Option<Arc<Goal>>,
    pub(crate) order: Option<Arc<Order>>,
    /// For each set, if any set has one.
    pub(crate) flanks: Option<Arc<[Vec<Vertex>]>>,
    rules: Rules,
    titles: Titles,
    pub(crate) position: Position,
}

impl Game {
    /// The empty position, with the lead to move and one stone a turn.
    pub fn new(board: Hypergraph, rules: Rules) -> Self {
        let owners = vec![None; board.vertex_count()];
        Self {
            board: Arc::new(board),
            other_board: None,
            field: None,
            goal: None,
            order: None,
            flanks: None,
            rules,
            titles: Titles::OfRules,
            position: Position {
                turns: Turns::default(),
                owners,
                to_move: Player::Lead,
                offer: None,
            },
        }
    }

    /// A chase on an empty field, whose cells are named `a1`, `b1` and so on. The runner is yet
    /// to be placed.
    pub fn chase(field: Field) -> Self {
        let name = |(column, row)| format!("{}{}", column_letters(column as usize), row + 1);
        let names = field.cells().map(|cell| name(field.place(cell))).collect();
        let rules = if field.tile() == Tile::Hexagon { Rules::ChatNoir } else { Rules::Angel };
        let board = Hypergraph::new(names).expect("a field is small, and its names differ");
        Self { field: Some(Arc::new(field)), ..Self::new(board, rules) }
    }

    /// What stands in for the winning sets, if they are not listed.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_deref()
    }

    /// Gives a goal to a game whose board has no sets.
    pub fn set_goal(&mut self, goal: Goal) {
        self.goal = Some(Arc::new(goal));
    }

    pub(crate) fn with_sets(&self, board: Hypergraph) -> Self {
        Self { board: Arc::new(board), goal: None, ..self.clone() }
    }

    /// Which vertices must be taken before which, if any must.
    pub fn order(&self) -> Option<&Order> {
        self.order.as_deref()
    }

    /// Changes that. An order that relates nothing is none.
    pub fn set_order(&mut self, order: Option<Order>) {
        self.order = order.filter(|order| !order.covers().is_empty()).map(Arc::new);
    }

    /// Whether it is what the theory of positional games is about: any free vertex can be taken, and any
    /// whole set ends play. Pairings, potentials, dominance and strategy stealing all need that.
    pub fn is_classical(&self) -> bool {
        self.order.is_none() && !self.has_flanks() && !self.rules.is_scored()
    }

    /// The points for the sets that are whole. A set counts as often as it is listed.
    pub fn score(&self) -> i32 {
        let points = |owner| {
            let is_whole = |set: &&[Vertex]| set.iter().all(|&v| self.owner(v) == Some(owner));
            self.rules.points(owner) * self.board_of(owner).sets().filter(is_whole).count() as i32
        };
        Player::BOTH.into_iter().map(points).sum()
    }

    /// The cells and the jumps, if this is a chase.
    pub fn field(&self) -> Option<&Field> {
        self.field.as_deref()
    }

    /// The vertices, and the lead's winning sets.
    pub fn board(&self) -> &Hypergraph {
        &self.board
    }

    /// The vertices, and the sets that one player's stones can complete.
    pub fn board_of(&self, owner: Player) -> &Hypergraph {
        self.other_board.as_ref().filter(|_| owner == Player::Other).unwrap_or(&self.board)
    }

    /// Whether the two players have different lists of sets.
    pub fn has_two_boards(&self) -> bool {
        self.other_board.is_some()
    }

    /// Gives the other player sets of their own, on the same vertices.
    pub fn set_other_board(&mut self, board: Hypergraph) {
        self.other_board = (board != *self.board).then(|| Arc::new(board));
    }

    /// The convention of play.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Changes the convention, and withdraws any offer.
    pub fn set_rules(&mut self, rules: Rules) {
        (self.rules, self.position.offer) = (rules, None);
    }

    /// The sizes of the turns from here on.
    pub fn turns(&self) -> &Turns {
        &self.position.turns
    }

    /// Changes them. [`validate`](Self::validate) says whether they fit the rules.
    pub fn set_turns(&mut self, turns: Turns) {
        self.position.turns = turns;
    }

    /// Whether this is Maker-Breaker on listed sets, with one stone a turn, anywhere.
    pub fn is_plain(&self) -> bool {
        self.rules == Rules::MakerBreaker
            && self.position.turns.are_single()
            && self.goal.is_none()
            && self.order.is_none()
    }

    /// Changes what the players are called.
    pub fn set_titles(&mut self, titles: Titles) {
        self.titles = titles;
    }

    /// Where the players get their names.
    pub fn titles(&self) -> Titles {
        self.titles
    }

    /// What a player is called, in lower case.
    pub fn player_name(&self, player: Player) -> &'static str {
        self.titles.name(self.rules, player)
    }

    /// Whose move it is. In an offer game, an offer or a lone last vertex is for Picker's opponent.
    pub fn to_move(&self) -> Player {
        match self.rules.picker() {
            Some(picker) => offers::to_move(&self.position, picker),
            None if self.field.is_some() => chase::to_move(&self.position),
            None => self.position.to_move,
        }
    }

    /// Gives the turn to a player. This means nothing in an offer game.
    pub fn set_to_move(&mut self, player: Player) {
        self.position.to_move = player;
    }

    /// The two vertices on offer, the smaller first.
    pub fn offer(&self) -> Option<[Vertex; 2]> {
        self.position.offer
    }

    /// Edits the offer, whose vertices must be free and in increasing order.
    pub fn set_offer(&mut self, offer: Option<[Vertex; 2]>) {
        self.position.offer = offer;
    }

    /// Who owns a vertex, if anyone.
    pub fn owner(&self, vertex: Vertex) -> Option<Player> {
        self.position.owners[vertex as usize]
    }

    /// The vertices with this owner, in order; `None` gives the free ones.
    pub fn owned_by(&self, owner: Option<Player>) -> impl Iterator<Item = Vertex> {
        self.position.owned_by(owner)
    }

    /// Edits the position, whoever has the vertex. Nothing is checked.
    pub fn set_owner(&mut self, vertex: Vertex, owner: Option<Player>) {
        self.position.owners[vertex as usize] = owner;
    }

    /// A set that a player owns, if there is one and it counts under these rules.
    pub fn set_completed_by(&self, owner: Player) -> Option<&[Vertex]> {
        self.rules.winner_by_set(owner)?;
        self.witness(owner, |vertex| self.owner(vertex) == Some(owner))
    }

    /// A set of a player's that is not void, and all of whose vertices pass a test.
    pub(crate) fn witness(
        &self,
        owner: Player,
        test: impl Fn(Vertex) -> bool,
    ) -> Option<&[Vertex]> {
        let mut sets = self.board_of(owner).sets().enumerate();
        let found =
            sets.find(|&(index, set)| set.iter().all(|&v| test(v)) && !self.is_void(index, owner));
        found.map(|(_, set)| set)
    }

    /// The set that has ended play, if one has.
    pub fn completed_set(&self) -> Option<&[Vertex]> {
        Player::BOTH.into_iter().find_map(|owner| self.set_completed_by(owner))
    }

    /// The index and the free vertices of each of the lead's sets in which the other has no stone.
    pub fn open_sets(&self) -> impl Iterator<Item = (usize, Vec<Vertex>)> {
        self.open_sets_of(Player::Lead)
    }

    /// The same for either player, whether or not their sets count. A [void](Self::is_void) set is not open.
    pub fn open_sets_of(&self, owner: Player) -> impl Iterator<Item = (usize, Vec<Vertex>)> {
        (self.board_of(owner).sets().enumerate())
            .filter(move |(_, set)| set.iter().all(|&v| self.owner(v) != Some(owner.opponent())))
            .filter(move |&(index, _)| !self.is_void(index, owner))
            .map(|(index, set)| {
                (index, set.iter().copied().filter(|&v| self.owner(v).is_none()).collect())
            })
    }

    /// The graph, if the goal is to join its sides.
    pub fn network(&self) -> Option<&Network> {
        if let Goal::Join(network) = self.goal()? { Some(network) } else { None }
    }

    /// The matroid, if the goal is to span it.
    pub fn matroid(&self) -> Option<&Matroid> {
        if let Goal::Span(matroid) = self.goal()? { Some(matroid) } else { None }
    }

    /// The graph and its property, if that is the goal.
    pub fn property(&self) -> Option<(&Graph, &Property)> {
        if let Goal::Build(graph, property) = self.goal()? { Some((graph, property)) } else { None }
    }

    /// Whether the rules come to this: with one stone a turn, the lead wins by meeting the goal, and
    /// otherwise the other does. In Hex and Y that is the same as a race.
    pub fn is_plain_goal(&self) -> bool {
        let is_race =
            self.rules() == Rules::MakerMaker && self.network().is_some_and(Network::has_no_draws);
        self.goal().is_some()
            && self.turns().are_single()
            && (is_race || self.rules() == Rules::MakerBreaker)
    }

    /// Where the runner of a chase stands. `None` once it has jumped off the field.
    pub fn runner(&self) -> Option<Vertex> {
        chase::runner(&self.position)
    }

    /// Who moves and with what turns, if the keeper makes so many blocks before `starter` moves.
    /// They are part of the keeper's first turn.
    pub fn head_start(starter: Player, blocks: u32) -> (Player, Turns) {
        let due = blocks.saturating_add(u32::from(starter == Player::KEEPER));
        let opening = Vec::from_iter((due > 1).then_some(due));
        (if due > 0 { Player::KEEPER } else { starter }, Turns { opening, ..Turns::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Ending, IllegalMove};

    fn fork() -> Game {
        Game::new(Hypergraph::numbered(4, [[0, 1], [0, 2]]).unwrap(), Rules::MakerBreaker)
    }

    #[test]
    fn play_alternates_and_ends_when_maker_owns_a_set() {
        let mut game = fork();
        game.play(0).unwrap();
        assert_eq!(game.play(0), Err(IllegalMove::Taken(Player::MAKER)));
        assert_eq!(game.play(9), Err(IllegalMove::NoSuchVertex));
        game.play(1).unwrap();
        assert_eq!(game.open_sets().collect::<Vec<_>>(), [(1, vec![2])]);
        assert_eq!(game.ending(), None);
        game.play(2).unwrap();
        assert_eq!(game.completed_set(), Some(&[0, 2][..]));
        assert_eq!(game.play(3), Err(IllegalMove::GameOver(Ending::Win(Player::MAKER))));
    }

    #[test]
    fn a_full_board_without_a_set_is_breakers() {
        let mut game = fork();
        for vertex in [1, 0, 2, 3] {
            game.play(vertex).unwrap();
        }
        assert_eq!(game.ending(), Some(Ending::Win(Player::BREAKER)));
    }
}
