//! The words, numbers and quoted texts of one line.

use std::hint::select_unpredictable;

use crate::limits::within;
use crate::{Bits, CheckError, CheckErrorKind, Result};

/// What is left of a line. It never starts with white space.
pub struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self(line.trim_ascii())
    }

    /// The next word, which stays unread; empty at the end of the line.
    pub fn peek(&self) -> &'a [u8] {
        &self.0[..self.0.iter().position(u8::is_ascii_whitespace).unwrap_or(self.0.len())]
    }

    pub fn word(&mut self) -> &'a [u8] {
        let word = self.peek();
        self.0 = self.0[word.len()..].trim_ascii_start();
        word
    }

    /// Passes over the next word if it is `keyword`.
    #[inline]
    pub fn skip(&mut self, keyword: &str) -> bool {
        let rest = self.0.strip_prefix(keyword.as_bytes());
        let rest = rest.filter(|rest| rest.first().is_none_or(u8::is_ascii_whitespace));
        rest.inspect(|rest| self.0 = rest.trim_ascii_start()).is_some()
    }

    #[inline(always)]
    pub fn number(&mut self) -> Result<usize> {
        self.count(u32::MAX as usize, "as a number")
    }

    /// Most numbers of a list are one or two digits and a space. Which cannot be predicted, so this does not branch.
    #[inline(always)]
    fn short_numbers(&mut self, list: &mut Vec<usize>) {
        let mut rest = self.0;
        while let &[first @ b'0'..=b'9', second, third, ..] = rest {
            let (has_two, first) = (second.is_ascii_digit(), usize::from(first - b'0'));
            let both = 10 * first + usize::from(second & 0xf);
            let (value, after) = select_unpredictable(has_two, (both, third), (first, second));
            if after != b' ' {
                break;
            }
            list.push(value);
            rest = &rest[2 + usize::from(has_two)..];
        }
        self.0 = rest.trim_ascii_start();
    }

    /// The next word as a number of things, which must not pass `limit`.
    #[inline(always)]
    pub fn count(&mut self, limit: usize, what: &str) -> Result<usize> {
        let (mut value, mut length) = (0_u64, 0);
        while let Some(digit @ b'0'..=b'9') = self.0.get(length) {
            value = (10 * value + u64::from(digit - b'0')).min(1 << 32);
            length += 1;
        }
        if length == 0 || !self.0.get(length).is_none_or(u8::is_ascii_whitespace) {
            return Err(self.unexpected("a number"));
        }
        self.0 = self.0[length..].trim_ascii_start();
        within(value.try_into().unwrap_or(usize::MAX), limit, what)
    }

    /// The next word as a number, perhaps after a minus sign.
    pub fn integer(&mut self, limit: usize, what: &str) -> Result<i64> {
        let rest = self.0.strip_prefix(b"-").inspect(|rest| self.0 = rest);
        self.count(limit, what).map(|size| if rest.is_some() { -1 } else { 1 } * size as i64)
    }

    /// The number after `keyword`, if that is the next word.
    pub fn number_after(&mut self, keyword: &str) -> Result<Option<usize>> {
        self.skip(keyword).then(|| self.number()).transpose()
    }

    /// The rest of the line as so many numbers.
    pub fn numbers<const N: usize>(mut self) -> Result<[usize; N]> {
        let mut numbers = [0; N];
        numbers.iter_mut().try_for_each(|number| self.number().map(|read| *number = read))?;
        self.end().map(|()| numbers)
    }

    /// The rest of the line as lists of numbers, with a `/` between them. The last may be left out.
    #[inline]
    pub fn lists(mut self, lists: &mut [Vec<usize>]) -> Result<()> {
        for (index, list) in lists.iter_mut().enumerate() {
            list.clear();
            if index == 0 || self.skip("/") {
                self.short_numbers(list);
                while !matches!(self.0, [] | [b'/', ..]) {
                    list.push(self.number()?);
                    self.short_numbers(list);
                }
            }
        }
        self.end()
    }

    pub fn list(self) -> Result<Vec<usize>> {
        let mut list = Vec::new();
        self.lists(std::slice::from_mut(&mut list)).map(|()| list)
    }

    /// The next word as some of `count` cells: a hexadecimal number in which cell `n` is worth `2^n`.
    pub fn mask(&mut self, count: usize) -> Result<Bits> {
        let (digits, mut cells) = (self.word(), Bits::of(count, []));
        let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit);
        require!(is_number, "expected cells as a hexadecimal number, found {}", shown(digits));
        for (place, &digit) in digits.iter().rev().enumerate() {
            let value = char::from(digit).to_digit(16).map_or(0, u64::from);
            if let Some(top) = value.checked_ilog2() {
                require!(
                    4 * place + (top as usize) < count,
                    "{} has too many cells",
                    shown(digits)
                );
                cells.0[place / 16] |= value << (4 * (place % 16));
            }
        }
        Ok(cells)
    }

    /// The rest of the line as one quoted text.
    pub fn text(self) -> Result<String> {
        let [b'"', inner @ .., b'"'] = self.0 else {
            return Err(self.unexpected("a text in double quotes that ends the line"));
        };
        let Ok(mut rest) = str::from_utf8(inner) else { reject!("the text is not UTF-8") };
        let mut text = String::with_capacity(rest.len());
        while let Some(at) = rest.find(['\\', '"']) {
            require!(rest[at..].starts_with('\\'), "a double quote inside a text must be escaped");
            let Some((escaped, after)) = unescape(&rest[at + 1..]) else {
                reject!(r#"bad escape in a text: only \\, \" and \u{{HEX}} exist"#)
            };
            text.extend(rest[..at].chars().chain([escaped]));
            rest = after;
        }
        Ok(text + rest)
    }

    /// Fails if anything is left.
    pub fn end(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
    }

    #[cold]
    pub fn unexpected(&self, expected: &str) -> CheckError {
        let found = shown(self.peek());
        CheckErrorKind::Rejected.because(format_args!("expected {expected}, found {found}"))
    }
}

pub fn paired(numbers: &[usize]) -> Result<&[[usize; 2]]> {
    let (pairs, odd_one) = numbers.as_chunks();
    require!(odd_one.is_empty(), "a list of pairs has an odd number of vertices");
    Ok(pairs)
}

/// A word from the certificate, made short and safe to print.
pub fn shown(word: &[u8]) -> String {
    match word.len() {
        0 => "the end of the line".to_owned(),
        1..=40 => format!("`{}`", word.escape_ascii()),
        _ => format!("`{}...`", word[..40].escape_ascii()),
    }
}

/// The character meant by what follows a backslash, and the text after it.
fn unescape(text: &str) -> Option<(char, &str)> {
    if let Some(after) = text.strip_prefix(['\\', '"']) {
        return Some((text.chars().next()?, after));
    }
    let (hex, after) = text.strip_prefix("u{")?.split_once('}')?;
    let is_well_formed = hex.len() <= 6 && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
    let code = u32::from_str_radix(hex, 16).ok().filter(|_| is_well_formed)?;
    Some((char::from_u32(code)?, after))
}
