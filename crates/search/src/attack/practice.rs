//! An attack that plays its game against itself.
//!
//! A search keeps to the hardest defence, where it proves little. Play also meets the blocker's slips, and wins
//! against those. They show the networks how this game is won. In Maker-Breaker they also go to the library,
//! where they are steps of the harder ones. In a race the tree search plays, and then advises the attack.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use parking_lot::Mutex;
use posgame_kernel::journal::Journal;
use posgame_kernel::team::{Member, Meter, Team};
use posgame_kernel::{Budget, Limit, Technique};
use posgame_model::Player;

use super::attacker::{Attacker, Shared};
use super::card::Card;
use super::field::{Field, Ground};
use super::study::{self, Style};
use super::tree::{Tree, TreeSearch, first_networks};
use crate::fitting::{Example, Lesson, Networks, keep_within, train};

/// The tests below come to practice in a small game.
const HASTE: u64 = if cfg!(test) { 40 } else { 1 };
/// The full search does better on a smaller board, with a library and in a race.
const FEWEST_VERTICES: [usize; 2] = [129, 80];
/// It ends once the builder wins less than this share of the recent games, unless the attack has advice by then.
const LEAST_WON: f32 = 0.02;
/// The games and wins that an earlier run counts for. Its library must not be given up for one unlucky round.
const CREDIT: [u32; 2] = [400, 20];
/// A race is bleak if the root's value is below this, after so many visits. If it is so at first, practice ends.
const LEAST_VALUE: f32 = 0.2;
const ROOT_VISITS: u32 = 1000;
const RATE: f32 = 0.002;

const STYLE: Style = Style { most_moves: 30, breadth: 20, has_blunders: true };

struct Schedule {
    /// It starts after so many nodes of a search.
    patience: u64,
    /// The nodes of the first round. Each has twice as many, up to the second number.
    round_nodes: [u64; 2],
    /// The search's nodes after a round, from that round's and from all so far.
    stretch: fn(u64, u64) -> u64,
    /// The networks learn from one draw for so many nodes, among the examples of so many rounds.
    nodes_per_draw: u64,
    rounds_kept: usize,
}

const WITH_LIBRARY: Schedule = Schedule {
    patience: 60_000 / HASTE,
    round_nodes: [30_000 / HASTE, 120_000 / HASTE],
    stretch: |round, _| round / 2,
    nodes_per_draw: 4,
    rounds_kept: 10,
};

/// These games prove nothing, and later ones teach less. So the search gets a growing share.
const IN_A_RACE: Schedule = Schedule {
    patience: 100_000 / HASTE,
    round_nodes: [100_000 / HASTE, 400_000 / HASTE],
    stretch: |round, all| round.max(all / 64),
    nodes_per_draw: 10,
    rounds_kept: 16,
};

pub(super) struct Practice {
    is_race: bool,
    /// The nodes that this round has, and those that it has spent.
    nodes: [u64; 2],
    /// The games, and those that the builder has won. Each round halves the earlier ones.
    games: [u32; 2],
    /// By rounds, the latest first.
    examples: VecDeque<Vec<Example>>,
    /// Those have half of this memory. The games under way have a quarter for their tables or trees, and one for their examples.
    bytes: usize,
    /// The attack's nodes at which the next round starts.
    due: u64,
    /// Whether it is worth while. `None` before the first has ended.
    pub pays: Option<bool>,
    /// Whether the tree search has little hope of a race.
    pub is_bleak: bool,
}

impl Practice {
    /// The networks have seen no wider board. A browser would have to fetch it, and has not the time.
    pub const fn is_built(width: usize) -> bool {
        width <= 8 && !cfg!(target_family = "wasm")
    }

    /// For a race, or an attack that has a library.
    pub fn new<const W: usize>(ground: &Ground<W>, budget: &Budget, bytes: usize) -> Option<Self> {
        let is_fit = Self::is_built(W)
            && ground.boards[0].vertex_count() >= FEWEST_VERTICES[usize::from(ground.is_strong)]
            && budget.uses(Technique::Practice)
            && budget.uses(Technique::Evaluation)
            && budget.settings.guide.is_none();
        let schedule = schedule(ground.is_strong);
        is_fit.then(|| Self {
            is_race: ground.is_strong,
            nodes: [schedule.round_nodes[0], 0],
            games: [0; 2],
            examples: VecDeque::from([Vec::new()]),
            bytes,
            due: schedule.patience,
            pays: None,
            is_bleak: false,
        })
    }

