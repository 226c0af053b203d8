//! A board, its rules and a position on it.

use std::sync::Arc;

use crate::{
    Ending, Field, Goal, Hypergraph, Order, Play, Player, Rules, Tile, Titles, Turns, Vertex,
};

/// Why a move cannot be made, or a stone placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The board has no such vertex.
    NoSuchVertex,
    /// This player owns the vertex already.
    Taken(Player),
    /// Play has ended.
    GameOver(Ending),
    /// The rules call for another move; this says which, as a sentence.
    Unfit(&'static str),
}

/// A game at one moment of play. Clones share the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Arc<Hypergraph>,
    /// The other player's sets, if they are not the board's.
    other_board: Option<Arc<Hypergraph>>,
    field: Option<Arc<Field>>,
    goal: Option<Arc<Goal>>,
    order: Option<Arc<Order>>,
    rules: Rules,
    titles: Titles,
    pub(crate) turns: Turns,
    pub(crate) owners: Vec<Option<Player>>,
    /// In an offer game the position tells whose move it is, and this is unused.
    pub(crate) to_move: Player,
    pub(crate) offer: Option<[Vertex; 2]>,
}

impl Game {
    /// The empty position, with the lead to move and one stone a turn.
    pub fn new(board: Hypergraph, rules: Rules) -> Self {
        Self {
            owners: vec![None; board.vertex_count()],
            board: Arc::new(board),
            other_board: None,
            field: None,
            goal: None,
            order: None,
            rules,
            titles: Titles::OfRules,
            turns: Turns::default(),
            to_move: Player::Lead,
            offer: None,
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

    /// Whether it is what the theory of positional games is about: any free vertex can be taken, and a
    /// whole set ends play. Pairings, potentials, dominance and strategy stealing all need that.
    pub fn is_classical(&self) -> bool {
        self.order.is_none() && !self.rules.is_scored()
    }

    /// Whether no free vertex lies below this one.
    pub fn is_supported(&self, vertex: Vertex) -> bool {
        self.order().is_none_or(|order| order.below(vertex).all(|low| self.owner(low).is_some()))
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

    pub(crate) fn shared_field(&self) -> Option<Arc<Field>> {
        self.field.clone()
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
        (self.rules, self.offer) = (rules, None);
    }

    /// The sizes of the turns from here on.
    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    /// Changes them. [`validate`](Self::validate) says whether they fit the rules.
    pub fn set_turns(&mut self, turns: Turns) {
        self.turns = turns;
    }

    /// Whether this is Maker-Breaker on listed sets, with one stone a turn, anywhere.
    pub fn is_plain(&self) -> bool {
        self.rules == Rules::MakerBreaker
            && self.turns.are_single()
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
            Some(picker) if self.offer.is_some() || self.owned_by(None).count() == 1 => {
                picker.opponent()
            }
            Some(picker) => picker,
            // With nothing to block, the keeper passes.
            None if self.field.is_some() && !self.owners.contains(&None) => Player::RUNNER,
            None => self.to_move,
        }
    }

    /// Gives the turn to a player. This means nothing in an offer game.
    pub fn set_to_move(&mut self, player: Player) {
        self.to_move = player;
    }

    /// The two vertices on offer, the smaller first.
    pub fn offer(&self) -> Option<[Vertex; 2]> {
        self.offer
    }

    /// Edits the offer, whose vertices must be free and in increasing order.
    pub fn set_offer(&mut self, offer: Option<[Vertex; 2]>) {
        self.offer = offer;
    }

    /// Who owns a vertex, if anyone.
    pub fn owner(&self, vertex: Vertex) -> Option<Player> {
        self.owners[vertex as usize]
    }

    /// The vertices with this owner, in order; `None` gives the free ones.
    pub fn owned_by(&self, owner: Option<Player>) -> impl Iterator<Item = Vertex> {
        self.board.vertices().filter(move |&vertex| self.owner(vertex) == owner)
    }

    /// Sets up a stone without using a turn. The runner of a chase is moved.
    pub fn place(&mut self, player: Player, vertex: Vertex) -> Result<(), IllegalMove> {
        if self.field.is_some() {
            return self.place_in_chase(player, vertex);
        }
        self.require_free(vertex)?;
        if self.offer.is_some_and(|offer| offer.contains(&vertex)) {
            return Err(IllegalMove::Unfit("it is on offer"));
        }
        self.owners[vertex as usize] = Some(player);
        Ok(())
    }

    /// Edits the position, whoever has the vertex. Nothing is checked.
    pub fn set_owner(&mut self, vertex: Vertex, owner: Option<Player>) {
        self.owners[vertex as usize] = owner;
    }

    pub(crate) fn require_free(&self, vertex: Vertex) -> Result<(), IllegalMove> {
        let owner = self.owners.get(vertex as usize).ok_or(IllegalMove::NoSuchVertex)?;
        owner.map_or(Ok(()), |holder| Err(IllegalMove::Taken(holder)))
    }

    /// A set that a player owns, if there is one and it counts under these rules.
    pub fn set_completed_by(&self, owner: Player) -> Option<&[Vertex]> {
        self.rules.winner_by_set(owner)?;
        self.board_of(owner).witness(|vertex| self.owner(vertex) == Some(owner))
    }

    /// The set that has ended play, if one has.
    pub fn completed_set(&self) -> Option<&[Vertex]> {
        Player::BOTH.into_iter().find_map(|owner| self.set_completed_by(owner))
    }

    /// How play has ended, once a set that counts is complete or the board is full.
    pub fn ending(&self) -> Option<Ending> {
        if let Some(field) = self.field() {
            return self.chase_ending(field);
        }
        match Player::BOTH.into_iter().find(|&owner| self.has_built(owner)) {
            Some(owner) => self.rules.winner_by_set(owner).map(Ending::Win),
            None if self.owners.contains(&None) => self.ending_by_cut(),
            None if self.rules.is_scored() => Some(Ending::Score(self.score())),
            None => Some(self.rules.ending_without_set()),
        }
    }

    fn has_built(&self, owner: Player) -> bool {
        self.rules.winner_by_set(owner).is_some() && self.has_set(owner, false)
    }

    /// The index and the free vertices of each of the lead's sets in which the other has no stone.
    pub fn open_sets(&self) -> impl Iterator<Item = (usize, Vec<Vertex>)> {
        self.open_sets_of(Player::Lead)
    }

    /// The same for either player, whether or not their sets count.
    pub fn open_sets_of(&self, owner: Player) -> impl Iterator<Item = (usize, Vec<Vertex>)> {
        (self.board_of(owner).sets().enumerate())
            .filter(move |(_, set)| set.iter().all(|&v| self.owner(v) != Some(owner.opponent())))
            .map(|(index, set)| {
                (index, set.iter().copied().filter(|&v| self.owner(v).is_none()).collect())
            })
    }

    /// Whether the rules, the turns and the stones fit together; if not, a sentence that says why.
    pub fn validate(&self) -> Result<(), String> {
        self.validate_chase()?;
        self.validate_goal()?;
        self.turns.validate(self)?;
        self.validate_order()?;
        let rules = self.rules.name();
        let is_symmetric = self.rules.ending_without_set() == Ending::Draw;
        if let Some(other) = &self.other_board {
            if !is_symmetric && self.rules.points(Player::Other) == 0 {
                return Err(format!("under {rules} the players cannot have different sets"));
            }
            if other.names() != self.board.names() {
                return Err("the two players' sets must be on the same vertices".into());
            }
        }
        if is_symmetric && Player::BOTH.iter().all(|&owner| self.has_built(owner)) {
            return Err(format!(
                "both players own a whole set, so under {rules} it is unclear who was first"
            ));
        }
        Ok(())
    }

    fn validate_order(&self) -> Result<(), String> {
        let Some(order) = self.order() else { return Ok(()) };
        Err(if self.rules.play() != Play::Turns {
            format!(
                "a board with an order is played in turns, and so not under {}",
                self.rules.name()
            )
        } else if self.goal.is_some() {
            "a board with an order needs listed sets; `convert --to sets` lists them".into()
        } else if self.turns.first_moves.is_some() {
            "a board with an order takes no list of first moves".into()
        } else if order.vertex_count() != self.owners.len() {
            "the order must be on the game's vertices".into()
        } else {
            return Ok(());
        })
    }
}

/// The letters of a grid column, counted from 0: `a` to `z`, then `aa`, `ab`, and so on.
pub fn column_letters(column: usize) -> String {
    let mut letters = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    letters.push(char::from(b'a' + (column % 26) as u8));
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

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
