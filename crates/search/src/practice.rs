//! A long search that stops to learn its game.
//!
//! The networks know little of a game whose proof is far larger than any that they were fitted on, and a poor
//! reply near the root can cost many times the whole of a good proof. So a search that shows no sign of ending
//! searches many positions of its game for a moment each, fits the networks to those, and starts again.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use parking_lot::Mutex;
use posgame_kernel::team::{Member, Team};
use posgame_kernel::words::{Reader, put_bytes};
use posgame_kernel::{Budget, Instant, Limit, Stored, Technique};
use posgame_model::Player;

use crate::evaluation::Networks;
use crate::fitting::{Example, Task, keep_within, lesson, train};
use crate::node::Outcome;
use crate::position::Position;
use crate::proof::Lemma;
use crate::searcher::{NODES_ALONE, Searcher, solve_together};
use crate::shared::Shared;

/// The tests below come to practice in a small game.
const HASTE: u32 = if cfg!(test) { 500 } else { 1 };
/// A search is first judged after so many nodes, or fewer on a board with more incidences, whose nodes are dearer.
const PATIENCE: u32 = 1_000_000 / HASTE;
const CHEAP_INCIDENCES: usize = 600;
/// If a doubling of the work leaves less than this share of the cost, the end is nearer than that of any practice.
const FALLING: f32 = 0.75;
/// Practice has so many nodes for each that the search had.
const SHARE: u32 = 2;
/// The networks have little to gain from more nodes of practice, and a search with more has too much to lose.
const MOST_NODES: u32 = 8_000_000 / HASTE;
const ROUND_NODES: u32 = 200_000 / HASTE;
/// The networks learn from one draw for so many nodes, among the examples of so many rounds.
const NODES_PER_DRAW: u32 = 2;
const ROUNDS_KEPT: usize = 7;
const RATE: f32 = 0.0015;
/// Solved positions that took so much work outlast the search's new start.
const LEAST_KEPT: u32 = 32;
/// With a smaller table there is no room for enough examples, and a few would spoil the networks.
const LEAST_BYTES: usize = 256 << 20;

pub(crate) struct Practice {
    /// The work at the root at which the search is next judged, and its cost when it last was.
    review: u32,
    cost: f32,
    rounds_done: u32,
    rounds_due: u32,
    /// The nodes of the round under way.
    spent: u64,
    /// By rounds, the latest first.
    examples: VecDeque<Vec<Example>>,
    began: Instant,
}

impl Practice {
    /// The networks have seen no wider board. A browser would have to fetch it, and has not the time.
    pub const fn is_built(width: usize) -> bool {
        width <= 2 && !cfg!(target_family = "wasm")
    }

    /// For a search that the networks steer.
    pub fn new<const W: usize>(searcher: &Searcher<W>) -> Option<Self> {
        let Shared { board, budget, .. } = searcher.shared;
        let is_fit = Self::is_built(W)
            && searcher.evaluator.uses_network()
            && budget.uses(Technique::Practice)
            && budget.settings.guide.is_none()
            && searcher.shared.table_bytes >= LEAST_BYTES;
        let patience =
            PATIENCE as usize * CHEAP_INCIDENCES / board.incidences().max(CHEAP_INCIDENCES);
        is_fit.then(|| Self {
            review: patience as u32 / 2,
            cost: f32::INFINITY,
            rounds_done: 0,
            rounds_due: 0,
            spent: 0,
            examples: VecDeque::new(),
            began: Instant::now(),
        })
    }

    /// Searches, with practice where it is due. After a limit it can be called again.
    pub fn solve<const W: usize>(
        &mut self,
        team: &mut Team<Searcher<W>>,
        start: &Position<W>,
    ) -> Result<Lemma<W>, Limit> {
        let budget = team.leader.shared.budget;
        loop {
            budget.check()?;
            if self.rounds_due > 0 {
                self.round(team, start.key.mover)?;
                continue;
            }
            let work = team.leader.work_on(start);
            if work.max(self.review.into()) > MOST_NODES.into() {
                return solve_together(team, start);
            }
            let costs = match stretch(team, start, u64::from(self.review).saturating_sub(work)) {
                Outcome::Solved(lemma) => return Ok(lemma),
                Outcome::Open(costs) => costs,
            };
            let work = team.leader.work_on(start) as u32;
            if work >= self.review {
                let cost = costs[Player::MAKER].min(costs[Player::BREAKER]);
                self.judge(team.leader.shared, work, cost);
            }
        }
    }

