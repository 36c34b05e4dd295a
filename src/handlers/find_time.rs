//! `find_time`.

use chrono::TimeDelta;

use super::{
    Answer, Missing, describe,
    find::{self, Purpose},
    free,
    group::Group,
    guests, phrases,
    scene::{Ask, Handled, Scene, Stop},
};
use crate::{
    calendar::Person,
    draft::{Create, FindTime, Op, Phrase, Selector},
    outcome::Slot,
    when::{Amount, Span, When, Window, Zone},
};

const SHOWN: usize = 6;
/// Where no length is given, shorter gaps are left out.
const SHORTEST: TimeDelta = TimeDelta::minutes(30);

/// A free time, and those whom it does not suit.
type Found<'a> = (Window, Vec<&'a Person>);

pub(super) fn handle(input: &FindTime, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let when = scene.with_that_day(phrases::with_length(input.when.when()?, &input.length)?)?;
    let length = phrases::sensible(when.length.map_or(SHORTEST, |length| length.length()))?;
    let people =
        guests::to_look_up(&input.people, &|people| Op::FindTime(FindTime { people, ..input.clone() }), scene)?;
    let frames = free::frames(&when, length, scene)?;
    let group = Group::of(&people, &frames, scene);
    let is_about_others = input.without_user && !people.is_empty() && people.len() == input.people.len();
    let own = if is_about_others { frames.clone() } else { free::gaps(&when, length, None, scene)? };
    let mut found: Vec<Found<'_>> =
        group.within(own.clone(), length).into_iter().map(|gap| (gap, Vec::new())).collect();
    let (zone, suits_all) = (when.context(scene.context).zone, !found.is_empty());
    if !suits_all {
        found = group.best(&own, length);
    }
    let mut message = match group.seen().count() {
        0 if is_about_others => return unseen(input, &group, scene),
        0 => own_time(input, &when, length, !own.is_empty(), scene)?,
        _ if is_about_others => their_time(&group, &frames, (suits_all, !found.is_empty()), &when, &zone),
        _ => shared_time(&group, length, (suits_all, !found.is_empty())),
    };
    if let Some(unseen) = group.unseen() {
        message = format!("{unseen}, so it is left out. {message}");
    }
    for (number, (time, missing)) in (1..).zip(found.iter().take(SHOWN)) {
        let without = if missing.is_empty() {
            String::new()
        } else {
            format!(", without {}", describe::people(missing.iter().copied()))
        };
        describe::append(&mut message, &format!("{number}. {}{without}", shown(time, &zone)));
    }
    if found.len() > SHOWN {
        describe::append(&mut message, "There are more; name a day to see them.");
    }
    let slot = |(time, missing): &Found<'_>| Slot {
        start: scene.zone().show(time.start),
        end: scene.zone().show(time.end),
        missing: missing.iter().map(|person| person.label().to_owned()).collect(),
    };
    let booking = |(time, _): &Found<'_>| {
        let usual = scene.context.preferences.length.min(time.end - time.start);
        let length = Phrase::length(when.length.map_or(usual, |_| length));
        let when = Phrase::instant(time.start, scene.zone());
        (shown(time, &zone), Op::Create(Create { people: input.people.clone(), when, length, ..Create::default() }))
    };
    let offers = Ask {
        missing: Missing::Nothing,
        message: String::new(),
        choices: found.iter().take(SHOWN).map(booking).collect(),
    };
    Ok(Handled::Answer(Answer {
        message,
        slots: found.iter().map(slot).collect(),
        offers: (!found.is_empty()).then(|| offers.into_question(&[Op::FindTime(input.clone()).into()], 0)),
        days: phrases::days_asked(&input.when, scene.context),
        ..Answer::default()
    }))
}

fn shown(time: &Window, zone: &Zone) -> String {
    describe::span(&Span::Timed { start: time.start, end: time.end }, zone)
}

