//! A calendar as slots that can be compared.

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};

use crate::{
    calendar::Occurrence,
    when::{Span, Zone},
};

/// One occurrence of an event.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub uid: String,
    pub start: DateTime<Utc>,
    pub minutes: i64,
    pub all_day: bool,
    pub title: String,
    pub location: Option<String>,
    /// Each guest's name and address.
    pub people: Vec<String>,
    /// Unset, it is the main one.
    pub calendar: Option<String>,
}

pub(super) type Slots = BTreeSet<Slot>;

impl Slot {
    pub fn of(occurrence: Occurrence, zone: &Zone) -> Self {
        let Occurrence { uid, title, span, people, location, calendar, .. } = occurrence;
        let window = span.window(zone);
        let guests = people.into_iter().map(|person| match (person.name, person.address) {
            (Some(name), Some(address)) => format!("{name} <{address}>"),
            (name, address) => name.or(address).unwrap_or_default(),
        });
        let mut people: Vec<_> = guests.collect();
        people.sort();
        let (minutes, all_day) = ((window.end - window.start).num_minutes(), matches!(span, Span::Days { .. }));
        Self { uid, start: window.start, minutes, all_day, title, location, people, calendar }
    }

    pub fn place(&self) -> &str {
        self.location.as_deref().unwrap_or_default()
    }

    /// Whether these are its guests and nobody else is. A name may be part of a guest's, in whole words.
    pub fn has_guests(&self, names: &[String]) -> bool {
        // Longer names choose first, so that "Sam" does not take the only "Sam Lee".
        let (mut names, mut guests) = (Vec::from_iter(names), Vec::from_iter(&self.people));
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let mut take = |name: &str| guests.iter().position(|guest| is_called(guest, name)).map(|at| guests.remove(at));
        names.len() == self.people.len() && names.iter().all(|name| take(name).is_some())
    }

    pub fn describe(&self, zone: &Zone) -> String {
        let start = zone.wall(self.start).format("%a %Y-%m-%d %H:%M");
        let mut text = format!("{:?} {start}, {} min", self.title, self.minutes);
        if !self.people.is_empty() {
            text += &format!(", with {}", self.people.join(" and "));
        }
        text.extend(self.calendar.iter().map(|calendar| format!(", on {calendar}")));
        if let Some(location) = &self.location {
            text += &format!(", at {location}");
        }
        text
    }
}

/// Whether a guest has this address, or a name with these words.
pub(super) fn is_called(guest: &str, name: &str) -> bool {
    let words = |text: &str, is_part: fn(char) -> bool| {
        Vec::from_iter(
            text.to_lowercase().split(|letter| !is_part(letter)).filter(|word| !word.is_empty()).map(String::from),
        )
    };
    let (is_part, guest): (fn(char) -> bool, _) = match name.contains('@') {
        true => (|letter| !letter.is_whitespace() && !"<>".contains(letter), guest),
        false => (char::is_alphanumeric, guest.split('@').next().unwrap_or_default()),
    };
    let (own, wanted) = (words(guest, is_part), words(name, is_part));
    !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
}

/// Whether the text holds the words, in any letter case.
pub(super) fn has(text: &str, words: &str) -> bool {
    text.to_lowercase().contains(&words.to_lowercase())
}

/// A line for each event, however many of its occurrences there are.
pub(super) fn describe_all(sign: char, slots: &[&Slot], zone: &Zone) -> Vec<String> {
    let line = |series: &[&Slot]| match series.len() {
        1 => format!("{sign} {}", series[0].describe(zone)),
        count => format!("{sign} {}, and {} more", series[0].describe(zone), count - 1),
    };
    slots.chunk_by(|one, next| one.uid == next.uid).map(line).collect()
}
