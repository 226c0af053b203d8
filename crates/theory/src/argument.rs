//! One line of reasoning about a game, and what comes of it.

use std::sync::Arc;

use std::ops::RangeInclusive;

use num_rational::BigRational;
use num_traits::ToPrimitive;
use posgame_model::lattice::{LatticeGame, Tiling};
use posgame_model::{Ending, Game, Player, Rules, Vertex, capitalised};
use posgame_pairings::Periodic;
use posgame_proof::{Theorem, Verdict};

use crate::Proof;

use crate::players::Attack;

/// A longer fraction is rounded in a sentence. [`Argument::numbers`] has it whole.
const LONGEST_FRACTION: usize = 32;

/// A criterion or a search, whether or not it succeeded.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The spelling in JSON.
    pub name: &'static str,
    /// The convention that it is about.
    pub rules: Rules,
    /// What the two players are called there.
    pub players: [&'static str; 2],
    /// False if it is about the same stones under other rules, or with plain turns.
    pub is_about_game: bool,
    /// What it shows, if it succeeded.
    pub verdict: Option<Verdict>,
    /// Its figures, exactly, by their keys in JSON.
    pub numbers: Vec<(&'static str, String)>,
    /// Why it succeeded or failed, in whole sentences.
    pub reason: String,
    /// The certificate of the verdict.
    pub proof: Option<Proof>,
    /// What can be drawn, and for most kinds played.
    pub plan: Option<Plan>,
    /// The players whom it keeps from winning, each with the theorem that does so.
    pub(crate) theorems: Vec<(Player, Theorem)>,
}

/// Every criterion, and Beck's classes.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// In a fixed order.
    pub criteria: Vec<Argument>,
    /// `None` unless the board is empty, and the players have the same sets.
    pub classes: Option<Classes>,
}

/// The object that an argument has found.
#[derive(Clone, Debug)]
pub enum Plan {
    /// This player plays greedily by the weights of the sets in this game.
    Potential(Player, Game),
    /// The other player answers within these pairs.
    Pairs(Vec<[Vertex; 2]>),
    /// This player answers with the image under these swaps.
    Mirror(Player, Vec<[Vertex; 2]>),
    /// The owner of each vertex.
    Colouring(Vec<Player>),
    /// The other player answers within these pairs.
    Periodic(Periodic),
    /// The other player answers in the same tile.
    Tiling(Tiling),
    /// The lead wins inside a box with this side.
    Window(usize),
    /// The runner of a chase takes a shortest way out.
    ShortestPath,
    /// Breaker keeps two nodes apart, in the game of diameter 2.
    Separation,
    /// The winner follows the lemmas of a certificate.
    Attack(Arc<Attack>),
}

impl Argument {
    /// An argument that has shown nothing yet.
    pub fn new(name: &'static str, game: &Game) -> Self {
        let players = Player::BOTH.map(|player| game.player_name(player));
        Self { players, ..Self::under(name, game.rules()) }
    }

    /// The same for an infinite board.
    pub fn about(name: &'static str, game: &LatticeGame) -> Self {
        Self::under(name, game.rules)
    }

    fn under(name: &'static str, rules: Rules) -> Self {
        let players = Player::BOTH.map(|player| rules.player_name(player));
        let (verdict, numbers, reason, proof, plan, theorems) = Default::default();
        Self {
            name,
            rules,
            players,
            is_about_game: true,
            verdict,
            numbers,
            reason,
            proof,
            plan,
            theorems,
        }
    }

    pub(crate) fn saying(mut self, sentence: impl AsRef<str>) -> Self {
        self.reason += if self.reason.is_empty() { "" } else { " " };
        self.reason += sentence.as_ref();
        self
    }

    pub(crate) fn noting(mut self, key: &'static str, number: impl ToString) -> Self {
        self.numbers.push((key, number.to_string()));
        self
    }

