//! From names to guests. An address is never invented.

use super::{
    Missing, Plan, describe,
    scene::{Ask, Scene, Stop},
};
use crate::{
    calendar::{Person, Sender},
    draft::{Names, Op},
    language::{say, wording},
    words::capitalized,
};

/// The people that some names stand for.
pub(super) struct Guests {
    pub people: Vec<Person>,
    /// Those of them who need not come.
    pub optional: Vec<Person>,
    /// Whether an invitation would go to an address that was inferred.
    mails: bool,
    /// The words that say which names took their address from another event.
    inferred: Option<String>,
    /// The offer to go without those addresses.
    pub without: Option<Ask>,
}

impl Guests {
    /// Has a plan show each address that the user has not given, and wait. Where mail would go to it, that is a guess.
    pub fn hold(&self, plan: &mut Plan) {
        let Some(inferred) = &self.inferred else { return };
        let source = inferred.clone();
        if self.mails {
            plan.doubt = Some(source);
        } else {
            let caution = format!("{}.", capitalized(&source));
            plan.report = format!("{} {caution}", plan.report);
            plan.cautions.push(caution);
        }
    }
}

/// The people with the `required` and `optional` names, for an event on `calendar`. `with` gives the step as it would
/// be with other names.
pub(super) fn resolve(
    [required, optional]: [&Names; 2],
    calendar: Option<&str>,
    with: &dyn Fn(Names, Names) -> Op,
    scene: &Scene<'_>,
) -> Result<Guests, Stop> {
    let (names, mut mails) = (Names([&required[..], optional].concat()), false);
    let with = |mut names: Names| {
        let optional = Names(names.0.split_off(required.len()));
        with(names, optional)
    };
    let (mut people, mut optional, mut inferred, mut bare) = (Vec::new(), Vec::new(), Vec::new(), names.clone());
    for (index, name) in names.iter().enumerate().filter(|(_, name)| !scene.agenda.is_owner(name)) {
        let given = with_address(name);
        let known = if given.is_some() { Vec::new() } else { scene.agenda.contacts(name) };
        let person = match known.as_slice() {
            [person] if scene.agenda.is_in_address_book(person) => person.clone(),
            [person] => {
                mails |= scene.agenda.invites(person, calendar);
                bare.0[index].push_str(" <>");
                inferred.push(say!(
                    scene.language(),
                    name_as,
                    name = describe::plain(name),
                    person = describe::addressed(person)
                ));
                person.clone()
            }
            [_, second, ..] if scene.agenda.invites(second, calendar) || scene.agenda.is_in_address_book(second) => {
                let choice = |person: &Person| {
                    let mut names = names.clone();
                    names.0[index].clone_from(person.address.as_ref().unwrap_or(name));
                    (describe::addressed(person), with(names))
                };
                let message = wording!(which_person, name = describe::plain(name));
                let choices = known.iter().take(6).map(choice).collect();
                return Err(Stop::Ask(Ask { missing: Missing::Person, message, choices }));
            }
            // Where no mail goes out, the name alone is right whoever is meant.
            _ => given.unwrap_or_else(|| Person { name: Some(name.into()), address: None }),
        };
        optional.extend((index >= required.len()).then(|| person.clone()));
        if !people.contains(&person) {
            people.push(person);
        }
    }
    let inferred = (!inferred.is_empty())
        .then(|| say!(scene.language(), address_from_event, people = scene.language().list(&inferred)));
    let choices = vec![(say!(scene.language(), name_alone), with(bare))];
    let without = inferred.as_ref().map(|_| Ask { missing: Missing::Person, message: wording!(or_choose), choices });
    Ok(Guests { people, optional, mails, inferred, without })
}

/// The people whose time is to be looked at, who get no mail.
pub(super) fn to_look_up(names: &Names, with: &dyn Fn(Names) -> Op, scene: &Scene<'_>) -> Result<Vec<Person>, Stop> {
    Ok(resolve([names, &Names::default()], None, &|names, _| with(names), scene)?.people)
}

/// The person of an address, of `Name <address>`, or of `Name <>`, who is to have none.
pub(super) fn with_address(text: &str) -> Option<Person> {
    let (name, address) = text.trim_end_matches('>').rsplit_once('<').unwrap_or(("", text));
    let (name, address) = (name.trim_matches([' ', '"']), address.trim());
    if address.is_empty() && !name.is_empty() {
        return Some(Person { name: Some(name.into()), address: None });
    }
    let (user, host) = address.split_once('@').filter(|_| !address.contains(char::is_whitespace))?;
    let name = (!name.is_empty()).then(|| name.to_owned());
    (!user.is_empty() && host.contains('.')).then(|| Person { name, address: Some(address.into()) })
}

/// Says truthfully who is invited, as sentences to follow a report.
pub(super) fn invitations(people: &[Person], calendar: Option<&str>, scene: &Scene<'_>) -> String {
    let (mailed, unmailed): (Vec<_>, Vec<_>) = people.iter().partition(|person| scene.agenda.invites(person, calendar));
    let [mailed, unmailed] =
        [mailed, unmailed].map(|people| Some(scene.audience().people(people)).filter(|names| !names.is_empty()));
    let (language, by_server) = (scene.language(), scene.agenda.sender(calendar) == Some(Sender::Server));
    let mailed = mailed
        .map(|names| if by_server { say!(language, server_invites, names) } else { say!(language, we_invite, names) });
    describe::after(" ", mailed.into_iter().chain(unmailed.map(|names| say!(language, nobody_invites, names))))
}
