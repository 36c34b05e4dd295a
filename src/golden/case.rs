//! A case as it is written: a clock, a calendar, commands and what each should do.

use std::{collections::BTreeMap, sync::Arc};

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use serde::{Deserialize, Deserializer, de::Error as _};

use crate::{
    Status,
    calendar::{Agenda, Contents, Occurrence, Person, Snapshot},
    when::{self, Context, Window, Zone},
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
    pub working_hours: Option<Hours>,
    #[serde(default)]
    pub contacts: Vec<Contact>,
    #[serde(default)]
    pub other_calendars: BTreeMap<String, Vec<Given>>,
    #[serde(default)]
    pub colleagues: BTreeMap<String, Vec<Given>>,
    /// Each turn's `expect` as it was written, for the reports.
    #[serde(skip)]
    pub expectations: Vec<serde_json::Value>,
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
        if let Some(Hours(starts, ends)) = self.working_hours {
            (context.preferences.work_starts, context.preferences.work_ends) = (starts, ends);
        }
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

/// When the working day starts and ends.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hours(pub NaiveTime, pub NaiveTime);

impl TryFrom<String> for Hours {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let hours = when::working_hours(&text).map(|(starts, ends)| Self(starts, ends));
        hours.ok_or_else(|| format!("{text:?} is not a part of one day such as 09:00-18:00"))
    }
}

/// Someone in the address book.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Contact(pub Person);

impl TryFrom<String> for Contact {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parts = text
            .trim()
            .strip_suffix('>')
            .and_then(|text| text.split_once('<'))
            .filter(|(_, address)| address.contains('@'));
        let (name, address) = parts.ok_or_else(|| format!("{text:?} is not like \"Ann Lee <ann@example.org>\""))?;
        Ok(Self(Person { name: Some(name.trim().into()), address: Some(address.trim().into()) }))
    }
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
    #[serde(rename = "escalate_issue")]
    Escalate,
    #[serde(rename = "none")]
    Nothing,
}

#[derive(Debug, Clone, Default, Deserialize)]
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
    #[serde(deserialize_with = "given")]
    pub people: Option<Vec<String>>,
    /// The other calendar that a new event belongs on.
    pub calendar: Option<String>,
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
    pub fn writes_nothing(&self) -> bool {
        matches!(self.action, Some(Kind::Nothing | Kind::Escalate)) || self.changes.as_ref().is_some_and(Vec::is_empty)
    }

    /// Whether an agent that writes nothing and tells nothing would meet it.
    pub fn is_met_by_doing_nothing(&self) -> bool {
        let wants_a_reply = self.action == Some(Kind::Escalate)
            || matches!(self.status, Some(Status::Answered | Status::Escalated))
            || self.offers_choices == Some(true)
            || self.lists.as_ref().is_some_and(|events| !events.is_empty())
            || !self.says.is_empty();
        if self.writes_nothing() { !wants_a_reply } else { self.may_ask }
    }

    /// The same without its checks of the reply.
    pub fn of_the_calendar(&self) -> Self {
        Self {
            status: None,
            says: Vec::new(),
            never_says: Vec::new(),
            offers_choices: None,
            lists: None,
            ..self.clone()
        }
    }

    /// The events that should change.
    pub fn events(&self) -> impl Iterator<Item = &EventName> {
        let changed = self.changes.iter().flatten().flat_map(|change| change.cancel.iter().chain(&change.update));
        self.event.iter().chain(changed)
    }
}

/// One of `cancel`, `update` and `create`, with its details.
#[derive(Debug, Clone, Default, Deserialize)]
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

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Created {
    pub start: Stamp,
    pub minutes: Option<i64>,
    pub title: Option<String>,
    pub location: Option<String>,
    pub email: Option<String>,
    pub calendar: Option<String>,
    #[serde(default, deserialize_with = "given")]
    pub people: Option<Vec<String>>,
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
    uid_in(MAIN, index)
}

/// What the UIDs of the main calendar begin with. Another's begin with its name.
pub(super) const MAIN: &str = "event";

pub(super) fn uid_in(calendar: &str, index: usize) -> String {
    format!("{calendar}-{index}")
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

/// An empty list differs from none.
fn given<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    one_or_more(deserializer).map(Some)
}
