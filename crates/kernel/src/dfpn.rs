//! Depth-first proof-number search, on a table that threads share.
//!
//! An [`Engine`] says what a position is, which tests decide it, and how the lemmas of its branches make
//! its own. [`visit`] does the rest.

use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::table::{Stored, Table};
use crate::team::Meter;

/// One way on from a node.
#[derive(Clone, Copy, Debug)]
pub struct Branch<C> {
    /// Its engine's name for it: mostly the vertex to take.
    pub choice: u16,
    /// How many threads are below it.
    pub busy: u8,
    /// Whether it has been searched at all.
    pub is_tried: bool,
    /// The nodes searched below it.
    pub work: u32,
    /// As last seen, so that choosing a branch needs no look at the table.
    pub costs: C,
}

impl<C> Branch<C> {
    /// One that is untried.
    pub fn new(choice: u32, costs: C) -> Self {
        Self { choice: choice as u16, busy: 0, is_tried: false, work: 0, costs }
    }
}

/// What the rest of a proof is expected to take.
pub trait Estimate: Copy + Send {
    /// The range in which a node stays the one to search.
    type Bounds: Copy;

    /// Whether it has left that range, when its thread has counted so many nodes.
    fn reaches(self, bounds: Self::Bounds, nodes: u64) -> bool;

    /// A range with room above it, if the search may ever overstay.
    fn widened(self) -> Option<Self::Bounds>;
}

/// What the table holds of an unsolved position.
pub trait Node: Send + Sized {
    /// What the table holds of a solved one.
    type Lemma: Clone + Send;
    /// Its kind of proof numbers.
    type Costs: Estimate;

    /// Those that are still open.
    fn branches(&mut self) -> &mut Vec<Branch<Self::Costs>>;

    /// The nodes searched below it.
    fn work(&mut self) -> &mut u32;

    /// About how much memory it holds outside the table's own slots.
    fn bytes(&self) -> usize;

    /// One branch, if it is still open.
    fn branch(&mut self, choice: u16) -> Option<&mut Branch<Self::Costs>> {
        self.branches().iter_mut().find(|branch| branch.choice == choice)
    }
}

/// The bounds for a kind of node.
pub type Bounds<N> = <<N as Node>::Costs as Estimate>::Bounds;

/// How a visit to a position ended.
pub enum Outcome<N: Node> {
    /// With its lemma.
    Solved(N::Lemma),
    /// With its costs.
    Open(N::Costs),
}

impl<N: Node> Outcome<N> {
    /// The lemma, if there is one.
    pub fn solved(self) -> Option<N::Lemma> {
        if let Self::Solved(lemma) = self { Some(lemma) } else { None }
    }

    /// The same, with any lemma changed.
    #[must_use]
    pub fn map(self, lift: impl FnOnce(N::Lemma) -> N::Lemma) -> Self {
        if let Self::Solved(lemma) = self { Self::Solved(lift(lemma)) } else { self }
    }
}

/// A position in the table.
#[expect(missing_docs, reason = "the variants say it")]
pub enum Entry<N: Node> {
    /// With what it weighed when that was last looked at.
    Open { node: Arc<Mutex<N>>, bytes: u32 },
    /// With the nodes that it took.
    Solved { lemma: N::Lemma, work: u32 },
}

impl<N: Node> Entry<N> {
    /// The entry for a new node.
    pub fn open(node: N) -> Self {
        Self::Open { bytes: node.bytes() as u32, node: Arc::new(Mutex::new(node)) }
    }

    /// Its node, if it is open.
    pub fn node(&self) -> Option<&Arc<Mutex<N>>> {
        if let Self::Open { node, .. } = self { Some(node) } else { None }
    }
}

impl<N: Node> Clone for Entry<N> {
    fn clone(&self) -> Self {
        match self {
            Self::Open { node, bytes } => Self::Open { node: node.clone(), bytes: *bytes },
            Self::Solved { lemma, work } => Self::Solved { lemma: lemma.clone(), work: *work },
        }
    }
}

impl<N: Node> Stored for Entry<N> {
    fn bytes(&self) -> usize {
        if let Self::Open { bytes, .. } = self { *bytes as usize } else { 0 }
    }

    fn weigh_again(&mut self) {
        if let Self::Open { node, bytes } = self {
            *bytes = node.try_lock().map_or(*bytes, |node| node.bytes() as u32);
        }
    }

