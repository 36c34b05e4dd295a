//! `create_meeting`.

use chrono::{DateTime, TimeDelta, Utc, WeekdaySet};

use super::{
    Missing, describe, find,
    free::{self, Offer},
    guests, phrases,
    scene::{Ask, Handled, Scene, Stop, ask},
    series,
};
use crate::{
    calendar::{Edit, NewEvent, Occurrence, Person},
    draft::{Create, Move, Op, Phrase},
    when::{Amount, Lead, Part, Pick, Repeat, Side, Span, When, instant, one_day},
    words::tokenize,
};

pub(super) fn handle(input: &Create, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let when = time(input, scene)?;
    let with_guests = |people| Op::Create(Create { people, ..input.clone() });
    let guests = guests::resolve(&input.people, &with_guests, scene)?;
    let people = guests.people.clone();
    let title = title(input, &people);
    check_is_new(&title, input, scene)?;
    let twin = twin(&title, &people, scene)?;
    let length = phrases::sensible(when.length.map_or(scene.context.preferences.length, |length| length.length()))?;
    let suggest = Part::suggested_by(&tokenize(&title));
    let Some(span) = place(&when, length, suggest, scene)? else {
        let at = |time| at(input, time, length);
        let when = scene.days_in_mind().filter(|_| when.day.is_empty()).map_or(when.clone(), |days| when.on(&days));
        return Offer { length, except: None, at: &at }.ask_when(
            format!("When should {} be?", describe::quoted(&title)),
            &when,
            scene,
        );
    };
    let taken = span.window(scene.zone());
    let length = phrases::sensible(taken.end - taken.start)?;
    let at = |time| at(input, time, length);
    check_day(&when, span, |when| place(when, length, suggest, scene), &at, scene)?;
    phrases::still_ahead(&span, scene)?;
    let zone = Some(when.context(scene.context).zone).filter(|zone| zone.name().is_some());
    let zone = zone.unwrap_or_else(|| scene.zone().clone());
    let uid = uuid::Uuid::new_v4().to_string();
    let first = Occurrence { people, location: input.place.clone(), ..Occurrence::new(uid, title, span) };
    let (rule, reminder) = (series::rule(&when, &span, &zone, scene)?, phrases::reminder(&input.reminder)?);
    let new = NewEvent { first, zone, rule, reminder };
    let (what, invitations) = (summary(&new, input, &when, scene)?, guests::invitations(&new.first.people, scene));
    let mut plan = scene.plan(Edit::Create(new), ["Book", "Booked"], &what, at(Phrase::start(&span, scene.zone())))?;
    plan.doubt = twin;
    plan.report += &invitations;
    guests.hold(&mut plan, scene);
    let (plan, alternatives) = Offer { length, except: None, at: &at }.checked(plan, &span, scene)?;
    Ok(Handled::Changes(Box::new(plan), guests.without.or(alternatives)))
}

/// All that the fields say of the event's time.
fn time(input: &Create, scene: &Scene<'_>) -> Result<When, Stop> {
    let mut when = phrases::with_length(input.when.and(&input.repeat).when()?, &input.length)?;
    // No event lasts longer than the time until its next: "every day at 6" for "5 days" says when the series ends.
    if let Some(repeat) = when.repeat.filter(|_| when.lasts.is_none()) {
        when.lasts = when.length.take_if(|length| length.length() > repeat.every.length().max(TimeDelta::days(1)));
    }
    let lacks_rule = when.repeat.is_none() && (!input.repeat.is_empty() || when.count.is_some());
    // "Friday to Sunday, 5pm to 11am" is one stay.
    let is_longer_than_a_shift = matches!(when.times(None), Ok(Some((start, Some(end)))) if end - start > 14 * 60);
    // "The 1st and 3rd Monday of every month", "every month on Friday".
    let has_two_rules = when.repeat.is_some_and(|repeat| match repeat.nth {
        Some(_) => when.day.is_bare_number(),
        None => repeat.every.months > 0 && when.day.is_bare_weekday() && when.day_bound.is_none(),
    });
    if when.growth.is_some()
        || when.same_time
        || lacks_rule
        || has_two_rules
        || when.hours_each_day && (when.length.is_some() || is_longer_than_a_shift)
    {
        return ask(Missing::Time, "I cannot tell when that is. What day and time do you mean?");
    }
    when.day.offset = when.day.offset.or(when.shift);
    // "Monthly, on the first Friday".
    if let (Some(repeat), Some(weekday), Some(Pick::Nth(nth))) = (&mut when.repeat, when.day.weekday, when.day.pick)
        && (1..12).contains(&repeat.every.months)
        && repeat.weekdays.is_empty()
    {
        (repeat.weekdays, repeat.nth) = (WeekdaySet::single(weekday), Some(nth));
    }
    when.repeat = when.repeat.or(when.hours_each_day.then(|| Repeat::every(Amount::days(1))));
    find::with_anchor_day(scene.with_that_day(when)?, scene)
}

