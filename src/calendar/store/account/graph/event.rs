//! An event of Microsoft Graph, version 1.0.

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{NAME, pattern::Recurrence};
use crate::{
    Result,
    action::Response,
    calendar::{
        Person,
        ical::{clock::Clock, time::Time},
        store::account::{
            entry::{Entry, Guest, cannot_hold, time_in, zone_name},
            provider::{Fields, object},
            whole::{Item, Start, Stored, with_clocks},
        },
    },
    when::{Window, Zone},
};

/// What is read of a series. Its cancelled and changed occurrences come only if they are asked for.
pub const SELECTED: &str = "id,type,seriesMasterId,iCalUId,transactionId,subject,body,location,start,end,isAllDay,\
    originalStart,originalStartTimeZone,originalEndTimeZone,recurrence,sensitivity,showAs,isReminderOn,\
    reminderMinutesBeforeStart,isCancelled,isOrganizer,organizer,attendees,responseStatus,onlineMeeting,categories,\
    importance,hideAttendees,cancelledOccurrences,exceptionOccurrences";
/// What a new event takes over from the one that it stands in for.
pub const EXTRAS: [&str; 3] = ["categories", "importance", "hideAttendees"];
/// What the `transactionId` of our events begins with. A mark of the try and the UID follow, with colons between.
pub const OURS: &str = "calagent:";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Event {
    pub id: String,
    #[serde(rename = "@odata.etag")]
    etag: Option<String>,
    #[serde(rename = "@removed")]
    pub removed: Option<Value>,
    pub series_master_id: Option<String>,
    r#type: Option<String>,
    #[serde(rename = "iCalUId")]
    ical_uid: Option<String>,
    transaction_id: Option<String>,
    subject: Option<String>,
    body: Value,
    location: Value,
    start: Option<When>,
    end: Option<When>,
    is_all_day: Option<bool>,
    original_start: Option<DateTime<Utc>>,
    original_start_time_zone: Option<String>,
    original_end_time_zone: Option<String>,
    recurrence: Option<Recurrence>,
    sensitivity: Option<String>,
    show_as: Option<String>,
    is_reminder_on: Option<bool>,
    reminder_minutes_before_start: Option<u32>,
    is_cancelled: Option<bool>,
    is_organizer: Option<bool>,
    organizer: Value,
    attendees: Option<Vec<Value>>,
    response_status: Value,
    online_meeting: Value,
    cancelled_occurrences: Option<Vec<String>>,
    exception_occurrences: Option<Vec<Event>>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct When {
    date_time: NaiveDateTime,
    time_zone: String,
}

/// The zone of an IANA or a Windows name.
pub fn zone(name: &str) -> Option<Zone> {
    match with_clocks(|clocks| clocks.named(name.trim_start_matches("tzone://Microsoft/"))) {
        Ok(Clock::Known(zone)) => Some(zone),
        _ => None,
    }
}

impl When {
    pub fn utc(instant: DateTime<Utc>) -> Self {
        Self { date_time: instant.naive_utc(), time_zone: "UTC".into() }
    }

    pub fn instant(&self) -> Option<DateTime<Utc>> {
        Some(if self.time_zone == "UTC" {
            self.date_time.and_utc()
        } else {
            zone(&self.time_zone)?.instant(self.date_time)
        })
    }

    fn of(time: &Time, repeats: bool) -> Result<Self> {
        let name = zone_name(time, repeats, NAME)?;
        let zone: Zone = name.parse()?;
        let wall = zone.wall(time.instant);
        // A wall clock shows one hour of the year twice.
        Ok(if zone.instant(wall) == time.instant {
            Self { date_time: wall, time_zone: name.into() }
        } else {
            Self::utc(time.instant)
        })
    }
}

/// The day whose midnight, somewhere, is at this time in UTC.
fn nearest_day(time: NaiveDateTime) -> Time {
    Time::day((time + TimeDelta::hours(13)).date())
}

fn text_of(body: &Value) -> String {
    let content = body["content"].as_str().unwrap_or_default();
    match body["contentType"] == "html" {
        // Outlook makes a paragraph of each line.
        true => dom_query::Document::from(content).select("body").formatted_text().trim().replace("\n\n", "\n"),
        false => content.to_owned(),
    }
}

impl Event {
    /// The id of the series that it is or belongs to.
    pub fn series(&self) -> Option<&String> {
        self.series_master_id.as_ref().or((self.r#type.as_deref() == Some("seriesMaster")).then_some(&self.id))
    }

    /// False for a single event that lies outside `window`.
    pub fn may_touch(&self, window: &Window) -> bool {
        let [start, end] = [&self.start, &self.end].map(|when| when.as_ref().and_then(When::instant));
        self.recurrence.is_some()
            || start.is_none_or(|start| start <= window.end) && end.is_none_or(|end| window.start <= end)
    }

    pub fn uid(&self) -> &str {
        let own = self.transaction_id.as_deref().and_then(|id| Some(id.strip_prefix(OURS)?.split_once(':')?.1));
        own.or(self.ical_uid.as_deref()).unwrap_or(&self.id)
    }

    /// The start that a series gave it, where that series begins at `first`.
    pub fn original_start(&self, first: &Time) -> Option<Start> {
        let start = self.original_start.or_else(|| self.start.as_ref()?.instant())?;
        Some(if first.is_date() { nearest_day(start.naive_utc()).instant } else { start })
    }

    /// It and its exceptions, unless it is cancelled.
    pub fn stored(&self, user: &str) -> Result<Option<Stored>, &'static str> {
        if self.is_cancelled == Some(true) {
            return Ok(None);
        }
        let master = self.item(user).ok_or("an event has no time that can be read")?;
        let first = master.entry.start.clone();
        let mut stored =
            Stored { uid: self.uid().into(), href: self.id.clone(), master: Some(master), ..Stored::default() };
        for id in self.cancelled_occurrences.iter().flatten() {
            let day =
                id.rsplit('.').next().and_then(|day| day.parse().ok()).ok_or("a cancelled occurrence has no date")?;
            stored.cancelled.insert(first.on(day).instant);
        }
        for event in self.exception_occurrences.iter().flatten() {
            let (start, item) =
                event.original_start(&first).zip(event.item(user)).ok_or("an occurrence has no time")?;
            match event.is_cancelled {
                Some(true) => _ = stored.cancelled.insert(start),
                _ => _ = stored.exceptions.insert(start, item),
            }
        }
        Ok(Some(stored))
    }

    pub fn item(&self, user: &str) -> Option<Item> {
        let series_zone = self
            .recurrence
            .as_ref()
            .and_then(|recurrence| recurrence.range.recurrence_time_zone.as_deref())
            .and_then(zone);
        let zone_of = |name: &Option<String>| series_zone.clone().or_else(|| zone(name.as_deref()?));
        let time = |when: &Option<When>, name| match self.is_all_day {
            Some(true) => Some(nearest_day(when.as_ref()?.date_time)),
            _ => Some(time_in(when.as_ref()?.instant()?, zone_of(name))),
        };
        let (start, end) =
            (time(&self.start, &self.original_start_time_zone)?, time(&self.end, &self.original_end_time_zone)?);
        // A rule that cannot be read marks the series as one that may fall anywhere.
        let has_a_clock = start.is_date() || zone_of(&self.original_start_time_zone).is_some();
        let rule = |recurrence: &Recurrence| {
            recurrence.rule(&start).filter(|_| has_a_clock).unwrap_or("UNKNOWN-PATTERN-OR-ZONE".into())
        };
        let conference = self.online_meeting["joinUrl"].as_str().map(String::from);
        let mut entry = Entry {
            rules: self.recurrence.iter().map(|recurrence| format!("RRULE:{}", rule(recurrence))).collect(),
            title: self.subject.clone().unwrap_or_default(),
            place: self.location["displayName"].as_str().unwrap_or_default().into(),
            private: matches!(self.sensitivity.as_deref(), Some("private" | "confidential")),
            free: matches!(self.show_as.as_deref(), Some("free" | "workingElsewhere")),
            tentative: self.show_as.as_deref() == Some("tentative"),
            reminders: self
                .reminder_minutes_before_start
                .filter(|_| self.is_reminder_on == Some(true))
                .map(i64::from)
                .into_iter()
                .collect(),
            kept: self.rest.clone(),
            ..Entry::at(start.clone(), end)
        };
        entry.kept = entry.kept_of(&EXTRAS);
        (entry.organizer, entry.guests) = self.people(user);
        let description = text_of(&self.body);
        if self.body["contentType"] == "html" && !description.is_empty() {
            entry.kept.insert("html".into(), self.body["content"].clone());
        }
        let (entry, attendees) =
            (entry.described(&description, conference.as_deref()), self.attendees.clone().unwrap_or_default());
        Some(Item { id: self.id.clone(), version: self.etag.clone(), entry, conference, attendees })
    }

    /// The organizer and the guests. The user may be listed under another address, or only through a group.
    fn people(&self, user: &str) -> (Option<Person>, Vec<Guest>) {
        let text = |value: &Value| value.as_str().filter(|text| !text.is_empty()).map(String::from);
        let person = |one: &Value| Person {
            name: text(&one["emailAddress"]["name"]),
            address: text(&one["emailAddress"]["address"]),
        };
        let answer = |status: &Value| match status["response"].as_str()? {
            "accepted" | "organizer" => Some(Response::Accepted),
            "tentativelyAccepted" => Some(Response::Tentative),
            "declined" => Some(Response::Declined),
            _ => None,
        };
        let guest = |one: &Value| Guest {
            person: person(one),
            optional: one["type"] == "optional",
            answer: answer(&one["status"]),
            comment: None,
        };
        let mut guests: Vec<_> = self.attendees.iter().flatten().map(guest).collect();
        let own = Person { name: None, address: Some(user.into()) };
        if self.is_organizer != Some(false) {
            return (Some(own), guests);
        }
        match guests.iter_mut().find(|guest| guest.is_at(user)) {
            Some(listed) => listed.answer = answer(&self.response_status),
            None => guests.push(Guest { person: own, answer: answer(&self.response_status), ..Guest::default() }),
        }
        (Some(person(&self.organizer)), guests)
    }
}

/// The body with this text. Formatting, and the part by which Teams knows its call, survive if text is only added.
fn body(entry: &Entry, conference: Option<&str>) -> Result<Value> {
    let (wanted, html) = (entry.description(conference), entry.kept.get("html").and_then(Value::as_str));
    let html = html.map(|html| (html, json!({"contentType": "html", "content": html})));
    let added = html.as_ref().and_then(|(html, body)| {
        let held = Entry::at(entry.start.clone(), entry.end.clone())
            .described(&text_of(body), conference)
            .description(conference);
        Some((html.split_at(html.rfind("</body>").unwrap_or(html.len())), wanted.strip_prefix(&held)?))
    });
    match added {
        Some(((head, tail), text)) => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\n', "<br>");
            Ok(json!({"contentType": "html", "content": ([head, &text, tail].concat())}))
        }
        None if html.is_some() && conference.is_some() => {
            Err(cannot_hold(NAME, "a Teams meeting with its text replaced, only added to"))
        }
        None => Ok(json!({"contentType": "text", "content": wanted})),
    }
}

pub fn fields(entry: &Entry, old: Option<&Item>) -> Result<Fields> {
    let show_as = match (entry.free, entry.tentative) {
        (true, true) => return Err(cannot_hold(NAME, "an event that is both free and tentative")),
        (true, _) => "free",
        (_, true) => "tentative",
        _ => "busy",
    };
    let attendee = |guest: &Guest| {
        let is_them = |one: &&Value| guest.is_at(one["emailAddress"]["address"].as_str().unwrap_or_default());
        let is_a_room =
            old.and_then(|item| item.attendees.iter().find(is_them)).is_some_and(|one| one["type"] == "resource");
        let kind = if is_a_room {
            "resource"
        } else if guest.optional {
            "optional"
        } else {
            "required"
        };
        json!({"emailAddress": {"address": guest.person.address, "name": guest.person.label()}, "type": kind})
    };
    let repeats = !entry.rules.is_empty();
    let start = When::of(&entry.start, repeats)?;
    let mut fields = object(json!({
        "subject": entry.title,
        "body": body(entry, old.and_then(|item| item.conference.as_deref()))?,
        "location": {"displayName": entry.place},
        "start": start,
        "end": When::of(&entry.end, repeats)?,
        "isAllDay": entry.start.is_date(),
        "sensitivity": if entry.private { "private" } else { "normal" },
        "showAs": show_as,
        "attendees": entry.guests.iter().map(attendee).collect::<Vec<_>>(),
        "isReminderOn": !entry.reminders.is_empty(),
        "reminderMinutesBeforeStart": entry.reminders.first().unwrap_or(&0),
    }));
    if entry.reminders.len() > 1 {
        return Err(cannot_hold(NAME, "more than one reminder for an event"));
    }
    if let [rule, further @ ..] = &entry.rules[..] {
        let recurrence = Recurrence::of(rule, &entry.start, &start.time_zone).filter(|_| further.is_empty());
        fields.insert(
            "recurrence".into(),
            json!(recurrence.ok_or_else(|| cannot_hold(NAME, &format!("the rule {}", entry.rules.join(" "))))?),
        );
    }
    Ok(fields)
}