/// Whether the question is about all of some time, and not for a gap in it: "am I free from 12 to 3?"
fn is_a_stretch(when: &When) -> bool {
    when.length.is_none() && !when.between && (when.clock.is_some() || when.all_day)
}

fn own_time(
    input: &FindTime,
    when: &When,
    length: TimeDelta,
    has_gaps: bool,
    scene: &Scene<'_>,
) -> Result<String, Stop> {
    Ok(match (has_gaps, (!has_gaps || is_a_stretch(when)).then(|| taken(input, scene)).transpose()?.flatten()) {
        (true, Some(events)) => format!("You have {events}. Apart from that, you are free:"),
        (true, None) => "You are free:".into(),
        (false, Some(events)) => format!("You do not have {} free then: you have {events}.", Amount::from(length)),
        (false, None) => format!("You do not have {} free then.", Amount::from(length)),
    })
}

fn shared_time(group: &Group, length: TimeDelta, (suits_all, has_any): (bool, bool)) -> String {
    let everyone = ["you"].into_iter().chain(group.seen().map(|member| member.person.label()));
    let (everyone, length) = (describe::plain(&describe::list(everyone)), Amount::from(length));
    match (suits_all, has_any) {
        (true, _) => format!("These times suit {everyone}:"),
        (_, true) => format!("No {length} then suit {everyone}. These come nearest:"),
        _ => format!("No {length} then suit {everyone}."),
    }
}

/// When others are busy, if that is short enough to tell, and then what leads to their free times.
fn their_time(
    group: &Group,
    frames: &[Window],
    (suits_all, has_any): (bool, bool),
    when: &When,
    zone: &Zone,
) -> String {
    let mut message = String::new();
    for member in group.seen().filter(|_| frames.len() == 1) {
        let busy = free::without(frames, &free::without(frames, &member.away, TimeDelta::zero()), TimeDelta::zero());
        let clock = |instant| zone.wall(instant).format("%-I:%M %P");
        let times: Vec<_> = busy.iter().map(|time| format!("{} to {}", clock(time.start), clock(time.end))).collect();
        let (name, times) = (describe::people([&member.person]), describe::list(times.iter().map(String::as_str)));
        message += &match times.is_empty() {
            true => String::new(),
            false => format!("{name} is busy or away from {times}. "),
        };
    }
    let names = describe::people(group.seen().map(|member| &member.person));
    let are = if group.seen().count() == 1 { "is" } else { "are" };
    match (suits_all, has_any) {
        (true, _) if is_a_stretch(when) && message.is_empty() => format!("Yes, {names} {are} free:"),
        (true, _) => format!("{message}{names} {are} free:"),
        (_, true) => format!("{message}No time then suits them all. These come nearest:"),
        _ => format!("No, {names} {are} not free then. {message}").trim_end().to_owned(),
    }
}

/// The answer about people whose time cannot be seen, with the user's own events that name them.
fn unseen(input: &FindTime, group: &Group, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let mut message = format!("{}. --colleague gives me a calendar of theirs.", group.unseen().unwrap_or_default());
    let with_them = Selector { people: input.people.clone(), ..Selector::at(input.when.clone()) };
    for event in find::matching(&with_them, Purpose::Look, scene)?.iter().take(SHOWN) {
        describe::append(&mut message, &format!("You have {}.", describe::event(event, scene.zone())));
    }
    Ok(Handled::Answer(Answer { message, ..Answer::default() }))
}

/// The first few events that take up the time asked about.
fn taken(input: &FindTime, scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    let then = Selector::at(input.when.clone());
    let events = find::matching(&then, Purpose::Look, scene)?;
    let busy = events.iter().filter(|event| event.busy).take(3);
    let named: Vec<_> = busy.map(|event| describe::event(event, scene.zone())).collect();
    Ok((!named.is_empty()).then(|| describe::list(named.iter().map(String::as_str))))
}
