//! A case as it is written: a clock, a calendar, commands and what each should do.

use std::sync::Arc;

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use serde::{Deserialize, Deserializer, de::Error as _};

use crate::{
    Status,
    calendar::{Agenda, Contents, Occurrence, Snapshot},
    when::{Context, Window, Zone},
};

/// How far from its clock a case's calendar is judged: far enough for any next leap day.
const SPAN: TimeDelta = TimeDelta::days(8 * 365);

#[derive(Debug, Deserialize)]
pub(super) struct Written {
    pub id: Option<String>,
    #[serde(default, deserialize_with = "one_or_more")]
    pub tags: Vec<String>,
    pub now: Stamp,
    #[serde(deserialize_with = "zone")]
    pub timezone: Zone,
    #[serde(default)]
    pub calendar: Vec<Given>,
    pub calendar_file: Option<String>,
    /// Whether plans that would wait are confirmed. They are, unless it says otherwise.
    pub yes: Option<bool>,
    pub day_first: Option<bool>,
    pub default_minutes: Option<u16>,
    pub command: String,
    pub expect: Expect,
    #[serde(default)]
    pub then: Vec<Turn>,
}

impl Written {
    pub fn turns(&self) -> impl Iterator<Item = (&str, &Expect)> {
        let later = self.then.iter().map(|turn| (turn.command.as_str(), &turn.expect));
        std::iter::once((self.command.as_str(), &self.expect)).chain(later)
    }

    pub fn context(&self) -> Context {
        let mut context = Context::new(self.now.at(&self.timezone), self.timezone.clone());
        context.preferences.day_first = self.day_first;
        if let Some(minutes) = self.default_minutes {
            context.preferences.length = TimeDelta::minutes(minutes.into());
        }
        context
    }

    pub fn window(&self) -> Window {
        let now = self.now.at(&self.timezone);
        now - SPAN..now + SPAN
    }

    /// What a calendar's text holds within the case's window.
    pub fn occurrences(&self, ics: &str) -> crate::Result<Vec<Occurrence>> {
        Snapshot::new(Contents::from_ics(ics)?, Vec::new(), Arc::default(), self.timezone.clone())
            .between(&self.window())
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Turn {
    pub command: String,
    pub expect: Expect,
}

/// An event that is there before the command.
#[derive(Debug, Deserialize)]
pub(super) struct Given {
    pub title: String,
    #[serde(default, deserialize_with = "one_or_more")]
    pub people: Vec<String>,
    pub start: Stamp,
    pub minutes: Option<u32>,
    /// Makes it last whole days.
    pub days: Option<u16>,
    pub location: Option<String>,
    pub rrule: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) enum Kind {
    #[serde(rename = "create_meeting")]
    Create,
    #[serde(rename = "reschedule_meeting")]
    Reschedule,
    #[serde(rename = "cancel_meeting")]
    Cancel,
    #[serde(rename = "none")]
    Nothing,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Expect {
    pub action: Option<Kind>,
    pub changes: Option<Vec<Change>>,
    pub may_ask: bool,

    pub event: Option<EventName>,
    pub occurrence: Option<Stamp>,
    #[serde(deserialize_with = "one_or_more")]
    pub start: Vec<Stamp>,
    pub window: Option<[Stamp; 2]>,
    /// The first starts of a new series.
    pub series: Vec<Stamp>,
    pub count: Option<usize>,
    pub minutes: Option<i64>,
    #[serde(deserialize_with = "one_or_more")]
    pub people: Vec<String>,
    pub title: Option<String>,
    #[serde(deserialize_with = "one_or_more")]
    pub title_has: Vec<String>,
    pub location: Option<String>,

    pub status: Option<Status>,
    #[serde(deserialize_with = "one_or_more")]
    pub says: Vec<String>,
    #[serde(deserialize_with = "one_or_more")]
    pub never_says: Vec<String>,
    pub offers_choices: Option<bool>,
    pub lists: Option<Vec<EventName>>,
    #[serde(deserialize_with = "one_or_more")]
    pub ics_has: Vec<String>,
    #[serde(rename = "why")]
    _why: serde::de::IgnoredAny,
}

impl Expect {
    /// The events that should change.
    pub fn events(&self) -> impl Iterator<Item = &EventName> {
        let changed = self.changes.iter().flatten().flat_map(|change| change.cancel.iter().chain(&change.update));
        self.event.iter().chain(changed)
    }
}

/// One of `cancel`, `update` and `create`, with its details.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Change {
    pub cancel: Option<EventName>,
    pub update: Option<EventName>,
    pub create: Option<Created>,
    pub occurrence: Option<Stamp>,
    pub from: Option<Stamp>,
    pub start: Option<Stamp>,
    pub minutes: Option<i64>,
    pub title: Option<String>,
    pub location: Option<String>,
    pub people: Option<Vec<String>>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Created {
    pub start: Stamp,
    pub minutes: Option<i64>,
    pub title: Option<String>,
    pub location: Option<String>,
    pub email: Option<String>,
    #[serde(default, deserialize_with = "one_or_more")]
    pub people: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "expected an index into `calendar`, or a UID")]
pub(super) enum EventName {
    Index(usize),
    Uid(String),
}

impl EventName {
    pub fn uid(&self) -> String {
        match self {
            Self::Index(index) => uid_at(*index),
            Self::Uid(uid) => uid.clone(),
        }
    }
}

/// The UID of the event at an index of a case's calendar.
pub(super) fn uid_at(index: usize) -> String {
    format!("event-{index}")
}

/// A time with an offset, or on the clocks of the case's zone.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) enum Stamp {
    Instant(DateTime<Utc>),
    Wall(NaiveDateTime),
}

impl Stamp {
    pub fn at(self, zone: &Zone) -> DateTime<Utc> {
        match self {
            Self::Instant(instant) => instant,
            Self::Wall(wall) => zone.instant(wall),
        }
    }
}

impl TryFrom<String> for Stamp {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let iso = text.trim().to_uppercase().replacen(' ', "T", 1);
        let instant = |form| DateTime::parse_from_str(&iso, form).map(|instant| Self::Instant(instant.to_utc()));
        let wall = |form| NaiveDateTime::parse_from_str(&iso, form).map(Self::Wall);
        DateTime::parse_from_rfc3339(&iso)
            .map(|instant| Self::Instant(instant.to_utc()))
            .or_else(|_| wall("%Y-%m-%dT%H:%M"))
            .or_else(|_| instant("%Y-%m-%dT%H:%M%#z"))
            .or_else(|_| wall("%Y-%m-%dT%H:%M:%S"))
            .or_else(|_| iso.parse().map(|day: NaiveDate| Self::Wall(day.and_time(NaiveTime::MIN))))
            .ok()
            .filter(|_| iso.find('-') == Some(4))
            .ok_or_else(|| format!("{text:?} is not a time; write it like 2027-06-09 14:30, or as RFC 3339"))
    }
}

fn zone<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Zone, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

/// An untagged enum would hide why an item is wrong.
fn one_or_more<'de, D: Deserializer<'de>, T: serde::de::DeserializeOwned>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let items = match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::Array(items) => items,
        item => vec![item],
    };
    items.into_iter().map(|item| serde_json::from_value(item).map_err(D::Error::custom)).collect()
}
