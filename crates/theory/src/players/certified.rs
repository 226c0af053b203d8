//! The winner of a Maker-Breaker certificate, who plays by its lemmas and never searches.
//! Each move is the one in the soundness proof of `docs/certificates.md`.

use std::io::Read;

use posgame_model::{Game, Move, Player, Vertex};
use posgame_proof::{Calculus, CheckError, CheckLimits, Slot, Step, Transcript, transcribe};
use rustc_hash::FxHashMap;

use super::greedy::spare_move;

/// A step, whose premises are places in the list of all lemmas.
enum Rule {
    Set,
    Pairs(Vec<[Vertex; 2]>),
    Potential(Vec<u32>),
    Take(Vertex, usize),
    Cases(Vec<usize>, Vec<[Vertex; 2]>),
    Union(Vec<usize>),
    Image(u32, usize),
}

struct Lemma {
    rule: Rule,
    /// In increasing order.
    zone: Vec<Vertex>,
}

impl Lemma {
    fn has(&self, vertex: Vertex) -> bool {
        self.zone.binary_search(&vertex).is_ok()
    }
}

/// A lemma in use, and where on the board each of its vertices lies.
#[derive(Clone)]
struct Part {
    lemma: usize,
    places: Vec<Vertex>,
}

/// A certificate as a player.
pub struct Certified {
    transcript: Transcript,
    lemmas: Vec<Lemma>,
    conclusion: usize,
}

/// What a certificate says of a position.
pub struct Guidance {
    /// The winner's move, if it is theirs.
    pub vertex: Option<Vertex>,
    /// The vertices on which the win still rests.
    pub zone: Vec<Vertex>,
}

impl Certified {
    /// The certificate must have been verified. `None` if it uses other rules of inference.
    pub fn read(input: impl Read, limits: &CheckLimits) -> Result<Option<Self>, CheckError> {
        let (mut lemmas, mut slots) = (Vec::new(), FxHashMap::default());
        let found = transcribe(input, Calculus::MakerBreaker, limits, |transcript, slot, step| {
            lemmas.push(derive(transcript, &lemmas, &slots, step));
            slots.insert(slot, lemmas.len() - 1);
        })?;
        Ok(found.map(|(transcript, slot)| Self { transcript, lemmas, conclusion: slots[&slot] }))
    }

    /// Whose strategy it is.
    pub fn winner(&self) -> Player {
        let Transcript { winner, is_dual, .. } = self.transcript;
        if is_dual { winner.opponent() } else { winner }
    }

    /// `None` if the winner has not kept to the certificate in these legal moves.
    pub fn after(&self, moves: &[Vertex]) -> Option<Guidance> {
        let mut game = self.transcript.game.clone();
        let mut play = Play { proof: self, parts: Vec::new(), attacked: None };
        play.enter(Part { lemma: self.conclusion, places: game.board().vertices().collect() });
        for &vertex in moves {
            if game.to_move() != self.transcript.winner {
                play.meet(vertex);
            } else if play.answer(&game).is_some_and(|due| due != vertex) {
                return None;
            }
            game.play_unchecked(vertex);
        }
        let zone = play.parts.iter().flat_map(|part| play.zone(part)).collect();
        let spare = || match spare_move(&game) {
            Some((Move::Take(vertex), _)) => Some(vertex),
            _ => game.owned_by(None).next(),
        };
        let is_winners = game.to_move() == self.transcript.winner;
        Some(Guidance {
            vertex: is_winners.then(|| play.answer(&game).or_else(spare)).flatten(),
            zone,
        })
    }
}

