//! What the handlers require of a draft's times and lengths.

use chrono::TimeDelta;

use super::{
    Missing,
    scene::{Scene, Stop, ask},
};
use crate::{
    draft::{Phrase, Reminders},
    language::{Value, wording},
    when::{Base, Context, Day, Lead, Span, When},
};

/// The days that a question names, in a form that means the same in a later turn.
pub(super) fn days_asked(phrase: &Phrase, context: &Context) -> Phrase {
    let is_settled = |when: &When| when.day_bound.is_none() && !matches!(when.day.base, Some(Base::Event(_)));
    let days = phrase.when().ok().filter(is_settled).and_then(|when| when.days(context, None).ok()?);
    days.as_ref().map(Phrase::days).unwrap_or_default()
}

/// Adds a length, or an end, to what the other fields say.
pub(super) fn with_length(mut when: When, length: &Phrase) -> Result<When, Stop> {
    let said = length.when()?;
    // "Until April 20".
    if said == (When { day: said.day, day_bound: Some(Lead::Until), ..When::default() }) && when.last_day.is_empty() {
        return Ok(When { last_day: said.day, ..when });
    }
    let When { length: own, growth, end, all_day, same_end, .. } = said;
    let only_length = When { length: own, growth, end, all_day, same_end, ..When::default() };
    if said != only_length || said.length.zip(when.length).is_some_and(|(one, other)| one != other) {
        let message = wording!(not_a_length, words = format!("{:?}", length.words()));
        return ask(Missing::Command, message);
    }
    (when.length, when.growth, when.end) =
        (said.length.or(when.length), said.growth.or(when.growth), said.end.or(when.end));
    when.all_day |= all_day;
    when.same_end |= same_end;
    Ok(when)
}

/// How long before the start to remind.
pub(super) fn reminders(reminders: &Reminders) -> Result<Vec<TimeDelta>, Stop> {
    let lead_time = |phrase: &Phrase| match phrase.when() {
        Ok(When { length: Some(length), .. }) => Ok(length.length()),
        Ok(When { day: Day { base: Some(Base::Event(-1)), .. }, clock: None, .. }) => Ok(TimeDelta::days(1)),
        _ => {
            let message = wording!(not_a_reminder, words = format!("{:?}", phrase.words()));
            ask(Missing::Command, message)
        }
    };
    reminders.iter().map(lead_time).collect()
}

/// Refuses a new time that has passed.
pub(super) fn still_ahead(span: &Span, scene: &Scene<'_>) -> Result<(), Stop> {
    let taken = span.window(scene.zone());
    let latest = if matches!(span, Span::Days { .. }) { taken.end } else { taken.start + TimeDelta::minutes(1) };
    if latest <= scene.context.now {
        return ask(
            Missing::Time,
            wording!(
                when_do_you_mean,
                cause = Value::Opening(wording!(has_passed, time = scene.audience().span(span)))
            ),
        );
    }
    Ok(())
}

/// Refuses a length that no one can have meant.
pub(super) fn sensible(length: TimeDelta) -> Result<TimeDelta, Stop> {
    if length <= TimeDelta::zero() || length > TimeDelta::days(366) {
        return ask(Missing::Command, wording!(unlikely_length));
    }
    Ok(length)
}
