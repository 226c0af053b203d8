//! Maker's chance under random turns: the share of the colourings of the free vertices in which
//! Maker owns a set. `docs/strategy-certificates.md` proves that the two are equal.

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::game::goal::Groups;
use crate::weights::Weighing;
use crate::{
    Budget, Game, Lists, Player, Position, Result, Vertex, is_subset, push_packed, sorted,
};

/// A number divided by 2 to the power of another.
type Share = (BigUint, u64);

/// What is left to do. In the end each family leaves on a stack the chance that Maker owns none of its sets.
enum Task {
    Split(Lists),
    /// This family is connected, and none of its sets holds another.
    Branch(Lists),
    Multiply,
    /// Averages two shares, and remembers the result under this key.
    Average(Vec<u8>),
}

/// The chance in lowest terms. `branch` names a vertex of each family that is met for the first time.
pub fn makers_chance(
    game: &Game,
    at: &Position,
    budget: &Budget,
    mut branch: impl FnMut(&Lists) -> Result<Vertex>,
) -> Result<String> {
    let bytes = |family: &Lists| 256 + 64 * family.size();
    let booked = |family: Lists| budget.reserve(1, bytes(&family)).map(|()| family);
    let open = game.sets[0].iter().filter_map(|set| at.residue(set, Player::Lead));
    let mut tasks = vec![Task::Split(booked(open.collect())?)];
    let (mut known, mut shares) = (HashMap::<Vec<u8>, Share>::new(), Vec::<Share>::new());
    while let Some(task) = tasks.pop() {
        if let Task::Split(family) | Task::Branch(family) = &task {
            budget.release(bytes(family));
            budget.spend(16 * family.size())?;
        }
        match task {
            Task::Split(family) if family.iter().any(<[_]>::is_empty) => {
                shares.push((0_u8.into(), 0))
            }
            Task::Split(family) => {
                shares.push((1_u8.into(), 0));
                for part in parts(&family, budget)?.into_iter().rev() {
                    tasks.extend([Task::Multiply, Task::Branch(booked(part)?)]);
                }
            }
            Task::Branch(family) => {
                let mut key = Vec::with_capacity(family.size());
                family
                    .iter()
                    .flat_map(|set| set.iter().map(|v| v + 1).chain([0]))
                    .for_each(|n| push_packed(&mut key, n));
                if let Some(share) = known.get(&key) {
                    shares.push(share.clone());
                    continue;
                }
                let vertex = branch(&family)?;
                require!(
                    family.items.contains(&vertex),
                    "vertex {vertex} is in none of the sets that are left"
                );
                let rest =
                    |set: &[Vertex]| Vec::from_iter(set.iter().copied().filter(|&v| v != vertex));
                let makers = booked(family.iter().map(rest).collect())?;
                let breakers =
                    booked(family.iter().filter(|set| !set.contains(&vertex)).map(rest).collect())?;
                budget.reserve(1, 256 + key.capacity())?;
                tasks.extend([Task::Average(key), Task::Split(breakers), Task::Split(makers)]);
            }
            Task::Multiply | Task::Average(_) => {
                let [(a, i), (b, j)] =
                    [(); 2].map(|()| shares.pop().expect("earlier tasks left two shares"));
                budget.spend((i + j) as usize)?;
                if let Task::Average(key) = task {
                    let most = i.max(j);
                    let mean = ((a << (most - i)) + (b << (most - j)), most + 1);
                    budget.reserve(1, most as usize / 2)?;
                    known.insert(key, mean.clone());
                    shares.push(mean);
                } else {
                    shares.push((a * b, i + j));
                }
            }
        }
    }
    let (count, halvings) = shares.pop().expect("the first task left a share");
    let whole = BigUint::from(1_u8) << halvings;
    Ok(fraction(&whole - count, whole))
}

/// In lowest terms, how many distinct sets Maker can expect to own if the free vertices go at random.
pub fn expected_sets(game: &Game, at: &Position, budget: &Budget) -> Result<String> {
    budget.reserve(game.sets[0].count(), 64)?;
    let open =
        sorted(game.sets[0].iter()).into_iter().filter_map(|set| at.residue(set, Player::Lead));
    let sizes = Vec::from_iter(open.map(|residue| (residue.len(), 0..0)));
    Weighing::HALVING
        .exactly(sizes.into_iter(), 0, budget)
        .map(|weights| fraction(weights.total, weights.unit))
}

/// The denominator is a power of 2.
fn fraction(top: BigUint, bottom: BigUint) -> String {
    let common = top.trailing_zeros().unwrap_or(u64::MAX).min(bottom.bits() - 1);
    let (top, bottom) = (top >> common, bottom >> common);
    if bottom.bits() == 1 { top.to_string() } else { format!("{top}/{bottom}") }
}

/// The connected parts of the minimal sets, all in lexicographic order. No set is empty.
fn parts(family: &Lists, budget: &Budget) -> Result<Vec<Lists>> {
    let (sets, mut minimal) = (sorted(family.iter()), Vec::new());
    for &set in &sets {
        // A subset starts with one of the set's own vertices.
        let before = |vertex| sets.partition_point(|other| other[0] < vertex);
        let others = set.iter().flat_map(|&vertex| &sets[before(vertex)..before(vertex + 1)]);
        let mut work = 0;
        let is_inside = |other: &&[Vertex]| other.len() < set.len() && is_subset(other, set);
        minimal
            .extend((!others.inspect(|other| work += other.len()).any(is_inside)).then_some(set));
        budget.spend(work)?;
    }
    let members =
        sorted(minimal.iter().enumerate().flat_map(|(at, set)| set.iter().map(move |&v| (v, at))));
    let mut groups = Groups::new(minimal.len());
    members
        .windows(2)
        .filter(|two| two[0].0 == two[1].0)
        .for_each(|two| _ = groups.unite(two[0].1, two[1].1));
    let grouped = sorted((0..minimal.len()).map(|at| (groups.lowest(at), at)));
    let part =
        |part: &[(usize, usize)]| part.iter().map(|&(_, at)| minimal[at].iter().copied()).collect();
    Ok(grouped.chunk_by(|one, other| one.0 == other.0).map(part).collect())
}
