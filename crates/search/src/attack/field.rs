//! The board of an attack, and a position on it.

use posgame_kernel::{Bits, Guide, Technique, Techniques};
use posgame_model::{Game, Player};
use rustc_hash::FxHashMap;

use super::pace::Turn;
use crate::board::{Board, SetId};
use crate::residual::{MAX_VERTICES, Residual};
use crate::symmetry::Symmetries;
use crate::techniques::runs::{Run, Runs, Stones};

/// The player who attacks has Maker's place in every list, whatever the rules call the two.
pub(super) const BUILDER: Player = Player::MAKER;
pub(super) const BLOCKER: Player = Player::BREAKER;
/// What a stone of the opponent's adds to the lack of a set. Every set is smaller than this.
pub(super) const BLOCKED: u8 = 16;
const MOST_IN_A_RACE: usize = 2048;
/// The most moves to try for one run.
const RUN_MOVES: u32 = 200;

/// The open sets of the builder and of the blocker.
pub(super) struct Sides {
    pub residuals: [Residual; 2],
    game: Game,
}

impl Sides {
    pub fn of(game: &Game, builder: Player, interrupted: impl Fn() -> bool) -> Option<Self> {
        let mut residuals = Residual::of_both(game, interrupted)?;
        residuals.rotate_left(builder as usize);
        if game.has_flanks() {
            let own = &residuals[0];
            let numbered = |&index: &u32| {
                game.flanks(index as usize)
                    .iter()
                    .filter_map(|&vertex| own.number(vertex))
                    .collect()
            };
            let builders = own.set_indices.iter().map(numbered).collect();
            // Of sets with the same free vertices, the builder may choose one, and the blocker has them all.
            let mut shared = FxHashMap::<_, Vec<u32>>::default();
            for (index, set) in game.open_sets_of(builder.opponent()) {
                let flanks: Vec<u32> = numbered(&(index as u32));
                let set = Vec::from_iter(set.iter().filter_map(|&vertex| own.number(vertex)));
                shared
                    .entry(set)
                    .or_insert_with(|| flanks.clone())
                    .retain(|flank| flanks.contains(flank));
            }
            let blockers = residuals[1].sets.iter().map(|set| shared[set].clone()).collect();
            (residuals[0].flanks, residuals[1].flanks) = (builders, blockers);
        }
        // In Maker-Breaker, windows do better on a board that only an attack could take.
        let most = if game.is_plain() { MAX_VERTICES } else { MOST_IN_A_RACE };
        let fits = |residual: &Residual| {
            residual.check_size_within(most).is_ok()
                && residual.sets.iter().all(|set| (1..BLOCKED.into()).contains(&set.len()))
                && (residual.sets.iter().zip(&residual.flanks))
                    .all(|(set, flanks)| set.len() + flanks.len() < BLOCKED.into())
        };
        residuals.iter().all(fits).then(|| Self { residuals, game: game.clone() })
    }

    pub fn vertex_count(&self) -> usize {
        self.residuals[0].vertices.len()
    }
}

pub(super) struct Ground<const W: usize> {
    pub boards: [Board<W>; 2],
    /// Those of both players' sets.
    pub symmetries: Symmetries,
    /// The size of the builder's largest set.
    pub largest: u8,
    /// Whether the rules are maker-maker, even if the blocker has no set left.
    pub is_strong: bool,
    blockers_ids: FxHashMap<Bits<W>, SetId>,
    techniques: Techniques,
}

impl<const W: usize> Ground<W> {
    pub fn new(Sides { residuals, game }: &Sides, techniques: Techniques) -> Self {
        let plain = techniques.without(Technique::Symmetry);
        let boards = residuals.each_ref().map(|residual| Board::new(residual, plain));
        let uses_symmetry = techniques.has(Technique::Symmetry);
        Self {
            symmetries: if uses_symmetry {
                Symmetries::of_both(residuals)
                    .keeping(|images| game.keeps_flanks(&residuals[0].in_game(game, images)))
            } else {
                Symmetries::default()
            },
            largest: residuals[0].sets.iter().map(Vec::len).max().unwrap_or(0) as u8,
            blockers_ids: boards[1].set_ids().map(|id| (boards[1].set(id), id)).collect(),
            is_strong: !game.is_plain(),
            boards,
            techniques,
        }
    }

    #[inline(always)]
    pub fn board(&self, player: Player) -> &Board<W> {
        &self.boards[player as usize]
    }

    /// Whether the blocker has sets too.
    pub fn is_race(&self) -> bool {
        self.board(BLOCKER).set_count() > 0
    }

