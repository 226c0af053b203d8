//! Proper 2-colourings: the free vertices are shared out so that neither player owns a set.

use std::f64::consts::E;

use num_bigint::BigInt;
use posgame_model::{Conclusion, Game, Player, Vertex, counted};
use posgame_pairings::{conflicts_in, decide};
use posgame_proof::power_sum::Powers;
use posgame_proof::{Verdict, colouring_formula};
use posgame_sat::Answer;

use crate::argument::{shown, unless};
use crate::open_sets::OpenSets;
use crate::{Argument, Effort, Halt, Plan, Proof, goal};

/// Under the local lemma, less than one resampling for each set is expected.
const RESAMPLINGS_PER_SET: usize = 20;
const LEAST_RESAMPLINGS: usize = 10_000;

/// A way to colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colourer {
    /// The three below in turn.
    Any,
    /// Conditional expectations, one vertex at a time.
    Potential,
    /// Moser and Tardos's resampling, from this seed.
    LocalLemma(u64),
    /// The SAT solver, which can also show that there is no colouring.
    Sat,
}

/// Looks for a colouring. In a balanced one, the shares of the board differ by at most one.
pub fn colour(
    game: &Game,
    by: Colourer,
    balanced: bool,
    effort: &Effort,
) -> Result<Argument, Halt> {
    goal::on_sets(game, Conclusion::Colouring, |sets| {
        colour_within(sets, by, balanced, None, effort)
    })
}

/// The same for listed sets, with a limit on the SAT solver's rounds.
pub(crate) fn colour_within(
    game: &Game,
    by: Colourer,
    balanced: bool,
    rounds: Option<u32>,
    effort: &Effort,
) -> Result<Argument, Halt> {
    let sets = Player::BOTH.map(|owner| OpenSets::of(game, owner));
    let task = Task { game, sets, balanced, effort };
    match by {
        Colourer::Potential => task.derandomise(),
        Colourer::LocalLemma(seed) => task.resample(seed),
        Colourer::Sat => task.decide(rounds),
        Colourer::Any => {
            let mut argument = task.derandomise()?;
            if argument.verdict.is_none() {
                argument = task.resample(0)?;
            }
            if argument.verdict.is_none() && rounds != Some(0) {
                argument = task.decide(rounds)?;
            }
            Ok(argument)
        }
    }
}

struct Task<'a> {
    game: &'a Game,
    /// The sets that each colour could still complete.
    sets: [OpenSets; 2],
    balanced: bool,
    effort: &'a Effort<'a>,
}

