//! One change to one UID, as stores take it and the journal keeps it.

use std::ops::RangeInclusive;

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    Error, ErrorKind, Result,
    calendar::{
        Person,
        ical::{alarm, component::Component, document::Document, guests, text, text::digest},
    },
};

/// Lines that record a revision without being part of it.
const STAMPS: [&str; 3] = ["DTSTAMP", "LAST-MODIFIED", "SEQUENCE"];
/// Properties whose values outlast a server's rewriting, and of which an edit changes at least one.
const ESSENTIALS: [&str; 14] = [
    "DTSTART",
    "DTEND",
    "SUMMARY",
    "LOCATION",
    "RECURRENCE-ID",
    "EXDATE",
    "RRULE",
    "ATTENDEE",
    "ACTION",
    "DESCRIPTION",
    "URL",
    "CLASS",
    "TRANSP",
    "STATUS",
];
/// Values that a server may spell out or leave unsaid.
const DEFAULTS: [&str; 3] = ["PUBLIC", "OPAQUE", "CONFIRMED"];

/// A change to all the events of one UID.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    /// The UID.
    pub uid: String,
    /// The file name or URL path, where a store has one for each event. Some servers cannot find an event by UID.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub href: Option<String>,
    /// The store's version of `before`, such as an ETag. For a new event that has been stored, that of `after`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// A `VCALENDAR` with the events as they must still be. Unset, there must be none.
    pub before: Option<String>,
    /// A `VCALENDAR` with the events as they will be, and any zones that they bring. Unset, they are removed.
    pub after: Option<String>,
    /// The UID that came next in the file, so that a removed event goes back to its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub precedes: Option<String>,
    /// The name of the calendar that it is for, unless that is the main one. A store passes it on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calendar: Option<String>,
}

impl Write {
    /// The write that takes this one back. It conflicts unless the event's content is as this one left it.
    pub fn inverse(&self) -> Self {
        let version = self.version.clone().filter(|_| self.before.is_none());
        Self { version, before: self.after.clone(), after: self.before.clone(), ..self.clone() }
    }

    /// The same with a `SEQUENCE` above any that guests have been sent, who would ignore an older one.
    pub(crate) fn as_a_new_revision(&self) -> Result<Self> {
        let [before, after] = self.sides()?.map(|side| side.components(&self.uid));
        // A cancellation went out with the next number.
        let sequence = before.iter().chain(&after).map(Component::sequence).max().unwrap_or(0).saturating_add(2);
        let raised = after.iter().fold(self.after.clone(), |text, event| {
            let mut raised = event.clone();
            raised.set(&format!("SEQUENCE:{sequence}"));
            text.map(|text| text.replacen(event.as_str(), raised.as_str(), 1))
        });
        Ok(Self { after: raised, ..self.clone() })
    }

    /// `before` and `after`, indexed. One that is unset has no events.
    pub(in crate::calendar) fn sides(&self) -> Result<[Document; 2]> {
        let parse = |text: &Option<String>| Document::parse(text.clone().unwrap_or_default().into(), "the change");
        Ok([parse(&self.before)?, parse(&self.after)?])
    }

    /// The dates, as written, outside which the event will have no occurrence. A removed one has none.
    pub(crate) fn days(&self) -> Result<Option<RangeInclusive<NaiveDate>>> {
        let [_, after] = self.sides()?;
        Ok(after.item(&self.uid).map(|item| item.days.clone()))
    }

    /// Whom the server could not reach about the event as it stored it, each with the cause.
    pub(crate) fn undelivered(&self) -> impl Iterator<Item = (Person, String)> {
        let lines = self.after.iter().flat_map(|after| text::lines(after.as_bytes()));
        lines.filter_map(|line| guests::undelivered(&line.property()))
    }

    /// The name of a new file or resource for the event.
    pub(super) fn file_name(&self) -> String {
        let plain = self.uid.len() <= 100 && self.uid.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        format!("{}.ics", if plain { self.uid.clone() } else { digest(self.uid.as_bytes()) })
    }

    /// Fails unless `current` holds the event as `before` has it.
    pub(super) fn check(&self, current: &Document) -> Result<()> {
        let [before, _] = self.sides()?;
        if self.content(current) == self.content(&before) { Ok(()) } else { Err(self.conflict()) }
    }

    /// Whether its sides differ in no more than their stamps, order and folding.
    pub(in crate::calendar) fn changes_nothing(&self) -> bool {
        self.sides().is_ok_and(|[before, after]| self.content(&before) == self.content(&after))
    }

