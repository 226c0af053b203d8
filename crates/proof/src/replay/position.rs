//! A position of a replay, with its open sets and its normal form.

use posgame_model::{Game, Move, Player, Rules, Vertex};

use super::Aim;
use crate::error::{CheckError, Result};
use crate::lists::push_packed;

/// The free vertices of a set that counts, and holds no stone of its owner's opponent.
pub(super) type Residue = Vec<Vertex>;

pub(super) struct Position {
    pub game: Game,
    pub aim: Aim,
    /// By their owner, as often as they are listed. A whole set is not among them.
    pub open: [Vec<Residue>; 2],
}

impl Position {
    pub fn new(game: Game, aim: Aim) -> Self {
        let open = Player::BOTH.map(|owner| {
            let counts = game.rules().counts_sets_of(owner);
            let residues = game.open_sets_of(owner).take_while(|_| counts).map(|(_, free)| free);
            residues.filter(|free| !free.is_empty()).collect()
        });
        Self { game, aim, open }
    }

    pub fn after(&self, step: Move) -> Result<Self> {
        let mut game = self.game.clone();
        let aim = match self.aim {
            Aim::Answer(question, answer) => {
                question.after(&mut game, step).map(|left| Aim::Answer(left, answer))
            }
            Aim::Score(..) => game.make(step).map(|()| self.aim),
        };
        let aim = aim.map_err(|_| CheckError::rejected("the move is not legal here"))?;
        Ok(Self::new(game, aim))
    }

    pub fn sets_of(&self, owner: Player) -> &[Residue] {
        &self.open[owner as usize]
    }

    /// Whether each turn is one stone, and a whole set wins.
    pub fn is_simple_race(&self) -> bool {
        matches!(self.game.rules(), Rules::MakerBreaker | Rules::MakerMaker)
            && self.game.turns().are_single()
    }

    /// The vertices with which a player could complete a set now.
    pub fn threats(&self, owner: Player) -> impl Iterator<Item = Vertex> {
        let last = self.sets_of(owner).iter().filter(|set| set.len() == 1).map(|set| set[0]);
        last.filter(|&vertex| self.game.is_supported(vertex))
    }

    /// All that bears on the aim.
    pub fn normal_form(&self) -> Vec<u8> {
        let (game, mut form) = (&self.game, Vec::new());
        let left = match self.aim {
            Aim::Answer(question, _) => question.within.map_or(0, |turns| turns.saturating_add(1)),
            Aim::Score(_, score) => score.wrapping_sub(game.score()).cast_unsigned(),
        };
        let opening = &game.turns().opening;
        let head = [game.to_move() as u32, left, opening.len() as u32];
        head.iter().chain(opening).for_each(|&number| push_packed(&mut form, number));
        if game.order().is_some() {
            self.push_cells(&mut form)
        } else {
            self.push_sets(&mut form)
        }
        form
    }

    /// Which vertices are free, and which sets are open.
    fn push_cells(&self, form: &mut Vec<u8>) {
        let game = &self.game;
        let mut bits = Vec::from_iter(game.board().vertices().map(|v| game.owner(v).is_none()));
        for owner in Player::BOTH.into_iter().filter(|&p| game.rules().counts_sets_of(p)) {
            bits.extend(game.board_of(owner).sets().map(|set| {
                set.iter().all(|&vertex| game.owner(vertex) != Some(owner.opponent()))
                    && set.iter().any(|&vertex| game.owner(vertex).is_none())
            }));
        }
        form.extend(
            bits.chunks(8).map(|byte| byte.iter().fold(0, |all, &bit| all << 1 | u8::from(bit))),
        );
    }

    /// The residues, with the vertices in them numbered afresh. The others are spare moves, which never help.
    fn push_sets(&self, form: &mut Vec<u8>) {
        let mut live = Vec::from_iter(self.open.iter().flatten().flatten().copied());
        live.sort_unstable();
        live.dedup();
        for sets in &self.open {
            let mut sets = Vec::from_iter(sets);
            sets.sort_unstable();
            for set in sets {
                let ranks =
                    set.iter().map(|vertex| live.partition_point(|low| low < vertex) as u32);
                ranks.for_each(|rank| push_packed(form, rank + 2));
                form.push(0);
            }
            form.push(1);
        }
    }
}
