//! What has been proved, as one sentence that is safe to print.

use crate::Player::{Lead, Other};
use crate::game::goal::{Goal, Matroid, Property, Shape};
use crate::lattice::{Cell, Plane, cell_names, minus};
use crate::{BOTH, Field, Game, Header, Player, Rules, Verdict, Vertex};

impl Header {
    pub fn statement(&self) -> String {
        let (game, title) = (&self.game, |player| capitalised(self.game.title(player)));
        let on = format!("the {} game on {}", game.rules.name(), board(game));
        let own = |turns| counted(turns, "turn", "turns") + " of their own";
        let result = match self.verdict {
            Verdict::Win(player) => format!("{} wins {on}", title(player)),
            Verdict::Draw => format!("{DRAW} {on}"),
            Verdict::NoWin(player) => format!("{} cannot force a win in {on}", title(player)),
            Verdict::WinWithin(player, turns) => {
                format!("{} wins, within {}, {on}", title(player), own(turns))
            }
            Verdict::NoWinWithin(player, turns) => {
                format!("{} cannot force a win within {} in {on}", title(player), own(turns))
            }
            Verdict::ShortestWin(player, turns) => {
                format!("{} wins, within {} and no fewer, {on}", title(player), own(turns))
            }
            Verdict::LeastHeadStart(blocks) => {
                format!(
                    "{} wins, with a head start of {} and no fewer, {on}",
                    title(Lead),
                    counted(blocks, "block", "blocks")
                )
            }
            Verdict::Score(score) => format!("With best play the score is {score} in {on}"),
            Verdict::Chance(ref chance) => {
                format!("{} wins, with probability {chance}, {on}", title(Lead))
            }
            Verdict::ChanceAtMost(ref bound) => {
                format!("{} wins, with probability at most {bound}, {on}", title(Lead))
            }
            Verdict::Pairing(exists) => {
                format!(
                    "{} pairing of free vertices blocks all of {}'s open sets in {on}",
                    if exists { "A" } else { "No" },
                    title(Lead)
                )
            }
            Verdict::Colouring { exists, balanced } => {
                let is_hex = matches!(&game.goal, Some(Goal::Join(network)) if matches!(network.shape, Shape::Hex { .. }));
                let sides = (is_hex && !game.rules.has_draws())
                    .then(|| format!(" that joins {}'s sides", title(Lead)));
                let (some, balanced) =
                    (if exists { "a" } else { "no" }, if balanced { "balanced " } else { "" });
                format!(
                    "There is {some} {balanced}proper 2-colouring, in which neither player owns a set{}, for {on}",
                    sides.unwrap_or_default()
                )
            }
        };
        format!("{result} ({}).", [self.conditions(), self.position()].concat().join("; "))
    }

    /// Whatever differs from one stone a turn, anywhere.
    fn conditions(&self) -> Vec<String> {
        let (game, turns, mut clauses) = (&self.game, &self.start.turns, Vec::new());
        let ([lead, other], roles) =
            (BOTH.map(|player| capitalised(game.title(player))), game.rules.players());
        if game.title(Lead) != roles[Lead] {
            clauses.push(format!("{lead} plays {} and {other} {}", roles[Lead], roles[Other]));
        }
        if game.rules.is_scored() {
            let less = (game.rules == Rules::StrongScoring).then(|| format!(" less {other}'s"));
            clauses.push(format!(
                "the score is the number of {lead}'s whole sets{}",
                less.unwrap_or_default()
            ));
        }
        if !game.order.is_empty() {
            let relations = listed(
                game.order.iter().map(|both| both.map(|vertex| label(game, vertex)).join(" < ")),
            );
            clauses.push(format!("a vertex can be taken only after those below it: {relations}"));
        }
        if !game.flanks.is_empty() {
            let flanked = game.flanks.iter().filter(|own| !own.is_empty()).count();
            clauses.push(format!(
                "a set does not count for a player who owns one of its flanks, which the certificate gives for {}",
                counted(flanked, "set", "sets")
            ));
        }
        if turns.bias != [1, 1] || turns.monotone {
            let (least, leads) = (
                if turns.monotone { "at least " } else { "" },
                counted(turns.bias[0], "vertex", "vertices"),
            );
            clauses.push(format!(
                "{lead} takes {least}{leads} a turn and {other} {least}{}",
                turns.bias[1]
            ));
        }
        clauses.extend(match turns.opening[..] {
            [] => None,
            [due] if game.field.is_some() => {
                Some(format!("{lead} has a head start of {}", counted(due - 1, "block", "blocks")))
            }
            [due] => Some(format!("this turn has {due} left to take")),
            _ => Some(format!(
                "the turns from this one on have {} to take",
                listed(turns.opening.iter())
            )),
        });
        let first_moves =
            turns.first_moves.iter().map(|allowed| listed(allowed.iter().map(|&v| label(game, v))));
        clauses.extend(first_moves.map(|names| format!("the next stone may only go on [{names}]")));
        clauses.extend(turns.tokens.map(each_has));
        clauses
    }

