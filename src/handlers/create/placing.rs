//! When a new event is.

use chrono::{DateTime, TimeDelta, Utc};

use crate::{
    handlers::{
        Missing, find, free,
        group::Group,
        scene::{Scene, Stop, ask},
    },
    language::wording,
    when::{Base, Clock, Lead, Part, Pick, Side, Span, When, instant, one_day},
    words::{Token, among, is_time_off},
};

/// `when` with what the `title` and the cues imply: whole days, all of a morning, or last week's Monday.
pub(super) fn completed(mut when: When, title: &[Token], scene: &Scene<'_>) -> Result<When, Stop> {
    if scene.cues.is_past && when.day.is_bare_weekday() {
        let is_today = when.days(scene.context, None)? == Some(one_day(scene.context.today()));
        when.day.pick = (!is_today).then_some(Pick::Previous);
    }
    if scene.cues.is_past && when.day.is_empty() && when.anchor.is_none() && when.clock.is_some() {
        when = when.on(&one_day(scene.context.today()));
    }
    when.free_slot |= scene.cues.suits_guests && when.clock.is_none() && when.anchor.is_none() && !when.all_day;
    let When { clock, end, before, after, length, .. } = when;
    if [clock, end, before, after] != [None; 4] || length.is_some() || when.free_slot || when.anchor.is_some() {
        return Ok(when);
    }
    let is_off = |pair: &[Token]| {
        matches!((&*pair[0].word, &*pair[1].word), ("out", "of") | ("day", "off")) || among!(&*pair[1].word, leave)
    };
    let is_away = matches!(title, [.., last] if is_time_off(&last.word)) || title.windows(2).any(is_off);
    let is_one_day = when.days(scene.context, None)?.is_some_and(|days| days == one_day(days.start));
    when.all_day |= is_away && !when.day.is_empty() || scene.cues.fills && (is_one_day || when.part.is_some());
    if let Some(part) = when.part.filter(|_| when.all_day) {
        let (opens, closes) = scene.context.preferences.working_hours();
        let (hours, clock) = (part.hours(opens, closes), |minutes| Some(Clock::exact(minutes / 60, minutes % 60)));
        when = When { clock: clock(hours.start), end: clock(hours.end), part: None, all_day: false, ..when };
    }
    Ok(when)
}

/// Whether the words put it in the past on purpose. A date that has passed may be a slip, and so may a guess.
pub(super) fn is_said_to_be_past(when: &When, scene: &Scene<'_>) -> bool {
    let day = when.day;
    let looks_back = matches!(day.base, Some(Base::Today(..0)))
        || matches!(day.pick, Some(Pick::Previous | Pick::Week(..0)))
        || day.offset.is_some_and(|offset| offset.length() < TimeDelta::zero()) && day.number.is_none();
    scene.cues.is_past || looks_back && !scene.cues.plans_ahead && scene.cues.doubt.is_none() && when.repeat.is_none()
}

/// Whether the words leave it to the calendar when the event is.
pub(super) fn seeks_a_gap(when: &When) -> bool {
    when.free_slot || when.between && when.clock.is_some() && when.length.is_some()
}

/// The time that the words give the event, if they give one.
pub(super) fn span(
    when: &When,
    length: TimeDelta,
    suggest: Option<Part>,
    group: &Group,
    scene: &Scene<'_>,
) -> Result<Option<Span>, Stop> {
    let from = |start: DateTime<Utc>| Span::Timed { start, end: start + length };
    let there = when.context(scene.context);
    if seeks_a_gap(when) {
        return match group.within(free::gaps(when, length, None, scene)?, length).first() {
            Some(gap) => Ok(Some(from(gap.start))),
            None if group.seen().next().is_some() => ask(Missing::Time, wording!(no_time_suits_all)),
            None => ask(Missing::Time, wording!(no_free_time)),
        };
    }
    if matches!(when.day_bound, Some(Lead::Before | Lead::After | Lead::By | Lead::Until)) {
        return Ok(None);
    }
    if let Some(wall) = when.wall(&there, suggest, None)? {
        let start = instant(wall.start, &there.zone)?;
        let end = wall.end.map(|end| instant(end, &there.zone)).transpose()?.unwrap_or(start + length);
        if when.all_day || when.length.is_some() && end != start + length {
            return ask(Missing::Command, wording!(length_disagrees));
        }
        return Ok(Some(Span::Timed { start, end }));
    }
    if when.clock.is_some() || when.before.is_some() || when.after.is_some() || when.end.is_some() {
        return Ok(None);
    }
    if let Some(anchor) = &when.anchor {
        // "During the conference" leaves the hour open.
        if anchor.side == Side::During {
            return Ok(None);
        }
        let other = find::anchored(anchor, when, scene)?;
        return Ok(Some(from(anchor.start(&other.span.window(scene.zone()), length))));
    }
    let whole_days = when.length.filter(|length| length.minutes == 0);
    let is_whole_days = when.all_day
        || whole_days.is_some()
        || !when.last_day.is_empty() && when.repeat.is_none() && when.length.is_none();
    let days = when.days(scene.context, None)?.filter(|_| is_whole_days && when.part.is_none());
    let days = match (days, when.repeat.filter(|_| when.all_day)) {
        (days, Some(repeat)) => repeat.first_from(days.map_or(scene.context.today(), |days| days.start)).map(one_day),
        (Some(days), _) if whole_days.is_some() && days.end - days.start > length => None,
        (days, _) => days,
    };
    Ok(days.map(|days| Span::Days {
        start: days.start,
        end: whole_days.and_then(|length| length.after(days.start)).unwrap_or(days.end),
    }))
}
