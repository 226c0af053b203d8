//! The rules for joining sides. A lemma promises that the winner can join some *ends* by playing in
//! its zone, if the winner also owns the vertices among the ends. Its zone holds no stone and no end.

use crate::game::goal::{Network, Shape};
use crate::lemmas::{Lemma, Slots};
use crate::{
    BOTH, Bits, Budget, Lines, Player, Position, Result, Vertex, Words, paired, shown, sorted,
};

/// Vertices, and sides numbered on from them; in increasing order.
type Ends = Vec<usize>;

struct Connections<'a> {
    network: &'a Network,
    start: &'a Position,
    winner: Player,
    /// A lemma with just these ends is about the whole game.
    sides: &'a Ends,
    slots: &'a Slots<'a, Ends>,
    budget: &'a Budget<'a>,
}

pub fn verify(
    network: &Network,
    start: &Position,
    winner: Player,
    lines: &mut Lines,
) -> Result<()> {
    let (vertices, budget) = (start.owners.len(), lines.budget);
    let sides = Vec::from_iter((vertices..).take(network.sides[winner].len()));
    let mut slots = Slots::new(vertices, 48, budget);
    let last = slots.read_steps(lines, |slots, words| {
        let mut lemma =
            Connections { network, start, winner, sides: &sides, slots, budget }.derive(words)?;
        lemma.zone.subtract(&lemma.stones);
        lemma
            .promise
            .iter()
            .filter(|&&end| end < vertices)
            .for_each(|&end| _ = lemma.zone.remove(end));
        Ok(lemma)
    })?;
    let mut last =
        Connections { network, start, winner, sides: &sides, slots: &slots, budget }.whole(last)?;
    require!(
        last.zone.iter().all(|v| start.owners[v] != Some(!winner)),
        "the last step needs a vertex of the loser's"
    );
    last.stones.subtract(&Bits::of(vertices, start.owned_by(Some(winner))));
    last.conclude(start.mover == winner)
}

