//! `update_meeting`.

use super::{
    Audience, Missing, Plan, calendars, describe, details,
    find::{self, Found},
    guests, organizer, phrases,
    resemble::{Fit, Query},
    respond,
    scene::{Handled, Scene, Stop, ask},
};
use crate::{
    action::{Cleared, Details, Firmness, Response, Scope},
    calendar::{Edit, Occurrence, Patch, Person, Role},
    draft::{Names, Op, Update},
    language::{say, wording},
    words::folded,
};

pub(super) fn handle(input: &Update, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let Found { events, doubt } = find::to_change(&Op::Update(input.clone()), scene)?;
    let optional = details::optional(&input.details);
    let with_guests = |add, optional: Names| {
        let details = Details { optional_person: optional.into(), ..input.details.clone() };
        Op::Update(Update { add, details, ..input.clone() })
    };
    let calendar = events.first().and_then(|(event, _)| event.calendar.as_deref());
    // Someone who is a guest already needs no address.
    let is_a_guest = |name: &String| events.iter().all(|(event, _)| guest(name, event, scene).is_ok());
    let (listed, optional): (Vec<_>, Vec<_>) = optional.0.into_iter().partition(is_a_guest);
    let guests = guests::resolve([&input.add, &Names(optional)], calendar, &with_guests, scene)?;
    let (added, audience) = (&guests.people, scene.audience());
    let mut whole = Plan { doubt, ..Plan::default() };
    for (event, scope) in events {
        // To a guest, "mark it as tentative" is an answer.
        let only_tentative = Details { status: Some(Firmness::Tentative), ..Details::default() };
        if matches!(event.role, Role::Guest(_))
            && *input == (Update { event: input.event.clone(), details: only_tentative, ..Update::default() })
        {
            let patch = Patch { answer: Some(Response::Tentative), ..Patch::default() };
            whole.absorb(respond::plan(&event, scope, patch, Op::Update(input.clone()), scene)?);
            continue;
        }
        if concerns_the_guests(input) {
            organizer::check_may(&event, false)?;
        }
        let is_new = |person: &&Person| {
            let known =
                scene.agenda.contacts(person.name.as_deref().filter(|_| person.address.is_none()).unwrap_or(""));
            let is_listed =
                |guest: &Person| guest == *person || has_the_address_of(guest, person) || known.contains(guest);
            !event.people.iter().any(is_listed)
        };
        let patch = Patch {
            title: input.title.clone(),
            location: input.place.clone(),
            add_people: added.iter().filter(is_new).cloned().collect(),
            remove_people: input.remove.iter().map(|name| guest(name, &event, scene)).collect::<Result<_, _>>()?,
            optional: [
                listed.iter().map(|name| guest(name, &event, scene)).collect::<Result<_, _>>()?,
                guests.optional.clone(),
            ]
            .concat(),
            remove_reminders: phrases::reminders(&input.remove_reminders)?,
            cleared: input.cleared,
            calendar: input.calendar.as_deref().map(|name| calendars::of_event(name).unwrap_or_default()),
            ..details::patch(&input.details, &input.reminders)?
        };
        let patch = needed(patch, &event, audience)?;
        // A series is on one calendar.
        let scope = if patch.calendar.is_some() && event.recurrence_id.is_some() { Scope::Series } else { scope };
        if patch.title.iter().chain(&patch.location).any(|value| begins_inside(value, &event.title)) {
            return ask(Missing::Command, wording!(where_text_begins));
        }
        if patch == Patch::default() {
            let title = audience.title(&event);
            return ask(
                Missing::Command,
                if added.is_empty() { wording!(what_should_change, title) } else { wording!(guests_already, title) },
            );
        }
        let what =
            format!("{}: {}{}", audience.event(&event), changes(&patch, audience), audience.scope(&event, scope));
        let invitations = guests::invitations(&patch.add_people, event.calendar.as_deref(), scene);
        let resolved = Update { event: find::resolved(&input.event, &event, scene.zone()), ..input.clone() };
        let mut plan = scene.plan(
            Edit::Update(event, scope, patch),
            |done| wording!(update, done, what = &what),
            Op::Update(resolved),
        )?;
        plan.report += &invitations;
        whole.absorb(plan);
    }
    guests.hold(&mut whole);
    Ok(Handled::Changes(Box::new(whole), guests.without))
}

