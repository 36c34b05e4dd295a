//! Hours as languages other than English say them: "halb vier", "las nueve y cuarto", "14h30", "zwölf Uhr dreißig".

use winnow::{
    Parser,
    combinator::{alt, fail, not, opt, peek, preceded, repeat, terminated},
};

use super::{
    Lead,
    amount::unit,
    basic::{Input, Parsed, digits, joint, no_noun_follows, token, word},
    clock::{Face, hour, hour_and_minute, meridiem, named_hour},
    date::month_name,
    day::stands_alone,
};
use crate::when::Clock;

/// Whether an article marks what follows as an hour: "las", "ore".
fn article(input: &mut Input<'_>) -> Parsed<bool> {
    repeat(0..=2, word!(hour_article)).map(|count: usize| count > 0).parse_next(input)
}

/// A number of minutes, and whether a word says that it is one.
fn minutes(input: &mut Input<'_>) -> Parsed<(i64, bool)> {
    let counted = (digits(1, 2), opt(word!(minutes))).map(|(count, unit)| (count.into(), unit.is_some()));
    let named = alt(((word!(three), word!(quarters)).value(45), word!(half).value(30), word!(quarter).value(15)));
    alt((named.map(|count| (count, true)), counted)).verify(|&(count, _)| count < 60).parse_next(input)
}

/// The minutes that come before their hour: "zehn nach", "quinze para as", "fünf vor halb".
fn minutes_first(input: &mut Input<'_>, lead: Lead) -> Parsed<i64> {
    let may_be_a_range = matches!(lead, Lead::From | Lead::Between);
    let way = alt((
        word!(after).value(1),
        word!(before for).value(-1),
        terminated(word!(at).value(0), peek(word!(hour_article))),
    ));
    let apart = (minutes, way).verify_map(|((count, is_named), way)| {
        let is_round = count % 5 == 0 && way != 0 && !may_be_a_range;
        (count < 30 && (is_named || is_round)).then_some(if way > 0 { count } else { -count })
    });
    let part = alt((word!(half_to).value(-30), word!(three_quarters_to).value(-15), word!(quarter).value(-45)));
    (opt(apart), opt(part))
        .verify_map(|(apart, part)| apart.or(part).map(|_| apart.unwrap_or(0) + part.unwrap_or(0)))
        .parse_next(input)
}

/// The minutes that follow their hour: "y cuarto", "moins dix", and the 30 of "14h30".
fn minutes_last(input: &mut Input<'_>, lead: Lead, has_oclock: bool) -> Parsed<i64> {
    let joint_word = opt(alt((word!(and).value(1), word!(minus).value(-1)))).parse_next(input)?;
    let has_two_digits = opt(peek(digits(2, 2))).parse_next(input)?.is_some();
    let (count, is_named) = minutes(input)?;
    let is_a_date = preceded(opt(word!(of)), month_name);
    not(alt((
        is_a_date.void(),
        unit.void(),
        word!(oclock times).verify(|()| !is_named),
        (joint(":./"), digits(1, 4)).void(),
    )))
    .parse_next(input)?;
    let is_round = count % 5 == 0 || count > 12;
    let is_meant = match joint_word {
        Some(1) => is_named || (is_round || has_oclock) && lead != Lead::Between,
        Some(_) => true,
        None if has_oclock => is_named || has_two_digits || is_round,
        None => has_two_digits && is_round && count > 0 && no_noun_follows(input).is_ok(),
    };
    if is_meant { Ok(count * joint_word.unwrap_or(1)) } else { fail.parse_next(input) }
}

pub(super) fn marked_hour(input: &mut Input<'_>, lead: Lead) -> Parsed<Clock> {
    let language = peek(token(|token| (!token.language.is_english()).then_some(token.language))).parse_next(input)?;
    let (has_article, first, has_another) = (
        article,
        opt(|input: &mut Input<'_>| {
            terminated(
                |input: &mut Input<'_>| minutes_first(input, lead),
                peek((article, alt((named_hour.void(), hour.void())))),
            )
            .parse_next(input)
        }),
        article,
    )
        .parse_next(input)?;
    if let Some(named) = opt(named_hour).parse_next(input)? {
        let last = opt(|input: &mut Input<'_>| minutes_last(input, lead, false)).parse_next(input)?;
        return Ok(Clock { minute: first.or(last).unwrap_or(0), ..named });
    }
    let is_in_digits = peek(token(|token| Some(token.is_in_digits()))).parse_next(input)?;
    let (face, has_minutes) =
        alt((hour_and_minute.map(|face| (face, true)), hour.map(|face| (face, false)))).parse_next(input)?;
    let ((), oclock, pm) =
        (not(alt((unit.void(), joint("/")))), opt(word!(oclock)), opt(meridiem)).parse_next(input)?;
    let may_go_on = !has_minutes && first.is_none();
    let last = opt((|input: &mut Input<'_>| minutes_last(input, lead, oclock.is_some())).verify(|_| may_go_on))
        .parse_next(input)?;
    let (_, later_pm) = (opt(word!(oclock hours)), opt(meridiem)).parse_next(input)?;
    let pm = pm.or(later_pm);
    // "Las dos clases" counts something.
    let is_led = !matches!(lead, Lead::None | Lead::Of | Lead::For);
    let is_marked = has_minutes
        || oclock.is_some()
        || first.or(last).is_some()
        || pm.is_some()
        || (has_article || has_another) && (is_led || stands_alone(input).is_ok());
    // "Las doce de la mañana" is noon.
    let is_noon = opt((word!(in), word!(the), word!(morning)).verify(|_| face.hour == 12)).parse_next(input)?.is_some();
    let face = Face { minute: face.minute + first.or(last).unwrap_or(0), ..face };
    let Some(clock) = face.clock(pm.or(is_noon.then_some(true))).filter(|_| is_marked) else {
        return fail.parse_next(input);
    };
    let is_written = is_in_digits && (has_minutes || oclock.is_some()) && language.has_24_hours();
    Ok(match clock {
        // "Halb zwölf" is before noon or midnight, whichever half of the day is named.
        Clock { hour: 12, minute: ..0, exact: false, .. } => Clock { hour: 11, minute: clock.minute + 60, ..clock },
        _ => Clock { leans_early: is_written && !clock.exact && (6..8).contains(&clock.hour), ..clock },
    })
}
