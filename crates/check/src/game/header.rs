//! Reads the header, and rejects one whose parts do not fit together.

use std::rc::Rc;

use hashbrown::HashSet;

use super::Player::{Lead, Other};
use super::field::{Field, cell_name};
use super::goal::Goal;
use super::rules::NAMES;
use super::{BOTH, Game, Position, Rules, Turns, Verdict, read_player};
use crate::CheckErrorKind::Unreadable;
use crate::limits::{self, within};
use crate::{Bits, Budget, Lines, Lists, Result, Words, shown, sorted};

/// The first word of every certificate.
pub const MAGIC: &str = "posgame-certificate";

/// What a certificate says of a finite board: with best play from `start`, the result is `verdict`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub game: Game,
    pub start: Position,
    pub verdict: Verdict,
}

/// What verifies the proof after an inner header, inside so many splits.
pub type Inner = fn(&Header, usize, &mut Lines) -> Result<()>;

/// Reads the lines that start every certificate, and returns the rules and the game's name.
pub fn read_preamble(lines: &mut Lines) -> Result<(Rules, Option<String>)> {
    let Some(mut words) = lines.optional(MAGIC)? else {
        return Err(
            Unreadable.because(format!("not a certificate: it does not start with `{MAGIC}`"))
        );
    };
    if !words.skip("1") {
        let cause =
            format!("this checker reads version 1 of the format, found {}", shown(words.peek()));
        return Err(Unreadable.because(cause));
    }
    words.end()?;
    let mut words = lines.expect("rules")?;
    let word = words.word();
    let Some(rules) = Rules::named(&String::from_utf8_lossy(word)) else {
        let (known, found) = (NAMES.map(|names| names.1).join(", "), shown(word));
        return Err(
            Unreadable.because(format!("this checker knows the rules {known}, found {found}"))
        );
    };
    words.end()?;
    Ok((rules, lines.optional("name")?.map(Words::text).transpose()?))
}

impl Header {
    /// Reads on from the preamble to the result.
    pub fn read(rules: Rules, lines: &mut Lines) -> Result<Self> {
        let field = rules.is_chase().then(|| Field::read(rules, lines)).transpose()?;
        let (mut names, mut sets, mut goal) = (Vec::new(), <[Rc<Lists>; 2]>::default(), None);
        if let Some(field) = &field {
            names.extend((0..field.size()).map(|cell| cell_name(field.place(cell))));
        } else {
            names = read_names(lines)?;
            sets.fill(read_sets("sets", names.len(), lines)?);
            if lines.is_at("other-sets")? {
                sets[1] = read_sets("other-sets", names.len(), lines)?;
            }
            goal = Goal::read(&names, lines)?;
        }
        let titles = read_titles(rules, lines)?;
        let (order, below) = read_order(names.len(), lines)?;
        let flanks = read_flanks(&sets[0], names.len(), lines)?;
        let game = Game { rules, names, sets, goal, field, titles, order, below, flanks };
        let start = read_position(&game, lines)?;
        require_fit(&game, &start, lines.budget)?;
        Ok(Self { verdict: Verdict::read(lines.words()?, rules)?, game, start })
    }

    /// Reads the start of a certificate inside another.
    pub fn read_inner(lines: &mut Lines) -> Result<Self> {
        require!(lines.is_at(MAGIC)?, "an embedded certificate must start here, with `{MAGIC}`");
        Self::read(read_preamble(lines)?.0, lines)
    }
}

fn read_count(keyword: &str, limit: usize, what: &str, lines: &mut Lines) -> Result<usize> {
    let mut words = lines.expect(keyword)?;
    let count = words.count(limit, what)?;
    words.end().map(|()| count)
}

fn read_names(lines: &mut Lines) -> Result<Vec<String>> {
    let count = read_count("vertices", limits::VERTICES, "vertices", lines)?;
    // This also pays for the scratch space of the rules of inference.
    lines.budget.reserve(count, 256)?;
    let mut names = Vec::new();
    for _ in 0..count {
        let name = lines.expect("vertex")?.text()?;
        lines
            .budget
            .reserve(within(name.len(), limits::NAME_BYTES, "bytes in a vertex name")?, 8)?;
        names.push(name);
    }
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
        reject!("two vertices are named {name:?}");
    }
    drop(seen);
    Ok(names)
}

fn read_sets(keyword: &str, vertices: usize, lines: &mut Lines) -> Result<Rc<Lists>> {
    let (count, mut sets) =
        (read_count(keyword, limits::SETS, "winning sets", lines)?, Lists::default());
    lines.budget.reserve(count, 32)?;
    for _ in 0..count {
        let set = lines.expect("set")?.list()?;
        lines.budget.reserve(within(set.len(), limits::VERTICES, "vertices in a set")?, 24)?;
        if let Some(vertex) = set.iter().find(|&&vertex| vertex >= vertices) {
            reject!("there is no vertex number {vertex}");
        }
        sets.push(sorted(set));
        within(sets.items.len(), limits::MEMBERS, "members of winning sets in all")?;
    }
    Ok(sets.into())
}

