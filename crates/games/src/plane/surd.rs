//! Sums of rational multiples of square roots, exactly.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::Error;
use crate::error::excerpt;

/// So that the product of four fits in a word.
const LARGEST_RADICAND: u64 = 10_000;
const LONGEST_TEXT: usize = 200;

/// The coefficient, never zero, of the root of each squarefree number. Those roots are linearly
/// independent, so equal numbers have equal terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Surd(BTreeMap<u64, BigRational>);

impl Surd {
    /// A fraction.
    pub fn ratio(numerator: i64, denominator: i64) -> Self {
        Self::term(BigRational::new(numerator.into(), denominator.into()), 1)
    }

    fn term(coefficient: BigRational, radicand: u64) -> Self {
        Self(BTreeMap::from_iter((!coefficient.is_zero()).then_some((radicand, coefficient))))
    }

    /// A square root.
    pub fn root(radicand: u64) -> Self {
        let outside = (1..=radicand.isqrt()).rfind(|root| radicand.is_multiple_of(root * root));
        outside.map_or_else(Self::default, |outside| {
            Self::term(BigInt::from(outside).into(), radicand / outside / outside)
        })
    }

    /// Reads sums such as `-2`, `0.25`, `1e-3`, `3/4`, `sqrt3/2` and `1+2*sqrt(5)/3`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        if let Some(number) = parse_scientific(text.trim()) {
            return Ok(number);
        }
        let tidy = text
            .to_lowercase()
            .replace('√', "sqrt")
            .replace('\u{2212}', "-")
            .replace([' ', '(', ')', '*'], "");
        let has_other_brackets = text.matches('(').count()
            != text.to_lowercase().replace('√', "sqrt").matches("sqrt(").count()
            || text.split('(').skip(1).any(|rest| {
                let after = rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(')');
                after.is_none_or(|after| {
                    after.trim_start().starts_with(|c: char| c.is_ascii_digit())
                })
            });
        let has_other_products = text
            .split('*')
            .skip(1)
            .any(|rest| !rest.trim_start().to_lowercase().starts_with(['s', '√']));
        let signed = tidy.strip_prefix('+').unwrap_or(&tidy).replace('-', "+-");
        let mut terms = signed.strip_prefix('+').unwrap_or(&signed).split('+');
        (text.len() <= LONGEST_TEXT && !has_other_brackets && !has_other_products)
            .then(|| terms.try_fold(Self::default(), |sum, term| Some(&sum + &parse_term(term)?)))
            .flatten()
            .ok_or_else(|| {
                Error::invalid(format!(
                    "{} is not a number such as -2, 0.25, 3/4 or 1+sqrt3/2",
                    excerpt(text)
                ))
            })
    }

    /// Its value, if that is rational.
    pub fn to_rational(&self) -> Option<BigRational> {
        self.0.keys().all(|&radicand| radicand == 1).then(|| self.0.values().sum())
    }

    /// Its value, for pictures.
    pub fn rounded(&self) -> f64 {
        self.0
            .iter()
            .map(|(&radicand, factor)| factor.to_f64().unwrap_or(0.0) * (radicand as f64).sqrt())
            .sum()
    }

    fn add_term(&mut self, radicand: u64, coefficient: BigRational) {
        let sum = self
            .0
            .remove(&radicand)
            .map_or_else(|| coefficient.clone(), |known| known + &coefficient);
        self.0.extend((!sum.is_zero()).then_some((radicand, sum)));
    }
}

/// As spreadsheets and NumPy write a decimal.
fn parse_scientific(text: &str) -> Option<Surd> {
    let (digits, exponent) = text.split_once(['e', 'E']).filter(|_| text.len() <= LONGEST_TEXT)?;
    let scale = BigRational::from(BigInt::from(10)).pow(exponent.parse::<i8>().ok()?.into());
    digits
        .parse::<f64>()
        .ok()
        .and_then(|_| parse_term(digits))
        .map(|number| &number * &Surd::term(scale, 1))
}

