//! Repetition: "weekly", "every other Tuesday", "on Mondays and Wednesdays", "the first Friday of every month".

use chrono::{Weekday, WeekdaySet};
use winnow::{
    Parser,
    combinator::{alt, opt, peek, preceded, repeat, terminated},
};

use super::{
    amount::{amount, unit},
    basic::{Input, Parsed, digits, lookup, mark, word},
    day::{nth_weekday, nth_workday, stands_alone, weekday_name, weekday_word, workday},
};
use crate::{
    language::english,
    when::{
        Amount, Part, Repeat,
        repeat::{WEEKEND, WORKDAYS},
    },
};

const WEEK: Amount = Amount::days(7);
const FORTNIGHT: Amount = Amount::days(14);

pub(crate) fn frequency_word(word: &str) -> Option<Amount> {
    Some(match english::frequencies(word)? {
        "daily" => Amount::days(1),
        "weekly" => WEEK,
        "fortnightly" => FORTNIGHT,
        "monthly" => Amount::months(1),
        "quarterly" => Amount::months(3),
        _ => Amount::months(12),
    })
}

fn plural_weekday(input: &mut Input<'_>) -> Parsed<Weekday> {
    lookup(|word| weekday_word(word.strip_suffix('s').filter(|word| word.ends_with("day"))?)).parse_next(input)
}

/// "Monday, Wednesday and Friday", "Monday to Thursday", "weekday".
fn weekdays(input: &mut Input<'_>) -> Parsed<WeekdaySet> {
    let name = || alt((weekday_name, plural_weekday));
    let run = (name(), alt((word!(to through thru), mark("-"))), name()).map(|(first, (), last)| {
        WeekdaySet::ALL.iter(first).take(last.days_since(first) as usize + 1).collect::<WeekdaySet>()
    });
    let further = repeat(0..7, preceded((opt(mark(",/&")), opt(word!(and))), name()));
    let list = (name(), further).map(|(first, further): (_, Vec<_>)| further.into_iter().chain([first]).collect());
    alt((workday.value(WORKDAYS), word!(weekend weekends).value(WEEKEND), run, list)).parse_next(input)
}

fn monthly_by_weekday(input: &mut Input<'_>) -> Parsed<Repeat> {
    let of_month = || (word!(of in), word!(every each the), word!(month));
    let after_every =
        preceded(word!(every each), terminated(nth_weekday.verify(|&(nth, _)| nth != 2), opt(of_month())));
    alt((
        preceded(word!(every each), terminated(nth_weekday, of_month())),
        after_every,
        terminated(nth_weekday, (word!(of in), word!(every each), word!(month))),
    ))
    .map(|(nth, weekday)| Repeat { every: Amount::months(1), weekdays: WeekdaySet::single(weekday), nth: Some(nth) })
    .parse_next(input)
}

/// "the last business day of every month".
fn monthly_by_workday(input: &mut Input<'_>) -> Parsed<Repeat> {
    let of_every = terminated(nth_workday, (word!(of in), word!(every each), word!(month)));
    let after_every = (word!(every each), nth_workday, word!(of in), word!(the), word!(month)).map(|parts| parts.1);
    alt((of_every, after_every))
        .map(|nth| Repeat { every: Amount::months(1), weekdays: WORKDAYS, nth: Some(nth) })
        .parse_next(input)
}

/// "day but Sunday", "weekday except Friday".
fn all_but(input: &mut Input<'_>) -> Parsed<WeekdaySet> {
    let all = alt((workday.value(WORKDAYS), word!(day).value(WeekdaySet::ALL)));
    (all, word!(but except), opt(word!(for on)), weekdays)
        .map(|(all, (), _, spared)| all.difference(spared))
        .verify(|days| !days.is_empty())
        .parse_next(input)
}

/// What follows "every".
fn interval(input: &mut Input<'_>) -> Parsed<Repeat> {
    let hundredths = if opt(word!(other)).parse_next(input)?.is_some() { 200 } else { 100 };
    let daily = peek(lookup(Part::named)).value(Amount::days(1));
    let plain = alt((amount, unit, daily)).verify(|every| every.minutes == 0 && (every.days > 0) != (every.months > 0));
    alt((alt((all_but, weekdays)).map(|weekdays| Repeat { weekdays, ..Repeat::every(WEEK) }), plain.map(Repeat::every)))
        .verify_map(|repeat| Some(Repeat { every: repeat.every.scaled(hundredths)?, ..repeat }))
        .parse_next(input)
}

/// "Mon/Wed/Fri", "Tuesday and Thursday only".
fn chosen_days(input: &mut Input<'_>) -> Parsed<WeekdaySet> {
    let slashed = peek((weekday_name, mark("/"), weekday_name, mark("/")));
    let several = || weekdays.verify(|days| days.len() > 1);
    alt((
        terminated(several(), word!(only)),
        preceded((word!(only), opt(word!(on))), several()),
        preceded(slashed, weekdays),
    ))
    .parse_next(input)
}

pub(super) fn repetition(input: &mut Input<'_>) -> Parsed<Repeat> {
    let plural =
        peek((alt((plural_weekday.void(), word!(weekdays weekends))), alt((stands_alone, digits(1, 2).void()))));
    let rule = alt((
        monthly_by_weekday,
        monthly_by_workday,
        preceded(word!(every each), interval),
        preceded(word!(alternate alternating), weekdays)
            .map(|weekdays| Repeat { weekdays, ..Repeat::every(FORTNIGHT) }),
        preceded((word!(once), word!(a per)), unit.verify(|unit| unit.minutes == 0)).map(Repeat::every),
        lookup(frequency_word).map(Repeat::every),
        (word!(bi), mark("-"), word!(weekly)).value(Repeat::every(FORTNIGHT)),
        alt((chosen_days, preceded(plural, weekdays))).map(|weekdays| Repeat { weekdays, ..Repeat::every(WEEK) }),
    ));
    preceded(opt(word!(repeating recurring repeat repeats repeated)), rule).parse_next(input)
}
