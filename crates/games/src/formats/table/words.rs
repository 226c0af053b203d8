//! What a name looks like, and the words that people put above and beside their data.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Number,
    Letter,
    /// Two letters or more, and no digit.
    Word,
    /// Letters and digits, such as `b7`.
    Code,
    Other,
}

impl Kind {
    pub(crate) fn of(name: &str) -> Self {
        let letters = name.chars().filter(|c| c.is_alphabetic()).count();
        match (letters, name.contains(char::is_numeric)) {
            (_, true) if name.parse::<f64>().is_ok() || name.chars().all(char::is_numeric) => {
                Self::Number
            }
            (0, _) => Self::Other,
            (_, true) => Self::Code,
            (1, false) => Self::Letter,
            (_, false) => Self::Word,
        }
    }
}

/// What sorts of character a name has, in order: `a0` for `b12`, and `Aa0` for `Sheet1`.
pub(super) fn shape(name: &str) -> Vec<char> {
    let sort = |c: char| match c {
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() => '0',
        _ => c,
    };
    let mut sorts = Vec::from_iter(name.chars().map(sort));
    sorts.dedup();
    sorts
}

const TITLES: &str = "adjacency block board class column data date design diagonal edge \
    edgelist end eof example export exported family figure game graph group hyperedge hypergraph \
    instance line list matrix node note page pair part plane point puzzle report round row \
    section set sheet system table title total triple value vertex vertices winning";
const OF_SENTENCES: &str = "and are by for is of the this with";
const OF_MEMBERS: &str = "cell child col dest destination dst element first fourth friend from head \
    item member parent partner person player second source src start tail target third to unnamed var";
const OF_INDEXES: &str = "block edge hyperedge id idx index label line name no nr number row set";
const OF_EXTRAS: &str = "capacity color colour comment cost count description distance label length \
    note remark size timestamp type weight";

/// Whether a word of the name, or its singular, is in the list.
fn has_word(name: &str, list: &str) -> bool {
    let is_listed = |word: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    words.any(|word| is_listed(word) || word.strip_suffix(['s', 'S']).is_some_and(is_listed))
}

pub(crate) fn is_title_word(name: &str) -> bool {
    has_word(name, TITLES)
}

pub(super) fn is_of_sentences(name: &str) -> bool {
    OF_SENTENCES.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

pub(super) fn heads_members(name: &str) -> bool {
    has_word(name, OF_MEMBERS) || has_word(name, "node vertex point")
}

/// Whether it would head a column of row numbers or labels.
pub(super) fn heads_index(name: &str) -> bool {
    let is_phrase = name.split(' ').any(only_titles);
    name == "Unnamed: 0"
        || has_word(name, OF_INDEXES)
            && !(heads_members(name) || is_phrase || numbered(name).is_some())
}

/// Whether a title may have it, but hardly the heading of a column: `design`, `of` or `--`.
pub(super) fn only_titles(name: &str) -> bool {
    let heads = [OF_INDEXES, OF_EXTRAS].iter().any(|list| has_word(name, list));
    is_of_sentences(name)
        || Kind::of(name) == Kind::Other
        || is_title_word(name) && !heads && !heads_members(name)
}

/// Whether it names a winning set, as `Block 2` does.
pub(super) fn names_set(name: &str) -> bool {
    has_word(name, "block edge hyperedge line set") && !heads_members(name) && !heads_extra(name)
}

/// Whether it names a whole game, as `Example 2` does.
pub(super) fn names_game(name: &str) -> bool {
    has_word(name, "design example game graph hypergraph instance puzzle")
}

/// Whether it would head a column of something other than vertices.
pub(crate) fn heads_extra(name: &str) -> bool {
    has_word(name, OF_EXTRAS) && numbered(name).is_none()
}

pub(super) fn heads_column(name: &str) -> bool {
    [TITLES, OF_MEMBERS, OF_INDEXES, OF_EXTRAS].iter().any(|list| has_word(name, list))
}

/// Whether these are the usual heading of a list of edges.
pub(super) fn are_ends(names: &[&str]) -> bool {
    let are = |ends: [&str; 2]| {
        names.len() == 2 && names.iter().zip(ends).all(|(name, end)| name.eq_ignore_ascii_case(end))
    };
    are(["source", "target"]) || are(["from", "to"])
}

/// Whether a label announces the vertices.
pub(crate) fn names_vertices(label: &str) -> bool {
    let labels = ["vertices", "vertex set", "nodes", "points", "ground set", "universe", "board"];
    matches!(label, "V" | "X" | "V(H)" | "V(G)")
        || labels.iter().any(|l| l.eq_ignore_ascii_case(label))
}

/// `v12` as `v` and 12.
pub(super) fn numbered(name: &str) -> Option<(&str, u64)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}

/// The stem of names that count up from 0 or 1: `v` for `v1 v2 v3`, and nothing for `0 1 2`.
pub(crate) fn counts_up<'a>(names: &[&'a str]) -> Option<&'a str> {
    let (stem, start) =
        numbered(names.first()?).filter(|&(_, start)| start <= 1 && names.len() > 1)?;
    (start..).zip(names).all(|(next, name)| numbered(name) == Some((stem, next))).then_some(stem)
}