    /// Concludes from theorems, each of which keeps the player named from winning.
    pub(crate) fn ruling_out(self, game: &Game, mut theorems: Vec<(Player, Theorem)>) -> Self {
        theorems.sort_by_key(|(player, _)| *player as usize);
        let verdict = match (&theorems[..], game.rules().ending_without_set()) {
            ([], _) | (_, Ending::Score(_)) => return self,
            ([(player, _)], Ending::Draw) => Verdict::NoWin(*player),
            (_, Ending::Draw) => Verdict::Draw,
            (_, Ending::Win(player)) => Verdict::Win(player),
        };
        let sections = theorems.iter().map(|(_, theorem)| theorem.clone()).collect();
        Self { theorems, ..self.proving(game, verdict, sections) }
    }

    /// Concludes from one theorem for each section of the verdict.
    pub(crate) fn proving(self, game: &Game, verdict: Verdict, theorems: Vec<Theorem>) -> Self {
        let sections = verdict.sections();
        let proof = Proof::stating(game, &verdict, move |writer| {
            sections.iter().zip(&theorems).try_for_each(|(&(question, answer), theorem)| {
                writer.section(question, answer)?;
                writer.theorem(theorem)
            })
        });
        Self { verdict: Some(verdict), proof: Some(proof), ..self }
    }

    /// A player's name with a capital.
    pub(crate) fn title(&self, player: Player) -> String {
        capitalised(self.players[player as usize])
    }
}

/// A number as it stands in a sentence.
pub(crate) fn shown(number: &BigRational) -> String {
    let is_short = number.numer().bits() + number.denom().bits() <= 3 * LONGEST_FRACTION as u64;
    match number.to_f64().filter(|_| !is_short) {
        None => number.to_string(),
        Some(0.0) => "less than 1e-300".into(),
        Some(value) if (1e-3..1e6).contains(&value.abs()) => format!("about {value:.6}"),
        Some(value) => format!("about {value:.4e}"),
    }
}

/// "not " unless it holds.
pub(crate) fn unless(holds: bool) -> &'static str {
    if holds { "" } else { "not " }
}

/// The classes that a board may be in, and the facts that exclude the others.
#[derive(Clone, Debug)]
pub struct Classes {
    /// Every fact narrows them from one end.
    pub possible: RangeInclusive<u8>,
    /// The fact that rules out the lower classes, and that for the higher.
    pub facts: [Option<&'static str>; 2],
}

impl Classes {
    pub(crate) fn any() -> Self {
        Self { possible: 0..=5, facts: [None; 2] }
    }

    pub(crate) fn narrow(&mut self, to: RangeInclusive<u8>, fact: &'static str) {
        let (mut least, mut most) = self.possible.clone().into_inner();
        if *to.start() > least {
            (least, self.facts[0]) = (*to.start(), Some(fact));
        }
        if *to.end() < most {
            (most, self.facts[1]) = (*to.end(), Some(fact));
        }
        assert!(least <= most, "{:?} contradict each other", self.facts);
        self.possible = least..=most;
    }

    /// Whether it is still open on which side of `class` and the next the board lies.
    pub(crate) fn straddle(&self, class: u8) -> bool {
        self.possible.contains(&class) && self.possible.contains(&(class + 1))
    }

    pub(crate) fn learn_pairing(&mut self, argument: &Argument) {
        if matches!(argument.plan, Some(Plan::Pairs(_) | Plan::Periodic(_))) {
            self.narrow(5..=5, "A pairing blocks every set.");
        } else if argument.verdict == Some(Verdict::NoPairing) {
            self.narrow(0..=4, "No pairing blocks every set.");
        }
    }

    pub(crate) fn learn_winner(&mut self, winner: Player) {
        match winner {
            Player::MAKER => self.narrow(0..=3, "Maker wins Maker-Breaker."),
            Player::BREAKER => self.narrow(4..=5, "Breaker wins Maker-Breaker."),
        }
    }
}