fn derive(
    about: &Transcript,
    lemmas: &[Lemma],
    slots: &FxHashMap<Slot, usize>,
    step: Step,
) -> Lemma {
    let places = |listed: &[Slot]| Vec::from_iter(listed.iter().map(|slot| slots[slot]));
    let zone_of = |slot: &Slot| lemmas[slots[slot]].zone.iter().copied();
    let (rule, mut zone): (_, Vec<_>) = match step {
        Step::Set(set) => {
            let members = about.game.board().set(set as usize).iter().copied();
            (Rule::Set, members.filter(|&vertex| about.game.owner(vertex).is_none()).collect())
        }
        Step::Pairs(pairs) => (Rule::Pairs(pairs.into()), pairs.concat()),
        Step::Potential { zone, sets } => {
            // A set counts once, however often it is listed.
            let sets = std::collections::BTreeSet::from_iter(sets.iter().copied());
            (Rule::Potential(Vec::from_iter(sets)), zone.into())
        }
        Step::Take { vertex, then } => {
            (Rule::Take(vertex, slots[&then]), zone_of(&then).chain([vertex]).collect())
        }
        Step::Cases { lemmas: cases, dominated } => {
            let in_all = |vertex| cases.iter().all(|slot| lemmas[slots[slot]].has(vertex));
            let used = Vec::from_iter(dominated.iter().copied().filter(|pair| in_all(pair[0])));
            let zone =
                cases.iter().flat_map(zone_of).chain(used.iter().map(|pair| pair[1])).collect();
            (Rule::Cases(places(cases), used), zone)
        }
        Step::Union(parts) => {
            (Rule::Union(places(parts)), parts.iter().flat_map(zone_of).collect())
        }
        Step::Image { symmetry, of } => {
            let images = &about.symmetries[symmetry as usize];
            (Rule::Image(symmetry, slots[&of]), zone_of(&of).map(|v| images[v as usize]).collect())
        }
    };
    zone.sort_unstable();
    zone.dedup();
    zone.shrink_to_fit();
    Lemma { rule, zone }
}

struct Play<'a> {
    proof: &'a Certified,
    /// Their zones are disjoint, and none is an image or a union.
    parts: Vec<Part>,
    /// The pairing or potential in which the loser has just moved, and the lemma's name for that vertex.
    attacked: Option<(Part, Vertex)>,
}

impl<'a> Play<'a> {
    fn lemma(&self, part: &Part) -> &'a Lemma {
        &self.proof.lemmas[part.lemma]
    }

    fn zone(&self, part: &Part) -> Vec<Vertex> {
        self.lemma(part).zone.iter().map(|&vertex| part.places[vertex as usize]).collect()
    }

    fn enter(&mut self, part: Part) {
        let mut pending = vec![part];
        while let Some(part) = pending.pop() {
            match &self.lemma(&part).rule {
                Rule::Union(lemmas) => {
                    pending.extend(lemmas.iter().map(|&lemma| Part { lemma, ..part.clone() }))
                }
                &Rule::Image(symmetry, lemma) => {
                    let images = self.proof.transcript.symmetries[symmetry as usize].iter();
                    let places = images.map(|&image| part.places[image as usize]).collect();
                    pending.push(Part { lemma, places });
                }
                _ => self.parts.push(part),
            }
        }
    }

    /// Takes in a move of the loser's.
    fn meet(&mut self, taken: Vertex) {
        let within = |(at, part): (usize, &Part)| {
            let own = self.lemma(part).zone.iter().find(|&&own| part.places[own as usize] == taken);
            own.map(|&own| (at, own))
        };
        let Some((at, own)) = self.parts.iter().enumerate().find_map(within) else { return };
        let Rule::Cases(cases, dominated) = &self.lemma(&self.parts[at]).rule else {
            self.attacked = Some((self.parts[at].clone(), own));
            return;
        };
        let stronger = dominated.iter().filter(|pair| pair[0] == own).map(|pair| pair[1]);
        let avoiding = |vertex| {
            let lemma = cases.iter().find(|&&case| !self.proof.lemmas[case].has(vertex))?;
            Some((*lemma, vertex))
        };
        let (lemma, spare) =
            [own].into_iter().chain(stronger).find_map(avoiding).expect("it was verified");
        let mut places = self.parts.remove(at).places;
        places.swap(own as usize, spare as usize);
        self.enter(Part { lemma, places });
    }

    /// The winner's move. `None` if any will do.
    fn answer(&mut self, game: &Game) -> Option<Vertex> {
        let is_free = |vertex: &Vertex| game.owner(*vertex).is_none();
        if let Some((part, own)) = self.attacked.take() {
            return match &self.lemma(&part).rule {
                Rule::Pairs(pairs) => {
                    let pair = pairs.iter().find(|pair| pair.contains(&own))?;
                    Some(part.places[(pair[0] + pair[1] - own) as usize]).filter(is_free)
                }
                Rule::Potential(sets) => self.heaviest(game, &part, sets),
                _ => None,
            };
        }
        loop {
            let first = |wanted: fn(&Rule) -> bool| {
                self.parts.iter().position(|part| wanted(&self.lemma(part).rule))
            };
            let at = first(|rule| matches!(rule, Rule::Take(..)))
                .or_else(|| first(|rule| matches!(rule, Rule::Cases(..))))?;
            let part = self.parts.remove(at);
            let (vertex, lemma) = match &self.lemma(&part).rule {
                &Rule::Take(vertex, then) => (Some(part.places[vertex as usize]), then),
                Rule::Cases(cases, _) => (None, cases[0]),
                _ => unreachable!("no other is chosen"),
            };
            self.enter(Part { lemma, ..part });
            if vertex.as_ref().is_some_and(is_free) {
                return vertex;
            }
        }
    }

    fn heaviest(&self, game: &Game, part: &Part, sets: &[u32]) -> Option<Vertex> {
        let mut weights = vec![0.0; part.places.len()];
        for &set in sets {
            let inside =
                game.board().set(set as usize).iter().filter(|&&v| self.lemma(part).has(v));
            let placed = Vec::from_iter(inside.map(|&vertex| part.places[vertex as usize]));
            if placed.iter().all(|&vertex| game.owner(vertex) != Some(Player::BREAKER)) {
                let free = || placed.iter().filter(|&&vertex| game.owner(vertex).is_none());
                let weight = 0.5_f64.powi(free().count() as i32);
                free().for_each(|&vertex| weights[vertex as usize] += weight);
            }
        }
        let weighed = game.owned_by(None).filter(|&vertex| weights[vertex as usize] > 0.0);
        weighed.max_by(|&one, &other| weights[one as usize].total_cmp(&weights[other as usize]))
    }
}

