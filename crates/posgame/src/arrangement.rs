//! The position and the question that options ask for, in the one order in which they are applied.

use crate::{Error, Game, InfiniteGame, Question, Result};

/// Each field is the option of that name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrangement {
    pub owned: Vec<(String, String)>,
    pub first: Option<String>,
    pub head_start: Option<u32>,
    pub moves: Vec<String>,
    pub within: Option<u32>,
    pub seeker: Option<String>,
    pub shortest: bool,
    pub least_head_start: bool,
    pub unbounded: bool,
}

fn blame(option: &'static str) -> impl Fn(Error) -> Error {
    move |error| error.within(option)
}

pub(crate) fn parse_owned(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (player, list) = text.split_once('=').ok_or("expected a form such as maker=a1,b2")?;
    Ok((player.to_owned(), list.to_owned()))
}

impl Arrangement {
    pub fn apply(&self, game: &mut Game) -> Result<()> {
        // The moves use up a file's own bound, but another is counted from after them.
        if self.within.is_some() || self.shortest || self.unbounded {
            game.set_question(Question::Value)?;
        }
        // The runner leaves its cell before any block is put there.
        let mut owned: Vec<_> = self.owned.iter().collect();
        owned.sort_by_key(|(player, _)| {
            game.is_chase() && game.player(player).ok() != Some(game.players()[1])
        });
        for (player, list) in owned {
            game.place_list(player, list).map_err(blame("--owned"))?;
        }
        if let Some(player) = &self.first {
            game.set_to_move(player).map_err(blame("--first"))?;
        }
        if let Some(blocks) = self.head_start {
            game.set_head_start(blocks).map_err(blame("--head-start"))?;
        }
        for list in &self.moves {
            game.play_list(list).map_err(blame("--moves"))?;
        }
        if let Some(turns) = self.within {
            let seeker = match &self.seeker {
                Some(name) => game.player(name).map_err(blame("--for"))?,
                None => game.players()[0],
            };
            game.set_question(Question::Within(seeker, turns)).map_err(blame("--within"))?;
        } else if self.shortest {
            game.set_question(Question::Shortest).map_err(blame("--shortest"))?;
        } else if self.least_head_start {
            game.set_question(Question::LeastHeadStart).map_err(blame("--least-head-start"))?;
        }
        Ok(())
    }

    pub fn apply_infinite(&self, game: &mut InfiniteGame) -> Result<()> {
        if self.head_start.is_some() || self.least_head_start {
            return Err(Error::input("a head start is for chat-noir and angel games"));
        }
        let unfit = [
            (!self.owned.is_empty(), "--owned"),
            (!self.moves.is_empty(), "--moves"),
            (self.within.is_some(), "--within"),
            (self.shortest, "--shortest"),
        ];
        if let Some((_, option)) = unfit.iter().find(|(is_given, _)| *is_given) {
            return Err(Error::input(format!(
                "{option}: an infinite board is taken empty, and with no bound on the length of \
                 play; for that, give a finite board such as 15x15"
            )));
        }
        self.first.iter().try_for_each(|player| game.set_to_move(player).map_err(blame("--first")))
    }
}
