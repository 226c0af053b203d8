//! Users' text, made safe for a terminal.

use serde::Serialize;

/// Whether a character can move a cursor, start a line or reverse the text around it.
pub(crate) fn disturbs_layout(character: char) -> bool {
    let breaks_or_reorders = matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let forbidden_in_xml = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || breaks_or_reorders || forbidden_in_xml
}

/// The text with such characters spelled as escapes, such as `\n` and `\u{1b}`.
pub fn printable(text: &str) -> String {
    escaped(text, |character| character.escape_default().collect())
}

/// A value as one line of JSON. The standard asks for escapes only below U+0020.
pub(crate) fn printable_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("its keys are strings");
    escaped(&json, |character| format!("\\u{:04x}", u32::from(character)))
}

fn escaped(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if disturbs_layout(character) {
            shown += &escape(character);
        } else {
            shown.push(character);
        }
    }
    shown
}
