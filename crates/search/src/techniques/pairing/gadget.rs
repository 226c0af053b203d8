//! A pairing with a gadget: a small game of its own, on vertices that the pairs leave.
//!
//! Where a pairing lacks one stone, each of Maker's moves may have an answer: a stone and a pairing
//! without that vertex. A pair that all the answers share is played as a pair, so a move in it needs none.
//! Each answer is a repair of the one before, which is far cheaper than a node of the search.

use std::sync::Arc;

use posgame_kernel::{Bits, Cpu};

use super::Pairings;
use super::attempt::{Attempt, Pairing, Pairs, TAKEN};
use crate::outline::Outline;
use crate::techniques::zones::keep_needed;

/// Repairs are steered away from the shared pairs, since one that is broken needs two more answers, and from the
/// moves that have no answer yet.
const SHARED_TOLL: i32 = 150;
const UNANSWERED_TOLL: i32 = 4;

/// The words of the widest board. Sets of vertices are a small part of the work, so one width serves all.
const WIDEST: usize = crate::residual::MAX_VERTICES / 64;

pub(crate) struct Gadget {
    pub shared: Pairs,
    /// Every move outside the shared pairs leaves one of these intact. Each lists only its other pairs.
    /// There are none if the shared pairs block every set.
    pub answers: Vec<Pairing>,
}

pub(super) fn find<const S: usize>(
    cpu: Cpu,
    outline: &Outline,
    pairings: &mut Pairings,
    repairs: u32,
) -> Option<Gadget> {
    let mut attempt = Attempt::<S>::new(outline, true, pairings);
    let Pairings { last, nearest, clues, random, .. } = pairings;
    let (mut answers, mut shared) = (Vec::new(), Pairs::new());
    let mut in_all = Bits::<WIDEST>::FULL;
    while let Some(answer) = attempt.complete(cpu, repairs, random) {
        if answer.stone.is_none() {
            *last = answer.clone();
            return Some(Gadget { shared: answer.pairs, answers: Vec::new() });
        }
        if answers.is_empty() {
            shared.clone_from(&answer.pairs);
        }
        shared.retain(|&pair| attempt.has_pair(pair));
        in_all &= answer.zone();
        answers.push(answer);

        let paired: Bits<WIDEST> = shared.iter().flatten().copied().collect();
        let unanswered = in_all - paired;
        // The strongest move is the likeliest to have no answer.
        let Some(strongest) = unanswered.iter().max_by_key(|&vertex| attempt.degree(vertex)) else {
            last.clone_from(&answers[answers.len() - 1]);
            answers.iter_mut().for_each(|answer| answer.pairs.retain(|&[end, _]| !paired.has(end)));
            let mut zoned =
                Vec::from_iter(answers.into_iter().map(|answer| (answer.zone(), answer)));
            let needed = keep_needed(&mut zoned, Bits::<WIDEST>::FULL, |&(zone, _)| zone);
            let answers = zoned.into_iter().take(needed).map(|(_, answer)| answer).collect();
            return Some(Gadget { shared, answers });
        };
        attempt.restart(|vertex| match vertex {
            _ if vertex == strongest => TAKEN,
            _ if paired.has(vertex) => SHARED_TOLL,
            _ if unanswered.has(vertex) => UNANSWERED_TOLL,
            _ => 0,
        });
    }
    if let Some((missed, seen)) = attempt.miss(answers.len()) {
        (*nearest, *clues) = (Some(Arc::new(answers.last().cloned().unwrap_or(missed))), seen);
    }
    if let Some(answer) = answers.pop() {
        *last = answer;
    }
    None
}