    /// An earlier run has come as far as practice.
    pub fn resume<const W: usize>(&mut self, shared: &Shared<W>) {
        (self.due, self.games, self.pays) = (0, CREDIT, Some(true));
        if self.is_race {
            // The few examples of a short round would spoil the networks.
            (self.due, self.nodes[0]) = (IN_A_RACE.round_nodes[1], IN_A_RACE.round_nodes[1]);
            self.take_memory(shared);
        }
    }

    /// Halves a race's table, for practice and the tree. It is whole at first, so that any save fits.
    fn take_memory<const W: usize>(&self, shared: &Shared<W>) {
        shared.set_table_share(2 * self.bytes);
    }

    /// The nodes that the search may have before the next round.
    pub fn wait(&self, budget: &Budget) -> u64 {
        if self.pays == Some(false) { u64::MAX } else { self.due.saturating_sub(budget.nodes()) }
    }

    /// Plays a round, or what a pause has left of it, and learns from it. Gives the root's win if a game finds that.
    pub fn round<const W: usize>(
        &mut self,
        team: &mut Team<Attacker<W>>,
        mover: Player,
    ) -> Result<RootWin<W>, Limit> {
        let (shared, threads) = (team.leader.shared, team.leader.meter().threads);
        let share = self.nodes[0].saturating_sub(self.nodes[1]).div_ceil(threads as u64);
        let (start, bytes) = (shared.budget.nodes(), self.bytes / 4 / threads);
        if self.is_race {
            self.take_memory(shared);
        }
        let known = shared.learned.read().clone();
        let mut networks = known.unwrap_or_else(|| {
            if self.is_race { first_networks(shared.networks) } else { shared.networks.clone() }
        });
        let seeds = Mutex::new(Rng::with_seed(start));
        let played = team.together(|attacker| {
            let mut random = seeds.lock().fork();
            play(attacker, share, bytes, |attacker| {
                if self.is_race {
                    (race(attacker, &networks, mover, bytes, &mut random), None)
                } else {
                    attack(attacker, &networks, mover, bytes, &mut random)
                }
            })
        });
        self.nodes[1] += shared.budget.nodes() - start;
        for (lessons, win) in played {
            if win.is_some() {
                return Ok(win);
            }
            for Lesson { examples, solved, .. } in lessons {
                self.games = [self.games[0] + 1, self.games[1] + u32::from(solved)];
                self.examples[0].extend(examples);
            }
        }
        self.forget();
        shared.budget.check()?;

        let schedule = schedule(self.is_race);
        // Advice, once taken, is not withdrawn.
        let is_advised = shared.is_advised();
        let mut pays = is_advised || self.games[1] as f32 >= LEAST_WON * self.games[0] as f32;
        if pays {
            let examples = Vec::from_iter(self.examples.iter().flatten());
            let draws = (self.nodes[0] / schedule.nodes_per_draw) as usize;
            train(shared.budget, &mut networks, &examples, draws, RATE, start)?;
        }
        let rounds = shared.rounds.fetch_add(1, Relaxed).wrapping_add(1);
        if let Some(tree) = shared.tree() {
            // The values of much worse networks would mislead.
            if rounds.is_power_of_two() {
                tree.retain(|_| false);
            }
            self.is_bleak = !pays || value(&mut team.leader, tree, &networks, mover)? < LEAST_VALUE;
            pays = is_advised || !self.is_bleak;
            if !pays {
                shared.set_table_share(4 * self.bytes);
            }
        }
        if pays {
            *shared.learned.write() = Some(networks);
        }
        self.examples.truncate(if pays { schedule.rounds_kept - 1 } else { 0 });
        self.examples.push_front(Vec::new());
        let now = shared.budget.nodes();
        (self.due, self.pays) = (now + (schedule.stretch)(self.nodes[0], now), Some(pays));
        self.nodes = [schedule.round_nodes[1].min(2 * self.nodes[0]), 0];
        self.games = self.games.map(|count| count / 2);
        Ok(None)
    }

    /// Keeps the latest examples that fit.
    fn forget(&mut self) {
        let mut room = self.bytes / 2;
        self.examples.iter_mut().for_each(|examples| keep_within(&mut room, examples));
    }
}

fn schedule(is_race: bool) -> Schedule {
    if is_race { IN_A_RACE } else { WITH_LIBRARY }
}