#[cfg(test)]
mod tests {
    use posgame_kernel::{Monitor, Settings, Technique, Techniques};
    use posgame_model::{Ending, Hypergraph, Rules};

    use super::*;

    #[test]
    fn the_winner_of_a_certificate_beats_random_and_greedy_defences() {
        let (mut random, mut wins) = (fastrand::Rng::with_seed(1), [0; 2]);
        for _ in 0..600 {
            let (count, turn) = (2 * random.u32(4..10), random.bool());
            let mut sets = Vec::new();
            for _ in 0..random.u32(count / 3..count * 3 / 2) {
                let set = Vec::from_iter((0..5).map(|_| random.u32(..count)));
                sets.extend(turn.then(|| set.iter().map(|v| (v + count / 2) % count).collect()));
                sets.push(set);
            }
            let mut start =
                Game::new(Hypergraph::numbered(count as usize, sets).unwrap(), Rules::MakerBreaker);
            start.set_to_move(Player::BOTH[random.usize(..2)]);
            let off =
                [Technique::Pairing, Technique::Potential].into_iter().filter(|_| random.bool());
            let techniques = off.fold(Techniques::default(), Techniques::without);
            let (settings, monitor) =
                (Settings { prove: true, techniques, ..Settings::default() }, Monitor::default());
            let solution =
                posgame_search::solve(&start, &settings, &monitor).unwrap().outcome.unwrap();
            let mut text = Vec::new();
            solution.proof.unwrap().write(&mut text, None, &monitor).unwrap();
            let player = Certified::read(&text[..], &CheckLimits::default()).unwrap().unwrap();
            for _ in 0..30 {
                let (mut game, mut moves) = (start.clone(), Vec::new());
                while game.ending().is_none() {
                    let own = match spare_move(&game) {
                        Some((Move::Take(vertex), _)) if random.bool() => vertex,
                        _ => random.choice(Vec::from_iter(game.owned_by(None))).unwrap(),
                    };
                    moves.push(player.after(&moves).unwrap().vertex.unwrap_or(own));
                    game.play(moves[moves.len() - 1]).unwrap();
                }
                assert_eq!(
                    game.ending(),
                    Some(Ending::Win(player.winner())),
                    "{moves:?} {start:?}"
                );
            }
            wins[player.winner() as usize] += 1;
        }
        assert!(wins.iter().all(|&count| count > 50), "{wins:?}");
    }
}
