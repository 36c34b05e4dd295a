//! The rule of a new series.

use chrono::{NaiveDate, TimeDelta};

use super::{
    Missing,
    scene::{Scene, Stop, ask},
};
use crate::when::{Span, When, Zone, one_day};

/// The `RRULE` of a series that begins with `first`.
pub(super) fn rule(when: &When, first: &Span, zone: &Zone, scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    let Some(repeat) = when.repeat else { return Ok(None) };
    let begins = zone.wall(first.window(zone).start).date();
    let end = match (stops(when, begins, scene)?, when.count, first) {
        (Some(stops), ..) if stops <= begins => return ask(Missing::Command, "That series ends before it begins."),
        (_, Some(0), _) | (Some(_), Some(_), _) => {
            return ask(Missing::Command, "I cannot tell when that series ends.");
        }
        (Some(stops), _, Span::Days { .. }) => (stops - TimeDelta::days(1)).format(";UNTIL=%Y%m%d").to_string(),
        (Some(stops), ..) => (zone.midnight(stops) - TimeDelta::seconds(1)).format(";UNTIL=%Y%m%dT%H%M%SZ").to_string(),
        (None, count, _) => count.map(|count| format!(";COUNT={count}")).unwrap_or_default(),
    };
    Ok(Some(repeat.rule() + &end))
}

/// The day after a series' last, if the words give one.
pub(super) fn stops(when: &When, begins: NaiveDate, scene: &Scene<'_>) -> Result<Option<NaiveDate>, Stop> {
    if !when.last_day.is_empty() {
        return Ok(Some(when.end_of(&when.last_day.resolve(scene.context, begins, None)?)));
    }
    // "Every Tuesday in April" ends with April, unlike "starting in April" and "every year in April".
    let recurs_within =
        |length| when.repeat.is_some_and(|repeat| repeat.every.length() < length || !repeat.weekdays.is_empty());
    let within = when.days(scene.context, None)?.filter(|days| {
        *days != one_day(days.start)
            && when.day_bound.is_none()
            && when.count.is_none()
            && recurs_within(days.end - days.start)
    });
    Ok(when.lasts.and_then(|lasts| lasts.after(begins)).or(within.map(|days| days.end)))
}
