//! What the small searches share to certify their answers.

use posgame_kernel::{Budget, Limit};
use posgame_model::{Graph, Move};
use posgame_proof::{Choice, RecordError, record_tree};
use posgame_theory::Halt;

/// A line with some numbers and the graph's size, and one for each edge.
pub(crate) fn graph_lines(keyword: &str, number: u32, graph: &Graph) -> String {
    let first = format!("{keyword} {number} {} {}\n", graph.node_count(), graph.edges().len());
    graph.edges().iter().fold(first, |text, [one, other]| text + &format!("edge {one} {other}\n"))
}

/// The certificate, if one is asked for. `choose` finds a move that keeps the result.
pub(crate) fn certified(
    header: &str,
    budget: &Budget,
    mut choose: impl FnMut(&Choice) -> Result<Option<Move>, Limit>,
) -> Result<Option<String>, Halt> {
    let choose = |choice: &Choice| {
        budget.check()?;
        if choice.bytes_held > budget.settings.memory / 2 {
            return Err(Limit::Memory);
        }
        Ok(choose(choice)?.expect("the prover has a move that keeps the result"))
    };
    let recorded = budget.settings.prove.then(|| record_tree(header, choose)).transpose();
    recorded.map_err(|error| match error {
        RecordError::Adviser(limit) => Halt::Limit(limit),
        RecordError::Refuted(cause) => {
            Halt::Refused(format!("the strategy cannot be certified: {cause}"))
        }
    })
}
