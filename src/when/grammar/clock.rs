//! Times of day: "3pm", "15:30", "ten past three", "in the morning".

use winnow::{
    Parser,
    combinator::{alt, not, opt, peek, preceded, terminated},
};

use super::{
    Lead, Place,
    amount::unit,
    basic::{Input, Parsed, digits, given, glued, joint, lookup, mark, no_noun_follows, number, spelled, token, word},
};
use crate::when::{Clock, Part};

/// Whether it is pm.
pub(super) fn meridiem(input: &mut Input<'_>) -> Parsed<bool> {
    let letter = preceded(glued, alt((word!(a).value(false), word!(p).value(true))));
    alt((word!(am).value(false), word!(pm).value(true), letter)).parse_next(input)
}

fn oclock(input: &mut Input<'_>) -> Parsed<()> {
    alt((word!(oclock), (word!(o), opt(mark("'’")), word!(clock)).void(), (opt(mark("-")), word!(ish)).void()))
        .parse_next(input)
}

/// An hour and minute before am or pm is applied.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub hour: u32,
    pub minute: i64,
    /// "07:30" is on the 24-hour clock.
    pub leading_zero: bool,
}

impl Face {
    pub(super) fn clock(self, pm: Option<bool>) -> Option<Clock> {
        let Self { hour, minute, leading_zero } = self;
        let hour = i64::from(hour);
        let clock = match pm {
            Some(pm) if (1..=12).contains(&hour) => Clock::exact(hour % 12 + if pm { 12 } else { 0 }, minute),
            Some(pm) if pm != (hour > 12) => return None,
            _ => Clock { hour, minute, exact: leading_zero || !(1..=12).contains(&hour), leans_early: false },
        };
        (minute < 60 && (hour < 24 || hour == 24 && minute == 0)).then_some(clock)
    }
}

fn has_leading_zero(input: &mut Input<'_>) -> Parsed<bool> {
    peek(token(|token| Some(token.word.starts_with('0')))).parse_next(input)
}

pub(super) fn hour(input: &mut Input<'_>) -> Parsed<Face> {
    let hour = alt((digits(1, 2), spelled));
    (has_leading_zero, hour).map(|(leading_zero, hour)| Face { hour, minute: 0, leading_zero }).parse_next(input)
}

/// "3:30", "8.30", "7:56:30", "seven thirty", "eight oh five".
pub(super) fn hour_and_minute(input: &mut Input<'_>) -> Parsed<Face> {
    let seconds = opt((joint(":"), digits(2, 2)));
    let minute = alt((
        preceded(alt((joint(":.;\\"), mark(":"))), terminated(digits(2, 2), seconds)),
        terminated(digits(2, 2), peek(meridiem)),
        preceded((glued, word!(h), glued), digits(2, 2)),
        preceded(word!(oh o zero), spelled.verify(|&minute| minute < 10)),
        preceded(opt(mark("-")), spelled.verify(|&minute| minute > 12 || minute == 10)),
    ));
    (hour, minute, not(unit)).map(|(face, minute, ())| Face { minute: minute.into(), ..face }).parse_next(input)
}

/// "230", "0730".
fn run_together(input: &mut Input<'_>) -> Parsed<Face> {
    (has_leading_zero, digits(3, 4))
        .map(|(leading_zero, value)| Face { hour: value / 100, minute: (value % 100).into(), leading_zero })
        .parse_next(input)
}

pub(super) fn named_hour(input: &mut Input<'_>) -> Parsed<Clock> {
    let noon = alt((word!(noon noonish midday lunchtime), (word!(mid), opt(mark("-")), word!(day)).void()));
    let midnight = alt((word!(midnight), (word!(mid), opt(mark("-")), word!(night)).void()));
    let twelve =
        (alt((hour_and_minute, hour)).verify(|face| face.hour == 12 && face.minute == 0), opt(oclock), opt(meridiem));
    preceded(opt((twelve, opt(word!(at)))), alt((noon.value(Clock::exact(12, 0)), midnight.value(Clock::exact(24, 0)))))
        .parse_next(input)
}

