//! The winner of an attack's certificate, who plays by its lemmas and never searches.
//! Each move is the one in the soundness proof of `docs/attack-certificates.md`.

use std::fmt;
use std::io::Read;

use posgame_model::{Game, Player, Vertex};
use posgame_proof::{Calculus, CheckError, CheckLimits, Step, Transcript, transcribe};
use rustc_hash::{FxHashMap, FxHashSet};

/// A lemma's first word has one of these in its two low bits, and a number above them.
const SET: u32 = 0;
/// The vertex, and then the premise.
const TAKE: u32 = 1;
/// The symmetry, and then the premise.
const IMAGE: u32 = 2;
/// The number of listed moves, then the answer to all others, and each listed move with its answer.
const CASES: u32 = 3;

/// An attack as a player. Gomoku's has millions of lemmas, so they are kept as words.
pub struct Attack {
    transcript: Transcript,
    words: Vec<u32>,
    conclusion: u32,
}

/// Where a lemma's words start, and where on the board each of its vertices lies.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Placed(u32, Vec<Vertex>);

/// A moment of play on the way to a position: its lemma, and the builder's and the blocker's stones that are to come.
type Moment = (Placed, [Vec<Vertex>; 2]);

impl Attack {
    /// The certificate must have been verified. `None` if it uses other rules of inference.
    pub fn read(input: impl Read, limits: &CheckLimits) -> Result<Option<Self>, CheckError> {
        let (mut words, mut slots) = (Vec::new(), FxHashMap::default());
        let found = transcribe(input, Calculus::Attack, limits, |_, slot, step| {
            let start = words.len() as u32;
            match step {
                Step::Take { vertex, then } => words.extend([vertex << 2 | TAKE, slots[&then]]),
                Step::Image { symmetry, of } => words.extend([symmetry << 2 | IMAGE, slots[&of]]),
                Step::Cases { lemmas, dominated: listed } => {
                    words.extend([(listed.len() as u32) << 2 | CASES, slots[&lemmas[0]]]);
                    words.extend(
                        listed
                            .iter()
                            .flat_map(|&[vertex, index]| [vertex, slots[&lemmas[index as usize]]]),
                    );
                }
                Step::Set(_) => words.push(SET),
                Step::Pairs(_) | Step::Potential { .. } | Step::Union(_) => {
                    unreachable!("it was verified")
                }
            }
            slots.insert(slot, start);
        })?;
        words.shrink_to_fit();
        Ok(found.map(|(transcript, slot)| Self { transcript, words, conclusion: slots[&slot] }))
    }

    /// Whose strategy it is.
    pub fn winner(&self) -> Player {
        self.transcript.winner
    }

    /// The memory that its lemmas take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// The winner's move, if the stones of `game` can have come about by this strategy, in any order.
    pub fn reply(&self, game: &Game) -> Option<Vertex> {
        let (start, winner) = (&self.transcript.game, self.winner());
        let mut later = start.clone();
        let to_come = [winner, winner.opponent()].map(|player| {
            let is_new = |&vertex: &Vertex| {
                start.board().vertices().contains(&vertex) && start.owner(vertex).is_none()
            };
            let stones = Vec::from_iter(game.owned_by(Some(player)).filter(is_new));
            stones.iter().for_each(|&vertex| later.set_owner(vertex, Some(player)));
            stones
        });
        later.set_to_move(winner);
        later.set_titles(game.titles());
        if later != *game {
            return None;
        }
        let first = (Placed(self.conclusion, game.board().vertices().collect()), to_come);
        let mut pending =
            if start.to_move() == winner { vec![first] } else { self.defences(first) };
        let mut seen = FxHashSet::default();
        while let Some((lemma, [mut own, others])) = pending.pop() {
            let is_placed = |vertex| game.owner(vertex) == Some(winner) && !own.contains(&vertex);
            let Some((vertex, next)) = self.next_move(lemma, is_placed) else { continue };
            if own.is_empty() && others.is_empty() {
                return Some(vertex);
            } else if let Some(place) = own.iter().position(|&stone| stone == vertex) {
                own.remove(place);
                let moments = self.defences((next, [own, others])).into_iter();
                pending.extend(moments.filter(|moment| seen.insert(moment.clone())));
            }
        }
        None
    }

