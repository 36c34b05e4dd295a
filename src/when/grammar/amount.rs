//! Amounts of time: "90 minutes", "an hour and a half", "2 years 21 days".

use winnow::{
    Parser,
    combinator::{alt, fail, not, opt, preceded, repeat, terminated},
};

use super::basic::{Input, Parsed, digits, glued, joint, lookup, mark, no_noun_follows, number, word};
use crate::{language::english, when::Amount};

pub(crate) fn unit_word(word: &str) -> Option<Amount> {
    Some(match english::units(word)? {
        "minutes" => Amount::minutes(1),
        "hours" => Amount::minutes(60),
        "days" => Amount::days(1),
        "weeks" => Amount::days(7),
        "fortnight" => Amount::days(14),
        "months" => Amount::months(1),
        _ => Amount::months(12),
    })
}

pub(super) fn unit(input: &mut Input<'_>) -> Parsed<Amount> {
    alt((lookup(unit_word), (glued, word!(m)).value(Amount::minutes(1)))).parse_next(input)
}

/// In hundredths: "and a half", "1/2".
fn fraction(input: &mut Input<'_>) -> Parsed<i64> {
    let spoken = preceded((word!(and), opt(word!(a))), alt((word!(half).value(50), word!(quarter).value(25))));
    let written = (digits(1, 1), joint("/"), digits(1, 1)).verify_map(|(over, (), under)| {
        (matches!(under, 2 | 4) && over < under).then(|| i64::from(100 * over / under))
    });
    alt((spoken, written)).parse_next(input)
}

/// In hundredths: "1.5", "two and a half", "half an", "a couple of".
fn quantity(input: &mut Input<'_>) -> Parsed<i64> {
    let decimals = || alt((digits(1, 1).map(|tenths| tenths * 10), digits(2, 2)));
    let of_an = || (opt(word!(of)), opt(word!(a an)));
    alt((
        (digits(1, 2), joint("."), decimals()).map(|(whole, (), part)| i64::from(whole * 100 + part)),
        fraction,
        (word!(three), word!(quarters), of_an()).value(75),
        (number, opt(fraction)).map(|(whole, part)| i64::from(whole) * 100 + part.unwrap_or(0)),
        (opt(word!(a)), word!(half), of_an()).value(50),
        (opt(word!(a)), word!(quarter), of_an()).value(25),
        (opt(word!(a)), word!(couple), opt(word!(of))).value(200),
        word!(a an another).value(100),
    ))
    .parse_next(input)
}

fn term(input: &mut Input<'_>) -> Parsed<Amount> {
    let half_more = terminated(fraction, not(unit));
    (quantity, opt(mark("-")), opt(word!(more extra additional full whole)), unit, opt(half_more))
        .verify_map(|(quantity, _, _, unit, more)| match quantity + more.unwrap_or(0) {
            // Half a day is half a working day.
            50 if unit == Amount::days(1) => Some(Amount::minutes(4 * 60)),
            hundredths => unit.scaled(hundredths),
        })
        .parse_next(input)
}

pub(super) fn amount(input: &mut Input<'_>) -> Parsed<Amount> {
    let hour_and_a_half = (word!(hour), fraction).map(|((), part)| Amount::minutes(60 + 60 * part / 100));
    let first = alt((term, hour_and_a_half)).parse_next(input)?;
    // Each further term is smaller, so that "2 hours, 3 days from now" stays two things.
    let smaller = term.verify(|term| term.length() < first.length());
    // "A day and an hour before" is two reminders.
    let is_apart = (word!(and), term, word!(before ahead prior)).verify(|_| first.minutes == 0);
    let further = preceded((not(is_apart), opt(alt((word!(and), mark(","))))), smaller);
    let sum = repeat(0..4, further).fold(|| first, |sum, term| sum + term).parse_next(input)?;
    // "1h30".
    let minutes = opt(preceded(glued, terminated(digits(2, 2), no_noun_follows))).parse_next(input)?;
    // "15h30" is a time of day.
    if minutes.is_some() && sum.minutes > 6 * 60 {
        return fail.parse_next(input);
    }
    Ok(sum + Amount::minutes(minutes.unwrap_or(0).into()))
}
