//! Whose stone comes next, and how many are left under a bound.

use posgame_kernel::words::Reader;
use posgame_model::{Game, Player, Question, Rules};

/// The sizes of the turns, from the start of the search on.
pub(super) struct Schedule {
    pub bias: [u32; 2],
    opening: Vec<u32>,
}

/// A moment of a [`Schedule`], and the question that is asked there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Clock {
    pub mover: Player,
    /// The stones left in this turn.
    pub due: u32,
    /// How many later turns have their sizes in the opening.
    scripted: u32,
    /// Who must complete a set. The other player wins if that fails.
    pub builder: Player,
    /// A player, and how many turns they have left to win in.
    pub bound: Option<(Player, u32)>,
}

impl Clock {
    /// As it is saved.
    pub fn words(self) -> [u32; 6] {
        let (bounded, turns) =
            self.bound.map_or((0, 0), |(player, turns)| (player as u32 + 1, turns));
        [self.mover as u32, self.due, self.scripted, self.builder as u32, bounded, turns]
    }

    pub fn read(words: &mut Reader) -> Option<Self> {
        let (mover, due, scripted, builder) =
            (words.player()?, words.word()?, words.word()?, words.player()?);
        let (bounded, turns) = (words.word()?.checked_sub(1), words.word()?);
        Some(Self {
            mover,
            due,
            scripted,
            builder,
            bound: bounded.map(|player| (Player::BOTH[player as usize % 2], turns)),
        })
    }
}

impl Schedule {
    pub fn of(game: &Game) -> Self {
        Self { bias: game.turns().bias, opening: game.turns().opening.clone() }
    }

    /// The clock of a position that comes at or after the start.
    pub fn clock(&self, game: &Game, question: Question) -> Clock {
        let mover = game.to_move();
        Clock {
            mover,
            due: game.turns().due(mover),
            scripted: game.turns().opening.len().saturating_sub(1) as u32,
            builder: if game.rules() == Rules::MakerMaker {
                question.seeker
            } else {
                Player::MAKER
            },
            bound: question.within.map(|turns| (question.seeker, turns)),
        }
    }

    fn script(&self, clock: Clock) -> &[u32] {
        &self.opening[self.opening.len() - clock.scripted as usize..]
    }

    pub fn next_turn(&self, clock: Clock) -> Clock {
        let mover = clock.mover.opponent();
        let spend = |(player, turns): (Player, u32)| {
            (player, turns.saturating_sub(u32::from(player != mover)))
        };
        Clock {
            mover,
            due: self.script(clock).first().copied().unwrap_or(self.bias[mover as usize]),
            scripted: clock.scripted.saturating_sub(1),
            bound: clock.bound.map(spend),
            ..clock
        }
    }

    pub fn next_stone(&self, clock: Clock) -> Clock {
        if clock.due > 1 { Clock { due: clock.due - 1, ..clock } } else { self.next_turn(clock) }
    }

    /// Whether the current turn is whole, and it and all later ones follow the bias.
    pub fn is_regular(&self, clock: Clock) -> bool {
        let movers = [clock.mover, clock.mover.opponent()].into_iter().cycle();
        let mut sizes =
            [clock.due].into_iter().chain(self.script(clock).iter().copied()).zip(movers);
        sizes.all(|(size, mover)| size == self.bias[mover as usize])
    }

    /// Whether every turn from here on is one stone.
    pub fn is_single(&self, clock: Clock) -> bool {
        self.bias == [1, 1] && self.is_regular(clock)
    }

    /// The stones that each player gets until the bound has run out.
    pub fn stones(&self, mut clock: Clock) -> [u32; 2] {
        let mut stones = [0_u32; 2];
        loop {
            match clock.bound {
                None => return [u32::MAX; 2],
                Some((_, 0)) => return stones,
                Some(_) => {
                    let own = &mut stones[clock.mover as usize];
                    *own = own.saturating_add(clock.due);
                    clock = self.next_turn(clock);
                }
            }
        }
    }
}

impl Clock {
    /// Whether the bound is on the builder's opponent, who must then block every set in time.
    pub fn hurries_blocker(self) -> bool {
        self.bound.is_some_and(|(player, _)| player != self.builder)
    }
}
