//! `find_time`.

use chrono::TimeDelta;

use super::{
    Answer, Audience, Missing, describe,
    find::{self, Purpose},
    free,
    group::Group,
    guests, phrases,
    scene::{Ask, Handled, Scene, Stop},
};
use crate::{
    calendar::Person,
    draft::{Create, FindTime, Op, Phrase, Selector},
    language::{say, wording},
    outcome::Slot,
    when::{Span, When, Window},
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
    let (audience, language) = (Audience { zone: &zone, ..scene.audience() }, scene.language());
    let mut message = match group.seen().count() {
        0 if is_about_others => return unseen(input, &group, scene),
        0 => own_time(input, &when, length, !own.is_empty(), scene)?,
        _ if is_about_others => their_time(&group, &frames, (suits_all, !found.is_empty()), &when, audience),
        _ => shared_time(&group, length, (suits_all, !found.is_empty()), audience),
    };
    if let Some(unseen) = group.unseen(scene.audience()) {
        message = format!("{} {message}", say!(language, so_left_out, cause = unseen));
    }
    for (number, (time, missing)) in (1..).zip(found.iter().take(SHOWN)) {
        let without = describe::after(
            ", ",
            (!missing.is_empty()).then(|| say!(language, without, people = audience.people(missing.iter().copied()))),
        );
        describe::append(&mut message, &format!("{number}. {}{without}", shown(time, audience)));
    }
    if found.len() > SHOWN {
        describe::append(&mut message, &say!(language, more_in_a_day));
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
        (shown(time, audience), Op::Create(Create { people: input.people.clone(), when, length, ..Create::default() }))
    };
    let offers = Ask {
        missing: Missing::Nothing,
        message: wording!(times_are_free),
        choices: found.iter().take(SHOWN).map(booking).collect(),
    };
    Ok(Handled::Answer(Answer {
        message,
        slots: found.iter().map(slot).collect(),
        offers: (!found.is_empty()).then(|| offers.into_question(&[Op::FindTime(input.clone()).into()], 0, language)),
        days: phrases::days_asked(&input.when, scene.context),
        ..Answer::default()
    }))
}

fn shown(time: &Window, audience: Audience<'_>) -> String {
    audience.span(&Span::Timed { start: time.start, end: time.end })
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
    let (language, length) = (scene.language(), scene.audience().length(length));
    Ok(match (has_gaps, (!has_gaps || is_a_stretch(when)).then(|| taken(input, scene)).transpose()?.flatten()) {
        (true, Some(events)) => say!(language, free_apart_from, events),
        (true, None) => say!(language, you_are_free),
        (false, Some(events)) => say!(language, not_free_because, length, events),
        (false, None) => say!(language, not_free, length),
    })
}

fn shared_time(group: &Group, length: TimeDelta, (suits_all, has_any): (bool, bool), audience: Audience<'_>) -> String {
    let language = audience.language;
    let others = group.seen().map(|member| describe::plain(member.person.label()));
    let people = language.list([say!(language, you)].into_iter().chain(others));
    if suits_all {
        return say!(language, times_suit, people);
    }
    say!(language, no_times_suit, length = audience.length(length), people)
        + &describe::after(" ", has_any.then(|| say!(language, these_come_nearest)))
}

/// When others are busy, if that is short enough to tell, and then what leads to their free times.
fn their_time(
    group: &Group,
    frames: &[Window],
    (suits_all, has_any): (bool, bool),
    when: &When,
    audience: Audience<'_>,
) -> String {
    let (Audience { zone, language }, mut message) = (audience, String::new());
    for member in group.seen().filter(|_| frames.len() == 1) {
        let busy = free::without(frames, &free::without(frames, &member.away, TimeDelta::zero()), TimeDelta::zero());
        let clock = |instant| language.time(zone.wall(instant).time());
        let times = language
            .list(busy.iter().map(|time| say!(language, range, start = clock(time.start), end = clock(time.end))));
        if !times.is_empty() {
            message += &(say!(language, is_away, name = audience.people([&member.person]), times) + " ");
        }
    }
    let (names, count) = (audience.people(group.seen().map(|member| &member.person)), group.seen().count());
    match (suits_all, has_any) {
        (true, _) if is_a_stretch(when) && message.is_empty() => {
            say!(language, yes_they_are, answer = wording!(they_are_free, names, count))
        }
        (true, _) => message + &say!(language, they_are_free, names, count),
        (_, true) => format!("{message}{} {}", say!(language, no_time_suits_them), say!(language, these_come_nearest)),
        _ => format!("{} {message}", say!(language, they_are_not_free, names, count)).trim_end().to_owned(),
    }
}

/// The answer about people whose time cannot be seen, with the user's own events that name them.
fn unseen(input: &FindTime, group: &Group, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let mut message =
        say!(scene.language(), give_a_colleague, cause = group.unseen(scene.audience()).unwrap_or_default());
    let with_them = Selector { people: input.people.clone(), ..Selector::at(input.when.clone()) };
    for event in find::matching(&with_them, Purpose::Look, scene)?.iter().take(SHOWN) {
        describe::append(&mut message, &say!(scene.language(), you_have, event = scene.audience().event(event)));
    }
    Ok(Handled::Answer(Answer { message, ..Answer::default() }))
}

/// The first few events that take up the time asked about.
fn taken(input: &FindTime, scene: &Scene<'_>) -> Result<Option<String>, Stop> {
    let then = Selector::at(input.when.clone());
    let events = find::matching(&then, Purpose::Look, scene)?;
    let busy = events.iter().filter(|event| event.busy).take(3);
    let named: Vec<_> = busy.map(|event| scene.audience().event(event)).collect();
    Ok((!named.is_empty()).then(|| scene.language().list(&named)))
}