/// `[-][FRACTION][sqrtN][/DECIMAL]`.
fn parse_term(text: &str) -> Option<Surd> {
    let (sign, text) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let value = match text.split_once("sqrt") {
        None => Surd::term(parse_fraction(text)?, 1),
        Some((factor, rest)) => {
            let (radicand, divisor) = rest.split_once('/').unwrap_or((rest, "1"));
            let factor =
                if factor.is_empty() { BigRational::one() } else { parse_fraction(factor)? };
            let radicand =
                radicand.parse().ok().filter(|&radicand| radicand <= LARGEST_RADICAND)?;
            &Surd::term(factor * parse_fraction(&format!("1/{divisor}"))?, 1)
                * &Surd::root(radicand)
        }
    };
    Some(&value * &Surd::ratio(sign, 1))
}

fn parse_fraction(text: &str) -> Option<BigRational> {
    let decimal = |text: &str| {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let digits = format!("{whole}{decimals}");
        digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(())?;
        Some(BigRational::new(digits.parse().ok()?, BigInt::from(10).pow(decimals.len() as u32)))
    };
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    Some(decimal(numerator)? / decimal(denominator).filter(|divisor| !divisor.is_zero())?)
}

impl Add for &Surd {
    type Output = Surd;

    fn add(self, other: Self) -> Surd {
        let mut sum = self.clone();
        other.0.iter().for_each(|(&radicand, factor)| sum.add_term(radicand, factor.clone()));
        sum
    }
}

impl Sub for &Surd {
    type Output = Surd;

    fn sub(self, other: Self) -> Surd {
        self.add(&Surd(other.0.iter().map(|(&radicand, factor)| (radicand, -factor)).collect()))
    }
}

impl Mul for &Surd {
    type Output = Surd;

    fn mul(self, other: Self) -> Surd {
        let mut product = Surd::default();
        for ((&one, left), (&two, right)) in
            self.0.iter().flat_map(|term| other.0.iter().map(move |with| (term, with)))
        {
            let common = num_integer::gcd(one, two);
            product.add_term((one / common) * (two / common), left * right * BigInt::from(common));
        }
        product
    }
}

/// As [`Surd::parse`] reads it.
impl fmt::Display for Surd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (&radicand, factor)) in self.0.iter().enumerate() {
            let sign = if factor.is_negative() { "-" } else { &"+"[..index.min(1)] };
            let (numerator, denominator) = (factor.numer().abs(), factor.denom());
            let times = if radicand > 1 && numerator.is_one() {
                String::new()
            } else {
                numerator.to_string()
            };
            let root = if radicand > 1 { format!("sqrt{radicand}") } else { String::new() };
            let over = if denominator.is_one() { String::new() } else { format!("/{denominator}") };
            write!(f, "{sign}{times}{root}{over}")?;
        }
        f.write_str(if self.0.is_empty() { "0" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::Surd;

    #[test]
    fn arithmetic_agrees_with_floats_and_is_read_back() {
        let texts =
            ["0", "-2", "0.25", "3/4", "sqrt3/2", "1+2*sqrt(5)/3", "√12-sqrt15", "-sqrt8/3"];
        let numbers = texts.map(|text| Surd::parse(text).unwrap());
        for (one, other) in numbers.iter().flat_map(|one| numbers.iter().map(move |n| (one, n))) {
            let (x, y) = (one.rounded(), other.rounded());
            for (exact, near) in [(one + other, x + y), (one - other, x - y), (one * other, x * y)]
            {
                assert!((exact.rounded() - near).abs() < 1e-9, "{exact} is not {near}");
                assert_eq!(Surd::parse(&exact.to_string()).unwrap(), exact);
            }
        }
        assert_eq!(Surd::parse("-2.50E-01").unwrap(), Surd::ratio(-1, 4));
        assert_eq!(&Surd::root(6) * &Surd::root(24), Surd::ratio(12, 1));
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["", "1/0", "2*3", "(1+sqrt2)/2", "sqrt(2+3)", "sqrt-1", "1e999", "pi", "1--2"]
        {
            assert!(Surd::parse(text).is_err(), "{text}");
        }
    }
}