    /// Whether `current` holds this write's result, be it in a server's own spelling.
    pub(super) fn is_held_by(&self, current: &Document) -> Result<bool> {
        if self.before.is_none() || self.after.is_none() {
            return Ok(current.item(&self.uid).is_some() == self.after.is_some());
        }
        let [before, after] = self.sides()?;
        let content = self.content(current);
        let is_respelled = || content != self.content(&before) && self.resembles(current, &after);
        Ok(content == self.content(&after) || (self.before != self.after && is_respelled()))
    }

    /// Whether two versions of the event agree in all that we ever change.
    pub(super) fn resembles(&self, one: &Document, other: &Document) -> bool {
        let essentials = |line: &text::Line| {
            let property = line.property();
            if let Some(before) = alarm::lead_time(&property) {
                return Some(before.to_string().into_bytes());
            }
            let name = ESSENTIALS.iter().find(|name| property.is(name) && !DEFAULTS.contains(&property.value()))?;
            let mut parts: Vec<_> = property.text().to_lowercase().split(';').map(str::to_owned).collect();
            parts.sort();
            Some(format!("{name}:{}", parts.concat()).into_bytes())
        };
        self.summarize(one, essentials) == self.summarize(other, essentials)
    }

    /// The event's lines, whatever their order, folding and quoting.
    fn content(&self, document: &Document) -> Vec<Vec<Vec<u8>>> {
        self.summarize(document, |line| {
            let property = line.property();
            let spelled = match alarm::lead_time(&property) {
                Some(before) => before.to_string(),
                None if property.param("TZID").is_some() => {
                    format!("{}:{}", property.plain_params(), property.value().trim_end_matches('Z'))
                }
                None => format!("{}:{}", property.plain_params(), property.text()),
            };
            (!STAMPS.iter().any(|name| property.is(name))).then(|| spelled.into_bytes())
        })
    }

    fn summarize(&self, document: &Document, keep: impl Fn(&text::Line) -> Option<Vec<u8>>) -> Vec<Vec<Vec<u8>>> {
        let blocks = document.blocks_of(&self.uid);
        let mut events: Vec<Vec<_>> =
            blocks.map(|block| text::lines(block).filter_map(|line| keep(&line)).collect()).collect();
        events.iter_mut().for_each(|lines| lines.sort());
        events.sort();
        events
    }

    /// The error for an event that is not as `before` says.
    pub(super) fn conflict(&self) -> Error {
        let text = self.before.as_ref().or(self.after.as_ref()).map_or("", String::as_str);
        let title = text::lines(text.as_bytes()).map(|line| line.property()).find(|property| property.is("SUMMARY"));
        let title = title.map_or_else(|| self.uid.clone(), |title| title.text());
        let cause = if self.before.is_some() { "has been changed or removed meanwhile" } else { "is there already" };
        Error::new(
            ErrorKind::Conflict,
            format!("{title:?} {cause}, so nothing was written; look at it, then ask again"),
        )
    }
}

/// A server that takes one event at a time.
#[async_trait]
pub(super) trait Stepwise: Sync {
    /// A write that has been checked against the server's present version.
    type Change: Send;

    async fn plan(&self, write: &Write) -> Result<Self::Change>;

    /// Gives the write as it was stored.
    async fn commit(&self, change: Self::Change) -> Result<Write>;

    async fn all_or_none(&self, writes: &[Write]) -> Result<Vec<Write>> {
        // All are checked first, because taking one back may mail its guests again.
        let mut changes = Vec::new();
        for write in writes {
            changes.push(self.plan(write).await?);
        }
        let mut stored: Vec<Write> = Vec::new();
        for change in changes {
            match self.commit(change).await {
                Ok(write) => stored.push(write),
                Err(cause) if cause.kind == ErrorKind::OutcomeUnknown => return Err(cause),
                Err(cause) => {
                    for write in stored.iter().rev() {
                        let undo = async { self.commit(self.plan(&write.inverse()).await?).await };
                        undo.await.map_err(|undoing| half_done(&cause, &undoing))?;
                    }
                    return Err(cause);
                }
            }
        }
        Ok(stored)
    }
}

/// The error for writes of which only some could be taken back after `cause`.
pub fn half_done(cause: &Error, undoing: &Error) -> Error {
    let message = format!("only part of the change was stored ({cause}), and taking it back failed ({undoing})");
    Error::new(ErrorKind::OutcomeUnknown, message)
}