    fn position(&self) -> Vec<String> {
        let (game, at) = (&self.game, &self.start);
        let stones = |owner: Player| {
            let (title, names) = (
                capitalised(game.title(owner)),
                listed(at.owned_by(Some(owner)).map(|v| label(game, v))),
            );
            (!names.is_empty()).then(|| match game.rules {
                Rules::PickerPainter => format!("{}: {names}", ["red", "blue"][owner]),
                rules if rules.is_chase() && owner == Lead => format!("blocked: {names}"),
                rules if rules.is_chase() => format!("{title} is on {names}"),
                _ => format!("{title} owns {names}"),
            })
        };
        let mut clauses = Vec::from_iter(BOTH.into_iter().filter_map(stones));
        clauses.extend(at.is_empty().then(|| "every vertex is free".into()));
        clauses.extend(
            at.offer.map(|offer| offer.map(|v| label(game, v)).join(" and ") + " are on offer"),
        );
        clauses.push(match game.rules {
            Rules::RandomTurn => "a fair coin gives each move".into(),
            _ => format!("{} moves next", capitalised(game.title(at.mover))),
        });
        clauses
    }
}

const DRAW: &str = "Neither player can force a win, so it is a draw, in";

impl Plane {
    pub fn statement(&self) -> String {
        let (turns, title) = (&self.turns, |player| capitalised(self.rules.players()[player]));
        let on = format!(
            "the {} game on the infinite board Z^{} whose winning sets are {}",
            self.rules.name(),
            self.dimension,
            self.sets()
        );
        let result = match self.verdict {
            Verdict::Win(player) => format!("{} wins {on}", title(player)),
            Verdict::Draw => format!("{DRAW} {on}"),
            _ => format!("No pairing, periodic or not, blocks every winning set in {on}"),
        };
        let has_starter = self.rules == Rules::MakerMaker || !turns.opening.is_empty();
        let clauses = [
            turns.tokens.map(each_has),
            (turns.bias != [1, 1]).then(|| {
                format!("Maker takes {} a turn and Breaker {}", turns.bias[0], turns.bias[1])
            }),
            (!turns.opening.is_empty())
                .then(|| format!("the first turns have {} to take", listed(turns.opening.iter()))),
            Some("every cell is free".into()),
            Some(if has_starter { title(Lead) + " starts" } else { "whoever starts".into() }),
        ];
        format!("{result} ({}).", Vec::from_iter(clauses.into_iter().flatten()).join("; "))
    }

    fn sets(&self) -> String {
        let length = self.shapes.first().map_or(0, Vec::len);
        let direction = |shape: &Vec<Cell>| {
            let step = minus(
                shape.get(1).filter(|_| shape.len() == length && !self.is_chequered)?,
                &shape[0],
            );
            shape.windows(2).all(|two| minus(&two[1], &two[0]) == step).then(|| cell_names(&[step]))
        };
        let even = if self.is_chequered { ", by steps with an even sum," } else { "" };
        match (
            self.shapes.iter().map(direction).collect::<Option<Vec<_>>>(),
            self.shapes.iter().map(Vec::len).sum(),
        ) {
            (Some(directions), 1..) => {
                format!("{length} in a row along {}", listed(directions.iter()))
            }
            (_, 1..=64_usize) => format!(
                "the translates{even} of {}",
                listed(self.shapes.iter().map(|shape| format!("{{{}}}", cell_names(shape))))
            ),
            _ => format!(
                "the translates{even} of the certificate's {}",
                counted(self.shapes.len(), "shape", "shapes")
            ),
        }
    }
}

