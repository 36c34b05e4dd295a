//! Days: "Friday", "next week", "Easter", "two days after Christmas".

use chrono::Weekday;
use winnow::{
    Parser,
    combinator::{alt, delimited, fail, not, opt, peek, preceded, terminated},
    stream::Stream,
};

use super::{
    Lead, Place,
    amount::{amount, unit},
    basic::{Input, Parsed, given, joint, lookup, mark, no_noun_follows, number, ordinal, possessive, token, word},
    clock::clock,
    date::{
        date, day_first, day_number, month_alone, month_first, month_name, named, number_alone, numeric, trailing_year,
        year_first,
    },
};
use crate::{
    language::english,
    when::{
        Amount, Part,
        day::{Base, Count, Day, Hop, Pick},
        holiday::{HOLIDAYS, Holiday},
    },
};

pub(crate) fn weekday_word(word: &str) -> Option<Weekday> {
    english::weekdays(word)?.parse().ok()
}

pub(super) const EMPTY: Day = Day {
    base: None,
    weekday: None,
    pick: None,
    weekend: false,
    number: None,
    month: None,
    year: None,
    offset: None,
    hop: None,
};

pub(super) fn from_today(days: i64) -> Day {
    Day { base: Some(Base::Today(days)), ..EMPTY }
}

fn from_event(days: i64) -> Day {
    Day { base: Some(Base::Event(days)), ..EMPTY }
}

pub(super) fn weekday_name(input: &mut Input<'_>) -> Parsed<Weekday> {
    // Two letters are a weekday only with a capital, and apart from any number: "4 th" is a date.
    let short = token(|token| match token.word.as_str() {
        _ if !token.capital || token.glued => None,
        "tu" => Some(Weekday::Tue),
        "th" => Some(Weekday::Thu),
        _ => None,
    });
    alt((lookup(weekday_word), terminated(short, alt((stands_alone, peek(number).void()))))).parse_next(input)
}

/// "business day", "working days", "weekday".
pub(super) fn workday(input: &mut Input<'_>) -> Parsed<()> {
    alt((word!(weekday weekdays workday workdays), (word!(business working work), word!(day days)).void()))
        .parse_next(input)
}

/// "the first business day", "the last working day".
pub(super) fn nth_workday(input: &mut Input<'_>) -> Parsed<i8> {
    let nth = alt((
        ordinal.verify_map(|nth| i8::try_from(nth).ok().filter(|nth| (1..=20).contains(nth))),
        word!(last).value(-1),
    ));
    (opt(word!(the)), nth, workday).map(|(_, nth, ())| nth).parse_next(input)
}

/// "in 3 business days", "the next working day", "2 business days later", "the last business day of May".
fn by_workdays(input: &mut Input<'_>) -> Parsed<Day> {
    let count = || terminated(alt((number, word!(a).value(1))).verify_map(|count| i16::try_from(count).ok()), workday);
    let hop = |count, from: Day| from.merged(Day { hop: Some(Hop::Workdays(count)), ..EMPTY });
    let sign = |later, earlier| alt((lookup(later).value(1), lookup(earlier).value(-1)));
    let is = |words: &'static [&str]| move |word: &str| words.contains(&word).then_some(());
    let other = alt((word!(now).value(EMPTY), given(named_day, Place::after(Lead::On))));
    alt((
        terminated(nth_workday, (peek(word!(of in)), opt((word!(of), word!(the), word!(month)))))
            .map(|nth| Some(Day { pick: Some(Pick::NthWorkday(nth)), ..EMPTY })),
        preceded(word!(in), count()).map(|count| hop(count, EMPTY)),
        (opt(word!(the)), word!(next following), workday).value(hop(1, EMPTY)),
        (count(), sign(is(&["from", "after"]), is(&["before"])), other)
            .map(|(count, sign, day)| hop(count * sign, day)),
        (count(), sign(is(&["later"]), is(&["earlier"]))).map(|(count, sign)| hop(count * sign, from_event(0))),
        preceded(word!(by), count()).map(|count| hop(count, from_event(0))),
    ))
    .verify_map(|day| day)
    .parse_next(input)
}

/// "the Friday after Thanksgiving"; and "the Monday before", which counts from an event's own day.
fn weekday_beside(input: &mut Input<'_>) -> Parsed<Day> {
    let (article, weekday) = (opt(word!(the)), weekday_name).parse_next(input)?;
    let hop = alt((word!(before prior).value(Hop::Before(weekday)), word!(after).value(Hop::After(weekday))));
    let itself = (opt(word!(that it then)), not(given(clock, Lead::None)), not(word!(the my our)), no_noun_follows);
    let from =
        alt((given(named_day, Place::after(Lead::On)), itself.value(from_event(0)).verify(|_| article.is_some())));
    (hop, opt(word!(to)), from)
        .verify_map(|(hop, _, day)| day.merged(Day { hop: Some(hop), ..EMPTY }))
        .parse_next(input)
}

/// How many ahead: "this", "next", "last".
fn which(input: &mut Input<'_>) -> Parsed<i32> {
    let next = alt(((opt(word!(this the)), word!(next following)).void(), (word!(the), word!(coming upcoming)).void()));
    let last = (opt(word!(this the)), word!(last past previous));
    let this = (opt(word!(the)), word!(this current), opt(word!(coming upcoming)));
    let after_next = (opt(word!(the)), word!(after_next));
    alt((next.value(1), last.value(-1), this.value(0), after_next.value(2))).parse_next(input)
}

