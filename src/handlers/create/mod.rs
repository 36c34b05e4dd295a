//! `create_meeting`.

mod placing;

use chrono::{TimeDelta, WeekdaySet};

use super::{
    Missing, Plan, calendars, describe, details, find,
    free::{self, Offer},
    group::Group,
    guests, phrases,
    scene::{Ask, Handled, Scene, Stop, ask},
    series,
};
use crate::{
    action::Details,
    calendar::{Edit, NewEvent, Occurrence, Patch, Person},
    draft::{Create, Move, Names, Op, Phrase},
    language::{say, wording},
    when::{Amount, Anchor, Part, Pick, Repeat, Side, Span, When, one_day},
};

pub(super) fn handle(input: &Create, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let when = time(input, scene)?;
    let Some(anchor) = when.anchor.clone().filter(|anchor| anchor.side == Side::Around) else {
        return book(input, when, scene).map(|(plan, alternatives)| Handled::Changes(Box::new(plan), alternatives));
    };
    let mut whole = Plan::default();
    for side in [Side::Before, Side::After] {
        whole.absorb(book(input, When { anchor: Some(Anchor { side, ..anchor.clone() }), ..when.clone() }, scene)?.0);
    }
    Ok(Handled::Changes(Box::new(whole), None))
}

fn book(input: &Create, when: When, scene: &Scene<'_>) -> Result<(Plan, Option<Ask>), Stop> {
    let with_guests = |people, optional: Names| {
        let details = Details { optional_person: optional.into(), ..input.details.clone() };
        Op::Create(Create { people, details, ..input.clone() })
    };
    let calendar = input.calendar.as_deref().and_then(calendars::of_event);
    let names = [&input.people, &details::optional(&input.details)];
    let guests = guests::resolve(names, calendar.as_deref(), &with_guests, scene)?;
    let people = guests.people.clone();
    let title = title(input, &people, scene);
    check_is_new(&title, input, scene)?;
    let twin = twin(&title, &people, scene)?;
    let length = phrases::sensible(when.length.map_or(scene.context.preferences.length, |length| length.length()))?;
    let words = scene.cues.language.tokens(&title);
    let (when, suggest) = (placing::completed(when, &words, scene)?, Part::suggested_by(&words));
    let group = match placing::seeks_a_gap(&when) {
        true => Group::of(&people, &free::frames(&when, length, scene)?, scene),
        false => Group { members: Vec::new() },
    };
    let Some(span) = placing::span(&when, length, suggest, &group, scene)? else {
        let at = |time| at(input, time, length);
        let when = scene.days_in_mind().filter(|_| when.day.is_empty()).map_or(when.clone(), |days| when.on(&days));
        let question = wording!(when_should_it_be, title = describe::quoted(&title));
        return Offer { length, except: None, at: &at }.ask_when(question, &when, scene);
    };
    let taken = span.window(scene.zone());
    let length = phrases::sensible(taken.end - taken.start)?;
    let at = |time| at(input, time, length);
    check_day(&when, span, |when| placing::span(when, length, suggest, &group, scene), &at, scene)?;
    if !placing::is_said_to_be_past(&when, scene) {
        phrases::still_ahead(&span, scene)?;
    }
    let zone = Some(when.context(scene.context).zone).filter(|zone| zone.name().is_some());
    let zone = zone.unwrap_or_else(|| scene.zone().clone());
    let (span, rule) = match input.repeat.rule() {
        Some(rule) => (series::first_of(&rule, span, &zone)?, Some(rule)),
        None => (span, series::rule(&when, &span, &zone, scene)?),
    };
    let patch = Patch { optional: guests.optional.clone(), ..details::patch(&input.details, &input.reminders)? };
    let bare = Occurrence::new(uuid::Uuid::new_v4().to_string(), title, span);
    let end_zone = when.end_zone.clone().filter(|zone| zone.name().is_some());
    let first =
        patch.applied_to(&Occurrence { people, location: input.place.clone(), rule, calendar, end_zone, ..bare });
    let invitations = guests::invitations(&first.people, first.calendar.as_deref(), scene);
    let new = NewEvent { first, zone };
    let what = summary(&new, &patch, input, &when, scene)?;
    let mut plan = scene.plan(
        Edit::Create(new),
        |done| wording!(book, done, what = &what),
        at(Phrase::start(&span, scene.zone())),
    )?;
    let lands_here = when.arrives && when.end_zone.is_none() && when.zone.is_none();
    plan.doubt = twin.or(lands_here.then(|| say!(scene.language(), arrival_clock)));
    plan.doubt = plan.doubt.or(group.unseen(scene.audience()).filter(|_| scene.cues.suits_guests));
    plan.report += &invitations;
    plan.report.extend(group.unseen(scene.audience()).map(|unseen| format!(" {unseen}.")));
    guests.hold(&mut plan);
    if taken.end <= scene.context.now || patch.busy == Some(false) {
        return Ok((plan, guests.without));
    }
    let (plan, alternatives) = Offer { length, except: None, at: &at }.checked(plan, &span, scene)?;
    Ok((plan, guests.without.or(alternatives)))
}

