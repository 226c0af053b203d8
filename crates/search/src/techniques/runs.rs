//! The builder's runs of forcing moves, with one stone a turn. Unlike Breaker's, a
//! forced reply may threaten in turn, and the builder must then block with a threat.

use posgame_kernel::Bits;

use crate::board::Board;

/// A run that wins.
pub(crate) struct Run<const W: usize> {
    /// The builder's moves, from the last to the first.
    pub moves: Vec<u32>,
    /// Every vertex that it takes or threatens to take.
    pub zone: Bits<W>,
    pub replies: Bits<W>,
}

#[derive(Clone, Copy)]
pub(crate) struct Stones<const W: usize> {
    pub free: Bits<W>,
    /// What the builder owns, and what the opponent does.
    pub owned: [Bits<W>; 2],
    /// How many more the builder may place.
    pub left: u32,
}

pub(crate) struct Runs<'a, const W: usize> {
    boards: [&'a Board<W>; 2],
    /// The last two free vertices of the builder's sets; some may be taken by now.
    twos: Vec<Bits<W>>,
    budget: u32,
}

impl<'a, const W: usize> Runs<'a, W> {
    /// A run that wins if the builder moves now, among the first `budget` moves tried. `twos` are the
    /// builder's open sets with two free vertices, and nobody may have one with fewer.
    pub fn find(
        boards: [&'a Board<W>; 2],
        stones: Stones<W>,
        twos: Vec<Bits<W>>,
        budget: u32,
    ) -> Option<Run<W>> {
        Self { boards, twos, budget }.extend(stones, 0)
    }

    /// Tries the sets from `start` on. Keeping to their order skips most transpositions.
    fn extend(&mut self, stones: Stones<W>, start: usize) -> Option<Run<W>> {
        let mut in_twos = Bits::EMPTY;
        for index in 0..self.twos.len() {
            let two = self.twos[index];
            if two.is_within(stones.free) {
                if let Some(fork) = (two & in_twos).first()
                    && let Some(run) = self.force(stones, fork, self.twos.len(), Bits::EMPTY)
                {
                    return Some(run);
                }
                in_twos |= two;
            }
        }
        for index in start..self.twos.len() {
            let two = self.twos[index];
            for vertex in two.iter().filter(|_| two.is_within(stones.free)) {
                if let Some(run) = self.force(stones, vertex, index + 1, in_twos) {
                    return Some(run);
                }
            }
        }
        None
    }

    fn force(
        &mut self,
        mut stones: Stones<W>,
        taken: u32,
        next: usize,
        in_twos: Bits<W>,
    ) -> Option<Run<W>> {
        self.budget = self.budget.checked_sub(1).filter(|_| stones.left >= 2)?;
        stones.left -= 1;
        let known = self.twos.len();
        let (mut threats, mut promising) = (Bits::EMPTY, false);
        for rest in self.place(&mut stones, 0, taken) {
            if rest.tail().is_empty() {
                threats |= rest;
            } else if (rest - in_twos).tail().tail().is_empty() {
                promising = true;
                self.twos.extend(rest.tail().tail().is_empty().then_some(rest));
            }
        }
        let run = if !threats.tail().is_empty() {
            Some(Run { moves: vec![taken], zone: threats.with(taken), replies: Bits::EMPTY })
        } else {
            threats.first().filter(|_| promising).and_then(|reply| {
                let counters =
                    self.place(&mut stones, 1, reply).filter(|rest| rest.tail().is_empty());
                let counters = counters.fold(Bits::EMPTY, |all, rest| all | rest);
                let mut rest = match counters.first() {
                    None => self.extend(stones, next),
                    Some(block) if counters.tail().is_empty() => {
                        self.force(stones, block, next, stones.free)
                    }
                    Some(_) => None,
                }?;
                rest.moves.push(taken);
                Some(Run {
                    moves: rest.moves,
                    zone: rest.zone.with(taken).with(reply),
                    replies: rest.replies.with(reply),
                })
            })
        };
        self.twos.truncate(known);
        run
    }

    /// Gives a vertex to a side, and lists the free vertices of that side's open sets through it.
    fn place(
        &self,
        stones: &mut Stones<W>,
        side: usize,
        vertex: u32,
    ) -> impl Iterator<Item = Bits<W>> + use<'a, W> {
        stones.free = stones.free.without(vertex);
        stones.owned[side] = stones.owned[side].with(vertex);
        let (board, free, owned) = (self.boards[side], stones.free, stones.owned[side]);
        let unblocked = free | owned;
        (board.through(vertex).iter())
            .filter(move |&&id| {
                board.set(id).is_within(unblocked) && !board.flanks(id).meets(owned)
            })
            .map(move |&id| board.set(id) & free)
    }
}
