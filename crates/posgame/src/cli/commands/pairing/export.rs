//! The files that `pairing count` writes; `docs/counting.md` specifies them.

use std::io::{self, Write};
use std::path::Path;

use crate::counting::{Representative, SlideGraph};
use serde_json::to_writer;

/// One JSON object a line.
pub fn pairings(
    out: &mut dyn Write,
    representatives: impl Iterator<Item = Representative>,
) -> io::Result<()> {
    // A line is put together first, which is far quicker than writing each number to `out`.
    let mut line = Vec::new();
    for (class, Representative { pairing, labelled, source, cycles, .. }) in
        representatives.enumerate()
    {
        write!(line, r#"{{"version":1,"class":{class},"labelled":{labelled},"period":"#)?;
        to_writer(&mut line, pairing.period())?;
        write!(line, r#","pairs":"#)?;
        to_writer(&mut line, pairing.pairs())?;
        if let Some(source) = source {
            write!(line, r#","source":{source},"cycles":"#)?;
            to_writer(&mut line, &cycles)?;
        }
        writeln!(line, "}}")?;
        out.write_all(&line)?;
        line.clear();
    }
    Ok(())
}

const GRAPH_VERSION: &str = "posgame-slide-graph 1";

/// GraphML if the name of the file asks for it, and otherwise a list of edges.
pub fn graph(out: &mut dyn Write, graph: &SlideGraph, path: &Path) -> io::Result<()> {
    let name = path.to_string_lossy().to_lowercase();
    if name.trim_end_matches(".gz").ends_with(".graphml") {
        return graphml(out, graph);
    }
    writeln!(out, "# {GRAPH_VERSION}")?;
    let mut is_alone = vec![true; graph.vertex_count()];
    for [lower, higher] in graph.edges() {
        (is_alone[lower], is_alone[higher]) = (false, false);
        writeln!(out, "{lower} {higher}")?;
    }
    (0..is_alone.len())
        .filter(|&vertex| is_alone[vertex])
        .try_for_each(|vertex| writeln!(out, "{vertex}"))
}

fn graphml(out: &mut dyn Write, graph: &SlideGraph) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<!-- {GRAPH_VERSION} -->")?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    writeln!(out, r#"<graph edgedefault="undirected">"#)?;
    for vertex in 0..graph.vertex_count() {
        writeln!(out, r#"<node id="{vertex}"/>"#)?;
    }
    for [lower, higher] in graph.edges() {
        writeln!(out, r#"<edge source="{lower}" target="{higher}"/>"#)?;
    }
    writeln!(out, "</graph>\n</graphml>")
}
