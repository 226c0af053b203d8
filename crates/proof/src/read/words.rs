//! The words, numbers and quoted texts of one line.

use std::hint::select_unpredictable;

use crate::error::{CheckError, Result, require};

/// An error quotes at most this much of a word.
const MOST_BYTES_SHOWN: usize = 40;

/// What is left of a line. It never starts with white space.
pub(crate) struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    pub fn new(line: &'a [u8]) -> Self {
        Self(line.trim_ascii())
    }

    /// The next word, which stays unread; empty at the end of the line.
    pub fn peek(&self) -> &'a [u8] {
        &self.0[..self.0.iter().position(u8::is_ascii_whitespace).unwrap_or(self.0.len())]
    }

    /// The next word; empty at the end of the line.
    pub fn word(&mut self) -> &'a [u8] {
        let word = self.peek();
        self.advance(word.len());
        word
    }

    /// Passes over the next word if it is `keyword`.
    #[inline]
    pub fn skip(&mut self, keyword: &str) -> bool {
        let rest = self.0.strip_prefix(keyword.as_bytes());
        let found = rest.is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace));
        if found {
            self.advance(keyword.len());
        }
        found
    }

    /// The next word as a decimal number.
    #[inline]
    pub fn number(&mut self) -> Result<u32> {
        let (mut value, mut length) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = self.0.get(length) {
            value = 10 * value + u64::from(digit - b'0');
            if value > u64::from(u32::MAX) {
                return Err(CheckError::too_large(u32::MAX as usize, "as a number"));
            }
            length += 1;
        }
        if length == 0 || !self.0.get(length).is_none_or(u8::is_ascii_whitespace) {
            return Err(self.unexpected("a number"));
        }
        self.advance(length);
        Ok(value as u32)
    }

    /// The next word as a decimal number, perhaps after a minus sign.
    pub fn integer(&mut self) -> Result<i32> {
        let is_negative = self.0.split_off(..usize::from(self.0.starts_with(b"-"))) == Some(b"-");
        let size = i32::try_from(self.number()?)
            .map_err(|_| CheckError::too_large(i32::MAX as usize, "as a score"))?;
        Ok(if is_negative { -size } else { size })
    }

    /// The rest of the line as one number.
    pub fn lone_number(mut self) -> Result<u32> {
        let number = self.number()?;
        self.end().map(|()| number)
    }

    /// The rest of the line as two numbers.
    pub fn two_numbers(mut self) -> Result<[u32; 2]> {
        Ok([self.number()?, self.lone_number()?])
    }

    /// The next word as a number of things, which must not pass `limit`.
    pub fn count(&mut self, limit: usize, what: &str) -> Result<usize> {
        let all_digits = !self.0.is_empty() && self.peek().iter().all(u8::is_ascii_digit);
        match self.number() {
            Ok(count) if count as usize <= limit => Ok(count as usize),
            Err(error) if !all_digits => Err(error),
            _ => Err(CheckError::too_large(limit, what)),
        }
    }

    /// Appends numbers up to the end of the line or a `/`.
    pub fn numbers(&mut self, numbers: &mut Vec<u32>) -> Result<()> {
        while !matches!(self.0, [] | [b'/', ..]) {
            numbers.push(self.short_number().map_or_else(|| self.number(), Ok)?);
        }
        Ok(())
    }

    /// Most numbers are one or two digits and a space. Which of the two
    /// cannot be predicted, so this tells them apart without a branch.
    #[inline]
    fn short_number(&mut self) -> Option<u32> {
        let &[first @ b'0'..=b'9', second, third, ..] = self.0 else { return None };
        let has_two = second.is_ascii_digit();
        let (first, last) = (u32::from(first - b'0'), u32::from(second & 0xf));
        let (value, after) =
            select_unpredictable(has_two, (10 * first + last, third), (first, second));
        (after == b' ').then(|| {
            self.advance(2 + usize::from(has_two));
            value
        })
    }

    /// The rest of the line as a list of numbers, kept in `buffer`.
    pub fn list(mut self, buffer: &mut Vec<u32>) -> Result<&[u32]> {
        buffer.clear();
        self.numbers(buffer)?;
        self.end()?;
        Ok(buffer)
    }

    /// The next word as some of `count` cells: a hexadecimal number in which cell `n` is worth `2^n`.
    pub fn mask(&mut self, count: usize) -> Result<Vec<u64>> {
        let digits = self.word();
        let is_number = !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit);
        require!(is_number, "expected cells as a hexadecimal number, found {}", shown(digits));
        let mut words = vec![0; count.div_ceil(64)];
        for (place, &digit) in digits.iter().rev().enumerate() {
            let value = char::from(digit).to_digit(16).map_or(0, u64::from);
            if let Some(top) = value.checked_ilog2() {
                require!(
                    4 * place + (top as usize) < count,
                    "{} has too many cells",
                    shown(digits)
                );
                words[place / 16] |= value << (4 * (place % 16));
            }
        }
        Ok(words)
    }

    /// The rest of the line as one quoted text.
    pub fn text(self) -> Result<String> {
        let [b'"', inner @ .., b'"'] = self.0 else {
            return Err(self.unexpected("a text in double quotes that ends the line"));
        };
        let mut rest =
            str::from_utf8(inner).map_err(|_| CheckError::rejected("the text is not UTF-8"))?;
        let mut text = String::with_capacity(rest.len());
        while let Some(at) = rest.find(['\\', '"']) {
            require!(rest[at..].starts_with('\\'), "a double quote inside a text must be escaped");
            text.push_str(&rest[..at]);
            let (escaped, after) = unescape(&rest[at + 1..]).ok_or_else(|| {
                CheckError::rejected(r#"bad escape in a text: only \\, \" and \u{HEX} exist"#)
            })?;
            text.push(escaped);
            rest = after;
        }
        Ok(text + rest)
    }

    /// Fails if anything is left.
    pub fn end(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
    }

    /// The error for finding the next word where something else belongs.
    #[cold]
    pub fn unexpected(&self, expected: &str) -> CheckError {
        CheckError::rejected(format!("expected {expected}, found {}", shown(self.peek())))
    }

    #[inline]
    fn advance(&mut self, bytes: usize) {
        self.0 = self.0[bytes..].trim_ascii_start();
    }
}

/// A word from the certificate, made short and safe to print.
pub(crate) fn shown(word: &[u8]) -> String {
    match word.len() {
        0 => "the end of the line".to_owned(),
        1..=MOST_BYTES_SHOWN => format!("`{}`", word.escape_ascii()),
        _ => format!("`{}...`", word[..MOST_BYTES_SHOWN].escape_ascii()),
    }
}

/// The character meant by what follows a backslash, and the text after it.
fn unescape(text: &str) -> Option<(char, &str)> {
    if let Some(after) = text.strip_prefix(['\\', '"']) {
        return Some((text.chars().next()?, after));
    }
    let (hex, after) = text.strip_prefix("u{")?.split_once('}')?;
    let well_formed = hex.len() <= 6 && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
    let code = u32::from_str_radix(hex, 16).ok().filter(|_| well_formed)?;
    Some((char::from_u32(code)?, after))
}
