//! One vertex that is spelled in two ways would be split in two, which changes the game.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use crate::Error;
use crate::error::excerpt;
use crate::names::is_blank;

/// A name, and how the file gives it.
pub(super) struct Spelling<'a> {
    pub(super) name: &'a str,
    pub(super) is_used: bool,
    pub(super) is_declared: bool,
    pub(super) is_quoted: bool,
    /// Whether a declaration or quotes say that it is to be spelled so.
    pub(super) is_meant: bool,
    pub(super) line: Option<usize>,
}

impl<'a> Spelling<'a> {
    pub(super) fn new(name: &'a str, is_declared: bool) -> Self {
        Self {
            name,
            is_used: true,
            is_declared,
            is_quoted: false,
            is_meant: is_declared,
            line: None,
        }
    }
}

/// `3` for `3.0` and `3E+00`, as spreadsheets write it.
fn whole_number(name: &str) -> Option<String> {
    let is_float = name.contains('.') || name.contains("E+") || name.contains("e+");
    let number = name.parse::<f64>().ok().filter(|_| is_float)?;
    (number.fract() == 0.0 && number.abs() < 1e15).then(|| number.to_string())
}

/// Each name without what plainly makes no difference: how its accents are encoded, full-width
/// forms, and the notation of a whole number.
pub(super) fn respell<'a>(spellings: &[Spelling<'a>]) -> Vec<Cow<'a, str>> {
    let used = || spellings.iter().filter(|spelling| spelling.is_used);
    // Beside `1.1`, the name `1.0` is no whole number.
    let has_fractions =
        used().any(|s| s.name.parse::<f64>().is_ok_and(|x| x.is_finite() && x.fract() != 0.0));
    let declared: HashMap<String, &str> = used()
        .filter(|spelling| spelling.is_declared && !spelling.name.is_ascii())
        .map(|spelling| (spelling.name.nfc().collect(), spelling.name))
        .collect();
    let narrow = |c: char| match c {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    };
    let respell = |spelling: &Spelling<'a>| {
        let mut name = Cow::Borrowed(spelling.name);
        if spelling.is_declared {
            return name;
        } else if !name.is_ascii() {
            let composed: String =
                name.nfc().map(|c| if spelling.is_quoted { c } else { narrow(c) }).collect();
            name = declared.get(&composed).map_or(composed.into(), |&name| name.into());
        }
        whole_number(&name)
            .filter(|_| !spelling.is_quoted && !has_fractions)
            .map_or(name, Cow::Owned)
    };
    spellings.iter().map(respell).collect()
}

/// Refuses two names that differ only by what may be a slip, unless the file shows that it means both.
pub(super) fn refuse(
    spellings: &[Spelling],
    names: &[Cow<str>],
    are_together: impl Fn([usize; 2]) -> bool,
    remedy: &str,
) -> Result<(), Error> {
    /// With more pairs than this, the difference is the author's system.
    const MOST_SLIPS: usize = 100;
    let (mut first_spelled, mut seen, mut pairs) = (HashMap::new(), HashSet::new(), Vec::new());
    for (index, name) in names.iter().enumerate().filter(|&(index, _)| spellings[index].is_used) {
        let first = *first_spelled.entry(plain_form(name)).or_insert(index);
        if seen.insert(name) && first != index {
            pairs.push([first, index]);
        }
    }
    // `a b A B` are four vertices, as in mathematics.
    let is_letter = |&[one, _]: &[usize; 2]| {
        names[one].chars().count() == 1 && names[one].chars().all(char::is_alphabetic)
    };
    let has_both_cases = pairs.iter().filter(|pair| is_letter(pair)).count() > 1;
    pairs.retain(|pair| {
        let [one, other] = pair.map(|index| &spellings[index]);
        let is_marked = |spelling: &Spelling| spelling.is_meant && !spelling.is_declared;
        !(one.is_meant && other.is_meant
            || is_marked(one)
            || is_marked(other)
            || has_both_cases && is_letter(pair))
    });
    let Some(&[one, other]) = pairs.iter().take(MOST_SLIPS).find(|&&pair| !are_together(pair))
    else {
        return Ok(());
    };
    let cause = format!(
        "{} and {} may be one vertex or two; for one, spell them alike, and for two, {remedy}",
        excerpt(&names[one]),
        excerpt(&names[other])
    );
    Err(Error { line: spellings[other].line.or(spellings[one].line), ..Error::invalid(cause) })
}

/// The name without what typing and spreadsheets vary: case, compatible characters, spaces around
/// it, a full stop after it, and the notation of a whole number.
fn plain_form(name: &str) -> String {
    let name = if name.is_ascii() {
        name.to_lowercase()
    } else {
        name.nfkc().collect::<String>().to_lowercase()
    };
    let name = name.trim_matches(is_blank).trim_end_matches('.');
    match name.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => number.to_string(),
        _ => name.to_owned(),
    }
}
