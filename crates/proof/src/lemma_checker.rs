//! Verifies single lemmas, for a caller who has found a whole proof false and wants to know which part is.

use posgame_check::game::Player::Lead;
use posgame_check::lemmas::{Breaker, Calculus, Maker, Residual};
use posgame_check::{Budget, CheckLimits, Result, require};
use posgame_model::{Game, Player, Rules, Vertex};

use crate::step::{Slot, Step};
use crate::translate::{to_game, widened};

/// The plain Maker-Breaker game that a section's steps speak of: `builder`, who is the prover's
/// opponent, is Maker, with that player's sets and stones.
pub fn lemma_game(game: &Game, builder: Player) -> Game {
    let role = |player| if player == builder { Player::MAKER } else { Player::BREAKER };
    let mut plain = Game::new(game.board_of(builder).clone(), Rules::MakerBreaker);
    for player in Player::BOTH {
        for vertex in game.owned_by(Some(player)) {
            plain.place(role(player), vertex).expect("each vertex has one owner");
        }
    }
    plain.set_to_move(role(game.to_move()));
    plain
}

/// What a lemma is taken to say.
#[derive(Clone, Debug)]
pub struct LemmaClaim {
    /// Stones that are enough for Maker, or open sets that Breaker blocks.
    pub core: Vec<u32>,
    /// Its zone, in increasing order.
    pub zone: Vec<Vertex>,
    /// Whether it may need the winner to move first.
    pub first: bool,
}

/// One player's lemmas about a Maker-Breaker game.
pub struct LemmaChecker<'a>(Winners<'a>);

enum Winners<'a> {
    Maker(Maker<'a>),
    Breaker(Breaker<'a>),
}

impl LemmaChecker<'_> {
    /// Lends one to `task`. Its steps may use these symmetries.
    pub fn lend(
        game: &Game,
        winner: Player,
        permutations: &[&[Vertex]],
        limits: &CheckLimits,
        task: impl FnOnce(&mut LemmaChecker) -> Result<()>,
    ) -> Result<()> {
        let ((game, start), budget) = (to_game(game), Budget::new(*limits));
        let mut residual = Residual::new(&game.sets[0], Lead, &start, &budget)?;
        permutations.iter().try_for_each(|images| residual.declare_symmetry(widened(images)))?;
        task(&mut LemmaChecker(match winner {
            Player::MAKER => Winners::Maker(Maker::new(residual)),
            Player::BREAKER => Winners::Breaker(Breaker::new(residual)),
        }))
    }

    /// Checks a step, and stores what it derives.
    pub fn step(&mut self, slot: Slot, step: Step) -> Result<()> {
        let (rule, left, right): (&str, &[u32], &[u32]) = match step {
            Step::Set(index) => ("set", &[index], &[]),
            Step::Pairs(pairs) => ("pairs", pairs.as_flattened(), &[]),
            Step::Potential { zone, sets } => ("potential", zone, sets),
            Step::Take { vertex, then } => ("take", &[vertex, then], &[]),
            Step::Cases { lemmas, dominated } => ("cases", lemmas, dominated.as_flattened()),
            Step::Union(lemmas) => ("union", lemmas, &[]),
            Step::Image { symmetry, of } => ("image", &[symmetry, of], &[]),
        };
        let (slot, step) =
            (slot as usize, (rule.as_bytes(), &widened(left)[..], &widened(right)[..]));
        match &mut self.0 {
            Winners::Maker(rules) => rules.derive(slot, step),
            Winners::Breaker(rules) => rules.derive(slot, step),
        }
    }

    /// Checks that the lemma in a slot says what is claimed.
    pub fn confirm(&mut self, slot: Slot, claim: &LemmaClaim) -> Result<()> {
        let core = widened(&claim.core);
        let (zone, first) = match &mut self.0 {
            Winners::Breaker(rules) => rules.blocking(slot as usize, core)?,
            Winners::Maker(rules) => {
                let lemma = rules.slots.get(slot as usize)?;
                let is_enough = lemma.stones.iter().all(|stone| core.contains(&stone));
                require!(is_enough, "a lemma needs more stones than it claims");
                (lemma.zone.clone(), lemma.first)
            }
        };
        require!(zone.iter().eq(widened(&claim.zone)), "a lemma has another zone than it claims");
        require!(claim.first || !first, "a lemma needs the first move, and claims not to");
        Ok(())
    }
}