/// What the tree search makes of the root. A pause has to wait, as it does for the fitting just before.
fn value<const W: usize>(
    Attacker { shared, field, evaluator, .. }: &mut Attacker<W>,
    tree: &Tree<W>,
    networks: &Networks,
    mover: Player,
) -> Result<f32, Limit> {
    let settings = shared.budget.settings.without_pause();
    let budget = Budget::unspent(&settings, shared.budget.monitor());
    let mut search = TreeSearch::new(tree, networks, &budget, field, evaluator);
    Ok(search.search(mover, ROOT_VISITS)?.chance)
}

/// The root's win, if a game has found that.
type RootWin<const W: usize> = Option<Arc<Card<W>>>;

/// One thread's games, until they have taken so many nodes or one has won the root. The examples have so many bytes.
fn play<'a, const W: usize>(
    attacker: &mut Attacker<'a, W>,
    nodes: u64,
    mut room: usize,
    mut game: impl FnMut(&mut Attacker<'a, W>) -> (Lesson, RootWin<W>),
) -> (Vec<Lesson>, RootWin<W>) {
    let (mut lessons, mut spent, budget) = (Vec::new(), 0, attacker.shared.budget);
    while spent < nodes && budget.check().is_ok() {
        let (mut lesson, win) = game(attacker);
        if win.is_some() {
            return (lessons, win);
        }
        spent += lesson.nodes.max(1);
        keep_within(&mut room, &mut lesson.examples);
        // A game that was cut short would pass for a failure.
        lessons.extend(budget.check().is_ok().then_some(lesson));
    }
    (lessons, None)
}

/// A game of short attacks, with an empty table of so many bytes.
fn attack<const W: usize>(
    attacker: &mut Attacker<W>,
    networks: &Networks,
    mover: Player,
    bytes: usize,
    random: &mut Rng,
) -> (Lesson, RootWin<W>) {
    let shared = attacker.shared.for_a_game(networks, bytes);
    let journal = std::mem::replace(&mut attacker.journal, Journal::new(None));
    let mut player = Attacker::new(&shared, Meter::new(shared.budget, 1), journal);
    let found = study::lesson(&mut player, mover, study::difficulty(random), STYLE, random);
    attacker.journal = player.journal;
    found
}

