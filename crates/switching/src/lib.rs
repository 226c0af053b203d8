//! Lehman's theorem: the game on a matroid is decided by packing as many free elements as can be
//! into two independent sets. `docs/switching.md` gives the method.
//!
//! This crate is internal to `posgame` and makes no promise of stability.

#![forbid(unsafe_code)]

mod forests;
mod oracle;
mod packing;

use posgame_model::{Game, Matroid, Player, Vertex};
use posgame_proof::{SpanProof, Witness};

use self::forests::Forests;
use self::oracle::Exchanges;
use self::packing::Packing;

/// Who wins, and why.
#[derive(Clone, Debug)]
pub struct Decision {
    /// The winner under perfect play.
    pub winner: Player,
    /// A move for the player to move, which wins if any does. `None` if nothing is free.
    pub best_move: Option<Vertex>,
    /// The winner's witness.
    pub proof: SpanProof,
}

/// Decides a position with one stone a turn, on a matroid. `None` once `is_stopped`.
pub fn decide(game: &Game, matroid: &Matroid, is_stopped: &dyn Fn() -> bool) -> Option<Decision> {
    let makers = Vec::from_iter(game.owned_by(Some(Player::MAKER)));
    let free = Vec::from_iter(game.owned_by(None));
    let Matroid::Graphic { nodes, .. } = *matroid else {
        let is_independent = |set: &[Vertex]| matroid.rank(set.iter().copied()) == set.len();
        return decide_by_oracle(
            matroid.elements().end,
            &is_independent,
            [&makers, &free],
            game.to_move(),
            is_stopped,
        );
    };
    let mut forests = Forests::new(matroid, nodes, &makers);
    fill(&mut forests, &free, is_stopped)?;
    Some(match matroid.target() {
        Some(target) => for_target(&mut forests, &free, target, game.to_move()),
        None => for_base(
            &mut forests,
            &free,
            matroid.full_rank() - matroid.rank(makers.iter().copied()),
            game.to_move(),
        ),
    })
}

/// The same for the bases of any matroid on `0..size`, given Maker's elements and the free ones.
pub fn decide_by_oracle(
    size: Vertex,
    is_independent: &dyn Fn(&[Vertex]) -> bool,
    [makers, free]: [&[Vertex]; 2],
    mover: Player,
    is_stopped: &dyn Fn() -> bool,
) -> Option<Decision> {
    let mut exchanges = Exchanges::new(size, is_independent, makers);
    fill(&mut exchanges, free, is_stopped)?;
    let others = Vec::from_iter((0..size).filter(|element| !makers.contains(element)));
    let needed = exchanges.rank(&others);
    Some(for_base(&mut exchanges, free, needed, mover))
}

fn fill(packing: &mut impl Packing, free: &[Vertex], is_stopped: &dyn Fn() -> bool) -> Option<()> {
    free.iter().try_for_each(|&element| (!is_stopped()).then(|| _ = packing.insert(element)))
}

fn sets(packing: &impl Packing, among: &[Vertex]) -> [Vec<Vertex>; 2] {
    [0, 1].map(|set| {
        among.iter().copied().filter(|&element| packing.set_of(element) == Some(set)).collect()
    })
}

/// Takes out the first of some elements with which those before it pass a test that more never fail.
fn take_first(elements: &mut Vec<Vertex>, test: impl Fn(&[Vertex]) -> bool) -> Vertex {
    let failing =
        Vec::from_iter(1..=elements.len()).partition_point(|&count| !test(&elements[..count]));
    elements.remove(failing)
}

/// Maker takes an element of `whole` that makes up for the one that `short` lacks.
fn mended(packing: &impl Packing, short: Vec<Vertex>, mut whole: Vec<Vertex>) -> SpanProof {
    let first = take_first(&mut whole, |some| packing.rank(&[&short, some].concat()) > short.len());
    SpanProof { first: Some(first), witness: Witness::Bases([short, whole]) }
}

/// With no move of its own, a witness stays good after any move of the winner's in it.
fn decision(winner: Player, proof: SpanProof, useful: Option<Vertex>, free: &[Vertex]) -> Decision {
    Decision { winner, best_move: proof.first.or(useful).or(free.first().copied()), proof }
}

/// Maker needs so many more elements.
fn for_base(packing: &mut impl Packing, free: &[Vertex], needed: usize, mover: Player) -> Decision {
    let mut both = sets(packing, free);
    both.sort_by_key(Vec::len);
    let (rigid, loose): (Vec<_>, Vec<_>) =
        free.iter().partition(|&&element| packing.is_rigid(element));
    let (useful, [short, whole]) = (loose.first().or(both[1].first()).copied(), both);
    let (winner, proof) = match 2 * needed - short.len() - whole.len() {
        0 => (Player::MAKER, SpanProof { first: None, witness: Witness::Bases([short, whole]) }),
        1 if mover == Player::MAKER => (Player::MAKER, mended(packing, short, whole)),
        _ => (Player::BREAKER, SpanProof { first: None, witness: Witness::Concede(rigid) }),
    };
    decision(winner, proof, useful, free)
}

/// If not even one copy of the target fits, Maker wins; if two do, Breaker; and otherwise the mover.
fn for_target(
    packing: &mut impl Packing,
    free: &[Vertex],
    target: Vertex,
    mover: Player,
) -> Decision {
    fn parted(packing: &mut impl Packing, free: &[Vertex]) -> (Vec<Vertex>, Vec<Vertex>) {
        free.iter().partition(|&&element| packing.is_rigid(element))
    }
    let spans_target = |packing: &dyn Fn(&[Vertex]) -> usize, some: &[Vertex]| {
        packing(&[some, &[target]].concat()) == packing(some)
    };
    if !packing.insert(target) {
        let (rigid, _) = parted(packing, free);
        let bases = sets(packing, &rigid);
        // The last edge that a path needs.
        let test = |some: &[Vertex]| spans_target(&|set| packing.rank(set), some);
        let useful = (!test(&[])).then(|| take_first(&mut bases[0].clone(), test));
        return decision(
            Player::MAKER,
            SpanProof { first: None, witness: Witness::Bases(bases) },
            useful,
            free,
        );
    }
    let (rigid, loose) = parted(packing, free);
    let takes_two = packing.insert(target + 1);
    let other = 1 - packing.set_of(target).expect("it has been inserted");
    let mut forests = sets(packing, &loose);
    if takes_two {
        let proof = SpanProof { first: None, witness: Witness::Forests(forests) };
        return decision(Player::BREAKER, proof, loose.first().copied(), free);
    }
    let proof = if mover == Player::MAKER {
        let (rigid, _) = parted(packing, free);
        let mut bases = sets(packing, &rigid);
        bases.swap(1, other);
        let [short, whole] = bases;
        mended(packing, short, whole)
    } else {
        let test =
            |some: &[Vertex]| spans_target(&|set| packing.rank(set), &[&rigid, some].concat());
        SpanProof {
            first: Some(take_first(&mut forests[other], test)),
            witness: Witness::Forests(forests),
        }
    };
    decision(mover, proof, None, free)
}
