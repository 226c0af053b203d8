//! The Hypergraph Interchange Format. The types here mirror its JSON schema,
//! which allows no other keys.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

use indexmap::{IndexMap, IndexSet};
use posgame_model::{Hypergraph, Vertex};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Unexpected, Visitor};

use super::Warnings;
use super::lookalikes::{self, Spelling};
use crate::error::excerpt;
use crate::names::is_blank;
use crate::{Error, size};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(default, rename = "network-type")]
    network_type: NetworkType,
    #[serde(default, rename = "metadata")]
    _metadata: Object<Attributes>,
    #[serde(default)]
    nodes: Vec<Object<Node>>,
    #[serde(default)]
    edges: Vec<Object<Edge>>,
    incidences: Vec<Object<Incidence>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum NetworkType {
    #[default]
    Undirected,
    Directed,
    Asc,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Node {
    node: Id,
    #[serde(default, rename = "weight")]
    _weight: f64,
    #[serde(default, rename = "attrs")]
    _attrs: Object<Attributes>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edge {
    edge: Id,
    #[serde(default, rename = "weight")]
    _weight: f64,
    #[serde(default, rename = "attrs")]
    _attrs: Object<Attributes>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Incidence {
    edge: Id,
    node: Id,
    #[serde(default)]
    direction: Direction,
    #[serde(default, rename = "weight")]
    _weight: f64,
    #[serde(default, rename = "attrs")]
    _attrs: Object<Attributes>,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Direction {
    #[default]
    #[serde(skip)]
    Unstated,
    Head,
    Tail,
}

/// Any keys, all skipped.
#[derive(Default, Deserialize)]
struct Attributes {}

/// A `T` that must be a JSON object: left alone, serde also takes an array for a struct.
#[derive(Default)]
struct Object<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OnlyMap<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for OnlyMap<T> {
            type Value = T;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }
            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_map(OnlyMap(PhantomData)).map(Object)
    }
}

/// `1` and `"1"` are different ids.
#[derive(PartialEq, Eq, Hash)]
enum Id {
    Integer(i128),
    Text(String),
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IdVisitor)
    }
}

struct IdVisitor;

impl Visitor<'_> for IdVisitor {
    type Value = Id;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an id: a string or a 64-bit integer")
    }

    fn visit_str<E>(self, text: &str) -> Result<Id, E> {
        Ok(Id::Text(text.to_owned()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Id, E> {
        Ok(Id::Integer(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Id, E> {
        Ok(Id::Integer(number.into()))
    }

    /// The schema counts 1.0 as an integer. Past 2^53, two ids could have been rounded to one.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Id, E> {
        if number.fract() != 0.0 || number.abs() >= (1u64 << 53) as f64 {
            return Err(E::invalid_type(Unexpected::Float(number), &self));
        }
        Ok(Id::Integer(number as i128))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

pub(super) fn read(text: &str, warnings: &mut Warnings) -> Result<Hypergraph, Error> {
    let Object(document): Object<Document> =
        serde_json::from_str(&with_plain_spaces(text)).map_err(malformed)?;
    let has_directions = document.incidences.iter().any(|i| i.0.direction != Direction::Unstated);
    if has_directions || matches!(document.network_type, NetworkType::Directed) {
        warnings.add(None, "the hypergraph is directed; an edge's head and tail make one set");
    }
    if matches!(document.network_type, NetworkType::Asc) {
        warnings.add(None, "this is a simplicial complex (asc); only the listed faces are sets");
    }

    let mut nodes: IndexSet<&Id> = document.nodes.iter().map(|node| &node.0.node).collect();
    let declared = nodes.len();
    let mut edges: IndexMap<&Id, Vec<Vertex>> =
        document.edges.iter().map(|edge| (&edge.0.edge, Vec::new())).collect();
    for Object(incidence) in &document.incidences {
        let (vertex, _) = nodes.insert_full(&incidence.node);
        edges.entry(&incidence.edge).or_default().push(vertex as Vertex);
    }
    size::vertices(nodes.len() as u64)?;
    size::sets(edges.len() as u64)?;

    refuse_twins(nodes.iter().copied(), declared, "node")?;
    refuse_twins(edges.keys().copied(), document.edges.len(), "edge")?;
    let names = distinct_names(&nodes, warnings);
    let spellings = Vec::from_iter(
        names.iter().enumerate().map(|(at, name)| Spelling::new(name, at < declared)),
    );
    let are_together = |two: [usize; 2]| {
        edges.values().any(|set| two.iter().all(|&v| set.contains(&(v as Vertex))))
    };
    let as_given = Vec::from_iter(names.iter().map(Cow::from));
    lookalikes::refuse(&spellings, &as_given, are_together, "list both under `nodes`")?;

    let mut hypergraph = Hypergraph::new(names)?;
    for (edge, set) in &edges {
        if set.is_empty() {
            let edge = excerpt(&edge.to_string());
            warnings.add(None, format!("edge {edge} has no incidence: {}", Warnings::EMPTY_SET));
        }
        hypergraph.add_set(set)?;
    }
    Ok(hypergraph)
}

/// Refuses the ids `1` and `"1"` together, unless both are among the first `declared`.
fn refuse_twins<'a>(
    ids: impl Iterator<Item = &'a Id>,
    declared: usize,
    what: &str,
) -> Result<(), Error> {
    let mut names = HashSet::new();
    match ids.enumerate().find(|(at, id)| !names.insert(id.to_string()) && *at >= declared) {
        Some((_, id)) => Err(Error::invalid(format!(
            "{id} and \"{id}\" may be one {what} or two; for one, write them alike, and \
             for two, list both under `{what}s`"
        ))),
        None => Ok(()),
    }
}

/// Where a string and an integer would have one name, the string gets primes: `1` and `1'`.
fn distinct_names(nodes: &IndexSet<&Id>, warnings: &mut Warnings) -> Vec<String> {
    let mut names: Vec<String> = nodes.iter().map(ToString::to_string).collect();
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    for node in nodes {
        if let Id::Integer(number) = node
            && let Some(twin) = nodes.get_index_of(&Id::Text(number.to_string()))
        {
            while !taken.insert(names[twin].clone()) {
                names[twin].push('\'');
            }
            let name = excerpt(&names[twin]);
            let message = format!(
                "{number} and \"{number}\" are different nodes; the second is named {name}"
            );
            warnings.add(None, message);
        }
    }
    names
}

/// JSON copied from a web page is often indented with spaces that JSON does not know.
pub(super) fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let (mut in_string, mut escaped) = (false, false);
    let plain = |c: char| {
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        if !in_string && !c.is_ascii() && is_blank(c) { ' ' } else { c }
    };
    Cow::Owned(text.chars().map(plain).collect())
}

fn malformed(error: serde_json::Error) -> Error {
    const LONGEST: usize = 200;
    let (line, column) = (error.line(), error.column());
    let message = error.to_string();
    let message = message.trim_end_matches(&format!(" at line {line} column {column}"));
    // The message may quote any amount of the file.
    let message: String = message.chars().filter(|c| !c.is_control()).take(LONGEST).collect();
    let message = message.replace("expected f64", "expected a number");
    let language = if error.is_data() { "HIF" } else { "JSON" };
    Error::invalid(format!("not valid {language} at column {column}: {message}")).at(line.max(1))
}
