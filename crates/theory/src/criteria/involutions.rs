//! Strategy stealing and mirror strategies.

use std::rc::Rc;

use posgame_kernel::automorphisms;
use posgame_model::{Game, Player, Rules, Vertex, counted};
use posgame_proof::{Theorem, turns};
use rustc_hash::FxHashSet;

use super::subject::Subject;
use crate::{Argument, Effort, Halt, Plan};

/// On a board of up to this size, up to so many of its symmetries are tried as mirrors.
const MOST_MEMBERS: usize = 20_000;
const MOST_SYMMETRIES: usize = 256;

pub(super) fn stealing(subject: &Subject) -> Option<Argument> {
    let (argument, Subject { game, sets, .. }) =
        subject.begin("strategy-stealing", &[Rules::MakerMaker], true)?;
    let (thief, victim) = (game.to_move(), game.to_move().opponent());
    let [own, theirs] = [thief, victim].map(|player| &sets[player as usize]);
    let lacking = if Rc::ptr_eq(own, theirs) {
        0
    } else {
        let own: FxHashSet<_> = own.sets.iter().collect();
        theirs.sets.iter().filter(|set| !own.contains(set)).count()
    };
    let smallest = turns::smallest_later(&game, thief).min(turns::next(&game, thief));
    let largest = turns::largest(&game, victim);
    let [thiefs, victims] = [thief, victim].map(|player| argument.title(player));
    let argument = (argument.noting("sets_lacking", lacking).noting("smallest_turn", smallest))
        .noting("other_largest_turn", largest);
    Some(if lacking > 0 {
        argument.saying(format!("{thiefs}, to move, lacks {lacking} of {victims}'s open sets."))
    } else if smallest < largest {
        argument
            .saying(format!("{thiefs} has a turn of {smallest}, and {victims} one of {largest}."))
    } else {
        let words = format!(
            "{thiefs} moves next, has all of {victims}'s sets and no smaller turns, and so could \
             steal a winning strategy."
        );
        argument.saying(words).ruling_out(&game, vec![(victim, Theorem::Stealing(Vec::new()))])
    })
}

pub(super) fn mirror(subject: &Subject, effort: &Effort) -> Result<Option<Argument>, Halt> {
    let Some((argument, subject)) = subject.begin("mirror", &[Rules::Misere], false) else {
        return Ok(None);
    };
    let (game, subject) = (&subject.game, &subject);
    let (board, free) = (game.board(), game.owned_by(None).count());
    let prover = if free % 2 == 1 { game.to_move() } else { game.to_move().opponent() };
    let (argument, title) = (argument.clone().noting("free", free), argument.title(prover));
    // Reversing the order of the vertices reflects a grid or a cube in its centre.
    let reversal = std::iter::once(board.vertices().rev().collect());
    let others = std::iter::once_with(|| symmetries(game)).flatten();
    for images in reversal.chain(others) {
        effort.poll()?;
        let swaps = swaps_of(&images, game, subject);
        if free - 2 * swaps.len() <= 1 && protects(prover, &swaps, subject) {
            let words = format!(
                "A symmetry splits the free vertices into {}{}. {title} answers each move with its \
                 image, and so never completes a set first.",
                counted(swaps.len(), "pair", "pairs"),
                if free % 2 == 1 { " and one more, to start with" } else { "" },
            );
            let plan = Some(Plan::Mirror(prover, swaps.clone()));
            let argument = Argument { plan, ..argument.noting("pairs", swaps.len()).saying(words) };
            let theorems = vec![(prover.opponent(), Theorem::Mirror(swaps))];
            return Ok(Some(argument.ruling_out(game, theorems)));
        }
    }
    Ok(Some(argument.saying("No symmetry was found that pairs off the free vertices.")))
}

fn symmetries(game: &Game) -> Vec<Vec<Vertex>> {
    let board = game.board();
    if board.vertex_count() + board.sets().map(<[Vertex]>::len).sum::<usize>() > MOST_MEMBERS {
        return Vec::new();
    }
    let mut sets: Vec<_> = board.sets().map(<[Vertex]>::to_vec).collect();
    sets.sort_unstable();
    sets.dedup();
    automorphisms(board.vertex_count(), &sets, MOST_SYMMETRIES)
}

/// The free vertices that a permutation exchanges, and then in any order those left in no set.
fn swaps_of(images: &[Vertex], game: &Game, subject: &Subject) -> Vec<[Vertex; 2]> {
    let partner = |vertex: Vertex| {
        let image = images[vertex as usize];
        let is_swap = image != vertex && images[image as usize] == vertex;
        (is_swap && game.owner(image).is_none()).then_some(image)
    };
    let is_dead = |v: Vertex| subject.sets.iter().all(|sets| sets.through[v as usize].is_empty());
    let idle: Vec<_> =
        game.owned_by(None).filter(|&v| partner(v).is_none() && is_dead(v)).collect();
    let swaps = game.owned_by(None).filter_map(|v| Some([v, partner(v)?])).filter(|[v, w]| v < w);
    swaps.chain(idle.as_chunks().0.iter().copied()).collect()
}

/// Whether each set of the prover's holds a pair, or has its image among the opponent's.
fn protects(prover: Player, swaps: &[[Vertex; 2]], subject: &Subject) -> bool {
    let partners = crate::players::partners(swaps, &subject.game);
    let theirs: FxHashSet<_> = subject.sets[prover.opponent() as usize].sets.iter().collect();
    subject.sets[prover as usize].sets.iter().all(|set| {
        let mut image: Vec<_> = set.iter().filter_map(|&v| partners[v as usize]).collect();
        image.sort_unstable();
        image.iter().any(|vertex| set.binary_search(vertex).is_ok()) || theirs.contains(&image)
    })
}
