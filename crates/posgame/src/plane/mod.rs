//! Games on the points of the plane: [Kaplansky's](Kaplansky), and building a copy of a [shape](Shape).

mod kaplansky;
mod shape;

pub use self::kaplansky::{Kaplansky, KaplanskyPosition, KaplanskySolution, Variant};
pub use self::shape::Shape;
