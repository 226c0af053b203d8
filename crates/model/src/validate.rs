//! Whether the rules, the board, the turns and the stones fit together.

use crate::{Ending, Game, Goal, Play, Player, Rules, Turns, limits};

impl Game {
    /// Whether the rules, the turns and the stones fit together; if not, a sentence that says why.
    pub fn validate(&self) -> Result<(), String> {
        self.validate_flanks()?;
        self.validate_chase()?;
        self.validate_goal()?;
        self.position.turns.validate(self)?;
        self.validate_order()?;
        let rules = self.rules().name();
        let is_symmetric = self.rules().ending_without_set() == Ending::Draw;
        if self.has_two_boards() {
            if !is_symmetric && self.rules().points(Player::Other) == 0 {
                return Err(format!("under {rules} the players cannot have different sets"));
            }
            if self.board_of(Player::Other).names() != self.board().names() {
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
        Err(if self.rules().play() != Play::Turns {
            format!(
                "a board with an order is played in turns, and so not under {}",
                self.rules().name()
            )
        } else if self.goal().is_some() {
            "a board with an order needs listed sets; `convert --to sets` lists them".into()
        } else if self.position.turns.first_moves.is_some() {
            "a board with an order takes no list of first moves".into()
        } else if order.vertex_count() != self.position.owners.len() {
            "the order must be on the game's vertices".into()
        } else {
            return Ok(());
        })
    }

    /// Whether the rules and the field belong together.
    fn validate_chase(&self) -> Result<(), String> {
        let rules = self.rules().name();
        let field = match (self.field(), self.rules().tile()) {
            (None, None) => return Ok(()),
            (Some(field), Some(tile)) if field.tile() == tile => field,
            (None, Some(_)) => {
                return Err(format!("the rules {rules} need a board of that family"));
            }
            (Some(_), _) => return Err(format!("this chase cannot be played under {rules}")),
        };
        if field.cells() != self.board().vertices() || self.board().set_count() > 0 {
            return Err("a chase has the cells of its field, and no winning sets".into());
        }
        let turns = &self.position.turns;
        if turns.bias != [1, 1] || turns.first_moves.is_some() {
            return Err(format!("{rules} has no bias"));
        }
        match turns.opening[..] {
            [] => Ok(()),
            [due] if due > field.cells().end + 1 => {
                Err(format!("a head start has at most the board's {} cells", field.cells().end))
            }
            [_] if self.position.to_move == Player::KEEPER
                || !self.position.owners.contains(&None) =>
            {
                Ok(())
            }
            _ => Err(format!(
                "only the {}'s first turn can be longer",
                self.player_name(Player::KEEPER)
            )),
        }
    }

    fn validate_goal(&self) -> Result<(), String> {
        let Some(goal) = self.goal() else { return Ok(()) };
        if self.rules().is_scored() {
            return Err("only listed sets can be scored; `convert --to sets` lists them".into());
        }
        let (size, names) = match goal {
            Goal::Join(network) => (network.vertex_count(), network.cell_names()),
            Goal::Span(matroid) => (matroid.elements().len(), None),
            Goal::Build(graph, property) => (property.vertex_count(graph), None),
            Goal::Hit(targets) => {
                let needed = targets.iter().flatten().map(|&vertex| vertex as usize + 1);
                (needed.fold(self.position.owners.len(), usize::max), None)
            }
        };
        let board = self.board();
        let has_sets = board.set_count() > 0 || self.has_two_boards() || self.field().is_some();
        if has_sets
            || size != board.vertex_count()
            || names.is_some_and(|names| names != board.names())
        {
            return Err(
                "a graph or matroid must have the game's vertices, and stands in for all sets"
                    .into(),
            );
        }
        Ok(())
    }
}

impl Turns {
    pub(crate) fn validate(&self, game: &Game) -> Result<(), String> {
        let (rules, name) = (game.rules(), game.rules().name());
        if self.monotone && rules != Rules::AvoiderEnforcer {
            return Err(format!("monotone turns belong to avoider-enforcer, not to {name}"));
        }
        if !rules.takes_bias()
            && rules.tile().is_none()
            && (!self.are_single() || !self.opening.is_empty())
        {
            return Err(format!("{name} has no bias and no opening turn"));
        }
        // Only a monotone turn that is under way can have nothing due.
        let mut sizes =
            self.bias.iter().chain(self.opening.iter().skip(usize::from(self.monotone)));
        if sizes.any(|&size| size == 0) {
            return Err("a turn must have at least one stone".into());
        }
        if self.bias.iter().chain(&self.opening).any(|&size| size as usize > limits::VERTICES) {
            return Err(format!("a turn has at most {} stones", limits::VERTICES));
        }
        if let Some(allowed) = &self.first_moves {
            if rules.is_avoidance() || rules.is_scored() {
                return Err(format!("{name} has no list of first moves"));
            }
            if allowed.iter().any(|vertex| !game.board().vertices().contains(vertex)) {
                return Err("one of the first moves is not on the board".into());
            }
            if game.ending().is_none() && allowed.iter().all(|&vertex| game.owner(vertex).is_some())
            {
                return Err("none of the allowed first moves is free".into());
            }
        }
        validate_tokens(rules, self.tokens)?;
        match self.tokens {
            Some(tokens) => Player::BOTH.into_iter().try_for_each(|player| {
                let stones = game.owned_by(Some(player)).count();
                if stones > tokens as usize {
                    let player = game.player_name(player);
                    return Err(format!(
                        "{player} owns {stones} vertices, but has only {tokens} tokens"
                    ));
                }
                Ok(())
            }),
            None => Ok(()),
        }
    }
}

fn validate_tokens(rules: Rules, tokens: Option<u32>) -> Result<(), String> {
    match tokens {
        None if rules == Rules::Recycled => Err("recycled needs a number of tokens".into()),
        Some(_) if rules != Rules::Recycled => {
            Err(format!("tokens belong to recycled, not to {}", rules.name()))
        }
        Some(0) => Err("each player needs at least one token".into()),
        _ => Ok(()),
    }
}