    pub fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// The image of one of the blocker's sets.
    pub fn moved_set(&self, id: SetId, permutation: &[u32]) -> SetId {
        self.blockers_ids[&self.board(BLOCKER).set(id).moved(permutation)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key<const W: usize> {
    pub stones: [Bits<W>; 2],
    pub turn: Turn,
}

pub(super) struct Field<'a, const W: usize> {
    pub ground: &'a Ground<W>,
    pub stones: [Bits<W>; 2],
    pub free: Bits<W>,
    /// For each player's sets, the vertices that the player lacks, plus [`BLOCKED`] for each that is lost
    /// and for each flank that the player owns.
    lacks: [Vec<u8>; 2],
}

impl<'a, const W: usize> Field<'a, W> {
    pub fn new(ground: &'a Ground<W>, stones: [Bits<W>; 2]) -> Self {
        let sizes =
            |board: &Board<W>| board.set_ids().map(|id| board.set(id).len() as u8).collect();
        let mut field = Self {
            ground,
            stones: [Bits::EMPTY; 2],
            free: (0..ground.boards[0].vertex_count() as u32).collect(),
            lacks: ground.boards.each_ref().map(sizes),
        };
        for (player, stones) in Player::BOTH.into_iter().zip(stones) {
            stones.iter().for_each(|vertex| field.put(player, vertex));
        }
        field
    }

    pub fn key(&self, turn: Turn) -> Key<W> {
        Key { stones: self.stones, turn }
    }

    #[inline(always)]
    pub fn lacks(&self, player: Player) -> &[u8] {
        &self.lacks[player as usize]
    }

    /// The free vertices of a player's set.
    #[inline(always)]
    pub fn rest(&self, player: Player, id: SetId) -> Bits<W> {
        self.ground.board(player).set(id) & self.free
    }

    pub fn put(&mut self, player: Player, vertex: u32) {
        self.free = self.free.without(vertex);
        self.stones[player as usize] = self.stones[player as usize].with(vertex);
        self.count(player, vertex, 1);
    }

    pub fn lift(&mut self, player: Player, vertex: u32) {
        self.free = self.free.with(vertex);
        self.stones[player as usize] = self.stones[player as usize].without(vertex);
        self.count(player, vertex, 1_u8.wrapping_neg());
    }

    /// Counts a stone in, or with minus one out.
    #[inline(always)]
    fn count(&mut self, player: Player, vertex: u32, sign: u8) {
        let [own, others] = [player, player.opponent()].map(|owner| self.ground.board(owner));
        self.shift(player, own.through(vertex), sign.wrapping_neg());
        self.shift(player, own.flanked_by(vertex), BLOCKED.wrapping_mul(sign));
        self.shift(player.opponent(), others.through(vertex), BLOCKED.wrapping_mul(sign));
    }

    #[inline(always)]
    fn shift(&mut self, owner: Player, sets: &[SetId], by: u8) {
        let lacks = &mut self.lacks[owner as usize];
        for &id in sets {
            lacks[usize::from(id)] = lacks[usize::from(id)].wrapping_add(by);
        }
    }

    /// A player's open sets that lack at most so many vertices.
    #[inline(always)]
    pub fn each_within(&self, player: Player, most: u8, visit: impl FnMut(SetId)) {
        let lacks = self.lacks(player);
        each_where(lacks, lacks, |lack, _| lack <= most, visit);
    }

    /// What a caller's guide makes of each vertex.
    pub fn weights_by(&self, guide: &(dyn Guide + 'static), mover: Player) -> Vec<f32> {
        let sets = [mover, mover.opponent()].map(|player| {
            let mut rests = Vec::new();
            self.each_within(player, BLOCKED - 1, |id| rests.push(self.rest(player, id)));
            rests
        });
        guide.weights(self.ground.boards[0].vertex_count(), [&sets[0], &sets[1]])
    }

    /// Up to two sets that a player could complete at different vertices, with those vertices.
    pub fn threats(&self, player: Player) -> [Option<(SetId, u32)>; 2] {
        let mut found = [None; 2];
        self.each_within(player, 1, |id| match (self.rest(player, id).first(), found[0]) {
            (Some(last), None) => found[0] = Some((id, last)),
            (Some(last), Some((_, other))) if last != other => found[1] = Some((id, last)),
            _ => {}
        });
        found
    }

    /// A player's win by forcing moves. Nobody may have a threat.
    pub fn run(&self, player: Player) -> Option<Run<W>> {
        let mut twos = Vec::new();
        self.each_within(player, 2, |id| twos.push(self.rest(player, id)));
        if twos.is_empty() || !self.ground.uses(Technique::Threats) {
            return None;
        }
        let players = [player, player.opponent()];
        let owned = players.map(|player| self.stones[player as usize]);
        let stones = Stones { free: self.free, owned, left: u32::MAX };
        Runs::find(players.map(|player| self.ground.board(player)), stones, twos, RUN_MOVES)
    }
}

/// Visits the sets whose two numbers pass a test. It is quickest if few do.
#[inline(always)]
pub(super) fn each_where(
    left: &[u8],
    right: &[u8],
    test: impl Fn(u8, u8) -> bool,
    mut visit: impl FnMut(SetId),
) {
    const BLOCK: usize = 16;
    let whole = left.as_chunks::<BLOCK>().0.iter().zip(right.as_chunks::<BLOCK>().0);
    for (block, (left, right)) in whole.enumerate() {
        let mut hits = [0; BLOCK];
        for at in 0..BLOCK {
            hits[at] = u8::from(test(left[at], right[at]));
        }
        let mut hits = u128::from_le_bytes(hits);
        while hits != 0 {
            visit((block * BLOCK + hits.trailing_zeros() as usize / 8) as SetId);
            hits &= hits - 1;
        }
    }
    let rest = left.len() / BLOCK * BLOCK..left.len();
    rest.filter(|&at| test(left[at], right[at])).for_each(|at| visit(at as SetId));
}
