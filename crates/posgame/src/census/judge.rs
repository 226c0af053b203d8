//! Solves one line, and applies the filters to it.

use posgame_conventions::Ask;
use posgame_games::{Line, line_of_sets, neighbour_masks};
use posgame_kernel::{Instant, Technique};
use posgame_model::{self as model, Conclusion, Player as Side};
use posgame_search::SmallGame;

use super::proofs::Source;
use super::rival::{consult, forces_set};
use super::{Census, Entry, started_by};
use crate::{Game, Outcome, Result};

/// On more edges a goal seldom has few enough sets for the small search.
const MOST_VERTICES_LISTED: usize = 24;

impl Census {
    pub(super) fn judge(&self, line: Line) -> Entry {
        let graph = line.graph.cloned().map(Box::new);
        let mut entry = Entry {
            line: line.number,
            text: line.text.into(),
            graph,
            starts: self.starters.len(),
            ..Entry::default()
        };
        let mut disagrees = self.rival.is_none();
        if let Some(winners) =
            (self.is_plain_domination && disagrees).then(|| self.domination(line)).flatten()
        {
            entry.outcomes = winners.map(|side| Some(Outcome::Win(self.sample.player_of(side))));
        } else {
            match self.game(line) {
                Ok(game) => disagrees |= self.solve(&game, &mut entry),
                Err(error) => (entry.is_bad, entry.remark) = (true, Some(error.to_string())),
            }
        }
        let fails =
            |(at, expected): &(usize, Outcome)| entry.outcomes[*at].as_ref() != Some(expected);
        entry.is_kept = entry.is_bad
            || entry.is_unknown
            || (disagrees && (self.expected.is_empty() || self.expected.iter().any(fails)));
        entry
    }

    /// Staller wants a closed neighbourhood, and the sets through a node are its own.
    fn domination(&self, line: Line) -> Option<[Side; 2]> {
        let mut masks = [0; 64];
        let sets = neighbour_masks(line.text, &mut masks).filter(|_| line.graph.is_none())?;
        sets.iter_mut().zip(0..).for_each(|(set, node)| *set |= 1 << node);
        let [first, second] = SmallGame::new(sets, sets, self.solver.techniques).maker_wins()?;
        Some([second, first].map(|staller_wins| Side::BOTH[usize::from(staller_wins)]))
    }

    /// Says whether the rival disagrees.
    fn solve(&self, game: &Game, entry: &mut Entry) -> bool {
        let start = Instant::now();
        let solver = || self.solver.remaining(start);
        let has_empty_set = game.board().sets().any(<[_]>::is_empty);
        entry.remark = game
            .warnings()
            .next()
            .or(has_empty_set.then_some("it has an empty set, which is built already"))
            .map(String::from);
        let is_quick = game.ask == Ask::Value && matches!(self.source, Source::Search);
        let (small, mut disagrees) =
            (is_quick.then(|| self.small(&game.position)).flatten(), false);
        entry.sets = self
            .vertices
            .filter(|_| line_of_sets(&entry.text).is_none())
            .map(|_| game.board().sets().map(Vec::from).collect());
        for (at, &starter) in self.starters.iter().enumerate() {
            let game = started_by(game, starter);
            let line = entry.line;
            let answer =
                |game: &Game, is_rivals| self.source.answer((line, at, is_rivals), game, &solver());
            let own = match small {
                Some(winners) => Ok(Outcome::Win(game.player_of(winners[at]))),
                None => answer(&game, false).map(|(outcome, length)| {
                    entry.lengths[at] = length;
                    outcome
                }),
            };
            entry.outcomes[at] = entry.known(own);
            if let Some((found, forces)) = self
                .rival
                .and_then(|rival| {
                    consult(rival, &game, &solver(), |game| Ok(answer(game, true)?.0)).transpose()
                })
                .map(split)
            {
                entry.rivals[at] = entry.known(found);
                let own = entry.outcomes[at].as_ref().and_then(|own| {
                    forces_set(own, game.position.rules(), game.players()[1].name())
                });
                disagrees |= own.zip(forces).is_some_and(|(own, rivals)| own != rivals);
            }
        }
        disagrees
    }

    /// The winners when the lead starts and when the other does.
    fn small(&self, game: &model::Game) -> Option<[Side; 2]> {
        let (techniques, count) = (self.solver.techniques, game.board().vertex_count());
        let is_listed = game.is_plain() && count <= 64;
        let can_list =
            game.is_plain_goal() && game.property().is_some() && count <= MOST_VERTICES_LISTED;
        (techniques.has(Technique::Small) && (is_listed || can_list)).then_some(())?;
        let dual =
            techniques.has(Technique::Duality).then(|| game.dual(Conclusion::Result)).flatten();
        let (maker, listed) = if let Some(dual) = dual {
            (Side::Other, dual)
        } else {
            (Side::Lead, game.listed(Conclusion::Result).ok()?)
        };
        (listed.board().set_count() <= 64).then_some(())?;
        let sets = Vec::from_iter(
            listed.board().sets().map(|set| set.iter().map(|vertex| 1u64 << vertex).sum::<u64>()),
        );
        let through =
            Vec::from_iter((0..count).map(|vertex| {
                sets.iter().zip(0..).map(|(set, at)| (set >> vertex & 1) << at).sum()
            }));
        let wins = SmallGame::new(&sets, &through, techniques).maker_wins()?;
        Some(Side::BOTH.map(|starter| {
            if wins[usize::from(starter != maker)] { maker } else { maker.opponent() }
        }))
    }
}

impl Entry {
    /// Notes why there is no result, if there is none.
    fn known(&mut self, found: Result<Outcome>) -> Option<Outcome> {
        let cause = match found {
            Ok(Outcome::Unknown(limit)) => limit.to_string(),
            Ok(outcome) => return Some(outcome),
            Err(error) => error.to_string(),
        };
        (self.is_unknown, self.remark) = (true, Some(cause));
        None
    }
}

fn split(found: Result<(Outcome, Option<bool>)>) -> (Result<Outcome>, Option<bool>) {
    let forces = found.as_ref().ok().and_then(|found| found.1);
    (found.map(|found| found.0), forces)
}