impl Task<'_> {
    /// Each vertex gets the colour that leaves the fewer one-coloured sets to be expected.
    fn derandomise(&self) -> Result<Argument, Halt> {
        let sum =
            Powers::HALVING.sum(&self.sets[0].sizes) + Powers::HALVING.sum(&self.sets[1].sizes);
        let argument = Argument::new("potential", self.game).noting("sum", &sum).saying(format!(
            "A random colouring is expected to have {} sets of one colour, {}below the 1 that \
             promises success.",
            shown(&sum),
            unless(sum < BigInt::from(1).into())
        ));
        // The free vertices of each set, until the other colour blocks it.
        let mut left = (self.sets.each_ref())
            .map(|open| open.sets.iter().map(|set| Some(set.len() as i32)).collect::<Vec<_>>());
        let (mut colours, mut excess) = (self.colours(|_| Player::Lead), 0);
        for vertex in self.game.owned_by(None).map(|vertex| vertex as usize) {
            self.effort.poll()?;
            let through = |colour: Player| &self.sets[colour as usize].through[vertex];
            let [leads, others] = Player::BOTH.map(|colour| {
                let sizes =
                    through(colour).iter().filter_map(|&s| left[colour as usize][s as usize]);
                sizes.map(|size| 0.5_f64.powi(size)).sum::<f64>()
            });
            let is_leads = if leads == others { excess <= 0 } else { leads < others };
            let colour = if is_leads { Player::Lead } else { Player::Other };
            for &set in through(colour) {
                left[colour as usize][set as usize].iter_mut().for_each(|size| *size -= 1);
            }
            let blocked = colour.opponent();
            through(blocked).iter().for_each(|&set| left[blocked as usize][set as usize] = None);
            (colours[vertex], excess) = (colour, excess + if is_leads { 1 } else { -1 });
        }
        Ok(self.conclude(argument, colours))
    }

    /// Colours at random, and colours a one-coloured set afresh for as long as there is one.
    fn resample(&self, seed: u64) -> Result<Argument, Halt> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut colours = self.colours(|_| Player::BOTH[random.usize(..2)]);
        let every =
            |colour: Player| (0..self.sets[colour as usize].sets.len()).map(move |s| (colour, s));
        let mut suspects: Vec<_> = Player::BOTH.into_iter().flat_map(every).collect();
        let most = LEAST_RESAMPLINGS + RESAMPLINGS_PER_SET * suspects.len();
        let (mut work, mut resamplings) = (0, 0);
        while let Some((colour, index)) = suspects.pop().filter(|_| work < most) {
            let set = &self.sets[colour as usize].sets[index];
            if set.iter().any(|&vertex| colours[vertex as usize] != colour) {
                continue;
            }
            self.effort.poll()?;
            let before = suspects.len();
            suspects.push((colour, index));
            for &vertex in set.iter().filter(|_| random.bool()) {
                colours[vertex as usize] = colour.opponent();
                let through = &self.sets[colour.opponent() as usize].through[vertex as usize];
                suspects.extend(through.iter().map(|&set| (colour.opponent(), set as usize)));
            }
            // On a dense board, where the lemma promises nothing, a resampling counts for more.
            (work, resamplings) = (work + 1 + (suspects.len() - before) / 64, resamplings + 1);
        }
        let argument = self.local_lemma().noting("resamplings", resamplings).noting("seed", seed);
        let words = format!("There were {}.", counted(resamplings, "resampling", "resamplings"));
        Ok(self.conclude(argument.saying(words), colours))
    }

    /// The lemma's figures. The events are "this set has this colour", and only those of opposite
    /// colours work against each other.
    fn local_lemma(&self) -> Argument {
        let rivals = |colour: Player| {
            let theirs = &self.sets[colour.opponent() as usize].through;
            let count = |set: &Vec<Vertex>| set.iter().map(|&v| theirs[v as usize].len()).sum();
            self.sets[colour as usize].sets.iter().map(count).max().unwrap_or(0)
        };
        let rivals: usize = rivals(Player::Lead).max(rivals(Player::Other));
        let size = self.sets.iter().filter_map(OpenSets::smallest).min().unwrap_or(0);
        let holds = rivals == 0 || E * (rivals + 1) as f64 <= 2_f64.powi(size as i32);
        let argument = Argument::new("local-lemma", self.game).noting("size", size);
        argument.noting("neighbours", rivals).saying(format!(
            "Each set has at least r = {size} free vertices, and meets at most d = {rivals} sets. The \
             local lemma does {}promise success, which it does if e(d + 1) <= 2^r.",
            unless(holds && size > 0)
        ))
    }

    fn decide(&self, rounds: Option<u32>) -> Result<Argument, Halt> {
        let argument = Argument::new("sat", self.game);
        let conflicts = rounds.map(|rounds| conflicts_in(rounds - 1));
        // Counting the colours makes the formula far harder, and is seldom needed.
        for balanced in [false, true] {
            let formula =
                colouring_formula(self.game, balanced).map_err(|e| Halt::Refused(e.cause))?;
            let answer =
                self.effort.pairings(None, |limits| decide(&formula, conflicts, limits))?;
            match answer.flatten() {
                None => break,
                Some(Answer::Satisfied(values)) => {
                    let colours = self.colours(|v| Player::BOTH[usize::from(!values[v as usize])]);
                    let found = self.conclude(argument.clone(), colours);
                    if found.verdict.is_some() {
                        return Ok(found);
                    }
                }
                Some(Answer::Refuted(refutation)) => {
                    let verdict = Verdict::Uncolourable { balanced };
                    let proof = refutation.map(|refutation| {
                        Proof::stating(self.game, &verdict, move |out| out.refutation(&refutation))
                    });
                    let kind = if balanced { "balanced " } else { "" };
                    let words = format!("The SAT solver refutes every {kind}colouring.");
                    return Ok(Argument { verdict: Some(verdict), proof, ..argument }.saying(words));
                }
            }
        }
        Ok(argument.saying("A short search neither finds a colouring nor rules one out."))
    }

    /// The owners of the stones, and a choice for each free vertex.
    fn colours(&self, mut choose: impl FnMut(Vertex) -> Player) -> Vec<Player> {
        let vertices = self.game.board().vertices();
        vertices.map(|vertex| self.game.owner(vertex).unwrap_or_else(|| choose(vertex))).collect()
    }

    /// Keeps a colouring only if it is proper, and can be balanced where that is asked.
    fn conclude(&self, argument: Argument, mut colours: Vec<Player>) -> Argument {
        let is_spoilt = |colour: Player| {
            let mut sets = self.sets[colour as usize].sets.iter();
            sets.any(|set| set.iter().all(|&vertex| colours[vertex as usize] == colour))
        };
        if Player::BOTH.into_iter().any(is_spoilt) {
            return argument.saying("The colouring that came out has a set of one colour.");
        }
        if self.balanced && !self.balance(&mut colours) {
            return argument.saying("The colouring that came out could not be balanced.");
        }
        let verdict = Verdict::Colourable { balanced: self.balanced };
        let is_leads = |&vertex: &Vertex| colours[vertex as usize] == Player::Lead;
        let leads: Vec<_> = self.game.owned_by(None).filter(is_leads).collect();
        let proof = Some(Proof::stating(self.game, &verdict, move |out| out.colouring(&leads)));
        Argument { verdict: Some(verdict), proof, plan: Some(Plan::Colouring(colours)), ..argument }
            .saying("No set has only one colour.")
    }

    /// Hands vertices to the rarer colour, as far as that completes no set.
    fn balance(&self, colours: &mut [Player]) -> bool {
        let leads = colours.iter().filter(|&&colour| colour == Player::Lead).count();
        let rare = if 2 * leads < colours.len() { Player::Lead } else { Player::Other };
        let mut wanted = (2 * leads).abs_diff(colours.len()) / 2;
        let open = &self.sets[rare as usize];
        let missing =
            |set: &Vec<Vertex>| set.iter().filter(|&&v| colours[v as usize] != rare).count();
        let mut missing: Vec<_> = open.sets.iter().map(missing).collect();
        for vertex in self.game.owned_by(None).map(|vertex| vertex as usize) {
            let sets = || open.through[vertex].iter().map(|&set| set as usize);
            if wanted > 0 && colours[vertex] != rare && sets().all(|set| missing[set] > 1) {
                sets().for_each(|set| missing[set] -= 1);
                (colours[vertex], wanted) = (rare, wanted - 1);
            }
        }
        wanted == 0
    }
}
