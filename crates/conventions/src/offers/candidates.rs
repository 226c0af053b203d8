//! The offers that are worth trying, in order.

use posgame_kernel::{Bits, Budget, Technique};
use posgame_model::Rules;

use super::position::{Position, Split, picker_builds};
use crate::reduced::{Weights, is_below};

/// An offer, as the answer to it that looks worse for Picker.
pub(super) struct Candidate {
    pub split: Split,
    /// Whether the other answer needs a search too.
    pub has_second_answer: bool,
    /// The potential after the first answer.
    pub potential: f64,
}

/// Whether the potential after some offer shows that nothing will be built.
///
/// A set with k free vertices weighs 2^-k. The two answers to an offer leave, on average, at most
/// the weight that there was, so Picker's opponent can keep it from growing. A built set weighs 1.
pub(super) fn is_too_light<const W: usize>(
    potential: f64,
    position: &Position<W>,
    rules: Rules,
    budget: &Budget,
) -> bool {
    picker_builds(rules)
        && !position.has_clock(false)
        && budget.uses(Technique::Potential)
        && is_below(potential, 1.0)
}

/// In Chooser-Picker, an offer that is as good as any for Picker.
fn forced_offer<const W: usize>(
    position: &Position<W>,
    stronger: &[Bits<W>],
    budget: &Budget,
) -> Option<Bits<W>> {
    let techniques = budget.settings.techniques;
    // Chooser wins if the vertices of a set of two are not offered together. So that offer must
    // come, and it is best made now: Picker then knows its answer.
    let small_set = || position.sets[0].sets().iter().copied().find(|set| set.len() == 2);
    // An offer of two vertices that lie in the same sets blocks those sets, and costs nothing.
    let twins = || {
        position.vertices.iter().find_map(|one| {
            let others = stronger[one as usize].without(one);
            let twin = others.iter().find(|&other| stronger[other as usize].has(one))?;
            Some(Bits::EMPTY.with(one).with(twin))
        })
    };
    let is_forced = techniques.has(Technique::Forced) && !position.has_clock(true);
    let has_twins = techniques.has(Technique::Twins) && position.clock.is_none();
    (is_forced.then(small_set).flatten()).or_else(|| has_twins.then(twins).flatten())
}

/// How the potential changes with each answer to each offer.
struct Changes {
    /// What a vertex adds by turning red rather than blue, were it coloured alone.
    redness: Vec<f64>,
    /// The weight of the sets that hold both of two vertices, in rows of `redness.len()`.
    shared: Vec<f64>,
}

impl Changes {
    fn new<const W: usize>(position: &Position<W>, weights: &Weights, count: usize) -> Self {
        let mut changes = Self { redness: vec![0.0; count], shared: vec![0.0; count * count] };
        for (sign, family) in [1.0, -1.0].into_iter().zip(&position.sets) {
            for &set in family.sets() {
                let weight = weights.of(set);
                for high in set.iter() {
                    changes.redness[high as usize] += sign * weight;
                    for low in set.iter().take_while(|&low| low < high) {
                        changes.shared[low as usize * count + high as usize] += weight;
                    }
                }
            }
        }
        changes
    }

    fn of(&self, split: Split) -> f64 {
        let [red, blue] =
            split.map(|side| side.map_or(0.0, |vertex| self.redness[vertex as usize]));
        let shared = match split {
            [Some(one), Some(other)] => {
                self.shared[one.min(other) as usize * self.redness.len() + one.max(other) as usize]
            }
            _ => 0.0,
        };
        red - blue - shared
    }
}

/// The offers in a position whose vertices are all below `count`, the most promising first.
pub(super) fn candidates<const W: usize>(
    position: &Position<W>,
    rules: Rules,
    weights: &Weights,
    count: usize,
    budget: &Budget,
) -> Vec<Candidate> {
    let techniques = budget.settings.techniques;
    let [for_red, for_blue] =
        position.sets.each_ref().map(|family| family.stronger_vertices(position.vertices, count));
    let forced =
        (!picker_builds(rules)).then(|| forced_offer(position, &for_red, budget)).flatten();
    let (live, dead) = forced.map_or((position.vertices, position.dead), |pair| (pair, 0));
    let sides: Vec<_> = live.iter().map(Some).chain((0..dead.min(2)).map(|_| None)).collect();

    // Of two answers, one that gives each colour its stronger vertex builds at least as soon.
    let builds_sooner = |split: Split| match split {
        [Some(red), Some(blue)] => {
            for_red[blue as usize].has(red) && for_blue[red as usize].has(blue)
        }
        [Some(_), None] => position.sets[1].is_empty(),
        [None, blue] => blue.is_none(),
    };
    let potential: f64 = position.sets.iter().map(|family| weights.total(family)).sum();
    let changes = Changes::new(position, weights, count);
    let mut candidates = Vec::new();
    for (index, &one) in sides.iter().enumerate().take(live.len() as usize + 1) {
        // The second dead vertex is only there to be offered beside the first.
        let partners = if one.is_some() { live.len() as usize + 1 } else { usize::MAX };
        for &other in sides.iter().take(partners).skip(index + 1) {
            if one.is_none() && !position.rewards_stalling(rules) {
                continue;
            }
            let mut answers = [[one, other], [other, one]];
            let sorted = techniques.has(Technique::Dominance)
                && (builds_sooner(answers[1]) || builds_sooner(answers[0]));
            let is_heavier_first = match sorted {
                true => builds_sooner(answers[0]),
                false => changes.of(answers[0]) > changes.of(answers[1]),
            };
            if is_heavier_first == picker_builds(rules) {
                answers.reverse();
            }
            let potential = potential + changes.of(answers[0]);
            if !is_too_light(potential, position, rules, budget) {
                candidates.push(Candidate {
                    split: answers[0],
                    has_second_answer: !sorted,
                    potential,
                });
            }
        }
    }
    if let Some(guide) = &budget.settings.guide {
        let weights = guide.weights(count, position.sets.each_ref().map(|family| family.sets()));
        let weight = |offer: &Candidate| {
            offer.split.iter().flatten().map(|&v| weights[v as usize]).sum::<f32>()
        };
        candidates.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    } else if techniques.has(Technique::Evaluation) {
        let sign = if picker_builds(rules) { -1.0 } else { 1.0 };
        candidates
            .sort_by(|one, other| (sign * one.potential).total_cmp(&(sign * other.potential)));
    }
    candidates
}
