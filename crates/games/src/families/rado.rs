//! Rado games: the solutions of a linear equation in distinct numbers.

use posgame_model::Vertex;

use super::family::Family;
use super::numbers::{modulus_of, numbered_from_one, residues};
use crate::error::excerpt;
use crate::names::is_blank;
use crate::spec::{Spec, at_least};
use crate::{Board, Error, ErrorKind, Layout, size};

const MOST_UNKNOWNS: usize = 32;
const MOST_COEFFICIENT: usize = 1_000_000;
/// The most partial solutions that are looked at.
const MOST_STEPS: u64 = 200_000_000;

pub(super) const FAMILY: Family = Family {
    name: "rado",
    syntax: "rado:SUMMANDS|EQUATION@N",
    example: "rado:2@7",
    description: "distinct numbers up to N, of which one is the sum of the others, or which solve x+y=2z or the like",
    options: &[Spec::ANY_OPTION],
    generate,
};

/// The sum of each coefficient times its unknown, and the constant, is 0.
struct Equation {
    coefficients: Vec<i64>,
    constant: i64,
}

fn generate(spec: &Spec) -> Result<Board, Error> {
    let text = spec.typed_arguments.to_lowercase().replace(is_blank, "").replace('−', "-");
    let mut equation = if text.contains('=') { parse(&text)? } else { sum_of(&text)? };
    // Equal coefficients come together, and the last unknown is worked out.
    equation.coefficients.sort_by_key(|&coefficient| std::cmp::Reverse(coefficient));
    let modulus = modulus_of(spec.board()?)?;
    let count =
        size::vertices(modulus.map_or_else(|| at_least(1, spec.board()?, "the last number"), Ok)?)?
            as i64;
    let mut search = Search {
        equation,
        count,
        is_modular: modulus.is_some(),
        chosen: Vec::new(),
        steps: 0,
        sets: Vec::new(),
    };
    search.extend(search.equation.constant)?;
    let mut sets = search.sets;
    if let Some(modulus) = modulus {
        return residues(format!("rado:{text}@Z{modulus}"), modulus, sets);
    }
    sets.iter_mut().for_each(|set| set.sort_unstable());
    sets.sort_unstable();
    sets.dedup();
    let mut hypergraph = numbered_from_one(count as u64)?;
    sets.iter().try_for_each(|set| hypergraph.add_set(set))?;
    let layout = Some(Layout::Line { length: count as usize });
    Ok(Board { name: format!("rado:{text}@{count}"), layout, ..Board::of(hypergraph) })
}

fn sum_of(text: &str) -> Result<Equation, Error> {
    let summands =
        size::at_most(at_least(2, text, "the number of summands")?, MOST_UNKNOWNS - 1, "summands")?;
    Ok(Equation { coefficients: [vec![1; summands], vec![-1]].concat(), constant: 0 })
}

/// Reads `x+y=2z` or `x1+3*x2=x3+1`.
fn parse(text: &str) -> Result<Equation, Error> {
    let (mut unknowns, mut constant) = (indexmap::IndexMap::<&str, i64>::new(), 0);
    let (left, right) = text.split_once('=').unwrap_or_default();
    for (side, sign) in [(left, 1), (right, -1)] {
        let mut rest = side;
        loop {
            let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
            let sign = if rest.starts_with('-') { -sign } else { sign };
            let (term, later) =
                unsigned.split_at(unsigned.find(['+', '-']).unwrap_or(unsigned.len()));
            let (digits, name) =
                term.split_at(term.find(|c: char| !c.is_ascii_digit()).unwrap_or(term.len()));
            let name = name
                .strip_prefix('*')
                .filter(|name| !digits.is_empty() && !name.is_empty())
                .unwrap_or(name);
            let index =
                name.strip_prefix(char::is_alphabetic).map(|index| index.trim_start_matches('_'));
            if term.is_empty()
                || !name.is_empty()
                    && !index.is_some_and(|index| index.bytes().all(|byte| byte.is_ascii_digit()))
            {
                return Err(Error::invalid(format!(
                    "a term is a number, an unknown such as x1, or both, not {}",
                    excerpt(term)
                )));
            }
            let number = if digits.is_empty() { 1 } else { at_least(0, digits, "a coefficient")? };
            *if name.is_empty() { &mut constant } else { unknowns.entry(name).or_default() } +=
                sign * size::at_most(number, MOST_COEFFICIENT, "as a coefficient")? as i64;
            rest = later;
            if rest.is_empty() {
                break;
            }
        }
    }
    size::at_most(unknowns.len() as u64, MOST_UNKNOWNS, "unknowns")?;
    if unknowns.is_empty() || unknowns.values().any(|&coefficient| coefficient == 0) {
        return Err(Error::invalid("the equation needs unknowns, none of which cancels"));
    }
    Ok(Equation { coefficients: unknowns.into_values().collect(), constant })
}

struct Search {
    equation: Equation,
    count: i64,
    is_modular: bool,
    /// Vertices, which are one less than their numbers unless those are residues.
    chosen: Vec<Vertex>,
    steps: u64,
    sets: Vec<Vec<Vertex>>,
}

impl Search {
    fn extend(&mut self, sum: i64) -> Result<(), Error> {
        let (at, all) = (self.chosen.len(), &self.equation.coefficients);
        let Some(&coefficient) = all.get(at) else {
            self.sets.push(self.chosen.clone());
            return size::uniform_sets(self.sets.len() as u64, at as u64);
        };
        let later = &all[at + 1..];
        let [least, most] = [i64::min, i64::max]
            .map(|end| later.iter().map(|&c| end(c, c * self.count)).sum::<i64>());
        let is_last = later.is_empty();
        let first = if at > 0 && all[at - 1] == coefficient {
            i64::from(self.chosen[at - 1]) + 1
        } else {
            0
        };
        let mut vertices = first..self.count;
        if !self.is_modular {
            // The later terms must be able to cancel the sum.
            let ends = [least, most].map(|rest| -(sum + rest) / coefficient - 1);
            vertices = first.max(ends[0].min(ends[1]))..self.count.min(ends[0].max(ends[1]) + 1);
        }
        for vertex in vertices {
            self.steps += 1;
            if self.steps > MOST_STEPS {
                return Err(Error::new(
                    ErrorKind::TooLarge,
                    format!("listing the solutions takes over {MOST_STEPS} steps"),
                ));
            }
            let sum = sum + coefficient * (vertex + i64::from(!self.is_modular));
            let is_zero = if self.is_modular { sum % self.count == 0 } else { sum == 0 };
            if (is_zero || !is_last) && !self.chosen.contains(&(vertex as Vertex)) {
                self.chosen.push(vertex as Vertex);
                self.extend(sum)?;
                self.chosen.pop();
            }
        }
        Ok(())
    }
}
