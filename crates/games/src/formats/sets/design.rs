//! A block design as GAP's DESIGN package prints it, or as one types it there.

use std::borrow::Cow;

/// The design's points and blocks as a list of sets, each block on the line that it had. Any other
/// text stays as it is.
pub(super) fn as_sets(text: &str) -> Cow<'_, str> {
    points_and_blocks(text).map_or(text.into(), |(points, blocks)| {
        let above = "\n".repeat(text[..text.len() - blocks.len()].matches('\n').count());
        let mut depth = 0;
        let closes = |c| {
            depth += i64::from(c == '[') - i64::from(c == ']');
            c == ']' && depth == 0
        };
        let list = blocks.find(closes).map_or(blocks, |end| &blocks[..=end]);
        format!("{above}{list}\nvertices: [1..{points}]").into()
    })
}

/// The number of points, and the text from the list of blocks on.
fn points_and_blocks(text: &str) -> Option<(u32, &str)> {
    let start = text.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'))?;
    if start.starts_with("vertices:") || text.matches("BlockDesign").count() != 1 {
        return None;
    }
    let field = |name: &str| {
        let starts_word = |at: usize| text[..at].ends_with(|c: char| !c.is_alphanumeric());
        text.match_indices(name)
            .filter(|&(at, _)| starts_word(at))
            .find_map(|(at, _)| text[at + name.len()..].trim_start().strip_prefix(":="))
    };
    let (points, blocks) = match text.split_once("BlockDesign(") {
        Some((_, arguments)) => arguments.split_once(',')?,
        None => (field("v")?, field("blocks")?),
    };
    let points = points.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    Some((points, blocks.trim_start())).filter(|(_, blocks)| blocks.starts_with('['))
}
