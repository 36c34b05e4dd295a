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
}

pub(super) type Slots = BTreeSet<Slot>;

impl Slot {
    pub fn of(occurrence: Occurrence, zone: &Zone) -> Self {
        let Occurrence { uid, title, span, people, location, .. } = occurrence;
        let window = span.window(zone);
        let guests = people.into_iter().map(|person| match (person.name, person.address) {
            (Some(name), Some(address)) => format!("{name} <{address}>"),
            (name, address) => name.or(address).unwrap_or_default(),
        });
        let mut people: Vec<_> = guests.collect();
        people.sort();
        let (minutes, all_day) = ((window.end - window.start).num_minutes(), matches!(span, Span::Days { .. }));
        Self { uid, start: window.start, minutes, all_day, title, location, people }
    }

    pub fn place(&self) -> &str {
        self.location.as_deref().unwrap_or_default()
    }

    /// Whether the title or a guest holds this name or address.
    pub fn names(&self, name: &str) -> bool {
        self.people.iter().chain([&self.title]).any(|text| has(text, name))
    }

    pub fn describe(&self, zone: &Zone) -> String {
        let start = zone.wall(self.start).format("%a %Y-%m-%d %H:%M");
        let mut text = format!("{:?} {start}, {} min", self.title, self.minutes);
        if !self.people.is_empty() {
            text += &format!(", with {}", self.people.join(" and "));
        }
        if let Some(location) = &self.location {
            text += &format!(", at {location}");
        }
        text
    }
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
