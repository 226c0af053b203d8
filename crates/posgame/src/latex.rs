//! Users' text in LaTeX, where it must stay text under any engine and with no package.

use unicode_normalization::UnicodeNormalization;

use crate::printable;

const ACCENTS: [(char, char); 12] = [
    ('\u{300}', '`'),
    ('\u{301}', '\''),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{304}', '='),
    ('\u{306}', 'u'),
    ('\u{307}', '.'),
    ('\u{308}', '"'),
    ('\u{30a}', 'r'),
    ('\u{30b}', 'H'),
    ('\u{30c}', 'v'),
    ('\u{327}', 'c'),
];
/// From U+03B1 on.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho varsigma \
                     sigma tau upsilon phi chi psi omega";

pub(crate) fn escaped(text: &str) -> String {
    let mut out = String::new();
    for sign in printable(text).nfc() {
        match sign {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => out.extend(['\\', sign]),
            '\\' => out += r"\textbackslash{}",
            '^' => out += r"\textasciicircum{}",
            '~' => out += r"\textasciitilde{}",
            '<' => out += r"\textless{}",
            '>' => out += r"\textgreater{}",
            '|' => out += r"\textbar{}",
            '"' => out += r"\texttt{\char34}",
            'ß' => out += r"\ss{}",
            '…' => out += r"\dots{}",
            // These would join a ligature, or be an argument of the command before.
            '-' | '`' | '\'' if out.ends_with([sign, '!', '?']) => out.extend(['{', '}', sign]),
            '[' | ']' | '*' => out.extend(['{', sign, '}']),
            ' '..='~' => out.push(sign),
            'α'..='ω' => out.extend(
                GREEK
                    .split(' ')
                    .nth(sign as usize - 'α' as usize)
                    .map(|name| format!(r"$\{name}$")),
            ),
            // pdfTeX stops at a character for which it has no font.
            _ => {
                out += &accented(sign).unwrap_or_else(|| {
                    format!(
                        r"\ifdefined\Umathchar {sign}\else{{[}}U+{:04X}{{]}}\fi{{}}",
                        sign as u32
                    )
                })
            }
        }
    }
    out
}

fn accented(sign: char) -> Option<String> {
    let [letter, mark] = Vec::from_iter(sign.nfd())[..] else { return None };
    let (_, command) =
        ACCENTS.iter().find(|(known, _)| *known == mark && letter.is_ascii_alphabetic())?;
    Some(format!(r"\{command}{{{letter}}}"))
}
