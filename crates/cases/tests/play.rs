//! Plays every line of a case analysis out, as a reader would, against every move of the opponent's.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use posgame_cases::{End, Plan, analyse, image, rows};
use posgame_kernel::{Budget, Monitor, Settings};
use posgame_model::{Game, Hypergraph, Move, Order, Player, Question, Rules, Turns, Vertex};

type Key = (Vec<Option<Player>>, Player, Option<[Vertex; 2]>, Turns, Question);

fn key(game: &Game, question: Question) -> Key {
    let owners = game.board().vertices().map(|vertex| game.owner(vertex)).collect();
    (owners, game.to_move(), game.offer(), game.turns().clone(), question)
}

fn minimax(game: &Game, question: Question, known: &mut HashMap<Key, bool>) -> bool {
    if let Some(answer) = question.answer_at(game).or(known.get(&key(game, question)).copied()) {
        return answer;
    }
    let wanted = game.to_move() == question.seeker;
    let gets_it = game.legal_moves().into_iter().any(|step| {
        let mut next = game.clone();
        let question = question.after(&mut next, step).unwrap();
        minimax(&next, question, known) == wanted
    });
    known.insert(key(game, question), gets_it == wanted);
    gets_it == wanted
}

/// The real game. `frame` carries its vertices to those of the text, and `pooled` are counted as the opponent's.
#[derive(Clone)]
struct Table {
    game: Game,
    question: Question,
    frame: Vec<Vertex>,
    pooled: Vec<Move>,
}

struct Reader {
    prover: Player,
    answer: bool,
    known: HashMap<Key, bool>,
    seen: HashSet<(Key, Vec<Vertex>, Vec<Move>, usize)>,
    pools: usize,
}

impl Table {
    fn after(&self, step: Move) -> Self {
        let mut next = self.clone();
        next.question =
            self.question.after(&mut next.game, step).expect("the text's move is legal");
        next
    }

    fn real(&self, step: Move) -> Move {
        let back = |image| self.frame.iter().position(|&own| own == image).unwrap() as Vertex;
        image(step, &Vec::from_iter(self.game.board().vertices().map(back)))
    }

    fn turned(mut self, symmetry: &[Vertex]) -> Self {
        self.frame.iter_mut().for_each(|vertex| *vertex = symmetry[*vertex as usize]);
        self
    }
}

impl Reader {
    fn loses_at_once(&self, table: &Table) -> bool {
        let is_won = |table: &Table| table.question.answer_at(&table.game) == Some(self.answer);
        let can_win =
            || table.game.legal_moves().into_iter().any(|step| is_won(&table.after(step)));
        is_won(table) || table.game.to_move() == self.prover && can_win()
    }

    fn play(&mut self, plan: &Plan, table: &Table) {
        let state = (
            key(&table.game, table.question),
            table.frame.clone(),
            table.pooled.clone(),
            &raw const *plan as usize,
        );
        if let Some(answer) = table.question.answer_at(&table.game) {
            return assert_eq!(answer, self.answer);
        } else if !self.seen.insert(state) {
            return;
        }
        let replies = || table.game.legal_moves().into_iter().map(|step| (step, table.after(step)));
        match plan {
            Plan::Play(step, rest) => {
                assert_eq!(table.game.to_move(), self.prover);
                self.play(rest, &table.after(table.real(*step)));
            }
            Plan::Like(symmetry, earlier) => self.play(earlier, &table.clone().turned(symmetry)),
            Plan::End(End::Fork(_) | End::Stuck) => {
                assert!(replies().all(|(_, next)| self.loses_at_once(&next)))
            }
            Plan::End(end) => {
                // Only a set that is counted as blocked can leave the real game undecided.
                assert!(*end != End::Decided || !table.pooled.is_empty());
                if let (End::Pairs(pairs), Rules::MakerBreaker | Rules::MakerMaker) =
                    (end, table.game.rules())
                {
                    for (_, set) in table.game.open_sets_of(self.prover.opponent()) {
                        let set =
                            Vec::from_iter(set.iter().map(|&vertex| table.frame[vertex as usize]));
                        assert!(
                            pairs.iter().any(|pair| pair.iter().all(|vertex| set.contains(vertex)))
                        );
                    }
                } else {
                    assert_eq!(minimax(&table.game, table.question, &mut self.known), self.answer);
                }
            }
            Plan::Forced(forced, rest) => {
                for (step, next) in replies() {
                    if step == table.real(*forced) {
                        self.play(rest, &next)
                    } else {
                        assert!(self.loses_at_once(&next))
                    }
                }
            }
            Plan::Cases(cases) => {
                for (step, mut next) in replies() {
                    let is_idle = table.pooled.contains(&step);
                    let told = if is_idle { cases[0].moves[0] } else { image(step, &table.frame) };
                    let imaged = |case: &posgame_cases::Case| {
                        case.images.iter().position(|(own, _)| *own == told)
                    };
                    let Some(case) = cases
                        .iter()
                        .find(|case| case.moves.contains(&told) || imaged(case).is_some())
                    else {
                        assert!(self.loses_at_once(&next), "{step:?} has no case");
                        continue;
                    };
                    if let Some(at) = imaged(case) {
                        next = next.turned(&case.images[at].1);
                    }
                    let counted = if case.is_pooled {
                        &case.moves[..]
                    } else {
                        &[told][..usize::from(is_idle)]
                    };
                    next.pooled.extend(Vec::from_iter(counted.iter().map(|&step| next.real(step))));
                    next.pooled.sort_unstable();
                    self.pools += usize::from(case.is_pooled);
                    self.play(&case.plan, &next);
                }
            }
        }
    }
}

