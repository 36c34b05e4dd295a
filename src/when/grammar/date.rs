//! Dates: "the 3rd of May", "5/17", "2027-03-12", "the 26th", "in June".

use winnow::{
    Parser,
    combinator::{alt, fail, not, opt, peek, preceded, terminated},
};

use super::{
    Lead, Place,
    amount::{amount, unit},
    basic::{
        Input, Parsed, digits, given, glued, joint, lookup, mark, no_noun_follows, number, ordinal, possessive,
        spelled, token, word,
    },
    clock::clock,
    day::{EMPTY, stands_alone},
};
use crate::{
    language::english,
    when::day::{Base, Count, Day},
};

pub(crate) fn month_word(word: &str) -> Option<u32> {
    Some(english::months(word)?.parse::<chrono::Month>().ok()?.number_from_month())
}

pub(super) fn named(value: u32) -> Count {
    Count::Named(value.cast_signed())
}

pub(super) fn date(year: Option<u32>, month: u32, number: u32) -> Day {
    Day { year: year.map(named), month: Some(named(month)), number: Some(number), ..EMPTY }
}

pub(super) fn month_name(input: &mut Input<'_>) -> Parsed<u32> {
    lookup(month_word).parse_next(input)
}

/// "2027", "two thousand and thirty two", "twenty twenty-seven".
fn year(input: &mut Input<'_>) -> Parsed<u32> {
    let thousand = preceded((word!(two), word!(thousand), opt(word!(and))), opt(spelled));
    let century = alt((word!(nineteen).value(1900), word!(twenty).value(2000)));
    alt((
        terminated(digits(4, 4), not(word!(am pm hours hrs))).verify(|year| (1900..2100).contains(year)),
        thousand.map(|years| 2000 + years.unwrap_or(0)),
        (century, spelled.verify(|&years| years >= 10)).map(|(century, years)| century + years),
        preceded(mark("'’"), digits(2, 2)).map(|years| 2000 + years),
    ))
    .parse_next(input)
}

pub(super) fn trailing_year(input: &mut Input<'_>) -> Parsed<Option<u32>> {
    let short = preceded(joint("/"), terminated(digits(2, 2), not(mark(":"))));
    opt(alt((
        preceded(opt(alt(((mark("."), mark(",")).void(), mark(",./-"), (opt(mark(".")), word!(in of)).void()))), year),
        short.map(|years| 2000 + years),
    )))
    .parse_next(input)
}

/// The day of a month: "3rd", "third", or a number that is not a time or an amount.
pub(super) fn day_number(input: &mut Input<'_>) -> Parsed<u32> {
    let is_clock = given(clock, Lead::From);
    let counted = preceded((not(is_clock), not(amount)), alt((digits(1, 2), spelled)));
    let before_year = terminated(spelled, peek(year));
    alt((ordinal, before_year, terminated(digits(1, 2), peek((not(glued), is_clock))), counted))
        .verify(|number| (1..=39).contains(number))
        .parse_next(input)
}

/// "2027-03-12", "2019/sep/01".
pub(super) fn year_first(input: &mut Input<'_>) -> Parsed<Day> {
    let separator = || opt(mark("-/."));
    let spaced = (
        digits(4, 4),
        separator(),
        alt((
            preceded(glued, digits(1, 2)),
            terminated(digits(2, 2), peek((digits(2, 2), not(mark(":"))))),
            month_name,
        )),
        separator(),
        alt((digits(1, 2), ordinal)),
    );
    let packed = digits(8, 8).map(|packed| (packed / 10000, packed / 100 % 100, packed % 100));
    alt((spaced.map(|(year, _, month, _, number)| (year, month, number)), packed))
        .verify_map(|(year, month, number)| (1900..2100).contains(&year).then(|| date(Some(year), month, number)))
        .parse_next(input)
}

/// "11/20", "5/17/2018", "16.11.2016". Without a year "11-4" is a range and "8.30" a time.
pub(super) fn numeric(input: &mut Input<'_>) -> Parsed<Day> {
    let year = || alt((digits(4, 4), digits(2, 2).map(|years| 2000 + years)));
    let slashed = (
        digits(1, 2),
        mark("/\\"),
        digits(1, 2),
        opt(preceded(mark("/\\,"), terminated(year(), not(alt((mark(":"), word!(am pm))))))),
        not(unit),
    );
    let slashed = preceded(not((digits(1, 2), mark("\\"), digits(2, 2), not(mark("\\")))), slashed);
    let full = |separator| {
        (digits(1, 2), joint(separator), digits(1, 2), preceded(joint(separator), year()).map(Some), not(mark(":")))
    };
    let dotted = (digits(1, 2), joint("."), digits(1, 1), opt(fail), not(unit));
    let article = opt(token(|token| (token.is("the") && !token.language.is_english()).then_some(())));
    let is_day_first = input.first().is_some_and(|first| first.language.writes_day_first());
    preceded(article, alt((slashed, full("."), full("-"), dotted)))
        .map(|(first, (), second, year, ())| match is_day_first && second <= 12 {
            true => date(year, second, first),
            false => Day { base: Some(Base::Numeric(first, second)), year: year.map(named), ..EMPTY },
        })
        .parse_next(input)
}

