//! The truth about small games, from the model alone.

use std::collections::HashMap;

use posgame_model::{Game, Move, Player, Question, Rules, Turns, Vertex};
use posgame_proof::Verdict;

/// Maker wins no recycled game of these tests more slowly. Were that wrong, the
/// recorded strategy of Breaker's would be refuted.
const LONGEST_RECYCLED_WIN: u32 = 9;

type Position = (Vec<Option<Player>>, Player, Option<[Vertex; 2]>, Turns);

/// For the positions of one game.
#[derive(Default)]
pub struct Minimax(HashMap<(Position, Question), bool>);

fn is_endless(game: &Game, question: Question) -> bool {
    game.rules() == Rules::Recycled && question.within.is_none()
}

impl Minimax {
    pub fn answer(&mut self, game: &Game, question: Question) -> bool {
        if is_endless(game, question) {
            return self.makers_fastest_win(game).is_some() == (question.seeker == Player::MAKER);
        }
        if let Some(answer) = question.answer_at(game) {
            return answer;
        }
        let owners = game.board().vertices().map(|vertex| game.owner(vertex)).collect();
        let key = ((owners, game.to_move(), game.offer(), game.turns().clone()), question);
        if let Some(&answer) = self.0.get(&key) {
            return answer;
        }
        let answer =
            self.good_move(game, question).is_some() == (game.to_move() == question.seeker);
        self.0.insert(key, answer);
        answer
    }

    /// A move that gets the mover the answer they want.
    pub fn good_move(&mut self, game: &Game, mut question: Question) -> Option<Move> {
        if is_endless(game, question) && game.to_move() == Player::MAKER {
            question = self.makers_fastest_win(game)?;
        }
        game.legal_moves().into_iter().find(|&step| {
            let mut next = game.clone();
            let question = question.after(&mut next, step).unwrap();
            self.answer(&next, question) == (game.to_move() == question.seeker)
        })
    }

    fn makers_fastest_win(&mut self, game: &Game) -> Option<Question> {
        let within = |turns| Question { seeker: Player::MAKER, within: Some(turns) };
        (0..=LONGEST_RECYCLED_WIN).map(within).find(|&question| self.answer(game, question))
    }

    /// Spelled out afresh, so as not to rely on [`Verdict::sections`].
    pub fn is_true(&mut self, game: &Game, verdict: &Verdict) -> bool {
        let mut wins = |seeker, within| self.answer(game, Question { seeker, within });
        match *verdict {
            Verdict::Win(player) => wins(player, None),
            Verdict::Draw => !wins(Player::Lead, None) && !wins(Player::Other, None),
            Verdict::WinWithin(player, turns) => wins(player, Some(turns)),
            Verdict::NoWinWithin(player, turns) => !wins(player, Some(turns)),
            Verdict::ShortestWin(player, turns) => {
                (0..=turns).find(|&turns| wins(player, Some(turns))) == Some(turns)
            }
            Verdict::Chance(ref chance) => *chance == makers_chance(game),
            Verdict::NoWin(player) => !wins(player, None),
            _ => panic!("{verdict:?} is not about the result of play"),
        }
    }
}

/// By play with a coin for each move, not by the theorem on colourings.
pub fn makers_chance(game: &Game) -> String {
    let (mut numerator, mut denominator) = (scaled_chance(game, &mut HashMap::new()), CERTAIN);
    while numerator % 2 == 0 && denominator > 1 {
        (numerator, denominator) = (numerator / 2, denominator / 2);
    }
    if denominator == 1 { numerator.to_string() } else { format!("{numerator}/{denominator}") }
}

const CERTAIN: u32 = 1 << 20;

fn scaled_chance(game: &Game, known: &mut HashMap<Vec<Option<Player>>, u32>) -> u32 {
    if let Some(wins) = (Question { seeker: Player::MAKER, within: None }).answer_at(game) {
        return CERTAIN * u32::from(wins);
    }
    let owners: Vec<_> = game.board().vertices().map(|vertex| game.owner(vertex)).collect();
    if let Some(&chance) = known.get(&owners) {
        return chance;
    }
    let [makers, breakers] = Player::BOTH.map(|player| -> Vec<u32> {
        let after = |vertex| {
            let mut next = game.clone();
            next.place(player, vertex).unwrap();
            scaled_chance(&next, known)
        };
        game.owned_by(None).map(after).collect()
    });
    let chance = (makers.iter().max().unwrap() + breakers.iter().min().unwrap()) / 2;
    known.insert(owners, chance);
    chance
}