    fn work(&self) -> u32 {
        match self {
            Self::Open { node, .. } => *node.lock().work(),
            Self::Solved { work, .. } => *work,
        }
    }

    fn worth(&self) -> Option<u32> {
        match self {
            Self::Open { node, .. } if Arc::strong_count(node) > 1 => None,
            Self::Open { node, .. } => Some(*node.try_lock()?.work()),
            Self::Solved { work, .. } => Some(work.saturating_mul(2)),
        }
    }
}

/// A node on the way from the root to where a thread is.
struct Frame<K, N> {
    key: K,
    node: Arc<Mutex<N>>,
    choice: u16,
}

/// Where one thread is in the search.
pub struct Line<'a, K, N: Node> {
    /// The table of all threads.
    pub table: &'a Table<K, Entry<N>>,
    /// Its count of nodes.
    pub meter: Meter<'a>,
    path: Vec<Frame<K, N>>,
    /// The search returns until `path` is shorter than this.
    unwind_below: usize,
}

impl<'a, K, N: Node> Line<'a, K, N> {
    /// A thread at the root.
    pub fn new(table: &'a Table<K, Entry<N>>, meter: Meter<'a>) -> Self {
        Self { table, meter, path: Vec::new(), unwind_below: usize::MAX }
    }

    /// The number of nodes above it.
    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// The node whose branch it is following.
    pub fn parent(&self) -> &Arc<Mutex<N>> {
        &self.path.last().expect("it is in a branch").node
    }

    /// Counts a node, and once in `interval` looks whether to go on. No node may be locked.
    pub fn count_node(&mut self, interval: u64) {
        if self.meter.count(interval) {
            self.look();
        }
    }

    /// Looks at the limits and the other threads. No node may be locked.
    pub fn look(&mut self) {
        if self.meter.must_return() {
            self.unwind_below = 0;
        } else if self.meter.threads > 1 {
            // Another thread may have closed a branch that this one is in.
            self.unwind_at(self.path.iter().position(|frame| {
                frame.node.try_lock().is_some_and(|mut node| node.branch(frame.choice).is_none())
            }));
        }
    }

    /// Makes the search return to the highest position that has this property, if one has.
    pub fn unwind_to(&mut self, property: impl Fn(&K) -> bool) {
        self.unwind_at(self.path.iter().position(|frame| property(&frame.key)));
    }

    fn unwind_at(&mut self, depth: Option<usize>) {
        self.unwind_below = self.unwind_below.min(depth.map_or(usize::MAX, |depth| depth + 1));
    }
}

/// One thread's knowledge of a kind of game.
pub trait Engine<'a>: Sized {
    /// A position, after its reductions.
    type Position;
    /// All that decides one.
    type Key: Copy + Hash + Eq + 'a;
    /// What is kept of one.
    type Node: Node + 'a;
    /// What [`follow`](Self::follow) must know of a branch, which is read while its node is locked.
    type Move;

    /// Its place in the search.
    fn line(&mut self) -> &mut Line<'a, Self::Key, Self::Node>;

    /// A position's key.
    fn key(&self, position: &Self::Position) -> Self::Key;

    /// The first visit, which [counts](Line::count_node): a node, or the outcome that makes one needless.
    /// `expected` is what the parent made of the position.
    fn expand(
        &mut self,
        position: &Self::Position,
        expected: <Self::Node as Node>::Costs,
    ) -> Result<Self::Node, Outcome<Self::Node>>;

    /// A node's lemma if it is decided by now, and otherwise its costs.
    fn settle(&mut self, position: &Self::Position, node: &mut Self::Node) -> Outcome<Self::Node>;

    /// A lemma by other means, for a node that the search is about to go on with.
    fn shortcut(
        &mut self,
        _position: &Self::Position,
        _node: &mut Self::Node,
        _costs: <Self::Node as Node>::Costs,
    ) -> Option<<Self::Node as Node>::Lemma> {
        None
    }

    /// The place of the branch to search next, and the bounds within which it stays so.
    fn choose(
        &self,
        position: &Self::Position,
        node: &Self::Node,
        costs: <Self::Node as Node>::Costs,
        bounds: Bounds<Self::Node>,
    ) -> (usize, Self::Move, Bounds<Self::Node>);

    /// Plays a branch, reduces the position that it leads to, [visits](visit) that, and lifts its lemma back.
    fn follow(
        &mut self,
        position: &Self::Position,
        step: &Self::Move,
        branch: &Branch<<Self::Node as Node>::Costs>,
        bounds: Bounds<Self::Node>,
    ) -> Outcome<Self::Node>;

    /// Takes in what so many nodes have found in a branch. Its work and costs are up to date already.
    fn note(
        &mut self,
        position: &Self::Position,
        node: &mut Self::Node,
        branch: (u16, Self::Move),
        work: u32,
        outcome: Outcome<Self::Node>,
    );
}

