//! A board with a number or a sign on its vertices: the order of the moves so far, or the value of each next one.

use posgame_games::{Notation, Ply};
use posgame_model::Move;

use super::overlay::{Overlay, TINTS};
use crate::{Error, Game, Moves, Outcome, Question, Result};

impl Game {
    /// As [`to_svg`](Self::to_svg), with the number of each move on its stone.
    pub fn to_numbered_svg(&self) -> Result<String> {
        super::svg(self, &self.numbers()?)
    }

    /// As [`to_text`](Self::to_text), with the number of each move after its stone's sign.
    pub fn to_numbered_text(&self) -> Result<String> {
        let mut overlay = self.numbers()?;
        for (vertex, mark) in
            (0..).zip(&mut overlay.marks).filter(|(_, mark)| !mark.sign.is_empty())
        {
            mark.sign.insert_str(
                0,
                self.position.owner(vertex).map_or("", |side| super::terminal::stone(self, side)),
            );
        }
        Ok(self.text_with(&overlay))
    }

    fn numbers(&self) -> Result<Overlay> {
        let (mut overlay, played) = (Overlay::blank(self, ""), self.played()?);
        if played.is_empty() {
            return Err(Error::input(
                "there are no moves to number; it takes a record or moves, of one stone a turn",
            ));
        }
        for (number, (ply, ..)) in (1..).zip(played) {
            match *ply {
                Ply::Stone(_, vertex) if self.position.owner(vertex).is_some() => {
                    overlay.label(vertex, format!("{number}"))
                }
                Ply::SwapPieces(_) => overlay = Overlay::blank(self, ""),
                _ => {}
            }
        }
        Ok(overlay)
    }
}

impl Moves {
    /// The board as an SVG document, with the value of each move that takes a vertex.
    pub fn to_svg(&self) -> Result<String> {
        let (game, mover) = (&self.game, self.game.to_move());
        let caption = match game.question() {
            Question::Within(seeker, _) => {
                format!("After Y, {seeker} wins within the bound, and after N does not.")
            }
            _ if game.rules().has_random_turns() => {
                format!("{}'s chance in per cent after {mover}'s move.", game.players()[0])
            }
            _ if game.rules().is_scored() => format!("The score after each move of {mover}'s."),
            _ => format!("For {mover}, W wins, D draws and L loses."),
        };
        let (notation, mut overlay) =
            (Notation::new(&game.position), Overlay::blank(game, caption));
        for (name, outcome) in self.iter() {
            let Ok(&[Move::Take(vertex)]) = notation.parse_name(name).as_deref() else {
                continue;
            };
            let [bad, neutral, good] = [TINTS[0], TINTS[3], TINTS[2]];
            let (sign, fill) = match (&outcome, worth(game, &outcome)) {
                // A picture gives the lead's chance, whoever moves.
                (Outcome::Chance(chance), _) => {
                    (format!("{:.0}", 100.0 * chance.to_f64()), neutral)
                }
                (Outcome::Draw | Outcome::Score(_), Some((_, sign))) => (sign, neutral),
                (_, Some((worth, sign))) => (sign, if worth > 0.5 { good } else { bad }),
                (_, None) => ("?".into(), TINTS[7]),
            };
            overlay.label(vertex, sign);
            overlay.marks[vertex as usize].fill = Some(fill);
        }
        super::svg(game, &overlay)
    }
}

/// From 0 for the mover's failure to 1 for success, and the sign for that on the board.
pub(crate) fn worth(game: &Game, outcome: &Outcome) -> Option<(f64, String)> {
    let mover = game.to_move();
    let sure = |wins: bool| (f64::from(wins), if wins { "W" } else { "L" }.into());
    Some(match (outcome, game.question()) {
        (Outcome::Win(_), Question::Within(seeker, _)) => (f64::from(seeker == mover), "Y".into()),
        (Outcome::NoWinWithinBound, Question::Within(seeker, _)) => {
            (f64::from(seeker != mover), "N".into())
        }
        (Outcome::Win(winner), _) => sure(*winner == mover),
        (&Outcome::Score(score), _) => {
            let own = f64::from(game.score_for(mover, score));
            (0.5 + own / (2.0 * game.board().set_count() as f64 + 2.0), score.to_string())
        }
        (Outcome::Draw, _) => (0.5, "D".into()),
        (Outcome::Chance(chance), _) => {
            let is_lead = mover == game.players()[0];
            match chance.to_string().as_str() {
                "1" => sure(is_lead),
                "0" => sure(!is_lead),
                // Rounding must not make a chance look sure.
                _ => {
                    let own = if is_lead { chance.to_f64() } else { 1.0 - chance.to_f64() };
                    let sign = match 100.0 * own {
                        ..1.0 => "<1".into(),
                        share if share > 99.0 => ">99".into(),
                        share => format!("{share:.0}"),
                    };
                    (own.clamp(f64::EPSILON, 1.0 - f64::EPSILON), sign)
                }
            }
        }
        _ => return None,
    })
}
