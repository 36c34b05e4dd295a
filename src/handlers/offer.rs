//! `offer_times` and `take_offer`. An offer is some tentative events of one title, with no guests.

use chrono::{DateTime, TimeDelta, Utc};

use super::{
    Audience, Missing, Plan, describe,
    extent::HORIZON,
    find::{self, Found},
    free,
    group::Group,
    guests, phrases,
    scene::{Handled, Scene, Stop, ask, same},
};
use crate::{
    action::Scope,
    calendar::{Edit, NewEvent, Occurrence, Patch},
    draft::{Names, Offer, Op, Selector},
    language::{say, wording},
    when::{Span, Window},
    words::capitalized,
};

const USUAL_SLOTS: u32 = 3;
const MOST_SLOTS: u32 = 10;
const HOLD: &str = "Hold: ";

pub(super) fn hold(input: &Offer, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let when = scene.with_that_day(phrases::with_length(input.when.when()?, &input.length)?)?;
    let length = phrases::sensible(when.length.map_or(scene.context.preferences.length, |length| length.length()))?;
    let count = input.slots.unwrap_or(USUAL_SLOTS);
    let people = guests::to_look_up(&input.people, &|people| Op::Offer(Offer { people, ..input.clone() }), scene)?;
    if people.is_empty() || !(1..=MOST_SLOTS).contains(&count) {
        return ask(Missing::Command, wording!(offer_to_whom, most = i64::from(MOST_SLOTS)));
    }
    let own = free::gaps(&when, length, None, scene)?;
    let group = Group::of(&people, &own, scene);
    let starts = spread(&group.within(own, length), length, count as usize, scene);
    let (audience, language) = (scene.audience(), scene.language());
    if starts.is_empty() {
        let everyone = [say!(language, you), audience.people(&people)];
        return ask(
            Missing::Command,
            wording!(no_times_suit, length = audience.length(length), people = language.list(everyone)),
        );
    }
    let names = audience.people(&people);
    let title = format!("{HOLD}{} with {names}", capitalized(input.title.as_deref().unwrap_or("meeting")));
    let theirs =
        when.zone.as_ref().map(|_| when.context(scene.context).zone).or_else(|| group.members[0].known.zone.clone());
    let (mut whole, mut text) = (Plan::default(), say!(language, would_any_suit));
    for start in &starts {
        let span = Span::Timed { start: *start, end: *start + length };
        let first =
            Occurrence { tentative: true, ..Occurrence::new(uuid::Uuid::new_v4().to_string(), title.clone(), span) };
        let what = say!(language, for_people, time = audience.span(&span), people = &names) + ".";
        let edit = Edit::Create(NewEvent { first, zone: scene.zone().clone() });
        whole.absorb(scene.plan(edit, |done| wording!(hold, done, what = &what), Op::Offer(input.clone()))?);
        describe::append(
            &mut text,
            &format!("- {}", Audience { zone: theirs.as_ref().unwrap_or(scene.zone()), language }.span(&span)),
        );
    }
    let notes = [
        (starts.len() < count as usize).then(|| say!(language, only_some_free, count = starts.len())),
        theirs.is_none().then(|| say!(language, zone_unknown, names)),
    ];
    let text =
        format!("{}\n{text}", Vec::from_iter(notes.into_iter().flatten().chain([say!(language, to_paste)])).join(" "));
    describe::append(&mut whole.report, &text);
    describe::append(&mut whole.proposal, &text);
    Ok(Handled::Changes(Box::new(whole), None))
}

/// Up to `count` starts that do not overlap: on as many days as can be, and by turns early and late in the day.
fn spread(gaps: &[Window], length: TimeDelta, count: usize, scene: &Scene<'_>) -> Vec<DateTime<Utc>> {
    let all: Vec<_> = free::starts(gaps, length).collect();
    let days: Vec<_> =
        all.chunk_by(|one, next| scene.zone().wall(*one).date() == scene.zone().wall(*next).date()).collect();
    let mut chosen: Vec<DateTime<Utc>> = Vec::new();
    for (turn, day) in days.iter().cycle().take(days.len() * count).enumerate() {
        let (early, late) = day.split_at(if turn % 2 == 0 { 0 } else { day.len() / 2 });
        let is_apart = |start: &&DateTime<Utc>| chosen.iter().all(|other| (**start - *other).abs() >= length);
        let next = late.iter().chain(early).find(is_apart).filter(|_| chosen.len() < count);
        chosen.extend(next);
    }
    chosen.sort();
    chosen
}

pub(super) fn take(asked: &Selector, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let Found { events, doubt } = find::to_change(&Op::Take(asked.clone()), scene)?;
    let [(chosen, Scope::This)] = &events[..] else {
        return ask(Missing::Command, wording!(which_was_taken));
    };
    if !chosen.tentative {
        return ask(Missing::Command, wording!(not_a_hold, event = scene.audience().event(chosen)));
    }
    let title = booked_title(&chosen.title);
    // Only someone whom the title or the user names, and the address book knows, is invited.
    let named = title.rsplit_once(" with ").map(|(_, names)| Names::from(Some(names.to_owned())));
    let mut names = named.unwrap_or_else(|| asked.people.clone());
    names.0.retain(|name| !scene.agenda.contacts(name).is_empty() && chosen.people.is_empty());
    let calendar = chosen.calendar.as_deref();
    let guests = guests::resolve(
        [&names, &Names::default()],
        calendar,
        &|people, _| Op::Take(Selector { people, ..asked.clone() }),
        scene,
    )?;
    let patch =
        Patch { title: Some(title), tentative: Some(false), add_people: guests.people.clone(), ..Patch::default() };
    let what = format!("{}.", scene.audience().event(&patch.applied_to(chosen)));
    let resolved = Op::Take(find::resolved(asked, chosen, scene.zone()));
    let mut whole = scene.plan(
        Edit::Update(chosen.clone(), Scope::This, patch),
        |done| wording!(book, done, what = &what),
        resolved.clone(),
    )?;
    whole.report += &guests::invitations(&guests.people, calendar, scene);
    whole.doubt = doubt;
    guests.hold(&mut whole);
    let now = scene.context.now;
    let mut others = scene.search(&(now..now + HORIZON), &|title, _| title == chosen.title)?;
    others.retain(|other| other.tentative && other.recurrence_id.is_none() && !other.read_only && !same(other, chosen));
    for other in others {
        let what = format!("{}.", scene.audience().span(&other.span));
        whole.absorb(scene.plan(
            Edit::Cancel(other, Scope::This),
            |done| wording!(release, done, what = &what),
            resolved.clone(),
        )?);
    }
    Ok(Handled::Changes(Box::new(whole), None))
}

/// "Hold: Call with Bo" is "Call with Bo", and "Hold for Bo" is "Meeting with Bo".
fn booked_title(hold: &str) -> String {
    let Some((_, rest)) = hold
        .split_at_checked(4)
        .filter(|(word, rest)| word.eq_ignore_ascii_case("hold") && !rest.starts_with(char::is_alphabetic))
    else {
        return hold.to_owned();
    };
    match rest.trim_start_matches([':', '-', '–', ' ']) {
        "" => "Meeting".into(),
        rest => rest.strip_prefix("for ").map_or_else(|| capitalized(rest), |name| format!("Meeting with {name}")),
    }
}
