//! Days: "Friday", "the 3rd of May", "next week", "two days after Christmas".

use chrono::Weekday;
use winnow::{
    Parser,
    combinator::{alt, fail, not, opt, peek, preceded, terminated},
    stream::Stream,
};

use super::{
    Lead,
    amount::{amount, unit},
    basic::{
        Input, Parsed, digits, glued, joint, lookup, mark, no_noun_follows, number, ordinal, possessive, spelled,
        token, word,
    },
    clock::clock,
};
use crate::when::{
    Amount, Part,
    day::{Base, Count, Day, Pick},
    holiday::{HOLIDAYS, Holiday},
};

pub(crate) fn weekday_word(word: &str) -> Option<Weekday> {
    Some(match word {
        "monday" | "mon" => Weekday::Mon,
        "tuesday" | "tue" | "tues" => Weekday::Tue,
        "wednesday" | "wed" | "weds" => Weekday::Wed,
        "thursday" | "thu" | "thur" | "thurs" => Weekday::Thu,
        "friday" | "fri" => Weekday::Fri,
        "saturday" | "sat" => Weekday::Sat,
        "sunday" | "sun" => Weekday::Sun,
        _ => return None,
    })
}

#[rustfmt::skip]
pub(crate) fn month_word(word: &str) -> Option<u32> {
    Some(match word {
        "january" | "jan" => 1, "february" | "feb" => 2, "march" | "mar" => 3, "april" | "apr" => 4, "may" => 5,
        "june" | "jun" => 6, "july" | "jul" => 7, "august" | "aug" => 8, "september" | "sep" | "sept" => 9,
        "october" | "oct" => 10, "november" | "nov" => 11, "december" | "dec" => 12,
        _ => return None,
    })
}

const EMPTY: Day =
    Day { base: None, weekday: None, pick: None, weekend: false, number: None, month: None, year: None, offset: None };

fn named(value: u32) -> Count {
    Count::Named(value.cast_signed())
}

fn date(year: Option<u32>, month: u32, number: u32) -> Day {
    Day { year: year.map(named), month: Some(named(month)), number: Some(number), ..EMPTY }
}

pub(super) fn from_today(days: i64) -> Day {
    Day { base: Some(Base::Today(days)), ..EMPTY }
}

pub(super) fn weekday_name(input: &mut Input<'_>) -> Parsed<Weekday> {
    lookup(weekday_word).parse_next(input)
}

fn month_name(input: &mut Input<'_>) -> Parsed<u32> {
    lookup(month_word).parse_next(input)
}

/// How many ahead: "this", "next", "last".
fn which(input: &mut Input<'_>) -> Parsed<i32> {
    let next = alt(((opt(word!(this the)), word!(next following)).void(), (word!(the), word!(coming upcoming)).void()));
    let last = (opt(word!(this the)), word!(last past previous));
    let this = (opt(word!(the)), word!(this current), opt(word!(coming upcoming)));
    alt((next.value(1), last.value(-1), this.value(0))).parse_next(input)
}

/// Succeeds unless the word before describes a noun, as in "the 3rd floor".
pub(super) fn stands_alone(input: &mut Input<'_>) -> Parsed<()> {
    let clock = |input: &mut Input<'_>| clock(input, Lead::None);
    alt((no_noun_follows, peek(alt((clock.void(), which.void(), lookup(Part::named).void()))))).parse_next(input)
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

fn trailing_year(input: &mut Input<'_>) -> Parsed<Option<u32>> {
    let short = preceded(joint("/"), terminated(digits(2, 2), not(mark(":"))));
    opt(alt((
        preceded(opt(alt(((mark("."), mark(",")).void(), mark(",./-"), (opt(mark(".")), word!(in of)).void()))), year),
        short.map(|years| 2000 + years),
    )))
    .parse_next(input)
}

/// The day of a month: "3rd", "third", or a number that is not a time or an amount.
fn day_number(input: &mut Input<'_>) -> Parsed<u32> {
    let is_clock = |input: &mut Input<'_>| clock(input, Lead::From);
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
        alt((preceded(glued, digits(1, 2)), month_name)),
        separator(),
        alt((digits(1, 2), ordinal)),
    );
    let packed = digits(8, 8).map(|packed| (packed / 10000, packed / 100 % 100, packed % 100));
    alt((spaced.map(|(year, _, month, _, number)| (year, month, number)), packed))
        .verify_map(|(year, month, number)| (1900..2100).contains(&year).then(|| date(Some(year), month, number)))
        .parse_next(input)
}

