//! The families of games that a spec can name.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// The winning sets of a caller's own family, or what is wrong with its parameters.
pub type Generated = Result<Vec<Vec<String>>, String>;

type Generator = dyn Fn(&str) -> Generated + Send + Sync;

/// A caller's own families, by their names.
#[derive(Clone, Default)]
pub(crate) struct Families(pub BTreeMap<String, Arc<Generator>>);

impl fmt::Debug for Families {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.keys()).finish()
    }
}

/// A kind of board that a spec can name.
#[derive(Clone, Copy, Debug)]
pub struct Family(&'static posgame_games::Family);

impl Family {
    /// Every family.
    pub fn all() -> impl Iterator<Item = Self> {
        posgame_games::FAMILIES.iter().map(Self)
    }

    /// The word that starts a spec, such as `mnk`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The form of a spec, with its parameters in capitals.
    pub fn syntax(self) -> &'static str {
        self.0.syntax
    }

    /// A spec that works as it stands.
    pub fn example(self) -> &'static str {
        self.0.example
    }

    /// What the winning sets are, in one line.
    pub fn description(self) -> &'static str {
        self.0.description
    }
}
