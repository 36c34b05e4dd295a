//! A case's calendar: written out as iCalendar, and read back as slots that can be compared.

use std::{
    collections::{BTreeSet, HashSet},
    fmt::Write,
};

use chrono::{DateTime, TimeDelta, Utc};

use super::case::Given;
use crate::{
    calendar::{Occurrence, escape, quote},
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
        self.people.iter().chain([&self.title]).any(|text| text.to_lowercase().contains(&name.to_lowercase()))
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

/// A line for each event, however many of its occurrences there are.
pub(super) fn describe_all(sign: char, slots: &[&Slot], zone: &Zone) -> Vec<String> {
    let line = |series: &[&Slot]| match series.len() {
        1 => format!("{sign} {}", series[0].describe(zone)),
        count => format!("{sign} {}, and {} more", series[0].describe(zone), count - 1),
    };
    slots.chunk_by(|one, next| one.uid == next.uid).map(line).collect()
}

/// Two versions of a calendar, without the events whose text is the same in both, unless they are `named`.
///
/// Expanding every series for years would take longer than all the rest of a replayed case.
pub(super) fn what_matters(texts: [&str; 2], named: &[String]) -> [String; 2] {
    let texts = texts.map(|text| text.replace("\r\n", "\n").replace("\n ", "").replace("\n\t", ""));
    let pieces = texts.each_ref().map(|text| pieces(text));
    let [before, after] = pieces.each_ref().map(|pieces| pieces.iter().collect::<HashSet<_>>());
    let mut kept: HashSet<_> = before.symmetric_difference(&after).map(|(uid, _)| *uid).collect();
    kept.extend(named.iter().map(|uid| Some(uid.as_str())).chain([None]));
    pieces.each_ref().map(|pieces| pieces.iter().filter(|(uid, _)| kept.contains(uid)).map(|(_, text)| *text).collect())
}

/// Each event with its UID, and what lies between them with none.
fn pieces(mut text: &str) -> Vec<(Option<&str>, &str)> {
    const END: &str = "\nEND:VEVENT";
    let mut pieces = Vec::new();
    while let Some(start) = text.find("\nBEGIN:VEVENT")
        && let Some(length) = text[start..].find(END)
    {
        let (event, rest) = text[start..].split_at(length + END.len());
        // An alarm may have a UID of its own, and a UID with an escape in it is not what a case would name.
        let own = event.lines().skip(2).take_while(|line| !line.starts_with("BEGIN:"));
        let uid = own.filter_map(|line| line.strip_prefix("UID:")).find(|uid| !uid.contains('\\'));
        pieces.extend([(None, &text[..start]), (uid, event)]);
        text = rest;
    }
    pieces.push((None, text));
    pieces
}

/// The event at each index has the UID `event-INDEX`. A guest given by name gets an address at example.com.
pub(super) fn to_ics(events: &[Given], zone: &Zone) -> String {
    let mut text = String::from("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//calagent//golden//EN\r\n");
    let mut line = |line: std::fmt::Arguments<'_>| _ = write!(text, "{line}\r\n");
    for (index, event) in events.iter().enumerate() {
        line(format_args!("BEGIN:VEVENT\r\nUID:event-{index}\r\nDTSTAMP:20000101T000000Z"));
        line(format_args!("SUMMARY:{}", escape(&event.title)));
        let start = event.start.at(zone);
        let end = start + TimeDelta::minutes(event.minutes.unwrap_or(60).into());
        for (name, instant, days) in [("DTSTART", start, 0), ("DTEND", end, event.days.unwrap_or(0))] {
            if event.days.is_some() {
                let day = zone.wall(start) + TimeDelta::days(days.into());
                line(format_args!("{name};VALUE=DATE:{}", day.format("%Y%m%d")));
            } else if zone.instant(zone.wall(instant)) == instant {
                line(format_args!("{name};TZID={zone}:{}", zone.wall(instant).format("%Y%m%dT%H%M%S")));
            } else {
                // The second pass through a repeated hour has no local name.
                line(format_args!("{name}:{}", instant.format("%Y%m%dT%H%M%SZ")));
            }
        }
        event.location.iter().for_each(|place| line(format_args!("LOCATION:{}", escape(place))));
        event.rrule.iter().for_each(|rule| line(format_args!("RRULE:{}", rule.replace(char::is_control, ""))));
        for name in &event.people {
            let address =
                name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric() && !"@+-_'".contains(letter), ".");
            let host = if address.contains('@') { "" } else { "@example.com" };
            line(format_args!("ATTENDEE;CN={}:mailto:{address}{host}", quote(name)));
        }
        line(format_args!("END:VEVENT"));
    }
    text + "END:VCALENDAR\r\n"
}
