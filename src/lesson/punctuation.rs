//! What word processors, Chinese keyboards and habit do to JSON: curly quotes, wide signs, comments and last commas.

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
