//! What stays the same throughout a section: the goal, the sets that count, and the symmetries.

use posgame_model::{Ending, Game, Player, Question, Rules, Vertex};

use crate::bits::Bits;
use crate::budget::Budget;
use crate::error::{CheckError, Result, require};
use crate::limits;
use crate::lists::Lists;

/// Its entry, its bounds, its place in `sorted` and in a view; all in vectors that double.
const MEMORY_PER_SET: usize = 2 * 40;
/// Itself and at most one piece, in vectors that double.
const MEMORY_PER_MEMBER: usize = 2 * 20;
/// The scratch space of the savings.
const MEMORY_PER_VERTEX: usize = 40;

/// A set that counts for one player, and is open for that player in the header's position.
pub(super) struct CountingSet {
    pub owner: Player,
    /// Its number on the owner's board.
    pub number: u32,
    /// Where its pieces are.
    pieces: std::ops::Range<u32>,
}

/// The members of a set that lie in one word of a [`Bits`].
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub word: usize,
    pub mask: u64,
}

/// One section's goal, and the board as the header's position leaves it.
pub(crate) struct Arena<'a> {
    pub(super) budget: &'a Budget<'a>,
    pub(super) rules: Rules,
    pub(super) question: Question,
    pub(super) answer: bool,
    /// The player who wants that answer.
    pub(super) prover: Player,
    vertex_count: usize,
    /// The vertices whose owner can still change: the free ones, or in a recycled game all.
    pub(super) in_play: Bits,
    pub(super) sets: Vec<CountingSet>,
    /// The vertices in play of each set, in increasing order.
    members: Lists,
    pieces: Vec<Piece>,
    /// The sets by owner and members; filled when the first symmetry is checked.
    sorted: Vec<u32>,
    symmetries: Vec<Vec<Vertex>>,
}

impl<'a> Arena<'a> {
    pub fn new(game: &Game, question: Question, answer: bool, budget: &'a Budget) -> Result<Self> {
        let (rules, vertex_count) = (game.rules(), game.board().vertex_count());
        require!(rules != Rules::RandomTurn, "a random-turn game has a chance, and no winner");
        require!(game.is_classical(), "these rules of inference take no order and no score");
        budget.reserve(vertex_count, MEMORY_PER_VERTEX)?;
        let is_in_play = |&v: &Vertex| rules == Rules::Recycled || game.owner(v).is_none();
        let mut in_play = Bits::empty(vertex_count);
        in_play.extend(game.board().vertices().filter(is_in_play));
        let mut arena = Self {
            budget,
            rules,
            question,
            answer,
            prover: if answer { question.seeker } else { question.seeker.opponent() },
            vertex_count,
            in_play,
            sets: Vec::new(),
            members: Lists::new(),
            pieces: Vec::new(),
            sorted: Vec::new(),
            symmetries: Vec::new(),
        };
        for owner in Player::BOTH.into_iter().filter(|&p| rules.winner_by_set(p).is_some()) {
            for (number, set) in (0..).zip(game.board_of(owner).sets()) {
                budget.spend(1 + set.len())?;
                if set.iter().all(|v| is_in_play(v) || game.owner(*v) == Some(owner)) {
                    budget.reserve(MEMORY_PER_SET + set.len() * MEMORY_PER_MEMBER, 1)?;
                    arena.add_set(owner, number, set.iter().copied().filter(is_in_play));
                }
            }
        }
        Ok(arena)
    }

    fn add_set(&mut self, owner: Player, number: u32, members: impl Iterator<Item = Vertex>) {
        self.members.push(members);
        let start = self.pieces.len() as u32;
        for run in self.members.get(self.sets.len() as u32).chunk_by(|u, v| u / 64 == v / 64) {
            let mask = run.iter().fold(0, |mask, vertex| mask | 1 << (vertex % 64));
            self.pieces.push(Piece { word: run[0] as usize / 64, mask });
        }
        self.sets.push(CountingSet { owner, number, pieces: start..self.pieces.len() as u32 });
    }

    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// Roughly the work of one pass over the game.
    pub(super) fn size(&self) -> usize {
        64 + self.vertex_count + self.sets.len() + self.members.item_count()
    }

    /// The player who wants the section's answer.
    pub fn prover(&self) -> Player {
        self.prover
    }

    /// The vertices in play of the set with this index.
    #[inline]
    pub fn members(&self, set: u32) -> &[Vertex] {
        self.members.get(set)
    }

    #[inline]
    pub(super) fn pieces(&self, set: &CountingSet) -> &[Piece] {
        &self.pieces[set.pieces.start as usize..set.pieces.end as usize]
    }

    /// Checks that a number from the certificate is a vertex.
    pub fn vertex(&self, vertex: Vertex) -> Result<Vertex> {
        require!((vertex as usize) < self.vertex_count, "there is no vertex number {vertex}");
        Ok(vertex)
    }

    /// Whether players take vertices for good, and want to own a set or to block one.
    pub(super) fn is_building_game(&self) -> bool {
        matches!(self.rules, Rules::MakerBreaker | Rules::MakerMaker)
    }

    /// Whether the opponent wins if this player completes a set.
    pub(super) fn is_dangerous(&self, owner: Player) -> bool {
        self.rules.winner_by_set(owner) == Some(self.prover.opponent())
    }

    /// Whether the prover succeeds as long as no dangerous set is ever completed.
    pub(super) fn holding_out_is_enough(&self) -> bool {
        let by_default = self.rules.ending_without_set() == Ending::Win(self.question.seeker);
        if self.answer { by_default && self.question.within.is_none() } else { !by_default }
    }

    pub fn symmetries(&self) -> &[Vec<Vertex>] {
        &self.symmetries
    }

    pub fn declare_symmetry(&mut self, images: &[Vertex]) -> Result<()> {
        if self.symmetries.len() == limits::SYMMETRIES {
            return Err(CheckError::too_large(limits::SYMMETRIES, "symmetries"));
        }
        self.check_symmetry(images)?;
        self.budget.reserve(images.len() + 16, size_of::<Vertex>())?;
        self.symmetries.push(images.to_vec());
        Ok(())
    }

    /// Accepts a permutation that keeps the vertices in play, and each player's sets.
    pub fn check_symmetry(&mut self, images: &[Vertex]) -> Result<()> {
        crate::permutation::check(images, self.vertex_count)?;
        for vertex in self.in_play.iter() {
            require!(
                self.in_play.contains(images[vertex as usize]),
                "not a symmetry: it maps the free vertex {vertex} to an owned one"
            );
        }
        let (sets, members) = (&self.sets, &self.members);
        let identity = |&set: &u32| (sets[set as usize].owner as u8, members.get(set));
        if self.sorted.is_empty() {
            self.sorted.extend(0..sets.len() as u32);
            self.sorted.sort_unstable_by_key(identity);
        }
        let mut image = Vec::new();
        for (set, vertices) in sets.iter().zip(members.iter()) {
            self.budget.spend(64 + vertices.len())?;
            image.clear();
            image.extend(vertices.iter().map(|&vertex| images[vertex as usize]));
            image.sort_unstable();
            let wanted = (set.owner as u8, &image[..]);
            require!(
                self.sorted.binary_search_by(|set| identity(set).cmp(&wanted)).is_ok(),
                "not a symmetry: it maps set {} to no open set of the same player",
                set.number
            );
        }
        Ok(())
    }
}
