//! The positions that have been split move by move, with proof numbers to choose the next piece by.

use std::io::{self, Write};

use posgame_conventions::{Ask, Proof, Solution, Value};
use posgame_kernel::pieces::{best_line, regrets};
use posgame_model::{Ending, Game, Move, Player, Question};
use posgame_proof::{CertificateWriter, Verdict};

use super::wire::{self, Finding};

/// A move costs its player its place in the order, to this power.
const NARROWNESS: i32 = 4;

#[derive(Debug, Default)]
struct Node {
    moves: Vec<Move>,
    /// Empty unless it has been split.
    children: Vec<usize>,
    /// The result that has split it, and who was to move.
    split: Option<(u32, Player)>,
    value: Option<Value>,
    /// The best turn and the certificate, if it was solved whole.
    whole: Option<(Vec<Move>, Vec<u8>)>,
    /// By player, of getting their way.
    costs: [f32; 2],
    /// What they were before it was split, which still counts as a factor.
    handicaps: [f32; 2],
}

/// Its root is the first node.
#[derive(Debug)]
pub(crate) struct Tree {
    game: Game,
    ask: Ask,
    nodes: Vec<Node>,
}

pub(super) fn is_decided(game: &Game, ask: Ask) -> bool {
    let question = match ask {
        Ask::Within(seeker, turns) => Question { seeker, within: Some(turns) },
        _ => Question { seeker: Player::Lead, within: None },
    };
    question.answer_at(game).is_some()
}

impl Tree {
    pub(super) fn new(game: &Game, ask: Ask) -> Self {
        Self { game: game.clone(), ask, nodes: vec![Node::default()] }
    }

    /// The position and what is left of the question, if the moves are legal.
    pub(super) fn after(&self, moves: &[Move]) -> Option<(Game, Ask)> {
        let (mut game, mut ask) = (self.game.clone(), self.ask);
        for &step in moves {
            match ask {
                Ask::Within(seeker, turns) => {
                    ask = Ask::Within(
                        seeker,
                        Question { seeker, within: Some(turns) }
                            .after(&mut game, step)
                            .ok()?
                            .within?,
                    )
                }
                _ => game.make(step).ok()?,
            }
        }
        Some((game, ask))
    }

    /// The nodes from the root to the one after these moves.
    fn path(&self, moves: &[Move]) -> Option<Vec<usize>> {
        let mut path = vec![0];
        for step in moves {
            let children = &self.nodes[path[path.len() - 1]].children;
            path.push(
                *children.iter().find(|&&child| self.nodes[child].moves.last() == Some(step))?,
            );
        }
        Some(path)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.nodes[0].value.is_some()
    }

    pub(super) fn is_wanted(&self, moves: &[Move]) -> bool {
        self.path(moves)
            .is_some_and(|path| path.iter().all(|&node| self.nodes[node].value.is_none()))
    }

    pub(super) fn absorb(&mut self, moves: &[Move], finding: Finding, result: u32) -> Option<()> {
        let (path, (game, ask)) = (self.path(moves)?, self.after(moves)?);
        let at = path[path.len() - 1];
        match finding {
            _ if self.nodes[at].value.is_some() => {}
            Finding::Solved(value, turn, text) => {
                (self.nodes[at].value, self.nodes[at].whole) = (Some(value), Some((turn, text)))
            }
            Finding::Open(_) if self.nodes[at].split.is_some() => {}
            Finding::Open(ranking) => {
                let mut sorted = ranking.clone();
                sorted.sort_unstable();
                (sorted == game.legal_moves() && !is_decided(&game, ask)).then_some(())?;
                self.nodes[at].split = Some((result, game.to_move()));
                for (place, step) in
                    (1u16..=u16::MAX).chain(std::iter::repeat(u16::MAX)).zip(ranking)
                {
                    let mut costs = [1.0; 2];
                    costs[game.to_move() as usize] = f32::from(place).powi(NARROWNESS);
                    let child = self.nodes.len();
                    self.nodes[at].children.push(child);
                    self.nodes.push(Node {
                        moves: [moves, &[step]].concat(),
                        costs,
                        handicaps: costs,
                        ..Node::default()
                    });
                }
            }
        }
        path.into_iter().rev().for_each(|node| self.update(node));
        Some(())
    }

    /// From 0 for a player's loss to 2 for a win.
    fn worth(&self, node: usize, player: Player) -> Option<u8> {
        Some(match (self.nodes[node].value.as_ref()?, self.ask) {
            (Value::Ends(Ending::Win(winner)), _) => 2 * u8::from(*winner == player),
            (Value::NoWinWithinBound, Ask::Within(seeker, _)) => 2 * u8::from(seeker != player),
            _ => 1,
        })
    }

