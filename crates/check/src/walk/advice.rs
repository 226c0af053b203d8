//! The lines of a strategy.

use crate::{Move, Result, Vertex, Words, paired, shown};

/// One line of a strategy: why the prover succeeds from one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Move(Move),
    /// Every move of the opponent's has an answer.
    All,
    /// This symmetry carries the position to one that is proved.
    Image(usize),
    Potential,
    Pairs(Vec<[Vertex; 2]>),
    Mirror(Vec<[Vertex; 2]>),
    Fatal,
    /// The prover follows one of Breaker's lemmas.
    Lemmas(Vec<usize>),
    Replies(Vec<[Vertex; 2]>),
    Twins([Vertex; 2]),
    /// Of the sets that would win for the prover, those within these vertices are enough.
    Only(Vec<Vertex>),
    /// The sets within these vertices, and the others, are games of their own.
    Parts(Vec<Vertex>),
    /// Picker, who is the opponent, has no better offer.
    Forced([Vertex; 2]),
    /// The prover's next turn takes these, unless the opponent's monotone turn takes one of them.
    Zone(Vec<Vertex>),
}

impl Advice {
    pub fn read(mut words: Words) -> Result<Self> {
        let keyword = words.word();
        Ok(match (keyword, &words.list()?[..]) {
            (b"take", &[vertex]) => Self::Move(Move::Take(vertex)),
            (b"offer", &[one, other]) => Self::Move(Move::Offer([one, other])),
            (b"shift", &[from, to]) => Self::Move(Move::Shift([from, to])),
            (b"done", []) => Self::Move(Move::Done),
            (b"all", []) => Self::All,
            (b"image", &[symmetry]) => Self::Image(symmetry),
            (b"potential", []) => Self::Potential,
            (b"pairs", vertices) => Self::Pairs(paired(vertices)?.to_vec()),
            (b"mirror", vertices) => Self::Mirror(paired(vertices)?.to_vec()),
            (b"fatal", []) => Self::Fatal,
            (b"lemmas", slots) => Self::Lemmas(slots.to_vec()),
            (b"replies", vertices) => Self::Replies(paired(vertices)?.to_vec()),
            (b"twins", &[one, other]) => Self::Twins([one, other]),
            (b"only", vertices) => Self::Only(vertices.to_vec()),
            (b"parts", vertices) => Self::Parts(vertices.to_vec()),
            (b"zone", vertices) => Self::Zone(vertices.to_vec()),
            (b"forced", &[one, other]) => Self::Forced([one, other]),
            (b"end", _) => reject!("the strategy ends while a position still needs advice"),
            (b"done" | b"all" | b"potential" | b"fatal", _) => {
                reject!("{} takes no number", shown(keyword))
            }
            (b"take" | b"image", _) => reject!("{} takes one number", shown(keyword)),
            (b"offer" | b"shift" | b"twins" | b"forced", _) => {
                reject!("{} takes two numbers", shown(keyword))
            }
            _ => reject!("expected advice, found {}", shown(keyword)),
        })
    }
}