    fn judge<const W: usize>(&mut self, shared: &Shared<W>, work: u32, cost: f32) {
        let rounds_left = (MOST_NODES / ROUND_NODES).saturating_sub(self.rounds_done);
        let rounds = (work.saturating_mul(SHARE) / ROUND_NODES).max(1);
        if cost < FALLING * self.cost
            || rounds > rounds_left
            || !self.has_time(shared.budget, u64::from(rounds * ROUND_NODES + work))
        {
            (self.review, self.cost) = (work.saturating_mul(2), cost);
            return;
        }
        // The open positions have the old networks' costs, and their memory is needed for examples.
        shared.table.retain(|entry| entry.node().is_none() && entry.work() >= LEAST_KEPT);
        (self.rounds_due, self.cost) = (rounds, f32::INFINITY);
        self.review = (self.rounds_done + rounds) * ROUND_NODES / 2;
    }

    /// Whether the limits leave so many nodes. What a checkpoint keeps may pay in a later run.
    fn has_time(&self, budget: &Budget, nodes: u64) -> bool {
        let (settings, spent) = (budget.settings, budget.nodes().max(1));
        let time = self.began.elapsed().mul_f64(nodes as f64 / spent as f64);
        settings.checkpoint.is_some()
            || (settings.node_limit.is_none_or(|limit| spent + nodes <= limit)
                && settings.deadline.is_none_or(|deadline| Instant::now() + time <= deadline))
    }

    /// Plays a round, or what a pause has left of it, and learns from it.
    fn round<const W: usize>(
        &mut self,
        team: &mut Team<Searcher<W>>,
        mover: Player,
    ) -> Result<(), Limit> {
        let (shared, threads) = (team.leader.shared, team.leader.meter().threads);
        let (budget, practised) = (shared.budget, team.leader.evaluator.practised.clone());
        let (networks, start) = (practised.as_deref().unwrap_or(shared.networks), budget.nodes());
        if self.spent == 0 {
            self.examples.truncate(ROUNDS_KEPT - 1);
            self.examples.push_front(Vec::new());
        }
        // The examples have half of the table's memory, the lessons under way two eighths, and what it kept the rest.
        let (mut room, bytes) = (shared.table_bytes / 2, shared.table_bytes / 8 / threads);
        let end = start + u64::from(ROUND_NODES).saturating_sub(self.spent);
        let seeds = Mutex::new(Rng::with_seed(start));
        let played = team.together(|_| {
            let (mut random, mut examples, mut room) = (seeds.lock().fork(), Vec::new(), bytes);
            while budget.nodes() < end && budget.check().is_ok() {
                let own = Shared::with_share(shared.board, budget, networks, None, bytes);
                let mut lesson = lesson(&own, mover, task(&mut random), &mut random);
                keep_within(&mut room, &mut lesson.examples);
                examples.append(&mut lesson.examples);
                // A lesson that ends at once must count too.
                budget.spend(1);
            }
            examples
        });
        self.spent += budget.nodes() - start;
        self.examples[0].extend(played.into_iter().flatten());
        self.examples.iter_mut().for_each(|examples| keep_within(&mut room, examples));
        budget.check()?;

        // The last round trains longer, which averages out the noise in the labels.
        let draws = ROUND_NODES / NODES_PER_DRAW * if self.rounds_due == 1 { 2 } else { 1 };
        let (examples, mut networks) =
            (Vec::from_iter(self.examples.iter().flatten()), networks.clone());
        train(budget, &mut networks, &examples, draws as usize, RATE, start)?;
        let networks = Some(Arc::new(networks));
        team.together(|searcher| searcher.evaluator.practised.clone_from(&networks));
        (self.rounds_done, self.rounds_due) = (self.rounds_done + 1, self.rounds_due - 1);
        self.spent = 0;
        if self.rounds_due == 0 {
            self.examples.clear();
        }
        Ok(())
    }