/// "11/20", "5/17/2018", "16.11.2016". Without a year "11-4" is a range and "8.30" a time.
fn numeric(input: &mut Input<'_>) -> Parsed<Day> {
    let year = || alt((digits(4, 4), digits(2, 2).map(|years| 2000 + years)));
    let slashed = (digits(1, 2), mark("/\\"), digits(1, 2), opt(preceded(mark("/\\,"), year())), not(unit));
    let slashed = preceded(not((digits(1, 2), mark("\\"), digits(2, 2), not(mark("\\")))), slashed);
    let full = |separator| {
        (digits(1, 2), joint(separator), digits(1, 2), preceded(joint(separator), year()).map(Some), not(mark(":")))
    };
    let dotted = (digits(1, 2), joint("."), digits(1, 1), opt(fail), not(unit));
    alt((slashed, full("."), full("-"), dotted))
        .map(|(first, (), second, year, ())| Day {
            base: Some(Base::Numeric(first, second)),
            year: year.map(named),
            ..EMPTY
        })
        .parse_next(input)
}

/// "May 3", "Oct. 2, 2027", "July the 8th".
fn month_first(input: &mut Input<'_>) -> Parsed<Day> {
    let separator = (opt(mark("/-.")), opt(word!(the)));
    (month_name, separator, day_number, trailing_year)
        .map(|(month, _, number, year)| date(year, month, number))
        .parse_next(input)
}

