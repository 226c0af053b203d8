//! Whether the lead's open sets have a pairing, and what that decides.

use posgame_conventions::Ask;
use posgame_model::{Conclusion, Game, Player, Rules, Vertex, counted};
use posgame_pairings::{Crowd, Finding, Method, Report, pairing_winner, private_pairs};
use posgame_proof::{Obstacle, Theorem, Verdict, Weights, turns};

use super::subject::Subject;
use crate::argument::unless;
use crate::open_sets::OpenSets;
use crate::{Argument, Effort, Halt, Plan, Proof, goal};

/// An explanation looks for a pairing in so many rounds, if the sets hold at most so many pairs.
const ROUNDS: u32 = 2;
const MOST_PAIRS: u64 = 200_000;

/// Finds a pairing that blocks the lead, or shows that there is none.
pub fn find_pairing(game: &Game, effort: &Effort) -> Result<Argument, Halt> {
    let argument = goal::on_sets(game, Conclusion::Pairing, |sets| search(sets, None, effort))?;
    let is_ruled_out = argument.verdict == Some(Verdict::NoPairing);
    let Some(pairs) = is_ruled_out.then(|| makers_pairing(game, effort)).flatten() else {
        return Ok(argument);
    };
    let named = |pair: &[Vertex; 2]| pair.map(|vertex| game.board().name(vertex)).join("/");
    let words = format!(
        "{} has a pairing, and meets the goal with any one vertex of each pair: {}.",
        argument.title(Player::MAKER),
        if pairs.is_empty() {
            "none is needed".into()
        } else {
            Vec::from_iter(pairs.iter().map(named)).join(" ")
        }
    );
    Ok(argument.saying(words))
}

/// Finds pairs of which any one vertex each gives Maker a set, or shows that there are none. The argument is
/// about the dual game, so in it the players have changed places.
pub fn find_makers_pairing(game: &Game, effort: &Effort) -> Result<Argument, Halt> {
    if game.rules() != Rules::MakerBreaker {
        return Err(Halt::Refused(
            "only under maker-breaker does the builder have a pairing".into(),
        ));
    }
    let known = game.dual(Conclusion::Play);
    let dual = match known.clone() {
        Some(dual) => dual,
        None => (goal::listed(game, Conclusion::Play)?.transversal())
            .map_err(|cause| Halt::Refused(format!("for this, {cause}")))?,
    };
    let found = search(&dual, None, effort)?;
    let is_won = found.verdict == Some(Verdict::Win(Player::BREAKER));
    let proof = match found.proof.clone().filter(|_| is_won) {
        Some(proof) if known.is_some() => {
            Some(proof.lifted(game, &Verdict::Win(Player::MAKER), true))
        }
        // The checker lists no transversals, so the win gets a proof of its own.
        Some(_) if effort.settings.prove => {
            effort.solve(game, Ask::Value, None)?.and_then(|won| won.proof)
        }
        _ => None,
    };
    let players = [Player::BREAKER, Player::MAKER].map(|player| game.player_name(player));
    let argument = Argument { players, proof, reason: String::new(), ..found.clone() };
    let words = format!(
        "The sets here are those with which {} stops the goal.",
        argument.title(Player::Lead)
    );
    Ok(argument.saying(words).saying(found.reason))
}

/// A pairing of the cuts, if a short search finds one.
fn makers_pairing(game: &Game, effort: &Effort) -> Option<Vec<[Vertex; 2]>> {
    let dual = game.dual(Conclusion::Play)?;
    match search_briefly(&dual, &OpenSets::of(&dual, Player::Lead), effort)?.plan? {
        Plan::Pairs(pairs) => Some(pairs),
        _ => None,
    }
}

fn search_briefly(game: &Game, open: &OpenSets, effort: &Effort) -> Option<Argument> {
    let pairs = open.sizes.iter().map(|(&r, count)| u64::from(r).pow(2) / 2 * count);
    (pairs.sum::<u64>() <= MOST_PAIRS).then(|| search(game, Some(ROUNDS), effort).ok())?
}