/// Whether it changes more than what each guest keeps for themselves: reminders, privacy and free time.
fn concerns_the_guests(input: &Update) -> bool {
    let Update { event, reminders, remove_reminders, .. } = input.clone();
    let Details { visibility, show_as, .. } = input.details;
    let details = Details { visibility, show_as, ..Details::default() };
    let cleared = input.cleared.filter(|&cleared| cleared == Cleared::Reminders);
    *input != Update { event, reminders, remove_reminders, details, cleared, ..Update::default() }
}

/// `patch`, less the removal of what it replaces and the event lacks. To remove only that is a question.
fn needed(mut patch: Patch, event: &Occurrence, audience: Audience<'_>) -> Result<Patch, Stop> {
    let title = describe::quoted(&event.title);
    if let Some(&before) = patch.remove_reminders.iter().find(|before| !event.reminders.contains(before)) {
        return ask(Missing::Command, wording!(has_no_reminder, title, before = audience.length(before)));
    }
    if patch.calendar.as_deref() == Some(event.calendar.as_deref().unwrap_or_default()) {
        return ask(Missing::Command, wording!(on_that_calendar, title));
    }
    let lacked = patch.cleared.take_if(|cleared| match cleared {
        Cleared::Reminders => event.reminders.is_empty(),
        Cleared::Description => event.notes.is_none(),
        Cleared::Link => event.link.is_none(),
        Cleared::Location => event.location.is_none(),
    });
    if lacked.is_some() && patch == Patch::default() {
        return ask(Missing::Command, wording!(none_to_remove, title));
    }
    Ok(patch)
}

/// Whether a value opens with the end of a title: "rename Flight to Oslo to Trip" was cut at the wrong "to".
fn begins_inside(value: &str, title: &str) -> bool {
    value.split_once(" to ").is_some_and(|(start, _)| folded(title).contains(&format!(" to {}", folded(start))))
}

/// The one guest of `event` who goes by `name`.
fn guest(name: &str, event: &Occurrence, scene: &Scene<'_>) -> Result<Person, Stop> {
    let (given, query) = (guests::with_address(name), Query::new(None, &[name.to_owned()], scene.cues.language));
    let fits = |guest: &&Person| match &given {
        Some(given) => has_the_address_of(guest, given),
        None => !query.is_generic() && query.fit("", std::slice::from_ref(guest), None, &|_| false) >= Fit::Close,
    };
    let (name, title) = (describe::plain(name), describe::quoted(&event.title));
    match event.people.iter().filter(fits).collect::<Vec<_>>().as_slice() {
        [guest] => Ok((*guest).clone()),
        [] => ask(Missing::Command, wording!(not_a_guest, name, title)),
        _ => ask(Missing::Command, wording!(several_guests, name, title)),
    }
}

fn has_the_address_of(guest: &Person, person: &Person) -> bool {
    guest.address.as_ref().zip(person.address.as_ref()).is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
}

fn changes(patch: &Patch, audience: Audience<'_>) -> String {
    let language = audience.language;
    let [added, removed] =
        [&patch.add_people, &patch.remove_people].map(|people| (!people.is_empty()).then(|| audience.people(people)));
    let calendar =
        patch.calendar.as_deref().map(|name| describe::plain(if name.is_empty() { calendars::MAIN } else { name }));
    let changes = [
        patch.title.as_ref().map(|title| say!(language, now_called, title = describe::quoted(title))),
        patch.location.as_ref().map(|place| say!(language, at_place, place = describe::plain(place))),
        added.map(|people| say!(language, people_added, people)),
        removed.map(|people| say!(language, people_removed, people)),
        calendar.map(|name| say!(language, now_on, calendar = wording!(on_calendar, name))),
    ];
    changes.into_iter().flatten().chain(details::changes(patch, audience)).collect::<Vec<_>>().join(", ")
}
