//! The user's address book.

use std::{fs, path::Path};

use calcard::{
    Entry, Parser,
    vcard::{VCard, VCardEntry, VCardParameterName, VCardProperty, VCardValue},
};

use super::{
    Person,
    ical::{guests, text},
    store::disk,
};
use crate::{Error, ErrorKind, Result};

/// People with a known address.
#[derive(Debug, Clone, Default)]
pub struct Contacts(Vec<Contact>);

#[derive(Debug, Clone)]
struct Contact {
    person: Person,
    /// The words of the name and nicknames.
    words: Vec<String>,
}

impl Contacts {
    /// Reads a vCard file, or each `.vcf` file in a folder. Of a card's addresses, the preferred one counts.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let unusable = |path: &Path, cause: &dyn ToString| {
            let (path, cause) = (path.display(), cause.to_string());
            Error::new(
                ErrorKind::Usage,
                format!(
                    "cannot read the contacts in {path}: {cause}; name a whole vCard file in UTF-8, or a folder of them"
                ),
            )
        };
        let files = if path.is_dir() { disk::list(path, "vcf") } else { Ok(vec![path.to_owned()]) };
        let mut contacts = Self::default();
        for file in files.map_err(|error| unusable(path, &error))? {
            let text = fs::read_to_string(&file).map_err(|error| unusable(&file, &error))?;
            contacts.read(&text).map_err(|cause| unusable(&file, &cause))?;
        }
        Ok(contacts)
    }

    fn read(&mut self, cards: &str) -> Result<(), &'static str> {
        let cards = cards.replace('\u{feff}', "");
        let cards: String =
            cards.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\r\n"]).collect();
        let last = text::lines(cards.as_bytes()).last().map(|line| line.property());
        if last.is_some_and(|last| !(last.is("END") && last.value().eq_ignore_ascii_case("VCARD"))) {
            return Err("it does not end with END:VCARD");
        }
        let mut parser = Parser::new(&cards);
        loop {
            match parser.entry() {
                Entry::VCard(card) => self.0.extend(Contact::read(&card)),
                Entry::Eof => return Ok(()),
                _ => return Err("it holds something that is not a vCard"),
            }
        }
    }

    /// The people whose name or nickname holds all of `wanted`.
    pub(super) fn named<'a>(&'a self, wanted: &'a [String]) -> impl Iterator<Item = &'a Person> {
        self.0.iter().filter(|contact| holds(&contact.words, wanted)).map(|contact| &contact.person)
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
        Some(Self { person, words: all })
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
