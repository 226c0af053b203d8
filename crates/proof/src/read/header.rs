//! Reads the header: the game, and the result that it is said to have.

use posgame_model::{
    Ending, Field, Game, Hypergraph, HypergraphError, Move, Order, OrderError, Player, Rules, Tile,
    Titles, Turns, Vertex, limits,
};

use super::lines::Lines;
use super::words::{Words, shown};
use crate::budget::Budget;
use crate::claim::Claim;
use crate::error::{CheckError, Result, require};
use crate::{MAGIC, VERSION, Verdict};

/// Besides its name: a `String`, allocator overhead, and an entry in the table that finds repeats.
const MEMORY_PER_VERTEX: usize = 96;

/// Reads the lines that start every certificate, and returns the rules and the game's name.
pub(crate) fn read_preamble(lines: &mut Lines, budget: &Budget) -> Result<(Rules, Option<String>)> {
    read_version(lines)?;
    let rules = read_rules(lines.expect("rules")?)?;
    let name = lines.optional("name")?.map(Words::text).transpose()?;
    budget.reserve(name.as_ref().map_or(0, String::capacity), 1)?;
    Ok((rules, name))
}

/// Reads on up to the symmetries. The claim that comes back is not verified yet.
pub(crate) fn read_header(
    rules: Rules,
    name: Option<String>,
    lines: &mut Lines,
    budget: &Budget,
) -> Result<Claim> {
    let mut game = match rules.tile() {
        Some(tile) => Game::chase(read_field(lines, tile, budget)?),
        None => read_boards(lines, rules, budget)?,
    };
    if game.field().is_none() && read_flag(lines, "colours")? {
        game.set_titles(Titles::Colours);
    } else if game.field().is_none() && read_flag(lines, "dominator")? {
        game.set_titles(Titles::Domination);
    } else if game.field().is_none() && read_flag(lines, "resolver")? {
        game.set_titles(Titles::Resolving);
    } else if let Some(mut words) = lines.optional("players")? {
        let names = [words.word(), words.word()].map(String::from_utf8_lossy);
        game.set_titles(Titles::own([&names[0], &names[1]]).map_err(CheckError::rejected)?);
        words.end()?;
    }
    read_order(lines, &mut game, budget)?;
    game.set_turns(read_turns(lines, budget)?);
    read_position(lines, &mut game)?;
    game.validate().map_err(CheckError::rejected)?;
    let verdict = read_verdict(lines.next()?, rules)?;
    Ok(Claim { game, verdict, name, steps: 0 })
}

fn read_field(lines: &mut Lines, tile: Tile, budget: &Budget) -> Result<Field> {
    let [columns, rows] = lines.expect("field")?.two_numbers()?;
    let jumps = crate::lattice::read::cells(lines.expect("jumps")?, 2, budget)?;
    let narrowed = |coordinate: i64| coordinate.try_into().unwrap_or(i32::MAX);
    let jumps = jumps.iter().map(|jump| (narrowed(jump[0]), narrowed(jump[1]))).collect();
    Field::new(tile, columns, rows, jumps).map_err(CheckError::rejected)
}

fn read_boards(lines: &mut Lines, rules: Rules, budget: &Budget) -> Result<Game> {
    let mut board = read_vertices(lines, budget)?;
    read_sets(lines, "sets", &mut board, budget)?;
    let mut game = Game::new(board, rules);
    if lines.is_at("other-sets")? {
        let names = game.board().names();
        budget.reserve(names.iter().map(|name| MEMORY_PER_VERTEX + name.len()).sum(), 1)?;
        let mut other = Hypergraph::new(names.to_vec()).map_err(malformed_board)?;
        read_sets(lines, "other-sets", &mut other, budget)?;
        game.set_other_board(other);
    }
    if let Some(goal) = crate::goal::read_goal(lines, game.board().vertex_count(), budget)? {
        game.set_goal(goal);
    }
    Ok(game)
}

fn read_order(lines: &mut Lines, game: &mut Game, budget: &Budget) -> Result<()> {
    let (count, mut relations) = (game.board().vertex_count(), Vec::new());
    while let Some(words) = lines.optional("below")? {
        relations.push(words.two_numbers()?);
        budget.reserve(1, MEMORY_PER_VERTEX)?;
    }
    if !relations.is_empty() {
        budget.reserve(count.min(Order::MOST_VERTICES).pow(2) / 8, 1)?;
        game.set_order(Some(Order::new(count, &relations).map_err(|cause| match cause {
            OrderError::TooLarge => CheckError::too_large(Order::MOST_VERTICES, "ordered vertices"),
            OrderError::NoSuchVertex | OrderError::Cycle(_) => CheckError::rejected(cause),
        })?));
    }
    Ok(())
}