fn read_titles(rules: Rules, lines: &mut Lines) -> Result<(Option<&'static str>, [String; 2])> {
    let usual = rules.players();
    let for_maker = |names| if usual[0] == "maker" { names } else { usual };
    for (keyword, names) in [
        ("colours", ["black", "white"]),
        ("dominator", for_maker(["dominator", "staller"])),
        ("resolver", for_maker(["resolver", "spoiler"])),
    ] {
        if !rules.is_chase() && lines.flag(keyword)? {
            return Ok((Some(keyword), names.map(String::from)));
        }
    }
    let Some(mut words) = lines.optional("players")? else {
        return Ok((None, usual.map(String::from)));
    };
    let names = BOTH.map(|_| String::from_utf8_lossy(words.word()).to_lowercase());
    // No name may pose as part of the statement, as a result or as the opponent.
    for (player, name) in BOTH.map(|player| (player, &names[player])) {
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '-')
            && name.chars().count() <= 30;
        require!(is_word, "a player's name is one word of up to 30 letters, digits and hyphens");
        let taken = ["draw", "unknown", "both", "neither", "error", "skipped", &names[!player]];
        let mut taken = NAMES.iter().map(|names| names.2[!player]).chain(taken);
        require!(!taken.any(|word| word == name), "a player cannot be called `{name}`");
    }
    words.end().map(|()| (Some("players"), names))
}

fn read_order(count: usize, lines: &mut Lines) -> Result<(Vec<[usize; 2]>, Vec<Bits>)> {
    let (mut order, mut below) = (Vec::new(), Vec::new());
    while let Some(words) = lines.optional("below")? {
        let [low, high] = words.numbers()?;
        require!(low.max(high) < count, "the order has a vertex that is not on the board");
        within(count, limits::ORDERED_VERTICES, "ordered vertices")?;
        lines.budget.reserve(1, 96 + (count - below.len()) * count / 4)?;
        below.resize(count, Bits::of(count, []));
        below[high].insert(low);
        order.push([low, high]);
    }
    for middle in 0..below.len() {
        let lower = below[middle].clone();
        require!(!lower.contains(middle), "the order puts vertex number {middle} below itself");
        below.iter_mut().filter(|set| set.contains(middle)).for_each(|set| set.unite(&lower));
        lines.budget.spend(count)?;
    }
    Ok((order, below))
}

fn read_flanks(sets: &Lists, vertices: usize, lines: &mut Lines) -> Result<Vec<Vec<usize>>> {
    let mut flanks = Vec::new();
    while let Some(mut words) = lines.optional("flanks")? {
        let (set, own) = (words.number()?, sorted(words.list()?));
        require!(set < sets.count(), "there is no set number {set}");
        lines.budget.reserve(own.len() + sets.count() - flanks.len(), 32)?;
        flanks.resize(sets.count(), Vec::new());
        require!(flanks[set].is_empty(), "the flanks of set {set} are given twice");
        let is_beside = |v: &usize| *v < vertices && sets.get(set).binary_search(v).is_err();
        let fits = !own.is_empty() && own.iter().all(is_beside);
        require!(fits, "the flanks of set {set} must be vertices outside it");
        flanks[set] = own;
    }
    Ok(flanks)
}

/// Reads the sizes of the turns, which must suit the rules.
pub fn read_turns(rules: Rules, lines: &mut Lines) -> Result<Turns> {
    let bias = lines.optional("bias")?.map_or(Ok([1, 1]), Words::numbers)?;
    let mut list = |keyword| {
        let list = lines.optional(keyword)?.map(Words::list).transpose()?;
        let count = list.as_ref().map_or(0, Vec::len);
        within(count, limits::VERTICES, &format!("numbers after `{keyword}`"))?;
        lines.budget.reserve(count, 32).map(|()| list)
    };
    let (opening, first_moves) = (list("opening")?.unwrap_or_default(), list("first-moves")?);
    let monotone = lines.flag("monotone")?;
    let tokens = lines.optional("tokens")?.map(Words::numbers::<1>).transpose()?.map(|[n]| n);

    let name = rules.name();
    let has_turns = rules.is_building() || rules.is_avoidance() || rules.is_scored();
    require!(
        !monotone || rules == Rules::AvoiderEnforcer,
        "monotone turns belong to avoider-enforcer, not to {name}"
    );
    let is_plain = bias == [1, 1] && opening.len() <= usize::from(rules.is_chase());
    require!(has_turns || is_plain, "{name} has no bias and no opening turn");
    require!(first_moves.is_none() || rules.is_building(), "{name} has no list of first moves");
    // Only a monotone turn that is under way can have nothing due.
    let sizes = bias.iter().chain(opening.iter().skip(usize::from(monotone)));
    require!(sizes.min() > Some(&0), "a turn must have at least one stone");
    let largest = bias.iter().chain(&opening).max();
    require!(largest <= Some(&limits::VERTICES), "a turn has at most {} stones", limits::VERTICES);
    match (rules == Rules::Recycled, tokens) {
        (true, None) => reject!("recycled needs a number of tokens"),
        (true, Some(0)) => reject!("each player needs at least one token"),
        (false, Some(_)) => reject!("tokens belong to recycled, not to {name}"),
        _ => Ok(Turns { bias, opening, first_moves, monotone, tokens }),
    }
}