    /// Appends where it stands, and the networks that it has made. The examples are not kept.
    pub fn save(&self, practised: Option<&Networks>, out: &mut Vec<u32>) {
        out.extend([self.review, self.cost.to_bits(), self.rounds_done, self.rounds_due]);
        put_bytes(out, &practised.map_or(Vec::new(), Networks::to_bytes));
    }

    /// Takes up what [`save`](Self::save) wrote. Networks of another shape are passed over.
    pub fn restore<const W: usize>(
        &mut self,
        leader: &mut Searcher<W>,
        words: &mut Reader,
    ) -> Option<()> {
        let [review, cost, done, due] = words.array()?;
        (done.checked_add(due)? <= MOST_NODES / ROUND_NODES).then_some(())?;
        (self.review, self.cost) = (review, f32::from_bits(cost));
        // The round that was under way is given up, or runs that are shorter than a round would never get past it.
        (self.rounds_done, self.rounds_due) = (done + due.min(1), due.saturating_sub(1));
        leader.evaluator.practised = Networks::from_bytes(&words.bytes()?).map(Arc::new);
        Some(())
    }
}

/// Most positions are too hard for their nodes. They pass on what the networks know of easier ones.
fn task(random: &mut Rng) -> Task {
    let difficulty = 10_f32.powf(2.0 + 4.5 * random.f32());
    Task {
        difficulty,
        nodes: (500 + 4 * difficulty as u64).min(3000).min(u64::from(ROUND_NODES) / 4),
    }
}