fn search(game: &Game, rounds: Option<u32>, effort: &Effort) -> Result<Argument, Halt> {
    let argument = Argument::new("pairing", game);
    let report = effort.pairings(rounds, |settings| posgame_pairings::find(game, settings))?;
    let Some(Report { finding, method }) = report else {
        return Ok(argument.saying("A short search neither finds a pairing nor rules one out."));
    };
    let obstacle = match finding {
        Finding::Pairs(pairs) => {
            let count = counted(pairs.len(), "pair", "disjoint pairs");
            return Ok(paired(
                argument.saying(format!("Every open set holds a pair. It takes {count}.")),
                game,
                pairs,
            ));
        }
        Finding::None(obstacle) => obstacle,
    };
    let argument = match (&obstacle, method) {
        (_, Method::SmallSet) => argument.saying("An open set has fewer than two free vertices."),
        (Some(Obstacle::Counting(weights)), _) => {
            let [sets, vertices] = weights.totals();
            let argument = argument.noting("set_weight", sets).noting("vertex_weight", vertices);
            argument.saying(format!(
                "Counting: there are weights under which no pair weighs less than the sets that it \
                 blocks, yet all sets weigh {sets} and all vertices only {vertices}."
            ))
        }
        _ => argument.saying("The SAT solver refutes every choice of pairs."),
    };
    Ok(unpaired(argument, game, obstacle))
}

/// The search as a criterion. It is not made if an earlier one has the answer.
pub(super) fn by_search(
    subject: &Subject,
    is_wanted: bool,
    earlier: &[Argument],
    effort: &Effort,
) -> Argument {
    let blank = Argument::new("pairing", &subject.game);
    let settles = |argument: &&Argument| {
        argument.verdict == Some(Verdict::NoPairing)
            || matches!(argument.plan, Some(Plan::Pairs(_)))
    };
    if let Some(known) = earlier.iter().find(settles) {
        let (verdict, proof, plan) =
            (known.verdict.clone(), known.proof.clone(), known.plan.clone());
        let words = format!("No search is needed after `{}`.", known.name);
        return Argument { verdict, proof, plan, ..blank }.saying(words);
    }
    let found = is_wanted.then(|| search_briefly(&subject.game, &subject.sets[0], effort));
    found.flatten().unwrap_or_else(|| blank.saying("No pairing was searched for to the end."))
}

pub(super) fn hall(subject: &Subject, effort: &Effort) -> Result<Argument, Halt> {
    let (game, open) = (&subject.game, &subject.sets[0]);
    let (set_count, live) = (open.sets.len(), open.live());
    let hall = Argument::new("hall", game).noting("sets", set_count).noting("vertices", live);
    let matched =
        effort.pairings(None, |limits| private_pairs(open.through.len(), &open.sets, limits));
    Ok(match matched?.expect("a matching has no rounds") {
        Ok(pairs) => {
            let words = format!("Each open set, of {set_count}, can have two vertices of its own.");
            paired(hall.saying(words), game, pairs)
        }
        Err(Crowd { sets, vertices }) => {
            hall.noting("crowded_sets", sets).noting("crowded_vertices", vertices).saying(format!(
                "For {} there {} only {}, not two for each.",
                counted(sets, "open set", "open sets"),
                if vertices == 1 { "is" } else { "are" },
                counted(vertices, "vertex", "vertices")
            ))
        }
    })
}

/// Hall's condition, Hales and Jewett's case of it, and the co-degree bound.
pub(super) fn counting(subject: &Subject, effort: &Effort) -> Result<[Argument; 3], Halt> {
    let (game, open, hall) = (&subject.game, &subject.sets[0], hall(subject, effort)?);
    let (size, degree) = (open.smallest().unwrap_or(0), open.degree());
    let holds = size as usize >= 2 * degree;
    let start = if holds { hall.clone() } else { Argument::new("", game) };
    let blank =
        Argument { name: "hales-jewett", numbers: Vec::new(), reason: String::new(), ..start };
    let hales_jewett = blank.noting("size", size).noting("degree", degree).saying(format!(
        "The size of the smallest open set, {size}, is {}at least twice the most sets through a \
         vertex, {degree}.",
        unless(holds)
    ));
    Ok([hall, hales_jewett, co_degree(subject, effort)?])
}