    /// The moments after each of the blocker's stones that may have come next.
    fn defences(&self, (lemma, [own, others]): Moment) -> Vec<Moment> {
        let (rule, count, Placed(at, places)) = self.unfolded(lemma);
        if rule != CASES {
            return Vec::new();
        }
        let listed: &[[u32; 2]] = self.words[at as usize + 2..][..2 * count as usize].as_chunks().0;
        let after = |&taken: &Vertex| {
            let answer = listed.iter().find(|&&[vertex, _]| places[vertex as usize] == taken);
            let answer = answer.map_or(self.words[at as usize + 1], |&[_, lemma]| lemma);
            let others = others.iter().copied().filter(|&stone| stone != taken).collect();
            (Placed(answer, places.clone()), [own.clone(), others])
        };
        others.iter().map(after).collect()
    }

    /// The builder's move, and the lemma that holds after it. `None` if a set is whole already.
    fn next_move(
        &self,
        mut lemma: Placed,
        is_placed: impl Fn(Vertex) -> bool,
    ) -> Option<(Vertex, Placed)> {
        loop {
            let (rule, number, Placed(at, places)) = self.unfolded(lemma);
            if rule == SET {
                return None;
            }
            let taken = (rule == TAKE).then(|| places[number as usize]);
            lemma = Placed(self.words[at as usize + 1], places);
            if let Some(vertex) = taken.filter(|&vertex| !is_placed(vertex)) {
                return Some((vertex, lemma));
            }
        }
    }

    /// The rule and the number of the lemma that this one is an image of, and that lemma.
    fn unfolded(&self, Placed(mut at, mut places): Placed) -> (u32, u32, Placed) {
        loop {
            let (rule, number) = (self.words[at as usize] & 3, self.words[at as usize] >> 2);
            if rule != IMAGE {
                return (rule, number, Placed(at, places));
            }
            let images = self.transcript.symmetries[number as usize].iter();
            places = images.map(|&image| places[image as usize]).collect();
            at = self.words[at as usize + 1];
        }
    }
}

impl fmt::Debug for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Attack")
    }
}

#[cfg(test)]
mod tests {
    use posgame_kernel::{Monitor, Settings};
    use posgame_model::{Ending, Hypergraph, Rules};
    use posgame_search::attack;

    use super::*;

    #[test]
    fn the_winner_of_an_attack_beats_random_defences() {
        let (mut random, mut wins) = (fastrand::Rng::with_seed(1), [0; 2]);
        for _ in 0..400 {
            let count = 2 * random.u32(5..9);
            let mut sets = Vec::new();
            for _ in 0..random.u32(count / 2..count) {
                let set = random.choose_multiple(0..count, 3 + usize::from(sets.len() % 8 > 2));
                sets.push(Vec::from_iter(set.iter().map(|v| (v + count / 2) % count)));
                sets.push(set);
            }
            let mut start =
                Game::new(Hypergraph::numbered(count as usize, sets).unwrap(), Rules::MakerMaker);
            let builder = Player::BOTH[random.usize(..2)];
            if builder == Player::Other {
                start.place(builder, 0).unwrap();
                start.place(builder, count / 2).unwrap();
            }
            let (settings, monitor) =
                (Settings { prove: true, ..Settings::default() }, Monitor::default());
            let ending =
                attack::solve(&start, builder, &settings, &monitor, &mut |_, _| (0, false)).0;
            let attack::Ending::Won(solution) = ending else { continue };
            let mut text = Vec::new();
            solution.proof.unwrap().write(&mut text, None, &monitor).unwrap();
            let player = Attack::read(&text[..], &CheckLimits::default()).unwrap().unwrap();
            for _ in 0..30 {
                let mut game = start.clone();
                while game.ending().is_none() {
                    let reply = player.reply(&game);
                    assert_eq!(reply.is_some(), game.to_move() == builder, "{game:?}");
                    game.play(
                        reply.or(random.choice(Vec::from_iter(game.owned_by(None)))).unwrap(),
                    )
                    .unwrap();
                }
                assert_eq!(game.ending(), Some(Ending::Win(builder)), "{game:?}");
            }
            let other_rules = Game::new(start.board().clone(), Rules::Misere);
            assert_eq!(player.reply(&other_rules), None);
            wins[builder as usize] += 1;
        }
        assert!(wins.iter().all(|&count| count > 30), "{wins:?}");
    }
}