    fn best_child(&self, node: usize) -> Option<(usize, Player)> {
        let (_, mover) = self.nodes[node].split?;
        let best = self.nodes[node]
            .children
            .iter()
            .rev()
            .max_by_key(|&&child| self.worth(child, mover))?;
        Some((*best, mover))
    }

    fn open_children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.nodes[node].children.iter().copied().filter(|&child| self.nodes[child].value.is_none())
    }

    fn update(&mut self, node: usize) {
        let Some((best, mover)) =
            self.best_child(node).filter(|_| self.nodes[node].value.is_none())
        else {
            return;
        };
        if self.worth(best, mover) == Some(2) || self.open_children(node).next().is_none() {
            self.nodes[node].value = self.nodes[best].value.clone();
            return;
        }
        let costs =
            |player: Player| self.open_children(node).map(move |child| (child, player as usize));
        let own = costs(mover)
            .map(|(child, side)| self.nodes[child].costs[side])
            .fold(f32::MAX, f32::min);
        let opponents: f32 =
            costs(mover.opponent()).map(|(child, side)| self.nodes[child].costs[side]).sum();
        for (player, cost) in [(mover, own), (mover.opponent(), opponents)] {
            let node = &mut self.nodes[node];
            node.costs[player as usize] = (cost * node.handicaps[player as usize]).min(1e30);
        }
    }

    pub(super) fn next(&self, is_taken: &dyn Fn(&[u32]) -> bool) -> Option<(Vec<u32>, u32)> {
        let subject = |node: usize| wire::moves(&self.nodes[node].moves);
        let below = |node: usize| {
            let (_, mover) = self.nodes[node].split?;
            let both = |child: usize| {
                [mover, mover.opponent()].map(|player| self.nodes[child].costs[player as usize])
            };
            let regrets = regrets(&Vec::from_iter(self.open_children(node).map(both)));
            Some((self.open_children(node).zip(regrets).collect(), 0.0))
        };
        let line =
            best_line((!self.is_solved()).then_some(0)?, |node| is_taken(&subject(node)), below)?;
        let calling = line.get(1).and_then(|&parent| self.nodes[parent].split);
        Some((subject(line[0]), calling.map_or(0, |(result, _)| result)))
    }

    pub(super) fn into_solution(self) -> Option<Solution> {
        let (value, mover) = (self.nodes[0].value.clone()?, self.game.to_move());
        let (mut node, mut turn) = (0, Vec::new());
        while self.after(&turn).is_some_and(|(game, _)| game.to_move() == mover)
            && (turn.is_empty() || self.game.rules().picker().is_none())
        {
            if let Some((rest, _)) = &self.nodes[node].whole {
                turn.extend(rest);
                break;
            }
            node = self.best_child(node)?.0;
            turn.clone_from(&self.nodes[node].moves);
        }
        let best_turn = Some(turn).filter(|turn| {
            !turn.is_empty() && self.worth(0, mover) > Some(0) && self.after(turn).is_some()
        });
        let proof = Some(Proof::new(move |out, name, _| self.write(0, out, name)));
        Some(Solution { best_turn, proof, ..Solution::of(value, "search") })
    }

    /// What a solved node's certificate states.
    fn verdict(&self, node: usize) -> Verdict {
        let (_, ask) = self.after(&self.nodes[node].moves).expect("its moves are legal");
        Solution::of(self.nodes[node].value.clone().expect("it is solved"), "").verdict(ask)
    }

    fn write(&self, node: usize, out: &mut dyn Write, name: Option<&str>) -> io::Result<()> {
        let (game, _) = self.after(&self.nodes[node].moves).expect("its moves are legal");
        if let Some((_, text)) = &self.nodes[node].whole {
            return write_whole(out, &game, name, &self.verdict(node), text);
        }
        let mut writer = CertificateWriter::stating(out, &game, name, &self.verdict(node))?;
        let (best, mover) = self.best_child(node).expect("it was solved by its moves");
        let needed = if self.worth(best, mover) == Some(2) {
            &[best][..]
        } else {
            &self.nodes[node].children
        };
        let moves = Vec::from_iter(
            needed.iter().flat_map(|&child| self.nodes[child].moves.last().copied()),
        );
        writer.split(&moves, |index, out| self.write(needed[index], *out, None))?;
        writer.close().map(drop)
    }
}

/// Writes a piece's certificate under our own header, where one for anything else proves nothing.
pub(super) fn write_whole(
    out: &mut dyn Write,
    game: &Game,
    name: Option<&str>,
    verdict: &Verdict,
    text: &[u8],
) -> io::Result<()> {
    let header = CertificateWriter::stating(Vec::new(), game, None, verdict)?.close()?;
    let out = CertificateWriter::stating(out, game, name, verdict)?.close()?;
    out.write_all(text.strip_prefix(&header[..]).unwrap_or(text))
}
