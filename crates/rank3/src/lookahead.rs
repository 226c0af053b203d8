//! Plays a few rounds ahead, looking for a chain that Breaker cannot prevent.
//!
//! It errs on one side only. A win that it finds is real, however long it takes to play out.
//! When it finds none, Breaker can keep chains off the board for that many rounds.
//! docs/rank3.md shows that each shortcut here keeps both promises.

use std::cmp::Reverse;

use posgame_model::Vertex;

use crate::board::{Board, Node, Part, Position};
use crate::islands::Forest;
use crate::memo::{Finding, Key, Memo};
use crate::win::Win;

/// The same with Breaker to move.
pub(crate) enum Defence {
    /// Every reply loses, as long as these vertices are free. They may repeat.
    Fails(Vec<Vertex>),
    /// This reply holds out; `None` if none is needed.
    Holds { reply: Option<Node>, for_good: bool },
}

/// A position, and the room to take it apart.
pub(crate) struct Scene<'a> {
    pub position: Position<'a>,
    forest: Forest<'a>,
    /// Whether only the parts that Maker's stone has made are of interest.
    only_new_parts: bool,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { position: Position::start(board), forest: Forest::new(board), only_new_parts: false }
    }

    /// Maker wins a position without a chain exactly by winning one of these. Small ones come first.
    fn parts(&mut self) -> Vec<Part> {
        let mut parts = self.forest.islands();
        if self.only_new_parts {
            // A part that was there before the stone could have been played a round earlier.
            let old = &self.position.board.pairs;
            parts.retain(|part| !part.entry.is_some_and(|entry| old.contains(&entry)));
        } else {
            parts.extend(self.forest.mainlands(&self.position));
        }
        parts.sort_by_key(|part| part.members.len());
        parts
    }

    /// Breaker's moves inside a win, the likeliest last: those that spoil most of the new pairs.
    fn replies(&self, win: &Win) -> Vec<Node> {
        let Position { board, stone, .. } = self.position;
        let mut near: Vec<_> =
            stone.iter().flat_map(|&s| self.position.links(s)).flatten().collect();
        near.sort_unstable();
        let mut replies: Vec<_> =
            win.zone.iter().filter_map(|&vertex| board.node(vertex)).collect();
        replies.sort_by_cached_key(|&node| {
            let spoiled =
                near.partition_point(|&v| v <= node) - near.partition_point(|&v| v < node);
            (spoiled, board.links(node).len())
        });
        replies
    }
}

pub(crate) struct Lookahead<'a> {
    memo: Memo,
    stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Lookahead<'a> {
    pub fn new(memory: usize, stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { memo: Memo::new(memory), stop }
    }

    pub fn makers_turn(&mut self, scene: &mut Scene, rounds: u32) -> Result<Finding, Undecided> {
        if (self.stop)() {
            return Err(Undecided::Stopped);
        }
        if let Err(chain) = scene.forest.grow(&scene.position) {
            return Ok(Finding::Wins(chain));
        }
        let mut all_for_good = true;
        for part in scene.parts() {
            match self.part(scene.position.board, &part, rounds)? {
                Finding::Wins(win) => return Ok(Finding::Wins(scene.forest.approach(&part, win))),
                Finding::Holds { for_good } => all_for_good &= for_good,
            }
        }
        Ok(Finding::Holds { for_good: all_for_good })
    }

    /// `rounds` are those after Breaker's move.
    pub fn breakers_turn(&mut self, scene: &mut Scene, rounds: u32) -> Result<Defence, Undecided> {
        // An extra stone never hurts Breaker, so if a pass holds, every move does.
        let threat = match self.makers_turn(scene, rounds)? {
            Finding::Wins(win) => win,
            Finding::Holds { for_good } => return Ok(Defence::Holds { reply: None, for_good }),
        };
        // A move outside a win leaves it intact.
        let (board, mut replies) = (scene.position.board, scene.replies(&threat));
        let mut zone = threat.zone;
        while let Some(reply) = replies.pop() {
            match self.after_reply(scene, reply, rounds)? {
                Finding::Wins(win) => {
                    replies.retain(|&node| win.needs(board.vertices[node]));
                    zone.extend(win.zone);
                    // The wins overlap, and their repeats must not pile up.
                    if zone.len() > 2 * board.vertices.len() {
                        zone.sort_unstable();
                        zone.dedup();
                    }
                }
                Finding::Holds { for_good } => {
                    return Ok(Defence::Holds { reply: Some(reply), for_good });
                }
            }
        }
        Ok(Defence::Fails(zone))
    }

    pub fn after_reply(
        &mut self,
        scene: &mut Scene,
        reply: Node,
        rounds: u32,
    ) -> Result<Finding, Undecided> {
        scene.position.free[reply] = false;
        let finding = self.makers_turn(scene, rounds);
        scene.position.free[reply] = true;
        finding
    }

    fn part(&mut self, board: &Board, part: &Part, rounds: u32) -> Result<Finding, Undecided> {
        let key = Key::of(board, part);
        if let Some(known) = self.memo.get(&key, rounds) {
            return Ok(known);
        }
        // A chain needs two pairs, and a part has at most one.
        if rounds == 0 {
            return Ok(Finding::Holds { for_good: false });
        }
        let finding = self.try_moves(&board.cut_out(part), rounds)?;
        self.memo.insert(key, finding.clone(), rounds);
        Ok(finding)
    }

    /// Tries Maker's moves in a part, one round deeper at a time, since most wins are near.
    fn try_moves(&mut self, board: &Board, rounds: u32) -> Result<Finding, Undecided> {
        let mut scene = Scene { only_new_parts: true, ..Scene::new(board) };
        let degree = |node: Node| {
            board.links(node).len() + board.pairs.iter().filter(|pair| pair.contains(&node)).count()
        };
        // A vertex in just one set is no better than any other vertex of that set.
        let mut moves: Vec<_> = (0..board.vertices.len()).filter(|&v| degree(v) > 1).collect();
        moves.sort_by_key(|&node| Reverse(degree(node)));

        for later_rounds in 0..rounds {
            for stone in std::mem::take(&mut moves) {
                if !scene.position.free[stone] {
                    continue;
                }
                scene.position.set_stone(Some(stone));
                let defence = self.breakers_turn(&mut scene, later_rounds)?;
                scene.position.set_stone(None);
                match defence {
                    Defence::Fails(mut zone) => {
                        zone.push(board.vertices[stone]);
                        return Ok(Finding::Wins(Win::new(zone, [board.vertices[stone]; 2])));
                    }
                    Defence::Holds { for_good: false, .. } => moves.push(stone),
                    // Breaker wins all that the stone reaches even after giving it away.
                    // So only the rest counts, which makes a tree of triples take linear time.
                    Defence::Holds { reply: None, .. } if board.pairs.is_empty() => {
                        for &node in scene.forest.reached().iter().chain([&stone]) {
                            scene.position.free[node] = false;
                        }
                    }
                    Defence::Holds { .. } => {}
                }
            }
            if moves.is_empty() {
                return Ok(Finding::Holds { for_good: true });
            }
        }
        Ok(Finding::Holds { for_good: false })
    }
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecided {
    /// The game is not plain Maker-Breaker, an open set has more than three free vertices, or there
    /// is nothing to decide because a set is complete or none is open.
    OutOfScope,
    /// The callback asked to stop.
    Stopped,
}
