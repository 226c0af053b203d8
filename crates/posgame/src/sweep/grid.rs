//! The cells of a sweep, before any is loaded.

use serde_json::{Value, json};

use super::ranges::{self, Axis, Template};
use super::recipe::{self, Recipe, STARTERS};
use crate::arrangement::Arrangement;
use crate::{Error, Loader, Result};

pub(super) struct Grid {
    /// What was asked for, as it could be typed.
    pub title: String,
    pub axes: Vec<Axis>,
    /// For each cell, in the order of the axes: its recipe, and the keys that name it.
    pub cells: Vec<(Recipe, Value)>,
}

/// One game's template with those of the options.
struct Block {
    axes: Vec<Axis>,
    /// How many of the axes are the game's.
    own: usize,
    game: Template,
    options: Vec<(&'static str, Template)>,
}

impl Block {
    fn new(game: &str, options: &[(&'static str, String)]) -> Result<Self> {
        let mut axes = Vec::new();
        let game = Template::parse(game, None, &mut axes)?;
        let (own, mut templates) = (axes.len(), Vec::new());
        for (name, value) in options {
            let is_both = *name == "first" && value.trim().eq_ignore_ascii_case("both");
            let value = if is_both { format!("{{{}}}", STARTERS.join(",")) } else { value.clone() };
            let template = Template::parse(&value, Some(name), &mut axes)?;
            // A slip that would spoil every cell is reported once.
            if template.axes().next().is_none() {
                _ = recipe::set(name, &value, Loader::new(), &mut Arrangement::default())?;
            }
            templates.push((*name, template));
        }
        ranges::name_all(&mut axes);
        Ok(Self { axes, own, game, options: templates })
    }

    fn size(&self) -> u128 {
        self.axes.iter().fold(1, |size, axis| size.saturating_mul(axis.values.len() as u128))
    }

    fn cell(&self, index: usize) -> (Recipe, Value) {
        let place = ranges::place(&self.axes, index);
        let value = |axis: usize| self.axes[axis].values[place[axis]].as_str();
        let options = Vec::from_iter(
            self.options.iter().map(|(name, template)| (*name, template.with(value))),
        );
        let recipe = Recipe { game: self.game.with(value), options };
        let mut keys = json!({ "game": recipe.game });
        for (axis, &at) in self.axes.iter().zip(&place) {
            let label = &axis.labels[at];
            keys[axis.name.replace('-', "_")] =
                label.parse::<i64>().map_or_else(|_| label.clone().into(), Value::from);
        }
        (recipe, keys)
    }
}

impl Grid {
    pub fn new(games: &[String], options: &[(&'static str, String)]) -> Result<Self> {
        // The starter comes last, and so makes the columns.
        let mut options = options.to_vec();
        options.sort_by_key(|(name, _)| *name == "first");
        let given = |name: &str| options.iter().any(|(own, _)| *own == name);
        if ["within", "shortest", "least-head-start", "unbounded"]
            .into_iter()
            .filter(|name| given(name))
            .count()
            > 1
        {
            return Err(Error::input(
                "a sweep asks one question: --within, --shortest, --least-head-start or --unbounded",
            ));
        } else if given("for") && !given("within") {
            return Err(Error::input("--for needs --within"));
        }
        let (mut blocks, mut size) = (Vec::new(), 0_u128);
        for game in games {
            let block = Block::new(game, &options)?;
            size = ranges::require_size(size.saturating_add(block.size()))? as u128;
            blocks.push(block);
        }
        let first = blocks.first().ok_or_else(|| Error::input("a sweep needs a game"))?;
        let cells = Vec::from_iter(
            blocks
                .iter()
                .flat_map(|block| (0..block.size() as usize).map(|index| block.cell(index))),
        );

        let mut axes = first.axes.clone();
        if blocks.iter().any(|block| block.axes != first.axes) {
            // Ranges that differ share no axis, so each game is named whole.
            let shared = axes.split_off(first.own);
            let step = shared.iter().map(|axis| axis.values.len()).product();
            let names = cells.iter().step_by(step).map(|(recipe, _)| recipe.game.clone());
            axes = [vec![Axis::of("game", names.collect())], shared].concat();
        } else if blocks.len() > 1 || axes.is_empty() {
            let names = blocks.iter().map(|block| block.game.with(|axis| &block.axes[axis].name));
            axes.insert(0, Axis::of("game", names.collect()));
        }
        let spelled =
            options.iter().map(|(name, value)| format!(" --{name} {value}").trim_end().to_owned());
        let games = if games.len() > 3 {
            format!("{} ... {}", games[0], games[games.len() - 1])
        } else {
            games.join(" ")
        };
        Ok(Self { title: games + &String::from_iter(spelled), axes, cells })
    }
}