/// A game of the tree search, with an empty tree of so many bytes.
fn race<const W: usize>(
    attacker: &mut Attacker<W>,
    networks: &Networks,
    mover: Player,
    bytes: usize,
    random: &mut Rng,
) -> Lesson {
    let Attacker { shared, evaluator, .. } = attacker;
    let (tree, mut field) = (Tree::new(bytes), Field::new(shared.ground, Default::default()));
    TreeSearch::new(&tree, networks, shared.budget, &mut field, evaluator).play(mover, random)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use posgame_kernel::checkpoint::InMemory;
    use posgame_kernel::words::Reader;
    use posgame_kernel::{Monitor, Settings, Techniques};
    use posgame_model::{Game, Rules};
    use posgame_proof::{CheckLimits, check};

    use super::*;
    use crate::attack::field::{BUILDER, Sides};
    use crate::attack::library::Library;
    use crate::attack::{Ending, evaluator, saving, solve};

    fn from_spec(spec: &str) -> Game {
        Game::new(posgame_games::from_spec(spec).unwrap().hypergraph, Rules::MakerBreaker)
    }

    /// Short rounds until one wins or shows no hope. Each goes on from the save of the last. Gives the certificate
    /// and the number of rounds.
    fn practised(spec: &str) -> (Option<Vec<u8>>, u32) {
        let game = from_spec(spec);
        let settings = Settings { prove: true, ..Settings::default() };
        let (sides, monitor) = (Sides::of(&game, BUILDER, || false).unwrap(), Monitor::default());
        let ground = Ground::<4>::new(&sides, settings.techniques);
        let listed = ground.symmetries.permutations().iter().cloned();
        let mut symmetries = Vec::from_iter(listed.chain(Library::motions(&ground)));
        let mut saved: Option<(Vec<u32>, usize, Vec<u8>)> = None;
        for round in 1..100 {
            let (budget, library) =
                (Budget::with_archive(&settings, &monitor), Library::new(&ground, 1 << 26));
            let shared = Shared {
                library: library.as_ref(),
                ..Shared::new(&ground, &budget, evaluator::fitted(), 1 << 26)
            };
            let found = || {
                (
                    shared.library.unwrap().cards().len(),
                    shared.learned.read().as_ref().unwrap().to_bytes(),
                )
            };
            let mut team = Team::new(Attacker::leader(&shared));
            if let Some((words, cards, networks)) = saved {
                saving::restore(&mut team.leader, &mut symmetries, &mut Reader(&words)).unwrap();
                assert!(found() == (cards, networks));
            }
            // Its games depend on the nodes so far.
            budget.include(round.into());
            let mut practice =
                Practice { nodes: [3000, 0], ..Practice::new(&ground, &budget, 1 << 26).unwrap() };
            if let Some(win) = practice.round(&mut team, BUILDER).unwrap() {
                let (verdict, mut text) =
                    (team.leader.verdict(BUILDER, &win, symmetries), Vec::new());
                drop(team);
                let solution =
                    crate::solve::solution(&game, sides.residuals[0].clone(), verdict, &budget);
                solution.proof.unwrap().write(&mut text, None, &monitor).unwrap();
                return (Some(text), round);
            } else if practice.pays == Some(false) {
                assert_eq!(practice.wait(&budget), u64::MAX);
                return (None, round);
            }
            let (cards, networks) = found();
            assert!(networks != evaluator::fitted().to_bytes());
            saved =
                Some((saving::save(&mut team.leader, &symmetries, Vec::new()), cards, networks));
        }
        panic!("practice did not end")
    }

    #[test]
    fn practice_alone_wins_five_in_a_row() {
        let (certificate, rounds) = practised("mnk:15,15,5");
        let claim = check(&certificate.unwrap()[..], &CheckLimits::default()).unwrap();
        assert_eq!(claim.verdict.winner(), Some(BUILDER));
        assert!(rounds > 1);
    }

    #[test]
    fn an_attack_practises_between_its_stretches_and_across_pauses() {
        let game = from_spec("mnk:15,15,5");
        let nodes = |settings: Settings| {
            let (settings, monitor, mut text) =
                (Settings { prove: true, ..settings }, Monitor::default(), Vec::new());
            let (Ending::Won(solution), nodes) =
                solve(&game, BUILDER, &settings, &monitor, &mut |_, _| (0, true))
            else {
                panic!("no win")
            };
            solution.proof.unwrap().write(&mut text, None, &monitor).unwrap();
            check(&text[..], &CheckLimits::default()).unwrap();
            nodes
        };
        let techniques = Techniques::default().without(Technique::Practice);
        assert_ne!(
            nodes(Settings::default()),
            nodes(Settings { techniques, ..Settings::default() })
        );
        let store = Arc::new(InMemory::every(Duration::from_millis(50)));
        nodes(Settings { threads: 2, checkpoint: Some(store), ..Settings::default() });
    }

    /// The attack's ending in a race after these moves, and its nodes. A win is checked.
    fn race_after(spec: &str, moves: &[&str], settings: Settings) -> (Ending, u64) {
        let mut game =
            Game::new(posgame_games::from_spec(spec).unwrap().hypergraph, Rules::MakerMaker);
        for (name, player) in moves.iter().zip(Player::BOTH.into_iter().cycle()) {
            let vertex = game.board().vertices().find(|&at| game.board().name(at) == *name);
            game.place(player, vertex.unwrap()).unwrap();
            game.set_to_move(player.opponent());
        }
        let (settings, monitor) = (Settings { prove: true, ..settings }, Monitor::default());
        let (mut ending, nodes) = solve(&game, BUILDER, &settings, &monitor, &mut |_, _| (0, true));
        if let Ending::Won(solution) = &mut ending {
            let mut text = Vec::new();
            solution.proof.take().unwrap().write(&mut text, None, &monitor).unwrap();
            let claim = check(&text[..], &CheckLimits::default()).unwrap();
            assert_eq!(claim.verdict.winner(), Some(BUILDER));
        }
        (ending, nodes)
    }

    #[test]
    fn a_race_is_advised_on_two_threads_in_little_memory_and_across_pauses() {
        let store = Arc::new(InMemory::every(Duration::from_millis(200)));
        let settings = Settings {
            threads: 2,
            memory: 96 << 20,
            checkpoint: Some(store),
            ..Settings::default()
        };
        let (ending, nodes) = race_after("mnk:15,15,5", &["h8", "h9", "g9", "h7"], settings);
        assert!(
            matches!(ending, Ending::Won(_)) && nodes > 3 * IN_A_RACE.patience,
            "{ending:?} {nodes}"
        );
    }

    #[test]
    fn a_race_that_cannot_be_won_is_given_up() {
        let limited = Settings { node_limit: Some(400_000), ..Settings::default() };
        assert!(matches!(race_after("mnk:12,12,8", &[], limited).0, Ending::Abandoned));
    }

    #[test]
    fn practice_ends_where_the_builder_never_wins() {
        assert_eq!(practised("mnk:12,12,7"), (None, 1));
    }
}
