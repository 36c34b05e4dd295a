//! Numbers that take several words, or several parts of one.

use crate::words::{Kind, Token};

/// The value of a sense. The article is a one too: "vingt et un".
fn value(sense: &str) -> Option<u32> {
    if sense == "a" { Some(1) } else { sense.strip_suffix("th").unwrap_or(sense).parse().ok() }
}

/// The number that two make, the greater first.
fn sum(first: u32, second: u32) -> Option<u32> {
    match (first, second) {
        (1..10, 1000) => Some(first * second),
        (20..100, 1..10) if first.is_multiple_of(10) => Some(first + second),
        (2000, 1..100) | (2020..2100, 1..10) if first.is_multiple_of(10) => Some(first + second),
        _ => None,
    }
}

/// The sense of a word with these parts, if it is a number: "ein und zwanzig sten".
pub(super) fn of_parts(parts: &[&str]) -> Option<String> {
    let (&last, rest) = parts.split_last()?;
    let number = match if last == "ordinal_ending" { rest } else { parts } {
        [only] if *only != "a" => value(only)?,
        [units, "and", tens] => sum(value(tens)?, value(units)?)?,
        [first, rest @ ..] => rest.iter().try_fold(value(first)?, |number, next| sum(number, value(next)?))?,
        [] => return None,
    };
    (parts[0] != "a" || parts.len() > 2)
        .then(|| format!("{number}{}", if last == "ordinal_ending" || last.ends_with("th") { "th" } else { "" }))
}

/// Makes one token of "treinta y uno", "vingt-deux" and "1er".
pub(super) fn joined(tokens: Vec<Token>) -> Vec<Token> {
    let spelled = |token: &Token| value(&token.word).filter(|_| !token.is_in_digits());
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        let has_a_joint = joined.last().is_some_and(|last| last.is("and") || last.is("-"));
        let first = joined.len().checked_sub(1 + usize::from(has_a_joint));
        let sense = first.and_then(|first| match joined[first].kind {
            Kind::Digits(number) if token.is("ordinal_ending") && joined[first].bytes.end == token.bytes.start => {
                Some(format!("{number}th"))
            }
            Kind::Digits(_) | Kind::Ordinal(_) => {
                let ending = if matches!(token.kind, Kind::Ordinal(_)) { "th" } else { "" };
                Some(format!("{}{ending}", sum(spelled(&joined[first])?, spelled(&token)?)?))
            }
            _ => None,
        });
        let whole = first.zip(sense).map(|(first, sense)| {
            let start = joined.split_off(first)[0].bytes.start;
            Token::of_sense(&sense, start..token.bytes.end, token.language)
        });
        joined.push(whole.unwrap_or(token));
    }
    joined
}
