//! The wording that several crates share.

/// The same words, at the start of a sentence.
pub fn capitalised(words: &str) -> String {
    let mut rest = words.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

/// The letters of a grid column, counted from 0: `a` to `z`, then `aa`, `ab`, and so on.
pub fn column_letters(column: usize) -> String {
    let mut letters = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    letters.push(char::from(b'a' + (column % 26) as u8));
    letters
}

/// "1 vertex" or "2 vertices".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The sentence for an answer that no certificate can back.
pub fn uncertified(basis: &str) -> String {
    format!("This is uncertified, and rests on {basis}.")
}