fn board(game: &Game) -> String {
    let vertices = counted(game.names.len(), "vertex", "vertices");
    let graph = |nodes| format!("the certificate's graph of {}", counted(nodes, "node", "nodes"));
    let edges = |count| counted(count, "edge", "edges");
    match (&game.field, &game.goal) {
        (Some(field), _) => format!(
            "{} x {} {}, with {}",
            field.columns,
            field.rows,
            if field.has_hexagons { "hexagons" } else { "squares" },
            jumps(field)
        ),
        (_, Some(Goal::Join(network))) => match network.shape {
            Shape::Hex { columns, rows } => {
                format!("the Hex board of {columns} columns and {rows} rows")
            }
            Shape::Y { side } => format!("the Y board of side {side}"),
            Shape::Graph => format!(
                "the certificate's graph of {vertices}, whose winning sets join its two sides"
            ),
        },
        (_, Some(Goal::Span(Matroid::Graphic { nodes, terminals, .. }))) => {
            let sets = terminals.map_or("spanning trees".into(), |[u, v]| {
                format!("paths between nodes number {u} and {v}")
            });
            format!(
                "the {} of {}, whose winning sets are {sets}",
                edges(game.names.len()),
                graph(*nodes)
            )
        }
        (_, Some(Goal::Span(matroid))) => {
            let elements = counted(game.names.len(), "element", "elements");
            format!(
                "the certificate's matroid of {elements} and rank {}, whose winning sets are bases",
                matroid.full_rank()
            )
        }
        (_, Some(Goal::Build(host, property))) => {
            format!(
                "{} and {}, whose winning sets are {}",
                graph(host.around.len()),
                edges(host.edges.len()),
                sets_with(property)
            )
        }
        (_, Some(Goal::Hit(sets))) => {
            format!(
                "the certificate's vertices, of which a winning set has one in each of its {}",
                counted(sets.count(), "set", "sets")
            )
        }
        (None, None) => {
            let kind = if game.rules.is_avoidance() { "losing set" } else { "winning set" };
            let [leads, others] =
                BOTH.map(|owner| counted(game.sets[owner].count(), kind, &format!("{kind}s")));
            let [lead, other] = BOTH.map(|player| capitalised(game.title(player)));
            match game.sets[Lead] == game.sets[Other] {
                true => format!("the certificate's board of {vertices} and {leads}"),
                false => format!(
                    "the certificate's board of {vertices}, {leads} for {lead} and {others} for {other}"
                ),
            }
        }
    }
}

fn jumps(field: &Field) -> String {
    let power = field.jumps.iter().map(|&jump| field.steps(jump)).max().unwrap_or(1);
    let all = if field.has_hexagons { 3 } else { 4 } * power * (power + 1);
    match power {
        _ if field.jumps.len() as i64 != all => {
            format!("the jumps [{}]", listed(field.jumps.iter().map(|[x, y]| format!("({x},{y})"))))
        }
        1 => "steps to a neighbour".into(),
        _ => format!("jumps of up to {power} steps"),
    }
}

fn sets_with(property: &Property) -> String {
    match property {
        Property::Clique(size) => format!("copies of K{size}"),
        Property::Subgraph(pattern) => {
            let edges =
                Vec::from_iter(pattern.edges.iter().map(|[one, other]| format!("{one}-{other}")));
            format!("copies of the graph [{}] on {} nodes", edges.join(" "), pattern.around.len())
        }
        Property::HamiltonCycle => "Hamilton cycles".into(),
        Property::HamiltonPath => "Hamilton paths".into(),
        Property::Path(length) => format!("paths of length {length}"),
        Property::Matching => "matchings that miss at most one node".into(),
        Property::MinDegree(degree) => format!("spanning subgraphs of minimum degree {degree}"),
        Property::Diameter(most) => format!("spanning subgraphs of diameter at most {most}"),
        Property::Component(size) => format!("trees on {size} nodes"),
        Property::Domination => "dominating sets".into(),
        Property::TotalDomination => "total dominating sets".into(),
        Property::DistanceDomination(most) => format!("distance-{most} dominating sets"),
        Property::Resolving => "resolving sets".into(),
        Property::VertexCover => "vertex covers".into(),
    }
}

/// Odd names are quoted, so that none can pose as part of the sentence.
fn label(game: &Game, vertex: Vertex) -> String {
    let name = &game.names[vertex];
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    if is_plain && !name.is_empty() { name.clone() } else { format!("{name:?}") }
}

fn each_has(tokens: usize) -> String {
    format!("each has {}", counted(tokens, "token", "tokens"))
}

pub(crate) fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Items past the fortieth are only counted.
fn listed(mut items: impl Iterator<Item: ToString>) -> String {
    let named = Vec::from_iter(items.by_ref().take(40).map(|item| item.to_string())).join(", ");
    match items.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
