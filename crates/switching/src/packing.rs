//! What a method of matroid union must offer.

use posgame_model::Vertex;

/// Two disjoint sets, each independent over Maker's elements, with as many elements as can be.
pub(crate) trait Packing {
    /// Adds an element, moving others between the sets if need be. Fails only if that cannot be done.
    fn insert(&mut self, element: Vertex) -> bool;
    fn set_of(&self, element: Vertex) -> Option<usize>;
    /// Whether a failure has shown that the element lies in a part which both sets span.
    fn is_rigid(&mut self, element: Vertex) -> bool;
    /// Over Maker's elements.
    fn rank(&self, elements: &[Vertex]) -> usize;
}