/// Runs a search from the root, which returns after about so many nodes at the latest.
pub fn within<'a, E: Engine<'a>, T>(
    engine: &mut E,
    nodes: u64,
    search: impl FnOnce(&mut E) -> T,
) -> T {
    let line = engine.line();
    line.meter.allow(nodes);
    line.unwind_below = usize::MAX;
    let found = search(engine);
    engine.line().meter.report();
    found
}

/// Searches a position, which `via` leads to, until it is solved or its costs reach their bounds.
pub fn visit<'a, E: Engine<'a>>(
    engine: &mut E,
    position: &E::Position,
    via: &Branch<<E::Node as Node>::Costs>,
    bounds: Bounds<E::Node>,
) -> Outcome<E::Node> {
    let (key, &mut Line { table, ref meter, .. }) = (engine.key(position), engine.line());
    let known = table.get(&key);
    // A position that the table forgot gets twice the work that it had, or
    // in a small table two branches could evict each other for ever.
    let stay_until = meter.nodes() + if known.is_none() { 2 * u64::from(via.work) } else { 0 };
    let entry = match known {
        Some(entry) => entry,
        None => match engine.expand(position, via.costs) {
            Ok(node) => table.add(key, Entry::open(node)),
            Err(outcome) => return outcome,
        },
    };
    match entry {
        Entry::Solved { lemma, .. } => Outcome::Solved(lemma),
        Entry::Open { node, .. } => search(engine, position, &node, stay_until, bounds),
    }
}

/// The same for a position's node, which it does not leave before its meter stands at `stay_until`.
pub fn search<'a, E: Engine<'a>>(
    engine: &mut E,
    position: &E::Position,
    shared: &Arc<Mutex<E::Node>>,
    stay_until: u64,
    mut bounds: Bounds<E::Node>,
) -> Outcome<E::Node> {
    let (key, mut node) = (engine.key(position), shared.lock());
    loop {
        // 1. Stop if what is known decides the position.
        let costs = match engine.settle(position, &mut node) {
            Outcome::Open(costs) => costs,
            solved => return solved,
        };

        // 2. Return if the work is better spent higher up.
        let line = engine.line();
        if line.path.len() >= line.unwind_below {
            return Outcome::Open(costs);
        }
        line.unwind_below = usize::MAX;
        let nodes = line.meter.nodes();
        if costs.reaches(bounds, nodes) {
            match costs.widened().filter(|_| nodes < stay_until) {
                Some(wider) => bounds = wider,
                None => return Outcome::Open(costs),
            }
        }

        // 3. Search the most promising branch, unless the engine knows a quicker way.
        if let Some(lemma) = engine.shortcut(position, &mut node, costs) {
            return Outcome::Solved(lemma);
        }
        let start = engine.line().meter.nodes();
        let (place, step, inner_bounds) = engine.choose(position, &node, costs, bounds);
        let branch = &mut node.branches()[place];
        branch.busy = branch.busy.saturating_add(1);
        let branch = *branch;
        drop(node);
        engine.line().path.push(Frame { key, node: shared.clone(), choice: branch.choice });
        let outcome = engine.follow(position, &step, &branch, inner_bounds);
        engine.line().path.pop();

        // 4. Note what it found.
        let work = engine.line().meter.work_since(start);
        node = shared.lock();
        *node.work() = node.work().saturating_add(work);
        if let Some(branch) = node.branch(branch.choice) {
            branch.busy = branch.busy.saturating_sub(1);
            (branch.work, branch.is_tried) = (branch.work.saturating_add(work), true);
            if let Outcome::Open(costs) = outcome {
                branch.costs = costs;
            }
        }
        engine.note(position, &mut node, (branch.choice, step), work, outcome);
    }
}
