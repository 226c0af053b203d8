//! Applies random steps to small games. The checker must accept and derive
//! exactly what the specification does, and every lemma must survive being played out.

use std::collections::HashMap;

use fastrand::Rng;
use posgame_model::{Game, Player, Vertex};
use posgame_proof::{CheckLimits, LemmaChecker, LemmaClaim, Slot, Step};

use crate::naive::{image, maker_wins, mask, members, random_game};

const SLOTS: u32 = 6;

/// A lemma in masks; Breaker's core is a mask of set numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Plain {
    core: u32,
    zone: u32,
    first: bool,
}

/// The rules as `docs/certificates.md` words them, with no thought for speed.
struct Specification {
    free: u32,
    /// The number and residue of each open set.
    open: Vec<(u32, u32)>,
    symmetry: Vec<Vertex>,
    slots: HashMap<Slot, Plain>,
}

impl Specification {
    fn new(game: &Game, symmetry: Vec<Vertex>) -> Self {
        let open = game.open_sets().map(|(index, set)| (index as u32, mask(set))).collect();
        Self { free: mask(game.owned_by(None)), open, symmetry, slots: HashMap::new() }
    }

    fn sets_where(&self, test: impl Fn(u32) -> bool) -> u32 {
        mask(self.open.iter().filter(|&&(_, residue)| test(residue)).map(|&(index, _)| index))
    }

    fn residues(&self, sets: u32) -> Vec<u32> {
        self.open.iter().filter(|(index, _)| sets >> index & 1 == 1).map(|set| set.1).collect()
    }

    fn closed(&self, sets: u32, zone: u32) -> Plain {
        let core = self.sets_where(|f| self.residues(sets).iter().any(|e| e & zone & !f == 0));
        Plain { core, zone, first: false }
    }

    fn all_free(&self, vertices: u32) -> Option<u32> {
        (vertices & !self.free == 0).then_some(vertices)
    }

    fn premises(&self, slots: &[Slot]) -> Option<Vec<Plain>> {
        slots.iter().map(|slot| self.slots.get(slot).copied()).collect()
    }

    fn derive(&self, winner: Player, step: Step) -> Option<Plain> {
        let maker = winner == Player::MAKER;
        match step {
            Step::Set(index) => {
                let &residue = self.residues(1 << index).first()?;
                maker.then_some(Plain { core: residue, zone: residue, first: false })
            }
            Step::Take { vertex, then } => {
                let stone = self.all_free(1 << vertex)?;
                let then = self.slots.get(&then).filter(|lemma| !lemma.first)?;
                let through = self.sets_where(|set| set & stone != 0);
                let core = if maker { then.core & !stone } else { then.core | through };
                Some(Plain { core, zone: then.zone | stone, first: true })
            }
            Step::Image { of, .. } => {
                let of = self.slots.get(&of)?;
                let moved = |set| image(set, &self.symmetry);
                let is_image = |f| self.residues(of.core).into_iter().any(|e| moved(e) == f);
                let core = if maker { moved(of.core) } else { self.sets_where(is_image) };
                Some(Plain { core, zone: moved(of.zone), first: of.first })
            }
            Step::Cases { lemmas, dominated } => {
                let cases = self.premises(lemmas)?;
                let common = cases.iter().map(|case| case.zone).reduce(|a, b| a & b)?;
                let zone = cases.iter().fold(0, |zone, case| zone | case.zone);
                if maker {
                    let core = cases.iter().fold(common, |core, case| core | case.core);
                    return dominated.is_empty().then_some(Plain { core, zone, first: false });
                }
                let mut core = cases.iter().fold(u32::MAX, |core, case| core & case.core);
                let (mut strong_ones, mut answered) = (0, 0);
                for [weak, strong] in dominated.iter().map(|pair| pair.map(|v| 1 << v)) {
                    if weak & common != 0 {
                        strong_ones |= self.all_free(strong)?;
                        core &= !self.sets_where(|set| set & weak != 0 && set & strong == 0);
                        answered |= if strong & common == 0 { weak } else { 0 };
                    }
                }
                (answered == common).then(|| self.closed(core, zone | strong_ones))
            }
            _ if maker => None,
            Step::Pairs(pairs) => {
                let zone = self.all_free(mask(pairs.concat()))?;
                let core = self.sets_where(|set| pairs.iter().any(|&pair| mask(pair) & !set == 0));
                let disjoint = zone.count_ones() as usize == 2 * pairs.len();
                disjoint.then_some(Plain { core, zone, first: false })
            }
            Step::Potential { zone, sets } => {
                let (zone, sets) = (self.all_free(mask(zone.to_vec()))?, mask(sets.to_vec()));
                let mut distinct = self.residues(sets);
                distinct.sort_unstable();
                distinct.dedup();
                let weight = |vertex: u32| -> u32 {
                    let through = distinct.iter().filter(|&set| set & vertex == vertex);
                    through.map(|set| 256 >> (set & zone).count_ones()).sum()
                };
                let heaviest = members(zone).map(|vertex| weight(1 << vertex)).max().unwrap_or(0);
                let all_open = sets & !self.sets_where(|_| true) == 0;
                (all_open && weight(0) + heaviest < 256).then(|| self.closed(sets, zone))
            }
            Step::Union(lemmas) => {
                let nothing = Plain { core: 0, zone: 0, first: false };
                self.premises(lemmas)?.into_iter().try_fold(nothing, |a, b| {
                    let fits = a.zone & b.zone == 0 && !(a.first && b.first);
                    let first = a.first || b.first;
                    fits.then_some(Plain { core: a.core | b.core, zone: a.zone | b.zone, first })
                })
            }
        }
    }