/// Searches about so many nodes.
fn stretch<const W: usize>(
    team: &mut Team<Searcher<W>>,
    start: &Position<W>,
    nodes: u64,
) -> Outcome<W> {
    if team.leader.meter().threads > 1
        && let solved @ Outcome::Solved(_) = team.leader.solve(start, NODES_ALONE)
    {
        return solved;
    }
    team.stretch(nodes, |searcher, share| searcher.solve(start, share + 1))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use posgame_kernel::checkpoint::InMemory;
    use posgame_kernel::{Budget, Monitor, Saved, Settings, Techniques};
    use posgame_model::{Game, Rules};
    use posgame_proof::{CheckLimits, check};

    use super::*;
    use crate::board::Board;
    use crate::residual::Residual;
    use crate::solve::Search;

    fn from_spec(spec: &str) -> Game {
        Game::new(posgame_games::from_spec(spec).unwrap().hypergraph, Rules::MakerBreaker)
    }

    /// Runs a task on a new search of a game.
    fn with_search<T>(
        spec: &str,
        settings: &Settings,
        task: impl FnOnce(&mut Search<1>, &Position<1>) -> T,
    ) -> T {
        let (residual, monitor) =
            (Residual::of(&from_spec(spec), || false).unwrap(), Monitor::default());
        let (board, budget) =
            (Board::new(&residual, settings.techniques), Budget::with_archive(settings, &monitor));
        let shared = Shared::new(&board, &budget, Networks::fitted());
        task(&mut Search::new(&shared, &residual), &Position::start(&board, Player::MAKER))
    }

    /// Rounds that are due whatever the search looks like.
    fn due(search: &mut Search<1>, rounds: u32) {
        let practice = search.practice.as_mut().unwrap();
        practice.cost = 0.0;
        practice.judge(search.team.leader.shared, rounds * ROUND_NODES / SHARE, 1.0);
        assert_eq!(practice.rounds_due, rounds);
    }

    fn networks(search: &Search<1>) -> Option<Vec<u8>> {
        search.team.leader.evaluator.practised.as_deref().map(Networks::to_bytes)
    }

    #[test]
    fn a_search_that_starts_again_after_practice_finds_the_same_winner() {
        let store = Arc::new(InMemory::every(Duration::from_millis(5)));
        let paused = Settings { threads: 2, checkpoint: Some(store), ..Settings::default() };
        for (spec, winner, settings) in [
            ("mnk:7,4,4", Player::BREAKER, paused),
            ("strip:12", Player::MAKER, Settings::default()),
        ] {
            with_search(spec, &settings, |search, start| {
                assert!(search.team.leader.solve(start, 100).solved().is_none());
                due(search, 3);
                assert_eq!(search.team.leader.work_on(start), 0);
                let budget = search.team.leader.shared.budget;
                assert_eq!(
                    budget.with_saves(search, |search| search.solve(start)).unwrap().winner,
                    winner
                );
                assert_ne!(networks(search).unwrap(), Networks::fitted().to_bytes());
                assert!(search.practice.as_ref().unwrap().rounds_done >= 3);
            });
        }
    }

    #[test]
    fn a_search_whose_cost_falls_or_that_has_much_to_lose_goes_on() {
        with_search("strip:12", &Settings::default(), |search, _| {
            let (shared, practice) = (search.team.leader.shared, search.practice.as_mut().unwrap());
            for (work, cost, rounds) in
                [(500, 1e6, 0), (1000, 1e5, 0), (MOST_NODES, 1e7, 0), (2000, 1e7, 10)]
            {
                practice.judge(shared, work, cost);
                assert_eq!(practice.rounds_due, rounds);
            }
        });
    }

    #[test]
    fn a_search_whose_limit_is_near_goes_on() {
        let settings = Settings { node_limit: Some(5000), ..Settings::default() };
        with_search("strip:12", &settings, |search, _| {
            let (shared, practice) = (search.team.leader.shared, search.practice.as_mut().unwrap());
            for (work, rounds) in [(2000, 0), (2000, 0), (1000, 5)] {
                practice.judge(shared, work, 1e7);
                assert_eq!(practice.rounds_due, rounds);
            }
        });
    }

    #[test]
    fn a_save_keeps_the_networks_and_opens_without_practice() {
        let settings = Settings { prove: true, ..Settings::default() };
        let (words, made) = with_search("strip:12", &settings, |search, _| {
            due(search, 3);
            search.practice.as_mut().unwrap().round(&mut search.team, Player::MAKER).unwrap();
            (search.save(), networks(search))
        });
        with_search("strip:12", &settings, |search, _| {
            assert!(search.restore(&mut Reader(&words[..words.len() - 1])).is_none());
            search.restore(&mut Reader(&words)).unwrap();
            assert!(made.is_some() && networks(search) == made);
            assert_eq!(search.practice.as_ref().unwrap().rounds_due, 1);
        });
        let techniques = Techniques::default().without(Technique::Practice);
        with_search("strip:12", &Settings { techniques, ..settings }, |search, _| {
            let mut words = Reader(&words);
            search.restore(&mut words).unwrap();
            assert!(words.0.is_empty() && networks(search).is_none());
            let saved = search.save();
            with_search(
                "strip:12",
                &Settings { prove: true, ..Settings::default() },
                |search, _| {
                    search.restore(&mut Reader(&saved)).unwrap();
                    assert!(networks(search) == made);
                },
            );
        });
    }

    #[test]
    fn a_search_comes_to_practice_by_itself_and_its_proof_is_whole() {
        let (game, monitor) = (from_spec("polyomino:snaky@7x9"), Monitor::default());
        let nodes = |techniques| {
            let settings = Settings { prove: true, techniques, ..Settings::default() };
            let (report, mut text) =
                (crate::solve(&game, &settings, &monitor).unwrap(), Vec::new());
            report.outcome.unwrap().proof.unwrap().write(&mut text, None, &monitor).unwrap();
            let claim = check(&text[..], &CheckLimits::default()).unwrap();
            assert_eq!(claim.verdict.winner(), Some(Player::BREAKER));
            report.nodes
        };
        let all = Techniques::default().without(Technique::Gadgets);
        assert_ne!(nodes(all), nodes(all.without(Technique::Practice)));
    }
}