fn read_position(game: &Game, lines: &mut Lines) -> Result<Position> {
    let (rules, turns) = (game.rules, read_turns(game.rules, lines)?);
    let mut at = Position { owners: vec![None; game.names.len()], mover: Lead, turns, offer: None };
    if let Some(words) = lines.optional("on-offer")? {
        let [one, other] = words.numbers()?;
        let fits = rules.picker().is_some() && one != other && at.is_free(one.max(other));
        require!(fits, "vertices {one} and {other} cannot be on offer in this game");
        at.offer = Some([one.min(other), one.max(other)]);
    }
    while let Some(mut words) = lines.optional("owned")? {
        let owner = read_player(&mut words, rules)?;
        for vertex in [words.number()?].into_iter().chain(words.list()?) {
            let earlier = at.vertex(vertex).map(|vertex| at.owners[vertex].replace(owner))?;
            require!(earlier.is_none(), "vertex {vertex} is owned twice");
            let is_offered = at.offer.is_some_and(|offer| offer.contains(&vertex));
            require!(!is_offered, "vertex {vertex} is both owned and on offer");
        }
    }
    let mut words = lines.expect("to-move")?;
    at.mover = read_player(&mut words, rules)?;
    words.end()?;
    let mover = game.mover(&at, at.mover);
    require!(mover == at.mover, "in this position it is {}'s move", rules.players()[mover]);
    Ok(at)
}

fn require_fit(game: &Game, at: &Position, budget: &Budget) -> Result<()> {
    let (rules, name, turns) = (game.rules, game.rules.name(), &at.turns);
    let has_own_sets = rules.has_draws() || rules == Rules::StrongScoring;
    require!(
        has_own_sets || game.sets[0] == game.sets[1],
        "under {name} the players cannot have different sets"
    );
    if game.goal.is_some() {
        require!(game.sets.iter().all(|sets| sets.count() == 0), "a goal stands in for all sets");
        require!(game.is_classical(), "an order or a score needs listed sets");
    }
    if !game.order.is_empty() {
        let has_turns = rules.is_building() || rules.is_avoidance() || rules.is_scored();
        require!(has_turns, "a board with an order is played in turns, and so not under {name}");
        require!(turns.first_moves.is_none(), "a board with an order takes no list of first moves");
    }
    if !game.flanks.is_empty() {
        let is_race = rules == Rules::MakerMaker && turns.are_single();
        require!(is_race, "flanks need maker-maker, with one stone a turn");
        let is_plain = game.order.is_empty() && game.sets[0] == game.sets[1];
        require!(is_plain, "a board with flanks takes no order, and no other sets");
    }
    let has_built = |owner| game.has_set(at, owner, &|v| at.owners[v] == Some(owner), budget);
    require!(
        !(rules.has_draws() && has_built(Lead)? && has_built(Other)?),
        "both players own a whole set, so under {name} it is unclear who was first"
    );
    if let Some(allowed) = &turns.first_moves {
        require!(
            allowed.iter().all(|&v| v < at.owners.len()),
            "one of the first moves is not on the board"
        );
        let can_build = || game.has_set(at, Lead, &|v| at.owners[v] != Some(Other), budget);
        let may_move =
            allowed.iter().any(|&vertex| at.is_free(vertex)) || !at.owners.contains(&None);
        require!(
            may_move
                || has_built(Lead)?
                || if rules.has_draws() {
                    has_built(Other)?
                } else {
                    game.goal.is_some() && !can_build()?
                },
            "none of the allowed first moves is free"
        );
    }
    let stones = BOTH.map(|owner| at.owned_by(Some(owner)).count());
    let most = turns.tokens.unwrap_or(usize::MAX);
    require!(
        stones.iter().all(|&count| count <= most),
        "a player owns more vertices, but has only {most} tokens"
    );
    if rules.is_chase() {
        require!(stones[Other] <= 1, "a chase has only one runner");
        let may_block = at.mover == Lead || !at.owners.contains(&None);
        let fits = turns.opening.iter().all(|&due| may_block && due <= at.owners.len() + 1);
        require!(fits, "a head start is in the keeper's turn, and has at most the board's cells");
    }
    Ok(())
}