/// Succeeds unless the word before describes a noun, as in "the 3rd floor".
pub(super) fn stands_alone(input: &mut Input<'_>) -> Parsed<()> {
    let clock = given(clock, Lead::None);
    alt((no_noun_follows, peek(alt((clock.void(), which.void(), lookup(Part::named).void()))))).parse_next(input)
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
    let first_coming = opt((opt(word!(this the)), word!(first_coming))).parse_next(input)?;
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
        _ if first_coming.is_some() => Some(Pick::Coming),
        Some(ahead @ 1..) => Some(Pick::Week(ahead.into())),
        Some(-1) => Some(Pick::Previous),
        _ => None,
    };
    // "Wed 24" is a date, and "Wed 9" a time. Other languages mark an hour, so "martes 9" is a date.
    let least = if input.first().is_some_and(|next| !next.language.is_english()) { 1 } else { 13 };
    let past_noon = terminated(
        day_number.verify(|number| (least..=31).contains(number)),
        (stands_alone, not(alt((mark("-"), word!(to until till), (joint("./"), number).void())))),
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
    alt((
        (word!(tomorrow), word!(week), no_noun_follows).value(from_today(8)),
        (opt(word!(the)), word!(current), word!(date day)).value(from_today(0)),
        word!(today).value(from_today(0)),
        (word!(this), word!(day), no_noun_follows).value(from_today(0)),
        word!(tomorrow).value(from_today(1)),
        word!(yesterday).value(from_today(-1)),
        (which.verify(|&ahead| ahead != 0), word!(day)).map(|(ahead, ())| from_event(ahead.into())),
        (alt(((opt(word!(the that)), word!(same)).void(), word!(that))), word!(day)).value(from_event(0)),
        delimited((word!(the), word!(day)), alt((word!(after).value(1), word!(before).value(-1))), no_noun_follows)
            .map(from_event),
    ))
    .parse_next(input)
}

/// "in two weeks", "3 days ago", "two Sundays from now", "a week from Friday", "the day after tomorrow".
pub(super) fn counted(input: &mut Input<'_>) -> Parsed<Day> {
    let offset = |offset| Day { offset: Some(offset), ..EMPTY };
    // In "Sunday, 3 days from now" the weekday is that day's own. In "Friday in two weeks" it picks a day of that week.
    let from_now_by = |amount: Amount| match amount == Amount::days(amount.days) && amount.days % 7 != 0 {
        true => from_today(amount.days),
        false => offset(amount),
    };
    let from_now = || alt(((word!(from), word!(now)).void(), word!(hence)));
    let plural = lookup(|word| weekday_word(word.strip_suffix('s')?));
    let in_time = opt((opt(mark("'’")), opt(possessive), word!(time)));
    let single = preceded(opt(word!(the)), word!(day)).value(Amount::days(1));
    let sign = alt((word!(from after).value(1), word!(before).value(-1)));
    let on_day = |input: &mut Input<'_>| named_day(input, Place::after(Lead::On));
    let from_day = (alt((amount.verify(|amount| amount.minutes == 0), single)), sign, on_day);
    // "A week on Friday" is a day, but "three days on May 3" is a length and a day.
    let weeks = amount.verify(|amount| *amount == Amount::days(amount.days) && amount.days % 7 == 0);
    alt((
        (word!(in), opt(word!(about)), amount, opt(from_now()), in_time)
            .map(|(_, _, amount, _, _)| from_now_by(amount)),
        terminated(amount, from_now()).map(from_now_by),
        alt((terminated(amount, word!(ago)), preceded(word!(ago_before), amount))).map(|amount| from_now_by(-amount)),
        (number, plural, from_now()).map(|(count, weekday, _)| Day {
            weekday: Some(weekday),
            ..offset(Amount::days(7 * i64::from(count) - 7))
        }),
        (word!(a), word!(week), relative).verify_map(|((), (), day)| day.merged(offset(Amount::days(7)))),
        by_workdays,
        weekday_beside,
        (weeks, word!(on), on_day).verify_map(|(amount, (), day)| day.merged(offset(amount))),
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

fn named_day(input: &mut Input<'_>, place: Place) -> Parsed<Day> {
    alt((
        holiday,
        period,
        relative,
        alt((
            year_first,
            numeric,
            month_first,
            given(day_first, place.lead),
            given(super::date::first_of_a_range, place.lead),
        )),
        terminated(nth_weekday, opt((word!(of), word!(the), word!(month)))).map(|(nth, weekday)| Day {
            weekday: Some(weekday),
            pick: Some(Pick::Nth(nth)),
            ..EMPTY
        }),
        weekday,
        given(number_alone, place),
        given(month_alone, place),
    ))
    .parse_next(input)
}

pub(super) fn day(input: &mut Input<'_>, place: Place) -> Parsed<Day> {
    let with_article = peek(opt((word!(in within over during), word!(the)))).parse_next(input)?.is_some();
    let in_period = preceded(word!(in during), alt((period, weekday)));
    let end_of_day =
        preceded((opt(word!(the)), word!(end), word!(of)), alt((relative, weekday.verify(|day| !day.weekend))));
    let within = stretch.verify(|_| with_article);
    let date = alt((
        year_first,
        numeric,
        month_first,
        given(day_first, Lead::On),
        given(number_alone, Place::after(Lead::On)),
    ));
    let week_of = preceded((opt(word!(in during)), opt(word!(the)), word!(week), word!(of commencing)), date)
        .map(|date| Day { pick: Some(Pick::WeekOfTheDate), ..date });
    alt((week_of, counted, within, in_period, end_of_day, given(named_day, place), stretch)).parse_next(input)
}
