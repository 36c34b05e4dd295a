//! `create_meeting`.

use chrono::{DateTime, TimeDelta, Utc};

use super::{
    Missing, describe, find,
    free::{self, Offer},
    guests,
    phrases::{self, given},
    scene::{Handled, Scene, Stop, ask},
};
use crate::{
    action::{Action, CreateMeeting},
    calendar::{Edit, NewEvent, Occurrence, Person},
    when::{Lead, Part, Span, When, Zone, instant},
    words::tokenize,
};

pub(super) fn handle(input: &CreateMeeting, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let mut when = phrases::with_duration(phrases::when(&[&input.datetime, &input.repeat])?, &input.duration)?;
    if when.growth.is_some()
        || when.same_time
        || given(&input.repeat).is_some() && when.repeat.is_none()
        || when.count.is_some() && when.repeat.is_none()
    {
        return ask(Missing::Time, "I cannot tell when that is. What day and time do you mean?");
    }
    when.day.offset = when.day.offset.or(when.shift);
    let with_guests = |person| Action::CreateMeeting(CreateMeeting { person: Some(person), ..input.clone() });
    let people = guests::resolve(&input.person, &with_guests, scene)?;
    let title = title(input, &people);
    let length = phrases::sensible(when.length.map_or(scene.context.preferences.length, |length| length.length()))?;
    let at = |time| {
        Action::CreateMeeting(CreateMeeting {
            datetime: Some(time),
            duration: Some(describe::length(length)),
            ..input.clone()
        })
    };
    let offer = Offer { length, except: None, at: &at };
    let Some(span) = place(&when, length, Part::suggested_by(&tokenize(&title)), scene)? else {
        return offer.ask_when(format!("When should “{title}” be?"), &when, scene);
    };
    let taken = span.window(scene.zone());
    let length = phrases::sensible(taken.end - taken.start)?;
    let latest = if matches!(span, Span::Days { .. }) { taken.end } else { taken.start + TimeDelta::minutes(1) };
    if latest <= scene.context.now {
        return ask(Missing::Time, format!("{} has passed. When do you mean?", describe::span(&span, scene.zone())));
    }
    let zone = when.zone.clone().filter(|zone| zone.name().is_some()).unwrap_or_else(|| scene.zone().clone());
    let rule = rule(&when, &span, &zone, scene)?;
    let first = Occurrence {
        uid: uuid::Uuid::new_v4().to_string(),
        title,
        span,
        people,
        location: given(&input.location).map(String::from),
        notes: None,
        recurrence_id: None,
        busy: true,
        read_only: false,
    };
    let place = first.location.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
    let repeats = rule
        .as_ref()
        .map(|_| format!(", repeating {}", given(&input.repeat).unwrap_or("as asked")))
        .unwrap_or_default();
    let there = if zone.wall(taken.start) == scene.zone().wall(taken.start) {
        String::new()
    } else {
        format!(" ({} {})", zone.wall(taken.start).format("%-I:%M %P"), zone.abbreviation(taken.start))
    };
    let what =
        format!("{}{place} for {}{there}{repeats}.", describe::title(&first), describe::span(&span, scene.zone()));
    let invitations = guests::invitations(&first.people, scene);
    let resolved = CreateMeeting {
        datetime: Some(describe::start(&span, scene.zone())),
        duration: Some(describe::length(length)),
        ..input.clone()
    };
    let new = NewEvent { first, zone, rule, reminder: phrases::reminder(&input.reminder)? };
    let mut plan = scene.plan(Edit::Create(new), ["Book", "Booked"], &what, Action::CreateMeeting(resolved.clone()))?;
    plan.report += &invitations;
    let at = |time| Action::CreateMeeting(CreateMeeting { datetime: Some(time), ..resolved.clone() });
    let (plan, alternatives) = Offer { length, except: None, at: &at }.checked(plan, &span, scene)?;
    Ok(Handled::Changes(Box::new(plan), alternatives))
}

fn title(input: &CreateMeeting, people: &[Person]) -> String {
    match given(&input.reason) {
        Some(reason) => reason.into(),
        None if people.is_empty() => "Meeting".into(),
        None => format!("Meeting with {}", describe::list(people.iter().map(Person::label))),
    }
}

/// The time that the words give the event, if they give one.
fn place(when: &When, length: TimeDelta, suggest: Option<Part>, scene: &Scene<'_>) -> Result<Option<Span>, Stop> {
    let from = |start: DateTime<Utc>| Span::Timed { start, end: start + length };
    let there = when.context(scene.context);
    if when.free_slot || when.between && when.clock.is_some() && when.length.is_some() {
        return match free::gaps(when, length, None, scene)?.first() {
            Some(gap) => Ok(Some(from(gap.start))),
            None => ask(Missing::Time, "There is no free time then. When else could it be?"),
        };
    }
    if matches!(when.day_bound, Some(Lead::Before | Lead::After | Lead::By | Lead::Until)) {
        return Ok(None);
    }
    if let Some(wall) = when.wall(&there, suggest, None)? {
        let start = instant(wall.start, &there.zone)?;
        let end = wall.end.map(|end| instant(end, &there.zone)).transpose()?.unwrap_or(start + length);
        if when.all_day || when.length.is_some() && end != start + length {
            return ask(Missing::Command, "Its length and its times disagree. How long should it be?");
        }
        return Ok(Some(Span::Timed { start, end }));
    }
    if when.clock.is_some() || when.before.is_some() || when.after.is_some() || when.end.is_some() {
        return Ok(None);
    }
    if let Some(anchor) = &when.anchor {
        let other = find::anchored(anchor, when, scene)?;
        return Ok(Some(from(anchor.start(&other.span.window(scene.zone()), length))));
    }
    let whole_days = when.length.filter(|length| length.minutes == 0);
    let is_whole_days = when.all_day
        || whole_days.is_some()
        || !when.last_day.is_empty() && when.repeat.is_none() && when.length.is_none();
    let days = when.days(scene.context, None)?.filter(|_| is_whole_days && when.part.is_none());
    let days = match (days, when.repeat.filter(|_| when.all_day)) {
        (days, Some(repeat)) => {
            repeat.first_from(days.map_or(scene.context.today(), |days| days.start)).map(crate::when::one_day)
        }
        (Some(days), _) if whole_days.is_some() && days.end - days.start > length => None,
        (days, _) => days,
    };
    Ok(days.map(|days| Span::Days {
        start: days.start,
        end: whole_days.and_then(|length| length.after(days.start)).unwrap_or(days.end),
    }))
}

/// The `RRULE` of a series that begins with `first`.
fn rule(when: &When, first: &Span, zone: &Zone, scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    let Some(repeat) = when.repeat else { return Ok(None) };
    let begins = zone.wall(first.window(zone).start).date();
    let stops = if when.last_day.is_empty() {
        when.lasts.and_then(|lasts| lasts.after(begins))
    } else {
        // "Until June 8" includes that day, and "until June" ends as June begins.
        let days = when.last_day.resolve(scene.context, begins, None)?;
        Some(if days.end - days.start > TimeDelta::weeks(1) { days.start } else { days.end })
    };
    let end = match (stops, when.count, first) {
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
