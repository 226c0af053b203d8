//! Between the solver's games and the checker's, which has rules of play of its own.

use std::fmt::Display;
use std::rc::Rc;

use posgame_check::game::{self as checker, Header, Position, goal};
use posgame_check::lattice::Plane;
use posgame_check::{Bits, CheckError, CheckErrorKind, Lists, Result};
use posgame_model::lattice::{LatticeBoard, LatticeGame};
use posgame_model::{
    Field, Game, Goal, Graph, Hypergraph, Matroid, Move, Network, Order, Player, Property,
    Question, Rules, Shape, Titles, Turns,
};

use crate::{Aim, LatticeVerdict, Verdict};

/// The checker counts in machine words, and reads no number that does not fit into 32 bits.
pub fn narrowed(numbers: &[usize]) -> Vec<u32> {
    numbers.iter().map(|&number| number as u32).collect()
}

pub fn widened(numbers: &[u32]) -> Vec<usize> {
    numbers.iter().map(|&number| number as usize).collect()
}

pub fn to_pairs(pairs: &[[u32; 2]]) -> Vec<[usize; 2]> {
    pairs.iter().map(|pair| pair.map(|number| number as usize)).collect()
}

fn from_pairs(pairs: &[[usize; 2]]) -> Vec<[u32; 2]> {
    pairs.iter().map(|pair| pair.map(|number| number as u32)).collect()
}

pub fn to_player(player: Player) -> checker::Player {
    checker::BOTH[player as usize]
}

pub fn from_player(player: checker::Player) -> Player {
    Player::BOTH[player as usize]
}

pub fn to_move(step: Move) -> checker::Move {
    match step {
        Move::Take(vertex) => checker::Move::Take(vertex as usize),
        Move::Offer(pair) => checker::Move::Offer(pair.map(|vertex| vertex as usize)),
        Move::Shift { from, to } => checker::Move::Shift([from as usize, to as usize]),
        Move::Done => checker::Move::Done,
    }
}

pub fn to_aim(aim: Aim) -> checker::Aim {
    match aim {
        Aim::Answer(Question { seeker, within }, answer) => {
            let (seeker, within) = (to_player(seeker), within.map(|turns| turns as usize));
            checker::Aim::Answer(checker::Question { seeker, within }, answer)
        }
        Aim::Score(prover, score) => checker::Aim::Score(to_player(prover), score.into()),
    }
}

pub fn from_aim(aim: checker::Aim) -> Aim {
    match aim {
        checker::Aim::Answer(checker::Question { seeker, within }, answer) => {
            let (seeker, within) = (from_player(seeker), within.map(|turns| turns as u32));
            Aim::Answer(Question { seeker, within }, answer)
        }
        checker::Aim::Score(prover, score) => Aim::Score(from_player(prover), score as i32),
    }
}

/// A game with listed sets, as the checker would read it but for the names.
pub fn to_game(game: &Game) -> (checker::Game, Position) {
    let count = game.board().vertex_count();
    let sets_of = |owner| Rc::new(Lists::from_iter(game.board_of(owner).sets().map(widened)));
    let leads = sets_of(Player::Lead);
    let others = if game.has_two_boards() { sets_of(Player::Other) } else { leads.clone() };
    let below = |order: &Order| {
        let lower = |high| Bits::of(count, order.below(high).map(|low| low as usize));
        game.board().vertices().map(lower).collect()
    };
    let checkers = checker::Game {
        rules: checker::Rules::named(game.rules().name()).expect("the checker knows all rules"),
        names: Vec::new(),
        sets: [leads, others],
        goal: None,
        field: None,
        titles: (None, Player::BOTH.map(|player| game.player_name(player).into())),
        order: game.order().map_or(Vec::new(), |order| to_pairs(order.covers())),
        below: game.order().map_or(Vec::new(), below),
        flanks: (0..game.board().set_count())
            .take_while(|_| game.has_flanks())
            .map(|set| widened(game.flanks(set)))
            .collect(),
    };
    let Turns { bias, opening, first_moves, monotone, tokens } = game.turns();
    let turns = checker::Turns {
        bias: bias.map(|size| size as usize),
        opening: widened(opening),
        first_moves: first_moves.as_deref().map(widened),
        monotone: *monotone,
        tokens: tokens.map(|tokens| tokens as usize),
    };
    let owners = game.board().vertices().map(|vertex| game.owner(vertex).map(to_player)).collect();
    let offer = game.offer().map(|offer| offer.map(|vertex| vertex as usize));
    (checkers, Position { owners, mover: to_player(game.to_move()), turns, offer })
}

