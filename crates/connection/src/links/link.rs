//! One link, and how it has come about.

use posgame_kernel::Bits;
use posgame_model::Vertex;

pub(crate) type Id = u32;

pub(crate) const NONE: Id = Id::MAX;
pub(super) const MOST_LINKS: usize = 8;
pub(super) const MOST_SEMIS: usize = 16;

#[derive(Clone, Copy)]
pub(crate) enum How {
    /// The node touches this side.
    Touch(u8),
    /// From another link's node, which touches this one.
    Step(Id),
    /// From another link's node, by either of two cells.
    Bridge(Id, [Vertex; 2]),
    /// By one of the node's semi-links to this side, which have these places in their list.
    Either(u8, u32),
    /// A win, by links from all sides to the node.
    Meet([Id; 3]),
}

#[derive(Clone, Copy)]
pub(crate) struct Link<const W: usize> {
    pub node: Vertex,
    /// That of a semi-link holds its key.
    pub carrier: Bits<W>,
    pub how: How,
}
