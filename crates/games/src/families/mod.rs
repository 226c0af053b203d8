//! The built-in families. Each is a [`Family`] with an entry in [`FAMILIES`].

mod animals;
mod chase;
mod classics;
mod congruent;
mod connection;
mod designs;
mod extremal;
mod family;
mod field;
mod graphs;
mod grid;
mod hj;
mod infinite;
mod mnk;
mod numbers;
mod polyomino;
mod progression;
mod rado;
mod random;
mod row;
mod space;
mod strip;
mod switching;

pub use self::family::Family;
pub use self::infinite::{InfiniteBoard, infinite_from_spec};
pub(crate) use self::numbers::numbered_from_one;
use crate::error::excerpt;
use crate::spec::Spec;
use crate::{Board, Error, ErrorKind, NamedGraph, suggest};

/// Every family, in the order in which they are listed to the user.
pub const FAMILIES: &[Family] = &[
    mnk::FAMILY,
    row::FAMILY,
    hj::FAMILY,
    polyomino::FAMILY,
    animals::POLYHEX,
    animals::POLYIAMOND,
    animals::POLYCUBE,
    progression::FAMILY,
    rado::FAMILY,
    designs::AFFINE,
    designs::PROJECTIVE,
    designs::TRANSVERSAL,
    designs::CYCLIC,
    strip::FAMILY,
    random::FAMILY,
    extremal::TREE,
    extremal::PAIRS,
    classics::TICTACTOE,
    classics::QUBIC,
    classics::GOMOKU,
    classics::CONNECT6,
    classics::CONNECT4,
    classics::HIP,
    connection::HEX,
    connection::REX,
    connection::Y,
    connection::JOIN,
    switching::CONNECTIVITY,
    switching::SWITCHING,
    switching::BRIDGIT,
    switching::UNIFORM,
    switching::BINARY,
    graphs::CLIQUE,
    graphs::SUBGRAPH,
    graphs::SIM,
    graphs::HAMILTON_CYCLE,
    graphs::HAMILTON_PATH,
    graphs::PATH,
    graphs::MATCHING,
    graphs::MIN_DEGREE,
    graphs::DIAMETER,
    graphs::COMPONENT,
    graphs::DOMINATION,
    graphs::TOTAL_DOMINATION,
    graphs::DISTANCE_DOMINATION,
    graphs::RESOLVING,
    graphs::VERTEX_COVER,
    graphs::INCIDENCE,
    graphs::BANDWIDTH,
    congruent::FAMILY,
    chase::CHAT_NOIR,
    chase::ANGEL,
];

/// Generates the board that a spec such as `mnk:5,5,4` names.
///
/// Text that names no family gives [`ErrorKind::UnknownFamily`], and may be tried as a file.
pub fn from_spec(text: &str) -> Result<Board, Error> {
    generate(text, Spec::parse(text))
}

/// The same, but a graph may also be the name of a file.
pub fn from_spec_with_files(text: &str) -> Result<Board, Error> {
    let mut spec = Spec::parse(text);
    spec.may_read_files = true;
    generate(text, spec)
}

/// The game that a spec without its board, such as `clique:3`, names on this graph.
pub fn on_graph(text: &str, graph: NamedGraph, may_read_files: bool) -> Result<Board, Error> {
    let mut spec = Spec::parse(text);
    let takes_graph = |family: &Family| family.syntax.contains("@GRAPH");
    let is_other = FAMILIES.iter().any(|family| family.name == spec.family && !takes_graph(family));
    if is_other || spec.has_board() {
        let names = Vec::from_iter(
            FAMILIES.iter().filter(|family| takes_graph(family)).map(|family| family.name),
        );
        let cause =
            format!("expected a game on graphs, without its `@GRAPH`: one of {}", names.join(", "));
        return Err(Error::invalid(cause).within(text));
    }
    (spec.graph, spec.may_read_files) = (Some(graph), may_read_files);
    generate(text, spec)
}

fn generate(text: &str, spec: Spec) -> Result<Board, Error> {
    let Some(family) = FAMILIES.iter().find(|family| family.name == spec.family) else {
        return Err(unknown_family(text, &spec.family));
    };
    let generated = spec.check_options(family.options).and_then(|()| (family.generate)(&spec));
    let mut board = generated.map_err(|mut error| {
        if error.origin.is_some() {
            return error;
        }
        if error.kind == ErrorKind::Invalid && error.suggestion.is_none() {
            let Family { syntax, example, .. } = family;
            let sample = syntax.contains(':').then(|| format!(", as in {example}"));
            error.cause += &format!(" (write {syntax}{})", sample.unwrap_or_default());
        }
        error.within(text)
    })?;
    if board.hypergraph.set_count() == 0 && board.setup.has_listed_sets() {
        board.warnings.push(format!("{} has no winning sets", board.name));
    }
    Ok(board)
}

fn unknown_family(text: &str, name: &str) -> Error {
    let names = || FAMILIES.iter().map(|family| family.name);
    let rest = &text[text.find([':', '@']).unwrap_or(text.len())..];
    let abbreviated = || names().find(|full| name.len() >= 3 && full.starts_with(name));
    let meant = suggest(name, names()).or_else(abbreviated).map(|name| format!("{name}{rest}"));
    // `mnk5,5,4` and `strip 12` lack only the colon.
    let mut with_arguments = FAMILIES.iter().filter(|family| family.syntax.contains(':'));
    let without_colon = with_arguments.find_map(|Family { name, .. }| {
        let rest = text.strip_prefix(name)?.trim_start_matches([' ', '=', '-', ',', ';']);
        let is_file_name = rest.contains('.');
        (rest.starts_with(|c: char| c.is_ascii_digit()) && !is_file_name)
            .then(|| format!("{name}:{rest}"))
    });
    // `./NAME` is how one asks for the file rather than the family.
    let is_path = name.contains(['/', '\\']);
    Error::new(ErrorKind::UnknownFamily, format!("there is no family of games {}", excerpt(name)))
        .suggesting(without_colon.or(meant).filter(|_| !is_path))
}
