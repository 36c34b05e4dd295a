//! `update_meeting`.

use super::{
    Missing, Plan, describe,
    find::{self, Found},
    guests, organizer, phrases,
    resemble::{Fit, Query},
    scene::{Handled, Scene, Stop, ask},
};
use crate::{
    calendar::{Edit, Occurrence, Patch, Person},
    draft::{Op, Update},
    when::Amount,
    words::folded,
};

pub(super) fn handle(input: &Update, scene: &Scene<'_>) -> Result<Handled, Stop> {
    let Found { events, doubt } = find::to_change(&Op::Update(input.clone()), scene)?;
    let with_guests = |add| Op::Update(Update { add, ..input.clone() });
    let guests = guests::resolve(&input.add, &with_guests, scene)?;
    let added = &guests.people;
    let mut whole = Plan { doubt, ..Plan::default() };
    for (event, scope) in events {
        if input.title.is_some() || input.place.is_some() || !input.add.is_empty() || !input.remove.is_empty() {
            organizer::check_may("change it", &event)?;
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
            remove_people: input.remove.iter().map(|name| guest(name, &event)).collect::<Result<_, _>>()?,
            reminder: phrases::reminder(&input.reminder)?,
            ..Patch::default()
        };
        if patch.title.iter().chain(&patch.location).any(|value| begins_inside(value, &event.title)) {
            return ask(Missing::Command, "I cannot tell where the new text begins. Please put it in quotes.");
        }
        if patch == Patch::default() {
            let already = if added.is_empty() { "" } else { "They are guests already. " };
            return ask(Missing::Command, format!("{already}What should change about {}?", describe::title(&event)));
        }
        let what =
            format!("{}: {}{}", describe::event(&event, scene.zone()), changes(&patch), describe::scope(&event, scope));
        let invitations = guests::invitations(&patch.add_people, scene);
        let resolved = Update { event: find::resolved(&input.event, &event, scene.zone()), ..input.clone() };
        let mut plan =
            scene.plan(Edit::Update(event, scope, patch), ["Update", "Updated"], &what, Op::Update(resolved))?;
        plan.report += &invitations;
        whole.absorb(plan);
    }
    guests.hold(&mut whole, scene);
    Ok(Handled::Changes(Box::new(whole), guests.without))
}

/// Whether a value opens with the end of a title: "rename Flight to Oslo to Trip" was cut at the wrong "to".
fn begins_inside(value: &str, title: &str) -> bool {
    value.split_once(" to ").is_some_and(|(start, _)| folded(title).contains(&format!(" to {}", folded(start))))
}

/// The one guest of `event` who goes by `name`.
fn guest(name: &str, event: &Occurrence) -> Result<Person, Stop> {
    let (given, query) = (guests::with_address(name), Query::new(None, &[name.to_owned()]));
    let fits = |guest: &&Person| match &given {
        Some(given) => has_the_address_of(guest, given),
        None => !query.is_generic() && query.fit("", std::slice::from_ref(guest), None, &|_| false) >= Fit::Close,
    };
    let (name, title) = (describe::plain(name), describe::quoted(&event.title));
    match event.people.iter().filter(fits).collect::<Vec<_>>().as_slice() {
        [guest] => Ok((*guest).clone()),
        [] => ask(Missing::Command, format!("{name} is not a guest of {title}.")),
        _ => ask(
            Missing::Command,
            format!("{title} has several guests called {name}. Please give the full name, or the address."),
        ),
    }
}

fn has_the_address_of(guest: &Person, person: &Person) -> bool {
    guest.address.as_ref().zip(person.address.as_ref()).is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
}

fn changes(patch: &Patch) -> String {
    let people = |people: &[Person], what| (!people.is_empty()).then(|| format!("{} {what}", describe::people(people)));
    let changes = [
        patch.title.as_ref().map(|title| format!("called {}", describe::quoted(title))),
        patch.location.as_ref().map(|place| format!("at {}", describe::plain(place))),
        people(&patch.add_people, "added"),
        people(&patch.remove_people, "removed"),
        patch.reminder.map(|before| format!("a reminder {} before", Amount::from(before))),
    ];
    changes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