pub fn from_turns(turns: &checker::Turns) -> Turns {
    Turns {
        bias: turns.bias.map(|size| size as u32),
        opening: narrowed(&turns.opening),
        first_moves: turns.first_moves.as_deref().map(narrowed),
        monotone: turns.monotone,
        tokens: turns.tokens.map(|tokens| tokens as u32),
    }
}

/// The same game in another position.
pub fn from_position(game: &Game, at: &Position) -> Game {
    let mut game = game.clone();
    game.set_offer(at.offer.map(|offer| offer.map(|vertex| vertex as u32)));
    (0..)
        .zip(&at.owners)
        .for_each(|(vertex, owner)| game.set_owner(vertex, owner.map(from_player)));
    game.set_turns(from_turns(&at.turns));
    if game.rules().picker().is_none() {
        game.set_to_move(from_player(at.mover));
    }
    game
}

/// The checker has read the header, so this fails only where the two disagree about it.
fn unfit(cause: impl Display) -> CheckError {
    CheckErrorKind::Rejected.because(cause)
}

pub fn from_rules(rules: checker::Rules) -> Rules {
    Rules::from_name(rules.name()).expect("the solver knows all rules")
}

pub fn from_header(Header { game, start, verdict }: &Header) -> Result<(Game, Verdict)> {
    let (rules, count) = (from_rules(game.rules), game.names.len());
    let board = |sets: &Lists| {
        let mut board = Hypergraph::new(game.names.clone())?;
        sets.iter().try_for_each(|set| board.add_set(&narrowed(set))).map(|()| board)
    };
    let mut own = match game.field.as_ref().zip(rules.tile()) {
        Some((field, tile)) => {
            let jumps = field.jumps.iter().map(|&[x, y]| (x as i32, y as i32)).collect();
            Game::chase(
                Field::new(tile, field.columns as u32, field.rows as u32, jumps).map_err(unfit)?,
            )
        }
        None => Game::new(board(&game.sets[0]).map_err(unfit)?, rules),
    };
    if game.sets[0] != game.sets[1] {
        own.set_other_board(board(&game.sets[1]).map_err(unfit)?);
    }
    if let Some(goal) = &game.goal {
        own.set_goal(
            from_goal(goal, count).ok_or_else(|| unfit("the goal does not fit the vertices"))?,
        );
    }
    own.set_titles(match &game.titles {
        (None, _) => Titles::OfRules,
        (Some("dominator"), _) => Titles::Domination,
        (Some("resolver"), _) => Titles::Resolving,
        (_, [lead, other]) => Titles::own([lead, other]).map_err(unfit)?,
    });
    if !game.order.is_empty() {
        own.set_order(Some(Order::new(count, &from_pairs(&game.order)).map_err(unfit)?));
    }
    own.set_flanks(game.flanks.iter().map(|flanks| narrowed(flanks)).collect());
    Ok((from_position(&own, start), from_verdict(verdict)))
}