/// The action as it would be at a known time.
fn at(input: &Create, when: Phrase, length: TimeDelta) -> Op {
    Op::Create(Create { when, length: Phrase::length(length), ..input.clone() })
}

/// "Put the retro at 3" may ask for a move, if there is a retro.
fn check_is_new(title: &str, input: &Create, scene: &Scene<'_>) -> Result<(), Stop> {
    let Some(event) = scene.cues.is_known.then(|| find::titled(title, scene)).transpose()?.flatten() else {
        return Ok(());
    };
    let Create { when: to, length, place, .. } = input.clone();
    let moved = Move { event: find::exactly(&event, scene.zone()), to, length, place };
    let choices = vec![("Move it".to_owned(), Op::Move(moved)), ("Book another".to_owned(), Op::Create(input.clone()))];
    let message = format!("You have {}. Should I move it, or book another?", describe::event(&event, scene.zone()));
    Err(Stop::Ask(Ask { missing: Missing::Command, message, choices }))
}

/// The doubt that an event of the coming weeks raises, if the title holds its whole name and nothing says "new".
fn twin(title: &str, people: &[Person], scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    let twin = scene.cues.may_exist.then(|| find::named_within(title, people, scene)).transpose()?.flatten();
    Ok(twin.map(|twin| format!("you already have {}", describe::event(&twin, scene.zone()))))
}

/// After "What's on Monday?", a bare "at 4" may be today or then.
fn check_day(
    when: &When,
    span: Span,
    place: impl Fn(&When) -> Result<Option<Span>, Stop>,
    at: &dyn Fn(Phrase) -> Op,
    scene: &Scene<'_>,
) -> Result<(), Stop> {
    let is_open = when.day.is_empty() && when.repeat.is_none() && when.anchor.is_none();
    let Some(days) = scene.days_in_mind().filter(|days| is_open && *days == one_day(days.start)) else { return Ok(()) };
    let is_another = |other: &Span| *other != span && other.window(scene.zone()).start > scene.context.now;
    let Some(other) = place(&when.clone().on(&days))?.filter(is_another) else { return Ok(()) };
    let choice = |span: Span| (describe::span(&span, scene.zone()), at(Phrase::start(&span, scene.zone())));
    let (message, choices) = ("Which day do you mean?".into(), [other, span].map(choice).into());
    Err(Stop::Ask(Ask { missing: Missing::Time, message, choices }))
}

/// What follows "Booked".
fn summary(new: &NewEvent, input: &Create, when: &When, scene: &Scene<'_>) -> Result<String, Stop> {
    let (NewEvent { first, zone, .. }, own) = (new, scene.zone());
    let place = describe::place(first.location.as_deref());
    let there = describe::start_there(&first.span, zone, own);
    let mut repeats = String::new();
    if when.repeat.is_some() {
        let unsaid = if when.hours_each_day { "daily" } else { "as asked" };
        let words = if input.repeat.is_empty() { unsaid } else { input.repeat.words() };
        let last = series::stops(when, scene.day_of(first), scene)?.and_then(|stops| stops.pred_opt());
        let last = last.map(|last| format!(" (not after {})", describe::day(last))).unwrap_or_default();
        repeats = format!(", repeating {words}{last}");
    }
    Ok(format!("{}{place} for {}{there}{repeats}.", describe::title(first), describe::span(&first.span, own)))
}

fn title(input: &Create, people: &[Person]) -> String {
    match &input.title {
        Some(title) => title.clone(),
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
