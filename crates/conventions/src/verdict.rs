//! From answers to yes-or-no questions, to a result and a turn that gets it.

use posgame_kernel::{Limit, Technique, Techniques};
use posgame_model::{Ending, Game, Move, Player, Question, Rules};
use posgame_proof::Verdict;

use crate::engine::{Engine, after, answer};
use crate::{Ask, Bounds, Solution, Value};

pub(crate) fn find(
    engine: &mut dyn Engine,
    game: &Game,
    ask: Ask,
    techniques: Techniques,
) -> Result<Verdict, Limit> {
    find_noting(engine, game, ask, techniques, &mut Bounds::default())
}

/// The same, which notes what it has proved of a length so far.
pub(crate) fn find_noting(
    engine: &mut dyn Engine,
    game: &Game,
    ask: Ask,
    techniques: Techniques,
    bounds: &mut Bounds,
) -> Result<Verdict, Limit> {
    let mut can_win = |seeker, within| {
        let is_robbed = techniques.has(Technique::Relaxation) && loses_to_stealing(game, seeker);
        Ok(!is_robbed && answer(engine, game, Question { seeker, within })?)
    };
    if let Ask::Within(seeker, turns) = ask {
        let verdict =
            if can_win(seeker, Some(turns))? { Verdict::WinWithin } else { Verdict::NoWinWithin };
        return Ok(verdict(seeker, turns));
    }
    let favourite = favourite(game);
    let winner = match game.rules().ending_without_set() {
        Ending::Win(player) if can_win(player.opponent(), None)? => player.opponent(),
        Ending::Win(player) => player,
        Ending::Draw if can_win(favourite, None)? => favourite,
        Ending::Draw if can_win(favourite.opponent(), None)? => favourite.opponent(),
        Ending::Draw => return Ok(Verdict::Draw),
        Ending::Score(_) => unreachable!("a score has no winner to ask about"),
    };
    if ask == Ask::Value || !game.rules().has_length(winner) {
        return Ok(Verdict::Win(winner));
    }
    let mut turns = 0;
    *bounds = Bounds { winner: Some(winner), at_least: Some(0), at_most: None };
    while !can_win(winner, Some(turns))? {
        turns += 1;
        bounds.at_least = Some(turns.into());
    }
    bounds.at_most = bounds.at_least;
    Ok(Verdict::ShortestWin(winner, turns))
}

/// The likelier winner, whose win saves the question about the other. Under misère that is the
/// player who gets fewer stones, and otherwise the one to move.
fn favourite(game: &Game) -> Player {
    let moves_last = || game.turns().are_single() && game.owned_by(None).count() % 2 == 1;
    let is_burdened = game.rules() == Rules::Misere && moves_last();
    if is_burdened { game.to_move().opponent() } else { game.to_move() }
}

/// On an empty board with the same sets and turns for both, the second player cannot
/// win: the first could waste a turn and then follow the same strategy, no slower.
pub fn loses_to_stealing(game: &Game, seeker: Player) -> bool {
    let turns = game.turns();
    game.rules() == Rules::MakerMaker
        && game.is_classical()
        && seeker != game.to_move()
        && !game.has_two_boards()
        && (turns.bias[0] == turns.bias[1]
            && turns.opening.is_empty()
            && turns.first_moves.is_none())
        && game.board().vertices().all(|vertex| game.owner(vertex).is_none())
}

/// A verdict with a turn that gets it, and no proof.
pub(crate) fn solution(
    engine: &mut dyn Engine,
    game: &Game,
    verdict: &Verdict,
) -> Result<Solution, Limit> {
    let is_lost = verdict.winner() == Some(game.to_move().opponent());
    let question = movers_question(game, verdict).filter(|_| !is_lost && game.ending().is_none());
    let is_plain_to_see =
        verdict.sections().iter().all(|(question, _)| question.answer_at(game).is_some());
    Ok(Solution {
        value: value(verdict),
        length: length(verdict),
        head_start: None,
        best_turn: question.map(|question| good_turn(engine, game, question)).transpose()?,
        method: if is_plain_to_see { "position" } else { "search" },
        proof: None,
    })
}

pub(crate) fn value(verdict: &Verdict) -> Value {
    match verdict {
        Verdict::Chance(chance) => Value::Chance(chance.clone()),
        Verdict::NoWinWithin(..) => Value::NoWinWithinBound,
        _ => Value::Ends(verdict.winner().map_or(Ending::Draw, Ending::Win)),
    }
}

pub(crate) fn length(verdict: &Verdict) -> Option<u32> {
    if let Verdict::ShortestWin(_, turns) = *verdict { Some(turns) } else { None }
}

/// The first of a verdict's questions that goes the mover's way. For the loser of a
/// shortest win, that is holding out for as long as can be.
pub(crate) fn movers_question(game: &Game, verdict: &Verdict) -> Option<Question> {
    let goes_well =
        |&(question, answer): &(Question, bool)| answer == (question.seeker == game.to_move());
    verdict.sections().into_iter().find(goes_well).map(|(question, _)| question)
}

/// The rest of the mover's turn, keeping an answer that the mover wants.
pub(crate) fn good_turn(
    engine: &mut dyn Engine,
    game: &Game,
    mut question: Question,
) -> Result<Vec<Move>, Limit> {
    let (mover, mut game, mut turn) = (game.to_move(), game.clone(), Vec::new());
    while game.to_move() == mover && game.ending().is_none() {
        let step = match question.answer_at(&game) {
            None => engine.good_move(&game, question)?,
            // Nothing can change the answer now.
            Some(_) => crate::guess::guess(&game).expect("play has not ended"),
        };
        (game, question) = after(&game, question, step);
        turn.push(step);
        if game.rules().picker().is_some() {
            break;
        }
    }
    Ok(turn)
}