/// All that the fields say of the event's time.
fn time(input: &Create, scene: &Scene<'_>) -> Result<When, Stop> {
    let repeat = input.repeat.rule().map_or(input.repeat.clone(), |_| Phrase::default());
    let mut when = phrases::with_length(input.when.and(&repeat).when()?, &input.length)?;
    // No event lasts longer than the time until its next: "every day at 6" for "5 days" says when the series ends.
    if let Some(repeat) = when.repeat.filter(|_| when.lasts.is_none()) {
        when.lasts = when.length.take_if(|length| length.length() > repeat.every.length().max(TimeDelta::days(1)));
    }
    let lacks_rule = when.repeat.is_none() && (!repeat.is_empty() || when.count.is_some());
    // "Friday to Sunday, 5pm to 11am" is one stay.
    let is_longer_than_a_shift = matches!(when.times(None), Ok(Some((start, Some(end)))) if end - start > 14 * 60);
    // "The 1st and 3rd Monday of every month", "every month on Friday".
    let has_two_rules = when.repeat.is_some_and(|repeat| match repeat.nth {
        Some(_) => when.day.is_bare_number(),
        None => repeat.every.months > 0 && when.day.is_bare_weekday() && when.day_bound.is_none(),
    });
    if when.growth.is_some()
        || when.same_time
        || when.same_end
        || when.repeat.is_some() && input.repeat.rule().is_some()
        || lacks_rule
        || has_two_rules
        || when.hours_each_day && (when.length.is_some() || is_longer_than_a_shift)
    {
        return ask(Missing::Time, wording!(cannot_tell_when));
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
    let moved = Move { event: find::exactly(&event, scene.zone()), to, length, place, ..Move::default() };
    let choices = vec![
        (say!(scene.language(), move_it), Op::Move(moved)),
        (say!(scene.language(), book_another), Op::Create(input.clone())),
    ];
    let message = wording!(move_or_book, event = scene.audience().event(&event));
    Err(Stop::Ask(Ask { missing: Missing::Command, message, choices }))
}

/// The doubt that an event of the coming weeks raises, if the title holds its whole name and nothing says "new".
fn twin(title: &str, people: &[Person], scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    let twin = scene.cues.may_exist.then(|| find::named_within(title, people, scene)).transpose()?.flatten();
    Ok(twin.map(|twin| say!(scene.language(), already_have, event = scene.audience().event(&twin))))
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
    let choice = |span: Span| (scene.audience().span(&span), at(Phrase::start(&span, scene.zone())));
    let (message, choices) = (wording!(which_day), [other, span].map(choice).into());
    Err(Stop::Ask(Ask { missing: Missing::Time, message, choices }))
}

/// What follows "Booked".
fn summary(new: &NewEvent, patch: &Patch, input: &Create, when: &When, scene: &Scene<'_>) -> Result<String, Stop> {
    let (NewEvent { first, zone, .. }, audience, language) = (new, scene.audience(), scene.language());
    let mut how = input.repeat.rule().map(|rule| audience.rule(&rule));
    if let Some(repeat) = when.repeat {
        let words = match input.repeat.words() {
            _ if !language.is_english() => repeat.in_language(language),
            "" if when.hours_each_day => say!(language, daily),
            "" => say!(language, as_asked),
            words => words.to_owned(),
        };
        let last = series::stops(when, scene.day_of(first), scene)?.and_then(|stops| stops.pred_opt());
        how = Some(
            words
                + &describe::after(
                    " ",
                    last.map(|last| format!("({})", say!(language, not_after, day = language.day(last)))),
                ),
        );
    }
    let what = audience.title(first)
        + &audience.place(first.location.as_deref())
        + &audience.calendar(first.calendar.as_deref());
    let time = audience.span(&first.span) + &audience.abroad(&Occurrence { zone: Some(zone.clone()), ..first.clone() });
    let details = how.map(|how| say!(language, repeating, how)).into_iter().chain(details::changes(patch, audience));
    Ok(say!(language, for_time, what, time) + &describe::after(", ", details) + ".")
}

fn title(input: &Create, people: &[Person], scene: &Scene<'_>) -> String {
    let language = scene.language();
    match &input.title {
        Some(title) => title.clone(),
        None if !people.is_empty() => {
            say!(language, meeting_with, people = language.list(people.iter().map(Person::label)))
        }
        None if scene.cues.fills => say!(language, busy),
        None => say!(language, meeting),
    }
}
