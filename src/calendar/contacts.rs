//! The user's address book.

use std::{fs, path::Path};

use calcard::{
    Entry, Parser,
    vcard::{VCard, VCardEntry, VCardParameterName, VCardProperty, VCardValue},
};
use encoding_rs::{Encoding, UTF_8};

use super::{
    Notice, Person,
    ical::{guests, text},
    store::disk,
};
use crate::{Result, error::usage, when::Zone};

/// All that is read of a card, so that nothing else in it can spoil it.
const USED: [&str; 6] = ["VERSION", "FN", "N", "NICKNAME", "EMAIL", "TZ"];

/// People with a known address.
#[derive(Debug, Clone, Default)]
pub struct Contacts {
    people: Vec<Contact>,
    /// Names each file that has a card which cannot be read.
    faults: Vec<String>,
}

#[derive(Debug, Clone)]
struct Contact {
    person: Person,
    /// The words of the name and nicknames.
    words: Vec<String>,
    zone: Option<Zone>,
}

impl Contacts {
    /// Reads a vCard file, or each `.vcf` file in a folder. Of a card's addresses, the preferred one counts.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let unusable = |path: &Path, cause: &dyn ToString| {
            let (path, cause) = (path.display(), cause.to_string());
            usage(format!(
                "cannot read the contacts in {path}: {cause}; name a vCard file in UTF-8, or a folder of them"
            ))
        };
        let files = if path.is_dir() { disk::list(path, "vcf") } else { Ok(vec![path.to_owned()]) };
        let mut contacts = Self::default();
        for file in files.map_err(|error| unusable(path, &error))? {
            let cards = cards(&fs::read(&file).map_err(|error| unusable(&file, &error))?);
            let cause = "a card is damaged, or does not end with END:VCARD";
            if file == path && !cards.is_empty() && cards.iter().all(Option::is_none) {
                return Err(unusable(&file, &cause));
            }
            contacts
                .faults
                .extend(cards.iter().any(Option::is_none).then(|| format!("in {}, {cause}", file.display())));
            contacts.people.extend(cards.iter().flatten().filter_map(Contact::read));
        }
        Ok(contacts)
    }

    /// An address book of these people.
    pub(crate) fn of(people: impl Iterator<Item = Person>) -> Self {
        Self {
            people: people.map(|person| Contact { words: name_words(&person), person, zone: None }).collect(),
            faults: Vec::new(),
        }
    }

    /// The people whose name or nickname holds all of `wanted`.
    pub(super) fn named<'a>(&'a self, wanted: &'a [String]) -> impl Iterator<Item = &'a Person> {
        self.people.iter().filter(|contact| holds(&contact.words, wanted)).map(|contact| &contact.person)
    }

    pub(super) fn holds(&self, person: &Person) -> bool {
        self.people.iter().any(|contact| contact.person == *person)
    }

    pub(super) fn zone_of(&self, person: &Person) -> Option<Zone> {
        self.people.iter().find(|contact| contact.person == *person)?.zone.clone()
    }

    /// Names the first file with a card that was left out.
    pub(super) fn notices(&self) -> Vec<Notice> {
        let others =
            if self.faults.len() > 1 { format!(", as in {} more", self.faults.len() - 1) } else { String::new() };
        let cause = self.faults.first().map(|fault| format!("{fault}{others}"));
        cause.map(|cause| Notice { key: cause.clone(), cause, is_relevant: false }).into_iter().collect()
    }
}

/// The cards of a file, with nothing in the place of one that cannot be read.
fn cards(bytes: &[u8]) -> Vec<Option<VCard>> {
    let (mut cards, mut open) = (Vec::new(), None::<String>);
    let mut lines = text::lines(bytes);
    while let Some(line) = lines.next() {
        let property = line.property();
        let head = property.head().trim_start_matches('\u{feff}').trim().to_ascii_uppercase();
        let name = head.split(';').next().and_then(|name| name.rsplit('.').next()).unwrap_or_default();
        let mut content = line.unfolded().into_owned();
        // Version 2.1 goes on after a final `=` without indenting the next line.
        while head.contains("QUOTED-PRINTABLE") && content.pop_if(|last| *last == b'=').is_some() {
            content.extend(lines.next().iter().flat_map(|next| next.unfolded().into_owned()));
        }
        match (name, &mut open) {
            ("BEGIN", _) => cards.extend(open.replace("BEGIN:VCARD\r\n".into()).map(|_| None)),
            ("END", Some(_)) => cards.extend(open.take().map(|card| parse(&(card + "END:VCARD\r\n")))),
            (_, Some(card)) if USED.contains(&name) => {
                let declared = property.param("CHARSET").and_then(|label| Encoding::for_label(label.as_bytes()));
                card.extend([&declared.unwrap_or(UTF_8).decode(&content).0, "\r\n"]);
            }
            _ => {}
        }
    }
    if open.is_some() || cards.is_empty() && !UTF_8.decode(bytes).0.trim().is_empty() {
        cards.push(None);
    }
    cards
}

fn parse(card: &str) -> Option<VCard> {
    match Parser::new(card).entry() {
        Entry::VCard(card) => Some(card),
        _ => None,
    }
}

impl Contact {
    fn read(card: &VCard) -> Option<Self> {
        let values = |name| -> Vec<&str> {
            let values = card.entries.iter().filter(|entry| entry.name == name).flat_map(|entry| &entry.values);
            values.map(|value| VCardValue::as_text(value).unwrap_or_default().trim()).collect()
        };
        let mails = card.properties(&VCardProperty::Email);
        let mails =
            mails.filter_map(|mail| Some((rank(mail), guests::address(mail.values.first()?.as_text()?.trim())?)));
        let (_, address) = mails.min_by_key(|(rank, _)| *rank)?;
        // `N` has the family name first, then the given one.
        let parts =
            || values(VCardProperty::N).into_iter().take(2).rev().collect::<Vec<_>>().join(" ").trim().to_owned();
        let name = [values(VCardProperty::Fn).join(", "), parts()].into_iter().find(|name| !name.is_empty());
        let person = Person { name, address: Some(address.to_owned()) };
        let mut all = name_words(&person);
        all.extend(values(VCardProperty::Nickname).into_iter().flat_map(words));
        Some(Self { person, words: all, zone: values(VCardProperty::Tz).iter().find_map(|zone| zone.parse().ok()) })
    }
}

/// Lower is preferred. Version 4 has `PREF=1`, and earlier ones `TYPE=pref`.
fn rank(mail: &VCardEntry) -> u32 {
    let ranks = mail.params.iter().filter_map(|param| match param.name {
        VCardParameterName::Pref => Some(param.value.clone().into_text().parse().unwrap_or(1)),
        _ => param.value.as_text()?.eq_ignore_ascii_case("pref").then_some(1),
    });
    ranks.min().unwrap_or(u32::MAX)
}

/// The words of a name, in lower case.
pub(super) fn words(name: &str) -> Vec<String> {
    crate::words::folded_words(name).map(String::from).collect()
}

/// The words of a person's name, or else of the address before its `@`.
pub(super) fn name_words(person: &Person) -> Vec<String> {
    words(person.name.as_deref().or_else(|| person.address.as_deref()?.split('@').next()).unwrap_or_default())
}

/// Whether there are `wanted` words, and all are among `words`.
pub(super) fn holds(words: &[String], wanted: &[String]) -> bool {
    !wanted.is_empty() && wanted.iter().all(|word| words.contains(word))
}