fn read_flag(lines: &mut Lines, keyword: &str) -> Result<bool> {
    Ok(lines.optional(keyword)?.map(Words::end).transpose()?.is_some())
}

fn read_list(lines: &mut Lines, keyword: &str, budget: &Budget) -> Result<Option<Vec<u32>>> {
    let Some(words) = lines.optional(keyword)? else { return Ok(None) };
    let mut list = Vec::new();
    if words.list(&mut list)?.len() > limits::VERTICES {
        return Err(CheckError::too_large(limits::VERTICES, &format!("numbers after `{keyword}`")));
    }
    // A walk makes copies of the game.
    budget.reserve(list.len(), 4 * size_of::<u32>())?;
    Ok(Some(list))
}

pub(crate) fn read_turns(lines: &mut Lines, budget: &Budget) -> Result<Turns> {
    Ok(Turns {
        bias: lines.optional("bias")?.map_or(Ok([1, 1]), Words::two_numbers)?,
        opening: read_list(lines, "opening", budget)?.unwrap_or_default(),
        first_moves: read_list(lines, "first-moves", budget)?,
        monotone: read_flag(lines, "monotone")?,
        tokens: lines.optional("tokens")?.map(Words::lone_number).transpose()?,
    })
}

fn read_position(lines: &mut Lines, game: &mut Game) -> Result<()> {
    if let Some(words) = lines.optional("on-offer")? {
        let [one, other] = words.two_numbers()?;
        let is_legal = game.make(Move::Offer([one, other])).is_ok();
        require!(is_legal, "vertices {one} and {other} cannot be on offer in this game");
    }
    while let Some(words) = lines.optional("owned")? {
        read_stones(words, game)?;
    }
    let mover = read_lone_player(lines.expect("to-move")?, game.rules())?;
    if game.rules().picker().is_none() {
        game.set_to_move(mover);
    }
    let name = game.rules().player_name(game.to_move());
    require!(game.to_move() == mover, "in this position it is {name}'s move");
    Ok(())
}

fn read_verdict(mut words: Words, rules: Rules) -> Result<Verdict> {
    let has_draws = rules.ending_without_set() == Ending::Draw;
    let verdict = if rules.is_scored() {
        if !words.skip("score") {
            return Err(words.unexpected("`score`"));
        }
        Verdict::Score(words.integer()?)
    } else if words.skip("colourable") {
        Verdict::Colourable { balanced: words.skip("balanced") }
    } else if words.skip("uncolourable") {
        Verdict::Uncolourable { balanced: words.skip("balanced") }
    } else if rules.tile().is_some() && words.skip("least-head-start") {
        Verdict::LeastHeadStart(words.number()?)
    } else if words.skip("pairing") {
        Verdict::Pairing
    } else if words.skip("no-pairing") {
        Verdict::NoPairing
    } else if rules == Rules::RandomTurn {
        if !words.skip("chance") {
            return Err(words.unexpected("`chance`"));
        }
        let stated = if words.skip("at-most") { Verdict::ChanceAtMost } else { Verdict::Chance };
        stated(String::from_utf8_lossy(words.word()).into_owned())
    } else if words.skip("winner") {
        let winner = read_player(&mut words, rules)?;
        if words.skip("within") {
            Verdict::WinWithin(winner, words.number()?)
        } else if words.skip("shortest") {
            Verdict::ShortestWin(winner, words.number()?)
        } else {
            Verdict::Win(winner)
        }
    } else if words.skip("no-win") {
        let seeker = read_player(&mut words, rules)?;
        if words.skip("within") {
            Verdict::NoWinWithin(seeker, words.number()?)
        } else if has_draws {
            Verdict::NoWin(seeker)
        } else {
            return Err(words.unexpected("`within`"));
        }
    } else if words.skip("draw") {
        require!(has_draws, "{} has no draws", rules.name());
        Verdict::Draw
    } else {
        return Err(words.unexpected("`winner`, `no-win` or `draw`"));
    };
    words.end()?;
    Ok(verdict)
}