/// "May 3", "Oct. 2, 2027", "July the 8th".
pub(super) fn month_first(input: &mut Input<'_>) -> Parsed<Day> {
    let separator = (opt(mark("/-.")), opt(word!(the)));
    (month_name, separator, day_number, trailing_year)
        .map(|(month, _, number, year)| date(year, month, number))
        .parse_next(input)
}

/// "3 May", "the 4th of July", "16. Nov. 2016". After "at" the number is a time: "at 3 May 5".
pub(super) fn day_first(input: &mut Input<'_>, lead: Lead) -> Parsed<Day> {
    // In "5 to 6 of April 22" the 6 is a time too.
    if matches!(lead, Lead::To | Lead::Until | Lead::And) {
        not((digits(1, 2), opt(word!(of)), month_first)).parse_next(input)?;
    }
    let number = alt((ordinal, day_number.verify(|_| lead != Lead::At)));
    let dashed_year = preceded(joint("-"), terminated(digits(2, 2), not(alt((mark(":"), month_name.void())))))
        .map(|years| 2000 + years);
    // "To 11 in April" is an hour, and "the 11th in April" a day.
    let is_ordinal = opt(peek((opt(word!(the)), ordinal))).parse_next(input)?.is_some();
    let of = alt((word!(of), word!(in).verify(|()| is_ordinal)));
    let separator = opt(alt((mark("./-"), (opt(word!(day)), of).void())));
    (
        opt(word!(the)),
        number,
        separator,
        month_name,
        not(terminated(ordinal, no_noun_follows)),
        alt((dashed_year.map(Some), trailing_year)),
    )
        .map(|(_, number, _, month, (), year)| date(year, month, number))
        .parse_next(input)
}

/// The 17 of "from 17 to 24 March" and of "17-24 March", which is no hour.
pub(super) fn first_of_a_range(input: &mut Input<'_>, lead: Lead) -> Parsed<Day> {
    let in_words = word!(to until till through and).verify(|()| matches!(lead, Lead::From | Lead::Between));
    let last = preceded(alt((in_words, mark("-").verify(|()| lead != Lead::At))), given(day_first, Lead::To));
    (digits(1, 2), peek(last))
        .verify_map(|(first, last)| {
            (first > 0 && Some(first) < last.number).then_some(Day { number: Some(first), ..last })
        })
        .parse_next(input)
}

/// "the 26th", "on 15". In "the 3rd floor" and "my first meeting" it is no date.
pub(super) fn number_alone(input: &mut Input<'_>, Place { lead, after_time, .. }: Place) -> Parsed<Day> {
    let article = opt(word!(the)).parse_next(input)?.is_some();
    let in_digits =
        peek(token(|token| Some(token.word.starts_with(|first: char| first.is_ascii_digit())))).parse_next(input)?;
    let before_clock = peek((word!(at around), alt((number.void(), word!(noon hour_article)))));
    let number = alt((
        ordinal.verify(|_| in_digits || article || after_time || lead == Lead::On),
        terminated(day_number, not(joint(":"))).verify(|_| in_digits && (article || lead == Lead::On)),
        terminated(day_number, before_clock).verify(|_| after_time && lead == Lead::None),
    ));
    let of_the_month = opt((word!(of), word!(the), word!(month)));
    let day_of = (word!(day), peek((word!(of), opt(word!(the)), opt(word!(this next last following)), word!(month))));
    // In "am zehnten teilnehmen" a verb follows.
    let is_before_a_verb =
        peek(token(|token| (token.is_unlisted() && !token.capital && lead == Lead::On).then_some(())));
    terminated(
        number.verify(|&number| number <= 31),
        (opt(day_of), alt((stands_alone, is_before_a_verb)), of_the_month),
    )
    .map(|number| Day { number: Some(number), ..EMPTY })
    .parse_next(input)
}

/// "in June", "until March 2028". Without such a lead, April and June are people.
pub(super) fn month_alone(input: &mut Input<'_>, Place { lead, after_time, .. }: Place) -> Parsed<Day> {
    let within = opt(word!(in of during this next)).parse_next(input)?.is_some();
    let led = within
        || after_time
        || matches!(lead, Lead::For | Lead::To | Lead::Until | Lead::From | Lead::Before | Lead::After | Lead::Of);
    (terminated(preceded(not(month_first), month_name), not(possessive)), trailing_year)
        .verify_map(|(month, year)| {
            (led || year.is_some()).then(|| Day { month: Some(named(month)), year: year.map(named), ..EMPTY })
        })
        .parse_next(input)
}
