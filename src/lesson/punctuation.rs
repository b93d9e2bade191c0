//! What word processors, Chinese keyboards and habit do to JSON: curly quotes, wide signs, comments, last commas and
//! bare units.

use crate::procedure::narrowed;
use std::iter::Peekable;
use std::str::Chars;

const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

type Rest<'a> = Peekable<Chars<'a>>;

/// Plain JSON with the same lines. JSON that is already plain keeps its meaning.
pub fn straightened(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text.chars().peekable());
    while let Some(sign) = rest.next() {
        match narrowed(sign) {
            quote if QUOTES.contains(&quote) => copy_quoted(&mut rest, sign == '"', &mut plain),
            '/' if rest.peek() == Some(&'/') => while rest.next_if(|&sign| sign != '\n').is_some() {},
            '/' if rest.next_if_eq(&'*').is_some() => {
                while let Some(sign) = rest.next().filter(|&sign| sign != '*' || rest.next_if_eq(&'/').is_none()) {
                    plain.extend((sign == '\n').then_some(sign));
                }
            }
            ':' => {
                plain.push(':');
                quote_measure(&mut rest, &mut plain);
            }
            closing @ ('}' | ']') => {
                if let Some(at) = plain.trim_end().strip_suffix(',').map(str::len) {
                    plain.remove(at);
                }
                plain.push(closing);
            }
            space if space.is_whitespace() && space != '\n' || space == '\u{feff}' => plain.push(' '),
            other => plain.push(other),
        }
    }
    plain
}

/// Puts quotes round a value such as `7,5` or `36 mm`. A field's name never starts with a digit, so that comma is decimal.
fn quote_measure(rest: &mut Rest, plain: &mut String) {
    let (mut ahead, mut value) = (rest.clone(), String::new());
    let goes_on = |ahead: &Rest| {
        let mut signs = ahead.clone().map(narrowed);
        match signs.next() {
            Some(',') => signs.next().is_some_and(|sign| sign.is_ascii_digit()),
            other => other.is_some_and(|sign| sign.is_alphanumeric() || " .%+-−".contains(sign)),
        }
    };
    while goes_on(&ahead) {
        value.extend(ahead.next());
    }
    let is_measure = value.trim_start_matches([' ', '-', '−']).starts_with(char::is_numeric);
    if is_measure && value.trim().parse::<f64>().is_err() {
        plain.push_str(&format!("\"{value}\""));
        *rest = ahead;
    }
}

/// Text that opens with a curly quote may quote something itself, so it ends only where JSON goes on.
fn copy_quoted(rest: &mut Rest, straight: bool, plain: &mut String) {
    let goes_on = |rest: &Rest| {
        let next = rest.clone().map(narrowed).find(|&sign| sign == '\n' || !sign.is_whitespace());
        next.is_none_or(|sign| ",:}]/\n".contains(sign))
    };
    plain.push('"');
    while let Some(sign) = rest.next() {
        match sign {
            '\\' => plain.extend([sign].into_iter().chain(rest.next())),
            '"' if straight => return plain.push('"'),
            _ if !straight && QUOTES.contains(&narrowed(sign)) && goes_on(rest) => return plain.push('"'),
            '"' => plain.push_str("\\\""),
            _ => plain.push(sign),
        }
    }
}
