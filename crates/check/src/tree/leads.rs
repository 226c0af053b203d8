//! Painter's degree game. A node's *lead* is its red edges less its blue, and Painter wants a large one of either sign.

use super::arena::{Arena, empty, graph_in_words};
use crate::Player::{Lead as Picker, Other as Painter};
use crate::game::goal::{Graph, read_graph};
use crate::limits::{TREE_VERTICES, within};
use crate::{Lines, Player, Position, Result, Rules, push_packed};

pub struct Leads {
    graph: Graph,
    wanted: usize,
}

impl Leads {
    pub fn read(
        rules: Rules,
        [wanted, nodes, edges]: [usize; 3],
        lines: &mut Lines,
    ) -> Result<Self> {
        require!(rules == Rules::PickerPainter, "`leads` needs picker-painter");
        require!(wanted >= 1, "the lead that is wanted must be at least 1");
        within(nodes.max(edges), TREE_VERTICES, "nodes or edges")?;
        Ok(Self { graph: read_graph(nodes, edges, lines)?, wanted })
    }

    /// Each node's red, blue and free edges.
    fn counts(&self, at: &Position) -> impl Iterator<Item = [usize; 3]> + Clone {
        self.graph.around.iter().map(|links| {
            let count = |owner| links.iter().filter(|&&(_, edge)| at.owners[edge] == owner).count();
            [Some(Picker), Some(Painter), None].map(count)
        })
    }
}

impl Arena for Leads {
    fn describe(&self) -> String {
        let (wanted, graph) = (self.wanted, graph_in_words(&self.graph));
        format!(
            "the game in which Painter wants a lead of {wanted} for one colour at some node, on {graph}"
        )
    }

    fn start(&self) -> Result<Position> {
        let edges = self.graph.edges.len();
        Ok(empty(edges, if edges == 1 { Painter } else { Picker }))
    }

    fn work(&self) -> usize {
        16 * (self.graph.edges.len() + self.graph.around.len())
    }

    /// A lead changes by at most the node's free edges.
    fn can_win(&self, at: &Position, seeker: Player) -> Option<bool> {
        let mut leads = self.counts(at).map(|[red, blue, free]| (red.abs_diff(blue), free));
        // One way of painting an offer raises the sum of the squared leads by 2. In the end a lead has its degree's parity.
        let squares =
            leads.clone().map(|(lead, _)| lead * lead).sum::<usize>() + at.owned_by(None).count();
        let largest = |(lead, free): (usize, usize)| {
            (self.wanted - 1).saturating_sub((self.wanted - 1 + lead + free) % 2)
        };
        let room = leads
            .clone()
            .map(largest)
            .fold(0, |sum: usize, lead| sum.saturating_add(lead.saturating_mul(lead)));
        if squares > room || leads.clone().any(|(lead, free)| lead >= self.wanted + free) {
            return Some(seeker == Painter);
        }
        leads.all(|(lead, free)| lead + free < self.wanted).then_some(seeker == Picker)
    }

    /// The free edges and the leads, which a node's red edges then give.
    fn normal_form(&self, at: &Position) -> Vec<u8> {
        let byte = |owners: &[Option<_>]| {
            owners.iter().fold(0, |byte, owner| 2 * byte + u8::from(owner.is_none()))
        };
        let mut form = Vec::from_iter(at.owners.chunks(8).map(byte));
        self.counts(at).for_each(|[red, ..]| push_packed(&mut form, red));
        form
    }
}
