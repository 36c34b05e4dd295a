//! From names to guests. An address is never invented.

use super::{
    Missing, describe,
    scene::{Ask, Scene, Stop},
};
use crate::{
    calendar::Person,
    draft::{Names, Op},
};

/// The people with these names. `with` gives the step as it would be with other names.
pub(super) fn resolve(names: &Names, with: &dyn Fn(Names) -> Op, scene: &Scene<'_>) -> Result<Vec<Person>, Stop> {
    let mut people = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let is_address = !name.contains(char::is_whitespace)
            && name.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'));
        let mut known = if is_address { Vec::new() } else { scene.agenda.contacts(name) };
        let person = match known.len() {
            _ if is_address => Person { name: None, address: Some(name.into()) },
            1 => known.remove(0),
            // Where no mail goes out, the name alone is right whoever is meant.
            2.. if scene.agenda.sends_invitations() => {
                let choice = |person: &Person| {
                    let mut names = names.clone();
                    names.0[index].clone_from(person.address.as_ref().unwrap_or(name));
                    (format!("{} <{}>", person.label(), names[index]), with(names))
                };
                let (message, choices) =
                    (format!("Which {name} do you mean?"), known.iter().take(6).map(choice).collect());
                return Err(Stop::Ask(Ask { missing: Missing::Person, message, choices }));
            }
            _ => Person { name: Some(name.into()), address: None },
        };
        if !people.contains(&person) {
            people.push(person);
        }
    }
    Ok(people)
}

/// Says truthfully who is invited, as sentences to follow a report.
pub(super) fn invitations(people: &[Person], scene: &Scene<'_>) -> String {
    let (mailed, unmailed): (Vec<_>, Vec<_>) =
        people.iter().partition(|person| person.address.is_some() && scene.agenda.sends_invitations());
    let sentence = |opening: &str, people: Vec<&Person>| match describe::list(people.into_iter().map(Person::label)) {
        names if names.is_empty() => names,
        names => format!(" {opening} {names}."),
    };
    sentence("The server mails an invitation to", mailed) + &sentence("No invitation goes to", unmailed)
}
