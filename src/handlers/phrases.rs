//! The time fields of an action, read.

use chrono::TimeDelta;

use super::{
    Missing, describe,
    scene::{Scene, Stop, ask},
};
use crate::when::{Amount, Base, Context, Lead, Span, When};

/// The text of a field, unless it is blank.
pub(super) fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// Several fields as one phrase.
pub(super) fn when(fields: &[&Option<String>]) -> Result<When, Stop> {
    let phrase = fields.iter().filter_map(|field| given(field)).collect::<Vec<_>>().join(", ");
    Ok(if phrase.is_empty() { When::default() } else { When::parse(&phrase)? })
}

/// The days that a question names, as a phrase that means the same in a later turn.
pub(super) fn days_asked(field: &Option<String>, context: &Context) -> Option<String> {
    let when = when(&[field])
        .ok()
        .filter(|when| when.day_bound.is_none() && !matches!(when.day.base, Some(Base::Event(_))))?;
    let days = when.days(context, None).ok()??;
    Some(format!("{} to {}", days.start, days.end.pred_opt()?))
}

/// Adds the `duration` field to what the other fields say.
pub(super) fn with_duration(mut when: When, duration: &Option<String>) -> Result<When, Stop> {
    let Some(text) = given(duration) else { return Ok(when) };
    let iso = text.starts_with('P').then(|| text.parse::<jiff::SignedDuration>().ok()).flatten();
    let said = match iso {
        Some(length) => {
            When { length: Some(Amount::minutes(length.as_mins().min(i32::MAX.into()))), ..When::default() }
        }
        None => When::parse(text)?,
    };
    // "Until April 20".
    if said == (When { day: said.day, day_bound: Some(Lead::Until), ..When::default() }) && when.last_day.is_empty() {
        return Ok(When { last_day: said.day, ..when });
    }
    let only_length =
        When { length: said.length, growth: said.growth, end: said.end, all_day: said.all_day, ..When::default() };
    if said != only_length || said.length.zip(when.length).is_some_and(|(one, other)| one != other) {
        return ask(
            Missing::Command,
            format!("I do not understand {text:?} as its length. Say it like \"45 minutes\"."),
        );
    }
    (when.length, when.growth, when.end) =
        (said.length.or(when.length), said.growth.or(when.growth), said.end.or(when.end));
    when.all_day |= said.all_day;
    Ok(when)
}

/// How long before the start to remind.
pub(super) fn reminder(field: &Option<String>) -> Result<Option<TimeDelta>, Stop> {
    let Some(text) = given(field) else { return Ok(None) };
    let amount = ["before", "earlier", "ahead"].iter().find_map(|word| text.strip_suffix(word)).unwrap_or(text);
    match When::parse(amount).ok().and_then(|when| when.length) {
        Some(length) => Ok(Some(length.length())),
        None => {
            ask(Missing::Command, format!("I do not understand {text:?} as a reminder. Say it like \"10 minutes\"."))
        }
    }
}

/// Refuses a new time that has passed.
pub(super) fn still_ahead(span: &Span, scene: &Scene<'_>) -> Result<(), Stop> {
    let taken = span.window(scene.zone());
    let latest = if matches!(span, Span::Days { .. }) { taken.end } else { taken.start + TimeDelta::minutes(1) };
    if latest <= scene.context.now {
        return ask(Missing::Time, format!("{} has passed. When do you mean?", describe::span(span, scene.zone())));
    }
    Ok(())
}

/// Refuses a length that no one can have meant.
pub(super) fn sensible(length: TimeDelta) -> Result<TimeDelta, Stop> {
    if length <= TimeDelta::zero() || length > TimeDelta::days(366) {
        return ask(Missing::Command, "An event must last between a minute and a year. How long should it be?");
    }
    Ok(length)
}