/// "3 May", "the 4th of July", "16. Nov. 2016". After "at" the number is a time: "at 3 May 5".
fn day_first(input: &mut Input<'_>, lead: Lead) -> Parsed<Day> {
    // In "5 to 6 of April 22" the 6 is a time too.
    if matches!(lead, Lead::To | Lead::Until | Lead::And) {
        not((digits(1, 2), opt(word!(of)), month_first)).parse_next(input)?;
    }
    let number = alt((ordinal, day_number.verify(|_| lead != Lead::At)));
    let dashed_year = preceded(joint("-"), terminated(digits(2, 2), not(alt((mark(":"), month_name.void())))))
        .map(|years| 2000 + years);
    let separator = opt(alt((mark("./-"), (opt(word!(day)), word!(of in)).void())));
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

/// "the 26th", "on 15". In "the 3rd floor" and "my first meeting" it is no date.
fn number_alone(input: &mut Input<'_>, lead: Lead, after_time: bool) -> Parsed<Day> {
    let article = opt(word!(the)).parse_next(input)?.is_some();
    let in_digits =
        peek(token(|token| Some(token.word.starts_with(|first: char| first.is_ascii_digit())))).parse_next(input)?;
    let before_clock = peek((word!(at around), alt((number.void(), word!(noon)))));
    let number = alt((
        ordinal.verify(|_| in_digits || article || after_time || lead == Lead::On),
        terminated(day_number, not(joint(":"))).verify(|_| in_digits && (article || lead == Lead::On)),
        terminated(day_number, before_clock).verify(|_| after_time && lead == Lead::None),
    ));
    let of_the_month = opt((word!(of), word!(the), word!(month)));
    terminated(number.verify(|&number| number <= 31), (stands_alone, of_the_month))
        .map(|number| Day { number: Some(number), ..EMPTY })
        .parse_next(input)
}

/// "the first Monday", and "the last Friday" where a month follows.
pub(super) fn nth_weekday(input: &mut Input<'_>) -> Parsed<(i8, Weekday)> {
    let counted = (ordinal.verify_map(|nth| i8::try_from(nth).ok().filter(|nth| (1..=5).contains(nth))), weekday_name);
    let last = (word!(last).value(-1), terminated(weekday_name, peek(word!(of in))));
    preceded(opt(word!(the)), alt((counted, last))).parse_next(input)
}

/// "Friday", "next Friday", "the Friday after next", "this weekend".
fn weekday(input: &mut Input<'_>) -> Parsed<Day> {
    let coming = (opt(word!(this the)), word!(coming upcoming)).value(0);
    let which = opt(alt((coming, which))).parse_next(input)?;
    // "Fridays lunch" lacks only its apostrophe.
    let owner = terminated(lookup(|word| weekday_word(word.strip_suffix('s')?)), not(stands_alone));
    let name = alt((weekday_name.map(Some), owner.map(Some), word!(weekend).value(None)));
    let (article, weekday) = (opt(word!(the)), name).parse_next(input)?;
    let after_next = opt((word!(after), word!(next), no_noun_follows)).parse_next(input)?;
    // "A weekend trip" names no day.
    if weekday.is_none() && which.is_none() && (article.is_none() || stands_alone(input).is_err()) {
        return fail.parse_next(input);
    }
    let pick = match which {
        _ if after_next.is_some() => Some(Pick::Week(2)),
        Some(1) => Some(Pick::Week(1)),
        Some(-1) => Some(Pick::Previous),
        _ => None,
    };
    // "Wed 24" is a date, and "Wed 9" a time.
    let past_noon = terminated(
        day_number.verify(|number| (13..=31).contains(number)),
        (stands_alone, not(alt((mark("-"), word!(to until till))))),
    );
    let number = opt(past_noon).parse_next(input)?;
    let offset = opt((word!(week), no_noun_follows, not(word!(after)))).parse_next(input)?.map(|_| Amount::days(7));
    Ok(Day { weekday, weekend: weekday.is_none(), pick, number, offset, ..EMPTY })
}

/// "next week", "this month", "the week after next", "the end of the month".
fn period(input: &mut Input<'_>) -> Parsed<Day> {
    let end =
        opt((opt(word!(the)), alt((word!(end), (word!(last), word!(day)).void())), word!(of))).parse_next(input)?;
    let rest = opt((opt(word!(the)), word!(rest), word!(of))).parse_next(input)?;
    let the = word!(the).value(0).verify(|_| end.is_some() || rest.is_some());
    let after_next = (opt(word!(the)), word!(week), word!(after), word!(next));
    let week = |ahead: i32| Day { pick: Some(Pick::Week(ahead.into())), weekday: end.map(|_| Weekday::Fri), ..EMPTY };
    let month = |month| Day { month: Some(month), number: end.map(|_| Day::LAST), ..EMPTY };
    let counted =
        (alt((which, the)), terminated(token(Some), not((joint("-"), word!(end long))))).verify_map(|(ahead, unit)| {
            match unit.word.as_str() {
                "week" | "weeks" | "wk" => Some(week(ahead)),
                "month" => Some(month(Count::Ahead(ahead))),
                "year" if end.is_some() => Some(Day { year: Some(Count::Ahead(ahead)), ..date(None, 12, 31) }),
                "year" => Some(Day { year: Some(Count::Ahead(ahead)), ..EMPTY }),
                "day" if rest.is_some() => Some(from_today(0)),
                _ => None,
            }
        });
    alt((
        after_next.value(week(2)),
        counted,
        month_name.verify(|_| end.is_some()).map(|number| month(named(number))),
        word!(today).verify(|()| rest.is_some()).value(from_today(0)),
    ))
    .parse_next(input)
}

/// "in June", "until March 2028". Without such a lead, April and June are people.
fn month_alone(input: &mut Input<'_>, lead: Lead, after_time: bool) -> Parsed<Day> {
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

/// A holiday's name.
pub(crate) fn holiday_name(input: &mut Input<'_>) -> Parsed<Holiday> {
    let is = |word: &str, name: &str| word.strip_prefix(name).is_some_and(|rest| matches!(rest, "" | "s"));
    let Some(first) = input.first() else { return fail.parse_next(input) };
    let candidates = HOLIDAYS.iter().filter(|(names, _)| names[0].as_bytes().first() == first.word.as_bytes().first());
    let matched = |(names, holiday): &(&[&str], Holiday)| {
        let mut words =
            input.iter().enumerate().filter(|(_, token)| !matches!(token.word.as_str(), "'s" | "." | "'" | "’"));
        let last = names
            .iter()
            .try_fold(0, |_, name| words.next().filter(|(_, token)| is(&token.word, name)).map(|(at, _)| at));
        Some((last? + 1, *holiday))
    };
    let Some((length, holiday)) = candidates.filter_map(matched).next() else { return fail.parse_next(input) };
    input.next_slice(length);
    (opt(possessive), opt(word!(day))).value(holiday).parse_next(input)
}

/// "Christmas", "next Easter", "Earth Day 2027". In "Christmas party" it is a title.
fn holiday(input: &mut Input<'_>) -> Parsed<Day> {
    (opt(word!(the)), opt(word!(next this)), opt(word!(coming upcoming)), holiday_name, trailing_year, stands_alone)
        .map(|(_, _, _, holiday, year, ())| Day { base: Some(Base::Holiday(holiday)), year: year.map(named), ..EMPTY })
        .parse_next(input)
}

/// "today", "the next day".
fn relative(input: &mut Input<'_>) -> Parsed<Day> {
    let from_event = |days| Day { base: Some(Base::Event(days)), ..EMPTY };
    alt((
        word!(today).value(from_today(0)),
        (word!(this), word!(day), no_noun_follows).value(from_today(0)),
        word!(tomorrow).value(from_today(1)),
        word!(yesterday).value(from_today(-1)),
        (which.verify(|&ahead| ahead != 0), word!(day)).map(|(ahead, ())| from_event(ahead.into())),
        (opt(word!(the that)), word!(same), word!(day)).value(from_event(0)),
        (word!(that), word!(day)).value(from_event(0)),
        (word!(the), word!(day), word!(after), no_noun_follows).value(from_event(1)),
        (word!(the), word!(day), word!(before), no_noun_follows).value(from_event(-1)),
    ))
    .parse_next(input)
}

/// "in two weeks", "3 days ago", "two Sundays from now", "a week from Friday", "the day after tomorrow".
pub(super) fn counted(input: &mut Input<'_>) -> Parsed<Day> {
    let offset = |offset| Day { offset: Some(offset), ..EMPTY };
    let from_now = || alt(((word!(from), word!(now)).void(), word!(hence)));
    let plural = lookup(|word| weekday_word(word.strip_suffix('s')?));
    let in_time = opt((opt(mark("'’")), opt(possessive), word!(time)));
    let single = preceded(opt(word!(the)), word!(day)).value(Amount::days(1));
    let sign = alt((word!(from after on).value(1), word!(before).value(-1)));
    let from_day = (alt((amount.verify(|amount| amount.minutes == 0), single)), sign, |input: &mut Input<'_>| {
        named_day(input, Lead::On, false)
    });
    alt((
        (word!(in), opt(word!(about)), amount, opt(from_now()), in_time).map(|(_, _, amount, _, _)| offset(amount)),
        terminated(amount, from_now()).map(offset),
        terminated(amount, word!(ago)).map(|amount| offset(-amount)),
        (number, plural, from_now()).map(|(count, weekday, _)| Day {
            weekday: Some(weekday),
            ..offset(Amount::days(7 * i64::from(count) - 7))
        }),
        (word!(a), word!(week), relative).verify_map(|((), (), day)| day.merged(offset(Amount::days(7)))),
        from_day.verify_map(|(amount, sign, day)| day.merged(offset(amount.scaled(sign * 100)?))),
    ))
    .parse_next(input)
}

/// "the last 4 days", "within the next two weeks", "the past week".
fn stretch(input: &mut Input<'_>) -> Parsed<Day> {
    let within = opt(word!(in within over during)).parse_next(input)?.is_some();
    let sign = preceded(opt(word!(the)), alt((word!(last past).value(-100), word!(next coming).value(100))));
    let few = preceded(word!(few), unit).verify_map(|unit| unit.scaled(300));
    (sign, alt((amount, few, unit.verify(|_| within))))
        .verify_map(|(sign, amount)| amount.scaled(sign).filter(|amount| amount.minutes == 0))
        .map(|amount| Day { base: Some(Base::Stretch(amount)), ..EMPTY })
        .parse_next(input)
}

fn named_day(input: &mut Input<'_>, lead: Lead, after_time: bool) -> Parsed<Day> {
    alt((
        holiday,
        period,
        relative,
        alt((year_first, numeric, month_first, |input: &mut Input<'_>| day_first(input, lead))),
        nth_weekday.map(|(nth, weekday)| Day { weekday: Some(weekday), pick: Some(Pick::Nth(nth)), ..EMPTY }),
        weekday,
        |input: &mut Input<'_>| number_alone(input, lead, after_time),
        |input: &mut Input<'_>| month_alone(input, lead, after_time),
    ))
    .parse_next(input)
}

pub(super) fn day(input: &mut Input<'_>, lead: Lead, after_time: bool) -> Parsed<Day> {
    let with_article = peek(opt((word!(in within over during), word!(the)))).parse_next(input)?.is_some();
    let in_period = preceded(word!(in during), alt((period, weekday)));
    let end_of_day =
        preceded((opt(word!(the)), word!(end), word!(of)), alt((relative, weekday.verify(|day| !day.weekend))));
    alt((
        counted,
        stretch.verify(|_| with_article),
        in_period,
        end_of_day,
        |input: &mut Input<'_>| named_day(input, lead, after_time),
        stretch,
    ))
    .parse_next(input)
}