    /// Plays out the worst position in which the lemma promises a win.
    fn is_true(&self, winner: Player, Plain { core, zone, first }: Plain) -> bool {
        let holds = |to_move| match winner {
            Player::MAKER => maker_wins(&self.residues(u32::MAX), core, zone & !core, to_move),
            Player::BREAKER => !maker_wins(&self.residues(core), !zone, zone, to_move),
        };
        self.all_free(zone).is_some() && holds(winner) && (first || holds(winner.opponent()))
    }

    /// Whether the checker confirms a lemma, and none that says a little more.
    fn is_derived(
        &self,
        winner: Player,
        lemma: Plain,
        slot: Slot,
        checker: &mut LemmaChecker,
    ) -> bool {
        let mut confirms = |Plain { core, zone, first }| {
            let [core, zone] = [core, zone].map(|mask| members(mask).collect());
            checker.confirm(slot, &LemmaClaim { core, zone, first }).is_ok()
        };
        let changes = match winner {
            Player::MAKER => lemma.core,
            Player::BREAKER => self.sets_where(|_| true) & !lemma.core,
        };
        confirms(lemma)
            && confirms(Plain { first: false, ..lemma }) != lemma.first
            && members(changes).all(|bit| !confirms(Plain { core: lemma.core ^ 1 << bit, ..lemma }))
    }
}

/// Room for the lists of one step.
#[derive(Default)]
struct StepLists {
    vertices: Vec<Vertex>,
    sets: Vec<u32>,
    slots: Vec<Slot>,
    pairs: Vec<[Vertex; 2]>,
}

fn random_step<'a>(rng: &mut Rng, game: &Game, lists: &'a mut StepLists) -> Step<'a> {
    let (vertices, sets) = (game.board().vertices(), 0..game.board().set_count() as u32 + 1);
    let mut pair = || [rng.u32(vertices.clone()), rng.u32(vertices.clone())];
    lists.pairs = vec![pair(), pair(), pair(), pair()];
    lists.pairs.truncate(rng.usize(..=4));
    lists.vertices = vertices.clone().filter(|_| rng.u8(..4) > 0).collect();
    lists.sets = (0..rng.usize(..=3)).map(|_| rng.u32(sets.clone())).collect();
    lists.slots = (0..rng.usize(..=3)).map(|_| rng.u32(..SLOTS)).collect();
    match rng.u8(..12) {
        0 => Step::Set(rng.u32(sets)),
        1 => Step::Pairs(&lists.pairs),
        2 | 3 => Step::Potential { zone: &lists.vertices, sets: &lists.sets },
        4 | 5 => Step::Take { vertex: rng.u32(vertices), then: rng.u32(..SLOTS) },
        6 => Step::Cases { lemmas: &lists.slots, dominated: &[] },
        7..=9 => Step::Cases { lemmas: &lists.slots, dominated: &lists.pairs },
        10 => Step::Union(&lists.slots),
        _ => Step::Image { symmetry: 0, of: rng.u32(..SLOTS) },
    }
}

#[test]
fn every_derived_lemma_is_as_specified_and_true() {
    let mut accepted = HashMap::new();
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let (game, symmetry) = random_game(&mut rng);
        let claimed = Player::BOTH[usize::from(seed % 3 > 0)];
        let mut specification = Specification::new(&game, symmetry.clone());
        let mut lists = StepLists::default();
        let trial = |checker: &mut LemmaChecker| {
            for _ in 0..150 {
                let (slot, step) = (rng.u32(..SLOTS), random_step(&mut rng, &game, &mut lists));
                let (expected, outcome) =
                    (specification.derive(claimed, step), checker.step(slot, step));
                assert_eq!(
                    outcome.is_ok(),
                    expected.is_some(),
                    "seed {seed}: {step:?}, {outcome:?}"
                );
                let Some(expected) = expected else { continue };
                specification.slots.insert(slot, expected);
                assert!(specification.is_true(claimed, expected), "seed {seed}: {step:?}");
                let rule: String =
                    format!("{step:?}").chars().take_while(|c| c.is_alphabetic()).collect();
                *accepted.entry((claimed, rule)).or_insert(0) += 1;
                // Looking at a lemma closes it, so some must reach the next step unseen.
                if !matches!(step, Step::Potential { .. }) || rng.bool() {
                    assert!(
                        specification.is_derived(claimed, expected, slot, checker),
                        "seed {seed}: {step:?}"
                    );
                }
            }
            Ok(())
        };
        LemmaChecker::lend(&game, claimed, &[&symmetry], &CheckLimits::default(), trial).unwrap();
    }
    assert_eq!(accepted.len(), 4 + 6, "each winner uses all of their rules");
    assert!(accepted.values().all(|&count| count > 2000), "{accepted:?}");
}