pub fn from_verdict(verdict: &checker::Verdict) -> Verdict {
    use checker::Verdict as Stated;
    match verdict.clone() {
        Stated::Win(player) => Verdict::Win(from_player(player)),
        Stated::Draw => Verdict::Draw,
        Stated::NoWin(player) => Verdict::NoWin(from_player(player)),
        Stated::WinWithin(player, turns) => Verdict::WinWithin(from_player(player), turns as u32),
        Stated::NoWinWithin(player, turns) => {
            Verdict::NoWinWithin(from_player(player), turns as u32)
        }
        Stated::ShortestWin(player, turns) => {
            Verdict::ShortestWin(from_player(player), turns as u32)
        }
        Stated::LeastHeadStart(blocks) => Verdict::LeastHeadStart(blocks as u32),
        Stated::Score(score) => Verdict::Score(score as i32),
        Stated::Chance(chance) => Verdict::Chance(chance),
        Stated::ChanceAtMost(bound) => Verdict::ChanceAtMost(bound),
        Stated::Pairing(true) => Verdict::Pairing,
        Stated::Pairing(false) => Verdict::NoPairing,
        Stated::Colouring { exists: true, balanced } => Verdict::Colourable { balanced },
        Stated::Colouring { exists: false, balanced } => Verdict::Uncolourable { balanced },
    }
}

fn from_goal(goal: &goal::Goal, count: usize) -> Option<Goal> {
    Some(match goal {
        goal::Goal::Join(network) => Goal::Join(match network.shape {
            goal::Shape::Hex { columns, rows } => {
                Network::of_shape(Shape::Hex { columns: columns as u32, rows: rows as u32 })?
            }
            goal::Shape::Y { side } => Network::of_shape(Shape::Y { side: side as u32 })?,
            goal::Shape::Graph => {
                let sides =
                    [0, 1].map(|side| narrowed(&Vec::from_iter(network.sides[0][side].iter())));
                Network::of_graph(count, from_pairs(&network.graph.edges), sides)?
            }
        }),
        goal::Goal::Span(matroid) => Goal::Span(match matroid {
            goal::Matroid::Graphic { nodes, edges, terminals } => Matroid::Graphic {
                nodes: *nodes as u32,
                edges: from_pairs(edges),
                terminals: terminals.map(|both| both.map(|node| node as u32)),
            },
            goal::Matroid::Uniform(rank) => {
                Matroid::Uniform { rank: *rank as u32, size: count as u32 }
            }
            goal::Matroid::Binary(vectors) => Matroid::Binary(vectors.clone()),
        }),
        goal::Goal::Build(graph, property) => {
            Goal::Build(from_graph(graph)?, from_property(property)?)
        }
        goal::Goal::Hit(sets) => Goal::Hit(sets.iter().map(narrowed).collect()),
    })
}

fn from_graph(graph: &goal::Graph) -> Option<Graph> {
    Graph::new(graph.around.len() as u32, from_pairs(&graph.edges))
}

fn from_property(property: &goal::Property) -> Option<Property> {
    use goal::Property as Stated;
    Some(match *property {
        Stated::Clique(size) => Property::Clique(size as u32),
        Stated::Subgraph(ref pattern) => Property::Subgraph(from_graph(pattern)?),
        Stated::HamiltonCycle => Property::HamiltonCycle,
        Stated::HamiltonPath => Property::HamiltonPath,
        Stated::Path(length) => Property::Path(length as u32),
        Stated::Matching => Property::Matching,
        Stated::MinDegree(degree) => Property::MinDegree(degree as u32),
        Stated::Diameter(most) => Property::Diameter(most as u32),
        Stated::Component(size) => Property::Component(size as u32),
        Stated::Domination => Property::Domination,
        Stated::TotalDomination => Property::TotalDomination,
        Stated::DistanceDomination(most) => Property::DistanceDomination(most as u32),
        Stated::Resolving => Property::Resolving,
        Stated::VertexCover => Property::VertexCover,
    })
}

pub fn from_plane(plane: Plane) -> Result<(LatticeGame, LatticeVerdict)> {
    let board = LatticeBoard::with_parity(plane.dimension, plane.shapes, plane.is_chequered);
    let (board, turns) = (board.map_err(unfit)?, from_turns(&plane.turns));
    let verdict = match plane.verdict {
        checker::Verdict::Win(player) => LatticeVerdict::Win(from_player(player)),
        checker::Verdict::Draw => LatticeVerdict::Draw,
        _ => LatticeVerdict::NoPairing,
    };
    Ok((LatticeGame { board, rules: from_rules(plane.rules), turns }, verdict))
}