/// Returns the number of lines, and how often a pool was entered.
fn analyse_and_play(game: &Game, question: Question, answer: bool, work: f64) -> (usize, usize) {
    let (settings, monitor) = (Settings::default(), Monitor::default());
    let plan = analyse(game, (question, answer), work, &Budget::unspent(&settings, &monitor));
    let plan = plan.unwrap().unwrap().expect("the game is small");
    let prover = if answer { question.seeker } else { question.seeker.opponent() };
    let mut reader =
        Reader { prover, answer, known: HashMap::new(), seen: HashSet::new(), pools: 0 };
    let frame = game.board().vertices().collect();
    reader.play(&plan, &Table { game: game.clone(), question, frame, pooled: Vec::new() });
    (rows(&plan, game).len(), reader.pools)
}

#[test]
fn the_wins_on_two_designs_are_short_and_right() {
    for (spec, rules, seeker, most) in [
        ("transversal:4,4", Rules::MakerBreaker, Player::BREAKER, 30),
        ("affine:2,4", Rules::MakerMaker, Player::Lead, 30),
    ] {
        let game = Game::new(posgame_games::from_spec(spec).unwrap().hypergraph, rules);
        let (lines, _) = analyse_and_play(&game, Question { seeker, within: None }, true, 0.5);
        assert!(lines <= most, "{spec} takes {lines} lines");
    }
}

#[test]
fn moves_far_from_the_play_are_pooled() {
    let pools = ["mnk:5,5,4", "polyomino:T4@6x5", "progression:4@15"].map(|spec| {
        let game =
            Game::new(posgame_games::from_spec(spec).unwrap().hypergraph, Rules::MakerBreaker);
        analyse_and_play(&game, Question { seeker: Player::MAKER, within: None }, true, 0.1).1
    });
    assert!(pools.iter().any(|&count| count > 0));
}

#[test]
fn every_line_of_a_random_game_works_under_each_rule_set() {
    let mut branched = 0;
    for seed in 0..700 {
        let mut rng = Rng::with_seed(seed);
        let (rules, count) = (Rules::ALL[seed as usize % 7], rng.u32(5..=8));
        let set = |_| Vec::from_iter((0..rng.usize(2..=4)).map(|_| rng.u32(..count)));
        let mut sets = Vec::from_iter((0..count / 2 + seed as u32 % 3).map(set));
        if seed % 2 == 0 {
            sets.extend(
                sets.clone()
                    .iter()
                    .map(|set| set.iter().map(|vertex| count - 1 - vertex).collect()),
            );
        }
        sets.retain(|set| set.iter().any(|&vertex| vertex != set[0]));
        let mut game = Game::new(Hypergraph::numbered(count as usize, sets).unwrap(), rules);
        if rules.takes_bias() && seed % 5 == 0 {
            game.set_turns(Turns { bias: [rng.u32(1..=2), rng.u32(1..=2)], ..Turns::default() });
        } else if rules.takes_bias() && seed % 5 == 1 {
            game.set_order(Order::new(count as usize, &[[0, 1], [count - 1, count - 2]]).ok());
        }
        for seeker in Player::BOTH {
            let question = Question { seeker, within: (seed % 3 == 0).then(|| rng.u32(1..=3)) };
            let answer = minimax(&game, question, &mut HashMap::new());
            branched += usize::from(analyse_and_play(&game, question, answer, 0.05).0 > 2);
        }
    }
    assert!(branched > 100, "{branched}");
}
