//! Pairings and colourings, and the proofs that there are none. `docs/pairing-certificates.md` has the rules.

use crate::game::holds_a_pair;
use crate::limits::{BALANCED_VERTICES, PAIRS_IN_SETS, within};
use crate::refutation::Formula;
use crate::weights::each_pair;
use crate::{BOTH, Game, Lines, Player, Position, Result, Vertex, paired, sorted};

pub fn verify_pairing(game: &Game, at: &Position, exists: bool, lines: &mut Lines) -> Result<()> {
    lines.budget.reserve(game.sets[0].size(), 32)?;
    let residues = Vec::from_iter(game.sets[0].iter().map(|set| at.residue(set, Player::Lead)));
    if exists {
        let partners = at.partners(paired(&lines.expect("pairs")?.list()?)?)?;
        let is_missed =
            |set: &Option<Vec<_>>| set.as_ref().is_some_and(|set| !holds_a_pair(set, &partners));
        if let Some(set) = residues.iter().position(is_missed) {
            reject!("set {set} holds no pair");
        }
    } else if lines.is_at("lrat")? {
        return refute_pairings(
            &Vec::from_iter(residues.into_iter().flatten()),
            at.owners.len(),
            lines,
        );
    } else {
        verify_counting(residues, at.owners.len(), lines)?;
    }
    lines.expect("end")?.end()
}

/// If no two vertices weigh less than the sets that hold both, pairs block at most the weight of all vertices.
fn verify_counting(
    residues: Vec<Option<Vec<Vertex>>>,
    vertices: usize,
    lines: &mut Lines,
) -> Result<()> {
    lines.expect("counting")?.end()?;
    let (of_sets, own) =
        (read_weights("set", residues.len(), lines)?, read_weights("vertex", vertices, lines)?);
    let mut sets = Vec::new();
    for (number, (residue, &weight)) in
        residues.into_iter().zip(&of_sets).enumerate().filter(|set| *set.1.1 > 0)
    {
        let Some(residue) = residue else { reject!("set {number} has a weight, but is not open") };
        sets.push((residue, weight));
    }
    each_pair(&sets, vertices, lines.budget, |[low, high], shared| {
        let both = own[low] + own[high];
        require!(
            shared <= both,
            "vertices {low} and {high} weigh {both}, but the sets that hold both {shared}"
        );
        Ok(())
    })?;
    let [sets, vertices]: [u64; 2] = [of_sets, own].map(|weights| weights.into_iter().sum());
    require!(sets > vertices, "the sets weigh {sets}, no more than the vertices' {vertices}");
    Ok(())
}

fn read_weights(what: &str, count: usize, lines: &mut Lines) -> Result<Vec<u64>> {
    let mut weights = vec![0; count];
    while let Some(mut words) = lines.optional(&format!("{what}-weight"))? {
        let weight = words.number()? as u64;
        require!(weight > 0, "a weight of 0 is given by leaving it out");
        for number in words.list()? {
            require!(number < count, "there is no {what} number {number}");
            require!(
                std::mem::replace(&mut weights[number], weight) == 0,
                "{what} {number} has two weights"
            );
        }
    }
    Ok(weights)
}

/// The formula says that each set has a chosen pair, and that each vertex is in at most one.
fn refute_pairings(sets: &[Vec<Vertex>], vertices: usize, lines: &mut Lines) -> Result<()> {
    let count = |all: usize, set: &Vec<_>| {
        all.saturating_add(set.len().saturating_mul(set.len().max(1) - 1) / 2)
    };
    lines.budget.reserve(
        within(sets.iter().fold(0, count), PAIRS_IN_SETS, "pairs in the open sets")?,
        64,
    )?;
    let pairs_in = |set: &[Vertex]| {
        Vec::from_iter((0..set.len()).flat_map(|i| set[i + 1..].iter().map(move |&v| [set[i], v])))
    };
    let pairs = sorted(sets.iter().flat_map(|set| pairs_in(set)));
    let mut formula = Formula::new(pairs.len(), lines.budget);
    for set in sets {
        formula.add(
            pairs_in(set)
                .into_iter()
                .map(|pair| pairs.partition_point(|&other| other <= pair) as i64),
        )?;
    }
    let mut pairs_at = vec![Vec::new(); vertices];
    (1..)
        .zip(&pairs)
        .for_each(|(variable, pair)| pair.iter().for_each(|&v| pairs_at[v].push(variable)));
    pairs_at.iter().try_for_each(|variables| formula.add_at_most_one(variables))?;
    formula.refute(lines)
}

pub fn verify_colouring(
    game: &Game,
    at: &Position,
    exists: bool,
    is_balanced: bool,
    lines: &mut Lines,
) -> Result<()> {
    let count = at.owners.len();
    if !exists {
        within(
            if is_balanced { count } else { 0 },
            BALANCED_VERTICES,
            "vertices to be balanced by SAT",
        )?;
        // Variable v + 1 says that vertex v is the lead's.
        let mut formula = Formula::new(count, lines.budget);
        for owner in BOTH {
            let owns = |vertex: Vertex| [1, -1][owner] * (vertex as i64 + 1);
            at.owned_by(Some(owner)).try_for_each(|vertex| formula.add([owns(vertex)]))?;
            game.sets[owner]
                .iter()
                .try_for_each(|set| formula.add(set.iter().map(|&vertex| -owns(vertex))))?;
            if is_balanced {
                formula.add_at_most(count.div_ceil(2), (0..count).map(owns))?;
            }
        }
        return formula.refute(lines);
    }
    let mut colours = Vec::from_iter(at.owners.iter().map(|owner| owner.unwrap_or(Player::Other)));
    for vertex in lines.expect("lead")?.list()? {
        colours[at.free_vertex(vertex)?] = Player::Lead;
    }
    for owner in BOTH {
        if let Some(set) =
            game.sets[owner].iter().position(|set| set.iter().all(|&v| colours[v] == owner))
        {
            reject!("set {set} has only one colour");
        }
    }
    let excess =
        (2 * colours.iter().filter(|&&colour| colour == Player::Lead).count()).abs_diff(count);
    require!(!is_balanced || excess <= 1, "one colour has {excess} more vertices than the other");
    lines.expect("end")?.end()
}