fn co_degree(subject: &Subject, effort: &Effort) -> Result<Argument, Halt> {
    let (game, open) = (&subject.game, &subject.sets[0]);
    let (sets, vertices, co_degree) = (open.sets.len(), open.live(), open.co_degree(effort)?);
    let blocked = co_degree as usize * vertices / 2;
    let argument = (Argument::new("co-degree", game).noting("co_degree", co_degree))
        .noting("vertices", vertices)
        .noting("sets", sets)
        .saying(format!(
            "A pair blocks at most {}, so pairs among {vertices} live vertices block at most \
             {blocked}, {}fewer than the {sets} that are open.",
            counted(co_degree as usize, "set", "sets"),
            unless(blocked < sets)
        ));
    if blocked >= sets {
        return Ok(argument);
    }
    let is_counted = |number: usize| open.numbers.binary_search(&(number as u32)).is_ok();
    let weights = Weights {
        sets: game.open_sets().map(|(number, _)| 2 * u32::from(is_counted(number))).collect(),
        vertices: open.through.iter().map(|sets| co_degree * u32::from(!sets.is_empty())).collect(),
    };
    Ok(unpaired(argument, game, Some(Obstacle::Counting(weights))))
}

fn unpaired(argument: Argument, game: &Game, obstacle: Option<Obstacle>) -> Argument {
    let proof = obstacle.map(|obstacle| written(game, Finding::None(Some(obstacle))));
    Argument { verdict: Some(Verdict::NoPairing), proof, ..argument }
}

/// Whether a pairing would say anything of who wins.
pub(crate) fn pairs_may_decide(game: &Game) -> bool {
    pairing_winner(game).is_some()
        || game.rules() == Rules::MakerMaker && turns::largest(game, Player::Lead) == 1
}

/// Whether each of a player's open sets holds one of some disjoint pairs.
pub(crate) fn blocks(pairs: &[[Vertex; 2]], game: &Game, owner: Player) -> bool {
    let mut partners = vec![None; game.board().vertex_count()];
    pairs.iter().for_each(|&[one, other]| partners[one as usize] = Some(other));
    game.open_sets_of(owner).all(|(_, set)| {
        set.iter().filter_map(|&v| partners[v as usize]).any(|v| set.binary_search(&v).is_ok())
    })
}

/// Concludes as much from a pairing as the rules and the turns allow.
pub(crate) fn paired(argument: Argument, game: &Game, pairs: Vec<[Vertex; 2]>) -> Argument {
    let plan = Some(Plan::Pairs(pairs.clone()));
    let argument = Argument { plan, ..argument.noting("pairs", pairs.len()) };
    let is_slow = |player| turns::largest(game, player) == 1;
    let is_in_play = game.turns().first_moves.is_none() && game.ending().is_none();
    if game.rules() == Rules::MakerMaker && is_in_play && is_slow(Player::Lead) {
        let is_blocked = |&player: &Player| is_slow(player) && blocks(&pairs, game, player);
        let blocked = Player::BOTH.into_iter().filter(is_blocked);
        return argument
            .ruling_out(game, blocked.map(|p| (p, Theorem::Pairs(pairs.clone()))).collect());
    }
    let verdict = Some(pairing_winner(game).map_or(Verdict::Pairing, Verdict::Win));
    let proof = match game.is_plain() {
        // As a lemma, it can be part of a larger proof.
        true => posgame_search::Proof::of_pairs(game, &pairs).into(),
        false => written(game, Finding::Pairs(pairs)),
    };
    Argument { verdict, proof: Some(proof), ..argument }
}

pub(crate) fn written(game: &Game, finding: Finding) -> Proof {
    let game = game.clone();
    Proof::new(move |out, name, _| finding.write(&game, name, out))
}