/// The next line's permutation, if it declares a symmetry.
pub(crate) fn read_symmetry<'a>(
    lines: &mut Lines,
    buffer: &'a mut Vec<u32>,
) -> Result<Option<&'a [Vertex]>> {
    lines.optional("symmetry")?.map(|words| words.list(buffer)).transpose()
}

fn read_version(lines: &mut Lines) -> Result<()> {
    let Some(mut words) = lines.optional(MAGIC)? else {
        let cause = format!("not a certificate: it does not start with `{MAGIC}`");
        return Err(CheckError::unreadable(cause));
    };
    if !words.skip(&VERSION.to_string()) {
        let found = shown(words.peek());
        let cause = format!("this checker reads version {VERSION} of the format, found {found}");
        return Err(CheckError::unreadable(cause));
    }
    words.end()
}

fn read_rules(mut words: Words) -> Result<Rules> {
    let word = words.word();
    let rules = str::from_utf8(word).ok().and_then(Rules::from_name).ok_or_else(|| {
        let known = Rules::every().map(Rules::name).collect::<Vec<_>>().join(", ");
        CheckError::unreadable(format!(
            "this checker knows the rules {known}, found {}",
            shown(word)
        ))
    })?;
    words.end()?;
    Ok(rules)
}

fn read_count(mut words: Words, limit: usize, what: &str) -> Result<usize> {
    let count = words.count(limit, what)?;
    words.end()?;
    Ok(count)
}

fn read_vertices(lines: &mut Lines, budget: &Budget) -> Result<Hypergraph> {
    let count = read_count(lines.expect("vertices")?, limits::VERTICES, "vertices")?;
    budget.reserve(count, MEMORY_PER_VERTEX)?;
    let mut names = Vec::with_capacity(count);
    for _ in 0..count {
        let name = lines.expect("vertex")?.text()?;
        if name.len() > limits::NAME_BYTES {
            return Err(CheckError::too_large(limits::NAME_BYTES, "bytes in a vertex name"));
        }
        budget.reserve(name.capacity(), 1)?;
        names.push(name);
    }
    Hypergraph::new(names).map_err(malformed_board)
}

fn read_sets(
    lines: &mut Lines,
    keyword: &str,
    board: &mut Hypergraph,
    budget: &Budget,
) -> Result<()> {
    let count = read_count(lines.expect(keyword)?, limits::SETS, "winning sets")?;
    // The board's vectors double as they grow, hence the factors of two.
    budget.reserve(count, 2 * size_of::<usize>())?;
    let mut buffer = Vec::new();
    for _ in 0..count {
        let set = lines.expect("set")?.list(&mut buffer)?;
        if set.len() > limits::VERTICES {
            return Err(CheckError::too_large(limits::VERTICES, "vertices in a set"));
        }
        budget.reserve(set.len(), 2 * size_of::<Vertex>())?;
        board.add_set(set).map_err(malformed_board)?;
    }
    Ok(())
}

fn malformed_board(error: HypergraphError) -> CheckError {
    match error {
        HypergraphError::TooLarge { what, limit } => CheckError::too_large(limit, what),
        _ => CheckError::rejected(error),
    }
}

fn read_stones(mut words: Words, game: &mut Game) -> Result<()> {
    let player = read_player(&mut words, game.rules())?;
    loop {
        let vertex = words.number()?;
        require!(game.board().vertices().contains(&vertex), "there is no vertex number {vertex}");
        let is_offered = game.offer().is_some_and(|offer| offer.contains(&vertex));
        require!(!is_offered, "vertex {vertex} is both owned and on offer");
        let has_runner = game.field().is_some() && game.runner().is_some();
        require!(player == Player::KEEPER || !has_runner, "a chase has only one runner");
        require!(game.place(player, vertex).is_ok(), "vertex {vertex} is owned twice");
        if words.peek().is_empty() {
            return Ok(());
        }
    }
}

pub(crate) fn read_player(words: &mut Words, rules: Rules) -> Result<Player> {
    Player::BOTH.into_iter().find(|&player| words.skip(rules.player_name(player))).ok_or_else(
        || {
            let [lead, other] = Player::BOTH.map(|player| rules.player_name(player));
            words.unexpected(&format!("`{lead}` or `{other}`"))
        },
    )
}

fn read_lone_player(mut words: Words, rules: Rules) -> Result<Player> {
    let player = read_player(&mut words, rules)?;
    words.end()?;
    Ok(player)
}
