//! A game's rules and its question in words, all read off the game that is loaded.

use posgame_model::{Goal, Play, Player as Side, Rules, Turns};

use super::stage::Stage;
use crate::text::counted;
use crate::{Game, Question, words};

/// How the game is played from its start, and who wins.
pub fn text(start: &Game) -> String {
    let order = start
        .position
        .order()
        .map(|_| "A vertex can be taken only once those below it are.".into());
    let [lead, other] = start.players();
    let roles =
        roles(start).map(|[leads, others]| format!("{lead} is {leads}, and {other} is {others}."));
    let overline = start
        .position
        .has_flanks()
        .then(|| "A row that is longer than a set does not count.".into());
    let sentences = [roles, turns(start), order, Some(aim(start)), overline, opening(start)];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

/// What the rules call the players, where those have other names and do not play alike.
pub fn roles(game: &Game) -> Option<[String; 2]> {
    let (position, rules) = (&game.position, game.position.rules());
    let is_lopsided = rules.picker().is_some() || rules == Rules::AvoiderEnforcer;
    (is_lopsided && position.player_name(Side::Lead) != rules.player_name(Side::Lead))
        .then(|| Side::BOTH.map(|side| words::capitalised(rules.player_name(side))))
}

fn turns(game: &Game) -> Option<String> {
    let (position, [lead, other]) = (&game.position, game.players());
    let Turns { bias, monotone, tokens, .. } = position.turns();
    let offer = |picker, keeper| {
        format!("{picker} offers two vertices, {keeper} keeps one, and {picker} gets the other.")
    };
    Some(match position.rules().play() {
        Play::Offers(Side::Lead) => offer(lead, other),
        Play::Offers(Side::Other) => offer(other, lead),
        Play::Painting => {
            format!("{lead} offers two vertices, and {other} makes one red and the other blue.")
        }
        Play::Coin => "A coin gives each move.".into(),
        Play::Tokens => format!(
            "Each player has {}. Once all are down, a turn moves one.",
            counted(tokens.unwrap_or(0) as usize, "token", "tokens")
        ),
        Play::Chase(_) => {
            format!("{lead} blocks a free cell, and then {other} moves.")
        }
        Play::Turns if *bias == [1, 1] && !monotone => return None,
        Play::Turns => {
            let least = if *monotone { "at least " } else { "" };
            let own = counted(bias[0] as usize, "stone", "stones");
            format!("A turn has {least}{own} for {lead}, and {least}{} for {other}.", bias[1])
        }
    })
}

fn aim(game: &Game) -> String {
    let (position, [lead, other]) = (&game.position, game.players());
    let is_race = matches!(position.goal(), Some(Goal::Join(network)) if network.has_no_draws());
    let own = if position.has_two_boards() { " of their own" } else { "" };
    match position.rules() {
        Rules::MakerBreaker | Rules::MakerMaker if is_race => {
            "Whoever joins their sides wins.".into()
        }
        Rules::Misere if is_race => "Whoever joins their sides loses.".into(),
        Rules::MakerMaker => format!(
            "Whoever first owns a whole winning set{own} wins. If nobody does, it is a draw."
        ),
        Rules::Misere => format!(
            "Whoever first owns a whole losing set{own} loses. If nobody does, it is a draw."
        ),
        Rules::AvoiderEnforcer => {
            format!("{lead} loses by owning a whole losing set. Otherwise {other} loses.")
        }
        Rules::MakerBreaker | Rules::PickerChooser | Rules::ChooserPicker | Rules::RandomTurn => {
            format!("{lead} wins by owning a whole winning set. Otherwise {other} wins.")
        }
        Rules::PickerPainter => {
            format!("{lead} wins if a whole winning set gets one colour. Otherwise {other} wins.")
        }
        Rules::Recycled => {
            format!("{lead} wins by covering a whole winning set. Endless play is {other}'s win.")
        }
        Rules::Scoring => {
            format!("{lead} gets a point for each whole set, and {other} wants to keep them few.")
        }
        Rules::StrongScoring => {
            format!("Each whole set{own} is a point. The score is {lead}'s points less {other}'s.")
        }
        Rules::ChatNoir | Rules::Angel => {
            format!("{other} wins on reaching the border, and loses with no move left.")
        }
    }
}

/// Who starts, and whatever is special about the first turns.
fn opening(game: &Game) -> Option<String> {
    let (rules, turns) = (game.position.rules(), game.position.turns());
    if rules.picker().is_some() || rules == Rules::RandomTurn || game.is_over() {
        return None;
    }
    let stones = if game.is_chase() { ["block", "blocks"] } else { ["stone", "stones"] };
    let sizes = match turns.opening[..] {
        [] => String::new(),
        _ if turns.are_single() => String::new(),
        [due] => format!(", with {}", counted(due as usize, stones[0], stones[1])),
        _ => format!(", and the first turns have {} stones", words::sizes(&turns.opening)),
    };
    let places = turns.first_moves.as_ref().map(|allowed| {
        format!(
            " The first stone has {}.",
            counted(allowed.len(), "allowed place", "allowed places")
        )
    });
    Some(format!("{} starts{sizes}.{}", game.to_move(), places.unwrap_or_default()))
}

/// The bound of a file or a certificate, and what the moves have left of it.
pub fn question(stage: &Stage) -> Option<String> {
    let Question::Within(seeker, all) = stage.start.question() else { return None };
    let game = &stage.game;
    let rest = match game.question() {
        Question::Within(..) if game.is_over() || stage.movers.is_empty() => String::new(),
        Question::Within(_, 0) => format!(" {seeker} has no turn left."),
        Question::Within(_, left) => format!(" {seeker} has {} left.", words::turns(left)),
        _ => format!(" {seeker} has moved after that, so play goes on with no bound."),
    };
    Some(format!("Can {seeker} win within {}?{rest}", words::turns(all)))
}