impl Connections<'_> {
    fn derive(&self, mut words: Words) -> Result<Lemma<Ends>> {
        let (rule, count, mut lists) =
            (words.word(), self.start.owners.len(), [const { Vec::new() }; 3]);
        let stones = if matches!(rule, b"chain" | b"cut" | b"own") {
            words.mask(count)?
        } else {
            Bits::of(count, [])
        };
        words.lists(&mut lists[..if rule == b"cases" { 3 } else { 1 }])?;
        self.budget.spend(count)?;
        match (rule, &lists[0][..]) {
            (b"chain", ends) => self.chain(stones, self.ends(ends)?),
            (b"cut", []) => {
                let rest = Bits::of(count, (0..count).filter(|&vertex| !stones.contains(vertex)));
                let is_cut =
                    self.winner == Player::Other && !self.network.is_joined(Player::Lead, rest);
                require!(is_cut, "these stones are no winner's cut");
                Ok(Lemma { stones, ..Lemma::leaf(count, self.sides.clone()) })
            }
            (b"own", &[step]) => {
                let mut lemma = self.slots.get(step)?.clone();
                lemma.stones.unite(&stones);
                Ok(lemma)
            }
            (b"take", &[step, vertex]) => self.slots.get(step)?.take(self.start.vertex(vertex)?),
            (b"join", &[one, other, ref ends @ ..]) => {
                self.join(self.slots.get(one)?, self.slots.get(other)?, self.ends(ends)?)
            }
            (b"cases", cases) => self.cases(cases, paired(&lists[1])?, paired(&lists[2])?),
            (b"dead", &[step, vertex]) => {
                let mut lemma = self.whole(step)?;
                self.require_dead(&lemma, vertex, None)?;
                lemma.stones.remove(vertex);
                lemma.zone.remove(vertex);
                Ok(lemma)
            }
            (b"capture", &[step, one, other]) => {
                self.captured(self.whole(step)?, [one, other], self.winner)
            }
            (b"yield", &[step, one, other]) => {
                self.captured(self.whole(step)?, [one, other], !self.winner)
            }
            _ => reject!("{} with these numbers is no step", shown(rule)),
        }
    }

    fn whole(&self, step: usize) -> Result<Lemma<Ends>> {
        require!(
            self.slots.get(step)?.promise == *self.sides,
            "step {step} is not about the whole game"
        );
        self.slots.get(step).cloned()
    }

    /// On a plain graph the other player joins nothing, and wins by cutting.
    fn can_join(&self, player: Player) -> bool {
        self.network.shape != Shape::Graph || player == Player::Lead
    }

    fn ends(&self, ends: &[usize]) -> Result<Ends> {
        require!(self.can_join(self.winner), "on a graph, only the lead joins");
        let ends = sorted(ends.iter().copied());
        let fits = (2..=4).contains(&ends.len()) && ends.last() <= self.sides.last();
        require!(fits, "a step has from 2 to 4 ends, which are vertices or sides");
        Ok(ends)
    }

    fn chain(&self, stones: Bits, ends: Ends) -> Result<Lemma<Ends>> {
        let (count, mut all) = (self.sides[0], stones.clone());
        ends.iter().filter(|&&end| end < count).for_each(|&end| all.insert(end));
        let meets = |group: &[Vertex], end: usize| match end.checked_sub(count) {
            Some(side) => self.network.sides_at(self.winner, group) >> side & 1 == 1,
            None => group.contains(&end),
        };
        let is_joined =
            self.network.groups(all).any(|group| ends.iter().all(|&end| meets(&group, end)));
        require!(is_joined, "the stones do not join the ends");
        Ok(Lemma { stones, ..Lemma::leaf(count, ends) })
    }

    fn join(&self, one: &Lemma<Ends>, other: &Lemma<Ends>, ends: Ends) -> Result<Lemma<Ends>> {
        let vertices = one.promise.iter().chain(&other.promise).filter(|&&end| end < self.sides[0]);
        let is_shared = |end| one.promise.contains(end) && other.promise.contains(end);
        require!(vertices.clone().any(is_shared), "the steps have no vertex as a common end");
        require!(
            ends.iter().all(|end| one.promise.contains(end) || other.promise.contains(end)),
            "an end is of neither step"
        );
        let mut lemma = Lemma {
            promise: ends,
            stones: one.stones.clone(),
            zone: one.zone.clone(),
            first: one.first,
        };
        let shared = lemma.union(other)?;
        vertices
            .filter(|end| !lemma.promise.contains(end))
            .for_each(|&end| lemma.stones.insert(end));
        require!(
            shared.iter().all(|v| lemma.stones.contains(v) || lemma.promise.contains(&v)),
            "the zones overlap"
        );
        Ok(lemma)
    }

    /// The first of a pair is no better for the loser than the second, or is dead once the winner has the second.
    fn cases(
        &self,
        cases: &[usize],
        dominated: &[[Vertex; 2]],
        killed: &[[Vertex; 2]],
    ) -> Result<Lemma<Ends>> {
        let (mut lemma, mut unanswered) = Lemma::cases(cases, self.slots, |ends, others| {
            require!(ends == others, "the cases have different ends");
            Ok(())
        })?;
        unanswered.subtract(&lemma.stones);
        let has_pairs = dominated.len() + killed.len() > 0;
        require!(
            lemma.promise == *self.sides || !has_pairs,
            "only the whole game has dead vertices"
        );
        killed.iter().try_for_each(|&[_, killer]| {
            self.start.vertex(killer).map(|killer| lemma.zone.insert(killer))
        })?;
        for &[vertex, better] in dominated {
            let is_answered =
                !unanswered.contains(self.start.vertex(better)?) && !lemma.stones.contains(better);
            require!(is_answered, "the move on {better} is not answered yet");
            self.require_dead(&lemma, vertex, Some((better, !self.winner)))?;
            unanswered.remove(vertex);
        }
        for &[vertex, killer] in killed {
            self.require_dead(&lemma, vertex, Some((killer, self.winner)))?;
            unanswered.remove(vertex);
        }
        if let Some(vertex) = unanswered.iter().next() {
            reject!("no case answers a move on {vertex}");
        }
        Ok(lemma)
    }

    /// The captor answers a move on one of the pair on the other, so they are as good as the captor's.
    fn captured(
        &self,
        mut lemma: Lemma<Ends>,
        pair @ [one, other]: [Vertex; 2],
        captor: Player,
    ) -> Result<Lemma<Ends>> {
        self.require_dead(&lemma, one, Some((other, captor)))?;
        self.require_dead(&lemma, other, Some((one, captor)))?;
        for vertex in pair {
            require!(
                !lemma.stones.remove(vertex) || captor == self.winner,
                "vertex {vertex} is the winner's"
            );
            if captor == self.winner {
                lemma.zone.insert(vertex)
            } else {
                _ = lemma.zone.remove(vertex)
            }
        }
        Ok(lemma)
    }

    /// A vertex is dead if for one player it offers nothing that its neighbours do not have already.
    /// That is judged in the lemma's worst position, where the loser has all outside it, and with one stone more.
    fn require_dead(
        &self,
        lemma: &Lemma<Ends>,
        vertex: Vertex,
        stone: Option<(Vertex, Player)>,
    ) -> Result<()> {
        let (network, count, vertex) = (self.network, self.sides[0], self.start.vertex(vertex)?);
        self.budget.spend(16 * count)?;
        let owner = |other| match stone {
            _ if other == vertex => None,
            Some((place, owner)) if place == other => Some(owner),
            _ if lemma.stones.contains(other) => Some(self.winner),
            _ => (!lemma.zone.contains(other)).then_some(!self.winner),
        };
        let everything = Bits::of(count, 0..count);
        let is_dead_for = |player| {
            // The other free vertices and the sides that a vertex touches, itself or through stones.
            let reach = |start| {
                let is_stone = |other| other == start || owner(other) == Some(player);
                let mut reached = network.graph.spread([start], &mut everything.clone(), is_stone);
                let sides =
                    network.sides_at(player, reached.iter().filter(|&&other| is_stone(other)));
                reached.retain(|&other| other != start && owner(other).is_none());
                (start, reached, sides)
            };
            let ((_, around, touched), sides) = (reach(vertex), network.sides[player].len());
            let around = Vec::from_iter(around.into_iter().map(reach));
            touched.count_ones() < sides as u32
                && around.iter().all(|(near, beyond, its_sides)| {
                    // With two sides, a side joins all that touches it.
                    let is_joined = |(other, _, theirs): &(Vertex, _, u8)| {
                        other == near
                            || beyond.contains(other)
                            || sides == 2 && its_sides & theirs != 0
                    };
                    touched & !its_sides == 0 && around.iter().all(is_joined)
                })
        };
        let is_apart = stone.is_none_or(|(place, _)| place != vertex);
        require!(
            is_apart && BOTH.into_iter().filter(|&p| self.can_join(p)).any(is_dead_for),
            "vertex {vertex} is not dead"
        );
        Ok(())
    }
}
