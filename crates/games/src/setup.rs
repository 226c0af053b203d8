//! What a spec or a file says about play, besides the vertices and the sets.

use std::collections::BTreeSet;

use posgame_model::{
    Field, Game, Goal, Hypergraph, IllegalMove, Move, Network, Order, Player, Rules, Titles, Turns,
    Vertex,
};

use crate::{Drawing, Error, Record};

/// The rules and the position that come with a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The usual convention of play.
    pub rules: Rules,
    /// The other player's sets, if they are not the lead's.
    pub other_sets: Option<Hypergraph>,
    /// The cells and the jumps, if it is a chase.
    pub field: Option<Field>,
    /// What stands in for the winning sets, if they are not listed.
    pub goal: Option<Goal>,
    /// Which vertices must be taken before which.
    pub order: Option<Order>,
    /// For each set, the vertices that its owner must not own; or none at all.
    pub flanks: Vec<Vec<Vertex>>,
    /// The files that the spec names. With any, it does not say what the board is.
    pub files: Vec<String>,
    /// The usual sizes of the turns.
    pub turns: Turns,
    /// What the players are called.
    pub titles: Titles,
    /// Where the nodes of a graph or the points of a plane lie.
    pub drawing: Option<Drawing>,
    /// The stones that are there before play starts, each on a vertex of its own.
    pub stones: Vec<(Player, Vertex)>,
    /// Who moves first.
    pub starter: Player,
    /// The moves of a game record.
    pub record: Option<Record>,
    /// The two vertices that are on offer.
    pub offer: Option<[Vertex; 2]>,
    /// If the file asks whether the seeker wins in time: within how many turns.
    pub within: Option<u32>,
    /// Whom that is asked of.
    pub seeker: Player,
    /// Whether the turns are those that posgame stored, and not a family's or a list of time points.
    pub has_stored_turns: bool,
    /// The graph whose paths are the lead's sets, if they were given so.
    pub graph: Option<Network>,
}

impl Default for Setup {
    fn default() -> Self {
        Self::under(Rules::MakerBreaker)
    }
}

impl Setup {
    pub(crate) fn under(rules: Rules) -> Self {
        Self {
            rules,
            other_sets: None,
            field: None,
            goal: None,
            order: None,
            flanks: Vec::new(),
            files: Vec::new(),
            turns: Turns::default(),
            titles: Titles::OfRules,
            drawing: None,
            stones: Vec::new(),
            starter: Player::Lead,
            record: None,
            offer: None,
            within: None,
            seeker: Player::Lead,
            has_stored_turns: false,
            graph: None,
        }
    }

    /// A race in which the other player has these sets. If they are the lead's in another order,
    /// the game keeps one list, so that a solver sees the symmetry.
    pub(crate) fn race(lead: &Hypergraph, other: Hypergraph) -> Self {
        let differ = BTreeSet::from_iter(lead.sets()) != BTreeSet::from_iter(other.sets());
        Self { other_sets: differ.then_some(other), ..Self::under(Rules::MakerMaker) }
    }

    pub(crate) fn has_listed_sets(&self) -> bool {
        self.field.is_none() && self.goal.is_none()
    }

    /// The position on `board`, before the record. It is not yet validated.
    pub fn before_record(&self, board: Hypergraph) -> Result<Game, Error> {
        let mut game = self.field.clone().map_or_else(|| Game::new(board, self.rules), Game::chase);
        if let Some(sets) = &self.other_sets {
            game.set_other_board(sets.clone());
        }
        self.goal.iter().for_each(|goal| game.set_goal(goal.clone()));
        game.set_order(self.order.clone());
        game.set_flanks(self.flanks.clone());
        game.set_titles(self.titles);
        game.set_turns(self.turns.clone());
        game.set_to_move(self.starter);
        for &(owner, vertex) in &self.stones {
            game.place(owner, vertex).map_err(|_| Error::invalid("two stones share a vertex"))?;
        }
        if let Some(offer) = self.offer {
            game.make(Move::Offer(offer))
                .map_err(|_| Error::invalid("the offer cannot be made"))?;
        }
        Ok(game)
    }

    /// The same, after the record.
    pub fn start(&self, board: Hypergraph) -> Result<Game, Error> {
        let (mut game, mut number) = (self.before_record(board)?, 0);
        for ply in self.record.iter().flat_map(|record| &record.plies) {
            number += usize::from(ply.mover().is_some());
            ply.apply(&mut game).map_err(|cause| {
                let cause = match cause {
                    IllegalMove::GameOver(_) => "comes after the end of the game".into(),
                    IllegalMove::Unfit(cause) => format!("cannot be made: {cause}"),
                    _ => "is on a cell that is taken".into(),
                };
                let (name, before) = (ply.name(&game), number - 1);
                Error::invalid(format!(
                    "move {number}, {name}, {cause}; `--until {before}` stops before it"
                ))
            })?;
        }
        Ok(game)
    }
}