/// The minutes of "ten past", "a quarter to" and "half seven".
fn minutes_off_the_hour(input: &mut Input<'_>, lead: Lead) -> Parsed<i64> {
    let quarter = || (opt(word!(a)), word!(quarter)).value(15);
    let counted = || terminated(number, word!(minute minutes min mins));
    // "From ten to three" and "five to six pm" are ranges.
    let may_be_short = !matches!(lead, Lead::From | Lead::Between);
    let not_a_range = peek((
        word!(to),
        not(hour_and_minute),
        alt((
            named_hour.verify(|_| lead == Lead::At).void(),
            (hour, not(meridiem.verify(|_| lead != Lead::At))).void(),
        )),
    ));
    let short = terminated(spelled.verify(|&minutes| may_be_short && minutes % 5 == 0), not_a_range);
    let before = alt((quarter(), counted(), short)).verify(|&minutes| minutes < 30);
    alt((
        terminated(alt((quarter(), word!(half).value(30), counted(), number)), word!(past)).map(i64::from),
        terminated(alt((quarter(), counted(), spelled.verify(|&minutes| minutes % 5 == 0))), word!(after))
            .map(i64::from),
        terminated(before, word!(to till til)).map(|minutes| -i64::from(minutes)),
        terminated(quarter(), word!(of before)).map(|minutes| -i64::from(minutes)),
        terminated(counted().verify(|&minutes| minutes < 30), (word!(before), peek((hour, not(unit)))))
            .map(|minutes| -i64::from(minutes)),
        word!(half).value(30),
    ))
    .parse_next(input)
}

/// "ten past three", "a quarter to noon".
fn spoken(input: &mut Input<'_>, lead: Lead) -> Parsed<Clock> {
    let minute = minutes_off_the_hour(input, lead)?;
    let numbered = (alt((hour_and_minute, hour)), not(unit), opt(oclock), opt(meridiem))
        .verify_map(|(face, (), _, pm)| face.clock(pm));
    alt((named_hour, numbered))
        .verify(|_| minute < 60)
        .map(|clock| Clock { minute: clock.minute + minute, ..clock })
        .parse_next(input)
}

/// A time of day that cannot be anything else.
pub(super) fn clock(input: &mut Input<'_>, lead: Lead) -> Parsed<Clock> {
    let marked =
        alt(((opt(oclock), opt(mark(":")), meridiem, opt(oclock)).map(|(_, _, pm, _)| Some(pm)), oclock.value(None)));
    let military = (run_together, opt(word!(hours hrs h)))
        .verify(|(face, unit)| face.leading_zero || unit.is_some() && face.hour > 9);
    // "1130-1215", but not the years of "2027-2028".
    let on_five = || run_together.verify(|face| face.minute % 5 == 0);
    let opens_range = (on_five(), peek((mark("-"), on_five(), not(mark("-")))))
        .verify_map(|(start, ((), end, ()))| start.clock(None).filter(|_| end.clock(None).is_some()));
    alt((
        given(super::marked_hour::marked_hour, lead),
        named_hour,
        given(spoken, lead),
        (alt((hour_and_minute, hour, run_together)), marked).verify_map(|(face, pm)| face.clock(pm)),
        terminated(hour_and_minute, not(meridiem)).verify_map(|face| face.clock(None)),
        // "At 14h" and "from 18h", but not "for 14h".
        terminated(hour, (glued, word!(h)))
            .verify(|face| face.hour > 7 && !matches!(lead, Lead::None | Lead::For | Lead::By))
            .verify_map(|face| Face { leading_zero: true, ..face }.clock(None)),
        opens_range,
        military.verify_map(|(face, _)| Face { leading_zero: true, ..face }.clock(None)),
    ))
    .parse_next(input)
}

/// A number that may be a time of day: the 3 of "at 3", or "at 930".
pub(super) fn bare_hour(input: &mut Input<'_>, lead: Lead) -> Parsed<Clock> {
    let led = !matches!(lead, Lead::None | Lead::For);
    let face = alt((hour, run_together.verify(|face| led && face.minute % 5 == 0)));
    let goes_on = alt((meridiem.void(), unit.void(), (joint(":./"), number).void()));
    terminated(face, not(goes_on)).verify_map(|face| face.clock(None)).parse_next(input)
}

/// "in the morning", "at the end of the day". A bare "night" counts only `after_time`, unlike in "game night".
pub(super) fn part(input: &mut Input<'_>, Place { lead, after_time, .. }: Place) -> Parsed<Part> {
    let shade = || opt((word!(early late later earlier mid), opt(mark("-"))));
    let named = || preceded((not(named_hour), shade()), lookup(Part::named));
    let half = alt((word!(am).value(Part::Morning), word!(pm).value(Part::Afternoon)));
    alt((
        preceded((opt(word!(early late later)), word!(in during), opt(word!(the))), named()),
        lookup(|word| Part::named(word.strip_prefix("mid")?).filter(|&part| part != Part::Night)),
        named().verify(|_| after_time),
        preceded(word!(the), terminated(named(), peek((word!(of), given(super::day::day, Place::after(Lead::Of)))))),
        terminated(preceded(opt(word!(the)), named()), no_noun_follows).verify(|_| lead != Lead::None),
        preceded(opt((word!(in), word!(the))), half).verify(|_| after_time),
        alt((word!(eod cob), (opt(word!(the)), word!(end), word!(of), opt(word!(the)), word!(day)).void()))
            .value(Part::EndOfDay),
    ))
    .parse_next(input)
}
